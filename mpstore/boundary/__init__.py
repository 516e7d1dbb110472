"""What makes the functions behind the commands into the methods of `Store`."""

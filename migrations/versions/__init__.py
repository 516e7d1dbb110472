"""One file for each stored format."""

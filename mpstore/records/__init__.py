"""What a record is, and the rules that any record must meet."""

"""What each question answers. A field here is a column of its JSON, CSV and frame."""

"""Turns people's files into records."""

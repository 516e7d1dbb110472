"""Answers to questions about a store, as plain rows."""

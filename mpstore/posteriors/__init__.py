"""Computes posteriors from the records, and keeps the stored ones current."""

"""Sampling designs in users' terms. Nothing here needs a store."""

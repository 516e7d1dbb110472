"""The demo's records."""

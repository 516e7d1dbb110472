"""A relational store for beach plastic monitoring."""

from mpstore.errors import Refusal

# Store brings in pandas, which the commands and `mpstore.analysis` do without.
lazy from mpstore.store import Store

__all__ = ["Refusal", "Store"]

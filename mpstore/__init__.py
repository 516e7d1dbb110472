"""A relational store for beach plastic monitoring."""

from typing import TYPE_CHECKING, Any

from mpstore.errors import Refusal

if TYPE_CHECKING:
    from mpstore.store import Store

__all__ = ["Refusal", "Store"]


def __getattr__(name: str) -> Any:
    # Store brings in pandas, which the commands and `mpstore.analysis` do without.
    if name == "Store":
        from mpstore.store import Store

        return Store
    raise AttributeError(f"module 'mpstore' has no attribute {name!r}")

"""What a write did, for telling the user."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from mpstore.errors import Problem


@dataclass
class Receipt:
    """The counters are by kind of record: "quadrant", "survey" and so on."""

    # None where nothing changed, or the write was a dry run.
    change_id: int | None = None
    summary: str = ""
    added: Counter[str] = field(default_factory=Counter)
    # Stored records that gained values they lacked, such as a quadrant its count.
    completed: Counter[str] = field(default_factory=Counter)
    # Stored records whose values were replaced; `replaced` says which.
    updated: Counter[str] = field(default_factory=Counter)
    # Records that were gone from their sheet; `gone` says which.
    removed: Counter[str] = field(default_factory=Counter)
    unchanged: Counter[str] = field(default_factory=Counter)
    # Records that repeat an earlier one of the same batch exactly.
    repeated: Counter[str] = field(default_factory=Counter)
    replaced: list[Problem] = field(default_factory=list)
    gone: list[Problem] = field(default_factory=list)
    # The names of new sites, regions, campaigns, items and groups, by kind.
    created: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)

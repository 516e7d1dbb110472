"""What the user has said about how to read their files."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mpstore.errors import Refusal
from mpstore.reading.dates import ORDERS
from mpstore.reading.numbers import MARKS

REPEATS = ("add", "once")


@dataclass(frozen=True, kw_only=True)
class Options:
    """See `mpstore.writing.importing.import_records` for their meanings."""

    columns: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    encoding: str = "utf-8"
    sheet: str | None = None
    dates: str | None = None
    decimal: str | None = None
    items: tuple[str, ...] = ()
    repeats: str | None = None
    counts: bool = False
    min_score: float | None = None

    def __post_init__(self) -> None:
        for name, choices in (("dates", ORDERS), ("decimal", MARKS), ("repeats", REPEATS)):
            if getattr(self, name) not in (None, *choices):
                raise Refusal(f"--{name} must be {' or '.join(choices)}.")
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise Refusal("--min-score must be from 0 to 1, or a percentage.")
        if both := sorted(self.columns.keys() & self.values.keys()):
            raise Refusal(f"Give {both[0]} with either --column or --set, not both.")

"""What the user has said about how to read their files."""

import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from mpstore.errors import Refusal
from mpstore.reading.dates import ORDERS
from mpstore.reading.numbers import MARKS
from mpstore.reading.vocabulary import stored_as

REPEATS = ("add", "once")


@dataclass(frozen=True, kw_only=True)
class Options:
    """See `mpstore.writing.importing.import_records` for their meanings."""

    columns: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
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

    @classmethod
    def from_text(cls, text: str) -> Options:
        stated = json.loads(text)
        return cls(**stated | {"items": tuple(stated.get("items", ()))})

    def to_text(self) -> str:
        return json.dumps(self._stated(), ensure_ascii=False, sort_keys=True)

    def over(self, earlier: Options) -> Options:
        """These, and whichever of the earlier ones they do not speak of."""
        spoken_of = {stored_as(name) for name in (*self.columns, *self.values)}
        fields: dict[str, Any] = {
            part: {n: v for n, v in getattr(earlier, part).items() if stored_as(n) not in spoken_of}
            | dict(getattr(self, part))
            for part in ("columns", "values")
        }
        return replace(earlier, **self._stated() | fields)

    def __str__(self) -> str:
        """As they are typed."""
        return shlex.join(self._words())

    def _stated(self) -> dict[str, Any]:
        unstated = asdict(Options())
        return {name: value for name, value in asdict(self).items() if value != unstated[name]}

    def _words(self) -> Iterator[str]:
        for name, value in self._stated().items():
            option = "--" + {"columns": "column", "values": "set"}.get(name, name).replace("_", "-")
            if isinstance(value, Mapping):
                yield from (word for pair in value.items() for word in (option, "=".join(pair)))
            elif value is True:
                yield option
            else:
                yield from (option, ",".join(value) if name == "items" else str(value))

"""What the user has said about how to read their files."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from mpstore.errors import Refusal
from mpstore.reading.dates import ORDERS
from mpstore.reading.numbers import MARKS
from mpstore.reading.vocabulary import stored_as
from mpstore.records.tags import PREFIX

_CHOICES = frozendict(
    dates=ORDERS, decimal=MARKS, repeats=("add", "once"), unlisted=("empty", "skip")
)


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
    unlisted: str | None = None
    # As it was given, as a percentage also tells the scale of the sheet's scores.
    min_score: float | None = None
    where: tuple[str, ...] = ()
    join: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise Refusal(f"--{name} must be {' or '.join(choices)}.")
        if self.min_score is not None and not 0 <= self.min_score <= 100:
            raise Refusal("--min-score must be from 0 to 1, or a percentage.")
        if both := sorted(self.columns.keys() & self.values.keys()):
            raise Refusal(f"Give {both[0]} with either --column or --set, not both.")

    @property
    def least_score(self) -> float:
        """From 0 to 1."""
        score = self.min_score or 0
        return score / 100 if score > 1 else score

    @classmethod
    def from_text(cls, text: str) -> Options:
        stated: dict[str, Any] = json.loads(text)
        stated |= {name: tuple(value) for name, value in stated.items() if isinstance(value, list)}
        return cls(**stated)

    def to_text(self) -> str:
        return _escaped(json.dumps(self._stated(), ensure_ascii=False, sort_keys=True))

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
        return _escaped(shlex.join(self.words()))

    def _stated(self) -> dict[str, Any]:
        unstated = asdict(Options())
        return {name: value for name, value in asdict(self).items() if value != unstated[name]}

    def words(self) -> Iterator[str]:
        for name, value in self._stated().items():
            option = "--" + {"columns": "column", "values": "set"}.get(name, name).replace("_", "-")
            if isinstance(value, Mapping):
                for key, text in value.items():
                    is_tag = name == "columns" and key.startswith(PREFIX)
                    pair = f"{key}={text}"
                    yield from ("--tag", pair.removeprefix(PREFIX)) if is_tag else (option, pair)
            elif name == "items":
                yield from (option, ",".join(value))
            elif isinstance(value, tuple):
                yield from (word for one in value for word in (option, one))
            elif value is True:
                yield option
            else:
                yield from (option, f"{value:g}" if isinstance(value, float) else str(value))


def _escaped(text: str) -> str:
    """A joined file's name may not be UTF-8. JSON reads these escapes back."""
    return text.encode(errors="backslashreplace").decode()


class NeedsOptions(Refusal):
    """A file that cannot be read as it is, with the options most likely to read it.

    Fields that are `missing` may instead be on one of a workbook's other `pages`.
    """

    def __init__(
        self,
        message: str,
        wanted: Options | None = None,
        missing: Sequence[str] = (),
        pages: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.wanted, self.missing, self.pages = wanted or Options(), missing, pages

"""Refusals: what is wrong and what to do about it. After one, the store is unchanged."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Refusal(Exception):
    """A request that mpstore will not carry out. The message is written for its users."""


class Origin(NamedTuple):
    """Where in a file a record starts."""

    file: str
    line: int


class Problem(NamedTuple):
    """One fault in one record. Alike faults share a `reason`, so that they can be grouped."""

    origin: Origin | None
    field: str
    value: object
    reason: str

    def __str__(self) -> str:
        place = f"{self.origin.file}, line {self.origin.line}: " if self.origin else ""
        value = f"{self.value:g}" if isinstance(self.value, float) else self.value
        subject = self.field if value in (None, "") else f"{self.field} {value}"
        return f"{place}{subject}: {self.reason}"


class BadRecords(Refusal):
    """Records that break a rule, all of them at once."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(some_of(problems, separator="\n"))
        self.problems = list(problems)


def some_of(things: Iterable[object], most: int = 10, separator: str = ", ") -> str:
    """The first few things, and how many more there are."""
    listed = list(things)
    shown = [str(thing) for thing in listed[:most]]
    if len(listed) > most:
        shown.append(f"and {len(listed) - most:,} more")
    return separator.join(shown)

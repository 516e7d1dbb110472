"""The pieces that answers share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

# The probability from which a difference is called clear.
CLEAR = 0.95


class Estimate[Number = float](NamedTuple):
    """In a field `x`, it gives the columns x, x_low and x_high."""

    point: Number
    low: Number
    high: Number


class Place(NamedTuple):
    """What a row is about. Its name is a column, and a site's position ends the row."""

    kind: str  # "site" or "region"
    name: str
    region: str | None = None
    latitude: float | None = None
    longitude: float | None = None

    @property
    def is_site(self) -> bool:
        return self.kind == "site"


@dataclass(frozen=True, slots=True)
class Placed:
    place: Place


def blanks_are_dirtier(above_blanks: float | None) -> bool:
    """Such blanks cannot describe the samples, so the 0 that they leave is no finding."""
    return above_blanks is not None and above_blanks < 1 - CLEAR


def clearly(probability_lower: float) -> str | None:
    """Whether one side is "less" or "more" than the other. None where that is not clear."""
    if probability_lower >= CLEAR:
        return "less"
    return "more" if probability_lower <= 1 - CLEAR else None


def grouped_by[Item, Key](
    items: Iterable[Item], key: Callable[[Item], Key]
) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def by_place_name[Answer: Placed](rows: Iterable[Answer]) -> dict[str, list[Answer]]:
    return grouped_by(rows, lambda row: row.place.name)

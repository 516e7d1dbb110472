"""`--where NAME=VALUE`: which rows of a file, or which stored samples, are meant."""

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from mpstore.errors import Refusal
from mpstore.records.names import label_key, several

# "zone=dune" or "zone!=dune", a list of those, or each name's value or values.
type Where = str | Iterable[str] | Mapping[str, str | Iterable[str]]


class Condition(NamedTuple):
    """All that is asked of one name: any of the `wanted` values, and none of the `unwanted`."""

    name: str
    wanted: tuple[str, ...]
    unwanted: tuple[str, ...]

    def holds(self, value: object) -> bool:
        key = value_key(value)
        is_wanted = not self.wanted or key in map(value_key, self.wanted)
        return is_wanted and key not in map(value_key, self.unwanted)

    def words(self) -> list[str]:
        """As they are typed."""
        signs = ("=", self.wanted), ("!=", self.unwanted)
        return [f"{self.name}{sign}{value}" for sign, values in signs for value in values]


def conditions(where: Where | None) -> list[Condition]:
    if isinstance(where, Mapping):
        where = [f"{name}={value}" for name, values in where.items() for value in several(values)]
    found: dict[str, tuple[list[str], list[str]]] = {}
    for word in several(where):
        left, equals, value = word.partition("=")
        if not equals or not (name := left.removesuffix("!").strip()):
            raise Refusal(
                f'The condition "{word}" should be a name and a value, such as zone=dune.'
            )
        found.setdefault(name, ([], []))[left.endswith("!")].append(value.removeprefix("=").strip())
    return [Condition(name, tuple(yes), tuple(no)) for name, (yes, no) in found.items()]


def value_key(value: object) -> Hashable:
    """The same whatever the letter case and spacing, and for 1 and 1.0. A gap is empty text."""
    text = " ".join(("" if value is None else str(value)).split())
    try:
        if "_" not in text and math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    return label_key(text)

"""Litter item codes: the G, J and OSPAR lists, and what a survey looked for."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from mpstore.records.catalogue import ENTRIES, NO_OTHER, PARENTS
from mpstore.records.names import name_key

G, J, OSPAR, OWN = "G", "J", "OSPAR", "own"
LISTS = (G, J, OSPAR, OWN)

# OSPAR's per-metre estimates, its yes-or-no pellets column and its remarks.
NOT_COUNTS = frozenset({"108", "109", "110", "111", "998", "999"})
# By key, the codes of the agencies' lists. In the store they are among the user's own items.
_NAMED = frozendict(
    {name_key(code): code for code, entry in ENTRIES.items() if entry.list in ("MDMAP", "TIDES")}
)
_PUBLISHED = frozenset(
    [code for code, entry in ENTRIES.items() if entry.list in LISTS]
    + list(_NAMED.values())
    # The lists have gaps in their numbers, and J has more codes for the sea floor.
    + [f"J{number}" for number in range(1, 280)]
    + [str(number) for number in (*range(1, 122), *range(200, 211))]
)
_CODE = re.compile(r"(?:(?P<letter>[GJ])|OSPAR)?[\s_-]*0*(?P<number>[1-9][0-9]{0,4})", re.I)
_CODE_IN_BRACKETS = re.compile(r".*\[([^\]]+)\]", re.S)


class LookedFor(NamedTuple):
    """What a survey looked for: these codes, and every code of these lists."""

    codes: frozenset[str] = frozenset()
    lists: frozenset[str] = frozenset()

    def covers(self, code: str) -> bool:
        return code in self.codes or list_of(code) in self.lists

    @property
    def lists_used(self) -> frozenset[str]:
        return self.lists.union(map(list_of, self.codes))

    def covering(self, codes: Iterable[str]) -> LookedFor:
        """With those of these codes that it lacks."""
        more = {code for code in codes if not self.covers(code)}
        return self._replace(codes=self.codes | more) if more else self


@lru_cache(maxsize=65_536)
def listed_code(text: str) -> str | None:
    """G27 for "g27"; 32 for "OSPAR 32" or "Plastic: String [32]"; None for any other text."""
    bracketed = _CODE_IN_BRACKETS.fullmatch(text.strip())
    found = _CODE.fullmatch((bracketed[1] if bracketed else text).strip())
    return None if found is None else (found["letter"] or "").upper() + found["number"]


def item_code(text: str) -> str:
    """The code of an item of the catalogue, or the name of one of the user's own."""
    return listed_code(text) or _NAMED.get(name_key(text)) or text.strip()


def item_key(text: str) -> str:
    return name_key(item_code(text))


def list_of(code: str) -> str:
    if listed_code(code) is None:
        return OWN
    return OSPAR if code[0].isdigit() else code[0]


def list_named(text: str) -> str | None:
    return next((name for name in LISTS if name.lower() == text.strip().lower()), None)


def is_published(code: str) -> bool:
    return code in _PUBLISHED


def in_total(code: str) -> bool:
    return code not in PARENTS


def as_same_as(value: Any) -> str:
    """Codes of the catalogue, joined by +."""
    if str(value).strip().lower() == NO_OTHER:
        return NO_OTHER
    codes = [item_code(word) for word in str(value).split("+")]
    if not all(code in ENTRIES for code in codes):
        raise ValueError(f"must be one code of `mpstore items`, several joined by +, or {NO_OTHER}")
    return "+".join(codes)


def code_order(code: str) -> tuple[int, int, str]:
    """Sorts G2 before G10."""
    name = list_of(code)
    return LISTS.index(name), 0 if name == OWN else int(code.lstrip("GJ")), code

"""Litter item codes: the G, J and OSPAR lists, and what the totals leave out."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mpstore.records.names import name_key

G, J, OSPAR, OWN = "G", "J", "OSPAR", "own"
LISTS = (G, J, OSPAR, OWN)

# Each parent is split whole among these sub-items, which repeat what it holds.
SPLITS = {
    "6": ("610", "620"),
    "21": ("211", "212"),
    "34": ("341", "342"),
    "117": ("1171", "1172"),
    "46": ("461", "462"),
    "47": ("471", "472"),
    "32": ("321", "322"),
    "33": ("331", "332"),
    "98": ("981", "982"),
}
# Biofilm media and jars single out a part of "other plastic" and "other glass".
PARENTS = {sub: parent for parent, subs in SPLITS.items() for sub in subs} | {
    "481": "48",
    "931": "93",
}
# OSPAR's per-metre estimates, its yes-or-no pellets column and its remarks.
NOT_COUNTS = frozenset({"108", "109", "110", "111", "998", "999"})
_OUTSIDE_MACRO = frozenset(
    [f"G{number}" for number in (75, 78, 81, *range(103, 124), 213, 214, 217)]
    + [f"J{number}" for number in range(216, 219)]
    + [str(number) for number in (117, *range(200, 211))]
)
_PUBLISHED = frozenset(
    [f"G{number}" for number in range(1, 218)]
    + [f"J{number}" for number in range(1, 280)]
    + [str(number) for number in (*range(1, 122), *range(200, 211), *PARENTS)]
)
_CODE = re.compile(r"(?:(?P<letter>[GJ])|OSPAR)?[\s_-]*0*(?P<number>[1-9][0-9]{0,4})", re.I)
_CODE_IN_BRACKETS = re.compile(r".*\[([^\]]+)\]", re.S)


class LookedFor(NamedTuple):
    """What a survey looked for: these codes, and every code of these lists."""

    codes: frozenset[str] = frozenset()
    lists: frozenset[str] = frozenset()

    def covers(self, code: str) -> bool:
        return code in self.codes or list_of(code) in self.lists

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
    """The code of a listed item, or the name of one of the user's own."""
    return listed_code(text) or text.strip()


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


def in_macro(code: str) -> bool:
    return in_total(code) and code not in _OUTSIDE_MACRO


def code_order(code: str) -> tuple[int, int, str]:
    """Sorts G2 before G10."""
    name = list_of(code)
    return LISTS.index(name), 0 if name == OWN else int(code.lstrip("GJ")), code

"""The catalogue of litter items, and what each code means in terms of the others.

catalogue.csv has a row for each code. Its names, its classes and each correspondence whose `basis`
is "model" are model-labelled. A code's *meaning* is a set of the finest codes, so that codes of
different lists can be compared: G76 and OSPAR's 46 both mean J79 and J82.
"""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from mpstore.records.names import name_key

type Meaning = frozenset[str]

# The roles of a code that is part of others. A sub-item repeats what its parent holds; an extra
# code is counted apart from its parent, and adds to it; and a retired one adds to its successors.
REPEAT, EXTRA, RETIRED = "repeat", "extra", "retired"
# For `same_as`: the item corresponds to no other.
NO_OTHER = "none"

_MATERIAL_WORDS = frozendict(
    plastic="plastics, artificial polymer materials, polystyrene, plástico, plastique, kunststoff",
    rubber="caucho, goma, caoutchouc, gummi",
    cloth="textile, textiles, cloth/textile, fabric, textil, tela",
    paper="cardboard, paper/cardboard, papel, papier",
    wood="processed/worked wood, processed wood, madera, bois, holz",
    metal="metals, métal, metall",
    glass="ceramics, pottery, glass/ceramics, glass/ceramic, vidrio, verre, glas",
    chemicals="chemical, pollutants",
    food="food waste, organic",
    other="undefined, unidentified, mixed, otro, autre",
)
MATERIALS = tuple(_MATERIAL_WORDS)
_MATERIAL_OF = frozendict(
    {
        name_key(word): material
        for material, words in _MATERIAL_WORDS.items()
        for word in (material, *words.split(","))
    }
)


def as_material(value: Any) -> str:
    if (material := _MATERIAL_OF.get(name_key(str(value)))) is None:
        raise ValueError(f"must be one of {', '.join(MATERIALS)}")
    return material


class Entry(NamedTuple):
    code: str
    list: str = "own"
    name: str | None = None
    material: str | None = None
    single_use: bool = False
    fishery: bool = False
    macro: bool = True
    same_as: tuple[str, ...] = ()
    role: str = ""
    part_of: tuple[str, ...] = ()


def _shipped() -> Iterator[Entry]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        _header, *rows = csv.reader(file)
        for code, of, name, material, *flags, same_as, role, part_of, _ in rows:
            single_use, fishery, macro = (flag == "yes" for flag in flags)
            same, parts = (tuple(filter(None, codes.split("+"))) for codes in (same_as, part_of))
            yield Entry(code, of, name, material, single_use, fishery, macro, same, role, parts)


ENTRIES = frozendict({entry.code: entry for entry in _shipped()})
# The G list's broad codes that are no exact sum of others, with those that they may hold.
_MAY_HOLD = frozendict(
    G2="G3 G4",
    G6="G7 G8 G9 G11 G12 G13",
    G39="G40 G41 G900",
    G48="G49 G50",
    G51="G53 G54",
    G135="G137 G138",
    G146="G147 G148 G150 G151 G152 G153 G154 G156 G158",
    G149="G147 G148 G150 G151 G152 G153",
    G157="G147 G154 G156 G158",
    G161="G171 G172",
    G170="G160 G162 G171 G172",
    G173="G171 G172",
    G197="G198 G199",
)
# The fields of a stored item that go before the catalogue's.
OVERRIDES = ("material", "single_use", "fishery", "macro", "same_as")


def entry_of(code: str, stated: Mapping[str, Any] = frozendict()) -> Entry:
    """With what the user has stated. An item that is the same as another has that one's classes."""
    entry = ENTRIES.get(code) or Entry(code)
    if (same_as := stated.get("same_as")) == NO_OTHER:
        entry = entry._replace(same_as=(NO_OTHER,))
    elif same_as:
        codes = tuple(same_as.split("+"))
        first = ENTRIES[codes[0]]
        entry = first._replace(code=code, list=entry.list, same_as=codes, role="", part_of=())
    if entry.material is None:
        entry = entry._replace(material=_MATERIAL_OF.get(name_key(stated.get("category") or "")))
    own = {name: stated.get(name) for name in ("name", *OVERRIDES) if name != "same_as"}
    return entry._replace(**{name: value for name, value in own.items() if value is not None})


class Catalogue:
    """The shipped entries, under the correspondences that a store's users have stated."""

    def __init__(self, stated: frozendict[str, tuple[str, ...]]) -> None:
        self._stated = stated
        self.meaning, self.within = cache(self._meaning), cache(self._within)
        self.counted_in = cache(self._counted_in)

    def meaning_of(self, codes: Iterable[str]) -> Meaning:
        return frozenset().union(*map(self.meaning, codes))

    def _meaning(self, code: str) -> Meaning:
        if (same_as := self._stated.get(code)) == (NO_OTHER,):
            return frozenset([f"only {code}"])
        if same_as:
            return catalogue().meaning_of(same_as)
        own = ENTRIES[code].same_as if code in ENTRIES else ()
        return frozenset(own or [code]) | self.meaning_of(SUB_ITEMS.get(code, ()))

    @cached_property
    def _holding(self) -> dict[str, list[str]]:
        """For each of the finest codes, all the codes whose meaning has it."""
        holding = defaultdict(list)
        for code in (*ENTRIES, *(self._stated.keys() - ENTRIES.keys())):
            for finest in self.meaning(code):
                holding[finest].append(code)
        return holding

    def _overlapping(self, meaning: Meaning) -> set[str]:
        return {code for finest in meaning for code in self._holding.get(finest, [finest])}

    def _within(self, meaning: Meaning) -> frozenset[str]:
        """The codes that mean a part of this, or all of it."""
        return frozenset(c for c in self._overlapping(meaning) if self.meaning(c) <= meaning)

    def _counted_in(self, meaning: Meaning) -> frozenset[str]:
        """The codes whose counts add up to it. A sub-item is never added to its parent."""
        codes = set(self.within(meaning))
        codes |= {e.code for e in _ADDING if e.code not in self._stated and codes >= set(e.part_of)}
        return frozenset(code for code in codes if PARENTS.get(code) not in codes)

    def too_general(self, meaning: Meaning) -> Iterator[tuple[list[str], list[str]]]:
        """Codes that hold a part of it and more, each with the finer codes that it is split into.

        A survey that used the one and none of the others cannot tell.
        """
        general = self._overlapping(meaning) - self.within(meaning)
        for code in (code for code in general if code not in self.meaning(code)):
            whole = self.meaning(code)
            yield [code], [part for part in self.within(whole) if self.meaning(part) != whole]
        for code, parts in _MAY_HOLD.items():
            held = self.meaning_of(parts.split())
            if code not in meaning and code not in self._stated and not held.isdisjoint(meaning):
                yield [code], list(self.within(held))
        # Nor can one on a form from before OSPAR's sub-items, even where it found none of the
        # parent. 48 and 93 hold more than their sub-items, so they say nothing of the others'.
        parents = [code for code in SUB_ITEMS if ENTRIES[code].list == "OSPAR"]
        if not general.isdisjoint(parents):
            split = [code for code in parents if ENTRIES[code].same_as or code in general]
            yield split, [part for code in parents for part in SUB_ITEMS[code]]

    def equivalents(self, code: str) -> Iterator[list[str]]:
        """For each list that can say the same with other codes, the fewest that do."""
        meaning, by_list = self.meaning(code), defaultdict(list)
        for other in sorted(self.within(meaning) & ENTRIES.keys() - {code}, key=_ORDER.__getitem__):
            by_list[ENTRIES[other].list].append(other)
        for codes in by_list.values():
            chosen: list[str] = []
            for other in sorted(codes, key=lambda other: -len(self.meaning(other))):
                chosen += [other] if self.meaning(other).isdisjoint(self.meaning_of(chosen)) else []
            if self.meaning_of(chosen) == meaning:
                yield sorted(chosen, key=_ORDER.__getitem__)


@lru_cache(maxsize=8)
def catalogue(stated: frozendict[str, tuple[str, ...]] = frozendict()) -> Catalogue:
    return Catalogue(stated)


_ORDER = frozendict({code: n for n, code in enumerate(ENTRIES)})
_ADDING = [entry for entry in ENTRIES.values() if entry.role != REPEAT and entry.part_of]
PARENTS = frozendict({e.code: e.part_of[0] for e in ENTRIES.values() if e.role == REPEAT})
SUB_ITEMS = frozendict(
    {parent: [code for code in PARENTS if PARENTS[code] == parent] for parent in PARENTS.values()}
)

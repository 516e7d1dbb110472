"""Three states of one record: what its sheet said last time, what it says now, what is stored.

Only what the sheet has changed is carried over, so a correction made by hand stands.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mpstore.database.lookup import is_within
from mpstore.errors import Origin, Problem, some_of
from mpstore.records import items, kinds, tags
from mpstore.records.items import LookedFor
from mpstore.records.names import region_key
from mpstore.records.record import Kind, Values
from mpstore.records.words import counted, value_in_words
from mpstore.writing.writer import DIFFERS
lazy from mpstore.reading.coordinates import span_km
lazy from mpstore.reading.sites import placed_among

LOOKED_FOR = "list of items looked for"
# Two fixes on one beach are no disagreement.
_SAME_PLACE_KM = 0.5
_POSITION = ("latitude", "longitude")


class Difference(NamedTuple):
    name: str
    stored: Any
    given: Any

    def as_problem(self, origin: Origin | None, record: str) -> Problem:
        name, held, said = self
        if name == "members":
            name, held, said = "items", counted(len(held), "item"), _set_change(held, said)
        value = f"{value_in_words(said)} for {record} (stored: {value_in_words(held)})"
        return Problem(origin, name, value, DIFFERS)


@dataclass
class Comparison:
    """`others` is what other sheets say of the record. `last` is None at their first meeting."""

    kind: Kind
    stored: Values
    last: Values | None
    now: Values
    others: Sequence[Values] = ()
    # The sheet only names the record, and so replaces no value that it did not set.
    in_passing: bool = False
    # The sheet may hold only a part of a survey.
    partial: bool = False

    result: Values = field(init=False)
    # Stored values that the result replaces, and those that stand against a passing mention.
    replaced: list[Difference] = field(default_factory=list)
    overruled: list[Difference] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.result = dict(self.stored)
        held, last, now = (_cells(self.kind, v) for v in (self.stored, self.last or {}, self.now))
        for name in last | now:
            if not self._same(name, last.get(name), said := now.get(name)):
                if said is None:
                    elsewhere = (_cells(self.kind, other).get(name) for other in self.others)
                    said = next((value for value in elsewhere if value is not None), None)
                if not self._same(name, said, held.get(name)):
                    self._carry(name, last.get(name), held.get(name), said)
        if self.kind is kinds.SURVEY:
            self._carry_counts()
            self._carry_looked_for()

    def _same(self, name: str, one: Any, other: Any) -> bool:
        return self.kind.comparable(name, one) == self.kind.comparable(name, other)

    def _carry(self, name: str, was: Any, held: Any, said: Any) -> None:
        """Of one value that the sheet has changed, and that is not stored so already."""
        set_by_it, are_stated = self._same(name, was, held), None not in (held, said)
        is_near = are_stated and _is_near(name, held, said)
        if self.kind is kinds.CAMPAIGN:
            # Its area follows its quadrants', only for the sheet that set it.
            if self.last is not None and set_by_it and said is not None:
                self._set(name, said)
        elif (was is None and held is None) or (self.in_passing and set_by_it and is_near):
            self._set(name, said)
        elif self.in_passing and (said is None or not set_by_it):
            if are_stated and not is_near:
                self.overruled.append(Difference(name, held, said))
        elif self.last is not None or not is_near:
            self._set(name, said)
            if name != "wording":
                self.replaced.append(Difference(name, held, said))

    def _set(self, name: str, said: Any) -> None:
        names, values = (
            (_POSITION, said or (None, None)) if name == "position" else ([name], [said])
        )
        for one, value in zip(names, values, strict=True):
            self.result[one] = value
            if value is None:
                del self.result[one]

    def _carry_counts(self) -> None:
        last, now, stored = self.last or {}, self.now, self.stored
        if now and last.get("counts") == now["counts"]:
            return
        counts = self.result["counts"] = dict(stored["counts"])
        is_whole = self.last is None and not self.partial
        codes = last.get("counts", {}) | now.get("counts", {}) | ({} if last else counts)
        others = (other["counts"] for other in self.others)
        for code in sorted(set(codes).union(*others), key=items.code_order):
            was, said, held = count_in(last, code), count_in(now, code), counts.get(code, 0)
            if said is None and is_whole and now["looked_for"].covers(code):
                said = 0
            if said == was:
                continue
            if said is None:
                said = max((count_in(other, code) or 0 for other in self.others), default=0)
            if said != held:
                counts[code] = said
                stated_zero = self.last is None and code in stored["looked_for"].codes
                if held or was is not None or stated_zero:
                    self.replaced.append(Difference(f"count of {code}", held, said))

    def _carry_looked_for(self) -> None:
        held: LookedFor = self.stored["looked_for"]
        was, said = (v.get("looked_for", LookedFor()) for v in (self.last or {}, self.now))
        elsewhere = _union([LookedFor(), *(other["looked_for"] for other in self.others)])
        lists = held.lists - (was.lists - said.lists - elsewhere.lists) | (said.lists - was.lists)
        kept = LookedFor(held.codes - (was.codes - said.codes - elsewhere.codes), lists)
        found = {code for code, count in self.result["counts"].items() if count}
        new = said.codes - was.codes if lists == held.lists else said.codes
        result = kept.covering(new | found)
        if result != held:
            self.result["looked_for"] = result
            same_lists = held.lists == result.lists
            change = _set_change(held.codes, result.codes) if same_lists else _described(result)
            self.replaced.append(Difference(LOOKED_FOR, _described(held), change))


def combined(kind: Kind, parts: Sequence[Values]) -> Values:
    """All that several rows or files say of one record."""
    if len(parts) == 1:
        return parts[0]
    whole = {name: value for part in reversed(parts) for name, value in part.items()}
    if kind is kinds.SURVEY:
        whole["counts"] = {code: n for part in parts for code, n in part["counts"].items()}
        whole["looked_for"] = _union([part["looked_for"] for part in parts])
    if kind is kinds.SITE:
        # One file may place a site more exactly than another.
        if regions := [part["region"] for part in parts if "region" in part]:
            whole["region"] = max(regions, key=len)
        placed = (part for part in parts if "latitude" in part)
        positions = (one.get("positions", [_cells(kind, one)["position"]]) for one in placed)
        whole |= placed_among((north, east) for some in positions for north, east in some)
    return whole


def contradictions(kind: Kind, one: Values, other: Values) -> Iterator[Difference]:
    """Between two rows or files of one import. The readers have already compared sites."""
    if kind in (kinds.SITE, kinds.CAMPAIGN):
        return
    first, second = _cells(kind, one), _cells(kind, other)
    for name in first:
        values = first[name], second.get(name, first[name])
        if name != "wording" and len({kind.comparable(name, value) for value in values}) > 1:
            yield Difference(name, *values)
    if kind is kinds.SURVEY:
        codes, others = one["counts"].keys(), other["counts"].keys()
        # Unless each has a part of the items, or one is an older copy, they are two versions.
        are_parts = codes.isdisjoint(others) or codes <= others or others <= codes
        for code in sorted(codes | others, key=items.code_order):
            counts = count_in(one, code), count_in(other, code)
            if counts[0] != counts[1] and not (are_parts and None in counts):
                yield Difference(f"count of {code}", counts[0] or 0, counts[1] or 0)


def _cells(kind: Kind, values: Values) -> Values:
    """The values that can change while it stays the same record, but for a survey's counts."""
    fixed = ("site", "campaign") if kind is kinds.IDENTIFICATION else kind.key
    names = (*kind.by_name, "members", *(name for name in values if name.startswith(tags.PREFIX)))
    cells = {name: values[name] for name in names if name in values and name not in fixed}
    if "latitude" in cells:
        cells["position"] = tuple(cells.pop(name, None) for name in _POSITION)
    return cells


def _is_near(name: str, held: Any, said: Any) -> bool:
    if name == "position":
        return span_km([held, said]) <= _SAME_PLACE_KM
    return name == "region" and is_within(region_key(held), region_key(said))


def count_in(survey: Values, code: str) -> int | None:
    """None where the sheet does not say."""
    if code in survey.get("counts", ()):
        return int(survey["counts"][code])
    return 0 if survey.get("zeros_written") and code in survey["looked_for"].codes else None


def found_in(survey: Values) -> frozenset[tuple[str, int]]:
    return frozenset(item for item in survey["counts"].items() if item[1])


def _union(several: Sequence[LookedFor]) -> LookedFor:
    codes, lists = (frozenset().union(*sets) for sets in zip(*several, strict=True))
    return LookedFor(codes, lists)


def _described(looked_for: LookedFor) -> str:
    parts = [f"the {name} list" for name in sorted(looked_for.lists)]
    if looked_for.codes:
        parts.append(counted(len(looked_for.codes), "item"))
    return " and ".join(parts)


def _set_change(old: Iterable[str], new: Iterable[str]) -> str:
    """As in "with G95, without G96"."""
    changes = {"with": set(new).difference(old), "without": set(old).difference(new)}
    return ", ".join(
        f"{word} {some_of(sorted(codes, key=items.code_order))}"
        for word, codes in changes.items()
        if codes
    )

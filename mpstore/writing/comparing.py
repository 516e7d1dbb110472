"""Three states of one record: what its sheet said last time, what it says now, what is stored.

Only what the sheet has changed is carried over, so a correction made by hand stands.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mpstore.database.lookup import is_within
from mpstore.errors import some_of
from mpstore.records import items, kinds, tags
from mpstore.records.items import LookedFor
from mpstore.records.names import region_key
from mpstore.records.record import Kind, Record, Values
from mpstore.records.words import counted
lazy from mpstore.reading.coordinates import span_km
lazy from mpstore.reading.sites import placed_among

# Two fixes on one beach are no disagreement.
_SAME_PLACE_KM = 0.5
_POSITION = ("latitude", "longitude")


class Difference(NamedTuple):
    name: str
    stored: Any
    given: Any


@dataclass
class Comparison:
    """`others` is what other sheets say of the record. `last` is None at their first meeting."""

    kind: Kind
    stored: Values
    last: Values | None
    now: Values
    others: Sequence[Values] = ()
    incidental: bool = False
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
        is_gap, set_by_it = was is None and held is None, self._same(name, was, held)
        alike = held is not None and said is not None and _is_near(name, held, said)
        in_passing = self.incidental and self.kind is not kinds.QUADRANT
        if self.kind is kinds.CAMPAIGN:
            # Its area follows its quadrants', only for the sheet that set it.
            if self.last is None or not set_by_it or said is None:
                return
        elif not is_gap and (self.last is None or in_passing):
            if alike and not set_by_it:
                return
            if in_passing and (said is None or not set_by_it):
                if held is not None and said is not None:
                    self.overruled.append(Difference(name, held, said))
                return
        follows = name == "wording" or self.kind is kinds.CAMPAIGN or (in_passing and alike)
        if not is_gap and not follows:
            self.replaced.append(Difference(name, held, said))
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
            self.replaced.append(Difference("items", _described(held), _change_of(held, result)))


def keep_list(record: Record, earlier: LookedFor, *, follow: bool, renamed: bool) -> bool:
    """Keep a known survey from seeming to have looked for what only other rows speak of.

    A list that was inferred from the whole sheet may `follow` it, but never to become only longer.
    Returns whether one was kept so. A column whose header was `renamed` is no new one.
    """
    values = record.values
    if values.get("inferred"):
        inferred: LookedFor = values["looked_for"]
        is_longer = inferred.lists >= earlier.lists and all(map(inferred.covers, earlier.codes))
        if is_longer or not follow:
            values["looked_for"] = earlier.covering(values["counts"])
        return bool(inferred != values["looked_for"])
    if unasked := {code for code in record.left_empty if not earlier.covers(code)}:
        now = values["looked_for"]
        if not renamed or len(now.codes) != len(earlier.codes):
            values["looked_for"] = now._replace(codes=now.codes - unasked)
    return False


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


def _change_of(old: LookedFor, new: LookedFor) -> str:
    if old.lists != new.lists:
        return _described(new)
    return set_change(old.codes, new.codes)


def set_change(old: Iterable[str], new: Iterable[str]) -> str:
    """As in "with G95, without G96"."""
    changes = {"with": set(new).difference(old), "without": set(old).difference(new)}
    return ", ".join(
        f"{word} {some_of(sorted(codes, key=items.code_order))}"
        for word, codes in changes.items()
        if codes
    )

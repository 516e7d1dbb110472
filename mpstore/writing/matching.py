"""Which of the records given are the same record, and which each was in its sheet last time."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from mpstore.errors import Origin
from mpstore.records import kinds
from mpstore.records.record import Kind, Record, Values
from mpstore.writing.comparing import Difference, combined, contradictions, found_in
from mpstore.writing.loading import Stored
from mpstore.writing.memory import Entry, Memory, said_text
from mpstore.writing.naming import Naming
from mpstore.writing.writer import Writer

# A key under which an earlier row and a present one are taken for the same. None pairs with none.
type Pairing = Callable[[Values], Hashable | None]

VISIT = ("site", "campaign")
DAY = ("site", "date")


@dataclass(slots=True, eq=False)
class Match:
    """One record: as each file gives it, as they gave it last time, and as it is stored."""

    given: list[Record]
    # What they say together, under the names that the store has now.
    now: Values
    key: Hashable | None
    entries: list[Entry] = field(default_factory=list)
    # Every file says of it exactly what it did last time.
    as_before: bool = False
    stored: Stored | None = None
    # What is to be written, if anything.
    result: Values | None = None
    record_id: int = 0
    # The stored values that it replaces, and those that stand against its passing mention.
    replaced: Sequence[Difference] = ()
    overruled: Sequence[Difference] = ()

    @property
    def incidental(self) -> bool:
        return self.given[0].incidental and all(record.incidental for record in self.given)

    @property
    def is_out(self) -> bool:
        """Its sheet had it, and it was removed by hand."""
        return bool(self.entries) and not (self.stored or any(e.present for e in self.entries))

    @property
    def origin(self) -> Origin | None:
        return self.given[0].origin

    @property
    def file(self) -> str:
        return file_of(self.given[0])


def file_of(record: Record) -> str:
    return record.origin.file if record.origin else ""


def key_of(kind: Kind, values: Values) -> Hashable | None:
    """A lab's row without an id has none. Surveys without labels are known by what they hold."""
    if kind is kinds.IDENTIFICATION and "particle" not in values:
        return None
    if values.get("numbered"):
        held = frozenset(values["counts"].items())
        return kind.key_of(values, (*DAY, "length_m", "event")), held
    return kind.key_of(values)


def gather(writer: Writer, kind: Kind, records: Sequence[Record], naming: Naming) -> list[Match]:
    """One match for each record. Where two rows disagree about one, neither is believed."""
    naming.look_up(record.values for record in records)
    matches: dict[Hashable, Match] = {}
    disputed = set()
    for record in records:
        now = naming.current(kind, record.values)
        key = key_of(kind, now)
        # Labs number particles afresh in each run, so an id is a key only within its file.
        slot = (key or id(record), file_of(record)) if kind is kinds.IDENTIFICATION else key
        if (match := matches.get(slot)) is None:
            matches[slot] = Match([record], now, key)
            continue
        differences = list(contradictions(kind, match.now, now))
        for name, *values in () if record.incidental and kind is kinds.ITEM else differences:
            disputed.add(slot)
            reason = f"the same {kind.name} is given twice, with different values"
            for one, value in zip((match.given[0], record), values, strict=True):
                writer.refuse(one.origin, name, f"{value} for {kind.about(now)}", reason)
        whole = combined(kind, [match.now, now])
        if whole == match.now and not record.incidental:
            writer.change.receipt.repeated[kind.name] += 1
        match.now, last = whole, match.given[-1]
        # Two names that were merged are remembered apart, as the sheet gives them.
        if file_of(last) == file_of(record) and kind.key_of(last.values) == kind.key_of(
            record.values
        ):
            match.given[-1] = replace(last, values=combined(kind, [last.values, record.values]))
        else:
            match.given.append(record)
    return [match for slot, match in matches.items() if slot not in disputed]


def recall(
    kind: Kind, matches: Sequence[Match], entries: Sequence[Entry], memory: Memory, naming: Naming
) -> list[Entry]:
    """Give each match its entries from last time, and their record's id. Returns the rest."""
    if not entries:
        return []
    waiting: dict[Hashable, list[Entry]] = {}
    # Of several alike, the one to leave over is one that was corrected or removed by hand.
    for entry in sorted(entries, key=lambda entry: entry.present and not entry.revised):
        waiting.setdefault((entry.sheet_id, entry.said), []).append(entry)
    for match in matches:
        for record in match.given:
            if alike := waiting.get((memory.sheet_id(file_of(record)), said_text(record.values))):
                match.entries.append(alike.pop())
        match.as_before = len(match.entries) == len(match.given)
    left = sorted((entry for alike in waiting.values() for entry in alike), key=lambda e: e.id)
    naming.look_up(entry.values for entry in left)
    last = {entry: naming.current(kind, entry.values) for entry in left}

    if last and kind is not kinds.IDENTIFICATION:
        by_key = {match.key: match for match in matches}
        for entry in left:
            if same := by_key.get(key_of(kind, last[entry])):
                same.entries.append(entry)
                same.as_before = False
                del last[entry]
    for of_last, of_now, is_loose in _pairings(kind, list(last.values())):
        candidates: dict[Hashable, list[Entry]] = {}
        for entry in reversed(last):
            if not (is_loose and memory.may_be_rejected(kind, entry)):
                candidates.setdefault(of_last(last[entry]), []).append(entry)
        candidates.pop(None, None)
        for match in matches if candidates else ():
            if not match.entries and (alike := candidates.get(of_now(match.now))):
                match.entries.append(alike.pop())
                del last[match.entries[0]]
    left = list(last)
    for match in matches:
        if match.entries:
            match.record_id = max(match.entries, key=lambda entry: entry.present).record_id
        if len(match.entries) > 1 and not match.as_before:  # it can follow only one record
            left += [entry for entry in match.entries if entry.record_id != match.record_id]
            match.entries = [entry for entry in match.entries if entry.record_id == match.record_id]
    return left


def _pairings(kind: Kind, earlier: Sequence[Values]) -> Iterator[tuple[Pairing, Pairing, bool]]:
    """For rows without a key, from the surest way down to the loose ones.

    A wrong pair only shows two rows as one that changed: the store ends up as the sheet is.
    """

    def by(*names: str) -> Pairing:
        return partial(kind.key_of, names=names)

    def only(name: str, pairing: Pairing, *, stated: bool = True) -> Pairing:
        return lambda values: pairing(values) if (name in values) == stated else None

    if kind is kinds.SURVEY:

        def counts(values: Values) -> Hashable:
            return by(*DAY)(values), found_in(values)

        for pairing in (counts, by(*DAY, "event"), by(*DAY)):
            yield pairing, only("numbered", pairing), pairing is not counts
    if kind is kinds.IDENTIFICATION:
        yield only("particle", by(*kind.key)), by(*kind.key), False
        # All that a row said before still holds, though it may say more. The fullest go first.
        for names in sorted(set(map(_stated, earlier)), key=lambda names: (-len(names), names)):
            yield partial(_if_stating, names, by(*names)), by(*names), False
        yield (
            only("particle", by(*VISIT, "batch", "particle")),
            by(*VISIT, "batch", "particle"),
            False,
        )
        for pairing in (
            by(*VISIT, "quadrant", "batch", "polymer"),
            by(*VISIT, "quadrant", "batch"),
        ):
            yield only("particle", pairing, stated=False), pairing, True
            yield pairing, only("particle", pairing, stated=False), True


def _stated(values: Values) -> tuple[str, ...]:
    return tuple(sorted(values.keys() - {"wording"}))


def _if_stating(names: tuple[str, ...], pairing: Pairing, values: Values) -> Hashable | None:
    return pairing(values) if _stated(values) == names else None

"""What is to be done with one kind's records, before anything is written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mpstore.errors import Problem
from mpstore.records import kinds
from mpstore.records.record import Kind, Record, Values
from mpstore.writing.comparing import Comparison, Difference, combined
from mpstore.writing.loading import Stored, load_ids, load_near, load_parts
from mpstore.writing.matching import DAY, Match, gather, key_of, recall
from mpstore.writing.memory import Entry, Memory, entries_where, said_text
from mpstore.writing.naming import NAMED, Naming
from mpstore.writing.writer import DIFFERS, Question, Writer

type Plans = dict[Kind, Plan]


@dataclass
class Plan:
    writer: Writer
    kind: Kind
    naming: Naming
    matches: list[Match] = field(default_factory=list)
    # Entries that the files no longer have, and those of them that were a cell in a row that stays.
    left: list[Entry] = field(default_factory=list)
    emptied: set[Entry] = field(default_factory=set)
    # Stored records beside those that are new to the files, and not the files' own.
    neighbours: list[Stored] = field(default_factory=list)
    # The doubts that no option has settled.
    questions: list[Question] = field(default_factory=list)

    @property
    def memory(self) -> Memory:
        return self.writer.memory

    @cached_property
    def entries(self) -> list[Entry]:
        """What the files' sheets said last time."""
        return entries_where(
            self.writer.connection, self.kind, "sheet_id", set(self.memory.earlier)
        )

    @property
    def in_question(self) -> list[Match]:
        return [match for match in self.matches if not match.as_before]

    @property
    def new(self) -> list[Match]:
        """Those that neither the store nor their sheet has had."""
        return [match for match in self.matches if not match.stored and not match.entries]

    @property
    def gone(self) -> list[Entry]:
        return [entry for entry in self.left if not self.memory.may_be_rejected(self.kind, entry)]

    @property
    def spared(self) -> list[Entry]:
        return [entry for entry in self.left if self.memory.may_be_rejected(self.kind, entry)]

    def match(self, records: Sequence[Record]) -> None:
        """Find each record in the sheets' memory, or else in the store."""
        kind, entries = self.kind, self.entries
        self.matches = gather(self.writer, kind, records, self.naming)
        if self.memory.adopts and not all(match.incidental for match in self.matches):
            entries = entries + self._of_no_sheet()
        self.left = recall(kind, self.matches, entries, self.memory, self.naming)
        # Even an unchanged row is looked up where other records name it, and it may be renamed.
        wanted = [
            m
            for m in self.matches
            if not m.as_before
            or (kind in NAMED and (m.incidental or kind is kinds.SITE or m.entries[0].revised))
        ]
        stored = load_ids(self.writer.connection, kind, {m.record_id for m in wanted} - {0})
        for match in wanted:
            match.stored = stored.get(match.record_id)
        self._find_by_key([m for m in wanted if not m.stored and (m.incidental or not m.as_before)])
        for match in self.matches if kind in NAMED else ():
            if match.stored:
                for entry in match.entries:
                    self.naming.learn(kind, entry.values, match.stored.values)

    def _of_no_sheet(self) -> list[Entry]:
        kind, connection = self.kind, self.writer.connection
        place = [name for name in (*DAY, "campaign") if name in kind.key] or kind.key
        places = {kind.key_of(match.now, place) for match in self.matches}
        near = load_near(connection, kind, [match.now for match in self.matches])
        holders = entries_where(connection, kind, "record_id", {one.row["id"] for one in near})
        held = {entry.record_id for entry in holders}
        free = [
            o for o in near if o.row["id"] not in held and kind.key_of(o.values, place) in places
        ]
        load_parts(connection, kind, free)
        return [
            Entry(0, 0, kind.table, row["id"], said_text(values), False, None)
            for row, values in free
        ]

    def _find_by_key(self, wanting: list[Match]) -> None:
        """Lab rows are only matched here if they are logged. Those of a sheet need more care."""
        kind, connection = self.kind, self.writer.connection
        is_lab_sheet = kind is kinds.IDENTIFICATION and self.memory.is_of_lab
        wanting = [match for match in wanting if match.key or is_lab_sheet]
        near = load_near(connection, kind, [match.now for match in wanting])
        if not near:
            return
        owners = {match.record_id: match for match in self.matches}
        left = defaultdict(list)
        for entry in self.left:
            left[entry.record_id].append(entry)
        self.neighbours = [o for o in near if o.row["id"] not in owners and o.row["id"] not in left]
        by_key = {key_of(kind, one.values): one for one in near}
        for match in wanting:
            found = by_key.get(match.key) if match.key else None
            if found and (not is_lab_sheet or found.row["id"] in left):
                self.meet(match, found)
                # The sheet has been mended to agree with a rename or a move by hand.
                match.entries += left.pop(match.record_id, ())
                if owner := owners.get(match.record_id):
                    reason = (
                        f"is the name that {kind.about(owner.now)} was given by hand. Mend that row"
                        " in the sheet too, or give this one another"
                    )
                    self.writer.problems.append(self.problem(match, reason))
        self.left = [entry for entry in self.left if entry.record_id in left or not entry.present]
        load_parts(connection, kind, [match.stored for match in wanting if match.stored])

    def meet(self, match: Match, stored: Stored) -> None:
        """Any entries that it has are of a record that was removed by hand."""
        if not match.entries or match.incidental or self._says_more(match):
            self._start_afresh(match)
            match.stored, match.record_id = stored, stored.row["id"]

    def _start_afresh(self, match: Match) -> None:
        self.left += match.entries
        match.entries, match.as_before = [], False

    def follow_rows(self, rows: Plan) -> None:
        """These are cells. Where their row was removed by hand, they come back only with it."""
        absent = {m.key: m for m in rows.matches if m.is_out and not m.incidental}
        for match in self.matches if absent else ():
            if row := absent.get(rows.kind.key_of(match.now)):
                match.as_before = not row.result
                if row.result:
                    self._start_afresh(match)
        rows_gone = {rows.kind.key_of(entry.values) for entry in rows.gone}
        self.emptied = {e for e in self.gone if rows.kind.key_of(e.values) not in rows_gone}

    def compare(self) -> None:
        """Work out what each record is to become."""
        kind, policy, in_question = self.kind, self.writer.policy, self.in_question
        known = {match.record_id for match in in_question if match.stored and match.entries}
        others = defaultdict(list)
        for entry in entries_where(self.writer.connection, kind, "record_id", known):
            if entry.sheet_id not in self.memory.earlier:
                others[entry.record_id].append(entry.values)
        # A passing mention gives way to what is stored. A lab's word on its quadrants does not;
        # nor, under --update, a type file's total or the names in headers.
        insists = kind is kinds.QUADRANT or (policy.update and kind in (kinds.ITEM, kinds.GROUP))
        for match in in_question:
            if match.stored:
                if not match.entries and match.now.items() <= match.stored.values.items():
                    continue  # it says nothing but what is stored
                compared = Comparison(
                    kind,
                    match.stored.values,
                    self.last(match),
                    match.now,
                    others[match.record_id],
                    in_passing=match.incidental and not insists,
                    partial=policy.add,
                )
                match.replaced, match.overruled = compared.replaced, compared.overruled
                if compared.result != match.stored.values:
                    match.result = compared.result
            elif not match.entries:
                match.result = match.now
            elif self._says_more(match) and not match.incidental:
                match.result = match.now
                match.replaced = [Difference(kind.name, "removed by hand", "changed")]

    def last(self, match: Match) -> Values | None:
        """What its sheets said last time, under the names that the store has now."""
        if not match.entries:
            return None
        last = combined(
            self.kind, [self.naming.current(self.kind, e.values) for e in match.entries]
        )
        # What an upgrade could not tell that the sheet said, it did say if it says so now.
        return {n: v for n, v in last.get("perhaps", {}).items() if match.now.get(n) == v} | last

    def _says_more(self, match: Match) -> bool:
        """Whether it differs from last time in more than spelling."""
        last = self.last(match) or {}
        return Comparison(self.kind, last, last, match.now).result != last

    def changes(self) -> Iterator[Problem]:
        """The stored values that would be replaced. A further batch leaves emptied cells be."""
        for match in self.matches:
            for difference in match.replaced:
                yield difference.as_problem(match.origin, self.kind.about(match.now))
        if self.writer.policy.update or not self.writer.policy.add:
            for entry in self.left:
                if entry in self.emptied and entry.present and not entry.incidental:
                    yield Problem(None, self.kind.name, f"empty for {entry.described()}", DIFFERS)

    def problem(self, match: Match, reason: str) -> Problem:
        return Problem(match.origin, self.kind.name, self.kind.about(match.now), reason)

"""What is to be done with one kind's records, before anything is written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mpstore.errors import Origin, Problem
from mpstore.records import kinds
from mpstore.records.items import code_order
from mpstore.records.record import Kind, Record, Values
from mpstore.records.words import counted, value_in_words
from mpstore.writing.comparing import Comparison, Difference, combined, keep_list, set_change
from mpstore.writing.loading import Stored, load_ids, load_near, load_parts
from mpstore.writing.matching import DAY, Match, gather, key_of, recall
from mpstore.writing.memory import Entry, Memory, entries_where, said_text
from mpstore.writing.naming import NAMED, Naming
from mpstore.writing.writer import DIFFERS, Writer


@dataclass
class Plan:
    writer: Writer
    kind: Kind
    memory: Memory
    naming: Naming
    matches: list[Match] = field(default_factory=list)
    # Entries that the files no longer have.
    left: list[Entry] = field(default_factory=list)
    # Stored records beside those that are new to the files, and not the files' own.
    neighbours: list[Stored] = field(default_factory=list)
    # The stored values that would be replaced, and the matches that would replace them.
    changes: list[Problem] = field(default_factory=list)
    changed: set[Match] = field(default_factory=set)
    # Where a sheet's passing mention of a record is against what is stored.
    overruled: list[tuple[Match, Difference]] = field(default_factory=list)
    # Surveys that keep what they looked for, though the sheet would now suggest another list.
    lists_kept: int = 0

    @property
    def new(self) -> list[Match]:
        """Those that neither the store nor their sheet has had."""
        return [match for match in self.matches if not match.stored and not match.entries]

    def match(self, records: Sequence[Record]) -> None:
        """Find each record in the sheets' memory, or else in the store."""
        kind, connection = self.kind, self.writer.connection
        self.matches = gather(self.writer, kind, records, self.naming)
        entries = entries_where(connection, kind, "sheet_id", set(self.memory.earlier))
        if self.memory.adopts and not all(match.incidental for match in self.matches):
            entries += self._of_no_sheet()
        self.left = recall(kind, self.matches, entries, self.memory, self.naming)
        for match in self.matches:
            if match.entries:
                match.record_id = max(match.entries, key=lambda entry: entry.present).record_id
            if len(match.entries) > 1 and not match.as_before:
                self.left += [e for e in match.entries if e.record_id != match.record_id]
                match.entries = [e for e in match.entries if e.record_id == match.record_id]
        in_question = [
            m
            for m in self.matches
            if not m.as_before
            or (kind in NAMED and (m.incidental or kind is kinds.SITE or m.entries[0].revised))
        ]
        stored = load_ids(connection, kind, {match.record_id for match in in_question} - {0})
        for match in in_question:
            match.stored = stored.get(match.record_id)
        self._find_by_key(
            [m for m in in_question if not m.stored and (m.incidental or not m.as_before)]
        )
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
        is_lab_sheet = kind is kinds.IDENTIFICATION and bool(self.memory.sheets)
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
                    self._refuse_shared_key(match, owner)
        self.left = [entry for entry in self.left if entry.record_id in left]
        load_parts(connection, kind, [match.stored for match in wanting if match.stored])
        self._find_numbered([match for match in wanting if match.now.get("numbered")])

    def meet(self, match: Match, stored: Stored) -> None:
        """Any entries that it has are of a record that was removed by hand."""
        if match.entries and not match.incidental and not self._says_more(match):
            return
        self.left, match.as_before = self.left + match.entries, False
        match.stored, match.record_id, match.entries = stored, stored.row["id"], []

    def _refuse_shared_key(self, match: Match, owner: Match) -> None:
        reason = (
            f"is the name that {self.kind.about(owner.now)} was given by hand. Mend that row in"
            " the sheet too, or give this one another"
        )
        self.writer.refuse(
            match.given[0].origin, self.kind.name, self.kind.about(match.now), reason
        )

    def _find_numbered(self, matches: list[Match]) -> None:
        """A survey without a label is a stored one of that day only if the two agree."""
        kind, by_day = self.kind, defaultdict(list)
        days = {kind.key_of(match.now, DAY) for match in matches}
        that_day = [one for one in self.neighbours if kind.key_of(one.values, DAY) in days]
        load_parts(self.writer.connection, kind, that_day)
        for one in that_day:
            by_day[kind.key_of(one.values, DAY)].append(one)
        for match in matches:
            for one in (candidates := by_day[kind.key_of(match.now, DAY)]):
                differences = Comparison(kind, one.values, None, match.now).replaced
                if all(name == "items" for name, _, _ in differences):
                    candidates.remove(one)
                    self.meet(match, one)
                    break

    def follow_rows(self, rows: Plan) -> None:
        """These are cells. Where their row was removed by hand, they come back only with it."""
        absent = {m.key: m for m in rows.matches if m.is_out and not m.incidental}
        for match in self.matches if absent else ():
            if row := absent.get(rows.kind.key_of(match.now)):
                match.as_before = not row.result
                if row.result:
                    self.left, match.entries = self.left + match.entries, []

    def compare(self) -> None:
        """Work out what each record is to become."""
        kind, policy = self.kind, self.writer.policy
        in_question = [match for match in self.matches if not match.as_before]
        known = {match.record_id for match in in_question if match.stored and match.entries}
        others = defaultdict(list)
        for entry in entries_where(self.writer.connection, kind, "record_id", known):
            if entry.sheet_id not in self.memory.earlier:
                others[entry.record_id].append(entry.values)
        for match in in_question:
            last = self._last(match)
            if earlier := last or (match.stored and match.stored.values):
                self._keep_what_is_unsaid(match, earlier)
            if match.stored:
                # A type file's total, and the names in headers, do follow when asked to.
                in_passing = match.incidental and not (
                    policy.update and kind.name in ("item", "group")
                )
                compared = Comparison(
                    kind,
                    match.stored.values,
                    last,
                    match.now,
                    others[match.record_id],
                    in_passing,
                    policy.add,
                )
                if compared.result != match.stored.values:
                    match.result = compared.result
                self._show(match, compared.replaced)
                self.overruled += [(match, one) for one in compared.overruled]
            elif last is None:
                match.result = match.now
            elif self._says_more(match) and not match.incidental:
                match.result = match.now
                self._show(match, [Difference(kind.name, "removed by hand", "changed")])

    def _last(self, match: Match) -> Values | None:
        said = [self.naming.current(self.kind, entry.values) for entry in match.entries]
        if not said:
            return None
        last = combined(self.kind, said)
        # What an upgrade could not tell that the sheet said, it did say if it says so now.
        return {n: v for n, v in last.get("perhaps", {}).items() if match.now.get(n) == v} | last

    def _says_more(self, match: Match) -> bool:
        """Whether it differs from last time in more than spelling."""
        last = self._last(match) or {}
        return Comparison(self.kind, last, last, match.now).result != last

    def _keep_what_is_unsaid(self, match: Match, earlier: Values) -> None:
        """A survey or a group can lose a row to a fault, and a survey can gain an empty column."""
        kind = self.kind
        if kind not in (kinds.SURVEY, kinds.GROUP):
            return
        if any(self.memory.may_be_rejected(kind, entry) for entry in match.entries):
            values, self.memory.kept_for_rejected = match.given[0].values, True
            if kind is kinds.GROUP:
                members = {*earlier["members"], *values["members"]}
                values["members"] = tuple(sorted(members, key=code_order))
            elif values.get("inferred") or not values.get("zeros_written"):
                missing = earlier["counts"].keys() - match.now["counts"].keys()
                values["counts"] |= {code: earlier["counts"][code] for code in sorted(missing)}
        if kind is kinds.SURVEY:
            follow = bool(match.entries) and not self.memory.rejected
            widens = any(record.left_empty - earlier["looked_for"].codes for record in match.given)
            renamed = follow and widens and self.memory.has_renamed_header(match.file)
            kept = [
                keep_list(record, earlier["looked_for"], follow=follow, renamed=renamed)
                for record in match.given
            ]
            self.lists_kept += any(kept) and bool(match.entries)
        match.now = self.naming.current(kind, combined(kind, [one.values for one in match.given]))

    def _show(self, match: Match, differences: Sequence[Difference]) -> None:
        if differences:
            self.changed.add(match)
            self.changes += problems_of(self.kind, match.given[0].origin, match.now, differences)


def problems_of(
    kind: Kind, origin: Origin | None, record: Values, differences: Sequence[Difference]
) -> Iterator[Problem]:
    for name, held, said in differences:
        if name == "members":
            name, held, said = "items", counted(len(held), "item"), set_change(held, said)
        value = f"{value_in_words(said)} for {kind.about(record)} (stored: {value_in_words(held)})"
        yield Problem(origin, name, value, DIFFERS)

"""Stores a batch of records. Logs, imports, packages and the Python API all come here."""

from collections import defaultdict
from itertools import count

from mpstore.database import lookup, schema
from mpstore.database.rows import Row
from mpstore.errors import BadRecords, Origin, Problem, some_of
from mpstore.records import kinds
from mpstore.records.names import label_key, name_key
from mpstore.records.record import Batch, Kind, Record, Values
from mpstore.records.words import counted
from mpstore.writing import lab_counts
from mpstore.writing import memory as remembered
from mpstore.writing.doubts import DOUBTS, Doubt
from mpstore.writing.ledger import Change
from mpstore.writing.loading import load_ids, load_near
from mpstore.writing.matching import DAY, VISIT, file_of
from mpstore.writing.memory import Entry, Memory, said_text
from mpstore.writing.naming import NAMED, Naming
from mpstore.writing.plan import Plan
from mpstore.writing.preparing import SHARED_ALIAS, prepared
from mpstore.writing.rules import broken_rules
from mpstore.writing.storing import with_areas, write
from mpstore.writing.succession import settle_succession
from mpstore.writing.withdrawing import withdraw_all
from mpstore.writing.writer import DIFFERS, GONE, Policy, Undecided, Writer

# The summary names the new ones.
_ANNOUNCED = (kinds.SITE, kinds.CAMPAIGN, kinds.ITEM, kinds.GROUP)


def save(
    change: Change, batch: Batch, policy: Policy | None = None, memory: Memory | None = None
) -> None:
    """Raises BadRecords with every fault at once, which ends the change with nothing stored."""
    writer = Writer(change, policy or Policy())
    store(writer, batch, memory or Memory())
    # After a fault, what is gone from a sheet is still there, and would be blamed on the rest.
    if not (writer.problems and memory and memory.earlier):
        writer.problems.extend(breach.problem for breach in broken_rules(change))
    writer.require_sound()


def store(writer: Writer, batch: Batch, memory: Memory) -> None:
    """As `save`, but it leaves faults with the writer, and checks no rule that spans records."""
    if names := batch.get(kinds.POLYMER_NAME):  # they decide what the other records say
        _Saving(writer, prepared(writer, {kinds.POLYMER_NAME: names}), Memory()).carry_out()
    batch = prepared(
        writer, {k: records for k, records in batch.items() if k is not kinds.POLYMER_NAME}
    )
    question = settle_succession(writer, batch, memory)
    saving = _Saving(writer, batch, memory)
    if question:  # either answer also lets doubtful names pass, so they are shown with it
        slips = [doubt.problem for doubt in saving.doubts if doubt.settled_by_sync]
        mend = ["First mend any of these names that is a slip."] if slips else []
        raise Undecided([*question.problems, *slips], [*mend, *question.advice])
    saving.carry_out()


class _Saving:
    def __init__(self, writer: Writer, batch: Batch, memory: Memory) -> None:
        self.writer, self.change, self.policy = writer, writer.change, writer.policy
        self._is_lab_sheet = bool(memory.sheets) and kinds.IDENTIFICATION in batch
        self.memory, naming = memory, Naming(writer.connection)
        self.plans: dict[Kind, Plan] = {}
        self.doubts: list[Doubt] = []
        for kind in kinds.KINDS:
            if batch.get(kind) or memory.earlier:
                plan = self.plans[kind] = Plan(writer, kind, memory, naming)
                plan.match(batch.get(kind, []))
                self._drop_unusable(plan)
                if kind.cell_of and kind.cell_of in self.plans:
                    plan.follow_rows(self.plans[kind.cell_of])
                if kind is kinds.IDENTIFICATION:  # it pairs rows, which are then compared
                    self.doubts += DOUBTS[kind](plan)
                plan.compare()
                if kind in DOUBTS and kind is not kinds.IDENTIFICATION:
                    self.doubts += DOUBTS[kind](plan)
        # By kind: entries whose records are gone from the sheet, and those kept for a rejected row.
        self.gone: dict[Kind, list[Entry]] = defaultdict(list)
        self.spared: dict[Kind, list[Entry]] = defaultdict(list)
        for kind, plan in self.plans.items():
            for entry in plan.left:
                is_spared = memory.may_be_rejected(kind, entry)
                (self.spared if is_spared else self.gone)[kind].append(entry)

    def carry_out(self) -> None:
        emptied, gone = self._missing()
        changes = [problem for plan in self.plans.values() for problem in plan.changes]
        self._require_decisions(changes + emptied, gone)
        self._bring_back_what_is_needed()
        origins = self._lab_quadrants()
        before = lab_counts.tallies(self.writer.connection, set(origins))
        for plan in self.plans.values():
            self._write(plan)
        if self.memory.sheets and not self.writer.problems:
            changes = withdraw_all(
                self.writer, self._remember(), before, origins | self._lab_quadrants()
            )
            self._require_decisions(changes, [])

    def _drop_unusable(self, plan: Plan) -> None:
        connection, unusable = self.writer.connection, set()
        if plan.kind is kinds.ALIAS and self.memory.sheets:
            own = {name_key(match.now["site"]) for match in self.plans[kinds.SITE].matches}
            named = lookup.sites_by_key(
                connection, (name_key(m.now["alias"]) for m in plan.matches)
            )
            for match in plan.matches:
                key, site = name_key(match.now["alias"]), name_key(match.now["site"])
                owner = key if key in own else named.get(key, {}).get("key", site)
                if key == site or (owner != site and not (match.entries and match.stored)):
                    unusable.add(match)
                    if owner != site:
                        self.writer.note(SHARED_ALIAS.format(match.now["alias"]))
        if plan.kind is kinds.QUADRANT and self._is_lab_sheet:
            # A lab's sheet may come first. But once a site has counts, a new label is a slip.
            counted_at = {
                plan.kind.key_of(o.values, VISIT) for o in plan.neighbours if "count" in o.values
            }
            counted_at |= {
                plan.kind.key_of(match.now, VISIT)
                for match in plan.matches
                if match.stored and "count" in match.stored.values
            }
            unusable = {
                match
                for match in plan.new
                if not self.memory.options(match.file).counts
                and plan.kind.key_of(match.now, VISIT) in counted_at
            }
        plan.left += [entry for match in unusable for entry in match.entries]
        plan.matches = [match for match in plan.matches if match not in unusable]

    def _emptied_cells(self, kind: Kind) -> list[Entry]:
        """Those of a kind's gone records that were a cell in a row which is still there."""
        if not (row_kind := kind.cell_of):
            return []
        rows_gone = {row_kind.key_of(entry.values) for entry in self.gone[row_kind]}
        return [
            entry for entry in self.gone[kind] if row_kind.key_of(entry.values) not in rows_gone
        ]

    def _missing(self) -> tuple[list[Problem], list[Problem]]:
        """The cells that were emptied, and the records that are gone."""
        emptied: list[Problem] = []
        gone: list[Problem] = []
        out: list[Problem] = []
        for kind in self.plans:
            entries = self._emptied_cells(kind) if kind.cell_of else self.gone[kind]
            revised = {entry.record_id for entry in entries if entry.revised}
            stored = load_ids(self.writer.connection, kind, revised)
            for entry in (entry for entry in entries if not entry.incidental):
                about = _described(entry, stored.get(entry.record_id, entry).values)
                if not kind.cell_of:
                    if about != (said := _described(entry, entry.values)):
                        about = f"{said}, since corrected to {about}"
                    about += "" if entry.present else ", already removed by hand"
                    (gone if entry.present else out).append(Problem(None, kind.name, about, GONE))
                elif entry.present and (self.policy.update or not self.policy.add):
                    emptied.append(Problem(None, kind.name, f"empty for {about}", DIFFERS))
        # Those removed by hand are shown with the rest, as they may be back under another name.
        return emptied, gone and gone + out

    def _require_decisions(self, changes: list[Problem], gone: list[Problem]) -> None:
        policy = self.policy
        if policy.update:
            self.change.receipt.replaced += changes
        if policy.sync:
            self.change.receipt.gone += gone
        changes, gone = [] if policy.update else changes, [] if policy.sync or policy.add else gone
        doubts = [
            doubt
            for doubt in self.doubts
            if not (
                (policy.add and doubt.settled_by_add) or (policy.sync and doubt.settled_by_sync)
            )
        ]
        if changes or gone or doubts:
            self._stop(changes, gone, doubts)

    def _stop(self, changes: list[Problem], gone: list[Problem], doubts: list[Doubt]) -> None:
        self.writer.require_sound()  # a faulty row would pass for one that is gone
        if not self.policy.importing:
            kind = next(kind for kind, plan in self.plans.items() if plan.changes)
            command = "group edit" if kind is kinds.GROUP else f"edit {kind.name}"
            reason = f"{DIFFERS}. To correct the stored one, use `mpstore {command}`"
            raise BadRecords([problem._replace(reason=reason) for problem in changes])
        advice = []
        further = "a further batch"
        if self._is_lab_sheet:
            further = "another lab run, of other particles"
        if gone:
            also = ", and replace the values shown" if changes else ""
            advice.append(f"To remove what is gone{also}, add --sync.")
            keep = "--add --update" if changes and not self._is_lab_sheet else "--add"
            advice.append(f"To keep it, as this file is {further}, add {keep}.")
        elif changes:
            advice.append("To replace the stored values with these, add --update.")
            if self._is_lab_sheet and self.memory.earlier:
                advice.append(f"If this file is {further}, add --add instead.")
        else:  # one question at a time, as --add is an answer to each
            # For lab rows, --add says more: that they are all other particles.
            option = "--sync" if self._is_lab_sheet else "--add"
            advice += dict.fromkeys(
                line.format(option) if doubt.settled_by_sync else line
                for doubt in doubts
                for line in doubt.advice
            )
        raise Undecided([*changes, *gone, *(doubt.problem for doubt in doubts)], advice)

    def _bring_back_what_is_needed(self) -> None:
        """A site, say, that was removed by hand comes back for a record that is new."""
        for kind in reversed(NAMED):
            matches = self.plans[kind].matches if kind in self.plans else ()
            if absent := [m for m in matches if m.incidental and not m.stored and not m.result]:
                results = (
                    m.result for plan in self.plans.values() for m in plan.matches if m.result
                )
                needed = {kind.key_of(values) for values in results}
                for match in absent:
                    if match.key in needed:
                        match.result, match.as_before = match.now, False

    def _lab_quadrants(self) -> dict[int, Origin | None]:
        """The stored quadrants that lab sheets name, or named last time."""
        if not self._is_lab_sheet:
            return {}
        plan = self.plans.get(kinds.QUADRANT)
        left = dict.fromkeys(entry.record_id for entry in (plan.left if plan else ()))
        return left | {m.record_id: m.given[0].origin for m in (plan.matches if plan else ())}

    def _write(self, plan: Plan) -> None:
        kind, receipt = plan.kind, self.change.receipt
        if kind is kinds.SURVEY:
            _number_surveys(plan)
        written = [match for match in plan.matches if match.result]
        edits = [
            (m.stored and m.stored.row, Record(m.result or {}, m.given[0].origin, m.incidental))
            for m in written
        ]
        if kind is kinds.QUADRANT:
            edits = with_areas(self.writer, edits)
        for match, record_id in zip(written, write(self.writer, kind, edits), strict=True):
            match.record_id = record_id
            if not match.stored:
                receipt.added[kind.name] += 1
                if kind in _ANNOUNCED:
                    receipt.created[kind.name].append(kind.about(match.now))
            elif match.stored.row["change_id"] != self.change.id:
                (receipt.updated if match in plan.changed else receipt.completed)[kind.name] += 1
        standing = [m for m in plan.matches if not m.result and not m.incidental]
        out = sum(match.is_out for match in standing)
        if len(standing) > out:
            receipt.unchanged[kind.name] += len(standing) - out
        if out:
            self.writer.note(
                f"Removed by hand, and left out again: {counted(out, kind.name)}. To store all of"
                " the sheet afresh, first forget it with `mpstore remove sheet NAME`."
            )
        for match, _ in plan.overruled if kind is kinds.GROUP else ():
            self.writer.note(
                f"{match.now['group']} stays as it was stored, though this file gives it other"
                " items. To replace them, add --update."
            )
        if plan.lists_kept:
            self.writer.note(
                f"What {counted(plan.lists_kept, 'stored survey')} looked for stays as it was,"
                " though the sheet now suggests a longer list. To change it, state it with --items."
            )

    def _remember(self) -> dict[Kind, list[Entry]]:
        """Store what each sheet says now. Returns the entries whose records are to be withdrawn."""
        change, memory, policy = self.change, self.memory, self.policy
        staying = [entry for some in self.spared.values() for entry in some]
        memory.kept_for_rejected |= not all(entry.incidental for entry in staying)
        if spared := [_described(e, e.values) for e in staying if e.present and not e.incidental]:
            self.writer.note(
                f"Kept while a rejected row may be theirs: {some_of(spared, 3, '; ')}."
            )
        memory.store_sheets(change)
        leaving: dict[Kind, list[Entry]] = {}
        batches: list[Entry] = []
        for kind, plan in self.plans.items():
            self._store_entries(plan)
            emptied = set(self._emptied_cells(kind)) if policy.update else set()
            leaving[kind] = [
                e for e in self.gone[kind] if policy.sync or e in emptied or not e.present
            ]
            kept = set(self.gone[kind]).difference(leaving[kind])
            (batches if policy.add else staying).extend(e for e in self.gone[kind] if e in kept)
            remembered.forget(change, leaving[kind])
        if all(entry.incidental for entry in batches):
            staying, batches = staying + batches, []
        remembered.set_aside(change, memory, batches)
        memory.forget_taken_over(change, staying)
        return leaving

    def _store_entries(self, plan: Plan) -> None:
        new: list[Row] = []
        edits: list[tuple[Row, Row]] = []
        unused: list[Entry] = []
        for match in plan.matches:
            # What names an item or a group in passing never decides whether it stays.
            if match.as_before or (match.incidental and plan.kind in (kinds.ITEM, kinds.GROUP)):
                continue
            entries = [entry for entry in match.entries if entry.id]
            for record in match.given:
                row = {
                    "sheet_id": self.memory.sheet_id(file_of(record)),
                    "table_name": plan.kind.table,
                    "record_id": match.record_id,
                    "said": said_text(record.values),
                    "incidental": record.incidental,
                }
                if entries:
                    entries.sort(key=lambda entry: entry.sheet_id == row["sheet_id"])
                    edits.append((entries.pop().row, row))
                else:
                    new.append(row)
            unused += entries
        self.change.update(schema.sheet_entries, edits)
        self.change.insert(schema.sheet_entries, new)
        remembered.forget(self.change, unused)


def _described(entry: Entry, values: Values) -> str:
    kind = kinds.KIND_OF_TABLE[entry.table_name]
    size = sum(values["counts"].values()) if kind is kinds.SURVEY else values.get("count")
    return kind.about(values) + ("" if size is None else f" (count {size:,})")


def _number_surveys(plan: Plan) -> None:
    """A day's new surveys get the free labels of "", 2, 3 and so on, in an order of their own."""
    kind, by_day = plan.kind, defaultdict(list)
    for match in plan.matches:
        if match.result and not match.stored and match.now.get("numbered"):
            by_day[kind.key_of(match.now, DAY)].append(match)
    taken = defaultdict(set)
    stored = load_near(plan.writer.connection, kind, [some[0].now for some in by_day.values()])
    for values in (
        *(one.values for one in stored),
        *(m.now for m in plan.matches if "survey" in m.now),
    ):
        taken[kind.key_of(values, DAY)].add(label_key(values.get("survey", "")))
    sharing = 0
    for day, matches in by_day.items():
        if len(matches) > 1 or taken[day]:
            sharing += len(matches)
            matches.sort(key=lambda m: (sorted(m.now["counts"].items()), m.now.get("length_m", 0)))
            labels = (str(number) if number > 1 else "" for number in count(1))
            for match, label in zip(
                matches, (one for one in labels if one not in taken[day]), strict=False
            ):
                match.result = match.now | {"survey": label}
    if sharing:
        plan.writer.note(
            f"{counted(sharing, 'survey')} share a beach and a day with another. They are kept "
            "apart, with the labels 2, 3 and so on after the first."
        )

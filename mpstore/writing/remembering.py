"""Stores what an import's sheets say now."""

from collections.abc import Iterable, Sequence

from mpstore.database import schema
from mpstore.database.rows import Row, among, fetch
from mpstore.errors import Refusal, some_of
from mpstore.reading.options import Options
from mpstore.records import kinds
from mpstore.records.record import Kind
from mpstore.writing.ledger import Change
from mpstore.writing.matching import file_of
from mpstore.writing.memory import Entry, Memory, forget, said_text
from mpstore.writing.plan import Plan, Plans
from mpstore.writing.writer import Writer


def remember(writer: Writer, plans: Plans) -> dict[Kind, list[Entry]]:
    """Store what each sheet says now. Returns the entries whose records are to be withdrawn."""
    change, memory, policy = writer.change, writer.memory, writer.policy
    staying = [entry for plan in plans.values() for entry in plan.spared]
    memory.kept_for_rejected |= not all(entry.incidental for entry in staying)
    if spared := [entry.described() for entry in staying if entry.present and not entry.incidental]:
        writer.note(f"Kept while a rejected row may be theirs: {some_of(spared, 3, '; ')}.")
    _store_sheets(change, memory)
    leaving: dict[Kind, list[Entry]] = {kind: [] for kind in plans}
    kept: list[Entry] = []
    for kind, plan in plans.items():
        _store_entries(plan)
        for entry in plan.gone:
            goes = policy.sync or not entry.present or (policy.update and entry in plan.emptied)
            (leaving[kind] if goes else kept).append(entry)
        forget(change, leaving[kind])
    if policy.add and not all(entry.incidental for entry in kept):
        set_aside(writer, kept)
    # Sheets that were taken over go, and pass on what is left of them.
    in_use = [sheet["id"] for sheet in memory.sheets.values()]
    if going := {key: sheet for key, sheet in memory.earlier.items() if key not in in_use}:
        entries = schema.sheet_entries
        rest = fetch(change.connection, entries.select().where(among(entries.c.sheet_id, going)))
        change.update(entries, [(row, {"sheet_id": in_use[0]}) for row in rest])
        change.delete(schema.sheets, list(going.values()))
    return leaving


def set_aside(writer: Writer, entries: Sequence[Entry]) -> None:
    """Keep what sheets no longer hold under names of their own, as earlier batches."""
    change, memory = writer.change, writer.memory
    if entries and memory.inherited:
        raise Refusal(
            f"The earlier batch was read with {Options(values=memory.inherited)}. State each of"
            " these again for this batch, or leave its value empty if it has none."
        )
    for key, sheet in memory.earlier.items():
        if own := [entry for entry in entries if entry.sheet_id == key]:
            batch: Row = sheet | {"name": f"{sheet['name']} (before change {change.id})"}
            change.insert(schema.sheets, [batch])
            _move(change, own, batch["id"])
            writer.note(f'The earlier batch stays, as the sheet "{batch["name"]}".')


def _move(change: Change, entries: Iterable[Entry], sheet_id: int) -> None:
    change.update(schema.sheet_entries, [(e.row, {"sheet_id": sheet_id}) for e in entries if e.id])


def _store_sheets(change: Change, memory: Memory) -> None:
    for file, sheet in memory.sheets.items():
        digests = memory.rejections.get(file, set())
        known = digests & memory.known_rejections if memory.kept_for_rejected else digests
        sheet["rejected"] = " ".join(sorted(known))
    sheets = memory.sheets.values()
    change.update(schema.sheets, [(memory.earlier[s["id"]], s) for s in sheets if "id" in s])
    change.insert(schema.sheets, [sheet for sheet in sheets if "id" not in sheet])


def _store_entries(plan: Plan) -> None:
    change, memory = plan.writer.change, plan.memory
    new: list[Row] = []
    edits: list[tuple[Row, Row]] = []
    unused: list[Entry] = []
    for match in plan.in_question:
        # What names an item or a group in passing never decides whether it stays.
        if plan.kind in (kinds.ITEM, kinds.GROUP) and match.incidental:
            continue
        entries = [entry for entry in match.entries if entry.id]
        for record in match.given:
            row = {
                "sheet_id": memory.sheet_id(file_of(record)),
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
    change.update(schema.sheet_entries, edits)
    change.insert(schema.sheet_entries, new)
    forget(change, unused)

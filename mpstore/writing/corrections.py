"""Editing or removing one record. The old values stay in the history."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from mpstore.database import listing, schema
from mpstore.database.connection import Database
from mpstore.errors import Refusal, some_of
from mpstore.records import items, kinds, polymers
from mpstore.records.catalogue import PARENTS
from mpstore.records.kinds import checked
from mpstore.records.measures import MEASURE_FIELDS
from mpstore.records.names import suggestion
from mpstore.records.record import Kind, Record, Values
from mpstore.records.tags import PREFIX, tag_field, tag_name
from mpstore.records.words import counted, edits_in_words, own_word, value_in_words
from mpstore.writing import lab_counts, memory, removal
from mpstore.writing.change import changing
from mpstore.writing.ledger import Change
from mpstore.writing.loading import Stored, load_ids
from mpstore.writing.preparing import PolymerNames, item_codes, prepared
from mpstore.writing.receipt import Receipt
from mpstore.writing.storing import with_areas, write
from mpstore.writing.withdrawing import withdraw
from mpstore.writing.writer import Writer

# They say what a record is. To change one, remove the record and give it again.
_FIXED: dict[Kind, tuple[str, ...]] = {
    kinds.CLASS: (*kinds.QUADRANT.key, "kind"),
    kinds.ENROLMENT: kinds.ENROLMENT.key,
    kinds.IDENTIFICATION: ("wording",),
    kinds.POLYMER_NAME: kinds.POLYMER_NAME.key,
    kinds.ITEM: kinds.ITEM.key,
}


def remove_record(
    database: Database,
    kind: str,
    *words: str,
    campaign: str | None = None,
    id: int | None = None,
    with_records: bool = False,
) -> Receipt:
    """Remove the one record that the words (such as a site and a quadrant) or the id pick out.

    Removing a "sheet" forgets it, and leaves its records unless they are to go too.
    """
    name, is_sheet = " ".join(map(str, words)), listing.names_sheets(kind)
    # With a source, what goes with a sheet is not taken for a correction by hand.
    with changing(database, f"remove {kind}", source=name if is_sheet else None) as change:
        if is_sheet:
            _remove_sheet(change, name, id, with_records)
        else:
            _remove(change, *_pick(change, kind, words, campaign, id), with_records)
    return change.receipt


def _remove(change: Change, kind: Kind, stored: Stored, with_records: bool) -> None:
    row, values = stored
    if row["change_id"] is None:
        raise Refusal(f"{_about(kind, values)} is built in, and stays.")
    with lab_counts.following(Writer(change), *([values] if kind is kinds.IDENTIFICATION else ())):
        removal.remove(change, schema.table_of(kind), row, _about(kind, values), with_records)
    names = (*kind.by_name, *(name for name in values if name.startswith(PREFIX)))
    rest = (name for name in names if name in values and name not in (*kind.key, *kind.words))
    if listed := ", ".join(f"{name} {value_in_words(values[name])}" for name in rest):
        change.receipt.summary += f" ({listed})"


def _remove_sheet(change: Change, name: str, sheet_id: int | None, with_records: bool) -> None:
    sheets = [s for s in memory.sheets_of(change.connection) if sheet_id in (None, s["id"])]
    sheet = sheets[0] if sheets and sheet_id and not name else memory.sheet_named(sheets, name)
    entries = {
        kind: memory.entries_where(change.connection, kind, "sheet_id", {sheet["id"]})
        for kind in reversed(kinds.KINDS)
    }
    quadrants = dict.fromkeys(entry.record_id for entry in entries[kinds.QUADRANT])
    before = lab_counts.tallies(change.connection, set(quadrants))
    memory.forget(change, (entry for some in entries.values() for entry in some))
    change.delete(schema.sheets, [sheet])
    change.receipt.summary = f"forgot the sheet {sheet['name']}"
    if with_records:
        withdraw(writer := Writer(change), entries)
        lab_counts.follow_tallies(writer, before, quadrants)
        removed = (counted(n, kind) for kind, n in change.receipt.removed.items() if n)
        change.receipt.summary += f", and removed {', '.join(removed) or 'no record'}"


def edit_record(
    database: Database,
    kind: str,
    *words: str,
    values: Mapping[str, Any] = frozendict(),
    tags: Mapping[str, str | None] | None = None,
    insist: bool = False,
    campaign: str | None = None,
    id: int | None = None,
) -> Receipt:
    """Set values of the one record that the words or the id pick out. None empties a value.

    For a survey, an item's code sets its count.
    """
    if not (values := {**values, **{PREFIX + name: value for name, value in (tags or {}).items()}}):
        raise Refusal("Say what to set, as in count=25.")
    with changing(database, f"edit {kind}", insist=insist) as change:
        writer = Writer(change)
        if listing.kind_named(kind) is kinds.ITEM:  # the catalogue's are stored when first used
            item_codes(
                writer, [w for w in map(str, words) if items.is_published(items.item_code(w))]
            )
        chosen, (row, before) = _pick(change, kind, words, campaign, id)
        stated = {word: None if value == "" else value for word, value in values.items()}
        edited = Record.of(**_edited(writer, chosen, before, stated))
        records = prepared(writer, {chosen: [edited]})[chosen]
        after = edited.values
        lab_rows = (before, after) if records and chosen is kinds.IDENTIFICATION else ()
        try:
            with lab_counts.following(writer, *lab_rows):
                edits = [(row, record) for record in records]
                if chosen is kinds.QUADRANT and MEASURE_FIELDS.isdisjoint(before | after):
                    with_areas(writer, edits)
                write(writer, chosen, edits)
        except sa.exc.IntegrityError:
            raise Refusal(f"There is already a {_about(chosen, after)}.") from None
        writer.require_sound()
        old, new = (_shown(chosen, one, before | after) for one in (before, after))
        change.receipt.summary = f"{_about(chosen, before)}: {edits_in_words(old, new)}"
    return change.receipt


def _about(kind: Kind, values: Values) -> str:
    return f"{kind.name} {kind.about(values)}"


def _shown(kind: Kind, values: Values, either: Values) -> Values:
    shown = {field.name: values.get(field.name, field.default) for field in kind.fields}
    shown |= {name: values.get(name) for name in either if name.startswith(PREFIX)}
    return shown | {code: values["counts"].get(code, 0) for code in either.get("counts", ())}


def _pick(
    change: Change, kind: str, words: Sequence[str], campaign: str | None, record_id: int | None
) -> tuple[Kind, Stored]:
    chosen = listing.kind_named(kind)
    usage = " ".join(word.upper() for word in chosen.words)
    if not words and record_id is None:
        raise Refusal(f"Say which {kind}: give {usage}, or its --id from `mpstore list {kind}`.")
    ids = [] if record_id is None else [record_id]
    rows = listing.listed(change.connection, chosen, words, campaign, ids)
    if not rows:
        raise Refusal(
            f"No {kind} matches. Give {usage}; `mpstore list {kind}` shows what there is."
        )
    if len(rows) > 1:
        matches = some_of((f"--id {row['id']}: {_about(chosen, row)}" for row in rows), 10, "\n  ")
        raise Refusal(f"{len(rows):,} records match. Choose one:\n  {matches}")
    [stored] = load_ids(change.connection, chosen, {rows[0]["id"]}).values()
    return chosen, stored


def _edited(writer: Writer, kind: Kind, before: Values, stated: Mapping[str, Any]) -> Values:
    editable = [field for field in kind.fields if field.name not in _FIXED.get(kind, ())]
    # A field also goes by its option in `log`.
    names = {word: f.name for f in editable for word in (f.option, f.label_column, f.name) if word}
    values, counts = dict(before), {}
    for word, value in stated.items():
        if name := names.get(own_word(word).strip().lower().replace("-", "_")):
            values[name] = value
        elif word.startswith(PREFIX) or PREFIX + tag_name(word) in before:
            values[tag_field(kind, word)] = value
        elif kind is kinds.SURVEY and word.strip().lower() != "count":
            counts[word] = checked("count", 0 if value is None else value)
        else:
            has = [field.name for field in editable]
            advice = suggestion(word, has, f"It has: {', '.join(has)}.")
            raise Refusal(f'This record has no "{word}" to set. {advice}')
    if kind is kinds.IDENTIFICATION:
        word = str(values.get("polymer") or polymers.NOT_ANALYSED)
        if values.get("polymer") != before.get("polymer"):
            word = PolymerNames(writer.connection).category(str(values["campaign"]), word) or ""
        if not word:
            raise Refusal(f'"{values["polymer"]}" is not a polymer name that mpstore knows.')
        values["polymer"] = word
    if counts:
        codes = item_codes(writer, counts)
        values["counts"] = _recounted(before["counts"], {codes[n]: c for n, c in counts.items()})
        values["looked_for"] = before["looked_for"].covering(values["counts"])
    return values


def _recounted(counts: dict[str, int], stated: dict[str, int]) -> dict[str, int]:
    """Totals read the parent, so it moves with a sub-item unless it is stated too."""
    result = counts | stated
    for code, count in stated.items():
        if (parent := PARENTS.get(code)) and parent not in stated:
            result[parent] = max(0, result.get(parent, 0) + count - counts.get(code, 0))
    return result

"""The steps in which a user changes their files, and imports them."""

from copy import deepcopy

from histories.history import require
from histories.importer import import_sheets
from histories.model import KEYS, NO_SHEET, key
from histories.sheets import LAYOUTS, Sheet


def new_sheet(history):
    sheet = history.editor.sheet(history.random.choice(history.styles))
    runs = [one for one in history.files.values() if one.style == sheet.style]
    if runs and sheet.layout.kind == "polymers" and history.chance(0.3):
        # Another lab run may look just like the first, and its ids may start again.
        sheet.columns = list(runs[0].columns)
        sheet.rows = [history.editor.copy_of(row) for row in runs[0].rows]
        for row in sheet.rows if "particle" in sheet.columns else ():
            row["polymer"] = "PET"
        require("particle" not in sheet.columns or len(runs) == 1)
        require(all(row.get("polymer", "PET") != "PET" for row in runs[0].rows))
    import_sheets(history, f"Starts a sheet of {sheet.style}.", [sheet])


def again(history, sheet=None):
    sheet = sheet or history.pick_sheet()
    import_sheets(history, f"Imports {sheet.name} again, unchanged.", [sheet], is_unchanged=True)


def mend(history):
    sheet = history.pick_sheet()
    import_sheets(history, f"In {sheet.name}: {_edit(history, sheet, 1)}.", [sheet])


def spoil(history):
    sheet = history.pick_sheet(sound=True)
    if history.chance(0.3):
        history.editor.add_row(sheet, [])
    import_sheets(history, f"In {sheet.name}: {history.editor.slip(sheet)}.", [sheet])


def rename(history):
    sheet = history.pick_sheet()
    told, old = _edit(history, sheet, 0), sheet.name
    sheet.name = history.editor.name()
    import_sheets(history, f"Saves {old} under a new name, and {told}.", [sheet], [old])


def split(history):
    sheet = history.pick_sheet(sound=True)
    require(len(sheet.rows) > 1)
    cut, old = history.random.randrange(1, len(sheet.rows)), sheet.name
    part = Sheet(history.editor.name(), sheet.style, list(sheet.columns), sheet.rows[cut:])
    del sheet.rows[cut:]
    if not sheet.layout.is_keyless and history.chance(0.3):
        import_sheets(history, f"Copies a part of {old} to a new file.", [part])
        import_sheets(history, f"Deletes that part from {old}.", [sheet])
    elif history.chance(0.5):
        import_sheets(history, f"Moves a part of {old} to a new file.", [sheet, part])
    else:
        sheet.name = history.editor.name()
        import_sheets(history, f"Splits {old} into two new files.", [sheet, part], [old])


def join(history):
    sheet, other = history.pick_sheet(sound=True), history.pick_sheet(sound=True)
    require(sheet.name != other.name and sheet.style == other.style)
    old = [sheet.name, other.name]
    sheet.columns = list(dict.fromkeys(sheet.columns + other.columns))
    sheet.rows += other.rows
    if history.chance(0.6):
        sheet.name = history.editor.name()
    replaced = [name for name in old if name != sheet.name]
    import_sheets(history, f"Joins {' and '.join(old)}.", [sheet], replaced)


def share(history):
    sheet, other = history.pick_sheet(sound=True), history.pick_sheet()
    require(sheet.name != other.name and sheet.style == other.style and not sheet.layout.is_keyless)
    row = history.editor.copy_of(history.random.choice(other.rows))
    sheet.rows.append({n: row[n] for n in (*sheet.columns, "row") if n in row and n != "alias"})
    import_sheets(history, f"Copies a row of {other.name} into {sheet.name}.", [sheet])


def next_batch(history):
    sheet, model = history.pick_sheet(sound=True), history.model
    old = [model.current(sheet.meaning(row)) for row in sheet.rows]
    old += (held := [model.records[number] for number in model.held_by(sheet.name)])
    sheet.rows = [history.editor.row(sheet) for _ in range(history.random.randint(1, 3))]
    new = [model.current(sheet.meaning(row)) for row in sheet.rows]
    # It must not pass for the same sheet, mended or grown.
    telling = "polymer" if sheet.layout.kind == "polymers" else "date"
    mark = (lambda record: record.get(telling)) if sheet.layout.is_keyless else key
    require(held and set(map(mark, old)).isdisjoint(map(mark, new)))
    import_sheets(history, f"Overwrites {sheet.name} with a further batch.", [sheet], keep=True)


def catch_up(history):
    """The sheet is mended to agree with what was done by hand."""
    sheet, model = history.pick_sheet(sound=True), history.model
    require(sheet.layout.table != "group")
    before, rows = deepcopy(sheet.rows), []
    numbers = {key(model.current(e.said)): e.number for e in model.sheets[sheet.name]}
    for row in sheet.rows:
        if record := model.records.get(numbers.get(key(model.current(sheet.meaning(row))))):
            kept = {name: row[name] for name in ("row", "alias") if name in row}
            rows.append(_row_of(record, sheet) | kept)
    sheet.rows = rows
    require(rows != before and all(name in row for row in rows for name in sheet.layout.filled))
    import_sheets(history, f"Brings {sheet.name} in line with the store.", [sheet])


def type_up(history):
    """Records that no sheet holds, such as logged ones, are typed into a new one."""
    style, model = history.random.choice(history.styles), history.model
    layout = LAYOUTS[style]
    require(layout.table != "group" and "counts" not in layout.options)
    require(layout.kind == "polymers" or not layout.is_keyless)
    columns = [*layout.filled, *layout.present, *layout.optional]
    sheet = Sheet(history.editor.name(), style, columns, [])
    records = [record for n, record in model.of(layout.table).items() if not model.holders(n)]
    require(records and all(name in record for record in records for name in layout.filled))
    sheet.rows = [history.editor.copy_of(_row_of(record, sheet)) for record in records]
    if layout.is_keyless:
        for row, record in zip(sheet.rows, records, strict=True):
            row["row"] = record["row"]
            require(sheet.meaning(row) == record)
    replaces = [NO_SHEET] if layout.is_keyless else []
    import_sheets(history, "Types up what no sheet holds.", [sheet], replaces)


def _row_of(record, sheet):
    row = {name: record[name] for name in sheet.columns if name in record}
    if sheet.style.startswith("long"):
        return {name: value for name, value in row.items() if value != "0"}
    return row


def _edit(history, sheet, least):
    """Makes a few edits, and tells of them."""
    told = []
    if sheet.slip:
        # A store cannot tell a spoilt row without a key from another that is deleted.
        hides_key = sheet.layout.is_keyless or sheet.slip[1] in KEYS[sheet.layout.table]
        if hides_key or history.chance(0.6):
            sheet.slip = None
            told.append("mends the slip")
    for _ in range(history.random.randint(least, 3)):
        told.append(history.editor.edit(sheet, _free_rows(history.model, sheet)))
    return ", ".join(told) or "changes nothing"


def _free_rows(model, sheet):
    """Among rows without a key, nobody could tell the one that was corrected by hand."""
    corrected = {
        model.current(entry.said)["site"]
        for entry in model.sheets.get(sheet.name, ())
        if "row" in entry.said and "particle" not in entry.said
        if entry.number in model.by_hand or entry.number not in model.records
    }
    rows = [row for row in sheet.rows if not sheet.is_rejected(row)]
    return [row for row in rows if model.current(row).get("site") not in corrected]


SHEET_STEPS = {
    **{mend: 8, new_sheet: 3, rename: 2, catch_up: 3, type_up: 2, join: 3, share: 2},
    **dict.fromkeys((again, spoil, split, next_batch), 1),
}

"""Survey files with a row for each survey and a column for each item."""

import numpy as np

from mpstore.errors import Origin
from mpstore.reading.item_lists import item_named
from mpstore.reading.sheets import Integers
from mpstore.reading.sites import check_sites, sites_of
from mpstore.reading.surveys import (
    DETAILS,
    check_details,
    lengths,
    note_lengths,
    stated_items,
    surveys_at,
)
from mpstore.reading.table import ROW, Table
from mpstore.records.items import NOT_COUNTS, PARENTS, LookedFor
from mpstore.records.kinds import Batch
from mpstore.records.words import counted

_EMPTY, _NOT_LOOKED_FOR = -1, -2


def read_wide(table: Table) -> Batch:
    # Some programs leave off every row's last empty cells. One short row alone has lost its end.
    if (cut := table.sheet.cut_short) and cut[1] <= max(table.layout.items.values()):
        reason = "ends before the last item's column, as if cut off. Give it all of its cells"
        table.fault(np.array(cut[:1]), ROW, reason)
    check_details(table)
    table.check("notes")
    length = lengths(table)
    codes = [code for code in table.layout.items if code not in NOT_COUNTS]
    counts = np.empty((table.size, len(codes)), dtype=np.int32)
    for place, code in enumerate(codes):
        counts[:, place] = _counts(table, f"item:{code}")
    table.fault(
        np.flatnonzero((counts < 0).all(axis=1)),
        ROW,
        "has no count at all. If the survey found nothing, write 0; otherwise delete the row",
    )
    check_sites(table)

    rows = table.kept()
    counts = counts[rows]
    _fill_empty_parents(codes, counts)
    _settle_empty_cells(table, counts)
    found: list[dict[str, int]] = [{} for _ in rows]
    down, across = np.nonzero(counts > 0)
    for row, place, count in np.column_stack([down, across, counts[down, across]]).tolist():
        found[row][codes[place]] = count
    details = {field: table.read(field).at(rows) for field in DETAILS} | {
        "length_m": length.at(rows)
    }
    batch = Batch(sites=sites_of(table), surveys=surveys_at(table, rows, found, details))

    stated = stated_items(table)
    checklists: dict[bytes, LookedFor] = {}
    skipped = counts == _NOT_LOOKED_FOR
    for survey, gaps, notes in zip(
        batch.surveys, skipped, table.read("notes").at(rows), strict=True
    ):
        if (pattern := gaps.tobytes()) not in checklists:
            checklists[pattern] = _looked_for(codes, gaps.tolist(), stated)
        survey.looked_for, survey.notes = checklists[pattern], notes
        survey.zeros_written = True

    origin = Origin(table.sheet.name, table.sheet.header_line)
    named = (item_named(table.header(f"item:{code}"), origin) for code in codes)
    batch.items = [item for item in named if item.name and item.item in codes]
    note_lengths(table, batch.surveys)
    return batch


def _counts(table: Table, field: str) -> Integers:
    column = table.read(field)
    counts = np.array([_NOT_LOOKED_FOR if count is None else count for count in column.values])
    # A cell at fault is a count of sorts: its row needs no second complaint.
    by_row = np.where(table.at_fault(field), 0, counts[column.codes])
    return np.where(table.texts(field).where(bool), by_row, _EMPTY)


def _fill_empty_parents(codes: list[str], counts: Integers) -> None:
    """Totals read the parent, so its empty cell is the sum of any sub-items found."""
    for parent in set(PARENTS.values()).intersection(codes):
        subitems = [place for place, code in enumerate(codes) if PARENTS.get(code) == parent]
        sums, own = counts[:, subitems].clip(0).sum(axis=1), counts[:, codes.index(parent)]
        np.copyto(own, sums, where=(own == _EMPTY) & (sums > 0))


def _settle_empty_cells(table: Table, counts: Integers) -> None:
    empty = counts == _EMPTY
    is_zero = table.layout.format.empty_is_zero
    counts[empty] = 0 if is_zero else _NOT_LOOKED_FOR
    notes = ["An empty cell counts as none found; NA marks an item not looked for."] * bool(
        is_zero and empty.any()
    )
    if gaps := int((counts == _NOT_LOOKED_FOR).sum()):
        notes.append(f"{counted(gaps, 'cell')} without a count: those items were not looked for.")
    table.notes["empty"] = " ".join(notes)


def _looked_for(codes: list[str], gaps: list[bool], stated: LookedFor | None) -> LookedFor:
    skipped = {code for code, gap in zip(codes, gaps, strict=True) if gap}
    if stated is None:
        return LookedFor(frozenset(codes) - skipped)
    covered = stated.codes.union(filter(stated.covers, codes)) - skipped
    # "A whole list but for these" cannot be stored, so such a survey looked for its columns.
    return LookedFor(covered, frozenset() if skipped else stated.lists)

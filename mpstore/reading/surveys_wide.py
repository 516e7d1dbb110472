"""Survey files with a row for each survey and a column for each item."""

from functools import cache
from itertools import compress

import numpy as np

from mpstore.errors import Refusal, some_of
from mpstore.reading.repeats import refuse_unlike_repeats
from mpstore.reading.sheets import Integers, Mask
from mpstore.reading.sites import check_sites
from mpstore.reading.surveys import (
    check_details,
    counts_by_survey,
    lengths,
    stated_items,
    survey_batch,
)
from mpstore.reading.table import Table
from mpstore.reading.totals import ROW
from mpstore.reading.transects import Transects
from mpstore.records.catalogue import PARENTS
from mpstore.records.items import NOT_COUNTS, LookedFor
from mpstore.records.kinds import SURVEY
from mpstore.records.record import Batch, state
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
    _refuse_unclear_gaps(table)
    table.fault(
        np.flatnonzero((counts < 0).all(axis=1)),
        ROW,
        "has no count at all. If the survey found nothing, write 0; otherwise delete the row",
    )
    _check_total(table, codes, counts)
    if not table.layout.format.several_a_day:
        placed = table.read("site").where(bool) & table.read("date").where(bool)
        refuse_unlike_repeats(table, "survey", table.groups(*SURVEY.key)[1], placed)
    check_sites(table)

    _fill_empty_parents(codes, counts)
    if table.layout.format.transects:
        transects = Transects(table)
        rows, details = transects.first, transects.details()
        counts = transects.added_up(counts, _NOT_LOOKED_FOR)
    else:
        rows = table.kept()
        counts, details = counts[rows], {"length_m": length.at(rows)}
    empty = _settle_empty_cells(table, counts)
    surveys = table.records(rows, *SURVEY.by_name, *table.tags)
    for field, values in details.items():
        state(surveys, field, values)
    down, across = np.nonzero(counts > 0)
    names = np.array(codes, dtype=object)[across].tolist()
    found = counts_by_survey(down, names, counts[down, across].tolist())
    state(surveys, "counts", (found.get(row, {}) for row in range(len(rows))))

    stated = stated_items(table)

    @cache
    def among(cells: bytes) -> frozenset[str]:
        return frozenset(compress(codes, cells))

    @cache
    def looked_for(gaps: bytes) -> LookedFor:
        return _looked_for(codes, among(gaps), stated)

    for survey, gaps, empty_cells in zip(surveys, counts == _NOT_LOOKED_FOR, empty, strict=True):
        survey.values |= {"looked_for": looked_for(gaps.tobytes()), "zeros_written": True}
        survey.left_empty = among(empty_cells.tobytes())
        if table.layout.format.several_a_day and "survey" not in survey.values:
            survey.values["numbered"] = True
    return survey_batch(table, surveys, (table.header(f"item:{code}") for code in codes))


def _counts(table: Table, field: str) -> Integers:
    column = table.read(field)
    counts = np.array([_NOT_LOOKED_FOR if count is None else count for count in column.values])
    # A cell at fault is a count of sorts: its row needs no second complaint.
    by_row = np.where(table.at_fault(field), 0, counts[column.codes])
    return np.where(table.texts(field).where(bool), by_row, _EMPTY)


def _refuse_unclear_gaps(table: Table) -> None:
    """A known export has its own rule for a cell without a count."""
    gaps = sorted(table.sheet.gaps.intersection(table.layout.items.values()))
    if gaps and not table.layout.format.several_a_day:
        raise Refusal(
            f"The missing counts of {some_of(table.sheet.headers[index] for index in gaps)} could "
            "mean none found, or not looked for: pandas reads an empty cell and NA alike. Use "
            'fillna(0) or astype(object).fillna("NA") on those columns, or import the file itself.'
        )


def _check_total(table: Table, codes: list[str], counts: Integers) -> None:
    """A total that disagrees shows a slip, or an item's column that was not recognised."""
    if not table.has("total"):
        return
    stated = table.read("total", lenient=ValueError).where(lambda total: total is not None)
    found = counts.clip(0)
    whole = found.sum(axis=1)
    once = found[:, [PARENTS.get(code) not in codes for code in codes]].sum(axis=1)
    wrong = stated & (table.counts("total") != whole) & (table.counts("total") != once)
    for field in codes:
        wrong &= ~table.at_fault(f"item:{field}")
    for number in np.unique(once[wrong]).tolist():
        reason = (
            f"is not the sum of its items, which come to {number:,}. Mend it, name any further "
            "item's column in --items, or leave the total out with --column total="
        )
        table.fault(wrong & (once == number), "total", reason)


def _fill_empty_parents(codes: list[str], counts: Integers) -> None:
    """Totals read the parent, so its empty cell is the sum of any sub-items found."""
    for parent in set(PARENTS.values()).intersection(codes):
        subitems = [place for place, code in enumerate(codes) if PARENTS.get(code) == parent]
        sums, own = counts[:, subitems].clip(0).sum(axis=1), counts[:, codes.index(parent)]
        np.copyto(own, sums, where=(own == _EMPTY) & (sums > 0))


def _settle_empty_cells(table: Table, counts: Integers) -> Mask:
    """Returns those that count as none found."""
    empty = counts == _EMPTY
    is_zero = table.layout.format.empty_is_zero
    counts[empty] = 0 if is_zero else _NOT_LOOKED_FOR
    notes = []
    if is_zero and empty.any():
        notes.append("An empty cell counts as none found; NA marks an item not looked for.")
    if gaps := int((counts == _NOT_LOOKED_FOR).sum()):
        notes.append(f"{counted(gaps, 'cell')} without a count: those items were not looked for.")
    table.notes["empty"] = " ".join(notes)
    return np.asarray(empty & is_zero)


def _looked_for(codes: list[str], skipped: frozenset[str], stated: LookedFor | None) -> LookedFor:
    if stated is None:
        return LookedFor(frozenset(codes) - skipped)
    covered = stated.codes.union(filter(stated.covers, codes)) - skipped
    # "A whole list but for these" cannot be stored, so such a survey looked for its columns.
    return LookedFor(covered, frozenset() if skipped else stated.lists)

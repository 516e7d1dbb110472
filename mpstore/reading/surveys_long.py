"""Survey files with a row for each item of each survey."""

from collections import defaultdict

import numpy as np

from mpstore.reading.formats import ITEM_LIST, PART_OF_LIST, PLAIN
from mpstore.reading.headers import require
from mpstore.reading.item_lists import counted_items
from mpstore.reading.repeats import differing, in_repeats, longer_label
from mpstore.reading.sheets import Column, Integers, Mask, paired
from mpstore.reading.sites import check_sites
from mpstore.reading.surveys import (
    DETAILS,
    check_details,
    counts_by_survey,
    stated_items,
    survey_batch,
)
from mpstore.reading.table import Table
from mpstore.reading.totals import ROW
from mpstore.reading.units import check_unit
from mpstore.reading.vocabulary import header_key
from mpstore.records.items import OWN, LookedFor, list_of
from mpstore.records.kinds import SURVEY
from mpstore.records.record import Batch, Record, state
from mpstore.records.words import counted

_TWO_SURVEYS = "if they are separate surveys, tell them apart with --column survey=HEADER"
_TORN = (
    "differs between the rows of one survey. Mend it, or leave it out with --column {}= ; or, "
    + _TWO_SURVEYS
)
_REPEATED = (
    "is repeated within one survey. Add such rows up with --repeats add, or count exact copies "
    f"once with --repeats once; or, {_TWO_SURVEYS}"
)


def read_long(table: Table) -> Batch:
    require(table.sheet, table.layout, table.options, ["item", "count"])
    check_details(table)
    items, counts, is_count = _items_and_counts(table)
    if table.layout.format is PLAIN:
        check_unit(table)
    check_sites(table)
    first, surveys = table.groups(*SURVEY.key)
    placed = table.read("site").where(bool) & table.read("date").where(bool)
    details = {
        f: table.shared(f, surveys, _TORN.format(f), among=placed) for f in (*DETAILS, *table.tags)
    }

    # One row for each item of each survey, in order of survey.
    rows, counts = _merge_repeats(table, np.flatnonzero(is_count & placed), surveys, items, counts)
    _reject_continued(table, placed, is_count)
    _reject_labelled_once(table, surveys, placed)
    table.reject_together(
        surveys, "goes with a rejected row, without which its survey is not whole"
    )
    lost = int((~placed | table.at_fault("item") & ~is_count).sum())
    has_zeros = (table.read("count").where(lambda count: count == 0) & is_count).any()
    marked = table.texts(PART_OF_LIST).where(bool) & is_count
    grid = bool(has_zeros) and not marked.any() and _is_grid(surveys[rows], items.codes[rows], lost)
    looked_for = stated_items(table)
    if not placed.all() and not grid:
        table.notes["unplaced"] = (
            "A row without a usable site or date may belong to a survey that was stored. "
            "Until it is mended and imported, its item counts as not found there."
        )

    starts = np.sort(first[~table.rejected[first]])
    by_survey = counts_by_survey(surveys[rows], items.at(rows), counts.tolist())
    records = table.records(starts, *SURVEY.key)
    for field, column in details.items():
        state(records, field, column.at(surveys[starts]))
    checklists: dict[frozenset[str], LookedFor] = {}
    for record, survey in zip(records, surveys[starts].tolist(), strict=True):
        found = record.values["counts"] = by_survey.get(survey, {})
        if looked_for:
            record.values["looked_for"] = looked_for
            continue
        record.values["inferred"] = True
        if grid and found:
            codes = frozenset(found)
            record.values["looked_for"] = checklists.setdefault(codes, LookedFor(codes))
            record.values["zeros_written"] = True
    if not looked_for and not grid:
        _keep_lists_apart(table, records, starts, items)
    if not looked_for:
        table.notes["looked for"] = _looked_for_note(checklists)
    if not looked_for and marked.any():
        own = rows[marked[rows]]
        named = counts_by_survey(surveys[own], items.at(own), [0] * len(own))
        for record, survey in zip(records, surveys[starts].tolist(), strict=True):
            if codes := frozenset(named.get(survey, ())):
                found = record.values["counts"]
                lists = frozenset(map(list_of, found.keys() - codes)) - {OWN}
                record.values["looked_for"] = LookedFor(codes, lists).covering(found)
                record.values["zeros_written"] = True
        table.notes["looked for"] += " Not so where a row's Notes say that only some were."
    return survey_batch(table, records, filter(None, table.read("item").values))


def _keep_lists_apart(table: Table, surveys: list[Record], starts: Integers, items: Column) -> None:
    """Where a file names several lists of items, a survey looked for nothing on another's."""
    lists = table.read(ITEM_LIST).map(header_key)
    if len(set(filter(None, lists.values))) < 2:
        return
    own: dict[str, set[str]] = defaultdict(set)
    for name, code in paired(lists, items).values:
        if code and list_of(code) == OWN:
            own[name].add(code)
    for survey, name in zip(surveys, lists.at(starts), strict=True):
        if counts := survey.values["counts"]:
            whole = LookedFor(frozenset(own[name]), frozenset(map(list_of, counts)) - {OWN})
            survey.values["looked_for"] = whole.covering(counts)


def _items_and_counts(table: Table) -> tuple[Column, Integers, Mask]:
    """Also says which rows are counts. One with 0 and no item is a survey that found nothing."""
    named = table.read("item").where(bool)
    items = counted_items(table)
    is_count = items.where(bool)
    table.read("count", required=True, among=is_count | ~named)
    counts = table.counts("count")
    table.fault(
        table.texts("item").where(lambda text: not text) & (counts > 0), "item", "is missing"
    )
    return items, counts, is_count


def _reject_continued(table: Table, placed: Mask, is_count: Mask) -> None:
    """Where only a survey's first row names its site and date, that row is not the survey."""
    bare = is_count & ~table.texts("site").where(bool) & ~table.texts("date").where(bool)
    above = np.flatnonzero(placed[:-1] & bare[1:])
    reason = "seems to go on in rows without a site or date. Fill those in on every row"
    table.fault(above, ROW, reason)


def _reject_labelled_once(table: Table, surveys: Integers, placed: Mask) -> None:
    """A label on a survey's first row alone would part that row from the rest."""
    if not table.has("survey") or "survey" in table.layout.derived:
        return
    labelled = table.texts("survey").where(bool) & placed
    above = np.flatnonzero(labelled[:-1] & ~labelled[1:] & placed[1:])
    if len(above):
        days = table.groups("site", "date")[1]
        above = above[
            (days[above] == days[above + 1]) & (np.bincount(surveys)[surveys[above]] == 1)
        ]
        reason = (
            "is on one row only, and the next row of that beach and day has none. "
            "Write each survey's label on all of its rows"
        )
        table.fault(above, "survey", reason)
        table.fault(above + 1, "survey", "is missing, though the row above has one")


def _merge_repeats(
    table: Table, rows: Integers, surveys: Integers, items: Column, counts: Integers
) -> tuple[Integers, Integers]:
    keys = surveys[rows] * len(items.values) + items.codes[rows]
    order = np.argsort(keys, kind="stable")
    rows, keys = rows[order], keys[order]
    again = np.diff(keys, prepend=-1) == 0
    if again.any() and table.options.repeats == "once":
        in_repeat = np.flatnonzero(again | np.roll(again, -1))
        cells = table.sheet.cells[rows[in_repeat]]
        copies = np.delete(in_repeat, np.unique(cells, axis=0, return_index=True)[1])
        table.notes["repeats"] = f"Left out {counted(len(copies), 'exact copy')} of a row."
        rows, keys = np.delete(rows, copies), np.delete(keys, copies)
        again = np.diff(keys, prepend=-1) == 0
    if not again.any():
        return rows, counts[rows]
    if table.layout.format.recoded and not table.options.repeats:
        alike = np.unique(table.sheet.cells[rows], axis=0, return_inverse=True)[1].ravel()
        table.fault(rows[in_repeats(alike, np.ones(len(rows), dtype=bool))], "item", _REPEATED)
    if table.options.repeats == "add" or table.layout.format.recoded:
        added = counted(int(again.sum()), "repeated item row")
        table.notes["repeats"] = f"Added {added} to the first."
    else:
        repeated = np.zeros(table.size, dtype=bool)
        repeated[rows[again | np.roll(again, -1)]] = True
        table.fault(repeated, "item", _REPEATED)
        of_item = surveys * len(items.values) + items.codes
        telling = differing(table, of_item, repeated, table.ignored())
        table.want(longer_label(table, "survey", surveys, list(telling)))
    return rows[~again], np.add.reduceat(counts[rows], np.flatnonzero(~again))


def _is_grid(surveys: Integers, items: Integers, lost: int) -> bool:
    """Whether every survey gives the same codes, but for gaps that `lost` rows may explain."""
    size, width = (np.count_nonzero(np.bincount(ids)) for ids in (surveys, items))
    return bool(size * width - len(items) <= lost)


def _looked_for_note(checklists: dict[frozenset[str], LookedFor]) -> str:
    if checklists:
        items = counted(max(map(len, checklists)), "item")
        return f"Every survey gives the same {items}: no other counts as looked for (see --items)."
    return "An item without a row counts as looked for and not found (see --items)."

"""Sheets of quadrants: a row for each, or several that are added up."""

from collections import Counter, defaultdict

import numpy as np

from mpstore.reading.candidates import for_shape_columns, holds_shapes
from mpstore.reading.options import Options
from mpstore.reading.repeats import (
    counted_again,
    differing,
    in_repeats,
    refuse_unlike_repeats,
    without_rows,
)
from mpstore.reading.sheets import Column, Integers
from mpstore.reading.sites import check_sites, places_of
from mpstore.reading.table import Table
from mpstore.reading.totals import ROW, TOTALS_ROW, totals_among
from mpstore.reading.units import check_area, check_unit
from mpstore.reading.vocabulary import is_cell_count
from mpstore.records.appearance import CLASS_KINDS
from mpstore.records.kinds import CLASS, QUADRANT
from mpstore.records.names import name_key
from mpstore.records.record import Batch, Record, state
from mpstore.records.words import counted

_DETAILS = tuple(name for name in QUADRANT.by_name if name not in (*QUADRANT.key, "count", "notes"))


def read_quadrants(table: Table) -> Batch:
    classes = list(filter(is_cell_count, table.layout.fields))
    table.check(*QUADRANT.by_name, *classes, *table.tags)
    check_area(table)
    check_unit(table)
    check_sites(table)
    if not table.has("count"):
        table.notes["count"] = (
            "No column was read as the count, so this sheet gives none. "
            "If one holds it, import the file again with --column count=HEADER."
        )
    if not classes:
        table.want(for_shape_columns(table.sheet, table.ignored(), table.columns_of("count")))
    if table.options.repeats == "add":
        quadrants = _added_up(table, classes)
    else:
        counts = [table.texts(name).where(bool) for name in ("count", *classes)]
        among = table.read("quadrant").where(bool) & np.logical_or.reduce(counts)
        refuse_unlike_repeats(table, "quadrant", table.groups(*QUADRANT.key)[1], among)
        quadrants = table.records(table.kept(), *QUADRANT.by_name, *classes, *table.tags)
    class_counts = []
    for quadrant in quadrants:
        for field in list(filter(is_cell_count, quadrant.values)):
            kind, _, name = field.partition(":")
            whose = {key: quadrant.values[key] for key in QUADRANT.key}
            own = {"kind": kind, "name": name.strip(), "count": quadrant.values.pop(field)}
            class_counts.append(Record(whose | own, quadrant.origin))
    return places_of(table) | {QUADRANT: quadrants, CLASS: class_counts}


def whole_quadrants(table: Table, details: dict[str, str]) -> tuple[list[Record], Integers]:
    """One record for all the rows of each quadrant, and the number of its group of rows.

    `details` gives each of their fields the sheet's, on which those rows must agree.
    """
    first, groups = table.groups(*QUADRANT.key)
    reason = "differs between the rows of one quadrant"
    columns = {n: table.shared(own, groups, reason) for n, own in details.items() if table.has(own)}
    table.reject_together(
        groups, "goes with a rejected row, without which its quadrant's count is wrong"
    )
    rows = np.sort(first[~table.rejected[first]])
    quadrants = table.records(rows, *QUADRANT.key)
    for field, column in columns.items():
        state(quadrants, field, column.at(groups[rows]))
    return quadrants, groups[rows]


def _added_up(table: Table, classes: list[str]) -> list[Record]:
    first, groups = table.groups(*QUADRANT.key)
    class_of = _classes_of_rows(table, {name.partition(":")[0] for name in classes})
    repeated = in_repeats(groups, np.ones(table.size, dtype=bool))
    labels = [index for kind in class_of for index in table.columns_of(kind)]
    telling = differing(table, groups, repeated, [*labels, *table.ignored()])
    if again := counted_again(table, groups, list(telling)):
        reason = "holds the particles of its quadrant's other rows again. Leave it out with --where"
        table.fault(table.sheet.column(again[0]).where(again[1].__eq__), ROW, reason)
        table.want(without_rows(table, *again))
    if differing(table, groups, repeated, table.columns_of("mesh_um")):  # a row for each sieve
        finest = min(filter(None, table.read("mesh_um").values), default=0)
        table.want(Options(values={"mesh_um": f"{finest:g}"}))
    for index, torn in telling.items():
        column = table.sheet.column(index)
        table.fault(torn & column.where(totals_among(column.values, "class")), ROW, TOTALS_ROW)
    stated = table.read("count").where(lambda count: count is not None)
    lacking = ~stated & ~table.at_fault("count") & np.isin(groups, groups[stated])
    table.fault(lacking, "count", "is missing, though its quadrant's other rows have one")
    quadrants, numbers = whole_quadrants(table, {n: n for n in (*_DETAILS, *table.tags)})

    rows = table.kept()
    sums: dict[int, Counter[str]] = defaultdict(Counter)
    notes: dict[int, dict[str, None]] = defaultdict(dict)
    records = table.records(rows, "count", "notes", *classes, *class_of)
    for group, row in zip(groups[rows].tolist(), (one.values for one in records), strict=True):
        if "notes" in row:
            notes[group][row.pop("notes")] = None
        for kind in class_of.keys() & row.keys():
            name = class_of[kind][row.pop(kind)]
            row |= {f"{kind}:{name}": row["count"]} if "count" in row else {}
        sums[group].update(row)
    for quadrant, group in zip(quadrants, numbers.tolist(), strict=True):
        quadrant.values |= dict(sorted(sums[group].items()))
        quadrant.values |= {"notes": "; ".join(notes[group])} if notes[group] else {}
    table.notes["repeats"] = (
        f"Added up {counted(table.size, 'row')} into {counted(len(first), 'quadrant')}."
    )
    return quadrants


def _classes_of_rows(table: Table, in_columns: set[str]) -> dict[str, dict[str, str]]:
    """For each kind of class where a column names each row's: the first spelling of each name."""
    if not table.has("shape") and "shape" not in table.options.columns:
        for index in table.ignored():
            if not table.has("shape") and holds_shapes(table.sheet.column(index)):
                table.place("shape", index)
    found = {}
    for kind in CLASS_KINDS:
        if table.has(kind) and kind not in in_columns:
            column: Column = table.read(kind)
            spelt: dict[str, str] = {}
            found[kind] = {n: spelt.setdefault(name_key(n), n) for n in column.values if n}
    return found

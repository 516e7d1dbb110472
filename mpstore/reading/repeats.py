"""Rows that share a record's key without being copies, and the option that would part them."""

import re
from collections.abc import Sequence

import numpy as np

from mpstore.reading.candidates import holds_shapes, is_label, telling_labels
from mpstore.reading.columns import reference
from mpstore.reading.options import Options
from mpstore.reading.sheets import Column, Integers, Mask, group_rows
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import header_key

_MICROPLASTICS = re.compile(r"(?:large|small)?mi[ck]ro(?:plast\w*)?")
_CLASS_HEADER = re.compile("shape|form|size|tama|taille|grosse|colo|couleur|farbe|polym|fraction")
_MOST_CLASSES = 50
# In fewer quadrants, one class may equal the others together by chance.
_BEYOND_CHANCE = 4


def in_repeats(groups: Integers, among: Mask) -> Mask:
    """Those of these rows whose group has another of them."""
    repeated: Mask = among & (np.bincount(groups[among], minlength=len(groups))[groups] > 1)
    return repeated


def differing(
    table: Table, groups: Integers, rows: Mask, columns: Sequence[int]
) -> dict[int, Mask]:
    """By column, those of these rows in whose group it is not the same throughout."""
    places = np.flatnonzero(rows)
    _, first, own = np.unique(groups[places], return_index=True, return_inverse=True)
    found = {}
    for index in columns:
        cells = table.sheet.cells[places, index]
        if len(torn := own[cells != cells[first][own]]):
            found[index] = np.zeros(table.size, dtype=bool)
            found[index][places] = np.isin(own, torn)
    return found


def refuse_unlike_repeats(table: Table, label: str, groups: Integers, among: Mask) -> None:
    """The store would take rows that differ only in columns which it does not get for copies."""
    rows = in_repeats(groups, among)
    if not rows.any():
        return
    dates = table.columns_of("date") if label == "quadrant" else ()
    telling = differing(table, groups, rows, [*table.ignored(), *dates, *_tag_columns(table)])
    if not telling:
        return
    sheet = table.sheet
    headers = ", ".join(
        sheet.headers[index] or f"column {index + 1}" for index in list(telling)[:3]
    )
    reason = f"the same {label} is given twice, in rows that differ under {headers}"
    if any(index in telling for index in dates):
        wanted = Options(columns={"campaign": reference(sheet, *dates)})
    elif label == "quadrant" and (classes := _by_class(table, groups, list(telling))):
        wanted = classes
    else:
        wanted = longer_label(table, label, groups, list(telling))
    if wanted == Options():
        reason += f". If they are several, tell them apart with --column {label}=HEADER+HEADER"
        if label == "quadrant":
            reason += "; if no particle is in two of them, add them up with --repeats add"
    table.fault(np.logical_or.reduce(list(telling.values())), label, reason)
    table.want(wanted)


def longer_label(table: Table, label: str, groups: Integers, free: Sequence[int]) -> Options:
    known = Column(list(range(groups.max(initial=-1) + 1)), groups)
    parts = telling_labels(table.sheet, [known], free)
    if label == "particle":
        parts = parts or [i for i in free if "fraction" in header_key(table.sheet.headers[i])]
    if not parts or label in table.options.values:
        return Options()
    return Options(
        columns={label: reference(table.sheet, *sorted({*table.columns_of(label), *parts}))}
    )


def without_copies(table: Table, rows: Mask) -> Mask:
    """The first of each set of these rows that are the same in every cell."""
    places = np.flatnonzero(rows)
    columns = (Column(table.sheet.texts, cells) for cells in table.sheet.cells[places].T)
    first = np.zeros(table.size, dtype=bool)
    first[places[group_rows(*columns)[0]]] = True
    return first


def counted_again(
    table: Table, groups: Integers, columns: Sequence[int], least: int = _BEYOND_CHANCE
) -> tuple[int, str] | None:
    """A column and its value, whose rows hold all of their quadrant's particles once more.

    Such are a row for all sizes, and rows by colour below those by shape. It must be so in every
    quadrant, of which `least` have particles in three rows or more.
    """
    counts = table.counts("count")
    totals = np.bincount(groups, counts)
    is_telling = (np.bincount(groups, counts > 0) > 2).sum() >= least
    for index in columns if is_telling else ():
        column = table.sheet.column(index)
        codes = list(dict.fromkeys(column.codes.tolist()))[:_MOST_CLASSES]
        sums = np.array([np.bincount(groups, counts * (column.codes == code)) for code in codes])
        again = (2 * sums == totals).all(axis=1) | (len(codes) > 1 and (sums == sums[0]).all())
        if again.any():
            return index, column.values[codes[np.flatnonzero(again)[-1]]]
    return None


def without_rows(table: Table, index: int, value: str) -> Options:
    return Options(where=(*table.options.where, f"{reference(table.sheet, index)}!={value}"))


def _tag_columns(table: Table) -> list[int]:
    return [index for name in table.tags for index in table.columns_of(name)]


def _by_class(table: Table, groups: Integers, telling: Sequence[int]) -> Options | None:
    """Microplastics beside larger pieces are picked out. Other classes are added up."""
    sheet = table.sheet
    if any(is_label(sheet.headers[index]) for index in telling):
        return None
    if counted_again(table, groups, telling, least=1):
        again = counted_again(table, groups, telling)
        return without_rows(table, *again) if again else None
    for index in telling:
        values = sheet.column(index).values
        micro = [text for text in values if _MICROPLASTICS.fullmatch(header_key(text))]
        if 0 < len(micro) < len(values):
            words = (f"{reference(sheet, index)}={text}" for text in micro)
            return Options(
                where=(*table.options.where, *words), repeats="add" if micro[1:] else None
            )
    for index in telling:
        if _CLASS_HEADER.search(header_key(sheet.headers[index])) or holds_shapes(
            sheet.column(index)
        ):
            return Options(repeats="add")
    return None

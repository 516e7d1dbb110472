"""`--join`: further columns for a sheet's rows, looked up in another. No row is added or lost."""

from dataclasses import replace

import numpy as np

from mpstore.errors import Refusal, some_of
from mpstore.reading.columns import only_column
from mpstore.reading.sheets import Column, Integers, Joined, Sheet, check_size, paired
from mpstore.reading.vocabulary import header_key, keys
from mpstore.records.conditions import value_key
from mpstore.records.words import counted, lines_in_words

UNMATCHED = "has no row in "
# Each sheet's are its own, whatever their header.
_REMARKS = keys(
    """notes, note, comments, comment, remarks, notas, comentarios, observaciones, commentaires,
    remarques, notizen, bemerkungen, kommentar"""
)


def joined(sheet: Sheet, other: Sheet) -> Sheet:
    """Rows are paired by the shared columns that tell the other's apart. The rest must agree."""
    for reason, rows in other.faults.items():
        if rows.any():
            raise Refusal(f"{other.name}, {lines_in_words(other.lines[rows].tolist())}: {reason}.")
    shared = _shared_columns(sheet, other)
    compared = {pair: (_keys(sheet, pair[0]), _keys(other, pair[1])) for pair in shared}
    distinct = np.sort(np.unique(other.cells, axis=0, return_index=True)[1])
    by = _key_columns(compared, distinct)
    own, theirs = (paired(*(compared[pair][side] for pair in by)) for side in (0, 1))
    headers = " and ".join(sheet.headers[index] for index, _ in by)

    found: dict[object, list[int]] = {}
    for row, key in zip(distinct.tolist(), theirs.at(distinct), strict=True):
        if any(part != "" for part in key):
            found.setdefault(key, []).append(row)
    if several := next((found[key] for key in own.values if len(found.get(key, ())) > 1), None):
        raise Refusal(
            f"{other.name} has several rows with one {headers}, as on "
            f"{lines_in_words(other.lines[several].tolist())}, so a row of {sheet.name} would "
            f"count more than once. Keep one; or import {other.name}, and join the other to it."
        )
    partners = np.array([found.get(key, [-1])[0] for key in own.values], dtype=np.int64)[own.codes]

    faults = sheet.faults | {f"{UNMATCHED}{other.name} with its {headers}": partners < 0}
    for pair in (pair for pair in shared if pair not in by):
        here, there = compared[pair]
        looked_up = Column([*there.values, ""], np.append(there.codes, len(there.values))[partners])
        reason = (
            f"has another {sheet.headers[pair[0]]} than its row in {other.name}. Mend one, or if"
            " the columns mean different things, rename one"
        )
        faults[reason] = paired(here, looked_up).where(lambda two: len({*two} - {""}) > 1)

    taken = [i for i in range(len(other.headers)) if i not in {index for _, index in by}]
    result = _with_columns(sheet, other, taken, partners)
    note = f"Joined {other.name} by {headers}."
    if unused := [found[key][0] for key in found.keys() - own.values]:
        lines = lines_in_words(other.lines[unused].tolist())
        note += f" Nothing here belongs to {counted(len(unused), 'row')} of it: {lines}."
    return replace(result, faults=faults, notes=[*sheet.notes, note])


def joined_by(key: str, sheet: Sheet, other: Sheet) -> Sheet:
    """By one column. Any other header that they share is another thing in each."""
    shared = set(map(header_key, sheet.headers)) - {header_key(key), ""}
    headers = [f"{other.name}: {h}" if header_key(h) in shared else h for h in other.headers]
    return joined(sheet, replace(other, headers=headers))


def _shared_columns(sheet: Sheet, other: Sheet) -> list[tuple[int, int]]:
    def places(of: Sheet) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for index, header in enumerate(of.headers):
            if (key := header_key(header)) and key not in _REMARKS:
                found.setdefault(key, []).append(index)
        return found

    here, there = places(sheet), places(other)
    if not (shared := [key for key in here if key in there]):
        raise Refusal(
            f"{sheet.name} and {other.name} share no column to be joined by. Give it one header in "
            f"both. {other.name} has: {some_of(filter(None, other.headers), 40)}."
        )
    return [(only_column(sheet, "", here[k]), only_column(other, "", there[k])) for k in shared]


def _keys(sheet: Sheet, index: int) -> Column:
    return sheet.column(index).map(value_key)


def _key_columns(
    compared: dict[tuple[int, int], tuple[Column, Column]], rows: Integers
) -> list[tuple[int, int]]:
    """As few as tell these rows apart, those without gaps and with the most values first."""

    def merit(pair: tuple[int, int]) -> tuple[bool, int]:
        return any("" in side.values for side in compared[pair]), -len(compared[pair][1].values)

    chosen: list[tuple[int, int]] = []
    told_apart = -1
    for pair in sorted(compared, key=merit):
        groups = len(np.unique(paired(*(compared[one][1] for one in (*chosen, pair))).codes[rows]))
        if groups > told_apart:
            chosen, told_apart = [*chosen, pair], groups
    return chosen


def _with_columns(sheet: Sheet, other: Sheet, taken: list[int], partners: Integers) -> Sheet:
    width = len(sheet.headers)
    check_size(sheet.name, len(partners), width + len(taken))
    texts, ids = Column(sheet.texts + other.texts, np.arange(len(sheet.texts + other.texts))).map(
        str
    )
    cells = ids[len(sheet.texts) :].astype(np.int32)[other.cells[:, taken]]
    # A row without a partner, -1, takes this last and empty one.
    cells = np.vstack([cells, np.zeros((1, len(taken)), dtype=np.int32)])
    repeated = bool(np.bincount(partners[partners >= 0]).max(initial=0) > 1)
    about = Joined(other.name, other.delimiter, repeated)
    lines = np.append(other.lines, 0)[partners]
    merged = {
        width + place: sheet.lines[np.isin(lines, other.merged[index])].tolist()
        for place, index in enumerate(taken)
        if index in other.merged
    }
    return replace(
        sheet,
        headers=sheet.headers + [other.headers[index] for index in taken],
        texts=texts,
        cells=np.hstack([sheet.cells, cells[partners]]),
        merged=sheet.merged | merged,
        joined=sheet.joined | dict.fromkeys(range(width, width + len(taken)), about),
    )

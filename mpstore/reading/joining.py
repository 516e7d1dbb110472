"""`--join`: further columns for a sheet's rows, looked up in another."""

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


def joined(sheet: Sheet, other: Sheet, whole: bool = False) -> Sheet:
    """Rows are paired by the shared columns that tell the other's apart. The rest must agree.

    With `whole`, the other's rows that nothing belongs to are added, as `without_particles`.
    """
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
    unused = sorted(found[key][0] for key in found.keys() - own.values)
    if unused and whole:
        return joined(_with_rows(sheet, other, unused, shared), other)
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
    if unused:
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


def _with_rows(sheet: Sheet, other: Sheet, rows: list[int], shared: list[tuple[int, int]]) -> Sheet:
    """They have only the shared columns, and lines after the last."""
    texts, ids = _all_texts(sheet, other)
    cells = np.zeros((len(rows), len(sheet.headers)), dtype=np.int32)
    for here, there in shared:
        cells[:, here] = ids[other.cells[rows, there]]
    lines = sheet.lines.max(initial=sheet.header_line) + 1 + np.arange(len(rows))
    return replace(
        sheet,
        texts=texts,
        cells=np.vstack([sheet.cells, cells]),
        lines=np.append(sheet.lines, lines),
        faults={reason: np.pad(mask, (0, len(rows))) for reason, mask in sheet.faults.items()},
        without_particles=(*sheet.without_particles, *lines.tolist()),
    )


def _all_texts(sheet: Sheet, other: Sheet) -> tuple[list[str], Integers]:
    """Both sheets' texts, and where each of the other's is among them."""
    both = sheet.texts + other.texts
    texts, ids = Column(both, np.arange(len(both))).map(str)
    return texts, ids[len(sheet.texts) :].astype(np.int32)


def _with_columns(sheet: Sheet, other: Sheet, taken: list[int], partners: Integers) -> Sheet:
    width = len(sheet.headers)
    check_size(sheet.name, len(partners), width + len(taken))
    texts, ids = _all_texts(sheet, other)
    cells = ids[other.cells[:, taken]]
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

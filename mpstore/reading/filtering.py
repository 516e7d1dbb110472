"""`--where`: the rows of a sheet that are to be read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from mpstore.errors import Refusal, some_of
from mpstore.reading.cells import is_error
from mpstore.reading.columns import columns_called, no_column, only_column
from mpstore.reading.joining import UNMATCHED
from mpstore.reading.sheets import SHIFTED, Column, Sheet
from mpstore.records.conditions import Condition, conditions, value_key
from mpstore.records.names import name_key
from mpstore.records.words import counted


def filtered(sheet: Sheet, where: Sequence[str]) -> Sheet:
    """A row of which a condition cannot tell stays, and is at fault."""
    if not where or not len(sheet.lines):
        return sheet
    kept = np.ones(len(sheet.lines), dtype=bool)
    faults, notes = dict(sheet.faults), []
    for condition in conditions(where):
        if not (found := columns_called(sheet, condition.name)):
            raise no_column(sheet, condition.name)
        index = only_column(sheet, "", found)
        column, header = sheet.column(index), sheet.headers[index]
        present = set(map(value_key, column.values))
        for value in (*condition.wanted, *condition.unwanted):
            if value_key(value) not in present:
                notes.append(f'No row has "{value}" under {header}. {_values_of(column)}')
                if value in condition.wanted:
                    raise Refusal(f"{sheet.name}: {notes[-1]}")
        unknown = column.where(partial(_is_unclear, condition))
        reason = (
            f"has an error under {header}, or nearly a value that --where names. Mend it, or name"
            " its spelling in --where too"
        )
        faults[reason] = unknown
        lookup = sheet.joined.get(index)
        for reason, rows in sheet.faults.items():
            if reason.startswith((SHIFTED, *([UNMATCHED + lookup.name] if lookup else ()))):
                unknown = unknown | rows
        kept &= column.where(condition.holds) | unknown
        if not kept.any():
            raise Refusal(
                f"{sheet.name}: no row meets {' and '.join(where)}. {header}: {_values_of(column)}"
            )
    part = replace(sheet, faults=faults).only(kept)
    part.notes += [*notes, f"Left out by the conditions: {counted(int((~kept).sum()), 'row')}."]
    return part


def _is_unclear(condition: Condition, text: str) -> bool:
    """As "micro-plastics." is, beside "microplastics"."""
    named = (*condition.wanted, *condition.unwanted)
    if value_key(text) in map(value_key, named):
        return False
    is_word = any(map(str.isalpha, text))
    return is_error(text) or (is_word and name_key(text.rstrip(".,;")) in map(name_key, named))


def _values_of(column: Column) -> str:
    values = (f'"{text[:60]}"' for text in column.values)
    return f"Its values are: {some_of(values, 30)}."

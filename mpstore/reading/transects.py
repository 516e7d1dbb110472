"""Surveys that have a row for each of their transects."""

import numpy as np
from numpy.typing import NDArray

from mpstore.reading.formats import TRANSECT, WIDTH
from mpstore.reading.repeats import in_repeats, without_copies
from mpstore.reading.sheets import Integers
from mpstore.reading.surveys import DETAILS
from mpstore.reading.table import Table
from mpstore.records.kinds import SURVEY
from mpstore.records.words import counted

_TORN = "differs between the transects of one survey"


class Transects:
    """Made once every other fault is found, as a survey goes with any of its rows."""

    def __init__(self, table: Table) -> None:
        self._table = table
        by_id = bool(table.columns_of("survey"))
        self._surveys = surveys = table.groups(*(["survey"] if by_id else SURVEY.key))[1]
        placed = table.read("survey" if by_id else "site").where(bool)
        if by_id:
            days = table.groups("site", "date")[1]
            table.fault(~placed, "survey", "is missing")
            reason = "may be short of a transect, as a row of that beach and day has no id"
            table.fault(np.isin(days, days[~placed]) & placed, "survey", reason)
        self._widths = table.read(WIDTH, lenient=ValueError)
        self._shared = {
            field: table.shared(field, surveys, _TORN, among=placed)
            for field in ("site", "date", *DETAILS, *table.tags)
        }
        distinct = without_copies(table, placed)
        numbered = distinct & table.read(TRANSECT).where(bool)
        twice = in_repeats(table.groups(*SURVEY.key, TRANSECT)[1], numbered)
        table.fault(twice, TRANSECT, "is given twice in one survey, in rows that differ")
        table.reject_together(surveys, "goes with a rejected transect of its survey")

        self._rows = np.flatnonzero(distinct & ~table.rejected)
        # `first` has each survey's first row, and `_of_row` each row's place in that.
        _, first, self._of_row = np.unique(
            surveys[self._rows], return_index=True, return_inverse=True
        )
        self.first: Integers = self._rows[first]
        note = f"{counted(len(self._rows), 'transect')} make {counted(len(first), 'survey')}."
        if copies := len(table.kept()) - len(self._rows):
            note += f" Left out {counted(copies, 'exact copy')} of a row."
        table.notes["transects"] = note

    def added_up(self, counts: Integers, gap: int) -> NDArray[np.int32]:
        """Negative cells have no count. What one transect lacks and none found is a `gap`."""
        own = counts[self._rows]
        sums, lacking = np.zeros((2, len(self.first), own.shape[1]), dtype=np.int64)
        np.add.at(sums, self._of_row, own.clip(0))
        np.add.at(lacking, self._of_row, own < 0)
        if partly := int(((lacking > 0) & (sums > 0)).sum()):
            self._table.notes["partly"] = (
                f"Found in some transects of a survey, and empty in others: "
                f"{counted(partly, 'count')}. What was found is kept, as in the export's total."
            )
        return np.where((lacking > 0) & (sums == 0), gap, sums).astype(np.int32)

    def details(self) -> dict[str, list[object]]:
        """By field, each survey's value. Without a length of its own, it has its transects'."""
        found = {f: column.at(self._surveys[self.first]) for f, column in self._shared.items()}
        widths = np.array(self._widths.at(self._rows), dtype=float)
        sums = np.bincount(self._of_row, widths, len(self.first)).tolist()
        found["length_m"] = [
            whole or (None if np.isnan(added) else round(added, 6))
            for whole, added in zip(found["length_m"], sums, strict=True)
        ]
        return found

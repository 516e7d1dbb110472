"""What an export does not state in a column of its own, worked out from those that it has."""

from collections.abc import Callable
from typing import NamedTuple

from mpstore.reading.columns import columns_called, only_column
from mpstore.reading.sheets import Column, Sheet, constant, paired


class Derived(NamedTuple):
    headers: tuple[str, ...]
    # Takes a row's cell under each header, which is empty if the sheet lacks that column.
    text: Callable[..., str]

    def columns(self, sheet: Sheet) -> tuple[int, ...]:
        return tuple(index for index in self._places(sheet) if index is not None)

    def texts(self, sheet: Sheet) -> Column:
        absent = constant("", len(sheet.lines))
        columns = (absent if i is None else sheet.column(i) for i in self._places(sheet))
        return paired(*columns).map(lambda cells: self.text(*cells))

    def _places(self, sheet: Sheet) -> list[int | None]:
        found = (columns_called(sheet, header) for header in self.headers)
        return [only_column(sheet, "", some) if some else None for some in found]

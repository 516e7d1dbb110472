"""A campaign's blanks or spiked samples, and which of them speak for some samples."""

from collections.abc import Iterable

from mpstore.database.rows import Row
from mpstore.records.names import label_key


class Controls:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = list(rows)
        self._by_batch: dict[str, list[Row]] = {}
        for row in self.rows:
            if row["batch"]:
                self._by_batch.setdefault(label_key(row["batch"]), []).append(row)

    def own(self, batches: Iterable[str | None]) -> list[Row]:
        keys = {label_key(batch) for batch in batches if batch} if self._by_batch else set()
        return [row for key in sorted(keys) for row in self._by_batch.get(key, ())]

    def of(self, batches: Iterable[str | None]) -> list[Row]:
        """Those of these batches, or the whole campaign's where they have none."""
        return self.own(batches) or self.rows

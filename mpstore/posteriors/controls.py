"""A campaign's blanks or spiked samples, and which of them speak for some samples."""

from collections.abc import Iterable

from mpstore.database.rows import Row
from mpstore.records.names import loose_label_key


def batch_key(batch: str | None) -> str:
    """Samples and blanks come from different sheets, which may write 1 as 01 or 1.0."""
    return loose_label_key((batch or "").removesuffix(".0"))


class Controls:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = list(rows)
        self._by_batch: dict[str, list[Row]] = {}
        for row in self.rows:
            if row["batch"]:
                self._by_batch.setdefault(batch_key(row["batch"]), []).append(row)

    def own(self, batches: Iterable[str | None]) -> list[Row]:
        keys = {batch_key(batch) for batch in batches if batch} if self._by_batch else set()
        return [row for key in sorted(keys) for row in self._by_batch.get(key, ())]

    def of(self, batches: Iterable[str | None]) -> list[Row]:
        """Those of these batches, or the whole campaign's where they have none."""
        return self.own(batches) or self.rows

    def counts(self, batches: Iterable[str | None]) -> tuple[int, ...]:
        """Of those blanks, in order, so that like sets share one posterior."""
        return tuple(sorted(row["count"] for row in self.of(batches)))

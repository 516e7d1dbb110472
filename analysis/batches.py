"""Cutting work on large arrays into pieces, to bound its memory."""

from collections.abc import Iterator

CELLS_AT_ONCE = 500_000


def batches(count: int, cells_each: int) -> Iterator[slice]:
    """Slices over `count` things, as many at a time as fit in memory when each needs that much."""
    size = max(1, CELLS_AT_ONCE // max(1, cells_each))
    return (slice(start, min(start + size, count)) for start in range(0, count, size))

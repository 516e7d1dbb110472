"""Cutting work on large arrays into pieces, to bound its memory."""

from collections.abc import Callable, Hashable, Iterable, Iterator

CELLS_AT_ONCE = 500_000


def batches(count: int, cells_each: int) -> Iterator[slice]:
    """Slices over `count` things, as many at a time as fit in memory when each needs that much."""
    size = max(1, CELLS_AT_ONCE // max(1, cells_each))
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def alike(keys: Iterable[Hashable], cells_each: Callable[[int], int]) -> Iterator[list[int]]:
    """The places of things that share a key, and so can be stacked, as many as fit in memory.

    `cells_each` is given the place of one of them.
    """
    places: dict[Hashable, list[int]] = {}
    for place, key in enumerate(keys):
        places.setdefault(key, []).append(place)
    for same in places.values():
        yield from (same[some] for some in batches(len(same), cells_each(same[0])))

"""Cutting work on large arrays into pieces, to bound its memory."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

CELLS_AT_ONCE = 500_000


def batches(count: int, cells_each: int) -> Iterator[slice]:
    """Slices over `count` things, as many at a time as fit in memory when each needs that much."""
    size = max(1, CELLS_AT_ONCE // max(1, cells_each))
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def in_stacks[Result](
    keys: Sequence[Hashable],
    cells_each: Callable[[int], int],
    work: Callable[[list[int]], Iterable[Result]],
) -> list[Result]:
    """A result for each of some things, worked out together for those that share a key.

    `work` is given their places in the list, and `cells_each` the place of one of them.
    """
    alike: dict[Hashable, list[int]] = {}
    for place, key in enumerate(keys):
        alike.setdefault(key, []).append(place)
    results: dict[int, Result] = {}
    for places in alike.values():
        for some in batches(len(places), cells_each(places[0])):
            results.update(zip(places[some], work(places[some]), strict=True))
    return [results[place] for place in range(len(keys))]

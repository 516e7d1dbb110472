"""A reproducible random order of a site's particles, so that nobody picks the pretty ones."""

import heapq
import math
import random
from collections.abc import Iterator, Mapping
from itertools import islice


def draw_particles(
    counts: Mapping[str, int],
    analysed: Mapping[str, int],
    pooled: int,
    wanted: int,
    seed: str,
    weights: Mapping[str, float] = frozendict(),
) -> dict[str, list[int]]:
    """The next particles to analyse, as their numbers from 1 within each quadrant.

    Each particle has a random place in one queue, which adding a quadrant does not disturb. Those
    already analysed, from each quadrant or from the pool, are taken to be the first in it.

    With `weights`, the quadrants take turns: each gets one, and then the next goes where it most
    cuts Σ weight² ÷ drawn. Within a quadrant they are still at random.
    """
    queues = (
        islice(
            _queue(label, count, f"{seed}/{label}", weights.get(label)),
            analysed.get(label, 0),
            None,
        )
        for label, count in counts.items()
    )
    drawn: dict[str, list[int]] = {label: [] for label in counts}
    for _, label, number in islice(heapq.merge(*queues), pooled, pooled + wanted):
        drawn[label].append(number)
    return {label: sorted(numbers) for label, numbers in drawn.items() if numbers}


def _queue(
    label: str, count: int, seed: str, weight: float | None
) -> Iterator[tuple[float, str, int]]:
    """Independent exponential waits in rising order, each with a particle not yet taken."""
    # Only random() is promised to give the same numbers in every version of Python.
    uniform = random.Random(seed).random
    swapped: dict[int, int] = {}
    wait = 0.0
    for left in range(count, 0, -1):
        wait -= math.log1p(-uniform()) / left
        place = 1 + int(uniform() * left)
        drawn = count - left
        turn = wait if weight is None else math.sqrt(drawn * (drawn + 1)) / weight or -weight
        yield turn, label, swapped.get(place, place)
        swapped[place] = swapped.get(left, left)

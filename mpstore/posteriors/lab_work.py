"""Lays out a visit's described particles, so that each is weighted by those that it stands for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from mpstore.analysis.selection import LabWork
lazy from mpstore.posteriors.visits import Sample

# A column with more shapes than this holds descriptions. The rarer ones count as not recorded.
_MOST_SHAPES = 30


class Tally(NamedTuple):
    quadrant_id: int | None  # None for the site's pool
    shape: str  # its key, or empty
    label: str  # a polymer, or a class
    particles: int


def lab_work(
    quadrants: Sequence[Sample],
    tallies: Sequence[Tally],
    shape_counts: Mapping[tuple[int, str], int],
    categories: Sequence[str],
) -> LabWork:
    """A tally whose label is no category has no result. Some tally must have one."""
    of_shape: dict[str, int] = defaultdict(int)
    for (_, shape), count in shape_counts.items():
        of_shape[shape] += count
    for tally in tallies:
        of_shape[tally.shape] += tally.particles
    commonest = sorted(filter(None, of_shape), key=lambda shape: (-of_shape[shape], shape))
    shapes = {shape: n for n, shape in enumerate(commonest[:_MOST_SHAPES], 1)}
    rows: dict[int | None, int] = {quadrant.id: n for n, quadrant in enumerate(quadrants)}
    columns = {category: n for n, category in enumerate(categories)}
    listed = np.zeros((len(rows) + 1, len(shapes) + 1, len(columns) + 1))
    for quadrant_id, shape, label, count in tallies:
        listed[rows.get(quadrant_id, -1), shapes.get(shape, 0), columns.get(label, -1)] += count
    by_shape = np.zeros((len(rows), len(shapes) + 1))
    for (quadrant_id, shape), count in shape_counts.items():
        if shape in shapes:
            by_shape[rows[quadrant_id], shapes[shape]] = count
    counts = np.array([quadrant.particles for quadrant in quadrants], dtype=float)
    fractions = np.array([quadrant.fraction for quadrant in quadrants])
    return LabWork(listed[:-1], listed[-1], counts, fractions, by_shape)

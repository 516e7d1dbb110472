"""Grids that follow a posterior, for many posteriors at once.

A *window* is four numbers, (centre, scale, low, high). Its nodes are evenly spaced in
asinh((x − centre) ÷ scale): close together at the peak, and far apart in a heavy tail.
Coarse grids first move the windows onto the posterior. Then each axis is refined until leaving
out every other node no longer moves the quantiles. No step looks beyond its own row, so a
posterior is the same whatever it is computed with.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mpstore.analysis._tables import positions, tabulate
from mpstore.analysis.types import Bools, Floats, Ints

type Shape = tuple[int, ...]

_SHARPEST = 0.7
# A window leaves out end nodes with less than this share of the mass.
_NEGLIGIBLE = 1e-6
_LOG_FLOOR = -60.0
_MOST_MOVES = 30
_MOST_NODES = 1025
_CELLS_AT_ONCE = 2**16
_CHECKED_SCORES = np.linspace(-3.3, 3.3, 13)
# Between a grid and its half. The error of the whole grid is at most about half of this.
_TOLERANCE = 0.008


class Nodes(NamedTuple):
    at: Floats
    widths: Floats


class Axis(NamedTuple):
    """How many nodes an axis starts with: odd numbers."""

    coarse: int
    fine: int


class Marginal(NamedTuple):
    """One posterior along one axis: values across its window, and their scores."""

    values: Floats
    scores: Floats


def marginals(windows: Floats, scores: Floats) -> Iterator[Marginal]:
    """From scores that are spaced evenly across each window."""
    return map(Marginal, locate(windows, _evenly(scores.shape[1])), scores, strict=True)


def locate(windows: Floats, position: Floats) -> Floats:
    """The values at positions from 0 to 1 across each window."""
    centre, scale, low, high = windows.T[:, :, None]
    first, last = np.arcsinh((low - centre) / scale), np.arcsinh((high - centre) / scale)
    return np.asarray(centre + scale * np.sinh(first + (last - first) * position))


def nodes(windows: Floats, size: int) -> Nodes:
    """Each window's nodes, with widths in proportion to what each stands for."""
    at = locate(windows, _evenly(size))
    return Nodes(at, np.hypot(windows[:, 1:2], at - windows[:, :1]))


def relative(log_density: Floats, axes: int | Shape) -> Floats:
    """A density as a part of its peak over some axes, and never zero. Overwrites its input."""
    log_density -= log_density.max(axis=axes, keepdims=True)
    return np.exp(np.maximum(log_density, _LOG_FLOOR, out=log_density), out=log_density)


def margin(mass: Floats, axis: int) -> Floats:
    """Each row's mass along one axis of its grid."""
    axes = "ijk"[: mass.ndim - 1]  # einsum is quicker than sum over short axes
    return np.asarray(np.einsum(f"r{axes}->r{axes[axis]}", mass))


class Fitted(NamedTuple):
    """Some rows' final grids, with the scores along the last axis."""

    rows: Ints
    windows: Floats
    mass: Floats
    scores: Floats

    def marginals(self) -> Iterator[Marginal]:
        return marginals(self.windows[:, -1], self.scores)


@dataclass(frozen=True)
class Grid:
    """`mass(rows, nodes of each axis)` gives rows × grid, each row in any proportion."""

    mass: Callable[[Ints, Sequence[Nodes]], Floats]
    axes: Sequence[Axis]
    most_cells: int

    def fit(self, guesses: Floats) -> Iterator[Fitted]:
        """Integrate each row, from rows × axes of windows that are wide enough to hold it."""
        windows, moves = guesses.copy(), np.zeros(len(guesses), dtype=int)
        coarse, fine = zip(*self.axes, strict=True)
        waiting = defaultdict(list, {coarse: list(range(len(windows)))})
        # Rows wait by the shape that they need next, so that they can still be computed together.
        while waiting:
            shape = min(waiting)
            for rows, mass in self._evaluate(np.array(waiting.pop(shape)), windows, shape):
                moved, held = self._moved(windows[rows], mass)
                held |= moves[rows] == _MOST_MOVES
                moves[rows] += ~held
                shapes = np.tile(shape, (len(rows), 1))
                if shape == coarse:
                    windows[rows] = moved
                    shapes[held] = fine
                    done = np.zeros_like(held)
                else:
                    scores = tabulate(margin(mass, len(shape) - 1))
                    shifts = _halving_shifts(mass, scores, windows[rows, -1])
                    windows[rows[~held]] = moved[~held]
                    shapes[held] = self._refined(shape, shifts[held])
                    done = held & (shapes == shape).all(axis=1)
                    if done.any():
                        yield Fitted(rows[done], windows[rows[done]], mass[done], scores[done])
                for row, following in zip(rows[~done], shapes[~done].tolist(), strict=True):
                    waiting[tuple(following)].append(row)

    def _evaluate(self, rows: Ints, windows: Floats, shape: Shape) -> Iterator[tuple[Ints, Floats]]:
        step = max(1, _CELLS_AT_ONCE // math.prod(shape))
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            grid = [nodes(windows[some, axis], size) for axis, size in enumerate(shape)]
            yield some, self.mass(some, grid)

    def _moved(self, windows: Floats, mass: Floats) -> tuple[Floats, Bools]:
        moved, held = windows.copy(), np.ones(len(windows), dtype=bool)
        for axis in range(len(self.axes)):
            moved[:, axis], held_here = _move(windows[:, axis], margin(mass, axis))
            held &= held_here
        return moved, held

    def _refined(self, shape: Shape, shifts: Floats) -> Ints:
        """Each row's next shape: the same where it is fine enough, or can grow no further."""
        sizes = np.array(shape)
        shapes = np.where((shifts > _TOLERANCE) & (sizes < _MOST_NODES), 2 * sizes - 1, sizes)
        return np.where(shapes.prod(axis=1, keepdims=True) <= self.most_cells, shapes, sizes)


@functools.cache
def _evenly(size: int) -> Floats:
    """Shared, so never to be changed. With one row, making it costs as much as using it."""
    return np.linspace(0, 1, size)


def _move(windows: Floats, mass: Floats) -> tuple[Floats, Bools]:
    """Windows around the mass, and whether the old ones held all of it and showed its peak."""
    rows, size = np.arange(len(mass)), mass.shape[1]
    at = locate(windows, _evenly(size))
    share = mass / mass.sum(axis=1, keepdims=True)
    density = share / np.gradient(at, axis=1)
    peak = density.argmax(axis=1)
    # End one node beyond what matters; where there is no such node, a whole window beyond.
    matters = share > _NEGLIGIBLE
    first, last = matters.argmax(axis=1), size - 1 - matters[:, ::-1].argmax(axis=1)
    ends = np.hstack([2 * at[:, :1] - at[:, -1:], at, 2 * at[:, -1:] - at[:, :1]])
    # A normal peak gets a scale of two standard deviations.
    moved = [at[rows, peak], 0.8 / density[rows, peak], ends[rows, first], ends[rows, last + 2]]
    held = (first > 0) & (last < size - 1) & (share.max(axis=1) < _SHARPEST)
    return np.stack(moved, axis=1), held


def _halving_shifts(mass: Floats, scores: Floats, windows: Floats) -> Floats:
    """Rows × axes: how far the last axis's quantiles move without every other node of each."""
    last = mass.ndim - 2
    whole = locate(windows, positions(scores, _CHECKED_SCORES))
    shifts = []
    for axis in range(last + 1):
        half = mass[(slice(None),) * (axis + 1) + (slice(None, None, 2),)]
        halved = locate(windows, positions(tabulate(margin(half, last)), _CHECKED_SCORES))
        shifts.append(np.abs(halved - whole).max(axis=1))
    return np.stack(shifts, axis=1)

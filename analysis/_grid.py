"""Grids that follow a posterior, for many posteriors at once.

A *window* is four numbers, (centre, scale, low, high). Its nodes are evenly spaced in
asinh((x − centre) ÷ scale): close together at the peak, and far apart in a heavy tail.
Coarse grids first move the windows onto the posterior. Then each axis is refined until leaving
out every other node no longer moves the quantiles. No step looks beyond its own row, so a
posterior is the same whatever it is computed with.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mpstore.analysis._tables import positions, tabulate
from mpstore.analysis.types import Bools, Floats, Ints

Shape = tuple[int, ...]

_NEGLIGIBLE = math.exp(-14)
_LOG_FLOOR = -60.0
_MOST_MOVES = 30
_MOST_NODES = 1025
_CELLS_AT_ONCE = 2**15
_CHECKED_SCORES = np.linspace(-3.3, 3.3, 13)
# Between a grid and its half. The error of the whole grid is at most a quarter of this.
_TOLERANCE = 0.012


class Nodes(NamedTuple):
    at: Floats
    widths: Floats


class Axis(NamedTuple):
    """How many nodes an axis starts with (odd numbers), and whether its window may move."""

    coarse: int
    fine: int
    moves: bool = True


class Marginal(NamedTuple):
    """One posterior along one axis: its window, and its scores evenly across that."""

    window: Floats
    scores: Floats

    @property
    def values(self) -> Floats:
        centre, scale, low, high = self.window.tolist()
        first, last = math.asinh((low - centre) / scale), math.asinh((high - centre) / scale)
        step = (last - first) / (len(self.scores) - 1)
        return np.asarray(centre + scale * np.sinh(first + step * np.arange(len(self.scores))))


def locate(windows: Floats, position: Floats) -> Floats:
    """The values at positions from 0 to 1 across each window."""
    centre, scale, low, high = windows.T[:, :, None]
    first, last = np.arcsinh((low - centre) / scale), np.arcsinh((high - centre) / scale)
    return np.asarray(centre + scale * np.sinh(first + (last - first) * position))


def nodes(windows: Floats, size: int) -> Nodes:
    """Each window's nodes, with widths in proportion to what each stands for."""
    at = locate(windows, np.linspace(0, 1, size))
    return Nodes(at, np.hypot(windows[:, 1:2], at - windows[:, :1]))


def relative(log_density: Floats, axes: int | Shape) -> Floats:
    """A density as a part of its peak over some axes, and never zero. Overwrites its input."""
    log_density -= log_density.max(axis=axes, keepdims=True)
    return np.exp(np.maximum(log_density, _LOG_FLOOR, out=log_density), out=log_density)


def margin(mass: Floats, axis: int) -> Floats:
    """Each row's mass along one axis of its grid."""
    return np.asarray(np.einsum(mass, range(mass.ndim), [0, axis + 1]))


class Fitted(NamedTuple):
    """Some rows' final grids, with the scores along the last axis."""

    rows: Ints
    windows: Floats
    mass: Floats
    scores: Floats

    def marginals(self) -> Iterator[Marginal]:
        return map(Marginal, self.windows[:, -1], self.scores)


@dataclass(frozen=True)
class Grid:
    """`mass(rows, nodes of each axis)` gives rows × grid, each row in any proportion."""

    mass: Callable[[Ints, Sequence[Nodes]], Floats]
    axes: Sequence[Axis]
    most_cells: int

    def fit(self, guesses: Floats) -> Iterator[Fitted]:
        """Integrate each row, from rows × axes of windows that are wide enough to hold it."""
        windows = self._follow(guesses)
        waiting = defaultdict(list)
        waiting[tuple(axis.fine for axis in self.axes)] = list(range(len(windows)))
        while waiting:
            shape = min(waiting)
            for rows, mass in self._evaluate(np.array(waiting.pop(shape)), windows, shape):
                scores = tabulate(margin(mass, len(shape) - 1))
                shapes = self._refined(shape, _halving_shifts(mass, scores, windows[rows, -1]))
                done = (shapes == shape).all(axis=1)
                for row, finer in zip(rows[~done], shapes[~done].tolist(), strict=True):
                    waiting[tuple(finer)].append(row)
                if done.any():
                    yield Fitted(rows[done], windows[rows[done]], mass[done], scores[done])

    def _evaluate(self, rows: Ints, windows: Floats, shape: Shape) -> Iterator[tuple[Ints, Floats]]:
        step = max(1, _CELLS_AT_ONCE // math.prod(shape))
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            grid = [nodes(windows[some, axis], size) for axis, size in enumerate(shape)]
            yield some, self.mass(some, grid)

    def _follow(self, guesses: Floats) -> Floats:
        windows = guesses.copy()
        shape = tuple(axis.coarse for axis in self.axes)
        moving = [index for index, axis in enumerate(self.axes) if axis.moves]
        settled = np.zeros(len(windows), dtype=bool)
        for _ in range(_MOST_MOVES):
            for rows, mass in self._evaluate(np.flatnonzero(~settled), windows, shape):
                settled[rows] = True
                for axis in moving:
                    windows[rows, axis], held = _move(windows[rows, axis], margin(mass, axis))
                    settled[rows] &= held
            if settled.all():
                break
        return windows

    def _refined(self, shape: Shape, shifts: Floats) -> Ints:
        """Each row's next shape: the same where it is fine enough, or can grow no further."""
        sizes = np.array(shape)
        shapes = np.where((shifts > _TOLERANCE) & (sizes < _MOST_NODES), 2 * sizes - 1, sizes)
        return np.where(shapes.prod(axis=1, keepdims=True) <= self.most_cells, shapes, sizes)


def _move(windows: Floats, mass: Floats) -> tuple[Floats, Bools]:
    """Windows around the mass, and whether the old ones held all of it and showed its peak."""
    rows, size = np.arange(len(mass)), mass.shape[1]
    share = mass / mass.sum(axis=1, keepdims=True)
    matters = share > _NEGLIGIBLE
    first, last = matters.argmax(axis=1), size - 1 - matters[:, ::-1].argmax(axis=1)
    # One node further than what matters, which widens a window that was too narrow.
    at = locate(windows, np.arange(-1, size + 1) / (size - 1))
    density = share / (at[:, 2:] - at[:, :-2]) * 2
    peak = density.argmax(axis=1)
    # A normal peak gets a scale of two standard deviations.
    moved = [at[rows, peak + 1], 0.8 / density[rows, peak], at[rows, first], at[rows, last + 2]]
    return np.stack(moved, axis=1), (first > 0) & (last < size - 1) & (share.max(axis=1) < 0.7)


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

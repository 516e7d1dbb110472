"""The design to advise, and the bounds that find it without summing every other."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from mpstore.analysis.batches import in_stacks
from mpstore.analysis.design import DesignProblem, stacked
from mpstore.analysis.design_outlook import Outlook, outlook, outlooks_of
from mpstore.analysis.types import Bools, Floats, Ints

type Advised = tuple[DesignProblem, Outlook]

FRACTIONS = (1 / 2, 1 / 4, 1 / 8, 1 / 16)
# For quadrants already collected, on a beach far dirtier than anyone thought.
_LAST_RESORTS = (1 / 32, 1 / 64, 1 / 128, 1 / 256)
# Of the budget.
_LITTLE = 0.05
# Splitting a sample has errors of its own, so it must leave no more than this of the loss.
WORTH_SPLITTING = 0.9
# The sums' own error, relative to a mean or a loss.
TOLERANCE = 1e-5


class Bounds(NamedTuple):
    """What designs can give at best."""

    loss: Floats
    identified: Floats


def choose(problem: DesignProblem, designs: Sequence[Outlook]) -> Outlook:
    """The least loss among the safe designs that meet the floor, or else come nearest to it."""
    safe = [design for design in designs if _is_safe(problem, design)]
    floor = min(problem.aims.min_identified, max(design.identified for design in safe))
    enough = (design for design in safe if design.identified >= floor * (1 - TOLERANCE))
    return min(enough, key=lambda design: (design.loss, design.quadrants))


def best(problem: DesignProblem) -> Outlook:
    """What `choose` gives on the whole curve."""
    return _best_of_each([problem])[0]


def _best_of_each(problems: Sequence[DesignProblem]) -> list[Outlook]:
    searches = list(map(_Search, problems, _bounds_of_each(problems), strict=True))
    while asking := [search for search in searches if search.wanted]:
        found = iter(outlooks_of([(s.problem, number) for s in asking for number in s.wanted]))
        for search in asking:
            search.learn(islice(found, len(search.wanted)))
    return [choose(search.problem, search.seen) for search in searches]


class _Search:
    """Asks for a few designs at a time, the most promising first, until no rival is left."""

    def __init__(self, problem: DesignProblem, bound: Bounds) -> None:
        self.problem, self._bound = problem, bound
        self.seen: list[Outlook] = []
        self._reaches = meets_floor(problem, bound.identified)
        order = np.lexsort((bound.loss, np.where(self._reaches, -np.inf, -bound.identified)))
        self._ask(order[np.isfinite(bound.loss[order])])

    def learn(self, designs: Iterable[Outlook]) -> None:
        self.seen += designs
        problem, bound, order = self.problem, self._bound, self._rest
        if len(order) and any(_is_safe(problem, design) for design in self.seen):
            leader = choose(problem, self.seen)
            if meets_floor(problem, leader.identified):
                rivals = self._reaches & (bound.loss <= leader.loss * (1 + TOLERANCE))
            else:
                rivals = bound.identified >= leader.identified * (1 - 2 * TOLERANCE)
            order = order[rivals[order]]
        self._ask(order)

    def _ask(self, order: Ints) -> None:
        # The design with the best bound usually rules out all the others.
        batch = 1 + 2 * len(self.seen)
        self.wanted: list[int] = order[:batch].tolist()
        self._rest = order[batch:]


def advised(problem: DesignProblem, may_split: bool) -> Advised:
    """The best design, with the problem at the fraction of each filter that it counts."""
    return advised_for_each([problem], [may_split])[0]


def advised_for_each(problems: Sequence[DesignProblem], may_split: Sequence[bool]) -> list[Advised]:
    """As `advised`, and far quicker than one by one."""
    chosen = list(zip(problems, _best_of_each(problems), strict=True))
    waiting = [len(problem.in_hand.undivided_areas) for problem in problems]
    able = []
    for n, problem in compress(enumerate(problems), may_split):
        if waiting[n] and problem.money <= waiting[n] * problem.costs.per_count:
            chosen[n] = _least_overspend(problem)
        else:
            able.append(n)
    _split(chosen, able, FRACTIONS, _best_of_each)
    stuck = [n for n in able if waiting[n] and not chosen[n][1].quadrants]
    _split(chosen, stuck, _LAST_RESORTS, lambda trials: outlooks_of([(one, 0) for one in trials]))
    return chosen


class _Merit(NamedTuple):
    """Less is better, and each part goes before the next."""

    # Of those that overrun the budget, the smallest fraction does so least.
    overrunning_fraction: float
    misses_floor: bool
    loss: float


def _merit(problem: DesignProblem, design: Outlook, allowance: float = 1) -> _Merit:
    overruns = design.overrun_probability > problem.most_overrun
    misses = not meets_floor(problem, design.identified)
    return _Merit(problem.fraction * overruns, misses, allowance * design.loss)


def _split(
    chosen: list[Advised],
    places: Iterable[int],
    fractions: Sequence[float],
    designs_for: Callable[[list[DesignProblem]], list[Outlook]],
) -> None:
    """Put the best of these fractions at each place, if it is clearly better than what is there."""
    to_beat = {n: _merit(*chosen[n], WORTH_SPLITTING) for n in places}
    for fraction in fractions:
        trials = {n: replace(chosen[n][0], fraction=fraction) for n in to_beat}
        for n, bound in zip(list(trials), _bounds_of_each(list(trials.values())), strict=True):
            if _Merit(0, False, bound.loss.min()) >= to_beat[n]:
                del trials[n], to_beat[n]  # a smaller fraction has no lower a bound
        for n, design in zip(trials, designs_for(list(trials.values())), strict=True):
            if (merit := _merit(trials[n], design)) < to_beat[n]:
                chosen[n], to_beat[n] = (trials[n], design), merit


def _least_overspend(problem: DesignProblem) -> Advised:
    """With no money left, what waits is still worth counting, if that costs little."""
    for fraction in (1, *FRACTIONS, *_LAST_RESORTS):
        trial = replace(problem, fraction=fraction)
        if trial.total_mean(np.zeros(())) * trial.costs.per_count <= _LITTLE * trial.budget:
            break
    return trial, outlook(trial, 0)


def meets_floor(problem: DesignProblem, identified: Floats | float) -> Bools:
    return np.asarray(identified) >= problem.aims.min_identified * (1 - TOLERANCE)


def bounds(problem: DesignProblem, more: Floats) -> Bounds:
    """Bounds that need no sum. The loss is infinite where a design is surely unsafe.

    No more are identified than are found or paid for, and the loss is convex in that number.
    """
    left = problem.money - more * problem.quadrant_cost
    mean = problem.total_mean(more)
    found = problem.in_hand.unidentified + mean
    identified = problem.in_hand.identified + np.minimum(found, problem.identifiable(left))
    loss = problem.loss(problem.abundance_loss(more), problem.composition_loss(identified))

    # By Cantelli's inequality, the count is at least this more often than an overrun is allowed.
    deviations = math.sqrt(problem.most_overrun / (1 - problem.most_overrun))
    excess = (1 + 1 / problem.shape_now) * (1 + 1 / problem.total_size(more)) - 1
    counting = (mean - deviations * np.sqrt(mean + excess * mean**2)) * problem.costs.per_count
    return Bounds(np.where((more > 0) & (counting > left), np.inf, loss), identified)


def _bounds_of_each(problems: Sequence[DesignProblem]) -> list[Bounds]:
    """For every design that each one's money can sample."""
    keys = [(problem.most_quadrants + 1, problem.beach.is_patchy) for problem in problems]

    def of_alike(places: list[int]) -> Iterator[Bounds]:
        more = np.arange(float(keys[places[0]][0]))
        return map(Bounds, *bounds(stacked([problems[n] for n in places]), more), strict=True)

    return in_stacks(keys, lambda n: keys[n][0], of_alike)


def _is_safe(problem: DesignProblem, design: Outlook) -> bool:
    return design.quadrants == 0 or design.overrun_probability <= problem.most_overrun

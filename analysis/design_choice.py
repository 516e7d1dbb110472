"""The design to advise, and the bounds that find it without summing every other."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mpstore.analysis.design import DesignProblem
from mpstore.analysis.design_outlook import Outlook, outlook, outlooks
from mpstore.analysis.types import Bools, Floats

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
    if problem.most_quadrants == 0:
        return outlook(problem, 0)
    more = np.arange(problem.most_quadrants + 1.0)
    bound = bounds(problem, more)
    reaches = meets_floor(problem, bound.identified)
    order = np.lexsort((bound.loss, np.where(reaches, -np.inf, -bound.identified)))
    order = order[np.isfinite(bound.loss[order])]
    seen: list[Outlook] = []
    while len(order):
        # Sampling no more often needs no sum, and then rules out all the others.
        batch = 1 if order[0] == 0 and not seen else 3 + len(seen)
        seen += outlooks(problem, order[:batch].tolist())
        order = order[batch:]
        if any(_is_safe(problem, design) for design in seen):
            leader = choose(problem, seen)
            if meets_floor(problem, leader.identified):
                rivals = reaches & (bound.loss <= leader.loss * (1 + TOLERANCE))
            else:
                rivals = bound.identified >= leader.identified * (1 - 2 * TOLERANCE)
            order = order[rivals[order]]
    return choose(problem, seen)


def advised(problem: DesignProblem, may_split: bool) -> tuple[DesignProblem, Outlook]:
    """The best design, with the problem at the fraction of each filter that it counts."""
    if not may_split:
        return problem, best(problem)
    waiting = len(problem.in_hand.undivided_areas)
    if waiting and problem.money <= waiting * problem.costs.per_count:
        return _least_overspend(problem)
    chosen = _split((problem, best(problem)), FRACTIONS, best)
    if waiting and not chosen[1].quadrants:
        chosen = _split(chosen, _LAST_RESORTS, lambda trial: outlook(trial, 0))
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
    chosen: tuple[DesignProblem, Outlook],
    fractions: Sequence[float],
    design_for: Callable[[DesignProblem], Outlook],
) -> tuple[DesignProblem, Outlook]:
    """The best of these fractions, if it is clearly better than what is chosen so far."""
    to_beat = _merit(*chosen, WORTH_SPLITTING)
    for fraction in fractions:
        trial = replace(chosen[0], fraction=fraction)
        least = bounds(trial, np.arange(trial.most_quadrants + 1.0)).loss.min()
        if _Merit(0, False, least) >= to_beat:
            break  # a smaller fraction has no lower a bound
        if (merit := _merit(trial, design := design_for(trial))) < to_beat:
            chosen, to_beat = (trial, design), merit
    return chosen


def _least_overspend(problem: DesignProblem) -> tuple[DesignProblem, Outlook]:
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


def _is_safe(problem: DesignProblem, design: Outlook) -> bool:
    return design.quadrants == 0 or design.overrun_probability <= problem.most_overrun

"""The design to advise, and the bounds that find it without summing every other."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mpstore.analysis.design import DesignProblem
from mpstore.analysis.design_outlook import Outlook, outlook, outlooks
from mpstore.analysis.types import Bools, Floats

FRACTIONS = (1 / 2, 1 / 4, 1 / 8, 1 / 16)
# For quadrants already collected, on a beach far dirtier than anyone thought.
_LAST_RESORTS = (1 / 32, 1 / 64, 1 / 128, 1 / 256)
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
        batch = 3 + len(seen)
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
    chosen = whole = problem, best(problem)
    if not may_split or problem.money <= 0:
        return whole

    def shortfall(trial: DesignProblem, design: Outlook) -> tuple[float, float]:
        """Of those that overrun, the smallest fraction does so least."""
        overruns = design.overrun_probability > trial.most_overrun
        return trial.fraction * overruns, float(not meets_floor(trial, design.identified))

    to_beat = (*shortfall(*whole), WORTH_SPLITTING * whole[1].loss)
    for fraction in (*FRACTIONS, *(_LAST_RESORTS if problem.in_hand.undivided_areas else ())):
        if fraction == _LAST_RESORTS[0]:
            to_beat = (*to_beat[:2], WORTH_SPLITTING * chosen[1].loss)
        trial = replace(problem, fraction=fraction)
        least = bounds(trial, np.arange(trial.most_quadrants + 1.0)).loss.min()
        if (0, 0, least) >= to_beat:
            break  # a smaller fraction has no lower a bound
        design = best(trial)
        if (merit := (*shortfall(trial, design), design.loss)) < to_beat:
            chosen, to_beat = (trial, design), merit
    return chosen


def meets_floor(problem: DesignProblem, identified: Floats | float) -> Bools:
    return np.greater_equal(identified, problem.aims.min_identified * (1 - TOLERANCE))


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

"""The design to advise, and the bounds that find it without summing every other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mpstore.analysis.design import DesignProblem
from mpstore.analysis.design_outlook import Outlook, outlook, outlooks
from mpstore.analysis.types import Bools, Floats

MOST_OVERRUN = 0.5
# The sums' own error, relative to a mean or a loss.
TOLERANCE = 1e-5


class Bounds(NamedTuple):
    """What designs can give at best."""

    loss: Floats
    identified: Floats


def choose(problem: DesignProblem, designs: Sequence[Outlook]) -> Outlook:
    """The least loss among the safe designs that meet the floor, or else come nearest to it."""
    safe = [design for design in designs if _is_safe(design)]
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
        if any(map(_is_safe, seen)):
            leader = choose(problem, seen)
            if meets_floor(problem, leader.identified):
                rivals = reaches & (bound.loss <= leader.loss * (1 + TOLERANCE))
            else:
                rivals = bound.identified >= leader.identified * (1 - 2 * TOLERANCE)
            order = order[rivals[order]]
    return choose(problem, seen)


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

    # A median lies within a standard deviation of the mean.
    excess = (1 + 1 / problem.shape_now) * (1 + 1 / problem.total_size(more)) - 1
    counting = (mean - np.sqrt(mean + excess * mean**2)) * problem.costs.per_count
    return Bounds(np.where((more > 0) & (counting > left), np.inf, loss), identified)


def _is_safe(design: Outlook) -> bool:
    return design.quadrants == 0 or design.overrun_probability <= MOST_OVERRUN

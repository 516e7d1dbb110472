"""One budget over several sites: the division, in equal steps, with the least total loss.

Summing every site's designs at every budget would be slow. So each starts as a lower bound, and is
summed only if, at the going price of a step, it could be part of the best division.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from mpstore.analysis.design import DesignProblem
from mpstore.analysis.design_choice import TOLERANCE, best, meets_floor
from mpstore.analysis.design_outlook import Outlook, batches, rough_totals
from mpstore.analysis.types import Floats

# The total loss is flat near its least, so finer steps would gain almost nothing.
MOST_STEPS = 100
MOST_STEPS_ON_AVERAGE = 16
MOST_STEPS_TO_ONE_SITE = 400
# Missing the floor on identifications counts as much as not visiting, so floors come first.
_MISSED_FLOOR = 1.0


def divide(sites: Sequence[DesignProblem], total: float) -> list[tuple[DesignProblem, Outlook]]:
    """Each site on its part of the total, with its best design. Their own budgets are ignored.

    A step is about one quadrant's cost, or larger where the total is large.
    """
    quadrants = math.floor(total / min(site.quadrant_cost for site in sites) * (1 + 1e-12))
    steps = max(1, min(quadrants, max(MOST_STEPS, MOST_STEPS_ON_AVERAGE * len(sites))))
    budgets = total * np.arange(min(steps, MOST_STEPS_TO_ONE_SITE) + 1) / steps

    @cache
    def design(site: DesignProblem, taken: int) -> tuple[DesignProblem, Outlook]:
        funded = replace(site, budget=float(budgets[taken]))
        return funded, best(funded)

    @cache
    def at_least(site: DesignProblem, start: int, stop: int) -> Floats:
        return _least_losses(site, budgets[start:stop])

    # A site's losses are 0 beyond its `reach`, and bounds up to there, until they are `summed`.
    losses = np.zeros((len(sites), len(budgets)))
    summed = np.zeros(losses.shape, dtype=bool)
    reach = [0] * len(sites)

    def refine(row: int, taken: int) -> None:
        if taken >= reach[row]:
            start, stop = reach[row], max(2 * reach[row], 3 * steps // len(sites) + 1)
            losses[row, start:stop], reach[row] = at_least(sites[row], start, stop), stop
        else:
            site, chosen = design(sites[row], taken)
            losses[row, taken] = chosen.loss + _penalty(site, chosen.identified)
            summed[row, taken] = True

    allowance = 0.0
    while True:
        price = _price(losses, steps)
        priced = losses + price * np.arange(len(budgets))
        least = priced.min(axis=1)
        possible = priced <= least[:, None] + allowance
        unsure = possible & ~summed
        for row in np.flatnonzero(unsure.any(axis=1)).tolist():
            parts = np.flatnonzero(unsure[row]).tolist()
            for taken in parts if parts[-1] < reach[row] else parts[-1:]:
                refine(row, taken)
        if unsure.any():
            continue
        division = _least_total(np.where(possible, losses, np.inf), steps)
        # A division that uses a part beyond the allowance has a gap larger than the allowance.
        gap = losses[range(len(sites)), division].sum() - (least.sum() - price * steps)
        if gap <= allowance + 1e-10:
            return [design(site, part) for site, part in zip(sites, division, strict=True)]
        allowance = min(gap, max(2 * allowance, price / 64))


def _least_losses(site: DesignProblem, budgets: Floats) -> Floats:
    """A lower bound on the site's loss at each budget: each range of totals at its cheapest."""
    funded = [replace(site, budget=budget) for budget in budgets.tolist()]
    money = np.array([each.money for each in funded])
    least: Floats = np.full(len(budgets), 1 + _penalty(site, 0))
    for batch in batches(range(1, funded[-1].most_quadrants + 1)):
        more = np.array(batch, dtype=float)
        totals = rough_totals(site, more)
        able = money >= batch[0] * site.quadrant_cost
        # The axes are budget, design and range of totals.
        left = money[able, None, None] - more[:, None] * site.quadrant_cost
        identified = np.minimum(totals.mean, site.identifiable(left, totals.first))
        overruns = totals.first * site.costs.per_count > left
        composition, mean_identified, overrun = (
            np.vecdot(values, totals.chances)
            for values in (site.composition_loss(identified), identified, overruns)
        )
        loss = site.loss(site.abundance_loss(more), composition) + _penalty(site, mean_identified)
        loss[overrun > site.most_overrun + TOLERANCE] = np.inf
        least[able] = np.minimum(least[able], loss.min(axis=1))
    return least * (1 - TOLERANCE)


def _penalty(site: DesignProblem, identified: Floats | float) -> Floats:
    return np.where(meets_floor(site, identified), 0.0, _MISSED_FLOOR)


def _price(losses: Floats, steps: int) -> float:
    """The lowest loss to charge for a step at which the sites take no more than there are."""
    taken = np.arange(losses.shape[1])
    low, high = 1e-15, 1 + _MISSED_FLOOR
    while high > low * (1 + 1e-6):
        middle = math.sqrt(low * high)
        too_many = (losses + middle * taken).argmin(axis=1).sum() > steps
        low, high = (middle, high) if too_many else (low, middle)
    return high


def _least_total(losses: Floats, steps: int) -> list[int]:
    """Each site's steps, by dynamic programming over the finite losses."""
    totals = np.zeros(steps + 1)
    choices = []
    for row in losses:
        new, choice = np.full(steps + 1, np.inf), np.zeros(steps + 1, dtype=np.int16)
        for part in np.flatnonzero(np.isfinite(row)):
            trial = totals[: steps + 1 - part] + row[part]
            better = trial < new[part:]
            new[part:][better], choice[part:][better] = trial[better], part
        totals = new
        choices.append(choice)
    division = []
    for choice in reversed(choices):
        division.append(int(choice[steps]))
        steps -= division[-1]
    return division[::-1]

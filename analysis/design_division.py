"""One budget over several sites: the division, in equal steps, with the least total loss.

Summing every site's designs at every budget would be slow. So each starts as a lower bound, and is
summed only if, at the going price of a step, it could be part of the best division.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from mpstore.analysis.design import Problem
from mpstore.analysis.design_choice import TOLERANCE, best, bounds, meets_floor
from mpstore.analysis.design_outlook import Outlook
from mpstore.analysis.types import Floats, Ints

MOST_STEPS_ON_AVERAGE = 40
MOST_STEPS_TO_ONE_SITE = 400
# Missing the floor on identifications counts as much as not visiting, so floors come first.
_MISSED_FLOOR = 1.0
_RANGES = 64


def divide(sites: Sequence[Problem], total: float) -> list[tuple[Problem, Outlook]]:
    """Each site on its part of the total, with its best design. Their own budgets are ignored.

    A step is about one quadrant's cost, or larger where the total is large.
    """
    quadrants = math.floor(total / min(site.quadrant_cost for site in sites) * (1 + 1e-12))
    steps = max(1, min(quadrants, MOST_STEPS_ON_AVERAGE * len(sites)))
    budgets = total * np.arange(min(steps, MOST_STEPS_TO_ONE_SITE) + 1) / steps

    @cache
    def design(site: Problem, taken: int) -> tuple[Problem, Outlook]:
        funded = replace(site, budget=float(budgets[taken]))
        return funded, best(funded)

    at_best = {site: _least_losses(site, budgets) for site in set(sites)}
    losses = np.array([at_best[site] for site in sites])
    summed = np.zeros(losses.shape, dtype=bool)

    def add_up(rows: Ints, columns: Ints) -> None:
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            site, chosen = design(sites[row], column)
            missed = not meets_floor(site, chosen.identified)
            losses[row, column], summed[row, column] = chosen.loss + missed * _MISSED_FLOOR, True

    every = np.arange(len(sites))
    while True:
        price = _price(losses, steps)
        priced = losses + price * np.arange(len(budgets))
        taken = priced.argmin(axis=1)
        unsure = ~summed[every, taken]
        if not unsure.any():
            break
        add_up(every[unsure], taken[unsure])

    # No division beats this one by more than the price of the steps that it leaves unspent.
    regret = priced - priced.min(axis=1, keepdims=True)
    possible = regret <= price * (steps - taken.sum())
    add_up(*np.nonzero(possible & ~summed))
    division = _least_total(np.where(possible, losses, np.inf), steps)
    return [design(site, part) for site, part in zip(sites, division, strict=True)]


def _least_losses(site: Problem, budgets: Floats) -> Floats:
    """A lower bound on the site's loss at each budget."""
    money = budgets[:, None] * (1 + 1e-12) - site.costs.fixed
    designs = np.floor(np.maximum(money, 0) / site.quadrant_cost) + 1
    edges = np.floor(designs * np.arange(_RANGES + 1) / _RANGES)
    bound = bounds(site, money, edges[:, :-1], np.maximum(edges[:, 1:] - 1, edges[:, :-1]))
    losses: Floats = bound.loss + ~meets_floor(site, bound.identified) * _MISSED_FLOOR
    least: Floats = losses.min(axis=1) * (1 - TOLERANCE)
    return least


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

"""Whole campaigns on made-up patchy beaches: following `next`, REMARCO, or the published design.

All have the same budget, meet the same beaches and use the same estimators, so that only
the design differs.
"""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from mpstore.analysis.abundance import Samples, patchy_posterior
from mpstore.planning.next_step import Fieldwork, next_step
from mpstore.planning.settings import DesignSettings

AREA, SHAPE, PATCHINESS = 0.0625, 3, 2
COUNT_COST, ID_COST = 5e-5 / AREA, 3e-3 / AREA
PRIOR = np.array([0.5, *[0.05] * 10])
PRIOR_VARIANCE = (PRIOR * (1 - PRIOR)).sum() / 2


def simulate(expect, budget, published_quadrants, dirtiness, campaigns, seed):
    """Per design: the mean abundance loss, composition loss, their mean, and the mean cost.

    As in the plan, each squared error is relative to the prior's variance.
    """
    random = np.random.default_rng(seed)
    settings = DesignSettings(expect=expect, budget_quadrants=budget)
    results = defaultdict(list)
    for _ in range(campaigns):
        rate = dirtiness * random.gamma(SHAPE, expect / (SHAPE - 1))
        counts = random.poisson(random.gamma(PATCHINESS, rate * AREA / PATCHINESS, budget))
        shares = random.dirichlet(PRIOR)
        polymers = random.choice(len(PRIOR), int(budget / ID_COST), p=shares)
        designs = {
            "next": follow_next(settings, counts, at_a_time=3),
            "next, all at once": follow_next(settings, counts, at_a_time=budget),
            "REMARCO": spend_the_rest(budget, counts[:5]),
            "published": spend_the_rest(budget, counts[:published_quadrants]),
        }
        for name, (found, identified) in designs.items():
            estimate = posterior(tuple(found)).interval().point
            tallies = np.bincount(polymers[:identified], minlength=len(PRIOR))
            share_errors = (PRIOR + tallies) / (1 + identified) - shares
            abundance = SHAPE * (estimate / rate - 1) ** 2
            composition = (share_errors**2).sum() / PRIOR_VARIANCE
            cost = len(found) + COUNT_COST * found.sum() + ID_COST * identified
            results[name].append((abundance, composition, (abundance + composition) / 2, cost))
    keys = ("abundance", "composition", "loss", "cost")
    return {
        name: dict(zip(keys, np.mean(rows, axis=0), strict=True)) for name, rows in results.items()
    }


def follow_next(settings, counts, at_a_time):
    """Collect and count some of what is advised, and ask again, until it is time to identify."""
    found, step = counts[:0], next_step(settings, Fieldwork())
    while step.more_quadrants:
        assert step.more_quadrants <= step.budget_left + 1e-9
        found = counts[: len(found) + min(step.more_quadrants, at_a_time)]
        step = next_step(settings, counted(found))
    assert step.identify * ID_COST <= max(step.budget_left, 0) + 1e-9
    return found, step.identify


def spend_the_rest(budget, found):
    left = budget - len(found) - COUNT_COST * found.sum()
    return found, int(np.clip(left / ID_COST + 1e-9, 0, found.sum()))


@lru_cache(maxsize=16)
def posterior(counts):
    return patchy_posterior(Samples(counts, [AREA] * len(counts)))


def counted(counts):
    """The fieldwork of a site whose quadrants are all counted, with nothing yet identified."""
    areas, estimate = [AREA] * len(counts), posterior(tuple(counts))
    return Fieldwork(
        areas, areas, [], int(sum(counts)), 0, 0, estimate.interval().point, estimate.patchiness
    )

"""Whole campaigns on made-up patchy beaches: following `next`, REMARCO, or the published design.

All have the same budget, meet the same beaches and use the same estimators, so that only
the design differs.
"""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np

from mpstore.analysis.abundance import Samples, patchy_posterior
from mpstore.analysis.draw import draw_particles
from mpstore.planning.next_step import Fieldwork, next_step
from mpstore.planning.plan import plan
from mpstore.planning.problem import costs_of
from mpstore.planning.settings import DesignSettings

AREA, SHAPE, PATCHINESS, STRENGTH = 0.0625, 3, 2, 8
COUNT_COST, ID_COST = 5e-5 / AREA, 3e-3 / AREA
PRIOR = np.array([0.5, *[0.05] * 10])
PRIOR_VARIANCE = (PRIOR * (1 - PRIOR)).sum() / 2
USUAL = {"expect": 200, "budget_quadrants": 12}
COSTS = {"budget": 40, "fixed_cost": 4, "quadrant_cost": 2, "count_cost": 0.01, "id_cost": 0.1}
WAYS = {"next": 3, "next, all at once": 10_000}


def simulate(design, dirtiness, campaigns, seed, ways=WAYS):
    """Per design, the means of: both losses, their mean, the cost, overruns, and squared errors.

    As in the plan, a loss is a squared error relative to the prior's variance. The errors are
    abundance's relative one, and that of a share that is truly one half.
    """
    random = np.random.default_rng(seed)
    settings = DesignSettings(**design)
    rivals = {one.design: one.outcome.quadrants for one in plan(**design).comparison}
    results = defaultdict(list)
    for _ in range(campaigns):
        rate = dirtiness * random.gamma(SHAPE, settings.expect / (SHAPE - 1))
        wholes = random.poisson(random.gamma(PATCHINESS, rate * AREA / PATCHINESS, 40))
        shares = random.dirichlet(PRIOR)
        own = np.array([random.dirichlet(STRENGTH * shares + 1e-9) for _ in wholes])
        halves = random.beta(STRENGTH / 2, STRENGTH / 2, len(wholes))
        done = {name: follow_next(settings, wholes, n, random) for name, n in ways.items()}
        done["REMARCO"] = spend_the_rest(settings, wholes[: rivals["REMARCO"]])
        done["published"] = spend_the_rest(settings, wholes[: max(rivals["published Poisson"], 1)])
        for name, (counts, fractions, identified) in done.items():
            drawn = _drawn(counts, fractions, identified)
            tallies = sum(map(random.multinomial, drawn, own, strict=False))
            errors = (PRIOR + tallies) / (1 + identified) - shares
            half = (0.5 + random.binomial(drawn, halves[: len(drawn)]).sum()) / (1 + identified)
            relative = posterior(counts, fractions).interval().point / rate - 1
            losses = SHAPE * relative**2, (errors**2).sum() / PRIOR_VARIANCE
            cost = _cost(settings, counts, identified)
            overran = cost > settings.value(settings.budget_name) + 1e-9
            results[name].append(
                (*losses, sum(losses) / 2, cost, overran, relative**2, (half - 0.5) ** 2)
            )
    keys = ("abundance", "composition", "loss", "cost", "overran", "abundance²", "share²")
    return {
        name: dict(zip(keys, np.mean(rows, axis=0), strict=True)) for name, rows in results.items()
    }


def follow_next(settings, wholes, at_a_time, random):
    """Collect some of what is advised, and count them one by one, until it is time to identify."""
    counts, fractions, collected = (), (), 0
    while True:
        step = _advice(settings, counts, fractions, collected)
        if len(counts) < collected:
            counts += (int(random.binomial(wholes[len(counts)], step.fraction_counted)),)
            fractions += (step.fraction_counted,)
        elif step.more_quadrants:
            collected += min(step.more_quadrants, at_a_time)
        else:
            return counts, fractions, step.identify


def spend_the_rest(settings, wholes):
    counts = tuple(wholes.tolist())
    left = settings.value(settings.budget_name) - _cost(settings, counts, 0)
    identified = np.clip(left / costs_of(settings).per_id + 1e-9, 0, sum(counts))
    return counts, (1,) * len(counts), int(identified)


@lru_cache(maxsize=64)
def posterior(counts, fractions, area=AREA):
    return patchy_posterior(Samples(counts, area * np.array(fractions)))


def counted(counts, fractions=None, area=AREA):
    """The fieldwork of a site whose quadrants are all counted, with nothing yet identified."""
    fractions = tuple(fractions or [1] * len(counts))
    estimate = posterior(tuple(counts), fractions, area)
    return Fieldwork(
        [area] * len(counts),
        [area * fraction for fraction in fractions],
        particles=int(sum(counts)),
        rate=estimate.interval().point,
        patchiness=estimate.patchiness,
        counts=counts,
    )


@lru_cache(maxsize=4096)
def _advice(settings, counts, fractions, collected):
    area = settings.size
    fieldwork = counted(counts, fractions, area) if counts else Fieldwork()
    waiting = [area] * (collected - len(counts))
    return next_step(
        settings, replace(fieldwork, collected_areas=[area] * collected, undivided_areas=waiting)
    )


def _cost(settings, counts, identified):
    costs = costs_of(settings)
    return costs.fixed + costs.of(len(counts), settings.size * len(counts), sum(counts), identified)


def _drawn(counts, fractions, identified):
    numbered = dict(enumerate(counts))
    weights = dict(enumerate(np.divide(counts, fractions)))
    drawn = draw_particles(numbered, {}, 0, identified, "", weights)
    return [len(drawn.get(n, ())) for n in numbered]

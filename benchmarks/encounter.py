"""The exact replicated-total check, against simulating it as Erismann et al. do."""

from collections.abc import Iterator

import numpy as np
from scipy import stats

from benchmarks.timing import Result, best_of
from mpstore.analysis.encounter import scaled_prior
from mpstore.analysis.prior_checks import replicated_total

REPEATS = 1000
TIMED_REPEATS = 20  # every repeat costs the same, so the rest are extrapolated


def results() -> Iterator[Result]:
    # Made up, at the size of the paper's pool: 250 surveys of 38 sites.
    random = np.random.default_rng(0)
    surveys = 1 + random.multinomial(250 - 38, random.dirichlet(np.ones(38)))[:, None]
    found = random.binomial(surveys, random.beta(4, 6, surveys.shape))
    posterior = scaled_prior(found.sum(), surveys.sum()).updated(found, surveys)
    chances = [stats.beta(a, b) for a, b in zip(posterior.a.flat, posterior.b.flat, strict=True)]

    def simulate() -> list[int]:
        return [
            sum(
                stats.binom.rvs(1, chance.rvs())
                for chance, times in zip(chances, surveys.flat, strict=True)
                for _ in range(times)
            )
            for _ in range(TIMED_REPEATS)
        ]

    def exact() -> list[tuple[float, float, float]]:
        [check] = replicated_total(posterior, found, surveys)
        return [(total.mean, total.variance, total.tail_probability) for total in check]

    simulated = best_of(simulate, runs=3) * REPEATS / TIMED_REPEATS
    yield Result(
        "replicated total, against 1,000 repeats drawn through scipy.stats",
        simulated / best_of(exact),
        "times faster",
        at_least=1000,
    )

"""Each site's own rate: its exact likelihood, times what the other sites say of a beach.

A normal approximation would miss the lopsided likelihood of one or two samples.
"""

from collections.abc import Iterator

import numpy as np

from mpstore.analysis._grid import Marginal, marginals, nodes, relative
from mpstore.analysis._mixture import Mixture
from mpstore.analysis._tables import tabulate
from mpstore.analysis._terms import Posterior, Term
from mpstore.analysis.abundance import Samples
from mpstore.analysis.types import Floats

_GRID = 65
_ROOM = 1.5
_LEAST_KEPT = 1e-3
_EXPOSURES_AT_ONCE = 64


def own_rates(fitted: Posterior, sites: list[Samples]) -> Iterator[Marginal]:
    """Each site's log rate, from a fit of the sites alone."""
    assert fitted.sizes is not None
    between = fitted.sds[Term.SITE] ** 2
    typical, doubt = fitted.means[:, 0], fitted.covariances[:, 0, 0]
    for samples, mean, variance in zip(
        sites, fitted.cell_means.T, fitted.cell_variances.T, strict=True
    ):
        # The site's variance is leaning × between + leaning² × doubt. That shows what it added
        # to the typical beach, which is taken out again so that it does not count twice.
        leaning = 2 * variance / (between + np.sqrt(between**2 + 4 * doubt * variance))
        doubt_without = 1 / np.maximum(1 / doubt - (1 - leaning) / between, _LEAST_KEPT / doubt)
        centre = typical - doubt_without * (mean - typical) / between
        window = Mixture(fitted.weights, mean, _ROOM * variance).window()
        [at], [widths] = nodes(window[None], _GRID)
        log_prior = -((at - centre[:, None]) ** 2) / (2 * (between + doubt_without)[:, None])
        mass = relative(log_prior + _log_likelihood(samples, at, fitted.sizes), 1) * widths
        yield from marginals(
            window[None], tabulate((fitted.weights / mass.sum(axis=1) @ mass)[None])
        )


def _log_likelihood(samples: Samples, log_rates: Floats, sizes: Floats) -> Floats:
    """Nodes × rates, but for a constant at each node."""
    exposures, kinds, repeats = np.unique(
        samples.exposures, return_inverse=True, return_counts=True
    )
    totals = np.bincount(kinds, samples.counts)
    odds_per_unit = np.exp(log_rates - np.log(sizes)[:, None])
    total = np.tile(totals.sum() * log_rates, (len(sizes), 1))
    for start in range(0, len(exposures), _EXPOSURES_AT_ONCE):
        some = slice(start, start + _EXPOSURES_AT_ONCE)
        terms = odds_per_unit[:, None] * exposures[some, None]
        terms += 1
        total -= np.vecmat(totals[some] + sizes[:, None] * repeats[some], np.log(terms, out=terms))
    return total

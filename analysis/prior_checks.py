"""Comparing priors on the records: Bayes factors, replicated totals and forecast scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, gammaln, xlog1py, xlogy

from mpstore.analysis.batches import batches
from mpstore.analysis.encounter import Beta, Evidence, hits_and_misses
from mpstore.analysis.forecasts import History, Prior
from mpstore.analysis.pool import log_evidence, shared_betas
from mpstore.analysis.types import Bools, Floats, Ints

# Totals less likely than this are dropped while convolving, which keeps large pools quick.
_NEGLIGIBLE = 1e-30
_UNLIKELY_BETA = 1e-6


def log_marginal(prior: Beta, found: ArrayLike, surveys: ArrayLike) -> Floats:
    """The log probability of each tally. A Bayes factor is exp of the difference of two."""
    hits, misses = hits_and_misses(found, surveys)
    kernel = betaln(prior.a + hits, prior.b + misses) - betaln(prior.a, prior.b)
    return _log_orders(hits, misses) + kernel


def learned_log_marginal(evidence: Evidence, members: Bools) -> Floats:
    """`log_marginal` under `learned`, for places × targets. `members` is places × sites.

    Each place's tally is predicted from the rest of the pool, so that none of its surveys counts
    twice. Nothing is aged: a discounted tally has no probability.
    """
    inside = np.asarray(members, dtype=bool)
    found, surveys = inside @ evidence.found, inside @ evidence.surveys
    result = _log_orders(found, surveys - found)
    for target in range(found.shape[1]):
        for some in batches(*inside.shape):
            others = ~inside[some].T
            rest_found = others * evidence.found[:, target, None]
            rest_surveys = others * evidence.surveys[:, target, None]
            result[some, target] += log_evidence(
                np.vstack([rest_found, found[some, target]]),
                np.vstack([rest_surveys, surveys[some, target]]),
            ) - log_evidence(rest_found, rest_surveys)
    return result


def _log_orders(hits: Floats, misses: Floats) -> Floats:
    return gammaln(hits + misses + 1) - gammaln(hits + 1) - gammaln(misses + 1)


@dataclass(frozen=True)
class Total:
    """How many surveys would find the target if all were repeated, beside how many did."""

    probabilities: Floats  # of 0, 1, 2, … surveys
    observed: int

    @property
    def mean(self) -> float:
        return float(self.probabilities @ np.arange(len(self.probabilities)))

    @property
    def variance(self) -> float:
        return float(self.probabilities @ (np.arange(len(self.probabilities)) - self.mean) ** 2)

    @property
    def tail_probability(self) -> float:
        """Twice the smaller tail at the observed total: near 0 where the model does not fit."""
        at_most = self.probabilities[: self.observed + 1].sum()
        at_least = self.probabilities[self.observed :].sum()
        return float(min(1, 2 * at_most, 2 * at_least))


class Replication(NamedTuple):
    fresh_chance_per_survey: Total  # as Erismann et al. draw it, which understates the spread
    one_chance_per_site: Total


def replicated_total(posterior: Beta, found: ArrayLike, surveys: ArrayLike) -> list[Replication]:
    """For each target of sites × targets, the exact distribution of the total found.

    The sites' posteriors are taken to be independent.
    """
    hits, misses = hits_and_misses(found, surveys)
    a, b, hits, misses = np.broadcast_arrays(posterior.a, posterior.b, hits, misses)
    replications = []
    for target, mean in enumerate(Beta(a, b).mean.T):
        tallies = _Tallies(hits[:, target] + misses[:, target])
        per_site = tallies.beta_binomial(a[:, target], b[:, target])
        replications.append(_replication(tallies.binomial(mean), per_site, hits[:, target]))
    return replications


def learned_replicated_total(evidence: Evidence) -> list[Replication]:
    """`replicated_total` under `learned`, whose sites are independent only given the pool's Beta.

    Nothing is aged, since the old surveys are repeated as much as the new.
    """
    replications = []
    for found, surveys in zip(evidence.found.T, evidence.surveys.T, strict=True):
        shared, probability = shared_betas(found, surveys)
        likely = probability > _UNLIKELY_BETA
        weights = probability[likely] / probability[likely].sum()
        given = Beta(shared.a[likely, None], shared.b[likely, None]).updated(found, surveys)
        tallies = _Tallies(surveys)
        fresh = tallies.binomial(weights @ given.mean)
        mixture = np.zeros_like(fresh)
        for weight, a, b in zip(weights, given.a, given.b, strict=True):
            mixture += weight * tallies.beta_binomial(a, b)
        replications.append(_replication(fresh, mixture, found))
    return replications


def _replication(fresh: Floats, per_site: Floats, found: Floats) -> Replication:
    return Replication(Total(fresh, int(found.sum())), Total(per_site, int(found.sum())))


class _Tallies:
    """Every tally that each site's surveys could give, and the distributions of their total."""

    def __init__(self, surveys: Floats) -> None:
        self._surveys = surveys
        sizes = surveys.astype(int) + 1
        self._site = np.repeat(np.arange(len(surveys)), sizes)
        self._ends = np.cumsum(sizes)
        self._misses = self._ends[self._site] - 1.0 - np.arange(len(self._site))
        self._hits = surveys[self._site] - self._misses
        self._log_orders = _log_orders(self._hits, self._misses)

    def binomial(self, chance: Floats) -> Floats:
        each = chance[self._site]
        return self._total(xlogy(self._hits, each) + xlog1py(self._misses, -each))

    def beta_binomial(self, a: Floats, b: Floats) -> Floats:
        ends = gammaln(a[self._site] + self._hits) + gammaln(b[self._site] + self._misses)
        return self._total(ends - (gammaln(a + b + self._surveys) + betaln(a, b))[self._site])

    def _total(self, log_each_order: Floats) -> Floats:
        least, bulk = 0, np.ones(1)
        for site in np.split(np.exp(self._log_orders + log_each_order), self._ends)[:-1]:
            bulk = np.convolve(bulk, site)
            kept = bulk > _NEGLIGIBLE
            first, end = int(kept.argmax()), len(bulk) - kept[::-1].argmax()
            least, bulk = least + first, bulk[first:end]
        return np.pad(bulk, (least, int(self._surveys.sum()) + 1 - least - len(bulk)))


class Scores(NamedTuple):
    """For each target: surveys forecast, and the mean scores (lower is better; NaN with none)."""

    surveys: Ints
    log_loss: Floats
    brier: Floats


def forecast_scores(
    site: Ints,
    day: Ints,
    found: ArrayLike,
    surveys: ArrayLike,
    sites: int,
    priors: Mapping[str, Prior],
    tally: Bools | None = None,
) -> dict[str, Scores]:
    """Score each named prior on forecasting every survey from earlier dates only.

    The rows are `gather`'s. A target's first date is not scored, having nothing before it. Nor
    are tallies, which only inform later forecasts: rows of several surveys, or marked in `tally`.
    """
    hits, misses = hits_and_misses(found, surveys)
    looked = hits + misses
    targets = looked.shape[1]
    scorable = looked == 1 if tally is None else (looked == 1) & ~tally[:, None]
    scores = {
        name: Scores(np.zeros(targets, dtype=np.int64), *np.full((2, targets), np.nan))
        for name in priors
    }
    for target in np.flatnonzero(scorable.any(axis=0)):
        history = History(site, day, hits[:, target], looked[:, target], sites)
        scored = scorable[history.rows, target] & (history.date > 0)
        if not scored.any():
            continue
        was_found = hits[history.rows, target][scored] > 0
        for name, prior in priors.items():
            chance = history.forecasts(prior)[scored]
            given = np.where(was_found, chance, 1 - chance)
            scores[name].surveys[target] = len(given)
            scores[name].log_loss[target] = -np.log(given).mean()
            scores[name].brier[target] = ((1 - given) ** 2).mean()
    return scores

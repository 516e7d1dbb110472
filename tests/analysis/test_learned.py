"""The `learned` prior on made-up pools, against brute force and simulation."""

from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.special import betaln, expit, gammaln, logsumexp, softmax

from mpstore.analysis.encounter import Evidence, gather
from mpstore.analysis.learned import learned_posteriors, learned_prior, learned_regions
from mpstore.analysis.pool import _Counts
from mpstore.analysis.prior_checks import learned_log_marginal, learned_replicated_total


def evidence_of(sites):
    """From each site's found, surveys and the weight of its surveys."""
    found, surveys, weight = np.array(sites, dtype=float).T[..., None]
    return Evidence(found, surveys, found * weight, surveys * weight)


def brute_force(sites):
    """a, b and their probability, on one fixed, fine grid."""
    log_strength, logit = np.linspace(-11, 13, 161)[:, None], np.linspace(-24, 24, 1601)
    a, b = np.exp(log_strength) * expit(logit), np.exp(log_strength) * expit(-logit)
    plain = aged = stats.logistic.logpdf(logit)
    log_beta = cache(lambda hits, misses: betaln(a + hits, b + misses))
    for (t, n, w), times in Counter(sites).items():
        plain = plain + times * (log_beta(t, n - t) - log_beta(0, 0))
        aged = aged + times * (log_beta(w * t, w * (n - t)) - log_beta(0, 0))
    strengths = logsumexp(plain, axis=1) + stats.norm.logpdf(log_strength[:, 0], np.log(5), 1.5)
    probability = softmax(strengths)[:, None] * softmax(aged, axis=1)
    return a, b, probability


MIXED = [(3, 11, 0.5), (0, 2, 1), (9, 13, 0.2), (10, 12, 0.9), (1, 13, 0.1), (0, 0, 1)]
POOLS = {
    "mixed": MIXED,
    "no surveys": [(0, 0, 1)],
    "one site": [(1, 1, 1)],
    "never found": [(0, 6, 0.5)] * 30 + [(0, 0, 1)],
    "always found": [(6, 6, 0.5)] * 30 + [(0, 0, 1)],
    "2,000 surveys": [(700, 2000, 0.3), (1, 2, 1), (0, 0, 1)],
    "rare": [(0, 60, 0.4)] * 497 + [(1, 60, 0.4)] * 3 + [(0, 0, 1)],
    "ubiquitous": [(60, 60, 0.4)] * 499 + [(59, 60, 1)],
    "all or nothing": [(0, 30, 1), (30, 30, 0.5)] * 200 + [(0, 0, 1)],
    "alike": [(600, 2000, 0.5), (610, 2000, 0.5)] * 7 + [(0, 0, 1)],
    "narrow": [(10, 60, 0.5), (25, 60, 0.3), (45, 60, 0.9)] * 150 + [(0, 0, 1)],
}


@pytest.mark.parametrize("name", POOLS)
def test_posteriors_agree_with_brute_force(name):
    sites = POOLS[name]
    a, b, probability = brute_force(sites)
    posterior = learned_posteriors(evidence_of(sites))
    for t, n, w in set(sites):
        size = a + b + w * n
        mean = (probability * (a + w * t) / size).sum()
        square = (probability * (a + w * t) * (a + w * t + 1) / size / (size + 1)).sum()
        site = sites.index((t, n, w)), 0
        assert posterior.mean[site] == pytest.approx(mean, rel=2e-3)
        assert 1 - posterior.mean[site] == pytest.approx(1 - mean, rel=2e-3)
        assert posterior.variance[site] == pytest.approx(square - mean**2, rel=5e-3)


def test_a_site_never_surveyed_gets_the_pools_prediction():
    prior, posterior = learned_prior(evidence_of(MIXED)), learned_posteriors(evidence_of(MIXED))
    assert [posterior.a[-1], posterior.b[-1]] == pytest.approx(np.array([prior.a, prior.b]))


def test_outside_places_move_neither_the_pool_nor_each_other():
    pool, prior = evidence_of(MIXED), learned_prior(evidence_of(MIXED))
    outside = learned_posteriors(pool, of=evidence_of([(9, 14, 0.5), (900, 900, 1)]))
    assert outside.mean[0] == pytest.approx((prior.a + 4.5) / (prior.a + prior.b + 7))


def test_regions_agree_with_drawing_their_sites_chances():
    a, b, probability = brute_force(MIXED)
    evidence, random = evidence_of(MIXED), np.random.default_rng(1)
    drawn = random.choice(a.size, 200_000, p=probability.ravel())
    found, surveys = evidence.weighted_found, evidence.weighted_surveys
    chances = random.beta(a.flat[drawn] + found, b.flat[drawn] + surveys - found)
    members = np.array([[1, 1, 1, 1, 1, 1], [0, 1, 1, 0, 1, 0]], dtype=bool)
    weights = members * surveys.T
    averages = weights @ chances / weights.sum(axis=1, keepdims=True)
    regions = learned_regions(evidence, members)
    assert regions.mean[:, 0] == pytest.approx(averages.mean(axis=1), rel=0.005)
    assert regions.variance[:, 0] == pytest.approx(averages.var(axis=1), rel=0.015)


def test_a_region_of_one_site_equals_that_site():
    regions = learned_regions(evidence_of(MIXED), np.eye(len(MIXED), dtype=bool))
    sites = learned_posteriors(evidence_of(MIXED))
    assert regions.a == pytest.approx(sites.a)
    assert regions.b == pytest.approx(sites.b)


def test_a_places_marginal_likelihood_is_its_prediction_from_the_rest():
    members = np.array([[1, 0, 0, 0, 0, 0], [0, 1, 1, 0, 0, 0], [1] * 6], dtype=bool)
    results = learned_log_marginal(evidence_of(MIXED), members)
    for inside, result in zip(members, results, strict=True):
        rest = [(t, n, 1) for t, n, _ in np.array(MIXED)[~inside]]
        a, b, probability = brute_force([*rest, (0, 0, 1)])
        t, n, _ = np.array(MIXED)[inside].sum(axis=0)
        predicted = (probability * stats.betabinom.pmf(t, n, a, b)).sum()
        assert np.exp(result[0]) == pytest.approx(predicted, rel=1e-3)


def test_the_replicated_total_keeps_the_doubt_that_sites_share():
    sites = [(1, 2, 1), (0, 2, 1), (2, 3, 1)] * 8
    a, b, probability = brute_force(sites)
    evidence, random = evidence_of([(t, n, 0.3) for t, n, _ in sites]), np.random.default_rng(2)
    drawn = random.choice(a.size, 100_000, p=probability.ravel())
    found, surveys = evidence.found, evidence.surveys
    chances = random.beta(a.flat[drawn] + found, b.flat[drawn] + surveys - found)
    totals = random.binomial(surveys.astype(int), chances).sum(axis=0)
    [check] = learned_replicated_total(evidence)
    shares = np.bincount(totals, minlength=57) / len(totals)
    assert check.one_chance_per_site.probabilities == pytest.approx(shares, abs=0.003)
    assert check.one_chance_per_site.variance == pytest.approx(totals.var(), rel=0.02)
    assert check.fresh_chance_per_survey.mean == pytest.approx(check.one_chance_per_site.mean)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(1, 60), st.integers(0, 3000))
def test_a_target_depends_on_no_other_nor_on_the_order_of_rows_and_sites(seed, sites, rows):
    random = np.random.default_rng(seed)
    site, day = random.integers(sites, size=rows), random.integers(3000, size=rows)
    looked = random.random((rows, 4)) < [1, 0.5, 1, 1]
    found = looked & (random.random((rows, 4)) < [0.002, 0.5, 0.99, 1])
    together = learned_posteriors(gather(site, day, found, looked, sites))
    order, renamed = random.permutation(rows), random.permutation(sites)
    for target in range(4):
        columns = found[order, target, None], looked[order, target, None]
        alone = learned_posteriors(gather(renamed[site[order]], day[order], *columns, sites))
        assert alone.a[renamed, 0] == pytest.approx(together.a[:, target], rel=1e-8)
        assert alone.b[renamed, 0] == pytest.approx(together.b[:, target], rel=1e-8)


@pytest.mark.parametrize("shape", [(0, 2), (3, 0)])
def test_no_sites_or_no_targets(shape):
    assert learned_posteriors(Evidence(*np.zeros((4, *shape)))).mean.shape == shape


@pytest.mark.parametrize(("a", "b"), [(2, 3), (1, 1), (0.6, 3), (8, 12)])
def test_intervals_hold_constant_chances_surveyed_as_lake_geneva_was(shared, a, b):
    visits = pd.read_csv(shared / "data/lake-geneva/surveys.csv")[["location", "date"]]
    visits = visits.drop_duplicates()
    site, names = pd.factorize(visits.location)
    day = visits.date.to_numpy(dtype="datetime64[D]").astype(int)
    random = np.random.default_rng(3)
    chance = random.beta(a, b, (len(names), 150))
    found = random.random((len(site), 150)) < chance[site]
    evidence = gather(site, day, found, np.ones_like(found), len(names))
    low, high = learned_posteriors(evidence).interval()
    held = ((low <= chance) & (chance <= high)).mean()
    assert held >= 0.85


@pytest.mark.parametrize("spread", [0.01, 0.5, 2])
def test_condensed_tallies_give_the_sum_over_every_site(spread):
    random = np.random.default_rng(0)
    tallies = random.lognormal(1, spread, (300, 4)) * (random.random((300, 4)) < [1, 0.5, 0.01, 0])
    x = np.geomspace(1e-6, 1e5, 40)
    every = (gammaln(x + tallies[..., None]) - gammaln(x)).sum(axis=0)
    assert _Counts(tallies).rise(gammaln, np.tile(x, (4, 1))) == pytest.approx(every, abs=1e-6)

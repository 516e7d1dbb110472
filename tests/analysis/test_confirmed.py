import numpy as np
import pytest
from scipy import optimize, stats

from mpstore.analysis.abundance import (
    PoissonPosterior,
    Samples,
    patchy_posterior,
    patchy_posteriors,
)
from mpstore.analysis.confirmed import confirmed_intervals


@pytest.mark.parametrize("level", [0.5, 0.9, 0.999])
@pytest.mark.parametrize(
    ("a", "b"), [(0.5, 0.5), (80.5, 20.5), (0.5, 1000.5), (100.5, 0.5), (1.05, 99.95), (5e3, 5e3)]
)
def test_a_gamma_times_its_matching_beta_is_a_gamma(a, b, level):
    (interval,) = confirmed_intervals([PoissonPosterior(a + b, 0.25)], a, b, level)
    exact = stats.gamma.ppf([(1 - level) / 2, 0.5, (1 + level) / 2], a, scale=4)
    assert interval == pytest.approx(exact, rel=0.005)


@pytest.mark.parametrize(("a", "b"), [(0.5, 3.5), (80.5, 20.5), (2000.5, 0.5)])
@pytest.mark.parametrize("counts", [[19], [0, 0, 0], [97, 202, 136, 31], [6000, 6100] * 50])
def test_agrees_with_direct_integration(counts, a, b):
    rate = patchy_posterior(Samples(counts, [0.01] * len(counts)))
    rates = rate.quantiles((np.arange(5000) + 0.5) / 5000)
    expected = [
        optimize.brentq(lambda x, p: stats.beta.cdf(x / rates, a, b).mean() - p, 0, 1e7, args=p)
        for p in (0.05, 0.5, 0.95)
    ]
    assert confirmed_intervals([rate], a, b)[0] == pytest.approx(expected, rel=0.005)


def test_a_certain_share_and_a_vanishing_one():
    rate = patchy_posterior(Samples([12, 40, 3], [0.25] * 3))
    whole, none = confirmed_intervals([rate, rate], [5, 1e-4], [0, 1e4])
    assert whole == pytest.approx(rate.interval(), rel=0.001)
    assert 0 <= none.low <= none.point <= none.high < 1e-100
    assert confirmed_intervals([], [], []) == []


@pytest.mark.parametrize("share", [0.1, 0.6, 0.95])
def test_intervals_hold_the_truth_whatever_the_batch(share):
    rng = np.random.default_rng(0)
    rate, area, k = 800, 0.0625, 2
    counts = rng.negative_binomial(k, k / (k + rate * area), (600, 5))
    identified = np.minimum(counts.sum(axis=1), 40)
    plastic = rng.binomial(identified, share)
    rates = patchy_posteriors([Samples(row, [area] * 5) for row in counts])
    a, b = plastic + 0.5, identified - plastic + 0.5
    intervals = confirmed_intervals(rates, a, b)
    low, _, high = np.transpose(intervals)
    assert low.min() > 0
    assert 0.85 <= np.mean((low <= rate * share) & (rate * share <= high)) <= 0.97
    (alone,) = confirmed_intervals([rates[333]], a[333], b[333])
    assert intervals[333] == pytest.approx(alone, rel=1e-9)

"""The EU assessment on made-up surveys."""

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from mpstore.analysis.threshold import _fit_spread, assess


def on_separate_beaches(totals):
    return assess(np.arange(len(totals)), np.array(totals, dtype=float))


def probability(site, totals):
    return assess(np.array(site), np.array(totals, dtype=float)).probability_under


def test_it_takes_forty_surveys():
    few, enough = on_separate_beaches([5] * 39), on_separate_beaches([5] * 40)
    assert (few.meets_threshold, few.more_surveys_needed) == (None, 1)
    assert (enough.meets_threshold, enough.more_surveys_needed) == (True, 0)
    assert on_separate_beaches([]) == (0, 0, None, None)


@pytest.mark.parametrize("twenty", [20, np.nextafter(20, 0)])
def test_exactly_twenty_is_not_under(twenty):
    result = on_separate_beaches([twenty] * 40)
    assert (result.median_per_100m, result.meets_threshold) == (20, False)
    assert result.probability_under < 0.001


def test_independent_surveys_give_the_sign_tests_mid_p_value():
    result = on_separate_beaches([10] * 24 + [300] * 16)
    mid_p = stats.binom.cdf(23, 40, 0.5) + stats.binom.pmf(24, 40, 0.5) / 2
    assert result.median_per_100m == 10
    assert result.probability_under == pytest.approx(mid_p, abs=0.005)


def test_four_beaches_that_differ_say_less_than_forty():
    totals = np.repeat([5.0, 8, 12, 90], 10)
    clustered = assess(np.repeat([7, 3, 11, 40], 10), totals)
    assert clustered.sites == 4
    assert 0.5 < clustered.probability_under < 0.9
    assert on_separate_beaches(totals).probability_under > 0.999


@pytest.mark.parametrize(("beaches", "between"), [(4, 1.0), (10, 1.0), (10, 0.3)])
def test_a_region_on_the_threshold_is_seldom_sure_of_either_side(beaches, between):
    random = np.random.default_rng(5)
    site = np.arange(60) % beaches
    sure = 0
    for _ in range(200):
        logs = random.normal(0, between, beaches)[site] + random.normal(0, 0.8, 60)
        sure += not 0.05 < assess(site, 20 * np.exp(logs)).probability_under < 0.95
    assert sure / 200 < 0.2  # 0.1 would be perfect


def test_one_beach_always_far_above_is_almost_surely_not_under():
    assert 0 < probability([0] * 18, np.geomspace(112, 900, 18)) < 1e-5


@pytest.mark.parametrize(("low", "bound"), [(1, 5), (19, 4)])
def test_distance_counts_only_as_far_as_the_sign_tests_bounds(low, bound):
    found = probability([0] * 7, [low] * 5 + [25 * low] * 2)
    assert found == pytest.approx(stats.binom.cdf(bound, 7, 0.5), abs=0.001)


@pytest.mark.parametrize("beaches", [2, 3])
def test_beaches_far_above_say_more_than_beaches_just_above(beaches):
    site = np.repeat(np.arange(beaches), 10)
    far = probability(site, np.tile(np.geomspace(112, 900, 10), beaches))
    near = probability(site, np.tile([21, 22, 23, 24, 25], 2 * beaches))
    assert far < 0.01 < near < 0.5
    assert near > 5 * far


@pytest.mark.parametrize(("beaches", "surveys"), [(1, 1), (1, 5000), (4, 40), (5000, 5000)])
@pytest.mark.parametrize("total", [0, 19, 19.9, 20, 20.1, 1e9])
def test_equal_totals_take_their_side_and_are_never_certain(beaches, surveys, total):
    found = probability(np.arange(surveys) % beaches, [total] * surveys)
    assert 0.5 < found < 1 if total < 20 else 0 < found < 0.5


@pytest.mark.parametrize("beaches", [1, 20, 2000])
@pytest.mark.parametrize(("low", "high", "share_low"), [(0, 25, 0.44), (18, 5000, 0.56)])
def test_many_surveys_follow_the_median_where_the_mean_log_is_across(beaches, low, high, share_low):
    totals = np.where(np.random.default_rng(1).random(2000) < share_low, low, high)
    found = probability(np.arange(2000) % beaches, totals)
    assert found == pytest.approx(round(share_low), abs=0.001)


def test_a_much_surveyed_beach_sets_the_side_but_is_still_one_beach():
    site = np.repeat(np.arange(6), [100, 2, 2, 2, 2, 2])
    assert 0.5 < probability(site, [4, 6] * 50 + [200] * 10) < 0.9


def test_the_side_is_the_medians_in_any_order_of_rows():
    random = np.random.default_rng(2)
    for _ in range(200):
        site = random.geometric(0.4, random.integers(1, 60))
        totals = random.negative_binomial(0.4, 0.01, len(site)) / 0.7
        result, order = assess(site, totals), random.permutation(len(site))
        assert (result.probability_under > 0.5) == (result.median_per_100m < 20)
        assert assess(site[order], totals[order]) == result


def variance_prior(sd, degrees):
    return stats.invgamma(degrees / 2, scale=degrees * sd**2 / 2)


def test_one_survey_matches_integration():
    gap, prior = np.log(20.5 / 113), variance_prior(0.8, 3)
    expected, _ = integrate.quad(lambda v: prior.pdf(v) * special.ndtr(gap / v**0.5), 0, np.inf)
    assert probability([0], [112]) == pytest.approx(expected, rel=1e-6)


def test_the_spread_matches_brute_force_integration():
    site = np.array([0, 0, 0, 0, 1, 1, 2, 3, 3])
    logs = np.log1p([3, 9, 0, 14, 80, 45, 22, 400, 150])
    grid = np.geomspace(0.005, 3000, 50)
    within, between = (axis.ravel() for axis in np.meshgrid(grid, grid))
    covariance = np.multiply.outer(within, np.eye(9))
    covariance += np.multiply.outer(between, site[:, None] == site)
    gaps = logs - np.linspace(-60, 60, 1201)[:, None]
    squares = np.einsum("li,gij,lj->gl", gaps, np.linalg.inv(covariance), gaps, optimize=True)
    mass = np.exp(-squares / 2).sum(axis=1) / np.sqrt(np.linalg.det(covariance))
    mass *= within * variance_prior(0.8, 3).pdf(within)
    mass *= between * variance_prior(0.5, 0.5).pdf(between)
    expected = np.average([between, np.ones(2500)] / (within + between), axis=1, weights=mass)
    spread = _fit_spread(site, logs)
    found = np.array([spread.correlation, 1 / spread.variance]) @ spread.probability
    assert found == pytest.approx(expected, rel=0.002)


def simulate(beaches, counts, shifts):
    """A probability for each shift of log litter from where the coast's median is on the line."""
    random = np.random.default_rng(beaches)
    coast = stats.norm.ppf((np.arange(200) + 0.5) / 200)
    betweens = [0.3, 1.0, 1.8] if beaches > 1 else [0.0]

    def excess_under(level, between, size):
        chance = size / (size + np.exp(level + between * coast))
        return special.betainc(size, 20, chance).mean() - 0.5

    settings = [
        (between, within, optimize.brentq(excess_under, 0, 9, (between, within**-2)))
        for between in betweens
        for within in (0.5, 0.8, 1.3)
    ]
    found = []
    for shift in shifts:
        between, within, level = settings[random.integers(len(settings))]
        site = np.repeat(np.arange(beaches), random.choice([1, 4, 12, 24], beaches))
        logs = shift + random.normal(0, between, beaches)[site]
        if counts:
            size = within**-2
            totals = random.negative_binomial(size, size / (size + np.exp(level + logs)))
        else:
            totals = 20 * np.exp(random.normal(logs, within))
        found.append(probability(site, totals))
    return np.array(found)


@pytest.mark.parametrize("counts", [False, True], ids=["lognormal", "negative binomial"])
@pytest.mark.parametrize("beaches", [1, 4, 20])
class TestCalibration:
    def test_it_is_uniform_on_the_threshold(self, beaches, counts):
        found = simulate(beaches, counts, np.zeros(1000))
        assert stats.kstest(found, "uniform").statistic < 0.07
        # 0.05 would be perfect. A lone survey leans on the prior, which is cautious.
        assert 0.02 < np.mean(found < 0.05) < 0.07
        assert 0.02 < np.mean(found > 0.95) < 0.07

    def test_it_comes_true_as_often_as_it_says(self, beaches, counts):
        shifts = np.linspace(-4, 4, 2000)
        found = simulate(beaches, counts, shifts)
        bins = np.digitize(found, [0.01, 0.1, 0.5, 0.9, 0.99])
        for number in range(6):
            said, under = found[bins == number], shifts[bins == number] < 0
            assert stats.binomtest(int(under.sum()), len(said), said.mean()).pvalue > 0.001

"""The EU assessment on made-up surveys."""

import numpy as np
import pytest
from scipy import stats

from mpstore.analysis.threshold import assess


def on_separate_beaches(totals):
    return assess(np.arange(len(totals)), np.array(totals, dtype=float))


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

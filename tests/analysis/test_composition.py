import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mpstore.analysis.composition import (
    default_prior,
    share_density,
    share_parameters,
    shares,
    weighted_tallies,
)

PRIOR = default_prior(["PE", "PP", "NPP", "PS", "OTHER"])


def test_the_default_prior_is_half_plastic():
    assert pytest.approx([0.125, 0.125, 0.5, 0.125, 0.125]) == PRIOR
    assert default_prior(["PE", "wood", "PP"], "wood", 10) == pytest.approx([2.5, 5, 2.5])
    assert default_prior(["PE", "PP"]) == pytest.approx([0.5, 0.5])
    assert default_prior(["NPP"]) == pytest.approx([1])


def test_shares_agree_with_draws_from_the_dirichlet():
    tallies = np.array([52, 34, 9, 13, 1])
    drawn = np.random.default_rng(0).dirichlet(PRIOR + tallies, 400_000)
    low, mean, high = shares(tallies, PRIOR, 0.8)
    assert mean == pytest.approx(drawn.mean(axis=0), rel=0.01)
    assert np.array([low, high]) == pytest.approx(np.quantile(drawn, [0.1, 0.9], axis=0), rel=0.02)


def test_what_was_not_detected_has_jeffreys_limit():
    low, mean, high = shares([60, 40, 0, 0, 0], PRIOR)
    assert low[2:].tolist() == [0, 0, 0]
    assert mean[2:] == pytest.approx(PRIOR[2:] / 101)
    assert high[2:] == pytest.approx([stats.beta.ppf(0.95, 0.5, 100.5)] * 3)


def test_a_strong_prior_keeps_its_higher_limit():
    _, mean, high = shares([10, 0], [5, 5])
    assert mean[1] > stats.beta.ppf(0.95, 0.5, 10.5)
    assert high[1] == pytest.approx(stats.beta.ppf(0.95, 5, 15))


def test_part_of_a_particle_has_no_lower_limit_than_none():
    _, _, high = shares([99.9, 0.1, 0, 0, 0], PRIOR)
    assert high[1] >= high[3]


def test_many_sites_in_one_call():
    tallies = np.random.default_rng(0).poisson(2, (3, 4, 5))
    together = np.array(shares(tallies, PRIOR))
    assert together[:, 2, 1] == pytest.approx(np.array(shares(tallies[2, 1], PRIOR)))


@given(
    st.lists(
        st.tuples(st.just(0) | st.integers(0, 10**6) | st.floats(0, 3), st.floats(1e-3, 100)),
        min_size=1,
        max_size=5,
    ),
    st.floats(0.01, 0.999),
)
def test_the_mean_lies_in_its_interval(categories, level):
    low, mean, high = shares(*zip(*categories, strict=True), level)
    assert ((low >= 0) & (low <= mean) & (mean <= high) & (high <= 1)).all()
    assert mean.sum() == pytest.approx(1)


def test_equal_fractions_are_plain_pooling():
    assert weighted_tallies([[6, 4], [5, 15]], [30, 60]) == pytest.approx([11, 19])


def test_a_dirty_quadrant_weighs_more():
    each_particle = np.repeat([1, 9], 100)
    effective = each_particle.sum() ** 2 / (each_particle**2).sum()
    weighted = weighted_tallies([[100, 0], [0, 100], [0, 0]], [100, 900, 50])
    assert weighted == pytest.approx([0.1 * effective, 0.9 * effective])
    assert weighted_tallies([[0, 0]], [5]).tolist() == [0, 0]


def test_share_density():
    a, b = share_parameters([5, 0, 2, 0, 0], PRIOR)
    values = np.array([[0.01], [0.5], [0.9]])
    expected = stats.beta.pdf(values, [5.125, 0.125, 2.5, 0.125, 0.125], 8 - a)
    assert share_density(values, a, b) == pytest.approx(expected)

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from mpstore.analysis.abundance import Samples, patchy_posterior, patchy_posteriors
from mpstore.analysis.blanks import CappedPosterior, blank_posterior, corrected_posteriors

AMPHION = [97, 202, 136, 31, 182, 83, 188, 55, 51, 225]
PROBABILITIES = [0.025, 0.05, 0.25, 0.5, 0.75, 0.95, 0.975]


def brute_force(counts, exposures, fractions, blank):
    log_rates, log_sizes = np.linspace(-9, 19, 561), np.linspace(-5, 6, 23)[:, None]
    k = np.exp(log_sizes)
    prior = stats.norm.pdf(log_rates, np.log(300), 3) * stats.norm.pdf(log_sizes, np.log(2), 1.25)
    scores = np.linspace(-4, 4, 41)
    density = 0
    for score, added in zip(scores, blank.quantiles(stats.norm.cdf(scores)), strict=True):
        joint = prior.copy()
        for count, exposure, fraction in zip(counts, exposures, fractions, strict=True):
            mean = np.exp(log_rates) * exposure + added * fraction
            joint *= stats.nbinom.pmf(count, k, k / (k + mean))
        density += stats.norm.pdf(score) * joint.sum(axis=0) / joint.sum()
    below = integrate.cumulative_simpson(density, initial=0)
    table = stats.norm.ppf((below / below[-1]).clip(1e-12, 1 - 1e-12))
    return np.exp(np.interp(stats.norm.ppf(PROBABILITIES), table, log_rates))


def test_amphion_with_the_plastock_blanks():
    (corrected,) = corrected_posteriors(
        [Samples(AMPHION, [0.01] * 10)], blank_posterior([21, 50, 14])
    )
    assert corrected.interval() == pytest.approx((3720, 9190, 14850), rel=0.02)


@pytest.mark.parametrize(
    ("counts", "areas", "fractions", "blanks"),
    [
        ([97, 202, 31], [0.01] * 3, [1, 1, 1], [21, 50, 14]),
        ([30, 202, 9], [0.01] * 3, [0.25, 1, 0.1], [21, 50, 14]),
        ([12, 40, 9], [0.0625, 0.25, 0.25], [1, 1, 0.25], [3, 8]),
        ([0, 1, 0], [0.0625] * 3, [1, 1, 1], [21, 50, 14]),
        ([19], [0.01], [1], [0]),
    ],
    ids=["equal", "fractions", "unequal", "cleaner than the blanks", "one of each"],
)
def test_agrees_with_brute_force(counts, areas, fractions, blanks):
    exposures, blank = np.multiply(areas, fractions), blank_posterior(blanks)
    (corrected,) = corrected_posteriors([Samples(counts, exposures)], blank, [fractions])
    expected = brute_force(counts, exposures, fractions, blank)
    assert corrected.quantiles(PROBABILITIES) == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize("quadrants", [5, 33, 2000])
def test_clean_blanks_leave_a_dirty_beach_alone(quadrants):
    counts = np.random.default_rng(0).negative_binomial(0.5, 0.5 / 2000, quadrants)
    samples = Samples(counts, [0.25] * quadrants)
    (corrected,) = corrected_posteriors([samples], blank_posterior([0, 1, 0, 0, 1, 0, 0, 0]))
    assert corrected.interval() == pytest.approx(patchy_posterior(samples).interval(), rel=0.005)


@pytest.mark.parametrize("rate", [100, 1000, 10_000])
def test_intervals_hold_the_truth(rate):
    rng = np.random.default_rng(rate)
    area, added, k = 0.0625, 10, 2
    intervals = []
    for _ in range(200):
        blank = blank_posterior(rng.negative_binomial(k, k / (k + added), 3))
        counts = rng.negative_binomial(k, k / (k + rate * area + added), (3, 8))
        samples = [Samples(row, [area] * 8) for row in counts]
        capped = map(
            CappedPosterior,
            corrected_posteriors(samples, blank),
            patchy_posteriors(samples),
            strict=True,
        )
        intervals += [posterior.interval() for posterior in capped]
    low, _, high = np.transpose(intervals)
    assert low.min() > 0
    assert np.mean((low <= rate) & (rate <= high)) >= 0.85


def test_a_capped_density_adds_up_to_its_quantiles():
    samples = [Samples([0, 3], [0.0625] * 2)]
    (corrected,) = corrected_posteriors(samples, blank_posterior([5, 9, 3]))
    capped = CappedPosterior(corrected, patchy_posteriors(samples)[0])
    low, _, high = capped.interval()
    assert high < corrected.interval().high
    rates = np.geomspace(low, high, 4000)
    assert np.trapezoid(capped.density(rates), rates) == pytest.approx(0.9, abs=0.005)


quadrant = st.tuples(
    st.sampled_from([0, 30]) | st.integers(0, 10**7),
    st.sampled_from([1e-4, 0.0625, 0.0625, 100]),
    st.sampled_from([1, 1, 0.1]),
)


@settings(max_examples=30)
@given(
    st.lists(st.lists(quadrant, min_size=1, max_size=4), min_size=1, max_size=4),
    st.lists(st.integers(0, 10**5), min_size=1, max_size=3),
)
def test_a_fit_is_finite_and_depends_only_on_its_own_samples(sites, blanks):
    def fit(sites, blanks):
        columns = [np.transpose(quadrants) for quadrants in sites]
        samples = [Samples(counts, areas * fractions) for counts, areas, fractions in columns]
        return corrected_posteriors(samples, blank_posterior(blanks), [each[2] for each in columns])

    for quadrants, one in zip(sites, fit(sites, blanks), strict=True):
        (alone,) = fit([quadrants[::-1]], blanks[::-1])
        low, median, high = one.interval()
        assert 0 < low < median < high < np.inf
        assert (low, median, high) == pytest.approx(alone.interval(), rel=1e-9, abs=0)

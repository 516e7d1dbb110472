import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize

from mpstore.analysis.abundance import Samples, patchy_posterior, patchy_posteriors
from mpstore.analysis.blanks import blank_posterior, corrected_posteriors
from mpstore.analysis.confirmed import confirmed_intervals
from mpstore.analysis.ratio import ratio

AMPHION = [97, 202, 136, 31, 182, 83, 188, 55, 51, 225]
MODERATE = [20, 25, 18, 22, 30]
PROBABILITIES = [0.005, 0.05, 0.25, 0.5, 0.75, 0.95, 0.995]


def corrected(counts, areas, blanks, fractions=1):
    fractions = np.broadcast_to(fractions, len(counts))
    raw = patchy_posterior(Samples(counts, areas * fractions))
    return corrected_posteriors([raw], blank_posterior(blanks), [fractions.sum()])[0]


def drawn(posterior, seed):
    return posterior.quantiles(np.random.default_rng(seed).random(2_000_000))


def test_amphion_with_the_plastock_blanks():
    result = corrected(AMPHION, 0.01, [21, 50, 14])
    assert result.interval() == pytest.approx((4100, 9470, 15490), rel=0.02)
    assert result.above_blanks > 0.95


@pytest.mark.parametrize(("blank", "expected"), [(2, 333), (20, 44), (50, 0), (1000, 0)])
def test_dirtier_blanks_leave_less(blank, expected):
    result = corrected(MODERATE, 0.0625, [blank] * 3)
    assert result.interval().point == pytest.approx(expected, abs=2)
    assert (result.above_blanks > 0.95, result.above_blanks < 0.05) == (blank == 2, blank >= 50)


@pytest.mark.parametrize(
    ("counts", "areas", "fractions", "blanks"),
    [
        (AMPHION, 0.01, 1, [21, 50, 14]),
        ([30, 202, 9], 0.01, [0.25, 1, 0.1], [21, 50, 14]),
        ([12, 40, 9], [0.0625, 0.25, 0.25], [1, 1, 0.25], [3, 8]),
        ([0, 1, 0], 0.0625, 1, [2, 0, 1]),
        ([19], 0.01, 1, [0]),
        ([600, 610] * 500, 0.25, 1, [300]),
    ],
    ids=["equal", "fractions", "unequal", "like the blanks", "one of each", "very many"],
)
def test_agrees_with_direct_integration(counts, areas, fractions, blanks):
    result = corrected(counts, np.array(areas), blanks, fractions)
    fractions = np.broadcast_to(fractions, len(counts))
    evenly = (np.arange(100_000) + 0.5) / 100_000
    raw = result.raw.quantiles(evenly)
    added = blank_posterior(blanks).quantiles(evenly) * fractions.sum() / (fractions * areas).sum()

    def below(rate, less=0):
        return np.interp(rate + added, raw, evenly).mean() - less

    expected = [max(0, optimize.brentq(below, -1e9, 1e9, args=p)) for p in PROBABILITIES]
    assert result.quantiles(PROBABILITIES) == pytest.approx(
        expected, rel=0.01, abs=0.005 * result.raw.interval().point
    )
    assert result.above_blanks == pytest.approx(1 - below(0), abs=0.002)


@pytest.mark.parametrize("rate", [100, 1000, 10_000])
def test_intervals_hold_the_truth(rate):
    rng = np.random.default_rng(rate)
    area, added, k = 0.0625, 10, 2
    intervals = []
    for _ in range(200):
        blank = blank_posterior(rng.negative_binomial(k, k / (k + added), 3))
        counts = rng.negative_binomial(k, k / (k + rate * area + added), (3, 8))
        raw = patchy_posteriors([Samples(row, [area] * 8) for row in counts])
        intervals += [one.interval() for one in corrected_posteriors(raw, blank, [8] * 3)]
    low, _, high = np.transpose(intervals)
    assert np.mean((low <= rate) & (rate <= high)) >= 0.85


def test_the_density_adds_up_to_the_chance_of_being_above_the_blanks():
    result = corrected(MODERATE, 0.0625, [20] * 3)
    rates = np.linspace(0, 5000, 20_000)
    assert np.trapezoid(result.density(rates), rates) == pytest.approx(
        result.above_blanks, abs=0.005
    )


@pytest.mark.parametrize("blank", [2, 12, 20, 30, 1000])
def test_a_share_of_a_rate_that_may_be_zero(blank):
    rate = corrected(MODERATE, 0.0625, [blank] * 3)
    product = drawn(rate, 0) * np.random.default_rng(1).beta(8.5, 3.5, 2_000_000)
    expected = np.quantile(product, [0.05, 0.5, 0.95])
    assert confirmed_intervals([rate], 8.5, 3.5)[0] == pytest.approx(expected, rel=0.02, abs=0.5)


@pytest.mark.parametrize("blanks", [(2, 5), (2, 18), (18, 2), (15, 18)], ids=str)
def test_a_ratio_of_rates_that_may_be_zero(blanks):
    first, second = (corrected(MODERATE, 0.0625, [blank] * 3) for blank in blanks)
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = drawn(second, 0) / drawn(first, 1)
    low, high = (np.nan_to_num(ratios, nan=end, posinf=np.inf) for end in (0, np.inf))
    result = ratio(first, second)
    expected = [np.quantile(v, p, method="lower") for v, p in ((low, 0.05), (high, 0.95))]
    assert result.interval[::2] == pytest.approx(expected, rel=0.03)
    halves = np.mean(low < 1) / 2 + np.mean(high < 1) / 2
    assert result.probability_lower == pytest.approx(halves, abs=0.005)


quadrants = st.lists(
    st.tuples(
        st.sampled_from([0, 30]) | st.integers(0, 200) | st.integers(0, 10**7),
        st.sampled_from([1e-4, 0.0625, 0.0625, 100]),
        st.sampled_from([1, 1, 0.1]),
    ),
    min_size=1,
    max_size=5,
).map(np.transpose)
blanks = st.lists(st.integers(0, 50) | st.integers(0, 10**5), min_size=1, max_size=4)


@given(quadrants, blanks, st.sampled_from([2, 3, 10, 1000]))
def test_multiplying_the_blanks_never_raises_the_estimate(quadrants, blanks, times):
    counts, areas, fractions = quadrants
    cleaner, dirtier = (
        corrected(counts, areas, np.multiply(blanks, n), fractions) for n in (1, times)
    )
    assert dirtier.interval().point <= cleaner.interval().point
    assert dirtier.above_blanks <= cleaner.above_blanks + 1e-6
    assert (cleaner.quantiles(PROBABILITIES) <= cleaner.raw.quantiles(PROBABILITIES)).all()
    low, median, high = cleaner.interval()
    assert 0 <= low <= median <= high < np.inf


@given(quadrants, blanks, st.floats(1e-4, 1e4))
def test_another_unit_of_area_only_rescales_the_answer(quadrants, blanks, unit):
    counts, areas, fractions = quadrants
    one, other = (corrected(counts, areas * n, blanks, fractions) for n in (1, unit))
    assert np.multiply(other.interval(), unit) == pytest.approx(
        one.interval(), rel=1e-6, abs=1e-6 * one.raw.interval().point
    )


def test_a_fit_does_not_depend_on_its_batch():
    raw = patchy_posteriors([Samples([n, 2 * n, 7], [0.25] * 3) for n in range(150)])
    blank = blank_posterior([5, 9, 3])
    [alone] = corrected_posteriors([raw[100]], blank, [3])
    assert corrected_posteriors(raw, blank, [3] * 150)[100].interval() == alone.interval()

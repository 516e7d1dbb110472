"""What the mixed model answers, and what it declines to."""

import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from mpstore.analysis import _laplace, _variances
from mpstore.analysis.abundance import Samples, patchy_posterior
from mpstore.analysis.blanks import blank_posterior, corrected_posteriors
from mpstore.analysis.mixed import change, fit_rates, fit_shares, learned_rates, slope
from mpstore.analysis.mixed_records import Blanks, Records, Term, Unanswered

SITE, YEAR, ZONE, _ = np.indices((6, 3, 2, 2)).reshape(4, -1)
ONES = np.ones(len(SITE))
TIME = 2020 + YEAR + ZONE / 2


def counted(means, size=5):
    random = np.random.default_rng(0)
    return random.poisson(random.gamma(size, np.broadcast_to(means, SITE.shape) / size))


COUNTS = counted(100 * np.exp(np.linspace(-0.5, 0.5, 6)[SITE]) * 2.0**ZONE)
RECORDS = Records(COUNTS, ONES, SITE)
OVER_YEARS = Records(COUNTS, ONES, SITE, YEAR)


@pytest.fixture(scope="module")
def fit():
    return fit_rates(RECORDS, ZONE)


def test_a_ratio_is_the_inverse_of_its_reverse(fit):
    up, down = fit.ratio(1, 0), fit.ratio(0, 1)
    assert up.estimate.low < 2 < up.estimate.high
    assert np.multiply(up.estimate, down.estimate[::-1]) == pytest.approx(1)
    assert up.probability_lower + down.probability_lower == pytest.approx(1)
    assert up.probability_lower < 0.05
    assert up.sites == 6


def test_intervals_widen_with_their_probability_and_beaches_lie_wider(fit):
    half, most = fit.typical(0, 0.5), fit.typical(0)
    assert most.beaches[0] < most.estimate.low < half.estimate.low < half.estimate.point
    assert half.estimate.point < half.estimate.high < most.estimate.high < most.beaches[1]
    assert half.beaches == most.beaches


def test_the_order_of_the_records_changes_nothing():
    order = np.random.default_rng(0).permutation(len(SITE))
    shuffled = Records(COUNTS[order], ONES, SITE[order], YEAR[order])
    assert fit_rates(shuffled, ZONE[order]).ratio(1, 0) == fit_rates(OVER_YEARS, ZONE).ratio(1, 0)


@pytest.mark.parametrize("unit", [1e-12, 1e9])
def test_the_unit_of_exposure_only_rescales(unit):
    counts, exposures = COUNTS * ZONE, 1.0 + YEAR
    plain, scaled = (fit_rates(Records(counts, exposures * u, SITE), ZONE) for u in (1, unit))
    for group in (0, 1):
        high = scaled.typical(group).estimate.high
        assert high * unit == pytest.approx(plain.typical(group).estimate.high)


@pytest.mark.parametrize("parts", [COUNTS / 100, counted(1e9, size=1e12) / 1e9, ONES])
def test_counts_of_a_billion_answer_as_those_of_ten_million_do(parts):
    large, huge = (
        fit_rates(Records(np.round(parts * scale), scale * ONES, SITE, YEAR), ZONE).typical(0)
        for scale in (1e7, 1e9)
    )
    assert huge.estimate == pytest.approx(large.estimate, rel=0.01)
    assert huge.estimate.low < 1 < huge.estimate.high


def test_a_billion_beside_empty_beaches_gives_no_confident_number():
    low, _, high = fit_rates(Records(counted(1e9) * (SITE < 2), ONES, SITE)).typical().estimate
    assert high / low > 1000


def test_memory_is_bounded_for_a_thousand_sites_in_many_regions():
    site, year, _ = np.indices((1000, 3, 4)).reshape(3, -1)
    random = np.random.default_rng(0)
    counts = random.negative_binomial(2, 2 / (2 + random.lognormal(3, 0.7, 1000)[site]))
    tracemalloc.start()
    fit = fit_rates(Records(counts, np.ones(len(site)), site, year), site % 20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
    assert fit.variances.sds[Term.SITE] == pytest.approx(0.7, rel=0.1)
    assert fit.variances.patchiness == pytest.approx(2, rel=0.1)


@pytest.mark.parametrize(
    ("records", "groups", "terms"),
    [
        (RECORDS, None, "site"),
        (RECORDS, SITE % 2, "site"),
        (RECORDS, ZONE, "site site:group"),
        (RECORDS, ZONE * (SITE > 2), "site site:group"),
        (RECORDS, np.arange(len(SITE)) % 12, "site"),
        (OVER_YEARS, None, "site site:occasion occasion"),
        (OVER_YEARS, YEAR, "site site:group"),
        (OVER_YEARS, YEAR > 0, "site site:group site:occasion occasion"),
        (OVER_YEARS, SITE % 2, "site site:occasion occasion occasion:group"),
        (OVER_YEARS, ZONE, "site site:group site:occasion occasion occasion:group"),
    ],
)
def test_the_terms_follow_from_the_records(records, groups, terms):
    assert list(fit_rates(records, groups).variances.sds) == terms.split()


def test_one_year_on_each_side_allows_for_years_that_differ_anyway():
    records = Records(COUNTS, ONES, SITE, ZONE)
    those_years, step = fit_rates(records, ZONE).ratio(1, 0), change(records, ZONE)
    assert step.estimate.point == pytest.approx(those_years.estimate.point, rel=0.03)
    assert step.estimate.low < 0.75 * those_years.estimate.low


def test_a_control_takes_out_what_happened_everywhere():
    after, control = YEAR > 0, SITE > 2
    counts = counted(1000 * 3.0**after * 0.5 ** (after & ~control), size=200)
    ratio = change(Records(counts, ONES, SITE, YEAR), after, control=control)
    assert ratio.estimate.point == pytest.approx(0.5, rel=0.1)


def test_a_change_allows_for_periods_that_hold_different_seasons():
    records = Records(counted(1000 * 4.0**ZONE, size=200), ONES, SITE, YEAR)
    assert change(records, TIME > 2020.2).estimate.point > 2
    assert change(records, TIME > 2020.2, seasons=ZONE).estimate.point == pytest.approx(1, rel=0.1)


def test_dirty_beaches_that_join_late_do_not_make_a_rise():
    counts = counted(1000 * 0.8 ** (TIME - 2020) * 10.0 ** (SITE > 2) * 3.0**ZONE, size=200)
    kept = (SITE <= 2) | (YEAR > 0)
    trend = slope(Records(counts[kept], ONES[kept], SITE[kept]), TIME[kept], ZONE[kept])
    assert trend.percent_per_year.point == pytest.approx(-20, abs=3)
    assert trend.probability_falling > 0.95
    assert trend.rate == pytest.approx(np.exp(np.log(counts[kept]).mean()), rel=0.3)


def test_one_site_cannot_answer():
    alone = Records(COUNTS, 1000 * ONES, ["North"] * len(SITE))
    answers = fit_rates(alone), fit_shares(alone), change(alone, ZONE), slope(alone, TIME)
    assert {*answers, learned_rates(alone)} == {Unanswered.ONE_SITE}


def test_a_group_at_one_site_is_declined_and_the_others_are_answered():
    fit = fit_rates(RECORDS, np.where(SITE == 0, "pier", np.where(ZONE, "dune", "shore")))
    assert fit.typical("pier") is fit.ratio("dune", "pier") is Unanswered.GROUP_AT_ONE_SITE
    assert fit.typical("cliff") is change(RECORDS, YEAR > 5) is Unanswered.GROUP_NOT_SAMPLED
    assert fit.ratio("dune", "shore").sites == 5


def test_nothing_found_on_one_side_gives_a_limit():
    fit = fit_rates(Records(COUNTS * (YEAR == 0), ONES, SITE), YEAR)
    assert fit.typical(1).estimate[:2] == fit.ratio(1, 0).estimate[:2] == (0, None)
    assert 0 < fit.typical(1).estimate.high < 1
    assert fit.typical(1).beaches is None
    assert fit.ratio(0, 1).estimate == (
        pytest.approx(1 / fit.ratio(1, 0).estimate.high),
        None,
        math.inf,
    )
    assert fit.ratio(1, 2) is Unanswered.NOTHING_FOUND


def test_more_clean_beaches_lower_the_limit():
    few, many = (
        fit_rates(Records(np.zeros(3 * n), np.ones(3 * n), np.arange(3 * n) // 3)).typical()
        for n in (2, 20)
    )
    assert many.estimate.high < few.estimate.high / 5


def test_a_slope_needs_a_year_of_records_and_of_finds():
    assert slope(RECORDS, 2020 + ZONE / 2) is Unanswered.UNDER_A_YEAR
    assert slope(RECORDS, 2020 + SITE) is Unanswered.UNDER_A_YEAR
    assert slope(Records(0 * ONES, ONES, SITE), TIME) is Unanswered.NOTHING_FOUND
    assert slope(Records(COUNTS * (YEAR == 0), ONES, SITE), TIME) is Unanswered.FOUND_IN_ONE_YEAR


@pytest.mark.parametrize(
    ("module", "limit"),
    [(_laplace, "_MOST_STEPS"), (_variances, "_MOST_STEPS"), (_variances, "_MOST_LAYOUTS")],
)
def test_a_fit_that_stops_short_gives_no_number(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    assert fit_rates(RECORDS, ZONE) is Unanswered.NOT_CONVERGED


def test_a_share_never_or_always_seen_gives_a_limit():
    fit = fit_shares(Records(50 * ZONE, 50 * ONES, SITE), ZONE)
    never, always = fit.typical(0).estimate, fit.typical(1).estimate
    assert (never.low, never.point, always.point, always.high) == (0, None, None, 1)
    assert 0 < never.high < 0.05
    assert always.low == pytest.approx(1 - never.high, abs=1e-3)


def steady_blanks(count):
    return blank_posterior([count] * 200)


def test_blanks_come_off_per_whole_sample():
    halves = Records(COUNTS, 0.5 * 0.25 * ONES, SITE)
    fit = fit_rates(halves, ZONE, Blanks([steady_blanks(60)], 0 * SITE, fractions=0.5))
    raw, corrected = fit.uncorrected().typical(1), fit.typical(1)
    assert corrected.estimate == pytest.approx(np.subtract(raw.estimate, 60 / 0.25), rel=0.01)
    assert corrected.beaches == pytest.approx(np.subtract(raw.beaches, 60 / 0.25), rel=0.02)
    assert corrected.above_blanks > 0.99
    assert raw.above_blanks is None
    shore = fit.typical(0).estimate.point
    assert fit.ratio(1, 0).estimate.point == pytest.approx(
        corrected.estimate.point / shore, rel=0.05
    )


def test_each_sample_has_its_own_blanks_however_they_are_listed():
    sets, which = [steady_blanks(10), steady_blanks(50)], np.where(ZONE, YEAR % 2, -1)
    fit = fit_rates(RECORDS, ZONE, Blanks(sets, which))
    raw = fit.uncorrected()
    assert fit.typical(0) == raw.typical(0)
    taken_off = raw.typical(1).estimate.point - fit.typical(1).estimate.point
    assert taken_off == pytest.approx((10 + 50 + 10) / 3, rel=0.03)
    reversed_sets = Blanks(sets[::-1], np.where(which < 0, -1, 1 - which))
    again = fit_rates(RECORDS, ZONE, reversed_sets).ratio(1, 0)
    assert again.estimate == pytest.approx(fit.ratio(1, 0).estimate)


def test_blanks_that_two_groups_share_do_not_blur_which_is_lower(fit):
    corrected = fit_rates(RECORDS, ZONE, Blanks([blank_posterior([10, 40, 25])], 0 * SITE))
    lower = corrected.ratio(1, 0).probability_lower
    assert lower == pytest.approx(fit.ratio(1, 0).probability_lower, abs=0.01)


def test_blanks_as_dirty_as_the_samples_leave_a_limit_or_no_answer(fit):
    alike = steady_blanks(round(0.9 * fit.typical(0).estimate.point))
    close = fit_rates(RECORDS, ZONE, Blanks([alike], 0 * SITE))
    assert close.typical(0).estimate.low == 0
    assert close.ratio(1, 0).estimate.high == math.inf
    dirty = fit_rates(RECORDS, ZONE, Blanks([steady_blanks(5000)], 0 * SITE))
    assert dirty.typical(0).above_blanks < 0.05
    assert dirty.ratio(1, 0) is Unanswered.BLANKS_DIRTIER


def test_a_learned_rate_leans_on_the_others_and_serves_as_any_other():
    records = Records([*COUNTS, 700], [*ONES, 1], [*(f"beach {n}" for n in SITE), "new"])
    learned, own = learned_rates(records)["new"], patchy_posterior(Samples([700], [1]))
    assert np.median(COUNTS) < learned.interval().point < 0.8 * own.interval().point
    assert learned.interval().high < own.interval().high / 2
    assert learned.predictive(1).low < learned.interval().low
    assert learned.predictive(1).high > learned.interval().high
    [corrected] = corrected_posteriors([learned], steady_blanks(50), [1])
    assert corrected.interval().point == pytest.approx(learned.interval().point - 50, rel=0.01)


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (lambda _: Records([1, -1], [1, 1], "ab"), "0 or more"),
        (lambda _: Records([1, 1], [1, 1], ["a"]), "one label"),
        (lambda _: fit_shares(RECORDS), "more particles"),
        (lambda _: slope(RECORDS, TIME * np.nan), "finite time"),
        (lambda _: fit_rates(RECORDS, blanks=Blanks([], 0 * SITE)), "sets of blanks"),
        (lambda _: fit_rates(RECORDS, blanks=Blanks([], 0 * SITE - 1, 2)), "fraction"),
        (lambda fit: fit.ratio(1, 1), "itself"),
        (lambda fit: fit.contrast({0: 1, 1: 1}), "add up to 0"),
        (lambda fit: fit.typical(0, level=90), "between 0 and 1"),
    ],
)
def test_faulty_arguments_are_refused(fit, faulty, message):
    with pytest.raises(ValueError, match=message):
        faulty(fit)


def test_the_model_loads_none_of_scipys_slow_modules():
    code = "import sys, mpstore.analysis.mixed; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "scipy.special" in loaded
    assert not {"scipy.optimize", "scipy.stats", "scipy.sparse", "pandas"} & set(loaded)

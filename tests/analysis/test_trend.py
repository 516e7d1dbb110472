import math
import statistics

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mpstore.analysis.trend import outliers, region_trend, site_trend


def trend_of(days, values):
    column = np.array(values, dtype=float).reshape(-1, 1)
    return site_trend(np.array(days), column, np.ones(column.shape, dtype=bool), column[:, 0])


def test_every_row_that_litter_prints_for_the_dutch_beaches(shared):
    surveys = pd.read_csv(shared / "data/litter-nl/beach-litter-nl-2012-2017.csv")
    types = pd.read_csv(shared / "data/litter-nl/types-ospar-materials.csv", index_col=0).notna()
    types = types[types.included].rename(columns={"included": "TC"})
    counts = surveys[types.index]
    counts = pd.concat([counts.rename(columns=str.lower), counts @ types.astype(int)], axis=1)
    printed = pd.read_csv(shared / "reference/litteR-results-nl.csv")
    assert len(printed) == 76
    for site, rows in printed.groupby("location_code"):
        here = surveys.location_code == site
        values = counts.loc[here, rows["type/group_name"]].to_numpy(dtype=float)
        day = surveys.date[here].to_numpy(dtype="datetime64[D]").astype(int)
        trend = site_trend(day, values, np.isfinite(values), counts.TC[here].to_numpy(dtype=float))
        names = {"%TC": "percent_of_total", "n": "surveys", "slope": "slope_per_year"}
        for column in ("%TC", "mean", "median", "cv", "rmad", "n", "slope"):
            digits = [float(f"{x:.4g}") for x in getattr(trend, names.get(column, column))]
            np.testing.assert_array_equal(digits, rows[column], err_msg=f"{site} {column}")
        np.testing.assert_array_equal(trend.p_value.round(4), rows.p_value)


@given(st.integers(0, 10**6), st.integers(6, 70), st.sampled_from([3, 10**6]), st.booleans())
def test_masked_series_agree_with_scipy(seed, surveys, most, same_days):
    random = np.random.default_rng(seed)
    day = random.choice(8 if same_days else 5000, surveys, replace=same_days)
    values = random.integers(most, size=(surveys, 3)).astype(float)
    looked = random.random((surveys, 3)) < 0.8
    day[:2], values[:2], looked[:3] = [-2, -1], [[most], [most + 1]], True
    trend = site_trend(day, values, looked, values.sum(axis=1))
    for target in range(3):
        x, y = day[looked[:, target]], values[looked[:, target], target]
        slope = stats.theilslopes(y, x).slope
        exact = len(set(x)) == len(set(y)) == len(x) < 50
        test = stats.kendalltau(
            x,
            y,
            method="exact" if exact else "asymptotic",
            alternative="greater" if slope > 0 else "less",
        )
        assert trend.slope_per_year[target] == pytest.approx(slope * 365.25)
        assert trend.p_value[target] == pytest.approx(test.pvalue)
        assert trend.median[target] == np.median(y)
        assert trend.cv[target] == pytest.approx(stats.variation(y, ddof=1))


@pytest.mark.parametrize(
    ("days", "values", "undefined"),
    [
        ([], [], "percent_of_total mean median cv rmad slope_per_year p_value"),
        ([1], [4], "cv slope_per_year p_value"),
        ([1, 1, 1], [4, 2, 7], "slope_per_year p_value"),
        ([1, 2, 3], [0, 0, 0], "percent_of_total cv rmad p_value"),
        ([1, 2, 3], [5, 5, 5], "p_value"),
        ([1, 2], [5, 6], ""),
    ],
)
def test_what_the_surveys_do_not_define_is_nan(days, values, undefined):
    trend = trend_of(days, values)
    assert [name for name, value in vars(trend).items() if np.isnan(value[0])] == undefined.split()
    assert np.isnan(region_trend([trend]).p_value[0]) == ("p_value" in undefined)


def test_equal_rates_from_different_lengths_are_tied():
    assert trend_of([1, 2], [0.1 + 0.2, 0.3]).kendall_s == 0


@pytest.mark.parametrize("direction", [1, -1])
def test_a_region_worked_by_hand(direction):
    years = direction * np.arange(4) * 1461
    region = region_trend(
        [
            trend_of(years, [40, 32, 24, 16]),  # S = -6, variance 26/3, slope -2
            trend_of(years[:3], [9, 9, 1]),  # S = -2, variance 8/3, slope -1
            trend_of(years[:1], [100]),
            trend_of([], []),
        ]
    )
    assert (region.sites, region.surveys, region.median) == (3, 8, 28)
    assert region.mean == pytest.approx((28 + 19 / 3 + 100) / 3)
    assert region.slope_per_year == pytest.approx(-1.5 * direction)
    assert region.p_value == pytest.approx(stats.norm.cdf(-7 / math.sqrt(34 / 3)))


def plain_outliers(values):
    lower, middle, upper = statistics.quantiles(values, method="inclusive")
    skew = statistics.median(
        (high + low - 2 * middle) / (high - low) if high > low else 0
        for high in values
        for low in values
        if low <= middle <= high
    )
    down, up = (-4, 3) if skew >= 0 else (-3, 4)
    low = lower - 1.5 * math.exp(down * skew) * (upper - lower)
    high = upper + 1.5 * math.exp(up * skew) * (upper - lower)
    return [not low <= value <= high for value in values]


@given(st.integers(0, 10**6), st.integers(2, 40))
def test_outliers_agree_with_the_definition(seed, surveys):
    random = np.random.default_rng(seed)
    values = np.floor(random.lognormal([0, 3, 3, -1], 1.2, (surveys, 4))) * [1, 1, -1, 1]
    looked = random.random(values.shape) < 0.8
    looked[:2] = True
    flags = outliers(values, looked)
    assert not flags[~looked].any()
    for column, mask, flagged in zip(values.T, looked.T, flags.T, strict=True):
        assert flagged[mask].tolist() == plain_outliers(column[mask].tolist())


def test_a_long_tail_is_no_outlier_but_a_slip_is():
    totals = np.array([10, 11, 12, 14, 17, 22, 30, 45, 70, 160, 9000.0])[:, None]
    assert np.flatnonzero(outliers(totals, totals > 0)).tolist() == [10]
    assert not outliers(totals[:1], totals[:1] > 0).any()
    assert not outliers(totals, totals < 0).any()


def test_too_many_surveys_at_one_site_are_refused():
    with pytest.raises(ValueError, match="at most 5,000 surveys"):
        trend_of(range(5001), range(5001))

"""The Beta-binomial model, and the figures that Erismann et al. publish."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mpstore.analysis.encounter import (
    UNIFORM,
    Beta,
    age_weights,
    gather,
    pooled_prior,
    scaled_prior,
)
from mpstore.analysis.prior_checks import log_marginal, replicated_total


@pytest.fixture(scope="module")
def tallies(shared):
    return pd.read_csv(shared / "reference/lake-geneva-fhp-tallies.csv")


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "reference/values.json").read_text())


@pytest.fixture(scope="module")
def priors(tallies):
    totals = tallies.found.sum(), tallies.surveys.sum()
    return {
        "uniform": UNIFORM,
        "pooled": pooled_prior(*totals),
        "scaled": scaled_prior(*totals),
        "beta:43,68": Beta(43, 68),
    }


def tally_of(tallies, place):
    rows = tallies[(tallies.site == place) | tallies.region.str.contains(place)]
    return rows.found.sum(), rows.surveys.sum()


def test_the_papers_tables_of_chances_and_bayes_factors(tallies, expected, priors):
    assert len(expected["encounter"]) == 7
    for row in expected["encounter"]:
        tally = tally_of(tallies, row["place"])
        assert tally == (row["found"], row["surveys"])
        for name, values in row["low_mean_high"].items():
            posterior = priors[name].updated(*tally)
            low, high = posterior.interval()
            assert [low, posterior.mean, high] == pytest.approx(values, abs=1e-6)
        for name, factor in row["bayes_factor_scaled_over"].items():
            logs = log_marginal(priors["scaled"], *tally) - log_marginal(priors[name], *tally)
            assert np.exp(logs) == pytest.approx(factor, abs=5e-4)


def test_the_basins_and_port_saint_louis(tallies, priors):
    places = [tally_of(tallies, basin) for basin in ("Haut lac", "Grand lac", "Petit lac")]
    chances = priors["scaled"].updated(*np.transpose([*places, (9, 14)])).mean
    assert chances.round(2).tolist() == [0.38, 0.52, 0.31, 0.50]


def test_the_papers_replicated_total(tallies, expected, priors):
    found, surveys = tallies[["found"]].to_numpy(), tallies[["surveys"]].to_numpy()
    [check] = replicated_total(priors["scaled"].updated(found, surveys), found, surveys)
    for name, total in check._asdict().items():
        moments = {"mean": total.mean, "variance": total.variance}
        assert moments == pytest.approx(expected["replicated_total"][name], rel=1e-5)
        assert total.observed == 103


def test_scaled_has_the_stated_variance_or_else_a_strength_of_two():
    prior = scaled_prior([103, 0, 5000], [250, 5000, 5000])
    assert stats.beta.var(prior.a[0], prior.b[0]) == pytest.approx(0.01)
    assert (prior.a + prior.b)[1:] == pytest.approx(2)
    assert prior.mean == pytest.approx([104 / 252, 1 / 5002, 5001 / 5002])


def test_density_and_variance_agree_with_scipy():
    x = np.linspace(0, 1, 11)[:, None]
    beta = Beta([1, 9.6, 300], [3, 13.7, 1])
    assert beta.density(x) == pytest.approx(stats.beta.pdf(x, beta.a, beta.b))
    assert beta.variance == pytest.approx(stats.beta.var(beta.a, beta.b))


def test_an_interval_holds_its_mean_however_skewed():
    beta = Beta([0.001, 2], [2, 0.001])
    low, high = beta.interval()
    assert stats.beta.ppf(0.95, 0.001, 2) < beta.mean[0] == high[0]
    assert low[1] == beta.mean[1]


def test_weights_halve_yearly_down_to_a_tenth():
    assert age_weights([0, 365.25, 730.5, 5000]) == pytest.approx([1, 0.5, 0.25, 0.1])


def test_gather_ages_each_target_from_its_own_latest_row():
    evidence = gather(
        site=np.array([0, 0, 2]),
        day=np.array([0, 1461, 1461 + 365]),
        found=[[3, 1, 0], [1, 0, 0], [0, 1, 0]],
        surveys=[[10, 1, 0], [1, 1, 0], [0, 1, 0]],
        sites=3,
    )
    assert evidence.found.tolist() == [[4, 1, 0], [0, 0, 0], [0, 1, 0]]
    assert evidence.surveys.tolist() == [[11, 2, 0], [0, 0, 0], [0, 1, 0]]
    assert evidence.weighted_found[0] == pytest.approx([1.3, 0.1, 0])
    assert evidence.weighted_surveys[0] == pytest.approx([2, 0.6, 0], abs=1e-3)


def test_gather_takes_no_rows():
    evidence = gather(np.array([]), np.array([]), np.empty((0, 2)), np.empty((0, 2)), sites=3)
    assert evidence.weighted_surveys.tolist() == [[0, 0]] * 3


@pytest.mark.parametrize("tally", [(3, 2), (-1, 2), (np.nan, 2)])
def test_an_impossible_tally_is_refused(tally):
    with pytest.raises(ValueError, match="between 0 and the number of surveys"):
        UNIFORM.updated(*tally)


@pytest.mark.parametrize("a", [0, -1, np.nan, np.inf])
def test_an_impossible_beta_is_refused(a):
    with pytest.raises(ValueError, match="above 0"):
        Beta(a, 1)

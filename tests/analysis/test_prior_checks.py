import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mpstore.analysis import forecasts
from mpstore.analysis.encounter import UNIFORM, Beta, gather, pooled_prior, scaled_prior
from mpstore.analysis.learned import learned_posteriors
from mpstore.analysis.prior_checks import forecast_scores, log_marginal, replicated_total

NAMED = {name: name for name in ("uniform", "pooled", "scaled", "learned")}


def test_the_marginal_likelihood_is_beta_binomial():
    found = np.arange(12)
    assert log_marginal(Beta(2.5, 7), found, 11) == pytest.approx(
        stats.betabinom.logpmf(found, 11, 2.5, 7)
    )


def test_replicated_totals_agree_with_listing_every_outcome():
    found, surveys = np.array([[3], [0], [2], [0]]), np.array([[3], [2], [4], [0]])
    posterior = Beta(1, 6).updated(found, surveys)
    fresh, shared = np.zeros((2, 10))
    for outcome in itertools.product(*(range(n + 1) for n in surveys[:, 0])):
        column = np.array(outcome)[:, None]
        fresh[sum(outcome)] += stats.binom.pmf(column, surveys, posterior.mean).prod()
        shared[sum(outcome)] += stats.betabinom.pmf(
            column, surveys, posterior.a, posterior.b
        ).prod()
    [check] = replicated_total(posterior, found, surveys)
    assert check.fresh_chance_per_survey.probabilities == pytest.approx(fresh)
    assert check.one_chance_per_site.probabilities == pytest.approx(shared)
    assert check.one_chance_per_site.tail_probability == pytest.approx(2 * shared[5:].sum())


def test_a_replicated_total_of_30_000_surveys():
    surveys = np.full((500, 2), 60)
    checks = replicated_total(Beta([3, 0.01], [5, 40]), surveys * [1, 0], surveys)
    for (fresh, shared), a, b in zip(checks, [3, 0.01], [5, 40], strict=True):
        exact = stats.binom.pmf(np.arange(30_001), 30_000, a / (a + b))
        np.testing.assert_allclose(fresh.probabilities, exact, atol=1e-10)
        assert shared.variance == pytest.approx(500 * stats.betabinom.var(60, a, b))
    assert checks[0].one_chance_per_site.tail_probability == 0


def made_up_rows(rows, days):
    random = np.random.default_rng(4)
    site, day = random.integers(4, size=rows), random.integers(days, size=rows) * (2000 // days)
    looked = (random.random((rows, 2)) < [1, 0.7]).astype(int)
    found = looked * (random.random((rows, 2)) < np.array([0.1, 0.3, 0.5, 0.9])[site, None])
    return site, day, found, looked


def test_forecasts_agree_with_refitting_before_every_date():
    site, day, found, looked = made_up_rows(300, days=20)
    found[0], looked[0] = 4, 9
    tally, campaign = np.arange(300) < 5, site < 2
    priors = {**NAMED, "stated": Beta(2, 3), "campaign": campaign}
    given = {name: np.full(found.shape, np.nan) for name in priors}
    for today in np.unique(day):
        past, now = day < today, (day == today) & ~tally
        known = gather(site[past], day[past], found[past], looked[past], 4)
        totals = known.found.sum(axis=0), known.surveys.sum(axis=0)
        fixed = {
            "uniform": UNIFORM,
            "pooled": pooled_prior(*totals),
            "scaled": scaled_prior(*totals),
            "stated": Beta(2, 3),
            "campaign": pooled_prior(known.found[:2].sum(axis=0), known.surveys[:2].sum(axis=0)),
        }
        posteriors = {name: p.updated(known.found, known.surveys) for name, p in fixed.items()}
        for name, posterior in {**posteriors, "learned": learned_posteriors(known)}.items():
            chance = np.where(found[now], posterior.mean[site[now]], 1 - posterior.mean[site[now]])
            given[name][now] = np.where(looked[now] * totals[1], chance, np.nan)
    for name, scores in forecast_scores(site, day, found, looked, 4, priors, tally).items():
        assert scores.surveys.tolist() == np.isfinite(given[name]).sum(axis=0).tolist()
        assert scores.log_loss == pytest.approx(-np.nanmean(np.log(given[name]), axis=0))
        assert scores.brier == pytest.approx(np.nanmean((1 - given[name]) ** 2, axis=0))


def test_refitting_on_some_dates_only_scores_almost_the_same(monkeypatch):
    rows = made_up_rows(900, days=2000)
    some = forecast_scores(*rows, 4, NAMED)["learned"].log_loss
    monkeypatch.setattr(forecasts, "MOST_REFITS", 2000)
    every = forecast_scores(*rows, 4, NAMED)["learned"].log_loss
    assert 0 < np.abs(some - every).max() < 5e-4


def test_nothing_is_scored_from_one_date_or_from_tallies():
    site, day = np.array([0, 1, 1]), np.array([5, 5, 9])
    found, surveys = [[1, 2, 0], [0, 1, 0], [0, 3, 0]], [[1, 4, 0], [1, 4, 0], [0, 4, 0]]
    for scores in forecast_scores(site, day, found, surveys, 2, NAMED).values():
        assert not scores.surveys.any()
        assert np.isnan(scores.log_loss).all()


def test_an_unknown_prior_is_refused():
    with pytest.raises(ValueError, match="no prior is called 'flat'"):
        forecast_scores(*made_up_rows(20, days=5), 4, {"flat": "flat"})


def test_learned_forecasts_lake_geneva_best(shared):
    rows = pd.read_csv(shared / "data/lake-geneva/surveys.csv")
    found = rows.groupby(["location", "date", "code"]).quantity.sum().unstack(fill_value=0) > 0
    listed_throughout = rows.code[(rows.date < "2020-04") & (rows.quantity > 0)].unique()
    found = found[found[sorted(listed_throughout)].sum().nlargest(60).index]
    site, names = pd.factorize(found.index.get_level_values("location"))
    day = found.index.get_level_values("date").to_numpy(dtype="datetime64[D]").astype(int)
    scores = forecast_scores(site, day, found, np.ones(found.shape), len(names), NAMED)
    loss = {name: score.log_loss.mean() for name, score in scores.items()}
    assert loss["pooled"] - loss["learned"] >= 2.3 * (loss["pooled"] - loss["scaled"]) > 0
    assert list(loss.values()) == pytest.approx([0.569, 0.556, 0.541, 0.520], abs=1e-3)

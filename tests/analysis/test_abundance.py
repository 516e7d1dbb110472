import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, special, stats

from mpstore.analysis.abundance import (
    Samples,
    dispersion_index,
    patchy_posterior,
    patchy_posteriors,
    patchy_prior_density,
    poisson_posterior,
    poisson_prior_density,
)

# The ends of intervals at levels from 0.5 to 0.999, and the median.
PROBABILITIES = np.array([0.0005, 0.005, 0.05, 0.25, 0.5, 0.75, 0.95, 0.995, 0.9995])
AMPHION = Samples([97, 202, 136, 31, 182, 83, 188, 55, 51, 225], [0.01] * 10)


def made_up(seed, rate, size, areas):
    rng = np.random.default_rng(seed)
    return Samples(rng.poisson(rng.gamma(size, rate * np.asarray(areas) / size)), areas)


def log_posterior(samples, log_rates, log_sizes):
    centre = samples.counts.sum() / samples.exposures.sum() + 3 / samples.exposures.max()
    k = np.exp(log_sizes)[:, None]
    total = stats.norm.logpdf(log_rates, np.log(centre), 3)
    total = total + stats.norm.logpdf(log_sizes, np.log(2), 1.25)[:, None]
    counts, repeats = np.unique(samples.counts, return_counts=True)
    total += ((special.gammaln(counts + k) - special.gammaln(k)) @ repeats)[:, None]
    for area in np.unique(samples.exposures):
        alike = samples.counts[samples.exposures == area]
        log_odds = log_rates + np.log(area / k)
        total += alike.sum() * special.log_expit(log_odds)
        total += len(alike) * k * special.log_expit(-log_odds)
    return total - total.max()


def brute_force(samples):
    """Quantiles of λ and the median of k, from a dense, even grid cropped to the posterior."""
    pooled = np.log((samples.counts.sum() + 0.01) / samples.exposures.sum())
    axes = [pooled + np.linspace(-50, 50, 401), np.linspace(-18, 24, 169)]
    for sizes in ((301, 101), (2001, 201)):
        near = log_posterior(samples, *axes) > -22
        kept = [axes[0][near.any(axis=0)], axes[1][near.any(axis=1)]]
        axes = [
            np.linspace(part[0] - (old[1] - old[0]), part[-1] + (old[1] - old[0]), size)
            for part, old, size in zip(kept, axes, sizes, strict=True)
        ]
    mass = np.exp(log_posterior(samples, *axes))
    below = [integrate.cumulative_simpson(mass.sum(axis=axis), initial=0) for axis in (0, 1)]
    rates = np.interp(PROBABILITIES, below[0] / below[0][-1], axes[0])
    return np.exp(rates), np.exp(np.interp(0.5, below[1] / below[1][-1], axes[1]))


def test_reference_values(shared):
    cases = json.loads((shared / "reference/values.json").read_text())["abundance"]
    assert len(cases) == 7
    for case in cases:
        samples = Samples(case["counts"], case["areas_m2"])
        patchy, poisson = patchy_posterior(samples), poisson_posterior(samples)
        assert patchy.interval() == pytest.approx(
            case["patchy_own_centre_low_median_high"], rel=0.005
        )
        assert poisson.interval() == pytest.approx(case["poisson_low_median_high"], rel=1e-5)


AWKWARD = {
    "one quadrant": Samples([19], [0.01]),
    "one empty quadrant": Samples([0], [0.0625]),
    "one very dirty quadrant": Samples([10**8], [1]),
    "two that disagree": Samples([0, 5000], [0.0625] * 2),
    "five empty": Samples([0] * 5, [0.0625] * 5),
    "a hundred empty": Samples([0] * 100, [1] * 100),
    "ten thousand empty": Samples([0] * 10_000, [1] * 10_000),
    "one hot spot": Samples([10**6] + [0] * 299, [0.25] * 300),
    "perfectly even": Samples([62_500] * 30, [0.0625] * 30),
    "areas a million times apart": made_up(1, 500, 1, [1e-3, 1e-3, 1, 1e3]),
    "a find in the least area": Samples([40, 0, 1], [1e-3, 10, 1e3]),
    "a million per m²": made_up(2, 1e6, 2, [0.0625] * 10),
    "surveys": made_up(3, 0.3, 0.5, np.tile([0.1, 0.5, 1, 1.3, 20], 7)),
    "ten thousand patchy": made_up(4, 200, 0.7, np.tile([0.0625, 1], 5000)),
    "ten thousand even": made_up(5, 1e6, 1e9, [0.0625] * 10_000),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_patchy_agrees_with_brute_force(case):
    rates, size = brute_force(AWKWARD[case])
    posterior = patchy_posterior(AWKWARD[case])
    assert posterior.quantiles(PROBABILITIES) == pytest.approx(rates, rel=0.005)
    assert posterior.patchiness == pytest.approx(size, rel=0.005)


quadrant = st.tuples(
    st.sampled_from([0, 1, 7]) | st.integers(0, 10**9),
    st.sampled_from([0.0625, 1.0]) | st.floats(1e-6, 1e5),
)
site = st.lists(quadrant, min_size=1, max_size=6)


@settings(max_examples=60)
@given(st.lists(site, min_size=1, max_size=6), st.randoms())
def test_a_fit_is_finite_and_depends_only_on_its_own_samples(sites, random):
    def shuffled(quadrants):
        return Samples(*zip(*random.sample(quadrants, len(quadrants)), strict=True))

    together = patchy_posteriors([shuffled(each) for each in sites])
    for quadrants, one in zip(sites, together, strict=True):
        alone = patchy_posterior(shuffled(quadrants))
        low, median, high = one.interval(0.999)
        assert 0 < low < median < high < np.inf
        assert (low, median, high) == pytest.approx(alone.interval(0.999), rel=1e-9, abs=0)
        assert one.patchiness == pytest.approx(alone.patchiness, rel=1e-9, abs=0)


def test_a_large_batch_keeps_its_order():
    sets = [made_up(seed, 10 + seed, 2, [0.25, 1, 1][: 2 + seed % 2]) for seed in range(700)]
    together = patchy_posteriors(sets)
    for index in range(0, 700, 33):
        alone = patchy_posterior(sets[index])
        assert together[index].interval() == pytest.approx(alone.interval(), rel=1e-9)
    assert patchy_posteriors([]) == []


def test_five_cores_predict_a_sixth(shared):
    cores = pd.read_csv(shared / "data/plastock/micro_results.csv")
    rng = np.random.default_rng(0)
    held, held_by_poisson = [], []
    for _, counts in cores.groupby("Plage")["added"]:
        for index in range(len(counts) if len(counts) > 5 else 0):
            five = rng.choice(np.delete(counts.to_numpy(), index), 5, replace=False)
            low, _, high = patchy_posterior(Samples(five, [0.01] * 5)).predictive(0.01)
            held.append(low <= counts.iloc[index] <= high)
            low, high = stats.nbinom(five.sum() + 0.5, 5 / 6).interval(0.9)
            held_by_poisson.append(low <= counts.iloc[index] <= high)
    assert len(held) > 150
    assert 0.85 <= np.mean(held) <= 0.95
    assert np.mean(held_by_poisson) < 0.15


def test_ospar_beaches_predict_their_next_total(shared):
    files = sorted((shared / "data/ospar").glob("*.csv"))
    table = pd.concat([pd.read_csv(file) for file in files], ignore_index=True)
    diverted = table["Divert from the predetermined 100 metres?"].astype(str).str.lower() == "yes"
    table = table[~diverted]
    codes = {name: int(code[1]) for name in table if (code := re.search(r"\[(\d+)\]", name))}
    # Codes from 200 up are retired, sub-items or no counts.
    macro = [
        name for name, code in codes.items() if code < 200 and code not in (108, 109, 110, 111, 117)
    ]
    totals = table[macro].sum(axis=1)
    in_order = totals[pd.to_datetime(table["Survey date"], dayfirst=True).sort_values().index]
    beaches = [each.to_numpy() for _, each in in_order.groupby(table["Beach ID"])]
    steps = [(each[:n], each[n]) for each in beaches for n in range(1, len(each))]
    posteriors = patchy_posteriors(
        [Samples(earlier, np.ones(len(earlier))) for earlier, _ in steps],
    )
    intervals = np.array([posterior.predictive(1.0) for posterior in posteriors])
    following = np.array([total for _, total in steps])
    assert len(steps) > 500
    assert 0.85 <= np.mean((intervals[:, 0] <= following) & (following <= intervals[:, 2])) <= 0.95


@pytest.mark.parametrize(("case", "exposure"), [("one quadrant", 0.01), ("surveys", 30.0)])
def test_predictive_agrees_with_simulation(case, exposure):
    rng = np.random.default_rng(0)
    log_rates, log_sizes = np.linspace(-8, 18, 1500), np.linspace(-5, 6, 200)
    mass = np.exp(log_posterior(AWKWARD[case], log_rates, log_sizes))
    row, column = np.divmod(rng.choice(mass.size, 400_000, p=mass.ravel() / mass.sum()), 1500)
    k, mean = np.exp(log_sizes[row]), np.exp(log_rates[column]) * exposure
    expected = np.quantile(rng.negative_binomial(k, k / (k + mean)), [0.1, 0.5, 0.9])
    predicted = patchy_posterior(AWKWARD[case]).predictive(exposure, 0.8)
    assert predicted == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("fit", [patchy_posterior, poisson_posterior])
@pytest.mark.parametrize("samples", [AMPHION, AWKWARD["five empty"]])
def test_the_density_integrates_to_the_level(fit, samples):
    posterior = fit(samples)
    low, _, high = posterior.interval(0.8)
    rates = np.geomspace(low, high, 2000)
    assert np.trapezoid(posterior.density(rates), rates) == pytest.approx(0.8, abs=0.002)
    assert np.isfinite(posterior.density([0, 1e30])).all()


def test_prior_densities():
    rates = np.array([0.5, 30, 2000])
    assert patchy_prior_density(rates, 10) == pytest.approx(stats.lognorm.pdf(rates, 3, scale=10))
    gamma = stats.gamma.pdf(rates, 3, scale=100)
    assert poisson_prior_density(rates, 3, 0.01) == pytest.approx(gamma)
    assert poisson_prior_density(rates, 0.5, 0) == pytest.approx(rates**-0.5)


def test_a_stated_gamma_prior():
    expected = stats.gamma.ppf([0.025, 0.5, 0.975], 3 + 1250, scale=1 / 0.11)
    assert poisson_posterior(AMPHION, 3, 0.01).interval(0.95) == pytest.approx(expected)


def test_dispersion_index():
    assert dispersion_index(AMPHION) == pytest.approx(AMPHION.counts.var(ddof=1) / 125)
    assert dispersion_index(Samples([10, 40], [1, 4])) == pytest.approx(0)
    assert dispersion_index(made_up(0, 50, 1e9, [0.1, 3] * 2000)) == pytest.approx(1, abs=0.07)
    assert dispersion_index(Samples([5], [1])) is None
    assert dispersion_index(Samples([0, 0], [1, 1])) is None


def upper_limit(counts, areas):
    return patchy_posterior(Samples(counts, areas)).interval().high


@pytest.mark.parametrize(
    ("areas", "limit"), [([0.0625] * 3, 18.6), ([1] * 3, 1.16), ([1], 7.9)], ids=str
)
def test_the_limit_where_nothing_was_found(areas, limit):
    assert upper_limit([0] * len(areas), areas) == pytest.approx(limit, rel=0.005)


@given(site, st.floats(1e-6, 1e6))
def test_another_unit_of_area_only_rescales_the_answer(quadrants, unit):
    counts, areas = np.transpose(quadrants)
    one, other = patchy_posteriors([Samples(counts, areas), Samples(counts, areas * unit)])
    assert np.multiply(other.interval(), unit) == pytest.approx(one.interval(), rel=1e-6, abs=0)
    assert other.patchiness == pytest.approx(one.patchiness, rel=1e-6)


area = st.sampled_from([0.01, 0.0625, 1.0]) | st.floats(0.01, 10)


@given(st.lists(area, min_size=1, max_size=12), area, st.floats(1.2, 100))
def test_more_clean_sand_lowers_the_limit(areas, another, larger):
    empty = [0] * len(areas)
    limit = upper_limit(empty, areas)
    assert upper_limit([*empty, 0], [*areas, another]) < limit
    assert upper_limit(empty, [areas[0] * larger, *areas[1:]]) < limit
    assert limit < upper_limit([1] * len(areas), areas)
    assert limit < upper_limit([1, *empty[1:]], areas)


@pytest.mark.parametrize(
    ("counts", "exposures"),
    [([], []), ([1, 2], [1]), ([-1], [1]), ([1], [0]), ([np.nan], [1]), ([0], [np.inf])],
)
def test_impossible_samples_are_refused(counts, exposures):
    with pytest.raises(ValueError, match="must be"):
        Samples(counts, exposures)

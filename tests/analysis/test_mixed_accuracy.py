"""The mixed model against brute force, against dense algebra, and in simulation."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy import special, stats

from mpstore.analysis import _blocks
from mpstore.analysis._terms import Table, model_of
from mpstore.analysis.mixed import fit_rates, learned_rates
from mpstore.analysis.mixed_records import Records

held = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/mixed_coverage.py"))["held"]
LOG_RATES = np.arange(-16, 16, 0.08)
ENDS = [0.05, 0.5, 0.95]


class BruteForce:
    """Groups of sites with exposures of 1, on a grid of each log rate, the sites' sd, and k."""

    def __init__(self, *groups):
        sds = np.exp(np.linspace(-4, 2.4, 28))
        sizes = 2 * np.exp(1.25 * (scores := np.linspace(-4, 4, 25)))
        self.prior = np.outer(sds * np.exp(-sds / 1.5), stats.norm.pdf(scores))
        steps = (LOG_RATES[:, None] - LOG_RATES) / sds[:, None, None]
        self.spread = np.exp(-(steps**2) / 2)
        self.spread /= self.spread[:, len(LOG_RATES) // 2].sum(axis=1)[:, None, None]
        chances = special.expit(np.log(sizes) - LOG_RATES[:, None])
        self.sites = [
            [np.prod([stats.nbinom.pmf(n, sizes, chances) for n in site], axis=0) for site in group]
            for group in groups
        ]
        self.groups = []
        for group, sites in zip(groups, self.sites, strict=True):
            centre = np.mean([np.log(np.mean(site) + 3) for site in group])
            prior = stats.norm.pdf(LOG_RATES, centre, 10 if any(map(any, group)) else 3)
            self.groups.append(prior[:, None] * np.prod([self.spread @ s for s in sites], axis=0))

    def typical(self, group):
        others = [mass.sum(axis=1) for n, mass in enumerate(self.groups) if n != group]
        weights = np.prod([self.prior, *others], axis=0)
        return self._ends(np.einsum("srk,sk->r", self.groups[group], weights), LOG_RATES)

    def ratio(self):
        joint = np.einsum("sak,sbk,sk->ab", *self.groups, self.prior, optimize=True)
        offsets = np.arange(1 - len(joint), len(joint))
        return self._ends(np.array([joint.trace(n) for n in offsets]), 0.08 * offsets)

    def first_site(self):
        own = self.sites[0][0]
        without = self.groups[0] / (self.spread @ own + 1e-300)
        return self._ends(
            np.einsum("srk,rk,sk->r", self.spread @ without, own, self.prior), LOG_RATES
        )

    @staticmethod
    def _ends(mass, values):
        return np.interp(ENDS, (np.cumsum(mass) - mass / 2) / mass.sum(), values)


def flattened(*groups):
    rows = [
        (count, f"{g}-{s}", g)
        for g, group in enumerate(groups)
        for s, site in enumerate(group)
        for count in site
    ]
    counts, sites, labels = zip(*rows, strict=True)
    return Records(counts, np.ones(len(rows)), sites), labels


def assert_close(estimate, exact, part_of_width):
    assert np.log(estimate) == pytest.approx(exact, abs=part_of_width * (exact[2] - exact[0]))


COMMON = [[40, 95], [12, 30, 9, 22], [150, 61, 240]]
RARE = [[0, 1, 0], [2, 0, 5, 1], [0, 0], [1, 3, 0]]


@pytest.mark.parametrize(("sites", "part_of_width"), [(COMMON, 0.03), (RARE, 0.06)])
def test_the_typical_beach_and_a_sites_own_rate_agree_with_brute_force(sites, part_of_width):
    exact, (records, _) = BruteForce(sites), flattened(sites)
    assert_close(fit_rates(records).typical().estimate, exact.typical(0), part_of_width)
    assert_close(learned_rates(records)["0-0"].interval(), exact.first_site(), part_of_width)


def test_a_ratio_agrees_with_brute_force():
    estimate = fit_rates(*flattened(COMMON, RARE)).ratio(1, 0).estimate
    assert_close(estimate, BruteForce(COMMON, RARE).ratio(), 0.04)


def test_the_limits_where_nothing_was_found_agree_with_brute_force():
    groups = COMMON, [[0, 0, 0], [0, 0], [0, 0, 0, 0]]
    exact, fit = BruteForce(*groups), fit_rates(*flattened(*groups))
    assert fit.typical(1).estimate.high == pytest.approx(np.exp(exact.typical(1)[2]), rel=0.25)
    assert fit.ratio(1, 0).estimate.high == pytest.approx(np.exp(exact.ratio()[2]), rel=0.25)


@pytest.fixture
def model(monkeypatch):
    """With every term, in several padded blocks."""
    monkeypatch.setattr(_blocks, "_CELLS_IN_A_BLOCK", 150)
    random = np.random.default_rng(0)
    sites = np.repeat(np.arange(30), random.integers(1, 40, 30))
    groups, years = random.integers(0, [[3], [5]], (2, len(sites)))
    counts = random.negative_binomial(2, random.uniform(0.05, 0.5, 30)[sites]).astype(float)
    table = Table(counts, np.ones(len(sites)), sites, groups, years, times=years + groups / 3)
    return model_of(table)[0]


@pytest.mark.parametrize("largest_swept", [0, 100])
def test_the_blocks_agree_with_dense_algebra(model, monkeypatch, largest_swept):
    monkeypatch.setattr(_blocks, "_LARGEST_SWEPT", largest_swept)
    design, random = model.design, np.random.default_rng(1)
    assert len(design.blocks) > 2
    matrix = design.predict(np.eye(len(design.terms))).T
    weights = random.uniform(0.1, 3, (2, design.cells))
    prior, gradient = random.uniform(0.1, 3, (2, 2, len(design.terms)))
    dense = matrix.T * weights[:, None] @ matrix + prior[:, None] * np.eye(len(design.terms))
    covariance, precision = np.linalg.inv(dense), _blocks.Precision(design, weights, prior)
    assert design.collect(weights) == pytest.approx(weights @ matrix)
    assert precision.log_determinant == pytest.approx(np.linalg.slogdet(dense).logabsdet)
    assert precision.solve(gradient) == pytest.approx(np.matvec(covariance, gradient))
    of_cells, of_effects = precision.variances()
    assert of_effects == pytest.approx(covariance.diagonal(axis1=1, axis2=2))
    assert of_cells == pytest.approx(np.vecdot(matrix @ covariance, matrix))


def test_the_gradient_is_that_of_the_density(model):
    at, steps = np.linspace(-0.8, 0.5, model.dimensions), 1e-3 * np.eye(model.dimensions)
    scores = np.vstack([at, at + steps, at - steps])
    fits = model.fit(scores, np.tile(model.centres, (len(scores), 1)), 1e-12, gradient=True)
    up, down = fits.log_density[1:].reshape(2, -1)
    assert np.abs(fits.gradient[0]).max() > 10
    assert fits.gradient[0] == pytest.approx((up - down) / 2e-3, abs=0.05)


# Each case alone has too few studies to judge. benchmarks/mixed_coverage.py runs more.
@pytest.mark.parametrize(
    ("question", "studies"), [("within", 18), ("between", 24), ("share", 20), ("slope", 9)]
)
def test_intervals_hold_nine_times_in_ten(question, studies):
    results = [
        outcome
        for sites in (3, 10, 50)
        for rate in (0.4, 50)
        for outcomes in held(question, sites, rate, studies).values()
        for outcome in outcomes
    ]
    assert len(results) >= 0.95 * 6 * studies
    assert 0.85 <= np.mean(results) <= 0.95

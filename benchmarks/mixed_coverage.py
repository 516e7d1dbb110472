"""How often the mixed model's 90% intervals hold the truth, in made-up, unbalanced studies.

python -m benchmarks.mixed_coverage [STUDIES [QUESTION ...]]
"""

import sys

import numpy as np
from scipy import special

from mpstore.analysis import mixed
from mpstore.analysis.mixed_records import Estimate, Records, Unanswered

SITES = (3, 10, 50)
RATES = {"rare": 0.4, "common": 50.0}
RATIO, PER_YEAR, PATCHINESS = 0.6, -0.1, 1.5
SITE_SD, WITHIN_SITE_SD, YEAR_SD, SLOPE_SD = 0.9, 0.35, 0.2, 0.08

# An answer beside the truth. There is none where the model declines to answer.
type Trial = list[tuple[str, Estimate, float]]


def within(random: np.random.Generator, sites: int, rate: float) -> Trial:
    """Two zones of each beach, with one to six samples in each."""
    site, zone = _repeated(random, np.indices((sites, 2)).reshape(2, -1))
    effects = _normal(random, SITE_SD, site) + _normal(random, WITHIN_SITE_SD, site, zone)
    fit = mixed.fit_rates(_counted(random, rate * RATIO**zone * np.exp(effects), site), zone)
    if isinstance(fit, Unanswered):
        return []
    return _trial("typical", fit.typical(0), rate) + _trial("within", fit.ratio(1, 0), RATIO)


def between(random: np.random.Generator, sites: int, rate: float) -> Trial:
    """Two regions, of which one has a third of the beaches. Each needs two, so 3 sites are 4."""
    sites = max(sites, 4)
    [site] = _repeated(random, np.arange(sites)[None])
    region = (site < max(sites // 3, 2)).astype(int)
    means = rate * RATIO**region * np.exp(_normal(random, SITE_SD, site))
    fit = mixed.fit_rates(_counted(random, means, site), region)
    return [] if isinstance(fit, Unanswered) else _trial("between", fit.ratio(1, 0), RATIO)


def slope(random: np.random.Generator, sites: int, rate: float) -> Trial:
    """Six years of seasonal surveys, at beaches with their own slopes, that join and leave."""
    site, year, season = _surveyed(random, sites)
    time = year + (season + 0.5) / 4
    effects = (
        _over_years(random, site, year)
        + (PER_YEAR + _normal(random, SLOPE_SD, site)) * (time - 3)
        + np.array([0.3, 0, -0.3, 0])[season]
        + _normal(random, WITHIN_SITE_SD, site, season)
        + _normal(random, YEAR_SD, year, season)
    )
    answer = mixed.slope(_counted(random, rate * np.exp(effects), site), time, season)
    if isinstance(answer, Unanswered):
        return []
    return [("slope", answer.percent_per_year, 100 * np.expm1(PER_YEAR))]


def change(random: np.random.Generator, sites: int, rate: float) -> Trial:
    """The same surveys, with a step after three years."""
    site, year, _ = _surveyed(random, sites)
    after = (year >= 3).astype(int)
    effects = _over_years(random, site, year) + _normal(random, WITHIN_SITE_SD, site, after)
    records = _counted(random, rate * RATIO**after * np.exp(effects), site, year)
    return _trial("change", mixed.change(records, after), RATIO)


def share(random: np.random.Generator, sites: int, rate: float) -> Trial:
    """A class of 2% or 71%, where a beach's quadrants differ in their totals and their shares."""
    typical = rate / (rate + 20)
    [site] = _repeated(random, np.arange(sites)[None])
    shares = special.expit(special.logit(typical) + _normal(random, SITE_SD, site))
    totals = 1 + random.negative_binomial(PATCHINESS, 0.03, len(site))
    counts = random.binomial(totals, random.beta(30 * shares, 30 * (1 - shares)))
    fit = mixed.fit_shares(Records(counts, totals, site))
    return [] if isinstance(fit, Unanswered) else _trial("share", fit.typical(), typical)


QUESTIONS = {question.__name__: question for question in (within, between, slope, change, share)}


def held(question: str, sites: int, rate: float, studies: int) -> dict[str, list[bool]]:
    """For each kind of answer that was given, whether it held."""
    random = np.random.default_rng([sites, int(rate), list(QUESTIONS).index(question)])
    results: dict[str, list[bool]] = {}
    for _ in range(studies):
        for name, estimate, truth in QUESTIONS[question](random, sites, rate):
            results.setdefault(name, []).append(estimate.low <= truth <= estimate.high)
    return results


def _trial(name: str, answer: mixed.Typical | mixed.Ratio | Unanswered, truth: float) -> Trial:
    return [] if isinstance(answer, Unanswered) else [(name, answer.estimate, truth)]


def _repeated(random: np.random.Generator, cells: np.ndarray) -> np.ndarray:
    return np.repeat(cells, random.integers(1, 7, cells.shape[1]), axis=1)


def _surveyed(random: np.random.Generator, sites: int) -> np.ndarray:
    site, year, _ = surveys = np.indices((sites, 6, 4)).reshape(3, -1)
    joins, leaves = random.integers(0, 3, sites), random.integers(3, 6, sites)
    done = (joins[site] <= year) & (year <= leaves[site]) & (random.random(len(site)) < 0.7)
    return surveys[:, done]


def _over_years(random: np.random.Generator, site: np.ndarray, year: np.ndarray) -> np.ndarray:
    lasting = _normal(random, SITE_SD, site) + _normal(random, YEAR_SD, year)
    return lasting + _normal(random, WITHIN_SITE_SD, site, year)


def _normal(random: np.random.Generator, sd: float, *indexes: np.ndarray) -> np.ndarray:
    return random.normal(0, sd, [index.max() + 1 for index in indexes])[indexes]


def _counted(
    random: np.random.Generator, rates: np.ndarray, site: np.ndarray, year: np.ndarray | None = None
) -> Records:
    exposures = random.choice([0.5, 1, 2], len(rates))
    counts = random.poisson(random.gamma(PATCHINESS, rates * exposures / PATCHINESS))
    return Records(counts, exposures, site, year)


def main(studies: str = "400", *questions: str) -> None:
    for question in questions or QUESTIONS:
        for sites in SITES:
            for item, rate in RATES.items():
                for name, results in held(question, sites, rate, int(studies)).items():
                    figure = f"{np.mean(results):.1%} of {len(results)}"
                    print(f"{name}, {sites} sites, {item}: {figure}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

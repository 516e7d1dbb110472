"""The power that mpstore promises, beside that of running its test on made-up programmes.

python -m benchmarks.power [STUDIES]
"""

import math
import sys

import numpy as np

from mpstore.analysis import mixed
from mpstore.analysis.mixed_records import Records, Term, Unanswered, Variances
from mpstore.analysis.power import Fall, Programme

# The standard deviations of years, and of seasons within them.
YEARS = {"weak": (0.05, 0.05), "usual": (0.12, 0.15), "strong": (0.3, 0.25)}
# A first survey's count, k, and the standard deviations of the beaches' levels and slopes.
ITEMS = {"rare": (0.4, 2, 1, 0.07), "common": (100, 2, 1, 0.07), "patchy": (3, 0.7, 1.6, 0.15)}
# Sites, surveys a year, years; the item; the years' effects; the reduction.
CASES = [
    (Programme(3, 4, 6), "common", "weak", 0.7),
    (Programme(4, 4, 6), "common", "usual", 0.3),
    (Programme(4, 4, 6), "rare", "usual", 0.8),
    (Programme(4, 12, 4), "common", "strong", 0.8),
    (Programme(5, 1, 10), "common", "usual", 0.8),
    (Programme(10, 2, 6), "rare", "weak", 0.7),
    (Programme(10, 4, 3), "common", "usual", 0.6),
    (Programme(12, 4, 2), "common", "weak", 0.7),
    (Programme(12, 4, 6), "common", "strong", 0.6),
    (Programme(30, 1, 6), "rare", "strong", 0.7),
    (Programme(40, 4, 6), "common", "weak", 0.3),
    (Programme(40, 4, 6), "rare", "usual", 0.5),
    # The method was settled on those above, before these were run.
    (Programme(2, 4, 8), "common", "usual", 0.9),
    (Programme(6, 6, 5), "common", "usual", 0.65),
    (Programme(8, 3, 6), "patchy", "weak", 0.8),
    (Programme(20, 2, 8), "patchy", "strong", 0.8),
    (Programme(20, 4, 5), "rare", "weak", 0.6),
    (Programme(80, 1, 6), "common", "weak", 0.4),
]
_DRAWN_FOR_EACH = 30


def fall_of(programme: Programme, item: str, years: str, reduction: float) -> Fall:
    sds = {Term.SITE_GROUP: 0.25, Term.SITE_OCCASION: 0.3}
    count, k, sds[Term.SITE], sds[Term.SITE_SLOPE] = ITEMS[item]
    sds[Term.OCCASION], sds[Term.OCCASION_GROUP] = YEARS[years]
    per_year = math.log(1 - reduction) / programme.years
    return Fall(per_year, count, Variances(frozendict(sds), k))


def simulated(fall: Fall, programme: Programme, studies: int, seed: int = 0) -> float:
    """The share of studies whose interval lies below 0. One without an answer detects nothing."""
    random = np.random.default_rng(seed)
    sites, surveys, years = programme
    site, year, visit = np.indices((sites, years, surveys)).reshape(3, -1)
    time = year + (visit + 0.5) / surveys
    season = ((12 * visit + 6) // surveys + 1) % 12 // 3
    drawn = studies * _DRAWN_FOR_EACH

    def effect(term: Term, index: np.ndarray) -> np.ndarray:
        return random.normal(0, fall.variances.sds.get(term, 0), (drawn, index.max() + 1))[:, index]

    means = fall.first_count * np.exp(
        fall.log_per_year * time
        + np.array([0.2, 0.1, -0.2, -0.1])[season]
        + effect(Term.SITE, site)
        + effect(Term.SITE_GROUP, 4 * site + season)
        + effect(Term.SITE_OCCASION, years * site + year)
        + effect(Term.SITE_SLOPE, site) * (time - years / 2)
        + effect(Term.OCCASION, year)
        + effect(Term.OCCASION_GROUP, 4 * year + season)
    )
    k = fall.variances.patchiness
    counts = random.poisson(random.gamma(k, means / k))
    # Fitting is slow and drawing is not. An even pick by a rough slope lessens the sampling error.
    order = np.argsort(np.log1p(counts) @ (year - year.mean()))
    detected = 0
    for study in counts[order[_DRAWN_FOR_EACH // 2 :: _DRAWN_FOR_EACH]]:
        slope = mixed.slope(Records(study, np.ones(len(site)), site), time, season, fall.level)
        detected += not isinstance(slope, Unanswered) and slope.percent_per_year.high < 0
    return detected / studies


if __name__ == "__main__":
    studies = int(sys.argv[1]) if sys.argv[1:] else 300
    print("| sites | surveys a year | years | item | years differ | fall | promised | simulated |")
    for case in CASES:
        programme, item, years, reduction = case
        fall = fall_of(*case)
        shares = (reduction, fall.power(programme), simulated(fall, programme, studies))
        cells = (*programme, item, years, *(f"{share:.0%}" for share in shares))
        print("|", " | ".join(map(str, cells)), "|", flush=True)

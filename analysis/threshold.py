"""The EU threshold for litter on coastlines (van Loon et al. 2020)."""

from typing import NamedTuple

import numpy as np
from scipy.special import betainc

from mpstore.analysis.encounter import gather
from mpstore.analysis.pool import fit_pool
from mpstore.analysis.types import Bools, Floats, Ints

THRESHOLD_PER_100M = 20
LEAST_SURVEYS = 40
PERIOD_YEARS = 6


class Assessment(NamedTuple):
    surveys: int
    sites: int
    median_per_100m: float | None
    probability_under: float | None

    @property
    def more_surveys_needed(self) -> int:
        return max(0, LEAST_SURVEYS - self.surveys)

    @property
    def meets_threshold(self) -> bool | None:
        """None with too few surveys. The rule is fewer than 20 items, so exactly 20 fails."""
        if self.median_per_100m is None or self.more_surveys_needed:
            return None
        return self.median_per_100m < THRESHOLD_PER_100M


def assess(site: Ints, per_100m: Floats) -> Assessment:
    """Assess a region from its eligible surveys within the period: each one's site and total."""
    if not len(per_100m):
        return Assessment(0, 0, None, None)
    # Scaling a count to 100 m can leave 19.999… where 20 is meant.
    totals = np.round(per_100m, 9)
    names, numbers = np.unique(site, return_inverse=True)
    median = round(float(np.median(totals)), 9)
    under = totals < THRESHOLD_PER_100M
    return Assessment(len(totals), len(names), median, _probability_under(numbers, under))


def _probability_under(site: Ints, under: Bools) -> float:
    """The true median is under the threshold when more than half of all possible surveys are.

    That share has Jeffreys' prior. The beaches stand for the region's coast, and surveys of one
    beach resemble each other, so their number is divided by Kish's design effect. Its correlation
    is 1 ÷ (strength + 1) in the Beta-binomial model, averaged over the strength's posterior.
    """
    column = under[:, None]
    evidence = gather(site, np.zeros_like(site), column, np.ones_like(column), site.max() + 1)
    pool = fit_pool(evidence)
    same_beach = (evidence.surveys**2).sum() / len(site) - 1
    design_effect = 1 + same_beach / (pool.strength + 1)
    below, above = under.sum() / design_effect, (~under).sum() / design_effect
    return min(1.0, float((pool.probability * betainc(above + 0.5, below + 0.5, 0.5)).sum()))

"""The chance that `mixed.slope`'s interval lies below 0, in a programme that is yet to be run.

That test learns the variances from the programme's own few years and beaches, so a formula that
takes them as known promises too much. Here the log counts are taken as normal, which reduces a
balanced programme to its slope, the scatter of its years and the scatter of its beaches' slopes.
The test is run on an even spread of those scatters. See docs/programmes.md.
"""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from mpstore.analysis._terms import MEAN_SDS, Term
from mpstore.analysis._variances import even_points
from mpstore.analysis.mixed_records import Variances
from mpstore.analysis.types import DEFAULT_LEVEL, Floats

ENOUGH = 0.8
FEWEST_SITES = FEWEST_YEARS = 2
MOST_SITES, MOST_YEARS, MONTHLY = 1_000, 30, 12
# So many that only the years matter.
COUNTLESS_SITES = 10**6
_RHYTHMS = (1, 2, 3, 4, 6, MONTHLY)
SEASONS = 4
_SCATTERS = 96
# The standard deviations that the test weighs, as multiples of their prior's mean.
_MULTIPLES = np.geomspace(0.02, 10, 24)
_EVEN = (np.arange(48) + 0.5) / 48
_NORMAL = special.ndtri(_EVEN)
_TERMS = (Term.OCCASION, Term.OCCASION_GROUP, Term.SITE_OCCASION, Term.SITE_SLOPE)


class Programme(NamedTuple):
    """Every site is surveyed equally often, evenly through each calendar year."""

    sites: int
    surveys_per_year: int
    years: int


@dataclass(frozen=True, slots=True)
class Fall:
    """A steady fall, at beaches that vary as `variances` say. A term that is missing is 0."""

    log_per_year: float
    first_count: float
    """What a survey of the typical beach finds at the start."""
    variances: Variances
    level: float = DEFAULT_LEVEL
    within_seasons: bool = True
    """Whether to count what the test reads from surveys in one season, which it takes as level."""

    def power(self, programme: Programme) -> float:
        sites, surveys, years = programme
        if sites < FEWEST_SITES:
            return 0.0
        squares = years * (years**2 - 1) / 12  # of the years, about their middle
        seasons = min(surveys, SEASONS)
        year, of_seasons, own_year, slopes = map(self._variance, _TERMS)
        counting, information = self._counting(programme, squares)
        # The test must learn the lesser variances too, and its priors lift those that are small.
        if surveys == 1:
            # It cannot tell a season's luck from its year's, or a beach's year from its survey.
            year, of_seasons = year + of_seasons, 0.0
            seen_seasons, seen_own_year = of_seasons, own_year
        else:
            degrees = (years - 1) * (seasons - 1)
            floor = counting * seasons / sites
            seen_seasons = _expected(Term.OCCASION_GROUP, of_seasons, floor, degrees)
            degrees = (sites - 1) * (years - 2)
            seen_own_year = _expected(Term.SITE_OCCASION, own_year, counting, degrees)
        noise, seen_noise = own_year + counting, seen_own_year + counting
        of_years = year + of_seasons / seasons + noise / sites
        floor = seen_seasons / seasons + seen_noise / sites
        # Several surveys in one season show a little of the slope, whatever the year was like.
        spread = _squares_within_seasons(surveys) if self.within_seasons else 0.0
        within = sites * years * information * spread

        def error(of_years: Floats | float, slopes: Floats | float) -> Floats:
            return np.asarray(np.sqrt(1 / (squares / of_years + within) + slopes / sites))

        luck = even_points(_SCATTERS, 2).T
        year_grid, year_weights = _learned(Term.OCCASION, of_years, floor, years - 2, luck[0])
        slope_grid, slope_weights = _learned(
            Term.SITE_SLOPE, slopes + noise / squares, seen_noise / squares, sites - 1, luck[1]
        )
        errors = error(year_grid[:, None] + floor, slope_grid).ravel()
        weights = (year_weights[:, :, None] * slope_weights[:, None]).reshape(_SCATTERS, -1)
        # For each scatter, the least estimated fall that puts the interval below 0.
        falls = np.geomspace(errors.min() / 100, 5 * errors.max(), 200)
        sure = weights @ special.ndtr(falls / errors[:, None])
        least = np.array([np.interp((1 + self.level) / 2, one, falls) for one in sure])
        return float(special.ndtr((-self.log_per_year - least) / error(of_years, slopes)).mean())

    def sites_needed(self, programme: Programme) -> int | None:
        return self._least(FEWEST_SITES, MOST_SITES, lambda n: programme._replace(sites=n))

    def surveys_needed(self, programme: Programme) -> int | None:
        most = max(MONTHLY, programme.surveys_per_year)
        return self._least(1, most, lambda n: programme._replace(surveys_per_year=n))

    def years_needed(self, programme: Programme) -> int | None:
        """If the fall keeps its pace. A rare item can run out, so longer is not always better."""
        spans = range(FEWEST_YEARS, MOST_YEARS + 1)
        return next((n for n in spans if self.power(programme._replace(years=n)) >= ENOUGH), None)

    def least_effort(self, programme: Programme) -> Programme | None:
        """The one with the fewest surveys that is enough in the same years."""
        rhythms = {*_RHYTHMS, programme.surveys_per_year}
        tried = (programme._replace(surveys_per_year=n) for n in rhythms)
        enough = [one._replace(sites=n) for one in tried if (n := self.sites_needed(one))]
        return min(enough, key=lambda one: (one.sites * one.surveys_per_year, one), default=None)

    def _least(self, first: int, last: int, with_: Callable[[int], Programme]) -> int | None:
        numbers = range(first, last + 1)
        place = bisect.bisect_left(numbers, ENOUGH, key=lambda n: self.power(with_(n)))
        return numbers[place] if place < len(numbers) else None

    def _variance(self, *terms: Term) -> float:
        return sum(self.variances.sds.get(term, 0.0) ** 2 for term in terms)

    def _counting(self, programme: Programme, squares: float) -> tuple[float, float]:
        """The variance that its surveys add to a beach's log mean in a year; one survey's weight.

        A clean beach's counts say less, so the beaches are weighted as the fit weights them.
        """
        assert self.variances.patchiness is not None
        within = self._variance(
            Term.SITE_GROUP, Term.SITE_OCCASION, Term.OCCASION, Term.OCCASION_GROUP
        )
        spread = math.sqrt(self._variance(Term.SITE)) * _NORMAL[:, None]
        spread = spread + math.sqrt(within) * _NORMAL
        means = self.first_count * np.exp(self.log_per_year * programme.years / 2 + spread)
        information = (1 / (1 / means + 1 / self.variances.patchiness)).mean(axis=1)
        counting = 1 / (programme.surveys_per_year * information)
        rest = self._variance(Term.SITE_OCCASION) + squares * self._variance(Term.SITE_SLOPE)
        return float(np.average(counting, weights=1 / (counting + rest))), float(information.mean())


def usual_sd(term: Term) -> float:
    """For a term that the records cannot show: the median of its prior."""
    return MEAN_SDS[term] * math.log(2)


def _squares_within_seasons(surveys: int) -> float:
    """Of a calendar year's survey times, about their seasons' means. Its December is winter too."""
    visits = np.arange(surveys)
    times, seasons = visits / surveys, ((12 * visits + 6) // surveys + 1) % 12 // 3
    return float(sum(np.var(times[seasons == n]) * np.sum(seasons == n) for n in set(seasons)))


def _learned(
    term: Term, scatter: float, floor: float, degrees: int, luck: Floats
) -> tuple[Floats, Floats]:
    """A grid of the term's variance, and its posterior after each scatter that might be seen.

    `scatter` is their true mean square, which the test takes to be the variance plus `floor`.
    `luck` holds their quantiles.
    """
    grid = (MEAN_SDS[term] * _MULTIPLES) ** 2
    seen = scatter * (special.chdtri(degrees, luck) if degrees else 0 * luck)
    likelihood = -(degrees * np.log(grid + floor) + seen[:, None] / (grid + floor)) / 2
    return grid, special.softmax(likelihood + np.log(_MULTIPLES) - _MULTIPLES, axis=1)


def _expected(term: Term, variance: float, floor: float, degrees: int) -> float:
    """What the test will make of a variance, on average."""
    grid, weights = _learned(term, variance + floor, floor, degrees, _EVEN)
    return float((weights @ grid).mean())

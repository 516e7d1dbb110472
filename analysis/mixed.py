"""Questions across sites, answered by one mixed model.

    count ~ negative binomial(exposure × exp(group + site + site:group
                                             + occasion + site:occasion + occasion:group), k)

A *group* is what is asked about: a region, a season, a tag's value. It is a fixed effect, and the
rest are random. Which of those a model has follows from the records; see docs/across-sites.md.
Where the records cannot answer, an `Unanswered` is returned, and says why. `level` is always an
interval's probability.
"""

import bisect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mpstore.analysis._laplace import NotConvergedError
from mpstore.analysis._mixed_blanks import Correction, ratio_of
from mpstore.analysis._mixture import Mixture
from mpstore.analysis._own_rates import own_rates
from mpstore.analysis._terms import Posterior, Table, posterior
from mpstore.analysis.abundance import PatchyPosterior, Samples
from mpstore.analysis.mixed_records import (
    Blanks,
    Estimate,
    Label,
    Ratio,
    Records,
    Slope,
    Term,
    Typical,
    Unanswered,
    Variances,
)
from mpstore.analysis.types import DEFAULT_LEVEL, Floats, Interval, Ints, low_middle_high

_NINE_OF_TEN = (0.05, 0.95)
_BLANKS_DIRTIER = 0.05
# Annual surveys do not fall on the same day each year.
_ABOUT_A_YEAR = 0.9
# A few sites with like counts, or with copied rows, must not make every other site's look sure.
_MOST_EVEN = 10.0
_EVEN_PROBABILITIES = (np.arange(200) + 0.5) / 200


@dataclass(frozen=True, eq=False)
class _Fit:
    groups: tuple[Label, ...]
    """In order. Records that were given no groups have the one group 0."""
    _table: Table
    _posterior: Posterior

    @property
    def variances(self) -> Variances:
        return Variances(self._posterior.central_sds, self._posterior.central_size)

    def _places(self, groups: Sequence[Label]) -> list[int] | Unanswered:
        if not set(groups) <= set(self.groups):
            return Unanswered.GROUP_NOT_SAMPLED
        places = [self.groups.index(group) for group in groups]
        if any(self._sites([place]) < 2 for place in places):
            return Unanswered.GROUP_AT_ONE_SITE
        return places

    def _sites(self, places: Sequence[int]) -> int:
        return len(np.unique(self._table.sites[np.isin(self._table.groups, places)]))

    def _between_beaches(self) -> Floats:
        sds = self._posterior.sds
        return sds[Term.SITE] ** 2 + sds.get(Term.SITE_GROUP, 0.0) ** 2

    def _typical(self, place: int, level: float, scale: Callable[[Floats], Floats]) -> Typical:
        typical = _sum_of(self._posterior, [place], np.ones(1))
        low, point, high = scale(typical.quantiles(low_middle_high(level))).tolist()
        if self._table.none_found()[place]:
            return Typical(Estimate(0.0, None, high), None, self._sites([place]))
        if self._table.all_found()[place]:
            return Typical(Estimate(low, None, 1.0), None, self._sites([place]))
        beach = typical._replace(variances=typical.variances + self._between_beaches())
        least, most = scale(beach.quantiles(_NINE_OF_TEN)).tolist()
        return Typical(Estimate(low, point, high), (least, most), self._sites([place]))


@dataclass(frozen=True, eq=False)
class RatesFit(_Fit):
    """From `fit_rates`. Its answers have the blanks taken off, if it was given any."""

    _correction: Correction | None = None

    def uncorrected(self) -> RatesFit:
        """The same fit, with no blanks taken off."""
        return RatesFit(self.groups, self._table, self._posterior)

    def typical(self, group: Label = 0, level: float = DEFAULT_LEVEL) -> Typical | Unanswered:
        """The rate at a group's typical beach, per unit of exposure."""
        if isinstance(places := self._places([group]), Unanswered):
            return places
        raw = self._typical(places[0], level, np.exp)
        if self._correction is None or not self._correction.applies_to(places):
            return raw
        [rates] = self._correction.rates(self._posterior, places)
        above_blanks = float((rates > 0).mean())
        if raw.estimate.point is None or raw.beaches is None:
            high = min(max(np.quantile(rates, (1 + level) / 2).item(), 0.0), raw.estimate.high)
            return Typical(Estimate(0.0, None, high), None, raw.sites, above_blanks)
        [beaches] = self._correction.rates(self._posterior, places, self._between_beaches())
        # The clips keep the error of the points from lifting a figure above its raw one.
        ends = np.quantile(rates, low_middle_high(level)).clip(0, np.array(raw.estimate))
        least, most = np.quantile(beaches, _NINE_OF_TEN).clip(0, raw.beaches).tolist()
        return Typical(Estimate(*ends.tolist()), (least, most), raw.sites, above_blanks)

    def ratio(
        self, group: Label, reference: Label, level: float = DEFAULT_LEVEL
    ) -> Ratio | Unanswered:
        """One group's typical beach ÷ another's."""
        if group == reference:
            raise ValueError("a group cannot be compared with itself")
        return self.contrast({group: 1, reference: -1}, level)

    def contrast(
        self, powers: Mapping[Label, float], level: float = DEFAULT_LEVEL
    ) -> Ratio | Unanswered:
        """The product of the groups' typical beaches, each to its power. The powers add up to 0.

        Where a group with no finds is on one side, the answer is a limit. With blanks, an end is
        0 or infinite where a group may be 0 once they are taken off.
        """
        named = sorted(group for group, power in powers.items() if power)
        if not named or abs(math.fsum(powers.values())) > 1e-9:
            raise ValueError("the powers must add up to 0, and not all be 0")
        if isinstance(places := self._places(named), Unanswered):
            return places
        weights = np.array([powers[group] for group in named], dtype=float)
        empty = weights[self._table.none_found()[places]]
        may_be_zero, may_be_infinite = (empty > 0).any(), (empty < 0).any()
        if may_be_zero and may_be_infinite:
            return Unanswered.NOTHING_FOUND
        if self._correction is None or not self._correction.applies_to(places):
            log_ratio = _sum_of(self._posterior, places, weights)
            ends = np.exp(log_ratio.quantiles(low_middle_high(level)))
            lower = log_ratio.probability_below(0)
        else:
            rates = self._correction.rates(self._posterior, places)
            if (rates > 0).mean(axis=1).min() < _BLANKS_DIRTIER:
                return Unanswered.BLANKS_DIRTIER
            ends, lower = ratio_of(rates, weights, low_middle_high(level))
        low, point, high = ends.tolist()
        estimate = Estimate(
            0.0 if may_be_zero else low,
            None if empty.size or math.isinf(point) else point,
            math.inf if may_be_infinite else high,
        )
        return Ratio(estimate, lower, self._sites(places))


@dataclass(frozen=True, eq=False)
class SharesFit(_Fit):
    """From `fit_shares`."""

    def typical(self, group: Label = 0, level: float = DEFAULT_LEVEL) -> Typical | Unanswered:
        """The share at a group's typical beach, from 0 to 1."""
        if isinstance(places := self._places([group]), Unanswered):
            return places
        return self._typical(places[0], level, special.expit)


@dataclass(frozen=True, eq=False, slots=True)
class LearnedPosterior(PatchyPosterior):
    """A site's rate, under a prior learned from all the sites. They share `patchiness`."""

    def predictive(self, exposure: float, level: float = DEFAULT_LEVEL) -> Interval:
        means = exposure * self.quantiles(_EVEN_PROBABILITIES)
        chances = self.patchiness / (self.patchiness + means)

        def at_most(count: int) -> float:
            return float(special.betainc(self.patchiness, count + 1.0, chances).mean())

        ends = (bisect.bisect_left(range(2**60), p, key=at_most) for p in low_middle_high(level))
        return Interval(*map(float, ends))


def fit_rates(
    records: Records,
    groups: ArrayLike | None = None,
    blanks: Blanks | None = None,
    *,
    seasons: ArrayLike | None = None,
    beyond_occasions: bool = False,
) -> RatesFit | Unanswered:
    """Fit once, then ask for each group's typical beach, and for ratios between groups.

    Args:
        groups: Each record's group. They may vary within sites, between them, or both.
        blanks: To take off every answer.
        seasons: Each record's season, to allow for groups that hold different ones.
        beyond_occasions: Allow for occasions that differ anyway, even where each group has one.
    """
    labels, numbers = records.numbered(groups)
    adjusted = None if seasons is None else records.numbered(seasons)[1]
    table = replace(_table(records, numbers), seasons=adjusted, groups_are_periods=beyond_occasions)
    correction = None if blanks is None else Correction(table, blanks)
    fitted = _fitted(table)
    return fitted if isinstance(fitted, Unanswered) else RatesFit(labels, table, fitted, correction)


def fit_shares(records: Records, groups: ArrayLike | None = None) -> SharesFit | Unanswered:
    """One class's share: the same terms, for the log odds of binomial counts.

    Args:
        records: The counts are the class's, and the exposures are all the particles described.
            Leave out samples with none described.
        groups: As for `fit_rates`.
    """
    if (records.counts > records.exposures).any():
        raise ValueError("a class cannot have more particles than were described")
    labels, numbers = records.numbered(groups)
    table = replace(_table(records, numbers), shares=True)
    fitted = _fitted(table)
    return fitted if isinstance(fitted, Unanswered) else SharesFit(labels, table, fitted)


def change(
    records: Records,
    after: ArrayLike,
    *,
    control: ArrayLike | None = None,
    seasons: ArrayLike | None = None,
    blanks: Blanks | None = None,
    level: float = DEFAULT_LEVEL,
) -> Ratio | Unanswered:
    """After ÷ before; with a control, that ratio ÷ the control's own.

    Args:
        records: Give them occasions, or years that differ anyway will pass for a change.
        after: Whether each record is from the date onwards.
        control: Whether each record is from the control region.
        seasons: Each record's season, to allow for periods that hold different ones.
        blanks: To take off each side.
    """
    powers: dict[Label, float] = {0: -1, 1: 1}
    groups = np.asarray(after, dtype=bool).astype(int)
    if control is not None:
        powers |= {2: 1, 3: -1}
        groups += 2 * np.asarray(control, dtype=bool)
    if len(records.numbered(groups)[0]) < len(powers):
        return Unanswered.GROUP_NOT_SAMPLED
    fit = fit_rates(records, groups, blanks, seasons=seasons, beyond_occasions=True)
    return fit if isinstance(fit, Unanswered) else fit.contrast(powers, level)


def slope(
    records: Records,
    years: ArrayLike,
    seasons: ArrayLike | None = None,
    level: float = DEFAULT_LEVEL,
) -> Slope | Unanswered:
    """The typical beach's trend. Each site has its own level and slope, so they may come and go.

    Args:
        records: Their occasions are not used: those are the calendar years.
        years: Each record's date as a year and its fraction, such as 2019.5.
        seasons: Each record's season.
    """
    times = np.asarray(years, dtype=float)
    if times.shape != records.counts.shape or not np.isfinite(times).all():
        raise ValueError("there must be one finite time for each count")
    if len(records.site_labels) < 2:
        return Unanswered.ONE_SITE
    first, last = np.full((2, len(records.site_labels)), [[np.inf], [-np.inf]])
    np.minimum.at(first, records.sites, times)
    np.maximum.at(last, records.sites, times)
    if (last - first >= _ABOUT_A_YEAR).sum() < 2:
        return Unanswered.UNDER_A_YEAR
    if not records.counts.any():
        return Unanswered.NOTHING_FOUND
    if np.ptp(times[records.counts > 0]) < _ABOUT_A_YEAR:
        return Unanswered.FOUND_IN_ONE_YEAR
    groups = records.numbered(seasons)[1]
    calendar_years = records.numbered(np.floor(times))[1]
    table = replace(_table(records, groups), occasions=calendar_years, times=times)
    if isinstance(fitted := _fitted(table), Unanswered):
        return fitted
    per_year = _sum_of(fitted, [-1], np.ones(1))
    return Slope(
        Estimate(*(100 * np.expm1(per_year.quantiles(low_middle_high(level)))).tolist()),
        per_year.probability_below(0),
        len(records.site_labels),
        Variances(fitted.central_sds, fitted.central_size),
        math.exp((fitted.weights @ fitted.means)[groups].mean()),
    )


def learned_rates(records: Records) -> dict[Label, LearnedPosterior] | Unanswered:
    """Each site's own rate over all its records, leaning on the other sites.

    They serve wherever `patchy_posteriors` do, so blanks come off by `corrected_posteriors`.
    The records' occasions are not used.
    """
    one = records.numbered(None)[1]
    fitted = _fitted(replace(_table(records, one), occasions=one))
    if isinstance(fitted, Unanswered):
        return fitted
    assert fitted.central_size is not None
    assert fitted.sizes is not None
    size = min(fitted.central_size, _MOST_EVEN)
    fitted = replace(fitted, sizes=fitted.sizes.clip(max=_MOST_EVEN))
    by_site = np.split(np.argsort(records.sites), np.cumsum(np.bincount(records.sites))[:-1])
    samples = [Samples(records.counts[rows], records.exposures[rows]) for rows in by_site]
    return {
        label: LearnedPosterior(log_rate, size, own)
        for label, log_rate, own in zip(
            records.site_labels, own_rates(fitted, samples), samples, strict=True
        )
    }


def _table(records: Records, groups: Ints) -> Table:
    return Table(records.counts, records.exposures, records.sites, groups, records.occasions)


def _fitted(table: Table) -> Posterior | Unanswered:
    if not table.sites.any():
        return Unanswered.ONE_SITE
    try:
        return posterior(table)
    except NotConvergedError:
        return Unanswered.NOT_CONVERGED


def _sum_of(fitted: Posterior, places: Sequence[int], weights: Floats) -> Mixture:
    variances = fitted.covariances[:, places][:, :, places] @ weights @ weights
    return Mixture(fitted.weights, fitted.means[:, places] @ weights, variances)

"""Takes blanks off the mixed model's rates.

Groups share sites and blanks, so their corrected rates are not independent. They are worked out
together, at a fixed, even set of points through the joint posterior.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from mpstore.analysis._terms import Posterior, Table
from mpstore.analysis._variances import even_points
from mpstore.analysis.mixed_records import Blanks
from mpstore.analysis.types import Floats, Ints

_POINTS = 8192
_ORDERING = (0.5, 0.05, 0.95)


@dataclass(frozen=True)
class Correction:
    table: Table
    blanks: Blanks

    def __post_init__(self) -> None:
        sets, fractions = self._sets, self._fractions
        if sets.shape != fractions.shape or not -1 <= sets.min() <= sets.max() < len(
            self.blanks.sets
        ):
            raise ValueError("each count must name one of the sets of blanks, or −1")
        if not ((fractions > 0) & (fractions <= 1)).all():
            raise ValueError("a fraction counted must be above 0, and at most 1")

    def applies_to(self, groups: Sequence[int]) -> bool:
        return bool((self._sets[np.isin(self.table.groups, groups)] >= 0).any())

    def rates(
        self, posterior: Posterior, groups: Sequence[int], spread: Floats | None = None
    ) -> Floats:
        """Groups × points: each typical rate less its blanks, which may be negative.

        With each node's variance between beaches as `spread`, they are a beach's rates instead.
        """
        used = np.unique(self._sets[np.isin(self.table.groups, groups) & (self._sets >= 0)])
        # In order of their contents, so that it does not matter how the caller lists them.
        in_order = sorted(
            used.tolist(), key=lambda n: self.blanks.sets[n].quantiles(_ORDERING).tolist()
        )
        first, *others = even_points(_POINTS, 1 + len(groups) + len(used)).T
        added = {
            n: self.blanks.sets[n].quantiles(at)
            for n, at in zip(in_order, others[len(groups) :], strict=True)
        }
        covariances = posterior.covariances[:, groups][:, :, groups]
        if spread is not None:
            covariances = covariances + spread[:, None, None] * np.eye(len(groups))
        nodes = np.searchsorted(np.cumsum(posterior.weights), first)
        normal = special.ndtri(np.transpose(others[: len(groups)]))
        moves = np.matvec(np.linalg.cholesky(covariances)[nodes], normal)
        raw = np.exp(posterior.means[:, groups][nodes] + moves).T
        return np.asarray(raw - [self._contamination(group, added) for group in groups])

    def _contamination(self, group: int, added: dict[int, Floats]) -> Floats:
        """The sites' geometric mean, as the typical beach is: one dirty batch moves both alike."""
        rows = np.flatnonzero(self.table.groups == group)
        _, site = np.unique(self.table.sites[rows], return_inverse=True)
        # Sites × sets: the filters counted. The last column takes the samples without blanks.
        filters = np.zeros((site.max() + 1, len(self.blanks.sets) + 1))
        np.add.at(filters, (site, self._sets[rows]), self._fractions[rows])
        filters = filters[:, sorted(added)]
        if not (corrected := filters.any(axis=1)).any():
            return np.zeros(_POINTS)
        filters, exposures = filters[corrected], np.bincount(site, self.table.exposures[rows])
        totals = filters.sum(axis=1)
        # Most sites have the same mix of sets, and so differ only by a factor.
        mixes, sites = np.unique(filters / totals[:, None], axis=0, return_counts=True)
        points = np.array([added[n] for n in sorted(added)])
        logs = sum(n * np.log(mix @ points) for mix, n in zip(mixes, sites, strict=True))
        logs += np.log(totals / exposures[corrected]).sum()
        return np.asarray(np.exp(logs / len(totals)) * corrected.mean())

    @cached_property
    def _sets(self) -> Ints:
        return np.asarray(self.blanks.set_of_sample, dtype=np.int64)

    @cached_property
    def _fractions(self) -> Floats:
        return np.broadcast_to(np.asarray(self.blanks.fractions, float), self.table.counts.shape)


def ratio_of(rates: Floats, powers: Floats, probabilities: Floats) -> tuple[Floats, float]:
    """A product of powers of rates: its low, median and high, and the probability it is under 1.

    A rate of 0 makes it 0 or infinite. Where it would be both, it widens each end.
    """
    gone = rates <= 0
    zero, infinite = gone[powers > 0].any(axis=0), gone[powers < 0].any(axis=0)
    ratios = np.exp(powers @ np.log(np.where(gone, 1, rates)))
    ratios = np.where(zero, 0, np.where(infinite, np.inf, ratios))
    unknown = zero & infinite
    ends = [
        np.quantile(np.where(unknown, stand_in, ratios), probability, method="inverted_cdf")
        for stand_in, probability in zip((0, 1, np.inf), probabilities, strict=True)
    ]
    return np.array(ends), float(np.where(unknown, 0.5, ratios < 1).mean())

"""What the mixed model is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mpstore.analysis._terms import Term
from mpstore.analysis.abundance import RatePosterior, Samples
from mpstore.analysis.types import Floats, Ints

__all__ = [
    "Blanks",
    "Estimate",
    "Label",
    "Ratio",
    "Records",
    "Slope",
    "Term",
    "Typical",
    "Unanswered",
    "Variances",
]

type Label = str | int


@dataclass(frozen=True, init=False, eq=False, slots=True)
class Records:
    """Samples or surveys from several sites. Each argument has one entry for each.

    Args:
        counts: What was found. They need not be whole.
        exposures: The area, mass or length, times the fraction counted, in the answer's unit.
        sites: Names or ids.
        occasions: What all sites share in time: the year, or the campaign. None for one occasion.

    Raises:
        ValueError: If there are none, their lengths differ, or a number is out of range.
    """

    counts: Floats
    exposures: Floats
    sites: Ints
    """Each one's place in `site_labels`, which are sorted."""
    site_labels: tuple[Label, ...]
    occasions: Ints

    def __init__(
        self,
        counts: ArrayLike,
        exposures: ArrayLike,
        sites: ArrayLike,
        occasions: ArrayLike | None = None,
    ) -> None:
        samples = Samples(counts, exposures)
        object.__setattr__(self, "counts", samples.counts)
        object.__setattr__(self, "exposures", samples.exposures)
        site_labels, numbers = self.numbered(sites)
        object.__setattr__(self, "sites", numbers)
        object.__setattr__(self, "site_labels", site_labels)
        object.__setattr__(self, "occasions", self.numbered(occasions)[1])

    def numbered(self, labels: ArrayLike | None) -> tuple[tuple[Label, ...], Ints]:
        """The distinct labels in order, and each record's place among them. None is all 0."""
        if labels is None:
            return (0,), np.zeros(len(self.counts), dtype=np.int64)
        if np.shape(labels) != self.counts.shape:
            raise ValueError("there must be one label for each count")
        distinct, numbers = np.unique(labels, return_inverse=True)
        return tuple(distinct.tolist()), numbers


class Blanks(NamedTuple):
    """What handling added to the records' samples."""

    sets: Sequence[RatePosterior]
    """From `blank_posterior`, once for each set of blanks, however many samples share it."""
    set_of_sample: ArrayLike
    """Each record's place in `sets`, or −1 if it has no blanks."""
    fractions: ArrayLike = 1.0
    """The fraction of each sample that was counted."""


class Unanswered(Enum):
    """Why the records cannot answer. It is returned in place of the answer."""

    ONE_SITE = "the records are from one site"
    GROUP_AT_ONE_SITE = (
        "a group was sampled at one site only, or on one visit to a lone site, and cannot be told"
        " from it"
    )
    GROUP_NOT_SAMPLED = "a group has no records"
    NOTHING_FOUND = "too little was found for even a limit"
    UNDER_A_YEAR = "fewer than two sites have records that span a year"
    FOUND_IN_ONE_YEAR = "all the finds lie within one year"
    BLANKS_DIRTIER = "a group's blanks are dirtier than its samples"
    NOT_CONVERGED = "the fit did not converge"


class Estimate(NamedTuple):
    """A posterior median in its equal-tailed interval.

    `point` is None where the records set only a limit. The other end is then as far as it can be:
    0, infinity, or 1 for a share.
    """

    low: float
    point: float | None
    high: float


@dataclass(frozen=True, slots=True)
class Typical:
    """The typical beach: the median of the beaches' means, on a typical occasion."""

    estimate: Estimate
    beaches: tuple[float, float] | None
    """The range in which nine beaches of ten lie. None where the estimate is only a limit."""
    sites: int
    above_blanks: float | None = None
    """The probability that it is above 0 once blanks are taken off; None if none were."""


@dataclass(frozen=True, slots=True)
class Ratio:
    """A ratio of typical beaches. `sites` have records in any of the groups compared."""

    estimate: Estimate
    probability_lower: float
    sites: int


@dataclass(frozen=True, slots=True)
class Variances:
    """How much the counts vary, at the centre of the posterior."""

    sds: frozendict[Term, float]
    """On the log scale, for the terms that the model has. A slope's is per year."""
    patchiness: float | None
    """k: a count of mean μ has variance μ + μ²/k. None for shares."""


@dataclass(frozen=True, slots=True)
class Slope:
    """The typical beach's steady change: −10 is a tenth less each year."""

    percent_per_year: Estimate
    probability_falling: float
    sites: int
    variances: Variances
    rate: float
    """The typical beach at the records' mean time, averaged over their seasons on the log scale."""

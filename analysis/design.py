"""The design problem: one budget must sample quadrants, count particles and identify them.

The loss is that of Aquino-López et al. (2025), extended to patchy beaches and to work already
done. docs/planning.md has the formulas. Throughout, `more` is a number of further quadrants.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from mpstore.analysis.selection import STRENGTH_MEDIAN
from mpstore.analysis.types import Floats

# Money is stretched by this much, so that rounding never loses a thing that it exactly pays for.
_ROUNDING = 1e-13
# The most chance that counting overruns the budget: as published, and on a patchy beach.
PUBLISHED_OVERRUN, PATCHY_OVERRUN = 0.5, 0.1


@dataclass(frozen=True)
class Costs:
    """In any one unit: per visit, per quadrant, per m², per particle counted and identified."""

    fixed: float
    per_quadrant: float
    per_m2: float
    per_count: float
    per_id: float

    def of(self, quadrants: float, area: float, counted: float = 0, analysed: float = 0) -> float:
        """The cost of work that covers `area` in all, without the fixed cost."""
        field = quadrants * self.per_quadrant + area * self.per_m2
        return field + counted * self.per_count + analysed * self.per_id


@dataclass(frozen=True)
class Beach:
    """Particles per m² are Gamma with this `mean` and `shape`. `patchiness` is k, or infinite."""

    mean: float
    shape: float
    patchiness: float

    @classmethod
    def most_likely(cls, mode: float, shape: float, patchiness: float) -> Beach:
        return cls(mode * shape / (shape - 1), shape, patchiness)

    @cached_property
    def is_patchy(self) -> bool:
        return bool(np.isfinite(self.patchiness).all())

    def information(self, area: float) -> float:
        """What a quadrant adds to the Gamma's shape."""
        return _information(self.mean * area, self.patchiness / (1 + 1 / self.shape))


@dataclass(frozen=True)
class Aims:
    """The Dirichlet prior's total weight, abundance's part of the loss, and a floor on n̄."""

    polymer_weight: float = 1.0
    abundance_weight: float = 0.5
    min_identified: int = 0


@dataclass(frozen=True)
class InHand:
    """Work already paid for. An exposure is a quadrant's area × the fraction that is counted."""

    spent: float = 0.0
    counted_exposures: Sequence[float] = ()
    waiting_exposures: Sequence[float] = ()
    unidentified: int = 0
    identified: int = 0
    undivided_areas: Sequence[float] = ()
    """Of the quadrants that wait, and whose fraction is still to be chosen."""
    counts: Sequence[float] = ()
    """Of the counted quadrants."""


class _Done(NamedTuple):
    """The quadrants in hand, summed up for the formulas."""

    information: float
    shape: float
    mode: float
    information_at_mode: float
    waiting: float
    waiting_squares: float
    weights: float
    weight_squares: float
    uncounted: int


@dataclass(frozen=True)
class DesignProblem:
    """One site's budget, and what is known when the next quadrants of `area` are chosen.

    An area may as well be a mass or a volume. `fraction` is counted of each filter from now on.
    """

    budget: float
    costs: Costs
    area: float
    beach: Beach
    aims: Aims = Aims()
    in_hand: InHand = InHand()
    fraction: float = 1.0

    @property
    def exposure(self) -> float:
        return self.area * self.fraction

    @property
    def most_overrun(self) -> float:
        return PATCHY_OVERRUN if self.beach.is_patchy else PUBLISHED_OVERRUN

    @cached_property
    def quadrant_cost(self) -> float:
        return self.costs.of(1, self.area)

    @cached_property
    def money(self) -> float:
        """What there is still to spend. Negative when the budget is overspent."""
        return self.budget * (1 + _ROUNDING) - self.costs.fixed - self.in_hand.spent

    @property
    def most_quadrants(self) -> int:
        return max(0, math.floor(self.money / self.quadrant_cost))

    def identifiable(self, left: Floats | float, counts: Floats | float = 0.0) -> Floats:
        """How many identifications the money `left` pays for, after counting."""
        return np.maximum(buys(left - counts * self.costs.per_count, self.costs.per_id), 0)

    def to_identify(self, more: int, counts: float) -> int:
        """n̄: how many to identify once more quadrants are sampled and more particles counted."""
        affordable = float(self.identifiable(self.money - more * self.quadrant_cost, counts))
        return int(min(affordable, self.in_hand.unidentified + counts))

    def abundance_loss(self, more: Floats) -> Floats:
        information = self._done.information + more * self.beach.information(self.exposure)
        return 1 / (1 + information / self.beach.shape)

    def composition_loss(self, identified: Floats) -> Floats:
        return self.aims.polymer_weight / (self.aims.polymer_weight + identified)

    def loss(self, abundance_loss: Floats, composition_loss: Floats) -> Floats:
        weight = self.aims.abundance_weight
        return weight * abundance_loss + (1 - weight) * composition_loss

    def abundance_error(self, more: Floats) -> Floats:
        """The relative standard error, and infinite without any quadrant.

        It comes from the counts alone, because what a plan expects is no part of the results.
        """
        each = _information(self._done.mode * self.exposure, self.beach.patchiness)
        with np.errstate(divide="ignore"):
            error: Floats = 1 / np.sqrt(self._done.information_at_mode + more * each)
        return error

    def clumping(self, more: Floats) -> Floats:
        """The correlation between two identified particles, as they may share a quadrant."""
        if not self.beach.is_patchy:
            return np.zeros_like(more)
        # Each quadrant weighs as its rate does: 1 ± √(1/k) for those still to be counted.
        done = self._done
        to_come = done.uncounted + more
        uneven = to_come / self.beach.patchiness
        pairs = np.maximum((done.weights + to_come) ** 2 + uneven, 1e-300)
        return np.asarray((done.weight_squares + to_come + uneven) / pairs / (1 + STRENGTH_MEDIAN))

    @property
    def shape_now(self) -> float:
        """The shape of the Gamma from which new counts are predicted."""
        return self._done.shape

    def total_mean(self, more: Floats) -> Floats:
        """The mean of the counts still to come."""
        return self.beach.mean * (self._done.waiting + more * self.exposure)

    def total_size(self, more: Floats) -> Floats:
        """m·k, where unequal quadrants count as the equal ones that have the same variance."""
        total, squares, each = self._done.waiting, self._done.waiting_squares, self.exposure
        equal = (total + more * each) ** 2 / np.maximum(squares + more * each**2, 1e-300)
        return self.beach.patchiness * np.maximum(equal, 1)

    @cached_property
    def _done(self) -> _Done:
        in_hand, beach = self.in_hand, self.beach
        counted = in_hand.counted_exposures
        waiting = [
            *in_hand.waiting_exposures,
            *(a * self.fraction for a in in_hand.undivided_areas),
        ]
        exposures = [*counted, *waiting]
        information = list(map(beach.information, exposures))
        # The patchy results owe nothing to the plan's prior, so it makes them no surer.
        start = 1 if len(counted) and beach.is_patchy else beach.shape
        shape = start + sum(information[: len(counted)])
        # A relative error averages over 1/λ, and the mean of that is 1 ÷ the mode.
        mode = beach.mean * (1 - 1 / shape)
        weights = [
            n / (one * beach.mean) for n, one in zip(in_hand.counts, exposures, strict=False)
        ]
        return _Done(
            information=sum(information),
            shape=shape,
            mode=mode,
            information_at_mode=sum([_information(mode * e, beach.patchiness) for e in exposures]),
            waiting=sum(waiting),
            waiting_squares=math.sumprod(waiting, waiting),
            weights=sum(weights),
            weight_squares=math.sumprod(weights, weights),
            uncounted=len(exposures) - len(weights),
        )


def stacked(problems: Sequence[DesignProblem]) -> DesignProblem:
    """One problem whose every number is a column, so that its formulas answer for all at once.

    They must all be patchy, or none.
    """

    def columns(*names: str) -> Any:
        return np.array(list(map(attrgetter(*names), problems)), dtype=float).T[..., None]

    def part(name: str, kind: Any) -> Any:
        return kind(*columns(*(f"{name}.{field.name}" for field in fields(kind))))

    budget, area, fraction = columns("budget", "area", "fraction")
    spent, left, known = columns("in_hand.spent", "in_hand.unidentified", "in_hand.identified")
    parts = part("costs", Costs), area, part("beach", Beach), part("aims", Aims)
    stack = DesignProblem(
        budget, *parts, InHand(spent, unidentified=left, identified=known), fraction
    )
    vars(stack)["_done"] = _Done(*columns("_done"))
    return stack


def share_error(mean_reciprocal: Floats, clumping: Floats | float = 0.0) -> Floats:
    """The standard error of a share of one half, the worst case, from the mean of 1 ÷ (1 + n̄)."""
    return 0.5 * np.sqrt(mean_reciprocal + (1 - mean_reciprocal) * clumping)


def worth(money: Floats | float, price: float) -> Floats:
    """Money ÷ price. What is free is as good as unlimited, unless the money has run out."""
    return np.asarray(money / np.maximum(price, 1e-200))


def buys(money: Floats | float, price: float) -> Floats:
    return np.floor(worth(money, price))


def _information(mean_count: float, size: float) -> float:
    """Mean² ÷ variance of a negative binomial."""
    return mean_count / (1 + mean_count / size)

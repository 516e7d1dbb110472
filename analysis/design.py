"""How many quadrants to sample, when the same budget must also count and identify particles.

The loss is that of Aquino-López et al. (2025), extended to patchy beaches and to work already
done. docs/planning.md has the formulas.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mpstore.analysis.design_totals import BLOCK_GROWTH, Blocks, Totals
from mpstore.analysis.types import Bools, Floats

MOST_OVERRUN = 0.5
# Money is stretched by this much, so that rounding never loses a thing that it exactly pays for.
_ROUNDING = 1e-13
# Steps of the number identified that are summed one by one. Further ones are summed as a slope.
_SINGLE_STEPS = 256
_DESIGNS_AT_ONCE = 16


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
    def most_likely(cls, mode: float, shape: float, patchiness: float) -> "Beach":
        return cls(mode * shape / (shape - 1), shape, patchiness)

    def information(self, area: Floats | float) -> Floats:
        """What a quadrant adds to the Gamma's shape."""
        return _information(self.mean * np.asarray(area), self.patchiness / (1 + 1 / self.shape))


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


class Outlook(NamedTuple):
    """What one number of further quadrants would give by the end."""

    quadrants: int
    abundance_loss: float
    composition_loss: float
    loss: float
    overrun_probability: float
    particles: float
    """The mean of the counts still to come."""
    identified: float
    abundance_error: float
    """The relative standard error from the counts alone: infinite without any."""
    share_error: float
    """The standard error of a share of one half, which is the worst case."""


@dataclass(frozen=True)
class Problem:
    """One site's budget, and what is known when the next quadrants of `area` are chosen."""

    budget: float
    costs: Costs
    area: float
    beach: Beach
    aims: Aims = Aims()
    in_hand: InHand = InHand()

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

    def to_identify(self, quadrants: int, new_particles: float) -> int:
        """n̄: what the money buys once more quadrants are sampled and more particles counted."""
        left = self.money - self.costs.of(quadrants, quadrants * self.area, new_particles)
        return int(
            max(0, min(_buys(left, self.costs.per_id), self.in_hand.unidentified + new_particles))
        )

    def curve(self) -> list[Outlook]:
        """Every design that the money can sample, from no quadrants up."""
        return self.outlooks(range(self.most_quadrants + 1))

    def outlook(self, quadrants: int) -> Outlook:
        return self.outlooks([quadrants])[0]

    def outlooks(self, quadrants: Sequence[int]) -> list[Outlook]:
        return [
            outlook
            for start in range(0, len(quadrants), _DESIGNS_AT_ONCE)
            for outlook in self._outlooks(quadrants[start : start + _DESIGNS_AT_ONCE])
        ]

    def meets_floor(self, outlook: Outlook) -> bool:
        return outlook.identified >= self.aims.min_identified - 1e-6

    def choose(self, outlooks: Sequence[Outlook]) -> Outlook:
        """The least loss among the safe designs that come nearest to the floor."""
        safe = [o for o in outlooks if _is_safe(o)]
        enough = [o for o in safe if self.meets_floor(o)]
        if not enough:
            most = max(o.identified for o in safe)
            enough = [o for o in safe if o.identified >= most - 1e-6]
        return min(enough, key=lambda o: (o.loss, o.quadrants))

    def best(self) -> Outlook:
        """`choose(curve())`, without summing the designs that bounds rule out."""
        if self.most_quadrants == 0:
            return self.outlook(0)
        more = np.arange(self.most_quadrants + 1.0)
        bound = self._loss(*self._losses(more, self.identified_at_most(more)))
        order = np.argsort(bound, kind="stable")
        order = order[~self._surely_overruns(more)[order]]
        seen: list[Outlook] = []
        least, batch = math.inf, 3
        while len(order):
            seen += self.outlooks(order[:batch].tolist())
            least = min(
                (o.loss for o in seen if _is_safe(o) and self.meets_floor(o)), default=least
            )
            order = order[batch:]
            order = order[bound[order] <= least + 1e-9]
            batch *= 2
        return self.choose(seen)

    def identified_at_most(self, more: Floats) -> Floats:
        """A bound on the mean number identified, and so (by Jensen) on the losses."""
        affordable = np.maximum(_buys(self.money - more * self.quadrant_cost, self.costs.per_id), 0)
        found = self.in_hand.unidentified + self._total_mean(more)
        return self.in_hand.identified + np.minimum(found, affordable)

    def abundance_error(self, more: Floats) -> Floats:
        # Relative errors average over 1/λ, whose mean is 1 ÷ the mode.
        rate = self.beach.mean * (1 - 1 / self._shape_now)
        in_hand = _information(rate * self._exposures, self.beach.patchiness).sum()
        each = _information(np.asarray(rate * self.area), self.beach.patchiness)
        with np.errstate(divide="ignore"):
            error: Floats = 1 / np.sqrt(in_hand + more * each)
        return error

    def _outlooks(self, quadrants: Sequence[int]) -> list[Outlook]:
        more = np.array(quadrants, dtype=float)
        chances, identified, overruns = self._outcomes(more)
        abundance, composition = self._losses(more, identified)

        def expected(values: Floats | Bools) -> Floats:
            total: Floats = (chances * values).sum(axis=(1, 2))
            return total

        composition = np.minimum(expected(composition), 1)
        columns = (
            abundance,
            composition,
            self._loss(abundance, composition),
            np.minimum(expected(overruns), 1),
            self._total_mean(more),
            expected(identified),
            self.abundance_error(more),
            0.5 * np.sqrt(expected(1 / (1 + identified))),
        )
        return [
            Outlook(*row) for row in zip(quadrants, *(c.tolist() for c in columns), strict=True)
        ]

    def _outcomes(self, more: Floats) -> tuple[Floats, Floats, Bools]:
        """For each design's totals: the chances, the number identified, and whether it overruns."""
        known = self.in_hand.identified
        if not more.any() and not self._waiting[0]:
            certain = np.ones((len(more), 1, 1))
            return certain, certain * (known + self.to_identify(0, 0)), certain * self.money < 0
        left = (self.money - more * self.quadrant_cost)[:, None]
        totals = Totals(self._total_mean(more), self._shape_now, self._total_size(more))
        blocks = totals.blocks(self._bends(left, totals))
        overruns = blocks.first > _buys(left[..., None], self.costs.per_count)
        identified = self._identified(left[..., None], blocks)
        identified[more + self._waiting[0] == 0] = self.to_identify(0, 0)
        return blocks.chances, known + identified, overruns

    def _affordable(self, left: Floats, counts: Floats) -> Floats:
        return np.maximum(_buys(left - counts * self.costs.per_count, self.costs.per_id), 0)

    def _bends(self, left: Floats, totals: Totals) -> Floats:
        """The totals at which n̄ stops rising, steps down, or counting overruns."""
        per_count, per_id = self.costs.per_count, self.costs.per_id
        in_hand, highest = self.in_hand.unidentified, totals.highest[:, None]
        peak = _buys(left - in_hand * per_id, per_count + per_id) + 1
        most = self._affordable(left, np.maximum(peak, totals.lowest[:, None]))
        most = np.minimum(most, highest + in_hand)
        fewest = np.minimum(self._affordable(left, highest), most)
        depth = int((most - fewest).max()) + 1
        steps = np.arange(min(depth, _SINGLE_STEPS), dtype=float)
        if depth > _SINGLE_STEPS:
            growth = np.arange(0, math.log(depth / _SINGLE_STEPS), BLOCK_GROWTH)
            steps = np.concatenate([steps, np.rint(_SINGLE_STEPS * np.exp(growth))])
        drops = _buys(left - (fewest + steps) * per_id, per_count) + 1
        return np.hstack([peak, np.maximum(drops, peak), _buys(left, per_count) + 1])

    def _identified(self, left: Floats, blocks: Blocks) -> Floats:
        """n̄ at each block's points."""
        at_first, at_last = (self._affordable(left, end) for end in (blocks.first, blocks.last))
        slope = (left - blocks.counts * self.costs.per_count) / _nonzero(self.costs.per_id) - 0.5
        falling = np.where(at_first == at_last, at_first, slope)
        rising = at_last >= self.in_hand.unidentified + blocks.last
        return np.where(rising, self.in_hand.unidentified + blocks.counts, falling)

    def _losses(self, more: Floats, identified: Floats) -> tuple[Floats, Floats]:
        beach, weight = self.beach, self.aims.polymer_weight
        information = self._information_in_hand + more * beach.information(self.area)
        return 1 / (1 + information / beach.shape), weight / (weight + identified)

    def _loss(self, abundance: Floats, composition: Floats) -> Floats:
        weight = self.aims.abundance_weight
        return weight * abundance + (1 - weight) * composition

    def _surely_overruns(self, more: Floats) -> Bools:
        """A median lies within a standard deviation of the mean."""
        mean = self._total_mean(more)
        excess = (1 + 1 / self._shape_now) * (1 + 1 / self._total_size(more)) - 1
        counting = (mean - np.sqrt(mean + excess * mean**2)) * self.costs.per_count
        return (more > 0) & (counting > self.money - more * self.quadrant_cost)

    def _total_mean(self, more: Floats) -> Floats:
        return self.beach.mean * (self._waiting[0] + more * self.area)

    def _total_size(self, more: Floats) -> Floats:
        """m·k, where unequal quadrants count as the equal ones that have the same variance."""
        total, squares = self._waiting
        equal = (total + more * self.area) ** 2 / np.maximum(squares + more * self.area**2, 1e-300)
        return self.beach.patchiness * np.maximum(equal, 1)

    @cached_property
    def _waiting(self) -> tuple[float, float]:
        waiting = self.in_hand.waiting_exposures
        return sum(waiting), sum(exposure**2 for exposure in waiting)

    @cached_property
    def _exposures(self) -> Floats:
        return np.array([*self.in_hand.counted_exposures, *self.in_hand.waiting_exposures], float)

    @cached_property
    def _information_in_hand(self) -> float:
        return float(self.beach.information(self._exposures).sum())

    @cached_property
    def _shape_now(self) -> float:
        counted = self._exposures[: len(self.in_hand.counted_exposures)]
        return self.beach.shape + float(self.beach.information(counted).sum())


def _is_safe(outlook: Outlook) -> bool:
    return outlook.quadrants == 0 or outlook.overrun_probability <= MOST_OVERRUN


def _information(mean_count: Floats, size: float) -> Floats:
    """Mean² ÷ variance of a negative binomial."""
    return mean_count / (1 + mean_count / size)


def _nonzero(price: float) -> float:
    """What is free is as good as unlimited, while the money lasts."""
    return max(price, 1e-200)


def _buys(money: Floats | float, price: float) -> Floats:
    return np.floor(money / _nonzero(price))

"""What a design would give, summed over every total count that it may find."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mpstore.analysis.batches import CELLS_AT_ONCE, in_stacks
from mpstore.analysis.design import DesignProblem, buys, share_error, stacked, worth
from mpstore.analysis.design_totals import BLOCK_GROWTH, Blocks, Totals
from mpstore.analysis.types import Bools, Floats

# Downward steps of n̄ that are summed one by one, from the lowest. Higher ones are small against
# n̄ itself, and are summed as a slope.
_SINGLE_STEPS = 256
_DESIGNS_AT_ONCE = 48


class Outlook(NamedTuple):
    """Expected values at the end, after this many further `quadrants`."""

    quadrants: int
    abundance_loss: float
    composition_loss: float
    loss: float
    overrun_probability: float
    particles: float
    """Those still to be counted."""
    identified: float
    abundance_error: float
    share_error: float


class RoughTotals(NamedTuple):
    """Each design's total count, in ranges: where each begins, its mean and its chance."""

    first: Floats
    mean: Floats
    chances: Floats


def curve(problem: DesignProblem) -> list[Outlook]:
    """Every design that the money can sample, from no quadrants up."""
    return outlooks(problem, range(problem.most_quadrants + 1))


def outlook(problem: DesignProblem, quadrants: int) -> Outlook:
    return outlooks(problem, [quadrants])[0]


def outlooks(problem: DesignProblem, quadrants: Sequence[int]) -> list[Outlook]:
    return outlooks_of([(problem, number) for number in quadrants])


def outlooks_of(designs: Sequence[tuple[DesignProblem, int]]) -> list[Outlook]:
    """Each is a problem and a number of further quadrants. Together they are far quicker."""

    def of_alike(places: list[int]) -> list[Outlook]:
        problems, quadrants = zip(*(designs[n] for n in places), strict=True)
        return _outlooks(stacked(problems), quadrants)

    keys = [(problem.beach.is_patchy, number == 0) for problem, number in designs]
    return in_stacks(keys, lambda _: CELLS_AT_ONCE // _DESIGNS_AT_ONCE, of_alike)


def batches(quadrants: Sequence[int]) -> list[Sequence[int]]:
    """Few enough designs for their arrays to stay small."""
    starts = range(0, len(quadrants), _DESIGNS_AT_ONCE)
    return [quadrants[start : start + _DESIGNS_AT_ONCE] for start in starts]


def rough_totals(problem: DesignProblem, more: Floats) -> RoughTotals:
    blocks = _totals(problem, more[:, None]).blocks(np.zeros((len(more), 0)))
    chances = blocks.chances.sum(axis=0)
    means = (blocks.chances * blocks.counts).sum(axis=0) / np.maximum(chances, 1e-300)
    return RoughTotals(blocks.first, means, chances / chances.sum(axis=1, keepdims=True))


def likely_highest_total(problem: DesignProblem, quadrants: int) -> int:
    """A total count that is exceeded less than once in a thousand times."""
    totals = rough_totals(problem, np.array([float(quadrants)]))
    return int(totals.first[0, np.searchsorted(totals.chances[0].cumsum(), 0.999) + 1])


def _outlooks(problem: DesignProblem, quadrants: Sequence[int]) -> list[Outlook]:
    """For a stacked problem, with a row for each design."""
    more = np.array(quadrants, dtype=float)[:, None]
    chances, newly_identified, overruns = _outcomes(problem, more)
    identified = problem.in_hand.identified + newly_identified
    whole = chances.sum(axis=(0, 2))

    def mean(values: Floats | Bools) -> Floats:
        weighted: Floats = (chances * values).sum(axis=(0, 2)) / whole
        return weighted[:, None]

    abundance, composition = (
        problem.abundance_loss(more),
        mean(problem.composition_loss(identified)),
    )
    # Where an overrun is unlikely, `next` would see it coming and count a smaller part.
    averted = problem.beach.is_patchy & (mean(overruns) <= problem.most_overrun)
    kept = ~(overruns & averted)
    reciprocal = mean(kept / (1 + identified)) / mean(kept)
    columns = (
        abundance,
        composition,
        problem.loss(abundance, composition),
        mean(overruns),
        problem.total_mean(more),
        mean(identified),
        problem.abundance_error(more),
        share_error(reciprocal, problem.clumping(more)),
    )
    return [
        Outlook(*row) for row in zip(quadrants, *(c.ravel().tolist() for c in columns), strict=True)
    ]


def _outcomes(problem: DesignProblem, more: Floats) -> tuple[Floats, Floats, Bools]:
    """For each design's possible totals: the chances, n̄, and whether counting overruns."""
    nothing_to_count = problem.total_mean(more) == 0
    left = problem.money - more * problem.quadrant_cost
    if nothing_to_count.all():
        identified = np.minimum(problem.identifiable(left), problem.in_hand.unidentified)
        return np.ones((1, *more.shape)), identified, left < 0
    totals = _totals(problem, more)
    blocks = totals.blocks(_bends(problem, left, totals))
    chances = blocks.chances * ((blocks.last == 0) | ~nothing_to_count)
    overruns = blocks.first > buys(left, problem.costs.per_count)
    return chances, _identified(problem, left, blocks), overruns


def _totals(problem: DesignProblem, more: Floats) -> Totals:
    return Totals(problem.total_mean(more), problem.shape_now, problem.total_size(more))


def _bends(problem: DesignProblem, left: Floats, totals: Totals) -> Floats:
    """The totals at which n̄ stops rising or steps down, and that at which counting overruns."""
    per_count, per_id = problem.costs.per_count, problem.costs.per_id
    in_hand, highest = problem.in_hand.unidentified, totals.highest
    peak = buys(left - in_hand * per_id, per_count + per_id) + 1
    most = problem.identifiable(left, np.clip(peak, totals.lowest, highest))
    most = np.minimum(most, highest + in_hand)
    fewest = np.minimum(problem.identifiable(left, highest), most)
    depth = int((most - fewest).max()) + 1
    steps = np.arange(min(depth, _SINGLE_STEPS), dtype=float)
    if depth > _SINGLE_STEPS:
        growth = np.arange(0, math.log(depth / _SINGLE_STEPS), BLOCK_GROWTH)
        steps = np.concatenate([steps, np.rint(_SINGLE_STEPS * np.exp(growth))])
    steps = np.where(steps <= most - fewest, steps, 0)
    drops = buys(left - (fewest + steps) * per_id, per_count) + 1
    return np.hstack([peak, np.maximum(drops, peak), buys(left, per_count) + 1])


def _identified(problem: DesignProblem, left: Floats, blocks: Blocks) -> Floats:
    """n̄ at each block's points."""
    costs, in_hand = problem.costs, problem.in_hand.unidentified
    at_first, at_last = (problem.identifiable(left, end) for end in (blocks.first, blocks.last))
    slope = worth(left - blocks.counts * costs.per_count, costs.per_id) - 0.5
    falling = np.where(at_first == at_last, at_first, slope)
    return np.where(at_last >= in_hand + blocks.last, in_hand + blocks.counts, falling)

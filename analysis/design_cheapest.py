"""The reverse question: the least budget on which some design reaches a stated precision."""

import math
from dataclasses import replace

import numpy as np

from mpstore.analysis.design import DesignProblem, share_error
from mpstore.analysis.design_choice import bounds, choose, meets_floor
from mpstore.analysis.design_outlook import Outlook, curve, outlooks

# A budget that is asked for should be enough, so it allows less risk than one that is given.
MOST_OVERRUN = 0.05


def cheapest(
    problem: DesignProblem, most_abundance_error: float, most_share_error: float
) -> tuple[DesignProblem, Outlook] | None:
    """The problem on its least budget, to four digits, with the design that then reaches both.

    The problem's own budget is the most to consider. None if that is too little.
    """

    def reaching(budget: float, among: list[int]) -> list[Outlook]:
        trial = replace(problem, budget=budget)
        more = np.array([m for m in among if m <= trial.most_quadrants], dtype=float)
        bound = bounds(trial, more)
        hopeful = np.isfinite(bound.loss) & meets_floor(trial, bound.identified)
        hopeful &= share_error(1 / (1 + bound.identified), trial.clumping(more)) <= most_share_error
        return [
            design
            for design in outlooks(trial, more[hopeful].astype(int).tolist())
            if design.share_error <= most_share_error
            and design.overrun_probability <= MOST_OVERRUN
            and meets_floor(trial, design.identified)
        ]

    every = np.arange(1, problem.most_quadrants + 1)
    precise = every[problem.abundance_error(every.astype(float)) <= most_abundance_error].tolist()
    spread = share_error(np.zeros(len(precise)), problem.clumping(np.array(precise, dtype=float)))
    precise = [m for m, least in zip(precise, spread, strict=True) if least < most_share_error]
    if not precise:
        return None
    fixed = problem.costs.fixed
    enough = fixed + precise[0] * problem.quadrant_cost
    while not (designs := reaching(enough, precise)):
        if enough >= problem.budget:
            return None
        enough = min(fixed + 1.5 * (enough - fixed), problem.budget)

    decimals = 3 - math.floor(math.log10(enough - fixed))
    low, high = 0, math.ceil(enough * 10.0**decimals)
    while high - low > 1:
        middle = (low + high) // 2
        # What fails on a budget fails on a smaller one, so the field only narrows.
        found = reaching(round(middle / 10.0**decimals, decimals), [d.quadrants for d in designs])
        low, high, designs = (low, middle, found) if found else (middle, high, designs)
    budget = round(high / 10.0**decimals, decimals)
    designs = reaching(budget, [design.quadrants for design in designs])
    return replace(problem, budget=budget), min(designs, key=lambda design: design.loss)


def weight_that_chooses(problem: DesignProblem, quadrants: int) -> float | None:
    """An abundance weight under which this is the design advised, if there is one."""
    designs = curve(problem)
    abundance = np.array([design.abundance_loss for design in designs])
    composition = np.array([design.composition_loss for design in designs])

    def chosen(weight: float) -> int:
        trial = replace(problem, aims=replace(problem.aims, abundance_weight=weight))
        losses = trial.loss(abundance, composition).tolist()
        return choose(trial, [d._replace(loss=losses[d.quadrants]) for d in designs]).quadrants

    # More weight on abundance never means fewer quadrants.
    weight, low, high = problem.aims.abundance_weight, 0.0, 1.0
    for _ in range(24):
        advised = chosen(weight)
        if advised == quadrants:
            return next(w for n in range(1, 18) if chosen(w := round(weight, n)) == quadrants)
        low, high = (weight, high) if advised < quadrants else (low, weight)
        weight = (low + high) / 2
    return next((end for end in (0.0, 1.0) if chosen(end) == quadrants), None)

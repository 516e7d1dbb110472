"""What to do next at a site: the plan's objective, with what is known put in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from mpstore.analysis.design import Beach, Costs, DesignProblem, InHand
from mpstore.analysis.design_choice import advised_for_each
from mpstore.analysis.design_outlook import Outlook
from mpstore.answers.steps import NextStep
from mpstore.planning.problem import (
    advised_for,
    costs_of,
    expectations,
    expected_beach,
    patchiness_of,
    problem_of,
)
from mpstore.planning.settings import DesignSettings


@dataclass(frozen=True)
class Fieldwork:
    """A site's records in one campaign. An exposure is area × the fraction that is counted."""

    collected_areas: Sequence[float] = ()
    counted_exposures: Sequence[float] = ()
    waiting_exposures: Sequence[float] = ()
    particles: int = 0
    analysed: int = 0
    """Sent to the spectrometer, and so paid for."""
    identified: int = 0
    """Those with a usable result."""
    rate: float | None = None
    """The posterior median per m², under the campaign's model."""
    patchiness: float | None = None
    """The posterior median k."""
    undivided_areas: Sequence[float] = ()
    """Of the other quadrants that wait, which state no fraction."""
    counts: Sequence[int] = ()
    fractions: Sequence[float] = ()


def next_step(settings: DesignSettings, fieldwork: Fieldwork) -> NextStep:
    """The advice. It needs a budget, and either an expectation or a counted quadrant."""
    return next_steps([(settings, fieldwork)])[0]


def next_steps(sites: Sequence[tuple[DesignSettings, Fieldwork]]) -> list[NextStep]:
    """As `next_step` for each, and far quicker."""
    problems = [_problem(*site) for site in sites]
    chosen = advised_for_each(problems, [settings.may_split for settings, _ in sites])
    return [_step(*site, *own) for site, own in zip(sites, chosen, strict=True)]


def _problem(settings: DesignSettings, fieldwork: Fieldwork) -> DesignProblem:
    problem = problem_of(settings, _beach(settings, fieldwork))
    in_hand = InHand(
        _cost_of_work(problem.costs, fieldwork),
        fieldwork.counted_exposures,
        fieldwork.waiting_exposures,
        unidentified=max(0, fieldwork.particles - fieldwork.analysed),
        identified=fieldwork.identified,
        undivided_areas=fieldwork.undivided_areas,
        counts=fieldwork.counts,
    )
    return replace(problem, in_hand=in_hand)


def _step(
    settings: DesignSettings, fieldwork: Fieldwork, problem: DesignProblem, design: Outlook
) -> NextStep:
    # Money is kept back for counting the quadrants that wait.
    to_count = float(problem.total_mean(np.zeros(())))
    identify = min(problem.to_identify(0, to_count), problem.in_hand.unidentified)
    so_far = spent(settings, fieldwork)
    left = problem.budget - so_far
    due = {
        "collect": design.quadrants,
        "count": len(fieldwork.waiting_exposures) + len(fieldwork.undivided_areas),
        "identify": identify,
    }
    return NextStep(
        step=next((step for step, number in due.items() if number), "done"),
        more_quadrants=design.quadrants,
        fraction_counted=problem.fraction if design.quadrants or fieldwork.undivided_areas else 1.0,
        identify=identify,
        planned_quadrants=_planned_quadrants(settings) if settings.can_plan else None,
        by_the_end=expectations(design),
        budget=problem.budget,
        budget_unit=settings.budget_unit,
        budget_spent=so_far,
        budget_left=0.0 if math.isclose(so_far, problem.budget, rel_tol=1e-12) else float(left),
        quadrants_waiting=due["count"],
        fractions_differ=len(set(fieldwork.fractions)) > 1,
    )


def spent(settings: DesignSettings, fieldwork: Fieldwork) -> float:
    """A visit's fixed cost is spent with its first record."""
    costs = costs_of(settings)
    begun = len(fieldwork.collected_areas) or fieldwork.analysed
    return _cost_of_work(costs, fieldwork) + (costs.fixed if begun else 0.0)


def _cost_of_work(costs: Costs, fieldwork: Fieldwork) -> float:
    areas = fieldwork.collected_areas
    return float(costs.of(len(areas), math.fsum(areas), fieldwork.particles, fieldwork.analysed))


def _beach(settings: DesignSettings, fieldwork: Fieldwork) -> Beach:
    if fieldwork.rate is None:
        return expected_beach(settings)
    patchiness = patchiness_of(settings)
    if fieldwork.patchiness is not None and math.isfinite(patchiness):
        patchiness = fieldwork.patchiness
    # The posterior's mean lies above its median, and far above it after one or two quadrants.
    mean = fieldwork.rate * (1 + 1 / (len(fieldwork.counted_exposures) * patchiness))
    return Beach(mean, settings.value("prior_shape"), patchiness)


@lru_cache(maxsize=4096)
def _planned_quadrants(settings: DesignSettings) -> int:
    return advised_for(settings)[1].quadrants

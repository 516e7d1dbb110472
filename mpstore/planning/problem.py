"""Between users' settings and the design problem. Costs are always in the budget's own unit."""

import math

from mpstore.analysis.design import Aims, Beach, Costs, DesignProblem
from mpstore.analysis.design_choice import advised, meets_floor
from mpstore.analysis.design_outlook import Outlook, outlook
from mpstore.answers.plans import Design
from mpstore.answers.steps import Expectations
from mpstore.errors import Refusal
from mpstore.planning.settings import COSTS, DEFAULTS, DesignSettings
from mpstore.records.measures import AREA


def costs_of(settings: DesignSettings) -> Costs:
    if settings.in_money:
        return Costs(*(settings.value(name) for name in COSTS))
    # The ratios are to sampling 1 m². A sample by mass or volume costs as the usual quadrant does.
    per_m2 = 1 / (settings.size if settings.measure is AREA else DEFAULTS["area"])
    per_count, per_id = settings.value("count_ratio"), settings.value("id_ratio")
    return Costs(0.0, 0.0, 1 / settings.size, per_count * per_m2, per_id * per_m2)


def patchiness_of(settings: DesignSettings) -> float:
    return math.inf if settings.model == "poisson" else float(settings.value("patchiness"))


def expected_beach(settings: DesignSettings) -> Beach:
    if settings.expect is None:
        raise Refusal(
            "A plan needs --expect, the most likely number of particles per"
            f" {settings.measure.unit}. A rough guess will do, such as --expect 200."
        )
    return Beach.most_likely(
        settings.expect, settings.value("prior_shape"), patchiness_of(settings)
    )


def budget_of(settings: DesignSettings) -> float:
    if not settings.has_budget:
        raise Refusal(
            "A plan needs a budget: --budget-quadrants, such as 12, or --budget in money or hours "
            "with its costs."
        )
    return float(settings.value(settings.budget_name))


def problem_of(
    settings: DesignSettings, beach: Beach | None = None, budget: float | None = None
) -> DesignProblem:
    """The problem before any records, on the stated beach and budget unless others are given."""
    return DesignProblem(
        beach=beach or expected_beach(settings),
        budget=budget_of(settings) if budget is None else budget,
        costs=costs_of(settings),
        area=settings.size,
        fraction=settings.fraction or 1.0,
        aims=Aims(
            settings.value("polymer_weight"),
            settings.value("abundance_weight"),
            settings.value("min_identified"),
        ),
    )


def advised_for(settings: DesignSettings) -> tuple[DesignProblem, Outlook]:
    """Before any records: the problem at the fraction to count, and its best design."""
    return advised(problem_of(settings), settings.may_split)


def expectations(design: Outlook) -> Expectations:
    error = design.abundance_error
    return Expectations(
        expected_identified=design.identified,
        expected_abundance_error=error if math.isfinite(error) else None,
        expected_share_error=design.share_error if design.identified > 0 else None,
        overrun_probability=design.overrun_probability,
    )


def design_of(problem: DesignProblem, design: Outlook) -> Design:
    note = _note(problem, design)
    return Design(
        design.quadrants,
        problem.fraction,
        design.particles,
        expectations(design),
        design.loss,
        note,
    )


def _note(problem: DesignProblem, design: Outlook) -> str | None:
    """Why a design falls short, and what to do about it."""
    if not problem.most_quadrants:
        return "The budget cannot sample even one quadrant. Raise it, or lower the costs."
    if not design.quadrants and outlook(problem, 1).overrun_probability > problem.most_overrun:
        if problem.money - problem.quadrant_cost < problem.costs.per_count:
            return "The budget samples one quadrant and leaves nothing to count it with. Raise it."
        return (
            "The budget is too small for so dirty a beach: counting even one quadrant could well "
            "overrun it. Use smaller samples or a smaller --fraction, or raise the budget."
        )
    if not design.quadrants:
        return "The budget leaves nothing for identification, which is the only aim. Raise it."
    if not meets_floor(problem, design.identified):
        return (
            f"This falls short of the {problem.aims.min_identified:,} identifications asked for. "
            "Raise the budget, or lower --min-identified."
        )
    return None

"""Between users' settings and the design problem. Costs are always in the budget's own unit."""

import math
from typing import Any

from mpstore.analysis.design import Aims, Beach, Costs, Outlook, Problem
from mpstore.errors import Refusal
from mpstore.planning.settings import COSTS, DesignSettings


def costs_of(settings: DesignSettings) -> Costs:
    if settings.in_money:
        return Costs(*(settings.value(name) for name in COSTS))
    per_m2 = 1 / settings.value("area")
    per_count, per_id = settings.value("count_ratio"), settings.value("id_ratio")
    return Costs(0.0, 0.0, per_m2, per_count * per_m2, per_id * per_m2)


def patchiness_of(settings: DesignSettings) -> float:
    return math.inf if settings.model == "poisson" else float(settings.value("patchiness"))


def expected_beach(settings: DesignSettings) -> Beach:
    if settings.expect is None:
        raise Refusal(
            "A plan needs --expect, the most likely number of particles per m². "
            "A rough guess will do, such as --expect 200."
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
) -> Problem:
    """The problem before any records, on the stated beach and budget unless others are given."""
    return Problem(
        beach=beach or expected_beach(settings),
        budget=budget_of(settings) if budget is None else budget,
        costs=costs_of(settings),
        area=settings.value("area"),
        aims=Aims(
            settings.value("polymer_weight"),
            settings.value("abundance_weight"),
            settings.value("min_identified"),
        ),
    )


def expectations(outlook: Outlook) -> dict[str, Any]:
    """What a design should give by the end. An error is None where there would be no estimate."""
    error = outlook.abundance_error
    return {
        "expected_identified": outlook.identified,
        "expected_abundance_error": error if math.isfinite(error) else None,
        "expected_share_error": outlook.share_error if outlook.identified > 0 else None,
        "overrun_probability": outlook.overrun_probability,
    }


def design_row(outlook: Outlook) -> dict[str, Any]:
    return {
        "quadrants": outlook.quadrants,
        "expected_particles": outlook.particles,
        **expectations(outlook),
        "loss": outlook.loss,
    }

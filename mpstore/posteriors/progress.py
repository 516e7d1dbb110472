"""How far a visit has come, and its next step."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from mpstore.answers.steps import NextStep
from mpstore.database.rows import Row, grouped
from mpstore.output.plan_sentences import next_step_sentences
from mpstore.planning.next_step import Fieldwork, next_step, next_steps, spent
from mpstore.planning.settings import FIELDS, DesignSettings
from mpstore.posteriors.composition import polymer_weight
from mpstore.posteriors.visits import Visit
from mpstore.records.measures import MEASURES

_ERRORS_TO_AN_END = 1.645  # of a 90% interval


def settings_of(visit: Visit) -> DesignSettings:
    """The campaign's design, with whatever this site states for itself."""
    stated = frozendict({name: visit.campaign.get(name) for name in FIELDS})
    own = visit.row["expect"], visit.row["patchiness"], visit.row["budget"]
    largest = max((quadrant.area_m2 or 0 for quadrant in visit.quadrants), default=0)
    return _settings(stated, *own, polymer_weight(visit), largest)


@lru_cache(maxsize=256)  # most of a campaign's sites have the same, and checking them is slow
def _settings(
    campaign: frozendict[str, Any],
    expect: float | None,
    patchiness: float | None,
    budget: float | None,
    weight: float,
    largest_area: float,
) -> DesignSettings:
    stated = DesignSettings.in_row(campaign)
    own: dict[str, Any] = {
        "expect": expect,
        "patchiness": patchiness,
        stated.budget_name: budget,
        "polymer_weight": weight,
        "area": stated.area or largest_area or None,
    }
    own = {name: value for name, value in own.items() if value is not None}
    return replace(stated, **own | ({"area": None} if stated.mass or stated.volume else {}))


def has_budget(visit: Visit) -> bool:
    return any((visit.campaign["budget"], visit.campaign["budget_quadrants"], visit.row["budget"]))


def advice(visit: Visit, abundance: Row | None, fraction: float | None = None) -> NextStep | None:
    """The next step, given the visit's abundance under its campaign's model.

    None without a budget, or with neither an expectation nor a count to plan from.
    """
    site = _to_plan(visit, abundance, fraction)
    return site and next_step(*site)


def _to_plan(
    visit: Visit, abundance: Row | None, fraction: float | None = None
) -> tuple[DesignSettings, Fieldwork] | None:
    if not has_budget(visit) or visit.not_pooled:
        return None
    settings = settings_of(visit)
    settings = settings if fraction is None else replace(settings, fraction=fraction)
    if settings.expect is None and abundance is None:
        return None
    return settings, _fieldwork(visit, settings, abundance)


def spent_at(visit: Visit) -> float:
    """In the campaign's unit, whether or not it has a budget yet."""
    settings = settings_of(visit)
    return spent(settings, _fieldwork(visit, settings, None))


def _fieldwork(visit: Visit, settings: DesignSettings, abundance: Row | None) -> Fieldwork:
    area, measure, scale = settings.size, settings.measure, 1.0
    if abundance and abundance[measure.column] is None:
        # Samples in another measure than the plan's stand for its quadrants, on average.
        measure = MEASURES[abundance["unit"]]
        scale = area / statistics.fmean(getattr(q, measure.field) for q in visit.counted)
    areas = {q.id: scale * (getattr(q, measure.field) or 0) or area for q in visit.quadrants}
    waiting = [quadrant for quadrant in visit.quadrants if quadrant.particles is None]
    return Fieldwork(
        collected_areas=list(areas.values()),
        counted_exposures=[areas[quadrant.id] * quadrant.fraction for quadrant in visit.counted],
        waiting_exposures=[areas[q.id] * q.fraction for q in waiting if q.fraction_counted],
        undivided_areas=[areas[q.id] for q in waiting if not q.fraction_counted],
        counts=visit.counts,
        fractions=[quadrant.fraction for quadrant in visit.counted],
        particles=visit.particles,
        analysed=visit.analysed.total(),
        identified=visit.identified,
        rate=abundance[measure.column] / scale if abundance else None,
        patchiness=abundance["planning_patchiness"] if abundance else None,
    )


def progress_rows(
    visits: Sequence[Visit], abundance_rows: Sequence[Row], composition_rows: Sequence[Row]
) -> list[Row]:
    by_model = {(row["visit_id"], row["model"]): row for row in abundance_rows}
    abundance = {visit.id: by_model.get((visit.id, visit.model)) for visit in visits}
    shares = grouped(composition_rows, "visit_id")
    sites = {visit.id: site for visit in visits if (site := _to_plan(visit, abundance[visit.id]))}
    steps = dict(zip(sites, next_steps(list(sites.values())), strict=True))
    return [_progress(v, abundance[v.id], shares.get(v.id, []), steps.get(v.id)) for v in visits]


def _progress(visit: Visit, abundance: Row | None, shares: list[Row], step: NextStep | None) -> Row:
    analysed = visit.analysed.total()
    share_precision = max((_half_width(row, "share") for row in shares), default=None)
    found = abundance if visit.particles else None
    rate = MEASURES[found["unit"]].column if found else ""
    return {
        "visit_id": visit.id,
        "last_date": max((q.date for q in visit.quadrants if q.date), default=None),
        "quadrants_planned": step and step.planned_quadrants,
        "quadrants_collected": len(visit.quadrants),
        "quadrants_counted": len(visit.counted),
        "particles": visit.particles,
        "particles_waiting": max(0, visit.particles - analysed),
        "particles_analysed": analysed,
        "particles_identified": visit.identified,
        "abundance_precision": found and _half_width(found, rate) / found[rate],
        "share_precision": share_precision,
        # An abundance's interval is lopsided, and nearly even on the log scale.
        "abundance_error": found
        and math.log(found[f"{rate}_high"] / found[f"{rate}_low"]) / 2 / _ERRORS_TO_AN_END,
        "share_error": share_precision and share_precision / _ERRORS_TO_AN_END,
        "not_pooled": visit.not_pooled,
        "budget_unit": step and step.budget_unit,
        "budget": step and step.budget,
        "budget_spent": step and step.budget_spent,
        "budget_left": step and step.budget_left,
        "more_quadrants": step and step.more_quadrants,
        "fraction_counted": step and step.fraction_counted,
        "identify": step and step.identify,
        "step": step and step.step,
        "next_step": step and " ".join(next_step_sentences(step)),
    }


def _half_width(row: Row, name: str) -> float:
    return float(row[f"{name}_high"] - row[f"{name}_low"]) / 2

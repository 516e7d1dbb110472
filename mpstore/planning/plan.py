"""The questions that `mpstore plan` answers. Each takes `DesignSettings`' fields as keywords.

Errors are standard errors: relative for abundance, and absolute for a share of one half.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mpstore.analysis import design_cheapest, design_division
from mpstore.analysis.design import Aims, DesignProblem, share_error
from mpstore.analysis.design_choice import FRACTIONS, WORTH_SPLITTING, advised, best
from mpstore.analysis.design_outlook import curve, likely_highest_total, outlook
from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.columns import Answers
from mpstore.answers.plans import (
    CheapestDesign,
    LossPoint,
    Plan,
    RivalDesign,
    SampleSize,
    SecondStage,
    SiteBudget,
    SupposedResult,
    VariedDesign,
)
from mpstore.errors import Refusal
from mpstore.planning.problem import advised_for, design_of, problem_of
from mpstore.planning.settings import (
    FIELDS,
    MOST_QUADRANTS,
    DesignSettings,
    Limits,
    checked,
    checked_whole,
    option,
)
from mpstore.planning.supposition import Supposed, supposed_outcome
from mpstore.records.measures import AREA
from mpstore.records.names import name_key
from mpstore.records.polymers import CATEGORIES

REMARCO_QUADRANTS, REMARCO_AREA = 5, 0.0625
_PUBLISHED_AIMS = Aims(polymer_weight=10)
_MUCH_LESS = 0.6
_MOST_ROWS = 2000
_MOST_SITES = 1000
_MOST_QUADRANTS_ON_AVERAGE = 100
_LEFT_OUT = (
    "The total does not reach to this site. Raise it or, if the beach is very dirty, use smaller "
    "samples."
)


def plan(**settings: Any) -> Plan:
    """The design to advise, the loss `curve` behind it, and a `comparison` with other designs."""
    stated = DesignSettings.of(**settings)
    problem, chosen = advised_for(stated)
    design = design_of(problem, chosen)
    if stated.may_split and problem.fraction == FRACTIONS[-1] and not design.note:
        finer = replace(problem, fraction=problem.fraction / 8)
        if best(finer).loss < _MUCH_LESS * chosen.loss:
            note = (
                f"If you can split a sample further, --fraction {finer.fraction:g} does far better."
            )
            design = replace(design, note=note)
    return Plan(
        design=design,
        model=stated.value("model"),
        sample=_sample(stated, problem),
        budget=problem.budget,
        budget_unit=stated.budget_unit,
        comparison=_comparison(stated, problem.fraction, chosen.quadrants),
        curve=[
            LossPoint(
                d.quadrants, d.abundance_loss, d.composition_loss, d.loss, d.overrun_probability
            )
            for d in curve(problem)
        ],
    )


def sensitivity(vary: str, values: Sequence[float], **settings: Any) -> Answers[VariedDesign]:
    """The design for each value of one setting, such as `budget`, `id_cost` or `expect`."""
    name = vary.lstrip("-").replace("-", "_")
    numeric = [field for field in FIELDS if field != "model"]
    if name not in numeric:
        choices = ", ".join(option(field)[2:] for field in numeric)
        raise Refusal(f'"{vary}" cannot be varied. Choose from: {choices}.')
    if not 0 < len(values) <= _MOST_ROWS:
        raise Refusal(f"Give from 1 to {_MOST_ROWS:,} values for {option(name)}.")
    variants = [DesignSettings.of(**{**settings, name: value}) for value in values]
    rows = (VariedDesign(one.value(name), design_of(*advised_for(one))) for one in variants)
    return Answers(VariedDesign, rows, headings={"value": name})


def second_stage(
    quadrants: int | None = None, particles: Sequence[int] = (), **settings: Any
) -> Answers[SecondStage]:
    """How many to identify for each total count, in the plan's quadrants unless others are given.

    Without `particles`, every likely total has a row, or every round one where they are many.
    """
    problem, _ = advised_for(DesignSettings.of(**settings))
    sampled = _affordable(problem, quadrants)
    totals = [checked_whole("particles", n, Limits(0, 1e15, "a total count")) for n in particles]
    if not totals:
        highest = likely_highest_total(problem, sampled)
        step = 10 ** math.ceil(math.log10(max(highest / _MOST_ROWS, 1)))
        totals = list(range(0, highest + step, step))
    identified = np.array([problem.to_identify(sampled, total) for total in totals], dtype=float)
    losses = problem.composition_loss(identified)
    errors = share_error(1 / (1 + identified), problem.clumping(np.array(float(sampled))))
    rows = (
        SecondStage(
            quadrants=sampled,
            fraction_counted=problem.fraction,
            particles=total,
            identify=int(number),
            fraction_identified=float(number / total) if total else None,
            composition_loss=float(loss),
            share_error=float(error) if number else None,
        )
        for total, number, loss, error in zip(totals, identified, losses, errors, strict=True)
    )
    return Answers(SecondStage, rows)


def supposed_posteriors(
    per_m2: float,
    shares: Mapping[str, float] | None = None,
    quadrants: Sequence[int] = (),
    **settings: Any,
) -> list[Supposed]:
    """The posteriors behind `suppose`, for drawing."""
    stated = DesignSettings.of(**settings)
    problem, _ = advised_for(stated)
    meaning = f"a true abundance in particles per {stated.measure.unit}"
    truth = checked("suppose", per_m2, Limits(0, 1e9, meaning))
    designs = [(problem, _affordable(problem, number)) for number in quadrants]
    if not designs:
        remarco = replace(problem, fraction=1.0), min(REMARCO_QUADRANTS, problem.most_quadrants)
        designs = [remarco, (problem, _affordable(problem, None))]
    return [supposed_outcome(*design, truth, shares or {}) for design in dict.fromkeys(designs)]


def suppose(
    per_m2: float,
    shares: Mapping[str, float] | None = None,
    quadrants: Sequence[int] = (),
    level: float = DEFAULT_LEVEL,
    **settings: Any,
) -> Answers[SupposedResult]:
    """What designs would report from a beach with this true abundance and these polymer shares.

    The designs are five quadrants, as in REMARCO, and the plan's, unless `quadrants` lists others.
    """
    checked("level", level, Limits(0.001, 0.999, "the intervals' probability"))
    rows, rate = [], DesignSettings.of(**settings).measure.column
    for each in supposed_posteriors(per_m2, shares, quadrants, **settings):
        results = {rate: (each.true_per_m2, *each.abundance.interval(level))}
        ends = each.shares.intervals(level)
        for polymer, truth, *interval in zip(CATEGORIES, each.true_shares, *ends, strict=True):
            if truth:
                results[polymer] = (truth, *interval)
        effort = (each.quadrants, each.fraction, each.particles, each.identified)
        rows += [
            SupposedResult(quantity, *effort, *map(float, (truth, estimate, low, high)))
            for quantity, (truth, low, estimate, high) in results.items()
        ]
    order = [rate, *CATEGORIES]
    return Answers(SupposedResult, sorted(rows, key=lambda row: order.index(row.quantity)))


def cheapest(
    abundance_error: float | None = None, share_error: float | None = None, **settings: Any
) -> CheapestDesign:
    """The least budget that reaches these errors, and its design. It takes costs but no budget.

    A campaign on that budget advises the same design if it is given the `abundance_weight` here.
    """
    stated = _without_budget(settings, "The cheapest design finds its own budget")
    if abundance_error is None and share_error is None:
        raise Refusal("State a precision: --abundance-error, --share-error or both.")
    targets = [
        math.inf if error is None else checked(name, error, Limits(1e-4, most, meaning))
        for name, error, most, meaning in (
            ("abundance_error", abundance_error, 1, "a fraction (0.2 for ±20%)"),
            ("share_error", share_error, 0.5, "a fraction (0.05 for ±5 points)"),
        )
    ]
    unfunded = problem_of(stated, budget=0.0)
    most = unfunded.costs.fixed + MOST_QUADRANTS * unfunded.quadrant_cost
    found = whole = design_cheapest.cheapest(replace(unfunded, budget=most), *targets)
    most = WORTH_SPLITTING * whole[0].budget if whole else most
    for fraction in FRACTIONS if stated.may_split else ():
        trial = replace(unfunded, budget=most, fraction=fraction)
        if cheaper := design_cheapest.cheapest(trial, *targets):
            found, most = cheaper, cheaper[0].budget
    if found is None:
        raise Refusal(
            f"That precision would cost more than sampling {MOST_QUADRANTS:,} quadrants, which is "
            "the limit. Allow a larger error, or change --area."
        )
    problem, design = found
    return CheapestDesign(
        design=design_of(problem, design),
        sample=_sample(stated, problem),
        budget=problem.budget,
        budget_unit=stated.budget_unit,
        abundance_weight=design_cheapest.weight_that_chooses(problem, design.quadrants),
    )


def divide(
    total_budget: float, sites: Sequence[Mapping[str, Any]], **settings: Any
) -> Answers[SiteBudget]:
    """One budget over several sites, each a mapping of `site`, `expect` and maybe `patchiness`.

    The total is in money if costs are given, and otherwise in quadrants.
    """
    stated = _without_budget(settings, "--total-budget stands in for each site's budget")
    if not 0 < len(sites) <= _MOST_SITES:
        raise Refusal(f'Give from 1 to {_MOST_SITES:,} sites, such as --site "Playa Norte=200".')
    problems: dict[str, DesignProblem] = {}
    for site in sites:
        if not site.get("site") or site.keys() - {"site", "expect", "patchiness"}:
            raise Refusal(f"{dict(site)} should hold site, expect and optionally patchiness.")
        own = {name: value for name, value in site.items() if name != "site" and value is not None}
        key = name_key(str(site["site"]))
        if key in problems:
            raise Refusal(f'"{site["site"]}" is listed twice. Give each site once.')
        try:
            problems[key] = problem_of(replace(stated, **own), budget=0.0)
        except Refusal as refusal:
            raise Refusal(f"{site['site']}: {refusal}") from None
    listed = list(problems.values())
    most = max(MOST_QUADRANTS, _MOST_QUADRANTS_ON_AVERAGE * len(listed)) * listed[0].quadrant_cost
    limits = Limits(1e-6, most, "the budget for all the sites")
    total = checked("total_budget", total_budget, limits)
    # Each site's fraction is chosen for an equal part, and again for the part that it gets.
    equal = (
        replace(one, budget=min(total / len(listed), 1_000 * one.quadrant_cost)) for one in listed
    )
    division = design_division.divide([advised(one, stated.may_split)[0] for one in equal], total)
    if stated.may_split:
        division = [advised(replace(one, fraction=1.0), True) for one, _ in division]
    rows = Answers(SiteBudget)
    for site, (problem, chosen) in zip(sites, division, strict=True):
        design = design_of(problem, chosen)
        if not design.quadrants:
            design = replace(design, note=_LEFT_OUT)
        rows.append(SiteBudget(site["site"], problem.budget, stated.budget_unit, design))
    return rows


def _sample(stated: DesignSettings, problem: DesignProblem) -> SampleSize:
    return SampleSize(**{stated.measure.field: problem.area})


def _comparison(stated: DesignSettings, fraction: float, quadrants: int) -> list[RivalDesign]:
    """Each design on the same budget and on a patchy beach, whichever model chose it."""
    real = problem_of(replace(stated, model="patchy", fraction=None))
    even = problem_of(replace(stated, model="poisson", fraction=None))
    remarco = replace(real, area=REMARCO_AREA) if stated.measure is AREA else real
    designs = (
        ("this plan", replace(real, fraction=fraction), quadrants),
        ("published Poisson", real, best(replace(even, aims=_PUBLISHED_AIMS)).quadrants),
        ("REMARCO", remarco, min(REMARCO_QUADRANTS, remarco.most_quadrants)),
    )
    return [
        RivalDesign(name, _sample(stated, problem), design_of(problem, outlook(problem, number)))
        for name, problem, number in designs
    ]


def _affordable(problem: DesignProblem, quadrants: int | None) -> int:
    """The stated number of quadrants, or else the plan's."""
    if quadrants is not None and problem.most_quadrants:
        limits = Limits(1, problem.most_quadrants, "a number that the budget can sample")
        return checked_whole("quadrants", quadrants, limits)
    design = best(problem)
    if not design.quadrants:
        raise Refusal(design_of(problem, design).note)
    return design.quadrants


def _without_budget(settings: Mapping[str, Any], reason: str) -> DesignSettings:
    stated = DesignSettings.of(**settings)
    if stated.has_budget:
        raise Refusal(f"{reason}: leave out {option(stated.budget_name)}.")
    if stated.in_money:
        stated.check_costs()
    return stated

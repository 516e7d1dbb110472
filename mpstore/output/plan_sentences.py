"""Plans and next steps, in a field worker's language."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mpstore.output.tables import as_text, cell, figure, plus_minus
from mpstore.records.words import counted
lazy from mpstore.answers.plans import CheapestDesign, Design, Plan, SampleSize, SecondStage
lazy from mpstore.answers.steps import Expectations, NextStep

# A design, after the columns that tell it from the others.
type Labelled = tuple[Mapping[str, object], Design]

# A chance of overrunning the budget that is worth a warning.
_NOTABLE_OVERRUN = 0.05
_MOST_LINES = 40
# On a beach far dirtier than expected, counting all the planned quadrants can use up the budget.
_FIRST_FEW = 3
_COUNT_EARLY = "If you can, count the first few before collecting the rest: the advice then adapts."
_LOG_EARLY = "Log each count before you begin the next: the advice then adapts."
_DRAW_BY_QUADRANT = (
    "The fractions counted differ, so pick them with --draw, and log them with --quadrant."
)
_PARTS = frozendict({1 / 2: "half", 1 / 4: "a quarter", 1 / 8: "an eighth", 1 / 16: "a sixteenth"})


def in_words(fraction: float) -> str:
    is_unit = (1 / fraction).is_integer()
    return _PARTS.get(fraction) or (f"1/{1 / fraction:g}" if is_unit else f"{100 * fraction:.3g}%")


def effort(quadrants: int, fraction: float) -> str:
    return counted(quadrants, "quadrant") + f", counting {in_words(fraction)} of each" * (
        fraction < 1
    )


def next_step_sentences(step: NextStep) -> list[str]:
    more, waiting, identify = step.more_quadrants, step.quadrants_waiting, step.identify
    particles = counted(identify, "particle")
    lines = []
    if more:
        lines.append(
            f"Collect {counted(more, 'more quadrant' if step.budget_spent else 'quadrant')}."
        )
    if more > _FIRST_FEW and not step.budget_spent:
        lines.append(_COUNT_EARLY)
    if waiting:
        verb = "is" if waiting == 1 else "are"
        lines.append(f"Count the {counted(waiting, 'quadrant')} that {verb} waiting.")
    if waiting > _FIRST_FEW:
        lines.append(_LOG_EARLY)
    if step.fraction_counted < 1:
        part = step.fraction_counted
        lines.append(f"Count {in_words(part)} of each filter, and log it with --fraction {part:g}.")
    if identify and lines:
        lines.append(f"Identify last. If you stop now, send {particles} to the spectrometer.")
    elif identify:
        how = "" if step.fractions_differ else ", drawn at random,"
        lines.append(f"Sampling is done. Send {particles}{how} to the spectrometer.")
    elif not lines and not step.budget_spent:
        return [
            "The budget is too small to sample and count even one quadrant here. Use smaller "
            "samples or a smaller --fraction, or raise the budget.",
        ]
    elif not lines:
        lines.append("Done: the budget allows nothing more that would help.")
    if identify and step.fractions_differ:
        lines.append(_DRAW_BY_QUADRANT)
    lines += _precision(
        step.by_the_end, "Precision reached" if step.step == "done" else "Expect by the end"
    )
    if more or waiting:
        lines += _overrun(step.by_the_end)
    return [*lines, _budget_left(step)]


def plan_sentences(plan: Plan) -> list[str]:
    if plan.design.note and not plan.design.quadrants:
        return [plan.design.note]
    return [
        *_design(plan.design, plan.sample),
        "",
        f"On a patchy beach, with the same budget of {_amount(plan.budget, plan.budget_unit)}:",
        designs_table(({"design": one.design}, one.outcome) for one in plan.comparison),
    ]


def cheapest_sentences(cheapest: CheapestDesign) -> list[str]:
    budget, unit, weight = cheapest.budget, cheapest.budget_unit, cheapest.abundance_weight
    lines = [f"The least budget is {_amount(budget, unit)}."]
    lines += _design(cheapest.design, cheapest.sample)
    if weight is not None:
        name = "budget" if unit == "money" else "budget-quadrants"
        options = f"--{name} {budget:.12g} --abundance-weight {weight:.12g}"
        if (part := cheapest.design.fraction_counted) < 1:
            options += f" --fraction {part:g}"
        lines.append(f"For a campaign to follow this design, add {options}.")
    return lines


def designs_table(designs: Iterable[Labelled]) -> str:
    return as_text(
        [
            {
                **labels,
                "quadrants": design.quadrants,
                "of each filter": in_words(f) if (f := design.fraction_counted) < 1 else None,
                "particles": round(design.expected_particles),
                "identified": round(design.by_the_end.expected_identified),
                "abundance": plus_minus(design.by_the_end.expected_abundance_error, "%"),
                "shares": plus_minus(design.by_the_end.expected_share_error, " points"),
                "overrun chance": f"{design.by_the_end.overrun_probability:.0%}",
            }
            for labels, design in designs
        ]
    )


def designs_notes(designs: Iterable[Labelled]) -> Iterator[str]:
    for labels, design in designs:
        if design.note:
            (name, value), *_ = labels.items()
            yield f"{name} {cell(value)}: {design.note}"


def second_stage_sentences(rows: Sequence[SecondStage]) -> list[str]:
    """A line for the last total of each run with the same advice, so that none overspends."""
    advice = ["all" if row.identify == row.particles else row.identify for row in rows]
    ends = [n for n in range(len(rows)) if advice[n : n + 1] != advice[n + 1 : n + 2]]
    shown = sorted({ends[-1], *ends[:: math.ceil(len(ends) / _MOST_LINES)]})
    table = [{"counted, up to": rows[n].particles, "identify": advice[n]} for n in shown]
    return [f"With {effort(rows[0].quadrants, rows[0].fraction_counted)}:", as_text(table)]


def _design(design: Design, sample: SampleSize) -> list[str]:
    size, measure = sample.measured
    samples = counted(design.quadrants, "quadrant" if sample.area_m2 else "sample")
    unit = "litres" if sample.volume_l and size != 1 else measure.unit
    part = design.fraction_counted
    splitting = f", and count {in_words(part)} of each filter" if part < 1 else ""
    particles = counted(round(design.expected_particles), "particle")
    identified = round(design.by_the_end.expected_identified)
    return [
        f"Collect {samples} of {figure(size)} {unit}{splitting}.",
        f"Expect to count about {particles}, and to identify about {identified:,}.",
        *_precision(design.by_the_end, "Precision to expect"),
        *_overrun(design.by_the_end),
        *filter(None, [design.note]),
    ]


def _precision(end: Expectations, opening: str) -> list[str]:
    errors = {
        "abundance": plus_minus(end.expected_abundance_error, "%"),
        "polymer shares": plus_minus(end.expected_share_error, " points"),
    }
    parts = [f"{name} to {error}" for name, error in errors.items() if error]
    return [f"{opening}: {' and '.join(parts)} (one standard error)."] if parts else []


def _overrun(end: Expectations) -> list[str]:
    chance = end.overrun_probability
    if chance < _NOTABLE_OVERRUN:
        return []
    return [f"The chance that counting alone overruns the budget is {chance:.0%}."]


def _budget_left(step: NextStep) -> str:
    left, budget = step.budget_left, _amount(step.budget, step.budget_unit)
    if left < 0:
        return f"The budget of {budget} is overspent by {figure(-left)}."
    return f"Budget left: {figure(left)} of {budget}."


def _amount(value: float, unit: str) -> str:
    return figure(value, 4) + (" quadrants' worth" if unit == "quadrants" else "")

"""Plans and next steps, in a field worker's language."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from mpstore.output.tables import Rows, as_text, cell, figure, plus_minus
from mpstore.records.words import counted

# A chance of overrunning the budget that is worth a warning.
_NOTABLE_OVERRUN = 0.05
_MOST_LINES = 40
# On a beach far dirtier than expected, counting all the planned quadrants can use up the budget.
_FIRST_FEW = 3
_COUNT_EARLY = "If you can, count the first few before collecting the rest: the advice then adapts."


def next_step_sentences(step: Mapping[str, Any], waiting_quadrants: int) -> list[str]:
    more, identify = step["more_quadrants"], step["identify"]
    particles = counted(identify, "particle")
    lines = []
    if more:
        lines.append(
            f"Collect {counted(more, 'more quadrant' if step['budget_spent'] else 'quadrant')}."
        )
    if more > _FIRST_FEW and not step["budget_spent"]:
        lines.append(_COUNT_EARLY)
    if waiting_quadrants:
        verb = "is" if waiting_quadrants == 1 else "are"
        lines.append(f"Count the {counted(waiting_quadrants, 'quadrant')} that {verb} waiting.")
    if identify and lines:
        lines.append(f"Identify last. If you stop now, send {particles} to the spectrometer.")
    elif identify:
        lines.append(f"Sampling is done. Send {particles}, drawn at random, to the spectrometer.")
    elif not lines and not step["budget_spent"]:
        return [
            "The budget is too small to sample and count even one quadrant here. Use a smaller "
            "area, count only a fraction of each filter, or raise the budget.",
        ]
    elif not lines:
        lines.append("Done: the budget allows nothing more that would help.")
    lines += _precision(
        step, "Precision reached" if step["step"] == "done" else "Expect by the end"
    )
    if more or waiting_quadrants:
        lines += _overrun(step)
    return [*lines, _budget_left(step)]


def plan_sentences(plan: Mapping[str, Any]) -> list[str]:
    if not plan["quadrants"]:
        return [plan["note"]]
    budget = _amount(plan["budget"], plan["budget_unit"])
    return [
        *_design(plan),
        "",
        f"On a patchy beach, with the same budget of {budget}:",
        designs_table(plan["comparison"], ["design"]),
    ]


def cheapest_sentences(design: Mapping[str, Any]) -> list[str]:
    budget, weight = design["budget"], design["abundance_weight"]
    lines = [f"The least budget is {_amount(budget, design['budget_unit'])}.", *_design(design)]
    if weight is not None:
        name = "budget" if design["budget_unit"] == "money" else "budget-quadrants"
        options = f"--{name} {budget:.12g} --abundance-weight {weight:.12g}"
        lines.append(f"For a campaign to follow this design, add {options}.")
    return lines


def designs_table(designs: Rows, leading: Sequence[str]) -> str:
    """Designs side by side, after the columns that tell them apart."""
    return as_text(
        [
            {
                **{name: design[name] for name in leading},
                "quadrants": design["quadrants"],
                "particles": round(design["expected_particles"]),
                "identified": round(design["expected_identified"]),
                "abundance": plus_minus(design["expected_abundance_error"], "%"),
                "shares": plus_minus(design["expected_share_error"], " points"),
                "overrun chance": f"{design['overrun_probability']:.0%}",
            }
            for design in designs
        ]
    )


def designs_notes(designs: Rows, name: str) -> list[str]:
    return [
        f"{name} {cell(design[name])}: {design['note']}" for design in designs if design["note"]
    ]


def second_stage_sentences(rows: Rows) -> list[str]:
    """A line for the last total of each run with the same advice, so that none overspends."""
    advice = ["all" if row["identify"] == row["particles"] else row["identify"] for row in rows]
    ends = [n for n in range(len(rows)) if advice[n : n + 1] != advice[n + 1 : n + 2]]
    shown = sorted({ends[-1], *ends[:: math.ceil(len(ends) / _MOST_LINES)]})
    table = [{"counted, up to": rows[n]["particles"], "identify": advice[n]} for n in shown]
    return [f"With {counted(rows[0]['quadrants'], 'quadrant')}:", as_text(table)]


def _design(design: Mapping[str, Any]) -> list[str]:
    particles = counted(round(design["expected_particles"]), "particle")
    identified = round(design["expected_identified"])
    return [
        f"Collect {counted(design['quadrants'], 'quadrant')} of {figure(design['area_m2'])} m².",
        f"Expect to count about {particles}, and to identify about {identified:,}.",
        *_precision(design, "Precision to expect"),
        *_overrun(design),
        *filter(None, [design["note"]]),
    ]


def _precision(design: Mapping[str, Any], opening: str) -> list[str]:
    errors = {
        "abundance": plus_minus(design["expected_abundance_error"], "%"),
        "polymer shares": plus_minus(design["expected_share_error"], " points"),
    }
    parts = [f"{name} to {error}" for name, error in errors.items() if error]
    return [f"{opening}: {' and '.join(parts)} (one standard error)."] if parts else []


def _overrun(design: Mapping[str, Any]) -> list[str]:
    chance = design["overrun_probability"]
    if chance < _NOTABLE_OVERRUN:
        return []
    return [f"The chance that counting alone overruns the budget is {chance:.0%}."]


def _budget_left(step: Mapping[str, Any]) -> str:
    left, budget = step["budget_left"], _amount(step["budget"], step["budget_unit"])
    if left < 0:
        return f"The budget of {budget} is overspent by {figure(-left)}."
    return f"Budget left: {figure(left)} of {budget}."


def _amount(value: float, unit: str) -> str:
    return figure(value, 4) + (" quadrants' worth" if unit == "quadrants" else "")

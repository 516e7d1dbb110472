"""Plans and next steps, in a field worker's language."""

from collections.abc import Mapping
from typing import Any

from mpstore.output.tables import figure

# A chance of overrunning the budget that is worth a warning.
_NOTABLE_OVERRUN = 0.05
TOO_DIRTY = (
    "The budget is too small for so dirty a beach: counting even one quadrant would probably "
    "overrun it. Use a smaller --area, count only a fraction of each filter, or raise the budget."
)


def next_step_sentences(step: Mapping[str, Any], waiting_quadrants: int) -> list[str]:
    more, identify = step["more_quadrants"], step["identify"]
    particles = _some(identify, "particle")
    lines = []
    if more:
        lines.append(
            f"Collect {_some(more, 'more quadrant' if step['budget_spent'] else 'quadrant')}."
        )
    if waiting_quadrants:
        verb = "is" if waiting_quadrants == 1 else "are"
        lines.append(f"Count the {_some(waiting_quadrants, 'quadrant')} that {verb} waiting.")
    if identify and lines:
        lines.append(f"If you stop sampling now, send {particles} to the spectrometer.")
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


def _precision(design: Mapping[str, Any], opening: str) -> list[str]:
    abundance, share = design["expected_abundance_error"], design["expected_share_error"]
    parts = []
    if abundance is not None:
        parts.append(f"abundance to ±{figure(100 * abundance, 2)}%")
    if share is not None:
        parts.append(f"polymer shares to ±{figure(100 * share, 2)} points")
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


def _some(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

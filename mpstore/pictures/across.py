"""Figures across sites: typical beaches, the ratios between them, and trends in percent a year."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mpstore.answers.across import Contrast, Typical
from mpstore.answers.columns import Answers
from mpstore.answers.parts import Estimate, blanks_are_dirtier, grouped_by
from mpstore.answers.trends import Trend
from mpstore.errors import Refusal
from mpstore.output.across import NO_CAUSE, typical_cautions, typical_of, unit_of
from mpstore.output.sentences import listed
from mpstore.pictures import canvas
from mpstore.pictures.canvas import BLUE, GREY, INK, ORANGE, PALE, Picture, label
from mpstore.pictures.naming import polymer_name, short_names
from mpstore.pictures.ranking import ROW_INCHES, amount_axis, name_rows, share_axis
from mpstore.records.words import value_in_words

_MOST_CLASSES = 6


def typical(rows: Answers[Typical], most: int) -> Picture:
    by, is_share = rows.headings["value"], rows[0].unit == "share"
    shown, (one, several) = list(rows[:most]), typical_of(rows)
    names = [value_in_words(row.value).rpartition("/")[2] for row in shown]
    if is_share:
        of = rows.headings["target"]
        classes = list(grouped_by(rows, lambda row: row.target).values())[:_MOST_CLASSES]
        shown = [row for own in classes for row in own][:most]
        named = polymer_name if of == "polymer" else str
        names = [f"{named(str(r.target))}: {value_in_words(r.value)}" for r in shown]
        title = f"{of.title()}s by {by}"
    else:
        subject = f"Beach litter: {label(rows[0].target)}," if rows[0].target else "Microplastics"
        title = f"{subject} by {by}"
    picture, axes = _picture(title, names, len(rows))
    ends = [
        None if blanks_are_dirtier(row.above_blanks) else row.corrected or row.estimate
        for row in shown
    ]
    spread = [(y, r.beaches_low, r.beaches_high) for y, r in enumerate(shown) if r.beaches_high]
    if spread:
        axes.hlines(*np.array(spread).T, color=PALE, linewidth=9, label=f"Nine {several} in ten")
    corrected = any(row.corrected for row in shown)
    _draw(axes, ends, f"Typical {one}{' less blanks' if corrected else ''}, 90% interval")
    means = [row.mean or np.nan for row in shown]
    meaning = "Plain mean, with blanks" if corrected else "Plain mean"
    axes.plot(means, range(len(shown)), "|", color=ORANGE, markersize=9, mew=1.5, label=meaning)
    if is_share:
        share_axis(axes, "Share of the suspected particles")
    else:
        amount_axis(axes, f"{'Items' if rows[0].target else 'Particles'} per {unit_of(rows)}")
    picture.set_figheight(picture.get_figheight() + 0.17 * corrected)
    canvas.legend_below(picture, axes, 1 if corrected else 2, typical_cautions(shown))
    return picture


def contrasts(rows: Sequence[Contrast], most: int) -> Picture:
    first, shown = rows[0], rows[:most]
    subject = label(first.target) if first.target else "Microplastics"
    against = label(value_in_words(first.reference))
    against = against if against[0].isalpha() else f"{first.by} {against}"
    control = f", allowing for {label(first.control)}" if first.control else ""
    names = [value_in_words(row.value).rpartition("/")[2] for row in shown]
    picture, axes = _picture(f"{subject}, against {against}{control}", names, len(rows))
    _draw(axes, [row.ratio for row in shown], "Ratio, 90% interval")
    ends = [1, *(end for row in shown for end in row.ratio or () if end)]
    low, high = min(ends) / 1.3, max(ends) * 1.3
    axes.set(xscale="log", xlim=(low, high))
    canvas.log_numbers(axes.xaxis, low, high)
    if high < 6 * low:
        canvas.plain_numbers(axes.xaxis)
    axes.axvline(1, color=GREY, linestyle="--", linewidth=1, label="No difference")
    axes.set_xlabel(f"Ratio of typical {typical_of(rows)[1]} (log scale)", loc="right")
    cautions = _missing(zip(names, (row.unanswered for row in shown), strict=True))
    canvas.legend_below(picture, axes, cautions=cautions + [NO_CAUSE] * (first.by == "date"))
    return picture


def percent_per_year(rows: Sequence[Trend], most: int) -> Picture:
    shown = rows[:most]
    names = short_names(shown)
    picture, axes = _picture(f"Trend of {label(rows[0].target)}", names, len(rows))
    _draw(axes, [row.percent_per_year for row in shown], "Typical beach, 90% interval")
    points = [row.percent_per_year.point or 0 for row in shown if row.percent_per_year]
    axes.axvline(0, color=GREY, linestyle="--", linewidth=1, label="No change")
    # One vague trend must not squeeze the others together.
    axes.set_xlim(right=min(axes.get_xlim()[1], max(100, 1.2 * max(points, default=0))))
    edge = axes.get_xlim()[1]
    highs = ((row.percent_per_year and row.percent_per_year.high) or 0 for row in shown)
    beyond = [y for y, high in enumerate(highs) if high > edge]
    axes.plot([edge] * len(beyond), beyond, ">", color=BLUE, clip_on=False)
    canvas.plain_numbers(axes.xaxis)
    axes.set_xlabel("Percent a year", loc="right")
    cautions = _missing(zip(names, (row.unanswered for row in shown), strict=True))
    canvas.legend_below(picture, axes, cautions=cautions)
    return picture


def require_answered(reasons: Sequence[str | None]) -> None:
    if all(reasons):
        raise Refusal(f"There is nothing to draw: {reasons[0]}.")


def _missing(reasons: Iterable[tuple[str, str | None]]) -> list[str]:
    return [
        f"No figure for {listed([name for name, _ in own])}: {why}."
        for why, own in grouped_by(reasons, lambda pair: pair[1]).items()
        if why
    ]


def _picture(title: str, names: Sequence[str], total: int) -> tuple[Picture, Axes]:
    if total > len(names):
        title += f" (the first {len(names)} of {total:,})"
    picture = canvas.new_picture(title, 1.05 + 1.3 * ROW_INCHES * max(len(names), 2))
    axes = picture.subplots()
    name_rows(axes, names, len(names))
    return picture, axes


def _draw(axes: Axes, estimates: Sequence[Estimate[Any] | None], meaning: str) -> None:
    """Where the records set only a limit, an arrow points to where the truth lies."""
    marks: dict[tuple[str, str], list[tuple[float, int]]] = {}
    for y, estimate in enumerate(estimates):
        point, low, high = estimate or (None, None, None)
        if point is not None and high is not None:
            axes.hlines(y, low or 0, high, color=BLUE, linewidth=2)
            marks.setdefault(("o", meaning), []).append((point, y))
        elif low:
            marks.setdefault((">", "At least"), []).append((low, y))
        elif high:
            marks.setdefault(("<", "At most"), []).append((high, y))
    for (marker, words), places in marks.items():
        axes.plot(*np.array(places).T, marker, color=BLUE, mec=INK, mew=0.3, label=words)

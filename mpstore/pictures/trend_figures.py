"""Litter over time."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes

from mpstore.analysis.encounter import DAYS_PER_YEAR
from mpstore.analysis.types import Floats
from mpstore.answers.parts import by_place_name
from mpstore.answers.trends import SurveyAmount, Trend
from mpstore.output.tables import figure
from mpstore.pictures import canvas
from mpstore.pictures.canvas import BLUE, GREY, LINES, ORANGE, Picture, label

MOST_PANELS = 6
# More marks than this go into an SVG or a PDF as one image, so that the file stays small.
_MOST_MARKS = 600
_MOST_SURVEYS_SHOWN = 20_000


def trend(series: Sequence[SurveyAmount], trends: Sequence[Trend]) -> Picture:
    """A panel for each of a few sites, with the slopes in `trends`; of many, yearly medians."""
    by_site = by_place_name(series)
    title = f"Litter over time: {label(series[0].target)}"
    if len(by_site) > MOST_PANELS:
        return _yearly(f"{title}, at {len(by_site):,} sites", series)
    picture = canvas.new_picture(title, 1.7 + 0.95 * len(by_site))
    panels = picture.subplots(len(by_site), sharex=True, squeeze=False)[:, 0]
    slopes = {row.place.name: row.slope_per_year for row in trends}
    for axes, (site, rows) in zip(panels, by_site.items(), strict=True):
        _draw_site(axes, rows, slopes.get(site))
    _date_axis(panels[-1])
    picture.supylabel("Items per 100 m", fontsize=9)
    marks = {
        name: handle
        for axes in panels
        for handle, name in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    picture.legend(list(marks.values()), list(marks), loc="outside lower center", ncols=3)
    return picture


def _days_and_values(rows: Sequence[SurveyAmount]) -> tuple[Floats, Floats]:
    days = dates.date2num([row.date for row in rows])  # type: ignore[no-untyped-call]
    return days, np.array([row.per_100m for row in rows])


def _draw_site(axes: Axes, rows: Sequence[SurveyAmount], slope: float | None) -> None:
    days, values = _days_and_values(rows)
    odd = np.array([row.outlier for row in rows])
    for chosen, marker, name in ((~odd, "o", "Survey"), (odd, "x", "Outlier, kept in")):
        if chosen.any():
            [marks] = axes.plot(days[chosen], values[chosen], marker, color=BLUE, label=name)
            marks.set(markersize=4, clip_on=False, rasterized=len(rows) > _MOST_MARKS)
    axes.set_ylim(0, 1.1 * values.max() or 1)
    title = label(rows[0].place.name, 36)
    if slope is not None:
        ends = np.array([days.min(), days.max()])
        start = np.median(values - slope * days / DAYS_PER_YEAR)
        axes.plot(ends, start + slope * ends / DAYS_PER_YEAR, **LINES[1], label="Theil-Sen slope")
        title += f": {'+' if slope > 0 else '−' if slope else ''}{figure(abs(slope))} a year"
    axes.set_title(title)
    canvas.plain_numbers(axes.yaxis, 3)
    axes.grid(axis="y")


def _yearly(title: str, series: Sequence[SurveyAmount]) -> Picture:
    picture = canvas.new_picture(title, 3.2)
    axes = picture.subplots()
    days, values = _days_and_values(series)
    some = slice(None, None, math.ceil(len(series) / _MOST_SURVEYS_SHOWN))
    name = "Survey" if some.step == 1 else f"One survey in {some.step}"
    [marks] = axes.plot(days[some], values[some], "o", color=GREY, alpha=0.35, label=name)
    marks.set(markersize=3, markeredgewidth=0, rasterized=len(series) > _MOST_MARKS)
    years = np.array([row.date.year for row in series])
    spans = [
        (np.median(values[of_year]), days[of_year].min(), days[of_year].max())
        for of_year in (years == year for year in np.unique(years))
    ]
    medians, first, last = np.array(spans).T
    axes.hlines(medians, first, last, color=ORANGE, linewidth=2, zorder=3)
    axes.plot((first + last) / 2, medians, "D", color=ORANGE, label="The year's median")
    axes.set_yscale("symlog", linthresh=1, linscale=0.4)  # a survey may have found nothing
    axes.set(ylabel="Items per 100 m (log scale)", ylim=(0, 2 * max(values.max(), 1)))
    axes.yaxis.set_major_formatter(lambda value, _: figure(value))
    axes.grid(axis="y")
    _date_axis(axes)
    canvas.legend_below(picture, axes)
    return picture


def _date_axis(axes: Axes) -> None:
    first, last = axes.get_xlim()
    axes.set_xlim(first - 3, last + 3)  # or one day's surveys would get ticks for its hours
    locator = dates.AutoDateLocator(minticks=2, maxticks=7)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]

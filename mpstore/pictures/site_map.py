"""Sites on a map, coloured by their results."""

import math
from collections.abc import Sequence
from itertools import compress
from statistics import median
from typing import NamedTuple

import numpy as np
from matplotlib import colors, ticker
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from mpstore.analysis.types import Floats
from mpstore.answers.litter import Encounter, Litter
from mpstore.answers.microplastics import Abundance
from mpstore.answers.parts import Estimate, Place, Placed, by_place_name
from mpstore.output.tables import figure
from mpstore.pictures import canvas, shoreline
from mpstore.pictures.bars import Bar, abundance_bars, chance_bars, litter_bars
from mpstore.pictures.canvas import BLUE, GREY, INK, Picture, label

_KM_PER_DEGREE = 111.2
_FAR_DEGREES = 5
# Around a lone site, enough coast to know it by.
_LONE_DEGREES = 1.2
_MOST_NAMES = 14
_MOST_MARKS = 600
# In points: the map's own width at the least, a name's size and line, and its gap from its site.
_WIDTH, _SIZE, _LINE, _GAP = 255, 8, 11, 5
# What a map can show: its title, the factor that its figures are shown by, and their unit.
MEASURES = frozendict(
    abundance=("Microplastics", 1, "Suspected particles per {}"),
    litter=("Beach litter", 1, "Items per 100 m"),
    chance=("The chance of a find", 100, "Chance in one survey, %"),
)


class Layer(NamedTuple):
    """The results that colour a map, each named after its site."""

    measure: str = "abundance"
    bars: Sequence[Bar] = ()
    target: str | None = None
    per: str = ""


def abundance_layer(rows: Sequence[Abundance]) -> Layer:
    """No one visit stands for a site that had several: it has the median of them."""
    bars = []
    for site, own in (by_site := by_place_name(rows)).items():
        middle = median(bar.amount for bar in abundance_bars(own))
        bars.append(Bar(site, Estimate(middle, middle, middle), middle > 0))
    per = rows[0].rates.measure.unit if rows else ""
    return Layer("abundance", bars, None, per + ", median visit" * (len(by_site) < len(rows)))


def litter_layer(rows: Sequence[Litter]) -> Layer:
    return Layer("litter", litter_bars(rows), rows[0].target if rows else None)


def chance_layer(rows: Sequence[Encounter]) -> Layer:
    return Layer("chance", chance_bars(rows), rows[0].target if rows else None)


def placed(sites: Sequence[Placed]) -> list[Place]:
    return [row.place for row in sites if row.place.latitude is not None]


def site_map(
    sites: Sequence[Place], layer: Layer | None = None, chosen: str | None = None
) -> Picture:
    """Sites that have positions, coloured by their results. The highest are named first."""
    measure, bars, target, per = layer or Layer()
    subject, factor, unit = MEASURES[measure]
    values = {bar.name: factor * bar.amount for bar in bars if bar.found}
    if target:
        subject = f"{subject}: {label(target)}"
    title = f"{subject}, by site" if values else "Where the sites are"
    if chosen:
        title = f"Where {label(chosen)} is"
    ordered = sorted(sites, key=lambda site: (site.name == chosen, values.get(site.name, -1)))
    north = np.array([site.latitude for site in ordered])
    east = _unbroken(np.array([site.longitude for site in ordered]))
    # A degree of longitude is this much of a degree of latitude, at the map's middle.
    squeeze = max(math.cos(math.radians((north.min() + north.max()) / 2)), 0.05)
    least = shoreline.LEAST_DEGREES if len(sites) > 1 else _LONE_DEGREES
    tall = max(1.3 * float(np.ptp(north)), least)
    wide = max(1.3 * float(np.ptp(east)) * squeeze, tall if tall > least else tall / 0.55)
    tall = max(tall, 0.55 * wide)
    picture = canvas.new_picture(title, _WIDTH / 72 * tall / wide + (0.95 if values else 0.4))
    axes = picture.subplots()
    left = (east.min() + east.max() - wide / squeeze) / 2
    bottom = (north.min() + north.max() - tall) / 2
    axes.set(xlim=(left, left + wide / squeeze), ylim=(bottom, bottom + tall), aspect=1 / squeeze)
    shoreline.draw(axes)
    _frame(axes)
    taken = []
    if tall < 90:  # on a larger map no one scale holds
        taken.append(Bbox.from_extents(0.35 * _WIDTH, 0, _WIDTH, 0.04 * _WIDTH * tall / wide + 6))
        at = f" at {_degrees(round(bottom + tall / 2), 'NS')}" if tall > _FAR_DEGREES else ""
        _scale_bar(axes, wide * _KM_PER_DEGREE, at)
    _draw_sites(
        picture, axes, east, north, [values.get(site.name) for site in ordered], unit.format(per)
    )
    if chosen:
        axes.plot(east[-1], north[-1], "o", markersize=14, markerfacecolor="none", color=INK)
    points = np.column_stack([(east - left) * squeeze, north - bottom]) * _WIDTH / wide
    names = [label(site.name) for site in ordered]
    for n, offset, side in _free_places(points, names, _GAP + 4 if chosen else _GAP, taken):
        where = (east[n], north[n])
        name = axes.annotate(names[n], where, offset, textcoords="offset points")
        name.set(ha=side, va="center", fontsize=_SIZE, in_layout=False)
    return picture


def far_apart(sites: Sequence[Place]) -> list[list[Place]]:
    """The sites as one group, or as two where one map would shrink each to a dot."""
    if len(sites) < 2:
        return [list(sites)] if sites else []
    east = _unbroken(np.array([site.longitude for site in sites]))
    points = np.column_stack([east, np.array([site.latitude for site in sites])])
    along = points[:, np.ptp(points, axis=0).argmax()]
    ordered = np.sort(along)
    gaps = np.diff(ordered)
    first = along <= ordered[gaps.argmax()]
    if gaps.max() > _FAR_DEGREES:
        size = max(np.ptp(points[side], axis=0).max() for side in (first, ~first))
        if 0 < 10 * size < gaps.max():
            return [list(compress(sites, side)) for side in (first, ~first)]
    return [list(sites)]


def _unbroken(east: Floats) -> Floats:
    """Longitudes that run on past 180°, where that keeps the sites closer together."""
    wrapped = east % 360
    return wrapped if np.ptp(wrapped) < np.ptp(east) - 1 else east


def _degrees(value: float, signs: str) -> str:
    return f"{abs(round(value, 5)):g}°{signs[int(value < 0)] if round(value, 5) % 180 else ''}"


def _frame(axes: Axes) -> None:
    axes.spines[:].set(visible=True, color=canvas.PALE)
    axes.tick_params(length=0, labelsize=8, labelcolor=GREY)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda east, _: _degrees((east + 180) % 360 - 180, "EW"))
    axes.yaxis.set_major_formatter(
        lambda north, _: _degrees(north, "NS") if abs(north) <= 90 else ""
    )


def _scale_bar(axes: Axes, width_km: float, at: str) -> None:
    power = 10 ** math.floor(math.log10(width_km / 4))
    km = max(step * power for step in (1, 2, 5) if step * power <= width_km / 4)
    end = 0.97 - km / width_km
    axes.plot([end, 0.97], [0.04, 0.04], color=GREY, linewidth=2, transform=axes.transAxes)
    scale = axes.text(end - 0.015, 0.04, f"{figure(km)} km{at}", transform=axes.transAxes)
    scale.set(ha="right", va="center", fontsize=8, color=GREY)


def _draw_sites(
    picture: Picture,
    axes: Axes,
    east: Floats,
    north: Floats,
    of_sites: list[float | None],
    unit: str,
) -> None:
    values = np.array(of_sites, dtype=float)
    known, many = ~np.isnan(values), len(values) > _MOST_MARKS
    size = 48 if len(values) < 50 else 22
    plain = "white" if known.any() else BLUE
    unknown = axes.scatter(
        east[~known], north[~known], size, plain, label="None found, or no estimate"
    )
    unknown.set(edgecolor=INK, linewidth=0.5, rasterized=many)
    if not known.any():
        return
    if not known.all():
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), borderpad=0, borderaxespad=0.2)
    low, high = values[known].min(), values[known].max()
    in_logs = low > 0 and high > 20 * low
    norm = colors.LogNorm(low, high) if in_logs else colors.Normalize(0, high or 1)
    marks = axes.scatter(
        east[known], north[known], size, values[known], cmap="viridis_r", norm=norm
    )
    marks.set(edgecolor=INK, linewidth=0.5, rasterized=many)
    bar = picture.colorbar(marks, location="bottom", aspect=35, shrink=0.85, label=unit, pad=0.03)
    bar.ax.spines[:].set_visible(False)
    if in_logs:
        canvas.log_numbers(bar.ax.xaxis, low, high)
    else:
        canvas.plain_numbers(bar.ax.xaxis)


def _free_places(
    points: Floats, names: Sequence[str], gap: float, taken: list[Bbox]
) -> list[tuple[int, tuple[float, float], str]]:
    """Where names fit without hiding a site or each other, trying the last site first."""
    places: list[tuple[int, tuple[float, float], str]] = []
    font = FontProperties(size=_SIZE)
    for n in range(len(names) - 1, -1, -1)[: 3 * _MOST_NAMES]:
        x, y = points[n]
        width = 1.04 * text_to_path.get_text_width_height_descent(names[n], font, False)[0]
        ways = (
            ((gap, 0.0), "left", x + gap),
            ((-gap, 0.0), "right", x - gap - width),
            ((0.0, gap + 4), "center", x - width / 2),
            ((0.0, -gap - 4), "center", x - width / 2),
            *(((0.0, rise), "left", x) for rise in (gap + 4, -gap - 4)),
            *(((0.0, rise), "right", x - width) for rise in (gap + 4, -gap - 4)),
        )
        inside = [
            (offset, side, Bbox.from_bounds(start, y + offset[1] - _LINE / 2, width, _LINE))
            for offset, side, start in ways
            if 0 <= start <= _WIDTH - width
        ]
        free = [
            (offset, side, box)
            for offset, side, box in inside
            if not box.count_overlaps(taken) and not box.padded(4).count_contains(points)
        ]
        if free:
            offset, side, box = free[0]
            taken.append(box)
            places.append((n, offset, side))
    return places[:_MOST_NAMES]

"""Figures with a row for each site, region, polymer or item."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from mpstore.analysis.threshold import THRESHOLD_PER_100M
from mpstore.answers.litter import Encounter, Litter, OfTarget, ThresholdStatus, TopItem
from mpstore.answers.microplastics import Abundance, PolymerShare
from mpstore.answers.parts import grouped_by
from mpstore.output.sentences import against_blanks, blanks_cautions, percent, share_cautions
from mpstore.pictures import canvas
from mpstore.pictures.bars import Bar, abundance_bars, chance_bars, litter_bars, method_words
from mpstore.pictures.canvas import BLUE, GREY, INK, ORANGE, Picture, label
from mpstore.pictures.naming import place_name, polymer_name, short_names, visit_names
from mpstore.records.appearance import size_order

MOST_ROWS = 25
ROW_INCHES = 0.185
_LINE_INCHES = 0.17
_MOST_POLYMERS = 6
_UPRIGHT_LETTERS = 5
_HOLLOW = {"marker": "o", "markerfacecolor": "white"}
# How a row is marked: as an estimate, or as one of the things that are less than that.
_MARKS = {
    "Estimate, 90% interval": {"marker": "o"},
    "None found: upper limit": {"marker": "<"},
    "Not surveyed: from the other sites": _HOLLOW,
}
_ESTIMATE, _NONE_FOUND, _BORROWED = _MARKS


def _mark(bar: Bar) -> str:
    if not bar.found:
        return _NONE_FOUND
    return _ESTIMATE if bar.surveyed else _BORROWED


def _ends(bar: Bar) -> tuple[float, float, float]:
    """Where nothing was found, only the upper limit rests on the records."""
    point, low, high = bar.estimate
    return (low, point, high) if bar.found else (high, high, high)


def _highest_first(bars: Sequence[Bar]) -> list[Bar]:
    return sorted(bars, key=lambda bar: -bar.amount)


def both_ends[Item](rows: Sequence[Item], most: int) -> list[Item | None]:
    """Of too many rows, the first and the last, with None for those between."""
    if len(rows) <= most:
        return list(rows)
    last = most // 3
    return [*rows[: most - last], None, *rows[len(rows) - last :]]


def name_rows(axes: Axes, names: Sequence[str | None], total: int, letters: int = 24) -> None:
    """The figure grows where neighbours' names take several lines."""
    between = f"… {total - len(names) + 1:,} more …"
    labels = [between if name is None else label(name, letters) for name in names]
    lines = [1, *(text.count("\n") + 1 for text in labels)]
    if (needed := _LINE_INCHES * max(map(sum, pairwise(lines)), default=0) / 2) > ROW_INCHES:
        picture = axes.get_figure(root=True)
        assert picture
        picture.set_figheight(picture.get_figheight() + (needed - ROW_INCHES) * len(names))
    axes.set_yticks(range(len(names)), labels, linespacing=1.15)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def draw_intervals(axes: Axes, bars: Sequence[Bar | None]) -> None:
    for mark, style in _MARKS.items():
        if marked := [(y, *_ends(bar)) for y, bar in enumerate(bars) if bar and _mark(bar) == mark]:
            y, low, point, high = np.array(marked).T
            axes.hlines(y, low, high, color=BLUE, alpha=0.55, linewidth=2)
            [points] = axes.plot(point, y, linestyle="", color=BLUE, label=mark, clip_on=False)
            points.set(**style)


def _rows_picture(title: str, rows: int) -> tuple[Picture, Axes]:
    picture = canvas.new_picture(title, 0.85 + ROW_INCHES * max(rows, 3))
    return picture, picture.subplots()


def _ranked(title: str, shown: Sequence[Bar | None], total: int) -> tuple[Picture, Axes]:
    picture, axes = _rows_picture(title, len(shown))
    draw_intervals(axes, shown)
    name_rows(axes, [one.name if one else None for one in shown], total)
    return picture, axes


def amount_axis(axes: Axes, unit: str) -> None:
    low, high = axes.dataLim.intervalx
    if low > 0 and high > 20 * low:
        axes.set_xscale("log")
        canvas.log_numbers(axes.xaxis, low, high)
        axes.set_xlabel(f"{unit} (log scale)", loc="right")
    else:
        axes.set_xlim(0, 1.05 * high)
        canvas.plain_numbers(axes.xaxis, 5 if high < 1000 else 4)
        axes.set_xlabel(unit, loc="right")


def share_axis(axes: Axes, meaning: str) -> None:
    axes.set_xlim(0, min(1, 1.1 * axes.dataLim.x1))
    canvas.percentages(axes.xaxis)
    axes.set_xlabel(meaning, loc="right")


def abundance(rows: Sequence[Abundance], most: int = MOST_ROWS) -> Picture:
    """Sites are ranked. One site's visits stay in their order."""
    pairs = list(zip(abundance_bars(rows), rows, strict=True))
    if len({row.site for row in rows}) > 1:
        pairs.sort(key=lambda pair: -pair[0].amount)
    shown = both_ends(pairs, most)
    corrected = [(y, pair[1]) for y, pair in enumerate(shown) if pair and pair[1].particles]
    corrected = [(y, row) for y, row in corrected if row.rates.corrected]
    bars = [pair[0] if pair else None for pair in shown]
    picture, axes = _ranked(f"Microplastics{method_words(rows)}", bars, len(rows))
    ends = [end for _, row in corrected for end in row.rates.corrected or ()]
    axes.update_datalim([(end, 0) for end in ends if end] or np.empty((0, 2)))
    amount_axis(axes, f"Suspected particles per {rows[0].rates.measure.unit}")
    if corrected:
        picture.set_figheight(picture.get_figheight() + 0.5 * ROW_INCHES * len(shown))
        _draw_corrected(axes, corrected)
    drawn = [pair[1] for pair in shown if pair]
    canvas.legend_below(picture, axes, cautions=blanks_cautions(drawn, only_dirty=True))
    return picture


def _draw_corrected(axes: Axes, rows: Sequence[tuple[int, Abundance]]) -> None:
    """Just under each raw interval. On a log scale, 0 is put at the edge."""
    edge, _ = axes.set_xlim(axes.get_xlim())
    for unclear, meaning in ((False, "Less blanks"), (True, "Not clearly above blanks: from 0")):
        marked = [
            (y + 0.36, *(max(end, edge) for end in row.rates.corrected))
            for y, row in rows
            if row.rates.corrected and bool(against_blanks(row)) == unclear
        ]
        if marked:
            y, point, low, high = np.array(marked).T
            axes.hlines(y, low, high, color=ORANGE, alpha=0.55, linewidth=2)
            [points] = axes.plot(point, y, "s", color=ORANGE, markersize=4.5, label=meaning)
            points.set(clip_on=False, markerfacecolor="white" if unclear else ORANGE)


def litter(rows: Sequence[Litter], most: int = MOST_ROWS) -> Picture:
    """Of one target at several places, or of several targets at one."""
    title = _title(rows, "Beach litter: {target}", "Beach litter at {place}")
    bars = _highest_first(litter_bars(rows, by_target=_has_several_targets(rows)))
    picture, axes = _ranked(title, both_ends(bars, most), len(rows))
    amount_axis(axes, "Items per 100 m")
    canvas.legend_below(picture, axes)
    return picture


def chance(rows: Sequence[Encounter], most: int = MOST_ROWS) -> Picture:
    """Of one target at several places, or of several targets at one."""
    title = _title(rows, "The chance of finding {target}", "The chance of a find at {place}")
    bars = _highest_first(chance_bars(rows, by_target=_has_several_targets(rows)))
    picture, axes = _ranked(title, both_ends(bars, most), len(rows))
    share_axis(axes, "Chance in one survey")
    canvas.legend_below(picture, axes)
    return picture


def _has_several_targets(rows: Sequence[OfTarget]) -> bool:
    return len({row.target for row in rows}) > 1


def _title(rows: Sequence[OfTarget], of_target: str, at_place: str) -> str:
    if _has_several_targets(rows):
        return at_place.format(place=label(place_name(rows[0].place)))
    return of_target.format(target=label(rows[0].target))


def shares(rows: Sequence[PolymerShare], most: int = MOST_ROWS, of: str = "polymer") -> Picture:
    """One visit's shares with their intervals, or a grid of several visits' shares."""
    visits = grouped_by(rows, lambda row: (row.site, row.campaign))
    if len(visits) > 1:
        return _share_grid(list(visits.values()), most, of)
    bars = [Bar(polymer_name(row.polymer), row.share, row.detected) for row in rows[:most]]
    title = f"{of.title()}s at {label(rows[0].site)}, {label(rows[0].campaign)}"
    picture, axes = _ranked(title, bars, len(rows))
    share_axis(axes, "Share of the suspected particles")
    canvas.legend_below(picture, axes, cautions=share_cautions(rows))
    return picture


def _share_grid(visits: list[list[PolymerShare]], most: int, of: str) -> Picture:
    fullest = sorted(range(len(visits)), key=lambda n: -sum(row.identified for row in visits[n]))
    shown = [visits[n] for n in sorted(fullest[:most])]
    found = grouped_by(
        (row for rows in shown for row in rows if row.detected), lambda row: row.polymer
    )
    polymers = sorted(found, key=lambda name: -sum(row.share.point for row in found[name]))
    if of == "size":
        polymers[:_MOST_POLYMERS] = sorted(polymers[:_MOST_POLYMERS], key=size_order)
    columns = polymers[:_MOST_POLYMERS]
    title = f"{of.title()} shares, in percent"
    if len(shown) < len(visits):
        title += f": the {len(shown)} of {len(visits):,} visits with most identified"
    picture = canvas.new_picture(title, 0.5 + 0.26 * max(len(shown), 3))
    axes = picture.subplots()
    grid = np.zeros((len(shown), len(columns) + (len(polymers) > len(columns))))
    for y, rows in enumerate(shown):
        for row in (row for row in rows if row.detected):
            grid[y, min(polymers.index(row.polymer), len(columns))] += row.share.point
    edges = (np.arange(size + 1) - 0.5 for size in reversed(grid.shape))
    axes.pcolormesh(*edges, grid, cmap="Blues", vmin=0, vmax=1, edgecolor="white")
    for (y, x), share in np.ndenumerate(grid):
        text = "–" if not share else "<1" if share < 0.005 else f"{100 * share:.0f}"
        axes.text(x, y, text, ha="center", va="center", color="white" if share > 0.6 else INK)
    name_rows(axes, visit_names([rows[0] for rows in shown]), len(shown))
    headings = [*(label(name, 20) for name in columns), "rest"][: grid.shape[1]]
    axes.set_xticks(range(len(headings)), headings, fontsize=8)
    if max(map(len, headings)) > _UPRIGHT_LETTERS:
        picture.set_figheight(picture.get_figheight() + 0.06 * max(map(len, headings)))
        axes.tick_params(axis="x", labelrotation=90)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.grid(visible=False)
    axes.spines["bottom"].set_visible(False)
    axes.set_xlabel(
        "– not detected" + ("; NPP is not plastic" if of == "polymer" else ""),
        loc="right",
        color=GREY,
    )
    if cautions := list(share_cautions([rows[0] for rows in shown])):
        canvas.legend_below(picture, axes, cautions=cautions)
    return picture


def items(rows: Sequence[TopItem]) -> Picture:
    named = [(row.name or row.target, row.percent_of_items / 100) for row in rows]
    return parts("The commonest items", named, meaning="Share of the macro litter counted")


def parts(title: str, *sets: Sequence[tuple[str, float]], meaning: str) -> Picture:
    """A bar for each name's share, with a colour for each set."""
    names, shares = zip(*(pair for own in sets for pair in own), strict=True)
    picture = canvas.new_picture(title, 0.35 + 1.1 * ROW_INCHES * max(len(names), 2))
    axes = picture.subplots()
    colours = [line["color"] for own, line in zip(sets, canvas.LINES, strict=False) for _ in own]
    bars = axes.barh(range(len(names)), shares, height=0.6, color=colours)
    axes.bar_label(bars, list(map(percent, shares)), padding=3, fontsize=8.5)
    name_rows(axes, names, len(names), 32)
    axes.set(xlim=(0, 1.3 * max(shares)), xticks=[])
    axes.spines[:].set_visible(False)
    axes.set_xlabel(meaning, loc="right", color=GREY)
    return picture


def threshold(rows: Sequence[ThresholdStatus], most: int = MOST_ROWS) -> Picture:
    shown = both_ends(sorted(rows, key=lambda row: -(row.median_per_100m or 0)), most)
    names = dict(zip(rows, short_names(rows), strict=True))
    picture, axes = _rows_picture("Litter against the EU threshold", len(shown) + 1)
    for too_few, meaning in ((False, "Assessed"), (True, "Too few surveys")):
        medians = [
            (row.median_per_100m, y)
            for y, row in enumerate(shown)
            if row and bool(row.more_surveys_needed) == too_few
        ]
        if medians:
            [points] = axes.plot(*np.array(medians).T, "o", color=BLUE, label=meaning)
            points.set(clip_on=False, **(_HOLLOW if too_few else {}))
    axes.axvline(THRESHOLD_PER_100M, **canvas.LINES[1], label=f"Threshold: {THRESHOLD_PER_100M}")
    name_rows(axes, [names[row] if row else None for row in shown], len(rows))
    axes.grid(axis="y")
    amount_axis(axes, "Median items per 100 m")
    canvas.legend_below(picture, axes, 3)
    return picture

"""Priors side by side, and the replicated-total check, after Erismann et al."""

from collections.abc import Mapping, Sequence

import numpy as np

from mpstore.analysis.prior_checks import Replication
from mpstore.answers.litter import Encounter
from mpstore.output.tables import figure
from mpstore.pictures import canvas, ranking
from mpstore.pictures.bars import chance_bars
from mpstore.pictures.canvas import BLUE, INK, LINES, Picture, label
from mpstore.pictures.naming import short_names

_VISIBLE = 1e-3  # of the likeliest total's probability


def side_by_side(by_prior: Mapping[str, Sequence[Encounter]], most: int) -> Picture:
    """A panel for each prior, with the places in the order that the last one gives them."""
    *_, last = by_prior.values()
    shown = ranking.both_ends(
        sorted(last, key=lambda row: -row.chance.point if row.chance else 0), most
    )
    picture = canvas.new_picture(
        f"The chance of finding {label(last[0].target)}, under each prior",
        1.1 + ranking.ROW_INCHES * max(len(shown), 3),
        2 + 1.5 * len(by_prior),
    )
    panels = picture.subplots(1, len(by_prior), sharex=True, squeeze=False)[0]
    short = dict(zip((row.place for row in last), short_names(last), strict=True))
    names = [short[row.place] if row else None for row in shown]
    for axes, (prior, rows) in zip(panels, by_prior.items(), strict=True):
        bars = dict(zip((row.place for row in rows), chance_bars(rows), strict=True))
        ranking.draw_intervals(axes, [bars.get(row.place) if row else None for row in shown])
        ranking.name_rows(axes, names if axes is panels[0] else [""] * len(names), len(last))
        axes.tick_params(labelsize=8.5)
        axes.set_title(label(prior, 20))
        canvas.percentages(axes.xaxis, 2)
    panels[0].set_xlim(0, 1)
    picture.get_layout_engine().set(wspace=0.06)  # type: ignore[union-attr, call-arg]
    canvas.legend_below(picture, panels[-1])
    return picture


def replicated_total(replication: Replication, target: str, pool: str, prior: str) -> Picture:
    fresh, total = replication
    title = f"If the surveys of {label(pool)} were repeated, under the {label(prior)} prior"
    picture = canvas.new_picture(title, 3.1)
    axes = picture.subplots()
    likely = np.flatnonzero(total.probabilities > _VISIBLE * total.probabilities.max())
    least, most = int(likely[0]), int(likely[-1])
    numbers = np.arange(min(least, total.observed), max(most, total.observed) + 1)
    edges = np.append(numbers, numbers[-1] + 1) - 0.5
    meaning = (
        f"One chance per site: mean {figure(total.mean, 4)}, variance {figure(total.variance)}"
    )
    axes.stairs(
        total.probabilities[numbers], edges, fill=True, color=BLUE, alpha=0.4, label=meaning
    )
    meaning = f"A fresh chance per survey: variance {figure(fresh.variance)}"
    axes.stairs(fresh.probabilities[numbers], edges, **LINES[1], label=meaning)
    meaning = f"Observed: {total.observed:,} (p = {figure(total.tail_probability, 2)})"
    axes.axvline(total.observed, color=INK, label=meaning)
    surveys = len(total.probabilities) - 1
    axes.set(xlabel=f"Surveys that find {label(target)}, of {surveys:,}", ylabel="Probability")
    canvas.plain_numbers(axes.xaxis, whole=True)
    canvas.percentages(axes.yaxis)
    canvas.legend_below(picture, axes, 1)
    return picture

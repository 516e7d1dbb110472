"""A sampling design's figures, after those of Aquino-López et al."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from mpstore.analysis.design import PATCHY_OVERRUN, PUBLISHED_OVERRUN
from mpstore.answers.plans import Plan, SecondStage
from mpstore.output.plan_sentences import effort
from mpstore.output.tables import figure
from mpstore.pictures import canvas, densities
from mpstore.pictures.canvas import BLUE, GREY, INK, LINES, PALE, Picture
from mpstore.planning.supposition import Supposed
from mpstore.records.measures import Measure
from mpstore.records.polymers import CATEGORIES
from mpstore.records.words import counted

_MOST_MARKED = 30
_MOST_POLYMERS = 4


def loss(plan: Plan) -> Picture:
    curve, best, (area, measure) = plan.curve, plan.design.quadrants, plan.sample.measured
    most = PUBLISHED_OVERRUN if plan.model == "poisson" else PATCHY_OVERRUN
    quadrants = [point.quadrants for point in curve]
    work = effort(best, plan.design.fraction_counted)
    advice = f"The best design has {work}" if best else "No design fits"
    picture = canvas.new_picture(advice, 3.5)
    axes = picture.subplots()
    axes.plot(quadrants, [p.abundance_loss for p in curve], "-.", color=BLUE, label="Abundance")
    axes.plot(quadrants, [p.composition_loss for p in curve], **LINES[1], label="Polymer shares")
    marker = "." if len(quadrants) <= _MOST_MARKED else ""
    axes.plot(quadrants, [p.loss for p in curve], color=INK, marker=marker, label="Both together")
    if best:
        axes.plot(best, plan.design.loss, "*", color=INK, markersize=14, label="Best")
    if overruns := [point.quadrants for point in curve if point.overrun_probability > most]:
        span = (overruns[0] - 0.5, overruns[-1] + 0.5)
        axes.axvspan(*span, color=PALE, zorder=0, label="Counting may overrun the budget")
    axes.set(xlabel="Quadrants", ylabel="Expected loss: uncertainty left", ylim=(0, 1.03))
    axes.set_xlim(0, quadrants[-1] + 0.5)
    canvas.plain_numbers(axes.xaxis, 8, whole=True)
    axes.grid(axis="y")
    areas = axes.secondary_xaxis(
        "top", (lambda m: np.asarray(m) * area, lambda a: np.asarray(a) / area)
    )
    areas.set_xlabel(f"{measure.noun.capitalize()} sampled, {measure.unit}")
    canvas.legend_below(picture, axes)
    return picture


def second_stage(rows: Sequence[SecondStage]) -> Picture:
    title = f"How many to identify, from {effort(rows[0].quadrants, rows[0].fraction_counted)}"
    picture = canvas.new_picture(title, 4.2)
    number, part = picture.subplots(2, sharex=True)
    figures = [(r.particles, r.identify, r.fraction_identified, r.composition_loss) for r in rows]
    total, identify, fraction, left = np.array(figures, dtype=float).T
    number.plot(total, identify, **LINES[0])
    number.set(ylabel="Particles to identify", ylim=(0, None))
    canvas.plain_numbers(number.yaxis, whole=True)
    part.plot(total, fraction, **LINES[2], label="Part identified")
    part.plot(total, left, **LINES[1], label="Loss on polymer shares")
    part.set(xlabel="Particles counted", xlim=(0, None), ylim=(0, 1.03))
    canvas.percentages(part.yaxis)
    canvas.plain_numbers(part.xaxis, whole=True)
    for axes in (number, part):
        axes.grid(axis="y")
    canvas.legend_below(picture, part)
    return picture


def supposed(designs: Sequence[Supposed], measure: Measure) -> Picture:
    """What each design would make of a beach whose truth is known."""
    first = designs[0]
    commonest = np.argsort(-first.true_shares, kind="stable")[:_MOST_POLYMERS]
    polymers = [int(column) for column in commonest if first.true_shares[column]]
    title = f"If the beach truly has {figure(first.true_per_m2)} particles per {measure.unit}"
    picture = canvas.new_picture(title, 2.5 + 0.17 * len(designs) + 0.95 * len(polymers))
    panels = picture.subplots(
        1 + len(polymers), squeeze=False, height_ratios=[3, *[1] * len(polymers)]
    )[:, 0]
    rates = {
        f"{counted(one.quadrants, 'quadrant')}{f' × {one.fraction:g}' * (one.fraction < 1)}:"
        f" {one.particles:,} counted,"
        f" {one.identified:,} identified": one.abundance
        for one in designs
    }
    densities.draw_rates(
        panels[0], rates, first.samples, first.gamma_prior, first.true_per_m2, measure=measure
    )
    panels[0].axvline(first.true_per_m2, color=INK, linewidth=0.8, label="The truth")
    for axes, column in zip(panels[1:], polymers, strict=True):
        _draw_shares(axes, designs, column)
    canvas.legend_below(picture, panels[0], 1)
    return picture


def _draw_shares(axes: Axes, designs: Sequence[Supposed], column: int) -> None:
    shares = np.linspace(0.002, 0.998, 499)
    for design, line in zip(designs, LINES, strict=False):
        axes.plot(shares, design.shares.density(column, shares), **line)
    axes.axvline(designs[0].true_shares[column], color=INK, linewidth=0.8)
    axes.set_title(f"Share of {CATEGORIES[column]}", color=GREY)
    axes.set_xlim(0, 1)
    canvas.percentages(axes.xaxis)
    canvas.density_axis(axes)

"""Prior and posterior densities, of an abundance or of a chance."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from mpstore.analysis.abundance import (
    PoissonPosterior,
    RatePosterior,
    Samples,
    patchy_prior_density,
    poisson_prior_density,
)
from mpstore.analysis.encounter import Beta
from mpstore.output.sentences import blanks_caution
from mpstore.output.tables import figure
from mpstore.pictures import canvas
from mpstore.pictures.canvas import INK, LINES, PRIOR_LINE, Picture, label
from mpstore.posteriors.abundance import corrected_rates, raw_rates, samples_of
from mpstore.posteriors.abundance import gamma_prior as stated_prior
from mpstore.posteriors.visits import Visit
from mpstore.records.measures import AREA, Measure

MOST_CURVES = len(LINES)
_ENDS = (0.02, 0.98)
_MOST_TAKEN_OFF = 20


def draw_rates(
    axes: Axes,
    rates: Mapping[str, RatePosterior],
    samples: Samples,
    gamma_prior: tuple[float, float] | None,
    *also_reach: float,
    measure: Measure = AREA,
) -> None:
    """Gamma densities go on a plain axis, as published; the patchy model's on a logarithmic one."""
    ends = np.array([rate.quantiles(_ENDS) for rate in rates.values()])
    if gamma_prior is None:  # a corrected rate can reach 0, which the axis cannot
        ends = ends.clip(min=ends[0, 0] / _MOST_TAKEN_OFF)
    reach = [*ends.flat, *(value for value in also_reach if value > 0)]
    if gamma_prior is None:
        low, high = min(reach) / 2, max(reach) * 2
        at = np.unique([np.geomspace(a, b, 200) for a, b in [(low, high), *ends]])
        stretch, prior = at, patchy_prior_density(at, samples.prior_centre)
        axes.set_xscale("log")
        canvas.log_numbers(axes.xaxis, low, high)
        axes.set_xlabel(f"Particles per {measure.unit} (log scale)")
    else:
        low, high = 0, max(reach) * 1.4
        spans = np.clip([(low, high), *ends], high / 500, None)
        at = np.unique([np.linspace(a, b, 200) for a, b in spans])
        stretch, prior = np.ones_like(at), poisson_prior_density(at, *gamma_prior)
        canvas.plain_numbers(axes.xaxis)
        axes.set_xlabel(f"Particles per {measure.unit}")
    curves = {name: rate.density(at) * stretch for name, rate in rates.items()}
    for (name, curve), line in zip(curves.items(), LINES, strict=False):
        axes.plot(at, curve, **line, label=name)
        axes.fill_between(at, curve, color=line["color"], alpha=0.1, linewidth=0)
    if gamma_prior and not gamma_prior[1]:  # it has no total, so any height is as true as another
        height = max(curve.max() for curve in curves.values()) / 3
        axes.plot(at, height * prior / prior.max(), **PRIOR_LINE, label="Prior (its shape only)")
    else:
        axes.plot(at, prior * stretch, **PRIOR_LINE, label="Prior")
    axes.set_xlim(low, high)
    canvas.density_axis(axes)


def abundance(visit: Visit, measure: Measure, model: str | None = None) -> Picture:
    """Before and after one visit's counts."""
    model = model or visit.model
    [rate], samples = raw_rates([visit], model, measure), samples_of(visit, measure)
    rates, above_blanks = {"Posterior": rate}, None
    if corrected := corrected_rates([visit], [rate]):
        less = corrected[visit.id]
        above_blanks = less.probability_positive
        low, median, high = map(figure, less.interval())
        rates[f"Less blanks: {median} (90% interval {low} to {high})"] = less
    gamma_prior = None
    if isinstance(rate, PoissonPosterior):
        gamma_prior = (rate.shape - visit.particles, stated_prior(visit, measure).get("rate", 0.0))
    title = f"Abundance at {label(visit.row['site'])}, {label(visit.campaign['name'])}"
    picture = canvas.new_picture(title, 2.7)
    axes = picture.subplots()
    each = np.unique(samples.counts / samples.exposures)
    draw_rates(axes, rates, samples, gamma_prior, each[0], each[-1], measure=measure)
    if len(each := each[each > 0]):
        meaning = "A sample" if all(visit.counts) else "A sample with particles"
        axes.plot(each, 0 * each, "|", color=INK, markersize=14, label=meaning)
    canvas.legend_below(picture, axes, 1 if corrected else 2, blanks_caution(above_blanks))
    return picture


def chances(target: str, names: Sequence[str], posteriors: Beta, prior: Beta) -> Picture:
    """A curve for each place, over the prior that they share."""
    title = f"The chance of finding {label(target)}"
    picture = canvas.new_picture(title, 2.6 + 0.17 * len(names))
    axes = picture.subplots()
    high = min(1.0, 2 * float(posteriors.interval(0.999)[1].max()))
    at = np.linspace(0, high, 602)[1:-1]
    curves = posteriors.density(at[:, None]).T
    for name, curve, line in zip(names, curves, LINES, strict=False):
        axes.plot(at, curve, **line, label=f"At {label(name, 44)}")
    axes.plot(at, prior.density(at), **PRIOR_LINE, label="Prior")
    axes.set(xlim=(0, high), xlabel="Chance in one survey")
    canvas.percentages(axes.xaxis)
    canvas.density_axis(axes)
    canvas.legend_below(picture, axes, 1)
    return picture

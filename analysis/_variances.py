"""Integrates the mixed model over its variances.

A search finds their posterior's peak, and probes measure its shape on each side. A fixed, even
set of nodes is laid over that shape, and each is weighted by the posterior ÷ the shape there.
"""

import functools
from typing import NamedTuple

import numpy as np
from scipy import special

from mpstore.analysis._laplace import Conditional, Model, NotConvergedError
from mpstore.analysis.types import Floats

_MOST_STEPS = 100
_SEARCH_TOLERANCE = 5e-4
_NODE_TOLERANCE = 0.1
_PROBE = 2.0
_WIDENING = 1.1
_FEWEST_NODES, _MOST_NODES = 32, 128
_SITES_TIMES_NODES = 3200
_LEAST_EFFECTIVE_NODES = 12
_MOST_LAYOUTS = 4


class Integrated(NamedTuple):
    weights: Floats
    scores: Floats
    fits: Conditional


def integrate(model: Model, sites: int) -> Integrated:
    """Raises NotConvergedError if the peak is not found, or the nodes do not cover it."""
    try:
        with np.errstate(over="raise", invalid="raise", divide="raise", under="ignore"):
            # The fewer the sites, the less the posterior is like a normal, and the cheaper a node.
            count = min(max(_SITES_TIMES_NODES // sites, _FEWEST_NODES), _MOST_NODES)
            return _integrate(model, count)
    except (FloatingPointError, np.linalg.LinAlgError) as error:
        raise NotConvergedError from error


def even_points(count: int, dimensions: int) -> Floats:
    """Points spread evenly through the unit cube: multiples of the roots of primes."""
    is_prime = np.ones(20 * dimensions, dtype=bool)
    for factor in range(2, int(len(is_prime) ** 0.5) + 1):
        is_prime[factor * factor :: factor] = False
    roots = np.sqrt(np.flatnonzero(is_prime)[2 : dimensions + 1])
    middles = np.arange(count) + 0.5
    return np.column_stack([middles / count, np.outer(middles, roots) % 1])


def _integrate(model: Model, count: int) -> Integrated:
    peak, at_peak, curvature = _peak(model)
    steps = 0.5 / np.sqrt(np.diag(curvature))
    starts = np.repeat(at_peak.mode, len(peak), axis=0)
    beside = model.fit(peak + np.diag(steps), starts, _SEARCH_TOLERANCE, gradient=True)
    drift = (beside.mode - at_peak.mode) / steps[:, None]
    curvature = (at_peak.gradient - beside.gradient) / steps[:, None]
    values, vectors = np.linalg.eigh((curvature + curvature.T) / 2)
    axes = np.linalg.cholesky(vectors / np.maximum(values, 0.7) @ vectors.T).T

    def fit(scores: Floats) -> Conditional:
        starts = at_peak.mode + (scores - peak) @ drift
        return model.fit(scores, starts, _NODE_TOLERANCE, gradient=False)

    falls = at_peak.log_density - fit(peak + _PROBE * np.vstack([-axes, axes])).log_density
    below, above = (_PROBE / np.sqrt(2 * falls.clip(0.4, 8))).reshape(2, -1)
    centre, scale, lean = peak, _WIDENING * (above + below) / 2, _WIDENING * (above - below) / 2
    for _ in range(_MOST_LAYOUTS):
        normal = _normal_points(count // 2, len(peak))
        side = np.tanh(normal)
        scores = centre + normal * (scale + lean * side) @ axes
        widths = scale + lean * (side + normal * (1 - side**2))
        fits = fit(scores)
        weights = special.softmax(fits.log_density + (normal**2 / 2 + np.log(widths)).sum(axis=1))
        if 1 / (weights @ weights) >= max(_LEAST_EFFECTIVE_NODES, count / 8):
            return Integrated(weights, scores, fits)
        # A few nodes hold all the weight: lay more, about where that lies.
        centre, count = weights @ scores, 2 * count
        spread = (scores - centre).T * weights @ (scores - centre)
        axes = np.linalg.cholesky(spread + axes.T @ axes / 4).T
        scale, lean = np.full_like(scale, _WIDENING), np.zeros_like(lean)
    raise NotConvergedError


def _peak(model: Model) -> tuple[Floats, Conditional, Floats]:
    """The scores at the peak, the fit there, and roughly its curvature, by BFGS."""
    scores = np.zeros(model.dimensions)
    here = model.fit(scores[None], model.centres[None], _SEARCH_TOLERANCE, gradient=True)
    # The information changes by orders of magnitude on the way, so only the rest is learned.
    learned, reach = np.eye(len(scores)), 1.0
    for _ in range(_MOST_STEPS):
        units = np.sqrt(here.information[0])
        curvature = learned * np.outer(units, units)
        step = np.linalg.solve(curvature, here.gradient[0])
        if step @ here.gradient[0] < 0.02:
            return scores, here, curvature
        step *= min(1, reach / np.abs(step).max())
        there = model.fit((scores + step)[None], here.mode, _SEARCH_TOLERANCE, gradient=True)
        moved, change = step * units, (here.gradient - there.gradient)[0] / units
        expected = learned @ moved
        # Powell's damping keeps the curvature positive where the posterior is not concave.
        if (ratio := moved @ change / (moved @ expected)) < 0.2:
            change = expected + 0.8 / (1 - ratio) * (change - expected)
        learned += np.outer(change, change) / (moved @ change)
        learned -= np.outer(expected, expected) / (moved @ expected)
        # The gradient leaves out a small term, so a slight fall is no sign of a bad step.
        if there.log_density[0] > here.log_density[0] - 0.25:
            scores, here, reach = scores + step, there, min(2 * reach, 1.0)
        else:
            reach = np.abs(step).max() / 3
    raise NotConvergedError


@functools.cache
def _normal_points(pairs: int, dimensions: int) -> Floats:
    """Opposite pairs, with exactly a standard normal's mean and covariance."""
    cube = even_points(pairs, dimensions)
    cube[:, 0] = (1 + cube[:, 0]) / 2
    points = special.ndtri(cube)
    values, vectors = np.linalg.eigh(points.T @ points / pairs)
    points = points @ (vectors / np.sqrt(values) @ vectors.T)
    return np.vstack([points, -points])

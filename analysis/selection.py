"""How many of a beach's particles each identified one stands for.

A lab seldom identifies all that it counts, nor the same part of each quadrant or of each shape.
Arrays run over quadrants, shapes and categories, in that order. Shape 0 is "not recorded".
"""

from dataclasses import dataclass

import numpy as np

from mpstore.analysis.types import Bools, Floats


@dataclass(frozen=True)
class LabWork:
    """One visit's particles. The last category of `listed` and `pooled` is "no polymer"."""

    listed: Floats
    """Quadrants × shapes × categories."""
    pooled: Floats
    """Shapes × categories, of the particles whose quadrant is not known."""
    counts: Floats
    """Each quadrant's suspected particles; NaN where it is not counted yet."""
    fractions: Floats
    """The part of each quadrant's filter that was counted."""
    shape_counts: Floats
    """Quadrants × shapes, where the count was split by shape; otherwise 0."""


@dataclass(frozen=True)
class Weighted:
    """The identified particles, with weights that add up to 1."""

    worth: float
    """How many of equal weight they are worth: Kish's number, added up over the shapes."""
    by_quadrant: Floats
    """Quadrants × categories: the weights."""
    sum_of_squares: float
    """Of each particle's weight."""
    tallies: Floats
    """Quadrants × categories: what each quadrant's own particles are worth in equal ones."""
    unidentified_part: float
    """The part of the beach's particles that have a shape of which none was identified."""
    has_quadrants: bool
    """False where all came from a pool, with no counted quadrant behind it."""


def weigh(work: LabWork) -> Weighted:
    """There must be an identified particle."""
    counted = np.nan_to_num(work.counts).any()
    own, counts, fractions, shape_counts = (
        work.listed,
        work.counts,
        work.fractions,
        work.shape_counts,
    )
    if counted:
        listed = own + _pool_parts(work)[:, :, None] * work.pooled
    else:  # the pool stands for one more quadrant
        listed = np.concatenate([own, work.pooled[None]])
        own, shape_counts = (np.insert(one, len(one), 0, axis=0) for one in (own, shape_counts))
        counts, fractions = np.append(counts, np.nan), np.append(fractions, 1)

    # Shapes say nothing where the identified particles do not have them.
    found = listed[:, :, :-1].sum(axis=2)
    shaped = found[:, 1:].any(axis=1)
    ignored = ~shaped & (found.any(axis=1) | ~shaped.any())
    listed, own = _without_shapes(listed, ignored), _without_shapes(own, ignored)
    particles = _particles(listed.sum(axis=2), shape_counts * ~ignored[:, None], counts, fractions)

    # A shape that was not identified in one quadrant is like that shape in the others.
    found = listed[:, :, :-1].sum(axis=2)
    represented = particles * (found > 0)
    of_shape = np.append(represented[:, 0].sum(), particles[:, 1:].sum(axis=0))
    weights = _ratio(represented, found) * _ratio(of_shape, represented.sum(axis=0))
    unidentified = of_shape[~found.any(axis=0)].sum() / of_shape.sum()
    weights /= (weights * found).sum()

    squares = (weights**2 * found).sum(axis=0)
    own_weights = np.einsum("qs,qsc->qc", weights, own[:, :, :-1])
    own_squares = np.einsum("qs,qsc->q", weights**2, own[:, :, :-1])
    return Weighted(
        worth=float(_ratio((weights * found).sum(axis=0) ** 2, squares).sum()),
        by_quadrant=np.einsum("qs,qsc->qc", weights, listed[:, :, :-1]),
        sum_of_squares=float(squares.sum()),
        tallies=own_weights * _ratio(own_weights.sum(axis=1), own_squares)[:, None],
        unidentified_part=float(unidentified),
        has_quadrants=bool(counted or own_squares.any()),
    )


def _pool_parts(work: LabWork) -> Floats:
    """Quadrants × shapes: where pooled particles came from, by those not otherwise listed."""
    listed, counts = work.listed.sum(axis=2), np.nan_to_num(work.counts)
    left = (counts - listed.sum(axis=1)).clip(min=0)
    of_shape = (work.shape_counts - listed).clip(min=0)
    parts = np.where(of_shape.any(axis=0), of_shape, (left if left.any() else counts)[:, None])
    return np.asarray(parts / parts.sum(axis=0))


def _without_shapes(listed: Floats, quadrants: Bools) -> Floats:
    merged = listed * ~quadrants[:, None, None]
    merged[quadrants, 0] = listed[quadrants].sum(axis=1)
    return merged


def _particles(listed: Floats, shape_counts: Floats, counts: Floats, fractions: Floats) -> Floats:
    """Quadrants × shapes: the particles on the whole filter.

    What the shape counts leave of a count has the shapes that the lab listed. A quadrant that is
    not counted yet is taken to have had the same part listed as the others.
    """
    rows = listed.sum(axis=1)
    whole = np.maximum(counts, rows) / fractions
    compared = ~np.isnan(counts) & (rows > 0)
    per_row = whole[compared].sum() / rows[compared].sum() if compared.any() else 1.0
    whole = np.where(np.isnan(counts), rows * per_row, whole)

    stated = np.where(shape_counts > 0, np.maximum(shape_counts, listed), 0)
    others = np.where(shape_counts > 0, 0, listed)
    left = np.fmax(counts - stated.sum(axis=1), others.sum(axis=1))
    others[~others.any(axis=1), 0] = 1
    sizes = stated + others * (left / others.sum(axis=1))[:, None]
    return np.asarray(sizes * _ratio(whole, sizes.sum(axis=1))[:, None])


def _ratio(top: Floats, bottom: Floats) -> Floats:
    """0 where there is nothing to divide by."""
    return np.asarray(np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0))

"""How many of a beach's particles each identified one stands for.

A lab seldom identifies all that it counts, nor the same part of each quadrant or of each shape.
Arrays run over quadrants, shapes and categories, in that order. Shape 0 is "not recorded".
"""

from dataclasses import dataclass

import numpy as np

from mpstore.analysis.types import Bools, Floats

# The quadrants' shares of a category are Beta about the beach's, with a + b = s, the strength.
# So the other quadrants say as much about a quadrant as s of its own particles do.
STRENGTH_MEDIAN = 8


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
    borrowing: float = 0.0
    """What it adds to the quadrants' squared weights that some stand in for others."""


def weigh(work: LabWork) -> Weighted:
    """There must be an identified particle."""
    counted = np.nan_to_num(work.counts).any()
    own, counts, fractions, shape_counts = (
        work.listed,
        work.counts,
        work.fractions,
        work.shape_counts,
    )
    listed = own
    if counted and work.pooled.any():
        listed = own + _pool_parts(work)[:, :, None] * work.pooled
    elif not counted:  # the pool stands for one more quadrant
        listed = np.concatenate([own, work.pooled[None]])
        own, shape_counts = (np.insert(one, len(one), 0, axis=0) for one in (own, shape_counts))
        counts, fractions = np.append(counts, np.nan), np.append(fractions, 1)

    # Shapes say nothing where the identified particles do not have them.
    found = listed[:, :, :-1].sum(axis=2)
    shaped = found[:, 1:].any(axis=1)
    ignored = ~shaped & (found.any(axis=1) | ~shaped.any())
    if listed[ignored, 1:].any():
        listed, own = _without_shapes(listed, ignored), _without_shapes(own, ignored)
    rows, found = listed.sum(axis=2), listed[:, :, :-1].sum(axis=2)
    shape_counts = shape_counts * ~ignored[:, None]
    if shape_counts.any():
        # A row with neither shape nor result adds nothing to a count by shape.
        rows[:, 0] = np.where(shape_counts.any(axis=1), found[:, 0], rows[:, 0])
        shape_counts = _fitting_counts(shape_counts, rows, counts)
    particles = _particles(rows, shape_counts, counts, fractions)
    known = np.column_stack([found[:, 0], np.maximum(rows, shape_counts)[:, 1:]])
    leaning = _leaning(particles, found, known, work.pooled[:, :-1].sum(axis=1))

    # A shape that was not identified in one quadrant is like that shape in the others.
    represented = leaning * (found > 0)
    of_shape = np.append(represented[:, 0].sum(), leaning[:, 1:].sum(axis=0))
    weights = _ratio(represented, found) * _ratio(of_shape, represented.sum(axis=0))
    weights /= (weights * found).sum()
    unseen = np.append(False, ~found[:, 1:].any(axis=0))
    described = particles[:, 1:].sum() + particles[found[:, 0] > 0, 0].sum()
    unidentified = particles[:, unseen].sum() / described

    # A quadrant holds C of the particles and has W of the weight. The estimate misses the counted
    # quadrants' share by Σ(W − C)², and that misses the beach's by ΣC²: ΣW² + 2ΣC(C − W) in all.
    held = particles[:, ~unseen].sum(axis=1) / particles[:, ~unseen].sum()
    borrowing = 2 * held @ (held - (weights * found).sum(axis=1))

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
        borrowing=max(float(borrowing), 0.0),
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


def _fitting_counts(shape_counts: Floats, listed: Floats, counts: Floats) -> Floats:
    """The counts by shape, without those that the lab must have listed under another name or none.

    Rows that match no counted shape, and have no room beside them, are taken from the shapes of
    which the least part is listed, until those parts are level. That is exact for a full list, and
    plain pooling for a random part.
    """
    matched = listed * (shape_counts > 0)
    strays = (listed - matched).sum(axis=1, keepdims=True)
    room = np.fmax(counts - shape_counts.sum(axis=1), 0)[:, None]
    misfit = (strays > room + 1e-9) | (listed[:, :1] > 0)
    parts = _ratio(matched, shape_counts)
    less_listed = parts[:, None, :] <= parts[:, :, None]
    rows, sizes = (np.matvec(less_listed, one) for one in (matched, shape_counts))
    level = ((strays + rows) / (room + sizes).clip(min=1e-9)).min(axis=1, keepdims=True)
    renamed = misfit & (shape_counts > 0) & (parts < level)
    # A quadrant with no list cannot be matched by a name that the lab never uses.
    never_used = renamed.any(axis=0) & ~listed.any(axis=0)
    unmatched = ~listed.any(axis=1) & shape_counts[:, never_used].any(axis=1)
    return np.where(renamed | unmatched[:, None], 0, shape_counts)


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

    others = np.where(shape_counts > 0, 0, listed)
    others[~others.any(axis=1), 0] = 1
    sizes = others
    if shape_counts.any():
        unlisted = (shape_counts - listed).clip(min=0)
        room = np.where(np.isnan(counts), unlisted.sum(axis=1), counts - rows).clip(min=0)
        left = (room - unlisted.sum(axis=1)).clip(min=0)
        unlisted = unlisted + others * (left / others.sum(axis=1))[:, None]
        # Where more of a shape are listed than counted, only the unlisted can make way for them.
        sizes = listed + unlisted * _ratio(room, unlisted.sum(axis=1))[:, None]
    return np.asarray(sizes * _ratio(whole, sizes.sum(axis=1))[:, None])


def _leaning(particles: Floats, found: Floats, known: Floats, pooled: Floats) -> Floats:
    """Quadrants × shapes: `particles`, with those that too few speak for moved to other quadrants.

    Those whose shape is not `known` lean on whole quadrants, and the rest on their own shape. The
    pool is one sample, however thinly it is spread.
    """
    if not ((found > 0) & (np.maximum(found, pooled) < STRENGTH_MEDIAN)).any():
        return particles
    whole, identified, seen = (one.sum(axis=1, keepdims=True) for one in (particles, found, known))
    moved = _moved(whole, identified, np.maximum(seen, pooled.sum()), 0)
    particles = particles * (1 + _ratio(moved, whole))
    if (found == known).all():
        return particles
    spoken_for = particles * _ratio(found, known)
    return np.asarray(particles + _moved(particles, found, np.maximum(found, pooled), spoken_for))


def _moved(sizes: Floats, found: Floats, evidence: Floats, least: Floats | float) -> Floats:
    """What each quadrant gains or loses, in each column.

    Beyond its part at equal weights, and `least`, it keeps evidence ÷ s. The rest is shared out as
    the quadrants inform the beach's share, by n ÷ (n + s).
    """
    doubt = (1 - evidence / STRENGTH_MEDIAN).clip(min=0) * (found > 0)
    even = found * _ratio((sizes * (found > 0)).sum(axis=0), found.sum(axis=0))
    given = doubt * (sizes - np.maximum(even, least)).clip(min=0)
    say = found / (found + STRENGTH_MEDIAN)
    return np.asarray(say * _ratio(given.sum(axis=0), say.sum(axis=0)) - given)


def _ratio(top: Floats, bottom: Floats) -> Floats:
    """0 where there is nothing to divide by."""
    return np.asarray(np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0))

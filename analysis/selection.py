"""How many of a beach's particles each identified one stands for.

A lab seldom identifies all that it counts, nor the same part of each quadrant or of each shape.
Arrays run over quadrants, shapes and categories, in that order. Shape 0 is "not recorded".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mpstore.analysis.batches import in_stacks
from mpstore.analysis.types import Bools, Floats

# The quadrants' shares of a category are Beta about the beach's, with a + b = s, the strength.
# So the other quadrants say as much about a quadrant as s of its own particles do.
STRENGTH_MEDIAN = 8
_QUADRANTS, _SHAPES = _BOTH = 1, 2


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
    return weigh_all([work])[0]


def weigh_all(works: Sequence[LabWork]) -> list[Weighted]:
    """As `weigh` for each, and far quicker."""
    keys = [(work.listed.shape, any(n > 0 for n in work.counts.tolist())) for work in works]

    def of_alike(places: list[int]) -> Iterator[Weighted]:
        columns = zip(*(vars(works[n]).values() for n in places), strict=True)
        return _weigh(LabWork(*map(np.array, columns)), counted=keys[places[0]][1])

    return in_stacks(keys, lambda n: works[n].listed.size + works[n].pooled.size, of_alike)


def _weigh(work: LabWork, *, counted: bool) -> Iterator[Weighted]:
    """From here on, every array has a first axis of visits."""
    own, counts, fractions = work.listed, work.counts, work.fractions
    shape_counts, pooled = work.shape_counts, work.pooled[:, None]
    if counted:
        listed = own + _pool_parts(work)[..., None] * pooled
    else:  # the pool stands for one more quadrant
        listed = np.concatenate([own, pooled], axis=1)
        own, shape_counts, counts, fractions = (
            np.insert(one, one.shape[1], value, axis=1)
            for one, value in ((own, 0), (shape_counts, 0), (counts, np.nan), (fractions, 1))
        )
    counts, fractions = counts[..., None], fractions[..., None]

    # Shapes say nothing where the identified particles do not have them.
    found = listed[..., :-1].sum(axis=3)
    shaped = _any(found[..., 1:], _SHAPES)
    ignored = ~shaped & (_any(found, _SHAPES) | ~_any(shaped, _QUADRANTS))
    listed, own = _without_shapes(listed, ignored), _without_shapes(own, ignored)
    rows, found = listed.sum(axis=3), listed[..., :-1].sum(axis=3)
    shape_counts = shape_counts * ~ignored
    # A row with neither shape nor result adds nothing to a count by shape.
    rows[..., :1] = np.where(_any(shape_counts, _SHAPES), found[..., :1], rows[..., :1])
    shape_counts = _fitting_counts(shape_counts, rows, counts)
    particles = _particles(rows, shape_counts, counts, fractions)
    known = np.dstack([found[..., :1], np.maximum(rows, shape_counts)[..., 1:]])
    leaning = _leaning(particles, found, known, pooled[..., :-1].sum(axis=3))

    # A shape that was not identified in one quadrant is like that shape in the others.
    has_shape = np.arange(found.shape[_SHAPES]) > 0
    described = has_shape | (found > 0)
    represented = leaning * (found > 0)
    of_shape = _sum(leaning * described, _QUADRANTS)
    weights = _ratio(represented, found) * _ratio(of_shape, _sum(represented, _QUADRANTS))
    weights /= _sum(weights * found, _BOTH)
    unseen = has_shape & ~_any(found, _QUADRANTS)
    unidentified = _sum(particles * unseen, _BOTH) / _sum(particles * described, _BOTH)

    # A quadrant holds C of the particles and has W of the weight. The estimate misses the counted
    # quadrants' share by Σ(W − C)², and that misses the beach's by ΣC²: ΣW² + 2ΣC(C − W) in all.
    held = _sum(particles * ~unseen, _SHAPES) / _sum(particles * ~unseen, _BOTH)
    borrowing = 2 * _sum(held * (held - _sum(weights * found, _SHAPES)), _QUADRANTS)

    squares = _sum(weights**2 * found, _QUADRANTS)
    own_weights = np.einsum("vqs,vqsc->vqc", weights, own[..., :-1])
    own_squares = _sum(weights**2 * own[..., :-1].sum(axis=3), _SHAPES)
    worth = _ratio(_sum(weights * found, _QUADRANTS) ** 2, squares)
    return map(
        Weighted,
        worth.sum(axis=_BOTH).tolist(),
        np.einsum("vqs,vqsc->vqc", weights, listed[..., :-1]),
        squares.sum(axis=_BOTH).tolist(),
        own_weights * _ratio(own_weights.sum(axis=2, keepdims=True), own_squares),
        unidentified.ravel().tolist(),
        (counted | own_squares.any(axis=_BOTH)).tolist(),
        borrowing.clip(min=0).ravel().tolist(),
        strict=True,
    )


def _pool_parts(work: LabWork) -> Floats:
    """Quadrants × shapes: where pooled particles came from, by those not otherwise listed."""
    listed, counts = work.listed.sum(axis=3), np.nan_to_num(work.counts)[..., None]
    left = (counts - _sum(listed, _SHAPES)).clip(min=0)
    of_shape = (work.shape_counts - listed).clip(min=0)
    of_any = np.where(_any(left, _QUADRANTS), left, counts)
    parts = np.where(_any(of_shape, _QUADRANTS), of_shape, of_any)
    return np.asarray(parts / _sum(parts, _QUADRANTS))


def _without_shapes(listed: Floats, quadrants: Bools) -> Floats:
    merged = listed * ~quadrants[..., None]
    merged[:, :, 0] += listed.sum(axis=_SHAPES) * quadrants
    return merged


def _fitting_counts(shape_counts: Floats, listed: Floats, counts: Floats) -> Floats:
    """The counts by shape, without those that the lab must have listed under another name or none.

    Rows that match no counted shape, and have no room beside them, are taken from the shapes of
    which the least part is listed, until those parts are level. That is exact for a full list, and
    plain pooling for a random part.
    """
    matched = listed * (shape_counts > 0)
    strays = _sum(listed - matched, _SHAPES)
    room = np.fmax(counts - _sum(shape_counts, _SHAPES), 0)
    misfit = (strays > room + 1e-9) | (listed[..., :1] > 0)
    parts = _ratio(matched, shape_counts)
    less_listed = parts[..., None, :] <= parts[..., None]
    rows, sizes = (np.matvec(less_listed, one) for one in (matched, shape_counts))
    level = ((strays + rows) / (room + sizes).clip(min=1e-9)).min(axis=_SHAPES, keepdims=True)
    renamed = misfit & (shape_counts > 0) & (parts < level)
    # A quadrant with no list cannot be matched by a name that the lab never uses.
    never_used = _any(renamed, _QUADRANTS) & ~_any(listed, _QUADRANTS)
    unmatched = ~_any(listed, _SHAPES) & _any(shape_counts * never_used, _SHAPES)
    return np.where(renamed | unmatched, 0, shape_counts)


def _particles(listed: Floats, shape_counts: Floats, counts: Floats, fractions: Floats) -> Floats:
    """Quadrants × shapes: the particles on the whole filter.

    What the shape counts leave of a count has the shapes that the lab listed. A quadrant that is
    not counted yet is taken to have had the same part listed as the others.
    """
    rows, waiting = _sum(listed, _SHAPES), np.isnan(counts)
    whole = np.maximum(counts, rows) / fractions
    compared = ~waiting & (rows > 0)
    per_row = _ratio(*(_sum(np.where(compared, one, 0), _QUADRANTS) for one in (whole, rows)))
    whole = np.where(waiting, rows * np.where(per_row > 0, per_row, 1), whole)

    others = np.where(shape_counts > 0, 0, listed)
    others[..., :1] += ~_any(others, _SHAPES)
    unlisted = (shape_counts - listed).clip(min=0)
    room = np.where(waiting, _sum(unlisted, _SHAPES), counts - rows).clip(min=0)
    left = (room - _sum(unlisted, _SHAPES)).clip(min=0)
    unlisted = unlisted + others * (left / _sum(others, _SHAPES))
    # Where more of a shape are listed than counted, only the unlisted can make way for them.
    sizes = listed + unlisted * _ratio(room, _sum(unlisted, _SHAPES))
    return np.asarray(sizes * _ratio(whole, _sum(sizes, _SHAPES)))


def _leaning(particles: Floats, found: Floats, known: Floats, pooled: Floats) -> Floats:
    """Quadrants × shapes: `particles`, with those that too few speak for moved to other quadrants.

    Those whose shape is not `known` lean on whole quadrants, and the rest on their own shape. The
    pool is one sample, however thinly it is spread.
    """
    whole, identified, seen = (_sum(one, _SHAPES) for one in (particles, found, known))
    moved = _moved(whole, identified, np.maximum(seen, _sum(pooled, _SHAPES)), 0)
    particles = particles * (1 + _ratio(moved, whole))
    spoken_for = particles * _ratio(found, known)
    return np.asarray(particles + _moved(particles, found, np.maximum(found, pooled), spoken_for))


def _moved(sizes: Floats, found: Floats, evidence: Floats, least: Floats | float) -> Floats:
    """What each quadrant gains or loses, in each column.

    Beyond its part at equal weights, and `least`, it keeps evidence ÷ s. The rest is shared out as
    the quadrants inform the beach's share, by n ÷ (n + s).
    """
    doubt = (1 - evidence / STRENGTH_MEDIAN).clip(min=0) * (found > 0)
    even = found * _ratio(_sum(sizes * (found > 0), _QUADRANTS), _sum(found, _QUADRANTS))
    given = doubt * (sizes - np.maximum(even, least)).clip(min=0)
    say = found / (found + STRENGTH_MEDIAN)
    return np.asarray(say * _ratio(_sum(given, _QUADRANTS), _sum(say, _QUADRANTS)) - given)


def _sum(values: Floats, axes: int | tuple[int, int]) -> Floats:
    return np.asarray(values.sum(axis=axes, keepdims=True))


def _any(values: Floats | Bools, axis: int) -> Bools:
    return np.asarray(values.any(axis=axis, keepdims=True))


def _ratio(top: Floats, bottom: Floats) -> Floats:
    """0 where there is nothing to divide by."""
    return np.asarray(np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0))

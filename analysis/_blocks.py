"""The mixed model's linear algebra, a few sites at a time.

A *cell* is the samples that share a mean. *Local* effects belong to one site, and *shared* ones
(the fixed effects and the occasions') to all. Given the shared effects the sites are independent,
so the precision matrix is one small block for each site, and a border. Every array that varies
has a first axis of *nodes*: the sets of variances that are being tried together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
lazy from scipy import sparse

from mpstore.analysis.types import Floats, Ints

_CELLS_IN_A_BLOCK = 2048
_MOST_PADDING = 400
_LARGEST_SWEPT = 12


class Column(NamedTuple):
    """Which of a term's effects each cell has, numbered from 0, and what multiplies it."""

    effect: Ints
    value: Floats | float = 1.0


@dataclass(frozen=True, slots=True)
class _Block:
    """Some sites, padded with unused effects to one width.

    The sparse matrices turn these cells' weights into their part of the precision. Their
    transposes turn that part of the covariance into the cells' variances.
    """

    cells: Ints
    effects: slice
    shared_effects: Ints
    sites: int
    own: _Sparse
    """For sites × a site's own effects × the same."""
    crossed: _Sparse
    """For sites × a site's own effects × the shared effects that these sites have."""


class _Sparse:
    """A matrix in which every cell has as many entries. Its arguments end with the cells."""

    def __init__(self, places: Ints, values: Floats, size: int) -> None:
        cells = places.shape[-1]
        entries = (values.reshape(-1, cells).T.ravel(), places.reshape(-1, cells).T.ravel())
        starts = np.arange(0, places.size + 1, places.size // cells)
        self._by_cell = sparse.csr_array((*entries, starts), shape=(cells, size))
        self._by_place = self._by_cell.T

    def to_places(self, of_cells: Floats) -> Floats:
        return np.ascontiguousarray((self._by_place @ of_cells.T).T)

    def to_cells(self, of_places: Floats) -> Floats:
        return np.ascontiguousarray((self._by_cell @ of_places.reshape(len(of_places), -1).T).T)


class Design:
    """Maps effects to cells. The local effects come first, then the shared, term by term.

    Cells must be in order of site, and a local term's effects numbered in order of site too.
    """

    def __init__(self, sites: Ints, local: Sequence[Column], shared: Sequence[Column]) -> None:
        sizes = np.bincount(sites)
        starts = np.cumsum(sizes) - sizes
        own, own_values = _stacked(local)
        own -= np.minimum.reduceat(own, starts, axis=1)[:, sites]
        border, border_values = _stacked(shared)
        border, border_terms = _end_to_end(border)
        self.cells, self.shared_count, self.local_count = len(sites), len(border_terms), 0
        self.blocks: list[_Block] = []
        self.size = self.shared_count**2
        effects, terms = np.empty_like(own), []
        for members in _alike(sizes, shared[0].effect[starts]):
            site, place = np.nonzero(np.arange(sizes[members].max()) < sizes[members, None])
            cells = starts[members][site] + place
            within, own_terms = _end_to_end(own[:, cells])
            used, positions = np.unique(border[:, cells], return_inverse=True)
            rows, values = site * len(own_terms) + within, own_values[:, cells]
            count = len(members) * len(own_terms)
            self.blocks.append(
                _Block(
                    cells,
                    slice(self.local_count, self.local_count + count),
                    used,
                    len(members),
                    _pairs(rows, values, within, values, (count, len(own_terms))),
                    _pairs(rows, values, positions, border_values[:, cells], (count, len(used))),
                )
            )
            effects[:, cells] = self.local_count + rows
            terms.append(np.tile(own_terms, len(members)))
            self.local_count += count
            self.size += count * (len(own_terms) + len(used))
        self.terms = np.concatenate([*terms, len(local) + border_terms])
        """Each effect's term: the local ones, then the shared, in the order given."""
        self._matrix = _Sparse(
            np.vstack([effects, self.local_count + border]),
            np.vstack([own_values, border_values]),
            len(self.terms),
        )
        square = (self.shared_count, self.shared_count)
        self.shared_pairs = _pairs(border, border_values, border, border_values, square)

    def predict(self, effects: Floats) -> Floats:
        """Each cell's sum of effects."""
        return self._matrix.to_cells(effects)

    def collect(self, values: Floats) -> Floats:
        """Each effect's sum over its cells: the transpose of `predict`."""
        return self._matrix.to_places(values)


class Precision:
    """The effects' posterior precision, factored, from the cells' weights and the priors'."""

    def __init__(self, design: Design, weights: Floats, prior: Floats) -> None:
        self._design = design
        nodes, count = len(weights), design.shared_count
        border = design.shared_pairs.to_places(weights)
        border[:, :: count + 1] += prior[:, design.local_count :]
        border = border.reshape(nodes, count, count)
        self.log_determinant = np.zeros(nodes)
        self.local_variances = np.empty_like(weights)
        """Of each cell's sum of effects, were the shared ones known."""
        self._inverses: list[Floats] = []
        self._responses: list[Floats] = []  # how far local effects give way to a shared one
        for block in design.blocks:
            here, priors = weights[:, block.cells], prior[:, block.effects]
            shape = (nodes, block.sites, priors.shape[1] // block.sites, -1)
            own = block.own.to_places(here).reshape(nodes, block.sites, -1)
            own[:, :, :: shape[2] + 1] += priors.reshape(shape[:3])
            inverse, log_determinants = _invert(own.reshape(shape))
            crossed = block.crossed.to_places(here).reshape(shape)
            response = inverse @ crossed
            border[self._used(block)] -= _node_rows(crossed).mT @ _node_rows(response)
            self.log_determinant += log_determinants.sum(axis=1)
            self.local_variances[:, block.cells] = block.own.to_cells(inverse)
            self._inverses.append(inverse)
            self._responses.append(response)
        self.shared_covariance, log_determinant = _factor(border)
        self.log_determinant += log_determinant

    def on_shared(self, gradient: Floats) -> Floats:
        """A gradient along the shared effects, with the local ones following them."""
        shared = gradient[:, self._design.local_count :].copy()
        for block, response in zip(self._design.blocks, self._responses, strict=True):
            passed = gradient[:, None, block.effects] @ _node_rows(response)
            shared[:, block.shared_effects] -= passed[:, 0]
        return shared

    def solve(self, gradient: Floats) -> Floats:
        """Newton's step for this gradient."""
        return self.follow(gradient, np.matvec(self.shared_covariance, self.on_shared(gradient)))

    def follow(self, gradient: Floats, shared: Floats) -> Floats:
        """A step of the shared effects, joined by Newton's for the local ones."""
        step = np.empty_like(gradient)
        step[:, self._design.local_count :] = shared
        for block, inverse, response in self._parts():
            own = gradient[:, block.effects].reshape(inverse.shape[:3])
            alone = np.einsum("nsqr,nsr->nsq", inverse, own).reshape(len(step), -1)
            given_way = np.matvec(_node_rows(response), shared[:, block.shared_effects])
            step[:, block.effects] = alone - given_way
        return step

    def variances(self) -> tuple[Floats, Floats]:
        """Of each cell's sum of effects, and of each effect."""
        of_cells, of_effects = self._design.shared_pairs.to_cells(self.shared_covariance), []
        for block, inverse, response in self._parts():
            through = _node_rows(response) @ self.shared_covariance[self._used(block)]
            own = inverse + through.reshape(response.shape) @ response.mT
            of_cells[:, block.cells] += block.own.to_cells(own) - 2 * block.crossed.to_cells(
                through
            )
            of_effects.append(own.diagonal(axis1=2, axis2=3).reshape(len(own), -1))
        return of_cells, np.hstack([*of_effects, self.shared_covariance.diagonal(axis1=1, axis2=2)])

    def _used(self, block: _Block) -> tuple[slice | Ints, ...]:
        """The part of the border that its sites have. Slicing is far quicker than picking."""
        used = block.shared_effects
        if len(used) == self._design.shared_count:
            return (slice(None),)
        return slice(None), used[:, None], used

    def _parts(self) -> Iterator[tuple[_Block, Floats, Floats]]:
        return zip(self._design.blocks, self._inverses, self._responses, strict=True)


def _stacked(columns: Sequence[Column]) -> tuple[Ints, Floats]:
    """Terms × cells: the effects, and their values."""
    values = [np.broadcast_to(value, effect.shape) for effect, value in columns]
    return np.array([column.effect for column in columns]), np.array(values, dtype=float)


def _end_to_end(effects: Ints) -> tuple[Ints, Ints]:
    """Each term's effects numbered on from the last term's, and the term of each number."""
    widths = effects.max(axis=1) + 1
    return effects + (np.cumsum(widths) - widths)[:, None], np.repeat(range(len(widths)), widths)


def _pairs(
    rows: Ints, row_values: Floats, columns: Ints, column_values: Floats, shape: tuple[int, int]
) -> _Sparse:
    """Each cell's products of two of its values, placed in a flattened matrix of this shape."""
    places = rows[:, None] * shape[1] + columns
    return _Sparse(places, row_values[:, None] * column_values, shape[0] * shape[1])


def _alike(sizes: Ints, groups: Ints) -> Iterator[Ints]:
    """Sets of sites that need little padding, and few of the shared effects."""
    order = np.lexsort((sizes, groups, np.ceil(np.log2(sizes))))
    first = largest = filled = 0
    for position, size in enumerate(sizes[order].tolist()):
        largest, filled = max(largest, size), filled + size
        padded = largest * (position + 1 - first)
        if position > first and (padded > _CELLS_IN_A_BLOCK or padded - filled > _MOST_PADDING):
            yield order[first:position]
            first, largest, filled = position, size, size
    yield order[first:]


def _node_rows(matrices: Floats) -> Floats:
    return matrices.reshape(len(matrices), -1, matrices.shape[-1])


def _factor(matrices: Floats) -> tuple[Floats, Floats]:
    """Inverses and log determinants. Raises LinAlgError unless all are positive definite."""
    pivots = np.linalg.cholesky(matrices).diagonal(axis1=-2, axis2=-1)
    return np.asarray(np.linalg.inv(matrices), dtype=float), 2 * np.log(pivots).sum(axis=-1)


def _invert(matrices: Floats) -> tuple[Floats, Floats]:
    """As `_factor`. LAPACK's cost for each call dwarfs a small matrix's, so sweep all at once."""
    width = matrices.shape[-1]
    if width > _LARGEST_SWEPT:
        return _factor(matrices)
    swept = matrices.reshape(-1, width, width).transpose(1, 2, 0).copy()
    pivots, change = np.empty(swept.shape[1:]), np.empty_like(swept)
    for n in range(width):
        pivots[n] = swept[n, n]
        row = swept[n] / pivots[n]
        swept -= np.multiply(swept[n, :, None], row, out=change)
        swept[n] = swept[:, n] = row
        swept[n, n] = -1 / pivots[n]
    inverses = np.negative(swept.transpose(2, 0, 1), order="C").reshape(matrices.shape)
    return inverses, np.log(pivots).sum(axis=0).reshape(matrices.shape[:-2])

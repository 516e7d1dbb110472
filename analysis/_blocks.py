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

from mpstore.analysis.types import Floats, Ints

_CELLS_IN_A_BLOCK = 2048
_MOST_PADDING = 400
_LARGEST_SWEPT = 20


class Column(NamedTuple):
    """Which of a term's effects each cell has, numbered from 0, and what multiplies it."""

    effect: Ints
    value: Floats | float = 1.0


@dataclass(frozen=True, slots=True)
class _Block:
    """Some sites, padded with empty cells and unused effects to one size."""

    cells: slice
    effects: slice
    shared_effects: Ints
    local: Floats
    """Sites × cells × each site's own effects."""
    shared: Floats
    """Sites × cells × the shared effects that these sites have."""


class Design:
    """Maps effects to cells. The local effects come first, then the shared, term by term.

    Cells must be in order of site, and a local term's effects numbered in order of site too.
    """

    def __init__(self, sites: Ints, local: Sequence[Column], shared: Sequence[Column]) -> None:
        sizes = np.bincount(sites)
        starts = np.cumsum(sizes) - sizes
        widths = [int(column.effect.max()) + 1 for column in shared]
        firsts = np.cumsum([0, *widths])
        self.blocks: list[_Block] = []
        self.slots = np.empty(len(sites), dtype=np.int64)
        """Where each cell is among the padded ones."""
        self.cells = self.local_count = 0
        terms = []
        for members in _alike(sizes, shared[0].effect[starts]):
            site, place = np.nonzero(np.arange(sizes[members].max()) < sizes[members, None])
            rows, shape = starts[members][site] + place, (len(members), int(place.max()) + 1)
            self.slots[rows] = self.cells + site * shape[1] + place
            own = []
            for index, value in local:
                within = index[rows] - np.minimum.reduceat(index, starts)[members][site]
                own.append(np.zeros((*shape, within.max() + 1)))
                own[-1][site, place, within] = np.broadcast_to(value, sites.shape)[rows]
            wanted = np.array(
                [first + c.effect[rows] for first, c in zip(firsts, shared, strict=False)]
            )
            used, positions = np.unique(wanted, return_inverse=True)
            border = np.zeros((*shape, len(used)))
            for position, column in zip(positions, shared, strict=True):
                border[site, place, position] = np.broadcast_to(column.value, sites.shape)[rows]
            terms.append(np.tile(np.repeat(range(len(own)), [o.shape[2] for o in own]), shape[0]))
            cells = slice(self.cells, self.cells + shape[0] * shape[1])
            effects = slice(self.local_count, self.local_count + len(terms[-1]))
            self.blocks.append(_Block(cells, effects, used, np.concatenate(own, axis=2), border))
            self.cells, self.local_count = cells.stop, effects.stop
        self.terms = np.concatenate([*terms, len(local) + np.repeat(range(len(shared)), widths)])
        """Each effect's term: the local ones, then the shared, in the order given."""
        self.shared_count = sum(widths)
        self._shared = np.zeros((len(shared), self.cells), dtype=np.int64)
        self._values = np.zeros(self._shared.shape)
        for n, (effect, value) in enumerate(shared):
            self._shared[n, self.slots], self._values[n, self.slots] = firsts[n] + effect, value
        self._pairs = self._shared[:, None] * self.shared_count + self._shared
        self._pair_values = self._values[:, None] * self._values
        self.size = self.shared_count**2 + sum(b.local.size + b.shared.size for b in self.blocks)

    def predict(self, effects: Floats) -> Floats:
        """Each cell's sum of effects."""
        nodes, shared = len(effects), effects[:, self.local_count :]
        sums: Floats = np.einsum("ntc,tc->nc", shared.take(self._shared, axis=1), self._values)
        for block in self.blocks:
            own = effects[:, block.effects].T.reshape(len(block.local), -1, nodes)
            sums[:, block.cells] += (block.local @ own).reshape(-1, nodes).T
        return sums

    def collect(self, values: Floats) -> Floats:
        """Each effect's sum over its cells: the transpose of `predict`."""
        nodes = len(values)
        sums = np.empty((nodes, len(self.terms)))
        sums[:, self.local_count :] = _totals(self._shared, self._values, values, self.shared_count)
        for block in self.blocks:
            by_site = values[:, block.cells].T.reshape(len(block.local), -1, nodes)
            sums[:, block.effects] = (block.local.mT @ by_site).reshape(-1, nodes).T
        return sums

    def shared_products(self, weights: Floats) -> Floats:
        """For each pair of shared effects, the weighted sum over the cells that have both."""
        count = self.shared_count
        return _totals(self._pairs, self._pair_values, weights, count**2).reshape(-1, count, count)


class Precision:
    """The effects' posterior precision, factored, from the cells' weights and the priors'."""

    def __init__(self, design: Design, weights: Floats, prior: Floats) -> None:
        self._design = design
        nodes = len(weights)
        border = prior[:, design.local_count :, None] * np.eye(design.shared_count)
        border += design.shared_products(weights)
        self.log_determinant = np.zeros(nodes)
        self.local_variances = np.empty_like(weights)
        """Of each cell's sum of effects, were the shared ones known."""
        self._inverses: list[Floats] = []
        self._responses: list[Floats] = []  # how far local effects give way to a shared one
        for block in design.blocks:
            sites, cells, width = block.local.shape
            here = weights[:, block.cells]
            weighted = (block.local * here.reshape(nodes, sites, cells, 1)).mT
            own = weighted @ block.local
            own.reshape(nodes, sites, -1)[:, :, :: width + 1] += prior[:, block.effects].reshape(
                nodes, sites, width
            )
            inverse, log_determinants = _invert(own)
            crossed = weighted @ block.shared
            response = inverse @ crossed
            used = block.shared_effects
            border[:, used[:, None], used] -= _node_rows(crossed).mT @ _node_rows(response)
            self.log_determinant += log_determinants.sum(axis=1)
            self.local_variances[:, block.cells] = np.einsum(
                "nscq,scq->nsc", block.local @ inverse, block.local
            ).reshape(nodes, -1)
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

    def cell_variances(self) -> Floats:
        """Of each cell's sum of effects."""
        variances = self.local_variances.copy()
        for block, _, response in self._parts():
            left = _node_rows(block.shared - block.local @ response)
            variances[:, block.cells] += self._through_shared(block, left)
        return variances

    def effect_variances(self) -> Floats:
        local = [
            inverse.diagonal(axis1=2, axis2=3).reshape(len(inverse), -1)
            + self._through_shared(block, _node_rows(response))
            for block, inverse, response in self._parts()
        ]
        return np.hstack([*local, self.shared_covariance.diagonal(axis1=1, axis2=2)])

    def _through_shared(self, block: _Block, rows: Floats) -> Floats:
        used = block.shared_effects
        covariance = np.ascontiguousarray(self.shared_covariance[:, used[:, None], used])
        return np.asarray(np.einsum("nij,nij->ni", rows @ covariance, rows))

    def _parts(self) -> Iterator[tuple[_Block, Floats, Floats]]:
        return zip(self._design.blocks, self._inverses, self._responses, strict=True)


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


def _totals(bins: Ints, values: Floats, weights: Floats, count: int) -> Floats:
    """Nodes × bins: the sums of values × weights. The cells are the last axis of each."""
    places = bins.ravel() + count * np.arange(len(weights))[:, None]
    products = values.reshape(-1, weights.shape[1]) * weights[:, None]
    return np.bincount(places.ravel(), products.ravel(), len(weights) * count).reshape(-1, count)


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

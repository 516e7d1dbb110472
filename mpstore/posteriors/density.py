"""Items per 100 m: the patchy model, with surveys for quadrants."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched

from mpstore.analysis.abundance import PatchyPosterior, Samples, patchy_posteriors
from mpstore.analysis.types import Ints
from mpstore.answers.parts import grouped_by
from mpstore.database.rows import Row
from mpstore.database.targets import Target
from mpstore.posteriors.abundance import interval_columns
from mpstore.posteriors.surveys import Surveys
lazy from mpstore.posteriors.learned_rates import learned_rates

# Some of a pool's surveys, and the number of a target.
type Cell = tuple[slice | Ints, int]

_AT_ONCE = 5_000


class Densities:
    """A pool's surveys that give figures per 100 m, and looked for each target."""

    def __init__(self, surveys: Surveys, targets: Sequence[Target]) -> None:
        self.counts, self.looked = surveys.counts(targets)
        self.usable = self.looked & surveys.measured[:, None]
        self.length_m, self._surveys = surveys.length_m, surveys

    def has_surveys(self, cell: Cell) -> bool:
        return bool(self.usable[cell].any())

    def fit(self, cells: Iterable[Cell]) -> Iterator[PatchyPosterior]:
        """A posterior for each cell, all of which must have surveys."""
        for batch in batched(cells, _AT_ONCE, strict=False):
            yield from patchy_posteriors([self._samples(cell) for cell in batch])

    def learn(self, cells: Sequence[Cell], remarks: set[str]) -> list[PatchyPosterior]:
        """As `fit`, for cells of one site each, which lean on the pool's other sites."""
        found: dict[tuple[int, int], PatchyPosterior] = {}
        keys = [(int(self._surveys.site[rows][0]), column) for rows, column in cells]
        for column, own in grouped_by(keys, lambda key: key[1]).items():
            sites = {
                site: self._samples((rows, column))
                for site, rows in self._surveys.by_site().items()
                if self.has_surveys((rows, column))
            }
            rates = learned_rates(sites, [site for site, _ in own], remarks)
            found.update(zip(own, rates, strict=True))
        return [found[key] for key in keys]

    def _samples(self, cell: Cell) -> Samples:
        usable = self.usable[cell]
        return Samples(self.counts[cell][usable], self.length_m[cell[0]][usable] / 100)


def effort(samples: Samples) -> tuple[int, float, int]:
    """The surveys, their length in metres and the items that they found."""
    length_m = round(100 * math.fsum(samples.exposures), 6)
    return len(samples.counts), length_m, int(samples.counts.sum())


def litter_rows(
    surveys: Surveys,
    groups: Sequence[Target],
    wanted: Iterable[tuple[int, int]],
) -> list[Row]:
    """What is stored, for these pairs of a site's number and a group's."""
    densities, by_site = Densities(surveys, groups), surveys.by_site()
    cells = [
        (by_site[site], column)
        for site, column in wanted
        if site in by_site and densities.has_surveys((by_site[site], column))
    ]
    return [
        {
            "site_id": surveys.rows[rows.start]["site_id"],
            "group_id": groups[column].group_id,
            **dict(zip(("surveys", "length_m", "items"), effort(posterior.samples), strict=True)),
            **interval_columns("per_100m", posterior.interval()),
            "prior_centre": posterior.samples.prior_centre,
        }
        for (rows, column), posterior in zip(cells, densities.fit(cells), strict=True)
    ]

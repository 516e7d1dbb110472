"""Each site's chance of finding each target."""

import datetime as dt
from collections.abc import Iterator, Sequence

import numpy as np

from mpstore.analysis.encounter import Beta, Evidence
from mpstore.analysis.learned import learned_posteriors
from mpstore.analysis.types import DEFAULT_LEVEL, Bools, Ints
from mpstore.answers.parts import Estimate
from mpstore.database.rows import Row
from mpstore.database.targets import Target
from mpstore.posteriors.pools import Pool

# Surveys that looked, those that found, the effective surveys, the latest date, and the chance.
type Figures = tuple[int, int, float, dt.date | None, Estimate | None]


def chance_cells(
    evidence: Evidence, last_days: Ints, posterior: Beta, informed: Bools, level: float
) -> Iterator[tuple[int, int, Figures]]:
    """The figures of each place and target, for the targets that anything is known of."""
    columns = np.flatnonzero(informed)
    shown = Beta(posterior.a[:, columns], posterior.b[:, columns])
    counted = (evidence.surveys, evidence.found, evidence.weighted_surveys, last_days)
    tables = [*(table[:, columns] for table in counted), shown.mean, *shown.interval(level)]
    for place, of_place in enumerate(zip(*(table.tolist() for table in tables), strict=True)):
        for column, *figures in zip(columns.tolist(), *of_place, strict=True):
            surveys, found, effective, last_day, chance, low, high = figures
            last = dt.date.fromordinal(last_day) if last_day else None
            cell = int(surveys), int(found), effective, last, Estimate(chance, low, high)
            yield place, column, cell


def encounter_rows(pool: Pool, groups: Sequence[Target]) -> list[Row]:
    """What is stored: every site of the pool, under the learned prior."""
    sightings = pool.sightings(groups)
    informed = sightings.informed
    if not informed.any():
        return []
    evidence = sightings.evidence()
    posterior = learned_posteriors(evidence)
    cells = chance_cells(evidence, sightings.last_days(), posterior, informed, DEFAULT_LEVEL)
    return [
        {
            "site_id": pool.sites[site]["id"],
            "group_id": groups[column].group_id,
            "surveys": surveys,
            "found": found,
            "effective_surveys": effective,
            "last_date": last,
            **dict(zip(("chance", "chance_low", "chance_high"), chance or (), strict=True)),
        }
        for site, column, (surveys, found, effective, last, chance) in cells
    ]

"""Each site's chance of finding each target."""

import datetime as dt
from collections.abc import Sequence
from itertools import product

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
) -> dict[tuple[int, int], Figures]:
    """The figures of each place and target, for the targets that anything is known of."""
    columns = np.flatnonzero(informed)
    shown = Beta(posterior.a[:, columns], posterior.b[:, columns])
    whole = (evidence.surveys, evidence.found, last_days)
    surveys, found, days = (table[:, columns].astype(np.int64).ravel().tolist() for table in whole)
    effective = evidence.weighted_surveys[:, columns].ravel().tolist()
    dates = {day: dt.date.fromordinal(day) for day in set(days) if day}
    ends = (end.ravel().tolist() for end in (shown.mean, *shown.interval(level)))
    chances = map(Estimate, *ends, strict=True)
    figures = zip(surveys, found, effective, map(dates.get, days), chances, strict=True)
    return dict(zip(product(range(len(last_days)), columns.tolist()), figures, strict=True))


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
        for (site, column), (surveys, found, effective, last, chance) in cells.items()
    ]

"""A visit's polymer shares."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from mpstore.analysis import composition
from mpstore.analysis.composition import Shares
from mpstore.analysis.selection import Weighted
from mpstore.analysis.types import DEFAULT_LEVEL, Floats
from mpstore.database.rows import Row
from mpstore.posteriors.visits import Visit, weigh_together
from mpstore.records.polymers import NOT_PLASTIC

_default_prior = lru_cache(composition.default_prior)


def shares_of(visits: Sequence[Visit], model: str | None = None) -> dict[int, Shares]:
    """By visit id, for those with any identified. By default, under each campaign's own model."""
    weigh_together(visits)
    known = [visit for visit in visits if visit.weighted]
    shares = composition.shares_of_all(
        [visit.weighted for visit in visits if visit.weighted],
        [_prior(visit) for visit in known],
        [(model or visit.model) == "patchy" for visit in known],
    )
    return {visit.id: own for visit, own in zip(known, shares, strict=True)}


def plastic_shares(visits: Sequence[Visit], model: str) -> dict[int, tuple[float, float]]:
    """By visit id, its Beta's a and b, if its campaign has a category for what is not plastic."""
    places = {v.id: v.categories.index(NOT_PLASTIC) for v in visits if NOT_PLASTIC in v.categories}
    shares = shares_of([visit for visit in visits if visit.id in places], model)
    return {key: (own.b.item(places[key]), own.a.item(places[key])) for key, own in shares.items()}


def polymer_weight(visit: Visit) -> float:
    """The prior's total weight, which the plan's loss depends on."""
    stated = [weight for weight in visit.campaign["categories"].values() if weight is not None]
    return float(sum(stated) or visit.campaign["polymer_weight"] or 1.0)


def _prior(visit: Visit) -> Floats:
    stated = list(visit.campaign["categories"].values())
    if stated and None not in stated:
        return np.array(stated, dtype=float)
    return _default_prior(visit.categories, NOT_PLASTIC, polymer_weight(visit))


def composition_rows(
    visits: Sequence[Visit], level: float = DEFAULT_LEVEL, model: str | None = None
) -> list[Row]:
    rows, shares = [], shares_of(visits, model)
    for visit in visits:
        if visit.weighted:
            totals = {polymer: visit.by_category[polymer] for polymer in visit.categories}
            rows += share_rows(visit, totals, shares[visit.id], visit.weighted, level)
    return rows


def share_rows(
    visit: Visit, totals: Mapping[str, int], shares: Shares, particles: Weighted, level: float
) -> list[Row]:
    """A row for each of the totals, which are of the first categories."""
    columns = (column.tolist() for column in (*shares.intervals(level), shares.effective))
    return [
        {
            "visit_id": visit.id,
            "polymer": name,
            "identified": total,
            "share": mean,
            "share_low": low,
            "share_high": high,
            "detected": total > 0,
            "effective_identified": effective,
            "describes_beach": particles.has_quadrants,
            "unidentified_part": particles.unidentified_part,
        }
        for (name, total), low, mean, high, effective in zip(totals.items(), *columns, strict=False)
    ]

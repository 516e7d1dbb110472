"""A visit's polymer shares."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from mpstore.analysis import composition
from mpstore.analysis.composition import Shares
from mpstore.analysis.selection import Weighted
from mpstore.analysis.types import DEFAULT_LEVEL, Floats
from mpstore.database.rows import Row
from mpstore.posteriors.visits import Visit
from mpstore.records.polymers import NOT_PLASTIC

_default_prior = lru_cache(composition.default_prior)


def shares_of(visit: Visit, model: str | None = None) -> Shares | None:
    """Of `visit.categories`, by default under its campaign's model. None with none identified."""
    if visit.weighted is None:
        return None
    patchy = (model or visit.model) == "patchy"
    return composition.shares_of(visit.weighted, _prior(visit), patchy=patchy)


def plastic_share(visit: Visit, model: str) -> tuple[float, float] | None:
    """Its Beta's a and b. None too where the campaign has no category for what is not plastic."""
    if NOT_PLASTIC not in visit.categories or (shares := shares_of(visit, model)) is None:
        return None
    not_plastic = visit.categories.index(NOT_PLASTIC)
    return shares.b.item(not_plastic), shares.a.item(not_plastic)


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
    rows = []
    for visit in visits:
        if visit.weighted and (shares := shares_of(visit, model)):
            totals = {polymer: visit.by_category[polymer] for polymer in visit.categories}
            rows += share_rows(visit, totals, shares, visit.weighted, level)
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

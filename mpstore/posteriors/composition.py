"""A visit's polymer shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mpstore.analysis import composition
from mpstore.analysis.types import DEFAULT_LEVEL, Floats, Ints
from mpstore.database.rows import Row
from mpstore.posteriors.visits import Visit
from mpstore.records.polymers import NOT_PLASTIC, WITHOUT_POLYMER

_default_prior = lru_cache(composition.default_prior)


@dataclass(frozen=True)
class Shares:
    """The Dirichlet posterior is `prior` + `weighted`."""

    categories: tuple[str, ...]
    identified: Ints
    weighted: Floats
    prior: Floats

    def beta(self, *categories: str) -> tuple[float, float]:
        """The a and b of the share that these categories have together."""
        a = b = 0.0
        for name, weight in zip(
            self.categories, (self.prior + self.weighted).tolist(), strict=True
        ):
            a, b = (a + weight, b) if name in categories else (a, b + weight)
        return a, b

    @property
    def plastic(self) -> tuple[float, float] | None:
        """None where the campaign has no category for what is not plastic."""
        return self.beta(NOT_PLASTIC)[::-1] if NOT_PLASTIC in self.categories else None


def shares_of(visit: Visit) -> Shares | None:
    """None until a particle is identified."""
    categories = visit.categories
    counts = {quadrant.id: quadrant.particles for quadrant in visit.counted}
    rows: dict[int | None, int] = {}
    table = np.zeros((len(visit.tallies), len(categories)))
    for (quadrant_id, polymer), count in visit.tallies.items():
        if count and polymer not in WITHOUT_POLYMER:
            column = categories.index(visit.category_of(polymer) or polymer)
            table[rows.setdefault(quadrant_id, len(rows)), column] += count
    if not rows:
        return None
    table = table[: len(rows)]
    identified = table.sum(axis=0)
    if rows.keys() <= counts.keys():
        drawn_from = [counts[key] or 0 for key in rows if key is not None]
        weighted = composition.weighted_tallies(table, drawn_from)
    else:
        weighted = identified
    return Shares(categories, identified.astype(np.int64), weighted, _prior(visit))


def polymer_weight(visit: Visit) -> float:
    """The prior's total weight, which the plan's loss depends on."""
    stated = [weight for weight in visit.campaign["categories"].values() if weight is not None]
    return float(sum(stated) or visit.campaign["polymer_weight"] or 1.0)


def _prior(visit: Visit) -> Floats:
    stated = list(visit.campaign["categories"].values())
    if stated and None not in stated:
        return np.array(stated, dtype=float)
    return _default_prior(visit.categories, NOT_PLASTIC, polymer_weight(visit))


def composition_rows(visits: Sequence[Visit], level: float = DEFAULT_LEVEL) -> list[Row]:
    rows = []
    for visit in visits:
        if (shares := shares_of(visit)) is None:
            continue
        intervals = composition.shares(shares.weighted, shares.prior, level)
        columns = (column.tolist() for column in (shares.identified, *intervals))
        rows += [
            {
                "visit_id": visit.id,
                "polymer": polymer,
                "identified": identified,
                "share": mean,
                "share_low": low,
                "share_high": high,
                "detected": identified > 0,
            }
            for polymer, identified, low, mean, high in zip(
                shares.categories, *columns, strict=True
            )
        ]
    return rows

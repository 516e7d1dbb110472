"""Statistics and trends of counts per 100 m, as the R package litteR computes them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

import numpy as np

from mpstore.analysis import trend as statistics
from mpstore.analysis.types import Bools, Floats
from mpstore.database.connection import Database
from mpstore.database.rows import Row
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.posteriors.pools import Pool
from mpstore.queries.places import checked_choice, in_name_order
from mpstore.queries.scope import Filters, scoped

SIGNIFICANCE = 0.05
_OF_SITE = ("percent_of_total", "mean", "median", "cv", "rmad", "slope_per_year", "p_value")
_OF_REGION = ("sites", "mean", "median", "slope_per_year", "p_value")


class _Series(NamedTuple):
    """A pool's surveys × targets. A survey without a length is taken not to have looked."""

    per_100m: Floats
    looked: Bools
    by_site: dict[int, slice]


def _series(pool: Pool, targets: Sequence[Target]) -> _Series:
    counts, looked = pool.surveys.counts(targets)
    lengths = pool.surveys.length_m[:, None]
    by_site = pool.surveys.by_site()
    for site, rows in by_site.items():
        if rows.stop - rows.start > statistics.MOST_SURVEYS:
            raise Refusal(
                f"{pool.sites[site]['site']} has over {statistics.MOST_SURVEYS:,} surveys, the"
                " most that a trend takes. Narrow them with --since and --until."
            )
    return _Series(np.nan_to_num(counts * 100 / lengths), looked & ~np.isnan(lengths), by_site)


def trend(
    database: Database,
    *targets: str,
    each_item: bool = False,
    share_of: str = "total",
    only: str | None = None,
    by: str = "site",
    **filters: Unpack[Filters],
) -> list[Row]:
    """Each target's (by default, macro's) mean, median, spread, Theil-Sen slope and p-value.

    The p-value is Mann-Kendall's, one-sided in the slope's direction. `only` keeps the rows that
    are "falling" or "rising" with a p-value under 0.05.
    """
    checked_choice("--only", only, None, "falling", "rising")
    rows: list[Row] = []
    with scoped(database, by, filters) as scope:
        chosen = scope.targets(targets, each_item, "macro")
        whole = scope.vocabulary.target(share_of)
        for pool, places in scope.pools(whole=False):
            per_100m, looked, by_site = _series(pool, [*chosen, whole])
            total = np.where(looked[:, -1], per_100m[:, -1], np.nan)
            of_sites = {
                site: statistics.site_trend(
                    pool.surveys.day[own], per_100m[own, :-1], looked[own, :-1], total[own]
                )
                for site, own in by_site.items()
            }
            for place in places:
                if not (parts := [of_sites[site] for site in place.sites if site in of_sites]):
                    continue
                result = parts[0] if by == "site" else statistics.region_trend(parts)
                names = ("surveys", *(_OF_SITE if by == "site" else _OF_REGION))
                columns = (getattr(result, name).tolist() for name in names)
                for target, *figures in zip(chosen, *columns, strict=True):
                    if figures[0]:
                        known = (None if figure != figure else figure for figure in figures)
                        rows.append(place.row(target, dict(zip(names, known, strict=True))))
    return in_name_order([row for row in rows if only in (None, direction(row))])


def direction(row: Row) -> str | None:
    """Whether a row is "falling" or "rising", where the evidence for it is clear."""
    if not row["slope_per_year"] or row["p_value"] is None or row["p_value"] >= SIGNIFICANCE:
        return None
    return "falling" if row["slope_per_year"] < 0 else "rising"


def series(
    database: Database, *targets: str, each_item: bool = False, **filters: Unpack[Filters]
) -> list[Row]:
    """Each survey's count per 100 m of each target, and whether it is an outlier at its site.

    Outliers lie outside the skew-adjusted boxplot. They are flagged, and never left out.
    """
    return in_name_order(list(_survey_rows(database, targets, each_item, filters, False)))


def outliers(
    database: Database, *targets: str, each_item: bool = False, **filters: Unpack[Filters]
) -> list[Row]:
    """The rows of `series` that are outliers."""
    return in_name_order(list(_survey_rows(database, targets, each_item, filters, True)))


def _survey_rows(
    database: Database,
    targets: Sequence[str],
    each_item: bool,
    filters: Filters,
    only_flagged: bool,
) -> Iterator[Row]:
    with scoped(database, "site", filters) as scope:
        chosen = scope.targets(targets, each_item, "macro")
        for pool, places in scope.pools(whole=False):
            per_100m, looked, by_site = _series(pool, chosen)
            for place in places:
                if (own := by_site.get(place.sites[0])) is None:
                    continue
                flagged = statistics.outliers(per_100m[own], looked[own])
                for column, n in np.argwhere((flagged if only_flagged else looked[own]).T).tolist():
                    survey = pool.surveys.rows[own.start + n]
                    figures = {
                        "date": survey["date"],
                        "survey": survey["label"],
                        "per_100m": float(per_100m[own.start + n, column]),
                        "outlier": bool(flagged[n, column]),
                    }
                    yield place.row(chosen[column], figures)

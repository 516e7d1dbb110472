"""Statistics and trends of counts per 100 m, as the R package litteR computes them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import trend as statistics
from mpstore.analysis.types import Bools, Floats
from mpstore.answers.columns import Answers
from mpstore.answers.parts import Place
from mpstore.answers.trends import SurveyAmount, Trend
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.posteriors.pools import Pool
from mpstore.queries.places import checked_choice, in_name_order
from mpstore.queries.scope import Filters, Scope, finite

SIGNIFICANCE = 0.05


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
    connection: sa.Connection,
    *targets: str,
    each_item: bool = False,
    share_of: str = "total",
    only: str | None = None,
    by: str = "site",
    **filters: Unpack[Filters],
) -> Answers[Trend]:
    """Each target's (by default, macro's) mean, median, spread, Theil-Sen slope and p-value.

    The p-value is Mann-Kendall's, one-sided in the slope's direction. `only` keeps the rows that
    are "falling" or "rising" with a p-value under 0.05.
    """
    checked_choice("--only", only, None, "falling", "rising")
    rows: list[Trend] = []
    scope = Scope(connection, by, filters)
    chosen = scope.targets(targets, each_item, "macro")
    whole = scope.vocabulary.target(share_of)
    for pool, areas in scope.pools(whole=False):
        per_100m, looked, by_site = _series(pool, [*chosen, whole])
        total = np.where(looked[:, -1], per_100m[:, -1], np.nan)
        of_sites = {
            site: statistics.site_trend(
                pool.surveys.day[own], per_100m[own, :-1], looked[own, :-1], total[own]
            )
            for site, own in by_site.items()
        }
        for place, sites in areas:
            if parts := [of_sites[site] for site in sites if site in of_sites]:
                result = parts[0] if place.is_site else statistics.region_trend(parts)
                rows += _trends(place, chosen, result)
    kept = (row for row in rows if only in (None, row.direction(SIGNIFICANCE)))
    lacking = ["sites"] if by == "site" else ["percent_of_total", "cv", "rmad"]
    return Answers(Trend, in_name_order(kept), by=by, without=lacking)


def _trends(
    place: Place, targets: Sequence[Target], result: statistics.SiteTrend | statistics.RegionTrend
) -> Iterator[Trend]:
    site = result if isinstance(result, statistics.SiteTrend) else None
    for n in np.flatnonzero(result.surveys).tolist():
        yield Trend(
            place,
            targets[n].name,
            targets[n].description,
            surveys=result.surveys.item(n),
            sites=result.sites.item(n) if isinstance(result, statistics.RegionTrend) else None,
            percent_of_total=finite(site.percent_of_total.item(n)) if site else None,
            mean=result.mean.item(n),
            median=result.median.item(n),
            cv=finite(site.cv.item(n)) if site else None,
            rmad=finite(site.rmad.item(n)) if site else None,
            slope_per_year=finite(result.slope_per_year.item(n)),
            p_value=finite(result.p_value.item(n)),
        )


def series(
    connection: sa.Connection, *targets: str, each_item: bool = False, **filters: Unpack[Filters]
) -> Answers[SurveyAmount]:
    """Each survey's count per 100 m of each target, and whether it is an outlier at its site.

    Outliers lie outside the skew-adjusted boxplot. They are flagged, and never left out.
    """
    rows = _survey_rows(connection, targets, each_item, filters, False)
    return Answers(SurveyAmount, in_name_order(rows))


def outliers(
    connection: sa.Connection, *targets: str, each_item: bool = False, **filters: Unpack[Filters]
) -> Answers[SurveyAmount]:
    """The rows of `series` that are outliers."""
    rows = _survey_rows(connection, targets, each_item, filters, True)
    return Answers(SurveyAmount, in_name_order(rows))


def _survey_rows(
    connection: sa.Connection,
    targets: Sequence[str],
    each_item: bool,
    filters: Filters,
    only_flagged: bool,
) -> Iterator[SurveyAmount]:
    scope = Scope(connection, "site", filters)
    chosen = scope.targets(targets, each_item, "macro")
    for pool, areas in scope.pools(whole=False):
        per_100m, looked, by_site = _series(pool, chosen)
        for place, [site] in areas:
            if (own := by_site.get(site)) is None:
                continue
            flagged = statistics.outliers(per_100m[own], looked[own])
            for column, n in np.argwhere((flagged if only_flagged else looked[own]).T).tolist():
                survey, target = pool.surveys.rows[own.start + n], chosen[column]
                yield SurveyAmount(
                    place,
                    target.name,
                    target.description,
                    date=survey["date"],
                    survey=survey["label"],
                    per_100m=per_100m.item(own.start + n, column),
                    outlier=flagged.item(n, column),
                )

"""Statistics and trends of counts per 100 m, as the R package litteR computes them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import trend as statistics
from mpstore.analysis.types import DEFAULT_LEVEL, Bools, Floats
from mpstore.answers.columns import Answers
from mpstore.answers.parts import Place
from mpstore.answers.trends import SurveyAmount, Trend
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.posteriors.pools import Pool
from mpstore.posteriors.surveys import in_words
from mpstore.queries.left_out import LeftOut
from mpstore.queries.places import checked_choice, checked_level, in_name_order
from mpstore.queries.scope import AmountFilters, Scope, finite, surveyed
lazy from mpstore.queries.typical import yearly_change


class _Series(NamedTuple):
    """A pool's surveys × targets. Only those that are `used` count."""

    per_100m: Floats
    looked: Bools
    used: Bools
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
    used = looked & pool.surveys.measured[:, None]
    return _Series(np.nan_to_num(counts * 100 / lengths), looked, used, by_site)


def trend(
    connection: sa.Connection,
    *targets: str,
    each_item: bool = False,
    share_of: str = "total",
    only: str | None = None,
    by: str = "site",
    level: float = DEFAULT_LEVEL,
    **filters: Unpack[AmountFilters],
) -> Answers[Trend]:
    """Each target's (by default, macro's) mean, median, spread, Theil-Sen slope and p-value.

    The p-value is Mann-Kendall's, one-sided in the slope's direction. A row is "falling" or
    "rising" where it is under 0.05. Records that span under a year have no slope. Regions also get
    their typical beach's change in percent a year, for the targets that are named.
    """
    checked_choice("--only", only, None, "falling", "rising")
    scope = Scope(connection, by, filters)
    chosen = scope.targets(targets, each_item, "macro")
    named = scope.targets(targets, False, "macro") if targets or not each_item else []
    answer = trends_of(scope, chosen, share_of, () if by == "site" else named, checked_level(level))
    answer[:] = (row for row in answer if only in (None, row.direction))
    return answer


def trends_of(
    scope: Scope,
    chosen: Sequence[Target],
    share_of: str = "total",
    in_percent: Collection[Target] = (),
    level: float = DEFAULT_LEVEL,
) -> Answers[Trend]:
    rows: list[Trend] = []
    whole = scope.vocabulary.target(share_of)
    left_out = LeftOut(chosen)
    for pool, areas in scope.pools(whole=False):
        surveys = pool.surveys
        per_100m, looked, used, by_site = _series(pool, [*chosen, whole])
        left_out.add(surveys, areas, looked)
        total = np.where(used[:, -1], per_100m[:, -1], np.nan)
        of_sites = {}
        for site, own in by_site.items():
            day, own_used = surveys.day[own], used[own, :-1]
            whole_trend = statistics.site_trend(day, per_100m[own, :-1], own_used, total[own])
            of_sites[site] = statistics.over_a_year(whole_trend, day, own_used)
        for place, numbers in surveyed(surveys, areas):
            parts = [of_sites[site] for site in np.unique(surveys.site[numbers]).tolist()]
            result = parts[0] if place.is_site else statistics.region_trend(parts)
            for n in np.flatnonzero(result.surveys).tolist():
                row = _trend(place, chosen[n], result, n, surveys.left_out(numbers, looked[:, n]))
                if chosen[n] in in_percent:
                    percent, why = yearly_change(pool, chosen[n], numbers, level)
                    row = replace(row, percent_per_year=percent, unanswered=why)
                rows.append(row)
    lacking = ["sites", "percent_per_year", "unanswered"] if scope.by == "site" else ["cv", "rmad"]
    answer = Answers(Trend, in_name_order(rows), by=scope.heading, without=lacking)
    answer.remarks += left_out.remarks()
    return answer


def _trend(
    place: Place,
    target: Target,
    result: statistics.SiteTrend | statistics.RegionTrend,
    n: int,
    left_out: Counter[str],
) -> Trend:
    site = result if isinstance(result, statistics.SiteTrend) else None
    slope, p_value = result.slope_per_year.item(n), result.p_value.item(n)
    number, why = in_words(left_out)
    return Trend(
        place,
        target.name,
        target.description,
        surveys=result.surveys.item(n),
        sites=result.sites.item(n) if isinstance(result, statistics.RegionTrend) else None,
        percent_of_total=finite(result.percent_of_total.item(n)),
        mean=result.mean.item(n),
        median=result.median.item(n),
        cv=finite(site.cv.item(n)) if site else None,
        rmad=finite(site.rmad.item(n)) if site else None,
        slope_per_year=finite(slope),
        p_value=finite(p_value),
        direction=statistics.direction(slope, p_value),
        percent_per_year=None,
        unanswered=None,
        surveys_left_out=number,
        left_out_because=why,
    )


def series(
    connection: sa.Connection,
    *targets: str,
    each_item: bool = False,
    **filters: Unpack[AmountFilters],
) -> Answers[SurveyAmount]:
    """Each survey's count per 100 m of each target, and whether it is an outlier at its site.

    Outliers lie outside the skew-adjusted boxplot. They are flagged, and never left out.
    """
    rows = _survey_rows(connection, targets, each_item, filters, False)
    return Answers(SurveyAmount, in_name_order(rows))


def outliers(
    connection: sa.Connection,
    *targets: str,
    each_item: bool = False,
    **filters: Unpack[AmountFilters],
) -> Answers[SurveyAmount]:
    """The rows of `series` that are outliers."""
    rows = _survey_rows(connection, targets, each_item, filters, True)
    return Answers(SurveyAmount, in_name_order(rows))


def _survey_rows(
    connection: sa.Connection,
    targets: Sequence[str],
    each_item: bool,
    filters: AmountFilters,
    only_flagged: bool,
) -> Iterator[SurveyAmount]:
    scope = Scope(connection, "site", filters)
    chosen = scope.targets(targets, each_item, "macro")
    for pool, areas in scope.pools(whole=False):
        per_100m, _, looked, by_site = _series(pool, chosen)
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

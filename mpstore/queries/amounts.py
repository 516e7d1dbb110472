"""How much litter there is: per 100 m, by item, and against the EU threshold."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Unpack

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import threshold
from mpstore.analysis.types import DEFAULT_LEVEL, Ints
from mpstore.answers.columns import Answers
from mpstore.answers.litter import Litter, ThresholdStatus, TopItem
from mpstore.answers.parts import Place
from mpstore.errors import Refusal
from mpstore.posteriors.abundance import estimate_of
from mpstore.posteriors.density import Densities, effort
from mpstore.posteriors.surveys import Surveys
from mpstore.queries.places import checked_level, in_name_order
from mpstore.queries.scope import Area, Filters, Scope
from mpstore.records import items
from mpstore.records.kinds import checked

# The threshold was set on 100 m surveys; the protocol's 10 m ones are left out.
_SHORT_SURVEY_M = 10
_STATUS = {None: "too few surveys", True: "under threshold", False: "over threshold"}


def surveyed(surveys: Surveys, areas: Sequence[Area]) -> Iterator[tuple[Place, Ints]]:
    """Each place that has surveys, with their numbers."""
    by_site, numbers = surveys.by_site(), np.arange(len(surveys))
    for place, sites in areas:
        if parts := [numbers[by_site[site]] for site in sites if site in by_site]:
            yield place, np.concatenate(parts)


def litter(
    connection: sa.Connection,
    *targets: str,
    length_m: float | None = None,
    each_item: bool = False,
    by: str = "site",
    level: float = DEFAULT_LEVEL,
    **filters: Unpack[Filters],
) -> Answers[Litter]:
    """Items per 100 m of each target (by default, macro), from the surveys that have a length.

    With `length_m`, it also gives what the next survey of that length is likely to find.
    """
    checked_level(level)
    length_m = checked("length_m", length_m)
    rows = []
    scope = Scope(connection, by, filters)
    chosen = scope.targets(targets, each_item, "macro")
    for pool, areas in scope.pools():
        densities = Densities(pool.surveys, chosen)
        wanted = [
            (place, (numbers, column))
            for place, numbers in surveyed(pool.surveys, areas)
            for column in range(len(chosen))
            if densities.has_surveys((numbers, column))
        ]
        fitted = densities.fit(cell for _, cell in wanted)
        for (place, (_, column)), posterior in zip(wanted, fitted, strict=True):
            target, samples, next_survey = chosen[column], posterior.samples, None
            if length_m is not None:
                next_survey = estimate_of(posterior.predictive(length_m / 100, level))
            per_100m = estimate_of(posterior.interval(level))
            figures = (*effort(samples), per_100m, samples.prior_centre, next_survey)
            rows.append(Litter(place, target.name, target.description, *figures))
    unasked = ["next_survey"] if length_m is None else []
    return Answers(Litter, in_name_order(rows), by=by, without=unasked)


def top_items(
    connection: sa.Connection, number: int = 10, *, by: str = "site", **filters: Unpack[Filters]
) -> Answers[TopItem]:
    """Each place's most common items, by the number counted. Sub-items are in their parents."""
    if number < 1:
        raise Refusal("--top must be 1 or more.")
    rows = []
    scope = Scope(connection, by, filters)
    each = [item for item in scope.vocabulary.each_item() if items.in_total(item.name)]
    for pool, areas in scope.pools(whole=False):
        counts, looked = pool.surveys.counts(each)
        for place, numbers in surveyed(pool.surveys, areas):
            totals = counts[numbers].sum(axis=0)
            ranked = np.argsort(-totals, kind="stable")[: min(number, np.count_nonzero(totals))]
            for rank, column in enumerate(ranked.tolist(), 1):
                row = TopItem(
                    place,
                    each[column].name,
                    each[column].description,
                    rank=rank,
                    items=int(totals[column]),
                    percent_of_items=float(100 * totals[column] / totals.sum()),
                    surveys=int(looked[numbers, column].sum()),
                    found=int(np.count_nonzero(counts[numbers, column])),
                )
                rows.append(row)
    return Answers(TopItem, in_name_order(rows), by=by)


def assess(
    connection: sa.Connection, *, by: str = "region", **filters: Unpack[Filters]
) -> Answers[ThresholdStatus]:
    """Each region's median macro litter per 100 m, against the EU threshold of 20.

    It needs 40 surveys in the six years up to `until`, or else up to the region's latest. Clean-up
    events, and surveys of 10 m or less or of unknown length, are left out.
    """
    rows = []
    scope = Scope(connection, by, filters)
    macro = scope.vocabulary.target("macro")
    for pool, areas in scope.pools(whole=False):
        surveys = pool.surveys
        per_100m = surveys.counts([macro])[0][:, 0] * 100 / surveys.length_m
        monitoring = np.array([row["event"] != "clean-up" for row in surveys.rows], dtype=bool)
        eligible = monitoring & (surveys.length_m > _SHORT_SURVEY_M)
        for place, numbers in surveyed(surveys, areas):
            used = numbers[eligible[numbers]]
            if len(used):
                end = scope.selection.until or dt.date.fromordinal(surveys.day[used].max())
                used = used[surveys.day[used] > _period_start(end)]
            result = threshold.assess(surveys.site[used], per_100m[used])
            dates = [surveys.rows[n]["date"] for n in used]
            row = ThresholdStatus(
                place,
                surveys=int(result.surveys),
                sites=int(result.sites),
                median_per_100m=result.median_per_100m,
                status=_STATUS[result.meets_threshold],
                more_surveys_needed=int(result.more_surveys_needed),
                probability_under=result.probability_under,
                first_date=min(dates, default=None),
                last_date=max(dates, default=None),
                surveys_left_out=len(numbers) - len(used),
            )
            rows.append(row)
    return Answers(ThresholdStatus, in_name_order(rows), by=by)


def _period_start(end: dt.date) -> int:
    """The day before the period that ends on this one."""
    day = 28 if (end.month, end.day) == (2, 29) else end.day
    return end.replace(year=end.year - threshold.PERIOD_YEARS, day=day).toordinal()

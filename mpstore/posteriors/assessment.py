"""Each region's macro litter against the EU threshold, as `assess` gives it and as it is stored."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import threshold
from mpstore.analysis.types import Floats, Ints
from mpstore.answers.litter import ThresholdStatus
from mpstore.answers.parts import Place
from mpstore.database import schema, stored
from mpstore.database.comparable import unfit
from mpstore.database.rows import Row, among, fetch
from mpstore.database.targets import Target
from mpstore.posteriors.pools import nested_regions
from mpstore.posteriors.surveys import (
    BEFORE_THE_PERIOD,
    Selection,
    Surveys,
    count_reasons,
    first_reasons,
    in_words,
)

_STATUS = {None: "too few surveys", True: "under threshold", False: "over threshold"}


class Period(NamedTuple):
    """Both are None where no survey can be used."""

    start: dt.date | None
    end: dt.date | None


def period_of(connection: sa.Connection, selection: Selection) -> Period:
    """The six years up to `until`, or else up to the store's latest survey that can be used."""
    surveys, results = schema.surveys, stored.survey_results
    latest = (
        sa.select(surveys.c.date)
        .join(results)
        .where(*selection.conditions(surveys))
        .where(unfit(selection.include) == 0, results.c.macro.is_not(None))
        .order_by(surveys.c.date.desc())
        .limit(1)
    )
    end = selection.until or connection.scalar(latest)
    return Period(end and max(threshold.period_start(end), selection.since or dt.date.min), end)


class MacroLitter(NamedTuple):
    """Some surveys' macro litter. `reason` says why one is left out, whatever the period."""

    site_id: Ints
    day: Ints
    per_100m: Floats
    reason: Ints

    @classmethod
    def counted(cls, surveys: Surveys, macro: Target) -> Self:
        counts, looked = surveys.counts_of(macro)
        reason = first_reasons(surveys.unfit, looked, surveys.counting.on_old_form)
        return cls(surveys.site_id, surveys.day, counts * 100 / surveys.length_m, reason)

    @classmethod
    def as_stored(cls, connection: sa.Connection, site_ids: Collection[int]) -> Self:
        """For a write that moves the period. Counting every pool again would take too long."""
        own, results = schema.surveys.c, stored.survey_results
        columns = (own.site_id, unfit(), results.c.on_old_form, results.c.macro, own.length_m)
        query = sa.select(own.date, *columns).join(results).where(among(own.site_id, site_ids))
        dates, *values = list(zip(*connection.execute(query).all(), strict=True)) or [()] * 6
        site_id, why, on_old_form, macro, length_m = np.array(values, dtype=float)
        reason = first_reasons(why.astype(np.int64), ~np.isnan(macro), on_old_form > 0)
        day = np.fromiter(map(dt.date.toordinal, dates), np.int64)
        return cls(site_id.astype(np.int64), day, macro * 100 / length_m, reason)

    def reasons(self, numbers: Ints, period: Period) -> Ints:
        reason = self.reason[numbers]
        is_earlier = self.day[numbers] < (period.start or dt.date.max).toordinal()
        return np.where((reason == 0) & is_earlier, BEFORE_THE_PERIOD, reason)

    def status(self, place: Place, numbers: Ints, period: Period) -> ThresholdStatus:
        reasons = self.reasons(numbers, period)
        used = numbers[reasons == 0]
        result, days = threshold.assess(self.site_id[used], self.per_100m[used]), self.day[used]
        return ThresholdStatus(
            place,
            int(result.surveys),
            int(result.sites),
            result.median_per_100m,
            _STATUS[result.meets_threshold],
            int(result.more_surveys_needed),
            result.probability_under,
            dt.date.fromordinal(int(days.min())) if len(days) else None,
            dt.date.fromordinal(int(days.max())) if len(days) else None,
            *period,
            *in_words(count_reasons(reasons)),
        )


def assessment_rows(
    connection: sa.Connection,
    pools: Mapping[int, Sequence[Row]],
    counted: Mapping[int, MacroLitter],
) -> list[Row]:
    """Every region's row. Outside the pools just `counted`, only the period can have moved one."""
    table, period = stored.assessments, period_of(connection, Selection())
    before = {(row["pool_id"], row["region"]): row for row in fetch(connection, table.select())}
    rows, stale = [], []
    for pool_id, sites in pools.items():
        for path, members in nested_regions(sites).items():
            row = before.get((pool_id, path))
            if pool_id in counted or (row and not _has_same_surveys(row, period)):
                stale.append((pool_id, path, [sites[n]["id"] for n in members]))
            elif row:
                rows.append(row | {"period_start": period.start, "period_end": period.end})
    uncounted = {site for pool_id, _, ids in stale if pool_id not in counted for site in ids}
    others = MacroLitter.as_stored(connection, uncounted)
    for pool_id, path, site_ids in stale:
        amounts = counted.get(pool_id, others)
        if len(numbers := np.flatnonzero(np.isin(amounts.site_id, site_ids))):
            status = amounts.status(Place("region", path), numbers, period)
            figures = {c.name: getattr(status, c.name) for c in table.c if not c.primary_key}
            rows.append({"pool_id": pool_id, "region": path, **figures})
    return rows


def _has_same_surveys(row: Row, period: Period) -> bool:
    """Whether the period now starts no earlier than it did, and by the region's first survey."""
    was, now = (start or dt.date.max for start in (row["period_start"], period.start))
    return bool(was <= now <= (row["first_date"] or dt.date.max))

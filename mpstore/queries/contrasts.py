"""One group's typical beach against another's: by a tag, or before and after a date."""

import datetime as dt
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from mpstore.analysis import mixed, mixed_records
from mpstore.analysis.abundance import Samples, patchy_posteriors
from mpstore.analysis.mixed_records import Ratio, Unanswered
from mpstore.analysis.ratio import ratio
from mpstore.answers.across import Contrast
from mpstore.answers.columns import Answers
from mpstore.database import lookup
from mpstore.errors import Refusal, some_of
from mpstore.posteriors.pools import NO_REGION_NAME
from mpstore.queries.observations import (
    Grouping,
    Groups,
    Observation,
    Value,
    blanks_of,
    numbered,
    of_samples,
    of_scope,
    records_of,
    require_alike,
    with_blanks,
)
from mpstore.queries.samples import Asked
from mpstore.queries.scope import AmountFilters, Scope, checked_period
from mpstore.queries.typical import limited, slope_of
from mpstore.records.conditions import value_key
from mpstore.records.kinds import QUADRANT, SURVEY
from mpstore.records.names import name_key
from mpstore.records.words import counted

_ONE_SIDED = "Where only one side has blanks, they are not taken off, and may explain a difference."


@dataclass
class Subject:
    """What is compared: a litter target, or else microplastics."""

    connection: sa.Connection
    target: str | None
    filters: AmountFilters
    per: str | None
    allow_mixed: bool
    remarks: list[str] = field(default_factory=list)

    def load(self, region: str | None, site: str | None = None) -> list[Observation]:
        """Samples loaded later are in the measure of the first."""
        if self.target is None:
            since, until = checked_period(self.filters)
            period = (since or dt.date.min, until or dt.date.max) if since or until else None
            campaign, where = self.filters.get("campaign"), self.filters.get("where")
            asked = Asked(site, campaign, region, where, self.allow_mixed, period)
            rows, measure = of_samples(self.connection, asked, self.per)
            self.per = measure.key if rows else self.per
            return rows
        scope = Scope(self.connection, "all", self.filters | {"region": region, "site": site})
        _, rows, remarks = of_scope(scope, scope.vocabulary.target(self.target))
        self.remarks += remarks
        return rows

    def has_blanks(self, rows: Sequence[Observation]) -> bool:
        """On every side. To take them off only one would pass for a difference."""
        having = {bool(row.blanks) for row in rows}
        if len(having) > 1 and _ONE_SIDED not in self.remarks:
            self.remarks.append(_ONE_SIDED)
        return having == {True}

    def row(
        self,
        naming: tuple[str, Value, Value],
        rows: Sequence[Observation],
        result: Ratio | Unanswered,
        corrected: bool,
    ) -> Contrast:
        answer = None if isinstance(result, Unanswered) else result
        return Contrast(
            *naming,
            self.target,
            control=None,
            sites=len({row.site_id for row in rows}),
            blank_corrected=corrected,
            ratio=limited(answer.estimate) if answer else None,
            probability_lower=answer.probability_lower if answer else None,
            unanswered=result.value if isinstance(result, Unanswered) else None,
        )

    def answer(self, rows: Sequence[Contrast]) -> Answers[Contrast]:
        lacking = ["target" if self.target is None else "blank_corrected"]
        lacking += [] if any(row.control for row in rows) else ["control"]
        answer = Answers(Contrast, rows, without=lacking)
        answer.remarks += self.remarks
        return answer


def by_value(subject: Subject, by: str, reference: str | None, level: float) -> Answers[Contrast]:
    grouping = Grouping(subject.connection, SURVEY if subject.target else QUADRANT, by)
    groups = grouping.of(subject.load(subject.filters.get("region")))
    if grouping.is_place:
        groups = _side_by_side(subject.connection, groups, reference)
    if len(groups) < 2:
        found = f'only "{next(iter(groups))}"' if groups else "none"
        advice = "" if groups or subject.target else " For litter, give --target."
        raise Refusal(f"Two values of {by} are needed, and these records have {found}.{advice}")
    values = list(groups)
    # By default the first that can be told from its site, so that the others can be answered.
    able = [value for value in values if len({row.site_id for row in groups[value]}) > 1]
    first = _place_of(str((able or values)[0]) if reference is None else reference, values, by)
    is_of_method = grouping.name in ("mesh", "mesh_um", "depth", "depth_cm")
    for own in groups.values() if is_of_method else [numbered(groups.values())[0]]:
        require_alike(own)
    subject.remarks += grouping.remarks()
    return against(subject, grouping.name, groups, grouping.fit(groups), values[first], level)


def against(
    subject: Subject,
    by: str,
    groups: Groups,
    fit: mixed.RatesFit | Unanswered,
    reference: Value,
    level: float,
) -> Answers[Contrast]:
    rows, first = [], list(groups).index(reference)
    for number, value in enumerate(groups):
        if number != first:
            both = groups[value] + groups[reference]
            corrected = subject.has_blanks(both)
            if isinstance(fit, Unanswered):
                result: Ratio | Unanswered = fit
            else:
                result = (fit if corrected else fit.uncorrected()).ratio(number, first, level)
            rows.append(subject.row((by, value, reference), both, result, corrected))
    return subject.answer(rows)


def change(subject: Subject, day: dt.date, control: str | None, level: float) -> Answers[Contrast]:
    own = subject.load(subject.filters.get("region"))
    others = [] if control is None else subject.load(control)
    # Where one region lies in the other, the smaller keeps its sites.
    shared = {row.site_id for row in own} & {row.site_id for row in others}
    if len(own) > len(others):
        own = [row for row in own if row.site_id not in shared]
    else:
        others = [row for row in others if row.site_id not in shared]
    if undated := sum(row.date is None for row in own + others):
        subject.remarks.append(f"Left out for having no date: {counted(undated, 'quadrant')}.")
    sides: list[list[Observation]] = []
    for where, found in [("", own), *([(" in the control alone", others)] if control else [])]:
        for when, is_after in ((f"before {day}", False), (f"from {day} on", True)):
            sides.append([row for row in found if row.date and (row.date >= day) == is_after])
            if not sides[-1]:
                what = "survey that can be used" if subject.target else "counted quadrant"
                advice = "" if found or subject.target else " For litter, give --target."
                raise Refusal(f"There is no {what}{where} {when}.{advice}")
    lent: set[str] = set()
    rows, numbers = numbered([with_blanks(side, lent) for side in sides])
    subject.remarks += lent
    require_alike(rows)
    blanks = blanks_of(rows) if subject.has_blanks(rows) else None
    result = mixed.change(
        records_of(rows),
        [number % 2 for number in numbers],
        control=[number > 1 for number in numbers] if control else None,
        seasons=[row.season for row in rows],
        blanks=blanks,
        level=level,
    )
    if not control:
        subject.remarks += _earlier_trend(sides[0], day, level)
    row = subject.row(("date", f"from {day}", "before"), rows, result, bool(blanks))
    return subject.answer([replace(row, control=control)])


def _earlier_trend(rows: Sequence[Observation], day: dt.date, level: float) -> Iterator[str]:
    """A steady fall gives a clear change across any date at all."""
    if isinstance(slope := slope_of(rows, level), Unanswered):
        return
    low, point, high = slope.percent_per_year
    if point is not None and not low <= 0 <= high:
        yield (
            f"It was already {'falling' if point < 0 else 'rising'} before {day}, by"
            f" {abs(point):.0f}% a year ({low:+.0f}% to {high:+.0f}%). That alone would give a"
            " change across any date. Compare fewer years with --since and --until, or add a"
            " --control."
        )


def two_sides(
    subject: Subject, sites: Sequence[str], campaigns: Sequence[str], level: float
) -> Answers[Contrast]:
    """For litter: two sites or two campaigns at one, each with its own figure, as in `litter`."""
    names, sides = [], []
    for side in (0, -1):
        site = lookup.site(subject.connection, sites[side])["name"]
        campaign = campaigns[side] if campaigns else None
        names.append(f"{site} in {campaign}" if campaign else site)
        own_filters = subject.filters | {"campaign": campaign}
        sides.append(replace(subject, filters=own_filters).load(None, site))
    if name_key(names[0]) == name_key(names[1]):
        raise Refusal("Give two sites, or one with --campaign twice.")
    for name, own in zip(names, sides, strict=True):
        if not own:
            raise Refusal(f"{name} has no survey that gives a figure per 100 m of that.")
    rows, naming = sides[0] + sides[1], ("site", names[1], names[0])
    if not any(row.found for row in rows):
        return subject.answer([subject.row(naming, rows, Unanswered.NOTHING_FOUND, False)])
    first, second = patchy_posteriors(
        [Samples([r.found for r in own], [r.exposure for r in own]) for own in sides]
    )
    result = ratio(first, second, level)
    (low, point, high), lower = result.interval, float(result.probability_lower)
    estimate = mixed_records.Estimate(low, point, high)
    if not any(row.found for row in sides[0]):
        estimate = mixed_records.Estimate(low, None, math.inf)
    elif not any(row.found for row in sides[1]):
        estimate = mixed_records.Estimate(0, None, high)
    return subject.answer([subject.row(naming, rows, Ratio(estimate, lower, len(sites)), False)])


def _side_by_side(connection: sa.Connection, regions: Groups, reference: str | None) -> Groups:
    """Those at the reference's level, or else at the highest that has several."""
    regions = {path: own for path, own in regions.items() if path != NO_REGION_NAME}
    depths = sorted(str(path).count("/") for path in regions)
    depth = next((one for one in depths if depths.count(one) > 1), 0)
    if reference is not None:
        depth = lookup.region(connection, reference)["path"].count("/")
    return {path: own for path, own in regions.items() if str(path).count("/") == depth}


def _place_of(reference: str, values: Sequence[Value], by: str) -> int:
    for number, value in enumerate(values):
        if value_key(reference) == value_key(value):
            return number
    for number, value in enumerate(values):
        if f"/{name_key(str(value))}".endswith(f"/{name_key(reference)}"):
            return number
    raise Refusal(f'No {by} here is "{reference}". There are: {some_of(map(str, values), 20)}.')

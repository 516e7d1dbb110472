"""The typical beach of each region, season or other group: its rate, trend or shares."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import mixed, mixed_records
from mpstore.analysis.mixed_records import Unanswered
from mpstore.analysis.selection import Weighted
from mpstore.analysis.types import Floats, Interval, Ints
from mpstore.answers.across import Typical
from mpstore.answers.columns import Answers
from mpstore.answers.parts import Estimate, grouped_by
from mpstore.database import lookup
from mpstore.database.targets import Target
from mpstore.posteriors.abundance import estimate_of
from mpstore.posteriors.classes import load_classes
from mpstore.posteriors.pools import Pool
from mpstore.posteriors.visits import Visit, weigh_together
from mpstore.queries.left_out import LeftOut
from mpstore.queries.observations import (
    Grouping,
    Groups,
    Observation,
    Value,
    of_sample,
    of_samples,
    of_surveys,
    records_of,
    require_alike,
)
from mpstore.queries.places import name_order
from mpstore.queries.samples import Asked, visits_asked
from mpstore.queries.scope import Scope, surveyed
from mpstore.records.appearance import class_key
from mpstore.records.kinds import QUADRANT, SURVEY
from mpstore.records.measures import Measure

type _Fit = mixed.RatesFit | mixed.SharesFit | Unanswered

_OF_BLANKS = ("corrected", "above_blanks")


def limited(estimate: mixed_records.Estimate) -> Estimate[float | None]:
    """What has no limit is None."""
    point = math.nan if estimate.point is None else estimate.point
    return estimate_of(Interval(estimate.low, point, estimate.high))


def abundance(
    connection: sa.Connection, asked: Asked, by: str, per: str | None, level: float
) -> Answers[Typical]:
    grouping = Grouping(connection, QUADRANT, by, asked.site or asked.region)
    samples, measure = of_samples(connection, asked, per)
    return abundance_of(grouping, _within(connection, asked, grouping, samples), measure, level)


def abundance_of(
    grouping: Grouping, groups: Groups, measure: Measure, level: float, fit: _Fit | None = None
) -> Answers[Typical]:
    """`fit` is of all the groups together, if it is already made."""
    rows = _rows(grouping.sets(groups), lambda own: fit or grouping.fit(own), level, measure.key)
    headings = {"value": grouping.heading, "samples": "quadrants", "found": "particles"}
    headings |= {"estimate": measure.column, "corrected": f"corrected_{measure.column}"}
    has_blanks = any(sample.blanks for own in groups.values() for sample in own)
    lacking = ["target", "name", "length_m", *([] if has_blanks else _OF_BLANKS)]
    answer = Answers(Typical, rows, without=lacking, headings=headings)
    answer.remarks += grouping.remarks()
    return answer


def litter(scope: Scope, by: str, targets: Sequence[Target], level: float) -> Answers[Typical]:
    grouping, left_out = Grouping(scope.connection, SURVEY, by), LeftOut(targets)
    placed: list[tuple[list[str], Typical]] = []
    for pool, areas in scope.pools(whole=False):
        left_out.add(pool.surveys, areas, pool.surveys.counts(targets)[1])
        for place, numbers in surveyed(pool.surveys, areas):
            for target in targets:
                own = of_surveys(pool, target, numbers)
                groups: Groups = (
                    {place.name: own} if grouping.is_place and own else grouping.of(own)
                )
                placed += (
                    (name_order(place), replace(row, target=target.name, name=target.description))
                    for row in _rows(grouping.sets(groups), grouping.fit, level, "100m")
                )
    headings = {"value": grouping.heading, "samples": "surveys", "found": "items"}
    answer = Answers(
        Typical,
        (row for _, row in sorted(placed, key=lambda pair: pair[0])),
        without=["unit", *_OF_BLANKS],
        headings=headings | {"estimate": "per_100m"},
    )
    answer.remarks += [*left_out.remarks(), *grouping.remarks()]
    return answer


def yearly_change(
    pool: Pool, target: Target, numbers: Ints, level: float
) -> tuple[Estimate[float | None] | None, str | None]:
    """In percent, or else why there is none."""
    slope = slope_of(of_surveys(pool, target, numbers), level)
    if isinstance(slope, Unanswered):
        return None, slope.value
    return limited(slope.percent_per_year), None


def slope_of(rows: Sequence[Observation], level: float) -> mixed_records.Slope | Unanswered:
    days = np.array([row.date for row in rows], dtype="datetime64[D]")
    years = days.astype("datetime64[Y]")
    times = 1970 + years.astype(int) + (days - years).astype(int) / 366
    return mixed.slope(records_of(rows), times, [row.season for row in rows], level)


def composition(
    connection: sa.Connection, asked: Asked, by: str, of: str, edges: Sequence[float], level: float
) -> Answers[Typical]:
    grouping = Grouping(connection, QUADRANT, by, asked.site or asked.region)
    visits = visits_asked(connection, asked)
    owners = {q.id: visit for visit in visits for q in visit.quadrants}
    samples = [of_sample(visit, q, 1) for visit in visits for q in visit.quadrants]
    described: dict[Value, list[tuple[Observation, _Described]]] = {}
    for value, own in _within(connection, asked, grouping, samples).items():
        parts = grouped_by(own, lambda row: owners[row.id].id)
        only = [owners[rows[0].id].only({row.id for row in rows}) for rows in parts.values()]
        found = _described(connection, only, of, edges)
        described[value] = [(parts[key][0], classes) for key, classes in found.items()]

    totals: dict[str, int] = defaultdict(int)
    spelling: dict[str, str] = {}
    for classes in (classes for own in described.values() for _, classes in own):
        for name, (particles, _) in classes.items():
            totals[spelling.setdefault(class_key(of, name), name)] += particles
    rows: list[Typical] = []
    for name in sorted(filter(totals.get, totals), key=lambda name: -totals[name]):
        groups, particles_of = _of_class(described, of, name)
        rows += (
            replace(row, target=name, found=particles_of[row.value])
            for row in _rows(grouping.sets(groups), grouping.fit_shares, level, "share")
        )
    order = list(described)
    answer = Answers(
        Typical,
        sorted(rows, key=lambda row: order.index(row.value)),
        without=["name", "samples", "length_m", "unit", *_OF_BLANKS],
        headings={
            "value": grouping.heading,
            "target": of,
            "found": "identified",
            "estimate": "share",
        },
    )
    answer.remarks += grouping.remarks()
    return answer


# By class: a visit's particles of it, and what they are worth in each of its quadrants.
type _Described = dict[str, tuple[int, Floats]]


def _described(
    connection: sa.Connection, visits: Sequence[Visit], of: str, edges: Sequence[float]
) -> dict[int, _Described]:
    """By visit id."""
    if of == "polymer":
        weigh_together(visits)
        return {
            visit.id: _by_class({n: visit.by_category[n] for n in visit.categories}, visit.weighted)
            for visit in visits
            if visit.weighted
        }
    classes = load_classes(connection, visits, of, edges)
    return {one.visit.id: _by_class(one.totals, one.weighted) for one in classes}


def _by_class(totals: Mapping[str, int], particles: Weighted) -> _Described:
    """Scaled to the visit's own shares, which allow for fractions and for uneven identification."""
    tallies = particles.tallies[particles.tallies.any(axis=1)]
    wanted = particles.by_quadrant.sum(axis=0) * tallies.sum()
    scaled = tallies * wanted / np.maximum(tallies.sum(axis=0), 1e-300)
    return {name: (n, own) for (name, n), own in zip(totals.items(), scaled.T, strict=False)}


def _of_class(
    described: Mapping[Value, list[tuple[Observation, _Described]]], of: str, name: str
) -> tuple[Groups, dict[Value, int]]:
    groups: Groups = defaultdict(list)
    totals: dict[Value, int] = defaultdict(int)
    for value, own in described.items():
        for row, classes in own:
            wholes = np.sum([counts for _, counts in classes.values()], axis=0)
            alike = (v for n, v in classes.items() if class_key(of, n) == class_key(of, name))
            particles, counts = next(alike, (0, 0 * wholes))
            pairs = zip(counts.tolist(), wholes.tolist(), strict=True)
            groups[value] += (row._replace(found=n, exposure=whole) for n, whole in pairs if whole)
            totals[value] += particles
    return groups, totals


def _within(
    connection: sa.Connection, asked: Asked, grouping: Grouping, samples: list[Observation]
) -> Groups:
    """Without the regions above the one asked for, as only a part of each is here."""
    groups = grouping.of(samples)
    if asked.region is not None and grouping.name == "region":
        path = lookup.region(connection, asked.region)["path"]
        groups = {name: own for name, own in groups.items() if lookup.is_within(str(name), path)}
    for value, own in groups.items():
        require_alike(own, f" of {value}")
    return groups


def _rows(
    sets: Sequence[Groups], fitting: Callable[[Groups], _Fit], level: float, unit: str
) -> Iterator[Typical]:
    for groups in sets:
        fit = fitting(groups)
        for number, (value, own) in enumerate(groups.items()):
            raw = net = fit if isinstance(fit, Unanswered) else fit.typical(number, level)
            if isinstance(fit, mixed.RatesFit) and own[0].blanks:
                raw = fit.uncorrected().typical(number, level)
            yield _row(value, own, unit, raw, net)


def _row(
    value: Value,
    rows: list[Observation],
    unit: str,
    raw: mixed_records.Typical | Unanswered,
    net: mixed_records.Typical | Unanswered,
) -> Typical:
    answer = None if isinstance(net, Unanswered) else net
    low, high = (answer and answer.beaches) or (None, None)
    return Typical(
        value,
        target=None,
        name=None,
        sites=len({row.site_id for row in rows}),
        samples=len(rows),
        length_m=round(100 * math.fsum(row.exposure for row in rows), 6),
        found=int(sum(row.found for row in rows)),
        unit=unit,
        mean=statistics.fmean(row.found / row.exposure for row in rows),
        estimate=None if isinstance(raw, Unanswered) else limited(raw.estimate),
        corrected=limited(answer.estimate) if answer and raw is not net else None,
        above_blanks=answer.above_blanks if answer else None,
        beaches_low=low,
        beaches_high=high,
        unanswered=net.value if isinstance(net, Unanswered) else None,
    )

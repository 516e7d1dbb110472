"""A report's microplastics: the visits of its period, with their results."""

import datetime as dt
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.analysis.threshold import period_start
from mpstore.answers.microplastics import Abundance, PolymerShare, VisitStatus
from mpstore.answers.parts import grouped_by
from mpstore.database import schema, stored, views
from mpstore.pictures.bars import comparable_sets, method_words
from mpstore.pictures.naming import renamed
from mpstore.posteriors.surveys import Selection
from mpstore.posteriors.visits import Sample, Visit
from mpstore.queries import estimates
from mpstore.queries.observations import Observation, of_sample
from mpstore.queries.samples import Asked, visits_asked
from mpstore.records.measures import Measure, shared_measures, unlike_methods
from mpstore.records.names import name_key
from mpstore.report.tags import Tags


class Alike(NamedTuple):
    """Visits that may be taken together: in one unit, and by one method."""

    rows: list[Abundance]
    visits: list[Visit]
    samples: list[Observation]
    # What tells them from the study's others, as in " (300 µm mesh)".
    method: str

    @property
    def measure(self) -> Measure:
        return self.rows[0].rates.measure


class Study:
    def __init__(
        self, connection: sa.Connection, asked: Asked, stated: Selection, names: Mapping[str, str]
    ) -> None:
        self._connection, self._names = connection, dict(names)
        date = schema.quadrants.c.date
        query = sa.select(date, sa.func.count()).select_from(
            views.NAMED_VISITS.join(schema.quadrants)
        )
        query = query.where(schema.quadrants.c["count"].is_not(None))
        by_day = connection.execute(asked.narrow(connection, query).group_by(date)).all()
        last = stated.until or dt.date.max
        latest = stated.until or max((day for day, _ in by_day if day), default=last)
        first = stated.since or period_start(latest)
        outside = {day: n for day, n in by_day if not (day and first <= day <= last)}
        is_cut = bool(stated.since or stated.until or any(outside))
        # The counted quadrants that are left out, for their dates or for having none.
        self.left_out = sum(outside.values()) if is_cut else 0
        self.asked = asked._replace(period=(first, last)) if is_cut else asked
        loaded = visits_asked(connection, self.asked)
        # A visit that has several units, meshes or depths is here once for each.
        self.visits = [part for visit in loaded for part in _by_method(visit)]
        self._keys = set(map(self._key, loaded))
        self._whole = {self._key(visit): visit for visit in self.visits if not visit.is_part}
        self._parts = [visit for visit in self.visits if visit.is_part]

    def _key(self, visit: Visit) -> tuple[str, str]:
        site: str = visit.row["site"]
        return self._names.get(site, site), visit.campaign["name"]

    def abundance_of(self, visit: Visit) -> Abundance:
        """Of a part, which has no stored result."""
        [row] = renamed(estimates.abundance_of(self._connection, [visit]), self._names)
        return row

    @cached_property
    def abundance(self) -> list[Abundance]:
        return [row for row, _ in self._results]

    @cached_property
    def _results(self) -> list[tuple[Abundance, Visit]]:
        rows = renamed(estimates.stored_abundance(self._connection, self.asked), self._names)
        pairs = [
            (row, visit) for row in rows if (visit := self._whole.get((row.site, row.campaign)))
        ]
        return pairs + [(self.abundance_of(visit), visit) for visit in self._parts if visit.counted]

    @cached_property
    def polymers(self) -> list[PolymerShare]:
        """Of several visits, only the polymers that were detected."""
        is_one = sum(bool(visit.identified) for visit in self.visits) == 1
        shown = sa.true() if is_one else stored.composition.c.detected
        rows = renamed(
            estimates.stored_composition(self._connection, self.asked, shown), self._names
        )
        parts = estimates.polymers_of([visit] for visit in self._parts if visit.identified)
        return [r for r in rows if (r.site, r.campaign) in self._whole] + renamed(
            parts, self._names
        )

    @cached_property
    def progress(self) -> list[VisitStatus]:
        """Also of the visits that are only planned, which have no dates yet."""
        rows = estimates.campaign_status(
            self._connection, self.asked.campaign, site=self.asked.site
        )
        here = sa.select(views.SITE).select_from(views.NAMED_VISITS)
        sites = set(self._connection.scalars(self.asked.narrow(self._connection, here)))
        return [
            row
            for row in renamed((row for row in rows if row.site in sites), self._names)
            if (row.site, row.campaign) in self._keys or not row.quadrants_collected
        ]

    @cached_property
    def sets(self) -> list[Alike]:
        """In each, a site's visits are in the order of time."""
        visit_of = {id(row): visit for row, visit in self._results}
        in_order = sorted(
            self.abundance, key=lambda row: (name_key(row.site), days_of(visit_of[id(row)])[:1])
        )
        sets, found = comparable_sets(in_order), []
        for rows in sets:
            visits, measure = [visit_of[id(row)] for row in rows], rows[0].rates.measure
            samples = [of_sample(v, q, q.exposure(measure)) for v in visits for q in v.counted]
            found.append(Alike(rows, visits, samples, method_words(rows) if sets[1:] else ""))
        return found

    @cached_property
    def tags(self) -> Tags:
        return Tags(self._connection, self.visits)


def days_of(visit: Visit) -> list[dt.date]:
    return sorted({sample.date for sample in visit.counted if sample.date})


def _by_method(visit: Visit) -> list[Visit]:
    if not (visit.counted and visit.not_pooled):
        return [visit]
    alike = grouped_by(visit.counted, lambda q: (shared_measures([q])[0], q.mesh_um))
    parts: list[list[Sample]] = []
    for own in alike.values():
        parts += grouped_by(own, lambda q: q.depth_cm).values() if unlike_methods(own) else [own]
    return [visit.only({sample.id for sample in own}) for own in parts]

"""A report's microplastics: the visits of its period, with their results."""

import datetime as dt
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.analysis.threshold import period_start
from mpstore.answers.microplastics import Abundance, OfVisit, PolymerShare, VisitStatus
from mpstore.answers.parts import grouped_by
from mpstore.database import schema, stored, views
from mpstore.pictures.bars import comparable_sets, method_words
from mpstore.pictures.naming import renamed
from mpstore.posteriors.surveys import Selection
from mpstore.posteriors.visits import Visit
from mpstore.queries import estimates
from mpstore.queries.labels import values_of
from mpstore.queries.observations import Observation, of_sample
from mpstore.queries.samples import Asked, batches_asked
from mpstore.records.kinds import QUADRANT
from mpstore.records.measures import Measure
from mpstore.records.words import value_in_words

# A tag with more values names samples rather than sorts them.
MOST_VALUES = 12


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
        by_day = connection.execute(asked.narrow(connection, query).group_by(date)).all()
        last = stated.until or max((day for day, _ in by_day if day), default=dt.date.max)
        first = stated.since or period_start(last)
        outside = {day: n for day, n in by_day if not (day and first <= day <= last)}
        is_cut = bool(stated.since or stated.until or any(outside))
        # The quadrants that are left out, for their dates or for having none.
        self.left_out = sum(outside.values()) if is_cut else 0
        self.asked = asked._replace(period=(first, last)) if is_cut else asked
        self.visits = [visit for some in batches_asked(connection, self.asked) for visit in some]
        self._by_key = {self._key(visit): visit for visit in self.visits}

    def _key(self, visit: Visit) -> tuple[str, str]:
        return self.site_of(visit), visit.campaign["name"]

    def site_of(self, visit: Visit) -> str:
        site: str = visit.row["site"]
        return self._names.get(site, site)

    def visit_of(self, row: OfVisit) -> Visit:
        return self._by_key[row.site, row.campaign]

    def _results[Row: OfVisit](
        self, saved: Sequence[Row], recompute: Callable[[Asked], Sequence[Row]]
    ) -> list[Row]:
        """The stored rows hold only for the visits that the period leaves whole."""
        whole = {key for key, visit in self._by_key.items() if not visit.is_part}
        rows = [row for row in renamed(saved, self._names) if (row.site, row.campaign) in whole]
        for visit in self.visits:
            if visit.is_part and not visit.not_pooled:
                own = self.asked._replace(site=visit.row["site"], campaign=visit.campaign["name"])
                rows += renamed(recompute(own), self._names)
        return rows

    @cached_property
    def abundance(self) -> list[Abundance]:
        return self._results(
            estimates.stored_abundance(self._connection, self.asked),
            lambda asked: estimates.abundance_of(self._connection, asked),
        )

    @cached_property
    def polymers(self) -> list[PolymerShare]:
        """Of several visits, only the polymers that were detected."""
        is_one = sum(bool(visit.identified) for visit in self.visits) == 1
        shown = sa.true() if is_one else stored.composition.c.detected
        return self._results(
            estimates.stored_composition(self._connection, self.asked, shown),
            lambda asked: estimates.polymers_of(self._connection, asked),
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
            if (row.site, row.campaign) in self._by_key or not row.quadrants_collected
        ]

    @cached_property
    def sets(self) -> list[Alike]:
        sets = comparable_sets(self.abundance)
        return [self._alike(rows, method_words(rows) if len(sets) > 1 else "") for rows in sets]

    def _alike(self, rows: list[Abundance], method: str) -> Alike:
        visits, measure = list(map(self.visit_of, rows)), rows[0].rates.measure
        samples = [of_sample(v, q, q.exposure(measure)) for v in visits for q in v.counted]
        return Alike(rows, visits, samples, method)

    @cached_property
    def tags(self) -> dict[str, dict[int, object]]:
        """Those with a few values: these by quadrant id, whether it has the tag or its site."""
        every = {name: values_of(self._connection, QUADRANT, name) for name in self._tag_names()}
        ids = [sample.id for visit in self.visits for sample in visit.counted]
        here = {name: {n: own[n] for n in ids if n in own} for name, own in every.items()}
        return {name: own for name, own in here.items() if 0 < len({*own.values()}) <= MOST_VALUES}

    def sampled_only(self, row: OfVisit) -> str:
        """Each tag, such as a zone, of which the visit has one value and its like several."""
        return ", ".join(self._sampled_only.get(self.visit_of(row).id, ()))

    @cached_property
    def _sampled_only(self) -> dict[int, list[str]]:
        only: dict[int, list[str]] = {}
        for name, values in self.tags.items():
            seen = {v.id: {values[q.id] for q in v.counted if q.id in values} for v in self.visits}
            is_usual = 2 * sum(len(own) > 1 for own in seen.values()) >= sum(
                map(bool, seen.values())
            )
            for visits in grouped_by(self.visits, self.site_of).values():
                if is_usual or len(set().union(*(seen[visit.id] for visit in visits))) > 1:
                    for key in (visit.id for visit in visits if len(seen[visit.id]) == 1):
                        only.setdefault(key, []).append(f"{name} {value_in_words(*seen[key])}")
        return only

    def _tag_names(self) -> Iterator[str]:
        own = schema.quadrants.c.tags, schema.sites.c.tags
        query = sa.select(*own).select_from(views.NAMED_VISITS.join(schema.quadrants)).distinct()
        texts = self._connection.execute(self.asked.narrow(self._connection, query))
        return iter(
            sorted({n for pair in texts for text in pair for n in json.loads(text or "{}")})
        )

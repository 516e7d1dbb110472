"""The records of a visit: one site in one microplastics campaign."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import batched
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from mpstore.analysis.selection import LabWork, Weighted, weigh
from mpstore.answers.parts import Place
from mpstore.database import lookup, schema
from mpstore.database.rows import Row, among, fetch, grouped
from mpstore.records import polymers
from mpstore.records.names import name_key

# Visits are loaded this many at a time, so that memory does not grow with the store.
_AT_ONCE = 2_000
# A column with more shapes than this holds descriptions. The rarer ones count as not recorded.
_MOST_SHAPES = 30


class Sample(NamedTuple):
    """A quadrant's row."""

    id: int
    label: str
    date: dt.date | None
    area_m2: float | None
    particles: int | None
    fraction_counted: float | None
    dry_mass_kg: float | None

    @property
    def fraction(self) -> float:
        return self.fraction_counted or 1.0


class PolymerTally(NamedTuple):
    quadrant_id: int | None  # None for the site's pool
    shape: str  # its key, or empty
    polymer: str
    particles: int


@dataclass
class Visit:
    row: Row  # with its site's name, region and position
    campaign: Row  # with its "blanks", and its own "categories" with their prior weights
    quadrants: list[Sample] = field(default_factory=list)
    tallies: list[PolymerTally] = field(default_factory=list)
    # Particles by quadrant id and shape's key, where a count was split by shape.
    shape_counts: dict[tuple[int, str], int] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.row['site']} in {self.campaign['name']}"

    @property
    def id(self) -> int:
        return int(self.row["id"])

    @property
    def place(self) -> Place:
        return Place("site", self.row["site"])

    @property
    def model(self) -> str:
        return self.campaign["model"] or "patchy"

    @cached_property
    def counted(self) -> list[Sample]:
        return [quadrant for quadrant in self.quadrants if quadrant.particles is not None]

    @cached_property
    def counts(self) -> list[int]:
        return [quadrant.particles or 0 for quadrant in self.counted]

    @property
    def particles(self) -> int:
        return sum(self.counts)

    @cached_property
    def categories(self) -> tuple[str, ...]:
        return tuple(self.campaign["categories"]) or polymers.CATEGORIES

    def category_of(self, polymer: str) -> str | None:
        """A plastic that the campaign does not tell apart is its OTHER, if it has one."""
        if polymer in self.categories:
            return polymer
        lumped = polymers.OTHER in self.categories and polymer != polymers.NOT_PLASTIC
        return polymers.OTHER if lumped else None

    @cached_property
    def analysed(self) -> Counter[int | None]:
        """Particles analysed, with or without a result, by quadrant id."""
        analysed: Counter[int | None] = Counter()
        for quadrant_id, _, polymer, count in self.tallies:
            if polymer != polymers.NOT_ANALYSED:
                analysed[quadrant_id] += count
        return analysed

    @cached_property
    def by_category(self) -> Counter[str]:
        """Particles with a usable result."""
        identified: Counter[str] = Counter()
        for _, _, polymer, count in self.tallies:
            if polymer not in polymers.WITHOUT_POLYMER:
                identified[self.category_of(polymer) or polymer] += count
        return identified

    @property
    def identified(self) -> int:
        return self.by_category.total()

    @cached_property
    def weighted(self) -> Weighted | None:
        """None until a particle is identified."""
        return weigh(self._lab_work()) if self.identified else None

    def _lab_work(self) -> LabWork:
        of_shape: Counter[str] = Counter()
        for (_, shape), count in self.shape_counts.items():
            of_shape[shape] += count
        for tally in self.tallies:
            of_shape[tally.shape] += tally.particles
        commonest = sorted(filter(None, of_shape), key=lambda shape: (-of_shape[shape], shape))
        shapes = {shape: n for n, shape in enumerate(commonest[:_MOST_SHAPES], 1)}
        rows: dict[int | None, int] = {quadrant.id: n for n, quadrant in enumerate(self.quadrants)}
        listed = np.zeros((len(rows) + 1, len(shapes) + 1, len(self.categories) + 1))
        for quadrant_id, shape, polymer, count in self.tallies:
            usable = polymer not in polymers.WITHOUT_POLYMER
            column = self.categories.index(self.category_of(polymer) or polymer) if usable else -1
            listed[rows.get(quadrant_id, -1), shapes.get(shape, 0), column] += count
        shape_counts = np.zeros((len(rows), len(shapes) + 1))
        for (quadrant_id, shape), count in self.shape_counts.items():
            if shape in shapes:
                shape_counts[rows[quadrant_id], shapes[shape]] = count
        counts = np.array([quadrant.particles for quadrant in self.quadrants], dtype=float)
        fractions = np.array([quadrant.fraction for quadrant in self.quadrants])
        return LabWork(listed[:-1], listed[-1], counts, fractions, shape_counts)


def visit_ids_of(connection: sa.Connection, campaign_ids: set[int]) -> set[int]:
    if not campaign_ids:
        return set()
    of_campaigns = among(schema.visits.c.campaign_id, campaign_ids)
    return set(connection.scalars(sa.select(schema.visits.c.id).where(of_campaigns)))


def load_visit(connection: sa.Connection, site: str | None, campaign: str) -> Visit:
    """By names. A site that the campaign has not reached yet, or none, has an empty visit."""
    site_row: Row = {"id": 0, "name": ""} if site is None else lookup.site(connection, site)
    campaign_row = lookup.campaign(connection, campaign)
    if visit := lookup.visit(connection, site_row, campaign_row):
        return _load(connection, [visit["id"]])[0]
    unvisited = dict.fromkeys(schema.visits.c.keys()) | {"id": 0, "site": site_row["name"]}
    return Visit(unvisited, _campaigns(connection, {campaign_row["id"]})[campaign_row["id"]])


def load_visits(connection: sa.Connection, ids: Iterable[int]) -> Iterator[Visit]:
    """Those of these visits that exist."""
    for visits in visit_batches(connection, ids):
        yield from visits


def visit_batches(connection: sa.Connection, ids: Iterable[int]) -> Iterator[list[Visit]]:
    for some in batched(sorted(ids), _AT_ONCE, strict=False):
        yield _load(connection, list(some))


def _load(connection: sa.Connection, ids: list[int]) -> list[Visit]:
    sites, quadrants, identifications = schema.sites, schema.quadrants, schema.identifications
    place = (sites.c.name.label("site"), schema.regions.c.path.label("region"))
    rows = fetch(
        connection,
        sa.select(schema.visits, *place, sites.c.latitude, sites.c.longitude)
        .select_from(schema.visits.join(sites).outerjoin(schema.regions))
        .where(among(schema.visits.c.id, ids))
        .order_by(schema.visits.c.id),
    )
    campaigns = _campaigns(connection, {row["campaign_id"] for row in rows})
    visits = {row["id"]: Visit(row, campaigns[row["campaign_id"]]) for row in rows}
    columns = ["count" if name == "particles" else name for name in Sample._fields]
    query = sa.select(*quadrants.c["visit_id", *columns]).where(among(quadrants.c.visit_id, ids))
    for visit_id, *values in connection.execute(
        query.order_by(*quadrants.c["visit_id", "id"])
    ).all():
        visits[visit_id].quadrants.append(Sample(*values))
    key = identifications.c["visit_id", "quadrant_id", "shape", "polymer"]
    query = sa.select(*key, sa.func.sum(identifications.c.count)).group_by(*key)
    for visit_id, quadrant_id, shape, polymer, count in connection.execute(
        query.where(among(identifications.c.visit_id, ids))
    ):
        tally = PolymerTally(quadrant_id, name_key(shape or ""), polymer, int(count))
        visits[visit_id].tallies.append(tally)
    if identified := [key for key, visit in visits.items() if visit.tallies]:
        classes = schema.class_counts
        query = sa.select(quadrants.c.visit_id, *classes.c["quadrant_id", "key", "count"])
        query = query.join_from(classes, quadrants).where(classes.c.kind == "shape")
        for visit_id, quadrant_id, shape, count in connection.execute(
            query.where(among(quadrants.c.visit_id, identified))
        ):
            visits[visit_id].shape_counts[quadrant_id, shape] = count
    return list(visits.values())


def _campaigns(connection: sa.Connection, ids: set[int]) -> dict[int, Row]:
    campaigns = lookup.by_id(connection, schema.campaigns, ids)
    blanks, categories = (
        grouped(fetch(connection, t.select().where(among(t.c.campaign_id, ids))), "campaign_id")
        for t in (schema.blanks, schema.campaign_polymers)
    )
    for campaign_id, campaign in campaigns.items():
        campaign["blanks"] = sorted(row["count"] for row in blanks.get(campaign_id, ()))
        stated = categories.get(campaign_id, ())
        campaign["categories"] = dict(sorted((r["polymer"], r["prior_weight"]) for r in stated))
    return campaigns

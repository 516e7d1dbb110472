"""The records of a visit: one site in one microplastics campaign."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.database import lookup, schema
from mpstore.database.rows import Row, among, fetch, grouped
from mpstore.records import polymers

# Visits are loaded this many at a time, so that memory does not grow with the store.
_AT_ONCE = 2_000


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


@dataclass
class Visit:
    row: Row  # with its site's name, region and position
    campaign: Row  # with its "blanks", and its own "categories" with their prior weights
    quadrants: list[Sample] = field(default_factory=list)
    # Particles by quadrant id (None for the site's pool) and polymer.
    tallies: dict[tuple[int | None, str], int] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.row['site']} in {self.campaign['name']}"

    @property
    def id(self) -> int:
        return int(self.row["id"])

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
        for (quadrant_id, polymer), count in self.tallies.items():
            if polymer != polymers.NOT_ANALYSED:
                analysed[quadrant_id] += count
        return analysed

    @property
    def identified(self) -> int:
        """Particles with a usable result."""
        unusable = polymers.WITHOUT_POLYMER
        return sum(n for (_, polymer), n in self.tallies.items() if polymer not in unusable)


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
    ordered = sorted(ids)
    for start in range(0, len(ordered), _AT_ONCE):
        yield _load(connection, ordered[start : start + _AT_ONCE])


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
    key = identifications.c["visit_id", "quadrant_id", "polymer"]
    query = sa.select(*key, sa.func.sum(identifications.c.count)).group_by(*key)
    for visit_id, quadrant_id, polymer, count in connection.execute(
        query.where(among(identifications.c.visit_id, ids))
    ):
        visits[visit_id].tallies[quadrant_id, polymer] = int(count)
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

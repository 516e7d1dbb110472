"""The records of a visit: one site in one microplastics campaign."""

import datetime as dt
import math
import statistics
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import batched
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.activity import each
from mpstore.analysis.abundance import Samples
from mpstore.analysis.selection import LabWork, Weighted, weigh_all
from mpstore.answers.parts import Place
from mpstore.database import lookup, schema
from mpstore.database.rows import Row, among, fetch, grouped
from mpstore.posteriors.controls import Controls
from mpstore.posteriors.lab_work import Tally, lab_work
from mpstore.records import polymers
from mpstore.records.appearance import class_key
from mpstore.records.measures import NO_SHARED_MEASURE, Measure, shared_measures, unlike_methods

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
    volume_l: float | None
    mesh_um: float | None
    depth_cm: float | None
    batch: str | None

    @property
    def fraction(self) -> float:
        return self.fraction_counted or 1.0

    def exposure(self, measure: Measure) -> float:
        """The amount that its count stands for."""
        return float(getattr(self, measure.field) * self.fraction)


@dataclass
class Visit:
    row: Row  # with its site's name, region and position
    campaign: Row  # with its "blanks", and its own "categories" with their prior weights
    quadrants: list[Sample] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    # Particles by quadrant id and shape's key, where a count was split by shape.
    shape_counts: Counter[tuple[int, str]] = field(default_factory=Counter)
    # Some of its quadrants were left out, so the particles of its pool speak for none.
    is_part: bool = False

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

    def only(self, quadrant_ids: Container[int]) -> Visit:
        kept = [quadrant for quadrant in self.quadrants if quadrant.id in quadrant_ids]
        if len(kept) == len(self.quadrants):
            return self
        ids = {quadrant.id for quadrant in kept}
        tallies = [tally for tally in self.tallies if tally.quadrant_id in ids]
        shapes = Counter({key: n for key, n in self.shape_counts.items() if key[0] in ids})
        return replace(self, quadrants=kept, tallies=tallies, shape_counts=shapes, is_part=True)

    @cached_property
    def measures(self) -> list[Measure]:
        return shared_measures(self.counted)

    @cached_property
    def samples(self) -> dict[Measure, Samples]:
        """In each of its measures: the counts, each with the amount that it stands for."""
        return {
            m: Samples(self.counts, [q.exposure(m) for q in self.counted]) for m in self.measures
        }

    @cached_property
    def unlike(self) -> str | None:
        """How its samples' methods differ."""
        named = {tally.quadrant_id for tally in self.tallies}
        used = [q for q in self.quadrants if q.particles is not None or q.id in named]
        return unlike_methods(used)

    @property
    def is_mixed(self) -> bool:
        return bool(self.unlike) and not self.campaign["allow_mixed"]

    @property
    def not_pooled(self) -> str | None:
        """Why it has no abundance, though it has counts."""
        if self.is_mixed:
            return f"different {self.unlike}"
        return None if self.measures else NO_SHARED_MEASURE

    @cached_property
    def blanks(self) -> tuple[int, ...]:
        """The counts of those that correct it."""
        controls: Controls = self.campaign["blanks"]
        return controls.counts(quadrant.batch for quadrant in self.counted)

    @property
    def handled(self) -> float:
        """How many average blanks' particles are in its counts. A dirtier batch adds more."""
        usual, dirtier = statistics.fmean(self.blanks), {}
        for batch in {quadrant.batch for quadrant in self.counted}:
            own = [row["count"] for row in self.campaign["blanks"].own([batch])]
            dirtier[batch] = statistics.fmean(own) / usual if own and usual else 1
        return math.fsum(quadrant.fraction * dirtier[quadrant.batch] for quadrant in self.counted)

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
        """None until a particle is identified. For many visits, call `weigh_together` first."""
        weigh_together([self])
        return self.weighted

    def _lab_work(self) -> LabWork:
        tallies = [
            tally
            if tally.label in self.categories or tally.label in polymers.WITHOUT_POLYMER
            else tally._replace(label=self.category_of(tally.label) or tally.label)
            for tally in self.tallies
        ]
        return lab_work(self.quadrants, tallies, self.shape_counts, self.categories)


def weigh_together(visits: Iterable[Visit]) -> None:
    """Work out each one's `weighted`, far quicker than one by one."""
    waiting = [visit for visit in visits if "weighted" not in vars(visit)]
    usable = [visit for visit in waiting if visit.identified and not visit.is_mixed]
    weighed = weigh_all([visit._lab_work() for visit in usable])
    for visit in waiting:
        visit.weighted = None
    for visit, found in zip(usable, weighed, strict=True):
        visit.weighted = found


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
    batches = list(batched(sorted(ids), _AT_ONCE, strict=False))
    for some in each("Working through the microplastics", batches):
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
    for row in connection.execute(query.order_by(*quadrants.c["visit_id", "id"])).all():
        visits[row[0]].quadrants.append(Sample._make(row[1:]))
    shape_key = cache(partial(class_key, "shape"))
    key = identifications.c["visit_id", "quadrant_id", "shape", "polymer"]
    query = sa.select(*key, sa.func.sum(identifications.c.count)).group_by(*key)
    for visit_id, quadrant_id, shape, polymer, count in connection.execute(
        query.where(among(identifications.c.visit_id, ids))
    ).all():
        tally = Tally(quadrant_id, shape_key(shape), polymer, int(count))
        visits[visit_id].tallies.append(tally)
    if identified := [key for key, visit in visits.items() if visit.tallies]:
        classes = schema.class_counts
        query = sa.select(quadrants.c.visit_id, *classes.c["quadrant_id", "key", "count"])
        query = query.join_from(classes, quadrants).where(classes.c.kind == "shape")
        for visit_id, quadrant_id, shape, count in connection.execute(
            query.where(among(quadrants.c.visit_id, identified))
        ):
            visits[visit_id].shape_counts[quadrant_id, shape_key(shape)] += count
    return list(visits.values())


def _campaigns(connection: sa.Connection, ids: set[int]) -> dict[int, Row]:
    campaigns = lookup.by_id(connection, schema.campaigns, ids)
    blanks, categories = (
        grouped(fetch(connection, t.select().where(among(t.c.campaign_id, ids))), "campaign_id")
        for t in (schema.blanks, schema.campaign_polymers)
    )
    for campaign_id, campaign in campaigns.items():
        campaign["blanks"] = Controls(blanks.get(campaign_id, ()))
        stated = categories.get(campaign_id, ())
        campaign["categories"] = dict(sorted((r["polymer"], r["prior_weight"]) for r in stated))
    return campaigns

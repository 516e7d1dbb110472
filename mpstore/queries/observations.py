"""Samples and surveys in the one form that the questions across sites take."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import mixed
from mpstore.analysis.blanks import blank_posterior
from mpstore.analysis.mixed_records import Blanks, Records, Unanswered
from mpstore.analysis.types import Ints
from mpstore.answers.parts import Place, grouped_by
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.posteriors.pools import Pool, nested_regions
from mpstore.posteriors.visits import Sample, Visit
from mpstore.queries.labels import SEASONS, season, values_of
from mpstore.queries.left_out import LeftOut
from mpstore.queries.places import name_order
from mpstore.queries.samples import (
    Asked,
    counted_visits,
    measure_of,
    require_one_method,
    require_pooled,
)
from mpstore.queries.scope import EVERYWHERE, Scope
from mpstore.records.conditions import value_key
from mpstore.records.measures import Measure
from mpstore.records.names import name_key
from mpstore.records.record import Kind
from mpstore.records.tags import PREFIX, tag_name
from mpstore.records.words import counted

type Value = str | int | float
type Groups = dict[Value, list[Observation]]

# The work grows with their cube.
MOST_PAIRS = 300
# A tag that would head one of an answer's other columns keeps its prefix.
_ANSWERS_OWN = re.compile(
    "target|name|sites|surveys|quadrants|length_m|items|particles|unit|identified|mean|unanswered"
    "|above_blanks|(?:share|per_|corrected_|beaches_).*"
)


class Observation(NamedTuple):
    id: int
    site_id: int
    region: str | None
    latitude: float | None
    date: dt.date | None
    # What the sites share in time: a survey's year, or a sample's campaign.
    occasion: int
    found: float
    exposure: float
    blanks: tuple[int, ...] = ()
    fraction: float = 1
    # None where its campaign lets unlike methods be mixed.
    method: Sample | None = None

    @property
    def season(self) -> str:
        return season(self.date, self.latitude) if self.date else ""


def of_sample(visit: Visit, sample: Sample, exposure: float) -> Observation:
    campaign, site = visit.campaign, visit.row
    return Observation(
        *(sample.id, site["site_id"], site["region"], site["latitude"], sample.date),
        *(campaign["id"], sample.particles or 0, exposure),
        campaign["blanks"].counts([sample.batch]),
        sample.fraction,
        None if campaign["allow_mixed"] else sample,
    )


def of_samples(
    connection: sa.Connection, asked: Asked, per: str | None
) -> tuple[list[Observation], Measure]:
    visits = counted_visits(connection, asked)
    require_pooled([visit for visit in visits if not visit.measures])
    measure = measure_of(visits, per)
    return [of_sample(v, q, q.exposure(measure)) for v in visits for q in v.counted], measure


def of_surveys(pool: Pool, target: Target, numbers: Ints | None = None) -> list[Observation]:
    """Of these surveys, or else of all, those that give a figure per 100 m."""
    surveys = pool.surveys
    counts, looked = surveys.counts_of(target)
    usable = looked & surveys.measured
    found = []
    for n in (np.flatnonzero(usable) if numbers is None else numbers[usable[numbers]]).tolist():
        row, site = surveys.rows[n], pool.sites[surveys.site[n]]
        place = (row["id"], site["id"], site["region"], site["latitude"], row["date"])
        found.append(Observation(*place, row["date"].year, counts.item(n), row["length_m"] / 100))
    return found


def of_scope(scope: Scope, target: Target) -> tuple[Place, list[Observation], list[str]]:
    """All the chosen sites as one place, its surveys, and remarks on those left out."""
    [(pool, [area])] = scope.pools(whole=False)
    left_out = LeftOut([target])
    left_out.add(pool.surveys, [area], pool.surveys.counts([target])[1])
    return area.place, of_surveys(pool, target), list(left_out.remarks())


def records_of(rows: Sequence[Observation]) -> Records:
    return Records(*zip(*((r.found, r.exposure, r.site_id, r.occasion) for r in rows), strict=True))


def with_blanks(rows: list[Observation], remarks: set[str]) -> list[Observation]:
    """Where only some of a group's samples have blanks, theirs stand for the others too."""
    shared = tuple(sorted(count for one in {row.blanks for row in rows} for count in one))
    if shared and not all(row.blanks for row in rows):
        remarks.add("Samples without blanks are corrected by those of the others in their row.")
    return [row if row.blanks or not shared else row._replace(blanks=shared) for row in rows]


def blanks_of(rows: Sequence[Observation]) -> Blanks | None:
    sets = {one: n for n, one in enumerate(dict.fromkeys(r.blanks for r in rows if r.blanks))}
    if not sets:
        return None
    own = [sets.get(row.blanks, -1) for row in rows]
    return Blanks(list(map(blank_posterior, sets)), own, [row.fraction for row in rows])


def numbered(groups: Iterable[list[Observation]]) -> tuple[list[Observation], list[int]]:
    """All of them, and the number of each one's group."""
    pairs = [(row, n) for n, rows in enumerate(groups) for row in rows]
    return [row for row, _ in pairs], [n for _, n in pairs]


def require_alike(rows: Iterable[Observation], at: str = "") -> None:
    require_one_method([row.method for row in rows if row.method], f"The samples{at}")


class Grouping:
    """What `--by` names: "all", or a tag, a field, a place or a part of the date."""

    def __init__(
        self, connection: sa.Connection, kind: Kind, by: str, whole: str | None = None
    ) -> None:
        """`whole` is what to call all the records, if they are not the whole store's."""
        self.name, self._kind, self._whole = tag_name(by), kind, whole or EVERYWHERE
        # Regions nest, so that a record is in several.
        self.is_place = self.name in ("region", "all")
        self.heading = "region" if self.is_place else self.name
        if _ANSWERS_OWN.fullmatch(self.heading):
            self.heading = PREFIX + self.heading
        self._values = {} if self.is_place else values_of(connection, kind, by)
        self._lacking: set[int] = set()
        self._remarks: set[str] = set()
        self._is_lone_site = False

    def of(self, rows: Sequence[Observation]) -> Groups:
        """In the order to show them. A value's first spelling stands for the others."""
        is_revisited = len({row.site_id for row in rows}) == 1 < len({row.occasion for row in rows})
        self._is_lone_site = is_revisited and self.name not in ("region", "year", "campaign")
        groups = _regions(rows) if self.name == "region" else self._by_value(rows)
        return {value: with_blanks(own, self._remarks) for value, own in groups.items() if own}

    def sets(self, groups: Groups) -> list[Groups]:
        """Those to fit together, so that each is told from the sites that it was sampled at."""
        if self.is_place or not groups:
            return [{value: own} for value, own in groups.items()]
        return [groups]

    def records(self, rows: Sequence[Observation]) -> Records:
        """A lone site's visits stand in for sites, so that its zones can be compared."""
        if self._is_lone_site:
            rows = [row._replace(site_id=row.occasion, occasion=0) for row in rows]
        return records_of(rows)

    def fit_shares(self, groups: Groups) -> mixed.SharesFit | Unanswered:
        rows, numbers = numbered(groups.values())
        return mixed.fit_shares(self.records(rows), numbers)

    def fit(self, groups: Groups) -> mixed.RatesFit | Unanswered:
        """Its groups are numbered in order. A year that lacks a season is not a cleaner year."""
        rows, numbers = numbered(groups.values())
        return mixed.fit_rates(
            self.records(rows),
            numbers,
            blanks_of(rows),
            seasons=[row.season for row in rows] if self.name == "year" else None,
            beyond_occasions=self.name not in ("year", "campaign"),
        )

    def remarks(self) -> list[str]:
        number = counted(len(self._lacking), self._kind.name)
        lacking = [f"Left out for having no {self.name}: {number}."] if self._lacking else []
        return [*lacking, *sorted(self._remarks)]

    def _by_value(self, rows: Sequence[Observation]) -> Groups:
        if self.is_place:
            return {self._whole: list(rows)}
        self._lacking.update(row.id for row in rows if row.id not in self._values)
        valued = (row for row in rows if row.id in self._values)
        alike = grouped_by(valued, lambda row: value_key(self._values[row.id])).values()
        if rows and not alike:
            raise Refusal(f"No {self._kind.name} there has a {self.name}.")
        if (pairs := sum(len({row.occasion for row in own}) for own in alike)) > MOST_PAIRS:
            raise Refusal(
                f"The values of {self.name} make {pairs:,} pairs with the years or campaigns, and"
                f" --by takes {MOST_PAIRS} at most. Choose some records with --where."
            )
        groups = {self._values[own[0].id]: own for own in alike}
        return dict(sorted(groups.items(), key=lambda pair: self._order(*pair)))

    def _order(self, value: Value, rows: list[Observation]) -> tuple[float, str]:
        key = value_key(value)
        if self.name == "campaign":
            return min(row.date or dt.date.max for row in rows).toordinal(), str(key)
        if key in SEASONS:
            return SEASONS.index(key), ""
        return (key, "") if isinstance(key, float) else (np.inf, name_key(str(value)))


def _regions(rows: Sequence[Observation]) -> Groups:
    regions = nested_regions([{"region": row.region} for row in rows])
    in_order = sorted(regions, key=lambda path: name_order(Place("region", path)))
    return {path: [rows[n] for n in regions[path]] for path in in_order}

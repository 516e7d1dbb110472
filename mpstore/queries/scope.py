"""What a litter question is about: the records that it uses, and the places that it shows."""

import datetime as dt
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import NamedTuple, TypedDict, cast

import numpy as np
import sqlalchemy as sa

from mpstore.analysis.types import Bools, Ints
from mpstore.answers.parts import Place
from mpstore.database import lookup
from mpstore.database.comparable import CLEAN_UPS, SHORT
from mpstore.database.rows import Row, grouped
from mpstore.database.targets import MATERIAL_GROUPS, Target, Vocabulary
from mpstore.errors import Refusal
from mpstore.posteriors.pools import Pool, nested_regions, pooled_sites
from mpstore.posteriors.surveys import Selection, Surveys
from mpstore.queries.places import checked_choice
from mpstore.records.conditions import Where, conditions
from mpstore.records.fields import Rule, any_date
from mpstore.records.kinds import FINDING, SURVEY, TALLY, checked
from mpstore.records.names import several
lazy from mpstore.queries.labels import chosen

EVERYWHERE = "all sites"
# As a target, it stands for the group of each material.
MATERIALS = "materials"
_KINDS = (SURVEY, FINDING, TALLY)
_ANY_DAY: dict[str, Rule] = {"since": any_date, "until": any_date}


_loaded = ContextVar[dict[object, Pool]]("loaded")


def loading_once() -> AbstractContextManager[object]:
    """For many questions in one transaction that only reads: they share the surveys they load."""
    return _loaded.set({})


class Filters(TypedDict, total=False):
    """The first three choose the rows shown. The others choose the records used."""

    site: str | None
    region: str | None
    # In rows by region, the deepest level: 1 is the top.
    depth: int | None
    campaign: str | None
    since: dt.date | str | None
    until: dt.date | str | None
    where: Where | None


class AmountFilters(Filters, total=False):
    """For answers per 100 m."""

    include: str | Iterable[str] | None


class Area(NamedTuple):
    """A site or a region, with the numbers of its sites within a pool."""

    place: Place
    sites: list[int]


def site_place(site: Row) -> Place:
    return Place("site", site["site"], site["region"], site["latitude"], site["longitude"])


def membership(areas: Sequence[Area], sites: int) -> Bools:
    """Places × sites."""
    members = np.zeros((len(areas), sites), dtype=bool)
    for row, area in zip(members, areas, strict=True):
        row[area.sites] = True
    return members


def surveyed(surveys: Surveys, areas: Sequence[Area]) -> Iterator[tuple[Place, Ints]]:
    """Each place that has surveys, with their numbers."""
    by_site, numbers = surveys.by_site(), np.arange(len(surveys))
    for place, sites in areas:
        if parts := [numbers[by_site[site]] for site in sites if site in by_site]:
            yield place, np.concatenate(parts)


def checked_period(filters: Filters) -> tuple[dt.date | None, dt.date | None]:
    since, until = (checked(name, filters.get(name), _ANY_DAY) for name in _ANY_DAY)
    if (since or dt.date.min) > (until or dt.date.max):
        raise Refusal("--since is after --until, which leaves no day.")
    return since, until


class Scope:
    def __init__(
        self, connection: sa.Connection, by: str, filters: Filters | AmountFilters
    ) -> None:
        checked_choice("--by", by, "site", "region", "all")
        self.connection, self.by = connection, by
        self.vocabulary = Vocabulary(connection)
        self.sites = pooled_sites(connection)
        site, region, campaign = filters.get("site"), filters.get("region"), filters.get("campaign")
        self._site_id = None if site is None else lookup.site(connection, site)["id"]
        called = [] if region is None else lookup.regions_called(connection, region)
        self._regions: list[str] = [row["path"] for row in called]
        self._depth = filters.get("depth")
        if self._depth is not None and (by != "region" or self._depth < 1):
            raise Refusal("--depth goes with --by region, and starts from 1, the top level.")
        for word in (include := several(cast(AmountFilters, filters).get("include"))):
            checked_choice("--include", word, CLEAN_UPS, SHORT)
        wanted = conditions(filters.get("where"))
        self.selection = Selection(
            None if campaign is None else lookup.campaign(connection, campaign)["id"],
            *checked_period(filters),
            frozendict(chosen(connection, _KINDS, wanted) if wanted else {}),
            frozenset(include),
        )

    def targets(self, words: Sequence[str], each_item: bool, default: str | None) -> list[Target]:
        """With no words: the default, or else every group."""
        names = [name for word in words for name in several(word)]
        if MATERIALS in names and MATERIALS not in (
            g.name for g in self.vocabulary.groups.values()
        ):
            names = [name for name in (*names, *MATERIAL_GROUPS) if name != MATERIALS]
        named = list(map(self.vocabulary.target, names))
        if each_item:
            named += self.vocabulary.each_item()
        elif not named:
            every_group = list(self.vocabulary.groups.values())
            named = [self.vocabulary.target(default)] if default else every_group
        return list({target.name: target for target in named}.values())

    def load(self, sites: list[Row], selection: Selection | None = None) -> Pool:
        selection, loaded = selection or self.selection, _loaded.get({})
        key = (selection, tuple(site["id"] for site in sites))
        if key not in loaded:
            loaded[key] = Pool(self.connection, self.vocabulary, sites, selection)
        return loaded[key]

    def sites_within(self, region: str) -> list[Row]:
        path = lookup.region(self.connection, region)["path"]
        return [site for site in self.sites if lookup.is_within(site["region"], path)]

    def pools(self, *, whole: bool = True) -> Iterator[tuple[Pool, list[Area]]]:
        """Each pool that has places to show. Where no site borrows, it need not be whole.

        There, all the sites chosen can also be one place, whatever their pools.
        """
        if self.by == "all" and whole:
            raise Refusal("Sites borrow only within their pools, so use --by region.")
        if not whole and (self.by == "all" or (self.by == "region" and len(self._regions) > 1)):
            sites = list(filter(self._shows, self.sites))
            yield self.load(sites), [Area(Place("region", self._name()), list(range(len(sites))))]
        for sites in () if self.by == "all" else grouped(self.sites, "pool_id").values():
            if not whole and self.by == "site":
                sites = list(filter(self._shows, sites))
            if areas := self.areas(sites):
                yield self.load(sites), areas

    def areas(self, sites: list[Row]) -> list[Area]:
        if self.by == "site":
            return [
                Area(site_place(site), [n]) for n, site in enumerate(sites) if self._shows(site)
            ]
        return [
            Area(Place("region", path), members)
            for path, members in nested_regions(sites, self._depth).items()
            if self._is_chosen(path) and any(self._shows(sites[n]) for n in members)
        ]

    def _shows(self, site: Row) -> bool:
        return self._is_chosen(site["region"]) and self._site_id in (None, site["id"])

    def _is_chosen(self, path: str | None) -> bool:
        return not self._regions or any(lookup.is_within(path, one) for one in self._regions)

    def _name(self) -> str:
        if self._site_id is not None:
            return next(str(site["site"]) for site in self.sites if site["id"] == self._site_id)
        if len(self._regions) > 1:
            return self._regions[0].rpartition("/")[2]
        return next(iter(self._regions), EVERYWHERE)

    @property
    def heading(self) -> str:
        """Of the column of places."""
        return "site" if self.by == "site" else "region"


def finite(value: float) -> float | None:
    """A figure as JSON can hold it."""
    return float(value) if math.isfinite(value) else None

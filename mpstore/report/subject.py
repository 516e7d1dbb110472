"""What a report is about: its places, its period, and the records that several topics use."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import sqlalchemy as sa

from mpstore.analysis.encounter import DAYS_PER_YEAR
from mpstore.analysis.threshold import period_start
from mpstore.answers.parts import Place, Placed
from mpstore.database import lookup, schema, views
from mpstore.database.rows import Row, fetch
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.pictures.choosing import NotedSite, noted_sites
from mpstore.pictures.naming import place_name, renamed, site_names
from mpstore.posteriors.assessment import period_of
from mpstore.posteriors.pools import Pool
from mpstore.posteriors.surveys import Selection
from mpstore.queries import records
from mpstore.queries.places import at_places
from mpstore.queries.samples import Asked
from mpstore.queries.scope import Filters, Scope
from mpstore.records.kinds import SURVEY
from mpstore.report.study import Study


class Subject:
    def __init__(
        self,
        connection: sa.Connection,
        asked: Mapping[str, str | None],
        since: dt.date | str | None,
        until: dt.date | str | None,
        targets: Sequence[str],
    ) -> None:
        self.connection = connection
        self.site = asked["site"] and lookup.site(connection, asked["site"])["name"]
        self.campaign = asked["campaign"] and lookup.campaign(connection, asked["campaign"])["name"]
        self.region = asked["region"]
        self.places: Filters = {"site": self.site, "region": self.region, "campaign": self.campaign}
        # With only the dates that were stated.
        self.stated: Filters = self.places | {"since": since, "until": until}
        scope = Scope(connection, "all", self.stated)
        self.vocabulary, self.selection = scope.vocabulary, scope.selection
        self.targets = scope.targets(targets, False, None) if targets else []
        listed = records.sites(connection, region=self.region)
        if self.site and self.site not in (row["site"] for row in listed):
            raise Refusal(f"{self.site} is not in {self.region}. Give --site or --region alone.")
        self._names = site_names(listed)
        # With one site, these are still all of the store's, or of the region's.
        self.every_site = self.named(noted_sites(listed))
        # Those that a topic has put on a map so far.
        self.mapped: set[Place] = set()

    @property
    def region_name(self) -> str | None:
        """Its whole path, or the name that it has in each of several countries."""
        called = lookup.regions_called(self.connection, self.region) if self.region else []
        paths: list[str] = [row["path"] for row in called]
        name = paths[0].rpartition("/")[2] if len(paths) > 1 else next(iter(paths), None)
        return name and place_name(Place("region", name))

    @property
    def groups(self) -> list[Target]:
        """The user's own. Every store has fhp."""
        every = self.vocabulary.groups.values()
        return [group for group in every if group.rule == "members" and group.name != "fhp"]

    def name_of(self, site: str) -> str:
        """As readers see it."""
        return self._names.get(site, site)

    def named[Answer: Placed](self, rows: Iterable[Answer]) -> list[Answer]:
        return renamed(rows, self._names)

    def rows_of(self, table: sa.Table, *columns: str, dated: bool = True) -> list[Row]:
        """Its surveys, found-or-not records or tallies within the stated dates."""
        of_campaign = table.c.campaign_id == schema.campaigns.c.id
        joined = views.PLACED_SITES.join(table).outerjoin(schema.campaigns, of_campaign)
        query = sa.select(views.SITE, views.CAMPAIGN, *table.c[columns]).select_from(joined)
        selection = self.selection if dated else Selection(self.selection.campaign_id)
        query = query.where(*selection.conditions(table)).order_by(table.c.id)
        return fetch(self.connection, at_places(self.connection, query, self.site, self.region))

    @cached_property
    def surveys(self) -> list[Row]:
        """Also those before the six years."""
        return self.rows_of(schema.surveys, "id", "date")

    @cached_property
    def uncounted(self) -> list[Row]:
        """Its found-or-not records, and its tallies, which have an `until`."""
        target = ("group_id", "item_id")
        findings = self.rows_of(schema.findings, *target)
        return findings + self.rows_of(schema.tallies, *target, "until")

    @cached_property
    def sites(self) -> list[NotedSite]:
        """Those with records in the period. Until there are any, those that were asked for."""
        recorded = [self.pool.sites[n] for n in self.pool.surveys.by_site()] + self.uncounted
        names = {self.name_of(row["site"]) for row in recorded}
        names.update(row.site for row in self.study.progress)
        if self.site:
            names = {self.name_of(self.site)}
        if not (names or self.campaign):
            return self.every_site
        return [row for row in self.every_site if row.place.name in names]

    @cached_property
    def campaigns(self) -> list[Row]:
        used = {self.campaign, *(row["campaign"] for row in self.surveys + self.uncounted)}
        used.update(row.campaign for row in self.study.progress)
        return [row for row in records.campaigns(self.connection) if row["campaign"] in used]

    @cached_property
    def assessed_until(self) -> dt.date | None:
        """As in `assess`, unless monitoring here ended over a year before it did elsewhere."""
        here = frozendict({SURVEY: frozenset(row["id"] for row in self.surveys)})
        own = period_of(self.connection, replace(self.selection, ids=here)).end
        end = period_of(self.connection, self.selection).end
        if not (own and end):
            return max((row["date"] for row in self.surveys), default=None)
        return own if (end - own).days > DAYS_PER_YEAR else end

    @cached_property
    def litter(self) -> Filters:
        since = self.selection.since or (self.assessed_until and period_start(self.assessed_until))
        return self.places | {"since": since, "until": self.selection.until}

    @cached_property
    def pool(self) -> Pool:
        """All its sites, with the period's surveys."""
        [(pool, _)] = Scope(self.connection, "all", self.litter).pools(whole=False)
        return pool

    @cached_property
    def study(self) -> Study:
        asked = Asked(self.site, self.campaign, self.region)
        return Study(self.connection, asked, self.selection, self._names)

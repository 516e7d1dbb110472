"""Everything that a report says, read from the store at one moment."""

import datetime as dt
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import sqlalchemy as sa

from mpstore.database import lookup, schema, views
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch, grouped
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal
from mpstore.pictures.naming import item_name, renamed, site_names, target_name
from mpstore.posteriors.visits import Visit
from mpstore.queries import amounts, estimates, recomputed, records, trends
from mpstore.queries.encounter import encounter
from mpstore.queries.places import at_places
from mpstore.queries.scope import NO_REGION_NAME, Filters

# Over less than this, a slope shows the seasons rather than a trend.
TREND_YEARS, TREND_SURVEYS = 2, 5
# The targets whose chances a report gives site by site.
MOST_FEATURED = 2
_MOST_COMPARED = 4
_MOST_TARGETS = 12


@dataclass
class Facts:
    """Rows as the commands give them, with each site under the name that readers see."""

    subject: dict[str, str]  # the site, campaign or region asked for, by kind
    sites: list[Row]
    neighbours: list[Row]  # the sites of one site's region
    campaigns: list[Row]
    surveys: list[Row]
    uncounted: list[Row]  # found-or-not records and tallies
    visits: list[Visit]
    abundance: list[Row]
    latest: list[Row]  # of `abundance`, one for each site
    composition: list[Row]
    progress: list[Row]
    changes: list[Row]
    litter: list[Row]
    litter_groups: list[Row]  # for one site
    assessments: list[Row]
    items: list[Row]
    chances: dict[str, list[Row]]
    series: list[Row] = field(default_factory=list)
    site_trends: list[Row] = field(default_factory=list)
    region_trends: list[Row] = field(default_factory=list)
    group_trends: list[Row] = field(default_factory=list)  # for one site or one region

    @property
    def dates(self) -> list[dt.date]:
        sampled = (quadrant.date for visit in self.visits for quadrant in visit.quadrants)
        return [*filter(None, sampled), *(row["date"] for row in self.surveys + self.uncounted)]


class _Moment(Database):
    """A store as one transaction sees it, so that a write cannot fall between two questions."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        yield self.connection


def gather(database: Database, site: str | None, campaign: str | None, region: str | None) -> Facts:
    with database.reading() as connection:
        subject = {}
        if site is not None:
            subject["site"] = lookup.site(connection, site)["name"]
        if region is not None:
            subject["region"] = lookup.region(connection, region)["path"]
        if campaign is not None:
            subject["campaign"] = lookup.campaign(connection, campaign)["name"]
        return _gather(_Moment(connection), subject)


def _gather(store: _Moment, subject: dict[str, str]) -> Facts:
    site, region, campaign = map(subject.get, ("site", "region", "campaign"))
    filters: Filters = {"site": site, "region": region, "campaign": campaign}
    every_site = records.sites(store, region=region)
    sites = [row for row in every_site if site in (None, row["site"])]
    if site and not sites:
        raise Refusal(f"{site} is not in {region}. Give --site or --region alone.")
    names = site_names(every_site)
    surveys = _records(store, schema.surveys, filters)
    uncounted = _records(store, schema.findings, filters) + _records(store, schema.tallies, filters)
    in_region = {row["site"] for row in sites}
    progress = estimates.campaign_status(store, campaign, site=site)
    progress = [row for row in progress if row["site"] in in_region]
    recorded = [*progress, *surveys, *uncounted]
    if campaign and not site:
        visited = {row["site"] for row in recorded}
        sites = [row for row in sites if row["site"] in visited]
    neighbours = [row for row in every_site if site and row["region"] == sites[0]["region"]]
    used = {campaign, *(row["campaign"] for row in recorded)}
    visits = recomputed.counted_visits(store.connection, site, region, campaign)
    abundance = estimates.abundance(store, site, campaign=campaign, region=region)
    composition = estimates.composition(store, site, campaign=campaign, region=region)
    vocabulary = Vocabulary(store.connection)
    groups = [group.name for group in vocabulary.groups.values() if group.rule == "members"]
    facts = Facts(
        subject=subject | ({"site": names.get(site, site)} if site else {}),
        sites=sites,
        neighbours=neighbours,
        campaigns=[row for row in records.campaigns(store) if row["campaign"] in used],
        surveys=surveys,
        uncounted=uncounted,
        visits=visits,
        abundance=abundance,
        latest=abundance if campaign else latest_visits(store, abundance),
        composition=composition,
        progress=progress,
        changes=_changes(store, progress),
        litter=amounts.litter(store, **filters),
        litter_groups=amounts.litter(store, *groups, **filters) if site and groups else [],
        assessments=assessed_regions(store, filters),
        items=commonest_items(store, filters),
        chances={},
    )
    with suppress(Refusal):  # a site with more surveys than a trend takes
        _add_trends(store, facts, groups, filters)
    for name, rows in vars(facts).items():
        if isinstance(rows, list) and name != "visits":
            setattr(facts, name, renamed(rows, names))
    for target, rows in _chances(store, vocabulary, groups, uncounted, filters).items():
        facts.chances[target] = renamed(rows, names)
    return facts


def _records(store: _Moment, table: sa.Table, filters: Filters) -> list[Row]:
    wanted = ("date", "length_m", "event", "group_id", "item_id", "surveys")
    columns = [table.c[name] for name in wanted if name in table.c]
    until = [table.c.until.label("date")] if table is schema.tallies else []
    of_campaign = table.c.campaign_id == schema.campaigns.c.id
    query = sa.select(views.SITE, views.CAMPAIGN, *columns, *until).select_from(
        views.PLACED_SITES.join(table).outerjoin(schema.campaigns, of_campaign)
    )
    places = (filters["site"], filters["region"], filters["campaign"])
    query = at_places(store.connection, query, *places).order_by(table.c.id)
    return fetch(store.connection, query)


def latest_visits(database: Database, abundance: list[Row]) -> list[Row]:
    if not abundance:
        return []
    latest = {(row["site"], row["campaign"]) for row in estimates.summary(database)}
    return [
        next((row for row in rows if (site, row["campaign"]) in latest), rows[-1])
        for site, rows in grouped(abundance, "site").items()
    ]


def _changes(store: Database, progress: list[Row]) -> list[Row]:
    """From the visit before to the latest, where a few sites have two with dates."""
    dated = (row for row in progress if row["particles"] and row["last_date"])
    repeated = [rows for rows in grouped(dated, "site").values() if len(rows) > 1]
    changes = []
    for rows in repeated if len(repeated) <= _MOST_COMPARED else ():
        pair = [row["campaign"] for row in sorted(rows, key=lambda row: row["last_date"])[-2:]]
        changes += recomputed.compare(store, rows[0]["site"], campaigns=pair)
    return changes


def _outermost(rows: list[Row]) -> list[Row]:
    depth = min((row["region"].count("/") for row in rows), default=0)
    return [row for row in rows if row["region"].count("/") == depth]


def comparable(rows: list[Row]) -> list[Row]:
    """Every site. Of regions, the outermost; or the only one, with its parts if it has several."""
    if rows and "site" in rows[0]:
        return rows
    outer = _outermost(rows)
    parts = _outermost([row for row in rows if row is not outer[0]]) if len(outer) == 1 else []
    return outer + (parts if len(parts) > 1 else [])


def assessed_regions(database: Database, filters: Filters) -> list[Row]:
    """For one site, its own row."""
    by = "site" if filters.get("site") else "region"
    return comparable([row for row in amounts.assess(database, by=by, **filters) if row["surveys"]])


def whole_of(rows: list[Row]) -> Row | None:
    """Of comparable rows, the one that holds the others."""
    outer = rows if len(rows) == 1 else _outermost(rows)
    return outer[0] if len(outer) == 1 else None


def commonest_items(database: Database, filters: Filters) -> list[Row]:
    """Every item found at the chosen sites together, the most counted first."""
    by = "site" if filters.get("site") else "region"
    rows = amounts.top_items(database, sys.maxsize, by=by, **filters)
    rows = rows if by == "site" else _outermost(rows)
    total = sum(row["items"] for row in rows)
    found = [
        {"name": item_name(code, of_item[0]["name"]), "items": items, "share": items / total}
        for code, of_item in grouped(rows, "target").items()
        for items in [sum(row["items"] for row in of_item)]
    ]
    return sorted(found, key=lambda row: -row["items"])


def _add_trends(store: Database, facts: Facts, groups: list[str], filters: Filters) -> None:
    """Slopes only for long series, and for regions where those hold most of the surveys."""
    facts.series = trends.series(store, **filters)
    long = {
        site
        for site, rows in grouped(facts.series, "site").items()
        if len(rows) >= TREND_SURVEYS
        and (rows[-1]["date"] - rows[0]["date"]).days >= 365 * TREND_YEARS
    }
    if not long:
        return
    facts.site_trends = [row for row in trends.trend(store, **filters) if row["site"] in long]
    if len(facts.litter) > 1:
        for region in comparable(trends.trend(store, by="region", **filters)):
            own = (
                row
                for row in facts.site_trends
                if lookup.is_within(row["region"] or NO_REGION_NAME, region["region"])
            )
            if 2 * sum(row["surveys"] for row in own) > region["surveys"]:
                facts.region_trends.append(region)
    whole = facts.site_trends[0] if len(facts.litter) == 1 else whole_of(facts.region_trends)
    if whole and groups:
        by = "site" if "site" in whole else "region"
        rows = trends.trend(store, *groups, by=by, **filters)
        facts.group_trends = [row for row in rows if row[by] == whole[by] and row["mean"]]


def _chances(
    store: Database, words: Vocabulary, groups: list[str], uncounted: list[Row], filters: Filters
) -> dict[str, list[Row]]:
    """Targets that were recorded as such; then the groups that surveys both find and miss."""
    stated = list(dict.fromkeys(words.of_record(row).name for row in uncounted))[:_MOST_TARGETS]
    if not (targets := [*stated, *groups]):
        return {}
    known = (row for row in encounter(store, *targets, **filters) if row["surveys"])
    by_target = grouped(known, "target")

    def lopsided(target: str) -> float:
        found, surveys = (sum(row[n] for row in by_target[target]) for n in ("found", "surveys"))
        return -1 if target in stated else float(abs(2 * found / surveys - 1))

    chosen = sorted((target for target in by_target if lopsided(target) < 1), key=lopsided)
    most = _MOST_TARGETS if filters["site"] else MOST_FEATURED
    return {target_name(words, target): by_target[target] for target in chosen[:most]}

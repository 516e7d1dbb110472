"""Everything that a report says, read from the store at one moment."""

import datetime as dt
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.answers.comparisons import Comparison
from mpstore.answers.litter import Encounter, Litter, ThresholdStatus
from mpstore.answers.microplastics import Abundance, PolymerShare, VisitStatus
from mpstore.answers.parts import Placed, by_place_name, grouped_by
from mpstore.answers.trends import SurveyAmount, Trend
from mpstore.database import lookup, schema, views
from mpstore.database.rows import Row, fetch
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal
from mpstore.pictures.naming import item_name, renamed, site_names, target_name
from mpstore.posteriors.visits import Visit
from mpstore.queries import amounts, estimates, records, trends
from mpstore.queries.comparison import compare_visits
from mpstore.queries.encounter import encounter
from mpstore.queries.places import at_places
from mpstore.queries.samples import Asked, counted_visits
from mpstore.queries.scope import NO_REGION_NAME, Filters, Scope, site_place

# Over less than this, a slope shows the seasons rather than a trend.
TREND_YEARS, TREND_SURVEYS = 2, 5
# The targets whose chances a report gives site by site.
MOST_FEATURED = 2
_MOST_COMPARED = 4
_MOST_TARGETS = 12


@dataclass(frozen=True, slots=True)
class NotedSite(Placed):
    notes: str | None


class CampaignFacts(NamedTuple):
    campaign: str
    model: str | None
    categories: str
    polymer_weight: float | None
    notes: str | None


class LitterRecord(NamedTuple):
    """A survey, which may have a length; or a found-or-not record or a tally, of a target."""

    site: str
    campaign: str | None
    date: dt.date
    length_m: float | None
    target: str | None


class ItemTotal(NamedTuple):
    name: str
    items: int
    share: float


class Trends(NamedTuple):
    series: Sequence[SurveyAmount] = ()
    sites: Sequence[Trend] = ()
    regions: Sequence[Trend] = ()
    groups: Sequence[Trend] = ()  # for one site or one region


@dataclass(frozen=True, slots=True)
class Facts:
    """Answers as the commands give them, with each site under the name that readers see."""

    subject: dict[str, str]  # the site, campaign or region asked for, by kind
    sites: list[NotedSite]
    neighbours: list[NotedSite]  # the sites of one site's region
    campaigns: list[CampaignFacts]
    surveys: list[LitterRecord]
    findings: list[LitterRecord]
    tallies: list[LitterRecord]
    visits: list[Visit]
    abundance: list[Abundance]
    latest: list[Abundance]  # one for each site
    composition: list[PolymerShare]
    progress: list[VisitStatus]
    changes: list[Comparison]
    litter: list[Litter]
    litter_groups: list[Litter]  # for one site
    assessments: list[ThresholdStatus]
    items: list[ItemTotal]
    chances: dict[str, list[Encounter]]
    trends: Trends

    @property
    def dates(self) -> list[dt.date]:
        sampled = (quadrant.date for visit in self.visits for quadrant in visit.quadrants)
        surveyed = (row.date for row in self.surveys + self.findings + self.tallies)
        return [*filter(None, sampled), *surveyed]


def gather(
    connection: sa.Connection, site: str | None, campaign: str | None, region: str | None
) -> Facts:
    if site is not None:
        site = lookup.site(connection, site)["name"]
    if region is not None:
        region = lookup.region(connection, region)["path"]
    if campaign is not None:
        campaign = lookup.campaign(connection, campaign)["name"]
    filters: Filters = {"site": site, "region": region, "campaign": campaign}
    listed = records.sites(connection, region=region)
    names, every_site = site_names(listed), noted_sites(listed)
    sites = [row for row in every_site if site in (None, row.place.name)]
    if site and not sites:
        raise Refusal(f"{site} is not in {region}. Give --site or --region alone.")
    vocabulary = Vocabulary(connection)
    surveys, findings, tallies = (
        _records(connection, vocabulary, table, filters)
        for table in (schema.surveys, schema.findings, schema.tallies)
    )
    subject = {"site": site and names.get(site, site), "region": region, "campaign": campaign}
    in_region = {row.place.name for row in sites}
    status = estimates.campaign_status(connection, campaign, site=site)
    progress = [row for row in status if row.site in in_region]
    recorded: list[VisitStatus | LitterRecord] = [*progress, *surveys, *findings, *tallies]
    if campaign and not site:
        visited = {row.site for row in recorded}
        sites = [row for row in sites if row.place.name in visited]
    neighbours = [row for row in every_site if site and row.place.region == sites[0].place.region]
    used = {campaign, *(row.campaign for row in recorded)}
    asked = Asked(site, campaign, region)
    abundance = estimates.stored_abundance(connection, asked)
    composition = estimates.stored_composition(connection, asked)
    groups = [group.name for group in vocabulary.groups.values() if group.rule == "members"]
    litter = amounts.site_litter(connection, **filters)
    of_groups = amounts.site_litter(connection, *groups, **filters) if site and groups else []
    chances = _chances(connection, groups, findings + tallies, filters)
    over_time = Trends()
    with suppress(Refusal):  # a site with more surveys than a trend takes
        over_time = _trends(connection, len(litter), groups, filters, names)
    return Facts(
        subject={kind: name for kind, name in subject.items() if name},
        sites=renamed(sites, names),
        neighbours=renamed(neighbours, names),
        campaigns=[
            CampaignFacts(*(row[name] for name in CampaignFacts._fields))
            for row in records.campaigns(connection)
            if row["campaign"] in used
        ],
        surveys=surveys,
        findings=findings,
        tallies=tallies,
        visits=[visit for visit in counted_visits(connection, asked) if not visit.not_pooled],
        abundance=renamed(abundance, names),
        latest=renamed(abundance if campaign else latest_visits(connection, abundance), names),
        composition=renamed(composition, names),
        progress=renamed(progress, names),
        changes=renamed(_changes(connection, progress), names),
        litter=renamed(litter, names),
        litter_groups=renamed(of_groups, names),
        assessments=renamed(assessed_regions(connection, filters), names),
        items=commonest_items(connection, filters),
        chances={target_name(vocabulary, t): renamed(rows, names) for t, rows in chances.items()},
        trends=over_time,
    )


def noted_sites(listed: list[Row]) -> list[NotedSite]:
    return [NotedSite(site_place(row), row["notes"]) for row in listed]


def _records(
    connection: sa.Connection, vocabulary: Vocabulary, table: sa.Table, filters: Filters
) -> list[LitterRecord]:
    date = table.c.until if table is schema.tallies else table.c.date
    columns = [table.c[name] for name in ("length_m", "group_id", "item_id") if name in table.c]
    of_campaign = table.c.campaign_id == schema.campaigns.c.id
    query = sa.select(views.SITE, views.CAMPAIGN, date.label("date"), *columns).select_from(
        views.PLACED_SITES.join(table).outerjoin(schema.campaigns, of_campaign)
    )
    query = at_places(connection, query, filters["site"], filters["region"], filters["campaign"])
    return [
        LitterRecord(
            row["site"],
            row["campaign"],
            row["date"],
            row.get("length_m"),
            None if table is schema.surveys else vocabulary.of_record(row).name,
        )
        for row in fetch(connection, query.order_by(table.c.id))
    ]


def latest_visits(connection: sa.Connection, abundance: list[Abundance]) -> list[Abundance]:
    if not abundance:
        return []
    latest = {(row.place.name, row.campaign) for row in estimates.summary(connection)}
    return [
        next((row for row in rows if (site, row.campaign) in latest), rows[-1])
        for site, rows in by_place_name(abundance).items()
    ]


def _changes(connection: sa.Connection, progress: list[VisitStatus]) -> list[Comparison]:
    """From the visit before to the latest, where a few sites have two with dates."""
    dated = (row for row in progress if row.particles and row.last_date)
    repeated = {site: rows for site, rows in by_place_name(dated).items() if len(rows) > 1}
    if len(repeated) > _MOST_COMPARED:
        return []
    changes: list[Comparison] = []
    for site, rows in repeated.items():
        rows.sort(key=lambda row: row.last_date or dt.date.min)
        with suppress(Refusal):  # the two were sampled in different ways
            changes += compare_visits(connection, [site], [r.campaign for r in rows[-2:]], Asked())
    return changes


def _outermost[Answer: Placed](rows: Sequence[Answer]) -> list[Answer]:
    depths = [row.place.name.count("/") for row in rows]
    least = min(depths, default=0)
    return [row for row, depth in zip(rows, depths, strict=True) if depth == least]


def comparable[Answer: Placed](rows: list[Answer]) -> list[Answer]:
    """Every site. Of regions, the outermost; or the only one, with its parts if it has several."""
    if rows and rows[0].place.is_site:
        return rows
    outer = _outermost(rows)
    parts = _outermost([row for row in rows if row is not outer[0]]) if len(outer) == 1 else []
    return outer + (parts if len(parts) > 1 else [])


def assessed_regions(connection: sa.Connection, filters: Filters) -> list[ThresholdStatus]:
    """For one site, its own row."""
    by = "site" if filters.get("site") else "region"
    return comparable([row for row in amounts.assess(connection, by=by, **filters) if row.surveys])


def whole_of[Answer: Placed](rows: Sequence[Answer]) -> Answer | None:
    """Of comparable rows, the one that holds the others."""
    outer = _outermost(rows)
    return outer[0] if len(outer) == 1 else None


def commonest_items(connection: sa.Connection, filters: Filters) -> list[ItemTotal]:
    """Every item of macro litter found at the chosen sites together, the most counted first."""
    return [
        ItemTotal(item_name(row.target, row.name), row.items, row.percent_of_items / 100)
        for row in amounts.top_items(connection, sys.maxsize, by="all", **filters)
    ]


def _trends(
    connection: sa.Connection,
    sites: int,
    groups: list[str],
    filters: Filters,
    names: dict[str, str],
) -> Trends:
    """Slopes only for long series, and for regions where those hold most of the surveys."""
    series = trends.series(connection, **filters)
    long = {
        site
        for site, rows in by_place_name(series).items()
        if len(rows) >= TREND_SURVEYS and (rows[-1].date - rows[0].date).days >= 365 * TREND_YEARS
    }
    if not long:
        return Trends(renamed(series, names))
    of_sites = [row for row in trends.trend(connection, **filters) if row.place.name in long]
    of_regions, of_groups = [], []
    if sites > 1:
        for region in comparable(_trends_by(connection, "region", ["macro"], filters)):
            own = (
                row
                for row in of_sites
                if lookup.is_within(row.place.region or NO_REGION_NAME, region.place.name)
            )
            if 2 * sum(row.surveys for row in own) > region.surveys:
                of_regions.append(region)
    whole = of_sites[0] if sites == 1 else whole_of(of_regions)
    if whole and groups:
        rows = _trends_by(connection, whole.place.kind, groups, filters)
        of_groups = [row for row in rows if row.place == whole.place and row.mean]
    return Trends(renamed(series, names), renamed(of_sites, names), of_regions, of_groups)


def _trends_by(
    connection: sa.Connection, by: str, targets: Sequence[str], filters: Filters
) -> list[Trend]:
    scope = Scope(connection, by, filters)
    return trends.trends_of(scope, scope.targets(targets, False, None))


def _chances(
    connection: sa.Connection, groups: list[str], uncounted: list[LitterRecord], filters: Filters
) -> dict[str, list[Encounter]]:
    """Targets that were recorded as such; then the groups that surveys both find and miss."""
    stated = list(dict.fromkeys(row.target for row in uncounted if row.target))[:_MOST_TARGETS]
    if not (targets := [*stated, *groups]):
        return {}
    known = (row for row in encounter(connection, *targets, **filters) if row.surveys)
    by_target = grouped_by(known, lambda row: row.target)

    def lopsided(target: str) -> float:
        rows = by_target[target]
        found = sum(row.found for row in rows) / sum(row.surveys for row in rows)
        return -1 if target in stated else abs(2 * found - 1)

    chosen = sorted((target for target in by_target if lopsided(target) < 1), key=lopsided)
    most = _MOST_TARGETS if filters["site"] else MOST_FEATURED
    return {target: by_target[target] for target in chosen[:most]}

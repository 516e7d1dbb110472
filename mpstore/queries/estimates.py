"""Microplastics results. At the stored level they are only read, so NumPy is never loaded."""

import sqlalchemy as sa

from mpstore.database import lookup, schema, stored, views
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch
from mpstore.planning.settings import MODELS
from mpstore.queries.places import at_places, checked_choice, checked_level, in_name_order
from mpstore.records.polymers import CATEGORIES
lazy from mpstore.queries import recomputed

STORED_LEVEL = 0.9
_VISIT = schema.visits.c.id.label("visit_id")
_ONLY_WITH_BLANKS = (
    *("blanks", "above_blanks"),
    *("corrected_per_m2", "corrected_per_m2_low", "corrected_per_m2_high"),
)


def abundance_query(model: str | None) -> views.Query:
    """With each row's visit. Without a model, each campaign's own."""
    checked_choice("--model", model, None, *MODELS)
    query = views.site_abundance()
    chosen = query.selected_columns.is_campaign_model
    columns = (column for column in query.selected_columns if column is not chosen)
    wanted = chosen == 1 if model is None else stored.abundance.c.model == model
    return query.with_only_columns(*columns, _VISIT).where(wanted).order_by(schema.campaigns.c.id)


def abundance(
    database: Database,
    site: str | None = None,
    *,
    campaign: str | None = None,
    region: str | None = None,
    model: str | None = None,
    level: float = STORED_LEVEL,
) -> list[Row]:
    """Particles per m², for each site and campaign with a counted quadrant."""
    with database.reading() as connection:
        query = at_places(connection, abundance_query(model), site, region, campaign)
        rows = fetch(connection, query)
        if checked_level(level) != STORED_LEVEL:
            recomputed.abundance_at(connection, rows, level)
    dropped = ["visit_id", *(() if any(row["blanks"] for row in rows) else _ONLY_WITH_BLANKS)]
    return in_name_order(_without(rows, *dropped))


def composition(
    database: Database,
    site: str | None = None,
    *,
    campaign: str | None = None,
    region: str | None = None,
    model: str | None = None,
    level: float = STORED_LEVEL,
) -> list[Row]:
    """Each polymer's share of the suspected particles, for each site and campaign."""
    checked_choice("--model", model, None, *MODELS)
    query = views.site_composition().add_columns(_VISIT).order_by(schema.campaigns.c.id)
    with database.reading() as connection:
        rows = fetch(connection, at_places(connection, query, site, region, campaign))
        if checked_level(level) != STORED_LEVEL or model:
            recomputed.composition_at(connection, rows, level, model)
    visits = {visit_id: n for n, visit_id in enumerate(dict.fromkeys(r["visit_id"] for r in rows))}
    rows.sort(key=lambda row: (visits[row["visit_id"]], *_commonest_first(row)))
    return in_name_order(_without(rows, "visit_id"))


def _commonest_first(row: Row) -> tuple[float, int, str]:
    usual = CATEGORIES.index(row["polymer"]) if row["polymer"] in CATEGORIES else len(CATEGORIES)
    return -round(row["share"], 12) * row["detected"], usual, row["polymer"]


def campaign_status(
    database: Database, campaign: str | None = None, *, site: str | None = None
) -> list[Row]:
    """For each site of a campaign: work done, money left, precision reached and the next step."""
    query = views.campaign_progress().order_by(schema.campaigns.c.id)
    with database.reading() as connection:
        return in_name_order(fetch(connection, at_places(connection, query, site, None, campaign)))


def summary(database: Database, site: str | None = None, *, region: str | None = None) -> list[Row]:
    """A row for each site, with its latest results of every kind."""
    with database.reading() as connection:
        query = at_places(connection, views.site_summary(), site, region)
        return in_name_order(fetch(connection, query))


def site_results(
    database: Database, site: str, *, campaign: str | None = None
) -> dict[str, list[Row]]:
    """A site's stored results by kind: those of one campaign, by default its latest."""
    with database.reading() as connection:
        site_id = lookup.site(connection, site)["id"]
        at_site = schema.sites.c.id == site_id
        if campaign is None:
            chosen = connection.scalar(sa.select(views.latest_visit()).where(at_site))
            of_visit = schema.visits.c.id == chosen
            # A campaign that is only planned so far still has a next step to show.
            under_way = of_visit | (stored.progress.c.quadrants_counted == 0)
        else:
            of_visit = under_way = (
                schema.campaigns.c.id == lookup.campaign(connection, campaign)["id"]
            )
        queries = {
            "abundance": abundance_query(None).where(of_visit),
            "composition": views.site_composition().where(of_visit),
            "progress": views.campaign_progress().where(under_way).order_by(schema.campaigns.c.id),
        }
        if campaign is None:
            queries["litter"] = views.site_litter().order_by(schema.item_groups.c.id)
            queries["encounter"] = views.site_encounter().order_by(schema.item_groups.c.id)
        results = {kind: fetch(connection, query.where(at_site)) for kind, query in queries.items()}
    results["composition"].sort(key=_commonest_first)
    return {kind: _without(rows, "visit_id") for kind, rows in results.items()}


def _without(rows: list[Row], *names: str) -> list[Row]:
    for row in rows:
        for name in names:
            row.pop(name, None)
    return rows

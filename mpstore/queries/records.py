"""The records as they are stored."""

from collections.abc import Sequence

import sqlalchemy as sa

from mpstore.database import listing, schema, views
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch, grouped
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal
from mpstore.queries.places import at_places
from mpstore.records.items import code_order
from mpstore.records.names import name_key
lazy from mpstore.reading.options import Options

CAMPAIGN_SETTINGS = tuple(
    column.name
    for column in views.figures(schema.campaigns)
    if column.name not in ("id", "name", "key", "area_assumed")
)
_RULES = {"total": "every item, once", "macro": "the EU's total"}


def records(database: Database, kind: str, *words: str, campaign: str | None = None) -> list[Row]:
    """Records of one kind, each with its id and the change and file that it came from.

    The words narrow them down: a site first, then such as a quadrant's label or a survey's date.
    """
    with database.reading() as connection:
        if listing.names_sheets(kind):
            return _sheets(connection, words)
        return listing.listed(connection, listing.kind_named(kind), words, campaign)


def sheets_query() -> views.Query:
    sheets, entries = schema.sheets, schema.sheet_entries
    held = sa.select(sa.func.count()).where(
        entries.c.sheet_id == sheets.c.id, ~entries.c.incidental
    )
    return sa.select(
        *sheets.c["id", "name", "kind"],
        held.scalar_subquery().label("records"),
        *sheets.c["options", "change_id"],
    ).order_by(sheets.c.id)


def _sheets(connection: sa.Connection, names: Sequence[str]) -> list[Row]:
    rows = fetch(connection, sheets_query().where(*(schema.sheets.c.name == n for n in names)))
    return [row | {"options": str(Options.from_text(row["options"]))} for row in rows]


def sites(connection: sa.Connection, *, region: str | None = None) -> list[Row]:
    """The sites, with their regions, positions and aliases."""
    query = sa.select(schema.sites.c.id, views.SITE, *views.PLACE, *schema.sites.c["notes", "tags"])
    query = at_places(connection, query.select_from(views.PLACED_SITES), None, region)
    rows = fetch(connection, query)
    aliases = schema.site_aliases.select().order_by(schema.site_aliases.c.id)
    by_site = grouped(fetch(connection, aliases), "site_id")
    for row in rows:
        row["aliases"] = "; ".join(alias["name"] for alias in by_site.get(row.pop("id"), ()))
    return sorted(listing.with_tag_columns(rows), key=lambda row: name_key(row["site"]))


def campaigns(connection: sa.Connection) -> list[Row]:
    """The campaigns, with the settings that each states."""
    table, visits = schema.campaigns, schema.visits
    enrolled = sa.select(sa.func.count()).where(visits.c.campaign_id == table.c.id)
    sites = enrolled.scalar_subquery().label("sites")
    query = sa.select(table.c.id, views.CAMPAIGN, sites, *table.c[CAMPAIGN_SETTINGS])
    rows = fetch(connection, query.order_by(table.c.id))
    own = schema.campaign_polymers.select().order_by(schema.campaign_polymers.c.polymer)
    categories = grouped(fetch(connection, own), "campaign_id")
    for row in rows:
        row["categories"] = ",".join(
            one["polymer"] + (f"={one['prior_weight']:g}" if one["prior_weight"] else "")
            for one in categories.get(row.pop("id"), ())
        )
    return rows


def groups(database: Database) -> list[Row]:
    """The groups of litter items, with their members."""
    with database.reading() as connection:
        groups = Vocabulary(connection).every_group()
    return [
        {
            "group": group.name,
            "items": " ".join(sorted(group.codes, key=code_order))
            or _RULES.get(group.rule, "its items in the catalogue"),
        }
        for group in groups
    ]


def view(
    database: Database,
    name: str,
    *,
    site: str | None = None,
    region: str | None = None,
    campaign: str | None = None,
) -> list[Row]:
    """The rows of one of the SQL views, such as "survey_totals"."""
    if name not in views.VIEWS:
        raise Refusal(f'There is no view "{name}". They are: {", ".join(views.VIEWS)}.')
    query = views.VIEWS[name]()
    for column, value in {"site": site, "region": region, "campaign": campaign}.items():
        if value is not None and column not in query.selected_columns:
            raise Refusal(f"The rows of {name} are not by {column}.")
    with database.reading() as connection:
        return fetch(connection, at_places(connection, query, site, region, campaign))

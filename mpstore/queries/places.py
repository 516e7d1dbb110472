"""Choosing and ordering the rows that are shown."""

from collections.abc import Iterable

import sqlalchemy as sa

from mpstore.answers.parts import Place, Placed
from mpstore.database import lookup, schema
from mpstore.database.views import Query
from mpstore.errors import Refusal
from mpstore.records.names import name_key

RATE_PRIORS = ("own", "learned")


def at_places(
    connection: sa.Connection,
    query: Query,
    site: str | None,
    region: str | None,
    campaign: str | None = None,
) -> Query:
    """The query's rows for one site, for a region at any level, or for one campaign."""
    if site is not None:
        query = query.where(schema.sites.c.id == lookup.site(connection, site)["id"])
    if region is not None:
        keys = [row["key"] for row in lookup.regions_called(connection, region)]
        within = (schema.regions.c.key.startswith(f"{key}/", autoescape=True) for key in keys)
        query = query.where(sa.or_(schema.regions.c.key.in_(keys), *within))
    if campaign is not None:
        query = query.where(schema.campaigns.c.id == lookup.campaign(connection, campaign)["id"])
    return query


def name_order(place: Place) -> list[str]:
    """A region comes just before its parts."""
    return [name_key(place.name)] if place.is_site else list(map(name_key, place.name.split("/")))


def in_name_order[Answer: Placed](rows: Iterable[Answer]) -> list[Answer]:
    """It is done here as each database would sort its own way."""
    return sorted(rows, key=lambda row: name_order(row.place))


def checked_level(level: float) -> float:
    if not 0.01 <= level <= 0.9999:
        raise Refusal(
            f"--level {level:g} must be from 0.01 to 0.9999. For 95% intervals, give 0.95."
        )
    return level


def checked_choice(name: str, value: str | None, *choices: str | None) -> None:
    if value not in choices:
        raise Refusal(f'{name} cannot be "{value}". Choose {" or ".join(filter(None, choices))}.')

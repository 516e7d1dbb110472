"""Records as users know them: by kind and by name, each with where it came from."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from mpstore.database import lookup, schema
from mpstore.database.rows import Row, among, fetch
from mpstore.database.schema import campaigns, changes, item_groups, items, quadrants, sites, visits
from mpstore.database.views import CAMPAIGN, SITE, Query
from mpstore.errors import Refusal
from mpstore.records import kinds, tags
from mpstore.records.names import name_key, suggestion
from mpstore.records.record import Kind
from mpstore.records.words import own_word, plural

LISTED = frozendict({kind.name.replace(" ", "-"): kind for kind in kinds.KINDS if kind.words})
_OTHER_NAMES = {"polymers": "identification", "polymer": "identification", "count": "quadrant"}
_UNSHOWN = ("id", "key", "campaign_key")


def names_sheets(word: str) -> bool:
    """Sheets are listed and removed as records are, but are no kind of record."""
    return name_key(word) in ("sheet", "sheets")


def kind_named(word: str) -> Kind:
    for name, kind in LISTED.items():
        if name_key(_OTHER_NAMES.get(word, own_word(word))) in (
            name_key(name),
            name_key(plural(name)),
        ):
            return kind
    if word.removesuffix("s") in ("site", "campaign", "group"):
        raise Refusal(f"That has a command of its own: see `mpstore {word.removesuffix('s')} -h`.")
    advice = suggestion(word, LISTED, f"The kinds are: {', '.join(LISTED)}.")
    raise Refusal(f'"{word}" is no kind of record. {advice}')


def listed(
    connection: sa.Connection,
    kind: Kind,
    words: Sequence[str] = (),
    campaign: str | None = None,
    ids: Sequence[int] = (),
) -> list[Row]:
    """The records that match the first of the kind's words, the campaign and the ids."""
    if len(words) > len(kind.words):
        usage = " ".join(word.upper() for word in kind.words)
        raise Refusal(f'"{words[-1]}" is a word too many. Give {usage}, quoting names with spaces.')
    wanted = dict(zip(kind.words, map(str, words), strict=False))
    query, table = listing_query(kind), schema.table_of(kind)
    if "site" in wanted:
        query = query.where(sites.c.id == lookup.site(connection, wanted.pop("site"))["id"])
    if campaign is not None and "campaign" in query.selected_columns:
        query = query.where(campaigns.c.id == lookup.campaign(connection, campaign)["id"])
    if ids:
        query = query.where(among(table.c.id, ids))
    rows = fetch(connection, query.order_by(table.c.id))
    for name, value in wanted.items():
        field = kind.by_name[name]
        same = field.rule if field.type is dt.date else field.same or name_key
        value = kinds.checked(name, value) if field.type is dt.date else value
        rows = [row for row in rows if same(row[name] or "") == same(value)]
    return with_tag_columns(rows)


def with_tag_columns(rows: list[Row]) -> list[Row]:
    """In place of the column "tags", one for each tag that any of the rows has."""
    own = [tags.from_text(row.pop("tags", None)) for row in rows]
    empty = dict.fromkeys(sorted({name for some in own for name in some}))
    return [row | empty | some for row, some in zip(rows, own, strict=True)] if empty else rows


def listing_query(kind: Kind) -> Query:
    table = schema.table_of(kind)
    joined: sa.FromClause = table
    names: list[sa.ColumnElement[Any]] = []
    holder = table
    if "quadrant_id" in table.c:
        joined = joined.outerjoin(quadrants, quadrants.c.id == table.c.quadrant_id)
        names.append(quadrants.c.label.label("quadrant"))
        holder = table if "visit_id" in table.c else quadrants
    if "visit_id" in holder.c:
        joined, holder = joined.join(visits, visits.c.id == holder.c.visit_id), visits
    if "campaign_id" in holder.c:
        joined = joined.outerjoin(campaigns, campaigns.c.id == holder.c.campaign_id)
        names.insert(0, CAMPAIGN)
    if "site_id" in holder.c:
        joined = joined.join(sites, sites.c.id == holder.c.site_id)
        names.insert(0, SITE)
    if "group_id" in table.c:
        joined = joined.outerjoin(item_groups, item_groups.c.id == table.c.group_id)
        joined = joined.outerjoin(items, items.c.id == table.c.item_id)
        names.append(sa.func.coalesce(item_groups.c.name, items.c.code).label("target"))
    own = [
        column.label(kind.label.name) if kind.label and column.name == "label" else column
        for column in table.c
        if not column.foreign_keys and column.name not in _UNSHOWN
    ]
    return sa.select(table.c.id, *names, *own, table.c.change_id, changes.c.source).select_from(
        joined.outerjoin(changes, changes.c.id == table.c.change_id)
    )

"""Records as users know them: by kind and by name, each with where it came from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from mpstore.database import lookup, schema
from mpstore.database.rows import Row, among, fetch
from mpstore.database.schema import campaigns, changes, item_groups, items, quadrants, sites, visits
from mpstore.database.views import CAMPAIGN, SITE, Query
from mpstore.errors import Refusal
from mpstore.records.fields import checked
from mpstore.records.items import item_key
from mpstore.records.names import label_key, name_key, suggestion
from mpstore.records.words import plural


class Kind(NamedTuple):
    table: sa.Table
    # The words that pick one record out, in the order that they are typed.
    words: tuple[str, ...]
    # What users call the `label` column.
    label: str = "label"


KINDS = {
    "quadrant": Kind(quadrants, ("site", "quadrant"), "quadrant"),
    "class": Kind(schema.class_counts, ("site", "quadrant", "name"), "name"),
    "blank": Kind(schema.blanks, ("blank",), "blank"),
    "identification": Kind(schema.identifications, ("site", "polymer", "quadrant")),
    "enrolment": Kind(visits, ("site",)),
    "survey": Kind(schema.surveys, ("site", "date", "survey"), "survey"),
    "finding": Kind(schema.findings, ("site", "date", "target"), "survey"),
    "tally": Kind(schema.tallies, ("site", "target", "until")),
    "item": Kind(items, ("code",)),
    "polymer-name": Kind(schema.polymer_names, ("name",)),
}
_OTHER_NAMES = {"polymers": "identification", "polymer": "identification", "count": "quadrant"}
_SAME: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("quadrant", "blank", "survey"), label_key),
    **dict.fromkeys(("date", "until"), lambda value: checked("date", value)),
    **dict.fromkeys(("code", "target"), item_key),
}
_UNSHOWN = ("id", "key", "campaign_key")


def kind_named(word: str) -> Kind:
    for name, kind in KINDS.items():
        if name_key(_OTHER_NAMES.get(word, word)) in (name_key(name), name_key(plural(name))):
            return kind
    if word.removesuffix("s") in ("site", "campaign", "group"):
        raise Refusal(f"That has a command of its own: see `mpstore {word.removesuffix('s')} -h`.")
    advice = suggestion(word, KINDS, f"The kinds are: {', '.join(KINDS)}.")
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
    query = _query(kind)
    if "site" in wanted:
        query = query.where(sites.c.id == lookup.site(connection, wanted.pop("site"))["id"])
    if campaign is not None and "campaign" in query.selected_columns:
        query = query.where(campaigns.c.id == lookup.campaign(connection, campaign)["id"])
    if ids:
        query = query.where(among(kind.table.c.id, ids))
    rows = fetch(connection, query.order_by(kind.table.c.id))
    for name, value in wanted.items():
        same = _SAME.get(name, name_key)
        rows = [row for row in rows if same(row[name] or "") == same(value)]
    return rows


def _query(kind: Kind) -> Query:
    table = kind.table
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
        column.label(kind.label) if column.name == "label" else column
        for column in table.c
        if not column.foreign_keys and column.name not in _UNSHOWN
    ]
    return sa.select(table.c.id, *names, *own, table.c.change_id, changes.c.source).select_from(
        joined.outerjoin(changes, changes.c.id == table.c.change_id)
    )

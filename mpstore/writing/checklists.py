"""What surveys looked for: stated by the record, or taken from the lists of its items."""

import hashlib
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.lookup import by_column
from mpstore.database.rows import Row, fetch_keys
from mpstore.posteriors.surveys import load_checklists
from mpstore.records import items
from mpstore.records.items import LookedFor
from mpstore.records.kinds import Survey
from mpstore.writing.ledger import Change
from mpstore.writing.policy import Writer


def implied(writer: Writer, records: Sequence[Survey], sites: dict[str, Row]) -> list[LookedFor]:
    """What each survey that states nothing looked for.

    It is the whole of each published list that its items come from. The user's own items form no
    list: a file looked for those that it names anywhere, and a logged survey for all there are.
    """
    codes = set().union(*(record.counts for record in records))
    own = frozenset(code for code in codes if items.list_of(code) == items.OWN)
    lists = frozenset(items.list_of(code) for code in codes - own)
    if not codes:
        return [_as_last_time(writer, sites[record.site]["id"]) for record in records]
    if own and not writer.policy.importing:
        every_own = sa.select(schema.items.c.code).where(schema.items.c.list == items.OWN)
        own = frozenset(writer.connection.scalars(every_own))
    if len(lists) < 2:
        return [LookedFor(own, lists)] * len(records)
    return [
        LookedFor(own, frozenset(map(items.list_of, record.counts)) & lists or lists)
        for record in records
    ]


def _as_last_time(writer: Writer, site_id: int) -> LookedFor:
    """A survey that found nothing names no list: take the site's latest, else the store's."""
    surveys = schema.surveys
    latest = sa.select(surveys.c.checklist_id).order_by(surveys.c.date.desc(), surveys.c.id)
    for query in (latest.filter_by(site_id=site_id), latest):
        if checklist_id := writer.connection.scalar(query.limit(1)):
            return load_checklists(writer.connection, [checklist_id])[checklist_id]
    return LookedFor(lists=frozenset([items.G]))


def ensure_checklists(change: Change, wanted: Iterable[LookedFor]) -> dict[LookedFor, int]:
    keys = {looked_for: _digest(looked_for) for looked_for in wanted}
    known = {r["key"]: r for r in fetch_keys(change.connection, schema.checklists, keys.values())}
    item_ids = by_column(change.connection, schema.items, "code", "id")
    new = {
        key: {
            "key": key,
            "whole_lists": ",".join(sorted(looked_for.lists)),
            "parts": [sorted(item_ids[code] for code in looked_for.codes)],
        }
        for looked_for, key in keys.items()
        if key not in known
    }
    change.insert(schema.checklists, list(new.values()))
    known |= new
    return {looked_for: known[key]["id"] for looked_for, key in keys.items()}


def describe(looked_for: LookedFor) -> str:
    whole = [f"the {name} list" for name in sorted(looked_for.lists)]
    return " and ".join(whole + [f"{len(looked_for.codes)} items"] * bool(looked_for.codes))


def _digest(looked_for: LookedFor) -> str:
    content = repr((sorted(looked_for.lists), sorted(looked_for.codes)))
    return hashlib.sha256(content.encode()).hexdigest()[:32]

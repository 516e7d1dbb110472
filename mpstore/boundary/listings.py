"""The columns of the questions that return dicts, for when they return none."""

from collections.abc import Callable, Iterable

from mpstore.database import listing, schema, views
from mpstore.queries import history, records

_SETTINGS = [c.name for c in views.figures(schema.campaigns) if c.name not in ("id", "name", "key")]

# Each takes the arguments of its question, after the first.
COLUMNS: frozendict[object, Callable[..., Iterable[str]]] = frozendict(
    {
        records.sites: lambda **_: ("site", "region", "latitude", "longitude", "notes", "aliases"),
        records.campaigns: lambda: ("campaign", "sites", *_SETTINGS, "categories"),
        records.groups: lambda: ("group", "items"),
        records.view: lambda name, **_: views.VIEWS[name]().selected_columns.keys(),
        records.records: lambda kind, *_, **__: (
            records.sheets_query()
            if listing.names_sheets(kind)
            else listing.listing_query(listing.kind_named(kind))
        ).selected_columns.keys(),
        history.history: lambda **_: schema.changes.c.keys(),
        history.change_details: lambda _: ("record", "id", "what", "field", "old", "new"),
    }
)

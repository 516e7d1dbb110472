"""The columns of the questions that return dicts, for when they return none."""

from collections.abc import Callable, Iterable

from mpstore.database import listing, schema, views
from mpstore.queries import history, records


def _listed(kind: str, *_words: str, **_: object) -> Iterable[str]:
    if listing.names_sheets(kind):
        return records.sheets_query().selected_columns.keys()
    columns = listing.listing_query(listing.kind_named(kind)).selected_columns
    return [column.name for column in columns if column.name != "tags"]


# Each takes the arguments of its question, after the first.
COLUMNS: frozendict[object, Callable[..., Iterable[str]]] = frozendict(
    {
        records.sites: lambda **_: ("site", "region", "latitude", "longitude", "notes", "aliases"),
        records.campaigns: lambda: ("campaign", "sites", *records.CAMPAIGN_SETTINGS, "categories"),
        records.groups: lambda: ("group", "items"),
        records.view: lambda name, **_: views.VIEWS[name]().selected_columns.keys(),
        records.records: _listed,
        history.history: lambda **_: schema.changes.c.keys(),
        history.change_details: lambda _: ("record", "id", "what", "field", "old", "new"),
    }
)

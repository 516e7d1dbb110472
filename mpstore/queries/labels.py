"""What `--where` can name: a record's tags and its site's, its fields, and its time of year."""

import datetime as dt
import json
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema, views
from mpstore.database.rows import fetch
from mpstore.errors import Refusal, some_of
from mpstore.records import kinds
from mpstore.records.conditions import Condition, value_key
from mpstore.records.names import name_key, suggestion
from mpstore.records.record import Kind
from mpstore.records.tags import tag_name
from mpstore.records.words import value_in_words

type Narrow = Callable[[views.Query], views.Query]

SEASONS = ("winter", "spring", "summer", "autumn")
_PLACES = ("site", "campaign", "region")


def season(day: dt.date, latitude: float | None) -> str:
    """Winter is December to February, except south of the equator."""
    return SEASONS[(day.month % 12 // 3 + (2 if (latitude or 0) < 0 else 0)) % 4]


_OF_DATE: frozendict[str, Callable[[dt.date, float | None], object]] = frozendict(
    year=lambda day, _: day.year, month=lambda day, _: day.month, season=season
)


@lru_cache(maxsize=4_096)
def _tags(text: str | None) -> dict[str, str]:
    return dict(json.loads(text or "{}"))


class Labels:
    """Of one kind's records: all of them, or those that `narrow` leaves."""

    def __init__(
        self,
        connection: sa.Connection,
        kind: Kind,
        names: Iterable[str],
        narrow: Narrow | None = None,
    ) -> None:
        self.kind, table = kind, schema.table_of(kind)
        own = [field for field in kind.fields if not field.is_link]
        # A field also goes by its option in `log`.
        self._fields = {word: f.column for f in own for word in (f.option, f.name) if word}
        self._fields |= {"quadrat": "label"} if kind is kinds.QUADRANT else {}
        wanted = {self._fields.get(tag_name(name)) for name in names} | {"id", "date", "tags"}
        joined = views.NAMED_VISITS.join(table) if kind is kinds.QUADRANT else None
        if joined is None:
            of_campaign = table.c.campaign_id == schema.campaigns.c.id
            joined = views.PLACED_SITES.join(table).outerjoin(schema.campaigns, of_campaign)
        query = sa.select(
            *(column for column in table.c if column.name in wanted),
            *(views.SITE, views.CAMPAIGN, *views.PLACE[:2]),
            schema.sites.c.tags.label("site_tags"),
        )
        query = query.select_from(joined).order_by(table.c.id)
        self.rows = fetch(connection, narrow(query) if narrow else query)
        texts = {row.get(column) for row in self.rows for column in ("tags", "site_tags")}
        self.tags = sorted({name for text in texts for name in _tags(text)})

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.tags, *_OF_DATE, *_PLACES, *self._fields]))

    def values(self, name: str) -> list[Any]:
        """For each row. Its own tag goes before its site's, and a tag before any other meaning."""
        name = tag_name(name)
        if name in self.tags:
            return [
                _tags(row.get("tags")).get(name) or _tags(row["site_tags"]).get(name)
                for row in self.rows
            ]
        if name in _OF_DATE:
            rule = _OF_DATE[name]
            return [row.get("date") and rule(row["date"], row["latitude"]) for row in self.rows]
        column = name if name in _PLACES else self._fields.get(name)
        return [row[column] if column else None for row in self.rows]


def chosen(
    connection: sa.Connection,
    of_kinds: Sequence[Kind],
    conditions: Sequence[Condition],
    narrow: Narrow | None = None,
) -> dict[Kind, frozenset[int]]:
    """The ids of the records that meet every condition.

    A name or a value that no record of the whole store has is refused, as a slip.
    """
    labels = [Labels(connection, kind, (c.name for c in conditions), narrow) for kind in of_kinds]
    kept = {one.kind: {row["id"] for row in one.rows} for one in labels}
    for condition in conditions:
        values = [one.values(condition.name) for one in labels]
        distinct = {value for some in values for value in some}
        if slip := _slip(condition, labels, distinct):
            if narrow:
                return chosen(connection, of_kinds, conditions)
            raise Refusal(slip)
        passing = {value for value in distinct if _holds(condition, value)}
        for one, own in zip(labels, values, strict=True):
            kept[one.kind] &= {r["id"] for r, v in zip(one.rows, own, strict=True) if v in passing}
    return {kind: frozenset(ids) for kind, ids in kept.items()}


def values_of(connection: sa.Connection, kind: Kind, name: str) -> dict[int, Any]:
    """By id, for the records that have one."""
    labels = Labels(connection, kind, [name])
    if slip := _slip(Condition(name, (), ()), [labels], set()):
        raise Refusal(slip)
    pairs = zip(labels.rows, labels.values(name), strict=True)
    return {
        row["id"]: str(value) if isinstance(value, dt.date) else value
        for row, value in pairs
        if value not in (None, "")
    }


def _holds(condition: Condition, value: object) -> bool:
    is_wanted = not condition.wanted or any(_is(condition, v, value) for v in condition.wanted)
    return is_wanted and not any(_is(condition, v, value) for v in condition.unwanted)


def _is(condition: Condition, asked: str, value: object) -> bool:
    """A place goes by any spelling of its name, and a region holds its parts."""
    if tag_name(condition.name) not in _PLACES or not asked:
        return value_key(asked) == value_key(value)
    if tag_name(condition.name) != "region":
        return name_key(asked) == name_key(str(value or ""))
    return f"/{name_key(asked)}/" in f"/{name_key(str(value or ''))}/"


def _slip(condition: Condition, labels: Sequence[Labels], values: set[Any]) -> str | None:
    kind, names = labels[0].kind.name, labels[0].names
    if not any(tag_name(condition.name) in one.names for one in labels):
        keep = "To keep a file's column as a tag, import the file again with --tag NAME=HEADER."
        advice = suggestion(condition.name, names, f"There are: {some_of(names, 40)}. {keep}")
        return f'No {kind} has a tag or a field "{condition.name}". {advice}'
    for asked in filter(None, (*condition.wanted, *condition.unwanted)):
        if not any(_is(condition, asked, value) for value in values):
            known = some_of(map(value_in_words, sorted(values - {None})), 20)
            advice = f"There are: {known}." if known else "None has any."
            return f'No {kind} has "{asked}" for its {condition.name}. {advice}'
    return None

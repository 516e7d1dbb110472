"""Users' own labels on sites, quadrants and surveys, such as a zone or an observer.

Among a record's values each is a field, such as "tag:zone". Its row holds them all, as JSON.
"""

import json
from collections.abc import Mapping
from typing import Any

from mpstore.errors import Refusal
from mpstore.records.fields import as_name
from mpstore.records.record import Kind, Values

PREFIX = "tag:"
MOST_TAGS = 50


def tag_name(name: str) -> str:
    """As it is stored: "Beach Zone" is beach_zone."""
    return "_".join(name.removeprefix(PREFIX).casefold().replace("-", " ").split())


def tag_field(kind: Kind, name: str) -> str:
    own = tag_name(name)
    if not kind.tagged:
        raise Refusal("Only sites, quadrants and surveys have tags.")
    if not own or len(own) > 60 or not own.isprintable() or set(own) & set("=!"):
        raise Refusal(f'"{name}" cannot name a tag. Give it a short name, such as zone.')
    if own in (*kind.by_name, "campaign", "region"):
        raise Refusal(f'"{own}" is a field, and no tag. Set the field, or use another name.')
    return PREFIX + own


def tag_value(value: Any) -> str:
    """A spreadsheet's 1.0 is the 1 that people type."""
    return as_name(int(value) if isinstance(value, float) and value.is_integer() else value)


def as_fields(kind: Kind, tags: Mapping[str, Any] | None) -> Values:
    """An empty value is None, which takes the tag off."""
    return {tag_field(kind, n): None if v == "" else v for n, v in (tags or {}).items()}


def tags_among(values: Values) -> dict[str, str]:
    return {n.removeprefix(PREFIX): v for n, v in values.items() if n.startswith(PREFIX)}


def to_text(values: Values) -> str | None:
    tags = tags_among(values)
    return json.dumps(tags, ensure_ascii=False, sort_keys=True) if tags else None


def from_text(text: str | None) -> Values:
    return {PREFIX + name: value for name, value in json.loads(text).items()} if text else {}

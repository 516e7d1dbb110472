"""Which rows of an answer a figure or a report shows."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from mpstore.answers.litter import TopItem
from mpstore.answers.parts import Placed
from mpstore.database.rows import Row
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal
from mpstore.pictures.naming import target_name
from mpstore.queries.amounts import top_items
from mpstore.queries.scope import Filters, site_place


@dataclass(frozen=True, slots=True)
class NotedSite(Placed):
    notes: str | None


def noted_sites(listed: list[Row]) -> list[NotedSite]:
    return [NotedSite(site_place(row), row["notes"]) for row in listed]


def outermost[Answer: Placed](rows: Sequence[Answer]) -> list[Answer]:
    depths = [row.place.name.count("/") for row in rows]
    least = min(depths, default=0)
    return [row for row, depth in zip(rows, depths, strict=True) if depth == least]


def comparable[Answer: Placed](rows: list[Answer]) -> list[Answer]:
    """Every site. Of regions, the outermost; or the only one, with its parts if it has several."""
    if rows and rows[0].place.is_site:
        return rows
    outer = outermost(rows)
    parts = outermost([row for row in rows if row is not outer[0]]) if len(outer) == 1 else []
    return outer + (parts if len(parts) > 1 else [])


def whole_of[Answer: Placed](rows: Sequence[Answer]) -> Answer | None:
    """Of comparable rows, the one that holds the others."""
    outer = outermost(rows)
    return outer[0] if len(outer) == 1 else None


def commonest_items(connection: sa.Connection, filters: Filters) -> list[TopItem]:
    """Every item of macro litter at the chosen sites together, under the name that readers see."""
    vocabulary = Vocabulary(connection)
    return [
        replace(row, name=target_name(vocabulary, vocabulary.item(row.target)))
        for row in top_items(connection, sys.maxsize, by="all", **filters)
    ]


def at_most(most: int, option: str, stated: Any) -> list[Any]:
    values = [stated] if isinstance(stated, str | int) else list(stated)
    if len(values) > most:
        raise Refusal(f"This plot takes {option} {'once' if most == 1 else f'up to {most} times'}.")
    return values

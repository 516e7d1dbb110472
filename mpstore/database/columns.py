"""Shorthand for the schema's columns and constraints."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from mpstore.records.fields import Choice, Number, Rule
from mpstore.records.kinds import RULES
from mpstore.records.record import Kind

_TYPES = frozendict(
    {str: sa.Text, int: sa.Integer, float: sa.Double, bool: sa.Boolean, dt.date: sa.Date}
)

# Every constraint is named: a SQLite table rebuild would drop the unnamed ones.
metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)


def required(name: str, kind: Any, doc: str, **more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, doc=doc, **more)


def optional(name: str, kind: Any, doc: str, **more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, doc=doc, **more)


def identity() -> sa.Column[int]:
    # The writer numbers rows itself, so that an id in the history is never used again.
    return sa.Column("id", sa.Integer, primary_key=True, autoincrement=False, doc="Its number.")


def link(
    name: str, table: str, doc: str, *, nullable: bool = False, cascade: bool = False, **more: Any
) -> sa.Column[int]:
    target = sa.ForeignKey(f"{table}.id", ondelete="CASCADE" if cascade else None)
    return sa.Column(
        name, sa.Integer, target, nullable=nullable, autoincrement=False, doc=doc, **more
    )


def within(name: str, rule: Rule | None = None) -> sa.CheckConstraint:
    """The field's own limits. The upper one also keeps out NaN, which PostgreSQL sorts last."""
    limits = rule or RULES[name]
    assert isinstance(limits, Number)
    condition = f"{name} BETWEEN {limits.low} AND {limits.high}"
    if limits.whole:  # SQLite would keep 2.5 in an integer column
        condition += f" AND {name} = CAST({name} AS INTEGER)"
    return sa.CheckConstraint(condition, name=name)


def one_of(name: str, choices: tuple[str, ...]) -> sa.CheckConstraint:
    listed = ", ".join(f"'{choice}'" for choice in choices)
    return sa.CheckConstraint(f"{name} IN ({listed})", name=name)


def declared(kind: Kind) -> Iterator[Any]:
    """The columns of a kind's own fields, with their limits."""
    for field in kind.fields:
        if field.is_link:
            continue
        may_be_empty = not field.required and field.default is None
        yield sa.Column(field.column, _TYPES[field.type], nullable=may_be_empty, doc=field.meaning)
        if field.label_column:
            doc = f"Its {field.column}, in a form that is the same for every spelling."
            yield required("key", sa.Text, doc, unique=kind.key == (field.name,))
        if isinstance(field.rule, Number):
            yield within(field.name, field.rule)
        elif isinstance(field.rule, Choice):
            yield one_of(field.name, field.rule.words)
    if kind.tagged:
        yield optional("tags", sa.Text, "Its tags, as a JSON object.")


def table(name: str, doc: str, *parts: Any, **more: Any) -> sa.Table:
    return sa.Table(name, metadata, *parts, info={"doc": doc}, **more)


def record_table(name: str, doc: str, *parts: Any) -> sa.Table:
    """A table of users' records, each of which names the change that made it."""
    made_by = link("change_id", "changes", "The change that made it.", nullable=True, index=True)
    return table(name, doc, identity(), *parts, made_by)

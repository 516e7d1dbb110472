"""Reading and writing many rows at once, on either database."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

type Row = dict[str, Any]

# Well under the 32,766 that a stock SQLite takes, and about where a longer statement stops paying.
_PARAMETERS = 900


def among(column: sa.ColumnElement[Any], values: Iterable[Any]) -> sa.ColumnElement[bool]:
    """`column IN (...)` for any number of ids. They are written out, as parameters are limited."""
    ids = sorted(map(int, values))
    return column.in_(sa.bindparam(None, ids, sa.Integer, expanding=True, literal_execute=True))


def fetch(connection: sa.Connection, query: sa.Executable) -> list[Row]:
    result = connection.execute(query)
    names = [str(name) for name in result.keys()]  # noqa: SIM118
    return [dict(zip(names, row, strict=True)) for row in result.all()]


def fetch_keys(connection: sa.Connection, table: sa.Table, keys: Iterable[str]) -> list[Row]:
    """The rows with these values in the table's `key` column."""
    wanted = list(keys)
    return [
        row
        for start in range(0, len(wanted), _PARAMETERS)
        for row in fetch(
            connection, table.select().where(table.c.key.in_(wanted[start : start + _PARAMETERS]))
        )
    ]


def grouped(rows: Iterable[Row], column: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def insert_rows(connection: sa.Connection, table: sa.Table, rows: Sequence[Row]) -> None:
    """Insert rows. A column that a row lacks is left empty."""
    if rows:
        columns = {column.name: [row.get(column.name) for row in rows] for column in table.c}
        insert_columns(connection, table, columns)


def insert_columns(
    connection: sa.Connection, table: sa.Table, columns: Mapping[str, Sequence[Any]]
) -> None:
    """Insert columns of plain Python values, by the quickest way that the database has."""
    quote = connection.dialect.identifier_preparer.quote
    target = f"{quote(table.name)} ({', '.join(map(quote, columns))})"
    if connection.dialect.name == "postgresql":
        _copy(connection, target, zip(*columns.values(), strict=True))
        return
    width = len(columns)
    flat: list[Any] = [None] * sum(map(len, columns.values()))
    for offset, (name, values) in enumerate(columns.items()):
        if isinstance(table.c[name].type, sa.Date):
            values = [day and day.isoformat() for day in values]
        flat[offset::width] = values
    step = _PARAMETERS // width * width
    whole = len(flat) // step * step
    batches = [tuple(flat[start : start + step]) for start in range(0, whole, step)]
    for parameters in (batches, [tuple(flat[whole:])]):
        if parameters and parameters[0]:
            marks = ", ".join([f"({', '.join('?' * width)})"] * (len(parameters[0]) // width))
            connection.exec_driver_sql(f"INSERT INTO {target} VALUES {marks}", parameters)


def _copy(connection: sa.Connection, target: str, rows: Iterable[tuple[Any, ...]]) -> None:
    statement = f"COPY {target} FROM STDIN"
    driver: Any = connection.connection.driver_connection
    driver_error = connection.dialect.loaded_dbapi.Error
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except driver_error as error:
        # As SQLAlchemy would raise it, had the statement gone through it.
        raise sa.exc.DBAPIError.instance(statement, None, error, driver_error) from error

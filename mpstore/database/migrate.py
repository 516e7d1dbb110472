"""Making a store, and running the migrations on one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files

import sqlalchemy as sa
lazy from alembic import command
lazy from alembic.config import Config

from mpstore.database import access
from mpstore.database.backup import new_store_file
from mpstore.database.columns import metadata
from mpstore.database.connection import VERSION_TABLE, Database, lock_out_readers
from mpstore.database.item_listing import item_listing
from mpstore.database.rows import insert_rows
from mpstore.database.targets import Vocabulary
from mpstore.database.views import VIEWS
from mpstore.errors import Refusal, some_of

_HAS_DEPENDANTS = "2BP01"


def create(database: Database) -> None:
    """Make an empty store. Nothing that exists is overwritten."""
    if database.path is None:
        with database.transaction(write=True) as connection:
            _require_free_names(database, connection)
            _build_new(connection)
        return
    if os.path.lexists(database.path):
        raise Refusal(
            f"{database.name} already exists, and is left as it is. For a new store, give --db"
            " another name."
        )
    with new_store_file(database.path) as draft:
        draft.touch()
        unfinished = Database(draft)
        unfinished.name = database.name
        with unfinished.transaction(write=True, foreign_keys=False) as connection:
            _build_new(connection)
    # Only now, as sidecars go by the file's name. Failing that, the first write does it.
    with suppress(Refusal):
        database.use_wal()


def migrate(connection: sa.Connection) -> None:
    """Bring the tables and views up to date, within the caller's transaction.

    On SQLite, foreign keys must be off: with them on, rebuilding a table deletes its children.
    """
    on_sqlite = connection.dialect.name == "sqlite"
    with (_sqlite_views_aside if on_sqlite else _postgres_views_aside)(connection):
        _build(connection)
    if on_sqlite and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise Refusal(
            f"The store was not upgraded, as a row of {orphan[0]} would refer to a missing row of"
            f" {orphan[2]}. Run `mpstore check` with the version that made the store."
        )


def _build(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("mpstore.migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
    for name, view in VIEWS.items():
        connection.execute(sa.schema.CreateView(view(), name))


def _build_new(connection: sa.Connection) -> None:
    _build(connection)
    for table, rows in item_listing(Vocabulary(connection)).items():
        insert_rows(connection, table, rows)


def _taken_names(connection: sa.Connection) -> list[str]:
    """Those of a store's tables and views that a PostgreSQL database has."""
    names = [VERSION_TABLE, *metadata.tables, *VIEWS]
    found = connection.execute(sa.select(*map(sa.func.to_regclass, names))).one()
    return [name for name, relation in zip(names, found, strict=True) if relation]


def _require_free_names(database: Database, connection: sa.Connection) -> None:
    taken = _taken_names(connection)
    if {VERSION_TABLE, "changes", "site_summary"}.issubset(taken):
        raise Refusal(f"A store already exists in {database.name}, and is left as it is.")
    if taken:
        raise Refusal(
            f"{database.name} already has tables with names that a store needs ({some_of(taken)}):"
            " use another database, or a schema of its own."
        )


@contextmanager
def _sqlite_views_aside(connection: sa.Connection) -> Iterator[None]:
    """Any view stops a table's rebuild, and its triggers vanish. Users' own are put back."""
    run, quote = connection.exec_driver_sql, connection.dialect.identifier_preparer.quote
    found = run(
        "SELECT type, name, sql FROM sqlite_master WHERE type IN ('view', 'trigger')"
        " ORDER BY type DESC, rowid"
    ).all()
    for kind, name, _ in reversed(found):
        run(f"DROP {kind} {quote(name)}")
    yield
    theirs = [row for row in found if row.type == "trigger" or row.name not in VIEWS]
    trials = [(n, f"SELECT * FROM {quote(n)} LIMIT 0") for kind, n, _ in theirs if kind == "view"]
    for name, statement in [*((row.name, row.sql) for row in theirs), *trials]:
        try:
            run(statement)
        except sa.exc.OperationalError as error:
            raise Refusal(
                f"The store was not upgraded, as your own {name} would stop working ({error.orig})."
                " Save its SQL and drop it, upgrade, and then make it again."
            ) from error


@contextmanager
def _postgres_views_aside(connection: sa.Connection) -> Iterator[None]:
    """Users' own views have owners and grants that we could not give back, so they stop us."""
    access.act_as_owner(connection)
    lock_out_readers(connection, _taken_names(connection))
    with access.keeping_grants(connection):
        try:
            connection.exec_driver_sql(f"DROP VIEW IF EXISTS {', '.join(VIEWS)}")
        except sa.exc.DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) != _HAS_DEPENDANTS:
                raise
            dependants = error.orig.diag.message_detail.splitlines()  # type: ignore[union-attr]
            raise Refusal(
                f"The store was not upgraded, as its views must be remade, and your own are built"
                f" on them ({some_of(dependants, separator='; ')}). Save yours with `pg_dump"
                " --table NAME` and drop them, upgrade, and then restore them."
            ) from None
        yield

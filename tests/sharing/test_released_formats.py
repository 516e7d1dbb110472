"""What each release stored or exported, frozen, opens whole in this version. It is all made up."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pandas as pd
import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from example_stores import everything, sql

from mpstore import Store
from mpstore.database import schema
from mpstore.database.connection import Database
from mpstore.database.views import VIEWS

FORMATS = Path(__file__).with_name("formats")
KEPT = [table.name for table in schema.metadata.sorted_tables if "posteriors" not in table.name]


def thawed(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FORMATS / dump).read_text(encoding="utf-8"))
    return str(path)


def copy_to_postgres(path, url):
    """The same rows, in the tables that the store's own migration makes there."""
    [(revision,)] = sql(path, "SELECT * FROM alembic_version")
    with (
        closing(Database(path)) as source,
        closing(Database(url)) as target,
        source.transaction(write=False) as reading,
        target.transaction(write=True) as writing,
    ):
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(files("mpstore.migrations")))
        command.upgrade(config, revision)
        tables = sa.MetaData()
        tables.reflect(writing, only=lambda name, _: name != "alembic_version")
        writing.exec_driver_sql(f"TRUNCATE {', '.join(tables.tables)}")
        for table in tables.sorted_tables:
            if rows := reading.execute(table.select()).mappings().all():
                writing.execute(table.insert().values([dict(row) for row in rows]))
        writing.exec_driver_sql("CREATE VIEW site_summary AS SELECT name FROM sites")
    return url


@pytest.fixture(params=["sqlite", "postgres"])
def released(request, tmp_path):
    """Opens a frozen store, on each database."""

    def thaw(dump):
        path = thawed(dump, tmp_path / "frozen.db")
        if request.param == "sqlite":
            return path
        return copy_to_postgres(path, request.getfixturevalue("bare_postgres"))

    return thaw


def test_a_released_store_keeps_its_records_and_its_history(released):
    location = released("0001.sql")
    before = everything(location)
    assert Store.upgrade(location).old_format == "0001"
    for table in before.keys() & set(KEPT) - {"visit_progress"}:
        columns, rows = before[table]
        assert everything(location, {table: columns})[table][1] == rows, table
    with Store(location) as store:
        assert store.check().empty
        assert list(store.abundance("North")["particles"]) == [23 + 8]
        assert store.view("survey_items").query("item == 'G27'")["count"].sum() == 30 + 21 + 8 + 2
        latest, *earlier = store.history()["id"]
        store.undo(latest)
        assert list(store.abundance("North")["particles"]) == [23 + 7]
        for change in earlier:
            store.undo(change)
            assert store.check().empty
        assert store.sites().empty
        assert store.campaigns().empty


def test_a_released_export_imports(store, tmp_path):
    store.import_records("package", FORMATS / "0001-package")
    Store.upgrade(upgraded := thawed("0001.sql", tmp_path / "frozen.db"))
    with Store(upgraded) as same:
        for view in VIEWS:
            imported, expected = (one.view(view) for one in (store, same))
            by = [name for name in expected if name in ("site", "campaign", "model", "polymer")]
            by += [name for name in expected if name in ("target", "date", "survey", "item")]
            frames = (one.sort_values(by, ignore_index=True) for one in (imported, expected))
            pd.testing.assert_frame_equal(*frames)

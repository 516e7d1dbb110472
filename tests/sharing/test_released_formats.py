"""What each release stored or exported, frozen, opens whole in this version. It is all made up."""

import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pandas as pd
import pytest
import snapshots
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from commands import Commands
from example_stores import everything, sql
from litter_views import assert_views_agree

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


def upgrade_whole(location, old_format):
    """Upgrades it, and gives the tables of records, each of which must be as it was."""
    before = everything(location)
    assert Store.upgrade(location).old_format == old_format
    kept = before.keys() & set(KEPT) - {"visit_progress"}
    after = everything(location, {table: before[table][0] for table in kept})
    for table in kept:
        assert after[table][1] == before[table][1], table
    return {table: before[table][1] for table in kept}


def test_a_released_store_keeps_its_records_and_its_history(released):
    upgrade_whole(location := released("0001.sql"), "0001")
    with Store(location) as store:
        assert store.check().empty
        assert all(assert_views_agree(store))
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


def test_the_second_format_keeps_its_records_its_sheets_and_its_history(released):
    for table, rows in upgrade_whole(location := released("0002.sql"), "0002").items():
        assert rows, f"the frozen store has no {table}"
    with Store(location) as store:
        # Estimates that change need a new format, so that an upgrade recomputes the stored ones.
        assert store.check().empty
        assert list(store.abundance("East", where="zone=dune")["particles"]) == [12]
        assert list(store.quality(campaign="spring")["spikes"]) == [1, 1]
        # The sheet's options are remembered, and the count that was corrected by hand stands.
        assert not store.import_records("quadrants", FORMATS / "0002-cores.csv").receipt.change_id
        assert list(store.abundance("East")["particles"]) == [12 + 41]
        for change in store.history()["id"]:
            store.undo(change)
        assert store.check().empty
        assert store.sites().empty


@pytest.mark.parametrize("number", ["0001", "0002"])
def test_a_released_export_imports(store, tmp_path, number):
    store.import_records("package", FORMATS / f"{number}-package")
    Store.upgrade(upgraded := thawed(f"{number}.sql", tmp_path / "frozen.db"))
    with Store(upgraded) as same:
        for view in VIEWS:
            imported, expected = (one.view(view) for one in (store, same))
            by = [name for name in expected if name in ("site", "campaign", "model", "polymer")]
            by += [name for name in expected if name in ("target", "date", "survey", "item")]
            by = by or ["region"]
            frames = (one.sort_values(by, ignore_index=True) for one in (imported, expected))
            pd.testing.assert_frame_equal(*frames)


# Each file as it was last imported. 0001-sheets/made-by.sh has the store's whole history.
AS_BEFORE = (
    "sites sites.csv",
    "quadrants field.csv --column shape:fibre=fibres",
    "blanks blanks.csv",
    "polymers tally.csv",
    "polymers grown-2.csv",
    "polymers grown-1.csv",
    "polymers mended.csv",
    "polymers particles.csv --counts --min-score 0.7",
    "items items.csv",
    "groups groups.csv",
    "surveys wide.csv",
    "surveys long.csv",
    "surveys 2018.csv 2019.csv",
    "surveys found.csv",
    "tallies tallies.csv",
)


@pytest.fixture
def upgraded(released, tmp_path, monkeypatch):
    """The commands, on a store that was filled from sheets, in the folder of those sheets."""
    monkeypatch.chdir(shutil.copytree(FORMATS / "0001-sheets", tmp_path / "sheets"))
    mpstore = Commands(released("0001-sheets.sql"))
    mpstore("upgrade")
    return mpstore


def records(mpstore):
    with Store(mpstore.location) as store:
        tables = snapshots.tables(store.database)
    return {name: rows for name, rows in tables.items() if name not in ("sheets", "sheet_entries")}


def rewrite(file, old, new=""):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new, 1), encoding="utf-8")


def test_earlier_imports_are_sheets_unless_they_were_undone(upgraded):
    expected = {tuple(line.split()[:2]) for line in AS_BEFORE if "2018" not in line}
    expected |= {("surveys", "2018.csv, 2019.csv"), ("polymers", "typed-up.csv")}
    assert set(sql(upgraded.location, "SELECT kind, name FROM sheets")) == expected
    assert "field.csv" in upgraded("list sheets")
    upgraded("import blanks undone.csv")
    assert [row["blank"] for row in upgraded.json("list blanks")] == ["B1", "B2", "B9"]


@pytest.mark.parametrize("option", ["", "--sync"])
def test_unchanged_files_change_nothing_and_bring_nothing_back(upgraded, option):
    before = records(upgraded)
    for line in AS_BEFORE:
        upgraded(f"import {line} {option}")
        assert records(upgraded) == before, line


def test_lab_rows_that_may_have_been_logged_are_not_doubled(upgraded):
    before = records(upgraded)
    assert "--replaces no-sheet" in upgraded.refused("import polymers typed-up.csv")
    upgraded("import polymers typed-up.csv --replaces no-sheet")
    assert records(upgraded) == before


def test_a_deleted_row_needs_sync(upgraded):
    for file, row, table in (
        ("field.csv", "North,spring,Q5,2024-03-14,0.0625,15,\n", "quadrants"),
        ("blanks.csv", "spring,B2,0\n", "blanks"),
        ("tally.csv", "North,spring,Q1,PS,3\n", "identifications"),
        ("mended.csv", "Cove,spring,Q1,PP,6\n", "identifications"),
        ("wide.csv", "Sout,2023-06-01,100,8,3,0\n", "surveys"),
        ("found.csv", "Cove,2017-02-01,fhp,no\n", "findings"),
        ("tallies.csv", "North,fhp,9,4,2016-12-31\n", "tallies"),
    ):
        [line] = (f"import {line}" for line in AS_BEFORE if file in line.split())
        before = records(upgraded)[table]
        rewrite(file, row)
        for option in ("", "--update"):
            assert "--sync" in upgraded.refused(f"{line} {option}")
        upgraded(f"{line} --sync")
        after = records(upgraded)[table]
        assert len(after) == len(before) - 1, file
        assert all(row in before for row in after), file
    upgraded("check")


def test_a_changed_cell_needs_update_and_corrections_stand(upgraded):
    rewrite("wide.csv", "North,2022-05-01,50,30,0,1", "North,2022-05-01,50,30,0,5")
    rewrite("tally.csv", "PP,18", "PP,19")
    for line in ("import surveys wide.csv", "import polymers tally.csv"):
        assert "--update" in upgraded.refused(line)
        upgraded(f"{line} --update")
    counts = "SELECT item, count FROM survey_items WHERE date = '2022-05-01' AND count > 0"
    assert dict(sql(upgraded.location, counts)) == {"G27": 33, "G96": 5}
    rows = upgraded.json("list identifications", "North Beach")
    tally = {"PE": 30, "PP": 19, "PS": 3, "PES": 5}
    assert sorted((row["polymer"], row["count"]) for row in rows) == sorted(tally.items())


def test_a_new_row_follows_an_earlier_rename(upgraded):
    rewrite("particles.csv", "0.95\n", "0.95\nCove,autumn,B,0.25,5,PE,foam,0.9\n")
    upgraded("import polymers particles.csv --min-score 0.7")
    rows = upgraded.json("list quadrants Cove --campaign fall")
    assert {row["quadrant"]: row["count"] for row in rows} == {"A": 3, "B": 2}
    assert sorted(sql(upgraded.location, "SELECT name FROM campaigns")) == [("fall",), ("spring",)]


def test_earlier_changes_can_be_undone_and_the_sheets_follow(upgraded):
    with Store(upgraded.location) as store:
        history = store.history()
        in_effect = history[history["undoes_id"].isna() & history["undone_by_id"].isna()]
        for change in in_effect["id"]:
            store.undo(change)
            if change == 3:  # the second import of field.csv
                field = "import quadrants field.csv --column shape:fibre=fibres"
                assert "72 for Q2 at North in spring (stored: 27)" in upgraded.refused(field)
        assert store.check().empty
        assert store.sites().empty
    assert sql(upgraded.location, "SELECT * FROM sheets") == []


def test_a_package_is_no_sheet(tmp_path):
    path = thawed("0001-sheets.sql", tmp_path / "frozen.db")
    sql(path, "UPDATE changes SET source = 'records-2026' WHERE source IS NOT NULL")
    Store.upgrade(path)
    assert sql(path, "SELECT * FROM sheets") == []

"""Each fault gets a clear error, and leaves the data as it was."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from children import needs_posix, refusal_in_child, room_for, start, unprivileged
from commands import Commands
from example_stores import everything, import_rows, sql

from mpstore import Refusal, Store
from mpstore.database import connection, migrate
from mpstore.database.connection import Database


@pytest.fixture
def path(original, tmp_path):
    return Path(shutil.copy(original, tmp_path))


def test_only_init_makes_a_store(tmp_path):
    mpstore = Commands(tmp_path / "typo.db")
    for line in (
        "summary",
        "site add North",
        "upgrade",
        f"backup {tmp_path}/b",
        f"export {tmp_path}/e",
    ):
        assert "Make one with `mpstore init`" in mpstore.refused(line)
    assert "no folder" in Commands(tmp_path / "not/there.db").refused("init")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("content", [b"", b"site,count\nNorth,3\n" * 99, None])
def test_a_file_that_is_no_store(tmp_path, content):
    file = tmp_path / "other.db"
    file.write_bytes(content or b"")
    if content is None:
        sql(file, "CREATE TABLE birds (name)")
    before = file.read_bytes()
    for line in ("summary", "site add North", "upgrade", f"backup {tmp_path}/copy"):
        assert "is not an mpstore store" in Commands(file).refused(line)
    assert "already exists" in Commands(file).refused("init")
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_a_folder_or_half_a_file(path, tmp_path):
    assert "is a folder" in Commands(tmp_path).refused("summary")
    os.truncate(path, path.stat().st_size // 2)
    assert "is damaged" in Commands(path).refused("summary")


@pytest.mark.parametrize("name", ["a b?c#d%41.db", "é@10:30.db"])
def test_odd_file_names(tmp_path, name):
    Commands(tmp_path / name)("init")
    Commands(tmp_path / name)("backup", tmp_path / f"it's {name}")
    expected = {name, f"{name}-wal", f"{name}-shm", f"it's {name}"}
    assert {file.name for file in tmp_path.iterdir()} == expected


@pytest.mark.parametrize("ending", ["journal", "wal"])
def test_a_dead_stores_journal_is_not_replayed_into_a_new_one(path, tmp_path, ending):
    (journal := tmp_path / f"old.db-{ending}").write_bytes(b"pages of another store")
    assert "left from an earlier store" in Commands(tmp_path / "old.db").refused("init")
    assert "left from an earlier store" in Commands(path).refused("backup", tmp_path / "old.db")
    assert journal.read_bytes() == b"pages of another store"


@needs_posix
def test_a_killed_init_leaves_nothing_in_the_way(tmp_path):
    def die_halfway():
        migrate.VIEWS["site_summary"] = lambda: os._exit(9)
        Store.create(tmp_path / "new.db")

    (process := start(die_halfway)).join()
    assert process.exitcode == 9
    Commands(tmp_path / "new.db")("init")


def test_a_locked_store(mpstore, location, monkeypatch):
    monkeypatch.setattr(connection, "_WAIT_SECONDS", 0.05)
    with closing(Database(location)) as other, other.writing():
        assert "locked by another program" in mpstore.refused("site add North")
        assert mpstore.json("summary") == []
    assert mpstore.json("history") == []


@needs_posix
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_file_or_folder(path, file_mode, folder_mode):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        copy = Path(shutil.copy(path, folder))
        copy.chmod(file_mode)
        os.chmod(folder, folder_mode)

        def read_and_then_write():
            store = Store(copy)
            assert len(store.summary()) == 3
            store.add_site("East")

        assert "read-only" in refusal_in_child(unprivileged, read_and_then_write)
        assert copy.read_bytes() == path.read_bytes()


@needs_posix
def test_a_full_disk(path, tmp_path, next_release):
    before, size, files = everything(path), path.stat().st_size, set(tmp_path.iterdir())
    sites = [f"Beach {number}" for number in range(3000)]
    for room, work, words in (
        (size, lambda: import_rows(Store(path), "sites", site=sites), "full"),
        (2000, lambda: Store(path).add_site("East"), "full"),
        (size // 2, lambda: Store(path).backup(tmp_path / "copy.db"), "full"),
        (size // 2, lambda: Store.create(tmp_path / "new.db"), "full"),
        (2000, lambda: Store(path).export(tmp_path / "out"), "could not be written"),
    ):
        assert words in refusal_in_child(room_for(room), work)
        assert (everything(path), set(tmp_path.iterdir())) == (before, files)
    next_release()
    assert "full" in refusal_in_child(room_for(size // 2), lambda: Store.upgrade(path))
    assert everything(path) == before


def test_sqlites_own_word_for_a_full_disk(path):
    def overfill():
        with Database(path).writing() as opened:
            opened.exec_driver_sql("PRAGMA max_page_count = 1")
            opened.exec_driver_sql("UPDATE sites SET notes = hex(zeroblob(1000000))")

    with pytest.raises(Refusal, match="The disk is full"):
        overfill()


def test_a_backup_is_the_whole_store_and_overwrites_nothing(path, tmp_path):
    path.chmod(0o600)
    copy = tmp_path / "copy.db"
    Commands(path)("backup", copy)
    assert everything(copy) == everything(path)
    assert copy.stat().st_mode == path.stat().st_mode
    Commands(path)("site add East")
    for taken in (copy, path):
        before = taken.read_bytes()
        assert "already exists" in Commands(path).refused("backup", taken)
        assert taken.read_bytes() == before


def test_everyday_commands_do_not_load_alembic(path):
    script = (
        "import sys; from mpstore.cli.main import cli;"
        " cli.main(sys.argv[1:], standalone_mode=False);"
        " assert not {'alembic', 'psycopg', 'pandas'} & sys.modules.keys()"
    )
    line = ["--db", path, "log", "count", "North", "Q3", "5", "--campaign", "spring"]
    subprocess.run([sys.executable, "-c", script, *line], check=True, capture_output=True)

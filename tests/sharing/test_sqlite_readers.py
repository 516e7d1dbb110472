"""On SQLite, no reader blocks anyone, and the store's own file is whole once nobody has it open."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
import sqlalchemy as sa
from commands import Commands
from example_stores import everything, sql

from mpstore import Store
from mpstore.database import connection
from mpstore.database.connection import Database

MPSTORE = [sys.executable, "-X", "dev", "-c", "from mpstore.cli.main import main; main()"]
DASHBOARD = """
import sqlite3, sys
opened = sqlite3.connect(sys.argv[1], uri=True)
rows = opened.execute("SELECT name FROM sites")
print(next(rows), flush=True)
sys.stdin.read()
"""
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="it lists processes from /proc")


@pytest.fixture
def path(original, tmp_path):
    return Path(shutil.copy(original, tmp_path))


@pytest.fixture
def restored(path, tmp_path):
    return Store(path).backup(tmp_path / "restored.db")


@contextmanager
def unfinished_query(path):
    """A read-only program that has fetched one row of three."""
    command = [sys.executable, "-c", DASHBOARD, f"{path.as_uri()}?mode=ro"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as dashboard:
        assert dashboard.stdout.readline()
        yield dashboard


def is_wal(path):
    return path.read_bytes()[18:20] == b"\2\2"


def wal_size(path):
    return os.path.getsize(f"{path}-wal")


def sites_in_a_copy(path):
    with closing(sqlite3.connect(shutil.copy(path, path.with_name("plain-copy")))) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return copy.execute("SELECT count(*) FROM sites").fetchone()[0]


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def finishers(path):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"checkpoint.py\0{path}\0".encode() in (process / "cmdline").read_bytes():
                found.append(process)
    return found


def has_open(process, path):
    with suppress(OSError):
        return path in [link.readlink() for link in (process / "fd").iterdir()]


def test_a_new_store_is_in_wal_mode_with_durable_commits(tmp_path):
    Commands(path := tmp_path / "new.db")("init")
    assert sorted(os.listdir(tmp_path)) == ["new.db", "new.db-shm", "new.db-wal"]
    assert (is_wal(path), wal_size(path), sites_in_a_copy(path)) == (True, 0, 0)
    with Database(path).writing() as opened:
        assert opened.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_an_unfinished_query_blocks_nobody(path, tmp_path, next_release):
    mpstore = Commands(path)
    with unfinished_query(path):
        mpstore("log count North Q3 5 --campaign spring")
        assert mpstore.json("abundance North")[0]["particles"] == 35
        mpstore("backup", tmp_path / "copy.db")
        assert everything(tmp_path / "copy.db") == everything(path)
        next_release()
        assert "to 0003" in mpstore("upgrade")


def test_a_large_write_blocks_no_reader(path):
    with Database(path).writing() as opened:
        opened.exec_driver_sql("UPDATE sites SET notes = hex(zeroblob(5000000))")
        assert wal_size(path)
        assert len(Commands(path).json("summary")) == 3


def test_the_file_is_whole_at_once_beside_an_idle_dashboard(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as idle:
        idle.execute("SELECT * FROM sites").fetchall()
        Commands(path)("site add East")
        assert (wal_size(path), sites_in_a_copy(path)) == (0, 4)


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("linked", [False, True])
def test_the_file_is_whole_after_a_read_only_dashboard_is_last_to_go(path, killed, linked):
    (link := path.with_name("link.db")).symlink_to(path)
    with unfinished_query(path) as dashboard:
        command = [*MPSTORE, "--db", link if linked else path, "site", "add", "East"]
        # It returns only once nothing holds its pipes.
        done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
        assert "Warning" not in done.stderr
        assert wal_size(path)
        if killed:
            dashboard.kill()
    eventually(lambda: wal_size(path) == 0)
    assert sites_in_a_copy(path) == 4
    assert os.path.exists(f"{path}-shm")


@needs_proc
def test_many_writes_leave_one_finisher_and_then_none(path):
    with unfinished_query(path), Store(path) as store:
        for number in range(20):
            store.add_site(f"Beach {number}")
        eventually(lambda: len(finishers(path)) == 1)
        assert (finishers(path)[0] / "cwd").readlink() == Path("/")
    eventually(lambda: not finishers(path))
    assert (wal_size(path), sites_in_a_copy(path)) == (0, 23)


@needs_proc
@pytest.mark.parametrize("replaced", [False, True])
def test_the_finisher_leaves_a_store_that_is_gone(path, restored, replaced):
    before = restored.read_bytes()
    with unfinished_query(path):
        Commands(path)("site add East")
        eventually(lambda: any(has_open(process, path) for process in finishers(path)))
        if replaced:
            restored.replace(path)
        else:
            path.unlink()
        eventually(lambda: not finishers(path))
    assert path.read_bytes() == before if replaced else not path.exists()


def leave_in_wal(path, statement):
    """As a writer does that is killed just after its commit."""
    with closing(sqlite3.connect(path, autocommit=True)) as writer:
        writer.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
        writer.execute(statement)
    assert wal_size(path)


def test_even_a_question_empties_a_leftover_wal(path):
    leave_in_wal(path, "UPDATE sites SET notes = 'left behind'")
    Commands(path)("summary")
    assert wal_size(path) == 0
    assert b"left behind" in path.read_bytes()


def test_ctrl_c_leaves_the_wal_empty(path):
    def interrupt(*_):
        raise KeyboardInterrupt

    def write():
        with Database(path).writing() as opened:
            opened.exec_driver_sql("UPDATE sites SET notes = hex(zeroblob(5000000))")
            sa.event.listen(opened, "after_cursor_execute", interrupt, once=True)
            opened.exec_driver_sql("SELECT 1")

    with pytest.raises(KeyboardInterrupt):
        write()
    assert (wal_size(path), sites_in_a_copy(path)) == (0, 3)


def test_a_backup_stays_one_plain_file_until_it_is_written_to(restored, tmp_path):
    before = restored.read_bytes()
    for line in ("summary", "check", "history", f"backup {tmp_path}/again.db"):
        Commands(restored)(line)
    assert (restored.read_bytes(), is_wal(restored)) == (before, False)
    assert list(tmp_path.glob("restored*")) == [restored]
    Commands(restored)("site add East")
    assert (is_wal(restored), wal_size(restored)) == (True, 0)


@pytest.mark.parametrize("older", [False, True])
def test_upgrade_turns_wal_on(restored, next_release, older):
    if older:
        next_release()
    Store.upgrade(restored)
    assert (is_wal(restored), wal_size(restored)) == (True, 0)


@pytest.mark.parametrize("work", [lambda path: Store(path).add_site("East"), Store.upgrade])
def test_the_wait_to_turn_wal_on_holds_up_no_reader(restored, next_release, work):
    if work is Store.upgrade:
        next_release()
    with ThreadPoolExecutor() as pool, unfinished_query(restored):
        waiting = pool.submit(work, restored)
        for _ in range(50):
            with closing(sqlite3.connect(restored)) as reader:
                assert len(reader.execute("SELECT * FROM sites").fetchall()) == 3
            time.sleep(0.02)
        assert not waiting.done()
    waiting.result()
    assert is_wal(restored)


def test_the_wait_to_turn_wal_on_ends(restored, monkeypatch):
    monkeypatch.setattr(connection, "_WAIT_SECONDS", 0.05)
    before = restored.read_bytes()
    with unfinished_query(restored):
        assert "locked by another program" in Commands(restored).refused("site add East")
    assert restored.read_bytes() == before


def test_several_writers_can_be_the_first(restored):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda name: Store(restored).add_site(name), "ABCDEF"))
    eventually(lambda: wal_size(restored) == 0)
    assert sites_in_a_copy(restored) == 9


@pytest.mark.parametrize("journal", ["rollback", "wal", "wal with data"])
@pytest.mark.parametrize("kind", ["foreign", "newer", "older"])
def test_a_refusal_leaves_another_file_as_it_is(restored, tmp_path, next_release, kind, journal):
    if kind == "older":
        next_release()
    elif kind == "newer":
        sql(restored, "UPDATE alembic_version SET version_num = '9999'")
    else:
        sql(restored, "DROP TABLE alembic_version")
    if journal != "rollback":
        sql(restored, "PRAGMA journal_mode = WAL")
    if journal == "wal with data":
        leave_in_wal(restored, "UPDATE sites SET notes = 'theirs'")
    before = restored.read_bytes(), set(tmp_path.iterdir())
    for line in ("summary", "site add East", "init" if kind == "older" else "upgrade"):
        Commands(restored).refused(line)
    assert (restored.read_bytes(), set(tmp_path.iterdir())) == before


def test_a_failed_upgrade_leaves_the_file_as_it_is(restored, next_release):
    before = restored.read_bytes()
    next_release("UPDATE quadrants SET count = -1")
    Commands(restored).refused("upgrade")
    assert restored.read_bytes() == before


def test_a_deleted_stores_empty_sidecars_are_not_in_the_way(path, restored, tmp_path):
    path.unlink()
    Commands(path)("init")
    assert Commands(path).json("summary") == []
    path.unlink()
    Commands(restored)("backup", path)
    assert list(tmp_path.glob(f"{path.name}*")) == [path]


def test_a_backup_can_be_copied_over_the_store(path, restored):
    Commands(path)("site add East")
    shutil.copy(restored, path)
    assert len(Commands(path).json("summary")) == 3
    Commands(path)("site add West")
    assert (is_wal(path), sites_in_a_copy(path)) == (True, 4)
    Commands(path)("check")


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
def test_a_disk_that_fills_after_the_commit_is_no_refusal(path):
    sql(path, "VACUUM")
    size = path.stat().st_size
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}));"
    line = ["--db", path, "site", "add", "East", "--notes", "long " * 1000]
    done = subprocess.run([*MPSTORE[:-1], limit + MPSTORE[-1], *line], capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"Your records are stored, but partly in" in done.stderr
    Commands(path)("check")
    assert (wal_size(path), sites_in_a_copy(path)) == (0, 4)

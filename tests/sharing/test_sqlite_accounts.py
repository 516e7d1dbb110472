"""A SQLite store, used by accounts that may not write all of its files or its folder."""

import multiprocessing
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from children import become, start
from commands import Commands

from mpstore import Refusal, Store

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or os.geteuid() != 0, reason="only root can act as other accounts"
)

LAB, OTHER = 65533, 65534
ASK = "len(Store(path).summary())"
WRITE = "bool(Store(path).add_site('East').change_id)"
CONNECT = "bool(opened := sqlite3.connect(path))"
COUNT = "len(opened.execute('SELECT * FROM site_summary').fetchall())"


@pytest.fixture
def path(original):
    """A lone copy of a store, which belongs to the lab, as does its folder."""
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other accounts
        copy = Path(shutil.copy(original, folder))
        for made, mode in ((copy, 0o644), (copy.parent, 0o755)):
            made.chmod(mode)
            os.chown(made, LAB, LAB)
        yield copy


def evaluate_as(number, path, pipe):
    become(number)
    names = {"path": path, "Store": Store, "sqlite3": sqlite3, "tempfile": tempfile}
    while expression := pipe.recv():
        try:
            pipe.send(str(eval(expression, names)))
        except (Refusal, sqlite3.Error) as error:
            pipe.send(str(error))


@pytest.fixture
def account(path):
    """Starts Python under an account. It gives each expression's value, or its error, as text."""

    def log_in(number):
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            process = start(evaluate_as, number, str(path), pipes=[theirs])
        running.enter_context(ours)
        running.callback(process.join)
        running.callback(ours.send, None)

        def evaluate(expression):
            ours.send(expression)
            return ours.recv()

        return evaluate

    with ExitStack() as running:
        yield log_in


def test_a_dashboard_reads_with_plain_sql_from_init_on(path, account):
    path.unlink()
    (mpstore := Commands(path))("init")
    dashboard = account(OTHER)
    dashboard(CONNECT)
    assert dashboard(COUNT) == "0"
    for number in (1, 2, 3):
        mpstore(f"site add 'Beach {number}'")
        assert dashboard(COUNT) == dashboard(ASK) == str(number)
    assert "or its folder is read-only" in dashboard(WRITE)

    assert "Beach" in dashboard("next(rows := opened.execute('SELECT name FROM sites'))")
    mpstore("site add East")
    assert account(OTHER)(ASK) == "4"  # though East is only in the -wal file
    dashboard("rows.close(), opened.close()")
    deadline = time.monotonic() + 60
    while os.path.getsize(f"{path}-wal"):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert len(Commands(shutil.copy(path, path.with_name("copy.db"))).json("summary")) == 4


@pytest.mark.parametrize(
    ("file_mode", "folder_mode"), [(0o444, 0o555), (0o666, 0o555), (0o644, 0o777)]
)
def test_a_lone_copy_is_read_and_left_as_it_is(path, account, file_mode, folder_mode):
    path.chmod(file_mode)
    path.parent.chmod(folder_mode)
    before, other = path.read_bytes(), account(OTHER)
    assert other(ASK) == "3"
    assert (
        other(
            "len(Store(Store(path).backup(f'{(out := tempfile.TemporaryDirectory()).name}/b'))"
            ".summary()), out.cleanup()"
        )
        == "(3, None)"
    )
    assert "or its folder is read-only" in other(WRITE)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_wal_that_cannot_be_read_is_not_ignored(path, account):
    with closing(sqlite3.connect(path, autocommit=True)) as writer:
        writer.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
        writer.execute("UPDATE sites SET notes = 'only in the -wal file'")
    os.remove(f"{path}-shm")
    assert "cannot be opened" in account(OTHER)(ASK)


def test_a_write_during_a_read_without_locks_is_noticed(path, account):
    other = account(OTHER)
    assert other("bool((reading := Store(path).database.reading()).__enter__())") == "True"
    Commands(path)("site add East")
    assert "changed while it was being read" in other("reading.__exit__(None, None, None)")
    assert other(ASK) == "4"


def test_a_read_only_file_can_be_made_writable_again(path, account):
    lab = account(LAB)
    path.chmod(0o444)
    assert lab(ASK) == "3"
    assert "or its folder is read-only" in lab(WRITE)
    lab(CONNECT)
    assert lab(COUNT) == "3"  # which makes read-only sidecars
    lab("opened.close()")
    path.chmod(0o644)
    assert lab(WRITE) == "True"


def test_sidecars_that_another_account_made_are_replaced(path, account):
    path.parent.chmod(0o777)
    lab, dashboard = account(LAB), account(OTHER)
    dashboard(CONNECT)
    assert dashboard(COUNT) == "3"
    assert f"you may not write {path}-wal: close any program" in lab(WRITE)
    dashboard("opened.close()")
    assert lab(WRITE) == "True"
    assert os.stat(f"{path}-shm").st_uid == LAB


def test_the_sidecars_follow_the_stores_mode_and_group(path, account):
    path.chmod(0o600)
    Commands(path)("summary")
    path.chmod(0o640)
    os.chown(path, LAB, OTHER)
    Commands(path)("summary")
    dashboard = account(OTHER)
    dashboard(CONNECT)
    assert dashboard(COUNT) == "3"

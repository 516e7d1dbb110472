"""On PostgreSQL, a dashboard's unfinished query holds up only `upgrade`."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from commands import Commands
from example_stores import everything, fill, sql

from mpstore import Store
from mpstore.database import connection
from mpstore.database.connection import Database
from mpstore.database.views import VIEWS


@contextmanager
def unfinished_queries(url, names=VIEWS):
    with closing(Database(url)) as database, database.engine.begin() as dashboard:
        for name in names:
            dashboard.exec_driver_sql(f"DECLARE {name} CURSOR FOR SELECT * FROM {name}")
            dashboard.exec_driver_sql(f"FETCH 1 FROM {name}")
        yield


def test_an_unfinished_query_blocks_no_writer(new_role, new_postgres):
    role, url = new_role(), new_postgres(fill)
    mpstore = Commands(url)
    with unfinished_queries(url):
        mpstore("log count North Q3 5 --campaign spring")
        assert mpstore.json("abundance North")[0]["particles"] == 35
        for line in ("undo", "check --repair", f"grant {role}", "upgrade"):
            mpstore(line)


def test_a_waiting_upgrade_lets_other_readers_by(new_postgres, next_release):
    url = new_postgres(fill)
    next_release()
    queued = (
        "SELECT 1 FROM pg_stat_activity"
        " WHERE datname = current_database() AND wait_event = 'relation'"
    )
    with ThreadPoolExecutor() as pool, unfinished_queries(url, ["site_summary"]):
        upgrade = pool.submit(Store.upgrade, url)
        while not sql(url, queued):
            assert not upgrade.done()
            time.sleep(0.01)
        for view in VIEWS:
            assert sql(url, f"SELECT * FROM {view}")
        assert not upgrade.done()
    assert upgrade.result().new_format == "0003"


def test_an_upgrade_gives_up_on_a_query_that_never_ends(new_postgres, next_release, monkeypatch):
    before = everything(url := new_postgres(fill))
    next_release()
    monkeypatch.setattr(connection, "_WAIT_SECONDS", 0.05)
    with unfinished_queries(url):
        assert "locked by another program" in Commands(url).refused("upgrade")
    assert everything(url) == before

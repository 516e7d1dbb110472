"""A store behind a real PgBouncer in transaction mode, with more clients than connections."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sqlalchemy as sa
from commands import Commands
from example_stores import as_role, fill, import_rows, sql

from mpstore import Store

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")

SETTINGS = """
[databases]
beaches = host={url.host} port={port} dbname={url.database}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = transaction
default_pool_size = {size}
server_round_robin = 1
"""


@pytest.fixture
def pooled(request, new_role, bare_postgres):
    """The URL of an empty database, through a pool of two connections unless a test says."""
    url = sa.make_url(bare_postgres)
    with socket.create_server(("127.0.0.1", 0)) as free:
        listen = free.getsockname()[1]
    size = getattr(request, "param", 2)
    with tempfile.TemporaryDirectory() as home:
        os.chmod(home, 0o755)
        Path(home, "users").write_text(f'"{url.username}" "{url.password or ""}"\n')
        settings = SETTINGS.format(url=url, port=url.port or 5432, listen=listen, size=size)
        Path(home, "pool.ini").write_text(settings)
        user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
        with subprocess.Popen([PGBOUNCER, "-q", "pool.ini"], cwd=home, user=user) as pool:
            try:
                while not is_listening(listen):
                    assert pool.poll() is None
                    time.sleep(0.02)
                yield f"postgresql://{url.username}@127.0.0.1:{listen}/beaches"
            finally:
                pool.kill()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("pooled", [1], indirect=True)
def test_every_kind_of_work_leaves_nothing_on_the_connection(
    new_role, bare_postgres, pooled, next_release, tmp_path
):
    def state():
        return sql(
            pooled,
            "SELECT name, setting FROM pg_settings"
            " UNION ALL SELECT 'role', current_user"
            " UNION ALL SELECT name, statement FROM pg_prepared_statements"
            " UNION ALL SELECT name, statement FROM pg_cursors WHERE name <> ''"
            " UNION ALL SELECT locktype, mode FROM pg_locks"
            "  WHERE locktype = 'advisory' AND pid = pg_backend_pid()",
        )

    before, dashboard, mpstore = state(), new_role(), Commands(pooled)
    mpstore("init")
    with Store(fill(pooled)) as store:
        import_rows(store, "sites", site=[f"Beach {number}" for number in range(50)])
        mpstore("log count North Q3 5 --campaign spring")
        assert list(store.abundance("North")["particles"]) == [35]
        mpstore("undo")
        assert list(store.abundance("North")["particles"]) == [30]
        assert state() == before
    for line in ("summary", "litter", "history", f"export {tmp_path}/out", f"grant {dashboard}"):
        mpstore(line)
    next_release()
    assert "to 0003" in mpstore("upgrade")
    mpstore("check")
    assert len(sql(as_role(bare_postgres, dashboard), "SELECT * FROM site_summary")) == 53
    assert state() == before


def test_six_writers_share_two_connections(pooled):
    for line in ("init", "site add North", "campaign add spring"):
        Commands(pooled)(line)

    def log_ten(writer):
        with Store(pooled) as store:
            for number in range(10 * writer, 10 * writer + 10):
                store.log_quadrant("North", f"Q{number}", campaign="spring", count=number)
                store.abundance("North")

    with ThreadPoolExecutor(6) as writers:
        list(writers.map(log_ten, range(6)))
    (found,) = Commands(pooled).json("abundance")
    assert (found["quadrants"], found["particles"]) == (60, sum(range(60)))
    assert Commands(pooled).json("check") == []


def test_pgbouncers_refusals_say_what_to_do(pooled):
    assert "pgbouncer.ini" in Commands(f"{pooled}_not").refused("summary")
    message = Commands(f"{pooled}?options=-csearch_path%3Dbeaches").refused("summary")
    assert "ALTER ROLE" in message

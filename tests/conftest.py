import itertools
import os
import shutil
import uuid
from collections import Counter
from pathlib import Path

import pytest
import sqlalchemy as sa
from commands import Commands
from hypothesis import HealthCheck, settings

from mpstore.database import migrate
from mpstore.database.connection import Database

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# For the processes that tests start: a thread pool would make it unsafe to fork them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

SHARED = Path(__file__).resolve().parents[2] / "shared"
POSTGRES = os.environ.get("MPSTORE_TEST_POSTGRES")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data and expected values, which is no part of this repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the real data is not at ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def _no_store_of_the_users(monkeypatch):
    monkeypatch.delenv("MPSTORE_DB", raising=False)


@pytest.fixture(scope="session")
def empty_sqlite_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.db"
    migrate.create(Database(path))
    return path


@pytest.fixture
def new_sqlite(empty_sqlite_store, tmp_path):
    """Makes empty SQLite stores, and returns each one's path."""
    numbers = itertools.count()
    return lambda: str(shutil.copy(empty_sqlite_store, tmp_path / f"store-{next(numbers)}.db"))


class Server:
    """The throwaway PostgreSQL server that MPSTORE_TEST_POSTGRES names."""

    def __init__(self):
        self.url = sa.make_url(POSTGRES)
        driver_url = self.url.set(drivername="postgresql+psycopg")
        self.engine = sa.create_engine(driver_url, isolation_level="AUTOCOMMIT")

    def run(self, statement):
        with self.engine.connect() as connection:
            connection.exec_driver_sql(statement)

    def create(self, template="template1"):
        name = f"mpstore_test_{uuid.uuid4().hex}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url.set(database=name).render_as_string(hide_password=False)

    def drop(self, url):
        self.run(f"DROP DATABASE {sa.make_url(url).database} WITH (FORCE)")


@pytest.fixture(scope="session")
def server():
    if not POSTGRES:
        pytest.skip("PostgreSQL tests need a server: set MPSTORE_TEST_POSTGRES, or run .ci/run")
    running = Server()
    yield running
    running.engine.dispose()


@pytest.fixture(scope="session")
def empty_postgres_store(server):
    url = server.create()
    database = Database(url)
    migrate.create(database)
    database.close()
    yield sa.make_url(url).database
    server.drop(url)


@pytest.fixture
def new_postgres(server, empty_postgres_store):
    """Makes empty PostgreSQL stores, and returns each one's URL."""
    made = []

    def make():
        made.append(server.create(empty_postgres_store))
        return made[-1]

    yield make
    for url in made:
        server.drop(url)


@pytest.fixture(params=["sqlite", "postgres"])
def new_location(request):
    """Makes empty stores. A test that uses this runs once on each database."""
    return request.getfixturevalue(f"new_{request.param}")


@pytest.fixture
def location(new_location):
    return new_location()


@pytest.fixture
def database(location):
    opened = Database(location)
    yield opened
    opened.close()


@pytest.fixture
def store(location):
    from mpstore import Store

    with Store(location) as opened:
        yield opened


@pytest.fixture
def mpstore(location):
    """The command line, on an empty store."""
    return Commands(location)


def pytest_terminal_summary(terminalreporter):
    """Says what was skipped, once for each reason."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, number in reasons.items():
        terminalreporter.line(f"{reason} ({number} tests)")

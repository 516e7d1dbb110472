import os

# Before NumPy loads. Its threads would fight the other workers', and make it unsafe to fork.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# Where an image sets this, each process that a test starts would compile mpstore again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

import functools
import gc
import itertools
import shutil
import uuid
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from commands import Commands
from example_stores import fill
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

SHARED = Path(__file__).resolve().parents[2] / "shared"
POSTGRES = os.environ.get("MPSTORE_TEST_POSTGRES")


class CompiledStatements(dict):
    """One cache for all engines. SQLAlchemy's key starts with a dialect that is one engine's."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(scope="session", autouse=True)
def _each_statement_compiled_once():
    options = {"compiled_cache": CompiledStatements()}
    create = functools.partial(sa.create_engine, execution_options=options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sa, "create_engine", create)
        yield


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


@pytest.fixture(scope="session")
def sqlite_template(empty_sqlite_store, tmp_path_factory):
    @functools.cache
    def template(filling):
        path = shutil.copy(empty_sqlite_store, tmp_path_factory.mktemp("template"))
        if filling:
            filling(path)
        return path

    return template


@pytest.fixture
def new_sqlite(sqlite_template, tmp_path):
    """Makes SQLite stores, and returns each one's path. See `new_location`."""
    paths = (tmp_path / f"store-{number}.db" for number in itertools.count())
    return lambda filling=None: str(shutil.copy(sqlite_template(filling), next(paths)))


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
def postgres_template(server):
    urls = {None: server.create()}
    with closing(Database(urls[None])) as database:
        migrate.create(database)

    def template(filling):
        if filling not in urls:
            url = server.create(template(None))
            filling(url)
            urls[filling] = url
        return sa.make_url(urls[filling]).database

    yield template
    for url in urls.values():
        server.drop(url)


@pytest.fixture
def new_postgres(server, postgres_template):
    """Makes PostgreSQL stores, and returns each one's URL. See `new_location`."""
    made = []

    def make(filling=None):
        made.append(server.create(postgres_template(filling)))
        return made[-1]

    yield make
    for url in made:
        server.drop(url)


@pytest.fixture(params=["sqlite", "postgres"])
def new_location(request):
    """Makes stores. A test that uses this runs once on each database.

    They are empty, or copies of what a function wrote to the location that it was given. That
    function runs once for all tests, so it must not depend on anything that a test has patched.
    """
    return request.getfixturevalue(f"new_{request.param}")


@pytest.fixture
def location(new_location, request):
    marker = request.node.get_closest_marker("filled")
    return new_location(marker and marker.kwargs.get("by", fill))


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


def pytest_collection_finish():
    """As `main` does for a command: look for cycles seldom, and have glibc keep freed memory."""
    gc.set_threshold(50_000)
    bytes(30 << 20)


def pytest_terminal_summary(terminalreporter):
    """Says what was skipped, once for each reason."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, number in reasons.items():
        terminalreporter.line(f"{reason} ({number} tests)")

import shutil
import uuid
from importlib.resources import files

import pytest
from example_stores import fill, fill_with_real_data

from mpstore.database import connection, migrate

_REBUILD = """
import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade():
    # Both tables have cascading children, and views read both.
    rebuild = "always" if op.get_bind().dialect.name == "sqlite" else "never"
    with op.batch_alter_table("surveys", recreate=rebuild) as batch:
        batch.add_column(sa.Column("weather", sa.Text))
    with op.batch_alter_table("sites", recreate=rebuild) as batch:
        batch.alter_column("name", type_=sa.String(500))
"""


@pytest.fixture(scope="session")
def original(tmp_path_factory, sqlite_template):
    """A SQLite store of made-up records of every kind, for reading and copying."""
    return shutil.copy(sqlite_template(fill), tmp_path_factory.mktemp("made-up"))


@pytest.fixture(scope="session")
def real_sqlite(shared, tmp_path_factory, empty_sqlite_store):
    copy = shutil.copy(empty_sqlite_store, tmp_path_factory.mktemp("real"))
    return fill_with_real_data(copy, shared)


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Turns the program into one with a later format, whose migration may end with more SQL."""

    def release(*statements):
        scripts = tmp_path / "migrations"
        shutil.copytree(str(files("mpstore.migrations")), scripts, dirs_exist_ok=True)
        more = "".join(f"    op.execute({statement!r})\n" for statement in statements)
        (scripts / "versions/0003_rebuild.py").write_text(_REBUILD + more)
        monkeypatch.setattr(migrate, "files", lambda package: scripts)
        monkeypatch.setattr(connection, "REVISION", "0003")

    return release


@pytest.fixture
def new_role(server):
    """Makes roles that can log in. Ask for it before the databases, which must be dropped first."""
    made = []
    quote = server.engine.dialect.identifier_preparer.quote_identifier

    def make(name="role"):
        made.append(f"{name}_{uuid.uuid4().hex[:12]}")
        server.run(f"CREATE ROLE {quote(made[-1])} LOGIN")
        return made[-1]

    yield make
    for name in made:
        server.run(f"DROP ROLE {quote(name)}")


@pytest.fixture
def bare_postgres(server):
    """A database without a store."""
    url = server.create()
    yield url
    server.drop(url)

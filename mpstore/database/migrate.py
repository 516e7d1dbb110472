"""Making a store, and bringing one up to this version's format."""

from importlib.resources import files

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from mpstore.database.connection import Database
from mpstore.database.views import VIEWS
from mpstore.errors import Refusal


def create(database: Database) -> None:
    """Make an empty store. Nothing that exists is overwritten."""
    if database.path:
        database.path.touch()
    with database.transaction(write=True, foreign_keys=False) as connection:
        if sa.inspect(connection).get_table_names():
            raise Refusal(f"{database.name} already exists, and is left as it is.")
        _migrate(connection)


def _migrate(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("mpstore.migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
    for name, view in VIEWS.items():
        connection.execute(sa.schema.CreateView(view(), name))

"""Runs migrations inside the transaction that mpstore has opened."""

from alembic import context
from alembic.util import CommandError

if "connection" not in context.config.attributes:
    raise CommandError("Use `mpstore upgrade`, which also keeps the views, grants and posteriors.")

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()

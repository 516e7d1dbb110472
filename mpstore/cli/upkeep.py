"""Making, checking and keeping a store."""

import click

from mpstore.cli.common import database, format_option, note, show
from mpstore.errors import Refusal
from mpstore.records.words import counted
lazy from mpstore.database import migrate
lazy from mpstore.database.access import grant
lazy from mpstore.database.backup import backup
lazy from mpstore.posteriors.check import check
lazy from mpstore.writing.upgrade import upgrade


@click.command("init")
def init_command() -> None:
    """Make an empty store. It never overwrites one.

    \b
    mpstore init
    mpstore --db postgresql://lab@db.example.org/beaches init
    """
    opened = database()
    migrate.create(opened)
    note(f"Made an empty store at {opened.name}. Next: `mpstore site add`, or `mpstore import`.")


@click.command("check")
@click.option("--repair", is_flag=True, help="Put the stored posteriors right.")
@format_option
def check_command(repair: bool, style: str) -> None:
    """Recompute every posterior from the records, and report any difference."""
    differences = check(database(), repair=repair)
    show(differences, style, empty="Every stored posterior matches the records.")
    found = counted(len(differences), "difference")
    if differences and not repair:
        raise Refusal(f"Found {found} from the records. Run `mpstore check --repair`.")
    if differences:
        note(f"Repaired {found}.")


@click.command("backup")
@click.argument("file")
def backup_command(file: str) -> None:
    """Write a snapshot of a SQLite store to a new FILE, even while others write.

    The snapshot is itself a store, with the whole history. On PostgreSQL, use `mpstore export` or
    pg_dump.

    \b
    mpstore backup before-spring.db
    mpstore --db before-spring.db summary
    """
    opened = database()
    note(f"Backed up {opened.name} to {backup(opened, file)}.")


@click.command("upgrade")
def upgrade_command() -> None:
    """Bring a store up to this version's format, and recompute its posteriors: all or nothing.

    A SQLite store is first backed up beside itself. On PostgreSQL, run pg_dump first.
    """
    opened = database()
    old, new, snapshot = upgrade(opened)
    if old == new:
        note(f"{opened.name} is up to date (format {new}): nothing changed.")
        return
    note(f"Upgraded {opened.name} from format {old} to {new}.")
    if snapshot:
        note(f"The store as it was is in {snapshot}.")


@click.command("grant")
@click.argument("role")
@click.option("--revoke", is_flag=True, help="Take the access back.")
def grant_command(role: str, revoke: bool) -> None:
    """Let an existing PostgreSQL ROLE read the views, and nothing else. It survives `upgrade`.

    \b
    mpstore --db postgresql://lab@db.example.org/beaches grant dashboard
    """
    opened = database()
    grant(opened, role, revoke=revoke)
    done = "Took back the access of {} to" if revoke else "Gave {} read-only access to"
    note(f"{done.format(role)} the views of {opened.name}.")

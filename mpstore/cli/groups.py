"""`mpstore group`."""

import click

from mpstore.cli.common import database, format_option, show, with_records_option
from mpstore.cli.receipts import confirm
from mpstore.queries import records
from mpstore.writing import groups


@click.group("group")
def group_command() -> None:
    """Name a set of litter items. `group list` also shows the built-in ones, such as macro.

    A group of your own counts in the surveys that looked for all of its members.
    """


@group_command.command()
@click.argument("name")
@click.argument("items", nargs=-1, required=True)
def add(name: str, items: tuple[str, ...]) -> None:
    """Add a group.

    \b
    mpstore group add caps G21 G22 G23 G24
    """
    confirm(groups.add_group(database(), name, items), "added")


@group_command.command()
@click.argument("name")
@click.argument("items", nargs=-1, required=True)
def edit(name: str, items: tuple[str, ...]) -> None:
    """Redefine a group: ITEMS are all of its new members."""
    confirm(groups.edit_group(database(), name, items))


@group_command.command("list")
@format_option
def list_groups(style: str) -> None:
    """List the groups and their members."""
    show(records.groups(database()), style)


@group_command.command()
@click.argument("name")
@with_records_option
def remove(name: str, with_records: bool) -> None:
    """Remove a group."""
    confirm(groups.remove_group(database(), name, with_records=with_records))

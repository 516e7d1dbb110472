"""`mpstore site`."""

from typing import Any

import click

from mpstore.cli.common import (
    ask,
    database,
    format_option,
    options,
    show,
    tag_option,
    with_records_option,
)
from mpstore.cli.receipts import confirm
from mpstore.queries import records
from mpstore.writing import merging, sites

_details = options(
    click.option("--region", help='Its region. Regions nest by path: "Mexico/Sinaloa".'),
    click.option("--lat", "latitude", type=float, help="Latitude, in decimal degrees north."),
    click.option("--lon", "longitude", type=float, help="Longitude, in decimal degrees east."),
    click.option("--notes", help="Free text."),
    tag_option,
)


@click.group("site")
def site_command() -> None:
    """Add, list, correct or merge sites.

    Names match whatever the letter case, accents, spaces or hyphens.
    """


@site_command.command()
@click.argument("name")
@_details
@click.option("--alias", "aliases", multiple=True, help="Another name for it. Repeatable.")
def add(name: str, **details: Any) -> None:
    """Add a site.

    \b
    mpstore site add "Playa Norte" --region "Mexico/Sinaloa" --lat 23.21 --lon -106.42
    """
    confirm(sites.add_site(database(), name, **details), "added")


@site_command.command("list")
@click.option("--region", help="Only the sites in this region.")
@format_option
def list_sites(region: str | None, style: str) -> None:
    """List the sites."""
    show(ask(records.sites, region=region), style, empty="There are no sites yet.")


@site_command.command()
@click.argument("site")
@click.option("--name", help="Its new name. The old one stays as an alias.")
@_details
@click.option("--alias", "add_aliases", multiple=True, help="Add another name for it.")
@click.option("--remove-alias", "remove_aliases", multiple=True, help="Drop one.")
def edit(site: str, **details: Any) -> None:
    """Correct a site's name, region, position, aliases, tags or notes. --tag NAME= takes one off.

    \b
    mpstore site edit "Playa Norte" --lat 23.2105 --lon -106.4231
    """
    confirm(sites.edit_site(database(), site, **details), "edited")


@site_command.command()
@click.argument("site")
@click.argument("new_name")
def rename(site: str, new_name: str) -> None:
    """Rename a site. The old name stays as an alias, so that old files still match."""
    confirm(sites.edit_site(database(), site, name=new_name), "edited")


@site_command.command()
@click.argument("site")
@click.argument("region")
def move(site: str, region: str) -> None:
    """Move a site to another region, or with "" out of any."""
    confirm(sites.edit_site(database(), site, region=region), "edited")


@site_command.command()
@click.argument("site")
@click.argument("into")
@click.option("--add", is_flag=True, help="The two sites' lab rows are of different particles.")
def merge(site: str, into: str, add: bool) -> None:
    """Move SITE's records to INTO, which keeps SITE's name as an alias.

    \b
    mpstore site merge Savonière Savonnière
    """
    confirm(merging.merge_sites(database(), site, into, add=add), "merged")


@site_command.command()
@click.argument("site")
@with_records_option
def remove(site: str, with_records: bool) -> None:
    """Remove a site."""
    confirm(sites.remove_site(database(), site, with_records=with_records))

"""`mpstore campaign`."""

from typing import Any

import click

from mpstore.cli.common import ask, database, format_option, options, say, show, with_records_option
from mpstore.cli.design_options import design_options
from mpstore.cli.receipts import confirm
from mpstore.output import progress
from mpstore.queries import estimates, records
lazy from mpstore.writing import campaigns, enrolment

_settings = options(
    design_options,
    click.option("--max-days-apart", type=int, help="Between one site's quadrants. Default: 14."),
    click.option(
        "--categories",
        help="Its own polymer categories, as PE,PP,OTHER,NPP or with their γ, as PE=1,PP=1,NPP=2.",
    ),
    click.option("--gamma-shape", type=float, help="Of the poisson model's prior. Default: 0.5."),
    click.option("--gamma-rate", type=float, help="Of that prior, in m². Default: 0."),
    click.option(
        "--allow-mixed",
        is_flag=True,
        default=None,
        help="Always pool its samples, though their meshes or depths differ.",
    ),
    click.option("--notes", help="Free text."),
)
_from_last = click.option(
    "--from-last",
    is_flag=True,
    help="Take each site's expectation and patchiness from its last campaign.",
)


@click.group("campaign")
def campaign_command() -> None:
    """Set up a campaign, and follow its progress.

    A campaign is one visit to each site. Campaigns are never pooled.
    """


@campaign_command.command()
@click.argument("name")
@_settings
@click.option("--site", "sites", multiple=True, help="Enrol a site. Repeatable.")
@_from_last
def add(name: str, **settings: Any) -> None:
    """Add a campaign. It needs a budget only to advise the next step; the budget is per site.

    \b
    mpstore campaign add spring --area 0.0625 --expect 200 --budget-quadrants 12
    mpstore campaign add autumn --budget-quadrants 12 --from-last
    """
    confirm(campaigns.add_campaign(database(), name, **settings), "added")


@campaign_command.command()
@click.argument("campaign")
@click.option("--name", help="Its new name.")
@_settings
@click.option("--clear", multiple=True, help="Put a setting back to its default: --clear expect.")
def edit(campaign: str, **settings: Any) -> None:
    """Rename a campaign or change its settings.

    \b
    mpstore campaign edit spring --budget-quadrants 14
    """
    confirm(campaigns.edit_campaign(database(), campaign, **settings), "edited")


@campaign_command.command()
@click.argument("campaign")
@click.argument("sites", nargs=-1)
@click.option("--region", help="Enrol every site in this region.")
@click.option("--expect", type=float, help="These sites' own expectation, per m².")
@click.option("--patchiness", type=float, help="These sites' own expected k.")
@click.option("--budget", type=float, help="Each one's own budget, in money or hours.")
@click.option("--budget-quadrants", type=float, help="Each one's own budget, in quadrants.")
@_from_last
def enrol(campaign: str, sites: tuple[str, ...], **settings: Any) -> None:
    """Enrol sites before anything is logged, or set their own expectation or budget.

    \b
    mpstore campaign enrol spring "Playa Norte" "Playa Sur"
    mpstore campaign enrol spring "Isla Venados" --expect 40
    """
    confirm(enrolment.enrol(database(), campaign, sites, **settings), "enrolled")


@campaign_command.command()
@click.argument("campaign")
@click.option(
    "--total-budget",
    type=float,
    required=True,
    help="In money if the campaign has costs, and otherwise in quadrants.",
)
def divide(campaign: str, total_budget: float) -> None:
    """Divide one budget over the enrolled sites, for the least total loss.

    \b
    mpstore campaign divide spring --total-budget 36
    """
    opened = database()
    confirm(enrolment.divide_budget(opened, campaign, total_budget), "divided")
    with opened.reading() as connection:
        rows = estimates.campaign_status(connection, campaign)
    say(*progress.status_lines(rows))


@campaign_command.command()
@click.argument("campaign", required=False)
@click.option("--site", help="Only this site.")
@format_option
def status(campaign: str | None, site: str | None, style: str) -> None:
    """Each site's work done, money left, precision reached and next step."""
    rows = ask(estimates.campaign_status, campaign, site=site)
    if rows and style == "table":
        say(*progress.status_lines(rows))
    else:
        show(rows, style, empty="No site is enrolled yet. Use `mpstore campaign enrol`.")


@campaign_command.command("list")
@format_option
def list_campaigns(style: str) -> None:
    """List the campaigns and their settings."""
    show(ask(records.campaigns), style, empty="There are no campaigns yet.")


@campaign_command.command()
@click.argument("campaign")
def close(campaign: str) -> None:
    """Lock a campaign's records against any change."""
    confirm(campaigns.close_campaign(database(), campaign))


@campaign_command.command()
@click.argument("campaign")
def reopen(campaign: str) -> None:
    """Unlock a closed campaign."""
    confirm(campaigns.reopen_campaign(database(), campaign))


@campaign_command.command()
@click.argument("campaign")
@with_records_option
def remove(campaign: str, with_records: bool) -> None:
    """Remove a campaign."""
    confirm(campaigns.remove_campaign(database(), campaign, with_records=with_records))

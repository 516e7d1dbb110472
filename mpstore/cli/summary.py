"""`mpstore summary`."""

import click

from mpstore.cli.common import database, format_option, say, show
from mpstore.output.sentences import site_sentences
from mpstore.queries import estimates

_COLUMNS = (
    *("site", "alias", "region", "campaign", "per_m2", "per_m2_low", "per_m2_high"),
    *("corrected_per_m2", "top_polymer", "surveys", "per_100m", "last_survey"),
)


@click.command("summary")
@click.argument("site", required=False)
@click.option("--region", help="Only the sites in this region.")
@format_option
def summary_command(site: str | None, region: str | None, style: str) -> None:
    """A site's latest results of every kind; without SITE, a row for each site.

    \b
    mpstore summary
    mpstore summary "Playa Norte"
    """
    opened = database()
    if site is None or style == "csv":
        rows = estimates.summary(opened, site, region=region)
        show(rows, style, _COLUMNS, "There are no sites yet. Use `site add` or `import`.")
        return
    results = estimates.site_results(opened, site)
    if style == "json":
        show([row | results for row in estimates.summary(opened, site)], style)
    else:
        say(*list(site_sentences(results)) or [f"{site} has no records yet."])

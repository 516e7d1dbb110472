"""`mpstore summary`."""

from dataclasses import fields

import click

from mpstore.cli.common import ask, database, format_option, say, show
from mpstore.output.rates import rate_cells
from mpstore.output.sentences import site_sentences, with_interval
from mpstore.queries import estimates
lazy from mpstore.answers.summary import SiteSummary


def _in_brief(row: SiteSummary) -> dict[str, object]:
    return {
        "site": row.place.name,
        "alias": row.alias,
        "region": row.place.region,
        "campaign": row.campaign,
        **rate_cells(row, " (90% interval)"),
        "not pooled": row.not_pooled,
        "top polymer": row.top_polymer,
        "surveys": row.surveys or None,
        "macro per 100 m": with_interval(row.per_100m, row.macro_items),
        "last survey": row.last_survey,
    }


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
    if site is None or style == "csv":
        rows = ask(estimates.summary, site, region=region)
        shown = list(map(_in_brief, rows)) if style == "table" else rows
        show(shown, style, empty="There are no sites yet. Use `site add` or `import`.")
    elif style == "json":
        with database().reading() as connection:
            [row] = estimates.summary(connection, site).dicts()
            results = estimates.site_results(connection, site)
        show(
            [row | {kind.name: getattr(results, kind.name).dicts() for kind in fields(results)}],
            style,
        )
    else:
        lines = list(site_sentences(ask(estimates.site_results, site)))
        say(*lines or [f"{site} has no records yet."])

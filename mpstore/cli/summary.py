"""`mpstore summary`."""

import click

from mpstore.cli.common import database, format_option, say, show
from mpstore.database.rows import Row
from mpstore.output.sentences import against_blanks, estimate, site_sentences
from mpstore.queries import estimates


def _in_brief(row: Row) -> Row:
    return {
        **{name: row[name] for name in ("site", "alias", "region", "campaign")},
        "per m² (90% interval)": estimate(row, "per_m2"),
        "less blanks": estimate(row, "corrected_per_m2"),
        "against blanks": against_blanks(row),
        "top polymer": row["top_polymer"],
        "surveys": row["surveys"] or None,
        "macro per 100 m": estimate(row, "per_100m", "macro_items"),
        "last survey": row["last_survey"],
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
    opened = database()
    if site is None or style == "csv":
        rows = estimates.summary(opened, site, region=region)
        shown = list(map(_in_brief, rows)) if style == "table" else rows
        show(shown, style, empty="There are no sites yet. Use `site add` or `import`.")
        return
    results = estimates.site_results(opened, site)
    if style == "json":
        show([row | results for row in estimates.summary(opened, site)], style)
    else:
        say(*list(site_sentences(results)) or [f"{site} has no records yet."])

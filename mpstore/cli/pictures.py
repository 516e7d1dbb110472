"""`mpstore plot` and `mpstore report`."""

import warnings
from typing import Any

import click

from mpstore.cli import common
from mpstore.cli.design_options import design_options
from mpstore.cli.plan import true_shares
from mpstore.pictures.plot import KINDS, MissingLetters, plot
lazy from mpstore.report.command import report

_KINDS = "\b\nKinds:\n" + "\n".join(f"  {kind:<13} {about}" for kind, about in KINDS.items())


@click.command("plot", epilog=_KINDS)
@click.argument("kind", type=click.Choice(list(KINDS)), metavar="KIND")
@click.argument("target", required=False)
@click.option("-o", "--output", required=True, metavar="FILE", help="A .png, .svg or .pdf file.")
@common.filter_options
@common.include_option
@common.per_option
@common.allow_mixed_option
@click.option("--of", metavar="polymer|shape|colour|size", help="The classes of the shares plot.")
@common.sizes_option
@click.option("--by", metavar="site|region|TAG", help="What each row is. Default: site.")
@common.contrast_options
@click.option("--top", type=int, metavar="N", help="The most rows to draw. Default: 40; 10 items.")
@click.option("--prior", multiple=True, help="As for its question. Repeat it for the priors plot.")
@click.option("--pool", metavar="REGION", help="Borrow from this, not the top-level region.")
@click.option("--at-least", type=int, help="Count as found only from this many items up.")
@click.option("--show", metavar="abundance|litter|chance", help="What colours the map.")
@click.option("--suppose", type=float, metavar="PER_M2", help="The supposed true abundance.")
@click.option("--share", metavar="POLYMER=SHARE", multiple=True, help="A supposed true share.")
@click.option("--quadrants", type=int, multiple=True, help="A design to draw, if not the plan's.")
@design_options
def plot_command(kind: str, output: str, **options: Any) -> None:
    """Draw a figure. TARGET is a litter item or group, for the kinds that show one.

    A plan's figures need no store: give the design options, or a --campaign.

    \b
    mpstore plot loss --expect 200 --budget-quadrants 12 -o loss.png
    mpstore plot suppose --campaign spring --suppose 382 -o designs.pdf
    mpstore plot posterior --site "Playa Norte" --campaign spring -o norte.svg
    mpstore plot shares --of shape --where zone=dune -o shapes.png
    mpstore plot compare macro --by season -o seasons.png
    mpstore plot chance fhp -o chances.png
    mpstore plot trend --region Netherlands -o trend.png
    """
    stated = common.given(options)
    if "share" in stated:
        stated["share"] = true_shares(stated["share"])
    with warnings.catch_warnings(record=True) as cautions:
        warnings.simplefilter("always", MissingLetters)
        plot(common.database(), kind, output, **stated)
    common.note(*(str(caution.message) for caution in cautions), f"Wrote {output}.")


@click.command("report")
@click.option("-o", "--output", required=True, metavar="FILE", help="The .html file to write.")
@click.option("--site", help="Report on this site.")
@click.option("--campaign", help="Report on this campaign's records.")
@click.option("--region", help="Report on this region's sites.")
@click.option("--since", metavar="DATE", help="The first day. Default: six years before the last.")
@click.option("--until", metavar="DATE", help="The last day. Default: the latest record's.")
@click.option("--target", multiple=True, help="Add a litter item's or group's trend and chance.")
def report_command(output: str, **subject: Any) -> None:
    """Write one HTML page of findings, figures, tables, next steps and methods.

    It covers the whole store, or a site, a campaign, a region or a sea. It needs no network, so it
    can be sent as it is, or printed to PDF from a browser. It shows sites' and campaigns' notes.

    \b
    mpstore report -o report.html
    mpstore report --campaign spring -o spring.html
    mpstore report --region Netherlands --until 2020-12-31 --target G27 -o nl.html
    """
    report(common.database(), output, **subject)
    common.note(f"Wrote {output}. Open it in a browser.")

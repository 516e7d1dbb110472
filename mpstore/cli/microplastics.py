"""The microplastics questions. Those that are stored do without the statistics."""

from typing import Any

import click

from mpstore.cli.common import (
    BY_TAG,
    allow_mixed_option,
    ask,
    contrast_options,
    database,
    format_option,
    include_option,
    level_option,
    note,
    options,
    per_option,
    period_options,
    rate_prior_option,
    say,
    show,
    show_typical,
    sizes_option,
    where_option,
)
from mpstore.errors import Refusal
from mpstore.output import sentences
from mpstore.output.rates import rate_cells
from mpstore.output.sentences import percent, with_interval
from mpstore.output.tables import as_text
from mpstore.planning.settings import MODELS
from mpstore.queries import estimates
from mpstore.queries.samples import Asked
from mpstore.records.appearance import CLASS_KINDS
from mpstore.records.measures import MEASURES, unlike_methods
lazy from mpstore.answers.across import Contrast
lazy from mpstore.answers.columns import Answers
lazy from mpstore.answers.comparisons import ClassAbundance
lazy from mpstore.output.across import contrast_sentences
lazy from mpstore.output.quality import quality_lines
lazy from mpstore.queries.classes import abundance_by
lazy from mpstore.queries.comparison import compare
lazy from mpstore.queries.quality import quality

_chosen_rows = options(
    click.argument("site", required=False),
    click.option("--campaign", help="Only this campaign."),
    click.option("--region", help="Only the sites in this region."),
    where_option,
    allow_mixed_option,
)
_CLASSES = click.Choice(["polymer", *CLASS_KINDS])
_model = click.option("--model", type=click.Choice(MODELS), help="Default: the campaign's.")


@click.command("abundance")
@_chosen_rows
@per_option
@_model
@click.option(
    "--by", default="site", metavar="NAME", help=f"polymer, shape, colour or size. Or {BY_TAG}"
)
@rate_prior_option
@sizes_option
@click.option("--recovery", is_flag=True, help="Also divide by the spiked samples' recovery.")
@level_option
@format_option
def abundance_command(
    by: str, sizes: tuple[float, ...], prior: str, recovery: bool, style: str, **chosen: Any
) -> None:
    """Particles per m², kg or litre, for each site and campaign: the median, and its interval.

    Blank-corrected and confirmed-plastic figures appear once there are blanks or identifications.
    k and dispersion (variance ÷ mean) tell how patchy the beach is.

    \b
    mpstore abundance
    mpstore abundance --per kg --where zone=strandline
    mpstore abundance "Playa Norte" --campaign spring --by polymer
    mpstore abundance --by zone
    """
    is_class = by in _CLASSES.choices
    if (is_class and (recovery or prior != "own")) or (sizes and not is_class):
        raise Refusal(
            "--recovery and --prior are for the whole abundance, and --sizes goes with --by size."
        )
    remark = f" ({100 * chosen['level']:g}% interval)"
    if is_class:
        _show_classes(ask(abundance_by, by, sizes=sizes, **chosen), by, remark, style)
        return
    with database().reading() as connection:
        rows: Answers[Any] = estimates.abundance(
            connection, by=by, prior=prior, recovery=recovery, **chosen
        )
        note(*rows.remarks)
        if style != "table" or not rows or by != "site":
            show_typical(
                rows, style, chosen["level"], "Nothing is counted there, so there is no estimate."
            )
            return
        asked = Asked(**{name: chosen[name] for name in Asked._fields if name in chosen})
        shares = estimates.partly_identified(connection, asked)
    unlike = unlike_methods(rows)
    table = [
        {
            "site": row.site,
            "campaign": row.campaign,
            "model": row.model,
            "mesh µm": row.mesh_um if unlike else None,
            "depth cm": row.depth_cm if unlike else None,
            "quadrants": row.quadrants,
            "particles": row.particles,
            **rate_cells(row, remark),
            "over recovery": with_interval(row.adjusted, row.particles),
            "confirmed plastic": with_interval(row.rates.confirmed, row.particles),
            **{
                f"per {measure.unit}": with_interval(row.rates.per(measure), row.particles)
                for measure in (() if chosen["per"] else sentences.other_measures(row))
            },
            "k": row.patchiness if row.particles else None,
            "dispersion": row.dispersion_index,
        }
        for row in rows
    ]
    say(as_text(table))
    say(*sentences.blanks_cautions(rows, only_dirty=True))
    say(*sentences.confirmed_cautions(rows, shares))
    if unlike:
        say(f"Rows with different {unlike} cannot be compared with one another.")
    if any(row.blanks and row.rates.corrected is None for row in rows):
        note("Only --model patchy corrects for the blanks.")


def _show_classes(classes: Answers[ClassAbundance], by: str, remark: str, style: str) -> None:
    if style != "table" or not classes:
        show(classes, style, empty=f"Nothing is counted by {by}.")
        return
    found = classes.headings.get("particles", "particles")
    heading = f"per {MEASURES[classes[0].unit].unit}{remark}"
    table = [
        {"site": row.site, "campaign": row.campaign, "model": row.model, by: row.label}
        | {found: row.particles, heading: with_interval(row.rate, row.particles)}
        for row in classes
    ]
    say(as_text(table), *sentences.blanks_cautions(classes), *sentences.share_cautions(classes))


@click.command("composition")
@_chosen_rows
@click.option("--of", type=_CLASSES, default="polymer", show_default=True, help="The classes.")
@click.option("--by", default="site", metavar="NAME", help=f"site; or {BY_TAG}")
@sizes_option
@_model
@level_option
@format_option
def composition_command(style: str, **chosen: Any) -> None:
    """The share of the suspected particles that each polymer, shape, colour or size class has.

    NPP is not plastic. The intervals allow for quadrants that differ, except under --model poisson.

    \b
    mpstore composition "Playa Norte" --campaign spring
    mpstore composition --of shape --where zone=strandline
    """
    rows: Answers[Any] = ask(estimates.composition, **chosen)
    note(*rows.remarks)
    if style != "table" or not rows or chosen["by"] != "site":
        show_typical(
            rows, style, chosen["level"], f"No particle there has a known {chosen['of']} yet."
        )
        return
    table = [
        {
            "site": row.site,
            "campaign": row.campaign,
            chosen["of"]: row.polymer,
            "identified": row.identified,
            "share": percent(row.share.point) if row.detected else "not detected",
            f"{100 * chosen['level']:g}% interval": (
                f"{percent(row.share.low)} to " if row.detected else "below "
            )
            + percent(row.share.high),
        }
        for row in rows
    ]
    say(as_text(table), *sentences.share_cautions(rows))


@click.command("compare")
@click.argument("sites", nargs=-1)
@click.option("--campaign", "campaigns", multiple=True, help="Once for two sites, or twice.")
@click.option(
    "--by", metavar="NAME", help="Compare the values of a tag, or seasons, years, regions."
)
@contrast_options
@click.option("--target", help="Compare this litter item or group, and not microplastics.")
@click.option("--region", help="Use only this region's sites.")
@period_options
@include_option
@where_option
@allow_mixed_option
@per_option
@_model
@level_option
@format_option
def compare_command(sites: tuple[str, ...], style: str, **chosen: Any) -> None:
    """The second abundance ÷ the first, and the probability that the second is lower.

    With --by or --change-on, it is that of the typical beach, over all the sites. Blanks are taken
    off where both sides have them.

    \b
    mpstore compare "Playa Norte" "Playa Sur" --campaign spring
    mpstore compare "Playa Norte" --campaign spring --campaign autumn
    mpstore compare --campaign spring --campaign autumn
    mpstore compare --by zone --reference backshore
    mpstore compare --target 2+3+112 --change-on 2016-01-01 --region Netherlands
    """
    rows: Answers[Any] = ask(compare, *sites, **chosen)
    note(*rows.remarks)
    if style != "table":
        show(rows, style)
        return
    for row in rows:
        worded = contrast_sentences if rows.kind is Contrast else sentences.comparison_sentences
        say(*worded(row, chosen["level"]))


@click.command("quality")
@click.option("--campaign", help="Only this campaign.")
@level_option
@format_option
def quality_command(style: str, **chosen: Any) -> None:
    """Each batch's blanks, its limits of detection and quantification, and its recovery.

    A batch without blanks or spiked samples of its own has those of its whole campaign.

    \b
    mpstore quality --campaign spring
    """
    rows = ask(quality, **chosen)
    if style == "table" and rows:
        say(*quality_lines(rows))
    else:
        show(rows, style, empty="There is no blank or spiked sample. See `mpstore log blank`.")

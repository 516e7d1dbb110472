"""`abundance`, `composition`, `compare` and `next`. Only the last two need the statistics."""

from dataclasses import asdict
from typing import Any

import click

from mpstore.cli.common import (
    ask,
    database,
    format_option,
    level_option,
    note,
    options,
    say,
    show,
    show_object,
)
from mpstore.output import sentences
from mpstore.output.sentences import percent, with_interval
from mpstore.output.tables import as_text
from mpstore.planning.settings import MODELS
from mpstore.queries import estimates
lazy from mpstore.answers.steps import Drawn
lazy from mpstore.queries.advice import next_step
lazy from mpstore.queries.recomputed import abundance_by, compare

_chosen_rows = options(
    click.argument("site", required=False),
    click.option("--campaign", help="Only this campaign."),
    click.option("--region", help="Only the sites in this region."),
)
_model = click.option("--model", type=click.Choice(MODELS), help="Default: the campaign's.")


@click.command("abundance")
@_chosen_rows
@_model
@click.option("--by", type=click.Choice(["polymer", "shape", "size"]), help="A row for each class.")
@level_option
@format_option
def abundance_command(by: str | None, style: str, **chosen: Any) -> None:
    """Particles per m², for each site and campaign: the median, and its interval.

    Blank-corrected and confirmed-plastic figures appear once there are blanks or identifications.
    k and dispersion (variance ÷ mean) tell how patchy the beach is.

    \b
    mpstore abundance
    mpstore abundance "Playa Norte" --campaign spring --by polymer
    """
    heading = f"per m² ({100 * chosen['level']:g}% interval)"
    if by:
        classes = ask(abundance_by, by, **chosen)
        found = classes.headings.get("particles", "particles")
        by_class = (
            {"site": row.site, "campaign": row.campaign, "model": row.model, by: row.label}
            | {found: row.particles, heading: with_interval(row.per_m2, row.particles)}
            for row in classes
        )
        shown = list(by_class) if style == "table" else classes
        show(shown, style, empty=f"Nothing is counted by {by}.")
        if style == "table":
            say(*sentences.blanks_cautions(classes), *sentences.share_cautions(classes))
        return
    with database().reading() as connection:
        rows = estimates.abundance(connection, **chosen)
        place = chosen["site"], chosen["region"], chosen["campaign"]
        shares = estimates.partly_identified(connection, *place)
    if style != "table" or not rows:
        show(rows, style, empty="Nothing is counted yet, so there is no estimate.")
        return
    table = [
        {
            "site": row.site,
            "campaign": row.campaign,
            "model": row.model,
            "quadrants": row.quadrants,
            "particles": row.particles,
            heading: with_interval(row.per_m2, row.particles),
            "less blanks": with_interval(row.corrected_per_m2, row.particles),
            "against blanks": sentences.against_blanks(row),
            "confirmed plastic": with_interval(row.confirmed_per_m2, row.particles),
            "per kg": with_interval(row.per_kg, row.particles),
            "k": row.patchiness if row.particles else None,
            "dispersion": row.dispersion_index,
        }
        for row in rows
    ]
    say(as_text(table))
    say(*sentences.blanks_cautions(rows, only_dirty=True))
    say(*sentences.confirmed_cautions(rows, shares))
    if any(row.blanks and row.corrected_per_m2 is None for row in rows):
        note("Only --model patchy corrects for the blanks.")


@click.command("composition")
@_chosen_rows
@_model
@level_option
@format_option
def composition_command(style: str, **chosen: Any) -> None:
    """Each polymer's share of the suspected particles. NPP is not plastic.

    The intervals allow for quadrants that differ, except under --model poisson.

    \b
    mpstore composition "Playa Norte" --campaign spring
    """
    rows = ask(estimates.composition, **chosen)
    if style != "table" or not rows:
        show(rows, style, empty="No particle is identified yet.")
        return
    table = [
        {
            "site": row.site,
            "campaign": row.campaign,
            "polymer": row.polymer,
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
@_model
@level_option
@format_option
def compare_command(sites: tuple[str, ...], style: str, **chosen: Any) -> None:
    """The second abundance ÷ the first, and the probability that the second is lower.

    Blanks are taken off where both sides have them.

    \b
    mpstore compare "Playa Norte" "Playa Sur" --campaign spring
    mpstore compare "Playa Norte" --campaign spring --campaign autumn
    mpstore compare --campaign spring --campaign autumn
    """
    rows = ask(compare, *sites, **chosen)
    if style != "table":
        show(rows, style)
        return
    for row in rows:
        say(*sentences.comparison_sentences(row, chosen["level"]))


def _numbers(drawn: Drawn) -> str:
    return "all" if drawn.identify == drawn.counted else " ".join(map(str, drawn.particles))


@click.command("next")
@click.argument("site")
@click.option("--campaign", required=True, help="The campaign, which needs a budget.")
@click.option("--draw", is_flag=True, help="Also draw which particles to identify, at random.")
@click.option("--seed", default=0, help="Another seed gives another draw.")
@format_option
def next_command(site: str, style: str, **chosen: Any) -> None:
    """What to do next at a site: collect, count, identify, or stop.

    For --draw, number each quadrant's particles from 1 before you look. The same records give the
    same draw; log the results with --quadrant, and a later draw carries on from this one.

    \b
    mpstore next "Playa Norte" --campaign spring
    mpstore next "Playa Norte" --campaign spring --draw
    """
    step = ask(next_step, site, **chosen)
    drawn = [asdict(row) | {"particles": _numbers(row)} for row in step.draw or ()]
    if style == "csv" and chosen["draw"]:
        show(drawn, style, empty="There is no particle to send.")
    else:
        show_object(step, style, [*step.advice, *(["", as_text(drawn)] if drawn else [])])

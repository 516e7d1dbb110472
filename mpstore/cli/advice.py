"""What to do next, and whether a programme is enough."""

from dataclasses import asdict
from typing import Any

import click

from mpstore.cli.common import (
    ask,
    format_option,
    given,
    include_option,
    level_option,
    note,
    period_options,
    say,
    show,
    show_object,
    where_option,
)
from mpstore.output.sentences import listed
from mpstore.output.tables import as_text
lazy from mpstore.answers.steps import Drawn
lazy from mpstore.output.power_sentences import power_sentences
lazy from mpstore.queries.advice import next_step
lazy from mpstore.queries.due_surveys import LAPSED, due_surveys
lazy from mpstore.queries.power import power


def _numbers(drawn: Drawn) -> str:
    return "all" if drawn.identify == drawn.counted else " ".join(map(str, drawn.particles))


@click.command("next")
@click.argument("site", required=False)
@click.option("--campaign", help="The site's campaign, which needs a budget.")
@click.option("--fraction", type=float, help="The part of each filter to count. Default: advised.")
@click.option("--draw", is_flag=True, help="Also draw which particles to identify, at random.")
@click.option("--seed", default=0, help="Another seed gives another draw.")
@click.option("--region", help="In place of a site: which beaches here to survey for litter.")
@click.option("--on", metavar="YYYY-MM-DD", help="For --region: the day. Default: today.")
@include_option
@format_option
def next_command(site: str | None, style: str, **chosen: Any) -> None:
    """What to do next at a site: collect, count, identify, or stop.

    For --draw, number each quadrant's particles from 1 before you look. The same records give the
    same draw; log the results with --quadrant, and a later draw carries on from this one.

    With --region, it lists the beaches to survey next for litter: those overdue by their own
    rhythm, those that missed a season or are due, then those that the threshold's 40 surveys need.

    \b
    mpstore next "Playa Norte" --campaign spring
    mpstore next "Playa Norte" --campaign spring --draw
    mpstore next --region Netherlands
    """
    litter = given({name: chosen.pop(name) for name in ("region", "on", "include")})
    if "region" in litter and site is None and not any(chosen.values()):
        _show_due(style, **litter)
        return
    if litter or site is None or chosen["campaign"] is None:
        raise click.UsageError(
            "Give a SITE and --campaign, or --region with any --on and --include."
        )
    step = ask(next_step, site, **chosen)
    drawn = [asdict(row) | {"particles": _numbers(row)} for row in step.draw or ()]
    if style == "csv" and chosen["draw"]:
        show(drawn, style, empty="There is no particle to send.")
    else:
        show_object(step, style, [*step.advice, *(["", as_text(drawn)] if drawn else [])])


def _show_due(style: str, **chosen: Any) -> None:
    rows = ask(due_surveys, **chosen)
    lapsed = [f"{r.place.name} ({r.last_date:%Y})" for r in rows if r.need == LAPSED]
    if style == "table":
        del rows[len(rows) - len(lapsed) :]
    show(rows, style, ["rank", "site", "last_date", "reason"], "No beach there is due a survey.")
    if style == "table" and lapsed:
        say(f"Lapsed, with the year of the last survey: {listed(lapsed, 10)}.")
    note(*rows.remarks)


@click.command("power")
@click.argument("target", default="macro")
@click.option("--reduction", default=0.3, show_default=True, help="The fall over all the years.")
@click.option("--years", default=6, show_default=True, help="The years of surveys.")
@click.option("--sites", type=int, help="How many beaches. Default: as in the records' last year.")
@click.option("--surveys-per-year", type=int, help="At each beach. Default: likewise.")
@click.option("--region", help="Use only this region's sites.")
@click.option("--campaign", help="Use only this campaign's records.")
@period_options
@where_option
@include_option
@level_option
@format_option
def power_command(target: str, style: str, **chosen: Any) -> None:
    """The chance of detecting a steady fall in a target (by default, macro), and what reaches 80%.

    To detect it is for the interval of percent_per_year, in `trend --by region` for those years,
    to lie below 0. The beaches are taken to vary as they do in the chosen records.

    \b
    mpstore power --reduction 0.3 --years 6 --region Netherlands
    mpstore power single-use --years 10 --sites 20 --surveys-per-year 2
    """
    rows = ask(power, target, **chosen)
    if style == "table" and rows:
        say(*power_sentences(rows[0], chosen["level"]))
    else:
        show(rows, style, empty="No monitoring survey of over 10 m looked for that.")
    note(*rows.remarks)

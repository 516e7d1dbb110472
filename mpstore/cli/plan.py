"""`mpstore plan`: sampling design, before there is a store."""

from collections.abc import Sequence
from typing import Any

import click

from mpstore.cli import common
from mpstore.cli.design_options import design_options
from mpstore.errors import Refusal
from mpstore.output import plan_sentences
from mpstore.planning.settings import FIELDS, option
lazy from mpstore.answers.columns import Answers
lazy from mpstore.planning import plan

# Each question: the options that ask it, and those that only it can use.
_QUESTIONS = {
    "sensitivity": (("vary",), ()),
    "second_stage": (("second_stage", "particles"), ("quadrants",)),
    "suppose": (("suppose",), ("share", "quadrants", "level")),
    "cheapest": (("abundance_error", "share_error"), ()),
    "divide": (("total_budget", "site"), ()),
}


@click.command("plan")
@design_options
@click.option("--vary", metavar="OPTION=A,B,...", help="Show the design for each of these values.")
@click.option(
    "--second-stage", is_flag=True, default=None, help="How many to identify, for each total count."
)
@click.option("--particles", type=int, multiple=True, help="How many to identify, for this total.")
@click.option("--suppose", type=float, metavar="PER_M2", help="The results at this true abundance.")
@click.option("--share", metavar="POLYMER=SHARE", multiple=True, help="A true share, to --suppose.")
@click.option("--level", type=float, help="The probability of --suppose's intervals. Default: 0.9.")
@click.option(
    "--quadrants",
    type=int,
    multiple=True,
    help="Use this design for --second-stage, or these for --suppose.",
)
@click.option("--abundance-error", type=float, help="The cheapest design within this: 0.2 is ±20%.")
@click.option("--share-error", type=float, help="Likewise for polymer shares: 0.05 is ±5 points.")
@click.option("--total-budget", type=float, help="Divide this among each --site.")
@click.option(
    "--site",
    metavar="NAME=EXPECT[:K]",
    multiple=True,
    help="A site, its most likely abundance and, if you know it, its patchiness.",
)
@common.format_option
def plan_command(style: str, **options: Any) -> None:
    """How many quadrants to collect and particles to identify. Needs no store.

    Errors are one standard error. The budget is for one site, except --total-budget.

    \b
    A budget of 12 quadrants, or one in your own money or hours:
      mpstore plan --expect 200 --budget-quadrants 12
      mpstore plan --expect 200 --budget 3000 --quadrant-cost 120 --id-cost 8
    \b
    How the design moves with one setting:
      mpstore plan --expect 200 --vary budget-quadrants=8,12,14
    \b
    How many to identify, once the particles are counted:
      mpstore plan --expect 200 --budget-quadrants 12 --second-stage
    \b
    What five quadrants and the plan would report from a supposed beach:
      mpstore plan --expect 200 --budget-quadrants 12 --suppose 382 \\
        --share PE=60 --share PP=40
    \b
    The cheapest design for abundance to ±20% and shares to ±5 points:
      mpstore plan --expect 200 --abundance-error 0.2 --share-error 0.05
    \b
    One budget over three beaches (in quadrants, unless you give costs):
      mpstore plan --total-budget 36 --site Norte=200 --site Sur=800 \\
        --site Cala=50:1.2
    """
    settings = common.given({name: options.pop(name) for name in FIELDS})
    asked = common.given(options)
    match _question(asked):
        case "sensitivity":
            [(name, words)] = common.pairs([asked["vary"]], "expect=50,200,800")
            values = [_number(word, "--vary") for word in words.split(",")]
            varied = plan.sensitivity(name, values, **settings)
            heading = varied.headings["value"]
            _show_designs(varied, style, [({heading: row.value}, row.design) for row in varied])
        case "second_stage":
            quadrants, *others = asked.get("quadrants", [None])
            if others:
                raise Refusal("The second stage is for one design: give --quadrants once.")
            rows = plan.second_stage(quadrants, options["particles"], **settings)
            if style == "table" and not options["particles"]:
                common.say(*plan_sentences.second_stage_sentences(rows))
            else:
                common.show(rows, style)
        case "suppose":
            shares = true_shares(options["share"])
            chosen = {name: asked[name] for name in ("quadrants", "level") if name in asked}
            common.show(plan.suppose(asked["suppose"], shares, **chosen, **settings), style)
        case "cheapest":
            cheapest = plan.cheapest(**asked, **settings)
            common.show_object(cheapest, style, plan_sentences.cheapest_sentences(cheapest))
        case "divide":
            if "total_budget" not in asked:
                raise Refusal("To divide a budget among sites, give it as --total-budget.")
            sites = [_site(*pair) for pair in common.pairs(options["site"], "Norte=200")]
            parts = plan.divide(asked["total_budget"], sites, **settings)
            labelled = [({"site": row.site, "budget": row.budget}, row.design) for row in parts]
            _show_designs(parts, style, labelled)
        case _:
            planned = plan.plan(**settings)
            common.show_object(planned, style, plan_sentences.plan_sentences(planned))
            if planned.design.note and style != "table":
                common.note(planned.design.note)


def true_shares(words: tuple[str, ...]) -> dict[str, float]:
    shares: dict[str, float] = {}
    for name, word in common.pairs(words, "PE=52"):
        shares[name] = shares.get(name, 0) + _number(word.removesuffix("%"), "--share")
    return shares


def _question(asked: dict[str, Any]) -> str | None:
    """The one question that the options ask, if not the plain plan. No option goes unheeded."""
    for question, (asking, helping) in _QUESTIONS.items():
        if stated := [name for name in asking if name in asked]:
            if others := [name for name in asked if name not in asking + helping]:
                raise Refusal(
                    f"{option(stated[0])} and {option(others[0])} belong to different questions. "
                    "Ask one at a time."
                )
            return question
    if asked:
        name = next(iter(asked))
        owners = [option(asking[0]) for asking, helping in _QUESTIONS.values() if name in helping]
        raise Refusal(f"{option(name)} goes with {' or '.join(owners)}. Add that, or leave it out.")
    return None


def _site(name: str, words: str) -> dict[str, Any]:
    expect, colon, patchiness = words.partition(":")
    return {
        "site": name,
        "expect": _number(expect, "--site"),
        "patchiness": _number(patchiness, "--site") if colon else None,
    }


def _number(word: str, where: str) -> float:
    try:
        return float(word)
    except ValueError:
        raise Refusal(
            f'"{word}" in {where} should be a plain number, such as 1500 or 0.5.'
        ) from None


def _show_designs(
    rows: Answers[Any], style: str, designs: Sequence[plan_sentences.Labelled]
) -> None:
    if style == "table":
        common.say(plan_sentences.designs_table(designs), "± is one standard error.")
    else:
        common.show(rows, style)
    common.note(*plan_sentences.designs_notes(designs))

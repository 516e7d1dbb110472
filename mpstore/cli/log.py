"""`mpstore log`."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

import click

from mpstore.answers.columns import Answers
from mpstore.cli.common import (
    Decorator,
    database,
    format_option,
    insist_option,
    options,
    pairs,
    say,
    show,
    tag_option,
)
from mpstore.cli.receipts import confirm
from mpstore.database.connection import Database
from mpstore.errors import Refusal
from mpstore.output.rates import rate_cells
from mpstore.output.sentences import (
    encounter_sentence,
    litter_sentences,
    site_sentences,
)
from mpstore.output.tables import as_text
from mpstore.queries import estimates
from mpstore.queries.samples import Asked
from mpstore.records import kinds
from mpstore.records.names import name_key
from mpstore.records.record import Kind
from mpstore.writing import results
lazy from mpstore.answers.site_results import SiteResults
lazy from mpstore.output.quality import quality_lines
lazy from mpstore.queries.encounter import encounter
lazy from mpstore.queries.quality import quality

# So that a count of -3 is refused as a negative count, not as an unknown option.
_NUMBERS_WITH_SIGNS = {"ignore_unknown_options": True}
_MOST_SITES_SHOWN = 20


def _fields_of(kind: Kind, but: tuple[str, ...] = ()) -> Decorator:
    """An option for each field that the command does not take in another way."""
    return options(
        *(
            click.option(
                f"--{field.option or field.name.replace('_', '-')}",
                field.name,
                required=field.required,
                metavar="YYYY-MM-DD" if field.type is dt.date else field.name.upper(),
                help=field.meaning,
            )
            for field in kind.fields
            if field.name not in ("site", *but)
        ),
        *([tag_option] if kind.tagged else []),
        *([insist_option] if kind is kinds.QUADRANT else []),
    )


def _counts(words: Iterable[str], example: str) -> dict[str, str]:
    counts: dict[str, tuple[str, str]] = {}
    for name, count in pairs(words, example):
        if name_key(name) in counts:
            raise Refusal(f"{name} is given twice. Give it once, with its whole count.")
        counts[name_key(name)] = name, count
    return dict(counts.values())


def _results(opened: Database, site: str, campaign: str | None = None) -> SiteResults:
    with opened.reading() as connection:
        return estimates.site_results(connection, site, campaign=campaign)


def _answer(rows: Answers[Any], style: str, sentences: Iterable[str]) -> None:
    if style == "table":
        say(*sentences)
    else:
        show(rows, style)


@click.group("log")
def log_command() -> None:
    """Log one result, and see the new estimate and the next step.

    A slip can be taken back with `mpstore undo`, or corrected with `mpstore edit`.
    """


@log_command.command()
@click.argument("site")
@click.argument("quadrant")
@_fields_of(kinds.QUADRANT, but=("quadrant",))
@format_option
def quadrant(site: str, quadrant: str, campaign: str, style: str, **values: Any) -> None:
    """Log a collected quadrant. Without --count it waits to be counted: it is not a zero.

    \b
    mpstore log quadrant "Playa Norte" Q1 --campaign spring --date 2026-03-14
    """
    opened = database()
    confirm(results.log_quadrant(opened, site, quadrant, campaign=campaign, **values), "logged")
    known = _results(opened, site, campaign)
    _answer(known.abundance, style, site_sentences(known))


@log_command.command(context_settings=_NUMBERS_WITH_SIGNS)
@click.argument("site")
@click.argument("quadrant")
@click.argument("count")
@_fields_of(kinds.QUADRANT, but=("quadrant", "count"))
@click.option("--shape", multiple=True, metavar="NAME=N", help="How many had a shape. Repeatable.")
@click.option("--colour", multiple=True, metavar="NAME=N", help="How many had a colour.")
@click.option("--size", multiple=True, metavar="NAME=N", help="How many were in a size class.")
@format_option
def count(campaign: str, style: str, **values: Any) -> None:
    """Log the suspected particles counted in a collected quadrant.

    \b
    mpstore log count "Playa Norte" Q1 23 --campaign spring
    mpstore log count "Playa Norte" Q2 17 --campaign spring --shape fibre=12 --shape fragment=5
    """
    opened = database()
    for kind, example in (("shape", "fibre=12"), ("colour", "blue=4"), ("size", "1-5mm=9")):
        values[f"{kind}s"] = _counts(values.pop(kind), example)
    confirm(results.log_count(opened, campaign=campaign, **values), "logged")
    known = _results(opened, values["site"], campaign)
    _answer(known.abundance, style, site_sentences(known))


@log_command.command()
@click.argument("site")
@click.argument("tallies", nargs=-1, required=True, metavar="POLYMER=N...")
@_fields_of(kinds.IDENTIFICATION, but=("polymer", "wording", "count"))
@format_option
def polymers(site: str, tallies: list[str], campaign: str, style: str, **values: Any) -> None:
    """Add identified particles to those already logged.

    The categories are PE, PP, PET, PS, PA, PVC, PU, AC, PES, OTHER (any other plastic) and NPP (not
    plastic). NO_RESULT is for particles analysed without a usable result.

    \b
    mpstore log polymers "Playa Norte" PE=12 PP=7 NPP=2 --campaign spring --quadrant Q1
    """
    opened, counts = database(), _counts(tallies, "PE=52")
    confirm(results.log_polymers(opened, site, counts, campaign=campaign, **values), "logged")
    known = _results(opened, site, campaign)
    totals = " ".join(f"{r.polymer}={r.identified}" for r in known.composition if r.detected)
    lines = [*site_sentences(known), f"  Totals now: {totals or 'none with a result'}"]
    _answer(known.composition, style, lines)


@log_command.command(context_settings=_NUMBERS_WITH_SIGNS)
@click.argument("blank")
@click.argument("count")
@_fields_of(kinds.BLANK, but=("blank", "count"))
@format_option
def blank(campaign: str, style: str, **values: Any) -> None:
    """Log a procedural blank. It corrects the samples of its batch, or else of its campaign.

    \b
    mpstore log blank B1 21 --campaign spring
    """
    opened = database()
    confirm(results.log_blank(opened, campaign=campaign, **values), "logged")
    with opened.reading() as connection:
        rows = estimates.stored_abundance(connection, Asked(campaign=campaign), "patchy")
    if style != "table" or not rows:
        show(rows, style, empty="It will correct the campaign's sites once they have counts.")
        return
    say(
        as_text(
            [{"site": r.site} | rate_cells(r, ", patchy model") for r in rows[:_MOST_SITES_SHOWN]]
        )
    )
    if len(rows) > _MOST_SITES_SHOWN:
        say(f"and {len(rows) - _MOST_SITES_SHOWN:,} more sites: see `mpstore abundance`.")


@log_command.command()
@click.argument("spike")
@_fields_of(kinds.SPIKE, but=("spike",))
@format_option
def spike(campaign: str, style: str, **values: Any) -> None:
    """Log a spiked sample: the particles that were added to it, and how many were found again.

    \b
    mpstore log spike S1 --added 50 --recovered 44 --campaign spring
    """
    opened = database()
    confirm(results.log_spike(opened, campaign=campaign, **values), "logged")
    with opened.reading() as connection:
        rows = quality(connection, campaign=campaign)
    _answer(rows, style, quality_lines(rows))


@log_command.command()
@click.argument("site")
@click.argument("counts", nargs=-1, metavar="[ITEM=N]...")
@_fields_of(kinds.SURVEY)
@click.option("--items", help="What was looked for: G, J, OSPAR, or groups and codes with commas.")
@format_option
def survey(site: str, counts: list[str], style: str, **values: Any) -> None:
    """Log a beach-litter survey. Items are G, J or OSPAR codes.

    It is taken to have looked for every code of its items' list, unless --items says otherwise. If
    it found nothing, give a zero, such as G27=0.

    \b
    mpstore log survey "Playa Norte" G27=12 G96=1 --date 2026-03-14 --length 50
    """
    opened = database()
    confirm(results.log_survey(opened, site, _counts(counts, "G27=12"), **values), "logged")
    known = _results(opened, site)
    _answer(known.litter, style, litter_sentences(known))


@log_command.command()
@click.argument("site")
@click.argument("target")
@click.argument("found", metavar="yes|no")
@_fields_of(kinds.FINDING, but=("target", "present"))
@format_option
def finding(site: str, target: str, found: str, style: str, **values: Any) -> None:
    """Log a survey that says only whether one item or group was found.

    \b
    mpstore log finding "Playa Norte" fhp yes --date 2026-04-02
    """
    opened = database()
    confirm(results.log_finding(opened, site, target, found, **values), "logged")
    with opened.reading() as connection:
        rows = encounter(connection, target, site=site)
    _answer(rows, style, map(encounter_sentence, rows))

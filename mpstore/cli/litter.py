"""The beach-litter questions."""

from collections.abc import Sequence
from typing import Any

import click

from mpstore.answers.columns import POSITION, Answers
from mpstore.answers.parts import by_place_name, grouped_by
from mpstore.cli.common import (
    BY_TAG,
    Decorator,
    ask,
    filter_options,
    format_option,
    include_option,
    level_option,
    note,
    options,
    rate_prior_option,
    say,
    show,
    show_typical,
)
from mpstore.output.sentences import listed, percent
from mpstore.output.tables import as_text, figure
lazy from mpstore.queries import amounts, trends
lazy from mpstore.queries.amounts import assess
lazy from mpstore.queries.encounter import encounter, where
lazy from mpstore.queries.items import items
lazy from mpstore.queries.prior_comparison import priors

_PRIORS = "learned, uniform, pooled, scaled, campaign:NAME or beta:A,B"
_NO_LENGTHS = "No monitoring survey of over 10 m looked for that."
# What each table's figure is, as one place has a different level in each.
_LITTER_IS = (
    "per_100m is the average survey's, with its interval. For the EU threshold, use `assess`."
)
_TOP_IS = "items is the number counted in all the surveys together, of macro litter only."
_SITE_TREND_IS = "mean and median are of the site's surveys, per 100 m. The slope is per year."
_REGION_TREND_IS = (
    "mean is the mean of the sites' means, and median the median of their medians, per 100 m."
    " For the EU threshold, use `assess`.\ndirection is litteR's, by ranks. percent_per_year is"
    " the typical beach's change, and its interval allows for good and bad years."
)

_depth = click.option("--depth", type=int, help="Show regions down to this level: 1 is the top.")
_targets = click.argument("targets", nargs=-1)
_each_item = click.option("--each-item", is_flag=True, help="A row for every item.")
_prior = click.option("--prior", default="learned", show_default=True, help=f"{_PRIORS}.")
_finding = options(
    click.option("--pool", metavar="REGION", help="Borrow from this, not the top-level region."),
    click.option("--at-least", default=1, help="Count as found only from this many items up."),
)


def _by(default: str | None, *, together: bool = False) -> Decorator:
    choices = click.Choice(["site", "region", "all"] if together else ["site", "region"])
    meaning = "Regions are at every level." + (
        " all is the chosen sites together." if together else ""
    )
    return options(click.option("--by", type=choices, default=default, help=meaning), _depth)


def _show(
    answer: Answers[Any], style: str, empty: str, digits: int = 3, figure_is: str = ""
) -> None:
    """The table for people leaves out positions, and what its command or its remarks say."""
    if style == "table":
        answer.without = [*answer.without, POSITION, "prior_centre", "left_out_because"]
        if not any(getattr(row, "surveys_left_out", 0) for row in answer):
            answer.without.append("surveys_left_out")
    show(answer, style, empty=empty, digits=digits)
    if style == "table" and answer and figure_is:
        say(figure_is)
    _remark(answer.remarks)


def _remark(remarks: Sequence[str]) -> None:
    note(*remarks)
    if any("clean-ups" in one or "m or less" in one for one in remarks):
        note("To use them, add --include clean-ups or --include short.")


@click.command("encounter")
@_targets
@_prior
@_finding
@_each_item
@filter_options
@_by("site")
@level_option
@format_option
def encounter_command(targets: tuple[str, ...], style: str, **chosen: Any) -> None:
    """The chance that a survey finds each target; by default, each group.

    A target is an item, a group, or codes joined by +. Under the learned prior a site borrows from
    the others in its pool, and older surveys weigh less: see effective_surveys.

    \b
    mpstore encounter fhp
    mpstore encounter G96+G144 --prior scaled --by region
    mpstore encounter G27 --at-least 10 --since 2020-01-01
    """
    rows = ask(encounter, *targets, **chosen)
    _show(rows, style, "There are no surveys or tallies to go by.")
    if any(row.chance is None for row in rows):
        note("Where there is no chance, nothing in the pool looked for it. --pool names another.")


@click.command("priors")
@_targets
@click.option("--prior", "priors", multiple=True, help="Also compare campaign:NAME or beta:A,B.")
@click.option("--baseline", default="scaled", show_default=True, help="For the Bayes factors.")
@_finding
@filter_options
@_by(None)
@format_option
def priors_command(targets: tuple[str, ...], style: str, **chosen: Any) -> None:
    """Compare the priors on your own records; by default, for each group.

    Trust log_loss most: it scores forecasts made from earlier dates only, and lower is better.
    bayes_factor is the baseline over the row's prior; it flatters pooled and scaled, which have
    seen the data. A replicated_p_value near 0 means that repeating the surveys would not give the
    total that was found. With --by or --site, the rows are each place's Bayes factors.

    \b
    mpstore priors fhp
    mpstore priors fhp --by site --prior beta:43,68
    """
    _show(ask(priors, *targets, **chosen), style, "No survey or tally looked for that.")


@click.command("where")
@click.argument("target")
@click.option("--from", "start", required=True, metavar="SITE|LAT,LON", help="Where you start.")
@click.option("--hours", default=3.0, show_default=True, help="The time that you have.")
@click.option("--speed", "speed_kmh", default=30.0, show_default=True, help="In km/h.")
@click.option("--survey-minutes", default=45.0, show_default=True, help="For each survey.")
@click.option("--round-trip", is_flag=True, help="Be back at the start within the time.")
@_prior
@_finding
@filter_options
@format_option
def where_command(target: str, style: str, **chosen: Any) -> None:
    """Which beaches, in which order, give the best chance of finding the target.

    Distances are straight lines, so allow for the roads in --speed.

    \b
    mpstore where fhp --from 46.2044,6.1432 --hours 3 --speed 15
    """
    stops = ask(where, target, **chosen)
    if style != "table" or not stops:
        show(stops, style, empty="No beach can be reached and surveyed in that time.")
        return
    trip = stops[0]
    say(
        as_text(stops.dicts(), ["stop", "site", "km", "arrive_minute", "chance", "chance_so_far"]),
        f"\nThe overall chance of finding {trip.target} is {percent(trip.overall_chance)}, in"
        f" {trip.trip_minutes:.0f} minutes and {figure(trip.trip_km)} km."
        " Distances are straight lines.",
    )
    if not trip.proven_best:
        note("There were too many trips to try them all: a slightly better one may exist.")
    if trip.sites_without_position:
        note(f"Sites left out for having no position: {trip.sites_without_position}.")


@click.command("litter")
@_targets
@click.option("--length", "length_m", type=float, help="Also predict a survey of so many metres.")
@click.option("--top", type=int, metavar="N", help="Show each place's N most common items instead.")
@_each_item
@filter_options
@include_option
@click.option("--by", default="site", metavar="NAME", help=f"site; or {BY_TAG}")
@_depth
@rate_prior_option
@level_option
@format_option
def litter_command(targets: tuple[str, ...], top: int | None, style: str, **chosen: Any) -> None:
    """Items per 100 m of each target; by default macro, the EU's total.

    The groups single-use, fishery and each material's are built in; "materials" gives all of those.
    Clean-ups and stretches of 10 m or less are left out, unless you --include them.

    \b
    mpstore litter
    mpstore litter G27 --site "Playa Norte" --length 50
    mpstore litter --by season --region Netherlands
    mpstore litter --top 10 --by all
    """
    if top is None:
        rows = ask(amounts.litter, *targets, **chosen)
        if chosen["by"] == "site":
            _show(rows, style, _NO_LENGTHS, figure_is=_LITTER_IS)
        else:
            show_typical(rows, style, chosen["level"], _NO_LENGTHS)
            _remark(rows.remarks)
        return
    if targets or chosen.pop("length_m") or chosen.pop("each_item") or chosen.pop("include"):
        raise click.UsageError(
            "--top ranks every item of every survey. Give it no target, --length, --include or"
            " --each-item."
        )
    del chosen["level"], chosen["prior"]
    _show(
        ask(amounts.top_items, top, **chosen),
        style,
        "No survey there has counted any macro litter.",
        figure_is=_TOP_IS,
    )


@click.command("assess")
@filter_options
@include_option
@_by("region", together=True)
@format_option
def assess_command(style: str, **chosen: Any) -> None:
    """Each region's median macro litter per 100 m, against the EU threshold of 20.

    It needs 40 surveys in the six years up to the store's latest (or up to --until). Clean-ups,
    and surveys of 10 m or less or of unknown length, are left out. probability_under is the
    probability that the true median is under the threshold. A --region that several countries
    have, such as a sea, is assessed as a whole and in each.

    \b
    mpstore assess --depth 1
    mpstore assess --region Netherlands --until 2020-12-31
    mpstore assess --region "Southern North Sea"
    """
    rows = ask(assess, **chosen)
    if style != "table" or not rows:
        show(rows, style, empty="There are no surveys with counts.")
        note(*rows.remarks)
        return
    rows.without = [POSITION, "period_start", "period_end", "surveys_left_out"]
    table = rows.dicts()
    for line, row in zip(table, rows, strict=True):
        if row.probability_under is not None:
            line["probability_under"] = percent(row.probability_under)
    show(table, style)
    period = f" from {rows[0].period_start} to {rows[0].period_end}" if rows[0].period_end else ""
    say(f"median_per_100m is the median survey's{period}. Report it against the threshold.")
    note(*rows.remarks)


@click.command("trend")
@_targets
@_each_item
@click.option("--share-of", default="total", show_default=True, help="For percent_of_total.")
@click.option(
    "--only",
    type=click.Choice(["falling", "rising"]),
    help="Show only the rows with this direction.",
)
@click.option("--outliers", is_flag=True, help="List the outlying surveys instead.")
@filter_options
@include_option
@_by("site", together=True)
@level_option
@format_option
def trend_command(targets: tuple[str, ...], outliers: bool, style: str, **chosen: Any) -> None:
    """Statistics and trends of counts per 100 m, as litteR computes them; by default of macro.

    slope_per_year is Theil-Sen's. p_value is Mann-Kendall's, one-sided in the slope's direction;
    under 0.05, the direction is falling or rising. Records that span under a year have no slope.

    \b
    mpstore trend TC PLASTIC 32
    mpstore trend --each-item --by region --depth 1 --only falling
    mpstore trend single-use fishery materials --by region
    mpstore trend --outliers
    """
    if not outliers:
        empty = f"Nothing is clearly {chosen['only']}." if chosen["only"] else _NO_LENGTHS
        figure_is = _SITE_TREND_IS if chosen["by"] == "site" else _REGION_TREND_IS
        rows = ask(trends.trend, *targets, **chosen)
        if style == "table":
            rows.without = [*rows.without, "unanswered"]
            reasons = grouped_by(rows, lambda row: (row.target, row.unanswered))
            rows.remarks += (
                f"{target}: no percent_per_year for {listed(list(by_place_name(own)))}: {why}."
                for (target, why), own in reasons.items()
                if why
            )
        _show(rows, style, empty, 4, figure_is)  # litteR's digits
        return
    del chosen["share_of"], chosen["level"]
    if chosen.pop("by") != "site" or chosen.pop("only"):
        raise click.UsageError("--outliers lists each site's surveys: it takes no --by or --only.")
    _show(ask(trends.outliers, *targets, **chosen), style, "No survey is an outlier.")


@click.command("items")
@click.argument("word", required=False)
@format_option
def items_command(word: str | None, style: str) -> None:
    """The catalogue: each item's name, material and classes, and its codes in the other lists.

    WORD is a code, a list, a built-in group, or a part of a name. The names, the classes and most
    correspondences are model-labelled. Override them with `edit item` or `import items`.

    \b
    mpstore items cigarette
    mpstore items single-use
    mpstore edit item 73 material=plastic same_as=J166
    """
    show(ask(items, word), style, empty="No item matches.")

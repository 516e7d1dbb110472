"""`compare`: which question is meant, and one visit's abundance against another's."""

import datetime as dt
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from mpstore.analysis.blanks import above_blanks
from mpstore.analysis.ratio import ratio
from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.across import Contrast
from mpstore.answers.columns import POSITION, Answers
from mpstore.answers.comparisons import Comparison
from mpstore.answers.parts import Estimate, blanks_are_dirtier
from mpstore.database import lookup, schema, views
from mpstore.errors import Refusal
from mpstore.planning.settings import MODELS
from mpstore.posteriors import abundance
from mpstore.posteriors.abundance import estimate_of
from mpstore.posteriors.visits import Visit
from mpstore.queries.places import checked_choice, checked_level, in_name_order
from mpstore.queries.samples import (
    CHOOSE_OR_INSIST,
    Asked,
    counted_visits,
    measure_of,
    require_pooled,
)
from mpstore.records.conditions import Where, conditions
from mpstore.records.fields import any_date
from mpstore.records.kinds import checked
from mpstore.records.measures import unlike_methods
from mpstore.records.names import several
lazy from mpstore.queries import contrasts
lazy from mpstore.queries.scope import AmountFilters


def compare(
    connection: sa.Connection,
    *sites: str,
    campaigns: str | Sequence[str] = (),
    by: str | None = None,
    reference: str | int | None = None,
    change_on: dt.date | str | None = None,
    control: str | None = None,
    target: str | None = None,
    region: str | None = None,
    since: dt.date | str | None = None,
    until: dt.date | str | None = None,
    include: str | Iterable[str] | None = None,
    per: str | None = None,
    where: Where | None = None,
    allow_mixed: bool = False,
    model: str | None = None,
    level: float = DEFAULT_LEVEL,
) -> Answers[Comparison] | Answers[Contrast]:
    """The second abundance ÷ the first, and the probability that the second is the lower.

    Give two sites (in one campaign, or each in its latest), or two campaigns (at one site, or at
    every site that has both). Blanks are taken off only where both sides have them.
    Where they are dirtier than a side's samples, only the uncorrected ratio is given.

    With `by` or `change_on`, it is the typical beach that is compared, over all the sites. A
    `target` makes it a question about litter.
    """
    checked_choice("--model", model, None, *MODELS)
    checked_level(level)
    campaigns = several(campaigns)
    if reference is not None and not by:
        raise Refusal("--reference is the value that the others of --by are compared with.")
    if control is not None and not change_on:
        raise Refusal("--control goes with --change-on.")
    if (include and not target) or (target and (per or allow_mixed)):
        raise Refusal("--include is for litter, with --target. --per and --allow-mixed are not.")
    if not (by or change_on or target):
        if region or since or until:
            raise Refusal("--region, --since and --until go with --by, --change-on or --target.")
        asked = Asked(where=where, allow_mixed=allow_mixed)
        return compare_visits(connection, sites, campaigns, asked, per, model, level)

    wanted = [word for one in conditions(where) for word in one.words()]
    if len(campaigns) > 1 and not sites:
        wanted += (f"campaign={name}" for name in campaigns)
        if not (by or change_on):
            by, reference = "campaign", lookup.campaign(connection, campaigns[0])["name"]
    if (
        model
        or [bool(by), bool(change_on), bool(sites)].count(True) != 1
        or (sites and (region or max(len(sites), len(campaigns)) > 2))
    ):
        raise Refusal(
            "Give two sites, --by or --change-on, and only one of those. Sites take no --region,"
            " and only their microplastics take --model."
        )
    filters = AmountFilters(region=region, since=since, until=until, where=wanted, include=include)
    filters["campaign"] = campaigns[0] if len(campaigns) == 1 else None
    subject = contrasts.Subject(connection, target, filters, per, allow_mixed)
    if by:
        return contrasts.by_value(subject, by, None if reference is None else str(reference), level)
    if change_on:
        day = checked("change_on", change_on, {"change_on": any_date})
        return contrasts.change(subject, day, control, level)
    return contrasts.two_sides(subject, sites, campaigns, level)


def compare_visits(
    connection: sa.Connection,
    sites: Sequence[str],
    campaigns: Sequence[str],
    asked: Asked,
    per: str | None = None,
    model: str | None = None,
    level: float = DEFAULT_LEVEL,
) -> Answers[Comparison]:
    pairs = _pairs(connection, sites, campaigns, asked)
    # Every pair is of the same two campaigns, so each has the same model, and blanks or none.
    models = {visit.model for visit in pairs[0]}
    used = model or (models.pop() if len(models) == 1 else "patchy")
    visits = [visit for pair in pairs for visit in pair]
    require_pooled(visits)
    for first, second in pairs:
        _require_alike(first, second)
    measure = measure_of(visits, per)
    raw = rates = abundance.raw_rates(visits, used, measure)
    corrected = abundance.corrected_rates(visits, rates)
    if both := len(corrected) == len(visits):
        rates = [corrected[visit.id] for visit in visits]
    rows = []
    for n, (first, second) in enumerate(pairs):
        before, after = rates[2 * n : 2 * n + 2]
        result = ratio(before, after, level)
        uncorrected = ratio(raw[2 * n], raw[2 * n + 1], level) if both else result
        above = [above_blanks(corrected.get(visit.id)) for visit in (first, second)]
        dirty = list(map(blanks_are_dirtier, above))
        rows.append(
            Comparison(
                place=first.place,
                campaign=first.campaign["name"],
                second_site=second.row["site"],
                second_campaign=second.campaign["name"],
                model=used,
                blank_corrected=both,
                above_blanks=above[0],
                second_above_blanks=above[1],
                particles=first.particles,
                second_particles=second.particles,
                unit=measure.key,
                rate=None if dirty[0] else float(before.interval().point),
                second_rate=None if dirty[1] else float(after.interval().point),
                ratio=Estimate(None, None, None) if any(dirty) else estimate_of(result.interval),
                probability_lower=None if any(dirty) else float(result.probability_lower),
                uncorrected_ratio=estimate_of(uncorrected.interval),
            )
        )
    headings = {"rate": measure.column, "second_rate": f"second_{measure.column}"}
    return Answers(Comparison, in_name_order(rows), without=[POSITION], headings=headings)


def _require_alike(first: Visit, second: Visit) -> None:
    allowed = first.campaign["allow_mixed"] and second.campaign["allow_mixed"]
    if not allowed and (unlike := unlike_methods(first.counted + second.counted)):
        raise Refusal(
            f"The samples at {first} and at {second} have different {unlike}, so they are not"
            f" compared. {CHOOSE_OR_INSIST}"
        )


def _pairs(
    connection: sa.Connection, sites: Sequence[str], campaigns: Sequence[str], asked: Asked
) -> list[tuple[Visit, Visit]]:
    if len(sites) > 2 or len(campaigns) > 2 or 2 not in (len(sites), len(campaigns)):
        raise Refusal("Give two sites, or --campaign twice: the earlier one, then the later.")
    if sites:
        pair = [
            _one_visit(connection, sites[side], campaigns[side] if campaigns else None, asked)
            for side in (0, -1)
        ]
        pairs = [(pair[0], pair[1])]
    else:
        before, after = (
            {
                visit.row["site_id"]: visit
                for visit in counted_visits(connection, asked._replace(campaign=name))
            }
            for name in campaigns
        )
        pairs = [(visit, after[site_id]) for site_id, visit in before.items() if site_id in after]
        if not pairs:
            raise Refusal("No site has a counted quadrant in both campaigns.")
    if any(first.id == second.id for first, second in pairs):
        raise Refusal("Both sides are the same site in the same campaign.")
    return pairs


def _one_visit(connection: sa.Connection, site: str, campaign: str | None, asked: Asked) -> Visit:
    visits = counted_visits(connection, asked._replace(site=site, campaign=campaign))
    if not visits:
        which = f" in {campaign}" if campaign else ""
        raise Refusal(f"{site} has no {'such ' if asked.where else ''}counted quadrant{which}.")
    at_site = schema.sites.c.id == lookup.site(connection, site)["id"]
    latest = connection.scalar(sa.select(views.latest_visit()).where(at_site))
    return next((visit for visit in visits if visit.id == latest), visits[-1])

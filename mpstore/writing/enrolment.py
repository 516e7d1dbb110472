"""Enrolling sites in a campaign, each with its own expectation or budget."""

from collections.abc import Iterable

import sqlalchemy as sa

from mpstore.database import lookup, schema, stored
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch
from mpstore.database.views import latest_visit
from mpstore.errors import Refusal, some_of
from mpstore.output.tables import figure
from mpstore.planning.settings import FIELDS, DesignSettings, checked, option
from mpstore.posteriors.composition import polymer_weight
from mpstore.posteriors.progress import settings_of, spent_at
from mpstore.posteriors.visits import Visit, load_visits, visit_ids_of
from mpstore.records.measures import Measure
from mpstore.records.names import several
from mpstore.writing.change import changing
from mpstore.writing.ledger import Change
from mpstore.writing.receipt import Receipt
lazy from mpstore.planning.plan import divide


def enrol(
    database: Database,
    campaign: str,
    sites: Iterable[str] = (),
    *,
    region: str | None = None,
    expect: float | None = None,
    patchiness: float | None = None,
    budget: float | None = None,
    budget_quadrants: float | None = None,
    from_last: bool = False,
) -> Receipt:
    """Enrol sites, or all of a region's, before anything is logged; or change their own settings.

    `from_last` takes each site's expectation and patchiness from its latest other campaign.
    """
    with changing(database, "enrol") as change:
        row = lookup.campaign(change.connection, campaign)
        names = several(sites)
        if region is not None:
            path = lookup.region(change.connection, region)["path"]
            placed = sa.select(schema.sites.c.name, schema.regions.c.path).join(schema.regions)
            names += [n for n, p in change.connection.execute(placed) if lookup.is_within(p, path)]
        unit = DesignSettings.in_row(row).budget_name
        budgets = {"budget": budget, "budget_quadrants": budget_quadrants}
        stated = {"expect": expect, "patchiness": patchiness, "budget": budgets.pop(unit)}
        if budgets.popitem()[1] is not None:
            raise Refusal(f"This campaign's costs go with {option(unit)}. Give the budget so.")
        values = {n: checked(n, value) for n, value in stated.items() if value is not None}
        enrolled = enrol_in(change, row, names, values, from_last)
        change.receipt.summary = f"{some_of(enrolled)} in {row['name']}"
    return change.receipt


def enrol_in(
    change: Change,
    campaign: Row,
    sites: Iterable[str],
    values: Row | None = None,
    from_last: bool = False,
) -> list[str]:
    """With `from_last` and no sites, it is those that have an earlier result."""
    connection, visits = change.connection, schema.visits
    measure = DesignSettings.in_row(campaign).measure
    last = _last_results(connection, campaign["id"], measure) if from_last else {}
    named = (lookup.site(connection, name) for name in several(sites))
    chosen = {site["id"]: site["name"] for site in named} or {k: v["name"] for k, v in last.items()}
    if not chosen:
        raise Refusal("There is no site to enrol. Name some.")
    known = {
        v["site_id"]: v
        for v in fetch(connection, visits.select().filter_by(campaign_id=campaign["id"]))
    }
    new, edits = [], []
    for site_id, name in chosen.items():
        own = {}
        if site_id in last:
            # Within what a plan takes, however clean or even the beach was.
            own = {
                "expect": max(last[site_id][measure.column], 1e-3),
                "patchiness": last[site_id]["patchiness"],
            }
            change.receipt.notes.append(
                f"{name} expects {figure(own['expect'])} per {measure.unit}."
            )
        elif from_last:
            change.receipt.notes.append(f"{name} has no earlier result to take.")
        own |= values or {}
        if site_id in known:
            edits.append((known[site_id], own))
        else:
            new.append({"site_id": site_id, "campaign_id": campaign["id"], **own})
    change.insert(visits, new)
    change.update(visits, edits)
    return list(chosen.values())


def _last_results(connection: sa.Connection, campaign_id: int, measure: Measure) -> dict[int, Row]:
    sites, abundance = schema.sites, stored.abundance
    latest = abundance.c.visit_id == latest_visit(other_than_campaign=campaign_id)
    query = sa.select(sites.c.id, sites.c.name, abundance.c[measure.column], abundance.c.patchiness)
    query = query.join_from(sites, abundance, latest)
    query = query.where(abundance.c.model == "patchy", abundance.c[measure.column].is_not(None))
    return {row["id"]: row for row in fetch(connection, query.order_by(sites.c.key))}


def divide_budget(database: Database, campaign: str, total_budget: float) -> Receipt:
    """Give each enrolled site the part of one budget that minimises the campaign's total loss.

    The total is in money if the campaign has costs, and otherwise in quadrants. It includes what
    is already spent, and no site gets less than it has spent.
    """
    with changing(database, "divide budget") as change:
        row = lookup.campaign(change.connection, campaign)
        visits = list(load_visits(change.connection, visit_ids_of(change.connection, {row["id"]})))
        if not visits:
            raise Refusal(f"{row['name']} has no sites yet. Use `mpstore campaign enrol`.")
        budgets = _division(visits, total_budget)
        rows = lookup.by_id(change.connection, schema.visits, budgets)
        change.update(schema.visits, [(rows[key], {"budget": b}) for key, b in budgets.items()])
        change.receipt.summary = f"{total_budget:g} over the sites of {row['name']}"
    return change.receipt


def _division(visits: list[Visit], total: float) -> dict[int, float]:
    """A site that has spent more than its part keeps that, and the rest is divided again."""
    shared = {name: visits[0].campaign[name] for name in FIELDS if not name.startswith("budget")}
    shared["area"] = None if shared["mass"] or shared["volume"] else shared["area"]
    shared["polymer_weight"] = polymer_weight(visits[0])
    spent = {visit.id: spent_at(visit) for visit in visits}
    if sum(spent.values()) >= total > 0:
        raise Refusal(f"The sites have already spent {figure(sum(spent.values()))}, or all of it.")
    kept: dict[int, float] = {}
    while sharing := [visit for visit in visits if visit.id not in kept]:
        sites = [
            {"site": visit.row["site"], "expect": own.expect, "patchiness": own.patchiness}
            for visit, own in zip(sharing, map(settings_of, sharing), strict=True)
        ]
        shares = divide(total - sum(kept.values()), sites, **shared)
        parts = {visit.id: share.budget for visit, share in zip(sharing, shares, strict=True)}
        if overspent := {key: spent[key] for key, part in parts.items() if spent[key] > part}:
            kept |= overspent
        elif left_out := [share.site for share in shares if not share.design.quadrants]:
            raise Refusal(
                f"The best division leaves nothing for {some_of(left_out)}. Raise the total, or"
                " take sites out with `mpstore remove enrolment`."
            )
        else:
            return kept | parts
    return kept

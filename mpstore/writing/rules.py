"""The rules that span records. They are checked after the write, whichever way it came."""

import datetime as dt
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.lookup import by_id
from mpstore.database.rows import Row, among, fetch, grouped
from mpstore.errors import Problem, Refusal
from mpstore.posteriors.visits import Visit, load_visits, visit_ids_of
from mpstore.records.polymers import WITHOUT_POLYMER
from mpstore.writing.fractions import unstated_fractions
from mpstore.writing.ledger import Change
from mpstore.writing.units import unit_slips


class Breach(NamedTuple):
    visit_id: int
    problem: Problem


def broken_rules(change: Change) -> list[Breach]:
    """What the write has broken, blamed on its own rows where there are any."""
    if change.rules_checked:
        return []
    change.rules_checked = True
    written = _Written(change)
    _refuse_closed_campaigns(change, written.visit_ids)
    _refuse_shared_site_names(change)
    _refuse_redefined_targets(change)
    affected = written.visit_ids | visit_ids_of(change.connection, change.touched.campaigns)
    return [Breach(*slip) for slip in (*unit_slips(change), *unstated_fractions(change))] + [
        Breach(visit.id, problem)
        for visit in load_visits(change.connection, affected)
        for rule in (_dates, _identified, _categories, _classes)
        for problem in rule(visit, written)
    ]


class _Written:
    """The rows that a change wrote, by visit."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self.notes = change.receipt.notes
        self.quadrants = grouped(self._rows(schema.quadrants), "visit_id")
        self.identifications = grouped(self._rows(schema.identifications), "visit_id")
        self.class_counts = grouped(self._rows(schema.class_counts), "quadrant_id")
        # Quadrants whose count fell, or left their visit.
        self.lowered = grouped(
            (
                old
                for old, new in change.steps.get(schema.quadrants, ())
                if old
                and old["count"] is not None
                and old["id"] not in change.withdrawn_quadrants
                and (
                    not new
                    or new["visit_id"] != old["visit_id"]
                    or new["count"] is None
                    or new["count"] < old["count"]
                )
            ),
            "visit_id",
        )
        classed = {row["quadrant_id"] for row in _all_rows(change, schema.class_counts)}
        self.visit_ids = {
            row["visit_id"]
            for row in (
                *_all_rows(change, schema.quadrants),
                *_all_rows(change, schema.identifications),
                *by_id(change.connection, schema.quadrants, classed).values(),
            )
        }

    def _rows(self, table: sa.Table) -> list[Row]:
        return [new for _, new in self._change.steps.get(table, ()) if new]

    @cached_property
    def class_totals(self) -> dict[int, list[Row]]:
        classes, quadrants = schema.class_counts, schema.quadrants
        query = (
            sa.select(
                classes.c.quadrant_id, classes.c.kind, sa.func.sum(classes.c.count).label("n")
            )
            .join(quadrants)
            .where(among(quadrants.c.visit_id, self.visit_ids))
            .group_by(classes.c.quadrant_id, classes.c.kind)
        )
        return grouped(fetch(self._change.connection, query), "quadrant_id")


def _all_rows(change: Change, table: sa.Table) -> list[Row]:
    return [row for step in change.steps.get(table, ()) for row in step if row]


def _blame(rows: Sequence[Row], field: str, value: object, reason: str) -> Iterator[Problem]:
    for origin in dict.fromkeys(row.get("origin") for row in rows) or [None]:
        yield Problem(origin, field, value, reason)


def _dates(visit: Visit, written: _Written) -> Iterator[Problem]:
    days: dict[int, dt.date] = {q.id: q.date for q in visit.quadrants if q.date}
    limit = visit.campaign["max_days_apart"]
    if not days or (max(days.values()) - min(days.values())).days <= limit:
        return
    reason = (
        f"is more than {limit} days from the site's other quadrants. A beach changes between"
        " visits, so start a new campaign, or raise --max-days-apart with `mpstore campaign edit`"
    )
    new = {row["id"]: row for row in written.quadrants.get(visit.id, ()) if row["id"] in days}
    settled = [day for key, day in days.items() if key not in new]
    anchors = settled or [sorted(days.values())[(len(days) - 1) // 2]]
    first, last = min(anchors), max(anchors)
    if (last - first).days > limit:
        yield Problem(None, "date", f"{last} at {visit}", reason)
        return
    for key in sorted(new, key=lambda key: abs(days[key] - first)):
        if (max(last, days[key]) - min(first, days[key])).days > limit:
            value = f"{days[key]} (others at {visit} are from {first})"
            yield Problem(new[key].get("origin"), "date", value, reason)
        else:
            first, last = min(first, days[key]), max(last, days[key])


def _identified(visit: Visit, written: _Written) -> Iterator[Problem]:
    """A quadrant not yet counted sets no limit, unless its count was just taken away."""
    analysed = visit.analysed
    if not analysed:
        return
    reason = "more particles cannot be identified than were counted"
    new = written.identifications.get(visit.id, [])
    lowered = {row["id"] for row in written.lowered.get(visit.id, ())}
    excess = False
    for quadrant in visit.quadrants:
        limited = quadrant.particles is not None or quadrant.id in lowered
        if limited and analysed[quadrant.id] > (quadrant.particles or 0):
            excess = True
            rows = [row for row in new if row.get("quadrant_id") == quadrant.id]
            rows += [r for r in written.quadrants.get(visit.id, ()) if r["id"] == quadrant.id]
            figures = f"{analysed[quadrant.id]:,} identified, {quadrant.particles or 0:,} counted"
            yield from _blame(rows, "quadrant", f"{quadrant.label} at {visit} ({figures})", reason)
    drawn = analysed[None] + sum(analysed[quadrant.id] for quadrant in visit.counted)
    if excess or drawn <= visit.particles:
        return
    figures = f"{drawn:,} identified, {visit.particles:,} counted"
    if lowered or (new and visit.counted):
        yield from _blame(new, "site", f"{visit} ({figures})", reason)
    else:  # the lab's sheet came first, and the counts are still coming
        written.notes.append(f"{visit} has {figures} so far. Log the rest of its counts.")


def _categories(visit: Visit, written: _Written) -> Iterator[Problem]:
    for polymer in sorted({tally.label for tally in visit.tallies}.difference(WITHOUT_POLYMER)):
        if visit.category_of(polymer) is None:
            new = written.identifications.get(visit.id, ())
            rows = [row for row in new if row["polymer"] == polymer]
            reason = f"is not among the campaign's categories ({', '.join(visit.categories)})"
            yield from _blame(rows, "polymer", f"{polymer} at {visit}", reason)


def _classes(visit: Visit, written: _Written) -> Iterator[Problem]:
    for quadrant in visit.counted:
        for total in written.class_totals.get(quadrant.id, ()):
            if total["n"] > (quadrant.particles or 0):
                value = f"{quadrant.label} at {visit} ({total['n']:,} of {quadrant.particles:,})"
                reason = f"its counts by {total['kind']} add up to more than its count"
                rows = list(written.class_counts.get(quadrant.id, ()))
                rows += [r for r in written.quadrants.get(visit.id, ()) if r["id"] == quadrant.id]
                yield from _blame(rows, "quadrant", value, reason)


def _refuse_closed_campaigns(change: Change, visit_ids: set[int]) -> None:
    campaigns, visits = schema.campaigns, schema.visits
    holders = (
        visits,
        schema.blanks,
        schema.spikes,
        schema.surveys,
        schema.findings,
        schema.tallies,
    )
    named = {row.get("campaign_id") for table in holders for row in _all_rows(change, table)}
    visited = sa.select(visits.c.campaign_id).where(among(visits.c.id, visit_ids))
    # A campaign may arrive closed, with its records, from an export.
    arrived = {new["id"] for old, new in change.steps.get(campaigns, ()) if new and not old}
    closed = sa.select(campaigns.c.name).where(
        campaigns.c.closed,
        among(campaigns.c.id, named - {None}) | campaigns.c.id.in_(visited),
        ~among(campaigns.c.id, arrived),
    )
    if name := change.connection.scalar(closed):
        raise closed_campaign(name)


def closed_campaign(name: str) -> Refusal:
    return Refusal(f'The campaign "{name}" is closed. Run `mpstore campaign reopen` first.')


def _refuse_shared_site_names(change: Change) -> None:
    sites, aliases = schema.sites, schema.site_aliases
    if sites in change.steps or aliases in change.steps:
        shared = sa.select(aliases.c.name).join(sites, sites.c.key == aliases.c.key)
        if name := change.connection.scalar(shared):
            raise Refusal(f'"{name}" would be both a site and an alias. Rename one of them.')


def _refuse_redefined_targets(change: Change) -> None:
    """A tally of "G96 or G144" says nothing about any other set of items."""
    for old, new in change.steps.get(schema.item_groups, ()):
        if old and new and set(old["parts"][0]) != set(new["parts"][0]):
            for table in (schema.tallies, schema.findings):
                if change.connection.scalar(sa.select(table.c.id).filter_by(group_id=old["id"])):
                    raise Refusal(
                        f'The group "{old["name"]}" has tallies or found-or-not records, which hold'
                        " only for its present items. Add a group with another name."
                    )

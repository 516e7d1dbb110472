"""New records that may be stored ones in disguise. Likeness stops an import; it never decides."""

import json
import shlex
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.errors import Problem, some_of
from mpstore.records import kinds
from mpstore.records.names import look_alikes, loose_label_key, name_key, region_key
from mpstore.records.record import Values
from mpstore.writing.comparing import found_in
from mpstore.writing.loading import Stored, load_near, load_parts
from mpstore.writing.matching import DAY, VISIT, Match
from mpstore.writing.plan import Plan
lazy from mpstore.reading.coordinates import span_km
lazy from mpstore.reading.sites import LONGEST_BEACH_KM
lazy from mpstore.writing.succession import holders, replace_or_add

_MEND_OR_ADD = ("If they are the same, mend the sheet. If they are not, add {}.",)
# Fewer kinds of item, or different counts, than these can come out the same by chance.
_TELLING_ITEMS, _TELLING_COUNTS = 2, 3


class Doubt(NamedTuple):
    problem: Problem
    advice: tuple[str, ...] = _MEND_OR_ADD
    # Agreeing with the sheet settles a name that only looks wrong, but not whose rows are whose.
    # Its advice then has a place for the option.
    settled_by_sync: bool = True
    settled_by_add: bool = True


def _about(plan: Plan, match: Match, reason: str) -> Problem:
    return Problem(match.given[0].origin, plan.kind.name, plan.kind.about(match.now), reason)


def site_doubts(plan: Plan) -> Iterator[Doubt]:
    new = {match.now["site"]: match for match in plan.new}
    stored = set(plan.writer.connection.scalars(sa.select(schema.sites.c.name)) if new else ())
    alike, staying = [], []
    for name, other in look_alikes(new, sorted(stored)):
        alike.append(f'"{name}" looks like "{other}"')
        if other in stored and plan.memory.sheets:
            yield Doubt(_about(plan, new[name], f'is new, and looks like "{other}"'))
    for match, (name, held, said) in plan.overruled:
        place = f"is stored {'in' if name == 'region' else 'at'} {held}, not {said}"
        staying.append(f"{match.now['site']} {place}")
        if match.entries:
            continue
        if name == "position" and span_km([held, said]) > LONGEST_BEACH_KM:
            reason = f"{place}: two beaches. Rename one, or mend the slip (`mpstore site edit`)"
            plan.writer.problems.append(_about(plan, match, reason))
        elif name == "region" and _levels(held).isdisjoint(_levels(said)):
            advice = "If it is another beach, give it another name. If it is the same, add {}."
            yield Doubt(_about(plan, match, place), (advice,))
    if alike:
        merge = "If they are one beach, use `mpstore site merge`."
        plan.writer.note(f"The new site {some_of(alike, 10, '; ')}. {merge}")
    if staying:
        plan.writer.note(f"{some_of(staying, 3, '; ')}. It stays; `mpstore site edit` moves it.")


def _levels(region: str) -> set[str]:
    return set(region_key(region).split("/"))


def campaign_doubts(plan: Plan) -> Iterator[Doubt]:
    """A file from before a campaign was renamed would make a second copy of it."""
    new = {name_key(match.now["campaign"]): match for match in plan.new}
    entries, campaigns = schema.sheet_entries, schema.campaigns
    query = sa.select(entries.c.said, campaigns.c.name).distinct()
    query = query.join_from(entries, campaigns, campaigns.c.id == entries.c.record_id)
    query = query.where(entries.c.table_name == campaigns.name)
    for said, name in plan.writer.connection.execute(query) if new else ():
        if match := new.pop(name_key(json.loads(said)["campaign"]), None):
            advice = (
                f"If the file is of that campaign, add --set {shlex.quote(f'campaign={name}')}."
                " If it is of a new one, use `mpstore campaign add` first."
            )
            yield Doubt(_about(plan, match, f'is now called "{name}"'), (advice,), False, False)


def quadrant_doubts(plan: Plan) -> Iterator[Doubt]:
    def loosely(values: Values) -> Hashable:
        return plan.kind.key_of(values, VISIT), loose_label_key(values["quadrant"])

    new = plan.new
    known = [one.values for one in plan.neighbours] + [m.now for m in plan.matches if m.entries]
    first = {loosely(values): values for values in (known if new else ())}
    for match in new:
        if (other := first.setdefault(loosely(match.now), match.now)) is not match.now:
            reason = f'is new, and looks like "{other["quadrant"]}"'
            if plan.memory.sheets:
                yield Doubt(_about(plan, match, reason))
            else:
                undo = "If they are one sample, use `mpstore undo`."
                plan.writer.note(f"Quadrant {plan.kind.about(match.now)} {reason}. {undo}")
    if plan.memory.sheets and new and len(new) == len(plan.matches):
        yield from _copied_counts(plan, new)


def _copied_counts(plan: Plan, new: list[Match]) -> Iterator[Doubt]:
    """A sheet saved under a new name, with its labels or its beach renamed, shares no key."""
    given, stored, ids = defaultdict(list), defaultdict(list), defaultdict(set)
    for match in new:
        given[plan.kind.key_of(match.now, VISIT)].append(match.now.get("count", -1))
    if len({count for counts in given.values() for count in counts}) < _TELLING_COUNTS:
        return
    quadrants, own = schema.quadrants.c, {entry.record_id for entry in plan.left}
    query = sa.select(quadrants.id, quadrants.visit_id, quadrants["count"])
    query = query.join_from(schema.quadrants, schema.visits).join_from(
        schema.visits, schema.campaigns
    )
    query = query.where(schema.campaigns.c.key.in_({campaign for _, campaign in given}))
    for key, visit_id, count in plan.writer.connection.execute(query):
        if key not in own:
            stored[visit_id].append(-1 if count is None else count)
            ids[visit_id].add(key)
    by_counts = {tuple(sorted(counts)): ids[visit_id] for visit_id, counts in stored.items()}
    twins = [by_counts.get(tuple(sorted(counts)), set()) for counts in given.values()]
    if all(twins):
        names = holders(plan.writer, plan.kind, set().union(*twins))
        problem = Problem(None, "sheet", new[0].file, "has the same counts as stored quadrants")
        yield Doubt(problem, tuple(replace_or_add(names, "of further quadrants")), False)


def survey_doubts(plan: Plan) -> Iterator[Doubt]:
    """Another survey of a stored one's day, or one with its counts on another."""
    kind, connection, new = plan.kind, plan.writer.connection, plan.new
    if not plan.memory.sheets or not new:
        return

    def found(values: Values) -> tuple[str, frozenset[Any]]:
        return name_key(values["site"]), found_in(values)

    own = {match.record_id for match in plan.matches} | {entry.record_id for entry in plan.left}
    near = load_near(connection, kind, [match.now for match in new], any_day=True)
    others = [one for one in near if one.row["id"] not in own]
    load_parts(connection, kind, others)
    by_day = {kind.key_of(one.values, DAY): one for one in others}
    by_counts = {found(one.values): one for one in others}
    labelled = {file for file in plan.memory.sheets if "survey" in plan.memory.options(file).values}
    doubted: dict[Match, tuple[Stored, str]] = {}
    for match in new if others else ():
        if (other := by_day.get(kind.key_of(match.now, DAY))) and match.file not in labelled:
            doubted[match] = other, "is new, and a stored survey has that beach and day"
        elif (other := by_counts.get(key := found(match.now))) and len(key[1]) >= _TELLING_ITEMS:
            reason = f"is new, and has the same counts as the stored one of {other.values['date']}"
            doubted[match] = other, reason
    names = holders(plan.writer, kind, {other.row["id"] for other, _ in doubted.values()})
    advice = tuple(replace_or_add(names, "of further surveys"))
    for match, (_, reason) in doubted.items():
        yield Doubt(_about(plan, match, reason), advice, False)


DOUBTS = frozendict(
    {
        kinds.SITE: site_doubts,
        kinds.CAMPAIGN: campaign_doubts,
        kinds.QUADRANT: quadrant_doubts,
        kinds.SURVEY: survey_doubts,
    }
)

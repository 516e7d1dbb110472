"""New records that may be stored ones in disguise. Likeness stops an import; it never decides."""

import json
import shlex
from collections import defaultdict
from collections.abc import Hashable, Iterable

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.errors import Problem, some_of
from mpstore.records.names import look_alikes, loose_label_key, name_key, region_key
from mpstore.records.record import Values
from mpstore.writing.comparing import found_in
from mpstore.writing.loading import load_near, load_parts
from mpstore.writing.matching import DAY, VISIT, Match
from mpstore.writing.memory import NO_SHEET, entries_where, sheets_of
from mpstore.writing.plan import Plan
from mpstore.writing.writer import Question
lazy from mpstore.reading.coordinates import span_km
lazy from mpstore.reading.sites import LONGEST_BEACH_KM

_MEND = "If they are the same, mend the sheet. If they are not"
_RENAME = "If it is another beach, give it another name. If it is the same"
# Fewer kinds of item, or different counts, than these can come out the same by chance.
_TELLING_ITEMS, _TELLING_COUNTS = 2, 3


def ask_whose(plan: Plan, problems: list[Problem], ids: set[int], beside: str) -> None:
    """Whether the files take the place of these stored records. Only --add says they do not."""
    if problems and not plan.writer.policy.add:
        entries = entries_where(plan.writer.connection, plan.kind, "record_id", ids)
        held_by = {entry.sheet_id for entry in entries}
        names = [s["name"] for s in sheets_of(plan.writer.connection) if s["id"] in held_by]
        if ids - {entry.record_id for entry in entries}:
            names.append(NO_SHEET)
        plan.questions.append(Question(problems, replace_or_add(names, beside)))


def replace_or_add(names: Iterable[str], beside: str) -> list[str]:
    options = " ".join(f"--replaces {shlex.quote(name)}" for name in sorted(names))
    advice = f"If this file takes the place of those, add {options}."
    return [
        advice if options else "If one file is a copy, leave it out.",
        f"If it is {beside}, add --add.",
    ]


def _ask_of_name(plan: Plan, match: Match, reason: str, advice: str = _MEND) -> None:
    """For lab rows it names --sync, as --add also says that they are all other particles."""
    if not (plan.writer.policy.add or plan.writer.policy.sync):
        advice += ", add --sync." if plan.memory.is_of_lab else ", add --add."
        plan.questions.append(Question([plan.problem(match, reason)], [advice], is_of_a_name=True))


def of_sites(plan: Plan) -> None:
    new = {match.now["site"]: match for match in plan.new}
    stored = set(plan.writer.connection.scalars(sa.select(schema.sites.c.name)) if new else ())
    alike, staying = [], []
    for name, other in look_alikes(new, sorted(stored)):
        alike.append(f'"{name}" looks like "{other}"')
        if other in stored and plan.memory.sheets:
            _ask_of_name(plan, new[name], f'is new, and looks like "{other}"')
    for match, (name, held, said) in ((m, one) for m in plan.matches for one in m.overruled):
        place = f"is stored {'in' if name == 'region' else 'at'} {held}, not {said}"
        staying.append(f"{match.now['site']} {place}")
        if match.entries:
            continue
        if name == "position" and span_km([held, said]) > LONGEST_BEACH_KM:
            reason = f"{place}: two beaches. Rename one, or mend the slip (`mpstore site edit`)"
            plan.writer.problems.append(plan.problem(match, reason))
        elif name == "region" and _levels(held).isdisjoint(_levels(said)):
            _ask_of_name(plan, match, place, _RENAME)
    if alike:
        merge = "If they are one beach, use `mpstore site merge`."
        plan.writer.note(f"The new site {some_of(alike, 10, '; ')}. {merge}")
    if staying:
        plan.writer.note(f"{some_of(staying, 3, '; ')}. It stays; `mpstore site edit` moves it.")


def _levels(region: str) -> set[str]:
    return set(region_key(region).split("/"))


def of_campaigns(plan: Plan) -> None:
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
            problem = plan.problem(match, f'is now called "{name}"')
            plan.questions.append(Question([problem], [advice]))


def of_quadrants(plan: Plan) -> None:
    def loosely(values: Values) -> Hashable:
        return plan.kind.key_of(values, VISIT), loose_label_key(values["quadrant"])

    new = plan.new
    known = [one.values for one in plan.neighbours] + [m.now for m in plan.matches if m.entries]
    first = {loosely(values): values for values in (known if new else ())}
    for match in new:
        if (other := first.setdefault(loosely(match.now), match.now)) is not match.now:
            reason = f'is new, and looks like "{other["quadrant"]}"'
            if plan.memory.sheets:
                _ask_of_name(plan, match, reason)
            else:
                undo = "If they are one sample, use `mpstore undo`."
                plan.writer.note(f"Quadrant {plan.kind.about(match.now)} {reason}. {undo}")
    if plan.memory.sheets and new and len(new) == len(plan.matches):
        _of_copied_counts(plan, new)


def _of_copied_counts(plan: Plan, new: list[Match]) -> None:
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
        problem = Problem(None, "sheet", new[0].file, "has the same counts as stored quadrants")
        ask_whose(plan, [problem], set().union(*twins), "of further quadrants")


def of_surveys(plan: Plan) -> None:
    """Another survey of a stored one's day, or one with its counts on another."""
    kind, connection, new = plan.kind, plan.writer.connection, plan.new
    if not plan.memory.sheets or not new:
        return

    def found(values: Values) -> tuple[str, frozenset[tuple[str, int]]]:
        return name_key(values["site"]), found_in(values)

    own = {match.record_id for match in plan.matches} | {entry.record_id for entry in plan.left}
    near = load_near(connection, kind, [match.now for match in new], any_day=True)
    others = [one for one in near if one.row["id"] not in own]
    load_parts(connection, kind, others)
    by_day = {kind.key_of(one.values, DAY): one for one in others}
    by_counts = {found(one.values): one for one in others}
    labelled = plan.memory.files_setting("survey")
    problems, ids = [], set()
    for match in new if others else ():
        if (other := by_day.get(kind.key_of(match.now, DAY))) and match.file not in labelled:
            reason = "is new, and a stored survey has that beach and day"
        elif (other := by_counts.get(key := found(match.now))) and len(key[1]) >= _TELLING_ITEMS:
            reason = f"is new, and has the same counts as the stored one of {other.values['date']}"
        else:
            continue
        problems.append(plan.problem(match, reason))
        ids.add(other.row["id"])
    ask_whose(plan, problems, ids, "of further surveys")


def of_groups(plan: Plan) -> None:
    for match in plan.matches:
        if match.overruled:
            plan.writer.note(
                f"{match.now['group']} stays as it was stored, though this file gives it other"
                " items. To replace them, add --update."
            )

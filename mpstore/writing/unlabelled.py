"""Surveys from exports that have no labels, where several may share a beach and a day."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count

from mpstore.records.kinds import SURVEY
from mpstore.records.names import label_key
from mpstore.records.record import Values
from mpstore.records.words import counted
from mpstore.writing.comparing import LOOKED_FOR, Comparison
from mpstore.writing.loading import load_near, load_parts
from mpstore.writing.matching import DAY, Match
from mpstore.writing.plan import Plan


def agree(earlier: Values, now: Values) -> bool:
    """Two surveys of one day are one if they differ only in gaps, or in what they looked for."""
    return all(one.name == LOOKED_FOR for one in Comparison(SURVEY, earlier, None, now).replaced)


def meet_stored(plan: Plan) -> None:
    waiting = _by_day(match for match in plan.in_question if not match.stored)
    stored = [one for one in plan.neighbours if SURVEY.key_of(one.values, DAY) in waiting]
    load_parts(plan.writer.connection, SURVEY, stored)
    for one in stored:
        matches = waiting[SURVEY.key_of(one.values, DAY)]
        if match := next((match for match in matches if agree(one.values, match.now)), None):
            matches.remove(match)
            plan.meet(match, one)


def give_labels(plan: Plan) -> None:
    """A day's new surveys get the free labels of "", 2, 3 and so on, in an order of their own."""
    new = _by_day(match for match in plan.matches if match.result and not match.stored)
    stored = load_near(plan.writer.connection, SURVEY, [some[0].now for some in new.values()])
    labelled = (match.now for match in plan.matches if "survey" in match.now)
    taken = defaultdict(set)
    for values in (*(one.values for one in stored), *labelled):
        taken[SURVEY.key_of(values, DAY)].add(label_key(values.get("survey", "")))
    sharing = {day: matches for day, matches in new.items() if len(matches) > 1 or taken[day]}
    for day, matches in sharing.items():
        matches.sort(key=lambda m: (sorted(m.now["counts"].items()), m.now.get("length_m", 0)))
        labels = (str(number) if number > 1 else "" for number in count(1))
        for match in matches:
            match.result = match.now | {"survey": next(n for n in labels if n not in taken[day])}
    if sharing:
        plan.writer.note(
            f"Sharing a beach and a day: {counted(sum(map(len, sharing.values())), 'survey')}."
            " They are kept apart, with the labels 2, 3 and so on after the first."
        )


def _by_day(matches: Iterable[Match]) -> dict[tuple[Hashable, ...], list[Match]]:
    """Those that have no label."""
    days = defaultdict(list)
    for match in matches:
        if match.now.get("numbered"):
            days[SURVEY.key_of(match.now, DAY)].append(match)
    return days

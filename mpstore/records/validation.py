"""The rules that a record must meet by itself, before the store is consulted."""

import dataclasses
from collections.abc import Iterator
from functools import cache
from typing import Any

from mpstore.errors import Problem
from mpstore.records import items
from mpstore.records.fields import COUNT, MOST_COUNTED, RULES, SURVEY_RULES, Rule, position_fault
from mpstore.records.kinds import ClassCount, Group, Identification, Record, Site, Survey, Tally

CLASS_KINDS = ("shape", "size")

type Fault = tuple[str, object, str]


def valid[AnyRecord: Record](records: list[AnyRecord], problems: list[Problem]) -> list[AnyRecord]:
    """The sound records, with their values put in stored form. Faults are added to `problems`."""
    sound = []
    for record in records:
        faults = list(_field_faults(record)) or list(joint_faults(record))
        if faults:
            problems.extend(Problem(record.origin, *fault) for fault in faults)
        else:
            sound.append(record)
    return sound


@cache
def _rules_of(kind: Any) -> list[tuple[str, Rule, bool]]:
    rules = SURVEY_RULES if kind is Survey else RULES
    return [
        (field.name, rules[field.name], field.default is not None)
        for field in dataclasses.fields(kind)
        if field.name in rules
    ]


def _field_faults(record: Record) -> Iterator[Fault]:
    kind: Any = type(record)
    for name, rule, required in _rules_of(kind):
        value = getattr(record, name)
        if value is not None:
            try:
                setattr(record, name, rule(value))
            except ValueError as error:
                yield name, value, str(error)
        elif required:
            yield name, None, "is missing"


def joint_faults(record: Record) -> Iterator[Fault]:
    match record:
        case Survey():
            yield from _count_faults(record)
        case Site(latitude=latitude, longitude=longitude):
            if fault := position_fault(latitude, longitude):
                yield "position", f"({latitude}, {longitude})", fault
            for alias in record.aliases:
                try:
                    RULES["name"](alias)
                except ValueError as error:
                    yield "alias", alias, str(error)
        case Identification(particle=str(), count=count) if record.particle and count != 1:
            yield "count", count, "must be 1 for a particle with an id"
        case Tally(found=found, surveys=surveys) if found > surveys:
            yield "found", found, f"is more than its {surveys} surveys"
        case ClassCount(kind=kind) if kind not in CLASS_KINDS:
            yield "kind", kind, f"must be {' or '.join(CLASS_KINDS)}"
        case Group(members=()):
            yield "group", record.name, "has no items"
        case Group(name=name) if items.listed_code(name) or "+" in name:
            yield "group", name, "reads as an item code or a sum of items. Choose another name"


def _count_faults(survey: Survey) -> Iterator[Fault]:
    counts = survey.counts.values()
    # A million rows pass through here, so look at single counts only when one is off.
    if set(map(type, counts)) == {int} and min(counts) >= 0 and max(counts) <= MOST_COUNTED:
        return
    for code, count in survey.counts.items():
        try:
            survey.counts[code] = int(COUNT(count))
        except ValueError as error:
            yield "count", f"{code}={count}", str(error)

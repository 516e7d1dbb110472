"""The rules that a record's values must meet by themselves, before the store is consulted."""

from collections.abc import Iterator
from functools import lru_cache

from mpstore.errors import Problem
from mpstore.records import tags
from mpstore.records.fields import COUNT, MOST_COUNTED, Field, Rule
from mpstore.records.record import Fault, Kind, Record, Values


def valid(kind: Kind, records: list[Record], problems: list[Problem]) -> list[Record]:
    """The sound records, with their values put in stored form. Faults are added to `problems`."""
    sound = []
    stated = set[str]().union(*(record.values for record in records))
    rules: dict[Field, Rule] = {
        field: lru_cache(1_024, typed=True)(field.rule)
        for field in kind.fields
        if field.required or field.name in stated
    }
    has_tags = kind.tagged and any(name.startswith(tags.PREFIX) for name in stated)
    for record in records:
        faults = list(_field_faults(kind, rules, record.values))
        if has_tags:
            faults += _tag_faults(record.values)
        if "counts" in record.values:
            faults += _count_faults(record.values["counts"])
        if faults:
            problems.extend(Problem(record.origin, *fault) for fault in faults)
        else:
            sound.append(record)
    return sound


def _field_faults(kind: Kind, rules: dict[Field, Rule], values: Values) -> Iterator[Fault]:
    for field, rule in rules.items():
        if (name := field.name) in values:
            value = values[name]
            try:
                value = values[name] = rule(value)
            except ValueError as error:
                yield name, value, str(error)
            if value == "" and (name in kind.key or field.default == ""):
                del values[name]
        elif field.required:
            yield name, None, "is missing"


def _tag_faults(values: Values) -> Iterator[Fault]:
    for number, (name, value) in enumerate(tags.tags_among(values).items()):
        try:
            values[tags.PREFIX + name] = tags.tag_value(value)
            if number == tags.MOST_TAGS:
                raise ValueError(f"is one too many: a record takes up to {number} tags")
        except ValueError as error:
            yield tags.PREFIX + name, value, str(error)


def _count_faults(counts: Values) -> Iterator[Fault]:
    for code, count in counts.items():
        if type(count) is not int or not 0 <= count <= MOST_COUNTED:
            try:
                counts[code] = COUNT(count)
            except ValueError as error:
                yield "count", f"{code}={count}", str(error)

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
    rules: dict[Field, Rule] = {
        field: lru_cache(1_024, typed=True)(field.rule) for field in kind.fields
    }
    for record in records:
        if faults := [*_field_faults(kind, rules, record.values), *_count_faults(record.values)]:
            problems.extend(Problem(record.origin, *fault) for fault in faults)
        else:
            sound.append(record)
    return sound


def _field_faults(kind: Kind, rules: dict[Field, Rule], values: Values) -> Iterator[Fault]:
    for field, rule in rules.items():
        if field.name in values:
            try:
                values[field.name] = rule(values[field.name])
            except ValueError as error:
                yield field.name, values[field.name], str(error)
            if values[field.name] == "" and (field.name in kind.key or field.default == ""):
                del values[field.name]
        elif field.required:
            yield field.name, None, "is missing"
    for number, (name, value) in enumerate(tags.tags_among(values).items() if kind.tagged else ()):
        try:
            values[tags.PREFIX + name] = tags.tag_value(value)
            if number == tags.MOST_TAGS:
                raise ValueError(f"is one too many: a record takes up to {number} tags")
        except ValueError as error:
            yield tags.PREFIX + name, value, str(error)


def _count_faults(values: Values) -> Iterator[Fault]:
    counts = values.get("counts", {})
    for code, count in counts.items():
        if type(count) is not int or not 0 <= count <= MOST_COUNTED:
            try:
                counts[code] = COUNT(count)
            except ValueError as error:
                yield "count", f"{code}={count}", str(error)

"""Matches a file's surveys to those stored for the same beach and day."""

import datetime as dt
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count

import sqlalchemy as sa

from mpstore.database import images, lookup, schema
from mpstore.database.rows import Row, among, fetch
from mpstore.records.kinds import Survey
from mpstore.records.names import label_key, name_key

type Day = tuple[str, dt.date]
type Content = frozenset[tuple[str, Hashable]]

# Beyond this many on one day, surveys that changed are paired in order rather than by likeness.
_MOST_COMPARED = 50
# No item has these codes.
_LENGTH, _EVENT = " length", " event"


def stored_by_day(connection: sa.Connection, surveys: Sequence[Survey]) -> dict[Day, list[Row]]:
    """The stored surveys on the beaches and days of these."""
    sites = lookup.sites_by_key(connection, {name_key(survey.site) for survey in surveys})
    if not sites:
        return {}
    table = schema.surveys
    query = table.select().where(among(table.c.site_id, {site["id"] for site in sites.values()}))
    stored = defaultdict(list)
    for row in fetch(connection, query.order_by(table.c.id)):
        stored[row["site_id"], row["date"]].append(row)
    return {
        (key, date): rows
        for key, date in map(day_of, surveys)
        if key in sites and (rows := stored.get((sites[key]["id"], date)))
    }


def day_of(survey: Survey) -> Day:
    return name_key(survey.site), survey.date


def label_surveys(
    connection: sa.Connection, surveys: Iterable[Survey], stored: dict[Day, list[Row]]
) -> int:
    """Label the surveys of an export that has no ids. Returns how many share a day with another.

    Each takes the label of the stored survey that it is most like, and the rest get numbers. So a
    file may grow or be reordered, and a changed count shows as a change, never as a new survey.
    """
    days: dict[Day, dict[Content, list[Survey]]] = defaultdict(lambda: defaultdict(list))
    for survey in surveys:
        content = _content(survey.counts.items(), survey.length_m, survey.event)
        days[day_of(survey)][content].append(survey)
    twins = [row for day in days for row in stored.get(day, ())]
    images.add_parts(connection, schema.surveys, twins)
    code_of = lookup.by_column(connection, schema.items, "id", "code")
    for day, copies in days.items():
        known = {
            row["label"]: _content(
                zip(map(code_of.__getitem__, row["parts"][0]), row["parts"][1], strict=True),
                row["length_m"],
                row["event"],
            )
            for row in stored.get(day, ())
        }
        mended = {content for content, same in copies.items() if same[0].mended}
        for content, label in _labels(list(copies), known, mended).items():
            for survey in copies[content]:
                survey.survey = label or None
    return sum(len(copies) for copies in days.values() if len(copies) > 1)


def _content(counts: Iterable[tuple[str, int]], length: float | None, event: str | None) -> Content:
    return frozenset([*(pair for pair in counts if pair[1]), (_LENGTH, length), (_EVENT, event)])


def _is_another(given: Content, stored: Content, mended: bool) -> bool:
    """Mostly other counts make another survey, in a mended row or another kind of event."""
    one, other = dict(given), dict(stored)
    kinds = {one[_EVENT], other[_EVENT]} - {None}
    codes = (one.keys() | other.keys()) - {_LENGTH, _EVENT}
    alike = sum(one.get(code) == other.get(code) for code in codes)
    return 2 * alike < len(codes) and (mended or len(kinds) > 1)


def _labels(
    given: list[Content], known: dict[str, Content], mended: set[Content]
) -> dict[Content, str]:
    same = {content: label for label, content in reversed(known.items())}
    labels = {content: same[content] for content in given if content in same}
    rest = [content for content in given if content not in labels]
    if len(rest) > 1:
        rest.sort(key=lambda content: sorted(map(repr, content)))
    taken = set(labels.values())
    for label in (label for label in known if label not in taken and rest):
        near = [c for c in rest[:_MOST_COMPARED] if not _is_another(c, known[label], c in mended)]
        if near:
            nearest = min(near, key=lambda content: len(content ^ known[label]))
            rest.remove(nearest)
            labels[nearest] = label
    used = set(map(label_key, known))
    numbers = ("" if number == 1 else str(number) for number in count(1))
    return labels | dict(zip(rest, (label for label in numbers if label not in used), strict=False))

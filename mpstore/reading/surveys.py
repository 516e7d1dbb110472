"""What the two layouts of survey file share: a survey's details, and the items stated."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from mpstore.errors import Origin, some_of
from mpstore.reading.formats import DIVERTED, SITE_TAG
from mpstore.reading.item_lists import item_named
from mpstore.reading.sheets import Column, Integers
from mpstore.reading.sites import places_of
from mpstore.reading.table import Table
from mpstore.reading.units import check_length
from mpstore.records.items import NOT_COUNTS, LookedFor, item_code, list_named
from mpstore.records.kinds import ITEM, SITE, SURVEY
from mpstore.records.names import name_key
from mpstore.records.record import Batch, Record, state
from mpstore.records.tags import PREFIX, tags_among
from mpstore.records.words import counted

# A row's notes are about its survey only where there is a row for each survey.
DETAILS = tuple(name for name in SURVEY.by_name if name not in (*SURVEY.key, "notes"))


def check_details(table: Table) -> None:
    """An unusable length, area or tag of an export is left empty, and does not cost the survey."""
    table.check(*SURVEY.key)
    check_length(table)
    unasked = [tag for tag in table.tags if tag in table.layout.format.headers]
    for field in ("length_m", "area_m2", *unasked, *table.site_tags):
        table.read(field, lenient=ValueError)
    table.check(*DETAILS, *table.tags)


def lengths(table: Table) -> Column:
    """The file's own, or the standard length of its format where that was kept to."""
    standard = table.layout.format.length_m
    if table.has("length_m") or standard is None:
        return table.read("length_m")
    table.notes["standard"] = f"Surveys in this format are {standard:g} m (see --set length_m=)."
    diverted = np.zeros(table.size, dtype=bool)
    if table.has(DIVERTED):
        diverted = table.read(DIVERTED, lenient=ValueError).where(
            lambda answer: answer is not False
        )
        reason = f"the survey may not be {standard:g} m, and its length is not guessed"
        table.fault(diverted & ~table.at_fault(DIVERTED), DIVERTED, reason, lenient=True)
    return Column([standard, None], diverted.astype(np.int32))


def counts_by_survey(
    surveys: Integers, codes: list[str], counts: list[int]
) -> dict[int, dict[str, int]]:
    """From a row for each item of each survey, in order of survey."""
    starts = np.flatnonzero(np.diff(surveys, prepend=-1))
    spans = pairwise([*starts.tolist(), len(codes)])
    return {
        survey: dict(zip(codes[start:end], counts[start:end], strict=True))
        for survey, (start, end) in zip(surveys[starts].tolist(), spans, strict=True)
    }


def stated_items(table: Table) -> LookedFor | None:
    words = table.options.items
    lists = frozenset(filter(None, map(list_named, words)))
    codes = frozenset(item_code(word) for word in words if not list_named(word))
    return LookedFor(codes, lists) if words else None


def survey_batch(table: Table, surveys: list[Record], item_texts: Iterable[str]) -> Batch:
    """With their sites, and the items whose texts hold a name beside the code."""
    without = sum("length_m" not in survey.values for survey in surveys)
    note = f"No length for {counted(without, 'survey')}: left out of figures per 100 m."
    table.notes["lengths"] = note if without else ""
    origin = Origin(table.sheet.name, table.sheet.header_line)
    items = (item_named(text, origin) for text in item_texts)
    named = [one for one in items if "name" in one.values and one.values["code"] not in NOT_COUNTS]
    places = places_of(table)
    _tag_sites(table, places[SITE])
    if any(tag in table.layout.format.headers for tag in table.tags):
        kept = sorted({tag for one in (*surveys, *places[SITE]) for tag in tags_among(one.values)})
        table.notes["tags"] = f"Kept as tags: {some_of(kept)}." if kept else ""
    return places | {ITEM: named, SURVEY: surveys}


def _tag_sites(table: Table, sites: list[Record]) -> None:
    """From each site's first row, as all of its rows have looked up the same."""
    if table.site_tags:
        rows = table.kept()[::-1]
        row_of = dict(zip(table.read("site").map(name_key).at(rows), rows.tolist(), strict=True))
        first = np.array([row_of[name_key(site.values["site"])] for site in sites], dtype=np.int64)
        for field in table.site_tags:
            state(sites, PREFIX + field.removeprefix(SITE_TAG), table.read(field).at(first))

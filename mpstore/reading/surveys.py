"""What the two layouts of survey file share: a survey's details, and the items stated."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from mpstore.reading.formats import DIVERTED
from mpstore.reading.sheets import Column, Integers
from mpstore.reading.table import Table
from mpstore.records.items import LookedFor, item_code, list_named
from mpstore.records.kinds import Survey
from mpstore.records.words import counted

IDENTITY = ("site", "date", "survey")
DETAILS = ("campaign", "length_m", "area_m2", "event")


def check_details(table: Table) -> None:
    """An unusable length or area is left empty, and does not cost the survey."""
    table.check(*IDENTITY)
    for field in ("length_m", "area_m2"):
        table.read(field, lenient=ValueError)
    table.check(*DETAILS)


def surveys_at(
    table: Table, rows: Integers, counts: Iterable[dict[str, int]], details: dict[str, list[Any]]
) -> list[Survey]:
    """The survey that starts at each row."""
    columns = [table.origins(rows), *(table.read(field).at(rows) for field in IDENTITY)]
    stated = [details[field] for field in DETAILS]
    return [
        Survey(
            origin=origin,
            site=site,
            date=date,
            survey=label,
            counts=found,
            campaign=campaign,
            length_m=length,
            area_m2=area,
            event=event,
            mended=table.mended,
        )
        for found, origin, site, date, label, campaign, length, area, event in zip(
            counts, *columns, *stated, strict=True
        )
    ]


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


def stated_items(table: Table) -> LookedFor | None:
    words = table.options.items
    lists = frozenset(filter(None, map(list_named, words)))
    codes = frozenset(item_code(word) for word in words if not list_named(word))
    return LookedFor(codes, lists) if words else None


def note_lengths(table: Table, surveys: list[Survey]) -> None:
    without = sum(survey.length_m is None for survey in surveys)
    note = f"No length for {counted(without, 'survey')}: left out of figures per 100 m."
    table.notes["lengths"] = note if without else ""

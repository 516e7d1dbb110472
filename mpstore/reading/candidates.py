"""The columns that a field may be in. They are only proposed, in a command to try."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, takewhile

import numpy as np
from numpy.typing import NDArray

from mpstore.reading.cells import is_concentration, is_unstated
from mpstore.reading.columns import reference
from mpstore.reading.dates import DAY_FIRST, parse_date
from mpstore.reading.options import Options
from mpstore.reading.sheets import Column, Sheet, group_rows, paired
from mpstore.reading.vocabulary import OTHER_UNITS, header_key, keys, stored_as
from mpstore.records.appearance import is_usual
from mpstore.records.fields import DEFAULT_MAX_DAYS_APART
from mpstore.records.measures import MEASURE_FIELDS
from mpstore.records.polymers import WITHOUT_POLYMER, recognise

# What stands for a value that only the user knows.
PLACEHOLDERS = frozendict(
    site="NAME", campaign="NAME", target="NAME", date="DATE", until="DATE", area_m2="AREA"
)
HEADER = "HEADER"

_LABEL_WORDS = """transect, position, line, station, plot, point, replicate, rep, subsample, sample,
    quadrat, quadrant, core, jar, filter, section, zone, team, group, time, visit, run, label, code,
    transecto, posición, línea, estación, punto, réplica, zona, equipo, ligne, équipe, transekt,
    linie, punkt, replikat, gruppe, id, survey"""
_LABELS = frozenset(
    before + word + after
    for word in keys(_LABEL_WORDS)
    for before in ("", "beach", "sample", "sampling")
    for after in ("", "id", "no", "number", "name", "code")
)
# A mass or a volume is proposed only if its header has no other word than these.
_OF_THE_SAMPLE = keys(
    """sample, sand, sediment, soil, dry, dried, dw, d, w, wt, mass, weight, volume, vol, net, of,
    in, total, analysed, analyzed, sampled, processed, extracted, sieved, size, peso, masa, seco,
    seca, arena, muestra, volumen, de, poids, masse, sec, sèche, sable, échantillon, gewicht,
    trockengewicht, trockenmasse, einwaage, probe"""
)


def is_label(header: str) -> bool:
    return header_key(header) in _LABELS


def holds_shapes(column: Column) -> bool:
    named = [text for text in column.values if not is_unstated(text)]
    return bool(named) and 2 * sum(is_usual("shape", text) for text in named) >= len(named)


def holds_counts(column: Column) -> bool:
    return any(column.values) and all(
        not text or text.removesuffix(".0").isdecimal() for text in column.values
    )


def telling_labels(sheet: Sheet, known: Sequence[Column], free: Iterable[int]) -> list[int]:
    """The columns headed as labels are that tell more rows apart than the `known` ones do."""
    chosen: list[int] = []
    columns, groups = list(known), len(group_rows(*known)[0]) if known else 0
    for index in free:
        if is_label(sheet.headers[index]):
            more = len(group_rows(*columns, sheet.column(index))[0])
            if more > groups:
                chosen, columns, groups = [*chosen, index], [*columns, sheet.column(index)], more
    return chosen


def for_missing(sheet: Sheet, fields: Mapping[str, int], name: str) -> Options:
    free = [i for i, header in enumerate(sheet.headers) if header and i not in fields.values()]
    found = []
    if name in ("quadrant", "blank"):
        known = [sheet.column(fields[one]) for one in ("site", "campaign", "date") if one in fields]
        found = telling_labels(sheet, known, free)
    elif name == "polymer":
        variety = {index: _polymers_in(sheet.column(index)) for index in free}
        found = sorted(filter(variety.get, free), key=lambda index: -variety[index])[:1]
    elif name == "campaign" and "quadrant" in fields and _has_several_visits(sheet, fields):
        found = [fields["date"]]
    if not found:
        alike = [index for index in free if header_key(name) in header_key(sheet.headers[index])]
        if name == "count":
            alike = [index for index in alike if holds_counts(sheet.column(index))]
        found = alike[:1]
    if found:
        return Options(columns={name: reference(sheet, *found)})
    if name == "polymer" and "shape" in fields:
        return Options(values={name: "not analysed"})
    if name in PLACEHOLDERS:
        return Options(values={name: PLACEHOLDERS[name]})
    return Options(columns={name: HEADER})


def for_measure(sheet: Sheet, free: Iterable[int]) -> Options:
    """A mass or a volume in a unit that we know, and else the area."""
    names = [name for name in (*MEASURE_FIELDS, *OTHER_UNITS) if stored_as(name) in MEASURE_FIELDS]
    by_unit = {name.rpartition("_")[2]: name for name in names}
    for index in free:
        header, cell = sheet.headers[index], sheet.column(index).values[-1]
        words = re.findall(
            r"[^\W\d_]+\d?", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", f"{header} {cell}")
        )
        others = set(map(header_key, words)) - _OF_THE_SAMPLE
        if len(others) == 1 and others <= by_unit.keys() and not is_concentration(header):
            return Options(columns={by_unit[others.pop()]: reference(sheet, index)})
    return Options(values={"area_m2": PLACEHOLDERS["area_m2"]})


def for_shape_columns(sheet: Sheet, free: Iterable[int], count: Sequence[int] = ()) -> Options:
    """Neighbouring columns of counts, from the first that is headed with a shape.

    They end where they add up to another column, which is then the count, or else with the sheet.
    """
    columns_read = sorted({*free, *count})
    counts = {i: _numbers(sheet.column(i)) for i in columns_read if holds_counts(sheet.column(i))}
    first = next((index for index in counts if is_usual("shape", sheet.headers[index])), 0)
    run = list(takewhile(counts.__contains__, range(first, len(sheet.headers))))
    if sum(is_usual("shape", sheet.headers[index]) for index in run) < 2:
        return Options()
    columns = {}
    for size, sums in enumerate(accumulate(counts[index] for index in run), 1):
        others = (index for index in counts if index not in run[:size])
        if size > 1 and (total := [i for i in others if np.array_equal(counts[i], sums)]):
            columns, run = {"count": reference(sheet, total[0])}, run[:size]
            break
    if not columns:
        is_last = run[-1] == len(sheet.headers) - 1 and not count
        run = [index for index in run if is_last or is_usual("shape", sheet.headers[index])]
        columns = {"count": reference(sheet, *run)}
    if count:
        del columns["count"]
    for index in run:
        name = " ".join(re.split(r"[\s_=]+", sheet.headers[index]))
        columns[f"shape:{name}"] = reference(sheet, index)
    return Options(columns=columns)


def _numbers(column: Column) -> NDArray[np.float64]:
    return np.array([float(text or 0) for text in column.values])[column.codes]


def _polymers_in(column: Column) -> float:
    """How many categories it names, by the share of its texts that are known."""
    found = [recognise(text) for text in column.values[:1_000]]
    return len(set(found) - {None, *WITHOUT_POLYMER}) * sum(map(bool, found)) / max(len(found), 1)


def _has_several_visits(sheet: Sheet, fields: Mapping[str, int]) -> bool:
    if "date" not in fields:
        return False
    days: dict[tuple[str, ...], list[int]] = {}
    for *site, text in paired(
        *(sheet.column(fields[n]) for n in ("site", "date") if n in fields)
    ).values:
        with suppress(ValueError):
            day = parse_date(text, DAY_FIRST).toordinal()
            days.setdefault(tuple(site), []).append(day)
    return any(max(some) - min(some) > DEFAULT_MAX_DAYS_APART for some in days.values())

"""Blanks and spiked samples: in a sheet of their own, or among a sheet's samples."""

import re
import shlex
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from mpstore.errors import some_of
from mpstore.reading.candidates import for_shape_columns
from mpstore.reading.cells import is_unstated
from mpstore.reading.columns import columns_called, reference
from mpstore.reading.headers import require
from mpstore.reading.joining import UNMATCHED
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.particle_rows import describes_nothing, particle_rows
from mpstore.reading.repeats import in_repeats, refuse_unlike_repeats, without_copies
from mpstore.reading.sheets import Mask, group_rows
from mpstore.reading.table import Table
from mpstore.reading.units import check_unit
from mpstore.reading.vocabulary import PARTICLE_FIELDS, SHEET_KINDS, header_key, keys
from mpstore.records.conditions import conditions
from mpstore.records.kinds import BLANK, SPIKE
from mpstore.records.record import Batch, state
from mpstore.records.words import counted, lines_in_words

_BLANK_WORD = "blanks?|blk|blindproben?|blindwerte?|leerproben?|negativecontrols?"
_BEFORE = """procedural|procedure|process(?:ing)?|lab(?:oratory|or)?|field|method|air|filter|control
    |reagent|extraction|sample|feld|verfahrens"""
_AFTER = """de|du|en|procedimiento|procedimental|laboratorio|campo|procedure|procedural|laboratoire
    |terrain|analytique|sample|control"""
# Whole names, as Cabo Blanco, Campo Blanco and Blankenberge are places.
_BLANK = re.compile(
    rf"(?:(?:{_BEFORE})*(?:{_BLANK_WORD})|blancos?|blancs?)(?:{_AFTER})*\d*", re.VERBOSE
)
_BLANK_WITHIN = re.compile(
    rf"(?<![a-z])(?:{_BLANK_WORD})(?![a-z])|(?-i:(?<=[a-zA-Z])Blanks?(?![a-z]))", re.I
)
_NOT_BLANK = re.compile(r"\bnon?\b|\bnot\b|correct", re.I)
_SPIKE = re.compile(r"(?:matrix|lab)?(?:spike[ds]?|positivecontrols?)(?:samples?|blanks?)?\d*")
_SURELY_TYPES = keys(
    """sample type, type of sample, tipo de muestra, type d'échantillon, probentyp, probenart,
    sample or blank, qc type, qaqc"""
)
_TORN = "differs between the rows of one blank. If they are two, use --column blank=HEADER+HEADER"


def read_spikes(table: Table) -> Batch:
    table.check(*SPIKE.by_name)
    return {SPIKE: table.records(table.kept(), *SPIKE.by_name)}


def read_blanks(table: Table) -> Batch:
    options = table.options
    described = any(table.has(field.name) for field in PARTICLE_FIELDS)
    if not table.has("count") and not options.counts and described:
        raise NeedsOptions(
            f"{table.sheet.name} has no column for count. If it has a row for every particle, "
            "count them with --counts. Otherwise use --column count=HEADER.",
            Options(counts=True),
        )
    if not described:
        require(table.sheet, table.layout, options, ["count"])
    table.read("count", required=table.has("count"))
    table.check(*BLANK.by_name)
    check_unit(table)
    _require_like_samples(table)
    first, groups = table.groups(*BLANK.key)
    if not options.counts and options.repeats != "add":
        refuse_unlike_repeats(table, "blank", groups, table.read("blank").where(bool))
        return {BLANK: table.records(table.kept(), *BLANK.by_name)}

    batches = table.shared("batch", groups, _TORN)
    table.shared("site", groups, _TORN)
    if table.has("count"):
        counts = table.counts("count")
    else:
        is_particle, has_id = particle_rows(table, BLANK.key, counting=True)
        again = in_repeats(table.groups(*BLANK.key, "particle")[1], has_id)
        counts = (is_particle & ~again | without_copies(table, again)).astype(np.int64)
    table.reject_together(
        groups, "goes with a rejected row, without which its blank's count is wrong"
    )
    rows = np.sort(first[~table.rejected[first]])
    blanks = table.records(rows, *BLANK.key)
    state(blanks, "count", np.bincount(groups, counts).astype(int)[groups[rows]].tolist())
    state(blanks, "batch", batches.at(groups[rows]))
    return {BLANK: blanks}


def _require_like_samples(table: Table) -> None:
    """A blank stands for a whole sample of its batch."""
    reason = (
        "is a part, and a blank's count is of its whole filter. Give that, with a fraction of 1"
    )
    in_part = table.read("fraction_counted").where(lambda fraction: fraction and fraction < 1)
    table.fault(in_part, "fraction_counted", reason)
    reason = (
        "differs between the blanks of one batch. Give each mesh a batch of its own, as with "
        f"--column batch={shlex.quote(table.header('mesh_um'))}"
    )
    table.shared("mesh_um", table.groups("campaign", "batch")[1], reason)


def with_blanks_apart(table: Table) -> list[Table]:
    """The table of its samples and then any of its blanks, which must never become a beach."""
    kind, sheet, options = table.kind, table.sheet, table.options
    if "sample_type" not in SHEET_KINDS[kind].fields or options.columns.get("sample_type") == "":
        return [table]
    _find_sample_type(table)
    if kind == "blanks":
        _refuse_samples(table)
        return [table]
    _stop_for(table, _spikes(table), "spiked samples", "`mpstore import spikes`")
    marks = _blanks(table)
    _refuse_several_types(table, marks)
    if not marks:
        return [table]
    if kind == "quadrants" and not table.has("count"):
        shapes = for_shape_columns(sheet, set(table.ignored()) - table.layout.columns)
        wanted = shapes if shapes.columns else None
        _stop_for(table, marks, "blanks", "`mpstore import blanks`", wanted)
    if kind == "polymers" and not options.counts:
        wanted = Options(counts=True) if describes_nothing(table).any() else None
        _stop_for(table, marks, "blanks", "--counts, if the sheet lists every particle", wanted)
    require(sheet, table.layout, options, ["quadrant"])
    rows = np.logical_or.reduce(list(marks.values()))
    samples = Table(kind, sheet.only(~rows), options, table.layout)
    samples.notes["blanks"] = (
        f"Read as blanks: {lines_in_words(sheet.lines[rows].tolist())}. "
        "If they are not, add --column sample_type="
    )
    blanks = _table_of_blanks(table, rows)
    blanks.used = samples.used
    samples.check("sample_type")
    return [samples, blanks]


def _is_called_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(header_key(re.sub(r"[ _-][A-Za-z]\d*$", "", text))))


def _mentions_blank(text: str) -> bool:
    return _is_called_blank(text) or bool(
        _BLANK_WITHIN.search(text) and not _NOT_BLANK.search(text)
    )


def _is_blank_type(header: str, text: str) -> bool:
    if header_key(header) == "isblank":
        return header_key(text) in ("yes", "y", "true", "1")
    return _mentions_blank(text)


def _is_spike(text: str) -> bool:
    return bool(_SPIKE.fullmatch(header_key(text)))


def _find_sample_type(table: Table) -> None:
    """Among headers as vague as "Type", the one that has a blank or a spike under it."""
    usual, *_ = SHEET_KINDS[table.kind].ranks("sample_type")
    for index, header in enumerate(table.sheet.headers):
        if header_key(header) in usual and not table.has("sample_type"):
            texts = table.sheet.column(index).values
            if any(_is_blank_type(header, text) or _is_spike(text) for text in texts):
                table.place("sample_type", index)


def _blanks(table: Table) -> dict[str, Mask]:
    """By the field that shows it, the rows that are blanks."""
    tests: dict[str, Callable[[str], bool]] = {
        "sample_type": partial(_is_blank_type, table.header("sample_type")),
        "site": _is_called_blank,
        "blank" if table.kind == "blanks" and table.options.counts else "quadrant": _mentions_blank,
    }
    marks = {field: table.texts(field).where(test) for field, test in tests.items()}
    return {field: rows for field, rows in marks.items() if rows.any()}


def _spikes(table: Table) -> dict[str, Mask]:
    fields = ("sample_type", "site", "quadrant")
    marks = {field: table.texts(field).where(_is_spike) for field in fields}
    return {field: rows for field, rows in marks.items() if rows.any()}


def _conditions(table: Table, field: str, rows: Mask, sign: str) -> list[str]:
    if len(columns := table.columns_of(field)) != 1:
        return []
    values = dict.fromkeys(table.texts(field).at(np.flatnonzero(rows)))
    return [f"{reference(table.sheet, *columns)}{sign}{value}" for value in values]


def _stop_for(
    table: Table, marks: dict[str, Mask], what: str, way: str, wanted: Options | None = None
) -> None:
    if marks:
        rows = np.logical_or.reduce(list(marks.values()))
        words = _conditions(table, *next(iter(marks.items())), "!=")
        raise NeedsOptions(
            f"{table.sheet.name} has {what} among its samples, on "
            f"{lines_in_words(table.sheet.lines[rows].tolist())}. Store them with {way}, or leave "
            "them out here with --where. If they are samples, add --column sample_type=",
            wanted or Options(where=(*table.options.where, *words) if words else ()),
        )


def _refuse_several_types(table: Table, marks: dict[str, Mask]) -> None:
    """Labs have more words for their controls than we know, and water is not sand either."""
    sheet, options = table.sheet, table.options
    chosen = {i for one in conditions(options.where) for i in columns_called(sheet, one.name)}
    chosen |= table.layout.columns - set(table.columns_of("sample_type"))
    none = np.zeros(table.size, dtype=bool)
    samples = np.flatnonzero(~np.logical_or.reduce([none, *marks.values()]))
    for index, header in enumerate(sheet.headers):
        if header_key(header) in _SURELY_TYPES and index not in chosen:
            types = Counter(text.lower() for text in sheet.column(index).at(samples) if text)
            if len(types) > 1:
                word = f"{reference(sheet, index)}={types.most_common(1)[0][0]}"
                blanks = _conditions(table, "sample_type", marks.get("sample_type", none), "=")
                raise NeedsOptions(
                    f'{sheet.name} has several types of sample under "{header}": {some_of(types)}. '
                    'Call the blanks "blank", and pick out the rows to read with --where. If all '
                    "are samples of sand, keep their type with --tag, or add --column sample_type=",
                    Options(where=(*options.where, word, *blanks)),
                )


def _refuse_samples(table: Table) -> None:
    """Nor must a sample become a blank."""
    marks = _blanks(table)
    if not marks or table.options.where:
        return
    field, rows = next(iter(marks.items()))
    others = ~rows if table.options.counts else ~rows & ~table.texts(field).where(is_unstated)
    if others.any():
        raise NeedsOptions(
            f"{table.sheet.name} has {counted(int(others.sum()), 'row')} of samples, by "
            f'"{table.header(field)}". Pick out the blanks with --where, or if all are blanks, '
            "add --column sample_type=",
            Options(where=tuple(_conditions(table, field, rows, "="))),
        )


def _table_of_blanks(table: Table, rows: Mask) -> Table:
    sheet = table.sheet.only(rows)
    sheet.notes = []
    sheet.faults = {
        why: mask for why, mask in sheet.faults.items() if not why.startswith(UNMATCHED)
    }
    batch = "blank_batch" if table.has("blank_batch") else "batch"
    sources = {"campaign": "campaign", "count": "count", "batch": batch, "unit": "unit"}
    sources |= {table.names[n]: n for n in ("fraction_counted", "mesh_um") if table.columns_of(n)}
    if table.kind == "polymers":
        sources |= {one.name: one.name for one in PARTICLE_FIELDS}
    label = list(table.columns_of("quadrant"))
    # Each beach or batch may have its own "Blank 1".
    for more in (*table.columns_of("site"), *table.columns_of(batch)):
        told_apart = len(group_rows(*map(sheet.column, label))[0]) if label else 0
        unlabelled = not sheet.cells[:, label].any(axis=1).all()
        if unlabelled or len(group_rows(*map(sheet.column, [*label, more]))[0]) > told_apart:
            label.insert(0, more)
    columns = dict.fromkeys(SHEET_KINDS["blanks"].fields, "") | {"blank": reference(sheet, *label)}
    columns |= {name: reference(sheet, *table.columns_of(own)) for name, own in sources.items()}
    # A batch that is set for a lab's whole sheet names its run.
    stated = {
        name: own for name, own in sources.items() if own != "batch" or table.kind == "quadrants"
    }
    values = {
        n: table.options.values[own] for n, own in stated.items() if own in table.options.values
    }
    columns = {name: header for name, header in columns.items() if name not in values}
    blanks = Table("blanks", sheet, replace(table.options, columns=columns, values=values))
    blanks.layout.format = table.layout.format
    blanks.is_part = True
    return blanks

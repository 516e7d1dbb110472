"""Lab sheets: a row per particle, or a tally per polymer."""

import numpy as np

from mpstore.errors import Refusal
from mpstore.reading.cells import is_unstated
from mpstore.reading.columns import columns_called, reference
from mpstore.reading.headers import doubt, require
from mpstore.reading.numbers import NotANumber
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.particle_rows import particle_rows
from mpstore.reading.quadrants import whole_quadrants
from mpstore.reading.repeats import differing
from mpstore.reading.sheets import Mask, group_rows
from mpstore.reading.sites import check_sites, places_of
from mpstore.reading.table import Table
from mpstore.reading.units import check_area, check_unit
from mpstore.reading.vocabulary import SAMPLE_FIELDS, header_key, keys
from mpstore.records.kinds import IDENTIFICATION, QUADRANT
from mpstore.records.polymers import NO_RESULT, WITHOUT_POLYMER, recognise
from mpstore.records.record import Batch, Record, state
from mpstore.records.words import counted

_SAMPLE = tuple(field.name for field in SAMPLE_FIELDS)
_DESCRIPTION = tuple(
    name for name in IDENTIFICATION.by_name if name not in (*IDENTIFICATION.key, "polymer", "count")
)
# The score below which labs commonly distrust a library match.
_USUAL_MIN_SCORE = 0.7
_SIZES = keys("length, size, diameter, longitud, tamaño, longueur, taille, länge, größe")


def read_particles(table: Table) -> Batch:
    options = table.options
    if options.min_score and not table.has("score"):
        raise Refusal("--min-score needs the scores. Name them with --column score=HEADER.")
    if options.counts or table.tags:
        require(table.sheet, table.layout, options, ["quadrant"])
    if options.counts:
        table.read("quadrant", required=True)
        table.check(*_SAMPLE)
        check_area(table)
    _tell_spectra_apart(table)
    # ">5" or "not measurable" says nothing against the particle's polymer.
    table.read("size_mm", lenient=NotANumber)
    table.read("score", lenient=() if options.min_score else NotANumber)
    table.read("count", required=table.has("count"))
    table.read("polymer", required=False)
    table.check(*IDENTIFICATION.by_name, "blank_batch", *table.tags)
    check_unit(table)
    _doubt_tallies(table)
    is_particle, has_id = particle_rows(table, QUADRANT.key, options.counts)
    check_sites(table)
    quadrants = (
        _counted_quadrants(table, is_particle) if options.counts else _named_quadrants(table)
    )
    for quadrant in quadrants:
        quadrant.incidental = True
    rows, kept, least = [], np.flatnonzero(is_particle & ~table.rejected), options.least_score
    for row, keyed in zip(
        table.records(kept, *IDENTIFICATION.by_name), has_id[kept].tolist(), strict=True
    ):
        values = row.values
        if not keyed:
            values.pop("particle", None)
        if wording := values.pop("polymer", ""):
            values["wording"] = wording
        if values.get("score", 1) < least and not is_unstated(wording):
            values["polymer"] = NO_RESULT
        if values.setdefault("count", 1):
            rows.append(row)
    _check_quality(table, rows)
    _note_bare_size(table)
    return places_of(table) | {QUADRANT: quadrants, IDENTIFICATION: rows}


def _tell_spectra_apart(table: Table) -> None:
    """One of Open Specy's files may hold a whole map of spectra."""
    if table.layout.format.ranked and header_key(table.header("particle")) == "filename":
        parts = (*table.columns_of("particle"), *columns_called(table.sheet, "col_id"))
        files, *spectra = map(table.sheet.column, parts)
        if len(group_rows(files, *spectra)[0]) > len(files.values):
            table.layout.parts["particle"] = parts


def _named_quadrants(table: Table) -> list[Record]:
    named, groups = table.read("quadrant").where(bool), table.groups(*QUADRANT.key)[1]
    reason = "differs between the rows of one quadrant"
    details = {f: table.shared(f, groups, reason, named) for f in (*table.tags, "blank_batch")}
    rows = np.flatnonzero(~table.rejected & named)
    rows = np.sort(rows[np.unique(groups[rows], return_index=True)[1]])
    quadrants = table.records(rows, *QUADRANT.key)
    for field, column in details.items():
        state(quadrants, "batch" if field == "blank_batch" else field, column.at(groups[rows]))
    return quadrants


def _counted_quadrants(table: Table, is_particle: Mask) -> list[Record]:
    groups = table.groups(*QUADRANT.key)[1]
    details = {name: name for name in (*_SAMPLE, *table.tags)} | {"batch": "blank_batch"}
    if not table.has("blank_batch") and "blank_batch" not in table.options.columns:
        runs = differing(table, groups, table.read("batch").where(bool), table.columns_of("batch"))
        if runs:
            table.notes["batch"] = (
                "A quadrant has several batches, so they are lab runs, and match no blanks. "
                "Name the blanks' batch with --column blank_batch=HEADER."
            )
        elif table.columns_of("batch"):
            details["batch"] = "batch"
    quadrants, numbers = whole_quadrants(table, details)
    # The others' counts follow their particles.
    found = np.bincount(groups, table.counts("count") if table.has("count") else is_particle)
    state(quadrants, "count", [None if total else 0 for total in found[numbers].tolist()])
    return quadrants


def _doubt_tallies(table: Table) -> None:
    """Tallies under an unknown header would each be read as one particle."""
    described = any(map(table.has, ("count", "particle", *_DESCRIPTION)))
    if described or not table.size or "count" in table.options.columns:
        return
    if len(table.groups(*QUADRANT.key, "polymer")[0]) == table.size:
        whole = [
            index
            for index in range(len(table.sheet.headers))
            if index not in (*table.layout.columns, *table.sheet.joined)
            and table.sheet.headers[index]
            and all(
                text.removesuffix(".0").isdecimal() for text in table.sheet.column(index).values
            )
        ]
        if whole:
            raise doubt(table.sheet, "count", whole)


def _check_quality(table: Table, records: list[Record]) -> None:
    least = table.options.least_score
    named = [one.values for one in records if not is_unstated(one.values.get("wording", ""))]
    low = [one for one in named if one.get("score", 1) < (least or _USUAL_MIN_SCORE)]
    rows = f"of {counted(len(records), 'row')}"
    if table.options.min_score is None and any(
        recognise(wording) not in WITHOUT_POLYMER for wording in {one["wording"] for one in low}
    ):
        in_percent = any(text[:2].isdigit() and text[1:] for text in table.texts("score").values)
        raise NeedsOptions(
            f"{table.sheet.name}: the match score is under {_USUAL_MIN_SCORE} in {len(low):,} "
            f"{rows}. Say with --min-score below which a match counts as no result, or keep all "
            "with --min-score 0.",
            Options(min_score=round(_USUAL_MIN_SCORE * (100 if in_percent else 1), 2)),
        )
    unnamed, unscored = len(records) - len(named), sum("score" not in one for one in named)
    notes = [
        (unnamed, f"No polymer is given in {unnamed:,} {rows}. They count as not analysed."),
        (
            low and least,
            f"The score is under {least:g} in {len(low):,} {rows}. They count as no result.",
        ),
        (unscored and least, f"There is no score in {unscored:,} {rows}. They are taken as given."),
    ]
    table.notes["quality"] = " ".join(note for applies, note in notes if applies)


def _note_bare_size(table: Table) -> None:
    bare = [index for index in table.ignored() if header_key(table.sheet.headers[index]) in _SIZES]
    if bare and not table.has("size_mm"):
        header = reference(table.sheet, bare[0])
        table.notes["size"] = (
            f'"{header}" has no unit, and was not read. If it is the size, add '
            f"--column size_um={header} or --column size_mm={header}"
        )

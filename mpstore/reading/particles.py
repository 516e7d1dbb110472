"""Lab sheets: a row per particle, or a tally per polymer."""

from collections import Counter

import numpy as np

from mpstore.errors import Refusal
from mpstore.reading.cells import is_unstated
from mpstore.reading.headers import doubt, require
from mpstore.reading.numbers import NotANumber
from mpstore.reading.quadrants import check_area
from mpstore.reading.sites import check_sites, places_of
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import SAMPLE_FIELDS
from mpstore.records.kinds import IDENTIFICATION, QUADRANT
from mpstore.records.polymers import NO_RESULT
from mpstore.records.record import Batch, Record, state
from mpstore.records.words import counted

_SAMPLE = tuple(field.name for field in SAMPLE_FIELDS)
_DESCRIPTION = tuple(
    name for name in IDENTIFICATION.by_name if name not in (*IDENTIFICATION.key, "polymer", "count")
)
# The score below which labs commonly distrust a library match.
_USUAL_MIN_SCORE = 0.7


def read_particles(table: Table) -> Batch:
    options = table.options
    if options.min_score is not None and not table.has("score"):
        raise Refusal("--min-score needs the scores. Name them with --column score=HEADER.")
    if options.counts:
        require(table.sheet, table.layout, options, ["quadrant"])
        table.read("quadrant", required=True)
        table.check(*_SAMPLE)
        check_area(table)
    # ">5" or "not measurable" says nothing against the particle's polymer.
    table.read("size_mm", lenient=NotANumber)
    table.read("score", lenient=NotANumber if options.min_score is None else ())
    table.read("count", required=table.has("count"))
    table.read("polymer", required=False)
    table.check(*IDENTIFICATION.by_name)
    _doubt_tallies(table)
    no_id = _stand_ins_for_ids(table)
    check_sites(table)
    quadrants = _counted_quadrants(table, no_id) if options.counts else _named_quadrants(table)
    for quadrant in quadrants:
        quadrant.incidental = True
    rows = []
    for row in table.records(table.kept(), *IDENTIFICATION.by_name):
        values = row.values
        if values.get("particle") in no_id:
            del values["particle"]
        if wording := values.pop("polymer", ""):
            values["wording"] = wording
        if values.get("score", 1) < (options.min_score or 0) and not is_unstated(wording):
            values["polymer"] = NO_RESULT
        if values.setdefault("count", 1):
            rows.append(row)
    _note_quality(table, rows)
    return places_of(table) | {QUADRANT: quadrants, IDENTIFICATION: rows}


def _named_quadrants(table: Table) -> list[Record]:
    rows = np.flatnonzero(~table.rejected & table.read("quadrant").where(bool))
    first = np.unique(table.groups(*QUADRANT.key)[1][rows], return_index=True)[1]
    return table.records(np.sort(rows[first]), *QUADRANT.key)


def _counted_quadrants(table: Table, no_id: set[str]) -> list[Record]:
    if not table.has("count"):
        blank = table.read("particle").where(lambda text: not text or text in no_id)
        blank &= table.texts("polymer").where(is_unstated)
        for field in _DESCRIPTION:
            blank &= table.texts(field).where(is_unstated)
        reason = "describes no particle, yet would be counted as one. Give it an id, or delete it"
        table.fault(blank, "row", reason)
    first, groups = table.groups(*QUADRANT.key)
    reason = "differs between the rows of one quadrant"
    details = {field: table.shared(field, groups, reason) for field in filter(table.has, _SAMPLE)}
    table.reject_together(
        groups, "goes with a rejected row, without which its quadrant's count is wrong"
    )
    rows = np.sort(first[~table.rejected[first]])
    quadrants = table.records(rows, *QUADRANT.key)
    for field, column in details.items():
        state(quadrants, field, column.at(groups[rows]))
    return quadrants


def _stand_ins_for_ids(table: Table) -> set[str]:
    """One particle may be called NA. Where several of a sample are, they have no id."""
    particles = table.read("particle")
    rows = np.flatnonzero(particles.where(lambda text: text and is_unstated(text)))
    repeated = {text for text, times in Counter(particles.at(rows)).items() if times > 1}
    if repeated:
        number = int(particles.where(repeated.__contains__).sum())
        table.notes["ids"] = f'{counted(number, "row")} with "{min(repeated)}" for an id have none.'
    return repeated


def _doubt_tallies(table: Table) -> None:
    """Tallies under an unknown header would each be read as one particle."""
    described = any(map(table.has, ("count", "particle", *_DESCRIPTION)))
    if described or "count" in table.options.columns:
        return
    if len(table.groups(*QUADRANT.key, "polymer")[0]) == table.size:
        whole = [
            index
            for index in range(len(table.sheet.headers))
            if index not in table.layout.fields.values()
            and table.sheet.headers[index]
            and all(
                text.removesuffix(".0").isdecimal() for text in table.sheet.column(index).values
            )
        ]
        if whole:
            raise doubt(table.sheet, "count", whole)


def _note_quality(table: Table, records: list[Record]) -> None:
    least = table.options.min_score
    scores = [one.values["score"] for one in records if "score" in one.values]
    low = sum(score < (_USUAL_MIN_SCORE if least is None else least) for score in scores)
    named = [one.values for one in records if not is_unstated(one.values.get("wording", ""))]
    unnamed, unscored = len(records) - len(named), sum("score" not in one for one in named)
    rows = f"of {counted(len(records), 'row')}"
    notes = [
        (unnamed, f"No polymer is given in {unnamed:,} {rows}. They count as not analysed."),
        (
            low and least is None,
            f"The score is under {_USUAL_MIN_SCORE} in {low:,} {rows}. They count as identified, "
            "unless --min-score says otherwise.",
        ),
        (low and least, f"The score is under {least} in {low:,} {rows}. They count as no result."),
        (unscored and least, f"There is no score in {unscored:,} {rows}. They are taken as given."),
    ]
    table.notes["quality"] = " ".join(note for applies, note in notes if applies)

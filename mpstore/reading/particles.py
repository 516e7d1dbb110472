"""Lab sheets: a row per particle, or a tally per polymer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from mpstore.errors import Refusal
from mpstore.reading.cells import is_unstated
from mpstore.reading.headers import doubt, require
from mpstore.reading.numbers import NotANumber
from mpstore.reading.quadrants import IDENTITY, SAMPLE, check_area
from mpstore.reading.sites import check_sites, sites_of
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import ADDED_TO_REJECTED, AFTER_CHANGE
from mpstore.records.kinds import Batch, ClassCount, Identification, Quadrant
from mpstore.records.names import label_key, name_key
from mpstore.records.words import counted

_DESCRIPTION = ("shape", "colour", "size_mm", "method", "score")
_FIELDS = (*IDENTITY, "polymer", "count", "particle", "batch", *_DESCRIPTION)
# The score below which labs commonly distrust a library match.
_USUAL_MIN_SCORE = 0.7


def read_particles(table: Table) -> Batch:
    options = table.options
    if options.min_score is not None and not table.has("score"):
        raise Refusal("--min-score needs the scores. Name them with --column score=HEADER.")
    if options.counts:
        require(table.sheet, table.layout, options, ["quadrant"])
        table.read("quadrant", required=True)
        table.check(*SAMPLE)
        check_area(table)
    # ">5" or "not measurable" says nothing against the particle's polymer.
    table.read("size_mm", lenient=NotANumber)
    table.read("score", lenient=NotANumber if options.min_score is None else ())
    table.read("count", required=table.has("count"))
    table.read("polymer", required=False)
    table.check(*_FIELDS)
    _doubt_tallies(table)
    no_id = _stand_ins_for_ids(table)
    check_sites(table)
    batch = Batch(quadrants=_quadrants(table, no_id) if options.counts else [])
    batch.sites = sites_of(table)
    rows = table.kept()
    after = table.carried(AFTER_CHANGE).map(_change_number).at(rows)
    for values, change in zip(table.records(rows, *_FIELDS), after, strict=True):
        values |= {"mended": table.mended, "rejected_after": change}
        if values.get("particle") in no_id:
            del values["particle"]
        values.setdefault("polymer", "")
        poor = values.get("score", 1) < (options.min_score or 0)
        if values.get("count") != 0:
            batch.identifications.append(Identification(**values, poor_match=poor))
    _note_quality(table, batch.identifications)
    return batch


def _change_number(text: str) -> int | None:
    return int(digits) if (digits := text.removesuffix(".0")).isdecimal() else None


def leave_out_copies(tables: Sequence[Table], batches: Sequence[Batch]) -> None:
    """Where several files give one sample's rows without ids, the fullest must hold the others."""
    samples: dict[object, dict[int, list[Identification]]] = defaultdict(lambda: defaultdict(list))
    for place, batch in enumerate(batches if len(batches) > 1 else ()):
        for one in batch.identifications:
            samples[_quadrant_key(one), one.batch][place].append(one)
    content = attrgetter("polymer", "count", *_DESCRIPTION)
    copies: dict[int, set[int]] = defaultdict(set)
    for files in samples.values():
        if len(files) == 1 or all(one.particle for rows in files.values() for one in rows):
            continue
        fullest = max(files, key=lambda at: (len(files[at]), bool(files[at][0].particle)))
        held = Counter(map(content, files.pop(fullest)))
        for place, rows in files.items():
            if not Counter(map(content, rows)) <= held or tables[place].mended:
                raise Refusal(
                    f"{tables[fullest].sheet.name} and {tables[place].sheet.name} give different "
                    f"rows for {rows[0].quadrant or 'the pool'} at {rows[0].site}, without "
                    "particle ids. Import them one at a time; if they are separate lab runs, each "
                    "with its own --set batch=NAME."
                )
            copies[place].update(map(id, rows))
    for place, ids in copies.items():
        batch = batches[place]
        batch.identifications = [one for one in batch.identifications if id(one) not in ids]
        tables[place].notes["copies"] = (
            f"Left out {counted(len(ids), 'row')} that another of these files holds too. "
            "If this is another lab run, import it with --set batch=NAME."
        )


def count_particles(batch: Batch) -> None:
    """Give each quadrant the number of its particles, in all and by shape."""
    particles: dict[tuple[str, ...], dict[object, Identification]] = defaultdict(dict)
    for row, one in enumerate(batch.identifications):
        identity = (one.batch, label_key(one.particle)) if one.particle else row
        particles[_quadrant_key(one)].setdefault(identity, one)
    for quadrant in batch.quadrants:
        own = particles[_quadrant_key(quadrant)].values()
        quadrant.count, quadrant.tallied = sum(one.count for one in own), True
        spellings: dict[str, str] = {}
        shapes: Counter[str] = Counter()
        for one in own:
            if one.shape:
                shapes[spellings.setdefault(name_key(one.shape), one.shape)] += one.count
        whose = {name: getattr(quadrant, name) for name in ("origin", *IDENTITY)}
        batch.class_counts += [
            ClassCount(**whose, kind="shape", name=shape, count=count)
            for shape, count in shapes.items()
        ]


def _quadrant_key(record: Quadrant | Identification) -> tuple[str, ...]:
    return name_key(record.site), name_key(record.campaign), label_key(record.quadrant or "")


def _quadrants(table: Table, no_id: set[str]) -> list[Quadrant]:
    if not table.has("count"):
        blank = table.read("particle").where(lambda text: not text or text in no_id)
        blank &= table.texts("polymer").where(is_unstated)
        for field in _DESCRIPTION:
            blank &= table.texts(field).where(is_unstated)
        reason = "describes no particle, yet would be counted as one. Give it an id, or delete it"
        table.fault(blank, "row", reason)
    first, groups = table.groups(*IDENTITY)
    reason = "differs between the rows of one quadrant"
    details = {field: table.shared(field, groups, reason) for field in filter(table.has, SAMPLE)}
    table.reject_together(
        groups, "goes with a rejected row, without which its quadrant's count is wrong"
    )
    rows = np.sort(first[~table.rejected[first]])
    stated = {field: column.at(groups[rows]) for field, column in details.items()}
    return [
        Quadrant(**values, **{field: column[place] for field, column in stated.items()})
        for place, values in enumerate(table.records(rows, *IDENTITY))
    ]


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
    if len(table.groups(*IDENTITY, "polymer")[0]) == table.size:
        whole = [
            index
            for index in range(len(table.sheet.headers))
            if index not in table.layout.fields.values()
            and table.sheet.headers[index] not in ("", *ADDED_TO_REJECTED)
            and all(
                text.removesuffix(".0").isdecimal() for text in table.sheet.column(index).values
            )
        ]
        if whole:
            raise doubt(table.sheet, "count", whole)


def _note_quality(table: Table, records: list[Identification]) -> None:
    least = table.options.min_score
    scores = [one.score for one in records if one.score is not None]
    low = sum(score < (_USUAL_MIN_SCORE if least is None else least) for score in scores)
    unnamed = sum(is_unstated(one.polymer) for one in records)
    unscored = sum(one.score is None and not is_unstated(one.polymer) for one in records)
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

"""Which rows of a lab's sheet are particles, and which of those have an id."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from mpstore.reading.cells import is_unstated
from mpstore.reading.repeats import in_repeats, refuse_unlike_repeats
from mpstore.reading.sheets import Column, Integers, Mask, group_rows
from mpstore.reading.table import Table
from mpstore.reading.totals import ROW
from mpstore.reading.vocabulary import PARTICLE_FIELDS, header_key
from mpstore.records.appearance import class_key
from mpstore.records.words import counted, lines_in_words

_NO = "no|not|none|nothing|nil|0|zero|keine?|nichts?|sin|ningun[oa]?|aucune?|pasde|rien|nada"
_PARTICLE = "(?:mps?|mi[ck]ropla.*|parti[ck].*|items?)"
_FOUND = "(?:found|detect|observ|present|seen|gefunden|nachgewiesen|trouv|encontr).*"
_NOTHING = re.compile(f"empty|nonefound|(?:{_NO})(?:{_PARTICLE}(?:{_FOUND})?)?")
# Said of a polymer, these may be a particle's result.
_NOTHING_SEEN = re.compile(f"nd|(?:{_NO})(?:plastics?|{_FOUND})")
_NO_ID = frozenset(
    {"?", "none", "nil", "no id", "unknown", "untagged", "ninguno", "sin id", "aucun", "keine"}
)


def describes_nothing(table: Table) -> Mask:
    fields = [one.name for one in PARTICLE_FIELDS if table.columns_of(one.name)]
    rows = np.full(table.size, bool(fields) and not table.has("count"))
    for field in fields:
        if rows.any():
            rows &= table.texts(field).where(partial(_says_nothing, field))
    return rows


def _says_nothing(field: str, text: str) -> bool:
    patterns = [_NOTHING] if field == "polymer" else [_NOTHING, _NOTHING_SEEN]
    return is_unstated(text) or any(one.fullmatch(header_key(text)) for one in patterns)


def particle_rows(table: Table, sample: Sequence[str], counting: bool) -> tuple[Mask, Mask]:
    """The rows that are particles, and those that have an id. `sample` is their sample's key."""
    samples = table.groups(*sample)[1]
    nothing = describes_nothing(table)
    # With only a polymer to go by, an empty cell may as well be a particle not yet analysed.
    described = any(table.has(one.name) for one in PARTICLE_FIELDS if one.name != "polymer")
    empty = nothing & described & table.read(sample[-1]).where(bool)
    empty &= ~in_repeats(samples, np.ones(table.size, dtype=bool))
    empty |= np.isin(table.sheet.lines, table.sheet.without_particles)
    if empty.any():
        number = counted(int(empty.sum()), sample[-1])
        table.notes[f"empty {sample[-1]}"] = f"No particle in {number}."
    if counting:
        reason = "describes no particle, yet would be counted as one. Give it an id, or delete it"
        table.fault(nothing & ~empty, ROW, reason)
    if not table.has("particle"):
        return ~empty, np.zeros(table.size, dtype=bool)

    has_id = _with_ids(table, ~empty)
    groups = table.groups(*sample, "batch", "particle")[1]
    lesser = np.zeros(table.size, dtype=bool)
    if (repeated := in_repeats(groups, has_id)).any():
        if table.layout.format.ranked:
            lesser = _lesser_matches(table, groups, repeated)
        has_id &= ~lesser
        has_id &= ~_unlike_namesakes(table, groups, in_repeats(groups, has_id))
        refuse_unlike_repeats(table, "particle", groups, has_id)
    return ~empty & ~lesser, has_id


def _with_ids(table: Table, rows: Mask) -> Mask:
    """One particle may be called NA. Where several are, they have no id."""
    particles = table.read("particle")
    stand_ins = particles.where(lambda text: text and (is_unstated(text) or text.lower() in _NO_ID))
    times = Counter(particles.at(np.flatnonzero(stand_ins & rows)))
    repeated = {text for text in times if times[text] > 1}
    if repeated:
        number = counted(sum(times[text] for text in repeated), "row")
        table.notes["ids"] = f'{number} with "{min(repeated)}" for an id have none.'
    return rows & particles.where(lambda text: text and text not in repeated)


def _lesser_matches(table: Table, groups: Integers, repeated: Mask) -> Mask:
    column, rows = table.read("score"), np.flatnonzero(repeated)
    scores = np.array([-1 if score is None else score for score in column.values])[column.codes]
    ranked = rows[np.argsort(-scores[rows], kind="stable")]
    lesser = repeated.copy()
    lesser[ranked[np.unique(groups[ranked], return_index=True)[1]]] = False
    table.reject_together(
        np.where(repeated, groups, -1 - np.arange(table.size)),
        "goes with a rejected row, which may be its particle's best match",
    )
    table.notes["matches"] = (
        f"Took each particle's best match, and left out {lesser.sum():,} others."
    )
    return lesser


def _unlike_namesakes(table: Table, groups: Integers, repeated: Mask) -> Mask:
    """Rows with one id, each with a shape or colour of its own, are different particles."""
    kinds = filter(table.has, ("shape", "colour"))
    looks = [table.read(kind).map(partial(class_key, kind)) for kind in kinds]
    if not looks or not repeated.any():
        return np.zeros(table.size, dtype=bool)
    alike = group_rows(Column(list(range(groups.max() + 1)), groups), *looks)[1]
    doubtful = in_repeats(alike, repeated)
    for look in looks:
        doubtful |= repeated & ~look.where(bool)
    unlike = repeated & ~np.isin(groups, groups[doubtful])
    if unlike.any():
        table.notes["namesakes"] = (
            "Particles of different shapes or colours share an id, and are stored without it: "
            f"{lines_in_words(table.sheet.lines[unlike].tolist())}."
        )
    return unlike

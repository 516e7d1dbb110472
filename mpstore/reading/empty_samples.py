"""Under `--counts` a sample is known by its particles' rows, so one without any would be lost."""

from dataclasses import replace

import numpy as np

from mpstore.errors import some_of
from mpstore.reading.columns import columns_called
from mpstore.reading.filtering import filtered
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.repeats import differing
from mpstore.reading.sheets import Sheet, group_rows
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import PARTICLE_FIELDS
from mpstore.records.conditions import conditions, value_key
from mpstore.records.words import counted


def with_empty_samples(kind: str, sheet: Sheet, options: Options) -> Sheet:
    """The rows that meet the conditions, and one for each sample that is left with none.

    That is a sample whose particles all fail a condition, or one that only a joined file lists.
    """
    if not options.where and not sheet.without_particles:
        return sheet
    table = Table(kind, sheet, options)
    is_added = np.isin(sheet.lines, sheet.without_particles)
    label = table.columns_of("blank" if kind == "blanks" else "quadrant")
    if not label:
        return filtered(sheet.only(~is_added), options.where)
    naming = (*table.columns_of("site"), *table.columns_of("campaign"), *label)
    samples = group_rows(*(sheet.column(index).map(value_key) for index in naming))[1]
    described = [index for one in PARTICLE_FIELDS for index in table.columns_of(one.name)]
    counts = list(table.columns_of("count"))
    varied = differing(table, samples, ~is_added, range(len(sheet.headers)))
    of_particles = {*described, *counts, *varied} - set(naming)

    of_samples = [
        word
        for condition in conditions(options.where)
        if of_particles.isdisjoint(columns_called(sheet, condition.name))
        for word in condition.words()
    ]
    wanted = np.isin(sheet.lines, filtered(sheet, of_samples).lines)
    # A joined file may as well list sites or spectra.
    own = [index for index in described if index not in sheet.joined]
    wanted &= sheet.cells[:, label].any(axis=1) & ~(is_added & sheet.cells[:, own].any(axis=1))
    meeting = filtered(sheet, options.where)
    kept = np.isin(sheet.lines, meeting.lines) & ~is_added
    unlisted = wanted & is_added & ~np.isin(samples, samples[~is_added])
    if unlisted.any() and not options.unlisted:
        names = table.texts("blank" if kind == "blanks" else "quadrant").at(unlisted.nonzero()[0])
        raise NeedsOptions(
            f"{sheet.name} has no row for {counted(len(names), 'sample')} of the joined file: "
            f"{some_of(names)}. If they held no particle, add --unlisted empty. If they have "
            "not been looked at, add --unlisted skip.",
            Options(unlisted="empty"),
        )
    lost = np.flatnonzero(
        wanted & ~np.isin(samples, samples[kept]) & (~is_added | (options.unlisted == "empty"))
    )
    empty = lost[np.unique(samples[lost], return_index=True)[1]]
    kept[empty] = True
    texts, cells = [*sheet.texts, "0"], sheet.cells.copy()
    cells[np.ix_(empty, sorted(of_particles))] = 0
    cells[np.ix_(empty, counts)] = texts.index("0")
    emptied = tuple(sheet.lines[empty].tolist())
    faults = sheet.faults | {
        reason: np.isin(sheet.lines, meeting.lines[rows])
        for reason, rows in meeting.faults.items()
        if reason not in sheet.faults
    }
    sheet = replace(sheet, texts=texts, cells=cells, faults=faults, notes=meeting.notes)
    return replace(sheet, without_particles=emptied).only(kept)

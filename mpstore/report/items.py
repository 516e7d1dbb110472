"""The ten commonest items."""

from collections.abc import Iterator

import numpy as np

from mpstore.answers.litter import TopItem
from mpstore.output.sentences import percent
from mpstore.pictures import ranking
from mpstore.pictures.choosing import commonest_items
from mpstore.records.words import counted
from mpstore.report.section import Section, share, table
from mpstore.report.subject import Subject

_FEW, _NOTABLE_POINTS = 0.05, 5


def section(subject: Subject) -> Section:
    result = Section("The top ten")
    if not (subject.surveys and (every := commonest_items(subject.connection, subject.litter))):
        return result
    top, total = every[:10], sum(row.items for row in every)
    parts = (f"{row.name}, {percent(row.percent_of_items / 100)}" for row in top[:3])
    result.findings.append(
        f"The commonest of the {counted(total, 'item')} of macro litter: {'; '.join(parts)}."
    )
    if len(every) > len(top):
        together = percent(sum(row.items for row in top) / total)
        result.findings.append(f"The top ten make up {together} of it.")
    result.findings += _cautions(subject, top[0])
    caption = "Every survey's items together, so the dirtiest beaches weigh the most."
    result.figures.append((ranking.items(top), caption))
    lines = [
        {
            "Item": row.name,
            "Share": share(row.percent_of_items / 100),
            "Counted": row.items,
            "Surveys that found it": share(row.found / row.surveys),
        }
        for row in top
    ]
    result.tables.append(table("The commonest items", lines))
    result.methods.append("Items of macro litter are ranked by the number counted in all surveys.")
    return result


def _cautions(subject: Subject, first: TopItem) -> Iterator[str]:
    """A few very dirty beaches, or the surveys that other figures leave out, can set the shares."""
    surveys, vocabulary = subject.pool.surveys, subject.vocabulary
    macro, _ = surveys.counts_of(vocabulary.target("macro"))
    few = 1 + int(np.searchsorted(np.sort(macro)[::-1].cumsum(), macro.sum() / 2))
    if few < _FEW * len(macro):
        yield (
            f"Half of the items come from just {few:,} of the {len(macro):,} surveys, which weigh"
            " heavily in these shares."
        )
    if (used := surveys.measured & (macro > 0)).any():
        part = surveys.counts_of(vocabulary.item(first.target))[0][used].sum() / macro[used].sum()
        if abs(100 * part - first.percent_of_items) > _NOTABLE_POINTS:
            yield f"In the surveys that give figures per 100 m, {first.name} is {percent(part)}."

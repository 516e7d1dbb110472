"""How far each campaign has come, and what it should do next."""

from collections.abc import Iterator, Sequence

from mpstore.answers.microplastics import VisitStatus
from mpstore.answers.parts import by_place_name
from mpstore.output.progress import step_in_brief
from mpstore.output.sentences import listed, progress_sentences
from mpstore.report.section import Section, table
from mpstore.report.subject import Subject
from mpstore.report.wording import for_journals

_MOST_SITES = 8


def section(subject: Subject) -> Section:
    result, rows = Section("Campaign progress"), subject.study.progress
    lines = [
        {
            "Site": row.site,
            "Campaign": row.campaign,
            "Planned": row.quadrants_planned,
            "Collected": row.quadrants_collected,
            "Counted": row.quadrants_counted,
            "Identified": row.particles_identified,
            "Next": step_in_brief(row),
        }
        for row in rows
        if row.step or not 0 < row.quadrants_counted == row.quadrants_collected
    ]
    note = "Planned, collected and counted are quadrats; identified are particles."
    result.appendix.append(table("Campaign progress", lines, note, "campaign status"))
    result.next_steps += [*_advice(rows), *_gaps(rows)]
    if advised := {row.campaign for row in rows if row.step}:
        patchy = any(
            row["model"] != "poisson" for row in subject.campaigns if row["campaign"] in advised
        )
        result.methods.append(
            "The advised numbers of quadrats and identifications minimise the expected loss on"
            " abundance and polymer shares within the budget, following Aquino-López et al. (2025)"
            f"{', extended to patchy beaches' if patchy else ''}."
        )
    return result


def _advice(rows: Sequence[VisitStatus]) -> Iterator[str]:
    waiting = [row for row in rows if not row.closed and row.step != "done"]
    steps = [(row, advice) for row in waiting if (advice := " ".join(progress_sentences(row)))]
    for row, advice in steps[:_MOST_SITES]:
        yield f"{row.site}, {row.campaign}: {for_journals(advice.removeprefix('Next: '))}"
    if len(steps) > _MOST_SITES:
        yield f"Work remains on {len(steps) - _MOST_SITES:,} more visits: see Campaign progress."


def _gaps(rows: Sequence[VisitStatus]) -> Iterator[str]:
    unplanned = [row for row in rows if not row.step and not row.closed]
    unknown = (row for row in unplanned if row.particles and not row.particles_identified)
    if sites := list(by_place_name(unknown)):
        yield f"Identify some of the particles from {listed(sites)}, to learn what part is plastic."
    if sites := list(by_place_name(row for row in unplanned if row.quadrants_counted == 1)):
        yield f"Count more quadrats at {listed(sites)}: one says little about a patchy beach."

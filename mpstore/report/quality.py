"""Quality control: blanks, limits of detection and recovery."""

from collections.abc import Iterator, Sequence

from mpstore.analysis.quality import DETECTION_SDS, QUANTIFICATION_SDS
from mpstore.answers.quality import Quality
from mpstore.output.sentences import listed, percent
from mpstore.output.tables import figure
from mpstore.queries.quality import quality_of
from mpstore.records.words import counted
from mpstore.report.section import Section, share, table
from mpstore.report.subject import Subject
from mpstore.report.wording import span


def section(subject: Subject) -> Section:
    result = Section("Quality control")
    visits = [visit for visit in subject.study.visits if visit.counted]
    rows = [row for row in quality_of(subject.connection, visits) if row.quadrants]
    rows = [row for row in rows if row.blanks or row.spikes]
    result.findings += _findings(rows)
    lines = [
        {
            "Campaign": row.campaign,
            "Batch": row.batch,
            "Quadrats": row.quadrants,
            "Blanks": row.blanks,
            "Blank mean": row.blank_mean,
            "Detection limit": row.detection_limit,
            "Quantification limit": row.quantification_limit,
            "Quadrats below detection": row.below_detection,
            "Recovery": share(row.recovery),
        }
        for row in rows
    ]
    note = "In particles per sample. A batch without blanks of its own has its campaign's."
    result.tables.append(table("Blanks and spiked samples", lines, note, "quality"))
    if without := list({v.campaign["name"]: None for v in visits if not v.blanks}):
        result.findings.append(
            f"No procedural blank is recorded for {listed(without)}, so particles that handling"
            " adds are counted as the beach's."
        )
        result.next_steps.append("Run procedural blanks with each batch of samples.")
    if any(row.detection_limit is not None for row in rows):
        result.methods.append(
            "The limits of detection and quantification are the blanks' mean plus"
            f" {DETECTION_SDS} and {QUANTIFICATION_SDS} standard deviations."
        )
    if any(row.recovery for row in rows):
        result.methods.append("Recovery from spiked samples is reported, and was not applied.")
    return result


def _findings(rows: Sequence[Quality]) -> Iterator[str]:
    if means := [row.blank_mean for row in rows if row.blank_mean is not None]:
        yield f"The mean count in a procedural blank is {span(means, figure)}."
    if tested := [row for row in rows if row.detection_limit is not None]:
        limits = span([row.detection_limit or 0 for row in tested], figure)
        below = sum(row.below_detection or 0 for row in tested)
        among = counted(sum(row.quadrants for row in tested), "quadrat")
        yield (
            f"The limit of detection is {limits} particles per sample. At or below it: {below:,}"
            f" of {among}."
        )
    if recovered := [row.recovery.point for row in rows if row.recovery]:
        yield f"Spiked samples gave back {span(recovered, percent)} of their particles."

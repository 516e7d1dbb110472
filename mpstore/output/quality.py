"""Blanks and recovery, as a table for people."""

from collections.abc import Iterator, Sequence

from mpstore.answers.quality import Quality
from mpstore.output.sentences import percent, percent_between
from mpstore.output.tables import as_text


def quality_lines(rows: Sequence[Quality]) -> Iterator[str]:
    table = [
        {
            "campaign": row.campaign,
            "batch": row.batch,
            "quadrants": row.quadrants,
            "blanks": row.blanks,
            "from": row.blanks_from if row.batch else None,
            "blank mean": row.blank_mean,
            "detection limit": row.detection_limit,
            "quantification limit": row.quantification_limit,
            "below detection": row.below_detection,
            "spikes": row.spikes or None,
            "recovery": row.recovery
            and f"{percent(row.recovery.point)} ({percent_between(row.recovery)})",
        }
        for row in rows
    ]
    yield as_text(table)
    if any(row.detection_limit is not None for row in rows):
        yield "The limits are in particles per sample: the blanks' mean + 3, and + 10, deviations."
    if any(row.blanks and row.detection_limit is None for row in rows):
        yield "Limits of detection and quantification need three blanks or more."

"""What a topic adds to the report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from mpstore.answers.across import Typical
from mpstore.answers.microplastics import Abundance
from mpstore.answers.parts import Estimate, blanks_are_dirtier
from mpstore.output.sentences import between, percent, percent_between
from mpstore.output.tables import cell, figure
from mpstore.pictures.canvas import Picture

MOST_ROWS = 200
INTERVALS = "90% intervals are in brackets."


class Ranged(NamedTuple):
    """A number in words, with any interval."""

    point: str
    interval: str = ""


class ReportTable(NamedTuple):
    title: str
    note: str
    numeric: dict[str, bool]  # by heading
    rows: list[list[Ranged]]
    total: int
    # What gives every row, for a table that is cut.
    command: str


@dataclass
class Section:
    heading: str
    # Which records the page uses, and which it leaves out. It goes under the title.
    scope: list[str] = field(default_factory=list)
    # For readers who are not statisticians. They go at the top of the page.
    findings: list[str] = field(default_factory=list)
    # Each with its caption.
    figures: list[tuple[Picture, str]] = field(default_factory=list)
    tables: list[ReportTable] = field(default_factory=list)
    # Tables with a row for each site or visit. They go at the end.
    appendix: list[ReportTable] = field(default_factory=list)
    next_steps: list[str] = field(default_factory=list)
    # The sentences of one paragraph.
    methods: list[str] = field(default_factory=list)


def table(
    title: str,
    rows: Iterable[Mapping[str, Any]],
    note: str = "",
    command: str = "",
    total: int | None = None,
) -> ReportTable:
    """Columns that are empty are left out. With their `total`, only the rows shown are read."""
    shown = list(islice(rows, None if total is None else MOST_ROWS))
    shown, total = shown[:MOST_ROWS], total or len(shown)
    campaigns = {row.get("Campaign") for row in shown}
    if len(campaigns) == 1 and None not in campaigns:  # said once, it leaves a phone more room
        note = f"Campaign: {campaigns.pop()}. {note}"
        shown = [{**row, "Campaign": None} for row in shown]
    numeric = {
        heading: any(isinstance(value, Ranged | int | float) for value in values)
        for heading in (shown[0] if shown else ())
        if (values := [row[heading] for row in shown if row[heading] not in (None, "")])
    }
    cells = [
        [v if isinstance(v := row[name], Ranged) else Ranged(cell(v)) for name in numeric]
        for row in shown
    ]
    return ReportTable(title, note, numeric, cells, total, command)


def amount(estimate: Estimate[Any] | None, found: int) -> Ranged | None:
    if estimate is None:
        return None
    if not found:
        return Ranged("none found", f"below {figure(estimate.high)}" if estimate.high else "")
    return Ranged(figure(estimate.point), between(estimate))


def less_blanks(
    estimate: Estimate[Any] | None, found: int, row: Abundance | Typical
) -> Ranged | None:
    """Blanks that are dirtier than the samples cannot describe them."""
    return None if blanks_are_dirtier(row.above_blanks) else amount(estimate, found)


def share(estimate: Estimate | float | None) -> Ranged | None:
    if isinstance(estimate, Estimate):
        return Ranged(percent(estimate.point), percent_between(estimate))
    return None if estimate is None else Ranged(percent(estimate))

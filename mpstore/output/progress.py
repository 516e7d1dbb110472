"""A campaign's progress, as a table for its coordinator."""

from collections.abc import Iterator, Sequence

from mpstore.answers.parts import grouped_by
from mpstore.output.tables import Rows, as_text, figure, plus_minus
from mpstore.records.words import counted
lazy from mpstore.answers.microplastics import VisitStatus


def step_in_brief(row: VisitStatus) -> str | None:
    steps = [
        f"collect {row.more_quadrants:,}" if row.more_quadrants else "",
        f"count {row.quadrants_waiting:,}" if row.quadrants_waiting else "",
        f"identify {row.identify:,}" if row.step == "identify" else "",
    ]
    return "closed" if row.closed else ", ".join(filter(None, steps)) or row.step


def status_table(rows: Sequence[VisitStatus]) -> Rows:
    return [
        {
            "site": row.site,
            "planned": row.quadrants_planned,
            "collected": row.quadrants_collected,
            "counted": row.quadrants_counted,
            "unanalysed": row.particles_waiting,
            "identified": row.particles_identified,
            "spent": row.budget_spent,
            "left": row.budget_left,
            "abundance": plus_minus(row.abundance_error, "%"),
            "shares": plus_minus(row.share_error, " points"),
            "next": step_in_brief(row),
            "not pooled": row.not_pooled,
        }
        for row in rows
    ]


def status_lines(rows: Sequence[VisitStatus]) -> Iterator[str]:
    for campaign, own in grouped_by(rows, lambda row: row.campaign).items():
        heading = f"{campaign}: {counted(len(own), 'site')}"
        if budgeted := [row for row in own if row.budget is not None]:
            spent = sum(row.budget_spent or 0 for row in budgeted)
            budget = sum(row.budget or 0 for row in budgeted)
            unit = " quadrants' worth" if budgeted[0].budget_unit == "quadrants" else ""
            heading += f", {figure(spent)} spent of {figure(budget)}{unit}"
        yield from (heading, as_text(status_table(own)), "")
    yield "Planned, collected and counted are quadrants. ± is one standard error."

"""Abundances as the columns of a table for people."""

from mpstore.output.sentences import against_blanks, with_interval
from mpstore.records.measures import MEASURES
lazy from mpstore.answers.microplastics import Abundance
lazy from mpstore.answers.summary import SiteSummary


def rate_cells(row: Abundance | SiteSummary, remark: str) -> dict[str, object]:
    """Under the heading of its own unit, so that rows in different units can share a table."""
    rates = row.rates
    raw = with_interval(rates.raw, row.particles)
    return {
        **{f"per {m.unit}{remark}": raw if m is rates.measure else None for m in MEASURES.values()},
        "less blanks": with_interval(rates.corrected, row.particles),
        "against blanks": against_blanks(row),
    }

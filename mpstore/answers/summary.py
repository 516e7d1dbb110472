"""A site's latest results of every kind."""

import datetime as dt
from dataclasses import dataclass

from mpstore.answers.microplastics import Rates
from mpstore.answers.parts import Estimate, Placed


@dataclass(frozen=True, slots=True)
class SiteSummary(Placed):
    """A row for each site."""

    alias: str | None
    campaign: str | None
    rates: Rates
    not_pooled: str | None
    above_blanks: float | None
    quadrants: int | None
    particles: int | None
    top_polymer: str | None
    top_polymer_share: float | None
    surveys: int
    last_survey: dt.date | None
    macro_items: int | None
    per_100m: Estimate | None

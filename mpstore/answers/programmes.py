"""Advice for a programme of litter surveys."""

import datetime as dt
from dataclasses import dataclass

from mpstore.answers.litter import OfTarget
from mpstore.answers.parts import Placed


@dataclass(frozen=True, slots=True)
class Chances:
    """All are empty where the records cannot answer."""

    power: float | None = None
    sites_needed: int | None = None
    surveys_per_year_needed: int | None = None
    years_needed: int | None = None
    sites_needed_in_twice_the_years: int | None = None
    least_effort_sites: int | None = None
    least_effort_surveys_per_year: int | None = None
    power_with_twice_the_sites: float | None = None
    power_with_twice_the_surveys: float | None = None
    power_with_countless_sites: float | None = None


@dataclass(frozen=True, slots=True)
class Power(OfTarget):
    """One row, for the chosen sites together. Each `_needed` figure reaches 80% by itself.

    It is empty if none does, up to 1,000 sites, 12 surveys a year or 30 years. Longer spans are
    for a fall that keeps its pace. `caution` says what the records could not show, and
    `unanswered` why there are no figures.
    """

    reduction: float
    years: int
    sites: int
    surveys_per_year: int
    chances: Chances
    surveys_used: int
    sites_used: int
    caution: str | None
    unanswered: str | None


@dataclass(frozen=True, slots=True)
class DueSurvey(Placed):
    """A row for each beach to survey, the most pressing first.

    `need` is the first that holds of: overdue, season missed, due, threshold, never surveyed and
    lapsed. `reason` gives all that hold, in words.
    """

    rank: int
    need: str
    last_date: dt.date | None
    usual_days_apart: int | None
    reason: str

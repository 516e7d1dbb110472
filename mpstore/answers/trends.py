"""Litter over time."""

import datetime as dt
from dataclasses import dataclass

from mpstore.answers.litter import OfTarget


@dataclass(frozen=True, slots=True)
class Trend(OfTarget):
    """A row for each place and target.

    Only regions have `sites`, and only sites have `cv` and `rmad`. `direction` is falling, rising,
    no clear trend, sites disagree, or too short.
    """

    surveys: int
    sites: int | None
    percent_of_total: float | None
    mean: float
    median: float
    cv: float | None
    rmad: float | None
    slope_per_year: float | None
    p_value: float | None
    direction: str
    surveys_left_out: int
    left_out_because: str | None


@dataclass(frozen=True, slots=True)
class SurveyAmount(OfTarget):
    """A row for each survey and target."""

    date: dt.date
    survey: str
    per_100m: float
    outlier: bool

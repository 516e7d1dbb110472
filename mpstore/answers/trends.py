"""Litter over time."""

import datetime as dt
from dataclasses import dataclass

from mpstore.answers.litter import OfTarget
from mpstore.answers.parts import Estimate


@dataclass(frozen=True, slots=True)
class Trend(OfTarget):
    """A row for each place and target.

    Only regions have `sites`, and only sites have `cv` and `rmad`. `direction` is falling, rising,
    no clear trend, sites disagree, or too short. `percent_per_year` is the change of a region's
    typical beach; where there is none, `unanswered` says why.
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
    percent_per_year: Estimate[float | None] | None
    unanswered: str | None
    surveys_left_out: int
    left_out_because: str | None


@dataclass(frozen=True, slots=True)
class SurveyAmount(OfTarget):
    """A row for each survey and target."""

    date: dt.date
    survey: str
    per_100m: float
    outlier: bool

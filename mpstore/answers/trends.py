"""Litter over time."""

import datetime as dt
from dataclasses import dataclass

from mpstore.answers.litter import OfTarget


@dataclass(frozen=True, slots=True)
class Trend(OfTarget):
    """A row for each place and target.

    Only regions have `sites`, and only sites have `percent_of_total`, `cv` and `rmad`.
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

    def direction(self, significance: float) -> str | None:
        """Whether it is "falling" or "rising", if the p-value is under this."""
        if not self.slope_per_year or self.p_value is None or self.p_value >= significance:
            return None
        return "falling" if self.slope_per_year < 0 else "rising"


@dataclass(frozen=True, slots=True)
class SurveyAmount(OfTarget):
    """A row for each survey and target."""

    date: dt.date
    survey: str
    per_100m: float
    outlier: bool

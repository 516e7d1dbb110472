"""Answers about a visit: one site in one campaign. The data dictionary explains each column."""

import datetime as dt
from dataclasses import dataclass

from mpstore.answers.parts import Estimate, Placed


@dataclass(frozen=True, slots=True)
class OfVisit(Placed):
    campaign: str

    @property
    def site(self) -> str:
        return self.place.name


@dataclass(frozen=True, slots=True)
class Abundance(OfVisit):
    """A row for each site and campaign. The columns on blanks appear once there are some."""

    model: str
    quadrants: int
    area_m2: float
    particles: int
    per_m2: Estimate
    patchiness: float | None
    dispersion_index: float | None
    per_kg: Estimate | None
    corrected_per_m2: Estimate | None
    above_blanks: float | None
    confirmed_per_m2: Estimate | None
    blanks: int


@dataclass(frozen=True, slots=True)
class PolymerShare(OfVisit):
    """A row for each site, campaign and polymer."""

    polymer: str
    identified: int
    share: Estimate
    detected: bool
    effective_identified: float
    describes_beach: bool
    unidentified_part: float


@dataclass(frozen=True, slots=True)
class VisitStatus(OfVisit):
    """A row for each site and campaign."""

    last_date: dt.date | None
    quadrants_planned: int | None
    quadrants_collected: int
    quadrants_counted: int
    particles: int
    particles_waiting: int
    particles_analysed: int
    particles_identified: int
    abundance_precision: float | None
    share_precision: float | None
    abundance_error: float | None
    share_error: float | None
    budget_unit: str | None
    budget: float | None
    budget_spent: float | None
    budget_left: float | None
    more_quadrants: int | None
    identify: int | None
    step: str | None
    next_step: str | None
    closed: bool

    @property
    def quadrants_waiting(self) -> int:
        return self.quadrants_collected - self.quadrants_counted

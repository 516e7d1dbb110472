"""Answers about a visit: one site in one campaign. The data dictionary explains each column."""

import datetime as dt
from dataclasses import dataclass

from mpstore.answers.parts import Estimate, Placed
from mpstore.records.measures import AREA, MEASURES, Measure


@dataclass(frozen=True, slots=True)
class OfVisit(Placed):
    campaign: str

    @property
    def site(self) -> str:
        return self.place.name


@dataclass(frozen=True, slots=True)
class Rates:
    """In each measure that all of a visit's samples have. `unit` is the one that is shown."""

    unit: str | None
    per_m2: Estimate | None
    corrected_per_m2: Estimate | None
    confirmed_per_m2: Estimate | None
    per_kg: Estimate | None
    corrected_per_kg: Estimate | None
    confirmed_per_kg: Estimate | None
    per_l: Estimate | None
    corrected_per_l: Estimate | None
    confirmed_per_l: Estimate | None

    @property
    def measure(self) -> Measure:
        return MEASURES[self.unit] if self.unit else AREA

    @property
    def raw(self) -> Estimate | None:
        return self.per(self.measure)

    @property
    def corrected(self) -> Estimate | None:
        return self.per(self.measure, "corrected_")

    @property
    def confirmed(self) -> Estimate | None:
        return self.per(self.measure, "confirmed_")

    def per(self, measure: Measure, prefix: str = "") -> Estimate | None:
        estimate: Estimate | None = getattr(self, prefix + measure.column)
        return estimate


@dataclass(frozen=True, slots=True)
class Abundance(OfVisit):
    """A row for each site and campaign. The columns on blanks appear once there are some.

    `adjusted` is there only when recovery is asked for, and is headed as in adjusted_per_kg.
    """

    model: str
    quadrants: int
    area_m2: float | None
    dry_mass_kg: float | None
    volume_l: float | None
    mesh_um: float | None
    depth_cm: float | None
    particles: int
    rates: Rates
    patchiness: float | None
    dispersion_index: float | None
    above_blanks: float | None
    blanks: int
    adjusted: Estimate | None

    @property
    def rate(self) -> Estimate:
        assert self.rates.raw  # it has counts
        return self.rates.raw


@dataclass(frozen=True, slots=True)
class PolymerShare(OfVisit):
    """A row for each site, campaign and polymer. A shape, colour or size is headed so."""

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
    not_pooled: str | None
    budget_unit: str | None
    budget: float | None
    budget_spent: float | None
    budget_left: float | None
    more_quadrants: int | None
    fraction_counted: float | None
    identify: int | None
    step: str | None
    next_step: str | None
    closed: bool

    @property
    def quadrants_waiting(self) -> int:
        return self.quadrants_collected - self.quadrants_counted

"""Answers about beach litter. With rows by region, `region` takes the place of `site`."""

import datetime as dt
from dataclasses import dataclass

from mpstore.answers.parts import Estimate, Place, Placed


@dataclass(frozen=True, slots=True)
class OfTarget(Placed):
    target: str
    name: str | None  # what a single item is, where the store knows


@dataclass(frozen=True, slots=True)
class Litter(OfTarget):
    """A row for each place and target. `next_survey` appears with `length_m`."""

    surveys: int
    length_m: float
    items: int
    per_100m: Estimate
    prior_centre: float
    next_survey: Estimate | None
    surveys_left_out: int
    left_out_because: str | None


@dataclass(frozen=True, slots=True)
class Encounter(OfTarget):
    """A row for each place and target. `by_campaign` appears where records have campaigns."""

    surveys: int
    found: int
    effective_surveys: float
    last_date: dt.date | None
    chance: Estimate | None  # None where nothing in the pool looked for the target
    prior: str
    by_campaign: str | None


@dataclass(frozen=True, slots=True)
class TopItem(OfTarget):
    """A row for each place and item."""

    rank: int
    items: int
    percent_of_items: float
    surveys: int
    found: int


@dataclass(frozen=True, slots=True)
class ThresholdStatus(Placed):
    """A row for each place."""

    surveys: int
    sites: int
    median_per_100m: float | None
    status: str
    more_surveys_needed: int
    probability_under: float | None
    first_date: dt.date | None
    last_date: dt.date | None
    period_start: dt.date | None
    period_end: dt.date | None
    surveys_left_out: int
    left_out_because: str | None


@dataclass(frozen=True, slots=True)
class CatalogueItem:
    """A row for each code. `same_as` has its equal in each list that can say it exactly."""

    code: str
    list: str
    name: str | None
    material: str | None
    single_use: bool
    fishery: bool
    macro: bool
    same_as: str | None
    part_of: str | None


@dataclass(frozen=True, slots=True)
class TripStop:
    """A row for each stop. The columns on the whole trip are the same in each."""

    stop: int
    place: Place
    target: str
    chance: float
    km: float
    travel_minutes: float
    arrive_minute: float
    leave_minute: float
    chance_so_far: float
    overall_chance: float
    trip_km: float
    trip_minutes: float
    proven_best: bool
    sites_without_position: int

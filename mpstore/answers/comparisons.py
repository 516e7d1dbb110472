"""Abundances side by side: of classes within a visit, and of two visits."""

from dataclasses import dataclass

from mpstore.answers.microplastics import OfVisit
from mpstore.answers.parts import Estimate


@dataclass(frozen=True, slots=True)
class ClassAbundance(OfVisit):
    """A row for each site, campaign and class.

    `label` is headed polymer, shape, colour or size, and `rate` per_m2, per_kg or per_l. Polymers
    have `identified` in place of `quadrants` and `particles`. Only they have `above_blanks` and
    `unidentified_part`.
    """

    model: str
    label: str
    quadrants: int
    particles: int
    unit: str
    rate: Estimate
    above_blanks: float | None = None
    unidentified_part: float = 0


@dataclass(frozen=True, slots=True)
class Comparison(OfVisit):
    """A row for each pair. A ratio, or an end of its interval, is missing if it has no limit.

    `rate` is headed per_m2, per_kg or per_l, and `second_rate` likewise. Where a side's blanks are
    dirtier than its samples, its rate is missing, and so are `ratio` and `probability_lower`.
    `uncorrected_ratio` is always given.
    """

    second_site: str
    second_campaign: str
    model: str
    blank_corrected: bool
    above_blanks: float | None
    second_above_blanks: float | None
    particles: int
    second_particles: int
    unit: str
    rate: float | None
    second_rate: float | None
    ratio: Estimate[float | None]
    probability_lower: float | None
    uncorrected_ratio: Estimate

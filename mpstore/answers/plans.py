"""Sampling designs, before there are records."""

from dataclasses import dataclass

from mpstore.answers.steps import Expectations
from mpstore.records.measures import MEASURES, Measure


@dataclass(frozen=True, slots=True)
class Design:
    quadrants: int
    fraction_counted: float
    expected_particles: float
    by_the_end: Expectations
    loss: float
    note: str | None  # why it falls short, and what to do about it


@dataclass(frozen=True, slots=True)
class SampleSize:
    """One of them is given."""

    area_m2: float | None = None
    dry_mass_kg: float | None = None
    volume_l: float | None = None

    @property
    def measured(self) -> tuple[float, Measure]:
        return next((size, m) for m in MEASURES.values() if (size := getattr(self, m.field)))


@dataclass(frozen=True, slots=True)
class RivalDesign:
    design: str
    sample: SampleSize
    outcome: Design


@dataclass(frozen=True, slots=True)
class LossPoint:
    quadrants: int
    abundance_loss: float
    composition_loss: float
    loss: float
    overrun_probability: float


@dataclass(frozen=True, slots=True)
class Plan:
    """`comparison` and `curve` are lists of dicts."""

    design: Design
    model: str
    sample: SampleSize
    budget: float
    budget_unit: str
    comparison: list[RivalDesign]
    curve: list[LossPoint]


@dataclass(frozen=True, slots=True)
class VariedDesign:
    """A row for each value. `value` is headed by the setting's name."""

    value: float
    design: Design


@dataclass(frozen=True, slots=True)
class SecondStage:
    """A row for each total count."""

    quadrants: int
    fraction_counted: float
    particles: int
    identify: int
    fraction_identified: float | None
    composition_loss: float
    share_error: float | None


@dataclass(frozen=True, slots=True)
class SupposedResult:
    """A row for each design and quantity: per_m2 (or per_kg or per_l), or a polymer's share."""

    quantity: str
    quadrants: int
    fraction_counted: float
    particles: int
    identified: int
    truth: float
    estimate: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class CheapestDesign:
    """`abundance_weight` is None where no weight would choose this design."""

    design: Design
    sample: SampleSize
    budget: float
    budget_unit: str
    abundance_weight: float | None


@dataclass(frozen=True, slots=True)
class SiteBudget:
    """A row for each site."""

    site: str
    budget: float
    budget_unit: str
    design: Design

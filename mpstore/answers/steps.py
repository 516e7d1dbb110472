"""What to do next at a site."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Expectations:
    """What a design should give by the end. An error is None where there would be no estimate."""

    expected_identified: float
    expected_abundance_error: float | None
    expected_share_error: float | None
    overrun_probability: float


@dataclass(frozen=True, slots=True)
class NextStep:
    step: str  # collect, count, identify or done
    more_quadrants: int
    fraction_counted: float  # of each filter that is still to be counted
    identify: int
    planned_quadrants: int | None
    by_the_end: Expectations
    budget: float
    budget_unit: str
    budget_spent: float
    budget_left: float  # negative when the budget is overspent
    quadrants_waiting: int
    fractions_differ: bool  # so that a pick from all the counted particles would not be fair


@dataclass(frozen=True, slots=True)
class Drawn:
    """The particles to identify from one quadrant, numbered from 1."""

    quadrant: str
    counted: int
    identify: int
    particles: list[int]


@dataclass(frozen=True, slots=True)
class Advice:
    """`advice` is the step in sentences. `draw` appears when it is asked for."""

    site: str
    campaign: str
    next: NextStep
    advice: list[str]
    draw: list[Drawn] | None

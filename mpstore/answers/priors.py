"""How well each prior fits the records."""

from dataclasses import dataclass

from mpstore.answers.litter import OfTarget


@dataclass(frozen=True, slots=True)
class PriorInPool:
    """A row for each pool, target and prior."""

    pool: str
    target: str
    prior: str
    surveys: int
    found: int
    forecasts: int
    log_loss: float | None
    brier: float | None
    baseline: str
    bayes_factor: float
    replicated_mean: float
    replicated_variance: float
    replicated_variance_fresh_chance: float
    replicated_p_value: float


@dataclass(frozen=True, slots=True)
class PriorAtPlace(OfTarget):
    """With `by` or `site`, a row for each place, target and prior."""

    prior: str
    surveys: int
    found: int
    baseline: str
    bayes_factor: float

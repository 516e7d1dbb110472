"""What a user states about a design, checked. Nothing here loads numpy."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, NamedTuple

from mpstore.errors import Refusal
from mpstore.records.measures import AREA, MASS, VOLUME, Measure

MODELS = ("patchy", "poisson")
MOST_QUADRANTS = 10_000
RATIOS = ("count_ratio", "id_ratio")
COSTS = ("fixed_cost", "quadrant_cost", "area_cost", "count_cost", "id_cost")

DEFAULTS: frozendict[str, Any] = frozendict(
    {
        "area": 0.0625,
        "model": "patchy",
        "polymer_weight": 1.0,
        "prior_shape": 3.0,
        "patchiness": 2.0,
        "count_ratio": 5e-5,
        "id_ratio": 3e-3,
        "min_identified": 0,
        "abundance_weight": 0.5,
        **dict.fromkeys(COSTS, 0.0),
    }
)
_MEANINGS = frozendict(
    {
        "expect": "The most likely abundance, in particles per m² (or per kg or litre).",
        "area": "One quadrant's area, in m².",
        "mass": "To plan by mass: one sample's dry mass, in kg.",
        "volume": "To plan by volume: one sample's, in litres.",
        "fraction": "The part of each filter to count. Default: as advised, from 1 to 1/16.",
        "model": "patchy lets quadrants differ, as on real beaches; poisson is the published"
        " model.",
        "polymer_weight": "The polymer prior's worth, in identified particles. The paper's is 10.",
        "prior_shape": "How sure --expect is: its Gamma's shape, above 1. Larger is surer.",
        "patchiness": "The k to expect. Smaller is patchier.",
        "budget_quadrants": "A site's budget, as the quadrants it could sample with no lab work.",
        "count_ratio": "With --budget-quadrants: counting a particle ÷ sampling 1 m².",
        "id_ratio": "With --budget-quadrants: identifying a particle ÷ sampling 1 m².",
        "budget": "A site's budget in your own money or hours. Needs the costs below.",
        "fixed_cost": "The cost of visiting a site.",
        "quadrant_cost": "The cost of each quadrant.",
        "area_cost": "The cost of each m² (or kg or litre) sampled.",
        "count_cost": "The cost of counting one particle.",
        "id_cost": "The cost of identifying one particle.",
        "min_identified": "Advise only designs expected to identify this many particles.",
        "abundance_weight": "Abundance's weight against polymer shares, from 0 to 1.",
    }
)


class Limits(NamedTuple):
    low: float
    high: float
    meaning: str


_MOST_MONEY = 1e15
_LIMITS = frozendict(
    {
        "expect": Limits(1e-3, 1e9, "the most likely particles per m², kg or litre"),
        "area": Limits(1e-6, 100, "one quadrant's area in m² (25 cm × 25 cm is 0.0625)"),
        "mass": Limits(1e-6, 1e4, "one sample's dry mass in kg"),
        "volume": Limits(1e-6, 1e4, "one sample's volume in litres"),
        "fraction": Limits(1e-4, 1, "the part of each filter to count (a quarter is 0.25)"),
        "polymer_weight": Limits(1e-3, 1e4, "the prior's worth in identified particles"),
        "prior_shape": Limits(1.01, 1e4, "the Gamma shape of the expectation (larger is surer)"),
        "patchiness": Limits(
            1e-3, 1e6, "the negative binomial's k (2 is usual, larger is more even)"
        ),
        "budget_quadrants": Limits(
            1e-3, MOST_QUADRANTS, "the quadrants that the budget could sample"
        ),
        "count_ratio": Limits(0, 1e6, "the cost of counting a particle ÷ that of sampling 1 m²"),
        "id_ratio": Limits(0, 1e6, "the cost of identifying a particle ÷ that of sampling 1 m²"),
        "budget": Limits(1e-6, _MOST_MONEY, "the money or hours for one site"),
        **dict.fromkeys(COSTS, Limits(0, _MOST_MONEY, "a cost in the budget's unit")),
        "min_identified": Limits(0, 1e7, "a whole number of particles"),
        "abundance_weight": Limits(
            0, 1, "abundance's part of the loss (0.5 weighs both aims alike)"
        ),
    }
)


def option(name: str) -> str:
    """A setting as it is typed."""
    return "--" + name.replace("_", "-")


def meaning(name: str) -> str:
    """A setting in words, with its default."""
    default = DEFAULTS.get(name)
    return f"{_MEANINGS[name]} Default: {default}." if default else _MEANINGS[name]


def checked(name: str, value: object, limits: Limits | None = None) -> float:
    """The value as a plain number, or a refusal that says what it should be."""
    low, high, wanted = limits or _LIMITS[name]
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
        shown = _plain(value) if isinstance(value, float) else repr(value)
        raise Refusal(
            f"{option(name)} cannot be {shown}. Give {wanted}, from {_plain(low)} to "
            f"{_plain(high)}."
        )
    return float(value)


def checked_whole(name: str, value: object, limits: Limits | None = None) -> int:
    number = checked(name, value, limits)
    if number % 1:
        raise Refusal(f"{option(name)} cannot be {number:g}. Give a whole number.")
    return int(number)


@dataclass(frozen=True)
class DesignSettings:
    """A field is None where it was not stated. `value` gives it with its default."""

    expect: float | None = None
    area: float | None = None
    mass: float | None = None
    volume: float | None = None
    fraction: float | None = None
    model: str | None = None
    polymer_weight: float | None = None
    prior_shape: float | None = None
    patchiness: float | None = None
    budget_quadrants: float | None = None
    count_ratio: float | None = None
    id_ratio: float | None = None
    budget: float | None = None
    fixed_cost: float | None = None
    quadrant_cost: float | None = None
    area_cost: float | None = None
    count_cost: float | None = None
    id_cost: float | None = None
    min_identified: int | None = None
    abundance_weight: float | None = None

    def __post_init__(self) -> None:
        for name in self._stated(*_LIMITS):
            object.__setattr__(self, name, checked(name, getattr(self, name)))
        if self.min_identified is not None:
            whole = checked_whole("min_identified", self.min_identified)
            object.__setattr__(self, "min_identified", whole)
        if self.model not in (None, *MODELS):
            raise Refusal(f"--model cannot be {self.model!r}. Choose patchy or poisson.")
        if self.mass and self.volume:
            raise Refusal("Plan by --mass or by --volume, not both.")
        self._check_one_unit()
        if self.budget is not None:
            self.check_costs()
            self._check_money(self.budget)

    @classmethod
    def of(cls, **settings: Any) -> DesignSettings:
        """From keywords that a user typed, which may be misspelt."""
        if unknown := settings.keys() - set(FIELDS):
            raise Refusal(
                f'"{min(unknown)}" is not a design setting. They are: {", ".join(FIELDS)}.'
            )
        if settings.get("area") and (settings.get("mass") or settings.get("volume")):
            raise Refusal("A plan is by one of --area, --mass and --volume.")
        return cls(**settings)

    @classmethod
    def in_row(cls, row: Mapping[str, Any]) -> DesignSettings:
        """Those among a campaign's columns."""
        return cls(**{name: row.get(name) for name in FIELDS})

    def value(self, name: str) -> Any:
        stated = getattr(self, name)
        return DEFAULTS.get(name) if stated is None else stated

    @property
    def measure(self) -> Measure:
        return MASS if self.mass else VOLUME if self.volume else AREA

    @property
    def size(self) -> float:
        """Of one sample, in its measure."""
        return float(self.mass or self.volume or self.value("area"))

    @property
    def may_split(self) -> bool:
        """Whether the fraction to count is part of the advice."""
        return self.fraction is None and self.model != "poisson"

    @property
    def has_budget(self) -> bool:
        return self.budget is not None or self.budget_quadrants is not None

    @property
    def can_plan(self) -> bool:
        return self.has_budget and self.expect is not None

    @property
    def in_money(self) -> bool:
        """Whether costs are in the user's own unit, and not in quadrants."""
        return bool(self._stated("budget", *COSTS))

    @property
    def budget_name(self) -> str:
        return "budget" if self.in_money else "budget_quadrants"

    @property
    def budget_unit(self) -> str:
        return "money" if self.in_money else "quadrants"

    def check_costs(self) -> None:
        """Money needs its own prices: the paper's ratios are never taken for them."""
        if not self._sampling_cost > 0:
            raise Refusal(
                "A budget in money or hours needs the cost of sampling: give --quadrant-cost or "
                "--area-cost, above 0. To use the paper's cost ratios, give --budget-quadrants "
                "and no costs."
            )
        if self.id_cost is None:
            raise Refusal(
                "A budget in money or hours needs --id-cost, the cost of identifying one particle "
                "(0 if it is free)."
            )

    @property
    def _sampling_cost(self) -> float:
        return float(self.value("quadrant_cost") + self.value("area_cost") * self.size)

    def _stated(self, *names: str) -> list[str]:
        return [name for name in names if getattr(self, name) is not None]

    def _check_one_unit(self) -> None:
        in_quadrants = self._stated("budget_quadrants", *RATIOS)
        in_money = self._stated("budget", *COSTS)
        if in_quadrants and in_money:
            raise Refusal(
                f"{option(in_quadrants[0])} and {option(in_money[0])} cannot be used together. "
                "Give either --budget-quadrants (with --count-ratio and --id-ratio), or --budget "
                "in money or hours (with --quadrant-cost, --id-cost and the other costs)."
            )

    def _check_money(self, budget: float) -> None:
        fixed = self.value("fixed_cost")
        if fixed > budget:
            raise Refusal(
                f"--fixed-cost {_plain(fixed)} is more than --budget {_plain(budget)}. Both are "
                "for one site: raise the budget or lower the cost."
            )
        if budget - fixed > MOST_QUADRANTS * self._sampling_cost * (1 + 1e-9):
            raise Refusal(
                f"--budget {_plain(budget)} would sample over {MOST_QUADRANTS:,} quadrants at one "
                "site, which is the limit. Check that the budget and the costs are in one unit."
            )


FIELDS = tuple(field.name for field in fields(DesignSettings))


def _plain(number: float) -> str:
    return f"{number:,.0f}" if number >= 1000 and number % 1 == 0 else f"{number:g}"

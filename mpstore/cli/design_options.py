"""The options that describe a design, the same on `plan` and on a campaign."""

from typing import Any

import click

from mpstore.cli.common import options
from mpstore.planning.settings import DEFAULTS, FIELDS, MODELS, option

_HELP = {
    "expect": "The most likely abundance, in particles per m².",
    "area": "One quadrant's area, in m².",
    "model": "patchy lets quadrants differ, as on real beaches; poisson is the published model.",
    "polymer_weight": "The polymer prior's worth, in identified particles. The paper's is 10.",
    "prior_shape": "How sure --expect is: its Gamma's shape, above 1. Larger is surer.",
    "patchiness": "The k to expect. Smaller is patchier.",
    "budget_quadrants": "A site's budget, as the quadrants it could sample with no lab work.",
    "count_ratio": "With --budget-quadrants: counting a particle ÷ sampling 1 m².",
    "id_ratio": "With --budget-quadrants: identifying a particle ÷ sampling 1 m².",
    "budget": "A site's budget in your own money or hours. Needs the costs below.",
    "fixed_cost": "The cost of visiting a site.",
    "quadrant_cost": "The cost of each quadrant.",
    "area_cost": "The cost of each m² sampled.",
    "count_cost": "The cost of counting one particle.",
    "id_cost": "The cost of identifying one particle.",
    "min_identified": "Advise only designs expected to identify this many particles.",
    "abundance_weight": "Abundance's weight against polymer shares, from 0 to 1.",
}
_TYPES: dict[str, Any] = {"model": click.Choice(MODELS), "min_identified": int}


def _help(name: str) -> str:
    return f"{_HELP[name]} Default: {DEFAULTS[name]}." if DEFAULTS.get(name) else _HELP[name]


design_options = options(
    *(click.option(option(name), type=_TYPES.get(name, float), help=_help(name)) for name in FIELDS)
)

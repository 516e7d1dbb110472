"""The options that describe a design, the same on `plan` and on a campaign."""

from typing import Any

import click

from mpstore.cli.common import options
from mpstore.planning.settings import FIELDS, MODELS, meaning, option

_TYPES: dict[str, Any] = {"model": click.Choice(MODELS), "min_identified": int}


design_options = options(
    *(
        click.option(option(name), type=_TYPES.get(name, float), help=meaning(name))
        for name in FIELDS
    )
)

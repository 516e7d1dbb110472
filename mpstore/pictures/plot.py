"""`plot`: one figure, from a store or from a plan."""

import datetime as dt
import inspect
import warnings
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any, TypedDict

lazy from matplotlib.figure import Figure

from mpstore.errors import Refusal
from mpstore.files import write_whole
from mpstore.pictures.files import Output, checked_output
from mpstore.planning.settings import FIELDS, option
from mpstore.records.conditions import Where
from mpstore.records.names import several
lazy from mpstore.database.connection import Database
lazy from mpstore.pictures import canvas, kinds, plan_kinds

KINDS = frozendict(
    {
        "loss": "A plan's loss curves, with their optimum.",
        "second-stage": "How many particles to identify, for each total count.",
        "suppose": "What two designs would make of a supposed beach.",
        "posterior": "Prior and posterior of an abundance, or of a target's chance.",
        "shares": "Shares of polymers, shapes, colours or size classes.",
        "sizes": "A histogram of the measured particles' sizes.",
        "abundance": "Particles per m², kg or litre: sites ranked, or typical beaches.",
        "litter": "Items per 100 m: sites ranked, or typical beaches.",
        "compare": "Ratios between typical beaches, by a tag or across a date.",
        "chance": "Sites or regions ranked by the chance of finding a target.",
        "items": "The commonest litter items.",
        "threshold": "Regions against the EU threshold.",
        "priors": "The chances under each prior, side by side.",
        "replication": "The total found, against its exact replications.",
        "trend": "Litter over time, or by region in percent a year.",
        "map": "The sites, coloured by a result.",
    }
)
_OF_PLANS = ("loss", "second-stage", "suppose")


class PlotOptions(TypedDict, total=False):
    """Those of every kind, beside the design's settings."""

    target: str | Sequence[str]
    site: str
    region: str
    campaign: str
    since: dt.date | str
    until: dt.date | str
    where: Where
    include: str | Sequence[str]
    per: str
    allow_mixed: bool
    of: str
    sizes: Sequence[float]
    by: str
    reference: str
    change_on: dt.date | str
    control: str
    top: int
    prior: str | Sequence[str]
    pool: str
    at_least: int
    show: str
    suppose: float
    share: Mapping[str, float]
    quadrants: int | Sequence[int]


class MissingLetters(UserWarning):
    """No installed font can draw some of a name."""


def plot(
    database: Database | None, /, kind: str, output: Output | None = None, **options: Any
) -> "Figure":  # noqa: UP037 (unquoted, reading the signature would load matplotlib)
    """Draw a figure and return it. With `output`, also write it as PNG, SVG or PDF.

    Each kind takes some of the options, and refuses the others. A plan's figures need no store,
    unless they take a campaign's design.
    """
    if kind not in KINDS:
        raise Refusal(f'There is no plot "{kind}". Choose from: {", ".join(KINDS)}.')
    path = None if output is None else checked_output(output, (".png", ".svg", ".pdf"), database)

    draw = getattr(plan_kinds if kind in _OF_PLANS else kinds, f"{kind.replace('-', '_')}_plot")
    stated = {name: value for name, value in options.items() if value is not None}
    _check_options(kind, list(inspect.signature(draw).parameters)[1:], stated)
    if kind != "priors" and "prior" in stated:
        if len(priors := several(stated["prior"])) != 1:
            raise Refusal("Give --prior once. `mpstore plot priors` compares several.")
        stated["prior"] = priors[0]
    needs_store = kind not in _OF_PLANS or "campaign" in stated
    reading = (database or Database()).reading() if needs_store else nullcontext()
    with canvas.styled():
        with reading as connection:
            picture: canvas.Picture = draw(connection, **stated)
        missing = picture.find_fonts()
    style = path.suffix[1:].lower() if path else "png"
    if missing and style != "svg":
        warnings.warn(
            f"No installed font has the letters {missing[:10]}, so they show as boxes. Write SVG,"
            " which uses the viewer's fonts, or install a font for them, such as Noto.",
            MissingLetters,
            stacklevel=2,
        )
    if path:
        write_whole(path, picture.encoded(style))
    return picture


def _check_options(kind: str, parameters: list[str], stated: dict[str, Any]) -> None:
    """No option goes unheeded."""
    keywords = {
        "design": FIELDS,
        "filters": ("site", "region", "campaign", "since", "until", "where"),
        "amounts_of": ("site", "region", "campaign", "since", "until", "where", "include"),
        "compared": ("region", "since", "until", "where", "include", "per", "allow_mixed"),
        "samples": ("region", "campaign", "where", "allow_mixed"),
    }
    taken = [name for parameter in parameters for name in keywords.get(parameter, [parameter])]
    for name in stated:
        if name not in taken:
            choices = ", ".join(map(option, taken))
            raise Refusal(f"The {kind} plot has no use for {option(name)}. It takes: {choices}.")

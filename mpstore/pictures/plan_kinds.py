"""The plots of a plan, which need no store unless they take a campaign's design."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from mpstore.errors import Refusal
from mpstore.pictures import densities, plan_figures
from mpstore.pictures.canvas import Picture
from mpstore.pictures.choosing import at_most
from mpstore.planning import plan
from mpstore.planning.settings import DesignSettings
from mpstore.posteriors.progress import settings_of
from mpstore.posteriors.visits import load_visit


def loss_plot(
    connection: sa.Connection | None,
    campaign: str | None = None,
    site: str | None = None,
    **design: Any,
) -> Picture:
    return plan_figures.loss(plan.plan(**_design(connection, campaign, site, design)))


def second_stage_plot(
    connection: sa.Connection | None,
    campaign: str | None = None,
    site: str | None = None,
    quadrants: int | Sequence[int] = (),
    **design: Any,
) -> Picture:
    stated = next(iter(at_most(1, "--quadrants", quadrants)), None)
    rows = plan.second_stage(stated, **_design(connection, campaign, site, design))
    return plan_figures.second_stage(rows)


def suppose_plot(
    connection: sa.Connection | None,
    suppose: float | None = None,
    share: Mapping[str, float] | None = None,
    quadrants: int | Sequence[int] = (),
    campaign: str | None = None,
    site: str | None = None,
    **design: Any,
) -> Picture:
    if suppose is None:
        raise Refusal("Give the true abundance to suppose, per m², as in --suppose 382.")
    designs = at_most(densities.MOST_CURVES, "--quadrants", quadrants)
    settings = _design(connection, campaign, site, design)
    supposed = plan.supposed_posteriors(suppose, share, designs, **settings)
    return plan_figures.supposed(supposed, DesignSettings.of(**settings).measure)


def _design(
    connection: sa.Connection | None, campaign: str | None, site: str | None, stated: dict[str, Any]
) -> dict[str, Any]:
    """A campaign's design, at one of its sites if that has its own, under the options stated."""
    if connection is None or campaign is None:
        if site is not None:
            raise Refusal("A site's design is part of a campaign: give --campaign too.")
        return stated
    return asdict(settings_of(load_visit(connection, site, campaign))) | stated

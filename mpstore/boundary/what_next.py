"""`Store.next`, which like its command asks one of two questions."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

import pandas as pd
import sqlalchemy as sa

from mpstore.boundary.methods import framed, in_a_dict
from mpstore.errors import Refusal
from mpstore.queries.advice import next_step
from mpstore.queries.due_surveys import due_surveys


def what_next(
    connection: sa.Connection,
    site: str | None = None,
    *,
    campaign: str | None = None,
    fraction: float | None = None,
    draw: bool = False,
    seed: int = 0,
    region: str | None = None,
    on: dt.date | str | None = None,
    include: str | Iterable[str] | None = None,
) -> dict[str, Any] | pd.DataFrame:
    """What to do next at a site in a campaign, or which of a region's beaches to survey for litter.

    With `draw`, it also says which particles to identify: spread over the quadrants and at random
    in each, and the same again for the same records and seed.

    Returns:
        For a site, a dict: the step, with its quadrants, particles and budget, and `advice` in
        sentences. For a region, a DataFrame with the most pressing beach first, and the columns
        site, rank, need, last_date, usual_days_apart, reason, region, latitude and longitude.
    """
    if region is not None and not (site or campaign or fraction or draw or seed):
        return framed(due_surveys)(connection, region, on=on, include=include)
    if region is not None or on or include:
        raise Refusal("Give a site and --campaign, or --region with any --on and --include.")
    if site is None or campaign is None:
        lacking = "'site' or 'region'" if site is None else "'campaign'"
        raise Refusal(f"next(): missing a required argument: {lacking}. See help(Store.next).")
    return in_a_dict(next_step)(
        connection, site, campaign=campaign, fraction=fraction, draw=draw, seed=seed
    )

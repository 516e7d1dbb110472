"""The chance that a survey finds a target, and the trip with the best chance."""

from collections.abc import Iterator, Sequence
from typing import Unpack

import numpy as np

from mpstore.analysis.route import best_trip
from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.database import lookup, schema
from mpstore.database.connection import Database
from mpstore.database.rows import Row
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.posteriors.encounter import chance_cells
from mpstore.queries.places import checked_level, in_name_order
from mpstore.queries.priors import Prior, Reading, readings
from mpstore.queries.scope import Filters, Scope, scoped
from mpstore.records.fields import Number
from mpstore.records.kinds import checked
from mpstore.records.names import several

_NOTHING_KNOWN = {"surveys": 0, "found": 0, "effective_surveys": 0.0} | dict.fromkeys(
    ("last_date", "chance", "chance_low", "chance_high")
)
_TRIP_RULES = {
    "hours": Number(0.01, 1_000, "hours"),
    "speed_kmh": Number(0.1, 1_000, "km/h"),
    "survey_minutes": Number(1, 10_000, "minutes"),
}


def encounter(
    database: Database,
    *targets: str,
    prior: str = "learned",
    pool: str | None = None,
    at_least: int = 1,
    each_item: bool = False,
    by: str = "site",
    level: float = DEFAULT_LEVEL,
    **filters: Unpack[Filters],
) -> list[Row]:
    """The chance that the next survey finds each target (by default, each group).

    A target is an item, a group, or codes joined by "+". Where nothing in a site's pool looked
    for a target, there is no chance to give.
    """
    checked_level(level)
    with scoped(database, by, filters) as scope:
        chosen = scope.targets(targets, each_item, None)
        stated = Prior.named(scope, prior)
        rows: list[Row] = []
        for reading in readings(scope, chosen, at_least, pool):
            rows += _rows(
                scope,
                reading,
                chosen,
                stated,
                level,
                named=len({name for word in targets for name in several(word)}),
            )
    if not any(row["by_campaign"] for row in rows):
        for row in rows:
            del row["by_campaign"]
    return in_name_order(rows)


def _rows(
    scope: Scope,
    reading: Reading,
    targets: Sequence[Target],
    prior: Prior,
    level: float,
    named: int,
) -> Iterator[Row]:
    """The first `named` targets were asked for, and get a row even where nothing is known."""
    sightings = reading.sightings
    informed = sightings.informed | reading.reference.sightings.informed
    cells: dict[tuple[int, int], Row] = {}
    if informed.any():
        of_sites = sightings.last_days()
        last_days = np.array([of_sites[place.sites].max(axis=0) for place in reading.places])
        evidence, posterior = reading.evidence, reading.posterior(prior)
        if prior.name != "learned":  # only it ages the surveys
            evidence = type(evidence)(*[evidence.found, evidence.surveys] * 2)
        for n, column, cell in chance_cells(evidence, last_days, posterior, informed, level):
            cells[n, column] = cell
    campaigns = _by_campaign(scope, reading)
    for n, place in enumerate(reading.places):
        for column, target in enumerate(targets):
            if cell := cells.get((n, column), _NOTHING_KNOWN if column < named else {}):
                more = {"prior": prior.name, "by_campaign": campaigns.get((n, column))}
                yield place.row(target, cell | more)


def _by_campaign(scope: Scope, reading: Reading) -> dict[tuple[int, int], str]:
    """Each place's tally of each target in each campaign, as "spring: 2 of 5; autumn: 0 of 3"."""
    sightings = reading.sightings
    names = lookup.by_column(scope.connection, schema.campaigns, "id", "name")
    tallies: dict[tuple[int, int], list[str]] = {}
    for campaign_id in np.unique(sightings.campaign_id[sightings.campaign_id > 0]).tolist():
        evidence = sightings.evidence(sightings.campaign_id == campaign_id)
        found, surveys = reading.by_place(evidence.found), reading.by_place(evidence.surveys)
        for n, column in np.argwhere(surveys).tolist():
            tally = f"{names[campaign_id]}: {found[n, column]:.0f} of {surveys[n, column]:.0f}"
            tallies.setdefault((n, column), []).append(tally)
    return {cell: "; ".join(of_cell) for cell, of_cell in tallies.items()}


def where(
    database: Database,
    target: str,
    *,
    start: str | tuple[float, float],
    hours: float = 3,
    speed_kmh: float = 30,
    survey_minutes: float = 45,
    round_trip: bool = False,
    prior: str = "learned",
    pool: str | None = None,
    at_least: int = 1,
    **filters: Unpack[Filters],
) -> list[Row]:
    """The beaches to survey, in order, for the best chance of finding the target in the time.

    `start` is a site, or a latitude and a longitude. Distances are straight lines.
    """
    stated = {"hours": hours, "speed_kmh": speed_kmh, "survey_minutes": survey_minutes}
    hours, speed_kmh, survey_minutes = (checked(n, v, dict(_TRIP_RULES)) for n, v in stated.items())
    origin = _position(database, start)
    chances = encounter(database, target, prior=prior, pool=pool, at_least=at_least, **filters)
    known = [row for row in chances if row["chance"] is not None]
    if not known:
        raise Refusal(f"No survey has looked for {target}, so no beach is better than another.")
    sites = [row for row in known if row["latitude"] is not None]
    if not sites:
        raise Refusal("The sites have no positions. Add them with `mpstore import sites`.")
    chance, latitude, longitude = (
        np.array([row[name] for row in sites]) for name in ("chance", "latitude", "longitude")
    )
    trip = best_trip(
        chance,
        latitude,
        longitude,
        origin,
        speed_kmh=speed_kmh,
        survey_minutes=survey_minutes,
        minutes=60 * hours,
        round_trip=round_trip,
    )
    return [
        {
            "stop": order,
            **{name: sites[stop.site][name] for name in ("site", "target", "chance")},
            **{name: float(value) for name, value in stop._asdict().items() if name != "site"},
            "overall_chance": float(trip.chance),
            "trip_km": float(trip.km),
            "trip_minutes": float(trip.minutes),
            "proven_best": bool(trip.exact),
            "sites_without_position": len(known) - len(sites),
            **{name: sites[stop.site][name] for name in ("region", "latitude", "longitude")},
        }
        for order, stop in enumerate(trip.stops, 1)
    ]


def _position(database: Database, start: str | tuple[float, float]) -> tuple[float, float]:
    try:
        north, east = map(float, start.split(",") if isinstance(start, str) else start)
    except ValueError:
        with database.reading() as connection:
            site = lookup.site(connection, str(start))
        if site["latitude"] is None:
            raise Refusal(f"{site['name']} has no position. Start from LAT,LON.") from None
        north, east = site["latitude"], site["longitude"]
    return checked("latitude", north), checked("longitude", east)

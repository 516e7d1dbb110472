"""The chance that a survey finds a target, and the trip with the best chance."""

from collections.abc import Iterator, Sequence
from typing import Unpack

import numpy as np
import sqlalchemy as sa

from mpstore.analysis.route import best_trip
from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.columns import Answers
from mpstore.answers.litter import Encounter, TripStop
from mpstore.database import lookup, schema
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.posteriors.encounter import Figures, chance_cells
from mpstore.queries.left_out import LeftOut
from mpstore.queries.places import checked_level, in_name_order
from mpstore.queries.priors import Prior, Reading, readings
from mpstore.queries.scope import Filters, Scope
from mpstore.records.fields import Number, Rule
from mpstore.records.kinds import checked
from mpstore.records.names import several

_NOTHING_KNOWN: Figures = (0, 0, 0.0, None, None)
_TRIP_RULES: dict[str, Rule] = {
    "hours": Number(0.01, 1_000, "hours"),
    "speed_kmh": Number(0.1, 1_000, "km/h"),
    "survey_minutes": Number(1, 10_000, "minutes"),
}


def encounter(
    connection: sa.Connection,
    *targets: str,
    prior: str = "learned",
    pool: str | None = None,
    at_least: int = 1,
    each_item: bool = False,
    by: str = "site",
    level: float = DEFAULT_LEVEL,
    **filters: Unpack[Filters],
) -> Answers[Encounter]:
    """The chance that the next survey finds each target (by default, each group).

    A target is an item, a group, or codes joined by "+". Where nothing in a site's pool looked
    for a target, there is no chance to give.
    """
    checked_level(level)
    scope = Scope(connection, by, filters)
    chosen = scope.targets(targets, each_item, None)
    stated = Prior.named(scope, prior)
    named = len({name for word in targets for name in several(word)})
    rows: list[Encounter] = []
    left_out = LeftOut(chosen[:named], per_100m=False)
    for reading in readings(scope, chosen, at_least, pool):
        rows += _rows(scope, reading, chosen, stated, level, named)
        surveys = reading.pool.surveys
        left_out.add(surveys, reading.areas, surveys.counts(chosen[:named])[1])
    unused = [] if any(row.by_campaign for row in rows) else ["by_campaign"]
    answer = Answers(Encounter, in_name_order(rows), by=by, without=unused)
    answer.remarks += left_out.remarks()
    return answer


def _rows(
    scope: Scope,
    reading: Reading,
    targets: Sequence[Target],
    prior: Prior,
    level: float,
    named: int,
) -> Iterator[Encounter]:
    """The first `named` targets were asked for, and get a row even where nothing is known."""
    sightings = reading.sightings
    informed = sightings.informed | reading.reference.sightings.informed
    cells: dict[tuple[int, int], Figures] = {}
    if informed.any():
        of_sites = sightings.last_days()
        last_days = np.array([of_sites[area.sites].max(axis=0) for area in reading.areas])
        evidence, posterior = reading.evidence, reading.posterior(prior)
        if prior.name != "learned":  # only it ages the surveys
            evidence = type(evidence)(*[evidence.found, evidence.surveys] * 2)
        cells = chance_cells(evidence, last_days, posterior, informed, level)
    campaigns = _by_campaign(scope, reading)
    for n, (place, _) in enumerate(reading.areas):
        for column, target in enumerate(targets):
            figures = cells.get((n, column), _NOTHING_KNOWN if column < named else None)
            if figures:
                tallies = campaigns.get((n, column))
                yield Encounter(
                    place, target.name, target.description, *figures, prior.name, tallies
                )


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
    connection: sa.Connection,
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
) -> Answers[TripStop]:
    """The beaches to survey, in order, for the best chance of finding the target in the time.

    `start` is a site, or a latitude and a longitude. Distances are straight lines.
    """
    stated = {"hours": hours, "speed_kmh": speed_kmh, "survey_minutes": survey_minutes}
    hours, speed_kmh, survey_minutes = (checked(n, v, _TRIP_RULES) for n, v in stated.items())
    origin = _position(connection, start)
    chances = encounter(connection, target, prior=prior, pool=pool, at_least=at_least, **filters)
    known = {row.place: row.chance.point for row in chances if row.chance}
    if not known:
        raise Refusal(f"No survey has looked for {target}, so no beach is better than another.")
    sites = [place for place in known if place.latitude is not None]
    if not sites:
        raise Refusal("The sites have no positions. Add them with `mpstore import sites`.")
    trip = best_trip(
        np.array([known[site] for site in sites]),
        np.array([site.latitude for site in sites]),
        np.array([site.longitude for site in sites]),
        origin,
        speed_kmh=speed_kmh,
        survey_minutes=survey_minutes,
        minutes=60 * hours,
        round_trip=round_trip,
    )
    stops = (
        TripStop(
            stop=order,
            place=sites[stop.site],
            target=chances[0].target,
            chance=known[sites[stop.site]],
            km=float(stop.km),
            travel_minutes=float(stop.travel_minutes),
            arrive_minute=float(stop.arrive_minute),
            leave_minute=float(stop.leave_minute),
            chance_so_far=float(stop.chance_so_far),
            overall_chance=float(trip.chance),
            trip_km=float(trip.km),
            trip_minutes=float(trip.minutes),
            proven_best=bool(trip.exact),
            sites_without_position=len(known) - len(sites),
        )
        for order, stop in enumerate(trip.stops, 1)
    )
    return Answers(TripStop, stops)


def _position(connection: sa.Connection, start: str | tuple[float, float]) -> tuple[float, float]:
    try:
        north, east = map(float, start.split(",") if isinstance(start, str) else start)
    except ValueError:
        site = lookup.site(connection, str(start))
        if site["latitude"] is None:
            raise Refusal(f"{site['name']} has no position. Start from LAT,LON.") from None
        north, east = site["latitude"], site["longitude"]
    return checked("latitude", north), checked("longitude", east)

"""Trips over made-up sites."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mpstore.analysis import route
from mpstore.analysis.route import best_trip, distance_km

START = (46.2, 6.1)


def scatter(seed, sites, degrees):
    random = np.random.default_rng(seed)
    latitude, longitude = np.array(START)[:, None] + random.uniform(-degrees, degrees, (2, sites))
    return random.uniform(0, 0.3, sites), latitude, longitude


def plan(chance, latitude, longitude, minutes=180, round_trip=True):
    return best_trip(
        chance,
        latitude,
        longitude,
        START,
        speed_kmh=15,
        survey_minutes=30,
        minutes=minutes,
        round_trip=round_trip,
    )


def minutes_of(order, latitude, longitude, round_trip):
    path = np.array([START, *((latitude[i], longitude[i]) for i in order), *[START] * round_trip])
    return 4 * distance_km(*path[:-1].T, *path[1:].T).sum() + 30 * len(order)


def test_distances_on_the_globe():
    assert distance_km(0, 0, 90, 0) == pytest.approx(10_007.6, abs=0.1)
    assert distance_km(0, 179.5, 0, -179.5) == pytest.approx(111.2, abs=0.1)
    assert distance_km(60, 0, 60, 180) == pytest.approx(10_007.6 * 2 / 3, abs=0.1)


@given(st.integers(0, 10**6), st.integers(0, 6), st.integers(20, 330), st.booleans(), st.booleans())
def test_the_trip_is_the_best_of_all_and_then_the_quickest(seed, sites, minutes, back, tied):
    chance, latitude, longitude = scatter(seed, sites, 0.06)
    chance = chance.round(1) if tied else chance
    trips = [
        (-round(1 - np.prod(1 - chance[list(order)]), 12), time)
        for stops in range(sites + 1)
        for order in itertools.permutations(range(sites), stops)
        if (time := minutes_of(order, latitude, longitude, back)) <= minutes
    ]
    trip = plan(chance, latitude, longitude, minutes, back)
    order = [stop.site for stop in trip.stops]
    assert trip.exact
    assert (-trip.chance, trip.minutes) == pytest.approx(min(trips))
    assert trip.minutes == pytest.approx(minutes_of(order, latitude, longitude, back))
    assert trip.minutes == pytest.approx(4 * trip.km + 30 * len(order))


def test_a_site_without_a_position_is_left_out_and_time_may_be_used_to_the_minute():
    latitude, longitude = np.array([np.nan, 46.2, 46.2]), np.array([np.nan, 6.1, 6.1])
    trip = plan(np.array([0.9, 0.5, 0.2]), latitude, longitude, minutes=60)
    assert sorted(stop.site for stop in trip.stops) == [1, 2]
    assert [(stop.arrive_minute, stop.leave_minute) for stop in trip.stops] == [(0, 30), (30, 60)]
    assert trip.chance == pytest.approx(0.6)


def test_a_certain_find():
    assert plan(np.array([0.5, 1.0]), np.full(2, 46.2), np.full(2, 6.1), minutes=30).chance == 1


def test_three_hours_among_1000_sites_are_planned_exactly():
    trip = plan(*scatter(1, 1000, 0.15))
    assert trip.exact
    assert len(trip.stops) == 5


def test_a_search_cut_short_says_so_and_comes_close(monkeypatch):
    chance, latitude, longitude = scatter(2, 25, 0.08)
    best = plan(chance, latitude, longitude, minutes=400)
    monkeypatch.setattr(route, "_EFFORTS", (5_000,))
    rough = plan(chance, latitude, longitude, minutes=400)
    assert best.exact
    assert not rough.exact
    assert 0.97 * best.chance < rough.chance <= best.chance + 1e-12
    assert minutes_of([stop.site for stop in rough.stops], latitude, longitude, True) <= 400


def test_leaving_sites_unconsidered_is_not_exact(monkeypatch):
    monkeypatch.setattr(route, "MOST_SITES", 3)
    assert not plan(*scatter(3, 6, 0.02)).exact


@pytest.mark.parametrize("minutes", [0, -5, np.nan, np.inf])
def test_an_impossible_time_is_refused(minutes):
    with pytest.raises(ValueError, match="above 0"):
        plan(*scatter(1, 3, 0.1), minutes=minutes)

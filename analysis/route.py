"""The trip with the best chance of finding a target, in the time available.

Sites are taken to be independent, so a trip's chance rises with the sum of its sites' values,
−log(1 − chance): the orienteering problem. Trips grow a stop at a time. Of those over the same
sites to the same last one only the quickest is kept, and none that cannot match the best so far.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mpstore.analysis.types import Bools, Floats, Ints

EARTH_RADIUS_KM = 6371.0088
MOST_SITES = 2_000  # of more within reach, only those with the best chances are considered

# Extensions of a trip by a site that one search may try: a quick one, then a thorough one.
_EFFORTS = (200_000, 20_000_000)
_MOST_AT_ONCE = 2_000_000
_TOLERANCE = 1e-9


class Stop(NamedTuple):
    site: int  # its place in the arrays given
    km: float  # in a straight line from the stop before
    travel_minutes: float
    arrive_minute: float
    leave_minute: float
    chance_so_far: float


@dataclass(frozen=True)
class Trip:
    stops: tuple[Stop, ...]  # empty when no site is within reach
    chance: float  # that at least one of the surveys finds the target
    return_km: float
    km: float
    minutes: float
    exact: bool  # False when there were too many trips to rule out a better chance


def distance_km(lat1: Floats, lon1: Floats, lat2: Floats, lon2: Floats) -> Floats:
    """Along a great circle, between positions in degrees."""
    north, east = np.radians(lat2 - lat1), np.radians(lon2 - lon1)
    narrowing = np.cos(np.radians(lat1)) * np.cos(np.radians(lat2))
    haversine = np.sin(north / 2) ** 2 + narrowing * np.sin(east / 2) ** 2
    return np.asarray(2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(np.clip(haversine, 0, 1))))


def best_trip(
    chance: Floats,
    latitude: Floats,
    longitude: Floats,
    start: tuple[float, float],
    *,
    speed_kmh: float,
    survey_minutes: float,
    minutes: float,
    round_trip: bool,
) -> Trip:
    """The sites to survey, in order, from `start` (latitude, longitude).

    Of equally good trips it takes the quickest found. A site whose position is NaN is left out.
    """
    if not all(0 < value < np.inf for value in (speed_kmh, survey_minutes, minutes)):
        raise ValueError("the speed, a survey's minutes and the time available must be above 0")
    pace = 60 / speed_kmh
    out = distance_km(np.array(start[0]), np.array(start[1]), latitude, longitude)
    back = out * round_trip
    within_reach = (out + back) * pace + survey_minutes <= minutes + _TOLERANCE
    sites = np.flatnonzero(within_reach & (chance > 0))
    all_considered = len(sites) <= MOST_SITES
    sites = sites[np.argsort(-chance[sites], kind="stable")[:MOST_SITES]]
    lat, lon = latitude[sites], longitude[sites]
    km = np.vstack([distance_km(lat[:, None], lon[:, None], lat, lon), out[sites]])
    value = -np.log(np.maximum(1 - chance[sites], np.finfo(float).eps))
    search = _Search(value, km * pace, back[sites] * pace, survey_minutes, minutes)
    for effort in _EFFORTS:
        missed_gain = search.run(effort)
        if missed_gain < -_TOLERANCE:
            break
    exact = all_considered and missed_gain <= _TOLERANCE

    stops, here, clock, missed = [], -1, 0.0, 1.0
    for there in search.best_order:
        leg = float(km[here, there])
        arrive = clock + leg * pace
        here, clock = there, arrive + survey_minutes
        missed *= 1 - float(chance[sites[there]])
        stops.append(Stop(int(sites[there]), leg, leg * pace, arrive, clock, 1 - missed))
    return_km = float(back[sites[here]]) if stops else 0.0
    total_km = sum(stop.km for stop in stops) + return_km
    return Trip(tuple(stops), 1 - missed, return_km, total_km, clock + return_km * pace, exact)


class _Trips(NamedTuple):
    """Trips with equally many stops, each as a shorter trip and one more site."""

    parent: Ints
    last: Ints
    clock: Floats
    value: Floats
    ceiling: Floats  # no continuation is worth more

    def take(self, which: Ints | Bools) -> _Trips:
        return _Trips._make(part[which] for part in self)


class _Search:
    """Sites come best first. The last row of `travel` is from the start. Times are minutes."""

    def __init__(
        self, value: Floats, travel: Floats, back: Floats, survey: float, minutes: float
    ) -> None:
        self._value, self._travel, self._back = value, travel, back
        self._survey, self._minutes = survey, minutes + _TOLERANCE
        self._best_value, self._best_minutes = 0.0, 0.0
        self.best_order: list[int] = []

    def run(self, effort: int) -> float:
        """Improve on the best trip. Returns the most by which a trip not tried could beat it."""
        sites = len(self._value)
        most_stops = int(min(sites, self._minutes / self._survey))
        orders = np.empty((1, 0), dtype=np.int64)
        visited = np.zeros((1, sites), dtype=bool)
        trips = _Trips(np.array([0]), np.array([-1]), np.zeros(1), np.zeros(1), np.zeros(1))
        best_dropped = -np.inf
        for stops in range(most_stops):
            effort -= visited.size
            trips = self._extend(trips, visited)
            if not len(trips.last):
                break
            self._note_best(trips, orders)
            trips = trips.take(trips.ceiling >= self._best_value - _TOLERANCE)
            trips = _quickest_of_each(trips, visited)
            width = max(1, min(effort // max(1, most_stops - stops - 1), _MOST_AT_ONCE) // sites)
            if len(trips.last) > width:
                ranked = np.argpartition(-self._promise(trips), width)
                best_dropped = max(best_dropped, trips.ceiling[ranked[width:]].max())
                trips = trips.take(ranked[:width])
            orders = np.column_stack([orders[trips.parent], trips.last])
            visited = visited[trips.parent]
            visited[np.arange(len(visited)), trips.last] = True
        return float(best_dropped - self._best_value)

    def _extend(self, trips: _Trips, visited: Bools) -> _Trips:
        clock = trips.clock[:, None] + self._travel[trips.last] + self._survey
        spare = self._minutes - clock - self._back
        parent, site = np.nonzero(~visited & (spare >= 0))
        # At best, the spare time goes on surveying the best sites still open, with no travel.
        choices = np.bincount(parent, minlength=len(visited))
        rank = np.arange(len(parent)) - (choices.cumsum() - choices)[parent]
        top = np.zeros((len(visited), visited.shape[1] + 1))
        top[parent, rank + 1] = self._value[site]
        top = top.cumsum(axis=1)
        further = np.minimum(spare[parent, site] / self._survey, choices[parent] - 1).astype(int)
        gain = np.minimum(top[parent, further + 1], top[parent, further] + self._value[site])
        before = trips.value[parent]
        return _Trips(parent, site, clock[parent, site], before + self._value[site], before + gain)

    def _note_best(self, trips: _Trips, orders: Ints) -> None:
        minutes = trips.clock + self._back[trips.last]
        best = np.where(trips.value >= trips.value.max() - _TOLERANCE, minutes, np.inf).argmin()
        gain = trips.value[best] - self._best_value
        if gain > _TOLERANCE or (gain > -_TOLERANCE and minutes[best] < self._best_minutes):
            self._best_value, self._best_minutes = trips.value[best], minutes[best]
            self.best_order = [*orders[trips.parent[best]].tolist(), int(trips.last[best])]

    def _promise(self, trips: _Trips) -> Floats:
        """A trip's value, if its spare time paid as well as the best trip's time does."""
        spare = self._minutes - trips.clock - self._back[trips.last]
        hoped = trips.value + spare * self._best_value / self._best_minutes
        return np.minimum(hoped, trips.ceiling)


def _quickest_of_each(trips: _Trips, visited: Bools) -> _Trips:
    """One trip for each set of sites and last stop."""
    packed = np.packbits(visited, axis=1)
    sets = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)[1]
    kind = sets[trips.parent] * visited.shape[1] + trips.last
    quickest = np.full(visited.size, np.inf)
    np.minimum.at(quickest, kind, trips.clock)
    winners = np.flatnonzero(trips.clock == quickest[kind])
    return trips.take(winners[np.unique(kind[winners], return_index=True)[1]])

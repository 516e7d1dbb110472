"""When a beach is usually surveyed, and how far behind that it is on a given day."""

import datetime as dt
import statistics
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mpstore.queries.labels import season

OVERDUE, MISSED, DUE = "overdue", "season missed", "due"
_SEASONS = 4
# A rhythm is the recent one: that of so many gaps, and the seasons of so many years.
_GAPS, _YEARS = 8, 4
# Surveys wait for tides and volunteers, so a gap must pass this multiple of the usual one.
_LATE = 1.25
_LAPSED_DAYS, _LAPSED_GAPS = 730, 3


def _season_number(day: dt.date) -> int:
    """Seasons counted on through the years. December begins the next year's first."""
    return (12 * day.year + day.month) // 3


class Rhythm:
    """From a beach's distinct survey days, in order. There is at least one."""

    def __init__(self, days: Sequence[dt.date], latitude: float | None) -> None:
        self.last, self._latitude = days[-1], latitude
        gaps = [(later - earlier).days for earlier, later in pairwise(days[-_GAPS - 1 :])]
        self.days_apart = round(statistics.median(gaps)) if len(gaps) > 1 else None
        self._surveyed = set(map(_season_number, days))
        end = _season_number(self.last) + 1
        recent = range(max(_season_number(days[0]), end - _YEARS * _SEASONS), end)
        kept = {
            n % _SEASONS: statistics.fmean(m in self._surveyed for m in recent[at::_SEASONS])
            for at, n in enumerate(recent[:_SEASONS] if gaps else ())
        }
        self._usual = {part for part, share in kept.items() if share >= 0.5}
        # One season skipped once is a miss, and not yet a habit.
        if len(self._usual) == _SEASONS - 1 and len(recent) < 2 * _SEASONS:
            self._usual = set(kept)
        self._resting = kept.keys() - self._usual

    def has_lapsed(self, day: dt.date) -> bool:
        return (day - self.last).days > max(_LAPSED_DAYS, _LAPSED_GAPS * (self.days_apart or 0))

    def lateness(self, day: dt.date) -> float:
        """The wait so far, in usual gaps."""
        return (day - self.last).days / self.days_apart if self.days_apart else 0.0

    def needs(self, day: dt.date) -> Iterator[tuple[str, str]]:
        """Each need that holds, with its words, the most pressing first."""
        now = _season_number(day)
        since = range(_season_number(self.last) + 1, now + 1)
        missed = [n for n in since[:-1] if n % _SEASONS in self._usual]
        # A beach that is surveyed weekly each summer is not late for having waited out the winter.
        rested = not missed and any(n % _SEASONS in self._resting for n in since)
        if self.lateness(day) > _LATE and not rested:
            wait = (day - self.last).days
            yield OVERDUE, f"overdue: {wait:,} days against its usual {self.days_apart:,}"
        due = bool(since) and now % _SEASONS in self._usual
        # An older gap can be made up for only when its season comes round.
        a_year_ago = now - _SEASONS
        if due and not missed and min(self._surveyed) < a_year_ago not in self._surveyed:
            missed = [a_year_ago]
        if missed:
            names = " and ".join(map(self._name, missed[:2]))
            if len(missed) > 2:
                names = f"{len(missed)} seasons from {self._name(missed[0])}"
            yield MISSED, f"missed {names}"
        if due:
            yield DUE, f"due this {season(day, self._latitude)}"

    def _name(self, number: int) -> str:
        year, part = divmod(number, _SEASONS)
        name = season(dt.date(year, 3 * part + 1, 1), self._latitude)
        return f"{name} {year}" if part else f"{name} {year - 1}/{year % 100:02}"

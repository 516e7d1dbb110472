"""Which of a region's beaches to survey next."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import sqlalchemy as sa

from mpstore.analysis.threshold import LEAST_SURVEYS, period_start
from mpstore.answers.columns import Answers
from mpstore.answers.programmes import DueSurvey
from mpstore.database import lookup
from mpstore.database.comparable import CLEAN_UPS
from mpstore.posteriors.pools import Pool
from mpstore.queries.rhythm import DUE, MISSED, OVERDUE, Rhythm
from mpstore.queries.scope import AmountFilters, Scope, site_place
from mpstore.records.fields import as_date
from mpstore.records.kinds import checked
from mpstore.records.names import name_key
from mpstore.records.words import counted

THRESHOLD, NEVER, LAPSED = "threshold", "never surveyed", "lapsed"
_ORDER = (OVERDUE, MISSED, DUE, THRESHOLD, NEVER, LAPSED)
_STALE_DAYS = 365


def due_surveys(
    connection: sa.Connection,
    region: str,
    *,
    on: dt.date | str | None = None,
    include: str | Iterable[str] | None = None,
) -> Answers[DueSurvey]:
    """The beaches that have a reason to be surveyed on a day, the most pressing first."""
    day = checked("on", on, {"on": as_date}) or dt.date.today()
    scope = Scope(connection, "all", AmountFilters(region=region, until=day, include=include))
    [(pool, [(whole, _)])] = scope.pools(whole=False)
    rhythms = _rhythms(pool, CLEAN_UPS in scope.selection.include)
    # Lapses are judged from the last record, as a store may simply be behind with its imports.
    latest = max((rhythm.last for rhythm in rhythms.values()), default=day)
    tops = [row["path"] for row in lookup.regions_called(connection, region)]
    regions = [[whole.name, *_parts(site["region"], tops)] for site in pool.sites]
    lacking = _lacking(scope, pool, [list(dict.fromkeys(own)) for own in regions], day)

    ranked = []
    for n, site in enumerate(pool.sites):
        rhythm = rhythms.get(n)
        if rhythm is None:
            needs = {NEVER: "never surveyed"} if n in lacking else {}
        elif rhythm.has_lapsed(latest):
            needs = {LAPSED: f"lapsed: not surveyed since {rhythm.last.year}"}
        else:
            needs = dict(rhythm.needs(day))
        if n in lacking:
            needs[THRESHOLD] = lacking[n]
        if needs:
            need, last, apart = next(iter(needs)), None, None
            if rhythm:
                last, apart = rhythm.last, rhythm.days_apart
            row = DueSurvey(site_place(site), 0, need, last, apart, "; ".join(needs.values()))
            ranked.append(((_ORDER.index(need), _wait(need, rhythm, day)), row))
    ranked.sort(key=lambda pair: (pair[0], name_key(pair[1].place.name)))
    answer = Answers(DueSurvey, (replace(row, rank=n) for n, (_, row) in enumerate(ranked, 1)))
    if (day - latest).days > _STALE_DAYS:
        answer.remarks.append(
            f"The last survey here was on {latest}, over a year before {day}. Import any newer"
            f" ones, or see how things stood then with --on {latest}."
        )
    return answer


def _wait(need: str, rhythm: Rhythm | None, day: dt.date) -> float:
    """The longest wait comes first, except that the beach last given up is the first to revive."""
    if rhythm is None:
        return 0
    days = (day - rhythm.last).days
    return -rhythm.lateness(day) if need == OVERDUE else days if need == LAPSED else -days


def _rhythms(pool: Pool, with_clean_ups: bool) -> dict[int, Rhythm]:
    rhythms = {}
    for site, own in pool.surveys.by_site().items():
        rows = pool.surveys.rows[own]
        if days := {row["date"] for row in rows if with_clean_ups or row["event"] != "clean-up"}:
            rhythms[site] = Rhythm(sorted(days), pool.sites[site]["latitude"])
    return rhythms


def _parts(path: str, tops: list[str]) -> Iterator[str]:
    """The regions that hold a site, from the one that was asked for downwards."""
    names = path.split("/")
    paths = ("/".join(names[: depth + 1]) for depth in range(len(names)))
    return (one for one in paths if any(lookup.is_within(one, top) for top in tops))


def _lacking(scope: Scope, pool: Pool, regions: list[list[str]], day: dt.date) -> dict[int, str]:
    """By site, what its widest region lacks that `assess` would find short, up to that day."""
    surveys = pool.surveys
    looked = surveys.counts_of(scope.vocabulary.target("macro"))[1]
    used = looked & surveys.measured & (surveys.day >= period_start(day).toordinal())
    held = Counter(name for site in surveys.site[used].tolist() for name in regions[site])
    lacking = {}
    for site, names in enumerate(regions):
        if name := next((name for name in names if held[name] < LEAST_SURVEYS), None):
            number = counted(LEAST_SURVEYS - held[name], "survey")
            lacking[site] = f"{name} lacks {number} for the threshold's {LEAST_SURVEYS}"
    return lacking

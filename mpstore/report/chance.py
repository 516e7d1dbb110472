"""The chance of a find: for targets that were asked for, or that some sites have no counts of."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mpstore.analysis.encounter import LEAST_AGE_WEIGHT
from mpstore.analysis.pool import LOG_STRENGTH_CENTRE, LOG_STRENGTH_SD
from mpstore.answers.litter import Encounter
from mpstore.answers.parts import Placed, grouped_by
from mpstore.database import schema
from mpstore.output.sentences import listed, percent, percent_between
from mpstore.pictures import ranking
from mpstore.pictures.bars import chance_bars
from mpstore.pictures.naming import target_name
from mpstore.pictures.site_map import chance_layer
from mpstore.queries.encounter import encounter
from mpstore.records.words import counted
from mpstore.report.section import INTERVALS, Section, share, table
from mpstore.report.sites import maps
from mpstore.report.subject import Subject

_MOST_UNASKED = 12
_MOST_DRAWN = 2
_MOST_POOLS = 3


def section(subject: Subject) -> Section:
    result = Section("The chance of a find")
    chances = _chances(subject)
    asked = (target_name(subject.vocabulary, target) for target in subject.targets)
    if unsought := [name for name in asked if name not in chances]:
        result.findings.append(f"No survey here gives a count of {listed(unsought)}.")
    kept = sum("until" in row for row in subject.uncounted)
    if tallies := len(subject.rows_of(schema.tallies, "id", dated=False)) - kept:
        result.scope.append(
            f"Left out, as they cannot be cut at a date: {counted(tallies, 'tally')}."
        )
    if not chances:
        return result
    for target, rows in chances.items():
        result.findings += _findings(target, rows)
    caption = (
        "The chance that the next survey finds at least one, with its 90% interval. A site with few"
        " surveys leans on the others."
    )
    if subject.site:
        rows = [row for rows in chances.values() for row in rows]
        result.figures += [(ranking.chance(rows), caption)] if len(rows) > 1 else []
        lines = [{"Kind": row.target, **_line(row)} for row in rows]
        result.tables.append(table("The chance of a find", lines, INTERVALS, "encounter"))
    else:
        for rows in list(chances.values())[:_MOST_DRAWN]:
            result.figures += [(ranking.chance(rows), caption), *maps(subject, chance_layer(rows))]
        for target, rows in chances.items():
            rows.sort(key=lambda row: -row.chance.point if row.chance else 0)
            lines = [{"Site": row.place.name, **_line(row)} for row in rows]
            title = f"The chance of finding {target}"
            result.appendix.append(table(title, lines, INTERVALS, "encounter"))
    if subject.uncounted and not subject.surveys:
        result.next_steps.append(
            "Count the items and measure the beach, to get amounts and trends as well."
        )
    result.methods += _methods(subject)
    return result


def _pool(row: Placed) -> str:
    return (row.place.region or "").split("/")[0]


def _chances(subject: Subject) -> dict[str, list[Encounter]]:
    """A target that was not asked for is shown in the pools where it was not counted."""
    vocabulary = subject.vocabulary
    pools = {row.place.name: _pool(row) for row in subject.every_site}
    uncounted: dict[str, set[str]] = {}
    for row in subject.uncounted:
        target = vocabulary.of_record(row).name
        uncounted.setdefault(target, set()).add(pools[subject.name_of(row["site"])])
    asked = [target.name for target in subject.targets]
    if not (targets := [*asked, *list(uncounted)[:_MOST_UNASKED]]):
        return {}
    names = {name: target_name(vocabulary, vocabulary.target(name)) for name in targets}
    # Old surveys already weigh less, and a tally cannot be cut: so only stated dates apply.
    rows = (
        replace(row, target=names[row.target])
        for row in subject.named(encounter(subject.connection, *targets, **subject.stated))
        if row.surveys and (row.target in asked or _pool(row) in uncounted.get(row.target, ()))
    )
    return grouped_by(rows, lambda row: row.target)


def _line(row: Encounter) -> dict[str, object]:
    return {
        "Chance": share(row.chance),
        "Found in": row.found,
        "Surveys": row.surveys,
        "Latest": row.last_date,
    }


def _findings(target: str, rows: Sequence[Encounter]) -> Iterator[str]:
    """A few pools are told apart, as they share no evidence."""
    pools = grouped_by(rows, _pool)
    if len(pools) <= _MOST_POOLS and all(pools):
        yield from (f"{pool}: {_sentence(target, own)}" for pool, own in pools.items())
    else:
        yield _sentence(target, rows)


def _sentence(target: str, rows: Sequence[Encounter]) -> str:
    found, surveys = sum(row.found for row in rows), sum(row.surveys for row in rows)
    least, most = (extreme(chance_bars(rows), key=lambda bar: bar.amount) for extreme in (min, max))
    record = f"{found:,} of {counted(surveys, 'survey')} found {target}."
    best = f"{percent(most.amount)} at {most.name} (90% interval {percent_between(most.estimate)})"
    if percent(least.amount) == percent(most.amount):
        return f"{record} With recent surveys weighing most, the next one's chance is {best}."
    return (
        f"{record} With recent surveys weighing most, the next one's chance runs from"
        f" {percent(least.amount)} at {least.name} to {best}."
    )


def _methods(subject: Subject) -> Iterator[str]:
    yield (
        "The chance that a survey finds at least one item of a kind was estimated with the"
        " Beta-binomial model of Erismann et al., made hierarchical: the sites of a top-level"
        " region share a Beta distribution whose mean (uniform prior) and strength (log strength ~"
        f" Normal(log {math.exp(LOG_STRENGTH_CENTRE):g}, {LOG_STRENGTH_SD:g}²)) were learned from"
        " them all. A survey's weight halves for each year that it is older than the region's"
        f" latest, down to {LEAST_AGE_WEIGHT:g}. Only surveys that looked for the kind count, and"
        " chances are posterior means."
    )
    if not subject.selection.since:
        yield "They use the earliest records too."
    if any("until" in row for row in subject.uncounted):
        yield "A tally stands for its site's surveys up to its date, which are not counted again."

"""A report's tables. A long one is cut, and names the command that gives the rest."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mpstore.answers.litter import Encounter
from mpstore.answers.microplastics import Abundance
from mpstore.answers.parts import Estimate
from mpstore.answers.trends import Trend
from mpstore.output import sentences
from mpstore.output.progress import step_in_brief
from mpstore.output.sentences import against_blanks, between, percent, percent_between
from mpstore.output.tables import cell, figure
from mpstore.pictures.bars import comparable_sets, method_words
from mpstore.pictures.facts import Facts
from mpstore.pictures.naming import place_name, polymer_name

MOST_ROWS = 200
_MOST_ITEMS = 20
_INTERVALS = "90% intervals are in brackets."


class Ranged(NamedTuple):
    """An estimate, with its interval."""

    point: str
    interval: str


class ReportTable(NamedTuple):
    title: str
    note: str
    numeric: dict[str, bool]  # by heading
    rows: list[list[Ranged]]
    total: int
    command: str


def _table(title: str, rows: Sequence[Mapping[str, Any]], note: str, command: str) -> ReportTable:
    shown = rows[:MOST_ROWS]
    campaigns = {row.get("Campaign") for row in rows}
    if len(campaigns) == 1 and None not in campaigns:  # said once, it leaves a phone more room
        note = f"Campaign: {campaigns.pop()}. {note}"
        shown = [{**row, "Campaign": None} for row in shown]
    numeric = {
        heading: any(isinstance(value, Ranged | int | float) for value in values)
        for heading in (shown[0] if shown else ())
        if (values := [row[heading] for row in shown if row[heading] not in (None, "")])
    }
    cells = [
        [v if isinstance(v := row[name], Ranged) else Ranged(cell(v), "") for name in numeric]
        for row in shown
    ]
    return ReportTable(title, note, numeric, cells, len(rows), command)


def _amount(estimate: Estimate | None, found: int) -> Ranged | None:
    if estimate is None:
        return None
    if not found:
        return Ranged("none found", f"below {figure(estimate.high)}" if estimate.high else "")
    return Ranged(figure(estimate.point), between(estimate))


def _share(estimate: Estimate | None) -> Ranged | None:
    return Ranged(percent(estimate.point), percent_between(estimate)) if estimate else None


def tables(facts: Facts) -> list[ReportTable]:
    every = (*_microplastics(facts), *_litter(facts), *_chances(facts), _sites(facts))
    return [table for table in every if table.rows]


def _abundances(alike: Sequence[Abundance], facts: Facts) -> ReportTable:
    rows = [
        {
            "Site": row.site,
            "Campaign": row.campaign,
            "Suspected": _amount(row.rate, row.particles),
            "Corrected for blanks": _amount(row.rates.corrected, row.particles),
            "Against blanks": against_blanks(row),
            "Confirmed plastic": _amount(row.rates.confirmed, row.particles),
            **{
                f"Suspected per {measure.unit}": _amount(row.rates.per(measure), row.particles)
                for measure in sentences.other_measures(row)
            },
            "Quadrants": row.quadrants,
            "Particles": row.particles,
        }
        for row in sorted(alike, key=lambda row: -row.rate.point)
    ]
    dirty = sentences.blanks_cautions(alike, only_dirty=True)
    notes = [_INTERVALS, *dirty, *sentences.confirmed_cautions(alike, facts.composition)]
    title = f"Microplastics per {alike[0].rates.measure.unit}{method_words(alike)}"
    return _table(title, rows, " ".join(notes), "abundance")


def _microplastics(facts: Facts) -> Iterator[ReportTable]:
    yield from (_abundances(alike, facts) for alike in comparable_sets(facts.abundance))
    rows = [
        {
            "Site": row.site,
            "Campaign": row.campaign,
            "Polymer": polymer_name(row.polymer),
            "Share": _share(row.share),
            "Identified": row.identified,
        }
        for row in facts.composition
        if row.detected
    ]
    note = f"{_INTERVALS} Polymers that were not detected are left out."
    note = " ".join([note, *sentences.share_cautions(facts.composition)])
    yield _table("Polymer shares", rows, note, "composition")
    rows = [
        {
            "Site": row.site,
            "Campaign": row.campaign,
            "Planned": row.quadrants_planned,
            "Collected": row.quadrants_collected,
            "Counted": row.quadrants_counted,
            "Identified": row.particles_identified,
            "Next": step_in_brief(row),
        }
        for row in facts.progress
        if row.step or not 0 < row.quadrants_counted == row.quadrants_collected
    ]
    note = "Planned, collected and counted are quadrants; identified are particles."
    yield _table("Campaign progress", rows, note, "campaign status")


def _litter(facts: Facts) -> Iterator[ReportTable]:
    rows: list[dict[str, object]] = [
        {
            "Place": place_name(row.place),
            "Median per 100 m": row.median_per_100m,
            "Status": row.status,
            "Surveys": row.surveys,
            "Sites": row.sites,
            "From": row.first_date,
            "To": row.last_date,
        }
        for row in facts.assessments
    ]
    yield _table("Against the EU threshold", rows, "", "assess")
    rows = [
        {
            "Site": row.place.name,
            "Group": row.target if facts.litter_groups else None,
            "Items per 100 m": _amount(row.per_100m, row.items),
            "Surveys": row.surveys,
            "Items": row.items,
        }
        for row in sorted(facts.litter + facts.litter_groups, key=lambda row: -row.per_100m.point)
    ]
    yield _table("Beach litter", rows, _INTERVALS, "litter")
    note = "In items per 100 m. P-values are one-sided."
    rows = [
        {"Place": place_name(r.place), **_trend(r)}
        for r in (*facts.trends.regions, *facts.trends.sites)
    ]
    yield _table("Trends in beach litter", rows, note, "trend")
    by_size = sorted(facts.trends.groups, key=lambda row: -row.median)
    rows = [{"Group": row.target, **_trend(row)} for row in by_size]
    yield _table("Trends by group of items", rows, note, "trend GROUP")
    rows = [
        {"Item": row.name, "Share": Ranged(percent(row.share), ""), "Counted": row.items}
        for row in facts.items[:_MOST_ITEMS]
    ]
    yield _table("The commonest items", rows, "", "litter --top 20")


def _trend(row: Trend) -> dict[str, object]:
    p = row.p_value
    return {
        "Trend": row.direction,
        "Change a year": row.slope_per_year,
        "p": None if p is None else Ranged("<0.001" if p < 0.001 else figure(p, 2), ""),
        "Median": row.median,
        "Surveys": row.surveys,
    }


def _chances(facts: Facts) -> Iterator[ReportTable]:
    def line(heading: str, name: str, row: Encounter) -> dict[str, object]:
        return {
            heading: name,
            "Chance": _share(row.chance),
            "Found in": row.found,
            "Surveys": row.surveys,
            "Latest": row.last_date,
        }

    if "site" in facts.subject:
        rows = [line("Kind", target, row) for target, [row] in facts.chances.items()]
        yield _table("The chance of a find", rows, _INTERVALS, "encounter")
        return
    for target, found in facts.chances.items():
        likeliest = sorted(found, key=lambda row: -row.chance.point if row.chance else 0)
        rows = [line("Site", row.place.name, row) for row in likeliest]
        yield _table(f"The chance of finding {target}", rows, _INTERVALS, "encounter")


def _sites(facts: Facts) -> ReportTable:
    def degrees(value: float | None) -> Ranged | None:
        return None if value is None else Ranged(f"{value:.4f}", "")

    rows = [
        {
            "Site": row.place.name,
            "Region": row.place.region,
            "Latitude": degrees(row.place.latitude),
            "Longitude": degrees(row.place.longitude),
            "Notes": excerpt(row.notes or "", 200),
        }
        for row in facts.sites
    ]
    return _table("Sites", rows, "", "site list")


def excerpt(note: str, most: int) -> str:
    return note if len(note) <= most else f"{note[:most].rstrip()}…"

"""Results in plain sentences. The commands and the report say them alike."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mpstore.output.tables import Rows, figure
from mpstore.records.polymers import NOT_PLASTIC
from mpstore.records.words import counted

type Row = Mapping[str, Any]

# Above this, counts vary far more than chance alone would make them.
_PATCHY_DISPERSION = 3
_MOST_GROUPS = 8


def percent(share: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if 0.995 <= share < 1:
        return "over 99%"
    return "under 0.1%" if 0 < share < 0.001 else f"{figure(100 * share, 2)}%"


def between(row: Row, name: str) -> str:
    return f"{figure(row[name + '_low'])} to {figure(row[name + '_high'])}"


def estimate(row: Row, name: str, found: str = "particles") -> str | None:
    """A figure with its interval, for a table. Where nothing was found there is only a limit."""
    if row.get(name) is None:
        return None
    if not row[found]:
        return f"none found, below {figure(row[f'{name}_high'])}"
    return f"{figure(row[name])} ({between(row, name)})"


def percent_between(row: Row, name: str) -> str:
    return f"{percent(row[f'{name}_low'])} to {percent(row[f'{name}_high'])}"


def abundance_sentences(row: Row) -> Iterator[str]:
    quadrants = counted(row["quadrants"], "quadrant")
    if not row["particles"]:
        yield f"None found in {quadrants}: below {figure(row['per_m2_high'])} particles per m²."
        return
    yield (
        f"{figure(row['per_m2'])} suspected particles per m² (90% interval"
        f" {between(row, 'per_m2')}), from {row['particles']:,} in {quadrants}."
    )
    for name, opening, unit in (
        ("per_kg", "By dry mass", "per kg"),
        ("corrected_per_m2", f"Corrected for {counted(row.get('blanks') or 0, 'blank')}", "per m²"),
        ("confirmed_per_m2", "Confirmed as plastic", "per m²"),
    ):
        if row.get(name) is not None:
            yield f"{opening}: {figure(row[name])} {unit} ({between(row, name)})."
    if (index := row["dispersion_index"]) is not None:
        size = f", k {figure(row['patchiness'], 2)}" if row["patchiness"] else ""
        verdict = "patchy" if index > _PATCHY_DISPERSION else "fairly even so far"
        yield f"The counts are {verdict} (variance ÷ mean {figure(index, 2)}{size})."


def composition_sentences(rows: Rows) -> Iterator[str]:
    """For one site and campaign."""
    if not rows:
        return
    seen = (
        f"{'not plastic' if row['polymer'] == NOT_PLASTIC else row['polymer']}"
        f" {percent(row['share'])} ({percent_between(row, 'share')})"
        for row in rows
        if row["detected"]
    )
    identified = counted(sum(row["identified"] for row in rows), "particle")
    yield f"Of {identified} identified: {', '.join(seen)}."
    if unseen := [row for row in rows if not row["detected"]]:
        limit = percent(max(row["share_high"] for row in unseen))
        yield f"Not detected, each below {limit}: {', '.join(row['polymer'] for row in unseen)}."


def progress_sentences(row: Row) -> Iterator[str]:
    waiting = row["quadrants_collected"] - row["quadrants_counted"]
    if row["closed"]:
        yield "The campaign is closed."
    elif row["next_step"]:
        yield from re.split(r"(?<=\.) (?=[A-Z])", f"Next: {row['next_step']}")
    elif waiting:
        yield f"{counted(waiting, 'quadrant')} collected and not counted yet."


def litter_sentence(row: Row) -> str:
    surveys = counted(row["surveys"], "survey")
    if not row["items"]:
        limit = figure(row["per_100m_high"])
        return f"{row['target']}: none in {surveys}, so below {limit} per 100 m."
    estimate = (
        f"{figure(row['per_100m'])} items per 100 m (90% interval {between(row, 'per_100m')})"
    )
    return f"{row['target']}: {estimate}, from {surveys}."


def encounter_sentence(row: Row) -> str:
    record = f"found in {row['found']:,} of {counted(row['surveys'], 'survey')}"
    chance = f"{percent(row['chance'])} ({percent_between(row, 'chance')})"
    basis = record if row["surveys"] else "not looked for here, so from the other sites"
    return f"{row['target']}: chance of finding {chance}; {basis}."


def site_sentences(results: Mapping[str, Sequence[Row]]) -> Iterator[str]:
    """What `site_results` holds, under headings."""
    for progress in results["progress"]:
        own = {
            kind: [row for row in results[kind] if row["campaign"] == progress["campaign"]]
            for kind in ("abundance", "composition")
        }
        yield f"{progress['site']}, {progress['campaign']}"
        lines = [line for row in own["abundance"] for line in abundance_sentences(row)]
        lines = lines or ["Nothing is counted yet, so there is no estimate."]
        lines += [*composition_sentences(own["composition"]), *progress_sentences(progress)]
        yield from (f"  {line}" for line in lines)
    amounts = [row for row in results.get("litter", ()) if row["target"] != "total"]
    chances = [
        row for row in results.get("encounter", ()) if row["target"] not in ("total", "macro")
    ]
    if rows := [*results.get("litter", ()), *results.get("encounter", ())]:
        yield f"{rows[0]['site']}, beach litter"
        yield from (f"  {litter_sentence(row)}" for row in amounts[:_MOST_GROUPS])
        yield from (f"  {encounter_sentence(row)}" for row in chances[:_MOST_GROUPS])
        if not amounts:
            yield "  No survey has counts and a length, so there is no amount per 100 m."
        if max(len(amounts), len(chances)) > _MOST_GROUPS:
            yield "  `mpstore litter` and `mpstore encounter` show the other groups."

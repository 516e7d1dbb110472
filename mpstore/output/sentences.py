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
# The probability from which a difference is called clear.
CLEAR = 0.95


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
        limit = row[f"{name}_high"]
        return f"none found, below {figure(limit)}" if limit else "none found"
    return f"{figure(row[name])} ({between(row, name)})"


def against_blanks(row: Row) -> str | None:
    """A few words, for samples with finds that are not clearly above their blanks."""
    above = row.get("above_blanks")
    if above is None or above >= CLEAR or not row["particles"]:
        return None
    return "blanks are dirtier" if above < 1 - CLEAR else "not clearly above"


def blanks_sentence(row: Row) -> str | None:
    if against_blanks(row) is None:
        return None
    if row["above_blanks"] < 1 - CLEAR:
        return "The blanks are dirtier than these samples, and cannot describe them."
    return (
        "The samples are not clearly above the blanks (the probability that they are is"
        f" {percent(row['above_blanks'])})."
    )


def ratio_interval(row: Row, digits: int = 3) -> str:
    """A rate less its blanks may be 0, and a ratio over it then has no upper limit."""
    low, high = row["ratio_low"], row["ratio_high"]
    return f"{figure(low, digits)} " + ("or more" if high is None else f"to {figure(high, digits)}")


def unclear_sides(row: Row) -> list[str]:
    """Those of a comparison that are not clearly above their blanks."""
    return [
        f"{row[f'{side}site']} in {row[f'{side}campaign']}"
        for side in ("", "second_")
        if row["blank_corrected"] and row[f"{side}above_blanks"] < CLEAR
    ]


def comparison_sentences(row: Row, level: float) -> Iterator[str]:
    first, second = (f"{row[f'{n}site']} in {row[f'{n}campaign']}" for n in ("", "second_"))
    unclear = unclear_sides(row)
    lower = f"The probability that it is lower is {percent(row['probability_lower'])}."
    if len(unclear) < 2 and row["ratio"] is not None:
        corrected = ", less blanks" if row["blank_corrected"] else ""
        yield (
            f"{second} has {figure(row['ratio'])} times the abundance of {first}"
            f" ({100 * level:g}% interval {ratio_interval(row)}{corrected}). {lower}"
        )
    if len(unclear) == 2:
        yield f"Neither {first} nor {second} is clearly above its blanks."
    elif unclear:
        yield f"{unclear[0]} is not clearly above its blanks."
    if unclear:
        yield (
            f"Before blanks are taken off, {second} has {figure(row['uncorrected_ratio'])} times"
            f" as much ({100 * level:g}% interval {between(row, 'uncorrected_ratio')})."
        )
    if not (row["particles"] and row["second_particles"]):
        yield "Nothing was found on one side, so only one end of that interval means anything."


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
    if caution := blanks_sentence(row):
        yield caution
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
    yield from share_cautions(rows[0])


def share_cautions(row: Row) -> Iterator[str]:
    """What a visit's shares do not cover."""
    if not row["describes_beach"]:
        yield "No quadrant is counted, so the intervals are for the particles sent, not the beach."
    if row["unidentified_part"]:
        yield (
            f"Of the particles, {percent(row['unidentified_part'])} have a shape of which none was"
            " identified, and could be anything. Identify some of each shape."
        )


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

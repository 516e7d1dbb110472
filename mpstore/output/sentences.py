"""Results in plain sentences. The commands and the report say them alike."""

import re
from collections.abc import Iterator, Sequence

from mpstore.output.tables import figure
from mpstore.records.polymers import NOT_PLASTIC
from mpstore.records.words import counted
lazy from mpstore.answers.comparisons import Comparison
lazy from mpstore.answers.litter import Encounter, Litter
lazy from mpstore.answers.microplastics import Abundance, PolymerShare, VisitStatus
lazy from mpstore.answers.parts import Estimate
lazy from mpstore.answers.site_results import SiteResults
lazy from mpstore.answers.summary import SiteSummary

# Above this, counts vary far more than chance alone would make them.
_PATCHY_DISPERSION = 3
_MOST_GROUPS = 8
BLANKS_DIRTIER = "blanks are dirtier"
# The probability from which a difference is called clear.
CLEAR = 0.95


def percent(share: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if 0.995 <= share < 1:
        return "over 99%"
    return "under 0.1%" if 0 < share < 0.001 else f"{figure(100 * share, 2)}%"


def between(estimate: Estimate) -> str:
    return f"{figure(estimate.low)} to {figure(estimate.high)}"


def percent_between(estimate: Estimate) -> str:
    return f"{percent(estimate.low)} to {percent(estimate.high)}"


def with_interval(estimate: Estimate | None, found: int | None) -> str | None:
    """For a table. Where nothing was found there is only a limit."""
    if estimate is None:
        return None
    if not found:
        return f"none found, below {figure(estimate.high)}" if estimate.high else "none found"
    return f"{figure(estimate.point)} ({between(estimate)})"


def against_blanks(row: Abundance | SiteSummary) -> str | None:
    """A few words, for samples with finds that are not clearly above their blanks."""
    if row.above_blanks is None or row.above_blanks >= CLEAR or not row.particles:
        return None
    return BLANKS_DIRTIER if row.above_blanks < 1 - CLEAR else "not clearly above"


def blanks_sentence(row: Abundance) -> str | None:
    if row.above_blanks is None or against_blanks(row) is None:
        return None
    if against_blanks(row) == BLANKS_DIRTIER:
        return "The blanks are dirtier than these samples, and cannot describe them."
    return (
        "The samples are not clearly above the blanks (the probability that they are is"
        f" {percent(row.above_blanks)})."
    )


def ratio_interval(ratio: Estimate[float | None], digits: int = 3) -> str:
    """A rate less its blanks may be 0, and a ratio over it then has no upper limit."""
    upper = "or more" if ratio.high is None else f"to {figure(ratio.high, digits)}"
    return f"{figure(ratio.low or 0, digits)} {upper}"


def _sides(row: Comparison) -> tuple[str, str]:
    return f"{row.site} in {row.campaign}", f"{row.second_site} in {row.second_campaign}"


def unclear_sides(row: Comparison) -> list[str]:
    """Those of a comparison that are not clearly above their blanks."""
    sides = zip(_sides(row), (row.above_blanks, row.second_above_blanks), strict=True)
    return [side for side, above in sides if above is not None and above < CLEAR]


def comparison_sentences(row: Comparison, level: float) -> Iterator[str]:
    first, second = _sides(row)
    unclear = unclear_sides(row)
    lower = f"The probability that it is lower is {percent(row.probability_lower)}."
    if len(unclear) < 2 and row.ratio.point is not None:
        corrected = ", less blanks" if row.blank_corrected else ""
        yield (
            f"{second} has {figure(row.ratio.point)} times the abundance of {first}"
            f" ({100 * level:g}% interval {ratio_interval(row.ratio)}{corrected}). {lower}"
        )
    if len(unclear) == 2:
        yield f"Neither {first} nor {second} is clearly above its blanks."
    elif unclear:
        yield f"{unclear[0]} is not clearly above its blanks."
    if unclear:
        yield (
            f"Before blanks are taken off, {second} has {figure(row.uncorrected_ratio.point)} times"
            f" as much ({100 * level:g}% interval {between(row.uncorrected_ratio)})."
        )
    if not (row.particles and row.second_particles):
        yield "Nothing was found on one side, so only one end of that interval means anything."


def abundance_sentences(row: Abundance) -> Iterator[str]:
    quadrants = counted(row.quadrants, "quadrant")
    if not row.particles:
        yield f"None found in {quadrants}: below {figure(row.per_m2.high)} particles per m²."
        return
    yield (
        f"{figure(row.per_m2.point)} suspected particles per m² (90% interval"
        f" {between(row.per_m2)}), from {row.particles:,} in {quadrants}."
    )
    for estimate, opening, unit in (
        (row.per_kg, "By dry mass", "per kg"),
        (row.corrected_per_m2, f"Corrected for {counted(row.blanks, 'blank')}", "per m²"),
        (row.confirmed_per_m2, "Confirmed as plastic", "per m²"),
    ):
        if estimate:
            yield f"{opening}: {figure(estimate.point)} {unit} ({between(estimate)})."
    if caution := blanks_sentence(row):
        yield caution
    if (index := row.dispersion_index) is not None:
        size = f", k {figure(row.patchiness, 2)}" if row.patchiness else ""
        verdict = "patchy" if index > _PATCHY_DISPERSION else "fairly even so far"
        yield f"The counts are {verdict} (variance ÷ mean {figure(index, 2)}{size})."


def composition_sentences(rows: Sequence[PolymerShare]) -> Iterator[str]:
    """For one site and campaign."""
    if not rows:
        return
    seen = (
        f"{'not plastic' if row.polymer == NOT_PLASTIC else row.polymer}"
        f" {percent(row.share.point)} ({percent_between(row.share)})"
        for row in rows
        if row.detected
    )
    identified = counted(sum(row.identified for row in rows), "particle")
    yield f"Of {identified} identified: {', '.join(seen)}."
    if unseen := [row for row in rows if not row.detected]:
        limit = percent(max(row.share.high for row in unseen))
        yield f"Not detected, each below {limit}: {', '.join(row.polymer for row in unseen)}."
    yield from share_cautions(rows[0])


def share_cautions(row: PolymerShare) -> Iterator[str]:
    """What a visit's shares do not cover."""
    if not row.describes_beach:
        yield "No quadrant is counted, so the intervals are for the particles sent, not the beach."
    if row.unidentified_part:
        yield (
            f"Of the particles, {percent(row.unidentified_part)} have a shape of which none was"
            " identified, and could be anything. Identify some of each shape."
        )


def progress_sentences(row: VisitStatus) -> Iterator[str]:
    if row.closed:
        yield "The campaign is closed."
    elif row.next_step:
        yield from re.split(r"(?<=\.) (?=[A-Z])", f"Next: {row.next_step}")
    elif row.quadrants_waiting:
        yield f"{counted(row.quadrants_waiting, 'quadrant')} collected and not counted yet."


def litter_sentence(row: Litter) -> str:
    surveys = counted(row.surveys, "survey")
    if not row.items:
        limit = figure(row.per_100m.high)
        return f"{row.target}: none in {surveys}, so below {limit} per 100 m."
    estimate = (
        f"{figure(row.per_100m.point)} items per 100 m (90% interval {between(row.per_100m)})"
    )
    return f"{row.target}: {estimate}, from {surveys}."


def encounter_sentence(row: Encounter) -> str:
    if row.chance is None:
        return f"{row.target}: nothing here or at the other sites looked for it."
    record = f"found in {row.found:,} of {counted(row.surveys, 'survey')}"
    chance = f"{percent(row.chance.point)} ({percent_between(row.chance)})"
    basis = record if row.surveys else "not looked for here, so from the other sites"
    return f"{row.target}: chance of finding {chance}; {basis}."


def site_sentences(results: SiteResults) -> Iterator[str]:
    """Under a heading for each campaign, and one for litter."""
    for progress in results.progress:
        rates = [row for row in results.abundance if row.campaign == progress.campaign]
        shares = [row for row in results.composition if row.campaign == progress.campaign]
        yield f"{progress.site}, {progress.campaign}"
        lines = [line for row in rates for line in abundance_sentences(row)]
        lines = lines or ["Nothing is counted yet, so there is no estimate."]
        lines += [*composition_sentences(shares), *progress_sentences(progress)]
        yield from (f"  {line}" for line in lines)
    yield from litter_sentences(results)


def litter_sentences(results: SiteResults) -> Iterator[str]:
    amounts = [row for row in results.litter if row.target != "total"]
    chances = [row for row in results.encounter if row.target not in ("total", "macro")]
    if rows := results.litter or results.encounter:
        yield f"{rows[0].place.name}, beach litter"
        yield from (f"  {litter_sentence(row)}" for row in amounts[:_MOST_GROUPS])
        yield from (f"  {encounter_sentence(row)}" for row in chances[:_MOST_GROUPS])
        if not amounts:
            yield "  No survey has counts and a length, so there is no amount per 100 m."
        if max(len(amounts), len(chances)) > _MOST_GROUPS:
            yield "  `mpstore litter` and `mpstore encounter` show the other groups."

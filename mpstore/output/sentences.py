"""Results in plain sentences. The commands and the report say them alike."""

import re
from collections.abc import Iterator, Sequence

from mpstore.output.tables import figure
from mpstore.records.measures import MEASURES, Measure
from mpstore.records.polymers import NOT_PLASTIC
from mpstore.records.words import counted
lazy from mpstore.answers.comparisons import ClassAbundance, Comparison
lazy from mpstore.answers.litter import Encounter, Litter
lazy from mpstore.answers.microplastics import Abundance, OfVisit, PolymerShare, VisitStatus
lazy from mpstore.answers.parts import CLEAR, Estimate, blanks_are_dirtier
lazy from mpstore.answers.site_results import SiteResults
lazy from mpstore.answers.summary import SiteSummary

# Above this, counts vary far more than chance alone would make them.
_PATCHY_DISPERSION = 3
_MOST_GROUPS = 8
# A caution beside a table or a figure names this many visits, and counts the rest.
_MOST_NAMED = 25


def listed(names: Sequence[str], most: int = 3) -> str:
    """As in "A, B and C", or "A, B, C and 4 more". Names with commas get semicolons."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most + 1 else list(names)
    if any(", " in name for name in shown):
        return "; ".join(shown)
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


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


def _unclear(above_blanks: float | None) -> bool:
    return above_blanks is not None and above_blanks < CLEAR


def against_blanks(row: Abundance | ClassAbundance | SiteSummary) -> str | None:
    """A few words, for samples with finds that are not clearly above their blanks."""
    if not (row.particles and _unclear(row.above_blanks)):
        return None
    return "blanks are dirtier" if blanks_are_dirtier(row.above_blanks) else "not clearly above"


def blanks_caution(above_blanks: float | None, at: str | None = None) -> Iterator[str]:
    """For one visit's samples, or for those `at` the places named."""
    if blanks_are_dirtier(above_blanks):
        samples = f"the samples at {at}" if at else "these samples"
        yield f"The blanks are dirtier than {samples}, and cannot describe them."
    elif _unclear(above_blanks):
        chance = (
            f"(the probability that they are is {percent(min(above_blanks or 0, CLEAR - 0.01))})"
        )
        yield f"The samples are not clearly above the blanks {f'at {at}' if at else chance}."


def _named[Row: OfVisit](
    rows: Sequence[Row], among: Sequence[OfVisit] = ()
) -> list[tuple[str, Row]]:
    """Each row after what tells its visit from the others, which is "" if there are none."""
    every: list[OfVisit] = [*rows, *among]
    if len({row.campaign for row in every}) > 1:
        return [(f"{row.site} in {row.campaign}", row) for row in rows]
    alone = len({row.site for row in every}) == 1
    return [("" if alone else row.site, row) for row in rows]


def blanks_cautions(
    rows: Sequence[Abundance | ClassAbundance], most: int = _MOST_NAMED, *, only_dirty: bool = False
) -> Iterator[str]:
    """For the rows of one visit or of several."""
    doubted = {name: row.above_blanks for name, row in _named(rows) if against_blanks(row)}
    for dirty in (True,) if only_dirty else (True, False):
        if names := [name for name in doubted if blanks_are_dirtier(doubted[name]) == dirty]:
            yield from blanks_caution(doubted[names[0]], listed(names, most))


def share_cautions(
    rows: Sequence[PolymerShare | ClassAbundance],
    most: int = _MOST_NAMED,
    among: Sequence[OfVisit] = (),
) -> Iterator[str]:
    """What the shares of one visit, or of several, do not cover. `among` are shown with them."""
    visits = dict(_named(rows, among))
    if names := [n for n, row in visits.items() if not getattr(row, "describes_beach", True)]:
        at = f" at {listed(names, most)}" if all(names) else ""
        yield (
            f"No sample is counted{at}, so the intervals are for the particles sent, not the beach."
        )
    if parts := [
        percent(row.unidentified_part) + (name and f" at {name}")
        for name, row in visits.items()
        if row.unidentified_part
    ]:
        yield (
            f"Of the particles, {listed(parts, most)} have a shape of which none was identified,"
            " and could be anything. Identify some of each shape."
        )


def ratio_interval(ratio: Estimate[float | None], digits: int = 3) -> str:
    """A rate less its blanks may be 0, and a ratio over it then has no upper limit."""
    upper = "or more" if ratio.high is None else f"to {figure(ratio.high, digits)}"
    return f"{figure(ratio.low or 0, digits)} {upper}"


def _sides(row: Comparison) -> tuple[str, str]:
    return f"{row.site} in {row.campaign}", f"{row.second_site} in {row.second_campaign}"


def has_verdict(row: Comparison) -> bool:
    """It takes a side that is clearly above its blanks, and no side below them."""
    neither = _unclear(row.above_blanks) and _unclear(row.second_above_blanks)
    return row.probability_lower is not None and not neither


def comparison_cautions(row: Comparison, level: float) -> Iterator[str]:
    """Which sides are not clearly above their blanks, and then the ratio that ignores them."""
    first, second = _sides(row)
    sides = (first, row.above_blanks), (second, row.second_above_blanks)
    dirty = {side: above for side, above in sides if blanks_are_dirtier(above)}
    unclear = [side for side, above in sides if _unclear(above) and side not in dirty]
    if dirty:
        yield from blanks_caution(next(iter(dirty.values())), listed(list(dirty)))
    if len(unclear) == 2:
        yield f"Neither {first} nor {second} is clearly above its blanks."
    elif unclear:
        yield f"{unclear[0]} is not clearly above its blanks."
    if dirty or (unclear and row.blank_corrected):
        yield (
            f"Before blanks are taken off, {second} has {figure(row.uncorrected_ratio.point)} times"
            f" as much ({100 * level:g}% interval {between(row.uncorrected_ratio)})."
        )


def comparison_sentences(row: Comparison, level: float) -> Iterator[str]:
    first, second = _sides(row)
    if has_verdict(row) and row.ratio.point is not None:
        corrected = ", less blanks" if row.blank_corrected else ""
        yield (
            f"{second} has {figure(row.ratio.point)} times the abundance of {first}"
            f" ({100 * level:g}% interval {ratio_interval(row.ratio)}, per"
            f" {MEASURES[row.unit].unit}{corrected})."
            f" The probability that it is lower is {percent(row.probability_lower or 0)}."
        )
    yield from comparison_cautions(row, level)
    if not (row.particles and row.second_particles):
        yield "Nothing was found on one side, so only one end of that interval means anything."


def other_measures(row: Abundance) -> list[Measure]:
    return [measure for measure in MEASURES.values() if measure is not row.rates.measure]


def not_pooled_sentence(row: VisitStatus) -> str:
    return f"The samples at {row.site} in {row.campaign} have {row.not_pooled}, so are not pooled."


def abundance_sentences(row: Abundance) -> Iterator[str]:
    quadrants, rates = counted(row.quadrants, "quadrant"), row.rates
    per = f"per {rates.measure.unit}"
    if not row.particles:
        yield f"None found in {quadrants}: below {figure(row.rate.high)} particles {per}."
        return
    yield (
        f"{figure(row.rate.point)} suspected particles {per} (90% interval"
        f" {between(row.rate)}), from {row.particles:,} in {quadrants}."
    )
    for estimate, opening, unit in (
        *((rates.per(m), f"By {m.noun}", f"per {m.unit}") for m in other_measures(row)),
        (rates.corrected, f"Corrected for {counted(row.blanks, 'blank')}", per),
        (rates.confirmed, "Confirmed as plastic", per),
    ):
        if estimate:
            yield f"{opening}: {figure(estimate.point)} {unit} ({between(estimate)})."
    yield from blanks_caution(row.above_blanks)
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
    yield from share_cautions(rows)


def confirmed_cautions(rows: Sequence[Abundance], shares: Sequence[PolymerShare]) -> Iterator[str]:
    """Confirmed abundance rests on the shares, and has their cautions."""
    confirmed = {(row.site, row.campaign) for row in rows if row.rates.confirmed}
    used = [row for row in shares if (row.site, row.campaign) in confirmed]
    return share_cautions(used, among=rows)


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
        if progress.not_pooled:
            lines = [f"{not_pooled_sentence(progress)} See `mpstore abundance`."]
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
            yield "  There is no amount per 100 m, which takes a monitoring survey of over 10 m."
        if max(len(amounts), len(chances)) > _MOST_GROUPS:
            yield "  `mpstore litter` and `mpstore encounter` show the other groups."

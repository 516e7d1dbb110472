"""A report's findings, in sentences for readers who are not statisticians."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from mpstore.analysis.threshold import LEAST_SURVEYS, THRESHOLD_PER_100M
from mpstore.analysis.trend import SIGNIFICANCE
from mpstore.answers.comparisons import Comparison
from mpstore.answers.litter import Encounter, ThresholdStatus
from mpstore.answers.microplastics import Abundance
from mpstore.answers.parts import CLEAR, by_place_name, grouped_by
from mpstore.answers.trends import Trend
from mpstore.output import sentences
from mpstore.output.sentences import between, listed, percent
from mpstore.output.tables import cell, figure
from mpstore.pictures.bars import (
    Bar,
    abundance_bars,
    chance_bars,
    comparable_sets,
    litter_bars,
    method_words,
)
from mpstore.pictures.facts import MOST_FEATURED, Facts, whole_of
from mpstore.pictures.naming import place_name, polymer_name
from mpstore.records.polymers import NOT_PLASTIC
from mpstore.records.words import counted

_MOST_POOLS = 3
_MOST_NAMED = 3


def findings(facts: Facts) -> dict[str, list[str]]:
    by_heading = {
        "Microplastics": [*_abundance(facts), *_polymers(facts), *map(_change, facts.changes)],
        "Beach litter": [*_litter(facts), *_threshold(facts), *_items(facts), *_trends(facts)],
        "Chance of a find": list(_chances(facts)),
    }
    return {heading: lines for heading, lines in by_heading.items() if lines}


def _spread(sites: Sequence[Bar], what: str) -> Iterator[str]:
    """From the least to the most, over several sites."""
    ranked = sorted((site for site in sites if site.found), key=lambda site: site.amount)
    if len(ranked) > 1:
        least, second, most = ranked[0], ranked[-2], ranked[-1]
        which = " with any" if len(ranked) < len(sites) else ""
        typical = figure(median(site.amount for site in sites))
        middle = f" The median site had {typical}." if len(ranked) > 2 else ""
        yield (
            f"Across {counted(len(ranked), 'site')}{which}, estimates ran from"
            f" {figure(least.amount)} {what} at {least.name} to {figure(most.amount)} at"
            f" {most.name}.{middle}"
        )
        if most.estimate.low <= second.estimate.high:
            yield (
                f"Which site has the most is not settled: the 90% interval at {most.name}"
                f" ({between(most.estimate)}) overlaps that at {second.name}"
                f" ({between(second.estimate)})."
            )
    elif ranked:
        [site] = ranked
        yield (
            f"{site.name} had about {figure(site.amount)} {what} (90% interval"
            f" {between(site.estimate)})."
        )
    if clean := [site.name for site in sites if not site.found]:
        yield f"None was found at {listed(clean)}. The tables say how much could have been missed."


def _abundance(facts: Facts) -> Iterator[str]:
    rows = facts.latest
    if len(rows) == 1:
        first, *others = sentences.abundance_sentences(rows[0])
        yield from (f"{rows[0].site}, {rows[0].campaign}: {first}", *others)
    else:
        sets = comparable_sets(rows)
        for alike in sets:
            yield from _across_sites(alike, method_words(alike) if len(sets) > 1 else "")
        if len(sets) > 1:
            yield "Figures in different units, or from other meshes or depths, cannot be compared."
        if len(facts.abundance) > len(rows):
            yield (
                "Where a site was sampled in several campaigns, these figures are from its latest."
            )
        yield from sentences.blanks_cautions(rows, _MOST_NAMED)
    unpooled = [row for row in facts.progress if row.not_pooled]
    yield from map(sentences.not_pooled_sentence, unpooled[:_MOST_NAMED])
    if len(unpooled) > _MOST_NAMED:
        yield f"The same goes for {counted(len(unpooled) - _MOST_NAMED, 'more visit')}."


def _across_sites(rows: Sequence[Abundance], method: str) -> Iterator[str]:
    per = f"per {rows[0].rates.measure.unit}"
    yield from _spread(abundance_bars(rows), f"suspected particles {per}{method}")
    if corrected := [
        (r.rate, r.rates.corrected) for r in rows if r.particles and r.rates.corrected
    ]:
        raw, net = (median(one.point for one in side) for side in zip(*corrected, strict=True))
        yield (
            f"Blank samples show what handling adds. Allowing for it, the median estimate at the"
            f" {counted(len(corrected), 'site')} with finds and blanks goes from {figure(raw)} to"
            f" {figure(net)} {per}."
        )


def _polymers(facts: Facts) -> Iterator[str]:
    rows = facts.composition
    if not rows:
        if any(row.particles for row in facts.abundance):
            yield "No particle has been identified, so it is not known how many are plastic."
        return
    tally: Counter[str] = Counter()
    for row in rows:
        tally[row.polymer] += row.identified
    identified = f"{counted(tally.total(), 'particle')} identified"
    if len({(row.site, row.campaign) for row in rows}) == 1:
        parts = [
            f"{polymer_name(row.polymer)} {percent(row.share.point)}"
            f" ({sentences.percent_between(row.share)})"
            for row in rows
            if row.detected
        ]
        where = f"{rows[0].site} in {rows[0].campaign}"
        yield f"From {identified} at {where}, the estimated shares are {listed(parts, 4)}."
        yield from sentences.share_cautions(rows)
        return
    plastics = [(name, n) for name, n in tally.most_common() if n and name != NOT_PLASTIC]
    parts = [f"{n:,} {polymer_name(name)}" for name, n in plastics[:3]]
    if tally[NOT_PLASTIC]:
        parts.append(f"{tally[NOT_PLASTIC]:,} that were not plastic")
    sites = counted(len(by_place_name(rows)), "site")
    yield f"The {identified} at {sites} included {listed(parts, 4)}."
    yield from sentences.share_cautions(rows, _MOST_NAMED)


def _change(row: Comparison) -> str:
    period = f"from {row.campaign} to {row.second_campaign}"
    cautions = " ".join(sentences.comparison_cautions(row, 0.9))
    if not sentences.has_verdict(row):
        return f"At {row.site}, the change {period} cannot be judged. {cautions}"
    lower = row.probability_lower or 0
    verdict = "did not clearly change"
    if max(lower, 1 - lower) >= CLEAR:
        verdict = "fell" if lower > 0.5 else "rose"
    change = f"At {row.site}, abundance {verdict} {period}"
    if row.ratio.point is None or (cautions and row.blank_corrected):
        return f"{change}. {cautions}"
    return (
        f"{change}: it became {figure(row.ratio.point, 2)} times as much (90% interval"
        f" {sentences.ratio_interval(row.ratio, 2)}). {cautions}"
    ).rstrip()


def _litter(facts: Facts) -> Iterator[str]:
    yield from _spread(litter_bars(facts.litter), "items per 100 m")
    if facts.surveys and not facts.litter:
        yield "There is no amount per 100 m, which takes a monitoring survey of over 10 m."


def _threshold(facts: Facts) -> Iterator[str]:
    rows = facts.assessments
    limit = f"the EU threshold for coastlines of {THRESHOLD_PER_100M} items per 100 m"
    whole = whole_of(rows)
    if whole and whole.more_surveys_needed:
        yield (
            f"{place_name(whole.place)}: the median survey found {cell(whole.median_per_100m)}"
            f" items per 100 m. The EU threshold for coastlines is {THRESHOLD_PER_100M}, but an"
            f" assessment takes {LEAST_SURVEYS} surveys, and this is from {whole.surveys}."
        )
        return
    assessed = [whole] if whole else [row for row in rows if not row.more_surveys_needed]
    left = 0 if whole else len(rows) - len(assessed)
    others = (
        f" There are too few surveys to assess {counted(left, 'other region')}." if left else ""
    )
    if len(assessed) == 1:
        [row] = assessed
        yield (
            f"{place_name(row.place)} {'meets' if _is_under(row) else 'does not meet'} {limit}: the"
            f" median of {row.surveys:,} surveys is {cell(row.median_per_100m)}.{others}"
        )
    elif assessed:
        under = [place_name(row.place) for row in assessed if _is_under(row)]
        yield (
            f"Of {len(assessed):,} regions assessed, {len(under) or 'none'}"
            f" {'meet' if len(under) > 1 else 'meets'} {limit}"
            f"{f': {listed(under)}' if under else ''}.{others}"
        )
    elif rows:
        yield f"No region has the {LEAST_SURVEYS} surveys needed to assess it against {limit}."


def _is_under(row: ThresholdStatus) -> bool:
    return row.status == "under threshold"


def _items(facts: Facts) -> Iterator[str]:
    if facts.items:
        total = counted(sum(row.items for row in facts.items), "item")
        parts = (f"{row.name}, {percent(row.share)}" for row in facts.items[:3])
        yield f"The commonest of the {total} of macro litter: {'; '.join(parts)}."


def _trends(facts: Facts) -> Iterator[str]:
    if facts.litter and not facts.trends.series:
        yield "A site has more surveys than a trend can take, so no trends are given."
    if whole := whole_of(facts.trends.regions):
        yield _slope(whole)
    elif facts.trends.regions:
        yield _directions(facts.trends.regions, "region")
    if len(facts.trends.sites) > 1:
        yield _directions(facts.trends.sites, "site")
    elif facts.trends.sites:
        yield _slope(facts.trends.sites[0])


def _slope(row: Trend) -> str:
    if row.direction == "sites disagree":
        return (
            f"{place_name(row.place)}: its sites disagree on whether litter is falling or rising."
        )
    if not row.slope_per_year or row.direction == "no clear trend":
        return f"{place_name(row.place)}: {counted(row.surveys, 'survey')} show no clear trend."
    return (
        f"{place_name(row.place)}: litter is {row.direction}, by about"
        f" {figure(abs(row.slope_per_year), 2)} items per 100 m a year."
    )


def _directions(rows: Sequence[Trend], noun: str) -> str:
    parts = [
        f"{way} in {len(names):,} ({listed(names)})"
        for way in ("falling", "rising")
        if (names := [place_name(row.place) for row in rows if row.direction == way])
    ]
    opening = f"Of {counted(len(rows), noun)} with long enough records"
    if not parts:
        return f"{opening}, none shows a clear trend."
    by_chance = round(2 * SIGNIFICANCE * len(rows))
    caution = f" With no real change, about {by_chance:,} would show a trend by chance."
    return f"{opening}, litter is {' and '.join(parts)}.{caution if by_chance else ''}"


def _chances(facts: Facts) -> Iterator[str]:
    """A few pools are told apart, as they share no evidence."""
    for target, rows in list(facts.chances.items())[:MOST_FEATURED]:
        pools = grouped_by(rows, lambda row: (row.place.region or "").split("/")[0])
        if 1 < len(pools) <= _MOST_POOLS and all(pools):
            yield from (f"{pool}: {_chance(target, own)}" for pool, own in pools.items())
        else:
            yield _chance(target, rows)


def _chance(target: str, rows: Sequence[Encounter]) -> str:
    found, surveys = sum(row.found for row in rows), sum(row.surveys for row in rows)
    least, most = (extreme(chance_bars(rows), key=lambda bar: bar.amount) for extreme in (min, max))
    record = f"{found:,} of {counted(surveys, 'survey')} found {target}."
    best = f"{percent(most.amount)} at {most.name}"
    best += f" (90% interval {sentences.percent_between(most.estimate)})"
    if len(rows) == 1:
        return f"{record} With recent surveys weighing most, the next one's chance is {best}."
    return (
        f"{record} With recent surveys weighing most, the next one's chance runs from"
        f" {percent(least.amount)} at {least.name} to {best}."
    )

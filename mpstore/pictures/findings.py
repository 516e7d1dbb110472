"""A report's findings, in sentences for readers who are not statisticians."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from mpstore.analysis.threshold import LEAST_SURVEYS, THRESHOLD_PER_100M
from mpstore.database.rows import Row, grouped
from mpstore.output import sentences
from mpstore.output.sentences import between, percent
from mpstore.output.tables import figure
from mpstore.pictures.facts import MOST_FEATURED, Facts, whole_of
from mpstore.pictures.naming import listed, place_name, polymer_name
from mpstore.records.polymers import NOT_PLASTIC
from mpstore.records.words import counted

# The p-values are one-sided in the slope's own direction, so this is a two-sided test at 5%.
CLEAR_TREND = 0.025
_MOST_POOLS = 3


def findings(facts: Facts) -> dict[str, list[str]]:
    by_heading = {
        "Microplastics": [*_abundance(facts), *_polymers(facts), *map(_change, facts.changes)],
        "Beach litter": [*_litter(facts), *_threshold(facts), *_items(facts), *_trends(facts)],
        "Chance of a find": list(_chances(facts)),
    }
    return {heading: lines for heading, lines in by_heading.items() if lines}


def direction(trend: Row) -> str:
    if not trend["slope_per_year"] or trend["p_value"] is None or trend["p_value"] >= CLEAR_TREND:
        return "no clear trend"
    return "rising" if trend["slope_per_year"] > 0 else "falling"


def _spread(rows: Sequence[Row], column: str, found: str, what: str) -> Iterator[str]:
    """From the least to the most, over several sites."""
    ranked = sorted((row for row in rows if row[found]), key=lambda row: row[column])
    if len(ranked) > 1:
        least, second, most = ranked[0], ranked[-2], ranked[-1]
        typical = median(row[column] * bool(row[found]) for row in rows)
        middle = f" The median site had {figure(typical)}."
        yield (
            f"Across {counted(len(ranked), 'site')}{' with any' * (len(ranked) < len(rows))},"
            f" estimates ran from {figure(least[column])} {what} at {least['site']} to"
            f" {figure(most[column])} at {most['site']}." + middle * (len(ranked) > 2)
        )
        if most[f"{column}_low"] <= second[f"{column}_high"]:
            yield (
                f"Which site has the most is not settled: the 90% interval at {most['site']}"
                f" ({between(most, column)}) overlaps that at {second['site']}"
                f" ({between(second, column)})."
            )
    elif ranked:
        [row] = ranked
        yield (
            f"{row['site']} had about {figure(row[column])} {what} (90% interval"
            f" {between(row, column)})."
        )
    if clean := [row for row in rows if not row[found]]:
        names = listed([row["site"] for row in clean])
        yield f"None was found at {names}. The tables say how much could have been missed."


def _abundance(facts: Facts) -> Iterator[str]:
    rows = facts.latest
    if len(rows) == 1:
        first, *others = sentences.abundance_sentences(rows[0])
        yield from (f"{rows[0]['site']}, {rows[0]['campaign']}: {first}", *others)
        return
    yield from _spread(rows, "per_m2", "particles", "suspected particles per m²")
    if len(facts.abundance) > len(rows):
        yield "Where a site was sampled in several campaigns, these figures are from its latest."
    corrected = [r for r in rows if r["particles"] and r.get("corrected_per_m2") is not None]
    if corrected:
        raw, net = (median(row[n] for row in corrected) for n in ("per_m2", "corrected_per_m2"))
        yield (
            f"Blank samples show what handling adds. Allowing for it, the median estimate at the"
            f" {counted(len(corrected), 'site')} with finds and blanks goes from {figure(raw)} to"
            f" {figure(net)} per m²."
        )
    if unclear := [row["site"] for row in rows if sentences.against_blanks(row)]:
        yield f"The samples are not clearly above their blanks at {listed(unclear)}."


def _polymers(facts: Facts) -> Iterator[str]:
    rows = facts.composition
    if not rows:
        if any(row["particles"] for row in facts.abundance):
            yield "No particle has been identified, so it is not known how many are plastic."
        return
    tally: Counter[str] = Counter()
    for row in rows:
        tally[row["polymer"]] += row["identified"]
    identified = f"{counted(tally.total(), 'particle')} identified"
    if len({(row["site"], row["campaign"]) for row in rows}) == 1:
        parts = [
            f"{polymer_name(row['polymer'])} {percent(row['share'])}"
            f" ({sentences.percent_between(row, 'share')})"
            for row in rows
            if row["detected"]
        ]
        where = f"{rows[0]['site']} in {rows[0]['campaign']}"
        yield f"From {identified} at {where}, the estimated shares are {listed(parts, 4)}."
        yield from sentences.share_cautions(rows[0])
        return
    plastics = [(name, n) for name, n in tally.most_common() if n and name != NOT_PLASTIC]
    parts = [f"{n:,} {polymer_name(name)}" for name, n in plastics[:3]]
    parts += [f"{tally[NOT_PLASTIC]:,} that were not plastic"] * bool(tally[NOT_PLASTIC])
    sites = counted(len(grouped(rows, "site")), "site")
    yield f"The {identified} at {sites} included {listed(parts, 4)}."


def _change(row: Row) -> str:
    lower = row["probability_lower"]
    verdict = "did not clearly change"
    if max(lower, 1 - lower) >= sentences.CLEAR:
        verdict = "fell" if lower > 0.5 else "rose"
    change = (
        f"At {row['site']}, abundance {verdict} from {row['campaign']} to {row['second_campaign']}"
    )
    if unclear := sentences.unclear_sides(row):
        return f"{change}. The samples are not clearly above the blanks at {listed(unclear)}."
    return (
        f"{change}: it became {figure(row['ratio'], 2)} times as much (90% interval"
        f" {sentences.ratio_interval(row, 2)})."
    )


def _litter(facts: Facts) -> Iterator[str]:
    yield from _spread(facts.litter, "per_100m", "items", "items per 100 m")
    if facts.surveys and not facts.litter:
        yield "No survey has a length, so there is no amount per 100 m."


def _threshold(facts: Facts) -> Iterator[str]:
    rows = facts.assessments
    limit = f"the EU threshold for coastlines of {THRESHOLD_PER_100M} items per 100 m"
    whole = whole_of(rows)
    if whole and whole["more_surveys_needed"]:
        yield (
            f"{place_name(whole)}: the median survey found {figure(whole['median_per_100m'])} items"
            f" per 100 m. The EU threshold for coastlines is {THRESHOLD_PER_100M}, but an"
            f" assessment takes {LEAST_SURVEYS} surveys, and this is from {whole['surveys']}."
        )
        return
    assessed = [whole] if whole else [row for row in rows if not row["more_surveys_needed"]]
    left = 0 if whole else len(rows) - len(assessed)
    others = f" There are too few surveys to assess {counted(left, 'other region')}." * bool(left)
    if len(assessed) == 1:
        [row] = assessed
        yield (
            f"{place_name(row)} {'meets' if _is_under(row) else 'does not meet'} {limit}: the"
            f" median of {row['surveys']:,} surveys is {figure(row['median_per_100m'])}.{others}"
        )
    elif assessed:
        under = [place_name(row) for row in assessed if _is_under(row)]
        yield (
            f"Of {len(assessed):,} regions assessed, {len(under) or 'none'}"
            f" {'meet' if len(under) > 1 else 'meets'} {limit}"
            f"{f': {listed(under)}' if under else ''}.{others}"
        )
    elif rows:
        yield f"No region has the {LEAST_SURVEYS} surveys needed to assess it against {limit}."


def _is_under(row: Row) -> bool:
    return bool(row["status"] == "under threshold")


def _items(facts: Facts) -> Iterator[str]:
    if facts.items:
        total = counted(sum(row["items"] for row in facts.items), "item")
        parts = (f"{row['name']}, {percent(row['share'])}" for row in facts.items[:3])
        yield f"The commonest of the {total} counted: {'; '.join(parts)}."


def _trends(facts: Facts) -> Iterator[str]:
    if facts.litter and not facts.series:
        yield "A site has more surveys than a trend can take, so no trends are given."
    if whole := whole_of(facts.region_trends):
        yield _slope(whole)
    elif facts.region_trends:
        yield _directions(facts.region_trends, "region")
    if len(facts.site_trends) > 1:
        yield _directions(facts.site_trends, "site")
    elif facts.site_trends:
        yield _slope(facts.site_trends[0])


def _slope(row: Row) -> str:
    if direction(row) == "no clear trend":
        return f"{place_name(row)}: {counted(row['surveys'], 'survey')} show no clear trend."
    return (
        f"{place_name(row)}: litter is {direction(row)}, by about"
        f" {figure(abs(row['slope_per_year']), 2)} items per 100 m a year."
    )


def _directions(rows: Sequence[Row], noun: str) -> str:
    parts = [
        f"{way} in {len(names):,} ({listed(names)})"
        for way in ("falling", "rising")
        if (names := [place_name(row) for row in rows if direction(row) == way])
    ]
    opening = f"Of {counted(len(rows), noun)} with long enough records"
    if not parts:
        return f"{opening}, none shows a clear trend."
    by_chance = round(2 * CLEAR_TREND * len(rows))
    caution = f" With no real change, about {by_chance:,} would show a trend by chance."
    return f"{opening}, litter is {' and '.join(parts)}.{caution * bool(by_chance)}"


def _chances(facts: Facts) -> Iterator[str]:
    """A few pools are told apart, as they share no evidence."""
    for target, rows in list(facts.chances.items())[:MOST_FEATURED]:
        pools = grouped(({**r, "pool": (r["region"] or "").split("/")[0]} for r in rows), "pool")
        if 1 < len(pools) <= _MOST_POOLS and all(pools):
            yield from (f"{pool}: {_chance(target, own)}" for pool, own in pools.items())
        else:
            yield _chance(target, rows)


def _chance(target: str, rows: Sequence[Row]) -> str:
    found, surveys = (sum(row[name] for row in rows) for name in ("found", "surveys"))
    least, most = (extreme(rows, key=lambda row: row["chance"]) for extreme in (min, max))
    record = f"{found:,} of {counted(surveys, 'survey')} found {target}."
    best = f"{percent(most['chance'])} at {most['site']}"
    best += f" (90% interval {sentences.percent_between(most, 'chance')})"
    if len(rows) == 1:
        return f"{record} With recent surveys weighing most, the next one's chance is {best}."
    return (
        f"{record} With recent surveys weighing most, the next one's chance runs from"
        f" {percent(least['chance'])} at {least['site']} to {best}."
    )

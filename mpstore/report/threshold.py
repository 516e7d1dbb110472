"""Litter against the EU threshold: by country, by each one's seas, and by sea."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mpstore.analysis.threshold import LEAST_SURVEYS, PERIOD_YEARS, THRESHOLD_PER_100M
from mpstore.answers.litter import ThresholdStatus
from mpstore.output.sentences import listed
from mpstore.output.tables import cell
from mpstore.pictures import ranking
from mpstore.pictures.choosing import comparable, outermost
from mpstore.pictures.naming import place_name
from mpstore.queries.amounts import assess
from mpstore.queries.scope import Filters
from mpstore.records.words import counted
from mpstore.report.section import Section, share, table
from mpstore.report.subject import Subject
from mpstore.report.wording import day

_LIMIT = f"the EU threshold of {THRESHOLD_PER_100M} items per 100 m"
_MOST_SEAS = 12


def section(subject: Subject) -> Section:
    result = Section("The EU threshold")
    if not subject.surveys:
        return result
    filters = subject.litter | {"until": subject.assessed_until}
    answer = assess(subject.connection, by="site" if subject.site else "region", **filters)
    if not (rows := subject.named(row for row in answer if row.surveys)):
        return result
    countries = rows if subject.site else outermost(rows)
    parts = outermost([row for row in rows if row not in countries])
    seas = list(_seas(subject, filters, parts)) if len(countries) > 1 else []
    result.findings += _verdict(countries, "region")
    is_split = sorted(row.surveys for row in parts) != sorted(row.surveys for row in countries)
    if is_split and not all(row.more_surveys_needed for row in parts):
        result.findings += _verdict(parts, "subregion", "it")
    if assessed := [row for row in seas if not row.more_surveys_needed]:
        medians = [f"{cell(row.median_per_100m)} in {place_name(row.place)}" for row in assessed]
        result.findings.append(f"Across regions, the median is {listed(medians, _MOST_SEAS)}.")
    result.findings += answer.remarks
    if len(shown := comparable(rows)) > 1:
        caption = "Each region's median survey. Left of the dashed line is under the threshold."
        result.figures.append((ranking.threshold(shown), caption))
    start, end = rows[0].period_start, rows[0].period_end
    assert start and end  # there are surveys  # noqa: PT018
    note = f"The median of the surveys from {day(start)} to {day(end)}, in items per 100 m."
    result.tables += [
        table("Against the threshold", list(_lines(countries, parts)), note, "assess"),
        table(
            "Seas and other areas that regions share",
            [{"Area": place_name(row.place), **_status(row)} for row in seas],
            "The surveys of all the regions that have a part of that name.",
        ),
    ]
    if short := [row for row in countries if row.more_surveys_needed and not row.place.is_site]:
        short.sort(key=lambda row: row.more_surveys_needed)
        needs = [f"{row.more_surveys_needed} in {place_name(row.place)}" for row in short]
        result.next_steps.append(
            f"An assessment against the EU threshold needs more surveys: {listed(needs, 5)}."
        )
    result.methods.append(
        f"The median over surveys was compared with {_LIMIT} (van Loon et al. 2020), which takes"
        f" {LEAST_SURVEYS} surveys within {PERIOD_YEARS} years. The probability of being under it"
        " allows for the differences between beaches."
    )
    return result


def _seas(
    subject: Subject, filters: Filters, parts: Sequence[ThresholdStatus]
) -> Iterator[ThresholdStatus]:
    names = Counter(row.place.name.rpartition("/")[2] for row in parts)
    for name in sorted(name for name, regions in names.most_common(_MOST_SEAS) if regions > 1):
        yield from assess(subject.connection, by="all", **filters | {"region": name})


def _lines(
    countries: Sequence[ThresholdStatus], parts: Sequence[ThresholdStatus]
) -> Iterator[dict[str, object]]:
    """Each country, then its parts. A part that has all its surveys shares its row."""
    for country in countries:
        path = country.place.name
        own = [p for p in parts if len(countries) == 1 or p.place.name.startswith(f"{path}/")]
        heading, name = "Site" if country.place.is_site else "Region", place_name(country.place)
        names = [
            "/".join(n for n in place_name(part.place).split("/") if n not in name.split("/"))
            for part in own
        ]
        if [part.surveys for part in own] == [country.surveys]:
            yield {heading: f"{name}: {names[0]}", **_status(country)}
        else:
            yield {heading: name, **_status(country)}
            yield from ({heading: f"– {n}", **_status(p)} for n, p in zip(names, own, strict=True))


def _status(row: ThresholdStatus) -> dict[str, object]:
    return {
        "Median": row.median_per_100m,
        "Status": row.status,
        "Surveys": row.surveys,
        "Sites": row.sites,
        "Probability under": share(row.probability_under),
    }


def _verdict(rows: Sequence[ThresholdStatus], noun: str, limit: str = _LIMIT) -> Iterator[str]:
    assessed = [row for row in rows if not row.more_surveys_needed]
    assessed.sort(key=lambda row: row.median_per_100m or 0)
    under = [place_name(row.place) for row in assessed if row.status == "under threshold"]
    others = ""
    if left := len(rows) - len(assessed):
        others = f" There are too few surveys to assess {counted(left, f'other {noun}')}."
    if len(assessed) > 1:
        least, most = (
            f"{cell(row.median_per_100m)} ({place_name(row.place)})"
            for row in (assessed[0], assessed[-1])
        )
        yield (
            f"Of {counted(len(assessed), noun)} assessed, {len(under) or 'none'}"
            f" {'meet' if len(under) > 1 else 'meets'} {limit}"
            f"{f': {listed(under)}' if under else ''}. Medians run from {least} to {most}.{others}"
        )
    elif assessed:
        [row] = assessed
        yield (
            f"{place_name(row.place)} {'meets' if under else 'does not meet'} {limit}: the median"
            f" of {row.surveys:,} surveys is {cell(row.median_per_100m)}.{others}"
        )
    elif len(rows) == 1:
        [row] = rows
        yield (
            f"{place_name(row.place)}: the median survey found {cell(row.median_per_100m)} items"
            f" per 100 m. The EU threshold is {THRESHOLD_PER_100M}, but an assessment takes"
            f" {LEAST_SURVEYS} surveys, and this is from {row.surveys}."
        )
    elif rows:
        yield f"No {noun} has the {LEAST_SURVEYS} surveys needed to assess it against {_LIMIT}."

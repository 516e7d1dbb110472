"""What differs: between the values of each tag, and from one campaign to the next."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.across import Contrast
from mpstore.answers.comparisons import Comparison
from mpstore.answers.parts import CLEAR, Estimate, by_place_name, clearly, grouped_by
from mpstore.errors import Refusal
from mpstore.output import sentences
from mpstore.output.across import typical_cautions, typical_of
from mpstore.output.sentences import listed
from mpstore.output.tables import figure
from mpstore.pictures import across
from mpstore.posteriors.visits import Visit
from mpstore.queries import contrasts, typical
from mpstore.queries.comparison import compare_visits
from mpstore.queries.observations import Grouping, Groups
from mpstore.records.kinds import QUADRANT
from mpstore.records.words import value_in_words
from mpstore.report.section import INTERVALS, Ranged, Section, amount, less_blanks, table
from mpstore.report.study import Alike, Study, days_of
from mpstore.report.subject import Subject
from mpstore.report.tags import MOST_VALUES

_MOST_TAGS, _MOST_SITES = 6, 4
_UNLIKE_MEANS = "Unlike a plain mean, the typical {0} allows for where and when it was sampled."


def section(subject: Subject) -> Section:
    result = Section("What differs")
    for alike in subject.study.sets:
        groupings = _groupings(subject, alike)
        for grouping, groups in groupings[:_MOST_TAGS]:
            ids = {sample.id for own in groups.values() for sample in own}
            visits = [v for v in alike.visits if any(sample.id in ids for sample in v.counted)]
            if len(visits) == 1:
                _add_own_figures(result, subject.study, alike, visits[0], grouping.name, groups)
            else:
                _add_contrasts(result, subject, alike, grouping, groups)
        if others := [grouping.name for grouping, _ in groupings[_MOST_TAGS:]]:
            result.findings.append(f"Further tags are not compared here: {listed(others, 8)}.")
    if result.figures:
        result.methods.append(
            "Each tag's values were compared as the fixed effects of a negative binomial mixed"
            " model, with random effects of site or visit, and of each value there. One tag was"
            " fitted at a time, so tags that go together are not told apart, and no correction was"
            " made for multiple comparisons. A difference is called clear from a probability of"
            f" {CLEAR}."
        )
    if changes := [row for alike in subject.study.sets for row in _changes(subject, alike)]:
        result.findings += map(_change, changes)
        result.methods.append("A site's change is the ratio of two visits' independent posteriors.")
    return result


def _groupings(subject: Subject, alike: Alike) -> list[tuple[Grouping, Groups]]:
    """Those with a few values, most of which have several samples. Zones come first."""
    tags, is_repeated = subject.study.tags, 1 < len(by_place_name(alike.rows)) < len(alike.rows)
    found = []
    for name in dict.fromkeys([*tags.zones, *(["campaign"] if is_repeated else []), *tags.values]):
        with suppress(Refusal):  # these samples have none of it, or far too many values
            grouping = Grouping(subject.connection, QUADRANT, name)
            groups = grouping.of(alike.samples)
            if 1 < len(groups) <= min(MOST_VALUES, len(alike.samples) / 2):
                found.append((grouping, groups))
    return found


def _add_own_figures(
    result: Section, study: Study, alike: Alike, visit: Visit, tag: str, groups: Groups
) -> None:
    """One visit has no others to learn from, so each value has only its own samples."""
    lines, parts = [], []
    for value, samples in groups.items():
        row = study.abundance_of(visit.only({sample.id for sample in samples}))
        rate = row.rates.per(alike.measure)
        corrected = row.rates.per(alike.measure, "corrected_")
        parts.append(f"{_named(tag, value)}, {sentences.with_interval(rate, row.particles)}")
        lines.append(
            {
                tag.capitalize(): value_in_words(value),
                "Suspected": amount(rate, row.particles),
                "Corrected for blanks": less_blanks(corrected, row.particles, row),
                "Quadrats": row.quadrants,
                "Particles": row.particles,
            }
        )
    per = f"per {alike.measure.unit}{alike.method} at {row.site} in {row.campaign}, by {tag}"
    result.findings.append(f"Particles {per}, with 90% intervals: {'; '.join(parts)}.")
    result.tables.append(table(f"Microplastics {per}", lines, INTERVALS))


def _add_contrasts(
    result: Section, subject: Subject, alike: Alike, grouping: Grouping, groups: Groups
) -> None:
    tag, fit = grouping.name, grouping.fit(groups)
    rows = typical.abundance_of(grouping, groups, alike.measure, DEFAULT_LEVEL, fit)
    # The reference is that of `compare`.
    reference = next((row for row in rows if not row.unanswered), rows[0]).value
    compared = contrasts.Subject(subject.connection, None, {}, None, False)
    ratios = contrasts.against(compared, tag, groups, fit, reference, DEFAULT_LEVEL)
    answered, (one, _) = [row for row in ratios if _times(row.ratio)], typical_of(rows)
    if answered:
        result.findings.append(_verdict(tag, alike.method, answered))
        caption = f"The typical {one}'s abundance, for each {tag}{alike.method}."
        result.figures.append((across.typical(rows, MOST_VALUES), caption))
    else:
        why = ratios[0].unanswered or "they are too near their blanks"
        result.findings.append(f"The values of {tag}{alike.method} cannot be compared: {why}.")
    by_value = {row.value: row.ratio for row in answered}
    lines = [
        {
            tag.capitalize(): value_in_words(row.value),
            f"Typical {one}": amount(row.estimate, row.found),
            "Corrected for blanks": less_blanks(row.corrected, row.found, row),
            f"Ratio to {_named(tag, reference)}": _times(by_value.get(row.value)),
            "Plain mean": row.mean,
            "Quadrats": row.samples,
            "Sites": row.sites if one == "beach" else None,
        }
        for row in rows
    ]
    notes = [INTERVALS, _UNLIKE_MEANS.format(one)] if answered else []
    if any(row.blank_corrected for row in answered):
        notes.append("Ratios have the blanks taken off.")
    note = " ".join([*notes, *ratios.remarks, *typical_cautions(rows)])
    title = f"Microplastics per {alike.measure.unit}{alike.method}, by {tag}"
    result.tables.append(table(title, lines, note))


def _named(tag: str, value: object) -> str:
    """A number says little without its tag."""
    words = value_in_words(value)
    return words if words[0].isalpha() else f"{tag} {words}"


def _times(ratio: Estimate[float | None] | None) -> Ranged | None:
    point, low, high = ratio or (None, None, None)
    if ratio and point is not None:
        return Ranged(figure(point, 2), sentences.ratio_interval(ratio, 2))
    if high is not None:
        return Ranged(f"at most {figure(high, 2)}")
    return Ranged(f"at least {figure(low, 2)}") if low else None


def _verdict(tag: str, method: str, ratios: Sequence[Contrast]) -> str:
    ways: dict[str, list[str]] = {
        "clearly more": [],
        "clearly fewer": [],
        "no clear difference": [],
    }
    more, fewer, unclear = ways.values()
    for row in ratios:
        times, interval = _times(row.ratio) or ("", "")
        own = {"less": fewer, "more": more, None: unclear}[clearly(row.probability_lower or 0)]
        ratio = f" ({times} times as many{interval and f': {interval}'})"
        own.append(_named(tag, row.value) + ("" if own is unclear and ratios[1:] else ratio))
    parts = (f"{way} for {listed(own)}" for way, own in ways.items() if own)
    return f"Against {tag} {value_in_words(ratios[0].reference)}{method}: {'; '.join(parts)}."


def _changes(subject: Subject, alike: Alike) -> Iterator[Comparison]:
    """From the visit before to the latest, where a few sites have two with dates."""
    study = subject.study
    by_site = grouped_by(filter(days_of, alike.visits), lambda visit: visit.row["site"])
    repeated = {site: own[-2:] for site, own in by_site.items() if len(own) > 1}
    for site, (before, after) in repeated.items() if len(repeated) <= _MOST_SITES else ():
        # Campaigns as close as one visit's days, or of different zones, are parts of a beach.
        is_later = (days_of(after)[0] - days_of(before)[-1]).days > after.campaign["max_days_apart"]
        is_same = study.tags.parts(before) == study.tags.parts(after)
        if is_later and is_same and (before.particles or after.particles):
            with suppress(Refusal):  # one of them has other meshes too
                campaigns = [before.campaign["name"], after.campaign["name"]]
                yield from subject.named(
                    compare_visits(subject.connection, [site], campaigns, study.asked)
                )


def _change(row: Comparison) -> str:
    period = f"from {row.campaign} to {row.second_campaign}"
    cautions = " ".join(sentences.comparison_cautions(row, DEFAULT_LEVEL))
    if not sentences.has_verdict(row):
        return f"At {row.site}, the change {period} cannot be judged. {cautions}"
    way = clearly(row.probability_lower or 0)
    verdict = {"less": "fell", "more": "rose", None: "did not clearly change"}[way]
    change = f"At {row.site}, abundance {verdict} {period}"
    if not (row.particles and row.second_particles):
        empty = row.second_campaign if row.particles else row.campaign
        return f"{change}: none was found in {empty}."
    if row.ratio.point is None or (cautions and row.blank_corrected):
        return f"{change}. {cautions}"
    return (
        f"{change}: it became {figure(row.ratio.point, 2)} times as much (90% interval"
        f" {sentences.ratio_interval(row.ratio, 2)}). {cautions}"
    ).rstrip()

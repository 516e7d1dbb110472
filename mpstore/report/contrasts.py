"""What differs: between the values of each tag, and from one campaign to the next."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import suppress

from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.across import Contrast
from mpstore.answers.comparisons import Comparison
from mpstore.answers.microplastics import Abundance
from mpstore.answers.parts import CLEAR, Estimate, blanks_are_dirtier, by_place_name
from mpstore.errors import Refusal
from mpstore.output import sentences
from mpstore.output.across import typical_cautions, typical_of
from mpstore.output.sentences import listed
from mpstore.output.tables import figure
from mpstore.pictures import across
from mpstore.queries import contrasts, estimates, typical
from mpstore.queries.comparison import compare_visits
from mpstore.queries.observations import Grouping, Groups
from mpstore.records.kinds import QUADRANT
from mpstore.records.words import value_in_words
from mpstore.report.section import INTERVALS, Ranged, Section, amount, table
from mpstore.report.study import MOST_VALUES, Alike
from mpstore.report.subject import Subject

_MOST_TAGS = _MOST_SITES = 4


def section(subject: Subject) -> Section:
    result = Section("What differs")
    for alike in subject.study.sets:
        for grouping, groups in _groupings(subject, alike):
            if len(alike.visits) == 1:
                _add_own_figures(result, subject, alike, grouping.name, groups)
            else:
                _add_contrasts(result, subject, alike, grouping, groups)
    if result.figures:
        result.methods.append(
            "Each tag's values were compared in a mixed model of the same kind, as fixed effects,"
            " with a random effect for each value at each site or visit. One tag was fitted at a"
            " time, so tags that go together are not told apart, and no correction was made for"
            f" multiple comparisons. A difference is called clear from a probability of {CLEAR}."
        )
    if changes := list(_changes(subject)):
        result.findings += map(_change, changes)
        result.methods.append("A site's change is the ratio of two visits' independent posteriors.")
    return result


def _groupings(subject: Subject, alike: Alike) -> list[tuple[Grouping, Groups]]:
    """Those with a few values, most of which have several samples."""
    is_repeated = 1 < len(by_place_name(alike.rows)) < len(alike.rows)
    found = []
    for name in [*subject.study.tags, *(["campaign"] if is_repeated else [])]:
        with suppress(Refusal):  # these samples have none of it, or far too many values
            grouping = Grouping(subject.connection, QUADRANT, name)
            groups = grouping.of(alike.samples)
            if 1 < len(groups) <= min(MOST_VALUES, len(alike.samples) / 2):
                found.append((grouping, groups))
    return found[:_MOST_TAGS]


def _add_own_figures(
    result: Section, subject: Subject, alike: Alike, tag: str, groups: Groups
) -> None:
    """One visit has no others to learn from, so each value has only its own samples."""
    [visit], lines, parts = alike.visits, [], []
    for value in map(value_in_words, groups):
        asked = subject.study.asked._replace(
            site=visit.row["site"], campaign=visit.campaign["name"], where={tag: value}
        )
        [row] = estimates.abundance_of(subject.connection, asked, per=alike.measure.key)
        parts.append(f"{value} {sentences.with_interval(row.rate, row.particles)}")
        lines.append(
            {
                tag.capitalize(): value,
                "Suspected": amount(row.rate, row.particles),
                "Corrected for blanks": amount(row.rates.corrected, row.particles),
                "Quadrats": row.quadrants,
                "Particles": row.particles,
            }
        )
    per = f"per {alike.measure.unit}{alike.method}"
    result.findings.append(f"By {tag}, with 90% intervals, {per}: {'; '.join(parts)}.")
    result.tables.append(table(f"Microplastics {per}, by {tag}", lines, INTERVALS))


def _add_contrasts(
    result: Section, subject: Subject, alike: Alike, grouping: Grouping, groups: Groups
) -> None:
    tag, fit = grouping.name, grouping.fit(groups)
    rows = typical.abundance_of(grouping, groups, alike.measure, DEFAULT_LEVEL, fit)
    # The most sampled value, or the earliest campaign, is the surest one to compare with.
    able = [row for row in rows if not row.unanswered]
    if len(able) < 2:
        return
    reference = able[0] if tag == "campaign" else max(able, key=lambda row: row.samples)
    compared = contrasts.Subject(subject.connection, None, {}, None, False)
    ratios = contrasts.against(compared, tag, groups, fit, reference.value, DEFAULT_LEVEL)
    result.findings += _verdict(tag, alike.method, ratios)
    one, _ = typical_of(rows)
    caption = f"The typical {one}'s abundance, for each {tag}{alike.method}."
    result.figures.append((across.typical(rows, MOST_VALUES), caption))
    by_value = {row.value: row.ratio for row in ratios}
    lines = [
        {
            tag.capitalize(): value_in_words(row.value),
            f"Typical {one}": amount(row.estimate, row.found),
            "Corrected for blanks": amount(
                None if blanks_are_dirtier(row.above_blanks) else row.corrected, row.found
            ),
            f"Ratio to {_named(tag, reference.value)}": _times(by_value.get(row.value)),
            "Plain mean": row.mean,
            "Quadrats": row.samples,
            "Sites": row.sites if one == "beach" else None,
        }
        for row in rows
    ]
    less = ["Ratios have the blanks taken off."] if any(r.blank_corrected for r in ratios) else []
    note = " ".join([INTERVALS, *less, *ratios.remarks, *typical_cautions(rows)])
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


def _verdict(tag: str, method: str, ratios: Sequence[Contrast]) -> Iterator[str]:
    ways: dict[str, list[str]] = {
        "clearly more": [],
        "clearly fewer": [],
        "no clear difference": [],
    }
    more, fewer, unclear = ways.values()
    for row in ratios:
        if (times := _times(row.ratio)) and (lower := row.probability_lower) is not None:
            interval = f", {times.interval}" if times.interval else ""
            own = fewer if lower >= CLEAR else more if lower <= 1 - CLEAR else unclear
            ratio = f" ({times.point} times as many{interval})"
            own.append(_named(tag, row.value) + ("" if own is unclear and ratios[1:] else ratio))
    if parts := [f"{way} for {listed(own)}" for way, own in ways.items() if own]:
        yield f"Against {tag} {value_in_words(ratios[0].reference)}{method}: {'; '.join(parts)}."


def _changes(subject: Subject) -> Iterator[Comparison]:
    """From the visit before to the latest, where a few sites have two with dates."""
    study = subject.study

    def last_day(row: Abundance) -> dt.date:
        return max(sample.date or dt.date.min for sample in study.visit_of(row).counted)

    dated = (row for row in study.abundance if row.particles and last_day(row) > dt.date.min)
    repeated = [sorted(own, key=last_day) for own in by_place_name(dated).values() if len(own) > 1]
    for *_, before, after in repeated if len(repeated) <= _MOST_SITES else ():
        site = study.visit_of(after).row["site"]
        # Two campaigns of one day, or of different zones, are parts of a beach and not a change.
        is_same_part = study.sampled_only(before) == study.sampled_only(after)
        if is_same_part and last_day(before) < last_day(after):
            with suppress(Refusal):  # the two were sampled in different ways
                campaigns = [before.campaign, after.campaign]
                yield from subject.named(
                    compare_visits(subject.connection, [site], campaigns, study.asked)
                )


def _change(row: Comparison) -> str:
    period = f"from {row.campaign} to {row.second_campaign}"
    cautions = " ".join(sentences.comparison_cautions(row, DEFAULT_LEVEL))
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

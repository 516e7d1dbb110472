"""Answers across sites, for people."""

from collections.abc import Iterator, Sequence
from typing import Any

from mpstore.answers.across import Contrast, Typical
from mpstore.answers.columns import Answers
from mpstore.answers.parts import Estimate, blanks_are_dirtier, clearly, grouped_by
from mpstore.output.sentences import blanks_caution, listed, percent
from mpstore.output.tables import as_text, figure
from mpstore.records.measures import MEASURES
from mpstore.records.words import counted, value_in_words

_TYPICAL_IS = (
    "The typical {0} has as many {1} above it as below. A few dirty ones can lift the plain mean"
    " far above it."
)
_SHARES_ARE = (
    "Each share is the typical {0}'s, so together they need not make 100%. The plain mean is of the"
    " samples' shares, whatever their counts."
)
NO_CAUSE = "This is a change in time. It does not show what caused it."


def unit_of(rows: Sequence[Typical]) -> str:
    return "100 m" if rows[0].unit == "100m" else MEASURES[rows[0].unit].unit


def typical_of(rows: Sequence[Typical] | Sequence[Contrast]) -> tuple[str, str]:
    """What the figures are typical of, as one and as several. A lone site has only its times."""
    if any(row.sites > 1 for row in rows) or all(row.unanswered for row in rows):
        return "beach", "beaches"
    is_litter = rows[0].target and getattr(rows[0], "unit", None) != "share"
    return ("year", "years") if is_litter else ("visit", "visits")


def typical_lines(rows: Answers[Typical], level: float) -> Iterator[str]:
    is_share = rows[0].unit == "share"
    number = percent if is_share else figure
    per = "share" if is_share else f"per {unit_of(rows)}"
    one, several = typical_of(rows)

    def shown(estimate: Estimate[Any] | None) -> str | None:
        if estimate is None:
            return None
        if estimate.point is not None:
            return f"{number(estimate.point)} ({number(estimate.low)} to {number(estimate.high)})"
        if estimate.low:
            return f"all, above {number(estimate.low)}"
        return f"none found, below {number(estimate.high)}"

    table = [
        {
            rows.headings["value"]: value_in_words(row.value),
            rows.headings.get("target", "target"): row.target,
            "sites": row.sites,
            rows.headings.get("samples", "samples"): None if is_share else row.samples,
            rows.headings["found"]: row.found,
            f"typical {one}, {per} ({100 * level:g}% interval)": shown(row.estimate),
            "less blanks": None if blanks_are_dirtier(row.above_blanks) else shown(row.corrected),
            f"nine {several} in ten": row.beaches_high
            and f"{number(row.beaches_low or 0)} to {number(row.beaches_high)}",
            "plain mean" + ", with blanks" * any(own.corrected for own in rows): number(row.mean),
        }
        for row in rows
    ]
    yield as_text(table)
    yield (_SHARES_ARE if is_share else _TYPICAL_IS).format(one, several)
    yield from typical_cautions(rows)


def typical_cautions(rows: Sequence[Typical]) -> Iterator[str]:
    for why, own in grouped_by(rows, lambda row: row.unanswered).items():
        if why:
            names = list(dict.fromkeys(value_in_words(row.value) for row in own))
            yield f"No typical {typical_of(rows)[0]} for {listed(names)}: {why}."
    for row in rows:
        yield from blanks_caution(
            row.above_blanks if row.found else None, value_in_words(row.value)
        )


def contrast_sentences(row: Contrast, level: float) -> Iterator[str]:
    value, reference = value_in_words(row.value), value_in_words(row.reference)
    if row.ratio is None:
        yield f"{value} cannot be compared with {reference}: {row.unanswered}."
        return
    point, low, high = row.ratio
    interval = f"{100 * level:g}% interval"
    if point is not None:
        span = f"{figure(low or 0)} to {figure(high)}" if high else f"from {figure(low or 0)} up"
        times, about = f"{figure(point)} times", [f"{interval} {span}"]
    elif high is not None:
        times, about = f"at most {figure(high)} times", [f"the top of the {interval}"]
    elif low:
        times, about = f"at least {figure(low)} times", [f"the bottom of the {interval}"]
    else:
        yield f"{value} cannot be compared with {reference}: both are too near their blanks."
        return
    about += [counted(row.sites, "site"), *(["less blanks"] if row.blank_corrected else [])]
    amount = f"{times} as much {row.target}" if row.target else f"{times} as many particles"
    if row.control:
        said = (
            f"{value.capitalize()}, the typical beach has {amount} as it would if it had changed"
            f" as {row.control} did"
        )
    elif row.by == "date":
        said = f"{value.capitalize()}, the typical beach has {amount} as before"
    elif row.by == "site":
        said = f"{value} has {amount} as {reference}"
    else:
        typical = typical_of([row])[0]
        said = f"With {row.by} {value}, the typical {typical} has {amount} as with {reference}"
    lower = row.probability_lower or 0
    verdict = f"clearly {way}" if (way := clearly(lower)) else "no clear difference"
    yield (
        f"{said} ({'; '.join(about)}): {verdict}."
        f" The probability that it is less is {percent(lower)}."
    )
    if row.by == "date":
        yield NO_CAUSE

"""Phrases that several topics share."""

import datetime as dt
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from statistics import median

from mpstore.analysis._patchy import (
    LOG_RATE_SD,
    LOG_SIZE_MEAN,
    LOG_SIZE_SD,
    PRIOR_PARTICLES,
)
from mpstore.output.sentences import between, listed
from mpstore.output.tables import figure
from mpstore.pictures.bars import Bar
from mpstore.records.words import counted

BARS = "Each bar is a 90% interval. Where bars overlap widely, the order is uncertain."


def for_journals(sentence: str) -> str:
    """Only for sentences that hold no name of a user's."""
    return sentence.replace("quadrant", "quadrat")


def day(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def span[Value: (float, dt.date)](values: Collection[Value], words: Callable[[Value], str]) -> str:
    """From the least to the most, or the only one."""
    return " to ".join(dict.fromkeys(words(end) for end in (min(values), max(values))))


def when(dates: Collection[dt.date]) -> str:
    return f"{'on' if min(dates) == max(dates) else 'from'} {span(dates, day)}"


def spread(bars: Sequence[Bar], what: str, noun: str = "site", at: str = "at") -> Iterator[str]:
    """From the least to the most."""
    ranked = sorted((bar for bar in bars if bar.found), key=lambda bar: bar.amount)
    if len(ranked) > 1:
        least, second, most = ranked[0], ranked[-2], ranked[-1]
        which = " with any" if len(ranked) < len(bars) else ""
        typical = figure(median(bar.amount for bar in bars))
        middle = f" The median {noun} had {typical}." if len(ranked) > 2 else ""
        yield (
            f"Across {counted(len(ranked), noun)}{which}, estimates ran from"
            f" {figure(least.amount)} {what} {at} {least.name} to {figure(most.amount)}"
            f" {at} {most.name}.{middle}"
        )
        if most.estimate.low <= second.estimate.high:
            yield (
                f"Which {noun} has the most is not settled: the 90% interval {at} {most.name}"
                f" ({between(most.estimate)}) overlaps that {at} {second.name}"
                f" ({between(second.estimate)})."
            )
    elif ranked:
        [bar] = ranked
        yield (
            f"{bar.name} had about {figure(bar.amount)} {what} (90% interval"
            f" {between(bar.estimate)})."
        )
    if clean := [bar.name for bar in bars if not bar.found]:
        yield f"None was found {at} {listed(clean)}. The tables give upper limits."


def patchy_priors(sample: str) -> str:
    return (
        f"the priors log λ ~ Normal(log c, {LOG_RATE_SD:g}²) and log k ~ Normal(log"
        f" {math.exp(LOG_SIZE_MEAN):g}, {LOG_SIZE_SD:g}²), where c is the observed rate plus that"
        f" of {PRIOR_PARTICLES} finds in the largest {sample}"
    )

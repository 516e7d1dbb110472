"""A programme's power, for people."""

from collections.abc import Iterator

from mpstore.analysis.power import ENOUGH, FEWEST_SITES, MOST_SITES, MOST_YEARS
from mpstore.answers.programmes import Chances, Power
from mpstore.output.sentences import percent
from mpstore.records.words import counted

# Smaller differences in power are within the method's error.
_ALIKE = 0.02


def power_sentences(row: Power, level: float) -> Iterator[str]:
    chances = row.chances
    if chances.power is None:
        yield f"The power for {row.target} in {row.place.name} cannot be told: {row.unanswered}."
        return
    verdict = "Yes" if chances.power >= ENOUGH else "No"
    yield (
        f"{verdict}{' (a rough estimate)' if row.caution else ''}:"
        f" with {_effort(row.sites, row.surveys_per_year)}, the chance of detecting a fall of"
        f" {100 * row.reduction:g}% in {row.target} over {row.years} years is"
        f" {percent(chances.power)}. The usual aim is {percent(ENOUGH)}."
    )
    if row.sites < FEWEST_SITES:
        yield f"The test needs at least {FEWEST_SITES} beaches."
    yield from _enough(row, chances)
    if chances.power < ENOUGH:
        yield from _what_helps(row, chances)
    if row.caution:
        yield row.caution
    yield (
        f"To detect it is for the {100 * level:g}% interval of percent_per_year, in `trend --by"
        f" region` for those years, to lie below 0. The beaches are taken to vary as in"
        f" {counted(row.surveys_used, 'survey')} at {counted(row.sites_used, 'beach')}"
        f" ({row.place.name})."
    )


def _effort(sites: int, surveys: int) -> str:
    times = {1: "once", 2: "twice"}.get(surveys, f"{surveys} times")
    return f"{counted(sites, 'beach')} surveyed {times} a year"


def _enough(row: Power, chances: Chances) -> Iterator[str]:
    aim = percent(ENOUGH)
    if chances.sites_needed:
        yield f"It takes {_effort(chances.sites_needed, row.surveys_per_year)} to reach {aim}."
    elif (most := chances.power_with_countless_sites or 0) >= ENOUGH:
        yield f"It takes over {_effort(MOST_SITES, row.surveys_per_year)} to reach {aim}."
    else:
        most = max(most, chances.power or 0)
        yield (
            f"No number of beaches, surveyed as often, reaches {aim} in {row.years} years: the most"
            f" is {percent(most)}. Good and bad years come to all beaches at once, and hide a fall."
        )
    sites, surveys = chances.least_effort_sites, chances.least_effort_surveys_per_year
    if sites and surveys and surveys != row.surveys_per_year:
        yield (
            f"The least effort that reaches it is {_effort(sites, surveys)}:"
            f" {sites * surveys:,} surveys a year, against {row.sites * row.surveys_per_year:,}."
        )


def _what_helps(row: Power, chances: Chances) -> Iterator[str]:
    if surveys := chances.surveys_per_year_needed:
        yield f"The same beaches reach it with {counted(surveys, 'survey')} a year each."
    if chances.years_needed:
        total = 1 - (1 - row.reduction) ** (chances.years_needed / row.years)
        yield (
            f"If the fall keeps its pace, the same effort detects it in {chances.years_needed}"
            f" years, when it has reached {percent(total)}."
        )
    else:
        yield f"The same effort would not detect a fall at that pace in {MOST_YEARS} years."
    if not chances.sites_needed and (sites := chances.sites_needed_in_twice_the_years):
        yield f"Over {2 * row.years} years at that pace, {counted(sites, 'beach')} would be enough."
    wider = chances.power_with_twice_the_sites or 0
    oftener = chances.power_with_twice_the_surveys or 0
    if abs(wider - oftener) >= _ALIKE:
        more, less = ("beaches", "surveys") if wider > oftener else ("surveys", "beaches")
        verdict = f"More {more} help more than more {less}"
    elif wider - (chances.power or 0) < _ALIKE:
        verdict = "Neither more beaches nor more surveys help much"
    else:
        verdict = "More beaches and more surveys help about equally"
    yield (
        f"{verdict}: twice the beaches give {percent(wider)}, and twice the surveys at each give"
        f" {percent(oftener)}."
    )

"""What a report advises: each campaign's next steps, and the gaps in the records."""

from collections.abc import Iterator

from mpstore.answers.parts import by_place_name
from mpstore.output.sentences import listed, progress_sentences
from mpstore.pictures.facts import TREND_SURVEYS, TREND_YEARS, Facts
from mpstore.pictures.naming import place_name
from mpstore.records.words import counted

_MOST_SITES = 8


def next_steps(facts: Facts) -> list[str]:
    return [*_campaign_steps(facts), *_microplastics_gaps(facts), *_litter_gaps(facts)]


def _campaign_steps(facts: Facts) -> Iterator[str]:
    steps = [
        f"{row.site}, {row.campaign}: {' '.join(advice).removeprefix('Next: ')}"
        for row in facts.progress
        if not row.closed and row.step != "done" and (advice := [*progress_sentences(row)])
    ]
    yield from steps[:_MOST_SITES]
    if len(steps) > _MOST_SITES:
        yield f"Work remains on {len(steps) - _MOST_SITES:,} more visits: see Campaign progress."


def _microplastics_gaps(facts: Facts) -> Iterator[str]:
    unplanned = [row for row in facts.progress if not row.step and not row.closed]
    unknown = (row for row in unplanned if row.particles and not row.particles_identified)
    if sites := list(by_place_name(unknown)):
        yield f"Identify some of the particles from {listed(sites)}, to learn what part is plastic."
    if sites := list(by_place_name(r for r in unplanned if r.quadrants_counted == 1)):
        yield f"Count more quadrants at {listed(sites)}: one says little about a patchy beach."
    without = (row.campaign for row in facts.abundance if not row.blanks)
    if campaigns := list(dict.fromkeys(without)):
        yield (
            f"Run procedural blanks. None is recorded for {listed(campaigns)}, so particles that"
            " handling adds are counted as the beach's."
        )


def _litter_gaps(facts: Facts) -> Iterator[str]:
    short = [row for row in facts.assessments if row.more_surveys_needed and not row.place.is_site]
    if short:
        short.sort(key=lambda row: row.more_surveys_needed)
        needs = [f"{row.more_surveys_needed} in {place_name(row.place)}" for row in short]
        yield f"An assessment against the EU threshold needs more surveys: {listed(needs, 5)}."
    if unmeasured := sum(row.length_m is None for row in facts.surveys):
        yield (
            f"Record the length of beach in every survey. For lack of it, the figures per 100 m"
            f" leave out {counted(unmeasured, 'survey')}."
        )
    if facts.trends.series and not facts.trends.sites:
        yield (
            f"Keep surveying the same beaches. No site yet has the {TREND_SURVEYS} surveys over"
            f" {TREND_YEARS} years that this report requires for a trend."
        )
    if (facts.findings or facts.tallies) and not facts.surveys:
        yield "Count the items and measure the beach, to get amounts and trends as well."
    if unplaced := [row.place.name for row in facts.sites if row.place.latitude is None]:
        yield f"Record positions, so that the map can show {listed(unplaced)}."

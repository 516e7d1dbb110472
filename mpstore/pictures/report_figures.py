"""Which figures a report has, and their captions."""

from collections.abc import Iterator
from dataclasses import replace

from mpstore.pictures import densities, ranking, trend_figures
from mpstore.pictures.bars import comparable_sets
from mpstore.pictures.canvas import Picture
from mpstore.pictures.facts import Facts
from mpstore.pictures.site_map import (
    abundance_layer,
    chance_layer,
    far_apart,
    litter_layer,
    placed,
    site_map,
)

type Captioned = tuple[Picture, str]

_MOST_ITEMS = 10
_BARS = "Each bar is a 90% interval. Where bars overlap widely, the order is uncertain."


def figures(facts: Facts) -> Iterator[Captioned]:
    yield from _microplastics(facts)
    yield from _litter(facts)
    if "site" in facts.subject:
        chances = [[row for rows in facts.chances.values() for row in rows]]
    else:
        chances = [[replace(r, target=name) for r in rows] for name, rows in facts.chances.items()]
    for rows in filter(None, chances):
        caption = "The chance that the next survey finds at least one, with its 90% interval."
        yield ranking.chance(rows), f"{caption} A site with few surveys leans on the others."


def _microplastics(facts: Facts) -> Iterator[Captioned]:
    if len(facts.latest) == 1:
        [visit] = (v for v in facts.visits if v.campaign["name"] == facts.latest[0].campaign)
        caption = "The higher the curve, the more plausible that abundance. The prior is what was"
        yield densities.abundance(visit, visit.measures[0]), f"{caption} assumed before counting."
    ranked, what = (
        (facts.latest, "Sites") if len(facts.latest) > 1 else (facts.abundance, "Campaigns")
    )
    for rows in comparable_sets(ranked):
        if len(rows) > 1:
            yield ranking.abundance(rows), f"{what} ranked by abundance. {_BARS}"
    if facts.composition:
        caption = "What the suspected particles are made of, estimated from those identified."
        yield ranking.shares(facts.composition), caption


def _litter(facts: Facts) -> Iterator[Captioned]:
    if len(facts.litter) > 1:
        caption = f"Sites ranked by their average macro litter, the EU's total. {_BARS}"
        yield ranking.litter(facts.litter), caption
    elif facts.litter:
        caption = "Average amounts, with 90% intervals. Macro litter is the EU's total."
        yield ranking.litter(facts.litter + facts.litter_groups), caption
    if len(facts.assessments) > 1:
        caption = "Each region's median survey. Left of the dashed line is under the threshold."
        yield ranking.threshold(facts.assessments), caption
    if facts.items:
        caption = "Every survey's items together, so the dirtiest beaches weigh the most."
        yield ranking.items(facts.items[:_MOST_ITEMS]), caption
    if len(facts.litter) <= trend_figures.MOST_PANELS:
        worth_drawing = len({row.date for row in facts.trends.series}) > 1
        caption = "Outliers lie outside a skew-adjusted boxplot."
    else:
        worth_drawing = len({row.date.year for row in facts.trends.series}) > 1
        caption = "The medians also move when the sites surveyed change."
    if worth_drawing:
        picture = trend_figures.trend(facts.trends.series, facts.trends.sites)
        yield picture, f"Each survey's macro litter. {caption}"


def maps(facts: Facts) -> Iterator[Captioned]:
    """One for each kind of result, since their sites can lie far apart."""
    every = placed(facts.sites)
    if every and "site" in facts.subject:
        others = placed(facts.neighbours)
        among = ", among the others of its region" if len(others) > 1 else ""
        yield site_map(others, chosen=facts.subject["site"]), f"The site is ringed{among}."
        return
    shown: set[str] = set()
    chances = next(iter(facts.chances.values()), [])
    abundances = map(abundance_layer, comparable_sets(facts.latest))
    for layer in (*abundances, litter_layer(facts.litter), chance_layer(chances)):
        estimated = {bar.name for bar in layer.bars}
        mapped = [site for site in every if site.name in estimated]
        caption = "Darker is higher. The highest sites are named, as far as there is room."
        if len(mapped) < len(layer.bars):
            caption += f" Left off for lack of a position: {len(layer.bars) - len(mapped):,}."
        for sites in far_apart(mapped):
            names = {site.name for site in sites}
            if layer.measure != "chance" or not names <= shown:
                shown |= names
                yield site_map(sites, layer), caption
    for sites in far_apart(every):
        if not {site.name for site in sites} <= shown:
            yield site_map(sites), "The sites, with or without results."

"""Which figures a report has, and their captions."""

from collections.abc import Iterator

from mpstore.database.rows import Row
from mpstore.pictures import densities, ranking, trend_figures
from mpstore.pictures.canvas import Picture
from mpstore.pictures.facts import Facts
from mpstore.pictures.site_map import far_apart, site_map

type Captioned = tuple[Picture, str]

_MOST_ITEMS = 10
_BARS = "Each bar is a 90% interval. Where bars overlap widely, the order is uncertain."


def figures(facts: Facts) -> Iterator[Captioned]:
    yield from _microplastics(facts)
    yield from _litter(facts)
    if "site" in facts.subject:
        chances = [[row for rows in facts.chances.values() for row in rows]]
    else:
        chances = [[r | {"target": name} for r in rows] for name, rows in facts.chances.items()]
    for rows in filter(None, chances):
        caption = "The chance that the next survey finds at least one, with its 90% interval."
        yield ranking.chance(rows), f"{caption} A site with few surveys leans on the others."


def _microplastics(facts: Facts) -> Iterator[Captioned]:
    if len(facts.latest) == 1:
        [visit] = (v for v in facts.visits if v.campaign["name"] == facts.latest[0]["campaign"])
        caption = "The higher the curve, the more plausible that abundance. The prior is what was"
        yield densities.abundance(visit), f"{caption} assumed before counting."
    if len(facts.latest) > 1:
        yield ranking.abundance(facts.latest), f"Sites ranked by abundance. {_BARS}"
    elif len(facts.abundance) > 1:
        yield ranking.abundance(facts.abundance), f"Campaigns ranked by abundance. {_BARS}"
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
        worth_drawing = len({row["date"] for row in facts.series}) > 1
        caption = "Outliers lie outside a skew-adjusted boxplot."
    else:
        worth_drawing = len({row["date"].year for row in facts.series}) > 1
        caption = "The medians also move when the sites surveyed change."
    if worth_drawing:
        picture = trend_figures.trend(facts.series, facts.site_trends)
        yield picture, f"Each survey's macro litter. {caption}"


def maps(facts: Facts) -> Iterator[Captioned]:
    """One for each kind of result, since their sites can lie far apart."""
    placed = _placed(facts.sites)
    if placed and "site" in facts.subject:
        others = _placed(facts.neighbours)
        caption = "The site is ringed" + ", among the others of its region" * (len(others) > 1)
        yield site_map(others, chosen=facts.subject["site"]), f"{caption}."
        return
    shown: set[str] = set()
    results = {"abundance": facts.latest, "litter": facts.litter}
    for measure, rows in (results | {"chance": next(iter(facts.chances.values()), [])}).items():
        estimated = {row["site"] for row in rows}
        mapped = [row for row in placed if row["site"] in estimated]
        caption = "Darker is higher. The highest sites are named, as far as there is room."
        if len(mapped) < len(rows):
            caption += f" Left off for lack of a position: {len(rows) - len(mapped):,}."
        for sites in far_apart(mapped):
            names = {row["site"] for row in sites}
            if measure != "chance" or not names <= shown:
                shown |= names
                yield site_map(sites, measure, rows), caption
    for sites in far_apart(placed):
        if not {row["site"] for row in sites} <= shown:
            yield site_map(sites), "The sites, with or without results."


def _placed(sites: list[Row]) -> list[Row]:
    return [row for row in sites if row["latitude"] is not None]

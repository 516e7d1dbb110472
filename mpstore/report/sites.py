"""Where the sites are. Other topics draw their own results on maps from here."""

from collections.abc import Iterator

from mpstore.output.sentences import listed
from mpstore.pictures.canvas import Picture
from mpstore.pictures.choosing import NotedSite
from mpstore.pictures.shoreline import CREDIT
from mpstore.pictures.site_map import Layer, far_apart, placed, site_map
from mpstore.records.words import counted
from mpstore.report.section import Ranged, Section, table
from mpstore.report.subject import Subject


def maps(subject: Subject, layer: Layer) -> Iterator[tuple[Picture, str]]:
    """Colours tell little of one site or two, so `section` maps those."""
    names = {bar.name for bar in layer.bars}
    mapped = [site for site in placed(subject.sites) if site.name in names]
    caption = "Darker is higher. The highest sites are named, as far as there is room."
    if len(mapped) < len(names):
        caption += f" Left off for lack of a position: {len(names) - len(mapped):,}."
    for sites in far_apart(mapped) if len(mapped) > 2 else ():
        subject.mapped.update(sites)
        yield site_map(sites, layer), f"{caption} {CREDIT}"


def section(subject: Subject) -> Section:
    result, every = Section("The sites"), placed(subject.sites)
    if subject.site and every:
        [site] = every
        others = [one for one in placed(subject.every_site) if one.region == site.region]
        among = ", among the others of its region" if len(others) > 1 else ""
        caption = f"The site is ringed{among}. {CREDIT}"
        result.figures.append((site_map(others, chosen=site.name), caption))
    else:
        result.figures += (
            (site_map(sites), f"The position of {counted(len(sites), 'site')}. {CREDIT}")
            for sites in far_apart(every)
            if subject.mapped.isdisjoint(sites)
        )
    result.appendix.append(table("Sites", list(map(_line, subject.sites)), "", "site list"))
    if unplaced := [row.place.name for row in subject.sites if row.place.latitude is None]:
        result.next_steps.append(f"Record positions, so that a map can show {listed(unplaced)}.")
    return result


def _line(row: NotedSite) -> dict[str, object]:
    place = row.place
    north, east = (
        None if value is None else Ranged(f"{value:.4f}")
        for value in (place.latitude, place.longitude)
    )
    return {
        "Site": place.name,
        "Region": place.region,
        "Latitude": north,
        "Longitude": east,
    }

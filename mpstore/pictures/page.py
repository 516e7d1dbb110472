"""A report's parts, put together as HTML."""

import base64
import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from mpstore.answers.parts import grouped_by
from mpstore.output.sentences import listed
from mpstore.output.tables import printable
from mpstore.pictures import canvas, report_figures
from mpstore.pictures.facts import Facts
from mpstore.pictures.findings import findings
from mpstore.pictures.methods import methods, references
from mpstore.pictures.next_steps import next_steps
from mpstore.pictures.report_tables import excerpt, tables
from mpstore.records.words import plural

_MOST_NOTES = 8
# Between them, so that the findings stay near the top.
_NOTE_LETTERS = 2_000


class Image(NamedTuple):
    title: str
    caption: str
    svg_base64: str


def page(facts: Facts) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("mpstore.pictures", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
    )
    paragraphs, notes = methods(facts), _notes(facts)
    with canvas.styled():
        figures, maps = _images(report_figures.figures(facts)), _images(report_figures.maps(facts))
    return environment.get_template("report.html").render(
        title=_title(facts),
        region=facts.sites[0].place.region if "site" in facts.subject else None,
        period=_period(facts),
        today=_day(dt.date.today()),
        effort=_effort(facts),
        notes=notes[:_MOST_NOTES],
        more_notes=len(notes[_MOST_NOTES:]),
        findings=findings(facts),
        figures=figures,
        maps=maps,
        tables=tables(facts),
        next_steps=next_steps(facts),
        methods=paragraphs,
        references=references(paragraphs),
    )


def _images(pictures: Iterable[report_figures.Captioned]) -> list[Image]:
    return [
        Image(
            picture.get_suptitle().replace("\n", " "),
            caption,
            base64.b64encode(picture.encoded("svg")).decode(),
        )
        for picture, caption in pictures
    ]


def _title(facts: Facts) -> str:
    if facts.subject:
        return ", ".join(facts.subject.values())
    regions = sorted({(row.place.region or "").split("/")[0] for row in facts.sites})
    if len(facts.sites) == 1:
        return facts.sites[0].place.name
    return listed(regions) if 0 < len(regions) <= 3 and all(regions) else "All sites"


def _day(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def _period(facts: Facts) -> str | None:
    if not (dates := facts.dates):
        return None
    span = " to ".join(dict.fromkeys(_day(end) for end in (min(dates), max(dates))))
    undated = any(not quadrant.date for visit in facts.visits for quadrant in visit.quadrants)
    return f"dated {span}{', and undated quadrants' if undated else ''}"


def _effort(facts: Facts) -> list[tuple[str, str]]:
    numbers = {
        ("site", ""): len(facts.sites),
        ("quadrant", " of sand"): sum(row.quadrants for row in facts.abundance),
        ("particle", " counted"): sum(row.particles for row in facts.abundance),
        ("litter survey", ""): len(facts.surveys),
        ("item", " of macro litter"): sum(row.items for row in facts.items),
        ("found-or-not record", ""): len(facts.findings),
        ("tally", " of surveys"): len(facts.tallies),
    }
    return [
        (f"{number:,}", (noun if number == 1 else plural(noun)) + rest)
        for (noun, rest), number in numbers.items()
        if number
    ]


def _notes(facts: Facts) -> list[tuple[str, str]]:
    """Each note once, after what it is about. Those on the most sites come first."""
    notes = []
    for opening, noted in (
        ("Campaign ", [(row.campaign, row.notes) for row in facts.campaigns if row.notes]),
        ("", [(row.place.name, row.notes) for row in facts.sites if row.notes]),
    ):
        alike = grouped_by(noted, lambda pair: pair[1])
        for note, own in sorted(alike.items(), key=lambda entry: -len(entry[1])):
            notes.append((opening + listed([name for name, _ in own], 2), note))
    shown = len(notes[:_MOST_NOTES])
    return [(about, excerpt(note, _NOTE_LETTERS // shown)) for about, note in notes]

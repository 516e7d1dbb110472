"""The topics' sections, put together as HTML."""

import base64
import datetime as dt
from importlib.metadata import version
from itertools import count
from types import ModuleType

import jinja2
from markupsafe import Markup

from mpstore.activity import each
from mpstore.answers.parts import grouped_by
from mpstore.output.sentences import listed
from mpstore.output.tables import printable
from mpstore.pictures import canvas
from mpstore.queries.scope import loading_once
from mpstore.records.words import plural
from mpstore.report import (
    abundance,
    beaches,
    chance,
    contrasts,
    items,
    materials,
    particles,
    progress,
    quality,
    sampling,
    sites,
    surveying,
    threshold,
    trend,
)
from mpstore.report.section import Section
from mpstore.report.subject import Subject
from mpstore.report.wording import day

# In the page's order. The methods of each row are one paragraph.
_TOPICS = (
    (surveying, threshold),
    (trend,),
    (items, materials, beaches),
    (sampling,),
    (abundance, contrasts, quality),
    (particles, progress),
    (chance, sites),
)
_REFERENCES = frozendict(
    {
        "Aquino-López et al.": "Aquino-López, M. A., Ruiz-Fernández, A. C., Sanchez-Cabeza, J.-A."
        " and Christen, J. A. (2025). Optimal experimental design for microplastics sampling"
        " experiments.",
        "Erismann et al.": "Erismann, R., Tramoy, R., Patel, B. and Filella, M. The chance of"
        " finding an object.",
        "van Loon et al.": "van Loon, W. et al. (2020). A European threshold value and assessment"
        " method for macro litter on coastlines. Publications Office of the European Union.",
    }
)
_MOST_NOTES = 8
# Between them, so that the findings stay near the top.
_NOTE_LETTERS = 2_000


def page(subject: Subject) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("mpstore.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
    )
    environment.filters["svg"] = lambda picture: base64.b64encode(picture.encoded("svg")).decode()
    sections = sections_of(subject)
    rows = [[sections[topic] for topic in row] for row in _TOPICS]
    paragraphs, notes = _methods(rows), _notes(subject)
    return environment.get_template("report.html").render(
        title=_title(subject),
        region=subject.sites[0].place.region if subject.site else None,
        today=day(dt.date.today()),
        effort=_effort(subject),
        notes=notes[:_MOST_NOTES],
        more_notes=len(notes[_MOST_NOTES:]),
        sections=list(sections.values()),
        methods=paragraphs,
        references=[text for cited, text in _REFERENCES.items() if cited in " ".join(paragraphs)],
        figure_numbers=count(1),
        table_numbers=count(1),
        next=next,
    )


def sections_of(subject: Subject) -> dict[ModuleType, Section]:
    with canvas.styled(), loading_once():
        topics = each("Writing the report", [topic for row in _TOPICS for topic in row])
        return {topic: topic.section(subject) for topic in topics}


def _methods(rows: list[list[Section]]) -> list[str]:
    paragraphs = [" ".join(line for section in row for line in section.methods) for row in rows]
    closing = (
        "Intervals are equal-tailed 90% credible intervals. Posteriors were computed in closed form"
        f" or by numerical integration, without random sampling, in mpstore {version('mpstore')}."
    )
    return [*filter(None, paragraphs), closing] if any(paragraphs) else []


def _title(subject: Subject) -> str:
    site = subject.site and subject.name_of(subject.site)
    if stated := list(filter(None, (site, subject.region_name, subject.campaign))):
        return ", ".join(stated)
    if len(subject.sites) == 1:
        return subject.sites[0].place.name
    regions = sorted({(row.place.region or "").split("/")[0] for row in subject.sites})
    return listed(regions) if 0 < len(regions) <= 3 and all(regions) else "All sites"


def _effort(subject: Subject) -> list[tuple[str, str]]:
    visits = subject.study.visits
    tallies = sum("until" in row for row in subject.uncounted)
    numbers = {
        ("site", ""): len(subject.sites),
        ("litter survey", ""): len(subject.pool.surveys),
        ("quadrat", ""): sum(len(visit.counted) for visit in visits),
        ("particle", " counted"): sum(visit.particles for visit in visits),
        ("found-or-not record", ""): len(subject.uncounted) - tallies,
        ("tally", " of surveys"): tallies,
    }
    return [
        (f"{number:,}", (noun if number == 1 else plural(noun)) + rest)
        for (noun, rest), number in numbers.items()
        if number
    ]


def _notes(subject: Subject) -> list[tuple[str, str]]:
    """Each note once, after what it is about. Those on the most sites come first."""
    notes = []
    for opening, noted in (
        ("Campaign ", [(row["campaign"], row["notes"]) for row in subject.campaigns]),
        ("", [(row.place.name, row.notes) for row in subject.sites]),
    ):
        alike = grouped_by(
            ((name, str(note)) for name, note in noted if note), lambda pair: pair[1]
        )
        for note, own in sorted(alike.items(), key=lambda entry: -len(entry[1])):
            notes.append((opening + listed([name for name, _ in own], 2), note))
    most = _NOTE_LETTERS // max(len(notes[:_MOST_NOTES]), 1)
    return [(about, note[:most].rstrip() + "…" * (len(note) > most)) for about, note in notes]

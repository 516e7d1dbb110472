"""Stores to draw, and ways to read what was drawn. Every record here is made up."""

import base64
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pandas as pd

AWKWARD_NAMES = (
    "<script>alert(1)</script>",
    "x'; DROP TABLE sites; --",
    "$x$ and $\\frac{$",
    "\x1b[31mred\uffff",
    "_{{ 7 * 7 }}{0}",
    "由比ヶ浜",
    "Пляж Ψαρού شاطئ",
    "W" * 200,
)
AWKWARD_NOTE = '<img src="x" onerror="alert(2)"> \x1b[2J $y$ ' + "n" * 5_000


def add_awkward_records(store):
    """Sites, a region, a campaign, a group and notes, all with awkward text."""
    campaign, group, region = "_<b>$c$</b>", "<i>$g$", "<u>$r$"
    store.add_campaign(campaign, notes=AWKWARD_NOTE, expect=200, budget_quadrants=12)
    store.add_group(group, ["G27", "G30"])
    for n, name in enumerate(AWKWARD_NAMES):
        store.add_site(
            name, region=region, latitude=1 + n / 10, longitude=n / 7, notes=AWKWARD_NOTE
        )
    sites = pd.DataFrame({"site": AWKWARD_NAMES, "count": range(3, 3 + len(AWKWARD_NAMES))})
    store.import_records("quadrants", sites.assign(campaign=campaign, quadrant="Q1"))
    store.import_records("polymers", sites.assign(campaign=campaign, polymer="PE", count=2))
    surveys = [
        sites.assign(date="2024-05-01", length_m=100, item="G27"),
        sites.assign(date="2025-05-01", length_m=100, item="G3"),
    ]
    store.import_records("surveys", pd.concat(surveys))
    return campaign, group


def svg_texts(svg):
    """It must be well-formed, and hold no script."""
    elements = list(ElementTree.fromstring(svg).iter())
    assert not any(element.tag.endswith("script") for element in elements)
    return [element.text for element in elements if element.tag.endswith("}text")]


class Page(HTMLParser):
    """A report's tags, its text by section, and its figures' text by title."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.figures, self.sections, self.tables = set(), [], {"top": ""}, []
        self._section, self._tag, self._row = "top", None, None
        self.feed(path.read_text(encoding="utf-8"))
        self.sections = {name: re.sub(r"\s+", " ", text) for name, text in self.sections.items()}

    def handle_starttag(self, tag, attributes):
        values, self._tag = dict(attributes), tag
        self.tags.add(tag)
        if tag == "section":
            self._section = values["id"]
            self.sections[self._section] = ""
        elif tag == "img":
            svg = base64.b64decode(values["src"].removeprefix("data:image/svg+xml;base64,"))
            self.figures.append((values["alt"], svg_texts(svg)))
        elif tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self._row = []
            self.tables[-1].append(self._row)
        elif tag in ("td", "th"):
            self._row.append("")

    def handle_endtag(self, tag):
        if tag == "tr":
            self._row = None

    def handle_data(self, data):
        if self._tag != "style":
            self.sections[self._section] += data
        if self._row:
            self._row[-1] += data

    @property
    def text(self):
        return " ".join(self.sections.values())

    def table(self, *wanted):
        """The first table with these headings, as rows by their first cell."""
        headings, *rows = next(table for table in self.tables if set(wanted) <= set(table[0]))
        return {row[0]: dict(zip(headings, row, strict=True)) for row in rows}

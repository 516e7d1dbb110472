"""What readers of a figure or a report see things called."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from mpstore.answers.microplastics import OfVisit
from mpstore.answers.parts import Place, Placed
from mpstore.database.rows import Row
from mpstore.database.targets import Target, Vocabulary
from mpstore.posteriors.pools import NO_REGION_NAME
from mpstore.records.catalogue import ENTRIES
from mpstore.records.items import OSPAR, code_order
from mpstore.records.polymers import NOT_PLASTIC, OTHER

_CODE = re.compile(r"[A-Z]{1,4}[-_]?\d+")
# OSPAR numbers its seas, as in "3. Southern North Sea".
_NUMBER = re.compile(r"(?<![^/])\d\. ")
_MOST_SPELT_OUT = 4
_GROUPS = frozendict(fhp="feminine hygiene products")
_BUILT_IN = frozendict(
    {"macro": "macro litter", "total": "any litter"}
    | {"single-use": "single-use plastics", "fishery": "fishing gear"}
)
_POLYMERS = frozendict(
    {
        "PE": "polyethylene (PE)",
        "PP": "polypropylene (PP)",
        "PS": "polystyrene (PS)",
        "PA": "polyamide (PA)",
        "PU": "polyurethane (PU)",
        "AC": "acrylic (AC)",
        "PES": "polyester (PES)",
        NOT_PLASTIC: "not plastic",
        OTHER: "other plastic",
    }
)


def site_names(sites: Sequence[Row]) -> dict[str, str]:
    """A site that goes by a code, as OSPAR's do, is shown with its first alias."""
    return {
        row["site"]: f"{row['site']} {row['aliases'].split('; ')[0]}"
        for row in sites
        if row["aliases"] and _CODE.fullmatch(row["site"])
    }


def renamed[Answer: Placed](rows: Iterable[Answer], names: dict[str, str]) -> list[Answer]:
    return [
        replace(row, place=row.place._replace(name=names[row.place.name]))
        if row.place.is_site and row.place.name in names
        else row
        for row in rows
    ]


def place_name(place: Place) -> str:
    if place.is_site:
        return place.name
    return (
        "The area with no region" if place.name == NO_REGION_NAME else _NUMBER.sub("", place.name)
    )


def short_names(rows: Sequence[Placed]) -> list[str]:
    """For a figure: regions go without the start that all their paths share."""
    if all(row.place.is_site for row in rows):
        return [row.place.name for row in rows]
    paths = [place_name(row.place).split("/") for row in rows]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))))
    return [", ".join(path[min(shared, len(path) - 1) :]) for path in paths]


def visit_names(rows: Sequence[OfVisit]) -> list[str]:
    """By site, by campaign or by both: whichever tells the rows apart."""
    sites = {row.site for row in rows}
    if len(sites) == len(rows):
        return [row.site for row in rows]
    return [row.campaign if len(sites) == 1 else f"{row.site} in {row.campaign}" for row in rows]


def polymer_name(category: str) -> str:
    return _POLYMERS.get(category, category)


def target_name(vocabulary: Vocabulary, target: Target) -> str:
    """What it is in words, and its code."""
    code, words = target.name, _GROUPS.get(target.name)
    if target.description:
        words, entry = target.description.replace("_", " "), ENTRIES.get(code)
        stored = vocabulary.items.get(vocabulary.item_ids.get(code, 0), {})
        # "Plastic: Plastic_large" is a column's header, and tells a reader little.
        if entry and words.startswith(f"{stored.get('category')}: "):
            words = entry.name
        code = f"OSPAR {code}" if entry and entry.list == OSPAR else code
    elif target.group_id is None and 1 < len(target.codes) <= _MOST_SPELT_OUT:
        codes = sorted(target.codes, key=code_order)
        words = " + ".join(ENTRIES[one].name or one if one in ENTRIES else one for one in codes)
    if target.rule in _BUILT_IN:
        return _BUILT_IN[target.rule]
    return f"{words} ({code})" if words and words != code else code

"""What readers of a figure or a report see things called."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from mpstore.answers.microplastics import OfVisit
from mpstore.answers.parts import Place, Placed
from mpstore.database.rows import Row
from mpstore.database.targets import Vocabulary
from mpstore.queries.scope import NO_REGION_NAME
from mpstore.records.polymers import NOT_PLASTIC, OTHER

_CODE = re.compile(r"[A-Z]{1,4}[-_]?\d+")
_GROUPS = frozendict(fhp="feminine hygiene products", macro="macro litter", total="any litter")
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
    return "The area with no region" if place.name == NO_REGION_NAME else place.name


def short_name(place: Place) -> str:
    """For a figure, which has no room for a region's whole path."""
    name = place_name(place)
    return name if place.is_site or "/" not in name else f"…/{name.rpartition('/')[2]}"


def visit_names(rows: Sequence[OfVisit]) -> list[str]:
    """By site, by campaign or by both: whichever tells the rows apart."""
    sites = {row.site for row in rows}
    if len(sites) == len(rows):
        return [row.site for row in rows]
    return [row.campaign if len(sites) == 1 else f"{row.site}, {row.campaign}" for row in rows]


def polymer_name(category: str) -> str:
    return _POLYMERS.get(category, category)


def item_name(code: str, name: str | None) -> str:
    return f"{name.replace('_', ' ')} ({code})" if name and name != code else code


def target_name(vocabulary: Vocabulary, name: str) -> str:
    target = vocabulary.target(name)
    known = target.description if target.group_id is None else _GROUPS.get(target.name)
    return item_name(target.name, known)

"""What readers of a figure or a report see things called."""

import re
from collections.abc import Sequence

from mpstore.database.rows import Row
from mpstore.database.targets import Vocabulary
from mpstore.queries.scope import NO_REGION_NAME
from mpstore.records.polymers import NOT_PLASTIC, OTHER

_CODE = re.compile(r"[A-Z]{1,4}[-_]?\d+")
_GROUPS = {"fhp": "feminine hygiene products", "macro": "macro litter", "total": "any litter"}
# Files often give a G code without its name. These are the codes that beaches yield most.
_ITEMS = {
    "G3": "shopping bags",
    "G4": "small plastic bags",
    "G7": "small drink bottles",
    "G8": "large drink bottles",
    "G10": "food containers",
    "G21": "drink bottle caps",
    "G22": "non-food bottle caps",
    "G23": "unidentified plastic caps",
    "G24": "rings from bottle caps",
    "G27": "cigarette butts",
    "G30": "snack wrappers",
    "G31": "lolly sticks",
    "G33": "plastic cups and lids",
    "G34": "plastic cutlery and trays",
    "G35": "straws and stirrers",
    "G50": "string and cord",
    "G56": "tangled nets and cord",
    "G66": "strapping bands",
    "G67": "plastic sheeting",
    "G70": "shotgun cartridges",
    "G76": "plastic or polystyrene pieces, 2.5 to 50 cm",
    "G78": "plastic pieces under 2.5 cm",
    "G79": "plastic pieces, 2.5 to 50 cm",
    "G81": "polystyrene pieces under 2.5 cm",
    "G82": "polystyrene pieces, 2.5 to 50 cm",
    "G89": "plastic construction waste",
    "G95": "cotton bud sticks",
    "G96": "sanitary towels",
    "G106": "angular plastic fragments under 5 mm",
    "G112": "industrial pellets",
    "G124": "other plastic items",
    "G144": "tampons and applicators",
    "G156": "paper fragments",
    "G175": "drink cans",
    "G178": "metal caps and pull tabs",
    "G200": "glass bottles and their pieces",
    "G208": "glass or ceramic fragments",
}
_POLYMERS = {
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


def site_names(sites: Sequence[Row]) -> dict[str, str]:
    """A site that goes by a code, as OSPAR's do, is shown with its first alias."""
    return {
        row["site"]: f"{row['site']} {row['aliases'].split('; ')[0]}"
        for row in sites
        if row["aliases"] and _CODE.fullmatch(row["site"])
    }


def renamed(rows: Sequence[Row], names: dict[str, str]) -> list[Row]:
    return [row | {"site": names[row["site"]]} if row.get("site") in names else row for row in rows]


def place_name(row: Row) -> str:
    name: str = row["site"] if "site" in row else row["region"]
    return "The area with no region" if name == NO_REGION_NAME else name


def row_name(row: Row) -> str:
    """For a figure, which has no room for a region's whole path."""
    name = place_name(row)
    return name if "site" in row or "/" not in name else f"…/{name.rpartition('/')[2]}"


def visit_names(rows: Sequence[Row]) -> list[str]:
    """By site, by campaign or by both: whichever tells the rows apart."""
    sites = {row["site"] for row in rows}
    if len(sites) == len(rows):
        return [row["site"] for row in rows]
    return [
        row["campaign"] if len(sites) == 1 else f"{row['site']}, {row['campaign']}" for row in rows
    ]


def polymer_name(category: str) -> str:
    return _POLYMERS.get(category, category)


def item_name(code: str, name: str | None) -> str:
    name = name or _ITEMS.get(code)
    return f"{name.replace('_', ' ')} ({code})" if name and name != code else code


def target_name(vocabulary: Vocabulary, name: str) -> str:
    target = vocabulary.target(name)
    known = target.description if target.group_id is None else _GROUPS.get(target.name)
    return item_name(target.name, known)


def listed(names: Sequence[str], most: int = 3) -> str:
    """As in "A, B and C", or "A, B, C and 4 more"."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most + 1 else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))

"""Empty sheets for the field and the lab."""

from pathlib import Path

from mpstore.errors import Refusal

# Each kind's columns, with what goes in them.
TEMPLATES: dict[str, dict[str, str]] = {
    "sites": {
        "site": "the beach's name (required)",
        "region": "a path, such as Mexico/Sinaloa",
        "latitude": "degrees north, such as 23.21",
        "longitude": "degrees east, such as -106.42",
    },
    "quadrants": {
        "site": "the beach's name (required)",
        "campaign": "the round of sampling (required)",
        "quadrant": "the sample's label (required)",
        "date": "when it was collected, as year-month-day",
        "area_m2": "25 cm × 25 cm is 0.0625; empty for the campaign's",
        "count": "suspected particles; empty until counted, 0 for none",
        "fraction_counted": "the part of the filter counted, if not all",
        "dry_mass_kg": "of the sand",
        "depth_cm": "sampled",
        "mesh_um": "the finest used",
    },
    "blanks": {
        "campaign": "the round of sampling (required)",
        "blank": "its label (required)",
        "count": "particles in it (required)",
    },
    "polymers": {
        "site": "the beach's name (required)",
        "campaign": "the round of sampling (required)",
        "quadrant": "empty for the site's pooled particles",
        "particle": "the lab's id; one row for each particle",
        "polymer": 'in the lab\'s words; or "not plastic", "no result" or "not analysed"',
        "shape": "such as fibre or fragment",
        "colour": "in the lab's words",
        "size_mm": "the longest side",
        "method": "such as ATR-FTIR",
        "score": "the match, 0 to 1 or a percentage",
    },
    "surveys": {
        "site": "the beach's name (required)",
        "date": "as year-month-day (required)",
        "item": "a code such as G27, or your own name; one row for each item found",
        "count": "how many (required); 0, with no item, for a survey that found nothing",
        "length_m": "of beach surveyed",
        "survey": "a label, for several on one day",
        "event": "monitoring or clean-up",
        "region": "a path, such as Mexico/Sinaloa",
        "campaign": "the programme or round",
    },
    "tallies": {
        "site": "the beach's name (required)",
        "target": "an item or a group (required)",
        "surveys": "how many surveys looked for it (required)",
        "found": "how many of them found it (required)",
        "until": "the last day covered, as year-month-day (required)",
        "region": "a path, such as Mexico/Sinaloa",
        "campaign": "the programme or round",
    },
    "items": {
        "item": "a code such as G27, or your own name (required)",
        "name": "what it is",
        "category": "its material or use",
    },
    "groups": {
        "group": "the group's name (required)",
        "item": "one row for each of its items (required)",
    },
}


def template_text(kind: str) -> str:
    return ",".join(TEMPLATES[kind]) + "\n"


def write_template(kind: str, path: Path) -> None:
    if path.suffix.lower().startswith((".xls", ".ods")):
        raise Refusal(f"A template is a CSV file, which Excel opens. Call it {path.stem}.csv.")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(template_text(kind))
    except FileExistsError:
        raise Refusal(f"{path} exists, and was left as it is. Choose another name.") from None

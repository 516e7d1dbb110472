"""Made-up sheets of every kind and layout: their cells, their files, and what they mean."""

import csv
import io
from dataclasses import dataclass, field
from itertools import pairwise

ITEMS = ("G27", "G30", "G95", "G200")
OWN_ITEMS = ("Nurdles", "Biobeads", "Crab pots", "Lobster tags", "Glow sticks", "Wet wipes")
MEMBERS = ("G1", "G2", "G3", "Nurdles")
CLASSES = {"shape:fibre": "fibres", "shape:film": "films", "size:large": "large"}
# The campaign whose counts all come from lab sheets.
TALLIED = "autumn"
# The count of an item that a survey looked for, and has no row for in a long sheet.
NO_ROW = "no row"

# What a cell may hold. Counts are large and classes small, so that the parts fit in the whole.
CELLS = {
    "site": ("Almeja", "Almeja", "Bruma", "Bruma", "Cangrejo", "Cangrego", "Duna"),
    "region": ("Mexico/Sinaloa", "Mexico/Sonora", "Peru"),
    "position": ("23.2 -106.4", "25.5 -108.4", "27.9 -110.9"),
    "notes": ("windy", "after a storm", "low tide"),
    "campaign": ("spring", "spring", "spring", "summer"),
    "quadrant": ("Q1", "Q2", "Q3", "Q4", "Q01"),
    "area_m2": ("0.25", "0.0625"),
    "count": ("200", "310", "420", "999"),
    "date": ("2024-03-01", "2024-03-02", "2024-03-03", "2024-03-04"),
    "depth_cm": ("2", "5"),
    **dict.fromkeys(CLASSES, ("0", "7", "30")),
    "blank": ("B1", "B2", "B3", "B4", "B5", "B6"),
    "polymer": ("PE", "PP", "PS"),
    "shape": ("fibre", "film"),
    "colour": ("red", "blue"),
    "size_mm": ("0.5", "2"),
    "survey": ("north", "south"),
    "length_m": ("50", "100"),
    "event": ("monitoring", "clean-up"),
    **dict.fromkeys(ITEMS, ("1", "2", "5", "12", "40")),
    "target": ("G27", "G95", "fhp"),
    "found": ("yes", "no"),
    "until": ("2022-12-31", "2023-12-31"),
    "surveys": ("10", "20"),
    "item": OWN_ITEMS,
    "name": ("Small things", "Large things", "Round things"),
    "category": ("Plastic", "Metal"),
    "group": ("smoking", "fishing", "picnic", "bathroom", "farming"),
    **dict.fromkeys(MEMBERS, ("x",)),
}


@dataclass(frozen=True)
class Layout:
    kind: str
    table: str
    # Columns that are always filled, that are always there, and that a sheet may have.
    filled: tuple
    present: tuple = ()
    optional: tuple = ()
    # The columns in which a slip can be made, and those of the cells that differ from CELLS.
    slips: tuple = ()
    cells: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)

    # Whether a row can be told only by what it holds.
    is_keyless: bool = False

    def __deepcopy__(self, memo):
        return self


def _lab(filled, present=(), optional=(), **more):
    columns = ("site", "campaign", *filled), present, (*optional, "shape", "colour", "size_mm")
    return Layout("polymers", "identification", *columns, ("polymer",), is_keyless=True, **more)


def _surveys(present, optional=(), **more):
    optional = (*optional, "survey", "campaign", "length_m", "event")
    return Layout("surveys", "survey", ("site", "date"), present, optional, ("date", "G27"), **more)


_SMALL = ("0", "1", "3", "8")
LAYOUTS = {
    "sites": Layout(
        "sites", "site", ("site",), ("region",), ("position", "notes", "alias"), ("position",)
    ),
    "quadrants": Layout(
        "quadrants",
        "quadrant",
        ("site", "campaign", "quadrant", "area_m2"),
        (),
        ("count", "date", "depth_cm", "notes", *CLASSES),
        ("area_m2", "site"),
    ),
    "blanks": Layout(
        "blanks",
        "blank",
        ("campaign", "blank", "count"),
        slips=("count", "blank"),
        cells={"count": _SMALL},
    ),
    "particles": _lab(("particle",), ("polymer",), ("quadrant",)),
    "rows without ids": _lab(("polymer",), (), ("quadrant",)),
    "polymer tallies": _lab(("polymer", "count"), (), ("quadrant",), cells={"count": _SMALL[1:]}),
    "counted particles": _lab(
        ("quadrant", "polymer"),
        (),
        ("particle",),
        cells={"campaign": (TALLIED,), "quadrant": ("Q1", "Q2")},
        options={"counts": True, "values": {"area_m2": 0.25}},
    ),
    "long surveys": _surveys(ITEMS),
    "long surveys of stated items": _surveys(ITEMS[:3], options={"items": ITEMS[:3]}),
    "wide surveys": _surveys(
        ITEMS[:2],
        (*ITEMS[2:], "notes"),
        cells=dict.fromkeys(ITEMS, ("0", "1", "5", "12", "40", "NA")),
    ),
    "litter watch": Layout(
        "surveys",
        "survey",
        ("site", "date", "length_m"),
        ITEMS[:3],
        ("event",),
        ("G27",),
        cells={"date": CELLS["date"][:3]},
        is_keyless=True,
    ),
    "findings": Layout(
        "surveys",
        "finding",
        ("site", "date", "target", "found"),
        (),
        ("survey", "campaign"),
        ("found", "date"),
    ),
    "tallies": Layout(
        "tallies",
        "tally",
        ("site", "target", "until", "surveys", "found"),
        (),
        ("campaign",),
        ("surveys", "until"),
        cells={"found": _SMALL},
    ),
    "items": Layout("items", "item", ("item",), ("name",), ("category",)),
    "groups by row": Layout("groups", "group", ("group",), MEMBERS),
    "groups by column": Layout("groups", "group", ("group",), MEMBERS),
}
# The layouts that one history draws on, and how often each set comes up.
THEMES = {
    ("quadrants", "quadrants", "blanks", "sites"): 3,
    ("quadrants", "particles", "rows without ids", "polymer tallies", "counted particles"): 8,
    ("long surveys", "long surveys of stated items", "wide surveys", "wide surveys", "sites"): 5,
    ("findings", "tallies", "wide surveys", "sites"): 2,
    ("litter watch",): 2,
    ("items", "groups by row", "groups by column"): 2,
}
_LITTER_WATCH = {"site": "BeachName", "date": "EventDate", "length_m": "BeachLength_m"}
_SLIPS = {"site": "", "blank": "", "position": "95 north", "polymer": "plastik?"}


@dataclass
class Sheet:
    """A row is one record, whatever the file makes of it. Under "row" it has a hidden number."""

    name: str
    style: str
    columns: list
    rows: list
    is_frame: bool = False
    # The number of the row that has a slip, and its column.
    slip: tuple | None = None

    @property
    def layout(self):
        return LAYOUTS[self.style]

    @property
    def options(self):
        classes = {name: header for name, header in CLASSES.items() if name in self.columns}
        return self.layout.options | ({"columns": classes} if classes else {})

    def is_rejected(self, row):
        """Where rows are counted, a quadrant's rows stand or fall together."""
        spoilt = [one for one in self.rows if self.slip and one["row"] == self.slip[0]]
        names = ("site", "quadrant") if "counts" in self.layout.options else ("row",)
        return any(all(row[name] == one[name] for name in names) for one in spoilt)

    def lines(self):
        """The header and the rows, as they are typed."""
        rows = [{name: row.get(name, "") for name in self.columns} for row in self.rows]
        for typed, row in zip(rows, self.rows, strict=True):
            if self.slip and row["row"] == self.slip[0]:
                typed[self.slip[1]] = _SLIPS.get(self.slip[1], "see notes")
        if self.style.startswith("long"):
            rows = [line for row in rows for line in _a_line_per_item(row)]
        elif self.style == "groups by row":
            rows = [{"group": row["group"], "item": m} for row in rows for m in MEMBERS if row[m]]
        elif self.style == "groups by column":
            rows = [{"item": m} | {row["group"]: row[m] for row in rows} for m in MEMBERS]
        for row in rows if "position" in self.columns else ():
            row["latitude"], _, row["longitude"] = row.pop("position").partition(" ")
        headers = CLASSES
        if self.style == "litter watch":
            rows, headers = [row | {"BeachCountrycode": ""} for row in rows], _LITTER_WATCH
        return [[headers.get(name, name) for name in rows[0]], *(list(r.values()) for r in rows)]

    def text(self):
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(self.lines())
        return text.getvalue()

    def meaning(self, row):
        """The record that a row stands for. An item's "" is a cell left empty in a wide sheet."""
        table = self.layout.table
        record = {name: row[name] for name in self.columns if name in row} | {"table": table}
        if self.layout.is_keyless:
            record["row"] = row["row"]
        if table == "identification":
            record = {"count": "1"} | record
        elif table == "survey":
            unstated = NO_ROW if self.style.startswith("long") else ""
            record = {item: unstated for item in ITEMS if item in self.columns} | record
            record = {name: value for name, value in record.items() if value != "NA"}
        elif table == "group":
            record["members"] = frozenset(m for m in MEMBERS if record.pop(m, None))
        return record

    def has_lone_label(self):
        """A survey of one line has a label, and the next line, of that beach and day, has none."""
        return self.style.startswith("long") and any(
            row.get("survey")
            and len(_a_line_per_item(row)) == 1
            and not after.get("survey")
            and (row["site"], row["date"]) == (after["site"], after["date"])
            for row, after in pairwise(self.rows)
        )

    def is_sound(self):
        """Each row says enough, and a sheet does not consist of its slip."""
        for record in map(self.meaning, self.rows):
            if record["table"] == "group" and not record["members"]:
                return False
            if record["table"] == "survey" and not any(record.get(item) for item in ITEMS):
                return False
        return not all(map(self.is_rejected, self.rows))


def _a_line_per_item(row):
    shared = {name: value for name, value in row.items() if name not in ITEMS}
    found = [(item, row[item]) for item in ITEMS if row.get(item)] or [("", "0")]
    return [shared | {"item": item, "count": count} for item, count in found]

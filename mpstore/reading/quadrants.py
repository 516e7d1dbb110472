"""Sheets of quadrants and of blanks."""

from mpstore.reading.headers import doubt
from mpstore.reading.sites import check_sites, places_of
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import header_key
from mpstore.records.kinds import CLASS, QUADRANT
from mpstore.records.record import Batch, Kind, Record

# A larger "area" without a unit may well be in cm², or be that of the beach.
_LARGEST_USUAL_M2 = 1


def read_quadrants(table: Table) -> Batch:
    classes = [field for field in table.layout.fields if ":" in field]
    table.check(*QUADRANT.by_name, *classes)
    check_area(table)
    check_sites(table)
    if not table.has("count"):
        table.notes["count"] = (
            "No column was read as the count, so these quadrants are not counted yet. "
            "If one holds it, import the file again with --column count=HEADER."
        )
    quadrants = table.records(table.kept(), *QUADRANT.by_name, *classes)
    class_counts = []
    for quadrant in quadrants:
        for field in filter(quadrant.values.__contains__, classes):
            kind, _, name = field.partition(":")
            whose = {key: quadrant.values[key] for key in QUADRANT.key}
            own = {"kind": kind, "name": name.strip(), "count": quadrant.values.pop(field)}
            class_counts.append(Record(whose | own, quadrant.origin))
    return places_of(table) | {QUADRANT: quadrants, CLASS: class_counts}


def read_controls(kind: Kind, table: Table) -> Batch:
    """Blanks or spiked samples."""
    table.check(*kind.by_name)
    return {kind: table.records(table.kept(), *kind.by_name)}


def check_area(table: Table) -> None:
    assumed = "area_m2" in table.layout.fields and "area_m2" not in table.options.columns
    if assumed and not header_key(table.header("area_m2")).endswith("m2"):
        large = table.read("area_m2").where(lambda area: area and area > _LARGEST_USUAL_M2)
        if 2 * (large | table.at_fault("area_m2")).sum() > table.size:
            raise doubt(
                table.sheet,
                "area_m2",
                [table.layout.fields["area_m2"]],
                "Its values are large for a quadrant's m². For cm², use --column area_cm2=HEADER; "
                "to state the area, use --set area_m2=0.0625",
            )

"""Numbers that are not what their column is taken for."""

from mpstore.errors import Refusal
from mpstore.reading.candidates import PLACEHOLDERS
from mpstore.reading.cells import is_concentration, is_ratio
from mpstore.reading.headers import doubt
from mpstore.reading.options import Options
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import header_key

# A larger "area" without a unit may well be in cm², or be that of the beach.
_LARGEST_USUAL_M2 = 1
_COUNTED = "Give the number that was counted, as its uncertainty depends on that"


def check_unit(table: Table) -> None:
    """A concentration is no count."""
    if table.kind != "surveys" and is_concentration(header := table.header("count")):
        raise Refusal(f'{table.sheet.name}: "{header}" is a concentration. {_COUNTED}.')
    if table.has("unit") and table.has("count"):
        ratios = table.read("unit").where(lambda unit: unit and is_ratio(unit))
        reason = f"is that of a concentration. {_COUNTED}; or if it is one, add --column unit="
        table.fault(ratios, "unit", reason)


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
                Options(values={"area_m2": PLACEHOLDERS["area_m2"]}),
            )

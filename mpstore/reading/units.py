"""Numbers that are not what their column is taken for."""

import re

from mpstore.errors import Refusal
from mpstore.reading.candidates import PLACEHOLDERS
from mpstore.reading.cells import is_concentration, is_ratio
from mpstore.reading.columns import reference
from mpstore.reading.headers import doubt
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import header_key, keys

# A larger "area" without a unit may well be in cm², or be that of the beach.
_LARGEST_USUAL_M2 = 1
_COUNTED = "Give the number that was counted, as its uncertainty depends on that"
_LENGTH_WORDS = frozendict(
    m="m|meters?|metres?|metros?",
    km="kms?|kilomet(?:er|re|ro)s?",
    mi="mi|miles?|millas?",
    ft="ft|feet",
    yd="yds?|yards?",
)
_LENGTH_UNIT_HEADERS = keys(
    "unit, units, length unit, length units, distance unit, distance units, unit of length"
)


def check_unit(table: Table) -> None:
    """A concentration is no count."""
    if table.kind != "surveys" and is_concentration(header := table.header("count")):
        raise Refusal(f'{table.sheet.name}: "{header}" is a concentration. {_COUNTED}.')
    if table.has("unit") and table.has("count"):
        ratios = table.read("unit").where(lambda unit: unit and is_ratio(unit))
        reason = f"is that of a concentration. {_COUNTED}; or if it is one, add --column unit="
        table.fault(ratios, "unit", reason)


def check_length(table: Table) -> None:
    """A length is never read in another unit than its header, or a column of units, names."""
    if not table.columns_of("length_m") or "length_m" in table.layout.derived:
        return
    sheet, header = table.sheet, table.header("length_m")
    read_as, named = table.names["length_m"].removeprefix("length_"), _length_units(header)
    if named and read_as not in named:
        field, column = f"length_{named[0]}", reference(sheet, *table.columns_of("length_m"))
        raise NeedsOptions(
            f'{sheet.name}: "{header}" is in {named[0]}, and not in {read_as}. To have it '
            f"converted, name it with --column {field}=HEADER",
            Options(columns={field: column}),
        )
    for index, title in enumerate(() if named else sheet.headers):
        if header_key(title) in _LENGTH_UNIT_HEADERS:
            units = sheet.column(index).map(lambda text: "" if is_ratio(text) else text)
            other = units.where(lambda text: set(_length_units(text)) - {read_as})
            reason = (
                f"is not in {read_as}, by the column {title}. Convert it; or if all have one unit, "
                "name that, as with --column length_mi=HEADER"
            )
            table.fault(other & table.texts("length_m").where(bool), "length_m", reason)


def _length_units(text: str) -> list[str]:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)
    return [
        unit
        for unit, spellings in _LENGTH_WORDS.items()
        if any(re.fullmatch(spellings, word, re.I) for word in words)
    ]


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

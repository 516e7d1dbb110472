"""What calamine cannot tell of an .xlsx sheet, from its XML.

It gives a formula without a saved result as an empty cell, and takes memory for the whole
rectangle up to the last cell before that can be measured.
"""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from mpstore.errors import Refusal

WORKBOOK_PART = "xl/workbook.xml"
# A rectangle of more cells than this must have one in twenty filled.
_SMALL_RECTANGLE = 2_000_000
_BLOCK_BYTES = 4_000_000
_CELL = rb"<(?:\w+:)?c\s(?:[^>]*?\s)??r=[\"']([A-Z]+)([0-9]+)[\"'][^>]*(?<!/)>"
_FILLED = re.compile(_CELL + rb"(?!</)")
_FORMULA = re.compile(rb"[<:]f[\s>/]")
_UNSAVED = re.compile(
    _CELL + rb"\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[\w:]+>)\s*"
    rb"(<(?:\w+:)?v\s*(?:/>|></[\w:]+>))?\s*</(?:\w+:)?c>"
)


def unsaved_formulas(archive: ZipFile, title: str, name: str) -> dict[tuple[int, int], str]:
    """Their addresses, by row and column from 0. Refuses a sheet with a far stray cell."""
    unsaved, filled, height, width = {}, 0, 0, 0
    for block in _blocks(archive, _part_of(archive, title)):
        if cells := _FILLED.findall(block):
            filled += len(cells)
            height = max(height, int(cells[-1][1]))
            width = max(width, *map(_column_number, {letters for letters, _ in cells}))
        for cell in _UNSAVED.finditer(block) if _FORMULA.search(block) else ():
            # A formula's result may be empty text.
            if not (cell[3] and b't="str"' in cell[0]):
                unsaved[int(cell[2]) - 1, _column_number(cell[1]) - 1] = (
                    cell[1] + cell[2]
                ).decode()
    if height * width > max(_SMALL_RECTANGLE, 20 * filled):
        raise Refusal(
            f'{name}: the sheet "{title}" has stray cells far from its table, as far as row '
            f"{height:,} and column {width:,}. Delete them, or copy the table to a new workbook."
        )
    return unsaved


def _part_of(archive: ZipFile, title: str) -> str:
    sheets = ElementTree.fromstring(archive.read(WORKBOOK_PART)).iterfind(".//{*}sheet")
    about = next(sheet.attrib for sheet in sheets if sheet.get("name") == title)
    link = next(value for key, value in about.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(one.attrib["Target"] for one in links if one.get("Id") == link)
    path = "xl/" + target.removeprefix("/").removeprefix("xl/")
    if parts := [part for part in archive.namelist() if part.lower() == path.lower()]:
        return parts[0]
    raise BadZipFile(f"it lacks {path}")


def _blocks(archive: ZipFile, part: str) -> Iterator[bytes]:
    """Whole rows, a few at a time."""
    rest = b""
    with archive.open(part) as file:
        while block := file.read(_BLOCK_BYTES):
            rows, _, rest = (rest[-_BLOCK_BYTES:] + block).rpartition(b"row>")
            yield rows


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))

"""Which of a file's first rows is its header."""

from collections.abc import Callable, Iterable, Sequence

from mpstore.reading.formats import FORMATS
from mpstore.reading.options import Options
from mpstore.reading.sheets import Sheet
from mpstore.reading.vocabulary import SHEET_KINDS, header_key, item_of_header

# How many of a row's cells are headers that the import knows.
type HeaderScore = Callable[[Sequence[str]], int]

LINES_ABOVE_HEADER = 50


def header_score(kind: str, options: Options, also: Iterable[str] = ()) -> HeaderScore:
    own = SHEET_KINDS[kind]
    names = (name for name, field in own.fields.items() if field not in own.aids)
    known = {key for name in names for rank in own.ranks(name) for key in rank}
    known.update(key for export in FORMATS if export.kind == kind for key in export.signature)
    parts = (part for header in options.columns.values() for part in (header, *header.split("+")))
    known.update(filter(None, map(header_key, (*parts, *also))))

    def score(cells: Sequence[str]) -> int:
        # Items add one at most, and bare numbers nothing, or a row of data could win.
        named = (cell.strip() for cell in cells if not cell.strip()[:1].isdigit())
        has_items = kind == "surveys" and any(map(item_of_header, named))
        return len(known.intersection(map(header_key, cells))) + has_items

    return score


def merit(cells: Sequence[str], score: HeaderScore) -> tuple[int, int]:
    """The most known headers win; failing that, the most cells."""
    known = score(cells)
    return known, 0 if known else sum(bool(cell.strip()) for cell in cells)


def noting_title(sheet: Sheet, above: Iterable[str]) -> Sheet:
    if skipped := sum(map(bool, above)):
        sheet.notes.append(
            f"The header is on line {sheet.header_line}. Lines of text above it were not read: "
            f"{skipped}."
        )
    return sheet

"""Which column holds which field."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from mpstore.errors import Refusal, some_of
from mpstore.reading.formats import FORMATS, PLAIN, Format, recognise_format
from mpstore.reading.options import Options
from mpstore.reading.sheets import Sheet
from mpstore.reading.sources import HeaderScore
from mpstore.reading.vocabulary import (
    OTHER_UNITS,
    SHEET_KINDS,
    header_key,
    item_of_header,
    keys,
    stored_as,
)
from mpstore.records.items import item_code
from mpstore.records.names import nearest, suggestion

# Fields that name their own class or item, such as shape:fibre.
_PREFIXES = {"quadrants": ("shape", "size"), "surveys": ("item",)}
_EXAMPLES = {"target": "fhp", "campaign": "NAME", "site": "NAME", "until": "2021-11-01"}


@dataclass
class Layout:
    """Columns are given by their place in the sheet."""

    format: Format
    fields: dict[str, int] = field(default_factory=dict)
    items: dict[str, int] = field(default_factory=dict)


def check_fields(kind: str, options: Options) -> None:
    fields = SHEET_KINDS[kind].fields
    for name in (*options.columns, *options.values):
        prefix, _, label = name.partition(":")
        labelled = label.strip() and prefix in _PREFIXES.get(kind, ()) and name in options.columns
        if name not in fields and not labelled:
            listed = f"The fields are: {', '.join(fields)}."
            raise Refusal(f'"{name}" is no field of {kind}. {suggestion(name, fields, listed)}')


def has_usual_header(kind: str, name: str, headers: Iterable[str]) -> bool:
    units = (
        one for one in (name, stored_as(name), *OTHER_UNITS) if stored_as(one) == stored_as(name)
    )
    ranks = [rank for unit in units for rank in SHEET_KINDS[kind].ranks(unit)]
    return any(header_key(header) in rank for header in headers for rank in ranks)


def header_score(kind: str, options: Options) -> HeaderScore:
    known = {
        key
        for name in SHEET_KINDS[kind].fields
        for rank in SHEET_KINDS[kind].ranks(name)
        for key in rank
    }
    known.update(key for export in FORMATS if export.kind == kind for key in export.signature)
    known.update(header_key(header) for header in options.columns.values() if header)

    def score(cells: Sequence[str]) -> int:
        # Items add one at most, and bare numbers nothing, or a row of data could win.
        named = (cell.strip() for cell in cells if not cell.strip()[:1].isdigit())
        has_items = kind == "surveys" and any(map(item_of_header, named))
        return len(known.intersection(map(header_key, cells))) + has_items

    return score


def lay_out(kind: str, sheet: Sheet, options: Options) -> Layout:
    """The user's word comes first, then a known export's headers, then the usual ones."""
    layout = Layout(recognise_format(kind, sheet.headers))
    for name, header in options.columns.items():
        if header and name.startswith("item:"):
            layout.items[item_code(name.removeprefix("item:"))] = _stated(sheet, name, header)
        elif header:
            layout.fields[name] = _stated(sheet, name, header)
    settled = {stored_as(name) for name in (*options.columns, *options.values)}
    stated = {*layout.fields, *options.values}
    if "region" in settled:
        settled.add("country")
    if "" in (options.columns.get("latitude"), options.columns.get("longitude")):
        settled |= {"latitude", "longitude"}
    free: dict[str, list[int]] = {}
    for index, header in enumerate(sheet.headers):
        if index not in (*layout.fields.values(), *layout.items.values()):
            free.setdefault(header_key(header), []).append(index)

    # A field with its unit in the header goes before one whose unit would be assumed.
    names = sorted(SHEET_KINDS[kind].fields, key=lambda name: name not in OTHER_UNITS)
    for name in dict.fromkeys((*layout.format.headers, *names)):
        if stored_as(name) in settled:
            continue
        ranks = SHEET_KINDS[kind].ranks(name) if name in names else []
        if name in layout.format.headers:
            ranks = [keys(header) for header in layout.format.headers[name]]
        for rank in ranks:
            if found := sorted(index for key in rank & free.keys() for index in free[key]):
                layout.fields[name] = _only(sheet, name, found)
                settled.add(stored_as(name))
                free = {key: places for key, places in free.items() if key not in rank}
                break

    if kind == "surveys":
        _settle_longitud(sheet, layout, settled, free)
        # Beside several item columns, "code" is the beach's and "count" is a total.
        rest = sorted(index for found in free.values() for index in found)
        unread = (sheet.headers[index] for index in rest)
        coded = [header for header in unread if item_of_header(header) and header[0].isalpha()]
        others = {"item", "found"} & (stated if len(coded) > 1 else {*layout.fields, *stated})
        if not others:
            _find_items(sheet, layout, options, rest)
        if not layout.items and layout.format.several_a_day:
            layout.format = layout.format._replace(name=PLAIN.name, length_m=None)
    require(sheet, layout, options, SHEET_KINDS[kind].required)
    for name, headers in SHEET_KINDS[kind].doubtful.items():
        if name not in settled and (doubts := sorted(keys(headers) & free.keys())):
            raise doubt(sheet, name, [free[key][0] for key in doubts])
    return layout


def require(sheet: Sheet, layout: Layout, options: Options, names: Iterable[str]) -> None:
    missing = [name for name in names if name not in layout.fields and name not in options.values]
    if not missing:
        return
    lines = [f"{sheet.name} has no column for {', '.join(missing)}."]
    for name in missing:
        alike = [header for header in sheet.headers if header_key(name) in header_key(header)]
        close = some_of(alike or nearest(name, filter(None, sheet.headers), cutoff=0.75))
        lines.append(
            f"  Name it with --column {name}=HEADER{f' (perhaps {close})' if close else ''}, "
            f"or give every row one value with --set {name}={_EXAMPLES.get(name, 'VALUE')}"
        )
    raise Refusal("\n".join([*lines, headers_of(sheet)]))


def doubt(sheet: Sheet, name: str, columns: Sequence[int], advice: str = "") -> Refusal:
    headers = [sheet.headers[index] for index in columns]
    ways = " or ".join(column_option(name, header) for header in headers[:5])
    lines = [
        f"{sheet.name}: it is not clear whether {' or '.join(headers[:5])} holds the {name}. "
        f"Say so with {ways}, or leave it out with --column {name}="
    ]
    if name == "latitude":
        advice = "The longitude needs a column of its own, named in the same way."
    return Refusal("\n".join(filter(None, [*lines, advice])))


def column_option(name: str, header: str) -> str:
    return f"--column {shlex.quote(f'{name}={header}')}"


def headers_of(sheet: Sheet) -> str:
    headers = (header[:60] for header in sheet.headers if header)
    return f"Its headers, on line {sheet.header_line}, are: {some_of(headers, 40)}."


def _stated(sheet: Sheet, name: str, header: str) -> int:
    for same in (str.strip, header_key):
        found = [index for index, text in enumerate(sheet.headers) if same(text) == same(header)]
        if found and same(header):
            return _only(sheet, name, found)
    advice = suggestion(header, filter(None, sheet.headers), headers_of(sheet))
    raise Refusal(f'{sheet.name} has no column "{header}". {advice}')


def _only(sheet: Sheet, name: str, found: list[int]) -> int:
    """The one column among these that holds anything, or the first of several that agree."""
    filled = [index for index in found if sheet.cells[:, index].any()] or found
    if all(
        np.array_equal(sheet.cells[:, filled[0]], sheet.cells[:, other]) for other in filled[1:]
    ):
        return filled[0]
    headers = [sheet.headers[index] for index in filled]
    way = "Rename or delete all but one."
    if len(set(headers)) == len(headers):
        way = f"Choose one, such as with {column_option(name, headers[0])}"
    raise Refusal(f"{sheet.name} has several columns for {name}: {some_of(headers)}. {way}")


def _settle_longitud(
    sheet: Sheet, layout: Layout, settled: set[str], free: dict[str, list[int]]
) -> None:
    """Spanish "longitud" is the longitude beside a latitude, and otherwise the length."""
    name = "longitude" if "latitude" in settled and "longitude" not in settled else "length_m"
    if "longitud" in free and name not in settled:
        layout.fields[name] = _only(sheet, name, free.pop("longitud"))


def _find_items(sheet: Sheet, layout: Layout, options: Options, free: list[int]) -> None:
    own = {header_key(item): item_code(item) for item in options.items}
    found: dict[str, list[int]] = {}
    for index in free:
        header = sheet.headers[index]
        if code := item_of_header(header) or own.get(header_key(header)):
            found.setdefault(code, []).append(index)
    for code, columns in found.items():
        if len(columns) > 1 or code in layout.items:
            raise Refusal(
                f"{sheet.name} has more than one column for the item {code}. Merge them into one."
            )
        layout.items[code] = columns[0]

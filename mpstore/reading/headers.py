"""Which column holds which field."""

import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mpstore.errors import Refusal, some_of
from mpstore.reading import candidates
from mpstore.reading.columns import headers_of, only_column, reference, stated_columns
from mpstore.reading.derived import Derived
from mpstore.reading.formats import PLAIN, Format, recognise_format
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.sheets import Sheet
from mpstore.reading.vocabulary import (
    OTHER_UNITS,
    SHEET_KINDS,
    header_key,
    is_cell_count,
    item_of_header,
    keys,
    stored_as,
)
from mpstore.records import tags
from mpstore.records.appearance import CLASS_KINDS
from mpstore.records.items import OWN, item_code, list_named, list_of
from mpstore.records.names import nearest, suggestion
from mpstore.records.words import own_word

# Fields that name their own class or item, such as shape:fibre.
_PREFIXES = {"quadrants": CLASS_KINDS, "surveys": ("item",)}
# The fields that a whole sheet may well share.
_EXAMPLES = {"target": "fhp", "campaign": "NAME", "site": "NAME", "date": "DATE", "until": "DATE"}
# These only group records, so their column may hold another field too: each date a campaign.
_GROUPING = ("campaign", "batch", "blank_batch", tags.PREFIX)


@dataclass
class Layout:
    """Columns are given by their place in the sheet."""

    format: Format
    fields: dict[str, int] = field(default_factory=dict)
    items: dict[str, int] = field(default_factory=dict)
    # All the columns of a field that has several. The first is also in `fields` or `items`.
    parts: dict[str, tuple[int, ...]] = field(default_factory=dict)
    derived: dict[str, Derived] = field(default_factory=dict)

    @property
    def columns(self) -> set[int]:
        return {*self.fields.values(), *self.items.values()}.union(*self.parts.values())


def field_called(kind: str, name: str) -> str:
    """As it is remembered: "tag:Beach Zone" is tag:beach_zone."""
    if not name.lower().startswith(tags.PREFIX):
        return name if ":" in name else own_word(name)
    if not (tagged := SHEET_KINDS[kind].tagged):
        raise Refusal(f"Only sites, quadrants and surveys have tags, and not {kind}.")
    return tags.tag_field(tagged, name[len(tags.PREFIX) :])


def check_fields(kind: str, options: Options) -> None:
    fields = SHEET_KINDS[kind].fields
    for name in (*options.columns, *options.values):
        prefix, _, label = name.partition(":")
        labelled = label.strip() and prefix in _PREFIXES.get(kind, ()) and name in options.columns
        if name not in fields and not labelled and not name.startswith(tags.PREFIX):
            listed = f"The fields are: {', '.join(fields)}."
            raise Refusal(f'"{name}" is no field of {kind}. {suggestion(name, fields, listed)}')


def has_usual_header(kind: str, name: str, headers: Iterable[str]) -> bool:
    if name.startswith(tags.PREFIX):
        return any(name == field_called(kind, header) for header in headers)
    units = (
        one for one in (name, stored_as(name), *OTHER_UNITS) if stored_as(one) == stored_as(name)
    )
    ranks = [rank for unit in units for rank in SHEET_KINDS[kind].ranks(unit)]
    return any(header_key(header) in rank for header in headers for rank in ranks)


def lay_out(kind: str, sheet: Sheet, options: Options) -> Layout:
    """The user's word comes first, then a known export's headers, then the usual ones."""
    layout = Layout(recognise_format(kind, sheet.headers))
    claimed = _place_stated(kind, sheet, options, layout)
    settled = {stored_as(name) for name in (*options.columns, *options.values)}
    stated = {*layout.fields, *options.values}
    if "region" in settled:
        settled.add("country")
    if "" in (options.columns.get("latitude"), options.columns.get("longitude")):
        settled |= {"latitude", "longitude"}
    free: dict[str, list[int]] = {}
    for index, header in enumerate(sheet.headers):
        if index not in claimed:
            free.setdefault(header_key(header), []).append(index)
    _place_derived(sheet, layout, settled)
    _place_usual(kind, sheet, layout, settled, free)

    if kind == "surveys":
        _settle_longitud(sheet, layout, settled, free)
        # Beside several item columns, "code" is the beach's and "count" is a total.
        rest = sorted({index for found in free.values() for index in found} - layout.columns)
        unread = (sheet.headers[index] for index in rest)
        coded = [header for header in unread if item_of_header(header) and header[0].isalpha()]
        others = {"item", "found"} & (stated if len(coded) > 1 else {*layout.fields, *stated})
        if not others:
            _find_items(sheet, layout, options, rest)
        if not layout.items and layout.format.several_a_day:
            layout.format = layout.format._replace(name=PLAIN.name, length_m=None)
    require(sheet, layout, options, SHEET_KINDS[kind].required)
    for name, headers in SHEET_KINDS[kind].doubtful.items():
        doubts = (free[key][0] for key in sorted(keys(headers) & free.keys()))
        if name not in settled and (columns := [i for i in doubts if _can_hold(sheet, i, name)]):
            raise doubt(sheet, name, columns)
    return layout


def require(sheet: Sheet, layout: Layout, options: Options, names: Iterable[str]) -> None:
    missing = [name for name in names if name not in layout.fields and name not in options.values]
    if not missing:
        return
    lines, wanted = [f"{sheet.name} has no column for {', '.join(missing)}."], Options()
    for name in missing:
        alike = [header for header in sheet.headers if header_key(name) in header_key(header)]
        close = some_of(alike or nearest(name, filter(None, sheet.headers), cutoff=0.75))
        line = f"  Name it with --column {name}=HEADER{f' (perhaps {close})' if close else ''}"
        if name in _EXAMPLES:
            line += f", or give every row one value with --set {name}={_EXAMPLES[name]}"
        lines.append(line)
        # Whether each date is a campaign shows only once the quadrants are known.
        if name != "campaign" or "quadrant" not in missing:
            wanted = candidates.for_missing(sheet, layout.fields, name).over(wanted)
    if pages := [page for page in sheet.other_pages if page not in options.join]:
        lines.append(f"  Or look it up in another sheet with --join SHEET: {some_of(pages)}.")
    raise NeedsOptions("\n".join([*lines, headers_of(sheet)]), wanted, missing, pages)


def doubt(
    sheet: Sheet, name: str, columns: Sequence[int], advice: str = "", wanted: Options | None = None
) -> Refusal:
    headers = [reference(sheet, index) for index in columns]
    ways = " or ".join(f"--column {shlex.quote(f'{name}={header}')}" for header in headers[:5])
    lines = [
        f"{sheet.name}: it is not clear whether {' or '.join(headers[:5])} holds the {name}. "
        f"Say so with {ways}, or leave it out with --column {name}="
    ]
    if name in ("latitude", "longitude"):
        advice = "The latitude and the longitude each need a column of their own."
        wanted = Options(columns=dict.fromkeys(("latitude", "longitude"), candidates.HEADER))
    message = "\n".join(filter(None, [*lines, advice]))
    return NeedsOptions(message, wanted or Options(columns={name: headers[0]}))


def _place_stated(kind: str, sheet: Sheet, options: Options, layout: Layout) -> set[int]:
    """Returns the columns that can hold no other field."""
    claimed = set()
    for index, header in enumerate(sheet.headers if SHEET_KINDS[kind].tagged else ()):
        if header.lower().startswith(tags.PREFIX):
            claimed.add(index)
            name = field_called(kind, header)
            if name not in (*options.columns, *options.values):
                layout.fields[name] = only_column(
                    sheet, name, [layout.fields.get(name, index), index]
                )
        elif kind == "quadrants" and re.match(f"(?:{'|'.join(CLASS_KINDS)}):.", header):
            claimed.add(index)
            if header not in (*options.columns, *options.columns.values()):
                layout.fields[header] = index
    for name, header in options.columns.items():
        if header:
            parts = stated_columns(sheet, name, header)
            if name.startswith("item:"):
                code = item_code(name.removeprefix("item:"))
                name, layout.items[code] = f"item:{code}", parts[0]
            else:
                layout.fields[name] = parts[0]
            if len(parts) > 1:
                layout.parts[name] = parts
            if (
                name == "count"
                or is_cell_count(name)
                or not (name.startswith(_GROUPING) or parts[1:])
            ):
                claimed.update(parts)
    return claimed


def _place_derived(sheet: Sheet, layout: Layout, settled: set[str]) -> None:
    for name, derived in layout.format.derived.items():
        if name not in settled and (columns := derived.columns(sheet)):
            layout.fields[name], layout.parts[name] = columns[0], columns
            layout.derived[name] = derived
            settled.add(name)


def _place_usual(
    kind: str, sheet: Sheet, layout: Layout, settled: set[str], free: dict[str, list[int]]
) -> None:
    # A field with its unit in the header goes before one whose unit would be assumed.
    names = sorted(SHEET_KINDS[kind].fields, key=lambda name: name not in OTHER_UNITS)
    in_label = {header_key(sheet.headers[index]) for index in layout.parts.get("quadrant", ())}
    for name in dict.fromkeys((*layout.format.headers, *names)):
        if stored_as(name) in settled or name == "sample_type":  # its cells tell which it is
            continue
        ranks = SHEET_KINDS[kind].ranks(name) if name in names else []
        if name in layout.format.headers:
            ranks = [keys(header) for header in layout.format.headers[name]]
        elif name == "site":  # the "Station" of Line+Station is no beach
            ranks = [ranks[0], *(rank - in_label for rank in ranks[1:])]
        for rank in ranks:
            found = sorted(index for key in rank & free.keys() for index in free[key])
            if found[1:] and SHEET_KINDS[kind].fields.get(name) in SHEET_KINDS[kind].aids:
                found = [index for index in found if index - 1 == layout.fields.get("count")]
            if found := [index for index in found if _can_hold(sheet, index, name)]:
                layout.fields[name] = only_column(sheet, name, found)
                settled.add(stored_as(name))
                for key in rank & free.keys():
                    del free[key]
                break


def _can_hold(sheet: Sheet, index: int, name: str) -> bool:
    """A count that is looked up for several rows is their total."""
    return not (name == "count" and index in sheet.joined and sheet.joined[index].repeated)


def _settle_longitud(
    sheet: Sheet, layout: Layout, settled: set[str], free: dict[str, list[int]]
) -> None:
    """Spanish "longitud" is the longitude beside a latitude, and otherwise the length."""
    name = "longitude" if "latitude" in settled and "longitude" not in settled else "length_m"
    if "longitud" in free and name not in settled:
        layout.fields[name] = only_column(sheet, name, free.pop("longitud"))


def _find_items(sheet: Sheet, layout: Layout, options: Options, free: list[int]) -> None:
    own = {header_key(item): item_code(item) for item in options.items if not list_named(item)}
    found: dict[str, list[int]] = {}
    known = layout.format.item_columns(sheet.headers)
    for index in free:
        header = sheet.headers[index]
        if code := known.get(index) or item_of_header(header) or own.get(header_key(header)):
            found.setdefault(code, []).append(index)
    for code, columns in found.items():
        if len(columns) > 1 or code in layout.items:
            raise Refusal(
                f"{sheet.name} has more than one column for the item {code}. Merge them into one."
            )
        layout.items[code] = columns[0]
    present = set(map(header_key, layout.items))
    for key, code in own.items() if layout.items else ():
        if list_of(code) == OWN and key not in present:
            advice = suggestion(code, filter(None, sheet.headers), headers_of(sheet))
            raise Refusal(f'{sheet.name} has no column for "{code}", of --items. {advice}')

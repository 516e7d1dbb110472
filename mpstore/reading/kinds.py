"""From the user's files to tables, and from a table to its records."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from mpstore.errors import Refusal
from mpstore.reading.columns import headers_of
from mpstore.reading.controls import read_blanks, read_spikes, with_blanks_apart
from mpstore.reading.empty_samples import with_empty_samples
from mpstore.reading.filtering import filtered
from mpstore.reading.headers import check_fields, field_called, has_usual_header
from mpstore.reading.item_lists import read_groups, read_items
from mpstore.reading.options import Options
from mpstore.reading.particles import read_particles
from mpstore.reading.quadrants import read_quadrants
from mpstore.reading.sheets import Sheet
from mpstore.reading.sightings import read_findings, read_tallies
from mpstore.reading.sites import read_sites
from mpstore.reading.surveys_long import read_long
from mpstore.reading.surveys_wide import read_wide
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import header_key
from mpstore.records.kinds import CAMPAIGN, QUADRANT
from mpstore.records.names import name_key, suggestion
from mpstore.records.record import Batch, Record

# The options that only some kinds of sheet have a use for.
_ONLY_FOR = {
    "items": ("surveys",),
    "repeats": ("surveys", "quadrants", "blanks"),
    "counts": ("polymers", "blanks"),
    "unlisted": ("polymers", "blanks"),
    "min_score": ("polymers",),
}


def _read_surveys(table: Table) -> Batch:
    if table.layout.items:
        return read_wide(table)
    if table.has("found") and not table.has("count"):
        return read_findings(table)
    if table.has("item") or table.has("count"):
        return read_long(table)
    raise Refusal(
        f"{table.sheet.name} has no counts that could be recognised.\n"
        "  With a row per item, use --column item=HEADER --column count=HEADER\n"
        "  With a column per item, head each with its code, such as G27, or list them in --items\n"
        "  For found-or-not records, use --column found=HEADER --set target=NAME\n"
        + headers_of(table.sheet)
    )


READERS: dict[str, Callable[[Table], Batch]] = {
    "sites": read_sites,
    "quadrants": read_quadrants,
    "blanks": read_blanks,
    "spikes": read_spikes,
    "polymers": read_particles,
    "surveys": _read_surveys,
    "tallies": read_tallies,
    "items": read_items,
    "groups": read_groups,
}


def checked_options(kind: str, options: Options) -> Options:
    """With their tags named as they are stored."""
    if kind not in READERS:
        listed = f"The kinds are: {', '.join(READERS)}."
        raise Refusal(f'"{kind}" is no kind of sheet. {suggestion(kind, READERS, listed)}')
    for option, owners in _ONLY_FOR.items():
        if kind not in owners and getattr(options, option) != getattr(Options(), option):
            use = " or ".join(owners)
            raise Refusal(f"--{option.replace('_', '-')} is for importing {use}, not {kind}.")
    columns = {field_called(kind, name): header for name, header in options.columns.items()}
    values = {field_called(kind, name): value for name, value in options.values.items()}
    options = replace(options, columns=columns, values=values)
    check_fields(kind, options)
    return options


def open_tables(kind: str, sheet: Sheet, options: Options) -> list[Table]:
    """That of the kind, and then one of any blanks among its rows."""
    options = replace(options, items=_rejoined(options.items, sheet))
    sheet = (
        with_empty_samples(kind, sheet, options)
        if options.counts
        else filtered(sheet, options.where)
    )
    return with_blanks_apart(Table(kind, sheet, options))


def _rejoined(items: Sequence[str], sheet: Sheet) -> tuple[str, ...]:
    """A name that the sheet writes with commas is one item."""
    written = (*sheet.headers, *sheet.texts) if items[1:] else ()
    names = {header_key(text): text for text in written if "," in text}
    rest, whole = list(items), []
    while rest:
        spans = (n for n in range(len(rest), 1, -1) if header_key("".join(rest[:n])) in names)
        size = next(spans, 1) if names else 1
        whole.append(names[header_key("".join(rest[:size]))] if size > 1 else rest[0])
        del rest[:size]
    return tuple(whole)


def for_new_columns(kind: str, options: Options, before: list[str], now: list[str]) -> Options:
    """A set value gives way once the sheet has its column, and a column's name once it is gone."""
    new = set(now) - set(before)
    gone = set(map(header_key, before)) - set(map(header_key, now))
    values = {n: v for n, v in options.values.items() if not has_usual_header(kind, n, new)}
    columns = {n: h for n, h in options.columns.items() if header_key(h) not in gone}
    return replace(options, values=values, columns=columns)


def read_table(table: Table) -> Batch:
    """The records of the rows not rejected. It can be called again after more rows are."""
    batch = READERS[table.kind](table)
    campaigns: dict[str, Record] = {}
    areas: dict[str, set[float | None]] = {}
    for kind, records in batch.items():
        for record in records:
            if name := record.values.get("campaign"):
                if name not in campaigns:
                    campaigns[name] = Record({"campaign": name}, record.origin, incidental=True)
                if kind is QUADRANT:
                    areas.setdefault(name_key(name), set()).add(record.values.get("area_m2"))
    if table.kind == "quadrants":  # a row without an area must not gain one by being rejected
        lacking = table.rejected & ~table.read("area_m2").where(bool)
        areas |= {
            name_key(n or ""): {None} for n in table.read("campaign").at(lacking.nonzero()[0])
        }
    # A new campaign takes its quadrants' area, if they all have the same.
    for name, campaign in campaigns.items():
        if len(stated := areas.get(name_key(name), {None})) == 1 and None not in stated:
            [campaign.values["area"]] = stated
    return batch | {CAMPAIGN: list(campaigns.values())}

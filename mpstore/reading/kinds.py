"""From the user's files to tables, and from a table to its records."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from mpstore.errors import Refusal
from mpstore.reading.headers import check_fields, has_usual_header, header_score, headers_of
from mpstore.reading.item_lists import read_groups, read_items
from mpstore.reading.options import Options
from mpstore.reading.particles import read_particles
from mpstore.reading.quadrants import read_controls, read_quadrants
from mpstore.reading.rejected_rows import LINE
from mpstore.reading.sheets import Sheet
from mpstore.reading.sightings import read_findings, read_tallies
from mpstore.reading.sites import read_sites
from mpstore.reading.sources import Progress, Source, read_file, read_frame
from mpstore.reading.surveys_long import read_long
from mpstore.reading.surveys_wide import read_wide
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import header_key
from mpstore.records.kinds import BLANK, CAMPAIGN, QUADRANT, SPIKE
from mpstore.records.names import name_key, suggestion
from mpstore.records.record import Batch, Record

# The options that only one kind of sheet has a use for.
_ONLY_FOR = {
    "items": "surveys",
    "repeats": "surveys",
    "counts": "polymers",
    "min_score": "polymers",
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
    "blanks": partial(read_controls, BLANK),
    "spikes": partial(read_controls, SPIKE),
    "polymers": read_particles,
    "surveys": _read_surveys,
    "tallies": read_tallies,
    "items": read_items,
    "groups": read_groups,
}


def check_options(kind: str, options: Options) -> None:
    if kind not in READERS:
        listed = f"The kinds are: {', '.join(READERS)}."
        raise Refusal(f'"{kind}" is no kind of sheet. {suggestion(kind, READERS, listed)}')
    for option, owner in _ONLY_FOR.items():
        if kind != owner and getattr(options, option) != getattr(Options(), option):
            raise Refusal(f"--{option.replace('_', '-')} is for importing {owner}, not {kind}.")
    check_fields(kind, options)


def open_sheet(kind: str, source: Source, name: str, options: Options, say: Progress) -> Sheet:
    if isinstance(source, str | os.PathLike):
        sheet = read_file(
            Path(source).expanduser(), name, options, header_score(kind, options), say
        )
    else:
        sheet = read_frame(source, name)
    if not any(sheet.headers):
        raise Refusal(f"{name} is empty. `mpstore template {kind}` writes a sheet to fill in.")
    if LINE in sheet.headers:
        raise Refusal(
            f"{name} is a report of rejected rows. Mend them in the sheet that they came from, and"
            " import that again."
        )
    return sheet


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

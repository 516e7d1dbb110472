"""From the user's files to tables, and from a table to its records."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from mpstore.errors import Refusal
from mpstore.reading.headers import check_fields, header_score, headers_of
from mpstore.reading.item_lists import read_groups, read_items
from mpstore.reading.options import Options
from mpstore.reading.particles import count_particles, read_particles
from mpstore.reading.quadrants import read_blanks, read_quadrants
from mpstore.reading.sightings import read_findings, read_tallies
from mpstore.reading.sites import check_sites, read_sites
from mpstore.reading.sources import Progress, Source, read_file, read_frame
from mpstore.reading.surveys_long import read_long
from mpstore.reading.surveys_wide import read_wide
from mpstore.reading.table import Table
from mpstore.records.kinds import Batch, Site
from mpstore.records.names import name_key, region_parts, suggestion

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
    "blanks": read_blanks,
    "polymers": read_particles,
    "surveys": _read_surveys,
    "tallies": read_tallies,
    "items": read_items,
    "groups": read_groups,
}


def open_tables(
    kind: str, sources: Sequence[Source], options: Options, say: Progress
) -> list[Table]:
    if kind not in READERS:
        listed = f"The kinds are: {', '.join(READERS)}."
        raise Refusal(f'"{kind}" is no kind of sheet. {suggestion(kind, READERS, listed)}')
    for option, owner in _ONLY_FOR.items():
        if kind != owner and getattr(options, option) != getattr(Options(), option):
            raise Refusal(f"--{option.replace('_', '-')} is for importing {owner}, not {kind}.")
    check_fields(kind, options)
    score = header_score(kind, options)
    tables = []
    for source, name in zip(sources, _names(sources), strict=True):
        if isinstance(source, str | os.PathLike):
            sheet = read_file(Path(source).expanduser(), name, options, score, say)
        else:
            sheet = read_frame(source, name)
        if not any(sheet.headers):
            raise Refusal(f"{name} is empty. `mpstore template {kind}` writes a sheet to fill in.")
        tables.append(Table(kind, sheet, options))
    if len(tables) > 1 and tables[0].has("site"):
        check_sites(*tables)
    return tables


def read_table(table: Table) -> Batch:
    """The records of the rows not rejected. It can be called again after more rows are."""
    return READERS[table.kind](table)


def combine(batches: Sequence[Batch], options: Options) -> Batch:
    whole = Batch()
    for batch in batches:
        for kind, records in vars(batch).items():
            getattr(whole, kind).extend(records)
    # One file may place a site more exactly than another.
    innermost = {name_key(s.site): s.region for s in sorted(whole.sites, key=_region_depth)}
    for site in whole.sites:
        site.region = innermost[name_key(site.site)]
    if options.counts:
        count_particles(whole)
    return whole


def _region_depth(site: Site) -> int:
    return len(region_parts(site.region or ""))


def _names(sources: Sequence[Source]) -> list[str]:
    """What messages call each source. No two are called the same."""
    names = [Path(s).name if isinstance(s, str | os.PathLike) else "data frame" for s in sources]
    times = Counter(names)
    return [
        name if times[name] == 1 else f"{name} ({place})" for place, name in enumerate(names, 1)
    ]

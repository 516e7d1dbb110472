"""The sites that a sheet names, with their regions, positions and aliases."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from mpstore.errors import Origin
from mpstore.reading.coordinates import span_km
from mpstore.reading.sheets import Column, Integers, group_rows, paired
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import header_key
from mpstore.records.fields import position_fault
from mpstore.records.kinds import ALIAS, SITE
from mpstore.records.names import name_key, region_key
from mpstore.records.record import Batch, Record, Values, state

# The furthest apart that samples of one beach may lie, and two entries for it in a list of sites.
LONGEST_BEACH_KM = 20
_SAME_ENTRY_KM = 1
_TWO_BEACHES = "names two beaches, as its rows {}. Rename one of them, or mend the slip"

type Position = tuple[float, float]


class _Mention(NamedTuple):
    row: int
    site: str
    region: str | None
    position: Position | None
    alias: str | None


def read_sites(table: Table) -> Batch:
    first, groups = table.groups("site")
    reason = "differs between the rows of one site"
    details = {field: table.shared(field, groups, reason) for field in ("notes", *table.tags)}
    check_sites(table)
    names = table.read("site").map(name_key).at(first)
    batch = places_of(table)
    for field, column in details.items():
        by_site = dict(zip(names, column.at(groups[first]), strict=True))
        state(batch[SITE], field, (by_site[name_key(one.values["site"])] for one in batch[SITE]))
    return batch


def check_sites(*tables: Table) -> None:
    """Rejects every row of a name that stands for two beaches."""
    limit = _SAME_ENTRY_KM if tables[0].kind == "sites" else LONGEST_BEACH_KM
    faults: dict[str, set[str]] = defaultdict(set)
    said: dict[str, list[_Mention]] = defaultdict(list)
    for table in tables:
        for key, mentions in _mentions(table, np.arange(table.size)).items():
            said[key] += mentions
    for key, mentions in said.items():
        regions = {region_key(mention.region) + "/" for mention in mentions if mention.region}
        positions = [mention.position for mention in mentions if mention.position]
        innermost = max(regions, key=len, default="")
        if not all(map(innermost.startswith, regions)):
            faults["give different regions"].add(key)
        elif len(positions) > 1 and span_km(positions) > limit:
            faults[f"lie over {limit} km apart"].add(key)
    for table, (how, names) in product(tables, faults.items()):
        rows = table.read("site").map(name_key).where(names.__contains__)
        table.fault(rows, "site", _TWO_BEACHES.format(how))


def places_of(table: Table) -> Batch:
    """The sites of the rows that are kept, with their aliases."""
    batch: Batch = {SITE: [], ALIAS: []}
    for mentions in _mentions(table, table.kept()).values():
        origin = Origin(table.sheet.name, int(table.sheet.lines[mentions[0].row]))
        name = mentions[0].site
        region = max((m.region for m in mentions if m.region), key=len, default=None)
        site = Record.of(origin, site=name, region=region)
        site.values |= placed_among(mention.position for mention in mentions if mention.position)
        batch[SITE].append(site)
        aliases = dict.fromkeys(mention.alias for mention in mentions if mention.alias)
        batch[ALIAS] += [Record.of(origin, site=name, alias=alias) for alias in aliases]
    for record in (*batch[SITE], *batch[ALIAS]):
        record.incidental = table.kind != "sites"
    return batch


def placed_among(positions: Iterable[Position]) -> Values:
    """A site's values for the position nearest to the median, whatever the order of the rows.

    Several are also kept, so that a site is placed the same whether one file gives them or two.
    """
    distinct = sorted(set(positions))
    if not distinct:
        return {}
    middle = tuple(map(statistics.median, zip(*distinct, strict=True)))
    north, east = min(distinct, key=lambda position: math.dist(position, middle))
    several = {"positions": distinct} if len(distinct) > 1 else {}
    return {"latitude": north, "longitude": east, **several}


def _mentions(table: Table, rows: Integers) -> dict[str, list[_Mention]]:
    """The different things that these rows say of each site, in the file's order."""
    columns = [table.read("site"), _regions(table), _positions(table), table.read("alias")]
    first = rows[np.sort(group_rows(*(Column(c.values, c.codes[rows]) for c in columns))[0])]
    mentions = defaultdict(list)
    for mention in map(
        _Mention, first.tolist(), *(column.at(first) for column in columns), strict=True
    ):
        if mention.site:
            mentions[name_key(mention.site)].append(mention)
    return mentions


def _regions(table: Table) -> Column:
    nowhere = table.layout.format.nowhere
    pairs = paired(table.read("country"), table.read("region"))
    paths = []
    for pair in pairs.values:
        country, region = (
            None if not part or header_key(part) in nowhere else part for part in pair
        )
        if not country:
            # A sea without its country would pass for a second beach of the same name.
            paths.append(None if any(table.read("country").values) else region)
        elif region and (region_key(region) + "/").startswith(region_key(country) + "/"):
            paths.append(region)
        else:
            paths.append(f"{country}/{region}" if region else country)
    return Column(paths, pairs.codes)


def _positions(table: Table) -> Column:
    """In a survey file, an unusable position does not cost the survey."""
    lenient = table.kind == "surveys"
    axes = ("latitude", "longitude")
    pairs = paired(*(table.read(axis, lenient=ValueError if lenient else ()) for axis in axes))
    explained = table.at_fault("latitude") | table.at_fault("longitude")
    faults = Column([position_fault(*pair) for pair in pairs.values], pairs.codes)
    for fault in filter(None, dict.fromkeys(faults.values)):
        rows = faults.where(lambda found: found == fault) & ~explained  # noqa: B023
        table.fault(rows, "latitude", f"the position {fault}", lenient)
    usable = [None if None in pair or position_fault(*pair) else pair for pair in pairs.values]
    return Column(usable, pairs.codes)

"""The counting surveys as the R package litteR reads them: a survey file and a type file."""

from collections.abc import Iterator, Sequence, Set
from pathlib import Path

import numpy as np
import sqlalchemy as sa

from mpstore.database import lookup, schema, views
from mpstore.database.rows import Row, fetch
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal, some_of
from mpstore.output.csv_files import write_csv
from mpstore.posteriors.surveys import Selection, Surveys, load_checklists
from mpstore.reading.item_lists import TOTAL_COUNT
from mpstore.reading.vocabulary import OWN_ITEM, item_of_header
from mpstore.records import items
from mpstore.records.formulas import guard_formula
from mpstore.records.words import counted

SURVEYS_FILE, TYPES_FILE = "surveys.csv", "types.csv"
_HEADERS = (
    *("region_code", "region_name", "country_name", "location_code", "location_name", "date"),
    # litteR has no use for these, but an import does.
    *("survey", "campaign", "length_m", "area_m2", "event", "latitude", "longitude"),
)
_MISSING = "NA"
# Bounds the surveys × items that are held at once.
_SITES_AT_ONCE = 100


def write_litter(connection: sa.Connection, folder: Path) -> tuple[dict[str, int], list[str]]:
    """Returns the number of rows in each file, and what to see to before litteR reads them."""
    surveys = schema.surveys
    if not (size := connection.scalar(sa.select(sa.func.count()).select_from(surveys))):
        raise Refusal("The store has no surveys with counts, which are all that litteR reads.")
    vocabulary = Vocabulary(connection)
    used = connection.scalars(sa.select(surveys.c.checklist_id).distinct()).all()
    checklists = load_checklists(connection, used).values()
    stored = sorted(vocabulary.item_ids, key=items.code_order)
    codes = [code for code in stored if any(one.covers(code) for one in checklists)]
    names = {row["code"]: row["name"] for row in vocabulary.items.values()}
    types = {code: _type_name(code, names[code]) for code in codes}
    unsought: set[str] = set()
    rows = _survey_rows(connection, vocabulary, codes, unsought)
    write_csv(folder / SURVEYS_FILE, [*_HEADERS, *types.values()], rows)
    included = _write_types(folder / TYPES_FILE, vocabulary, types)
    cautions = list(_cautions(connection, unsought & included))
    return {SURVEYS_FILE: size, TYPES_FILE: len(types)}, cautions


def _cautions(connection: sa.Connection, unsought: Set[str]) -> Iterator[str]:
    other_length = schema.surveys.c.length_m.is_distinct_from(100)
    if others := connection.scalar(sa.select(sa.func.count()).where(other_length)):
        yield (
            f"Not known to be 100 m long: {counted(others, 'survey')}. litteR ignores lengths, so"
            " scale or drop those rows by the length_m column before you give it the file."
        )
    if unsought:
        yield (
            f"NA marks the surveys that did not look for {counted(len(unsought), 'included item')}"
            f" ({some_of(sorted(unsought, key=items.code_order), 5)}). litteR refuses gaps, so drop"
            f" those rows, or those items from {TYPES_FILE}."
        )


def _type_name(code: str, name: str | None) -> str:
    """A header that an import takes for this item, with its name where that does no harm."""
    if items.list_of(code) == items.OWN:
        return guard_formula(code + OWN_ITEM)
    if name and item_of_header(named := f"{name} [{code}]") == code:
        return guard_formula(named)
    return f"OSPAR {code}" if items.list_of(code) == items.OSPAR else code


def _survey_rows(
    connection: sa.Connection, vocabulary: Vocabulary, codes: Sequence[str], unsought: set[str]
) -> Iterator[list[object]]:
    """Adds to `unsought` each item that some survey did not look for."""
    query = sa.select(schema.sites.c.id, views.SITE, *views.PLACE).select_from(views.PLACED_SITES)
    sites = fetch(connection, query.order_by(schema.sites.c.id))
    aliases = lookup.first_aliases(connection)
    campaigns = lookup.by_column(connection, schema.campaigns, "id", "name")
    for start in range(0, len(sites), _SITES_AT_ONCE):
        some = sites[start : start + _SITES_AT_ONCE]
        surveys = Surveys(connection, vocabulary, [site["id"] for site in some], Selection())
        counts, looked = np.zeros((2, len(surveys), len(codes)))
        for column, code in enumerate(codes if len(surveys) else ()):
            counts[:, column], looked[:, column] = surveys.counting.as_recorded(code)
        unsought.update(codes[column] for column in np.flatnonzero(~looked.all(axis=0)).tolist())
        cells = np.where(looked, counts.astype(np.int64).astype(object), _MISSING).tolist()
        for survey, place, found in zip(surveys.rows, surveys.site, cells, strict=True):
            site = some[place]
            details = _details(site, aliases.get(site["id"]), survey, campaigns)
            yield [*(guard_formula(v) if isinstance(v, str) else v for v in details), *found]


def _details(site: Row, alias: str | None, survey: Row, campaigns: dict[int, str]) -> list[object]:
    region = site["region"] or _MISSING
    return [
        *(region, region, region.partition("/")[0], site["site"], alias or site["site"]),
        *(survey["date"], survey["label"], campaigns.get(survey["campaign_id"])),
        *(survey["length_m"], survey["area_m2"], survey["event"]),
        *(site["latitude"], site["longitude"]),
    ]


def _write_types(path: Path, vocabulary: Vocabulary, types: dict[str, str]) -> Set[str]:
    """Returns the included items. litteR's groups hold no others, so such a group is left out."""
    groups = {g.name: g.codes for g in vocabulary.groups.values() if g.rule == "members"}
    included = groups.pop(TOTAL_COUNT, set(filter(items.in_total, types))) & types.keys()
    whole = {guard_formula(name): codes for name, codes in groups.items() if codes <= included}
    write_csv(
        path,
        ["type_name", "included", *whole],
        (
            [name, *("x" if code in codes else "" for codes in (included, *whole.values()))]
            for code, name in types.items()
        ),
    )
    return included

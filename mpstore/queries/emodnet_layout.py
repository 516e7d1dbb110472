"""The counting surveys as the beach litter workbook that is submitted to EMODnet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import sqlalchemy as sa

from mpstore.database import lookup, schema, views
from mpstore.database.rows import Row, fetch
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal, some_of
from mpstore.output.workbooks import write_workbook
from mpstore.posteriors.surveys import load_checklists
from mpstore.reading import emodnet
from mpstore.reading.vocabulary import header_key
from mpstore.records import items, tags
from mpstore.records.catalogue import EXTRA
from mpstore.records.items import LookedFor
from mpstore.records.names import name_key
from mpstore.records.words import counted

FILE = "emodnet.xlsx"
_REQUIRED = frozendict(
    Beaches=("Country", "BeachLatitude", "BeachLongitude"),
    Surveys=("DataPolicy", "Originator", "Collator", "SurveyLength"),
)
_WGS84 = 4326
_FIRST_CODES = frozendict({items.G: "G1", items.J: "J1", items.OSPAR: "1"})
_HAMMERDIRTS = re.compile(r"G9[0-9]{2}")
# As a spreadsheet would write it, so that 007 and +385 stay text.
_NUMBER = re.compile(r"(?=.{1,17}$)-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]*[1-9])?")
_TEXT_COLUMNS = re.compile(r".*(?:Code|Name|Phone)")
# What only the beach's own sheet may say.
_OF_BEACHES = frozenset(map(header_key, emodnet.COLUMNS["Beaches"]))


def write_emodnet(connection: sa.Connection, folder: Path) -> tuple[dict[str, int], list[str]]:
    """Returns the number of rows in each sheet, and what to see to before it is submitted."""
    vocabulary = Vocabulary(connection)
    stored = fetch(connection, schema.surveys.select().order_by("site_id", "date", "key"))
    checklists = load_checklists(connection, {survey["checklist_id"] for survey in stored})
    counts, unwritten = _counts(connection, vocabulary, stored, checklists)
    written = [survey for survey in stored if counts[survey["id"]]]
    if not written:
        raise Refusal(
            "The store has no surveys with counts of G, J or OSPAR items, which are all that "
            "EMODnet's workbook holds."
        )
    sites = _sites(connection, {survey["site_id"] for survey in written})
    beaches = {key: _beach(site) for key, site in sites.items()}
    surveys = [_survey(one, sites[one["site_id"]], beaches[one["site_id"]]) for one in written]
    _require_distinct(list(beaches.values()), "BeachCode")
    _require_distinct(surveys, "SurveyCode")
    litter = (
        {
            "SurveyCode": row["SurveyCode"],
            "LitterReferenceList": emodnet.LIST_NAMES[items.list_of(code)],
            "ItemCode": code,
            "ItemName": vocabulary.entry(code).name,
            "NoItems": counts[survey["id"]][code],
            "Notes": None
            if items.list_of(code) in checklists[survey["checklist_id"]].lists
            else emodnet.PART_OF_LIST,
        }
        for survey, row in zip(written, surveys, strict=True)
        for code in sorted(counts[survey["id"]], key=items.code_order)
    )
    described = {"Beaches": list(beaches.values()), "Surveys": surveys, "Animals": []}
    sheets = {**described, "Litter": litter}
    write_workbook(folder / FILE, {title: _cells(title, iter(sheets[title])) for title in sheets})

    sizes = {title: len(rows) for title, rows in described.items()}
    sizes["Litter"] = sum(map(len, counts.values()))
    notes = [*_empty_columns(described), *_cautions(described["Beaches"], written, surveys)]
    if unwritten:
        named = (f"{code} ({count:,})" for code, count in unwritten.most_common())
        notes.append(
            f"Not written, as they are on none of EMODnet's lists: "
            f"{counted(unwritten.total(), 'item')}, of {some_of(named, 20)}. Give each a code of "
            "those with `mpstore edit item CODE same_as=G124`."
        )
    if left_out := len(stored) - len(written):
        notes.append(f"Left out {counted(left_out, 'survey')} that looked for no listed item.")
    return sizes, notes


def _counts(
    connection: sa.Connection,
    vocabulary: Vocabulary,
    surveys: Sequence[Row],
    checklists: Mapping[int, LookedFor],
) -> tuple[dict[int, dict[str, int]], Counter[str]]:
    """Each survey's counts under published codes, and the totals of the items that have none."""
    codes = {code: _written_as(vocabulary, code) for code in vocabulary.item_ids}
    # Zeros say what was looked for, where that was not a whole list.
    zeros = {
        key: dict.fromkeys(filter(None, map(codes.get, checklist.codes)), 0)
        for key, checklist in checklists.items()
    }
    counts = {one["id"]: defaultdict(int, zeros[one["checklist_id"]]) for one in surveys}
    unwritten: Counter[str] = Counter()
    query = sa.select(*schema.survey_counts.c["survey_id", "item_id", "count"])
    for survey_id, item_id, count in connection.execute(query):
        if published := codes[code := vocabulary.code(item_id)]:
            counts[survey_id][published] += count
        elif items.in_total(code):
            unwritten[code] += count
    for survey in surveys:
        # One zero says that a whole list was looked for, where nothing on it was found.
        found = counts[survey["id"]]
        bare = checklists[survey["checklist_id"]].lists - set(map(items.list_of, found))
        found |= {code: 0 for name, code in _FIRST_CODES.items() if name in bare}
    return dict(counts), +unwritten


def _written_as(vocabulary: Vocabulary, code: str) -> str | None:
    """None for a sub-item too, which would be added to the parent that holds it."""
    if not items.in_total(code):
        return None
    entry, stated = vocabulary.entry(code), vocabulary.items[vocabulary.item_ids[code]]["same_as"]
    # An agency's items are not converted: the few that could be would pass for a whole survey.
    is_listed = items.list_of(code) != items.OWN
    choices = (
        (code,),
        entry.same_as if stated else (),
        *(vocabulary.catalogue.equivalents(code) if is_listed else ()),
        entry.part_of if entry.role == EXTRA else (),
    )
    return next((codes[0] for codes in choices if len(codes) == 1 and _is_official(codes[0])), None)


def _is_official(code: str) -> bool:
    is_listed = items.is_published(code) and items.list_of(code) != items.OWN
    return is_listed and not _HAMMERDIRTS.fullmatch(code)


def _sites(connection: sa.Connection, ids: set[int]) -> dict[int, Row]:
    own = schema.sites.c
    query = sa.select(own.id, own.tags, views.SITE, *views.PLACE).select_from(views.PLACED_SITES)
    aliases = lookup.first_aliases(connection)
    return {
        site["id"]: site | {"alias": aliases.get(site["id"])}
        for site in fetch(connection, query.order_by(own.id))
        if site["id"] in ids
    }


def _tags(record: Row) -> dict[str, str]:
    named = tags.tags_among(tags.from_text(record["tags"]))
    return {header_key(name): value for name, value in named.items()}


def _tagged(sheet: str, values: Mapping[str, str]) -> Row:
    row: Row = {}
    for header in emodnet.COLUMNS[sheet]:
        if text := values.get(header_key(header)):
            is_number = _NUMBER.fullmatch(text) and not _TEXT_COLUMNS.fullmatch(header)
            row[header] = float(text) if is_number else text
    return row


def _stated(**values: object) -> Row:
    return {header: value for header, value in values.items() if value not in (None, "")}


def _beach(site: Row) -> Row:
    usual = _stated(
        BeachCode=site["site"],
        BeachName=site["alias"] or site["site"],
        Country=(site["region"] or "").partition("/")[0],
        CoordinateSystem=None if site["latitude"] is None else _WGS84,
    )
    position = _stated(BeachLatitude=site["latitude"], BeachLongitude=site["longitude"])
    return usual | _tagged("Beaches", _tags(site)) | position


def _survey(survey: Row, site: Row, beach: Row) -> Row:
    """A site's tag serves all of its surveys. No tag overrules a survey's own fields."""
    inherited = {key: value for key, value in _tags(site).items() if key not in _OF_BEACHES}
    row = _tagged("Surveys", inherited | _tags(survey))
    code = emodnet.survey_code(beach["BeachCode"], survey["date"], survey["label"])
    row.setdefault("SurveyCode", code)
    stated = str(row.get("SurveyType", ""))
    if not stated or survey["event"] not in (None, emodnet.event(stated)):
        row["SurveyType"] = "Cleaning" if survey["event"] == "clean-up" else "Monitoring"
    return row | _stated(
        BeachCode=beach["BeachCode"], SurveyDate=survey["date"], SurveyLength=survey["length_m"]
    )


def _require_distinct(rows: Sequence[Row], header: str) -> None:
    seen = Counter(name_key(row[header]) for row in rows)
    if shared := dict.fromkeys(row[header] for row in rows if seen[name_key(row[header])] > 1):
        raise Refusal(
            f"Each {header} must be used once, unlike {some_of(shared)}. Give each its own with "
            f"the tag {emodnet.tag_of(header)}."
        )


def _cells(title: str, rows: Iterator[Row]) -> Iterator[Sequence[object]]:
    yield (headers := emodnet.COLUMNS[title])
    yield from ([row.get(header) for header in headers] for row in rows)


def _empty_columns(sheets: Mapping[str, Sequence[Row]]) -> Iterator[str]:
    for title, headers in _REQUIRED.items():
        gaps = {header: sum(header not in row for row in sheets[title]) for header in headers}
        if empty := [f"{name} ({counted(rows, 'row')})" for name, rows in gaps.items() if rows]:
            yield (
                f"Required in {title}, but empty: {', '.join(empty)}. Fill them in before you "
                "submit it, or store them: lengths and positions as such, the rest as tags."
            )


def _cautions(beaches: Sequence[Row], stored: Sequence[Row], rows: Sequence[Row]) -> Iterator[str]:
    countries = dict.fromkeys(str(beach["Country"]) for beach in beaches if "Country" in beach)
    if spelt_out := [name for name in countries if not re.fullmatch("[A-Z]{2}", name)]:
        yield (
            f"Country takes a code of two letters, unlike {some_of(spelt_out)}. Give those sites a "
            "tag such as country=NL."
        )
    pairs = zip(stored, rows, strict=True)
    if assumed := sum(not one["event"] and row["SurveyType"] == "Monitoring" for one, row in pairs):
        yield f"Written as Monitoring, for want of an event: {counted(assumed, 'survey')}."

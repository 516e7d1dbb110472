"""Exports that are recognised by their headers."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mpstore.reading import emodnet, mdmap, tides
from mpstore.reading.cells import without_point_zero
from mpstore.reading.derived import Derived
from mpstore.reading.vocabulary import header_key, keys
from mpstore.records.tags import PREFIX

# Fields that only exports have, and that are not stored.
DIVERTED, TRANSECT, WIDTH, ITEM_LIST = "diverted", "transect", "transect_width_m", "item_list"
# Whether, of the row's list, its survey looked only for the items that have a row.
PART_OF_LIST = "part_of_list"
# Begins the field of a tag that belongs to the row's site.
SITE_TAG = f"{PREFIX}site:"


class Format(NamedTuple):
    name: str
    kind: str
    signature: frozenset[str]
    # Field -> the headers that may hold it, the best first.
    headers: dict[str, tuple[str, ...]]
    dates: str | None = None
    length_m: float | None = None
    # Whether an item's empty cell means that none was found, rather than that none was looked for.
    empty_is_zero: bool = True
    # Whether rows that share a beach and a day are surveys of their own.
    several_a_day: bool = False
    # What the export writes for an unknown country or region, as header keys.
    nowhere: frozenset[str] = frozenset()
    # Whether a particle has a row for each of its best matches.
    ranked: bool = False
    derived: frozendict[str, Derived] = frozendict()
    # Why a row is rejected, or nothing.
    row_fault: Derived | None = None
    # From the headers, the code of each column that counts an item of the export's own list.
    item_columns: Callable[[Sequence[str]], dict[int, str]] = lambda headers: {}
    # The workbook's other sheets that are joined to it, in order, each by this column.
    joins: frozendict[str, str] = frozendict()
    # Whether a survey's rows are its transects, which add up.
    transects: bool = False
    # Whether an item may have several rows in a survey, under the names that it first had.
    recoded: bool = False


FORMATS = (
    Format(
        "the OSPAR export",
        "surveys",
        keys("Beach ID, Survey date, Divert from the predetermined 100 metres?"),
        {
            "site": ("Beach ID",),
            "alias": ("Beach name",),
            "country": ("Country",),
            "latitude": ("100m Start N/S",),
            "longitude": ("100m Start E/W",),
            DIVERTED: ("Divert from the predetermined 100 metres?",),
            "notes": ("Divert specify",),
            # Other files of the same surveys lack this id, and would then be stored beside them.
            "survey": (),
        },
        dates="dmy",
        length_m=100,
        empty_is_zero=False,
        several_a_day=True,
    ),
    Format(
        "Marine LitterWatch's export",
        "surveys",
        keys("BeachName, EventDate, BeachLength_m, BeachCountrycode"),
        {
            "country": ("BeachCountrycode",),
            "region": ("BeachRegionalSea",),
            "latitude": ("lat_y1",),
            "longitude": ("lon_x1",),
        },
        several_a_day=True,
        nowhere=keys("null, Unknown, Int"),
    ),
    Format(
        "litteR's layout",
        "surveys",
        keys("location_code, date"),
        {
            "site": ("location_code",),
            "alias": ("location_name",),
            "country": ("country_name", "country_code"),
            "region": ("region_name", "region_code"),
        },
        length_m=100,
        empty_is_zero=False,
        several_a_day=True,
        nowhere=keys("NA"),
    ),
    Format(
        "hammerdirt's layout",
        "surveys",
        keys("location, date, code, quantity"),
        {"region": ("region", "water_name", "water_name_slug")},
    ),
    Format(
        "NOAA's MDMAP export",
        "surveys",
        keys("survey_protocol, shoreline_site_name, survey_date, survey_id"),
        {
            "alias": ("shoreline_site_name",),
            "country": ("country",),
            "region": ("state_province_territory",),
            "latitude": ("site_waters_edge_left_lat", "site_back_barrier_left_lat"),
            "longitude": ("site_waters_edge_left_lon", "site_back_barrier_left_lon"),
            "total": ("total_debris_items",),
            TRANSECT: ("transect_id",),
            f"{PREFIX}protocol": ("survey_protocol",),
            "notes": (),
        },
        empty_is_zero=False,
        several_a_day=True,
        derived=frozendict(
            {
                "site": Derived(("shoreline_site_name", "shoreline_site_id"), mdmap.site),
                "survey": Derived(("survey_id",), without_point_zero),
                "length_m": Derived(("survey_protocol", "site_length"), mdmap.whole_length),
                WIDTH: Derived(("survey_protocol", "transect_width"), mdmap.transect_width),
            }
        ),
        item_columns=mdmap.item_columns,
        transects=True,
    ),
    Format(
        "Ocean Conservancy's TIDES export",
        "surveys",
        keys("Cleanup ID, Zone, GPS, Cleanup Date"),
        {
            "date": ("Cleanup Date",),
            "country": ("Country",),
            "length_km": ("Distance km", "Kilometers"),
            "length_mi": ("Distance mi", "Miles"),
            "length_m": (),
            "total": (tides.TOTAL,),
            f"{PREFIX}environment": ("Environment",),
            "notes": (),
        },
        dates="mdy",
        several_a_day=True,
        derived=frozendict(
            site=Derived(("GPS", "Zone", "State"), tides.site),
            survey=Derived(("Cleanup ID",), without_point_zero),
            region=Derived(("State", "Zone"), tides.region),
            latitude=Derived(("GPS",), tides.latitude),
            longitude=Derived(("GPS",), tides.longitude),
            event=Derived(("Cleanup ID",), lambda _: "clean-up"),
        ),
        row_fault=Derived(
            ("Cleanup Type", "GPS", tides.TOTAL, "Pounds", "Kilograms"), tides.row_fault
        ),
        item_columns=tides.item_columns,
    ),
    Format(
        "EMODnet's workbook",
        "surveys",
        keys("SurveyCode, LitterReferenceList, ItemCode, NoItems"),
        {
            "site": ("BeachCode",),
            "date": ("SurveyDate",),
            "count": ("NoItems",),
            "country": ("Country",),
            "latitude": ("BeachLatitude",),
            "longitude": ("BeachLongitude",),
            "length_m": ("SurveyLength",),
            ITEM_LIST: ("LitterReferenceList",),
            **{PREFIX + tag: names for tag, names in emodnet.tag_headers("Surveys").items()},
            **{SITE_TAG + tag: names for tag, names in emodnet.tag_headers("Beaches").items()},
        },
        derived=frozendict(
            survey=Derived(("SurveyCode", "BeachCode", "SurveyDate"), emodnet.survey_label),
            alias=Derived(("BeachName", "BeachCode"), lambda n, code: "" if n == code else n),
            event=Derived(("SurveyType",), emodnet.event),
            item=Derived(("ItemCode", "LitterReferenceList"), emodnet.item),
            part_of_list=Derived(("Notes",), emodnet.part_of_list),
        ),
        joins=frozendict(Surveys="SurveyCode", Beaches="BeachCode"),
        recoded=True,
    ),
    Format(
        "Open Specy's matches",
        "polymers",
        keys("material_class, match_val"),
        {
            "polymer": ("material_class",),
            "score": ("match_val",),
            "particle": ("particle", "ParticleID", "file_name"),
        },
        ranked=True,
    ),
)
PLAIN = Format("", "", frozenset(), {})


def recognise_format(kind: str, headers: Iterable[str]) -> Format:
    present = set(map(header_key, headers))
    return next((f for f in FORMATS if f.kind == kind and f.signature <= present), PLAIN)

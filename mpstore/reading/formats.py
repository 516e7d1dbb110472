"""Exports that are recognised by their headers."""

from collections.abc import Iterable
from typing import NamedTuple

from mpstore.reading.vocabulary import header_key, keys

DIVERTED = "diverted"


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

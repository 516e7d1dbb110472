"""The fields of each kind of sheet, and how headers name them."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from mpstore.records import kinds, tags
from mpstore.records.fields import COUNT, Field, as_note, as_region, as_text, as_yes_or_no
from mpstore.records.items import is_published, listed_code
from mpstore.records.names import name_key
from mpstore.records.record import Kind

# Ends the header of one of the user's own items, where a listed item has its code.
OWN_ITEM = " [own]"

_NOT_IN_KEYS = re.compile(r"[^\w%]")
_SPELT_OUT = str.maketrans({"μ": "u"})
# The second part finds the rest of a range, as in G21-24.
_CODE = re.compile(r"(?<![^\W_])([GJ][0-9]{1,4})(?![^\W_])([-–/+&][0-9]+(?![/\w]))?", re.I)
_MEASURE = re.compile(
    r"\b(?<!fishing )(?<!lead )(?:weight|mass|peso|masa|poids|masse|density|percent)\b"
    r"|(?<![0-9])(?<![0-9] )(?:\b(?:kg|g|grams)\b|%)|(?:\bper |/ ?)(?:100 ?)?m[2²]?\b"
    r"|^\W*(?:notes?|comments?|remarks?)\W*$",
    re.I,
)


@lru_cache(maxsize=16_384)
def header_key(header: str) -> str:
    """The same whatever the letter case, accents, spacing or punctuation."""
    return _NOT_IN_KEYS.sub("", name_key(header)).translate(_SPELT_OUT)


def code_in(text: str) -> str | None:
    """The listed item that a header or a cell names: G27, "G27 Butts", "Butts (G27)", 64.0."""
    if code := listed_code(text.removesuffix(".0")):
        return code
    named = _CODE.findall(text)
    if len(named) != 1 or named[0][1] or is_measure(text):
        return None
    return listed_code(named[0][0])


def is_measure(text: str) -> bool:
    """Whether it names a listed item's weight or the like, as "G76 weight (g)" does."""
    rest, codes = _CODE.subn("", text)
    return bool(codes and not listed_code(text) and _MEASURE.search(rest.replace("_", " ")))


def item_of_header(header: str) -> str | None:
    """As `code_in`, but a bare number such as 2019 must be one of OSPAR's."""
    if header.endswith(OWN_ITEM):
        return header.removesuffix(OWN_ITEM).strip() or None
    code = code_in(header)
    return None if code and header[0].isdigit() and not is_published(code) else code


def keys(headers: str) -> frozenset[str]:
    return frozenset(filter(None, map(header_key, headers.split(","))))


# By the name of another unit: the field that it is stored as, and the unit.
OTHER_UNITS = frozendict(
    {
        unit.name: (one.name, unit)
        for kind in kinds.KINDS
        for one in kind.fields
        for unit in one.other_units
    }
)


def stored_as(name: str) -> str:
    return OTHER_UNITS[name][0] if name in OTHER_UNITS else name


def is_cell_count(name: str) -> bool:
    """Whether a field counts a class or an item of its own, as shape:fibre does."""
    return ":" in name and not name.startswith(tags.PREFIX)


@dataclass(frozen=True)
class SheetKind:
    """What `mpstore import` takes a sheet for. Its fields are mostly those of its records."""

    # Those of its template, and then the others.
    usual: tuple[Field, ...]
    further: tuple[Field, ...]
    required: tuple[str, ...]
    # Headers of the last rank, for this kind alone.
    also: dict[str, str] = field(default_factory=dict)
    # Headers that may or may not hold a field. The user must say.
    doubtful: dict[str, str] = field(default_factory=dict)
    # The records that take its tags.
    tagged: Kind | None = None
    # Fields that only help to read the others. They never make a sheet unclear.
    aids: tuple[Field, ...] = ()

    @cached_property
    def fields(self) -> dict[str, Field]:
        """By name, and by the name of any other unit."""
        own = {one.name: one for one in (*self.usual, *self.further, *self.aids)}
        return own | {unit.name: one for one in own.values() for unit in one.other_units}

    def ranks(self, name: str) -> list[frozenset[str]]:
        headers = (OTHER_UNITS[name][1] if name in OTHER_UNITS else self.fields[name]).headers
        return _ranks(f"{headers or name};{self.also.get(name, '')}")


@lru_cache
def _ranks(headers: str) -> list[frozenset[str]]:
    return [keys(rank) for rank in headers.split(";")]


def _of(kind: Kind, names: str = "", *, but: str = "") -> tuple[Field, ...]:
    if names:
        return tuple(kind.by_name[name] for name in names.split())
    return tuple(one for one in kind.fields if one.name not in but.split())


_ITEM = replace(
    kinds.ITEM.by_name["code"],
    name="item",
    headers="""code, item code, litter code, código, g code, j code, mlw code, general code; item,
        type name; item id, ospar id, ospar code; item name, object, objeto, objet, artículo,
        article, residuo, déchet""",
)
_POLYMER = Field(
    "polymer",
    as_text,
    'In the lab\'s words; or "not plastic", "no result" or "not analysed".',
    """polymer; polymer type, polymer name, polímero, tipo de polímero, polymère, type de polymère;
    particle polymer type, material, matériau, matière; polymertyp, polymerart, kunststoffart,
    kunststoff, polymer group, polymer id, identification, compound name""",
)
_ITEM_COUNT = replace(
    kinds.BLANK.by_name["count"],
    meaning="How many, in a row for each item found. 0, with no item, where nothing was.",
)
_REGION = _of(kinds.SITE, "region")
_ALIAS_AND_COUNTRY = (*_of(kinds.ALIAS, "alias"), Field("country", as_region, "Above the region."))
_PLACE = (*_of(kinds.SITE, "latitude longitude"), *_ALIAS_AND_COUNTRY)
# What a lab's sheet may say of a particle's quadrant.
SAMPLE_FIELDS = _of(kinds.QUADRANT, but="site campaign quadrant count batch notes")
_BLANK_BATCH = replace(
    kinds.QUADRANT.by_name["batch"],
    name="blank_batch",
    headers="""blank batch, blank match, blank group, blank set, extraction batch, processing batch,
        digestion batch""",
)
# These tell how to read a row, and are not stored.
_SAMPLE_TYPE = Field(
    "sample_type",
    as_note,
    "Tells blanks from samples.",
    """sample type, type of sample, tipo de muestra, type d'échantillon, probentyp, probenart,
    sample category, sample kind, sample or blank, qc type, qaqc, is blank, type, tipo, typ,
    treatment, category""",
)
_UNIT = Field(
    "unit", as_note, "The count's unit.", "count unit; unit, units, unidad, unité, einheit"
)
_TOTAL = Field(
    "total",
    COUNT,
    "What the item columns add up to.",
    "total items, total count, total litter, grand total; total, sum, suma, somme, summe, gesamt",
)
_CLASSES = (
    *_of(kinds.IDENTIFICATION, "shape colour"),
    Field(
        "size",
        as_text,
        "The row's size class.",
        """size class, size fraction, size range, size category, clase de tamaño, classe de taille,
        größenklasse""",
    ),
)
# What shows that a row is of a particle.
PARTICLE_FIELDS = (_POLYMER, *_of(kinds.IDENTIFICATION, "particle shape colour size_mm score"))
_NUMBER = "number, número, n, nb, num, amount"
# "Longitud" is Spanish for both longitude and length.
_LONGITUD = {"longitude": "longitud"}

SHEET_KINDS = frozendict(
    sites=SheetKind(
        _of(kinds.SITE, but="notes"),
        (*_ALIAS_AND_COUNTRY, *_of(kinds.SITE, "notes")),
        ("site",),
        {"site": "name, nombre, nom", **_LONGITUD},
        {"latitude": "x, y, coordinates, coordenadas, coordonnées, gps", "longitude": "x, y"},
        kinds.SITE,
    ),
    quadrants=SheetKind(
        _of(kinds.QUADRANT, but="notes"),
        (*_REGION, *_PLACE, *_of(kinds.QUADRANT, "notes")),
        kinds.QUADRANT.key,
        {"count": "nombre, microplastics, microplásticos, microplastiques", **_LONGITUD},
        {"count": f"{_NUMBER}, total", "fraction_counted": "fraction, fracción"},
        kinds.QUADRANT,
        (*_CLASSES, _SAMPLE_TYPE, _UNIT),
    ),
    blanks=SheetKind(
        kinds.BLANK.fields,
        (),
        kinds.BLANK.key,
        {"count": f"nombre, {_NUMBER}"},
        aids=(
            *PARTICLE_FIELDS,
            *_of(kinds.QUADRANT, "site fraction_counted mesh_um"),
            _SAMPLE_TYPE,
            _UNIT,
        ),
    ),
    spikes=SheetKind(kinds.SPIKE.fields, (), (*kinds.SPIKE.key, "added", "recovered")),
    polymers=SheetKind(
        (
            *_of(kinds.IDENTIFICATION, "site campaign quadrant particle"),
            _POLYMER,
            *_of(
                kinds.IDENTIFICATION,
                but="site campaign quadrant particle polymer wording count batch",
            ),
        ),
        (
            *_of(kinds.IDENTIFICATION, "count batch"),
            *SAMPLE_FIELDS,
            _BLANK_BATCH,
            *_REGION,
        ),
        ("site", "campaign", "polymer"),
        {"count": "nombre"},
        {"count": f"{_NUMBER}, total"},
        kinds.QUADRANT,
        (_SAMPLE_TYPE, _UNIT),
    ),
    surveys=SheetKind(
        (
            *(*_of(kinds.SURVEY, "site date"), _ITEM, _ITEM_COUNT),
            *_of(kinds.SURVEY, but="site date campaign area_m2 notes"),
            *(*_REGION, *_of(kinds.SURVEY, "campaign")),
        ),
        (
            *_of(kinds.FINDING, "target"),
            replace(kinds.FINDING.by_name["present"], name="found"),
            *(*_of(kinds.SURVEY, "area_m2 notes"), *_PLACE),
        ),
        ("site", "date"),
        {"count": f"nombre, {_NUMBER}"},
        tagged=kinds.SURVEY,
        aids=(_TOTAL, _UNIT),
    ),
    tallies=SheetKind(
        (
            *_of(kinds.TALLY, "site target surveys found until"),
            *(*_REGION, *_of(kinds.TALLY, "campaign")),
        ),
        _PLACE,
        ("site", "target", "surveys", "found", "until"),
        _LONGITUD,
    ),
    items=SheetKind(
        (_ITEM, *_of(kinds.ITEM, but="code")),
        (),
        ("item",),
        {"name": "item, object, objeto, objet"},
    ),
    groups=SheetKind(
        (*kinds.GROUP.fields, replace(_ITEM, meaning="One row for each of its items.")),
        (Field("included", as_yes_or_no, "Whether it is in TC.", "included, incluido, inclus"),),
        ("item",),
    ),
)

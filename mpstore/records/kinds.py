"""Every kind of record, each declared once. A new field also needs a migration."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from mpstore.errors import BadRecords, Problem
from mpstore.records import items, sample_headers
from mpstore.records.appearance import CLASS_KINDS
from mpstore.records.catalogue import MATERIALS, as_material
from mpstore.records.fields import (
    COUNT,
    MOST_COUNTED,
    Choice,
    Field,
    Number,
    OtherUnit,
    Rule,
    as_date,
    as_name,
    as_note,
    as_region,
    as_text,
    as_yes_or_no,
    position_fault,
)
from mpstore.records.measures import MEASURE_FIELDS
from mpstore.records.names import label_key, name_key, region_key
from mpstore.records.polymers import NOT_ANALYSED, wording_key
from mpstore.records.record import Fault, Kind, Values


def _label(name: str, meaning: str, headers: str = "", **more: Any) -> Field:
    usual: Values = {"required": True, "same": label_key, "label_column": "label"}
    return Field(name, as_name, meaning, headers, **usual | more)


def _name(name: str, meaning: str, headers: str = "", **more: Any) -> Field:
    return _label(name, meaning, headers, **{"same": name_key, "label_column": "name"} | more)


def _link(label: Field, meaning: str, *, required: bool = True) -> Field:
    return replace(label, meaning=meaning, required=required, label_column="", is_link=True)


def _count(meaning: str, *, required: bool = True) -> Field:
    headers = """count; counts, quantity, qty, conteo, recuento, cantidad, quantité, comptage,
        décompte, effectif, particle count, number of particles, n particles, particles, partículas,
        particules, número de partículas, nombre de particules, item count, number of items,
        nombre d'objets, número de objetos, anzahl, partikelzahl, partikelanzahl, anzahl partikel,
        no of particles, no of items, no items, microplastic count, mp count"""
    return Field("count", COUNT, meaning, headers, required=required, option="count")


def _date(meaning: str, *, required: bool = True) -> Field:
    # Beside a day of sampling, a plain "date" may be that of entry.
    headers = """survey date, sampling date, sample date, collection date, event date,
        date collected, date sampled, date surveyed, date of collection, date of sampling,
        date of survey, collected on, sampled on, fecha de muestreo, fecha del muestreo,
        date de prélèvement, date de collecte, date du relevé, date d'échantillonnage,
        probenahmedatum, datum der probenahme, sammeldatum; date; fecha, datum, date yyyy-mm-dd,
        date dd/mm/yyyy, date mm/dd/yyyy, fecha dd/mm/aaaa, date jj/mm/aaaa"""
    meaning += ", as year-month-day."
    return Field("date", as_date, meaning, headers, required=required, option="date")


_NOTES = Field("notes", as_note, "Free text.", "notes, notas, notizen", option="notes")
_AREA_HEADERS = f"area m2; {sample_headers.area('m2')}; area, superficie, aire, surface, fläche"

# Places and campaigns


def _site_faults(site: Values) -> Iterator[Fault]:
    position = site.get("latitude"), site.get("longitude")
    if fault := position_fault(*position):
        yield "position", position, fault


SITE = Kind(
    "site",
    "sites",
    (
        _name(
            "site",
            "The beach's name.",
            """site; site name, beach, beach name, playa, nombre de la playa, nombre de playa,
            sitio, plage, nom de la plage, nom du site, nombre del sitio, strand,
            strandname; location, location name,
            site id, site code, beach id, beach code, station, estación, localidad, lugar,
            ubicación, lieu, slug; standort, ort, probenahmestelle, sampling site""",
        ),
        Field(
            "region",
            as_region,
            "A path, such as Mexico/Sinaloa.",
            "region; region name, region path; country region",
            same=region_key,
            is_link=True,
        ),
        Field(
            "latitude",
            Number(-90, 90, "degrees"),
            "Degrees north, such as 23.21.",
            """latitude, latitud, lat, decimal latitude, latitude dd, lat dd, latitude n, lat n,
            latitude deg, latitude degrees, latitude wgs84, gps lat, gps latitude;
            location lat, location latitude, site lat, site latitude, breitengrad""",
        ),
        Field(
            "longitude",
            Number(-180, 180, "degrees"),
            "Degrees east, such as -106.42.",
            """longitude, lon, long, lng, decimal longitude, longitude dd, lon dd, longitude e,
            lon e, longitude deg, longitude degrees, longitude wgs84, gps lon, gps longitude;
            location lon, location long, location longitude, site lon, site long, site longitude,
            längengrad""",
        ),
        _NOTES,
    ),
    key=("site",),
    check=_site_faults,
    refreshes={"regions": "region_id"},
    tagged=True,
)
_SITE = _link(SITE.fields[0], "The beach's name.")

ALIAS = Kind(
    "alias",
    "site_aliases",
    (_SITE, _name("alias", "Another name for it.", "alias, other name, otro nombre, autre nom")),
    key=("alias",),
    refreshes={},
    cell_of=SITE,
)

# Its settings are checked together, by `planning.settings`.
CAMPAIGN = Kind(
    "campaign",
    "campaigns",
    (
        _name("campaign", "Its name.", "campaign, campaign name, campaña, campagne, kampagne"),
        Field("area", Number(0.000001, 100), "A quadrant's m², unless it states its own."),
    ),
    key=("campaign",),
    refreshes={"campaigns": "id"},
)
_CAMPAIGN = _link(CAMPAIGN.fields[0], "The round of sampling.")
_ANY_CAMPAIGN = _link(CAMPAIGN.fields[0], "The programme or round, if any.", required=False)

ENROLMENT = Kind(
    "enrolment",
    "visits",
    (
        _SITE,
        _CAMPAIGN,
        Field("expect", Number(1e-3, 1e9), "This site's expectation per m², not the campaign's."),
        Field("patchiness", Number(1e-3, 1e6), "This site's expected k, not the campaign's."),
        Field("budget", Number(1e-6, 1e15), "This site's budget, in the campaign's unit."),
    ),
    key=("site", "campaign"),
    words=("site",),
    refreshes={"visits": "id"},
)

# Microplastics


def _quadrant_faults(quadrant: Values) -> Iterator[Fault]:
    if "count" in quadrant and MEASURE_FIELDS.isdisjoint(quadrant):
        reason = "is missing, and a count needs it. State it in m², or else a dry mass or a volume"
        yield "area_m2", None, reason


_BATCH = Field(
    "batch",
    as_text,
    "The samples and blanks that were processed together.",
    "batch, batch id, blank batch, blank match, lote, lot, charge",
    same=label_key,
)

QUADRANT = Kind(
    "quadrant",
    "quadrants",
    (
        _SITE,
        _CAMPAIGN,
        _label(
            "quadrant",
            "The sample's label.",
            """quadrant; quadrant id, quadrat, quadrat id, cuadrante, cuadrata, cuadrícula, cadrat;
            sample id, id muestra, id échantillon; sample, sample name, muestra, échantillon, core,
            core id, carotte; replicate, réplica, réplicat; probe, proben id, probennummer,
            sample code, sample no, sample number, quadrat no, quadrat number""",
        ),
        _date("When it was collected", required=False),
        Field(
            "area_m2",
            Number(0.000001, 100, "m² (25 cm × 25 cm is 0.0625)"),
            "The area sampled: 25 cm × 25 cm is 0.0625. If not stated, the campaign's.",
            _AREA_HEADERS,
            other_units=(OtherUnit("area_cm2", 10_000, sample_headers.area("cm2")),),
            option="area",
        ),
        _count("Suspected particles: 0 for none. If not stated, not counted yet.", required=False),
        Field(
            "fraction_counted",
            Number(0.000001, 1),
            "The part of the filter that was counted, from 0 to 1. If not stated, all.",
            """fraction counted, counted fraction, fracción contada, fraction comptée,
            fraction counted %, % counted, percent counted""",
            option="fraction",
        ),
        Field(
            "dry_mass_kg",
            Number(0.000001, 10_000, "kg"),
            "The dry mass of the sand.",
            sample_headers.dry_mass("kg"),
            other_units=(OtherUnit("dry_mass_g", 1_000, sample_headers.dry_mass("g")),),
            option="mass",
        ),
        Field(
            "volume_l",
            Number(0.000001, 10_000_000, "litres"),
            "The volume of sand or water.",
            sample_headers.volume("l", "litres", "liters") + ", litres, liters",
            other_units=(
                OtherUnit("volume_ml", 1_000, sample_headers.volume("ml", "cm3")),
                OtherUnit("volume_m3", 0.001, sample_headers.volume("m3")),
            ),
            option="volume",
        ),
        Field(
            "depth_cm",
            Number(0, 1_000, "cm"),
            "The depth sampled.",
            "depth cm, profundidad cm, profondeur cm, tiefe cm; sampling depth cm, sample depth cm",
            option="depth",
        ),
        Field(
            "mesh_um",
            Number(0.01, 100_000, "µm"),
            "The finest mesh used.",
            "mesh um, mesh size um, malla um, luz de malla um, maille um, maschenweite um",
            other_units=(
                OtherUnit(
                    "mesh_mm",
                    0.001,
                    "mesh mm, mesh size mm, malla mm, luz de malla mm, maille mm, maschenweite mm",
                ),
            ),
            option="mesh",
        ),
        _BATCH,
        _NOTES,
    ),
    key=("site", "campaign", "quadrant"),
    words=("site", "quadrant"),
    check=_quadrant_faults,
    refreshes={"visits": "visit_id"},
    tagged=True,
)

CLASS = Kind(
    "class",
    "class_counts",
    (
        _SITE,
        _CAMPAIGN,
        _link(QUADRANT.by_name["quadrant"], "The quadrant."),
        Field("kind", Choice(CLASS_KINDS), "shape, colour or size.", required=True),
        _label("name", "The shape, colour or size class.", same=name_key),
        _count("Particles in the class."),
    ),
    key=("site", "campaign", "quadrant", "kind", "name"),
    words=("site", "quadrant", "name"),
    refreshes={"quadrants": "quadrant_id"},
    cell_of=QUADRANT,
)

BLANK = Kind(
    "blank",
    "blanks",
    (
        _CAMPAIGN,
        _label(
            "blank",
            "Its label.",
            """blank; blank id, blanco, blanc, blindprobe; sample, sample id, muestra, échantillon,
            probe""",
        ),
        _count("Particles in it."),
        _BATCH,
    ),
    key=("campaign", "blank"),
    words=("blank",),
    refreshes={"blanked_campaigns": "campaign_id"},
)


def _spike_faults(spike: Values) -> Iterator[Fault]:
    if spike["recovered"] > spike["added"]:
        reason = f"is more than the {spike['added']:,} added. Count only the spiked particles"
        yield "recovered", spike["recovered"], reason


SPIKE = Kind(
    "spike",
    "spikes",
    (
        _CAMPAIGN,
        _label("spike", "Its label.", "spike; spike id; sample, sample id, muestra, échantillon"),
        Field(
            "added",
            Number(1, MOST_COUNTED, whole=True),
            "Particles put into it.",
            "added, spiked, particles added, añadidas, ajoutées",
            required=True,
        ),
        Field(
            "recovered",
            COUNT,
            "How many of them were found again.",
            "recovered, particles recovered, recuperadas, récupérées; found",
            required=True,
        ),
        _BATCH,
    ),
    key=("campaign", "spike"),
    words=("spike",),
    check=_spike_faults,
    refreshes={},
)

_CATEGORY = "The category, NO_RESULT or NOT_ANALYSED."
POLYMER_NAME = Kind(
    "polymer name",
    "polymer_names",
    (
        Field(
            "name", as_text, "A lab's wording.", same=wording_key, label_column="name", default=""
        ),
        Field("polymer", as_text, _CATEGORY, required=True),
    ),
    key=("name",),
    words=("name",),
    refreshes={},
)


def _identification_faults(row: Values) -> Iterator[Fault]:
    if row.get("particle") and row["count"] != 1:
        yield "count", row["count"], "must be 1 for a particle with an id"


# Only a row with a particle's id has a key. Any other is a tally, which adds to the rest.
IDENTIFICATION = Kind(
    "identification",
    "identifications",
    (
        _SITE,
        _CAMPAIGN,
        _link(QUADRANT.by_name["quadrant"], "If not stated, the site's pool.", required=False),
        Field("polymer", as_text, _CATEGORY, default=NOT_ANALYSED),
        Field("wording", as_text, "The lab's own name for it.", default=""),
        _count("Particles."),
        Field(
            "particle",
            as_text,
            "The lab's id for a single particle.",
            """particle; particle id, particle no, particle number, microplastic id, partícula,
            id partícula, id de partícula, particule, id particule, partikel, partikel id,
            partikelnummer""",
            same=label_key,
        ),
        Field("batch", as_text, "The lab run, if it is named.", "batch, lab run, lote, lot"),
        Field(
            "shape",
            as_text,
            "Such as fibre or fragment, in the lab's words.",
            "shape, forma, forme; particle shape, morphology, morfología, morphologie; form",
        ),
        Field(
            "colour",
            as_text,
            "In the lab's words.",
            "colour, color, couleur, farbe; particle colour, particle color",
        ),
        Field(
            "size_mm",
            Number(0.000001, 1_000, "mm"),
            "The longest side.",
            sample_headers.size("mm"),
            other_units=(OtherUnit("size_um", 1_000, sample_headers.size("um")),),
        ),
        Field(
            "method",
            as_text,
            "How it was identified, such as ATR-FTIR.",
            "method, método, méthode; technique, técnica",
        ),
        Field(
            "score",
            Number(0, 1),
            "The match score, from 0 to 1. A sheet may give percentages.",
            """score; score %, match score, match score %, match, match %, match ftir %, hqi,
            hit quality, hit quality index, coincidencia, coincidencia %, puntuación,
            correspondance, correspondance %; match value, match quality, search score,
            trefferqualität, übereinstimmung; quality""",
        ),
    ),
    key=("site", "campaign", "quadrant", "batch", "particle"),
    words=("site", "polymer", "quadrant"),
    check=_identification_faults,
    refreshes={"visits": "visit_id"},
)

# Beach litter


def _item_faults(item: Values) -> Iterator[Fault]:
    if item["code"] in items.NOT_COUNTS:
        yield "item", item["code"], "is one of OSPAR's estimates or remarks, not a count"


ITEM = Kind(
    "item",
    "items",
    (
        _name(
            "code",
            "G27, J27, an OSPAR number, or a name of your own.",
            same=items.item_key,
            label_column="code",
        ),
        Field(
            "name",
            as_name,
            "What the item is.",
            "name; item name, general name, nombre, nom; description, descripción",
        ),
        Field(
            "category",
            as_text,
            "A class of your own.",
            "category, categoría, catégorie",
        ),
        Field(
            "material",
            as_material,
            f"In place of the catalogue's: {', '.join(MATERIALS)}.",
            "material, matériau, matière",
        ),
        Field("single_use", as_yes_or_no, "Whether it is single-use plastic.", "single use, sup"),
        Field("fishery", as_yes_or_no, "Whether it is fishing gear."),
        Field("macro", as_yes_or_no, "Whether it counts in the EU's total."),
        Field(
            "same_as",
            items.as_same_as,
            "The catalogue's code for it, several joined by +, or none.",
        ),
    ),
    key=("code",),
    words=("code",),
    check=_item_faults,
    refreshes={"items": "id"},
)


def _group_faults(group: Values) -> Iterator[Fault]:
    name = group["group"]
    if not group.get("members"):
        yield "group", name, "has no items"
    if items.listed_code(name) or "+" in name:
        yield "group", name, "reads as an item code or a sum of items. Choose another name"


# It also has "members": its items' codes, in order.
GROUP = Kind(
    "group",
    "item_groups",
    (_name("group", "The group's name.", "group, group name, grupo, groupe"),),
    key=("group",),
    check=_group_faults,
    refreshes={"groups": "id"},
)

_SURVEY_DAY = _date("The day of the survey")
_SURVEY_LABEL = Field(
    "survey",
    as_text,
    "A label, to tell apart several surveys on one day.",
    """survey; survey label, survey id, relevé, inventaire, muestreo; transect, transecto, section,
    sección, tramo, tronçon, replicate, réplica, réplicat""",
    same=label_key,
    label_column="label",
    default="",
    option="survey",
)

# It also has "counts", by item code, and "looked_for". A sheet may mark how it gave them:
# "zeros_written" where an item without a count is a stated 0, "inferred" where what was looked for
# was worked out from the whole sheet, and "numbered" where the store labels a day's surveys.
SURVEY = Kind(
    "survey",
    "surveys",
    (
        _SITE,
        _SURVEY_DAY,
        _SURVEY_LABEL,
        _ANY_CAMPAIGN,
        Field(
            "length_m",
            Number(0.1, 50_000, "m"),
            "The length of beach surveyed.",
            """length m; survey length m, beach length m, longitud m, largo m, longueur m, länge m;
            length, survey length, beach length, transect length, largo, longueur, länge""",
            other_units=(
                OtherUnit("length_km", 0.001, "length km, longitud km, longueur km"),
                OtherUnit(
                    "length_mi", 1 / 1609.344, "length mi, length miles, survey length miles"
                ),
                OtherUnit("length_yd", 1 / 0.9144, "length yd, length yards"),
                OtherUnit("length_ft", 1 / 0.3048, "length ft, length feet"),
            ),
            option="length",
        ),
        Field(
            "area_m2",
            Number(0.01, 100_000_000, "m²"),
            "The area surveyed.",
            _AREA_HEADERS,
            option="area",
        ),
        Field(
            "event",
            Choice(("monitoring", "clean-up")),
            "monitoring or clean-up. Figures per 100 m leave clean-ups out.",
            "event; event type, evento, tipo de evento, événement, type d'événement",
            option="event",
        ),
        _NOTES,
    ),
    key=("site", "date", "survey"),
    words=("site", "date", "survey"),
    refreshes={"counted_sites": "site_id", "searched_sites": "site_id"},
    tagged=True,
)

_TARGET = Field(
    "target",
    as_name,
    "An item or a group.",
    "target, objetivo, cible",
    required=True,
    same=items.item_key,
    is_link=True,
)
_FOUND_HEADERS = """found; times found, present, presence, encontrado, encontrados, presente,
    presencia, trouvé, trouvés, trouver"""

FINDING = Kind(
    "finding",
    "findings",
    (
        _SITE,
        _SURVEY_DAY,
        _SURVEY_LABEL,
        _ANY_CAMPAIGN,
        _TARGET,
        Field(
            "present",
            as_yes_or_no,
            "Whether it was found.",
            _FOUND_HEADERS,
            required=True,
            option="found",
        ),
    ),
    key=("site", "date", "survey", "target"),
    words=("site", "date", "target"),
    refreshes={"searched_sites": "site_id"},
)


def _tally_faults(tally: Values) -> Iterator[Fault]:
    if tally["found"] > tally["surveys"]:
        yield "found", tally["found"], f"is more than its {tally['surveys']} surveys"


TALLY = Kind(
    "tally",
    "tallies",
    (
        _SITE,
        Field(
            "until",
            as_date,
            "The last day that it covers, as year-month-day.",
            "until, hasta, jusqu'au, jusqu'à; end date, last date, fecha final, date de fin",
            required=True,
        ),
        _ANY_CAMPAIGN,
        _TARGET,
        Field(
            "surveys",
            Number(1, 1_000_000, whole=True),
            "How many surveys looked for it.",
            "surveys; number of surveys, n surveys, muestreos, relevés, inventaires",
            required=True,
        ),
        Field("found", COUNT, "How many of them found it.", _FOUND_HEADERS, required=True),
    ),
    key=("site", "target", "until", "campaign"),
    words=("site", "target", "until"),
    check=_tally_faults,
    refreshes={"searched_sites": "site_id"},
)

# Each comes after those that it names.
KINDS = (
    *(SITE, ALIAS, CAMPAIGN, ENROLMENT, QUADRANT, CLASS, BLANK, SPIKE, POLYMER_NAME),
    *(IDENTIFICATION, ITEM, GROUP, SURVEY, FINDING, TALLY),
)
KIND_OF_TABLE = frozendict({kind.table: kind for kind in KINDS})

# For a value outside any record, such as a question's. Of two fields with one name, the first.
RULES: Mapping[str, Rule] = frozendict(
    {field.name: field.rule for kind in reversed(KINDS) for field in kind.fields},
    max_days_apart=Number(0, 36_500, "days", whole=True),
    gamma_shape=Number(0.001, 1_000_000),
    gamma_rate=Number(0, 1_000_000, "m²"),
    allow_mixed=as_yes_or_no,
    prior_weight=Number(0.000001, 1_000_000),
)


def checked(field: str, value: Any, rules: Mapping[str, Rule] = RULES) -> Any:
    """One value as it is stored, or a refusal."""
    try:
        return None if value is None else rules[field](value)
    except ValueError as error:
        raise BadRecords([Problem(None, field, value, str(error))]) from None

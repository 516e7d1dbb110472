"""The fields of each kind of sheet, and their usual headers in English, Spanish and French."""

import re
from functools import lru_cache
from typing import NamedTuple

from mpstore.records.items import is_published, listed_code
from mpstore.records.names import name_key

# Ends the header of one of the user's own items, where a listed item has its code.
OWN_ITEM = " [own]"
# The columns that a file of rejected rows has before the user's own. The last two say what its
# rows alone cannot: the store's latest change then, and whether the surveys had a fixed list.
ADDED_TO_REJECTED = LINE, PROBLEM, AFTER_CHANGE, ITEM_LIST = (
    "mpstore_line",
    "mpstore_problem",
    "mpstore_after_change",
    "mpstore_item_list",
)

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


# A semicolon ends a rank: a header of a later rank is taken only where no earlier one is there.
_USUAL = {
    "site": """site; site name, beach, beach name, playa, nombre de la playa, nombre de playa,
        sitio,
        plage, nom de la plage, nom du site, nombre del sitio; location, location name, site id,
        site code, beach id, beach code, station, estación, localidad, lugar, ubicación, lieu,
        slug""",
    "alias": "alias, other name, otro nombre, autre nom",
    "country": "",
    "region": "region; region name, region path",
    "latitude": """latitude, latitud, lat, decimal latitude, latitude dd, lat dd, latitude n, lat n,
        latitude deg, latitude degrees, latitude wgs84, gps lat, gps latitude""",
    "longitude": """longitude, lon, long, lng, decimal longitude, longitude dd, lon dd, longitude e,
        lon e, longitude deg, longitude degrees, longitude wgs84, gps lon, gps longitude""",
    "campaign": "campaign, campaign name, campaña, campagne",
    "quadrant": """quadrant; quadrant id, quadrat, quadrat id, cuadrante, cuadrata, cuadrícula,
        cadrat; sample id, id muestra, id échantillon; sample, sample name, muestra, échantillon,
        core, core id, carotte; replicate, réplica, réplicat""",
    "blank": "blank; blank id, blanco, blanc; sample, sample id, muestra, échantillon",
    "date": """date; survey date, sampling date, sample date, collection date, event date, fecha,
        fecha de muestreo, fecha del muestreo, date de prélèvement, date de collecte,
        date du relevé,
        date d'échantillonnage, date yyyy-mm-dd, date dd/mm/yyyy, date mm/dd/yyyy, fecha dd/mm/aaaa,
        date jj/mm/aaaa""",
    "count": """count; counts, quantity, qty, conteo, recuento, cantidad, quantité, comptage,
        décompte, effectif, particle count, number of particles, n particles, particles, partículas,
        particules, número de partículas, nombre de particules, item count, number of items,
        nombre d'objets, número de objetos""",
    "area_m2": "area m2; superficie m2, surface m2, aire m2; area, superficie, aire, surface",
    "area_cm2": "area cm2, superficie cm2, surface cm2, aire cm2",
    "fraction_counted": """fraction counted, counted fraction, fracción contada, fraction comptée,
        fraction counted %, % counted, percent counted""",
    "dry_mass_kg": """dry mass kg, dry weight kg, masa seca kg, peso seco kg, masse sèche kg,
        poids sec kg""",
    "dry_mass_g": "dry mass g, dry weight g, masa seca g, peso seco g, masse sèche g, poids sec g",
    "depth_cm": "depth cm, profundidad cm, profondeur cm",
    "mesh_um": "mesh um, mesh size um, malla um, luz de malla um, maille um",
    "mesh_mm": "mesh mm, mesh size mm, malla mm, luz de malla mm, maille mm",
    "polymer": """polymer; polymer type, polymer name, polímero, tipo de polímero, polymère,
        type de polymère; particle polymer type, material, matériau, matière""",
    "particle": """particle; particle id, particle no, particle number, microplastic id, partícula,
        id partícula, id de partícula, particule, id particule""",
    "batch": "batch, lab run, lote, lot",
    "shape": "shape, forma, forme; particle shape, morphology, morfología, morphologie",
    "colour": "colour, color, couleur; particle colour, particle color",
    "size_mm": "size mm, tamaño mm, talla mm, taille mm; length mm, longitud mm, longueur mm",
    "size_um": "size um, tamaño um, talla um, taille um; length um, longitud um, longueur um",
    "method": "method, método, méthode; technique, técnica",
    "score": """score; score %, match score, match score %, match, match %, match ftir %, hqi,
        hit quality, hit quality index, coincidencia, coincidencia %, puntuación, correspondance,
        correspondance %""",
    "item": """code, item code, litter code, código, g code, j code, mlw code, general code; item,
        type name; item id, ospar id, ospar code; item name, object, objeto, objet, artículo,
        article,
        residuo, déchet""",
    "survey": """survey; survey label, survey id, relevé, inventaire, muestreo; transect, transecto,
        section, sección, tramo, tronçon, replicate, réplica, réplicat""",
    "length_m": """length m; survey length m, beach length m, longitud m, largo m, longueur m;
        length,
        survey length, beach length, transect length, largo, longueur""",
    "length_km": "length km, longitud km, longueur km",
    "event": "event; event type, evento, tipo de evento, événement, type d'événement",
    "target": "target, objetivo, cible",
    "found": """found; times found, present, presence, encontrado, encontrados, presente, presencia,
        trouvé, trouvés, trouver""",
    "surveys": "surveys; number of surveys, n surveys, muestreos, relevés, inventaires",
    "until": "until, hasta, jusqu'au, jusqu'à; end date, last date, fecha final, date de fin",
    "name": """name; item name, general name, nombre, nom; description, descripción""",
    "category": "category, categoría, catégorie; material, matériau, matière",
    "group": "group, group name, grupo, groupe",
    "included": "included, incluido, inclus",
    "notes": "notes, notas",
}
# Fields in other units: the field that each is stored as, and how many of it make one of that.
OTHER_UNITS = {
    "area_cm2": ("area_m2", 10_000),
    "dry_mass_g": ("dry_mass_kg", 1_000),
    "mesh_mm": ("mesh_um", 0.001),
    "size_um": ("size_mm", 1_000),
    "length_km": ("length_m", 0.001),
}


class Kind(NamedTuple):
    required: tuple[str, ...]
    optional: tuple[str, ...]
    # Headers of the last rank, for this kind alone.
    also: dict[str, str]
    # Headers that may or may not hold a field. The user must say.
    doubtful: dict[str, str]

    @property
    def fields(self) -> tuple[str, ...]:
        return self.required + self.optional

    def ranks(self, field: str) -> list[frozenset[str]]:
        return _ranks(f"{_USUAL[field]};{self.also.get(field, '')}")


@lru_cache
def _ranks(headers: str) -> list[frozenset[str]]:
    return [keys(rank) for rank in headers.split(";")]


def _kind(
    required: str,
    optional: str,
    also: dict[str, str] | None = None,
    doubtful: dict[str, str] | None = None,
) -> Kind:
    return Kind(tuple(required.split()), tuple(optional.split()), also or {}, doubtful or {})


_PLACE = "region country latitude longitude alias"
_SAMPLE = "date area_m2 area_cm2 fraction_counted dry_mass_kg dry_mass_g depth_cm mesh_um mesh_mm"
_NUMBER = "number, número, n, nb, num, amount"
# "Longitud" is Spanish for both longitude and length.
_LONGITUD = {"longitude": "longitud"}

KINDS = {
    "sites": _kind(
        "site",
        f"{_PLACE} notes",
        {"site": "name, nombre, nom", **_LONGITUD},
        {"latitude": "x, y, coordinates, coordenadas, coordonnées, gps", "longitude": "x, y"},
    ),
    "quadrants": _kind(
        "site campaign quadrant",
        f"count {_SAMPLE} {_PLACE} notes",
        {"count": "nombre, microplastics, microplásticos, microplastiques", **_LONGITUD},
        {"count": f"{_NUMBER}, total", "fraction_counted": "fraction, fracción"},
    ),
    "blanks": _kind("campaign blank count", "", {"count": f"nombre, {_NUMBER}"}),
    "polymers": _kind(
        "site campaign polymer",
        f"quadrant count particle batch shape colour size_mm size_um method score {_SAMPLE} region",
        {"count": "nombre"},
        {"count": f"{_NUMBER}, total"},
    ),
    "surveys": _kind(
        "site date",
        f"item count target found survey campaign length_m length_km area_m2 event {_PLACE} notes",
        {"count": f"nombre, {_NUMBER}"},
    ),
    "tallies": _kind("site target surveys found until", f"campaign {_PLACE}", _LONGITUD),
    "items": _kind("item", "name category", {"name": "item, object, objeto, objet"}),
    "groups": _kind("item", "group included"),
}

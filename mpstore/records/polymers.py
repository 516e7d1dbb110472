"""Polymer categories, and the names that labs give them."""

import re
from functools import cache

from mpstore.records.names import name_key, nearest

NOT_PLASTIC = "NPP"
OTHER = "OTHER"
CATEGORIES = ("PE", "PP", "PET", "PS", "PA", "PVC", "PU", "AC", "PES", NOT_PLASTIC, OTHER)

# Neither is a category: the first cost an analysis and informs nothing, the second cost nothing.
NO_RESULT = "NO_RESULT"
NOT_ANALYSED = "NOT_ANALYSED"
WITHOUT_POLYMER = (NO_RESULT, NOT_ANALYSED)

# Whole names only: "PVC additive" is not PVC. Names that labs class differently (rayon, rubber,
# paint) or that span categories (Open Specy's polyesters and polyethers) are left to the user.
_NAMES = {
    "PE": """polyethylene; polyethene; polythene; polietileno; HDPE; LDPE; LLDPE; MDPE; UHMWPE;
        PE-HD; PE-LD; PEAD; PEBD; high density polyethylene; low density polyethylene;
        linear low density polyethylene; polyethylene high density; polyethylene low density;
        PE high density; PE low density; polietileno de alta densidad;
        polietileno de baja densidad; polyéthylène haute densité; polyéthylène basse densité""",
    "PP": """polypropylene; polypropene; polipropileno; isotactic polypropylene;
        polypropylene isotactic; polypropylene atactic""",
    "PET": """PETE; polyethylene terephthalate; tereftalato de polietileno; polietileno tereftalato;
        polietilentereftalato; polytéréphtalate d'éthylène; polyéthylène téréphtalate""",
    "PS": """polystyrene; poliestireno; EPS; XPS; HIPS; PSE; styrofoam; expanded polystyrene;
        expandable polystyrene; extruded polystyrene; polystyrene expanded; polystyrene foam;
        PS expanded; high impact polystyrene; polystyrene atactic; poliestireno expandido; unicel;
        polystyrène expansé; polystyrenes (polyphenylethylenes, -methylstyrene)""",
    "PA": """polyamide; poliamida; nylon; nailon; nilón; PA6; PA66; PA11; PA12; polyamide 6;
        polyamide 66; polyamide 11; polyamide 12; nylon 6; nylon 66; nylon 11; nylon 12""",
    "PVC": """polyvinyl chloride; policloruro de vinilo; cloruro de polivinilo;
        polychlorure de vinyle; chlorure de polyvinyle""",
    "PU": """PUR; polyurethane; poliuretano; polyuréthanne; polyurethane foam;
        polyurethanes (isocyanates)""",
    "AC": """acrylic; acrílico; acrylique; PMMA; polymethyl methacrylate; polymethacrylates;
        polymethyl acrylate; polyacrylate; polimetilmetacrilato; polimetacrilato de metilo;
        polyméthacrylate de méthyle; PAN; polyacrylonitrile; poliacrilonitrilo""",
    "PES": "PEST; polyester; poliéster",
    NOT_PLASTIC: """not plastic; non-plastic; no plastic; undefined non-plastic; no plástico;
        non plastique; natural; naturel; natural fibre; natural fibres; natural fiber;
        natural fibers; fibra natural; fibre naturelle; cellulose; celulosa; cotton; algodón; coton;
        linen; lino; lin; wool; lana; laine; silk; silk fibre; seda; soie; wood; madera; bois;
        paper; papel; papier; glass; vidrio; verre; mineral; quartz; cuarzo; sand; arena; sable;
        calcium carbonate; shell; concha; coquille; metal; chitin; quitina; chitine; protein;
        proteína; protéine; organic; organic matter; materia orgánica; matière organique""",
    OTHER: """other plastic; other plastics; other polymer; otro; otros; otro plástico; autre;
        autres; autre plastique; ABS; acrylonitrile butadiene styrene; PC; polycarbonate;
        polycarbonates; policarbonato; EVA; ethylene vinyl acetate;
        ethylene vinyl acetate copolymer;
        polyethylene co-vinyl acetate; PTFE; polytetrafluoroethylene; teflon; PVA; PVOH; PVAc;
        polyvinyl alcohol; polyvinyl alcohols; polyvinyl acetate; polyvinyl esters; PLA;
        polylactic acid; POM; polyoxymethylene; PBT; polybutylene terephthalate; SAN; EPDM; SBR;
        neoprene; silicone; silicona; epoxy; epoxy resin; alkyd; cellulose acetate;
        acetato de celulosa; acétate de cellulose""",
    NO_RESULT: """no match; unidentified; not identified; unknown; inconclusive; undetermined;
        indeterminate; sin resultado; no identificado; sin identificar; desconocido; indeterminado;
        sans résultat; non identifié; inconnu; indéterminé""",
    NOT_ANALYSED: """; NA; N/A; not analyzed; not tested; unanalysed; pending; to be determined;
        no analizado; sin analizar; pendiente; non analysé; en attente""",
}
_PUNCTUATION = re.compile(r"[()\[\],.]")
_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)\s*")


def wording_key(wording: str) -> str:
    """The same for spellings of one name. Users' own mappings are remembered under it."""
    return name_key(_PUNCTUATION.sub("", wording))


def recognise(wording: str) -> str | None:
    """The category that a whole name stands for, NO_RESULT or NOT_ANALYSED; None if unknown."""
    known = _categories()
    if category := known.get(wording_key(wording)):
        return category
    # "PE (polyethylene)" is two whole names, which must agree.
    if glossed := _GLOSSED.fullmatch(wording):
        one, other = (known.get(wording_key(name)) for name in glossed.groups())
        return one if one == other else None
    return None


def nearest_name(wording: str) -> str | None:
    """A known name that this may be a misspelling of."""
    names = (name for name in _names() if abs(len(name) - len(wording)) <= 2)
    return next(iter(nearest(wording, names, most=1, cutoff=0.88)), None)


@cache
def _names() -> dict[str, str]:
    return {
        name.strip(): category
        for category, names in _NAMES.items()
        for name in (category, *names.split(";"))
    }


@cache
def _categories() -> dict[str, str]:
    return {wording_key(name): category for name, category in _names().items()}

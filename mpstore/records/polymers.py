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
# paint) are left to the user. Open Specy's classes of plastics that span categories are OTHER.
_NAMES = {
    "PE": """polyethylene; polyethene; polythene; polietileno; HDPE; LDPE; LLDPE; MDPE; UHMWPE;
        PE-HD; PE-LD; PEAD; PEBD; high density polyethylene; low density polyethylene;
        linear low density polyethylene; polyethylene high density; polyethylene low density;
        PE high density; PE low density; polietileno de alta densidad;
        polietileno de baja densidad; polyéthylène haute densité; polyéthylène basse densité;
        Polyethylen; Polyäthylen; PE-LLD; polyethylene medium density;
        polyethylene linear low density; polyethylene oxidized; oxidized polyethylene;
        polyethylene foam""",
    "PP": """polypropylene; polypropene; polipropileno; isotactic polypropylene;
        polypropylene isotactic; polypropylene atactic; atactic polypropylene; Polypropylen;
        Polypro""",
    "PET": """PETE; polyethylene terephthalate; tereftalato de polietileno; polietileno tereftalato;
        polietilentereftalato; polytéréphtalate d'éthylène; polyéthylène téréphtalate;
        Polyethylenterephthalat; polyterephthalates""",
    "PS": """polystyrene; poliestireno; EPS; XPS; HIPS; PSE; styrofoam; expanded polystyrene;
        expandable polystyrene; extruded polystyrene; polystyrene expanded; polystyrene foam;
        PS expanded; high impact polystyrene; polystyrene atactic; poliestireno expandido; unicel;
        polystyrène expansé; polystyrenes (polyphenylethylenes, -methylstyrene); polystyrenes;
        Polystyrol; Polystyren; Styropor; expandiertes Polystyrol""",
    "PA": """polyamide; poliamida; nylon; nailon; nilón; PA6; PA66; PA11; PA12; polyamide 6;
        polyamide 66; polyamide 11; polyamide 12; nylon 6; nylon 66; nylon 11; nylon 12;
        Polyamid; Polyamid 6; Polyamid 66; polyamides; polyamides (polylactams); polycaprolactam;
        nylon 6/6; polyamide 6/6; nylon 610; nylon 612; Perlon""",
    "PVC": """polyvinyl chloride; policloruro de vinilo; cloruro de polivinilo;
        polychlorure de vinyle; chlorure de polyvinyle; Polyvinylchlorid; PVC-U; PVC-P; uPVC""",
    "PU": """PUR; polyurethane; poliuretano; polyuréthanne; polyurethane foam;
        polyurethanes (isocyanates); polyurethanes; Polyurethan; TPU""",
    "AC": """acrylic; acrílico; acrylique; PMMA; polymethyl methacrylate; polymethacrylates;
        polymethyl acrylate; polyacrylate; polimetilmetacrilato; polimetacrilato de metilo;
        polyméthacrylate de méthyle; PAN; polyacrylonitrile; poliacrilonitrilo; Acryl; acrylics;
        Polymethylmethacrylat; Polyacrylnitril; Polyacryl; Polyacrylat; polyacrylates;
        polyacrylates (propenoates); polyacrylonitriles; polyacrylonitriles (nitriles);
        polyhydroxy(meth)acrylates""",
    "PES": "PEST; polyester; poliéster; polyesters",
    NOT_PLASTIC: """not plastic; non-plastic; no plastic; undefined non-plastic; no plástico;
        non plastique; natural; naturel; natural fibre; natural fibres; natural fiber;
        natural fibers; fibra natural; fibre naturelle; cellulose; celulosa; cotton; algodón; coton;
        linen; lino; lin; wool; lana; laine; silk; silk fibre; seda; soie; wood; madera; bois;
        paper; papel; papier; glass; vidrio; verre; mineral; quartz; cuarzo; sand; arena; sable;
        calcium carbonate; shell; concha; coquille; metal; chitin; quitina; chitine; protein;
        proteína; protéine; organic; organic matter; materia orgánica; matière organique;
        cellulosic; carbonate; polyamide (naturally occurring); natural polyamide;
        natural polyamides; silica; coal; charcoal; animal fur; plant fibre; plant fibres;
        plant fiber; plant fibers; keratin; hair; stearate; magnesium stearate; calcite; aragonite;
        jute; hemp; flax; starch; lignin; other material; kein Plastik; kein Kunststoff;
        Naturfaser; natürlich; Zellulose; Baumwolle; Wolle; Leinen; Seide; Holz; Glas; Quarz; Kalk;
        Calciumcarbonat; Muschel; Metall; organisch; organisches Material; mineralisch""",
    OTHER: """other plastic; other plastics; other polymer; otro; otros; otro plástico; autre;
        autres; autre plastique; ABS; acrylonitrile butadiene styrene; PC; polycarbonate;
        polycarbonates; policarbonato; EVA; ethylene vinyl acetate;
        ethylene vinyl acetate copolymer;
        polyethylene co-vinyl acetate; PTFE; polytetrafluoroethylene; teflon; PVA; PVOH; PVAc;
        polyvinyl alcohol; polyvinyl alcohols; polyvinyl acetate; polyvinyl esters; PLA;
        polylactic acid; POM; polyoxymethylene; PBT; polybutylene terephthalate; SAN; EPDM; SBR;
        neoprene; silicone; silicona; epoxy; epoxy resin; alkyd; cellulose acetate;
        acetato de celulosa; acétate de cellulose; CA; Celluloseacetat; Zelluloseacetat;
        Polycarbonat; Polytetrafluorethylen; Polyoxymethylen; Polylactid; Silikon; Epoxidharz;
        anderer Kunststoff; sonstiger Kunststoff; polyacetal; polylactide; alkyd varnish;
        alkyd resin; polysulfone; PSU; PEEK; polyether ether ketone; polyimide; PCL;
        polycaprolactone; polychloroprene; polybutadiene; styrene acrylonitrile; PVDF;
        polyvinylidene fluoride; PVDC; polyvinylidene chloride; PDMS; polydimethylsiloxane; CPE;
        chlorinated polyethylene; polyethylene chlorinated; EVOH; ethylene vinyl alcohol; aramid;
        Kevlar; phenolic resin; acrylates/polyurethanes/varnish; polyolefins;
        polyolefins (polyalkenes); polyhaloolefins; polyhaloolefins (vinylhalides);
        poly(esters/ethers/diglycidylethers/terephthalates)s; poly(acrylamide/amid)s;
        polyacrylamides; polysiloxanes; polyethersulfones (polysulfone); polyvinylethers;
        polydiglycidyl ethers (polyepoxides, polyhydroxyethers, phenoxy);
        polyphenylethers (polyphenyleneoxide); polyvinylketones; poly(ether)ketones (polyketones);
        polyethers (polyglycols, oxyalkylenes, glycidyl ethers & cyclic ethers);
        polyphenylenes (polyaromatics); polysuccinates; cellulose derivatives (ether cellulose)""",
    NO_RESULT: """no match; unidentified; not identified; unknown; inconclusive; undetermined;
        indeterminate; sin resultado; no identificado; sin identificar; desconocido; indeterminado;
        sans résultat; non identifié; inconnu; indéterminé; undefined; unassigned; no hit;
        unbekannt; nicht identifiziert; kein Treffer; kein Ergebnis; unbestimmt""",
    NOT_ANALYSED: """; NA; N/A; not analyzed; not tested; unanalysed; pending; to be determined;
        no analizado; sin analizar; pendiente; non analysé; en attente; not recorded;
        not measured; nicht analysiert; nicht untersucht; nicht gemessen""",
}
_PUNCTUATION = re.compile(r"[()\[\],.]")
_GLOSSED = re.compile(r"(.+)\(([^()]+)\)\s*")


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

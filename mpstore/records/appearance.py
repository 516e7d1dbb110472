"""One vocabulary for particles' shapes and colours, and classes for their sizes.

Records keep the lab's own words. Only spellings and translations are taken together, as labs part
near classes (fibre and filament, film and sheet) in their own ways.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from mpstore.records.names import name_key

CLASS_KINDS = ("shape", "colour", "size")
# In mm. They include the usual ends of microplastics (1 and 5) and of mesoplastics (25).
SIZE_EDGES = (0.1, 0.3, 1.0, 5.0, 25.0)

_WORDS = frozendict(
    shape={
        "fibre": "fiber, microfibre, microfiber, fibra, microfibra, faser, fasern",
        "fragment": "fragmento, fragmente, bruchstück",
        "film": "película, folie, folien, filme",
        "foam": "foamed plastic, espuma, mousse, schaum, schaumstoff",
        "pellet": "nurdle, pelet, granza",
        "bead": "microbead, microperla, microbille",
        "sphere": "spherule, esfera, kugel, kugeln",
        "filament": "filamento, filamente",
        "line": "línea, ligne",
        "sheet": "lámina, feuille",
        "granule": "gránulo, granulat",
        "other": "otro, otra, autre, andere, sonstige",
    },
    colour={
        "black": "negro, negra, noir, noire, schwarz",
        "white": "blanco, blanca, blanc, blanche, weiss",
        "grey": "gray, gris, grise, grau",
        "transparent": "clear, colourless, colorless, transparente, incoloro, incolore, farblos",
        "blue": "azul, bleu, bleue, blau",
        "green": "verde, vert, verte, grün",
        "red": "rojo, roja, rouge, rot",
        "yellow": "amarillo, amarilla, jaune, gelb",
        "orange": "naranja",
        "brown": "marrón, café, brun, brune, braun",
        "pink": "rosa, rose",
        "purple": "violet, violeta, violette, violett, morado, morada",
        "multicolour": "multicolor, multicoloured, multicolored, multicolore, bunt, mehrfarbig",
        "other": "otro, otra, autre, andere, sonstige",
    },
)
_USUAL = frozendict(
    {
        (kind, name_key(word) + ending): usual
        for kind, words in _WORDS.items()
        for usual, others in words.items()
        for word in (usual, *others.split(","))
        for ending in ("", "s")
    }
)


@lru_cache(maxsize=4_096)
def class_name(kind: str, word: str) -> str:
    """The usual word for a shape or a colour. Any other stays as it is."""
    return _USUAL.get((kind, name_key(word)), word)


def is_usual(kind: str, word: str) -> bool:
    return (kind, name_key(word)) in _USUAL


def class_key(kind: str, word: str | None) -> str:
    return name_key(class_name(kind, word or ""))


def size_order(name: str) -> tuple[float, bool]:
    """By the first number in a class's name, which may be in µm. "under 1" goes before "1-5"."""
    number = re.search(r"\d+(?:\.\d+)?", name)
    scale = 0.001 if re.search("[µμu]m", name) and "mm" not in name else 1
    return scale * float(number[0]) if number else float("inf"), not name.startswith(("under", "<"))


def size_classes(edges: Sequence[float]) -> list[str]:
    """One more than the edges. A size on an edge is in the class above it."""
    between = (f"{low:g}-{high:g} mm" for low, high in pairwise(edges))
    return [f"under {edges[0]:g} mm", *between, f"{edges[-1]:g} mm or more"]

"""When two names are the same name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

# Accents of Latin, Greek and Cyrillic, and the optional vowel points of Hebrew and Arabic.
# Marks in other scripts, such as Devanagari vowels, change the word and are kept.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u00ad\u200b-\u200f]")
_GAPS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_GAP_OUTSIDE_NUMBERS = re.compile(r"(?<!\d) | (?!\d)")
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "‘": "'"}
)


@lru_cache(maxsize=65_536)
def name_key(name: str) -> str:
    """The same for names that differ only in letter case, accents, spaces or hyphens.

    A gap between digits stays, as "Plot 1-11" is not "Plot 11-1".
    """
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", str(name)).casefold())
    return _GAP_OUTSIDE_NUMBERS.sub("", _GAPS.sub(" ", letters.translate(_PLAIN_LETTERS)))


def several(names: str | Iterable[str] | None) -> list[str]:
    """One name, where several may be given, is not a list of its letters."""
    if isinstance(names, Iterable) and not isinstance(names, str):
        return list(map(str, names))
    return [] if names is None else [str(names)]


@lru_cache(maxsize=65_536)
def label_key(label: str) -> str:
    """Labels of samples are codes, in which only letter case is ignored."""
    return unicodedata.normalize("NFC", str(label)).casefold()


def loose_label_key(label: str) -> str:
    """The same for Q1, Q-1 and Q01, which are kept apart but are likely to be one sample."""
    return _LEADING_ZEROS.sub("", name_key(label))


def region_parts(path: str) -> list[str]:
    return [part.strip() for part in path.split("/") if name_key(part)]


def region_key(path: str) -> str:
    return "/".join(name_key(part) for part in region_parts(path))


def nearest(name: str, known: Iterable[str], most: int = 3, cutoff: float = 0.6) -> list[str]:
    by_key = {name_key(candidate): candidate for candidate in known}
    close = difflib.get_close_matches(name_key(name), by_key, most, cutoff)
    begun = [key for key in by_key if key.startswith(name_key(name))] if name_key(name) else []
    return [by_key[key] for key in close or begun[:most]]


def suggestion(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the nearest known names, followed by the other way forward."""
    close = " or ".join(f'"{candidate}"' for candidate in nearest(name, known))
    return f"Did you mean {close}? {otherwise}".strip() if close else otherwise


def look_alikes(new: Iterable[str], known: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each new name that is one slip of the fingers from a known or earlier one.

    Names that differ in their numbers or in a last lone letter ("Bay A", "Bay B") are a series.
    Such neighbours share a form with one letter left out, so no pair needs comparing.
    """
    seen: dict[str, str] = {}
    for name in known:
        seen.update(dict.fromkeys(_one_letter_short(name), name))
    for name in new:
        forms = _one_letter_short(name)
        if other := next((seen[form] for form in forms if form in seen), None):
            yield name, other
        seen.update(dict.fromkeys(forms, name))


def _one_letter_short(name: str) -> list[str]:
    key = name_key(name)
    if len(key) < 5 or sum(map(str.isalpha, key)) < 4:  # too short, or a code such as DK001
        return []
    last_word = _GAPS.split(name.strip())[-1]
    slippable = len(key) - (len(last_word) if len(last_word) <= 2 else 0)
    return [key, *(key[:i] + key[i + 1 :] for i in range(slippable) if not key[i].isdigit())]

"""Rows that sum up the others."""

import re
from collections.abc import Callable

from mpstore.reading.vocabulary import header_key

# The field of a fault that is the whole row's.
ROW = "row"
_SUM = "total(?:s|e|es)?|totaux|sum|suma|somme|summe|gesamt"
_TOTAL = f"(?:grand|gran|sub|sous)?(?:{_SUM})(?:general|items)?"
_MIDDLE = "average|avg|mean|median[ae]?|promedio|moyenne|mittelwert|durchschnitt"
_SPREAD = "sd|se|sem|std|stdev|stddev|standard(?:deviation|error|abweichung)|min|max"
_SUMMARY = re.compile(f"{_TOTAL}|(?:{_MIDDLE})(?:{_SPREAD})?")
_SUBTOTAL = re.compile(f"{_TOTAL}(.+)|(.+?){_TOTAL}")
_TOTAL_WORD = re.compile(r"(?:sub)?(?:total(?:s|es)?|totaux)")
_ALL = re.compile(
    "all(?:items|litter|beaches|sites|quadrants|polymers|shapes|sizes|types|particles|mps?|"
    "microplastics)?"
)
_SUSPECT = re.compile(f"tota|sum|somm|gesamt|^all|{_MIDDLE}", re.I)
# A beach or a campaign may have "Total" in its name, but not among these words alone.
_PLAIN_WORDS = frozenset(
    """all of for the grand overall count counts number items litter plastic plastics beach beaches
    site sites survey surveys year de des las les playas plages""".split()  # noqa: SIM905
)
TOTALS_ROW = "looks like a totals row, which would count everything twice. Delete the row"


def totals_among(labels: list[str], field: str) -> Callable[[str], bool]:
    """Tells "Total", "Total litter", and "Total Amphion" in a column that also has "Amphion"."""
    suspects = set(filter(_SUSPECT.search, labels))
    others = set(map(header_key, labels)) if suspects else set()

    def is_total(text: str) -> bool:
        words = re.findall(r"[^\W\d_]+", text.lower())
        rest = [word for word in words if not _TOTAL_WORD.fullmatch(word)]
        is_name = field in (ROW, "site", "campaign", "survey")
        if len(rest) < len(words) and (not is_name or _PLAIN_WORDS.issuperset(rest)):
            return True
        if field not in (ROW, "campaign", "survey") and _ALL.fullmatch(header_key(text)):
            return True
        part = _SUBTOTAL.fullmatch(header_key(text))
        return bool(
            _SUMMARY.fullmatch(header_key(text)) or (part and (part[1] or part[2]) in others)
        )

    found = set(filter(is_total, suspects))
    # "SD" and "SE" may be labels, but not beside a mean.
    if any(re.match(_MIDDLE, header_key(text)) for text in found):
        found.update(text for text in labels if re.fullmatch(_SPREAD, header_key(text)))
    return found.__contains__

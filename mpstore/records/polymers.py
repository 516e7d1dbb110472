"""Polymer categories, and the names that labs give them."""

from mpstore.records.names import name_key

NOT_PLASTIC = "NPP"
OTHER = "OTHER"
CATEGORIES = ("PE", "PP", "PET", "PS", "PA", "PVC", "PU", "AC", "PES", NOT_PLASTIC, OTHER)

# Neither is a category: the first cost an analysis and informs nothing, the second cost nothing.
NO_RESULT = "NO_RESULT"
NOT_ANALYSED = "NOT_ANALYSED"
WITHOUT_POLYMER = (NO_RESULT, NOT_ANALYSED)

_BY_KEY = {name_key(code): code for code in (*CATEGORIES, *WITHOUT_POLYMER)}


def wording_key(wording: str) -> str:
    """The same for spellings of one name. Users' own mappings are remembered under it."""
    return name_key(wording)


def recognise(wording: str) -> str | None:
    """The category that a whole name stands for, NO_RESULT or NOT_ANALYSED; None if unknown."""
    return _BY_KEY.get(wording_key(wording))

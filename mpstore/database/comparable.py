"""Which surveys the answers per 100 m use."""

from collections.abc import Collection

import sqlalchemy as sa

from mpstore.database.schema import surveys

# What --include takes. A clean-up goes where the litter is, and so does a short stretch.
CLEAN_UPS, SHORT = "clean-ups", "short"
SHORT_M = 10
# Why a survey is left out, by the word that lets it in.
_UNFIT = (
    ("without a length", None, surveys.c.length_m.is_(None)),
    ("from clean-ups", CLEAN_UPS, surveys.c.event == "clean-up"),
    (f"of {SHORT_M} m or less", SHORT, surveys.c.length_m <= SHORT_M),
)
UNFIT = tuple(reason for reason, _, _ in _UNFIT)


def unfit(include: Collection[str] = ()) -> sa.ColumnElement[int]:
    """0 for a survey that is used. Otherwise its first reason in `UNFIT`, counting from 1."""
    cases = ((test, n) for n, (_, word, test) in enumerate(_UNFIT, 1) if word not in include)
    return sa.case(*cases, else_=0)

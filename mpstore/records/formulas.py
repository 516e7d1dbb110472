"""Keeps text that starts like a formula as text, when a spreadsheet opens it."""

import re

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    """The inverse of `guard_formula`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text

"""A method's help: its function's docstring, with its arguments, its result and its errors."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from typing import Any, get_args

import pandas as pd

from mpstore.answers.columns import Answers
from mpstore.boundary.glossary import ARGUMENTS, RESULTS
from mpstore.boundary.wording import Wording
from mpstore.planning.settings import FIELDS, meaning

_RAISES = "Refusal: The message says what is wrong, and what to do. Nothing has changed."


def docstring(method: str, function: Callable[..., Any], wording: Wording) -> str:
    """A section that the function's own docstring has is left to it."""
    own, signature = inspect.getdoc(function) or "", inspect.signature(function)
    arguments = []
    for name, parameter in signature.parameters.items():
        text = ARGUMENTS.get(f"{method}.{name}") or ARGUMENTS.get(name)
        if not text and name in FIELDS:
            text = wording.in_python(meaning(name), method)
        if text:
            arguments.append(
                f"{'*' if parameter.kind is parameter.VAR_POSITIONAL else ''}{name}: {text}"
            )
    sections = {"Args": arguments, "Returns": list(_result(function)), "Raises": [_RAISES]}
    for heading, entries in sections.items():
        if entries and not re.search(f"^{heading}:$", own, re.MULTILINE):
            further = "    " if heading == "Returns" else "        "
            lines = (
                textwrap.fill(entry, 88, initial_indent="    ", subsequent_indent=further)
                for entry in entries
            )
            own += f"\n\n{heading}:\n" + "\n".join(lines)
    return own


def _result(function: Callable[..., Any]) -> Iterator[str]:
    returned = inspect.signature(function).return_annotation
    if returned not in (pd.DataFrame, dict):
        if text := RESULTS.get(getattr(returned, "__name__", returned)):
            yield text
        return
    yield "A dict." if returned is dict else "A DataFrame, which has its columns even with no rows."
    for kind in _answer_types(inspect.unwrap(function).__annotations__["return"]):
        yield " ".join((kind.__doc__ or "").split())
        yield f"{'Keys' if returned is dict else 'Columns'}: {', '.join(Answers(kind).columns())}."


def _answer_types(hint: Any) -> Iterator[type]:
    if isinstance(hint, type) and is_dataclass(hint):
        yield hint
    for part in get_args(hint):
        yield from _answer_types(part)

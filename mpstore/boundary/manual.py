"""A method's help: its function's docstring, with its arguments, its result and its errors."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import is_dataclass
from typing import Any, get_args

import pandas as pd

from mpstore.answers.columns import Answers
from mpstore.boundary.glossary import ARGUMENTS, RESULTS
from mpstore.boundary.wording import Wording
from mpstore.planning.settings import FIELDS, meaning

_HEADING = re.compile(r"\n\n(Args|Returns|Raises):")
_RAISES = "Refusal: The message says what is wrong, and what to do. Nothing has changed."


def docstring(method: str, function: Callable[..., Any], wording: Wording) -> str:
    """What the function's own docstring explains, under the same headings, is left to it."""
    about, *parts = _HEADING.split(inspect.getdoc(function) or "")
    own = dict(zip(parts[::2], parts[1::2], strict=True))
    arguments, declared = [], getattr(function, "meanings", {})
    for name, parameter in inspect.signature(function).parameters.items():
        text = declared.get(name) or ARGUMENTS.get(f"{method}.{name}") or ARGUMENTS.get(name)
        if not text and name in FIELDS:
            text = wording.in_python(meaning(name), method)
        label = f"*{name}" if parameter.kind is parameter.VAR_POSITIONAL else name
        if text and f"\n    {label}: " not in own.get("Args", ""):
            arguments.append(f"{label}: {text}")
    sections = {
        "Args": own.get("Args", "") + _indented(arguments, hanging=4),
        "Returns": own.get("Returns") or _indented(_result(function)),
        "Raises": own.get("Raises") or _indented([_RAISES]),
    }
    return about + "".join(f"\n\n{heading}:{text}" for heading, text in sections.items() if text)


def _indented(entries: Iterable[str], hanging: int = 0) -> str:
    wrapper = textwrap.TextWrapper(88, " " * 4, " " * (4 + hanging))
    return "".join(f"\n{wrapper.fill(entry)}" for entry in entries)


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

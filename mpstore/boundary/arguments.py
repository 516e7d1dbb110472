"""Holds each argument of a `Store` method to its annotation."""

import datetime as dt
import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter
from types import NoneType, UnionType
from typing import Any, Literal, TypeAliasType, get_args, get_origin

import pandas as pd

from mpstore.errors import Refusal
from mpstore.frames import plain
from mpstore.records.kinds import RULES
from mpstore.records.names import suggestion
from mpstore.records.words import own_word

_IN_WORDS: frozendict[object, str] = frozendict(
    {
        str: "text",
        bool: "True or False",
        int: "a whole number",
        float: "a number",
        dt.date: "a date",
        os.PathLike: "a path",
        pd.DataFrame: "a DataFrame",
        Mapping: "a dict",
        Iterable: "a list",
        Sequence: "a list",
        list: "a list",
        tuple: "a pair",
        Any: "a single value",
        Callable: "a function",
    }
)


class _WrongTypeError(Exception):
    """Its arguments are the value, which may be a part of the argument, and what was wanted."""


def bind(
    method: str, signature: inspect.Signature, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> inspect.BoundArguments:
    """The arguments as plain Python values, or a refusal that names the one at fault."""
    parameters, kwargs = signature.parameters, {own_word(n): v for n, v in kwargs.items()}
    names = [name for name, one in parameters.items() if one.annotation is not Parameter.empty]
    if unknown := [name for name in kwargs if name not in names]:
        advice = suggestion(unknown[0], names, f"It takes: {', '.join(names) or 'none'}.")
        raise Refusal(f'{method}() has no argument "{unknown[0]}". {advice}')
    try:
        bound = signature.bind(*args, **kwargs)
    except TypeError as error:
        raise Refusal(f"{method}(): {error}. See help(Store.{method}).") from None
    for name in bound.arguments.keys() & names:
        try:
            bound.arguments[name] = _argument(parameters[name], bound.arguments[name])
        except _WrongTypeError as error:
            value, wanted = error.args
            raise Refusal(f"{name}: {_shown(value)} is not {wanted}.") from None
    return bound


def _argument(parameter: Parameter, given: Any) -> Any:
    hint = parameter.annotation
    if parameter.kind is Parameter.VAR_POSITIONAL:  # each may itself be a list
        parts = (_converted(one, hint | Iterable[hint]) for one in given)  # type: ignore[valid-type]
        return tuple(one for part in parts for one in (part if isinstance(part, list) else [part]))
    value = given if isinstance(given, pd.Series) else plain(given)
    choices = _choices(hint)
    if value is None and NoneType not in choices and parameter.default is not Parameter.empty:
        return parameter.default  # a missing value means "not stated"
    if parameter.name in RULES and {int, float} & set(choices) and isinstance(value, str):
        return value  # a field's own rule reads it, and knows that "1,250" is ambiguous
    return _converted(value, hint)


def _choices(hint: Any) -> list[Any]:
    """The members of a union, through any aliases."""
    if isinstance(hint, TypeAliasType):
        return _choices(hint.__value__)
    if isinstance(hint, UnionType):
        return [choice for member in get_args(hint) for choice in _choices(member)]
    return [hint]


def _converted(given: Any, hint: Any) -> Any:
    value, choices = plain(given), _choices(hint)
    kinds = [get_origin(choice) or choice for choice in choices]
    if isinstance(given, pd.Series) and Mapping not in kinds:
        value = plain(given.tolist())  # whatever its index
    if int in kinds and isinstance(value, int) and value.bit_length() > 63:  # SQL's limit
        raise _WrongTypeError(value, "a number of a usable size")
    for choice, kind in zip(choices, kinds, strict=True):
        if _fits(value, kind, get_args(choice)):
            return _with_parts_converted(value, kind, get_args(choice))
    if bool in kinds and type(value) is int and value in (0, 1):
        return bool(value)
    # A number or a date can be a label, such as the campaign 2026, but it is no file's name.
    if str in kinds and os.PathLike not in kinds:
        if isinstance(value, dt.datetime) and value.time() == dt.time():
            value = value.date()
        if _fits(value, float) or isinstance(value, dt.date):
            return str(value)
    if int in kinds and not _fits(value, float):
        kinds[kinds.index(int)] = float  # that it must be whole is beside the point
    words = (_IN_WORDS.get(kind, str(c)) for c, kind in zip(choices, kinds, strict=True))
    wanted = dict.fromkeys(word for word in words if word != str(NoneType))
    raise _WrongTypeError(value, " or ".join(wanted).replace("text or a path", "a path"))


def _fits(value: Any, kind: Any, parts: tuple[Any, ...] = ()) -> bool:
    """Whether the value is of this kind, whatever it holds."""
    if kind in (int, float):
        return isinstance(value, int | kind) and not isinstance(value, bool)
    if kind in (Iterable, Sequence, list, tuple):
        if isinstance(value, str):  # one name stands for a list of it
            return parts == (str,)
        if not isinstance(value, Iterable) or isinstance(value, bytes | Mapping | pd.DataFrame):
            return False
        return kind is not tuple or ... in parts or len(list(value)) == len(parts)
    if kind is Literal:
        return isinstance(value, str) and value in parts
    if kind is Any:  # as a cell would hold; `object` takes anything
        return isinstance(value, str) or not isinstance(value, Iterable)
    return isinstance(value, kind) if isinstance(kind, type) else value is kind


def _with_parts_converted(value: Any, kind: Any, parts: tuple[Any, ...]) -> Any:
    if kind is Mapping:
        return {_converted(key, parts[0]): _converted(one, parts[1]) for key, one in value.items()}
    if kind in (Iterable, Sequence, list, tuple) and not isinstance(value, str):
        items = [_converted(one, parts[0]) for one in value]
        return tuple(items) if kind is tuple else items
    return value


def _shown(value: Any) -> str:
    """Anything but a single value goes by its type, as it may be long."""
    if value is None or isinstance(value, str | int | float):
        return f'"{value}"' if isinstance(value, str) else str(value)
    return f"the {type(value).__name__} given"

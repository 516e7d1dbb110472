"""Wraps functions as methods, each with a signature that shows what it really takes."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import fields
from inspect import Parameter, Signature
from typing import Any, Concatenate, Unpack, get_args, get_origin, get_type_hints

import pandas as pd
import sqlalchemy as sa

from mpstore.answers.columns import Answers, as_dict
from mpstore.boundary import listings, manual
from mpstore.boundary.arguments import bind
from mpstore.boundary.wording import Wording
from mpstore.errors import Refusal
from mpstore.frames import frame_of, frame_of_dicts
from mpstore.writing.import_report import ImportReport


def method[**Arguments, Answer](
    function: Callable[Concatenate[Any, Arguments], Answer], *keywords: type
) -> Callable[Concatenate[Any, Arguments], Answer]:
    """The store gives the first argument: its database, or a connection if that is the annotation.

    The fields of `keywords` are what the function's `**` parameter takes.
    """
    signature = _spelt_out(function, keywords)
    first, *others = signature.parameters.values()

    def call(store: Any, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        if first.annotation is not sa.Connection:
            return function(store.database, *args, **kwargs)
        with store.database.reading() as connection:
            return function(connection, *args, **kwargs)

    own = Parameter("self", Parameter.POSITIONAL_ONLY)
    return _like(function, call, signature.replace(parameters=[own, *others]))


def static[**Arguments, Answer](
    function: Callable[Arguments, Answer], *keywords: type
) -> staticmethod[Arguments, Answer]:
    """As `method`, for a function that needs no store."""

    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        return function(*args, **kwargs)

    return staticmethod(_like(function, call, _spelt_out(function, keywords)))


def framed[**Arguments](
    function: Callable[Arguments, list[Any]],
) -> Callable[Arguments, pd.DataFrame]:
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> pd.DataFrame:
        rows = function(*args, **kwargs)
        if isinstance(rows, Answers):
            frame = frame_of(rows.columns())
            frame.attrs |= {"remarks": rows.remarks} if rows.remarks else {}
            return frame
        if rows:
            return frame_of_dicts(rows)
        return frame_of({name: [] for name in listings.COLUMNS[function](*args[1:], **kwargs)})

    return _returning(pd.DataFrame, function, call)


def in_a_dict[**Arguments](
    function: Callable[Arguments, object],
) -> Callable[Arguments, dict[str, Any]]:
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> dict[str, Any]:
        return as_dict(function(*args, **kwargs))

    return _returning(dict, function, call)


def guarded[Class: type](cls: Class) -> Class:
    """Makes each public method check its arguments, document them and word advice for Python."""
    public = {n: one for n, one in vars(cls).items() if n == "__init__" or not n.startswith("_")}
    functions = {name: getattr(one, "__func__", one) for name, one in public.items()}
    wording = Wording({name: inspect.signature(one) for name, one in functions.items()})
    for name, function in functions.items():
        call = _guard(name, function, wording)
        call.__module__, call.__qualname__ = cls.__module__, f"{cls.__name__}.{name}"
        call.__name__, call.__doc__ = name, manual.docstring(name, function, wording)
        setattr(cls, name, call if public[name] is function else type(public[name])(call))
    return cls


def _guard(name: str, function: Callable[..., Any], wording: Wording) -> Callable[..., Any]:
    signature = inspect.signature(function)
    in_python = functools.partial(wording.in_python, method=name)

    def call(*args: Any, **kwargs: Any) -> Any:
        bound = bind(name, signature, args, kwargs)
        try:
            result = function(*bound.args, **bound.kwargs)
        except Refusal as refusal:
            refusal.args = (in_python(str(refusal)),)
            raise
        return _reworded(result, in_python)

    return _like(function, call, signature)


class PythonImportReport(ImportReport):
    """An import's report, which prints advice that a Python user can follow."""

    text: str

    def __repr__(self) -> str:
        return self.text


def _reworded(result: Any, in_python: Callable[[str], str]) -> Any:
    with_notes = [result]
    if isinstance(result, ImportReport):
        text = in_python(str(result))
        result = PythonImportReport(**{f.name: getattr(result, f.name) for f in fields(result)})
        result.text, with_notes = text, [result.receipt, *result.files]
    for holder in with_notes:
        if isinstance(notes := getattr(holder, "notes", None), list):
            notes[:] = map(in_python, notes)
    return result


def _spelt_out(function: Callable[..., Any], keywords: Sequence[type]) -> Signature:
    """The signature, with a named parameter for each keyword that its `**` takes."""
    signature = inspect.signature(function)
    named = {n: one for n, one in signature.parameters.items() if one.kind is not one.VAR_KEYWORD}
    for parameter in signature.parameters.values():
        if get_origin(parameter.annotation) is Unpack:
            keywords = (*get_args(parameter.annotation), *keywords)
    for holder in keywords:
        for name, hint in get_type_hints(holder).items():
            named[name] = Parameter(
                name, Parameter.KEYWORD_ONLY, default=None, annotation=hint | None
            )
    return signature.replace(parameters=list(named.values()))


def _returning[Wrapper: Callable[..., Any]](
    kind: type, function: Callable[..., Any], wrapper: Wrapper
) -> Wrapper:
    return _like(function, wrapper, inspect.signature(function).replace(return_annotation=kind))


def _like[Wrapper: Callable[..., Any]](
    function: Callable[..., Any], wrapper: Wrapper, signature: Signature
) -> Wrapper:
    functools.update_wrapper(wrapper, function)
    hints = {name: one.annotation for name, one in signature.parameters.items()}
    hints["return"] = signature.return_annotation
    wrapper.__annotations__ = {n: hint for n, hint in hints.items() if hint is not Parameter.empty}
    vars(wrapper)["__signature__"] = signature
    return wrapper

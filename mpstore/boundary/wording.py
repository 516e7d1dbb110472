"""Advice reworded for Python: `--update` as update=True, `mpstore undo 3` as `store.undo(3)`."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from inspect import Parameter, Signature
from itertools import takewhile
from typing import Any

from mpstore.writing.command_to_try import FRAME_WORD

# Options that have another name in every method.
_RENAMED = frozendict(
    {
        "as": "name",
        "column": "columns",
        "db": "location",
        "map": "polymer_names",
        "set": "values",
        "tag": "tags",
    }
)
_TAKE_PAIRS = ("column", "set", "map", "tag")
# Those that have another name in some, which is used where the method at hand has it.
_ALSO_CALLED = frozendict(
    area="area_m2",
    campaign="campaigns",
    share="shares",
    site="sites",
    suppose="per_m2",
    top="number",
)
# Commands whose words are not those of their method's name, in either order.
_METHODS = frozendict(
    {
        "init": "create",
        "import": "import_records",
        "list": "records",
        "site list": "sites",
        "site merge": "merge_sites",
        "campaign list": "campaigns",
        "campaign enrol": "enrol",
        "campaign divide": "divide_budget",
        "group list": "groups",
    }
)
_ONLY_COMMANDS = ("template", "demo")

_QUOTED = r"""(?:"[^"\n]*"|'(?:[^'\n]|'"'"')*')(?!\w)"""
_WORD = r"""[^\s"'`()]*[^\s"'`().,;:]"""
_TAKE_A_WORD = (
    *("as", "like", "replaces", "by", "dates", "decimal", "model", "repeats", "show", "unlisted"),
)
_AFTER_ONE = "|".join(rf"(?<=--{option}\ )" for option in _TAKE_A_WORD)
_PROSE = "a|and|cannot|for|goes|if|is|must|needs|or|takes|to|was|with"
# Prose follows an option as often as a value does. A value is quoted, or holds more than small
# letters; after an option that takes a plain word, it is any word but those of prose.
_OPTION = re.compile(
    rf"""(?<![\w-])--(?P<option>[a-z]+(?:-[a-z]+)*)(?![\w=-])
    (?:\ (?P<value>
        {_QUOTED}
        | (?!--)(?=[a-z]*(?:[^a-z\s.,;:)]|[.:]\w)){_WORD}
        | (?:{_AFTER_ONE})(?!--|(?:{_PROSE})\b){_WORD}
    ))?""",
    re.VERBOSE,
)
_ANY_OPTION = re.sub(r"\?P<\w+>", "?:", _OPTION.pattern)
# Users' own text is in double quotes, and is matched only so as to be passed over.
_ADVICE = re.compile(
    rf"""(?m:^\ \ mpstore\ import\ (?P<whole>.*)$)
    | (?<!\w)"[^\n]*?"(?!\w) | `mpstore\ (?P<command>[^`]*)` | `[^`\n]*`
    | (?P<options>{_ANY_OPTION}(?:\ {_ANY_OPTION})*)""",
    re.VERBOSE,
)


class Wording:
    """`methods` are those of `Store`, by name. What they have no name for is left as it is."""

    def __init__(self, methods: Mapping[str, Signature]) -> None:
        self._methods = methods

    def in_python(self, text: str, method: str = "") -> str:
        """`method` is the one that was called."""

        def reworded(found: re.Match[str]) -> str:
            if found["whole"]:
                return f"  {self._whole_import(shlex.split(found['whole']))}"
            if found["command"]:
                return self._call(found["command"]) or found[0]
            if found["options"] and (keywords := self._keywords(found[0], method)):
                return ", ".join(f"`{one}`" if one.endswith("=") else one for one in keywords)
            return found[0]

        return _ADVICE.sub(reworded, text)

    def _whole_import(self, words: list[str]) -> str:
        """The call for a command to try, which has its options after its files."""
        kind, *files = takewhile(lambda word: not word.startswith("--"), words)
        parameters, rest = self._methods["import_records"].parameters, iter(words[len(files) + 1 :])
        given: dict[str, Any] = {}
        for word in rest:
            option = word.removeprefix("--")
            name = _RENAMED.get(option, option.replace("-", "_"))
            if parameters[name].annotation is bool:
                given[name] = True
            elif option in _TAKE_PAIRS:
                key, _, value = next(rest).partition("=")
                given.setdefault(name, {})[key] = value
            elif option in ("where", "join", "replaces"):
                given.setdefault(name, []).append(next(rest))
            else:
                given[name] = float(next(rest)) if option == "min-score" else next(rest)
        sources = ["frame" if file == FRAME_WORD else _python(file) for file in files]
        listed = sources[0] if len(sources) == 1 else f"[{', '.join(sources)}]"
        keywords = (f"{name}={_python(value)}" for name, value in given.items())
        return f"store.import_records({', '.join([_python(kind), listed, *keywords])})"

    def _parameter(self, option: str, method: str) -> Parameter | None:
        name = _RENAMED.get(option, option.replace("-", "_"))
        if own := self._methods.get(method):
            for candidate in (name, _ALSO_CALLED.get(name, name)):
                if candidate in own.parameters:
                    return own.parameters[candidate]
        everywhere = (one.parameters for one in self._methods.values())
        return next((parameters[name] for parameters in everywhere if name in parameters), None)

    def _keywords(self, options: str, method: str) -> list[str]:
        """Empty if one of the options is unknown."""
        keywords: dict[str, str] = {}
        for option, value in _OPTION.findall(options):
            if not (parameter := self._parameter(option, method)):
                return []
            name, stated = parameter.name, _value(option, value) if value else ""
            if parameter.annotation is bool:
                stated = f"True {value}".strip()  # a flag takes no value, so that was prose
            if keywords.get(name, "").endswith("}") and stated.startswith("{"):
                stated = f"{keywords[name][:-1]}, {stated[1:]}"
            elif option in ("replaces", "where", "join") and name in keywords:
                stated = f"[{keywords[name].strip('[]')}, {stated}]"
            keywords[name] = stated
        return [f"{name}={stated}" for name, stated in keywords.items()]

    def _call(self, command: str) -> str | None:
        if command.endswith((" -h", " --help")):
            return "`help(Store)`"
        if command.startswith(_ONLY_COMMANDS):
            return f"`mpstore {command}`, in a terminal,"
        parts = re.findall(rf"{_QUOTED}|{_ANY_OPTION}|\S+", command, re.VERBOSE)
        words = [part for part in parts if not part.startswith("--")]
        method, used = next((pair for pair in _names(words) if pair[0] in self._methods), ("", 0))
        options = " ".join(part for part in parts if part.startswith("--"))
        keywords = self._keywords(options, method)
        if not method or (options and not keywords):
            return None
        parameters = self._methods[method].parameters
        arguments = [_literal(word) for word in words[used:]]
        needed = [
            name
            for name, one in parameters.items()
            if one.default is one.empty and one.annotation is not one.empty and name != "targets"
        ]
        # The words of `records` only narrow it down, while those of `remove` pick the record out.
        if len(needed) > len(arguments) + (method == "records") or not (arguments or keywords):
            arguments += ["..."] if needed or "location" in parameters else []
        owner = "store" if "self" in parameters else "Store"
        return f"`{owner}.{method}({', '.join(arguments + keywords)})`"


def _names(words: list[str]) -> Iterator[tuple[str, int]]:
    """What a command's method may be called, each with the number of words that it uses up."""
    if len(words) > 1:
        yield _METHODS.get(" ".join(words[:2]), f"{words[1]}_{words[0]}"), 2
        yield f"{words[0]}_{words[1]}", 2
    if words:
        yield _METHODS.get(words[0], words[0]), 1


def _value(option: str, typed: str) -> str:
    if option not in (*_TAKE_PAIRS, "site") or "=" not in typed:
        return " or ".join(map(_literal, typed.split("|") if typed[0].isalpha() else [typed]))
    key, _, value = _unquoted(typed).partition("=")
    key = json.dumps(key, ensure_ascii=False)
    if option == "site":
        return f'[{{"site": {key}, "expect": {value}}}]'
    if option == "set":
        return f"{{{key}: {_literal(value) if value else '...'}}}"
    return f"{{{key}: {json.dumps(value, ensure_ascii=False) if value else None}}}"


def _python(value: object) -> str:
    return "True" if value is True else json.dumps(value, ensure_ascii=False)


def _literal(typed: str) -> str:
    if re.fullmatch(r"-?((0|[1-9][\d,]*)(\.\d+)?(e[-+]?\d+)?|inf|nan)", typed):
        return typed
    return json.dumps(_unquoted(typed), ensure_ascii=False)


def _unquoted(typed: str) -> str:
    """As a shell would read it."""
    if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "\"'":
        return typed[1:-1].replace("'\"'\"'", "'")
    return typed

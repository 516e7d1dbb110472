"""How users name columns: by a header, by "Site#2" where two share one, or "Line+Station"."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from mpstore.errors import Refusal, some_of
from mpstore.reading.cells import is_error, without_point_zero
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.sheets import Column, Sheet, paired
from mpstore.reading.vocabulary import header_key
from mpstore.records.names import suggestion

_NUMBERED = re.compile(r"(.*)#([1-9][0-9]*)", re.S)
_WHOLE = re.compile(r"([0-9]{1,15})(?:\.0)?")


def columns_called(sheet: Sheet, header: str) -> list[int]:
    if exact := [index for index, text in enumerate(sheet.headers) if text == header.strip()]:
        return exact
    key = header_key(header)
    if numbered := _NUMBERED.fullmatch(header):
        place = int(numbered[2]) - 1
        if one := columns_called(sheet, numbered[1])[place : place + 1]:
            return one
    return [
        index
        for index, text in enumerate(sheet.headers)
        if key and header_key(text) == key and ("+" in text or "+" not in header)
    ]


def reference(sheet: Sheet, *columns: int) -> str:
    """What a user would type for these columns together."""
    words = []
    for index in columns:
        header = sheet.headers[index]
        alike = columns_called(sheet, header)
        number = f"#{alike.index(index) + 1}" if len(alike) > 1 or not header else ""
        words.append(" ".join(header.split()) + number)
    return "+".join(words)


def stated_columns(sheet: Sheet, name: str, header: str) -> tuple[int, ...]:
    """One column, or the parts of a field. A header that holds a + goes first."""
    pieces, parts = header.split("+"), []
    while pieces:
        for size in range(len(pieces), 0, -1):
            if (text := "+".join(pieces[:size])) and (found := columns_called(sheet, text)):
                break
        else:
            raise no_column(sheet, pieces[0] or header)
        parts.append(only_column(sheet, name, found))
        del pieces[:size]
    return tuple(parts)


def only_column(sheet: Sheet, name: str, found: Sequence[int]) -> int:
    """The one column among these that holds anything, or the first of several that agree."""
    filled = [index for index in found if sheet.cells[:, index].any()] or found
    filled = [index for index in filled if index not in sheet.joined] or filled
    first, *others = (sheet.cells[:, index] for index in filled)
    if all(np.array_equal(first, other) for other in others):
        return filled[0]
    names = [reference(sheet, index) for index in filled]
    raise NeedsOptions(
        f"{sheet.name} has several columns for {name or 'a condition'}: {some_of(names)}. "
        "Choose one by that name.",
        Options(columns={name: names[0]} if name else {}),
    )


def no_column(sheet: Sheet, header: str) -> Refusal:
    advice = suggestion(header, filter(None, sheet.headers), headers_of(sheet))
    return Refusal(f'{sheet.name} has no column "{header}". {advice}')


def headers_of(sheet: Sheet) -> str:
    headers = (header[:60] for header in sheet.headers if header)
    return f"Its headers, on line {sheet.header_line}, are: {some_of(headers, 40)}."


def summed(sheet: Sheet, parts: Sequence[int]) -> Column:
    """A count from several columns. Parts that are not all counts stay as they are, at fault."""

    def total(texts: tuple[str, ...]) -> str:
        numbers = [int(whole[1]) for text in texts if (whole := _WHOLE.fullmatch(text))]
        if len(numbers) == len(texts):
            return str(sum(numbers))
        return " + ".join(text or "empty" for text in texts) if any(texts) else ""

    return paired(*map(sheet.column, parts)).map(total)


def strung(sheet: Sheet, name: str, parts: Sequence[int], same: Callable[[str], str]) -> Column:
    """A text from several columns. Two that differ in their parts never become the `same`."""
    gap = {"region": "/", "site": " ", "notes": " "}.get(name, "-")
    column = paired(*(sheet.column(index).map(without_point_zero) for index in parts))
    labels = {
        texts: next(filter(is_error, texts), None) or gap.join(filter(None, texts))
        for texts in column.values
    }
    seen: dict[str, tuple[str, ...]] = {}
    for texts, label in labels.items():
        other = seen.setdefault(same(label), texts)
        if list(map(same, other)) != list(map(same, texts)) and not is_error(label):
            one, two = (" + ".join(f'"{text}"' for text in some) for some in (other, texts))
            raise Refusal(
                f'{sheet.name}: {one} and {two} would both be the {name} "{label}". '
                "Name the columns in another order, or mend one of them."
            )
    return column.map(labels.__getitem__)

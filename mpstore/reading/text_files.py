"""From CSV and the like to a sheet."""

import codecs
import csv
import re
from itertools import accumulate, chain, islice, repeat, tee
from pathlib import Path
from typing import TextIO

import numpy as np

from mpstore.activity import Stage, stage
from mpstore.errors import Refusal
from mpstore.reading.header_row import LINES_ABOVE_HEADER, HeaderScore, merit, noting_title
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.sheets import CHUNK, Sheet, SheetBuilder, check_size

_DELIMITERS = ",;\t|"
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


def read_text(path: Path, name: str, stated: str | None, score: HeaderScore) -> Sheet:
    encoding = stated or "utf-8"
    try:
        utf8 = codecs.lookup(encoding).name == "utf-8"
        with (
            stage(f"Reading {name}", path.stat().st_size) as reading,
            path.open(encoding="utf-8-sig" if utf8 else encoding, newline="") as file,
        ):
            return _read_lines(file, name, score, reading)
    except LookupError:
        raise Refusal(f"--encoding {encoding} is unknown. Try cp1252 or utf-16.") from None
    except UnicodeError:
        raise NeedsOptions(
            f"{name} is not {encoding} text. Save it as CSV UTF-8 or as .xlsx, or name its "
            "encoding: --encoding cp1252 for Excel's plain CSV, --encoding utf-16 for "
            '"Unicode text".',
            Options(encoding=None if stated else "ENCODING"),
        ) from None


def _read_lines(file: TextIO, name: str, score: HeaderScore, reading: Stage) -> Sheet:
    head = list(islice(file, LINES_ABOVE_HEADER + 1))
    if any("\0" in line for line in head):
        raise UnicodeError
    if head and head[0].startswith(codecs.BOM_UTF8.decode("latin-1")):
        raise Refusal(f"{name} is marked as UTF-8 text. Import it without --encoding.")
    if head and re.match(r"\s*<(?:\?xml|!doctype|html|table)", head[0], re.I):
        raise Refusal(f"{name} is a web page or XML. Open it in Excel, and save it as .xlsx.")
    delimiter, above = _find_header_line(head, name, score)
    # The last line gives an empty row, unless a quotation mark is still open.
    lines, written = tee(chain(head[above:], file, ["\n"]))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    done = above
    try:
        builder = SheetBuilder(name, next(reader, []), above + 1)
        texts = list(islice(written, reader.line_num))
        _check_quotes(name, [builder.header], texts, above, delimiter, 0)
        done, width = above + reader.line_num, len(builder.header)
        while texts := list(islice(written, CHUNK)):
            numbers, rows = np.arange(done + 1, done + 1 + len(texts)), []
            if cells := _plain_cells(texts, delimiter, width):
                builder.add_cells(cells, np.full(len(texts), width, np.int32), numbers)
                list(islice(lines, len(texts)))
            else:
                start = reader.line_num
                rows.extend(islice(reader, len(texts)))
                texts += islice(written, reader.line_num - start - len(texts))
                if len(texts) > len(rows):
                    numbers = np.array(_first_lines(rows, done)[:-1])
                if len(texts) > len(rows) or set(map(len, rows)) != {width}:
                    _check_quotes(name, rows, texts, done, delimiter, width)
                if size := len(rows) - (not rows[-1]):
                    builder.add(rows[:size], numbers[:size])
            done += len(texts)
            if file.seekable():
                reading.advance(file.buffer.tell() - reading.done)
    except csv.Error as error:
        raise _open_quote(name, _first_lines(rows, done)[-1], error) from None
    return noting_title(
        builder.finish(delimiter), (line.strip(_DELIMITERS + ' "\r\n') for line in head[:above])
    )


def _plain_cells(lines: list[str], delimiter: str, width: int) -> list[str] | None:
    """Full rows without quotation marks need only splitting. Their ends are tidied away later."""
    text = delimiter.join(lines)
    is_plain = (
        width > 1
        and '"' not in text
        and set(map(str.count, lines, repeat(delimiter))) == {width - 1}
        and max(map(len, lines)) < csv.field_size_limit()
    )
    return text.split(delimiter) if is_plain else None


def _check_quotes(
    name: str, rows: list[list[str]], texts: list[str], done: int, delimiter: str, width: int
) -> None:
    """Stray quotation marks pass, as in Excel, unless their row may have swallowed other cells."""
    starts = _first_lines(rows, done)
    for row, start, end in zip(rows, starts, starts[1:], strict=False):
        own = texts[start - done - 1 : end - done - 1]
        suspect = bool(width) and len(row) != width
        if len(own) > 1:
            held = (cell.count(delimiter) for cell in row if _LINE_BREAK.search(cell))
            suspect |= own[-1] == "\n" or max(held) >= width - 1
        if suspect and any('"' in line for line in own):
            try:
                list(csv.reader(own, delimiter=delimiter, skipinitialspace=True, strict=True))
            except csv.Error as error:
                raise _open_quote(name, start, error) from None


def _open_quote(name: str, line: int, error: csv.Error) -> Refusal:
    return Refusal(
        f"{name}, line {line}: a quotation mark is not closed where its cell ends, or the cell is "
        f"far too long ({error}). Mend that line."
    )


def _find_header_line(head: list[str], name: str, score: HeaderScore) -> tuple[str, int]:
    best, found = (0, 0), (_DELIMITERS[0], 0)
    for above, line in enumerate(head):
        for delimiter in _DELIMITERS:
            check_size(name, 0, line.count(delimiter) // 2)
            try:
                cells = next(csv.reader(head[above:], delimiter=delimiter, skipinitialspace=True))
            except csv.Error:
                continue
            if (own := merit(cells, score)) > best:
                best, found = own, (delimiter, above)
    return found


def _first_lines(rows: list[list[str]], done: int) -> list[int]:
    """Where each row starts, and the next one, when cells hold line breaks."""
    heights = (1 + len(_LINE_BREAK.findall(" ".join(row))) for row in rows)
    return list(accumulate(heights, initial=done + 1))

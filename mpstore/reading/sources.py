"""From the user's file or frame to the sheet that its options make of it."""

import os
from dataclasses import replace
from pathlib import Path

lazy import pandas as pd

from mpstore.activity import stage
from mpstore.errors import Refusal, some_of
from mpstore.reading.formats import recognise_format
from mpstore.reading.header_row import HeaderScore, header_score
from mpstore.reading.joining import joined, joined_by
from mpstore.reading.options import Options
from mpstore.reading.rejected_rows import LINE
from mpstore.reading.sheets import Sheet, cell_text, check_size, typed_sheet
from mpstore.reading.text_files import read_text
from mpstore.records.names import name_key
lazy from mpstore.reading.workbooks import read_workbook

type Source = str | os.PathLike[str] | pd.DataFrame

MOST_TEXT_MB = 500
MOST_WORKBOOK_MB = 50
# Programs write workbooks and text under each other's endings, so a file's first bytes decide.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_sheet(kind: str, source: Source, name: str, options: Options) -> Sheet:
    """With the columns of any sheets that are joined to it."""
    path = None
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        sheet = _read_file(path, name, options, header_score(kind, options), kind)
    else:
        sheet = _read_frame(source, name)
    if not any(sheet.headers):
        raise Refusal(f"{name} is empty. `mpstore template {kind}` writes a sheet to fill in.")
    if LINE in sheet.headers:
        raise Refusal(
            f"{name} is a report of rejected rows. Mend them in the sheet that they came from, and"
            " import that again."
        )
    pages = set(map(name_key, sheet.other_pages))
    own_joins = recognise_format(kind, sheet.headers).joins
    for title, key in own_joins.items():
        if path and name_key(title) in pages:
            score = header_score(kind, options, sheet.headers)
            looked_up = _read_file(path, title, Options(sheet=title), score)
            sheet = joined_by(key, sheet, looked_up)
    done = pages.intersection(map(name_key, own_joins))
    for word in (word for word in options.join if name_key(word) not in done):
        other, page = _find_joined(word, sheet, path)
        own = Options(sheet=page, encoding=options.encoding)
        score = header_score(kind, options, sheet.headers)
        sheet = joined(sheet, _read_file(other, readable(word), own, score), options.counts)
    return sheet


def readable(name: str) -> str:
    """A file's name, with any bytes that are not UTF-8 spelt out."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _find_joined(word: str, sheet: Sheet, path: Path | None) -> tuple[Path, str | None]:
    """A sheet of the same workbook, a file here or beside the first, or FILE:SHEET."""
    if path and name_key(word) in map(name_key, sheet.other_pages):
        return path, word
    file, _, page = word.rpartition(":")
    for text, title in ((word, None), (file, page)):
        for folder in (Path(), *([path.parent] if path else ())):
            if (found := folder / Path(text).expanduser()).is_file():
                return found, title
    pages = f" The other sheets are: {some_of(sheet.other_pages)}." if sheet.other_pages else ""
    raise Refusal(f'There is no file or sheet "{word}" to join to {sheet.name}.{pages}')


def _read_file(
    path: Path, name: str, options: Options, score: HeaderScore, kind: str = ""
) -> Sheet:
    try:
        workbook = False
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                workbook = file.read(4) in _WORKBOOK_STARTS
        most = MOST_WORKBOOK_MB if workbook else MOST_TEXT_MB
        if path.stat().st_size > most * 1_000_000:
            raise Refusal(f"{name} is over {most} MB, the most that one file may hold. Split it.")
        if workbook:
            with stage(f"Reading {name}"):
                return read_workbook(path, name, options, score, kind)
        return read_text(path, name, options.encoding, score)
    except OSError as error:
        raise Refusal(f"Cannot read {readable(str(path))}: {error.strerror or error}.") from None


def _read_frame(frame: pd.DataFrame, name: str) -> Sheet:
    """Lines are numbered as in the frame's CSV file: its first row is line 2."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    check_size(name, *frame.shape)
    columns, gaps = [], set()
    for index, (_, series) in enumerate(frame.items()):
        codes, values = series.factorize()
        texts = [*map(cell_text, values.tolist()), ""]  # a missing value is -1
        columns.append(map(texts.__getitem__, codes.tolist()))
        if (codes < 0).any():
            gaps.add(index)
    header = [cell_text(label) for label in frame.columns]
    return replace(typed_sheet(name, header, 1, zip(*columns, strict=True)), gaps=frozenset(gaps))

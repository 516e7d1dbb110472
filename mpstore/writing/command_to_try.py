"""For files that need options: one whole command, found by reading them with each candidate."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from mpstore.activity import stage
from mpstore.database import schema
from mpstore.database.connection import Database
from mpstore.database.lookup import by_column
from mpstore.database.rows import Row
from mpstore.errors import Refusal
from mpstore.reading.candidates import for_measure
from mpstore.reading.kinds import read_table
from mpstore.reading.numbers import AMBIGUOUS
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.sources import Source, readable
from mpstore.reading.table import Table
from mpstore.records.kinds import IDENTIFICATION, QUADRANT
from mpstore.records.measures import MEASURE_FIELDS
from mpstore.records.names import name_key
from mpstore.records.polymers import CATEGORIES, WITHOUT_POLYMER, wording_key
from mpstore.writing.preparing import PolymerNames
from mpstore.writing.sheet_choice import Choice, open_files

FRAME_WORD = "FRAME"
_MOST_READINGS = 12
_MOST_MAPPED = 20
_CATEGORY = "CATEGORY"
# What a trial reads in a placeholder's stead.
_STAND_INS = frozendict(DATE="2020-01-01", AREA="1")
_MEANINGS = frozendict(
    NAME="a name of your choice",
    DATE="a day, as year-month-day",
    AREA="each sample's area in m². Or set dry_mass_kg or volume_l in its place",
    HEADER="that of the column which holds the field",
    ORDER="dmy or mdy",
    MARK="the decimal mark: point or comma",
    ENCODING="such as cp1252 or utf-16",
    CATEGORY=f"one of {', '.join((*CATEGORIES, *WITHOUT_POLYMER))}",
)


@dataclass(frozen=True)
class Request:
    """An import, as the user gave it. `flags` are its further options, as they are typed."""

    database: Database
    choice: Choice
    sources: Sequence[Source]
    options: Options
    polymer_names: Mapping[str, str]
    flags: Sequence[str]

    @stage("Looking for options that would help")
    def advice(self, stored: list[Row]) -> list[str]:
        """Nothing, if no option would help."""
        options = self.options
        unknown: list[str] = []
        for _ in range(_MOST_READINGS):
            try:
                wanted, unknown = self._trial(options, stored)
            except NeedsOptions as needs:
                wanted = self._by_joining(options, needs, stored) or needs.wanted
            except Refusal:
                break
            if wanted.over(options) == options:
                break
            options = wanted.over(options)
        if options == self.options and not unknown:
            return []
        words = list(self._words(options, unknown[:_MOST_MAPPED]))
        values = dict.fromkeys(word.rpartition("=")[2] for word in words)
        legend = [f"{value} is {_MEANINGS[value]}." for value in values if value in _MEANINGS]
        heading = (
            "Fill in this command, check it, and try it"
            if legend
            else "Check this command, and try it"
        )
        return [f"{heading}:", f"  {readable(shlex.join(words))}", *legend]

    def _tables(self, options: Options, stored: list[Row]) -> list[Table]:
        values = {name: _STAND_INS.get(value, value) for name, value in options.values.items()}
        tried = replace(options, values=values)
        files = open_files(self.choice, self.sources, tried, stored)
        return [table for file in files for table in file.tables]

    def _trial(self, options: Options, stored: list[Row]) -> tuple[Options, list[str]]:
        """The further options that the files want, and the polymer names that nobody knows."""
        with self.database.reading() as connection:
            names = PolymerNames(connection)
            areas = by_column(connection, schema.campaigns, "key", "area")
        wanted = Options()
        unknown: dict[str, str] = {}
        for table in self._tables(options, stored):
            batch = read_table(table)
            if not table.is_part:
                wanted = table.wanted.over(wanted)
            if any(problem.reason == AMBIGUOUS for problem in table.problems()):
                wanted = replace(wanted, decimal="point")
            if not any(map(table.has, MEASURE_FIELDS)) and any(
                ("count" in one.values or table.options.counts)
                and not areas.get(name_key(one.values["campaign"]))
                for one in batch.get(QUADRANT, ())
            ):
                wanted = for_measure(table.sheet, table.ignored()).over(wanted)
            for one in (record.values for record in batch.get(IDENTIFICATION, ())):
                wording = one.get("wording", "")
                if "polymer" not in one and not names.category(one["campaign"], wording):
                    unknown.setdefault(wording_key(wording), wording)
        mapped = set(map(wording_key, self.polymer_names))
        return wanted, [wording for key, wording in unknown.items() if key not in mapped]

    def _by_joining(
        self, options: Options, needs: NeedsOptions, stored: list[Row]
    ) -> Options | None:
        """Another sheet of the workbook, if it has some of what is missing."""
        for page in needs.pages[:_MOST_READINGS]:
            joining = Options(join=(*options.join, page))
            with suppress(Refusal):
                try:
                    list(map(read_table, self._tables(joining.over(options), stored)))
                except NeedsOptions as still:
                    if set(needs.missing) <= set(still.missing):
                        continue
                return joining
        return None

    def _words(self, options: Options, unknown: Sequence[str]) -> Iterator[str]:
        choice = self.choice
        yield from ("mpstore", "import", choice.kind)
        for source in self.sources:
            is_file = isinstance(source, str | os.PathLike)
            path = str(source) if is_file else FRAME_WORD
            # Within quotation marks, a shell would not find the home folder.
            yield f"./{path}" if path.startswith("-") else str(Path(path).expanduser())
        words = list(options.words())
        for name, placeholder in (("dates", "ORDER"), ("decimal", "MARK")):
            if getattr(options, name) != getattr(self.options, name):  # it was only supposed
                words[words.index(f"--{name}") + 1] = placeholder
        yield from words
        for name, category in {**self.polymer_names, **dict.fromkeys(unknown, _CATEGORY)}.items():
            yield from ("--map", f"{name}={category}")
        named = [("--as", choice.name), ("--like", choice.like)]
        for option, value in (*named, *(("--replaces", one) for one in choice.replaces)):
            yield from (option, value) if value else ()
        yield from self.flags

"""Brings an exported package into an empty store."""

import os
from pathlib import Path

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.connection import Database
from mpstore.database.package_layout import RESOURCES
from mpstore.database.rows import Row
from mpstore.errors import BadRecords, Problem, Refusal, some_of
from mpstore.reading.package import Package
from mpstore.records import kinds, polymers
from mpstore.records.fields import Number
from mpstore.records.kinds import checked
from mpstore.records.record import Kind, Record, Values
from mpstore.records.words import counted
from mpstore.writing.campaigns import checked_settings
from mpstore.writing.change import changing
from mpstore.writing.memory import PACKAGE_IMPORT
from mpstore.writing.naming import NAMED
from mpstore.writing.preparing import prepared
from mpstore.writing.receipt import Receipt
from mpstore.writing.rules import broken_rules
from mpstore.writing.save import store
from mpstore.writing.storing import ensure_regions, write
from mpstore.writing.writer import Policy, Writer

_MOST_SHOWN = 50
_FILES = tuple(resource.file for resource in RESOURCES.values())
_WORDS = ("model", "notes")
_FLAGS = ("closed", "area_assumed", "allow_mixed")


def import_package(
    database: Database, directory: str | os.PathLike[str], dry_run: bool = False
) -> Receipt:
    """Store every record of a folder that `export` wrote, as one change."""
    folder = Path(directory).expanduser()
    package = Package(folder)
    try:
        with changing(
            database, PACKAGE_IMPORT, source=folder.resolve().name, dry_run=dry_run
        ) as change:
            change.restoring = True
            _require_empty(change.connection)
            regions, batch = package.regions(), package.records()
            # An update, as every store has some items, which the package may have named.
            writer = Writer(change, Policy(importing=True, update=True), package.problems)
            ensure_regions(
                change, (checked("region", one.values.get("region", "")) for one in regions)
            )
            for kind in kinds.KINDS:
                known = len(writer.problems)
                _store(writer, kind, _completed(writer, kind, batch[kind]))
                # All that names a faulty record would be blamed for it.
                if len(writer.problems) > known and kind in NAMED:
                    break
            writer.require_sound()
            # A store may hold a site's identifications while its counts are still coming.
            writer.problems += [
                b.problem for b in broken_rules(change) if b.problem.field != "site"
            ]
            writer.require_sound()
            package.require_unchanged()
    except BadRecords as error:
        listed = some_of(sorted(error.problems, key=_place), _MOST_SHOWN, "\n  ")
        error.args = (f"Nothing was imported. Mend these, or export again:\n  {listed}",)
        raise
    change.receipt.notes.clear()
    return change.receipt


def _store(writer: Writer, kind: Kind, records: list[Record]) -> None:
    """A quadrant gains no area here, and two lab rows with one id are two particles."""
    if kind not in (kinds.QUADRANT, kinds.IDENTIFICATION):
        store(writer, {kind: records})
    elif sound := prepared(writer, {kind: records})[kind]:
        write(writer, kind, [(None, record) for record in sound])
        writer.change.receipt.added[kind.name] += len(sound)


def _place(problem: Problem) -> tuple[int, int]:
    file, line = problem.origin or ("", 0)
    return _FILES.index(file) if file else len(_FILES), line


def _require_empty(connection: sa.Connection) -> None:
    """The built-in items and groups belong to no change."""
    sizes = [
        sa.select(sa.func.count(t.c.change_id)).scalar_subquery() for t in schema.RECORD_TABLES
    ]
    found = zip(schema.RECORD_TABLES, connection.execute(sa.select(*sizes)).one(), strict=True)
    if held := [counted(size, schema.noun(table)) for table, size in found if size]:
        raise Refusal(
            f"A package goes only into an empty store, and this one is not empty ({some_of(held)})."
            " Make another with `mpstore --db NEW init`."
        )


def _completed(writer: Writer, kind: Kind, records: list[Record]) -> list[Record]:
    """With what only a package states: a campaign's settings, and a row's category."""
    for record in records:
        values = record.values
        if kind is kinds.IDENTIFICATION and (
            usual := polymers.recognise(values.get("polymer", ""))
        ):
            # Any other spelling would pass for a plastic of the campaign's own.
            values["polymer"] = values["polymer"] if usual == polymers.OTHER else usual
        if kind is kinds.CAMPAIGN:
            try:
                values["settings"] = _settings(values)
            except Refusal as refusal:
                writer.refuse(record.origin, "the design", None, str(refusal))
    return records


def _settings(campaign: Values) -> Row:
    stated = {name: v for name, v in campaign.items() if name not in ("campaign", *_FLAGS)}
    categories = stated.pop("categories") or None
    numbers = dict.fromkeys(stated.keys() - set(_WORDS), Number(0, 1e18))
    stated |= {name: checked(name, stated[name], numbers) for name in numbers}
    settings = checked_settings({"parts": [[], []]}, stated | {"categories": categories})
    flags = {name: checked("present", campaign.get(name)) for name in _FLAGS}
    return settings | flags | {"closed": checked("present", campaign.get("closed", ""))}

"""One write, from start to finish: its log entry, its records, the rules and the posteriors."""

import datetime as dt
import getpass
import os
from collections.abc import Iterator
from contextlib import contextmanager

from mpstore.activity import stage
from mpstore.database.connection import Database
from mpstore.database.schema import changes
from mpstore.errors import BadRecords, some_of
from mpstore.posteriors.refresh import refresh
from mpstore.records.words import counted
from mpstore.writing.ledger import Change, next_id
from mpstore.writing.receipt import Receipt
from mpstore.writing.rules import broken_rules


@contextmanager
def changing(
    database: Database,
    action: str,
    summary: str = "",
    *,
    source: str | None = None,
    dry_run: bool = False,
    insist: bool = False,
) -> Iterator[Change]:
    """All of the write is stored, with the posteriors that it moves, or none of it."""
    with database.writing() as connection:
        change = Change(connection, next_id(connection, changes), summary)
        change.insisted = insist
        entry = {
            "id": change.id,
            "made_at": dt.datetime.now(dt.UTC).replace(tzinfo=None, microsecond=0),
            "author": author(),
            "action": action,
            "summary": "",
            "source": source,
        }
        connection.execute(changes.insert(), entry)
        yield change
        if breaches := broken_rules(change):
            raise BadRecords([breach.problem for breach in breaches])
        receipt = change.receipt
        receipt.summary = receipt.summary or _summarise(receipt)
        if dry_run or not change.steps:
            connection.rollback()
            return
        with stage("Updating the estimates"):
            refresh(connection, change.touched)
        connection.execute(changes.update().filter_by(id=change.id), {"summary": receipt.summary})
        receipt.change_id = change.id


def author() -> str:
    try:
        return os.environ.get("MPSTORE_USER") or getpass.getuser()
    except KeyError, OSError:  # a container's user may have no name
        return "unknown"


def _summarise(receipt: Receipt) -> str:
    done = {verb: getattr(receipt, verb) for verb in ("added", "completed", "updated", "removed")}
    parts = [
        f"{verb} {', '.join(counted(number, kind) for kind, number in kinds.items() if number)}"
        for verb, kinds in done.items()
        if kinds.total()
    ]
    replaced = some_of((f"{one.field} {one.value}" for one in receipt.replaced), most=3)
    return "; ".join(filter(None, [*parts, replaced])) or "remembered the sheet"

"""Adding, redefining and removing groups of litter items."""

from collections.abc import Iterable

from mpstore.database import lookup, schema
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch_keys
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal, some_of
from mpstore.records.items import code_order
from mpstore.records.kinds import GROUP
from mpstore.records.names import name_key, several
from mpstore.records.record import Record
from mpstore.writing import removal
from mpstore.writing.change import changing
from mpstore.writing.ledger import Change
from mpstore.writing.receipt import Receipt
from mpstore.writing.save import save
from mpstore.writing.writer import Policy


def add_group(database: Database, name: str, members: Iterable[str]) -> Receipt:
    """Name a set of items, given as codes or as other groups."""
    with changing(database, "add group") as change:
        if fetch_keys(change.connection, schema.item_groups, [name_key(name)]):
            raise Refusal(f'There is already a group "{name}". Use `mpstore group edit`.')
        codes = _define(change, name, members, Policy())
        change.receipt.summary = f"group {name}: {some_of(codes)}"
    return change.receipt


def edit_group(database: Database, name: str, members: Iterable[str]) -> Receipt:
    """Give a group other members."""
    with changing(database, "edit group") as change:
        _define(change, _own_group(change, name)["name"], members, Policy(update=True))
    return change.receipt


def remove_group(database: Database, name: str, *, with_records: bool = False) -> Receipt:
    """Remove a group. One that has tallies is refused, unless they are to go too."""
    with changing(database, "remove group") as change:
        row = _own_group(change, name)
        removal.remove(change, schema.item_groups, row, f"the group {row['name']}", with_records)
    return change.receipt


def _own_group(change: Change, name: str) -> Row:
    row = lookup.group(change.connection, name)
    if row["change_id"] is None:
        raise Refusal(f'The group "{row["name"]}" is built in. Add one with another name.')
    return row


def _define(change: Change, name: str, members: Iterable[str], policy: Policy) -> list[str]:
    vocabulary = Vocabulary(change.connection)
    targets = [vocabulary.target(word) for word in several(members)]
    if any(target.rule != "members" for target in targets):
        raise Refusal("Built-in groups, such as total and macro, cannot be members of a group.")
    codes = sorted({code for target in targets for code in target.codes}, key=code_order)
    save(change, {GROUP: [Record.of(group=name, members=tuple(codes))]}, policy)
    return codes

"""Lists of items, and groups of them: a litteR type file, or a row for each member."""

import numpy as np

from mpstore.errors import Origin, Refusal, some_of
from mpstore.reading.cells import is_unstated, yes_or_no
from mpstore.reading.columns import headers_of
from mpstore.reading.sheets import Column, Mask, group_rows
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import code_in, is_measure
from mpstore.records.items import NOT_COUNTS, item_code, item_key
from mpstore.records.kinds import GROUP, ITEM
from mpstore.records.names import name_key
from mpstore.records.record import Batch, Record

# litteR's name for the total of the included types.
TOTAL_COUNT = "TC"


def code_of(text: str) -> str:
    return code_in(text) or item_code(text)


def item_named(text: str, origin: Origin | None) -> Record:
    """The item, with its name where the text is more than a code: "Plastic: String [32]"."""
    code = code_of(text)
    name = text.rpartition("[")[0].strip() if text.endswith("]") and code != text else ""
    material, colon, _ = name.partition(":")
    item = Record.of(origin, code=code, name=name or None, category=material if colon else None)
    item.incidental = True
    return item


def counted_items(table: Table) -> Column:
    """Each row's item code; None where there is none, or the item is no count."""
    codes = table.read("item").map(code_of)
    if left_out := NOT_COUNTS.intersection(codes.values):
        table.notes["not counts"] = (
            f"OSPAR's {some_of(sorted(left_out))} are estimates or remarks, not counts: left out."
        )
    measured = table.read("item").where(lambda text: text and is_measure(text))
    table.fault(measured, "item", "is a weight or another measure, not a count. Delete the row")
    spellings: dict[str, str] = {}
    return codes.map(
        lambda code: None if code in NOT_COUNTS else spellings.setdefault(item_key(code), code)
    )


def read_items(table: Table) -> Batch:
    codes = counted_items(table)
    groups = group_rows(codes)[1]
    for field in ("name", "category"):
        table.shared(field, groups, "differs between the rows of one item")
    rows = np.flatnonzero(~table.rejected & codes.where(bool))
    items = table.records(rows, "item", *ITEM.by_name)
    for item in items:
        item.values = item_named(item.values.pop("item"), None).values | item.values
    return {ITEM: items}


def read_groups(table: Table) -> Batch:
    codes = counted_items(table)
    included = codes.where(bool)
    if table.has("included"):
        included &= table.read("included").where(bool)
    members: dict[str, Mask] = {TOTAL_COUNT: included} if table.has("included") else {}
    if table.has("group"):
        names = table.read("group", required=True)
        spelt: dict[str, str] = {}
        names = names.map(lambda name: spelt.setdefault(name_key(name), name))
        members |= {name: names.codes == code for code, name in enumerate(names.values) if name}
    else:
        members |= _ticked_columns(table)
    if table.size and not members:
        raise Refusal(
            f"{table.sheet.name} defines no group. It needs a column for each group, with x for "
            f"its items; or --column group=HEADER, or --set group=NAME. {headers_of(table.sheet)}"
        )
    groups = []
    origin = Origin(table.sheet.name, table.sheet.header_line)
    for name, ticked in members.items():
        if held := dict.fromkeys(codes.at(np.flatnonzero(ticked & included & ~table.rejected))):
            # Each type file has its own idea of the total, so a stored one stays.
            incidental = name == TOTAL_COUNT and table.has("included") and len(members) > 1
            groups.append(Record({"group": name, "members": tuple(held)}, origin, incidental))
        else:
            table.notes[name] = f"{name} has no included item, so it is no group."
    rows = np.flatnonzero(~table.rejected & codes.where(bool))
    items = [item_named(one.values["item"], one.origin) for one in table.records(rows, "item")]
    return {ITEM: items, GROUP: groups}


def _ticked_columns(table: Table) -> dict[str, Mask]:
    """The columns that mostly hold ticks. A stray mark in one is a fault, not an extra column."""
    ticked = {}
    for index, header in enumerate(table.sheet.headers):
        if not header or index in table.layout.fields.values():
            continue
        column = table.sheet.column(index)
        marks = Column([_tick(text) for text in column.values], column.codes)
        stray = marks.where(lambda mark: mark is None)
        if marks.where(bool).sum() > stray.sum():
            if header in ticked:
                raise Refusal(f"{table.sheet.name} has two columns called {header}. Merge them.")
            table.used.add(index)
            table.fault(stray, "item", f"has neither x nor an empty cell under {header}")
            ticked[header] = marks.where(bool)
    return ticked


def _tick(text: str) -> bool | None:
    try:
        return not is_unstated(text) and yes_or_no(text)
    except ValueError:
        return None

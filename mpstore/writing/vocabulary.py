"""Stores the things that litter records refer to: items and groups of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import itemgetter

from mpstore.database import images, schema
from mpstore.database.lookup import by_column
from mpstore.database.rows import Row, fetch, fetch_keys
from mpstore.database.targets import Vocabulary
from mpstore.errors import Origin, Refusal, some_of
from mpstore.records import items
from mpstore.records.kinds import Group, Item
from mpstore.records.names import name_key
from mpstore.writing.policy import Comparison, Writer

MOST_ITEMS = 20_000
IS_A_GROUP = "is a group, which has no count of its own. Give the count of each of its items"


def spell_out_groups(
    writer: Writer, groups: list[Group], described: list[Item]
) -> tuple[list[Group], list[Item]]:
    """A member that is a group, stored or given, stands for its items, and is no item itself."""
    if not groups and not described:
        return groups, described
    stored = {name_key(one.name): one for one in Vocabulary(writer.connection).groups.values()}
    given = {name_key(group.name): group for group in groups}

    def spelt(group: Group) -> Group:
        members, seen = list(group.members), {name_key(group.name)}
        codes = []
        for member in members:
            key = name_key(member)
            if key in given and (key != name_key(group.name) or key in stored):
                members += () if key in seen else given[key].members
                seen.add(key)
            elif key not in stored:
                codes.append(member)
            elif stored[key].rule == "members":
                codes += sorted(stored[key].codes)
            else:
                writer.refuse(group.origin, "item", member, "cannot be a member of a group")
        return replace(group, members=tuple(codes))

    groups = [group for group in map(spelt, groups) if group.members]
    names = stored.keys() | given.keys()
    for record in () if given else described:
        if name_key(record.item) in names:
            writer.refuse(record.origin, "item", record.item, "is a group. Choose another name")
    return groups, [record for record in described if name_key(record.item) not in names]


def save_items(writer: Writer, records: Sequence[Item], named: Iterable[str]) -> dict[str, Row]:
    """Store the item records, and return the item of each name that the batch uses."""
    names = list(dict.fromkeys([*(record.item for record in records), *named]))
    if not names:
        return {}
    if len(names) > MOST_ITEMS:
        raise Refusal(f"There are over {MOST_ITEMS:,} different items. Is that the item column?")
    stored = {row["key"]: row for row in fetch(writer.connection, schema.items.select())}
    described = {items.item_key(record.item): record for record in records}
    new: dict[str, Row] = {}
    for name in names:
        key, code = items.item_key(name), items.item_code(name)
        if key in stored or key in new:
            continue
        if code in items.NOT_COUNTS:
            raise Refusal(f"OSPAR's {code} is an estimate or a remark, not a count. Leave it out.")
        if not (writer.policy.importing or key in described or items.is_published(code)):
            raise Vocabulary(writer.connection).unknown(name)
        new[key] = {
            "code": code,
            "key": key,
            "list": items.list_of(code),
            "name": described[key].name if key in described else None,
            "category": described[key].category if key in described else None,
            "in_total": items.in_total(code),
            "in_macro": items.in_macro(code),
        }
    _describe(writer, [(stored[key], one) for key, one in described.items() if key in stored])
    writer.change.insert(schema.items, list(new.values()))
    if new and writer.policy.importing:
        writer.change.receipt.created["item"].extend(row["code"] for row in new.values())
        writer.change.receipt.added["item"] += len(new)
    known = stored | new
    return {name: known[items.item_key(name)] for name in names}


def _describe(writer: Writer, pairs: Sequence[tuple[Row, Item]]) -> None:
    """Files word an item's name each their own way, so the first stays unless told otherwise."""
    edits = []
    for row, record in pairs:
        values = {
            name: value
            for name, value in (("name", record.name), ("category", record.category))
            if value and value != row[name] and (row[name] is None or writer.policy.update)
        }
        if values:
            edits.append((row, values))
            writer.change.receipt.completed["item"] += 1
    writer.change.update(schema.items, edits)


def save_groups(writer: Writer, records: Sequence[Group], known_items: dict[str, Row]) -> None:
    if not records:
        return
    stored = fetch_keys(writer.connection, schema.item_groups, {name_key(r.name) for r in records})
    images.add_parts(writer.connection, schema.item_groups, stored)
    by_key = {row["key"]: row for row in stored}
    code_of = by_column(writer.connection, schema.items, "id", "code")
    item_keys = {name_key(code) for code in code_of.values()}

    def compare(old: Row, new: Row) -> Comparison:
        before, after = (
            sorted((code_of[item_id] for item_id in row["parts"][0]), key=items.code_order)
            for row in (old, new)
        )
        if before == after:
            return Comparison({}, [])
        gained, lost = (
            some_of(code for code in one if code not in other)
            for one, other in ((after, before), (before, after))
        )
        changes = ", ".join(filter(None, [gained and f"with {gained}", lost and f"without {lost}"]))
        return Comparison({"parts": new["parts"]}, [("items", f"{len(before)} items", changes)])

    given = []
    for record in records:
        key = name_key(record.name)
        row = {
            "origin": record.origin,
            "about": f"the group {record.name}",
            "name": record.name,
            "key": key,
            "rule": "members",
            "parts": [sorted({known_items[member]["id"] for member in record.members})],
        }
        old = by_key.get(key)
        if old and old["change_id"] is None and compare(old, row).values:
            writer.refuse(record.origin, "group", record.name, "is built in. Choose another name")
        elif key in item_keys:
            writer.refuse(record.origin, "group", record.name, "is an item. Choose another name")
        elif old and record.incidental and not writer.policy.update and compare(old, row).values:
            writer.change.receipt.notes.append(
                f"The group {record.name} stays as it was stored. This file has it "
                f"{compare(old, row).contradictions[0][2]}: --update would redefine it so."
            )
        else:
            given.append(row)
    known = writer.reconcile(schema.item_groups, "group", given, stored, itemgetter("key"), compare)
    created = [row["name"] for key, row in known.items() if key not in by_key]
    writer.change.receipt.created["group"].extend(created)


def target_links(
    writer: Writer, named: Iterable[tuple[str, Origin | None]]
) -> dict[str, tuple[int | None, int | None]]:
    """The group id or the item id of each target. Those that are neither are refused."""
    uses = list(named)
    if not uses:
        return {}
    save_items(writer, [], {name for name, _ in uses if items.listed_code(name)})
    vocabulary = Vocabulary(writer.connection)
    links: dict[str, tuple[int | None, int | None]] = {}
    faults: dict[str, str] = {}
    for name in {name for name, _ in uses}:
        try:
            links[name] = vocabulary.link(name)
        except Refusal as refusal:
            faults[name] = str(refusal).rstrip(".")
    for name, origin in uses:
        if name in faults:
            writer.refuse(origin, "target", name, faults[name])
    return links

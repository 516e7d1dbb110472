"""Targets: an item, a group, or codes joined by "+", as the set of items that each stands for."""

from dataclasses import dataclass

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, fetch, grouped
from mpstore.errors import Refusal
from mpstore.records import items
from mpstore.records.item_names import USUAL_NAMES
from mpstore.records.names import name_key, suggestion


@dataclass(frozen=True)
class Target:
    name: str
    # "total" and "macro" take whatever a survey looked for; "members" needs all of `codes`.
    rule: str
    codes: frozenset[str]
    group_id: int | None = None
    # What a single item is, where the store knows.
    description: str | None = None

    @property
    def meaning(self) -> tuple[str, frozenset[str]]:
        """The same for two names of one thing, such as fhp and G96+G144."""
        return self.rule, self.codes


class Vocabulary:
    """A store's items and groups."""

    def __init__(self, connection: sa.Connection) -> None:
        self.items: dict[int, Row] = {
            row["id"]: row for row in fetch(connection, schema.items.select())
        }
        self.item_ids: dict[str, int] = {row["code"]: key for key, row in self.items.items()}
        members = grouped(fetch(connection, schema.group_members.select()), "group_id")
        groups = fetch(connection, schema.item_groups.select().order_by(schema.item_groups.c.id))
        self.groups: dict[int, Target] = {
            row["id"]: Target(
                row["name"],
                row["rule"],
                _each_once({self.code(member["item_id"]) for member in members.get(row["id"], ())}),
                row["id"],
            )
            for row in groups
        }

    def code(self, item_id: int) -> str:
        return str(self.items[item_id]["code"])

    def item(self, code: str, name: str | None = None) -> Target:
        stated = self.items[self.item_ids[code]]["name"] if code in self.item_ids else None
        description = stated or USUAL_NAMES.get(code)
        return Target(name or code, "members", frozenset([code]), description=description)

    def each_item(self) -> list[Target]:
        return [self.item(code) for code in sorted(self.item_ids, key=items.code_order)]

    def of_record(self, row: Row) -> Target:
        """The target of a tally or of a found-or-not record."""
        if row["group_id"] is not None:
            return self.groups[row["group_id"]]
        return self.item(self.code(row["item_id"]))

    def target(self, text: str) -> Target:
        """What a user's word stands for. A group keeps its own spelling; the rest keep theirs."""
        key = name_key(text)
        for group in self.groups.values():
            if name_key(group.name) == key:
                return group
        if code := self._code_of(text):
            return self.item(code, None if name_key(code) == key else text.strip())
        words = [word for word in text.replace(",", "+").split("+") if word.strip()]
        if len(words) < 2:
            raise self.unknown(text)
        parts = [self.target(word) for word in words]
        if any(part.rule != "members" for part in parts):
            raise Refusal(f'"{text}": total and macro cannot be added to other items.')
        codes = _each_once(set().union(*(part.codes for part in parts)))
        return Target(text.strip(), "members", codes)

    def link(self, text: str) -> tuple[int | None, int | None]:
        """The group id or the item id under which a record of this target is stored."""
        target = self.target(text)
        if target.group_id is not None:
            return target.group_id, None
        if len(target.codes) == 1 and (item_id := self.item_ids.get(next(iter(target.codes)))):
            return None, item_id
        for group in self.groups.values():
            if group.meaning == target.meaning:
                return group.group_id, None
        raise Refusal("Name this set of items first, with `mpstore group add`.")

    def unknown(self, text: str) -> Refusal:
        names = [*self.item_ids, *(group.name for group in self.groups.values())]
        names += [row["name"] for row in self.items.values() if row["name"]]
        otherwise = (
            "Items are G, J or OSPAR codes, such as G27; add others with `mpstore import items`,"
            " and groups with `mpstore group add`."
        )
        return Refusal(f'There is no item or group "{text}". {suggestion(text, names, otherwise)}')

    def _code_of(self, text: str) -> str | None:
        code = items.listed_code(text)
        if code:
            return code if code in self.item_ids or items.is_published(code) else None
        key = name_key(text)
        rows = self.items.values()
        matches = [row for row in rows if row["key"] == key] or [
            row for row in rows if row["name"] and name_key(row["name"]) == key
        ]
        return str(matches[0]["code"]) if len(matches) == 1 else None


def _each_once(codes: set[str]) -> frozenset[str]:
    """A sub-item is never added to the parent that holds it."""
    return frozenset(code for code in codes if items.PARENTS.get(code) not in codes)

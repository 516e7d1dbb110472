"""Targets: an item, a group, or codes joined by "+", as the set of items that each stands for."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, fetch, grouped
from mpstore.errors import Refusal
from mpstore.records import items
from mpstore.records.catalogue import (
    ENTRIES,
    MATERIALS,
    PARENTS,
    Entry,
    Meaning,
    catalogue,
    entry_of,
)
from mpstore.records.names import name_key, suggestion

MATERIAL_GROUPS = tuple("other-material" if name == "other" else name for name in MATERIALS)
_GROUP_OF = frozendict(zip(MATERIALS, MATERIAL_GROUPS, strict=True))
# By key. They are worked out from the catalogue, and have no row among the users' groups.
BUILT_IN = frozendict(
    {name_key(name): name for name in ("single-use", "fishery", *MATERIAL_GROUPS)}
)


@dataclass(frozen=True)
class Target:
    name: str
    # "members" needs all of `codes`. Any other is a built-in group, which takes whatever of its
    # items a survey looked for.
    rule: str
    codes: frozenset[str] = frozenset()
    # What the codes mean, in the catalogue's finest ones.
    finest: Meaning = frozenset()
    group_id: int | None = None
    # What a single item is, where the store knows.
    description: str | None = None

    @property
    def meaning(self) -> tuple[str, Meaning]:
        """The same for two names of one thing, such as fhp, G96+G144 and 99+100."""
        return self.rule, self.finest


class Vocabulary:
    """A store's items and groups."""

    def __init__(self, connection: sa.Connection) -> None:
        self.items: dict[int, Row] = {
            row["id"]: row for row in fetch(connection, schema.items.select())
        }
        self.item_ids: dict[str, int] = {row["code"]: key for key, row in self.items.items()}
        self.entry, self.rules_of = cache(self._entry), cache(self._rules_of)
        self.shipped_in = cache(self._shipped_in)
        stated = {row["code"]: row["same_as"] for row in self.items.values() if row["same_as"]}
        self.catalogue = catalogue(frozendict({c: tuple(s.split("+")) for c, s in stated.items()}))
        members = grouped(fetch(connection, schema.group_members.select()), "group_id")
        self.groups: dict[int, Target] = {}
        for row in fetch(connection, schema.item_groups.select().order_by(schema.item_groups.c.id)):
            own = self._members(
                row["name"], {self.code(m["item_id"]) for m in members.get(row["id"], ())}
            )
            self.groups[row["id"]] = replace(own, rule=row["rule"], group_id=row["id"])

    def code(self, item_id: int) -> str:
        return str(self.items[item_id]["code"])

    def _entry(self, code: str) -> Entry:
        return entry_of(code, self.items.get(self.item_ids.get(code, 0), {}))

    def _rules_of(self, code: str) -> set[str]:
        """The built-in groups that add the code's counts. None adds a sub-item to its parent."""
        if not items.in_total(code):
            return set()
        entry = self.entry(code)
        classes = {"macro": entry.macro, "single-use": entry.single_use, "fishery": entry.fishery}
        material = _GROUP_OF[entry.material or "other"]
        return {"total", material, *(rule for rule, holds in classes.items() if holds)}

    def is_in(self, code: str, rule: str) -> bool:
        return rule in self.rules_of(code)

    def _shipped_in(self, rule: str) -> list[str]:
        return [code for code in ENTRIES if rule in self.rules_of(code)]

    @cached_property
    def every_code(self) -> list[str]:
        """The catalogue's and the store's own, in order."""
        return sorted(ENTRIES.keys() | self.item_ids.keys(), key=items.code_order)

    def every_group(self) -> list[Target]:
        """The stored ones, and each built-in one whose name no group or item has taken."""
        built_in = (one for one in map(self.target, BUILT_IN.values()) if one.rule != "members")
        return [*self.groups.values(), *built_in]

    def codes_of(self, group: Target) -> list[str]:
        if group.rule == "members":
            return sorted(group.codes, key=items.code_order)
        return [code for code in self.every_code if self.is_in(code, group.rule)]

    def _members(self, name: str, codes: set[str]) -> Target:
        """A sub-item is never listed beside the parent that holds it."""
        once = frozenset(code for code in codes if PARENTS.get(code) not in codes)
        return Target(name, "members", once, self.catalogue.meaning_of(once))

    def item(self, code: str, name: str | None = None) -> Target:
        return replace(self._members(name or code, {code}), description=self.entry(code).name)

    def each_item(self) -> list[Target]:
        """Once, under its first code. The two that every store starts with come last."""
        first: dict[Meaning, str] = {}
        for row in sorted(
            self.items.values(),
            key=lambda row: (not row["change_id"], items.code_order(row["code"])),
        ):
            first.setdefault(self.catalogue.meaning(row["code"]), row["code"])
        return [self.item(code) for code in sorted(first.values(), key=items.code_order)]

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
        if key in BUILT_IN:
            return Target(BUILT_IN[key], BUILT_IN[key])
        words = [word for word in text.replace(",", "+").split("+") if word.strip()]
        if len(words) < 2:
            raise self.unknown(text)
        parts = [self.target(word) for word in words]
        if built_in := [part.name for part in parts if part.rule != "members"]:
            raise Refusal(
                f'"{text}": {built_in[0]} is built in, and cannot be added to other items.'
            )
        return self._members(text.strip(), set().union(*(part.codes for part in parts)))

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
        names += BUILT_IN.values()
        names += [row["name"] for row in self.items.values() if row["name"]]
        otherwise = (
            "`mpstore items` lists the codes, such as G27; add others with `mpstore import items`,"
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
            row
            for row in rows
            if row["name"] and name_key(row["name"]) == key and key not in BUILT_IN
        ]
        return str(matches[0]["code"]) if len(matches) == 1 else None

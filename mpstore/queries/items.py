"""The catalogue of litter items, as this store has it."""

import sqlalchemy as sa

from mpstore.answers.columns import Answers
from mpstore.answers.litter import CatalogueItem
from mpstore.database.targets import BUILT_IN, Vocabulary
from mpstore.records.catalogue import ENTRIES, Entry
from mpstore.records.items import item_code, list_named, listed_code
from mpstore.records.names import name_key


def items(connection: sa.Connection, word: str | None = None) -> Answers[CatalogueItem]:
    """Each item's name, material and classes, and its codes in the other lists.

    The word is a code, a list, a built-in group, or a part of a name.
    """
    vocabulary = Vocabulary(connection)

    def is_meant(entry: Entry, word: str) -> bool:
        key = name_key(word)
        if listed_code(word):
            return entry.code == item_code(word)
        if rule := BUILT_IN.get(key):
            return vocabulary.is_in(entry.code, rule)
        shipped = ENTRIES.get(entry.code, entry).name
        names = (entry.code, entry.name or "", shipped or "")
        is_list = list_named(word) or key == name_key(entry.list)
        return key == name_key(entry.list) if is_list else any(key in name_key(n) for n in names)

    rows = Answers(CatalogueItem)
    for code in vocabulary.every_code:
        entry = vocabulary.entry(code)
        if word is None or is_meant(entry, word):
            same_as = ", ".join(map("+".join, vocabulary.catalogue.equivalents(code))) or None
            classes = (
                entry.material,
                entry.single_use,
                entry.fishery,
                vocabulary.is_in(code, "macro"),
            )
            part_of = "+".join(entry.part_of) or None
            rows.append(CatalogueItem(code, entry.list, entry.name, *classes, same_as, part_of))
    return rows

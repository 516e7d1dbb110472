"""The catalogue and the groups as this store has them, written out for the views."""

import sqlalchemy as sa

from mpstore.database import stored
from mpstore.database.rows import Row
from mpstore.database.targets import Vocabulary


def item_listing(vocabulary: Vocabulary) -> dict[sa.Table, list[Row]]:
    names = stored.known_items.c.keys()
    entries = map(vocabulary.entry, vocabulary.every_code)
    return {
        stored.known_items: [{name: getattr(entry, name) for name in names} for entry in entries],
        stored.group_codes: [
            {"target": group.name, "code": code}
            for group in vocabulary.every_group()
            for code in vocabulary.codes_of(group)
        ],
    }

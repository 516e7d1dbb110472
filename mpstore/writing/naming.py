"""What the names in a record stand for now, after renames, merges and moves."""

from collections.abc import Hashable, Iterable

import sqlalchemy as sa

from mpstore.database import lookup
from mpstore.records import kinds
from mpstore.records.names import name_key
from mpstore.records.record import Kind, Values

# The kinds that other records name, each with the field that does.
NAMED = frozendict({kinds.SITE: "site", kinds.CAMPAIGN: "campaign", kinds.QUADRANT: "quadrant"})


class Naming:
    """An alias stands for its site. A sheet's old name for a record stands for that record."""

    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._asked: set[str] = set()
        self._now: dict[Kind, dict[Hashable, Values]] = {kind: {} for kind in NAMED}

    def look_up(self, records: Iterable[Values]) -> None:
        """Find which of these records' sites are aliases."""
        keys = {name_key(values["site"]) for values in records if "site" in values} - self._asked
        self._asked |= keys
        for key, site in lookup.sites_by_key(self._connection, keys).items():
            if site["key"] != key:
                self._now[kinds.SITE].setdefault((key,), {"site": site["name"]})

    def learn(self, kind: Kind, said: Values, stored: Values) -> None:
        if (key := kind.key_of(self.current(kind, said))) != kind.key_of(stored):
            self._now[kind][key] = {name: stored[name] for name in kind.key}

    def current(self, kind: Kind, values: Values) -> Values:
        for named, now in self._now.items():
            if now and NAMED[named] in values and (named is not kind or kind is kinds.SITE):
                values = values | now.get(named.key_of(values), {})
        return values

    def site_key(self, values: Values) -> str:
        return name_key(self.current(kinds.SITE, values)["site"])

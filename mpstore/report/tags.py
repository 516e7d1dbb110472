"""The tags of a report's quadrats, and which of them name parts of a beach."""

import json
import re
from collections.abc import Hashable, Sequence

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.posteriors.visits import Visit
from mpstore.queries.labels import values_of
from mpstore.records.conditions import value_key
from mpstore.records.kinds import QUADRANT
from mpstore.records.words import value_in_words

# A tag with more values names samples rather than sorts them.
MOST_VALUES = 12
_OF_A_BEACH = re.compile(r"(?<![a-z])(?:zon[ae]|posi[ct]i|habitat|strat(?:um|a)|shore|tide.?line)")


class Tags:
    def __init__(self, connection: sa.Connection, visits: Sequence[Visit]) -> None:
        ids = [sample.id for visit in visits for sample in visit.counted]
        of_quadrants = _names(connection, schema.quadrants)
        # By name, and then by quadrant id. A value's first spelling stands for the others.
        self.values: dict[str, dict[int, str]] = {}
        for name in sorted(of_quadrants | _names(connection, schema.sites)):
            stored, spelling = values_of(connection, QUADRANT, name), dict[Hashable, str]()
            own = {
                n: spelling.setdefault(value_key(stored[n]), value_in_words(stored[n]))
                for n in ids
                if n in stored
            }
            if 0 < len(spelling) <= MOST_VALUES:
                self.values[name] = own
        # Those that say so by their names. Others, such as an observer, may vary just as much.
        self.zones = [n for n in self.values if n in of_quadrants and _OF_A_BEACH.search(n)]

    def parts(self, visit: Visit) -> dict[str, set[str | None]]:
        """The zones that it sampled, by tag. None stands for quadrats without that tag."""
        return {name: {self.values[name].get(q.id) for q in visit.counted} for name in self.zones}

    def only(self, visit: Visit) -> str:
        """As in "zone dune", if it sampled nothing else."""
        lone = ((name, own.pop()) for name, own in self.parts(visit).items() if len(own) == 1)
        return ", ".join(f"{name} {value}" for name, value in lone if value)


def _names(connection: sa.Connection, table: sa.Table) -> set[str]:
    texts = connection.scalars(sa.select(table.c.tags).where(table.c.tags.is_not(None)).distinct())
    return {name for text in texts for name in json.loads(text)}

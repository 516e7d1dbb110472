"""OSPAR's survey form from before 2010, which had a few broad codes where there are now more."""

import datetime as dt

from mpstore.records.catalogue import ENTRIES, RETIRED, SUB_ITEMS

CHANGED_ON = dt.date(2010, 1, 1)
RETIRED_CODES = frozenset(entry.code for entry in ENTRIES.values() if entry.role == RETIRED)
# Each is a set of today's codes that the old form could not tell apart, with its codes for them.
MERGED = frozendict(
    {
        successors: [code for code in RETIRED_CODES if ENTRIES[code].part_of == successors]
        for code in sorted(RETIRED_CODES)
        if (successors := ENTRIES[code].part_of)
    }
)
SUCCESSORS = frozenset(code for successors in MERGED for code in successors)
# Their zeros on the old form mean "not on the form". 112 to 121 were all added in 2010.
NOT_ON_IT = frozenset(
    {
        *SUCCESSORS,
        *(part for code in SUCCESSORS for part in SUB_ITEMS.get(code, ())),
        *map(str, range(112, 122)),
    }
)

"""Saying how many surveys an answer left out, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mpstore.analysis.types import Bools
from mpstore.database.targets import Target
from mpstore.posteriors.surveys import Surveys, in_words
from mpstore.queries.scope import Area
from mpstore.records.words import counted

# More targets than this would bury the answer under remarks.
_MOST_TARGETS = 12


class LeftOut:
    """Over a whole answer, as a place whose surveys were all left out has no row to say so."""

    def __init__(self, targets: Sequence[Target], *, per_100m: bool = True) -> None:
        self._per_100m = per_100m
        self._targets = targets if len(targets) <= _MOST_TARGETS else ()
        self._reasons: list[Counter[str]] = [Counter() for _ in self._targets]
        self._seen: set[int] = set()

    def add(self, surveys: Surveys, areas: Sequence[Area], looked: Bools) -> None:
        shown = {site for area in areas for site in area.sites}
        fresh = [
            n
            for n, (row, site) in enumerate(zip(surveys.rows, surveys.site.tolist(), strict=True))
            if site in shown and row["id"] not in self._seen
        ]
        self._seen.update(surveys.rows[n]["id"] for n in fresh)
        for column, reasons in enumerate(self._reasons if fresh else ()):
            reasons += surveys.left_out(fresh, looked[:, column], per_100m=self._per_100m)

    def remarks(self) -> Iterator[str]:
        targets: dict[str, list[str]] = {}
        for target, reasons in zip(self._targets, self._reasons, strict=True):
            number, why = in_words(reasons)
            if number:
                words = f"{number:,} of {counted(len(self._seen), 'survey')} left out: {why}."
                targets.setdefault(words, []).append(target.name)
        return (f"{', '.join(names)}: {words}" for words, names in targets.items())

"""Answers of any kind as named estimates, for ranking, mapping and putting into words."""

from collections.abc import Sequence
from typing import NamedTuple

from mpstore.answers.litter import Encounter, Litter, OfTarget
from mpstore.answers.microplastics import Abundance
from mpstore.answers.parts import Estimate, grouped_by
from mpstore.pictures.naming import short_names, visit_names
from mpstore.records.measures import unlike_methods


class Bar(NamedTuple):
    name: str
    estimate: Estimate
    found: bool = True
    surveyed: bool = True

    @property
    def amount(self) -> float:
        """0 where nothing was found, as the estimate is then mostly the prior's."""
        return self.estimate.point if self.found else 0


def abundance_bars(rows: Sequence[Abundance]) -> list[Bar]:
    names = visit_names(rows)
    return [Bar(n, row.rate, row.particles > 0) for n, row in zip(names, rows, strict=True)]


def comparable_sets(rows: Sequence[Abundance]) -> list[list[Abundance]]:
    """Those that may be ranked together: in one unit, and by one method."""
    sets: list[list[Abundance]] = []
    for alike in grouped_by(rows, lambda row: row.rates.unit).values():
        by_method = grouped_by(alike, lambda row: (row.mesh_um, row.depth_cm))
        sets += by_method.values() if unlike_methods(alike) else [alike]
    return sets


def method_words(rows: Sequence[Abundance]) -> str:
    """As in " (300 µm mesh, 5 cm deep)", as far as all the rows agree."""
    meshes, depths = {row.mesh_um for row in rows}, {row.depth_cm for row in rows}
    parts = [
        f"{value:g} {words}"
        for values, words in ((meshes, "µm mesh"), (depths, "cm deep"))
        if len(values) == 1 and (value := values.pop())
    ]
    return f" ({', '.join(parts)})" if parts else ""


def litter_bars(rows: Sequence[Litter], *, by_target: bool = False) -> list[Bar]:
    pairs = zip(_names(rows, by_target), rows, strict=True)
    return [Bar(name, row.per_100m, row.items > 0) for name, row in pairs]


def chance_bars(rows: Sequence[Encounter], *, by_target: bool = False) -> list[Bar]:
    pairs = zip(_names(rows, by_target), rows, strict=True)
    return [Bar(name, row.chance, surveyed=row.surveys > 0) for name, row in pairs if row.chance]


def _names(rows: Sequence[OfTarget], by_target: bool) -> list[str]:
    return [row.target for row in rows] if by_target else short_names(rows)

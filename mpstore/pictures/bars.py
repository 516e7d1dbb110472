"""Answers of any kind as named estimates, for ranking, mapping and putting into words."""

from collections.abc import Sequence
from typing import NamedTuple

from mpstore.answers.litter import Encounter, Litter
from mpstore.answers.microplastics import Abundance
from mpstore.answers.parts import Estimate
from mpstore.pictures.naming import short_name, visit_names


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
    return [Bar(n, row.per_m2, row.particles > 0) for n, row in zip(names, rows, strict=True)]


def litter_bars(rows: Sequence[Litter], *, by_target: bool = False) -> list[Bar]:
    return [Bar(_name(row, by_target), row.per_100m, row.items > 0) for row in rows]


def chance_bars(rows: Sequence[Encounter], *, by_target: bool = False) -> list[Bar]:
    return [Bar(_name(r, by_target), r.chance, surveyed=r.surveys > 0) for r in rows if r.chance]


def _name(row: Litter | Encounter, by_target: bool) -> str:
    return row.target if by_target else short_name(row.place)

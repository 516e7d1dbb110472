"""How much a sample is of (an area, a dry mass or a volume), and whether samples are alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from mpstore.errors import some_of


class Measure(NamedTuple):
    # As in --per kg, and in the keys per_kg and corrected_per_kg.
    key: str
    # The quadrant's field.
    field: str
    noun: str
    unit: str

    @property
    def column(self) -> str:
        return f"per_{self.key}"


AREA = Measure("m2", "area_m2", "area", "m²")
MASS = Measure("kg", "dry_mass_kg", "dry mass", "kg")
VOLUME = Measure("l", "volume_l", "volume", "litre")
# An answer is per the first of these that all of its samples have.
MEASURES = frozendict({measure.key: measure for measure in (AREA, MASS, VOLUME)})
MEASURE_FIELDS = frozenset(measure.field for measure in MEASURES.values())
NO_SHARED_MEASURE = "no measure in common"
# Depths are measured in the field, so those within a tenth of each other are the same.
_SAME_DEPTH = 1.1


class Sampled(Protocol):
    @property
    def mesh_um(self) -> float | None: ...
    @property
    def depth_cm(self) -> float | None: ...


def shared_measures(samples: Sequence[object]) -> list[Measure]:
    return [m for m in MEASURES.values() if all(getattr(one, m.field) for one in samples)]


def unlike_methods(samples: Sequence[Sampled]) -> str | None:
    """As in "meshes (63, 1000 µm)". A mesh or a depth that is not stated is like any."""
    meshes = {one.mesh_um for one in samples if one.mesh_um is not None}
    depths = {one.depth_cm for one in samples if one.depth_cm is not None}
    parts = []
    if len(meshes) > 1:
        parts.append(f"meshes ({_listed(meshes)} µm)")
    if depths and max(depths) > _SAME_DEPTH * min(depths) + 1e-9:
        parts.append(f"depths ({_listed(depths)} cm)")
    return " and ".join(parts) or None


def _listed(values: Iterable[float]) -> str:
    return some_of(f"{value:g}" for value in sorted(values))

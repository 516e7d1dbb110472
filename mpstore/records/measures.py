"""How much a sample is of: an area, a dry mass or a volume."""

from typing import NamedTuple


class Measure(NamedTuple):
    # As in --per kg, and in the keys per_kg and corrected_per_kg.
    key: str
    # The quadrant's field.
    field: str
    noun: str
    unit: str


AREA = Measure("m2", "area_m2", "area", "m²")
MASS = Measure("kg", "dry_mass_kg", "dry mass", "kg")
VOLUME = Measure("l", "volume_l", "volume", "litre")
# An answer is per the first of these that all of its samples have.
MEASURES = frozendict({measure.key: measure for measure in (AREA, MASS, VOLUME)})
MEASURE_FIELDS = frozenset(measure.field for measure in MEASURES.values())

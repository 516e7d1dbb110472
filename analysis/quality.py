"""What blanks and spiked samples say of a lab's method."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from scipy import special

from mpstore.analysis.composition import JEFFREYS
from mpstore.analysis.types import DEFAULT_LEVEL, Interval, low_middle_high

LEAST_BLANKS = 3
DETECTION_SDS, QUANTIFICATION_SDS = 3, 10


class Limits(NamedTuple):
    """In particles per whole sample."""

    detection: float
    quantification: float


def limits(blanks: Sequence[int]) -> Limits | None:
    """The blanks' mean plus 3, and plus 10, standard deviations. None from too few."""
    if len(blanks) < LEAST_BLANKS:
        return None
    mean, deviation = statistics.fmean(blanks), statistics.stdev(blanks)
    return Limits(mean + DETECTION_SDS * deviation, mean + QUANTIFICATION_SDS * deviation)


class Recovery(NamedTuple):
    """The share of particles that the method finds is Beta(a, b)."""

    a: float
    b: float

    @classmethod
    def of(cls, added: int, recovered: int) -> Recovery:
        return cls(JEFFREYS + recovered, JEFFREYS + added - recovered)

    def interval(self, level: float = DEFAULT_LEVEL) -> Interval:
        return Interval(*special.betaincinv(self.a, self.b, low_middle_high(level)).tolist())

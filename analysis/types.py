"""Types that every model shares."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Bools = NDArray[np.bool_]

DEFAULT_LEVEL = 0.9


class Interval(NamedTuple):
    """A point estimate between the ends of its equal-tailed interval."""

    low: float
    point: float
    high: float


def tails(level: float) -> tuple[float, float]:
    """The probabilities at the two ends of an equal-tailed interval."""
    if not 0 < level < 1:
        raise ValueError(f"the level must lie between 0 and 1, not {level}")
    return (1 - level) / 2, (1 + level) / 2


def low_middle_high(level: float) -> Floats:
    """The probabilities at an interval's ends, with the median's between them."""
    lower, upper = tails(level)
    return np.array([lower, 0.5, upper])

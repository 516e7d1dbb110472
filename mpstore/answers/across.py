"""Answers across sites. Where the records cannot answer, `unanswered` says why."""

from dataclasses import dataclass

from mpstore.answers.parts import Estimate


@dataclass(frozen=True, slots=True)
class Typical:
    """A row for each region or value, which is headed by what was asked, and target or class.

    `estimate` is the typical beach's, and is headed per_m2, per_kg, per_l, per_100m or share. Where
    nothing was found it has only its ends. Nine beaches of ten lie from `beaches_low` to
    `beaches_high`. `mean` is the plain mean of the samples or surveys, with their blanks
    in. `corrected` has the blanks taken off, and then so has the range of the beaches.
    """

    value: str | int | float
    target: str | None
    name: str | None
    sites: int
    samples: int
    length_m: float
    found: int
    unit: str
    mean: float
    estimate: Estimate[float | None] | None
    corrected: Estimate[float | None] | None
    above_blanks: float | None
    beaches_low: float | None
    beaches_high: float | None
    unanswered: str | None


@dataclass(frozen=True, slots=True)
class Contrast:
    """A row for each value: its typical beach ÷ the reference's.

    With a control, that is divided by the control's own ratio. A ratio, or an end of its interval,
    is missing if the records set it no limit.
    """

    by: str
    value: str | int | float
    reference: str | int | float
    target: str | None
    control: str | None
    sites: int
    blank_corrected: bool
    ratio: Estimate[float | None] | None
    probability_lower: float | None
    unanswered: str | None

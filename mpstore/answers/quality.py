"""What a campaign's blanks and spiked samples say of its method."""

from dataclasses import dataclass

from mpstore.answers.parts import Estimate


@dataclass(frozen=True, slots=True)
class Quality:
    """A row for each batch, with its own blanks and spikes, or else the whole campaign's.

    The limits are in particles per sample, and need three blanks. `below_detection` counts the
    quadrants at or under that limit. A row without a batch is for what has none.
    """

    campaign: str
    batch: str | None
    quadrants: int
    blanks: int
    blanks_from: str | None
    blank_mean: float | None
    detection_limit: float | None
    quantification_limit: float | None
    below_detection: int | None
    spikes: int
    recovery: Estimate | None

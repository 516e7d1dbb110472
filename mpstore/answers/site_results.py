"""All that is stored about one site, as `summary SITE` and `log` show it."""

from dataclasses import dataclass

from mpstore.answers.columns import Answers
from mpstore.answers.litter import Encounter, Litter
from mpstore.answers.microplastics import Abundance, PolymerShare, VisitStatus


@dataclass(frozen=True, slots=True)
class SiteResults:
    abundance: Answers[Abundance]
    composition: Answers[PolymerShare]
    progress: Answers[VisitStatus]
    litter: Answers[Litter]
    encounter: Answers[Encounter]

"""Which samples a microplastics question is about, and whether they can be taken together."""

import datetime as dt
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypedDict

import sqlalchemy as sa

from mpstore.database import schema, views
from mpstore.errors import Refusal, some_of
from mpstore.queries.places import at_places, checked_choice
from mpstore.records import kinds
from mpstore.records.conditions import Where, conditions
from mpstore.records.measures import MEASURES, NO_SHARED_MEASURE, Measure, Sampled, unlike_methods
lazy from mpstore.posteriors.visits import Visit, visit_batches
lazy from mpstore.queries.labels import chosen

CHOOSE_OR_INSIST = (
    "Choose some with --where mesh_um=VALUE or --where depth_cm=VALUE, or insist with"
    " --allow-mixed."
)
_MEASURE_OR_CHOOSE = "Give each the same one, or choose those with one, as in --where dry_mass_kg!="


class SampleFilters(TypedDict, total=False):
    campaign: str | None
    region: str | None
    where: Where | None
    allow_mixed: bool


class Asked(NamedTuple):
    site: str | None = None
    campaign: str | None = None
    region: str | None = None
    where: Where | None = None
    allow_mixed: bool = False
    # The first and the last day. A quadrant without a date is in no period.
    period: tuple[dt.date, dt.date] | None = None

    @property
    def is_stored(self) -> bool:
        """Whether the stored posteriors are of these very samples."""
        return not (self.where or self.allow_mixed or self.period)

    def narrow(self, connection: sa.Connection, query: views.Query) -> views.Query:
        return at_places(connection, query, self.site, self.region, self.campaign)


def batches_asked(connection: sa.Connection, asked: Asked) -> Iterator[list[Visit]]:
    """The visits in the order that they began, each with only the quadrants that are meant."""
    query = sa.select(schema.visits.c.id).select_from(views.NAMED_VISITS)
    ids = connection.scalars(asked.narrow(connection, query)).all()
    kept = None
    if wanted := conditions(asked.where):
        [kept] = chosen(
            connection, [kinds.QUADRANT], wanted, partial(asked.narrow, connection)
        ).values()
    if asked.period:
        within = schema.quadrants.c.date.between(*asked.period)
        dated = frozenset(connection.scalars(sa.select(schema.quadrants.c.id).where(within)))
        kept = dated if kept is None else kept & dated
    for visits in visit_batches(connection, ids):
        for visit in visits if asked.allow_mixed else ():
            visit.campaign["allow_mixed"] = True
        if kept is not None:
            visits = [part for visit in visits if (part := visit.only(kept)).quadrants]
        yield visits


def visits_asked(connection: sa.Connection, asked: Asked) -> list[Visit]:
    return [visit for some in batches_asked(connection, asked) for visit in some]


def counted_visits(connection: sa.Connection, asked: Asked) -> list[Visit]:
    return [visit for some in batches_asked(connection, asked) for visit in some if visit.counted]


def require_one_method(samples: Sequence[Sampled], which: str = "These samples") -> None:
    if unlike := unlike_methods(samples):
        raise Refusal(f"{which} have different {unlike}. {CHOOSE_OR_INSIST}")


def require_pooled(visits: Sequence[Visit]) -> None:
    refuse_unpooled([(str(visit), visit.not_pooled) for visit in visits if visit.not_pooled])


def refuse_unpooled(reasons: Sequence[tuple[str, str]]) -> None:
    """Each is a visit, and how its samples differ."""
    if reasons:
        found = some_of(
            (f"at {visit} have {reason}" for visit, reason in reasons), 5, ", and those "
        )
        advice = _MEASURE_OR_CHOOSE if reasons[0][1] == NO_SHARED_MEASURE else CHOOSE_OR_INSIST
        raise Refusal(f"The samples {found}, so they are not pooled. {advice}")


def measure_of(visits: Sequence[Visit], per: str | None) -> Measure:
    """The one asked for, or else the first that all the samples have."""
    checked_choice("--per", per, None, *MEASURES)
    for measure in [MEASURES[per]] if per else MEASURES.values():
        if all(measure in visit.measures for visit in visits):
            return measure
    if per is None:
        own = {visit.measures[0]: visit for visit in visits}
        which = ", and ".join(f"{visit} by {measure.noun}" for measure, visit in own.items())
        raise Refusal(
            f"These samples have no measure in common: {which}. Choose some with --campaign or"
            " --where."
        )
    lacking = [
        f"{quadrant.label} at {visit}"
        for visit in visits
        for quadrant in visit.counted
        if not getattr(quadrant, measure.field)
    ]
    raise Refusal(
        f"There is no {measure.noun} for {some_of(lacking, 5, '; ')}, so there is no figure per"
        f" {measure.unit}. To leave out those without one, add --where {measure.field}!="
    )

"""Abundance and polymer shares that are not stored, as the columns that their views have."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from mpstore.analysis.abundance import RatePosterior
from mpstore.analysis.confirmed import confirmed_intervals
from mpstore.answers.columns import Columns
from mpstore.answers.parts import grouped_by
from mpstore.database import schema, views
from mpstore.database.rows import Row
from mpstore.errors import Refusal
from mpstore.planning.settings import MODELS
from mpstore.posteriors import abundance
from mpstore.posteriors.composition import composition_rows
from mpstore.posteriors.visits import Visit
from mpstore.queries.quality import controls, recovery_of
from mpstore.queries.samples import Asked, counted_visits, measure_of, require_pooled
from mpstore.records.measures import MEASURES, Measure
lazy from mpstore.posteriors.learned_rates import learned_rates


def abundance_columns(
    connection: sa.Connection,
    visits: Sequence[Visit],
    model: str | None,
    level: float,
    per: str | None,
    recovery: bool,
    fitted: abundance.Fitting = abundance.raw_rates,
) -> Columns:
    require_pooled(visits)
    # Rows that are only listed need no unit in common.
    is_shared = any(all(m in visit.measures for visit in visits) for m in MEASURES.values())
    unit = measure_of(visits, per) if per or recovery or is_shared else None
    rows: list[Row] = []
    for name in MODELS:
        alike = [visit for visit in visits if (model or visit.model) == name]
        rows += abundance.abundance_rows(alike, level, [name], unit, fitted)
    names = views.site_abundance().selected_columns.keys()
    if unit and recovery:
        adjusted = _over_recovery(connection, visits, model, level, unit)
        rows = [row | adjusted[row["visit_id"]] for row in rows]
        names = [*names, *abundance.interval_columns("adjusted", None)]
    return as_columns(named(rows, visits), names)


class Learned:
    """Each visit leans on the others of its campaign that were sampled in the same way."""

    def __init__(self, connection: sa.Connection, asked: Asked) -> None:
        self._connection, self._asked = connection, asked._replace(site=None, region=None)
        self._campaigns: dict[str, list[Visit]] = {}
        self.remarks: set[str] = set()

    def __call__(
        self, visits: Sequence[Visit], _model: str, measure: Measure
    ) -> list[RatePosterior]:
        found: dict[int, RatePosterior] = {}
        for (name, _), own in grouped_by(visits, _kinship).items():
            if name not in self._campaigns:
                asked = self._asked._replace(campaign=name)
                self._campaigns[name] = counted_visits(self._connection, asked)
            sites = {
                visit.id: abundance.samples_of(visit, measure)
                for visit in self._campaigns[name]
                if measure in visit.measures and _kinship(visit) == _kinship(own[0])
            }
            ids = [visit.id for visit in own]
            found.update(zip(ids, learned_rates(sites, ids, self.remarks), strict=True))
        return [found[visit.id] for visit in visits]


def _kinship(visit: Visit) -> tuple[str, object]:
    """Its campaign and its meshes. Sites with other meshes say nothing of it."""
    meshes = frozenset(quadrant.mesh_um for quadrant in visit.counted)
    return visit.campaign["name"], None if visit.campaign["allow_mixed"] else meshes


def _over_recovery(
    connection: sa.Connection,
    visits: Sequence[Visit],
    model: str | None,
    level: float,
    unit: Measure,
) -> dict[int, Row]:
    """By visit id: its rate, less any blanks, ÷ the share that its spiked samples recovered."""
    spikes, rates = controls(connection, schema.spikes), abundance.best_rates(visits, model, unit)
    found = []
    for visit in visits:
        if (own := spikes.get(visit.campaign["id"])) is None:
            raise Refusal(
                f"{visit.campaign['name']} has no spiked sample, so its recovery is not known."
                " Use `mpstore log spike`."
            )
        found.append(recovery_of(own.of(quadrant.batch for quadrant in visit.counted)))
    a, b = [one.a for one in found], [one.b for one in found]
    intervals = confirmed_intervals([rates[visit.id] for visit in visits], a, b, level, divide=True)
    return {
        visit.id: abundance.interval_columns("adjusted", interval)
        for visit, interval in zip(visits, intervals, strict=True)
    }


def composition_columns(batches: Iterable[list[Visit]], model: str | None, level: float) -> Columns:
    rows: list[Row] = []
    for visits in batches:
        require_pooled([visit for visit in visits if visit.identified and visit.is_mixed])
        rows += named(composition_rows(visits, level, model), visits)
    return as_columns(rows, views.site_composition().selected_columns.keys())


def named(rows: Sequence[Row], visits: Sequence[Visit]) -> list[Row]:
    """Each row with its visit's site, campaign and position."""
    places = {visit.id: visit.row | {"campaign": visit.campaign["name"]} for visit in visits}
    return [places[row["visit_id"]] | row for row in rows]


def as_columns(rows: Sequence[Row], names: Sequence[str]) -> Columns:
    """In the order of the campaigns, as the stored rows are fetched."""
    ordered = sorted(rows, key=lambda row: row["campaign_id"])
    return {name: [row.get(name) for row in ordered] for name in names}

"""The shares and the abundances of polymers, shapes, colours and size classes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Unpack

import sqlalchemy as sa

from mpstore.analysis.abundance import RatePosterior, Samples
from mpstore.analysis.blanks import above_blanks
from mpstore.analysis.composition import JEFFREYS, Shares
from mpstore.analysis.confirmed import confirmed_intervals
from mpstore.analysis.types import DEFAULT_LEVEL, Interval
from mpstore.answers.columns import POSITION, Answers, Columns
from mpstore.answers.comparisons import ClassAbundance
from mpstore.database import schema, views
from mpstore.database.rows import Row, among
from mpstore.errors import Refusal
from mpstore.planning.settings import MODELS
from mpstore.posteriors import abundance
from mpstore.posteriors.abundance import estimate_of
from mpstore.posteriors.classes import Classes, load_classes
from mpstore.posteriors.composition import share_rows, shares_of
from mpstore.posteriors.visits import Sample, Visit
from mpstore.queries.places import checked_choice, checked_level, in_name_order
from mpstore.queries.recomputed import as_columns, named
from mpstore.queries.samples import (
    Asked,
    SampleFilters,
    batches_asked,
    counted_visits,
    measure_of,
    require_one_method,
    require_pooled,
)
from mpstore.records.appearance import CLASS_KINDS
from mpstore.records.kinds import checked
from mpstore.records.measures import Measure


def checked_edges(kind: str, sizes: Iterable[float]) -> list[float]:
    edges = sorted({checked("size_mm", size) for size in sizes})
    if edges and kind != "size":
        raise Refusal("--sizes gives the edges of size classes, so it is only for sizes.")
    return edges


def class_columns(
    connection: sa.Connection,
    asked: Asked,
    kind: str,
    edges: Sequence[float],
    model: str | None,
    level: float,
) -> Columns:
    """The shares of shapes, colours or size classes, in the columns that polymers have."""
    rows: list[Row] = []
    for visits in batches_asked(connection, asked):
        found = load_classes(connection, visits, kind, edges)
        require_pooled([one.visit for one in found if one.visit.is_mixed])
        for one in found:
            shares = one.shares(model or one.visit.model)
            own = share_rows(one.visit, one.totals, shares, one.weighted, level)
            rows += named(own, [one.visit])
    return as_columns(rows, views.site_composition().selected_columns.keys())


def measured_sizes(connection: sa.Connection, batches: Iterable[list[Visit]]) -> Counter[float]:
    """How many particles have each size, in mm."""
    sizes: Counter[float] = Counter()
    own = schema.identifications.c
    sampled: list[Sample] = []
    for visits in batches:
        kept = {q.id: q for visit in visits for q in visit.quadrants}
        whole = {visit.id for visit in visits if not visit.is_part}
        query = sa.select(own.visit_id, own.quadrant_id, own.size_mm, own["count"]).where(
            among(own.visit_id, (visit.id for visit in visits)), own.size_mm.is_not(None)
        )
        rows = [row for row in connection.execute(query) if row[0] in whole or row[1] in kept]
        for _, _, size, count in rows:
            sizes[size] += count
        measured = {row[0] for row in rows}
        sampled += (
            q
            for v in visits
            if v.id in measured and not v.campaign["allow_mixed"]
            for q in v.quadrants
        )
    require_one_method(sampled)
    return sizes


def abundance_by(
    connection: sa.Connection,
    by: str,
    site: str | None = None,
    *,
    per: str | None = None,
    sizes: Iterable[float] = (),
    model: str | None = None,
    level: float = DEFAULT_LEVEL,
    **filters: Unpack[SampleFilters],
) -> Answers[ClassAbundance]:
    """The abundance of each "polymer", "shape", "colour" or "size" class.

    Polymers are corrected for blanks where there are any. Classes are not: a blank has none.
    """
    checked_choice("--by", by, "polymer", *CLASS_KINDS)
    checked_choice("--model", model, None, *MODELS)
    checked_level(level)
    edges, visits = checked_edges(by, sizes), counted_visits(connection, Asked(site, **filters))
    if by == "polymer":
        visits = [visit for visit in visits if visit.identified]
    else:
        classes = load_classes(connection, visits, by, edges)
        visits = [one.visit for one in classes]
    require_pooled(visits)
    measure = measure_of(visits, per)
    without, headings = [POSITION], {"label": by, "rate": measure.column}
    if by == "polymer":
        rows = _by_polymer(visits, model, level, measure)
        without.append("quadrants")
        headings["particles"] = "identified"
    else:
        rows = _by_class(classes, model, level, measure)
        without += ["above_blanks", "unidentified_part"]
    return Answers(ClassAbundance, in_name_order(rows), without=without, headings=headings)


def _by_polymer(
    visits: list[Visit], model: str | None, level: float, measure: Measure
) -> Iterator[ClassAbundance]:
    rates = abundance.best_rates(visits, model, measure)
    parts = _parts(rates, shares_of(visits, model), level)
    for visit in visits:
        assert visit.weighted  # it has identified particles
        rate, naming = rates[visit.id], (visit.place, visit.campaign["name"], model or visit.model)
        cautions = above_blanks(rate), visit.weighted.unidentified_part
        rows = [
            ClassAbundance(
                *naming,
                polymer,
                len(visit.counted),
                visit.by_category[polymer],
                measure.key,
                estimate_of(interval),
                *cautions,
            )
            for polymer, interval in zip(visit.categories, parts[visit.id], strict=True)
        ]
        yield from sorted(rows, key=lambda row: -row.rate.point if row.particles else 0)


def _parts(
    rates: Mapping[int, RatePosterior], shares: Mapping[int, Shares], level: float
) -> dict[int, list[Interval]]:
    """By visit id, its rate × each share. A class not seen has the least limit that shares have."""
    betas = {
        key: [
            ((key, a, b), (key, JEFFREYS, n + JEFFREYS))
            for a, b, n in zip(one.a, one.b, one.effective, strict=True)
        ]
        for key, one in shares.items()
    }
    wanted = dict.fromkeys(beta for pairs in betas.values() for pair in pairs for beta in pair)
    keys, a, b = zip(*wanted, strict=True) if wanted else ((), (), ())
    products = confirmed_intervals([rates[key] for key in keys], a, b, level)
    known = dict(zip(wanted, products, strict=True))
    parts: dict[int, list[Interval]] = {key: [] for key in shares}
    for key, pairs in betas.items():
        for (own, unseen), seen in zip(pairs, shares[key].seen, strict=True):
            low, point, high = known[own]
            high = max(high, known[unseen].high) if seen < 1 else high
            parts[key].append(Interval(low if seen else 0.0, point, high))
    return parts


def _by_class(
    found: list[Classes], model: str | None, level: float, measure: Measure
) -> Iterator[ClassAbundance]:
    """Whole lists give each class counts of its own. From a part, it is the rate × its share."""
    partial = [one for one in found if not one.is_complete]
    rates = abundance.best_rates([one.visit for one in partial], model, measure, corrected=False)
    shares = {one.visit.id: one.shares(model or one.visit.model) for one in partial}
    parts = _parts(rates, shares, level)
    for one in found:
        visit, used = one.visit, one.visit.counted
        name = model or visit.model
        if (intervals := parts.get(visit.id)) is None:
            counts: Counter[tuple[int | None, str]] = Counter()
            for quadrant_id, _, label, particles in one.tallies:
                counts[quadrant_id, label] += particles
            exposures = [quadrant.exposure(measure) for quadrant in used]
            samples = [Samples([counts[q.id, c] for q in used], exposures) for c in one.totals]
            intervals = [rate.interval(level) for rate in abundance.fit(samples, name)]
        for (label, particles), interval in zip(one.totals.items(), intervals, strict=False):
            figures = len(used), particles, measure.key, estimate_of(interval)
            yield ClassAbundance(visit.place, visit.campaign["name"], name, label, *figures)

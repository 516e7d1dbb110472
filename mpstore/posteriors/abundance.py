"""A visit's particles per m², per kg and per litre, under each model."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from mpstore.analysis import abundance
from mpstore.analysis.abundance import PatchyPosterior, RatePosterior, Samples
from mpstore.analysis.blanks import blank_posterior, corrected_posteriors
from mpstore.analysis.confirmed import confirmed_intervals
from mpstore.analysis.types import DEFAULT_LEVEL, Interval
from mpstore.answers.parts import Estimate
from mpstore.database import stored
from mpstore.database.rows import Row
from mpstore.planning.settings import MODELS
from mpstore.posteriors.composition import plastic_shares
from mpstore.posteriors.visits import Sample, Visit
from mpstore.records.measures import AREA, MEASURES, Measure

_EMPTY_ROW: Row = dict.fromkeys(stored.abundance.c.keys())

type Fitting = Callable[[Sequence[Visit], str, Measure], Sequence[RatePosterior]]


def samples_of(visit: Visit, measure: Measure) -> Samples:
    """The counted quadrants, each with the amount that its count stands for."""
    return visit.samples[measure]


def gamma_prior(visit: Visit, measure: Measure = AREA) -> dict[str, float]:
    """The poisson model's prior, as far as the campaign states it. It is stated per m²."""
    stated = {"shape": visit.campaign["gamma_shape"], "rate": visit.campaign["gamma_rate"]}
    return {name: v for name, v in stated.items() if v is not None and measure is AREA}


def fit(
    samples: Sequence[Samples], model: str, priors: Sequence[dict[str, float]] | None = None
) -> Sequence[RatePosterior]:
    if model == "patchy":
        return abundance.patchy_posteriors(samples)
    stated = priors or [{}] * len(samples)
    return [abundance.poisson_posterior(one, **p) for one, p in zip(samples, stated, strict=True)]


def raw_rates(visits: Sequence[Visit], model: str, measure: Measure) -> list[RatePosterior]:
    """For visits that have counted quadrants, all with this measure."""
    priors = [gamma_prior(visit, measure) for visit in visits]
    return list(fit([samples_of(visit, measure) for visit in visits], model, priors))


def corrected_rates(
    visits: Sequence[Visit], raw: Sequence[RatePosterior]
) -> dict[int, RatePosterior]:
    """By visit id, for those that have blanks. The poisson model has no correction."""
    by_blanks: dict[tuple[int, ...], list[tuple[Visit, PatchyPosterior]]] = {}
    for visit, rate in zip(visits, raw, strict=True):
        if visit.blanks and isinstance(rate, PatchyPosterior):
            by_blanks.setdefault(visit.blanks, []).append((visit, rate))
    corrected: dict[int, RatePosterior] = {}
    for blanks, alike in by_blanks.items():
        wholes = [visit.handled for visit, _ in alike]
        fitted = corrected_posteriors([rate for _, rate in alike], blank_posterior(blanks), wholes)
        corrected.update(zip((visit.id for visit, _ in alike), fitted, strict=True))
    return corrected


def best_rates(
    visits: Sequence[Visit], model: str | None, measure: Measure, *, corrected: bool = True
) -> dict[int, RatePosterior]:
    """By visit id, less its blanks where it can be. Without a model, under each campaign's own."""
    rates: dict[int, RatePosterior] = {}
    for name in MODELS:
        alike = [visit for visit in visits if (model or visit.model) == name]
        raw = raw_rates(alike, name, measure)
        rates.update(zip((visit.id for visit in alike), raw, strict=True))
        rates |= corrected_rates(alike, raw) if corrected else {}
    return rates


def estimate_of(interval: Interval) -> Estimate[Any]:
    """An end that has no limit is None."""
    low, point, high = (float(end) if math.isfinite(end) else None for end in interval)
    return Estimate(point, low, high)


def interval_columns(name: str, interval: Interval | None) -> Row:
    point, low, high = estimate_of(interval) if interval else (None, None, None)
    return {name: point, f"{name}_low": low, f"{name}_high": high}


def abundance_rows(
    visits: Sequence[Visit],
    level: float = DEFAULT_LEVEL,
    models: Sequence[str] = MODELS,
    unit: Measure | None = None,
    fitted: Fitting = raw_rates,
) -> list[Row]:
    """For the visits whose counts can be pooled, in every measure that all their samples have.

    The figures without a unit, such as patchiness, come from the `unit`: by default the first.
    """
    visits = [visit for visit in visits if visit.counted and not visit.not_pooled]
    described = {visit.id: _described(visit, unit or visit.measures[0]) for visit in visits}
    rows = {(key, m): row | {"model": m} for m in models for key, row in described.items()}
    for model in models:
        for measure in MEASURES.values():
            for visit, rates, unitless in _figures(visits, model, measure, level, fitted):
                row = rows[visit.id, model]
                row |= rates | (unitless if row["unit"] == measure.key else {})
    return list(rows.values())


def _described(visit: Visit, unit: Measure) -> Row:
    counted = visit.counted
    return _EMPTY_ROW | {
        "visit_id": visit.id,
        "quadrants": len(counted),
        **{m.field: math.fsum(one.exposures.tolist()) for m, one in visit.samples.items()},
        **({} if visit.unlike else _methods(counted)),
        "particles": visit.particles,
        "unit": unit.key,
        "dispersion_index": abundance.dispersion_index(samples_of(visit, unit)),
        "blanks": len(visit.blanks),
    }


def _methods(samples: Sequence[Sample]) -> Row:
    return {
        name: max((v for one in samples if (v := getattr(one, name)) is not None), default=None)
        for name in ("mesh_um", "depth_cm")
    }


def _figures(
    visits: Sequence[Visit], model: str, measure: Measure, level: float, fitted: Fitting
) -> Iterator[tuple[Visit, Row, Row]]:
    """For each visit that has the measure: its rates in it, and the figures without a unit."""
    visits = [visit for visit in visits if measure in visit.measures]
    raw = fitted(visits, model, measure)
    corrected = corrected_rates(visits, raw)
    best = {visit.id: rate for visit, rate in zip(visits, raw, strict=True)} | corrected
    confirmed: dict[int, Interval] = {}
    if plastic := plastic_shares(visits, model):
        a, b = zip(*plastic.values(), strict=True)
        intervals = confirmed_intervals([best[key] for key in plastic], a, b, level)
        confirmed = dict(zip(plastic, intervals, strict=True))
    for visit, rate in zip(visits, raw, strict=True):
        less = corrected.get(visit.id)
        net = less.interval(level) if less else None
        size = float(rate.patchiness) if isinstance(rate, PatchyPosterior) else None
        rates = (
            interval_columns(measure.column, rate.interval(level))
            | interval_columns(f"corrected_{measure.column}", net)
            | interval_columns(f"confirmed_{measure.column}", confirmed.get(visit.id))
        )
        unitless = {
            "above_blanks": less and less.probability_positive,
            "patchiness": size if len(visit.counted) > 1 else None,
            # Planning uses k from the first quadrant on, when it is too vague to report.
            "planning_patchiness": size,
        }
        yield visit, rates, unitless

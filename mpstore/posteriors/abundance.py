"""A visit's particles per m², under each model."""

import math
from collections.abc import Sequence
from typing import Any

from mpstore.analysis import abundance
from mpstore.analysis.abundance import PatchyPosterior, RatePosterior, Samples
from mpstore.analysis.blanks import blank_posterior, corrected_posteriors
from mpstore.analysis.confirmed import confirmed_intervals
from mpstore.analysis.types import DEFAULT_LEVEL, Interval
from mpstore.answers.parts import Estimate
from mpstore.database.rows import Row
from mpstore.planning.settings import MODELS
from mpstore.posteriors.composition import plastic_share
from mpstore.posteriors.visits import Visit


def samples_of(visit: Visit, counts: Sequence[int] | None = None) -> Samples:
    """The counted quadrants, each with the area that its count stands for."""
    areas = [(quadrant.area_m2 or 0) * quadrant.fraction for quadrant in visit.counted]
    return Samples(visit.counts if counts is None else counts, areas)


def gamma_prior(visit: Visit) -> dict[str, float]:
    """The poisson model's prior, as far as the campaign states it."""
    stated = {"shape": visit.campaign["gamma_shape"], "rate": visit.campaign["gamma_rate"]}
    return {name: value for name, value in stated.items() if value is not None}


def fit(
    samples: Sequence[Samples], model: str, priors: Sequence[dict[str, float]] | None = None
) -> Sequence[RatePosterior]:
    if model == "patchy":
        return abundance.patchy_posteriors(samples)
    stated = priors or [{}] * len(samples)
    return [abundance.poisson_posterior(one, **p) for one, p in zip(samples, stated, strict=True)]


def raw_rates(visits: Sequence[Visit], model: str) -> list[RatePosterior]:
    """For visits that each have a counted quadrant."""
    return list(fit([samples_of(v) for v in visits], model, [gamma_prior(v) for v in visits]))


def corrected_rates(
    visits: Sequence[Visit], raw: Sequence[RatePosterior]
) -> dict[int, RatePosterior]:
    """By visit id, for those whose campaign has blanks. The poisson model has no correction."""
    by_blanks: dict[tuple[int, ...], list[tuple[Visit, PatchyPosterior]]] = {}
    for visit, rate in zip(visits, raw, strict=True):
        if visit.campaign["blanks"] and isinstance(rate, PatchyPosterior):
            by_blanks.setdefault(tuple(visit.campaign["blanks"]), []).append((visit, rate))
    corrected: dict[int, RatePosterior] = {}
    for blanks, alike in by_blanks.items():
        wholes = [math.fsum(quadrant.fraction for quadrant in visit.counted) for visit, _ in alike]
        fitted = corrected_posteriors([rate for _, rate in alike], blank_posterior(blanks), wholes)
        corrected.update(zip((visit.id for visit, _ in alike), fitted, strict=True))
    return corrected


def estimate_of(interval: Interval) -> Estimate[Any]:
    """An end that has no limit is None."""
    low, point, high = (float(end) if math.isfinite(end) else None for end in interval)
    return Estimate(point, low, high)


def interval_columns(name: str, interval: Interval | None) -> Row:
    point, low, high = estimate_of(interval) if interval else (None, None, None)
    return {name: point, f"{name}_low": low, f"{name}_high": high}


def abundance_rows(
    visits: Sequence[Visit], level: float = DEFAULT_LEVEL, models: Sequence[str] = MODELS
) -> list[Row]:
    visits = [visit for visit in visits if visit.counted]
    samples = [samples_of(visit) for visit in visits]
    priors = [gamma_prior(visit) for visit in visits]
    dispersion = [abundance.dispersion_index(one) for one in samples]
    weighed = {
        visit.id: Samples(visit.counts, [(q.dry_mass_kg or 0) * q.fraction for q in visit.counted])
        for visit in visits
        if all(quadrant.dry_mass_kg for quadrant in visit.counted)
    }
    rows = []
    for model in models:
        raw = fit(samples, model, priors)
        per_kg = dict(zip(weighed, fit(list(weighed.values()), model), strict=True))
        adjusted = adjusted_columns(visits, raw, model, level)
        for visit, rate, one, index in zip(visits, raw, samples, dispersion, strict=True):
            key = visit.id
            rows.append(
                {
                    "visit_id": key,
                    "model": model,
                    "quadrants": len(visit.counted),
                    "area_m2": math.fsum(one.exposures),
                    "particles": visit.particles,
                    **interval_columns("per_m2", rate.interval(level)),
                    "patchiness": _patchiness(rate) if len(visit.counted) > 1 else None,
                    "dispersion_index": index,
                    **interval_columns("per_kg", _interval(per_kg.get(key), level)),
                    **adjusted[key],
                    # Planning uses k from the first quadrant on, when it is too vague to report.
                    "planning_patchiness": _patchiness(rate),
                }
            )
    return rows


def adjusted_columns(
    visits: Sequence[Visit],
    raw: Sequence[RatePosterior],
    model: str,
    level: float = DEFAULT_LEVEL,
) -> dict[int, Row]:
    """By visit id: the figures that blanks move."""
    corrected = corrected_rates(visits, raw)
    rates = {visit.id: rate for visit, rate in zip(visits, raw, strict=True)} | corrected
    confirmed: dict[int, Interval] = {}
    if plastic := {v.id: share for v in visits if (share := plastic_share(v, model))}:
        a, b = zip(*plastic.values(), strict=True)
        intervals = confirmed_intervals([rates[key] for key in plastic], a, b, level)
        confirmed = dict(zip(plastic, intervals, strict=True))
    return {
        key: interval_columns("corrected_per_m2", _interval(corrected.get(key), level))
        | {"above_blanks": corrected[key].probability_positive if key in corrected else None}
        | interval_columns("confirmed_per_m2", confirmed.get(key))
        for key in rates
    }


def _interval(rate: RatePosterior | None, level: float) -> Interval | None:
    return None if rate is None else rate.interval(level)


def _patchiness(rate: RatePosterior) -> float | None:
    return float(rate.patchiness) if isinstance(rate, PatchyPosterior) else None

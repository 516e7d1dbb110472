"""How well each prior fits the user's own records."""

import math
from collections.abc import Iterator, Sequence
from typing import Unpack

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import forecasts, prior_checks
from mpstore.analysis.prior_checks import Replication
from mpstore.analysis.types import Floats
from mpstore.answers.columns import Answers
from mpstore.answers.priors import PriorAtPlace, PriorInPool
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.posteriors.pools import NO_REGION_NAME
from mpstore.queries.places import in_name_order
from mpstore.queries.priors import NAMED_PRIORS, Prior, Reading, Reference, readings
from mpstore.queries.scope import Filters, Scope, finite, membership
from mpstore.records.names import several

# Beyond this a Bayes factor overflows, and says no more.
_LARGEST_LOG = 700.0


def priors(
    connection: sa.Connection,
    *targets: str,
    priors: Sequence[str] = (),
    baseline: str = "scaled",
    pool: str | None = None,
    at_least: int = 1,
    by: str | None = None,
    **filters: Unpack[Filters],
) -> Answers[PriorInPool] | Answers[PriorAtPlace]:
    """Compare priors: a row for each pool, target and prior, by default for each group.

    Each has its forecast scores (lower is better), its replicated-total check, and the Bayes factor
    of the baseline over it. With `by` "site" or "region", the rows are each place's Bayes factors.
    """
    scope = Scope(connection, by or "site", filters)
    chosen = scope.targets(targets, False, None)
    compared = _compared(scope, baseline, priors)
    if by or filters.get("site"):
        each = readings(scope, chosen, at_least, pool)
        rows = (row for reading in each for row in _place_rows(reading, chosen, compared))
        return Answers(PriorAtPlace, in_name_order(rows), by=scope.by)
    of_pools = Answers(PriorInPool)
    for name, whole in whole_pools(scope, chosen, at_least, pool):
        of_pools += _pool_rows(name, whole, chosen, compared)
    return of_pools


def _compared(scope: Scope, baseline: str, names: Sequence[str]) -> list[Prior]:
    """The baseline first, then the usual ones and any others."""
    words = (baseline, *NAMED_PRIORS, *several(names))
    return list({prior.name: prior for prior in (Prior.named(scope, w) for w in words)}.values())


def whole_pools(
    scope: Scope, targets: Sequence[Target], at_least: int, pool: str | None
) -> Iterator[tuple[str, Reading]]:
    """Each pool that is referred to and has evidence, by name, with all its sites as places."""
    references = {id(r.reference): r.reference for r in readings(scope, targets, at_least, pool)}
    for reference in references.values():
        if reference.sightings.informed.any():
            sites = reference.pool.sites
            name = pool or (sites[0]["region"] or NO_REGION_NAME).split("/")[0]
            areas = Scope(scope.connection, "site", {}).areas(sites)
            yield name, Reading(areas, reference.pool, reference.sightings, reference)


def _log_marginals(reading: Reading, prior: Prior) -> Floats:
    """Places × targets."""
    reference, own = reading.reference, reading.evidence
    if prior.name == "learned" and reading.inside:
        members = membership(reading.areas, reading.sightings.sites)
        return prior_checks.learned_log_marginal(reference.evidence, members)
    return prior_checks.log_marginal(reference.beta(prior), own.found, own.surveys)


def _bayes_factor(log_factor: float) -> float:
    return math.exp(min(log_factor, _LARGEST_LOG))


def _place_rows(
    reading: Reading, targets: Sequence[Target], compared: Sequence[Prior]
) -> Iterator[PriorAtPlace]:
    evidence = reading.evidence
    if not evidence.surveys.any():
        return
    marginals = [_log_marginals(reading, prior) for prior in compared]
    for n, column in np.argwhere(evidence.surveys).tolist():
        for prior, marginal in zip(compared, marginals, strict=True):
            yield PriorAtPlace(
                reading.areas[n].place,
                targets[column].name,
                targets[column].description,
                prior=prior.name,
                surveys=int(evidence.surveys[n, column]),
                found=int(evidence.found[n, column]),
                baseline=compared[0].name,
                bayes_factor=_bayes_factor(marginals[0][n, column] - marginal[n, column]),
            )


def replications(reading: Reading, prior: Prior) -> list[Replication]:
    """For each target of a whole pool, the total found if all its surveys were repeated."""
    evidence = reading.reference.evidence
    if prior.name == "learned":
        return prior_checks.learned_replicated_total(evidence)
    return prior_checks.replicated_total(reading.posterior(prior), evidence.found, evidence.surveys)


def _forecaster(reference: Reference, prior: Prior) -> forecasts.Prior:
    if prior.campaign_id is not None:
        return np.asarray(reference.sightings.campaign_id == prior.campaign_id)
    for name in ("pooled", "scaled", "learned"):
        if prior.name == name:
            return name
    if prior.stated is None:
        raise Refusal(f"{prior.name} cannot forecast.")
    return prior.stated


def _pool_rows(
    name: str, reading: Reading, targets: Sequence[Target], compared: Sequence[Prior]
) -> Iterator[PriorInPool]:
    seen, evidence = reading.sightings, reading.reference.evidence
    forecasters = {prior.name: _forecaster(reading.reference, prior) for prior in compared}
    scores = prior_checks.forecast_scores(
        seen.site, seen.day, seen.found, seen.surveys, seen.sites, forecasters, seen.is_tally
    )
    marginals = [_log_marginals(reading, prior).sum(axis=0) for prior in compared]
    replicated = [replications(reading, prior) for prior in compared]
    for column in np.flatnonzero(seen.informed).tolist():
        for prior, marginal, replication in zip(compared, marginals, replicated, strict=True):
            score, (fresh, total) = scores[prior.name], replication[column]
            yield PriorInPool(
                pool=name,
                target=targets[column].name,
                prior=prior.name,
                surveys=int(evidence.surveys[:, column].sum()),
                found=int(evidence.found[:, column].sum()),
                forecasts=int(score.surveys[column]),
                log_loss=finite(score.log_loss[column]),
                brier=finite(score.brier[column]),
                baseline=compared[0].name,
                bayes_factor=_bayes_factor(marginals[0][column] - marginal[column]),
                replicated_mean=float(total.mean),
                replicated_variance=float(total.variance),
                replicated_variance_fresh_chance=float(fresh.variance),
                replicated_p_value=float(total.tail_probability),
            )

"""Which terms the mixed model has for some records, with their priors, and its posterior."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from mpstore.analysis._blocks import Column, Design
from mpstore.analysis._clustering import effective_parts
from mpstore.analysis._laplace import Model
from mpstore.analysis._patchy import LOG_RATE_SD, PRIOR_PARTICLES, prior_centres
from mpstore.analysis._variances import integrate
from mpstore.analysis.types import Bools, Floats, Ints


class Term(StrEnum):
    """A random term: one normal effect on the log scale for each of these."""

    SITE = "site"
    SITE_GROUP = "site:group"
    SITE_OCCASION = "site:occasion"
    SITE_GROUP_OCCASION = "site:group:occasion"
    SITE_SLOPE = "site:slope"
    OCCASION = "occasion"
    OCCASION_GROUP = "occasion:group"


# Each term's standard deviation has an exponential prior with this mean. A slope's is per year.
MEAN_SDS = frozendict(
    {
        Term.SITE: 1.5,
        Term.SITE_GROUP: 0.5,
        Term.SITE_OCCASION: 0.5,
        Term.SITE_GROUP_OCCASION: 0.5,
        Term.SITE_SLOPE: 0.1,
        Term.OCCASION: 0.3,
        Term.OCCASION_GROUP: 0.5,
    }
)
# Beaches differ less in what their particles are than in how many they have.
SHARE_SDS = MEAN_SDS | {Term.SITE: 1.0}
GROUP_SD = 10.0
ADJUSTMENT_SD = 3.0


@dataclass(frozen=True)
class Table:
    """A row for each sample. Sites, groups, occasions and seasons are numbered from 0."""

    counts: Floats
    exposures: Floats
    sites: Ints
    groups: Ints
    occasions: Ints
    seasons: Ints | None = None
    """To allow for, beside the groups."""
    times: Floats | None = None
    """In years, for a slope."""
    shares: bool = False
    """Whether the exposures are totals of which the counts are part."""
    groups_are_periods: bool = False

    def none_found(self) -> Bools:
        return np.asarray(np.bincount(self.groups, self.counts) == 0)

    def all_found(self) -> Bools:
        rest = np.bincount(self.groups, self.exposures - self.counts)
        return np.asarray((rest == 0) & self.shares)


@dataclass(frozen=True)
class Posterior:
    """A mixture of normals, one at each node. Each array's first axis is the nodes.

    The fixed effects are each group's log rate (or log odds), and last of all any slope.
    """

    weights: Floats
    means: Floats
    covariances: Floats
    sds: frozendict[Term, Floats]
    sizes: Floats | None
    cell_means: Floats
    cell_variances: Floats
    central_sds: frozendict[Term, float]
    central_size: float | None


def posterior(table: Table) -> Posterior:
    """Raises NotConvergedError."""
    model, terms, log_unit = model_of(table)
    weights, scores, fits = integrate(model, int(table.sites.max()) + 1)
    means = fits.fixed_means.copy()
    means[:, : table.groups.max() + 1] -= log_unit
    middle = (weights @ scores)[None]
    return Posterior(
        weights,
        means,
        fits.fixed_covariances,
        frozendict(zip(terms, model.sds(scores).T, strict=True)),
        None if table.shares else model.sizes(scores)[:, 0],
        fits.cell_means - log_unit,
        fits.cell_variances,
        frozendict(zip(terms, model.sds(middle)[0].tolist(), strict=True)),
        None if table.shares else model.sizes(middle).item(),
    )


def model_of(table: Table) -> tuple[Model, list[Term], float]:
    """The model, its random terms in order, and the log of the exposure that it takes as 1."""
    keys = [table.sites, table.groups, table.occasions]
    keys += [numbered(key) for key in (table.seasons, table.times) if key is not None]
    cells = numbered(*keys)
    # One order for the same records, however they came, so that rounding is the same too.
    order = np.lexsort((table.exposures, table.counts, cells))
    cells, counts, exposures = cells[order], table.counts[order], table.exposures[order]
    firsts = order[np.flatnonzero(np.diff(cells, prepend=-1))]
    sites, groups, occasions = table.sites[firsts], table.groups[firsts], table.occasions[firsts]

    local = _local_terms(sites, groups, occasions, None if table.shares else len(counts))
    shared = _shared_terms(groups, occasions, table.groups_are_periods)
    only = np.zeros_like(sites)
    fixed = [Column(groups)]
    if table.seasons is not None:
        # Centred, so that a group's own effect is for the average of the seasons sampled.
        seasons = np.eye(table.seasons.max() + 1)[table.seasons[firsts]]
        fixed += [Column(only, season - season.mean()) for season in seasons.T]
    if table.times is not None:
        times = table.times[firsts] - table.times[firsts].mean()
        fixed.append(Column(only, times))
        local[Term.SITE_SLOPE] = Column(sites, times)

    if table.shares:
        kept = effective_parts(cells, counts, exposures)
        counts, exposures = counts * kept, exposures * kept
    unit = 1.0 if table.shares else float(exposures.max())
    centres, sds = _group_priors(table, sites[cells], groups[cells], counts, exposures / unit)
    terms, adjustments = [*local, *shared], len(fixed) - 1
    model = Model(
        design=Design(sites, list(local.values()), [*fixed, *shared.values()]),
        cell_of_sample=cells,
        counts=counts,
        log_exposures=np.zeros_like(counts) if table.shares else np.log(exposures / unit),
        rest=exposures - counts if table.shares else None,
        fixed_centres=np.r_[centres, np.zeros(adjustments)],
        fixed_sds=np.r_[sds, np.full(adjustments, ADJUSTMENT_SD)],
        random_terms=np.r_[: len(local), len(local) + len(fixed) : len(terms) + len(fixed)],
        mean_sds=np.array([(SHARE_SDS if table.shares else MEAN_SDS)[term] for term in terms]),
    )
    return model, terms, float(np.log(unit))


def numbered(first: Ints | Floats, *others: Ints) -> Ints:
    """Each row's combination of values, numbered from 0 in order."""
    numbers = np.unique(first, return_inverse=True)[1]
    for other in others:
        numbers = np.unique(numbers * (other.max() + 1) + other, return_inverse=True)[1]
    return numbers


def _local_terms(
    sites: Ints, groups: Ints, occasions: Ints, samples: int | None
) -> dict[Term, Column]:
    """A term is dropped if it divides the samples as an earlier one does, or as k does."""
    candidates = {
        Term.SITE_GROUP: numbered(sites, groups),
        Term.SITE_OCCASION: numbered(sites, occasions),
    }
    if samples is None:  # shares have no k to take up what is left
        candidates[Term.SITE_GROUP_OCCASION] = numbered(sites, groups, occasions)
    terms = {Term.SITE: Column(sites)}
    for term, index in candidates.items():
        repeated = any(_same(index, earlier.effect) for earlier in terms.values())
        if not repeated and index.max() + 1 != samples:
            terms[term] = Column(index)
    return terms


def _shared_terms(groups: Ints, occasions: Ints, groups_are_periods: bool) -> dict[Term, Column]:
    terms = {}
    # Where each group is one occasion, the occasions are what is asked about. But one year
    # before a date and one after must still allow for years that differ anyway.
    recurs = _distinct_within(groups, occasions).max() > 1
    if recurs or (groups_are_periods and occasions.any()):
        terms[Term.OCCASION] = Column(occasions)
    if recurs and (_distinct_within(occasions, groups) > 1).sum() > 1:
        terms[Term.OCCASION_GROUP] = Column(numbered(occasions, groups))
    return terms


def _group_priors(
    table: Table, sites: Ints, groups: Ints, counts: Floats, exposures: Floats
) -> tuple[Floats, Floats]:
    """Centred on the sites' own priors, and all but flat unless only a limit can be learned."""
    all_found = table.all_found()
    found, rest = (
        np.bincount(groups, own) + PRIOR_PARTICLES for own in (counts, exposures - counts)
    )
    counts = np.where(all_found[groups], 0, counts)
    starts = np.flatnonzero(np.diff(numbered(sites, groups), prepend=-1))
    own = prior_centres(
        np.add.reduceat(counts, starts),
        np.add.reduceat(exposures, starts),
        np.maximum.reduceat(exposures, starts),
    )
    centres = np.bincount(groups[starts], np.log(own)) / np.bincount(groups[starts])
    if table.shares:
        # Many priors about one half would together outweigh a rare class's few particles.
        limits = np.minimum(centres, 0)
        centres = np.select(
            [table.none_found(), all_found], [limits, -limits], np.log(found / rest)
        )
    return centres, np.where(table.none_found() | table.shares, LOG_RATE_SD, GROUP_SD)


def _same(first: Ints, second: Ints) -> bool:
    return bool(first.max() == second.max() == numbered(first, second).max())


def _distinct_within(outer: Ints, inner: Ints) -> Ints:
    return np.bincount(outer[np.unique(numbered(outer, inner), return_index=True)[1]])

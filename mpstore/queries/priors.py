"""The priors for the chance of finding a target, by name, and what each makes of a pool."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from mpstore.analysis import learned
from mpstore.analysis.encounter import UNIFORM, Beta, Evidence, pooled_prior, scaled_prior
from mpstore.analysis.types import Floats
from mpstore.database import lookup
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.posteriors.pools import Pool, Sightings
from mpstore.posteriors.surveys import Selection
from mpstore.queries.scope import Area, Scope, membership

NAMED_PRIORS = ("uniform", "pooled", "scaled", "learned")


@dataclass(frozen=True)
class Prior:
    name: str
    stated: Beta | None = None
    campaign_id: int | None = None

    @classmethod
    def named(cls, scope: Scope, text: str) -> Prior:
        kind, colon, detail = text.strip().partition(":")
        if kind.lower() in NAMED_PRIORS and not colon:
            return cls(kind.lower(), UNIFORM if kind.lower() == "uniform" else None)
        if kind.lower() == "campaign" and detail:
            return cls(text, campaign_id=lookup.campaign(scope.connection, detail)["id"])
        if kind.lower() == "beta":
            try:
                a, b = map(float, detail.split(","))
            except ValueError:
                a = b = 0
            if 1e-6 <= a <= 1e9 and 1e-6 <= b <= 1e9:
                return cls(text, Beta(a, b))
            raise Refusal(f'"{text}" needs two numbers above 0, as in beta:43,68.')
        choices = f"{', '.join(NAMED_PRIORS)}, campaign:NAME or beta:A,B"
        raise Refusal(f'There is no prior "{text}". Choose {choices}.')


class Reference:
    """The pool that priors are taken from."""

    def __init__(self, scope: Scope, pool: Pool, targets: Sequence[Target], at_least: int) -> None:
        self._scope, self.pool, self._question = scope, pool, (targets, at_least)
        self.sightings = pool.sightings(targets, at_least)
        self.evidence = self.sightings.evidence()

    def beta(self, prior: Prior) -> Beta:
        """For each target, what the prior expects at a site that has no surveys."""
        evidence = self.evidence
        if prior.stated:
            return Beta(np.full(evidence.found.shape[1], prior.stated.a), prior.stated.b)
        if prior.name == "learned":
            return learned.learned_prior(evidence)
        if prior.campaign_id is not None:
            # The whole campaign, whichever records the question itself uses.
            pool = self._scope.load(self.pool.sites, Selection(prior.campaign_id))
            evidence = pool.sightings(*self._question).evidence()
            if not evidence.surveys.any() and self.evidence.surveys.any():
                raise Refusal(f"The prior {prior.name} has no surveys of that in this pool.")
        totals = evidence.found.sum(axis=0), evidence.surveys.sum(axis=0)
        return scaled_prior(*totals) if prior.name == "scaled" else pooled_prior(*totals)


@dataclass(frozen=True)
class Reading:
    """Some places' own evidence, to be read against a reference that may or may not hold them."""

    areas: list[Area]
    pool: Pool
    sightings: Sightings
    reference: Reference

    @property
    def inside(self) -> bool:
        return self.sightings is self.reference.sightings

    def by_place(self, by_site: Floats) -> Floats:
        return np.array([by_site[area.sites].sum(axis=0) for area in self.areas])

    @property
    def evidence(self) -> Evidence:
        own = self.reference.evidence if self.inside else self.sightings.evidence()
        return Evidence(*map(self.by_place, astuple(own)))

    def posterior(self, prior: Prior) -> Beta:
        """Places × targets."""
        pool = self.reference.evidence
        if prior.name != "learned":
            own = self.evidence
            return self.reference.beta(prior).updated(own.found, own.surveys)
        if not self.inside:
            return learned.learned_posteriors(pool, of=self.evidence)
        if not self.areas[0].place.is_site:
            return learned.learned_regions(pool, membership(self.areas, self.sightings.sites))
        every, shown = learned.learned_posteriors(pool), [area.sites[0] for area in self.areas]
        return Beta(every.a[shown], every.b[shown])


def readings(
    scope: Scope, targets: Sequence[Target], at_least: int, pool: str | None
) -> Iterator[Reading]:
    """Every place shown, against its own top-level region or else against the named one."""
    if type(at_least) is not int or at_least < 1:
        raise Refusal(f"--at-least {at_least!r} must be a whole number from 1 up.")
    if pool is None:
        for own, areas in scope.pools():
            reference = Reference(scope, own, targets, at_least)
            yield Reading(areas, own, reference.sightings, reference)
        return
    members = scope.sites_within(pool)
    if not members:
        raise Refusal(f'The region "{pool}" has no sites to take a prior from.')
    reference = Reference(scope, scope.load(members), targets, at_least)
    number = {site["id"]: n for n, site in enumerate(members)}
    for own, areas in scope.pools():
        inside, outside = [], []
        for area in areas:
            ids = [own.sites[n]["id"] for n in area.sites]
            if all(site_id in number for site_id in ids):
                inside.append(area._replace(sites=[number[site_id] for site_id in ids]))
            else:
                outside.append(area)
        if inside:
            yield Reading(inside, reference.pool, reference.sightings, reference)
        if outside:
            yield Reading(outside, own, own.sightings(targets, at_least), reference)

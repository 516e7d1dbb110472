"""The chance that each prior would have given a survey, knowing earlier dates only."""

from typing import Literal

import numpy as np

from mpstore.analysis.batches import batches
from mpstore.analysis.encounter import (
    UNIFORM,
    Beta,
    age_weights,
    gather,
    pooled_prior,
    scaled_prior,
)
from mpstore.analysis.learned import site_moments
from mpstore.analysis.pool import SharedBeta, fit_pool
from mpstore.analysis.types import Bools, Floats, Ints

# A name, a stated Beta, or a mask of rows to pool: a campaign, as far as it had got by each date.
Prior = Literal["uniform", "pooled", "scaled", "learned"] | Beta | Bools

# With more dates than this, `learned` refits the pool on some only, more often early on.
# A site's own surveys are always up to date.
MOST_REFITS = 250
_ROWS_AT_ONCE = 128


class History:
    """The rows that looked for one target. `rows` says which, in the order of the forecasts."""

    def __init__(self, site: Ints, day: Ints, found: Floats, surveys: Floats, sites: int) -> None:
        order = np.lexsort((day, site))
        self.rows = order[surveys[order] > 0]
        self._site, self._day = site[self.rows], day[self.rows]
        self._tallies = np.column_stack([found, surveys])[self.rows]
        self._sites = sites
        self._dates, self.date = np.unique(self._day, return_inverse=True)
        self._own, self._own_aged = self._earlier_at_site()

    def forecasts(self, prior: Prior) -> Floats:
        if isinstance(prior, np.ndarray):
            prior = pooled_prior(*self._earlier_in_pool(prior[self.rows, None]))
        elif prior == "learned":
            return self._learned()
        elif prior == "uniform":
            prior = UNIFORM
        elif prior == "pooled":
            prior = pooled_prior(*self._earlier_in_pool(True))
        elif prior == "scaled":
            prior = scaled_prior(*self._earlier_in_pool(True))
        if not isinstance(prior, Beta):
            raise ValueError(f"no prior is called {prior!r}: use uniform, pooled, scaled, learned")
        return prior.updated(*self._own).mean

    def _earlier_in_pool(self, counted: Bools | bool) -> Floats:
        """Found and surveys, 2 × rows."""
        by_date = np.zeros((len(self._dates) + 1, 2))
        np.add.at(by_date, self.date + 1, self._tallies * counted)
        return by_date.cumsum(axis=0)[self.date].T

    def _earlier_at_site(self) -> tuple[Floats, Floats]:
        """Found and surveys, 2 × rows: plain, and aged from the pool's previous date."""
        plain, aged = np.empty((2, *self._tallies.shape))
        previous = self._dates[np.maximum(self.date - 1, 0)]
        for start in range(0, len(self.rows), _ROWS_AT_ONCE):
            now = slice(start, start + _ROWS_AT_ONCE)
            past = slice(np.searchsorted(self._site, self._site[start]), now.stop)
            known = (self._site[past] == self._site[now, None]) & (
                self._day[past] < self._day[now, None]
            )
            weights = known * age_weights(previous[now, None] - self._day[past])
            plain[now], aged[now] = known @ self._tallies[past], weights @ self._tallies[past]
        return plain.T, aged.T

    def _learned(self) -> Floats:
        refits = np.arange(len(self._dates))
        if len(refits) > MOST_REFITS:
            refits = np.unique(np.geomspace(1, len(refits), MOST_REFITS).astype(int) - 1)
        fits = []
        for some in batches(len(refits), max(len(self.rows), self._sites)):
            found, surveys = self._tallies.T[..., None] * (self.date[:, None] < refits[some])
            fits.append(fit_pool(gather(self._site, self._day, found, surveys, self._sites)))
        latest = np.searchsorted(refits, self.date, side="right") - 1
        pool = SharedBeta(*(np.concatenate(parts)[latest] for parts in zip(*fits, strict=True)))
        return site_moments(pool, *self._own_aged)[0]

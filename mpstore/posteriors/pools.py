"""A pool: the sites that borrow from one another, with all their litter evidence."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import sqlalchemy as sa

from mpstore.analysis.encounter import Evidence, gather
from mpstore.analysis.types import Bools, Floats, Ints
from mpstore.database import schema
from mpstore.database.rows import Row, among, fetch, grouped
from mpstore.database.targets import Target, Vocabulary
from mpstore.posteriors.surveys import Selection, Surveys
from mpstore.posteriors.touched import NO_REGION

POOL_ID = sa.func.coalesce(schema.regions.c.pool_id, NO_REGION)
NO_REGION_NAME = "(no region)"


def pooled_sites(connection: sa.Connection, pool_ids: Iterable[int] | None = None) -> list[Row]:
    """Sites in id order, each with its name, region, position and pool."""
    sites, regions = schema.sites, schema.regions
    query = sa.select(
        sites.c.id,
        sites.c.name.label("site"),
        regions.c.path.label("region"),
        sites.c.latitude,
        sites.c.longitude,
        POOL_ID.label("pool_id"),
    ).select_from(sites.outerjoin(regions))
    if pool_ids is not None:
        query = query.where(among(POOL_ID, pool_ids))
    return fetch(connection, query.order_by(sites.c.id))


def nested_regions(sites: Sequence[Row], depth: int | None = None) -> dict[str, list[int]]:
    """The numbers of the sites within each region, at every level down to `depth`."""
    regions: dict[str, list[int]] = {}
    for n, site in enumerate(sites):
        parts = (site["region"] or NO_REGION_NAME).split("/")[:depth]
        for level in range(len(parts)):
            regions.setdefault("/".join(parts[: level + 1]), []).append(n)
    return regions


@dataclass(frozen=True)
class Sightings:
    """Rows × targets. A row is a survey, a found-or-not record or a tally; 0 is no campaign."""

    site: Ints
    day: Ints
    campaign_id: Ints
    is_tally: Bools
    found: Floats
    surveys: Floats
    sites: int

    @property
    def informed(self) -> Bools:
        """The targets that anything looked for."""
        return np.asarray(self.surveys.any(axis=0))

    def evidence(self, rows: Bools | slice = slice(None)) -> Evidence:
        chosen = (self.site[rows], self.day[rows], self.found[rows], self.surveys[rows])
        return gather(*chosen, self.sites)

    def last_days(self) -> Ints:
        """Sites × targets: the latest day that looked, or 0."""
        last = np.zeros((self.surveys.shape[1], self.sites), dtype=np.int64)
        for of_target, looked in zip(last, self.surveys.T > 0, strict=True):
            np.maximum.at(of_target, self.site[looked], self.day[looked])
        return last.T


class Pool:
    def __init__(
        self,
        connection: sa.Connection,
        vocabulary: Vocabulary,
        sites: list[Row],
        selection: Selection = Selection(),  # noqa: B008 (it is frozen)
    ) -> None:
        self._connection, self._vocabulary, self._selection = connection, vocabulary, selection
        self.sites = sites
        self._index = {site["id"]: position for position, site in enumerate(sites)}
        self.surveys = Surveys(connection, vocabulary, list(self._index), selection)

    def sightings(self, targets: Sequence[Target], at_least: int = 1) -> Sightings:
        """Every record that says whether the targets were found, each survey counted once."""
        counts, looked = self.surveys.counts(targets)
        # Neither a tally nor a found-or-not record says how many there were.
        findings, tallies = self._without_counts if at_least == 1 else ([], [])
        meanings = {target.meaning for target in targets}
        findings = [row for row in findings if row["meaning"] in meanings]
        tallies = [row for row in tallies if row["meaning"] in meanings]
        others = [*findings, *tallies]
        rows = [*self.surveys.rows, *others]
        site = np.append(self.surveys.site, [self._index[r["site_id"]] for r in others]).astype(int)
        day = np.append(self.surveys.day, [row["date"].toordinal() for row in others]).astype(int)
        is_tally = np.arange(len(rows)) >= len(rows) - len(tallies)
        found = np.zeros((len(rows), len(targets)))
        surveys = np.zeros(found.shape)
        found[: len(counts)], surveys[: len(counts)] = looked & (counts >= at_least), looked

        numbered = ({"row": n, **row} for n, row in enumerate(others, len(counts)))
        by_meaning = grouped(numbered, "meaning")
        for column, target in enumerate(targets):
            if target.meaning not in by_meaning:
                continue
            seen = {_occasion(rows[n]) for n in np.flatnonzero(looked[:, column])}
            covered_until = np.zeros(len(self.sites), dtype=int)
            for row in by_meaning[target.meaning]:
                n = row["row"]
                if is_tally[n]:
                    covered_until[site[n]] = max(covered_until[site[n]], day[n])
                elif _occasion(row) in seen:
                    continue
                else:
                    seen.add(_occasion(row))
                found[n, column], surveys[n, column] = row["found"], row["surveys"]
            covered = ~is_tally & (day <= covered_until[site])
            found[covered, column] = surveys[covered, column] = 0
        campaigns = np.array([row["campaign_id"] or 0 for row in rows], dtype=np.int64)
        return Sightings(site, day, campaigns, is_tally, found, surveys, len(self.sites))

    @cached_property
    def _without_counts(self) -> tuple[list[Row], list[Row]]:
        findings, tallies = self._load(schema.findings), self._load(schema.tallies)
        for row in findings:
            row.update(found=int(row["present"]), surveys=1)
        for row in tallies:
            row["date"] = row["until"]
        return findings, _standing(tallies)

    def _load(self, table: sa.Table) -> list[Row]:
        chosen = (among(table.c.site_id, self._index), *self._selection.conditions(table))
        rows = fetch(self._connection, table.select().where(*chosen).order_by(table.c.id))
        for row in rows:
            row["meaning"] = self._vocabulary.of_record(row).meaning
        return rows


def _occasion(row: Row) -> tuple[int, dt.date, str]:
    return row["site_id"], row["date"], row["key"]


def _standing(tallies: list[Row]) -> list[Row]:
    """A later tally replaces an earlier one, except that those of different campaigns add up."""
    kept: dict[tuple[object, ...], Row] = {}
    # The latest first; on one day, the tally of the whole site first.
    for row in sorted(tallies, key=lambda row: (-row["date"].toordinal(), row["campaign_key"])):
        place = row["site_id"], row["meaning"]
        if (*place, 0) not in kept:
            kept.setdefault((*place, row["campaign_key"]), row)
    return list(kept.values())

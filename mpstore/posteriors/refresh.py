"""Recomputes the stored posteriors that a write has touched, in the write's own transaction."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.activity import each
from mpstore.database import schema, stored
from mpstore.database.item_listing import item_listing
from mpstore.database.rows import Row, among, grouped, insert_rows
from mpstore.database.targets import Target, Vocabulary
from mpstore.posteriors import abundance
from mpstore.posteriors.assessment import MacroLitter, assessment_rows
from mpstore.posteriors.composition import composition_rows
from mpstore.posteriors.density import litter_rows
from mpstore.posteriors.encounter import encounter_rows
from mpstore.posteriors.pools import POOL_ID, Pool, pooled_sites
from mpstore.posteriors.progress import progress_rows
from mpstore.posteriors.survey_results import survey_rows
from mpstore.posteriors.touched import Touched
from mpstore.posteriors.visits import visit_batches, visit_ids_of


class Recomputed(NamedTuple):
    """The rows that a part of one table should hold."""

    table: sa.Table
    part: sa.ColumnElement[bool]
    rows: list[Row]

    def store(self, connection: sa.Connection) -> None:
        connection.execute(self.table.delete().where(self.part))
        insert_rows(connection, self.table, self.rows)


def refresh(connection: sa.Connection, touched: Touched) -> None:
    for recomputed in recompute(connection, touched):
        recomputed.store(connection)
    blanked = visit_ids_of(connection, touched.blanked_campaigns - touched.campaigns)
    _follow_blanks(connection, blanked - touched.visits)


def recompute(connection: sa.Connection, touched: Touched) -> Iterator[Recomputed]:
    yield from _visits(connection, touched)
    if touched.searched_sites or touched.pools or touched.groups or touched.items:
        yield from _litter(connection, touched)


def _visits(connection: sa.Connection, touched: Touched) -> Iterator[Recomputed]:
    whole = touched.visits | visit_ids_of(connection, touched.campaigns)
    for visits in visit_batches(connection, whole):
        rates, shares = abundance.abundance_rows(visits), composition_rows(visits)
        computed = (rates, shares, progress_rows(visits, rates, shares))
        for table, rows in zip(stored.VISIT_TABLES, computed, strict=True):
            yield Recomputed(table, among(table.c.visit_id, (v.id for v in visits)), rows)


def _follow_blanks(connection: sa.Connection, visit_ids: set[int]) -> None:
    """A blank can reach every site of its campaign, so only what it moves is redone."""
    table = stored.abundance
    poisson = table.update().where(
        table.c.visit_id == sa.bindparam("key"), table.c.model != "patchy"
    )
    for visits in visit_batches(connection, visit_ids):
        part = among(table.c.visit_id, (visit.id for visit in visits)) & (table.c.model == "patchy")
        Recomputed(table, part, abundance.abundance_rows(visits, models=["patchy"])).store(
            connection
        )
        connection.execute(poisson, [{"key": v.id, "blanks": len(v.blanks)} for v in visits])


def _litter(connection: sa.Connection, touched: Touched) -> Iterator[Recomputed]:
    searched = (
        sa.select(POOL_ID)
        .select_from(schema.sites.outerjoin(schema.regions))
        .where(among(schema.sites.c.id, touched.searched_sites))
    )
    pool_ids = touched.pools.union(connection.scalars(searched.distinct()))
    vocabulary = Vocabulary(connection)
    if touched.groups or touched.items:
        for table, rows in item_listing(vocabulary).items():
            yield Recomputed(table, sa.true(), rows)
    stored_groups = list(vocabulary.groups.values())
    changed_groups = [group for group in stored_groups if group.group_id in touched.groups]
    pools = grouped(pooled_sites(connection), "pool_id")
    loaded = [pool_id for pool_id in pools if touched.groups or pool_id in pool_ids]
    # A survey's row holds every group, so a change to any group redoes them all.
    sites = {site["id"] for members in pools.values() for site in members}
    recounted = sites if touched.groups else touched.counted_sites
    results, amounts = [], {}
    for pool_id in each("Estimating litter", loaded):
        pool = Pool(connection, vocabulary, pools[pool_id])
        results += survey_rows(pool.surveys, vocabulary.every_group(), recounted)
        amounts[pool_id] = MacroLitter.counted(pool.surveys, vocabulary.target("macro"))
        if groups := stored_groups if pool_id in pool_ids else changed_groups:
            part = _cells(stored.encounter, [site["id"] for site in pool.sites], groups)
            yield Recomputed(stored.encounter, part, encounter_rows(pool, groups))
            yield from _densities(pool, groups, touched)
    # In the order of their key, which is much the quickest to store.
    results.sort(key=itemgetter("survey_id"))
    surveys = sa.select(schema.surveys.c.id).where(among(schema.surveys.c.site_id, recounted))
    yield Recomputed(stored.survey_results, stored.survey_results.c.survey_id.in_(surveys), results)
    # Last, as the period is read from the results that have just been stored.
    yield Recomputed(stored.assessments, sa.true(), assessment_rows(connection, pools, amounts))


def _densities(pool: Pool, groups: Sequence[Target], touched: Touched) -> Iterator[Recomputed]:
    """A site's density rests on its own surveys alone."""
    table, site_ids = stored.litter, [site["id"] for site in pool.sites]
    wanted = [
        (site, column)
        for site, site_id in enumerate(site_ids)
        for column, group in enumerate(groups)
        if site_id in touched.counted_sites or group.group_id in touched.groups
    ]
    if wanted:
        counted = touched.counted_sites.intersection(site_ids)
        part = _cells(table, site_ids, groups) & (
            among(table.c.site_id, counted) | among(table.c.group_id, touched.groups)
        )
        yield Recomputed(table, part, litter_rows(pool.surveys, groups, wanted))


def _cells(
    table: sa.Table, site_ids: Sequence[int], groups: Sequence[Target]
) -> sa.ColumnElement[bool]:
    group_ids = (group.group_id for group in groups)
    return among(table.c.site_id, site_ids) & among(table.c.group_id, group_ids)

"""Counting surveys as arrays, and what each of them says about any target."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import sqlalchemy as sa

from mpstore.analysis.types import Bools, Floats, Ints
from mpstore.database import schema
from mpstore.database.rows import Row, among, fetch
from mpstore.database.targets import Target, Vocabulary
from mpstore.records import items
from mpstore.records.items import LookedFor
from mpstore.records.record import Kind

_COUNT_BITS = 32


@dataclass(frozen=True)
class Selection:
    """Which records are used. Both dates are inclusive."""

    campaign_id: int | None = None
    since: dt.date | None = None
    until: dt.date | None = None
    # For the kinds that are narrowed down further: the ids that are left.
    ids: frozendict[Kind, frozenset[int]] = frozendict()

    def conditions(self, table: sa.Table) -> list[sa.ColumnElement[bool]]:
        """A tally has no first day and cannot be split, so it must lie wholly inside."""
        is_tally = table is schema.tallies
        date = table.c.until if is_tally else table.c.date
        conditions = [among(table.c.id, v) for k, v in self.ids.items() if k.table == table.name]
        if self.campaign_id is not None:
            conditions.append(table.c.campaign_id == self.campaign_id)
        if self.since:
            conditions.append(sa.false() if is_tally else date >= self.since)
        if self.until:
            conditions.append(date <= self.until)
        return conditions


def load_checklists(connection: sa.Connection, ids: Iterable[int]) -> dict[int, LookedFor]:
    checklists, named = schema.checklists, schema.checklist_items
    codes: dict[int, set[str]] = {checklist_id: set() for checklist_id in ids}
    if not codes:
        return {}
    query = sa.select(named.c.checklist_id, schema.items.c.code).join(schema.items)
    for checklist_id, code in connection.execute(query.where(among(named.c.checklist_id, codes))):
        codes[checklist_id].add(code)
    lists = sa.select(*checklists.c["id", "whole_lists"]).where(among(checklists.c.id, codes))
    return {
        checklist_id: LookedFor(frozenset(codes[checklist_id]), frozenset(whole.split(",")) - {""})
        for checklist_id, whole in connection.execute(lists)
    }


class Surveys:
    """Some sites' surveys, by site and then by date. `site` is an index into the ids given."""

    def __init__(
        self,
        connection: sa.Connection,
        vocabulary: Vocabulary,
        site_ids: Sequence[int],
        selection: Selection,
    ) -> None:
        table = schema.surveys
        self._connection, self._vocabulary = connection, vocabulary
        chosen = sa.and_(among(table.c.site_id, site_ids), *selection.conditions(table))
        columns = (column for column in table.c if column.name not in ("notes", "change_id"))
        query = sa.select(*columns).where(chosen).order_by(*table.c["site_id", "date", "key"])
        self.rows: list[Row] = fetch(connection, query)
        index = {site_id: position for position, site_id in enumerate(site_ids)}
        self.site: Ints = np.array([index[row["site_id"]] for row in self.rows], dtype=np.int64)
        self.day: Ints = np.array([row["date"].toordinal() for row in self.rows], dtype=np.int64)
        self.length_m: Floats = np.array([row["length_m"] for row in self.rows], dtype=float)

    def __len__(self) -> int:
        return len(self.rows)

    def by_site(self) -> dict[int, slice]:
        sites, starts, sizes = np.unique(self.site, return_index=True, return_counts=True)
        return {
            int(site): slice(int(start), int(start + size))
            for site, start, size in zip(sites, starts, sizes, strict=True)
        }

    def counts(self, targets: Sequence[Target]) -> tuple[Floats, Bools]:
        """Surveys × targets: the items found, and whether the survey looked for the target."""
        counts = np.zeros((len(self), len(targets)), order="F")
        looked = np.ones(counts.shape, dtype=bool, order="F")
        if not self.rows:
            return counts, looked
        for column, target in enumerate(targets):
            codes: Iterable[str] = target.codes
            if target.rule == "members":
                looked[:, column] = self._looked_for(target.codes)
            else:
                belongs = items.in_total if target.rule == "total" else items.in_macro
                codes = filter(belongs, self._found)
            counts[:, column] = self._sum(codes) * looked[:, column]
        return counts, looked

    def _sum(self, codes: Iterable[str]) -> Floats:
        total = np.zeros(len(self))
        for code in codes:
            if code in self._found:
                surveys, counts = self._found[code]
                total[surveys] += counts
        return total

    def _looked_for(self, codes: frozenset[str]) -> Bools:
        checklists, of_survey = self._checklists
        looked: Bools = np.array([all(map(one.covers, codes)) for one in checklists])[of_survey]
        for parent, subitems in items.SPLITS.items():
            if not codes.isdisjoint(subitems):
                # A parent that was found but not split says nothing of its sub-items.
                looked &= (self._sum([parent]) == 0) | (self._sum(subitems) > 0)
        return looked

    @cached_property
    def _checklists(self) -> tuple[list[LookedFor], Ints]:
        ids, of_survey = np.unique([row["checklist_id"] for row in self.rows], return_inverse=True)
        loaded = load_checklists(self._connection, ids.tolist())
        return [loaded[checklist_id] for checklist_id in ids.tolist()], of_survey

    @cached_property
    def _found(self) -> dict[str, tuple[Ints, Ints]]:
        """For each item that was found: the surveys that found it, and how many."""
        table = schema.survey_counts
        # One text for each survey is several times quicker to fetch than a row for each count.
        packed = sa.cast(table.c.item_id, sa.BigInteger) * (1 << _COUNT_BITS) + table.c.count
        text = sa.func.aggregate_strings(sa.cast(packed, sa.Text), ",")
        position = {row["id"]: index for index, row in enumerate(self.rows)}
        # Given a subquery in place of the ids, PostgreSQL reads the whole table for each pool.
        chosen = among(table.c.survey_id, position)
        query = sa.select(table.c.survey_id, sa.func.count(), text).where(chosen, table.c.count > 0)
        fetched = self._connection.execute(query.group_by(table.c.survey_id)).all()
        if not fetched:
            return {}
        survey_ids, sizes, texts = zip(*fetched, strict=True)
        survey = np.repeat([position[survey_id] for survey_id in survey_ids], sizes)
        item, count = np.divmod(np.fromstring(",".join(texts), np.int64, sep=","), 1 << _COUNT_BITS)
        order = np.argsort(item)
        item_ids, starts = np.unique(item[order], return_index=True)
        return {
            self._vocabulary.code(item_id): (survey[rows], count[rows])
            for item_id, rows in zip(item_ids.tolist(), np.split(order, starts[1:]), strict=True)
        }

"""Counting surveys as arrays, and what each of them says about any target."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import sqlalchemy as sa

from mpstore.analysis.types import Bools, Floats, Ints
from mpstore.database import schema
from mpstore.database.comparable import UNFIT, unfit
from mpstore.database.rows import Row, among, fetch
from mpstore.database.targets import Target, Vocabulary
from mpstore.posteriors.counting import Counting, Found
from mpstore.records.items import LookedFor
from mpstore.records.record import Kind

# Why a survey gives no figure for a target. They are numbered from 1, and 0 is none.
REASONS = (*UNFIT, "on OSPAR's old form", "that did not look for exactly that", "before the period")
OLD_FORM, NOT_LOOKED_FOR, BEFORE_THE_PERIOD = range(len(UNFIT) + 1, len(REASONS) + 1)
_COUNT_BITS = 32


@dataclass(frozen=True)
class Selection:
    """Which records are used. Both dates are inclusive."""

    campaign_id: int | None = None
    since: dt.date | None = None
    until: dt.date | None = None
    # For the kinds that are narrowed down further: the ids that are left.
    ids: frozendict[Kind, frozenset[int]] = frozendict()
    # What answers per 100 m use besides monitoring surveys of over 10 m.
    include: frozenset[str] = frozenset()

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


def first_reasons(unfit: Ints, looked: Bools, on_old_form: Bools) -> Ints:
    blind = np.where(looked, 0, np.where(on_old_form, OLD_FORM, NOT_LOOKED_FOR))
    return np.where(unfit > 0, unfit, blind)


def count_reasons(reasons: Ints) -> Counter[str]:
    return +Counter(dict(zip(REASONS, np.bincount(reasons)[1:].tolist(), strict=False)))


def in_words(reasons: Counter[str]) -> tuple[int, str | None]:
    return reasons.total(), ", ".join(f"{n:,} {why}" for why, n in reasons.items()) or None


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
        columns = (
            column for column in table.c if column.name not in ("notes", "tags", "change_id")
        )
        query = sa.select(*columns, unfit(selection.include).label("unfit")).where(chosen)
        query = query.order_by(*table.c["site_id", "date", "key"])
        self.rows: list[Row] = fetch(connection, query)
        index = {site_id: position for position, site_id in enumerate(site_ids)}
        self.site: Ints = np.array([index[row["site_id"]] for row in self.rows], dtype=np.int64)
        self.site_id: Ints = np.array(site_ids, dtype=np.int64)[self.site]
        self.day: Ints = np.array([row["date"].toordinal() for row in self.rows], dtype=np.int64)
        self.length_m: Floats = np.array([row["length_m"] for row in self.rows], dtype=float)
        self.unfit: Ints = np.array([row["unfit"] for row in self.rows], dtype=np.int64)
        # Those that answers per 100 m use.
        self.measured: Bools = self.unfit == 0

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
        for column, target in enumerate(targets if self.rows else ()):
            counts[:, column], looked[:, column] = self.counting.of(target)
        return counts, looked

    def counts_of(self, target: Target) -> tuple[Floats, Bools]:
        counts, looked = self.counts([target])
        return counts[:, 0], looked[:, 0]

    @cached_property
    def counting(self) -> Counting:
        ids, of_survey = np.unique([row["checklist_id"] for row in self.rows], return_inverse=True)
        loaded = load_checklists(self._connection, ids.tolist())
        checklists = [loaded[checklist_id] for checklist_id in ids.tolist()]
        return Counting(self._vocabulary, self._found(), checklists, of_survey, self.day)

    def left_out(
        self, numbers: Ints | list[int], looked: Bools, *, per_100m: bool = True
    ) -> Counter[str]:
        """Of these surveys, how many give no figure for a target, each under its first reason."""
        if looked[numbers].all() and self.measured[numbers].all():
            return Counter()
        unfit = self.unfit[numbers] if per_100m else np.zeros(len(numbers), np.int64)
        on_old_form = self.counting.on_old_form[numbers]
        return count_reasons(first_reasons(unfit, looked[numbers], on_old_form))

    def _found(self) -> Found:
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

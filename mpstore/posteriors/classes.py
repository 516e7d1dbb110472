"""A visit's particles by shape, colour or size class: from counts by class, or from lab rows."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import composition
from mpstore.analysis.composition import Shares
from mpstore.analysis.selection import Weighted, weigh_all
from mpstore.database import schema
from mpstore.database.rows import among
from mpstore.posteriors.lab_work import Tally, lab_work
from mpstore.posteriors.visits import Visit
from mpstore.records.appearance import SIZE_EDGES, class_key, class_name, size_classes, size_order

# What counts by class leave of a quadrant's count.
UNSORTED = "not sorted"
# The classes beyond the commonest so many are taken together.
_MOST_CLASSES, _REST = 40, "other"


@dataclass(frozen=True)
class Classes:
    visit: Visit
    # Each has a name for its label, or an empty one if the lab's row does not say.
    tallies: list[Tally]
    # By name, in the order to show them.
    totals: dict[str, int]
    # By the classes of `totals`, and one more that was not seen.
    weighted: Weighted

    @property
    def is_complete(self) -> bool:
        """Whether every particle counted has a class. Sorted quadrants may be the cleanest."""
        described: Counter[int | None] = Counter()
        for tally in self.tallies:
            described[tally.quadrant_id] += tally.particles if tally.label else 0
        return described == Counter({q.id: q.particles for q in self.visit.counted})

    def shares(self, model: str) -> Shares:
        """The prior keeps room for the class not seen, but moves no estimate."""
        prior = np.full(len(self.totals) + 1, 1 / (len(self.totals) + 1))
        shares = composition.shares_of(self.weighted, prior, patchy=model == "patchy")
        return replace(shares, mean=self.weighted.by_quadrant.sum(axis=0))


def load_classes(
    connection: sa.Connection, visits: Sequence[Visit], kind: str, edges: Sequence[float] = ()
) -> list[Classes]:
    """For the visits that have any. A quadrant's counts by class go before its lab rows.

    Counts by size have classes of their own, so a visit uses them alone, unless `edges` are given.
    """
    ids = [visit.id for visit in visits]
    counted = defaultdict(list) if edges else _class_counts(connection, ids, kind)
    listed = _lab_rows(connection, ids, kind, edges or SIZE_EDGES)
    found, works = [], []
    for visit in (visit for visit in visits if visit.id in counted or visit.id in listed):
        counts: dict[int | None, int | None] = {q.id: q.particles for q in visit.quadrants}
        own = [tally for tally in counted[visit.id] if tally.quadrant_id in counts]
        sorted_so: Counter[int | None] = Counter()
        for tally in own:
            sorted_so[tally.quadrant_id] += tally.particles
        rest = ((key, (counts[key] or 0) - number) for key, number in sorted_so.items())
        tallies = own + [Tally(key, "", UNSORTED, number) for key, number in rest if number > 0]
        if not (own and kind == "size"):
            usable = counts.keys() - sorted_so.keys() | (set() if own or visit.is_part else {None})
            tallies += [tally for tally in listed[visit.id] if tally.quadrant_id in usable]
        if any(tally.label and tally.particles for tally in tallies):
            tallies, totals = _named_once(tallies, kind)
            shape_counts = visit.shape_counts if any(t.shape for t in tallies) else {}
            works.append(lab_work(visit.quadrants, tallies, shape_counts, [*totals, "\0"]))
            found.append((visit, tallies, totals))
    return [Classes(*own, one) for own, one in zip(found, weigh_all(works), strict=True)]


def _named_once(tallies: list[Tally], kind: str) -> tuple[list[Tally], dict[str, int]]:
    """Sizes go from the smallest, and the others from the commonest."""
    spelling: dict[str, str] = {}
    names, totals = {}, Counter[str]()
    for _, _, label, particles in tallies:
        if label:
            names[label] = spelling.setdefault(class_key(kind, label), class_name(kind, label))
            totals[names[label]] += particles
    kept = dict(totals.most_common(_MOST_CLASSES))
    if len(kept) < len(totals):
        names = {label: name if name in kept else _REST for label, name in names.items()}
        kept[_REST] = totals.total() - sum(n for name, n in kept.items() if name != _REST)
    elif kind == "size":
        kept = {name: totals[name] for name in sorted(totals, key=size_order)}
    renamed = [tally._replace(label=names.get(tally.label, "")) for tally in tallies]
    return renamed, kept


def _class_counts(connection: sa.Connection, ids: list[int], kind: str) -> dict[int, list[Tally]]:
    classes, quadrants = schema.class_counts, schema.quadrants
    query = sa.select(quadrants.c.visit_id, *classes.c["quadrant_id", "label", "count"])
    query = query.join_from(classes, quadrants).order_by(classes.c.id)
    query = query.where(among(quadrants.c.visit_id, ids), classes.c.kind == kind)
    found = defaultdict(list)
    for visit_id, quadrant_id, label, count in connection.execute(query):
        found[visit_id].append(Tally(quadrant_id, "", label, count))
    return found


def _lab_rows(
    connection: sa.Connection, ids: list[int], kind: str, edges: Sequence[float]
) -> dict[int, list[Tally]]:
    """Colours and sizes come with their shapes, by which a lab may have chosen the particles."""
    own, sizes = schema.identifications.c, size_classes(edges)
    value = own.size_mm if kind == "size" else own[kind]
    key = (own.visit_id, own.quadrant_id, own.shape.label("by"), value)
    query = sa.select(*key, sa.func.sum(own["count"]))
    query = query.group_by(*key).order_by(sa.func.min(own.id))
    described = sa.select(own.visit_id).where(among(own.visit_id, ids), value.is_not(None))
    query = query.where(among(own.visit_id, connection.scalars(described.distinct()).all()))
    found = defaultdict(list)
    for visit_id, quadrant_id, shape, label, count in connection.execute(query):
        if kind == "size" and label:
            label = sizes[bisect_right(edges, label)]
        by = "" if kind == "shape" else class_key("shape", shape)
        if label or by:  # a row that says neither is like any particle that has no row
            found[visit_id].append(Tally(quadrant_id, by, label or "", int(count)))
    return found

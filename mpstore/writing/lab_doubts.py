"""Lab rows that may be stored ones again. Without ids, no likeness can tell."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from mpstore.errors import Problem
from mpstore.records import kinds
from mpstore.records.words import counted
from mpstore.writing.comparing import Comparison
from mpstore.writing.doubts import Doubt
from mpstore.writing.loading import Stored
from mpstore.writing.matching import VISIT, Match
from mpstore.writing.memory import entries_where
from mpstore.writing.plan import Plan
from mpstore.writing.succession import holders, replace_or_add

_START_AGAIN = "have ids that other rows there have, as if the ids start again"
_TALLY = ("polymer", "count")


@dataclass
class _Run:
    """The lab rows that one file, or the store, has for one quadrant and batch."""

    by_id: dict[Hashable, Stored | Match] = field(default_factory=dict)
    rows: list[Stored | Match] = field(default_factory=list)

    @property
    def lacks_ids(self) -> bool:
        return len(self.by_id) < len(self.rows)


def lab_doubts(plan: Plan) -> Iterator[Doubt]:
    """Lab rows that arrive where there are others. Those with the same id and values are paired."""
    kind, memory = plan.kind, plan.memory
    if len(memory.sheets) + bool(plan.neighbours) < 2:
        return
    # By visit, and then by file (None for the store), quadrant and batch.
    visits: dict[Hashable, dict[Any, _Run]] = defaultdict(lambda: defaultdict(_Run))
    rows: list[Stored | Match] = [*plan.neighbours, *plan.matches]
    for row in rows:
        file, values = (row.file, row.now) if isinstance(row, Match) else (None, row.values)
        run = visits[kind.key_of(values, VISIT)][file, *kind.key_of(values, ("quadrant", "batch"))]
        run.rows.append(row)
        if "particle" in values:
            run.by_id[kind.comparable("particle", values["particle"])] = row
    named_runs = {file for file in memory.sheets if "batch" in plan.memory.options(file).values}
    doubted: list[tuple[Match, _Run, str]] = []
    alike: list[tuple[Match, Stored]] = []
    for runs in visits.values():
        if len({file for file, _, _ in runs}) == 1:
            continue
        by_quadrant = defaultdict(list)
        for place in runs:
            by_quadrant[place[1]].append(place)
        for (file, quadrant, batch), own in runs.items():
            beside = by_quadrant[quadrant] + by_quadrant[None] if quadrant else list(runs)
            for place in beside if file else ():
                other_file, _, other_batch = place
                named_apart = batch != other_batch and (
                    file in named_runs or (batch and other_batch)
                )
                if other_file != file and not named_apart:
                    same_place = (other_file, quadrant, batch) == place and other_file is None
                    if doubt := _meet(plan, own, runs[place], same_place, alike):
                        doubted.append((doubt[0], runs[place], doubt[1]))
    # Where a file's ids start again, none of its rows is a stored particle.
    restarting = {match.file for match, _, reason in doubted if reason == _START_AGAIN}
    for match, twin in alike:
        if match.file not in restarting:
            plan.meet(match, twin)
    ids = {row.row["id"] for _, run, _ in doubted for row in run.rows if isinstance(row, Stored)}
    advice = tuple(
        replace_or_add(holders(plan.writer, kind, ids), "another run, of other particles")
    )
    for match, _, reason in doubted:
        named = {name: value for name, value in match.now.items() if name in kinds.QUADRANT.key}
        rows_of = "rows for" if "quadrant" in named else "rows"
        problem = Problem(match.given[0].origin, rows_of, kinds.QUADRANT.about(named), reason)
        yield Doubt(problem, advice, False)


def _meet(
    plan: Plan, own: _Run, theirs: _Run, same_place: bool, alike: list[tuple[Match, Stored]]
) -> tuple[Match, str] | None:
    """Returns any doubt. Rows with the same id and values are added to `alike`."""
    rows = [row for row in own.rows if isinstance(row, Match)]
    if not (new := [row for row in rows if not row.entries and not row.stored]):
        return None
    pairs = [(row, theirs.by_id[key]) for key, row in own.by_id.items() if key in theirs.by_id]
    if any(isinstance(row, Match) and row.entries for row, _ in pairs):
        return None  # these are known to be two runs with the same ids
    if pairs:
        twins = [
            (row, twin)
            for row, twin in pairs
            if isinstance(row, Match) and isinstance(twin, Stored)
        ]
        differ = (Comparison(plan.kind, twin.values, None, row.now).replaced for row, twin in twins)
        # Under --add, a file that starts as another sheet does is a run of its own.
        restarts = plan.writer.policy.add and next(iter(own.by_id)) == next(iter(theirs.by_id))
        ids = {twin.row["id"] for _, twin in twins} if restarts else set()
        if (
            not same_place
            or any(differ)
            or entries_where(plan.writer.connection, plan.kind, "record_id", ids)
        ):
            return new[0], _START_AGAIN
        alike += twins
    # It is asked when the sheet first comes to the place, and when it gains a tally that is there.
    tallies = {plan.kind.key_of(o.values, _TALLY) for o in theirs.rows if isinstance(o, Stored)}
    repeats = any(
        row.now["count"] > 1 and plan.kind.key_of(row.now, _TALLY) in tallies for row in new
    )
    is_first = not any(row.entries for row in rows) or plan.memory.is_from_history(new[0].file)
    if (own.lacks_ids or theirs.lacks_ids) and (is_first or repeats):
        others = counted(len(theirs.rows), "other row")
        return new[0], f"cannot be told from {others} there, for lack of particle ids"
    return None

"""Lab rows that may be stored ones again. Without ids, no likeness can tell."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from mpstore.errors import Problem
from mpstore.records.kinds import IDENTIFICATION, QUADRANT
from mpstore.records.record import Values
from mpstore.records.words import counted
from mpstore.writing.comparing import Comparison
from mpstore.writing.doubts import ask_whose
from mpstore.writing.loading import Stored
from mpstore.writing.matching import VISIT, Match
from mpstore.writing.memory import entries_where
from mpstore.writing.plan import Plan

_START_AGAIN = "have ids that other rows there have, as if the ids start again"
_TALLY = ("polymer", "count")


def drop_unknown_quadrants(plan: Plan) -> None:
    """A lab's sheet may come first. But once a site has counts, a new label is a slip."""
    if plan.memory.is_of_lab:
        stored = [*plan.neighbours, *(match.stored for match in plan.matches if match.stored)]
        counted_at = {QUADRANT.key_of(v, VISIT) for _, v in stored if "count" in v}
        unknown = {
            match
            for match in plan.new
            if QUADRANT.key_of(match.now, VISIT) in counted_at
            and not plan.memory.options(match.file).counts
        }
        plan.matches = [match for match in plan.matches if match not in unknown]


@dataclass
class _Run:
    """The lab rows that one file, or the store, has for one quadrant and batch of a visit."""

    file: str | None
    quadrant: Hashable
    batch: Hashable
    given: list[Match] = field(default_factory=list)
    stored: list[Stored] = field(default_factory=list)
    by_id: dict[Hashable, Stored | Match] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.given) + len(self.stored)

    @property
    def lacks_ids(self) -> bool:
        return len(self.by_id) < self.size


def meet_other_runs(plan: Plan) -> None:
    """Lab rows that arrive where there are others. Those with the same id and values are paired."""
    if not plan.memory.sheets or len(plan.memory.sheets) + bool(plan.neighbours) < 2:
        return
    problems, restarting, ids = [], set(), set[int]()
    alike: list[tuple[Match, Stored]] = []
    for own, theirs in _overlapping_runs(plan):
        new = [row for row in own.given if not row.entries and not row.stored]
        shared = [(row, theirs.by_id[key]) for key, row in own.by_id.items() if key in theirs.by_id]
        pairs = [(row, twin) for row, twin in shared if isinstance(row, Match)]
        if not new or any(row.entries for row, _ in pairs):
            continue  # these are known to be two runs
        twins = [(row, twin) for row, twin in pairs if isinstance(twin, Stored)]
        if pairs and _ids_start_again(plan, own, theirs, twins):
            reason = _START_AGAIN
            restarting.add(own.file)
        else:
            alike += twins
            if not _may_repeat(plan, own, theirs, new):
                continue
            others = counted(theirs.size, "other row")
            reason = f"cannot be told from {others} there, for lack of particle ids"
        place = {name: value for name, value in new[0].now.items() if name in QUADRANT.key}
        rows = "rows for" if own.quadrant else "rows"
        problems.append(Problem(new[0].origin, rows, QUADRANT.about(place), reason))
        ids.update(one.row["id"] for one in theirs.stored)
    # Where a file's ids start again, none of its rows is a stored particle.
    for match, twin in alike:
        if match.file not in restarting:
            plan.meet(match, twin)
    ask_whose(plan, problems, ids, "another run, of other particles")


def _overlapping_runs(plan: Plan) -> Iterator[tuple[_Run, _Run]]:
    """Each run of a file, with each from elsewhere that could hold the same particles."""
    visits: dict[Hashable, dict[Hashable, _Run]] = defaultdict(dict)

    def run_of(row: Stored | Match, file: str | None, values: Values) -> _Run:
        runs = visits[IDENTIFICATION.key_of(values, VISIT)]
        quadrant, batch, particle = IDENTIFICATION.key_of(values, ("quadrant", "batch", "particle"))
        if (place := (file, quadrant, batch)) not in runs:
            runs[place] = _Run(*place)
        if particle:
            runs[place].by_id[particle] = row
        return runs[place]

    for one in plan.neighbours:
        run_of(one, None, one.values).stored.append(one)
    for match in plan.matches:
        run_of(match, match.file, match.now).given.append(match)
    named_runs = plan.memory.files_setting("batch")
    for runs in visits.values():
        by_quadrant = defaultdict(list)
        for run in runs.values():
            by_quadrant[run.quadrant].append(run)
        for own in (run for run in runs.values() if run.given):
            # Rows without a quadrant may be from any.
            beside = (
                by_quadrant[own.quadrant] + by_quadrant[None] if own.quadrant else runs.values()
            )
            for other in beside:
                are_named = own.file in named_runs or (own.batch and other.batch)
                if other.file != own.file and not (are_named and own.batch != other.batch):
                    yield own, other


def _ids_start_again(
    plan: Plan, own: _Run, theirs: _Run, twins: list[tuple[Match, Stored]]
) -> bool:
    """The ids that two runs share are one particle's only in one place, with the same values."""
    if theirs.given or (own.quadrant, own.batch) != (theirs.quadrant, theirs.batch):
        return True
    if any(Comparison(plan.kind, twin.values, None, row.now).replaced for row, twin in twins):
        return True
    # Under --add, a file that starts as another sheet does is a run of its own.
    if plan.writer.policy.add and next(iter(own.by_id)) == next(iter(theirs.by_id)):
        ids = {twin.row["id"] for _, twin in twins}
        return bool(entries_where(plan.writer.connection, plan.kind, "record_id", ids))
    return False


def _may_repeat(plan: Plan, own: _Run, theirs: _Run, new: list[Match]) -> bool:
    """Asked of a sheet's first rows in a place, its first without ids, and a repeated tally."""
    if not (own.lacks_ids or theirs.lacks_ids):
        return False
    known = [row for row in own.given if row.entries]
    is_first = not known or (own.lacks_ids and all(row.key for row in known))
    if is_first or plan.memory.is_from_history(new[0].file):
        return True
    tallies = {plan.kind.key_of(one.values, _TALLY) for one in theirs.stored}
    return any(row.now["count"] > 1 and plan.kind.key_of(row.now, _TALLY) in tallies for row in new)

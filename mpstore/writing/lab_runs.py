"""Tells which of a lab's rows are already stored, so that no particle is counted twice.

A run is one site's rows of one batch. Rows with particle ids are matched by those. The others are
known only as a set: a sheet must hold all that it held before, or the user must say what it is.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import accumulate
from operator import itemgetter

from mpstore.database import schema
from mpstore.database.lookup import by_column
from mpstore.database.rows import Row, grouped
from mpstore.errors import some_of
from mpstore.records.names import label_key
from mpstore.records.polymers import NOT_ANALYSED
from mpstore.writing.policy import Comparison, Writer, compare_values

DESCRIPTION = ("shape", "colour", "size_mm", "method", "score")
content = itemgetter("polymer", "wording", "count", *DESCRIPTION)

_TABLE = schema.identifications
_KIND = "identification"


def save_runs(writer: Writer, given: list[Row], stored: list[Row]) -> None:
    sources = by_column(writer.connection, schema.changes, "id", "source") if stored else {}
    for row in stored:
        row["source"] = sources.get(row["change_id"]) or ""
    before = _by_run(stored)
    removed = _by_run(row for row in writer.corrected_away(_TABLE) if row["removed"])
    new: list[Row] = []
    for run, rows in _by_run(given).items():
        unmatched = _match_particles(rows, before.get(run, []))
        if writer.policy.importing:
            new += _not_yet_stored(writer, rows, unmatched, removed.get(run, []))
        else:
            new += [row for row in rows if not row["particle"]]
    particles = ([row for row in rows if row["particle"]] for rows in (given, stored))
    writer.reconcile(_TABLE, _KIND, next(particles), next(particles), _identity, _compare)
    writer.change.insert(_TABLE, new)
    if new:
        writer.change.receipt.added[_KIND] += len(new)


def _by_run(rows: Iterable[Row]) -> dict[Hashable, list[Row]]:
    runs: dict[Hashable, list[Row]] = {}
    for row in rows:
        runs.setdefault((row["visit_id"], row["batch"] or ""), []).append(row)
    return runs


def _identity(row: Row) -> Hashable:
    own = row["visit_id"], row["batch"] or "", row["quadrant_id"], label_key(row["particle"] or "")
    return row.get("twin") or own


def _compare(stored: Row, given: Row) -> Comparison:
    """That a particle is not analysed is a gap, which a later result fills."""

    def stated(row: Row) -> Row:
        gap = {"polymer": None, "wording": None} if row["polymer"] == NOT_ANALYSED else {}
        return row | gap | dict.fromkeys(("twin", "batch", "particle", "mended", "rejected_after"))

    values, contradictions = compare_values(stated(stored), stated(given))
    # Another spelling of the same polymer contradicts nothing.
    if "polymer" not in values:
        values.pop("wording", None)
    return Comparison(values, [one for one in contradictions if one[0] != "wording"])


def _from_same_file(stored: Row, given: Row) -> bool:
    return bool(given["origin"]) and given["origin"].file in stored["source"].split(", ")


def _match_particles(given: list[Row], stored: list[Row]) -> list[Row]:
    """Pair each particle whose quadrant has changed with its twin. Returns the stored rest.

    Labs number particles within a site or within a quadrant. So one id in another quadrant is the
    same particle only if the ids are unique, and this is evidently the same sheet.
    """
    named = [row for row in given if row["particle"]]
    held = {_identity(row) for row in named}
    rest = [row for row in stored if not row["particle"] or _identity(row) not in held]
    by_id: dict[str, list[Row]] = {}
    for row in rest:
        by_id.setdefault(label_key(row["particle"] or ""), []).append(row)
    ids = [label_key(row["particle"]) for row in named]
    if len(set(ids)) < len(held):
        return rest
    known = {_identity(row) for row in stored}
    pairs = [
        (row, by_id[key][0])
        for row, key in zip(named, ids, strict=True)
        if _identity(row) not in known and len(by_id.get(key, ())) == 1
    ]
    same_sheet = len(rest) < len(stored) or all(
        _from_same_file(twin, row) and content(twin) == content(row) for row, twin in pairs
    )
    moved = set()
    for row, twin in pairs:
        if same_sheet or None in (row["quadrant_id"], twin["quadrant_id"]):
            row["twin"] = _identity(twin)
            moved.add(twin["id"])
    return [row for row in rest if row["id"] not in moved]


def _not_yet_stored(
    writer: Writer, given: list[Row], stored: list[Row], removed: list[Row]
) -> list[Row]:
    """One run's new rows without ids. `stored` lacks the particles that the sheet names."""
    receipt = writer.change.receipt
    nameless = [row for row in given if not row["particle"]]
    mended = all(row["mended"] for row in given)
    if mended:
        stored = [row for row in stored if _stored_since_rejection(row, given[0])]
    unnamed = [row for row in stored if not row["particle"]]
    fresh, rest = _unmatched(nameless, [row for row in unnamed if row["batch"] is not None])
    for tallies in grouped((r for r in unnamed if r["batch"] is None), "quadrant_id").values():
        others, lacking = _unmatched(fresh, tallies)
        if lacking:
            _refuse_earlier_logs(writer, fresh, tallies)
            rest += tallies
        else:
            fresh = others
    receipt.unchanged[_KIND] += len(nameless) - len(fresh)
    unknown, (fresh, _) = len(fresh), _unmatched(fresh, [r for r in removed if not r["particle"]])
    if len(fresh) < unknown:
        receipt.notes.append(f"Rows removed from {given[0]['place']} earlier are left out again.")
    gone = _contradicted(given, fresh, rest + [row for row in stored if row["particle"]])
    if mended:
        gone = [row for row in gone if _from_same_file(row, given[0])]
    waiting = sum(row["count"] for row in gone if row["polymer"] == NOT_ANALYSED)
    if gone and waiting == _total(gone) and waiting <= _total(fresh):
        receipt.completed[_KIND] += len(gone)
    elif gone:
        value = (
            f"{_totals(given)} for {given[0]['place']} (stored, and not in the file:"
            f" {_totals(gone)}. If this is another lab run, name it with --set batch=NAME)"
        )
        if not writer.may_replace((fresh or given)[0]["origin"], _KIND, "polymers", value):
            return []
        receipt.updated[_KIND] += len(gone)
    elif logged := [row for row in rest if row["batch"] is None and fresh]:
        receipt.notes.append(f"These add to {_totals(logged)}, logged at {given[0]['place']}.")
    writer.change.delete(_TABLE, gone)
    return fresh


def _stored_since_rejection(stored: Row, mended: Row) -> bool:
    """What was stored when a row was rejected is other particles, however alike."""
    if mended["rejected_after"] is None:
        return _from_same_file(stored, mended)
    return bool(stored["change_id"] > mended["rejected_after"])


def _refuse_earlier_logs(writer: Writer, fresh: list[Row], logged: list[Row]) -> None:
    """Several tallies that match all that was logged up to some day are no chance match."""
    for earlier in accumulate(grouped(logged, "change_id").values()):
        if len(earlier) > 1 and not _unmatched(fresh, earlier)[1]:
            reason = (
                "were also logged by hand, with others since. If they are the same particles, "
                "delete their rows; if not, name this lab run with --set batch=NAME"
            )
            writer.refuse(None, "polymers", f"{_totals(earlier)} at {fresh[0]['place']}", reason)
            return


def _unmatched(given: list[Row], stored: list[Row]) -> tuple[list[Row], list[Row]]:
    """What each side has that the other lacks."""
    waiting: dict[Hashable, list[Row]] = {}
    for row in stored:
        waiting.setdefault((row["quadrant_id"], content(row)), []).append(row)
    fresh = []
    for row in given:
        if twins := waiting.get((row["quadrant_id"], content(row))):
            twins.pop()
        else:
            fresh.append(row)
    return fresh, [row for twins in waiting.values() for row in twins]


def _contradicted(given: list[Row], fresh: list[Row], rest: list[Row]) -> list[Row]:
    """The stored rows that the sheet lacks, though it speaks of the same particles."""
    spoken_of, fresh_in = grouped(given, "quadrant_id"), grouped(fresh, "quadrant_id")
    gone: list[Row] = []
    for quadrant_id, rows in grouped(rest, "quadrant_id").items():
        imported = [row for row in rows if row["batch"] is not None]
        logged = [row for row in rows if row["batch"] is None]
        if quadrant_id in spoken_of:
            # A further sheet of other particle ids is usual, and is no contradiction.
            gone += [row for row in imported if not row["particle"] or quadrant_id in fresh_in]
            same = spoken_of[quadrant_id]
        elif quadrant_id is None or None in spoken_of:
            same = given
            gone += imported if _tally(imported) == _tally(given) else []
        else:
            same = []
            moved = imported and _from_same_file(imported[0], given[0])
            gone += imported if moved and _tally(imported) in map(_tally, fresh_in.values()) else []
        gone += logged if _tally(logged) == _tally(same) else []
    # The sheet may also be the sum of several quadrants' rows, now given for the pool.
    pooled_again = spoken_of.keys() == {None} and not gone and _tally(rest) == _tally(given)
    return rest if pooled_again else gone


def _tally(rows: list[Row]) -> Counter[str]:
    tally: Counter[str] = Counter()
    for row in rows:
        tally[row["polymer"]] += row["count"]
    return tally


def _total(rows: list[Row]) -> int:
    return _tally(rows).total()


def _totals(rows: list[Row]) -> str:
    return some_of(f"{polymer}={count}" for polymer, count in _tally(rows).most_common())

"""What a survey that is given again adds to the one already there, and what it contradicts."""

from collections.abc import Sequence

from mpstore.database.rows import Row
from mpstore.records import items
from mpstore.records.items import LookedFor
from mpstore.writing.checklists import describe
from mpstore.writing.policy import Comparison, Policy, compare_values

_DETAILS = ("campaign_id", "length_m", "area_m2", "event", "notes")


def lists_were_inferred(pairs: Sequence[tuple[Row, Row]]) -> bool:
    """Whether the stored surveys' lists could have been inferred from a part of these long files.

    If so they follow the file as it grows. If not the user stated them, and they stand.
    """
    pairs = [(old, new) for old, new in pairs if new["inferred"] and not new["partial"]]
    narrowed = [(old, new) for old, new in pairs if new["stated"] and old["looked_for"].lists]
    if narrowed:
        # An inferred whole list keeps the zeros written, in all but the survey that was cut.
        without_zeros = sum(
            len(new["looked_for"].codes) > len(old["counts"]) for old, new in narrowed
        )
        return without_zeros < 2 or any(old["counts"] != new["counts"] for old, new in narrowed)
    # An inferred fixed list had a row for each code, and a zero among them.
    written = [
        new["counts"].get(code)
        for old, new in pairs
        if not new["stated"]
        for code in old["looked_for"].codes
        if items.list_of(code) != items.OWN
    ]
    return not written or (None not in written and 0 in written)


def compare_surveys(old: Row, new: Row, policy: Policy, follow: bool) -> Comparison:
    """A sheet that has grown may add item rows to a survey. It may not change or drop any."""
    values, contradictions = compare_values(old, {name: new[name] for name in _DETAILS})
    before: LookedFor = old["looked_for"]
    after: LookedFor = new["looked_for"]
    if old["counts"] == new["counts"] and before == after:
        return Comparison(values, contradictions)
    is_part = new["partial"] or ("id" not in old and _are_parts(old, new))
    counts = dict(old["counts"])
    changed: dict[str, tuple[int, int | None]] = {}
    for code in sorted(counts.keys() | new["counts"].keys(), key=items.code_order):
        was = counts.get(code, 0 if not policy.importing or _was_zero(code, old, new) else None)
        is_zero = _wrote(new, code) if is_part else after.covers(code)
        now = new["counts"].get(code, 0 if is_zero else None)
        if now is None and was and not is_part:
            del counts[code]
            changed[code] = was, None
        elif now is not None and now != was:
            counts[code] = now
            if was is not None:
                changed[code] = was, now
    for parent in changed.keys() & items.PARENTS.values():
        summed = parent in new["summed"]
        was_sum = changed[parent][0] == _sum_of_subitems(old["counts"], parent)
        if was_sum and (summed or _sum_of_subitems(counts, parent) != changed[parent][0]):
            # It follows its sub-items, whose own changes are shown.
            if summed:
                counts[parent] = _sum_of_subitems(counts, parent)
            del changed[parent]
        elif summed and is_part:
            counts[parent] = changed.pop(parent)[0]
    contradictions += [
        (f"count of {code}", was, "no count" if now is None else now)
        for code, (was, now) in changed.items()
    ]

    dropped = {code for code, (_, now) in changed.items() if now is None}
    looked_for = LookedFor(before.codes - dropped | after.codes, before.lists | after.lists)
    if is_part:
        more = (code for code in after.codes.union(counts) if not before.covers(code))
        looked_for = before._replace(codes=before.codes.union(more))
    elif not new["stated"]:
        if follow and new["inferred"]:
            counts = new["counts"] | counts
            own = frozenset(code for code in looked_for.codes if items.list_of(code) == items.OWN)
            looked_for = LookedFor(
                own, looked_for.lists if before.lists and counts else after.lists
            )
        elif not before.lists:
            looked_for = LookedFor(looked_for.codes.union(counts))
    elif before.lists != after.lists or (policy.update and looked_for != after):
        looked_for = after
        counts = {code: count for code, count in counts.items() if count}
        if not (follow and new["inferred"] and before.lists):
            contradictions.append(("items", describe(before), describe(after)))
    if dropped and not is_part and not new["stated"]:
        # A list that only the dropped codes came from was not looked for either.
        looked_for = looked_for._replace(lists=looked_for.lists & after.lists)
    if counts != old["counts"] or looked_for != before:
        values |= {"counts": counts, "looked_for": looked_for}
    return Comparison(values, contradictions)


def _are_parts(one: Row, other: Row) -> bool:
    """Whether two files of one command split a survey, or the second is an older copy."""
    first, second = (row["counts"].keys() - row["summed"] for row in (one, other))
    return bool(first.isdisjoint(second) or second <= first)


def _wrote(row: Row, code: str) -> bool:
    return bool(row["zeros_written"] and code in row["looked_for"].codes)


def _was_zero(code: str, old: Row, new: Row) -> bool:
    """Whether the earlier survey said "none" of an item, rather than only lacking its row."""
    if "id" not in old:
        return _wrote(old, code)
    if new["partial"] or code not in old["looked_for"].codes:
        return False
    return items.list_of(code) != items.OWN or (
        new["stated"] and not (new["inferred"] and old["looked_for"].lists)
    )


def _sum_of_subitems(counts: dict[str, int], parent: str) -> int:
    return sum(count for code, count in counts.items() if items.PARENTS.get(code) == parent)

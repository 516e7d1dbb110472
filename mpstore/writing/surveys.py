"""Stores beach-litter surveys with their counts."""

from collections.abc import Sequence
from functools import cache, partial
from operator import itemgetter

from mpstore.database import images, schema
from mpstore.database.rows import Row, among, fetch
from mpstore.database.targets import Vocabulary
from mpstore.errors import some_of
from mpstore.posteriors.surveys import load_checklists
from mpstore.records import items
from mpstore.records.items import LookedFor
from mpstore.records.kinds import Survey
from mpstore.records.names import label_key
from mpstore.writing import checklists
from mpstore.writing.policy import Comparison, Writer, compare_values

_IDENTITY = itemgetter("site_id", "date", "key")
_DETAILS = ("campaign_id", "length_m", "area_m2", "event", "notes")


def items_named(records: Sequence[Survey]) -> list[str]:
    """Every item that the surveys count or look for, with the parents of any sub-items."""
    names = set().union(
        *(record.counts for record in records),
        *(stated.codes for stated in {record.looked_for for record in records} if stated),
    )
    names |= {items.PARENTS[code] for code in map(items.item_code, names) if code in items.PARENTS}
    return sorted(names, key=lambda name: items.code_order(items.item_code(name)))


def save_surveys(
    writer: Writer,
    records: Sequence[Survey],
    sites: dict[str, Row],
    campaigns: dict[str, Row],
    known_items: dict[str, Row],
) -> None:
    if not records:
        return
    records = _settle_codes(writer, records, known_items)
    unstated = [record for record in records if record.looked_for is None]
    implied = iter(checklists.implied(writer, unstated, sites))
    given = [
        {
            "origin": record.origin,
            "about": f"{record.site} on {record.date} {record.survey or ''}".rstrip(),
            "site_id": sites[record.site]["id"],
            "date": record.date,
            "label": record.survey or "",
            "key": label_key(record.survey or ""),
            "campaign_id": campaigns[record.campaign]["id"] if record.campaign else None,
            "length_m": record.length_m,
            "area_m2": record.area_m2,
            "event": record.event,
            "notes": record.notes,
            "counts": record.counts,
            "looked_for": record.looked_for or next(implied),
            "stated": record.looked_for is not None,
        }
        for record in records
    ]
    vocabulary = Vocabulary(writer.connection)

    @cache
    def checklist_id(looked_for: LookedFor) -> int:
        return checklists.ensure_checklists(writer.change, [looked_for])[looked_for]

    def as_stored(row: Row) -> bool:
        row["checklist_id"] = checklist_id(row["looked_for"])
        row["parts"] = count_columns(row["counts"], vocabulary)
        return True

    compare = partial(_compare, may_grow=writer.policy.importing)
    stored = _stored_twins(writer, given, vocabulary)
    writer.reconcile(schema.surveys, "survey", given, stored, _IDENTITY, compare, as_stored)


def count_columns(counts: dict[str, int], vocabulary: Vocabulary) -> list[list[int]]:
    return [list(map(vocabulary.item_ids.__getitem__, counts)), list(counts.values())]


def _settle_codes(
    writer: Writer, records: Sequence[Survey], known_items: dict[str, Row]
) -> list[Survey]:
    """Spell each item as the store does, and make each survey's counts and checklist agree."""
    code_of = {name: row["code"] for name, row in known_items.items()}
    respelled = any(name != code for name, code in code_of.items())
    has_subitems = not items.PARENTS.keys().isdisjoint(code_of.values())

    @cache
    def settled(stated: LookedFor) -> LookedFor:
        return LookedFor(frozenset(map(code_of.__getitem__, stated.codes)), stated.lists)

    sound = []
    for record in records:
        stated = record.looked_for = record.looked_for and settled(record.looked_for)
        if respelled:
            counts = {code_of[name]: count for name, count in record.counts.items()}
            if len(counts) < len(record.counts):
                twice = some_of(name for name in record.counts if name != code_of[name])
                writer.refuse(record.origin, "item", twice, "is given twice, in two spellings")
                continue
            record.counts = counts
        unlisted = record.counts.keys() - stated.codes if stated else ()
        if outside := [c for c in unlisted if record.counts[c] and stated and not stated.covers(c)]:
            reason = "is counted, but is not among the items stated as looked for"
            writer.refuse(record.origin, "item", some_of(sorted(outside)), reason)
            continue
        if has_subitems:
            _fill_parents(record)
        sound.append(record)
    return sound


def _fill_parents(record: Survey) -> None:
    """Totals read the parent, so one that was not recorded is the sum of its sub-items."""
    stated = record.looked_for
    recorded = record.counts.keys() | (stated.codes if stated else set())
    for code in sorted(recorded & items.PARENTS.keys()):
        if (parent := items.PARENTS[code]) not in recorded:
            record.counts[parent] = record.counts.get(parent, 0) + record.counts.get(code, 0)
            if record.looked_for and not record.looked_for.covers(parent):
                codes = record.looked_for.codes | {parent}
                record.looked_for = record.looked_for._replace(codes=codes)


def _stored_twins(writer: Writer, given: list[Row], vocabulary: Vocabulary) -> list[Row]:
    """The stored surveys that the batch gives again, with their counts and checklists."""
    if not given:
        return []
    surveys, wanted = schema.surveys, set(map(_IDENTITY, given))
    query = surveys.select().where(
        among(surveys.c.site_id, {row["site_id"] for row in given}),
        surveys.c.date.between(
            min(row["date"] for row in given), max(row["date"] for row in given)
        ),
    )
    twins = [row for row in fetch(writer.connection, query) if _IDENTITY(row) in wanted]
    images.add_parts(writer.connection, surveys, twins)
    looked_for = load_checklists(writer.connection, {row["checklist_id"] for row in twins})
    code_of = {item_id: code for code, item_id in vocabulary.item_ids.items()}
    for row in twins:
        item_ids, counts = row["parts"]
        row["counts"] = dict(zip(map(code_of.__getitem__, item_ids), counts, strict=True))
        row["looked_for"] = looked_for[row["checklist_id"]]
    return twins


def _compare(old: Row, new: Row, may_grow: bool) -> Comparison:
    """A sheet that has grown may add item rows to a survey. It may not change or drop any."""
    values, contradictions = compare_values(old, {name: new[name] for name in _DETAILS})
    before: LookedFor = old["looked_for"]
    after: LookedFor = new["looked_for"]
    if old["counts"] == new["counts"] and before == after:
        return Comparison(values, contradictions)
    counts = dict(old["counts"])
    for code in sorted(counts.keys() | new["counts"].keys(), key=items.code_order):
        stated_zero = code in before.codes and (new["stated"] or items.list_of(code) != items.OWN)
        was = counts.get(code, 0 if stated_zero or not may_grow else None)
        now = new["counts"].get(code, 0 if after.covers(code) else None)
        if now is not None and now != was:
            counts[code] = now
            if was is not None:
                contradictions.append((f"count of {code}", was, now))
    looked_for = LookedFor(before.codes | after.codes, before.lists | after.lists)
    if not new["stated"] and not before.lists:
        looked_for = LookedFor(looked_for.codes.union(counts))
    elif new["stated"] and before.lists != after.lists:
        looked_for = after._replace(
            codes=after.codes.union(c for c in counts if not after.covers(c))
        )
        # Zeros written out show that the stored rows came from this sheet, before it was whole.
        if after.lists or 0 not in old["counts"].values():
            contradictions.append(
                ("items", checklists.describe(before), checklists.describe(after))
            )
    if counts != old["counts"] or looked_for != before:
        values |= {"counts": counts, "looked_for": looked_for}
    return Comparison(values, contradictions)

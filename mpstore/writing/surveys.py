"""Stores beach-litter surveys with their counts."""

from collections.abc import Sequence
from functools import cache, partial
from operator import itemgetter

from mpstore.database import images, schema
from mpstore.database.lookup import by_column
from mpstore.database.rows import Row, among, fetch
from mpstore.database.targets import Vocabulary
from mpstore.errors import some_of
from mpstore.posteriors.surveys import load_checklists
from mpstore.records import items
from mpstore.records.items import LookedFor
from mpstore.records.kinds import Survey
from mpstore.records.names import label_key, name_key
from mpstore.records.words import counted
from mpstore.writing import checklists
from mpstore.writing.policy import Writer
from mpstore.writing.survey_changes import compare_surveys, lists_were_inferred
from mpstore.writing.vocabulary import IS_A_GROUP

_IDENTITY = itemgetter("site_id", "date", "key")


def without_groups(writer: Writer, records: list[Survey]) -> tuple[list[Survey], list[str]]:
    """Refuse the surveys that give a count for a group. Returns the rest, and their items."""
    names = _items_named(records)
    keys = by_column(writer.connection, schema.item_groups, "key", "id") if names else {}
    if not (groups := {name for name in names if name_key(name) in keys}):
        return records, names
    sound = []
    for record in records:
        if named := groups.intersection(_items_named([record])):
            writer.refuse(record.origin, "item", some_of(sorted(named)), IS_A_GROUP)
        else:
            sound.append(record)
    return sound, _items_named(sound)


def _items_named(records: Sequence[Survey]) -> list[str]:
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
    has_subitems = any(row["code"] in items.PARENTS for row in known_items.values())
    summed = [_fill_parents(record) if has_subitems else () for record in records]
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
            "zeros_written": record.zeros_written,
            "inferred": record.inferred,
            # A wide file's rejected row is a whole survey. A long file's may be the rest of one.
            "partial": record.mended and (record.inferred or not record.zeros_written),
            "summed": parents,
        }
        for record, parents in zip(records, summed, strict=True)
    ]
    vocabulary = Vocabulary(writer.connection)

    @cache
    def checklist_id(looked_for: LookedFor) -> int:
        return checklists.ensure_checklists(writer.change, [looked_for])[looked_for]

    def as_stored(row: Row) -> bool:
        row["checklist_id"] = checklist_id(row["looked_for"])
        row["parts"] = count_columns(row["counts"], vocabulary)
        return True

    stored, others = _stored_at_sites(writer, given)
    _add_counts(writer, stored, vocabulary)
    twins = {_IDENTITY(row): row for row in stored}
    pairs = [(twins[key], row) for row in given if (key := _IDENTITY(row)) in twins]
    compare = partial(compare_surveys, policy=writer.policy, follow=lists_were_inferred(pairs))
    known = writer.reconcile(schema.surveys, "survey", given, stored, _IDENTITY, compare, as_stored)
    if relisted := sum(
        row["looked_for"].lists != known[key]["looked_for"].lists for key, row in twins.items()
    ):
        writer.change.receipt.notes.append(
            f"What {counted(relisted, 'stored survey')} looked for now follows this file."
        )
    if others:
        new = [row for key, row in known.items() if key not in twins]
        _note_same_counts(writer, new, others, vocabulary)


def count_columns(counts: dict[str, int], vocabulary: Vocabulary) -> list[list[int]]:
    return [list(map(vocabulary.item_ids.__getitem__, counts)), list(counts.values())]


def _settle_codes(
    writer: Writer, records: Sequence[Survey], known_items: dict[str, Row]
) -> list[Survey]:
    """Spell each item as the store does, and make each survey's counts and checklist agree."""
    code_of = {name: row["code"] for name, row in known_items.items()}
    respelled = any(name != code for name, code in code_of.items())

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
        sound.append(record)
    return sound


def _fill_parents(record: Survey) -> set[str]:
    """Totals read the parent, so one that was not recorded is the sum of its sub-items."""
    stated, summed = record.looked_for, set()
    recorded = record.counts.keys() | (stated.codes if stated else set())
    for code in sorted(recorded & items.PARENTS.keys()):
        if (parent := items.PARENTS[code]) not in recorded:
            summed.add(parent)
            record.counts[parent] = record.counts.get(parent, 0) + record.counts.get(code, 0)
            if record.looked_for and not record.looked_for.covers(parent):
                codes = record.looked_for.codes | {parent}
                record.looked_for = record.looked_for._replace(codes=codes)
    return summed


def _stored_at_sites(writer: Writer, given: list[Row]) -> tuple[list[Row], list[Row]]:
    """The stored surveys that the batch gives again; and, for an import, its sites' others."""
    surveys, wanted = schema.surveys, set(map(_IDENTITY, given))
    query = surveys.select().where(among(surveys.c.site_id, {row["site_id"] for row in given}))
    if not writer.policy.importing:
        query = query.where(surveys.c.date.in_({row["date"] for row in given}))
    rows = fetch(writer.connection, query)
    others = [row for row in rows if _IDENTITY(row) not in wanted and writer.policy.importing]
    return [row for row in rows if _IDENTITY(row) in wanted], others


def _add_counts(writer: Writer, twins: list[Row], vocabulary: Vocabulary) -> None:
    images.add_parts(writer.connection, schema.surveys, twins)
    looked_for = load_checklists(writer.connection, {row["checklist_id"] for row in twins})
    code_of = {item_id: code for code, item_id in vocabulary.item_ids.items()}
    for row in twins:
        item_ids, counts = row["parts"]
        row["counts"] = dict(zip(map(code_of.__getitem__, item_ids), counts, strict=True))
        row["looked_for"] = looked_for[row["checklist_id"]]


def _note_same_counts(
    writer: Writer, new: list[Row], others: list[Row], vocabulary: Vocabulary
) -> None:
    """A survey whose date was corrected in its file comes in as a new one."""

    def found(row: Row) -> tuple[int, frozenset[tuple[str, int]]]:
        return row["site_id"], frozenset(pair for pair in row["counts"].items() if pair[1])

    sites = {row["site_id"] for row in new}
    others = [row for row in others if row["site_id"] in sites]
    _add_counts(writer, others, vocabulary)
    dates = {found(row): row["date"] for row in others if any(row["counts"].values())}
    for row in new:
        if (date := dates.get(found(row))) and date != row["date"]:
            writer.change.receipt.notes.append(
                f"The new survey {row['about']} has the same counts as the stored one of {date}. "
                "If its date was corrected, take out the old one with `mpstore remove survey`."
            )

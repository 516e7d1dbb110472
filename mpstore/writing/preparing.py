"""Puts records in the store's own words: its item codes, polymer categories and targets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

import sqlalchemy as sa

from mpstore.database import lookup, schema
from mpstore.database.lookup import by_column
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal, some_of
from mpstore.posteriors.surveys import load_checklists
from mpstore.records import items, kinds, polymers
from mpstore.records.catalogue import PARENTS
from mpstore.records.items import LookedFor
from mpstore.records.names import name_key, suggestion
from mpstore.records.polymers import wording_key
from mpstore.records.record import Batch, Record, Values
from mpstore.records.validation import valid
from mpstore.records.words import counted
from mpstore.writing.storing import write
from mpstore.writing.writer import UNKNOWN_POLYMER, Writer

MOST_ITEMS = 20_000
_MOST_NAMED = 50
_IS_A_GROUP = "is a group, which has no count of its own. Give the count of each of its items"


def prepared(writer: Writer, batch: Batch) -> Batch:
    """The sound records. The items that they name are stored on the way."""
    sound = {kind: valid(kind, records, writer.problems) for kind, records in batch.items()}
    if not writer.policy.importing:
        _require_places(writer, sound)
    for kind, prepare in (
        (kinds.POLYMER_NAME, _polymer_names),
        (kinds.IDENTIFICATION, _identifications),
        (kinds.ITEM, _items),
        (kinds.GROUP, _groups),
        (kinds.SURVEY, _surveys),
        (kinds.FINDING, _targeted),
        (kinds.TALLY, _targeted),
    ):
        if sound.get(kind):
            sound[kind] = prepare(writer, sound[kind], sound)
    return sound


def _require_places(writer: Writer, batch: Batch) -> None:
    """A name that was typed is refused at once, with the nearest that there is."""
    for name, find in (("site", lookup.site), ("campaign", lookup.campaign)):
        named = {
            record.values[name]
            for kind, records in batch.items()
            for record in records
            if name in record.values and kind.by_name[name].is_link and kinds.SITE not in batch
        }
        for text in named:
            find(writer.connection, text)


class PolymerNames:
    """A wording's category: by the campaign's own, then the user's mappings, then the usual."""

    def __init__(self, connection: sa.Connection) -> None:
        own = sa.select(schema.campaigns.c.key, schema.campaign_polymers.c.polymer)
        own = own.join_from(schema.campaigns, schema.campaign_polymers)
        self._own = {(key, wording_key(name)): name for key, name in connection.execute(own)}
        self._mapped = by_column(connection, schema.polymer_names, "key", "polymer")
        self.category = cache(self._category)

    def _category(self, campaign: str, wording: str) -> str | None:
        key = wording_key(wording)
        found = self._own.get((name_key(campaign), key)) or self._mapped.get(key)
        return found or polymers.recognise(wording)

    def mappable(self, name: str) -> str | None:
        own = (category for (_, key), category in self._own.items() if key == wording_key(name))
        return next(own, None) or polymers.recognise(name)


def _polymer_names(writer: Writer, records: list[Record], batch: Batch) -> list[Record]:
    names, sound = PolymerNames(writer.connection), []
    for record in records:
        if category := names.mappable(record.values["polymer"]):
            record.values["polymer"] = category
            sound.append(record)
        else:
            choices = ", ".join((*polymers.CATEGORIES, *polymers.WITHOUT_POLYMER))
            reason = f"must be one of {choices}"
            writer.refuse(record.origin, "category", record.values["polymer"], reason)
    return sound


def _identifications(writer: Writer, records: list[Record], batch: Batch) -> list[Record]:
    """A row that has its category already keeps it. One not analysed has none: that is a gap."""
    names, sound = PolymerNames(writer.connection), []
    for record in records:
        values, wording = record.values, record.values.get("wording", "")
        category = values.pop("polymer", None) or names.category(values["campaign"], wording)
        if category is None:
            reason = UNKNOWN_POLYMER
            if not writer.policy.importing:
                known = f"The categories are {', '.join(polymers.CATEGORIES)}"
                reason += f". {suggestion(wording, polymers.CATEGORIES, known)}"
            writer.refuse(record.origin, "polymer", wording, reason)
            continue
        if category != polymers.NOT_ANALYSED:
            values["polymer"] = category
        sound.append(record)
    return sound


def item_codes(writer: Writer, names: Iterable[str]) -> dict[str, str]:
    """The code of each item as the store spells it, after storing those that are new."""
    keys = {name: items.item_key(name) for name in names}
    if len(keys) > MOST_ITEMS:
        raise Refusal(f"There are over {MOST_ITEMS:,} different items. Is that the item column?")
    codes = by_column(writer.connection, schema.items, "key", "code") if keys else {}
    new = []
    for name in sorted(keys, key=lambda name: items.code_order(items.item_code(name))):
        if keys[name] not in codes:
            code = codes[keys[name]] = items.item_code(name)
            if not (
                writer.policy.importing or items.is_published(code) or code in items.NOT_COUNTS
            ):
                raise Vocabulary(writer.connection).unknown(name)
            new.append(code)
    if not all(write(writer, kinds.ITEM, [(None, Record({"code": code})) for code in new])):
        writer.require_sound()
    if new and writer.policy.importing:
        writer.change.receipt.created["item"] += new
        writer.change.receipt.added["item"] += len(new)
    return {name: codes[key] for name, key in keys.items()}


def _items(writer: Writer, records: list[Record], batch: Batch) -> list[Record]:
    """A group's name is no item, though a file of groups may list it among them."""
    groups = set(by_column(writer.connection, schema.item_groups, "key", "id"))
    groups |= {name_key(group.values["group"]) for group in batch.get(kinds.GROUP, ())}
    sound = []
    for record in records:
        record.values["code"] = code = items.item_code(record.values["code"])
        if name_key(code) not in groups:
            sound.append(record)
        elif not record.incidental:
            writer.refuse(record.origin, "item", code, "is a group. Choose another name")
    return sound


def _groups(writer: Writer, records: list[Record], batch: Batch) -> list[Record]:
    """A member that is a group, stored or given, stands for its items."""
    stored = {name_key(one.name): one for one in Vocabulary(writer.connection).groups.values()}
    given = {name_key(group.values["group"]): group.values["members"] for group in records}
    for group in records:
        own = name_key(group.values["group"])
        members, seen, named = list(group.values["members"]), {own}, []
        for member in members:
            key = name_key(member)
            if key in given and (key != own or key in stored):
                members += () if key in seen else given[key]
                seen.add(key)
            elif key not in stored:
                named.append(member)
            elif stored[key].rule == "members":
                named += stored[key].codes
            else:
                writer.refuse(group.origin, "item", member, "cannot be a member of a group")
        group.values["members"] = named
    codes = item_codes(writer, {name for group in records for name in group.values["members"]})
    item_keys = by_column(writer.connection, schema.items, "key", "id")
    made_by = by_column(writer.connection, schema.item_groups, "key", "change_id")
    sound = []
    for group in records:
        name, spelt = group.values["group"], {codes[name] for name in group.values["members"]}
        group.values["members"] = tuple(sorted(spelt, key=items.code_order))
        if made_by.get(name_key(name), True) is None and spelt != stored[name_key(name)].codes:
            writer.refuse(group.origin, "group", name, "is built in. Choose another name")
        elif name_key(name) in item_keys:
            writer.refuse(group.origin, "group", name, "is an item. Choose another name")
        else:
            sound.append(group)
    return sound


def _targeted(writer: Writer, records: list[Record], batch: Batch) -> list[Record]:
    names = {record.values["target"] for record in records}
    item_codes(writer, filter(items.listed_code, names))
    vocabulary, spelt, faults = Vocabulary(writer.connection), {}, {}
    for name in names:
        try:
            group_id, item_id = vocabulary.link(name)
            spelt[name] = (
                vocabulary.groups[group_id].name if group_id else vocabulary.code(item_id or 0)
            )
        except Refusal as refusal:
            faults[name] = str(refusal).rstrip(".")
    sound = []
    for record in records:
        if (name := record.values["target"]) in faults:
            writer.refuse(record.origin, "target", name, faults[name])
        else:
            record.values["target"] = spelt[name]
            sound.append(record)
    return sound


def _surveys(writer: Writer, records: list[Record], batch: Batch) -> list[Record]:
    """Spell each item as the store does, and make each survey's counts and checklist agree."""
    lists = {one.values["looked_for"] for one in records if "looked_for" in one.values}
    names = set().union(*(r.values["counts"] for r in records), *(one.codes for one in lists))
    group_keys = by_column(writer.connection, schema.item_groups, "key", "id")
    groups = {name for name in names if name_key(name) in group_keys}
    parents = {PARENTS[code] for code in map(items.item_code, names) if code in PARENTS}
    code_of = item_codes(writer, names - groups | parents)
    respelled = any(name != code for name, code in code_of.items())
    spelt = {
        one: one._replace(codes=frozenset(map(code_of.__getitem__, one.codes - groups)))
        for one in lists
    }
    sound = []
    for record in records:
        values, given = record.values, record.values["counts"]
        stated = values.get("looked_for")
        if named := groups and groups.intersection([*given, *(stated.codes if stated else ())]):
            writer.refuse(record.origin, "item", some_of(sorted(named)), _IS_A_GROUP)
            continue
        counts = values["counts"] = (
            {code_of[n]: c for n, c in given.items()} if respelled else given
        )
        if len(counts) < len(given):
            twice = some_of(name for name in given if name != code_of[name])
            writer.refuse(record.origin, "item", twice, "is given twice, in two spellings")
            continue
        if stated:
            stated = values["looked_for"] = spelt[stated]
            unlisted = counts.keys() - stated.codes
            if outside := [code for code in unlisted if counts[code] and not stated.covers(code)]:
                reason = "is counted, but is not among the items stated as looked for"
                writer.refuse(record.origin, "item", some_of(sorted(outside)), reason)
                continue
        if parents:
            _fill_parents(values)
        sound.append(record)
    if parents:
        _note_excess(writer, [one.values for one in sound])
    _imply_lists(writer, [one.values for one in sound if "looked_for" not in one.values])
    return sound


def _fill_parents(survey: Values) -> None:
    """Totals read the parent, so one that was not recorded is the sum of its sub-items."""
    counts, stated = survey["counts"], survey.get("looked_for")
    recorded = counts.keys() | (stated.codes if stated else set())
    for code in sorted(recorded & PARENTS.keys()):
        if (parent := PARENTS[code]) not in recorded:
            counts[parent] = counts.get(parent, 0) + counts.get(code, 0)
            if stated:
                stated = survey["looked_for"] = stated.covering([parent])


def _note_excess(writer: Writer, surveys: Sequence[Values]) -> None:
    """Either figure may be the slip, so both are stored as they came."""
    named, missing = [], 0
    for survey in surveys:
        counts, sums = survey["counts"], Counter[str]()
        for code in counts.keys() & PARENTS.keys():
            sums[PARENTS[code]] += counts[code]
        if excess := sums - Counter({parent: counts.get(parent, 0) for parent in sums}):
            parents = ", ".join(sorted(excess, key=items.code_order))
            named.append(f"{survey['site']} on {survey['date']} ({parents})")
            missing += excess.total()
    if named:
        writer.note(
            f"Sub-items come to more than their parent in {counted(len(named), 'survey')}: "
            f"{some_of(named, _MOST_NAMED, '; ')}. Totals read the parent, so they lack "
            f"{counted(missing, 'item')}. Mend the sheet, or use `mpstore edit survey`."
        )


def _imply_lists(writer: Writer, surveys: Sequence[Values]) -> None:
    """A survey that states nothing looked for the whole of each published list of its items.

    The user's own items form no list: a file looked for those that it names anywhere, and a logged
    survey for all there are.
    """
    codes = set().union(*(survey["counts"] for survey in surveys))
    own = frozenset(code for code in codes if items.list_of(code) == items.OWN)
    lists = frozenset(items.list_of(code) for code in codes - own)
    if own and not writer.policy.importing:
        every_own = sa.select(schema.items.c.code).where(schema.items.c.list == items.OWN)
        own = frozenset(writer.connection.scalars(every_own))
    for survey in surveys:
        if not codes:
            survey["looked_for"] = _as_last_time(writer, survey["site"])
        elif len(lists) < 2:
            survey["looked_for"] = LookedFor(own, lists)
        else:
            used = frozenset(map(items.list_of, survey["counts"])) & lists
            survey["looked_for"] = LookedFor(own, used or lists)


def _as_last_time(writer: Writer, site: str) -> LookedFor:
    """A survey that found nothing names no list: take the site's latest, else the store's."""
    surveys = schema.surveys
    latest = sa.select(surveys.c.checklist_id).order_by(surveys.c.date.desc(), surveys.c.id)
    sites = lookup.sites_by_key(writer.connection, [name_key(site)]).values()
    for query in (*(latest.filter_by(site_id=one["id"]) for one in sites), latest):
        if checklist_id := writer.connection.scalar(query.limit(1)):
            return load_checklists(writer.connection, [checklist_id])[checklist_id]
    return LookedFor(lists=frozenset([items.G]))

"""All that a batch would do to the store: a plan for each kind."""

from collections import defaultdict
from collections.abc import Callable

from mpstore.database import lookup
from mpstore.records import kinds
from mpstore.records.names import name_key
from mpstore.records.record import Batch, Kind, Record
from mpstore.writing import doubts, lab_doubts, unlabelled, unsaid
from mpstore.writing.memory import tables_held
from mpstore.writing.naming import NAMED, Naming
from mpstore.writing.plan import Plan, Plans
from mpstore.writing.writer import Writer

# What is done with a kind's records once they are matched. Those of any other are only compared.
_STEPS: frozendict[Kind, tuple[Callable[[Plan], None], ...]] = frozendict(
    {
        kinds.SITE: (Plan.compare, doubts.of_sites),
        kinds.CAMPAIGN: (Plan.compare, doubts.of_campaigns),
        kinds.QUADRANT: (lab_doubts.drop_unknown_quadrants, Plan.compare, doubts.of_quadrants),
        kinds.IDENTIFICATION: (lab_doubts.meet_other_runs, Plan.compare),
        kinds.GROUP: (unsaid.keep_members, Plan.compare, doubts.of_groups),
        kinds.SURVEY: (
            unlabelled.meet_stored,
            unsaid.keep_items,
            Plan.compare,
            doubts.of_surveys,
            unlabelled.give_labels,
        ),
    }
)


def propose(writer: Writer, batch: Batch) -> Plans:
    plans: Plans = {}
    naming, held = Naming(writer.connection), tables_held(writer.connection, writer.memory.earlier)
    for kind in kinds.KINDS:
        if (records := batch.get(kind, [])) or kind.table in held:
            plan = plans[kind] = Plan(writer, kind, naming)
            if kind is kinds.ALIAS and writer.memory.sheets:
                records = _unshared_aliases(plan, records, plans[kinds.SITE])
            plan.match(records)
            if kind.cell_of and kind.cell_of in plans:
                plan.follow_rows(plans[kind.cell_of])
            for step in _STEPS.get(kind, (Plan.compare,)):
                step(plan)
    _bring_back_what_is_needed(plans)
    return plans


def _unshared_aliases(plan: Plan, aliases: list[Record], sites: Plan) -> list[Record]:
    """An alias that would name two sites is left out. A sheet may move one that it gave."""
    claims = {
        one: (name_key(one.values["alias"]), plan.naming.site_key(one.values)) for one in aliases
    }
    own = {name_key(entry.values["alias"]) for entry in plan.entries if entry.present}
    stored = lookup.sites_by_key(plan.writer.connection, {key for key, _ in claims.values()} - own)
    named = defaultdict(set, {key: {site["key"]} for key, site in stored.items()})
    given = {name_key(match.now["site"]) for match in sites.matches}
    for key, site in claims.values():
        named[key] |= {site, key} if key in given else {site}
    for one, (key, _) in claims.items():
        if len(named[key]) > 1:
            alias = one.values["alias"]
            plan.writer.note(
                f'"{alias}" names more than one site, so it was not added as an alias.'
            )
    return [one for one, (key, site) in claims.items() if key != site and len(named[key]) == 1]


def _bring_back_what_is_needed(plans: Plans) -> None:
    """A site, say, that was removed by hand comes back for a record that is new."""
    for kind in reversed(NAMED):
        matches = plans[kind].matches if kind in plans else ()
        if absent := [m for m in matches if m.incidental and not m.stored and not m.result]:
            results = (m.result for plan in plans.values() for m in plan.matches if m.result)
            needed = {kind.key_of(values) for values in results}
            for match in absent:
                if match.key in needed:
                    match.result, match.as_before = match.now, False

"""Validates and stores a batch of records. Logs, imports and the Python API all come here."""

from collections.abc import Iterable, Sequence

from mpstore.database import lookup, schema
from mpstore.database.rows import Row, fetch_keys
from mpstore.errors import BadRecords, Refusal
from mpstore.records.fields import DEFAULT_MAX_DAYS_APART
from mpstore.records.kinds import Batch, Quadrant
from mpstore.records.names import name_key
from mpstore.records.validation import valid
from mpstore.writing import identifications, samples, surveys, vocabulary
from mpstore.writing.ledger import Change
from mpstore.writing.places import save_sites
from mpstore.writing.policy import DIFFERS, Policy, Writer
from mpstore.writing.rules import broken_rules
from mpstore.writing.sightings import save_sightings

__all__ = ["Policy", "save"]


def save(change: Change, batch: Batch, policy: Policy) -> None:
    """Raises BadRecords with every fault at once, which ends the change with nothing stored."""
    writer = Writer(change, policy)
    batch = Batch(**{kind: valid(rows, writer.problems) for kind, rows in vars(batch).items()})
    visited = dict.fromkeys(
        (record.site, record.campaign)
        for records in (batch.quadrants, batch.class_counts, batch.identifications)
        for record in records
    )
    surveyed = dict.fromkeys(
        (record.site, record.campaign)
        for records in (batch.surveys, batch.findings, batch.tallies)
        for record in records
    )
    sites = save_sites(writer, batch.sites, (site for site, _ in (*visited, *surveyed)))
    named = [name for _, name in (*visited, *surveyed)] + [b.campaign for b in batch.blanks]
    campaigns = _campaigns(writer, filter(None, named), batch.quadrants)

    visits = samples.ensure_visits(writer, visited, sites, campaigns)
    quadrants = samples.save_quadrants(writer, batch.quadrants, visits)
    samples.save_class_counts(writer, batch.class_counts, visits, quadrants)
    samples.save_blanks(writer, batch.blanks, campaigns)
    identifications.save_polymer_names(writer, batch.polymer_names)
    identifications.save_identifications(writer, batch.identifications, visits, quadrants)

    groups, described = vocabulary.spell_out_groups(writer, batch.groups, batch.items)
    members = [member for group in groups for member in group.members]
    counted, codes = surveys.without_groups(writer, batch.surveys)
    items = vocabulary.save_items(writer, described, members + codes)
    vocabulary.save_groups(writer, groups, items)
    surveys.save_surveys(writer, counted, sites, campaigns, items)
    save_sightings(writer, batch.findings, batch.tallies, sites, campaigns)

    # A value that was held back would be blamed on the records that depend on it.
    if all(problem.reason != DIFFERS for problem in writer.problems):
        writer.problems.extend(breach.problem for breach in broken_rules(change))
    if writer.problems:
        raise BadRecords(list(dict.fromkeys(writer.problems)))


def _campaigns(
    writer: Writer, named: Iterable[str], quadrants: Sequence[Quadrant]
) -> dict[str, Row]:
    """The campaign of each name. A new one takes its quadrants' area, if they all have the same."""
    keys = {name: name_key(name) for name in named}
    known = {r["key"]: r for r in fetch_keys(writer.connection, schema.campaigns, keys.values())}
    areas: dict[str, set[float | None]] = {}
    for quadrant in quadrants:
        areas.setdefault(keys[quadrant.campaign], set()).add(quadrant.area_m2)
    new = []
    for name, key in keys.items():
        if key not in known:
            if not writer.policy.importing:
                lookup.campaign(writer.connection, name)
            _refuse_old_name(writer, name)
            stated = areas.get(key, set())
            known[key] = {
                "name": name,
                "key": key,
                "closed": False,
                "max_days_apart": DEFAULT_MAX_DAYS_APART,
                "area": stated.pop() if len(stated) == 1 else None,
            }
            new.append(known[key])
            writer.change.receipt.created["campaign"].append(name)
            writer.change.receipt.added["campaign"] += 1
    writer.change.insert(schema.campaigns, new)
    return {name: known[key] for name, key in keys.items()}


def _refuse_old_name(writer: Writer, name: str) -> None:
    """A file from before a campaign was renamed would make a second copy of it."""
    for old in writer.corrected_away(schema.campaigns):
        if old["key"] == name_key(name):
            for now in lookup.by_id(writer.connection, schema.campaigns, [old["id"]]).values():
                raise Refusal(
                    f'The campaign "{name}" is now called "{now["name"]}". If the file is of that'
                    f' one, add --set "campaign={now["name"]}"; if of a new one, use'
                    " `mpstore campaign add` first."
                )

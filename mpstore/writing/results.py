"""Logging one result. Each is a small batch, on the same path as an import."""

import datetime as dt
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from mpstore.database import lookup
from mpstore.database.connection import Database
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal, some_of
from mpstore.posteriors.visits import load_visit
from mpstore.records.items import LookedFor, list_named
from mpstore.records.kinds import (
    BLANK,
    CLASS,
    FINDING,
    IDENTIFICATION,
    QUADRANT,
    SPIKE,
    SURVEY,
    checked,
)
from mpstore.records.names import several
from mpstore.records.record import Batch, Kind, Record
from mpstore.records.tags import as_fields
from mpstore.writing.change import changing
from mpstore.writing.ledger import Change
from mpstore.writing.receipt import Receipt
from mpstore.writing.save import save

type Day = dt.date | str
type Counts = Mapping[str, Any]
type Tags = Mapping[str, str | None]


def _taking_fields_of[Log: Callable[..., Receipt]](
    kind: Kind, but: tuple[str, ...] = ()
) -> Callable[[Log], Log]:
    """Gives a function, in place of its **values, an argument for each of a kind's other fields."""

    def declare(log: Log) -> Log:
        *named, _ = (signature := inspect.signature(log)).parameters.values()
        fields = [f for f in kind.fields if f.name not in (*signature.parameters, *but)]
        types = {f.name: (Day if f.type is dt.date else f.type) | None for f in fields}
        keyword = inspect.Parameter.KEYWORD_ONLY
        more = [inspect.Parameter(n, keyword, default=None, annotation=t) for n, t in types.items()]
        if kind.tagged:
            more.append(inspect.Parameter("tags", keyword, default=None, annotation=Tags | None))
        vars(log)["__signature__"] = signature.replace(parameters=[*named, *more])
        vars(log)["meanings"] = {field.name: field.meaning for field in fields}
        return log

    return declare


def _record(kind: Kind, /, **values: Any) -> Record:
    tags = as_fields(kind, values.pop("tags", None))
    return Record.of(**values, **tags)


@_taking_fields_of(QUADRANT)
def log_quadrant(
    database: Database,
    /,
    site: str,
    quadrant: str,
    *,
    campaign: str,
    insist: bool = False,
    **values: Any,
) -> Receipt:
    """Log a collected quadrant. Without a count it waits for `log_count`; it is not a zero."""
    record = _record(QUADRANT, site=site, campaign=campaign, quadrant=quadrant, **values)
    with changing(database, "log quadrant", insist=insist) as change:
        _log(change, {QUADRANT: [record]})
        label, count = record.values["quadrant"], record.values.get("count")
        state = "not counted yet" if count is None else f"count {count}"
        change.receipt.summary = f"quadrant {label} at {_place(change, site, campaign)}: {state}"
    return change.receipt


@_taking_fields_of(QUADRANT)
def log_count(
    database: Database,
    /,
    site: str,
    quadrant: str,
    count: int,
    *,
    campaign: str,
    shapes: Counts | None = None,
    colours: Counts | None = None,
    sizes: Counts | None = None,
    insist: bool = False,
    **values: Any,
) -> Receipt:
    """Log the suspected particles in a collected quadrant, and their counts by class."""
    whose = {"site": site, "campaign": campaign, "quadrant": quadrant}
    count = checked("count", "" if count is None else count)
    classes = [
        Record.of(**whose, kind=kind, name=name, count=n)
        for kind, counts in (("shape", shapes), ("colour", colours), ("size", sizes))
        for name, n in (counts or {}).items()
    ]
    with changing(database, "log count", insist=insist) as change:
        row = lookup.quadrant(change.connection, site, campaign, str(quadrant))
        place = _place(change, site, campaign)
        change.receipt.summary = f"quadrant {row['label']} at {place}: count {count}"
        _log(
            change, {QUADRANT: [_record(QUADRANT, **whose, count=count, **values)], CLASS: classes}
        )
    return change.receipt


@_taking_fields_of(IDENTIFICATION, but=("polymer", "wording", "count"))
def log_polymers(
    database: Database, /, site: str, tallies: Counts, *, campaign: str, **values: Any
) -> Receipt:
    """Add identifications, such as {"PE": 52, "PP": 34}, to those of a quadrant or of the site."""
    if not tallies:
        raise Refusal("Give at least one polymer with its count, such as PE=52.")
    records = [
        Record.of(site=site, campaign=campaign, wording=polymer, count=count, **values)
        for polymer, count in tallies.items()
    ]
    with changing(database, "log polymers") as change:
        _require_counts(change, site, campaign, values.get("quadrant"))
        _log(change, {IDENTIFICATION: records})
        tallied = (f"{one.values.get('wording', '')}={one.values['count']}" for one in records)
        change.receipt.summary = f"{some_of(tallied, most=20)} at {_place(change, site, campaign)}"
    return change.receipt


def _require_counts(change: Change, site: str, campaign: str, quadrant: str | None) -> None:
    """Particles are picked out as they are counted, so one that waits has none to identify."""
    visit = load_visit(change.connection, site, campaign)
    sources = visit.quadrants
    if quadrant is not None:
        named = lookup.quadrant(change.connection, site, campaign, str(quadrant))
        sources = [one for one in sources if one.id == named["id"]]
    if sources and all(one.particles is None for one in sources):
        raise Refusal(
            f"Nothing is counted yet in {some_of(one.label for one in sources)} at {visit},"
            " so nothing can be identified. Use `mpstore log count` first."
        )


@_taking_fields_of(BLANK)
def log_blank(
    database: Database, /, blank: str, count: int, *, campaign: str, **values: Any
) -> Receipt:
    """Log a procedural blank. It corrects the samples of its batch, or else of its campaign."""
    record = Record.of(campaign=campaign, blank=blank, count=count, **values)
    with changing(database, "log blank") as change:
        _log(change, {BLANK: [record]})
        change.receipt.summary = (
            f"blank {BLANK.about(record.values)}: count {record.values['count']}"
        )
    return change.receipt


@_taking_fields_of(SPIKE)
def log_spike(
    database: Database, /, spike: str, *, campaign: str, added: int, recovered: int, **values: Any
) -> Receipt:
    """Log a spiked sample: the particles that were added to it, and how many were found again."""
    record = Record.of(campaign=campaign, spike=spike, added=added, recovered=recovered, **values)
    with changing(database, "log spike") as change:
        _log(change, {SPIKE: [record]})
        found = "{recovered} of {added} recovered".format_map(record.values)
        change.receipt.summary = f"spike {SPIKE.about(record.values)}: {found}"
    return change.receipt


@_taking_fields_of(SURVEY)
def log_survey(
    database: Database,
    /,
    site: str,
    counts: Counts,
    *,
    date: Day,
    items: Iterable[str] | None = None,
    **values: Any,
) -> Receipt:
    """Log a litter survey's counts, such as {"G27": 12}.

    It looked for every code of its items' list, unless `items` names the lists, groups or codes.
    """
    if not counts:
        raise Refusal("Give the items found, such as G27=12. If none was, give a zero: G27=0.")
    found = {str(item): count for item, count in counts.items()}
    record = _record(SURVEY, site=site, date=date, counts=found, **values)
    with changing(database, "log survey") as change:
        if items is not None:
            record.values["looked_for"] = _looked_for(Vocabulary(change.connection), items)
        _log(change, {SURVEY: [record]})
        day, found = record.values["date"], record.values["counts"]
        listed = some_of(f"{code}={n}" for code, n in found.items() if n) or "nothing found"
        change.receipt.summary = f"survey at {_place(change, site)} on {day}: {listed}"
    return change.receipt


def _looked_for(vocabulary: Vocabulary, words: Iterable[str]) -> LookedFor:
    text = ",".join(several(words))
    named = [word.strip() for word in text.split(",") if word.strip()]
    targets = [vocabulary.target(word) for word in named if not list_named(word)]
    if not named or any(target.rule != "members" for target in targets):
        raise Refusal("State what was looked for as G, J or OSPAR, or as groups and item codes.")
    codes = frozenset().union(*(target.codes for target in targets))
    return LookedFor(codes, frozenset(filter(None, map(list_named, named))))


@_taking_fields_of(FINDING, but=("present",))
def log_finding(
    database: Database, /, site: str, target: str, found: bool | str, *, date: Day, **values: Any
) -> Receipt:
    """Log a survey that says only whether one item or group was found."""
    day, present = checked("date", date), checked("present", found)
    record = Record.of(site=site, date=day, target=target, present=present, **values)
    summary = f"{target} {'found' if present else 'not found'} at {site} on {day}"
    with changing(database, "log finding", summary) as change:
        _log(change, {FINDING: [record]})
    return change.receipt


def _place(change: Change, site: str, campaign: str | None = None) -> str:
    """The names as they are stored, whichever way they were typed."""
    name = str(lookup.site(change.connection, site)["name"])
    return f"{name} in {lookup.campaign(change.connection, campaign)['name']}" if campaign else name


def _log(change: Change, batch: Batch) -> None:
    save(change, batch)
    for date in {record.values.get("date") for records in batch.values() for record in records}:
        if date and date > dt.date.today():
            change.receipt.notes.append(
                f"{date} is in the future. If that is a slip, `mpstore undo`."
            )

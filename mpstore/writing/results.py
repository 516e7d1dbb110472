"""Logging one result. Each is a small batch, on the same path as an import."""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Any

from mpstore.database import lookup
from mpstore.database.connection import Database
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal, some_of
from mpstore.posteriors.visits import load_visit
from mpstore.records.fields import checked
from mpstore.records.items import LookedFor, list_named
from mpstore.records.kinds import (
    Batch,
    Blank,
    ClassCount,
    Finding,
    Identification,
    Quadrant,
    Survey,
)
from mpstore.records.names import several
from mpstore.writing.change import changing
from mpstore.writing.ledger import Change
from mpstore.writing.receipt import Receipt
from mpstore.writing.save import Policy, save

type Day = dt.date | str
type Counts = Mapping[str, Any]


def log_quadrant(
    database: Database,
    site: str,
    quadrant: str,
    *,
    campaign: str,
    date: Day | None = None,
    area_m2: float | None = None,
    count: int | None = None,
    fraction_counted: float | None = None,
    dry_mass_kg: float | None = None,
    depth_cm: float | None = None,
    mesh_um: float | None = None,
    notes: str | None = None,
) -> Receipt:
    """Log a collected quadrant. Without a count it waits for `log_count`; it is not a zero."""
    record = Quadrant(
        site=site,
        campaign=campaign,
        quadrant=quadrant,
        date=checked("date", date),
        area_m2=area_m2,
        count=count,
        fraction_counted=fraction_counted,
        dry_mass_kg=dry_mass_kg,
        depth_cm=depth_cm,
        mesh_um=mesh_um,
        notes=notes,
    )
    with changing(database, "log quadrant") as change:
        _log(change, Batch(quadrants=[record]), record.date)
        state = "not counted yet" if record.count is None else f"count {record.count}"
        change.receipt.summary = (
            f"quadrant {record.quadrant} at {_place(change, site, campaign)}: {state}"
        )
    return change.receipt


def log_count(
    database: Database,
    site: str,
    quadrant: str,
    count: int,
    *,
    campaign: str,
    area_m2: float | None = None,
    fraction_counted: float | None = None,
    dry_mass_kg: float | None = None,
    shapes: Counts | None = None,
    sizes: Counts | None = None,
) -> Receipt:
    """Log the suspected particles in a collected quadrant, and their counts by shape or size."""
    record = Quadrant(
        site=site,
        campaign=campaign,
        quadrant=quadrant,
        count=checked("count", "" if count is None else count),
        area_m2=area_m2,
        fraction_counted=fraction_counted,
        dry_mass_kg=dry_mass_kg,
    )
    classes = [
        ClassCount(site=site, campaign=campaign, quadrant=quadrant, kind=kind, name=name, count=n)
        for kind, counts in (("shape", shapes), ("size", sizes))
        for name, n in (counts or {}).items()
    ]
    with changing(database, "log count") as change:
        label = lookup.quadrant(change.connection, site, campaign, str(quadrant))["label"]
        place = _place(change, site, campaign)
        change.receipt.summary = f"quadrant {label} at {place}: count {record.count}"
        _log(change, Batch(quadrants=[record], class_counts=classes))
    return change.receipt


def log_polymers(
    database: Database,
    site: str,
    tallies: Counts,
    *,
    campaign: str,
    quadrant: str | None = None,
    particle: str | None = None,
    method: str | None = None,
) -> Receipt:
    """Add identifications, such as {"PE": 52, "PP": 34}, to those of a quadrant or of the site."""
    if not tallies:
        raise Refusal("Give at least one polymer with its count, such as PE=52.")
    records = [
        Identification(
            site=site,
            campaign=campaign,
            quadrant=quadrant,
            polymer=polymer,
            count=count,
            particle=particle,
            method=method,
        )
        for polymer, count in tallies.items()
    ]
    with changing(database, "log polymers") as change:
        _require_counts(change, site, campaign, quadrant)
        _log(change, Batch(identifications=records))
        listed = some_of((f"{record.polymer}={record.count}" for record in records), most=20)
        change.receipt.summary = f"{listed} at {_place(change, site, campaign)}"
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


def log_blank(database: Database, blank: str, count: int, *, campaign: str) -> Receipt:
    """Log a procedural blank. It corrects every site of the campaign."""
    record = Blank(campaign=campaign, blank=blank, count=count)
    with changing(database, "log blank") as change:
        _log(change, Batch(blanks=[record]))
        change.receipt.summary = f"blank {record.blank} in {campaign}: count {record.count}"
    return change.receipt


def log_survey(
    database: Database,
    site: str,
    counts: Counts,
    *,
    date: Day,
    length_m: float | None = None,
    area_m2: float | None = None,
    survey: str | None = None,
    campaign: str | None = None,
    event: str | None = None,
    items: Iterable[str] | None = None,
    notes: str | None = None,
) -> Receipt:
    """Log a litter survey's counts, such as {"G27": 12}.

    It looked for every code of its items' list, unless `items` names the lists, groups or codes.
    """
    record = Survey(
        site=site,
        date=checked("date", date),
        counts={str(item): count for item, count in counts.items()},
        survey=survey,
        campaign=campaign,
        length_m=length_m,
        area_m2=area_m2,
        event=event,
        notes=notes,
    )
    with changing(database, "log survey") as change:
        if items is not None:
            record.looked_for = _looked_for(Vocabulary(change.connection), items)
        _log(change, Batch(surveys=[record]), record.date)
        found = some_of(f"{code}={n}" for code, n in record.counts.items() if n) or "nothing found"
        change.receipt.summary = f"survey at {_place(change, site)} on {record.date}: {found}"
    return change.receipt


def _looked_for(vocabulary: Vocabulary, words: Iterable[str]) -> LookedFor:
    text = ",".join(several(words))
    named = [word.strip() for word in text.split(",") if word.strip()]
    targets = [vocabulary.target(word) for word in named if not list_named(word)]
    if not named or any(target.rule != "members" for target in targets):
        raise Refusal("State what was looked for as G, J or OSPAR, or as groups and item codes.")
    codes = frozenset().union(*(target.codes for target in targets))
    return LookedFor(codes, frozenset(filter(None, map(list_named, named))))


def log_finding(
    database: Database,
    site: str,
    target: str,
    found: bool | str,
    *,
    date: Day,
    survey: str | None = None,
    campaign: str | None = None,
) -> Receipt:
    """Log a survey that says only whether one item or group was found."""
    record = Finding(
        site=site,
        date=checked("date", date),
        target=target,
        present=checked("present", found),
        survey=survey,
        campaign=campaign,
    )
    summary = f"{target} {'found' if record.present else 'not found'} at {site} on {record.date}"
    with changing(database, "log finding", summary) as change:
        _log(change, Batch(findings=[record]), record.date)
    return change.receipt


def _place(change: Change, site: str, campaign: str | None = None) -> str:
    """The names as they are stored, whichever way they were typed."""
    name = str(lookup.site(change.connection, site)["name"])
    return f"{name} in {lookup.campaign(change.connection, campaign)['name']}" if campaign else name


def _log(change: Change, batch: Batch, date: dt.date | None = None) -> None:
    save(change, batch, Policy())
    if date and date > dt.date.today():
        change.receipt.notes.append(f"{date} is in the future. If that is a slip, `mpstore undo`.")

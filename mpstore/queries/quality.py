"""Blanks and spiked samples, batch by batch."""

import statistics
from collections.abc import Iterable, Iterator, Sequence

import sqlalchemy as sa

from mpstore.analysis.quality import Recovery, limits
from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.columns import Answers
from mpstore.answers.parts import grouped_by
from mpstore.answers.quality import Quality
from mpstore.database import lookup, schema
from mpstore.database.rows import Row, among, fetch, grouped
from mpstore.posteriors.abundance import estimate_of
from mpstore.posteriors.controls import Controls, batch_key
from mpstore.posteriors.visits import Visit
from mpstore.queries.places import checked_level


def controls(connection: sa.Connection, table: sa.Table) -> dict[int, Controls]:
    """The blanks or the spikes, by campaign id."""
    rows = fetch(connection, table.select().order_by(table.c.id))
    return {key: Controls(own) for key, own in grouped(rows, "campaign_id").items()}


def recovery_of(spikes: Sequence[Row]) -> Recovery:
    return Recovery.of(*(sum(spike[name] for spike in spikes) for name in ("added", "recovered")))


def quality(
    connection: sa.Connection, *, campaign: str | None = None, level: float = DEFAULT_LEVEL
) -> Answers[Quality]:
    """Each batch's blanks, its limits of detection and quantification, and its recovery."""
    checked_level(level)
    blanks, spikes = controls(connection, schema.blanks), controls(connection, schema.spikes)
    ids = blanks.keys() | spikes.keys()
    if campaign is not None:
        ids &= {lookup.campaign(connection, campaign)["id"]}
    own, visits = schema.quadrants.c, schema.visits
    query = sa.select(visits.c.campaign_id, *own["batch", "count", "fraction_counted"])
    query = query.join_from(schema.quadrants, visits).order_by(own.id)
    query = query.where(among(visits.c.campaign_id, ids), own["count"].is_not(None))
    samples = grouped(fetch(connection, query), "campaign_id")
    rows = Answers(Quality)
    for key, row in sorted(lookup.by_id(connection, schema.campaigns, ids).items()):
        of_campaign = blanks.get(key, Controls()), spikes.get(key, Controls())
        rows += _batches(row["name"], samples.get(key, []), *of_campaign, level)
    return rows


def quality_of(connection: sa.Connection, visits: Iterable[Visit]) -> Iterator[Quality]:
    """With only these visits' samples."""
    spikes = controls(connection, schema.spikes)
    for key, own in grouped_by(visits, lambda visit: visit.campaign["id"]).items():
        campaign = own[0].campaign
        samples = [
            {"batch": q.batch, "count": q.particles, "fraction_counted": q.fraction_counted}
            for visit in own
            for q in visit.counted
        ]
        of_campaign = campaign["blanks"], spikes.get(key, Controls())
        yield from _batches(campaign["name"], samples, *of_campaign, DEFAULT_LEVEL)


def _batches(
    campaign: str, samples: list[Row], blanks: Controls, spikes: Controls, level: float
) -> Iterator[Quality]:
    def key_of(row: Row) -> str:
        return batch_key(row["batch"])

    by_batch = grouped_by(samples, key_of)
    # A spike without a batch shows in the rows of the batches that have none of their own.
    named = [*blanks.rows, *samples, *(spike for spike in spikes.rows if spike["batch"])]
    for key, (first, *_) in grouped_by(named or spikes.rows, key_of).items():
        batch = [first["batch"]]
        counts, spiked = [blank["count"] for blank in blanks.of(batch)], spikes.of(batch)
        found = limits(counts)
        wholes = [row["count"] / (row["fraction_counted"] or 1) for row in by_batch.get(key, ())]
        yield Quality(
            campaign,
            first["batch"] or None,
            quadrants=len(wholes),
            blanks=len(counts),
            blanks_from=("batch" if blanks.own(batch) else "campaign") if counts else None,
            blank_mean=statistics.fmean(counts) if counts else None,
            detection_limit=found.detection if found else None,
            quantification_limit=found.quantification if found else None,
            below_detection=sum(whole <= found.detection for whole in wholes) if found else None,
            spikes=len(spiked),
            recovery=estimate_of(recovery_of(spiked).interval(level)) if spiked else None,
        )

"""A count without a fraction is of the whole filter, which is many times too low if it was not."""

from collections.abc import Iterator

import sqlalchemy as sa

from mpstore.database import schema, stored
from mpstore.database.rows import among, grouped
from mpstore.errors import Problem
from mpstore.output.plan_sentences import in_words
from mpstore.records.words import counted
from mpstore.writing.ledger import Change


def unstated_fractions(change: Change) -> Iterator[tuple[int, Problem]]:
    """Each with its visit's id, where the campaign fixes a part. An advised one gets a note."""
    steps = () if change.restoring else change.steps.get(schema.quadrants, ())
    newly_counted = (
        new
        for old, new in steps
        if new and new.get("count") is not None and (old or {}).get("count") is None
    )
    if not (
        whole := grouped((r for r in newly_counted if not r.get("fraction_counted")), "visit_id")
    ):
        return
    visits = schema.visits
    query = sa.select(visits.c.id, schema.campaigns.c.fraction, stored.progress.c.fraction_counted)
    query = query.select_from(visits.join(schema.campaigns).outerjoin(stored.progress))
    doubted = []
    for visit_id, stated, advised in change.connection.execute(
        query.where(among(visits.c.id, whole))
    ):
        if (stated or 1) < 1:
            reason = (
                f"is missing, and the campaign counts {in_words(stated)} of each filter. State it:"
                f" {stated:g}, or 1 for a whole one"
            )
            for row in whole[visit_id]:
                yield visit_id, Problem(row.get("origin"), "fraction_counted", None, reason)
        elif (advised or 1) < 1:
            doubted += whole[visit_id]
    if doubted:
        change.receipt.notes.append(
            f"The whole filter is taken to be counted in {counted(len(doubted), 'quadrant')},"
            " though a part was advised. If it was a part, undo this and give its fraction."
        )

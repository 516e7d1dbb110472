"""The stored posteriors depend on the records alone, not on how they arrived."""

import copy
import datetime as dt
import random

import pytest
from snapshots import assert_same, views

from mpstore import Store
from mpstore.records import kinds
from mpstore.records.items import LookedFor
from mpstore.records.record import Record
from mpstore.writing.change import changing
from mpstore.writing.save import Policy, save

SITES = {"North": "Coast/Upper", "Middle": "Coast/Lower", "South": "Coast", "Isle": None}
CODES = ["G21", "G22", "G27", "G78", "G96", "G144"]


def record(kind, **values):
    return kind, Record.of(**values)


def made_up_records(rng):
    def days(number):
        return [dt.date(2018, 1, 1) + dt.timedelta(n) for n in rng.sample(range(2500), number)]

    records = [record(kinds.SITE, site=site, region=region) for site, region in SITES.items()]
    records.append(record(kinds.GROUP, group="caps", members=("G21", "G22")))
    for n in range(rng.randint(0, 2)):
        records.append(
            record(kinds.BLANK, campaign="spring", blank=f"B{n}", count=rng.randint(0, 6))
        )
    for site in SITES:
        place = {"site": site, "campaign": "spring"}
        for n in range(rng.randint(0, 3)):
            count = rng.choice([None, 0, rng.randint(1, 400)])
            area = rng.choice([0.0625, 0.25])
            records.append(
                record(kinds.QUADRANT, **place, quadrant=f"Q{n}", area_m2=area, count=count)
            )
            if count:
                found = {"wording": rng.choice(["PE", "PP", "NPP"]), "count": rng.randint(1, count)}
                records.append(record(kinds.IDENTIFICATION, **place, quadrant=f"Q{n}", **found))
        for date in days(rng.randint(0, 3)):
            # Counts of very different sizes move the pool's centre, and so the other sites.
            scale = rng.choice([2, 30, 3000])
            records.append(
                record(
                    kinds.SURVEY,
                    site=site,
                    date=date,
                    counts={code: rng.randint(1, scale) for code in rng.sample(CODES[:5], 2)},
                    looked_for=rng.choice([None, LookedFor(frozenset(CODES[:5]))]),
                    length_m=rng.choice([None, 20, 100]),
                )
            )
        for date in days(rng.randint(0, 1)):
            present = rng.random() < 0.5
            records.append(
                record(kinds.FINDING, site=site, date=date, target="fhp", present=present)
            )
        for date in days(rng.randint(0, 1)):
            found = rng.randint(0, 5)
            records.append(
                record(kinds.TALLY, site=site, target="fhp", surveys=5, found=found, until=date)
            )
    return records


def arrives_in_order(records, rng):
    """Any order, except that a quadrant comes before what was identified in it."""
    records, whose = rng.sample(records, len(records)), kinds.QUADRANT.key_of
    for n, record in enumerate(records):
        if record[0] is kinds.IDENTIFICATION:
            for later, other in enumerate(records[n:], n):
                if other[0] is kinds.QUADRANT and whose(other[1].values) == whose(record[1].values):
                    records[n], records[later] = other, record
    return records


def stored_in_batches(location, records, size):
    with Store(location) as store:
        store.add_campaign("spring", expect=200, budget_quadrants=30)
        for start in range(0, len(records), size):
            batch = {}
            for kind, one in records[start : start + size]:
                batch.setdefault(kind, []).append(copy.deepcopy(one))
                if site := one.values.get("site"):
                    batch.setdefault(kinds.SITE, []).append(Record({"site": site}, incidental=True))
            with changing(store.database, "import") as change:
                save(change, batch, Policy(importing=True))
        assert store.check().empty
        return views(store.database)


@pytest.mark.parametrize("seed", range(4))
def test_any_order_and_any_batching_store_the_same_posteriors(new_location, seed):
    rng = random.Random(seed)
    records = made_up_records(rng)
    in_bulk = stored_in_batches(new_location(), records, len(records))
    assert all(in_bulk[name] for name in ("site_abundance", "site_encounter", "site_litter"))
    for size in (1, 5):
        shuffled = arrives_in_order(records, rng)
        assert_same(stored_in_batches(new_location(), shuffled, size), in_bulk)


def test_counting_later_is_the_same_as_counting_at_once(new_location):
    counted = record(kinds.QUADRANT, site="North", campaign="spring", quadrant="Q1", count=17)
    collected = record(kinds.QUADRANT, **counted[1].values | {"count": None})
    at_once = stored_in_batches(new_location(), [counted], 1)
    assert at_once["site_abundance"]
    assert_same(stored_in_batches(new_location(), [collected, counted], 1), at_once)

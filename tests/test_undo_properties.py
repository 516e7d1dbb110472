"""Random series of writes and corrections, and of undoing them."""

import random

import pandas as pd
import pytest
from snapshots import assert_same, tables

from mpstore import Refusal

SITES = ["Alpha", "Bravo", "Cove"]
CAMPAIGNS = ["spring", "autumn"]
REGIONS = ["Coast", "Coast/North", "Lake/Shore", ""]
CODES = ["G21", "G22", "G27", "G96"]


def random_write(store, rng):
    site, other = rng.sample(SITES, 2)
    campaign, label = rng.choice(CAMPAIGNS), f"Q{rng.randint(1, 3)}"
    date, count = f"202{rng.randint(0, 2)}-05-01", rng.choice([0, 3, 40, 900])
    counts = dict.fromkeys(rng.sample(CODES, 2), count)
    of = {"campaign": campaign}

    def imported(kind, *rows):
        return store.import_records(kind, pd.DataFrame(rows), update=True)

    def edit_any(kind, **values):
        ids = list(store.records(kind)["id"]) or [0]
        return store.edit(kind, id=int(rng.choice(ids)), values=values)

    def remove_any(kind):
        ids = list(store.records(kind)["id"]) or [0]
        return store.remove(kind, id=int(rng.choice(ids)), with_records=True)

    quadrant = {"site": site, "quadrant": label, "count": count, "area_m2": 0.25, **of}
    writes = [
        lambda: store.add_site(site, region=rng.choice(REGIONS) or None),
        lambda: store.add_campaign(campaign, expect=100, budget_quadrants=20),
        lambda: store.add_group("caps", CODES[:2]),
        lambda: store.enrol(campaign, [site], expect=rng.choice([None, 50])),
        lambda: store.log_quadrant(site, label, count=rng.choice([None, count]), **of),
        lambda: store.log_count(site, label, count, shapes={"fibre": count // 2}, **of),
        lambda: store.log_polymers(site, {"PE": 2}, quadrant=rng.choice([None, label]), **of),
        lambda: store.log_blank(label, rng.randint(0, 4), **of),
        lambda: store.log_survey(site, counts, date=date, length_m=50),
        lambda: store.log_finding(site, rng.choice(["fhp", "G27"]), count > 3, date=date),
        lambda: imported("quadrants", quadrant, quadrant | {"site": other}),
        lambda: imported("surveys", {"site": site, "date": date, "length_m": 100, **counts}),
        lambda: imported("polymers", {"site": site, "polymer": "PP", "count": count % 7, **of}),
        lambda: imported(
            "tallies", {"site": site, "target": "fhp", "surveys": 4, "found": 1, "until": date}
        ),
        lambda: edit_any("quadrant", count=rng.choice([None, count])),
        lambda: edit_any("quadrant", site=other),
        lambda: edit_any("survey", G27=count, length_m=rng.choice([None, 10])),
        lambda: edit_any("survey", site=other),
        lambda: edit_any("identification", polymer="PS"),
        lambda: edit_any("blank", campaign=campaign),
        lambda: remove_any(rng.choice(["quadrant", "survey", "blank", "identification", "tally"])),
        lambda: store.edit_site(site, region=rng.choice(REGIONS)),
        lambda: store.edit_site(site, name=f"{site} {rng.randint(1, 9)}"),
        lambda: store.merge_sites(site, other),
        lambda: store.remove_site(site, with_records=True),
        lambda: store.edit_group("caps", rng.sample(CODES, 2)),
        lambda: store.edit_campaign(campaign, model=rng.choice(["patchy", "poisson"])),
        lambda: store.edit_campaign(campaign, categories=["PE", "OTHER", "NPP"]),
        lambda: rng.choice([store.close_campaign, *[store.reopen_campaign] * 3])(campaign),
    ]
    return rng.choice(writes)()


def write_series(store, rng, length):
    """The state before each write that took effect. A refused one must leave none of itself."""
    before = []
    state = tables(store.database)
    while len(before) < length:
        try:
            random_write(store, rng)
        except Refusal:
            assert tables(store.database) == state
        if len(store.history()) > len(before):
            before.append(state)
            state = tables(store.database)
            assert store.check().empty
    return before


@pytest.mark.parametrize("seed", range(4))
def test_undoing_in_reverse_restores_each_earlier_state(store, seed):
    for state in reversed(write_series(store, random.Random(seed), 30)):
        store.undo()
        assert_same(tables(store.database), state)
        assert store.check().empty


@pytest.mark.parametrize("seed", range(100, 103))
def test_undoing_in_any_order_is_refused_or_sound_and_can_be_taken_back(store, seed):
    rng = random.Random(seed)
    length = len(write_series(store, rng, 20))
    undone = refused = 0
    for change_id in rng.sample(range(1, length + 1), length):
        state = tables(store.database)
        try:
            reversal = store.undo(change_id)
        except Refusal:
            refused += 1
            assert tables(store.database) == state
            continue
        undone += 1
        assert store.check().empty
        if rng.random() < 0.5:
            store.undo(reversal.change_id)
            assert_same(tables(store.database), state)
    assert undone
    assert refused

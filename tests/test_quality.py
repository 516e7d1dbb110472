"""Blanks by batch, limits of detection, and recovery. All records are made up."""

import numpy as np
import pytest
from example_stores import import_rows
from scipy import stats

from mpstore import Refusal, Store
from mpstore.analysis.abundance import Samples, patchy_posterior

BLANKS = {"B1": [1, 2, 6], "B2": [20, 31, 24]}
COUNTS = [45, 60, 38]


def log(store, sites, blanks):
    store.add_campaign("c")
    for site, batch in sites.items():
        store.add_site(site)
        for label, count in zip("abc", COUNTS, strict=True):
            store.log_quadrant(site, label, campaign="c", count=count, dry_mass_kg=0.5, batch=batch)
    for batch, counts in blanks.items():
        for number, count in enumerate(counts):
            store.log_blank(f"{batch}-{number}", count, campaign="c", batch=batch.lower())
    return store


@pytest.fixture
def batched(store):
    return log(store, {"A": "B1", "B": "B2", "C": "B3", "D": None}, BLANKS)


def test_a_site_is_corrected_by_its_own_batch_or_else_by_its_campaign(batched, new_sqlite):
    def alone(blanks):
        with Store(new_sqlite()) as store:
            return log(store, {"A": None}, blanks).abundance()["corrected_per_kg"][0]

    rows = batched.abundance()
    assert rows["blanks"].tolist() == [3, 3, 6, 6]
    own = [alone({batch: counts}) for batch, counts in BLANKS.items()]
    assert rows["corrected_per_kg"].tolist() == pytest.approx([*own, *[alone(BLANKS)] * 2])
    assert own == pytest.approx([2 * (143 - 9) / 3, 2 * (143 - 75) / 3], rel=0.05)

    batched.edit("blank", "B2-0", values={"batch": "B3"})
    batched.edit("quadrant", "D", "a", values={"batch": "B1"})
    assert batched.abundance()["blanks"].tolist() == [3, 2, 1, 3]
    assert batched.check().empty


def test_quality_gives_each_batch_its_limits(batched, mpstore):
    rows = {row["batch"]: row for row in mpstore.json("quality --campaign c")}
    assert list(rows) == ["b1", "b2", "B3", None]
    first, borrowed = rows["b1"], rows["B3"]
    assert (first["blanks"], first["blank_mean"], first["blanks_from"]) == (3, 3, "batch")
    limits = first["detection_limit"], first["quantification_limit"]
    assert limits == pytest.approx((3 + 3 * 7**0.5, 3 + 10 * 7**0.5))
    assert [row["below_detection"] for row in rows.values()] == [0, 1, 2, 2]
    assert (borrowed["blanks"], borrowed["blanks_from"], first["recovery"]) == (6, "campaign", None)
    mpstore("remove blank B1-0")
    assert mpstore.json("quality")[0]["detection_limit"] is None
    assert "need three blanks" in mpstore("quality")


def test_recovery_is_reported_and_applied_only_when_asked(batched, mpstore):
    before = mpstore.json("abundance")
    assert "no spiked sample" in mpstore.refused("abundance --recovery")
    assert "88%" in mpstore("log spike S1 --added 50 --recovered 44 --campaign c")
    mpstore("log spike S2 --added 20 --recovered 5 --campaign c --batch B2")
    assert mpstore.json("abundance") == before
    general, own, *_ = mpstore.json("quality")
    for row, beta in ((general, stats.beta(49.5, 21.5)), (own, stats.beta(5.5, 15.5))):
        found = [row[f"recovery{end}"] for end in ("_low", "", "_high")]
        assert found == pytest.approx(beta.ppf([0.05, 0.5, 0.95]))

    random = np.random.default_rng(1)
    rate, blank = (
        patchy_posterior(Samples(counts, [size] * 3)).quantiles(random.random(400_000))
        for counts, size in ((COUNTS, 0.5), (BLANKS["B2"], 1))
    )
    simulated = (rate - blank / 0.5).clip(min=0) / random.beta(5.5, 15.5, len(rate))
    row = mpstore.json("abundance B --recovery")[0]
    found = [row["adjusted_per_kg"], row["adjusted_per_kg_high"]]
    assert found == pytest.approx(np.quantile(simulated, [0.5, 0.95]), rel=0.02)
    assert "over recovery" in mpstore("abundance --recovery")


def test_a_spike_cannot_give_back_more_than_was_added(batched):
    with pytest.raises(Refusal, match="more than the 50 added"):
        batched.log_spike("S1", campaign="c", added=50, recovered=51)
    import_rows(batched, "spikes", campaign="c", spike=["S1", "S2"], added=10, recovered=[9, 10])
    assert batched.quality()["spikes"].tolist() == [2] * 4
    batched.close_campaign("c")
    with pytest.raises(Refusal, match="closed"):
        batched.remove("spike", "S1")


def test_a_batchs_blanks_weigh_as_its_samples_do_however_it_is_written(store):
    store.add_campaign("c")
    store.add_site("A")
    for n, batch in enumerate(["1.0"] * 9 + ["02"]):
        store.log_quadrant("A", str(n), campaign="c", count=300, dry_mass_kg=1, batch=batch)
    for n, (batch, count) in enumerate([("1", 40)] * 4 + [("2", 100)] * 12 + [("3", 999)]):
        store.log_blank(str(n), count, campaign="c", batch=batch)
    corrected = store.abundance()["corrected_per_kg"][0]
    assert corrected == pytest.approx(300 - 0.9 * 40 - 0.1 * 100, rel=0.02)

"""Made-up records on which the defaults once gave wrong answers."""

import math

import pytest
from example_stores import import_rows

AT_A = {"site": "A", "campaign": "c"}


def add_quadrants(store, counts, site="A", **more):
    labels = [f"Q{n}" for n in range(len(counts))]
    columns = {"area_m2": 0.0625, "site": site, "campaign": "c"} | more
    import_rows(store, "quadrants", quadrant=labels, count=counts, **columns)


def shares(store):
    return store.composition().set_index("polymer")


def test_one_empty_survey_does_not_borrow_a_dirty_pool(store):
    import_rows(
        store,
        "surveys",
        site=["Dirty", "Clean"],
        date="2024-01-01",
        item="G27",
        count=[9000, 0],
        length_m=100,
    )
    assert store.litter(site="Clean")["per_100m_high"].item() == pytest.approx(7.9, abs=0.05)


@pytest.mark.parametrize(
    ("blank", "words"),
    [(2, None), (20, "not clearly above the blanks"), (1000, "blanks are dirtier than these")],
)
def test_samples_that_are_not_above_their_blanks(store, mpstore, tmp_path, blank, words):
    add_quadrants(store, [20, 25, 18, 22, 30])
    add_quadrants(store, [9000, 9500, 8000], site="B")
    store.log_polymers("A", {"PE": 20}, campaign="c")
    import_rows(store, "blanks", campaign="c", blank=["1", "2", "3"], count=blank)
    [row] = mpstore.json("abundance A")
    assert (row["above_blanks"] < 0.95) == (row["corrected_per_m2_low"] == 0) == bool(words)
    assert row["confirmed_per_m2"] <= row["corrected_per_m2"] < row["per_m2"]
    assert ("against blanks" in mpstore("abundance")) == bool(words)
    [ratio] = mpstore.json("compare A B")
    assert (ratio["ratio_high"] is None) == bool(words)
    assert ("is not clearly above its blanks" in mpstore("compare A B")) == bool(words)
    page = store.report(tmp_path / "a.html", site="A").read_text(encoding="utf-8")
    for text in (mpstore("summary A"), page):
        assert words in text if words else "above the blanks" not in text
    assert store.check().empty


def test_the_figure_draws_the_corrected_interval(store):
    add_quadrants(store, [20, 25, 18, 22, 30])
    import_rows(store, "blanks", campaign="c", blank=["1", "2", "3"], count=2)
    [axes] = store.plot("abundance").axes
    bars = [bar[:, 0].tolist() for lines in axes.collections for bar in lines.get_segments()]
    ends = store.abundance()[["corrected_per_m2_low", "corrected_per_m2_high"]]
    assert ends.to_numpy().tolist()[0] in bars


def test_unlike_quadrants_give_a_wide_interval(store):
    import_rows(
        store,
        "polymers",
        {"counts": True},
        quadrant=["1", "1", "2", "2", "3", "3"],
        polymer=["PET", "PP"] * 3,
        count=[900, 100, 100, 900, 500, 500],
        area_m2=1,
        **AT_A,
    )
    pet = shares(store).loc["PET"]
    assert pet["share"] == pytest.approx(0.5, abs=0.001)
    assert pet["share_high"] - pet["share_low"] > 0.25
    published = store.composition(model="poisson").set_index("polymer").loc["PET"]
    assert published["share_high"] - published["share_low"] < 0.04


def test_shapes_identified_unevenly(store):
    import_rows(
        store,
        "polymers",
        {"counts": True, "polymer_names": {"rubber": "OTHER"}},
        quadrant="1",
        shape=["fragment", "fibre", "fibre"],
        polymer=["rubber", "polyester", ""],
        count=[450, 10, 940],
        area_m2=1,
        **AT_A,
    )
    assert shares(store).loc["OTHER", "share"] == pytest.approx(450 / 1400, abs=0.002)


def test_shares_follow_counts_by_shape_that_come_later(store, mpstore):
    add_quadrants(store, [100])
    import_rows(store, "polymers", quadrant="Q0", shape="fragment", polymer="PE", count=20, **AT_A)
    assert shares(store).loc["PE", "share"] > 0.9
    store.log_count("A", "Q0", 100, campaign="c", shapes={"fibre": 70})
    assert "70% have a shape of which none was identified" in mpstore("composition")
    store.edit("class", "A", "Q0", "fibre", values={"name": "fragment"})
    assert shares(store).loc["PE", "share"] > 0.9
    assert store.check().empty


def test_shares_allow_for_the_fraction_counted(store):
    add_quadrants(store, [100, 100], fraction_counted=[1, 0.25])
    import_rows(store, "polymers", quadrant=["Q0", "Q1"], polymer=["PE", "PP"], count=100, **AT_A)
    assert shares(store).loc["PP", "share"] == pytest.approx(0.8, abs=0.01)


def test_pooled_particles_with_no_count_are_not_the_beach(store, mpstore):
    import_rows(store, "polymers", polymer="PE", count=50, **AT_A)
    assert "for the particles sent, not the beach" in mpstore("composition")
    add_quadrants(store, [100])
    assert "particles sent" not in mpstore("composition")


def test_every_plus_or_minus_is_a_standard_error(store, mpstore):
    store.add_campaign("c", expect=400, budget_quadrants=12)
    add_quadrants(store, [11, 40, 25, 9, 31, 60, 18, 22, 5, 33, 27])
    [status], [row] = mpstore.json("campaign status"), mpstore.json("abundance")
    low, high = row["per_m2_low"], row["per_m2_high"]
    assert status["abundance_precision"] == pytest.approx((high - low) / 2 / row["per_m2"])
    assert status["abundance_error"] == pytest.approx(math.log(high / low) / 3.29)
    promised = store.next("A", campaign="c")["expected_abundance_error"]
    assert status["abundance_error"] == pytest.approx(promised, rel=0.15)
    assert f"±{100 * status['abundance_error']:.0f}%" in mpstore("campaign status")
    for line in (
        "campaign status",
        "next A --campaign c",
        "plan --expect 9 --vary budget-quadrants=9",
    ):
        assert "one standard error" in mpstore(line)

"""Made-up records on which the defaults once gave wrong answers."""

import math
import re

import pytest
from example_stores import import_rows
from pictured import Page, svg_texts

AT_A = {"site": "A", "campaign": "c"}


def add_quadrants(store, counts, site="A", **more):
    labels = [f"Q{n}" for n in range(len(counts))]
    columns = {"area_m2": 0.0625, "site": site, "campaign": "c"} | more
    import_rows(store, "quadrants", quadrant=labels, count=counts, **columns)


def log_visit(store, site, campaign, counts, date="2024-05-01"):
    for n, count in enumerate(counts):
        store.log_quadrant(site, f"Q{n}", campaign=campaign, count=count, area_m2=1, date=date)


def log_blanks(store, campaign, count):
    for name in "123":
        store.log_blank(name, count, campaign=campaign)


def written(picture):
    return " ".join(svg_texts(picture.encoded("svg")))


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
    compared = mpstore("compare A B")
    assert ("A in c is not clearly above its blanks" in compared) == (blank == 20)
    assert ("blanks are dirtier than the samples at A in c" in compared) == (blank == 1000)
    page = store.report(tmp_path / "a.html", site="A").read_text(encoding="utf-8")
    assert {r["above_blanks"] for r in mpstore.json("abundance A --by polymer")} == {
        row["above_blanks"]
    }
    posterior = written(store.plot("posterior", site="A"))
    for text in (mpstore("summary A"), page, mpstore("abundance A --by polymer"), posterior):
        assert words in text if words else "above the blanks" not in text
    assert store.check().empty


@pytest.mark.parametrize(
    "blanks", [(1, 1000), (1000, 1), (1000, 1000), (None, 1000), (1000, None)], ids=str
)
def test_dirty_blanks_give_no_verdict(store, mpstore, tmp_path, blanks):
    store.add_site("A")
    for name, date, blank in zip("cd", ("2024-05-01", "2025-05-01"), blanks, strict=True):
        store.add_campaign(name)
        log_visit(store, "A", name, [20, 25, 18, 22, 30], date)
        if blank:
            log_blanks(store, name, blank)
    [row] = mpstore.json("compare A --campaign c --campaign d")
    verdict = ["ratio", "ratio_low", "ratio_high", "probability_lower"]
    assert [row[name] for name in verdict] == [None] * 4
    assert [row["per_m2"] is None, row["second_per_m2"] is None] == [b == 1000 for b in blanks]
    assert row["uncorrected_ratio"] == pytest.approx(1, abs=0.01)
    assert store.compare("A", campaigns=["c", "d"])[verdict].isna().all(axis=None)
    findings = Page(store.report(tmp_path / "a.html")).sections["findings"]
    assert "the change from c to d cannot be judged" in findings
    for text in (mpstore("compare A --campaign c --campaign d"), findings):
        assert "The blanks are dirtier than the samples at A in" in text
        assert "Before blanks are taken off, A in d has 1 times as much" in text
        assert not re.search("fell|rose|that it is lower|times the abundance", text)


def test_cautions_name_their_sites_wherever_the_numbers_are_shown(store, mpstore, tmp_path):
    store.add_campaign("c")
    for site, count in (("A", 100), ("B", 9000)):
        store.add_site(site)
        log_visit(store, site, "c", [count] * 4)
        import_rows(
            store,
            "polymers",
            quadrant="Q0",
            shape="fragment",
            polymer="PE",
            count=20,
            site=site,
            campaign="c",
        )
    for n in range(4):
        store.log_count("A", f"Q{n}", 100, campaign="c", shapes={"fibre": 70, "fragment": 30})
    log_blanks(store, "c", 1000)
    page = Page(store.report(tmp_path / "a.html"))
    both = [mpstore("abundance"), mpstore("abundance --by polymer")]
    both += [page.sections["findings"], page.sections["microplastics"]]
    for text in (*both, written(store.plot("abundance"))):
        assert "The blanks are dirtier than the samples at A, and" in text
    unidentified = "have a shape of which none was identified"
    for text in (*both, mpstore("composition"), written(store.plot("shares"))):
        assert f"70% at A {unidentified}" in text
    assert f"70% at A {unidentified}" in page.sections["appendix"]  # each visit's shares
    assert f"70% {unidentified}" in written(store.plot("shares", site="A"))
    assert mpstore.json("abundance A --by polymer")[0]["unidentified_part"] == pytest.approx(0.7)
    for text in (mpstore("abundance B --by polymer"), written(store.plot("shares", site="B"))):
        assert not re.search("blanks|shape", text)


def test_the_reports_methods_cover_thin_quadrants_and_the_lower_limit(store, tmp_path):
    store.add_site("A")
    store.add_campaign("c")
    log_visit(store, "A", "c", [100, 100])
    store.log_polymers("A", {"PE": 30}, campaign="c", quadrant="Q0")
    store.log_polymers("A", {"PP": 2}, campaign="c", quadrant="Q1")
    methods = Page(store.report(tmp_path / "a.html")).sections["methods"]
    assert "kept m ÷ 8 of their weight" in methods
    assert "lower limit of a polymer" in methods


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

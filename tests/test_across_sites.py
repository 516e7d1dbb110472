"""The questions across sites, through the commands and `Store`. Rows written here are made up."""

import numpy as np
import pandas as pd
import pytest
from commands import Commands

from mpstore import Refusal

ENDS = ("", "_low", "_high")


def ends(row, key):
    return [row[key + end] for end in ENDS]


def cores(store, **more):
    """Eight beaches that differ fivefold, with thrice as much on the strandline as in the dune."""
    random = np.random.default_rng(3)
    site, zone, core = np.indices((8, 2, 6)).reshape(3, -1)
    count = random.poisson(np.geomspace(45, 222, 8)[site] * (1 + 2 * zone))
    frame = pd.DataFrame(
        {"site": [f"S{n}" for n in site], "quadrant": 10 * zone + core, "count": count}
        | {"tag:zone": np.array(["dune", "strandline"])[zone], "campaign": "c", "dry_mass_kg": 1}
        | {"region": np.array(["Coast/North", "Coast/South"])[site % 2]}
        | {"shape:fibre": (fibres := random.binomial(count, 0.2 + 0.5 * zone))}
        | {"shape:film": count - fibres}
    )
    store.import_records("quadrants", frame.assign(**more))
    return frame


def surveys(store, effect):
    """Quarterly for six years, at six beaches in each of two regions."""
    random = np.random.default_rng(5)
    site, year, quarter = np.indices((12, 6, 4)).reshape(3, -1)
    frame = pd.DataFrame({"site": site, "year": 2016 + year, "month": 1 + 3 * quarter})
    frame["region"] = np.where(site < 6, "Ban", "Other")
    frame["G27"] = random.poisson(np.geomspace(50, 400, 6)[site % 6] * effect(frame))
    frame["date"] = pd.to_datetime(frame[["year", "month"]].assign(day=15))
    frame = frame.assign(site="B" + frame.site.astype(str), length_m=100)
    store.import_records("surveys", frame.drop(columns=["year", "month"]))


def test_the_typical_beach_of_each_zone_and_their_ratio(store, mpstore):
    frame = cores(store)
    rows = store.abundance(by="zone")
    assert rows["zone"].tolist() == ["dune", "strandline"]
    assert rows["per_kg"].tolist() == pytest.approx([100, 300], rel=0.05)
    assert rows["mean"].tolist() == pytest.approx(
        frame.groupby("tag:zone")["count"].mean().tolist()
    )
    assert rows["beaches_low"][0] < 45 < 222 < rows["beaches_high"][0]
    (row,) = mpstore.json("compare --by Zone --reference STRANDLINE")
    assert (row["value"], row["reference"], row["sites"]) == ("dune", "strandline", 8)
    assert 0.28 < row["ratio_low"] < 1 / 3 < row["ratio_high"] < 0.4
    assert "clearly more" in mpstore("compare --by zone")
    shares = store.composition(by="zone", of="shape").set_index(["zone", "shape"])["share"]
    assert shares[:, "fibre"].tolist() == pytest.approx([0.2, 0.7], abs=0.03)


def test_regions_are_at_every_level_and_none_changes_another(store):
    cores(store)
    rows = store.abundance(by="region").set_index("region")
    assert rows["sites"].to_dict() == {"Coast": 8, "Coast/North": 4, "Coast/South": 4}
    pd.testing.assert_frame_equal(
        store.abundance(by="region", region="South").set_index("region"), rows.tail(1)
    )
    assert store.compare(by="region")["value"].tolist() == ["Coast/South"]


def test_blanks_come_off_the_typical_beach_and_both_sides(store):
    cores(store)
    for n in range(12):
        store.log_blank(str(n), 50, campaign="c")
    rows = store.abundance(by="zone")
    assert (rows["per_kg"] - rows["corrected_per_kg"]).tolist() == pytest.approx([50, 50], abs=4)
    (row,) = store.compare(by="zone").to_dict("records")
    assert row["blank_corrected"]
    assert row["ratio"] == pytest.approx(250 / 50, rel=0.12)


def test_what_the_records_cannot_answer_has_no_number(store, mpstore):
    cores(store)
    store.log_quadrant("S0", "x", campaign="c", count=9, dry_mass_kg=1, tags={"zone": "lagoon"})
    store.log_quadrant("S0", "y", campaign="c", count=9, dry_mass_kg=1)
    for site in ("S1", "S2", "S3"):
        store.log_quadrant(site, "z", campaign="c", count=0, dry_mass_kg=1, tags={"zone": "cliff"})
    cliff, lagoon, _ = mpstore.json("compare --by zone --reference dune")
    assert ends(lagoon, "ratio") == [None] * 3
    assert (cliff["ratio"], cliff["ratio_low"]) == (None, 0)
    assert cliff["ratio_high"] < 0.1
    told = mpstore("compare --by zone --reference dune")
    assert all(words in told for words in ("one site only", "at most", "no zone: 1 quadrant"))
    assert "none found, below" in mpstore("abundance --by zone")
    assert "from one site" in mpstore("abundance S4 --by all")
    assert "nothing to draw" in mpstore.refused("plot abundance --site S4 --by all -o a.png")


def test_unlike_meshes_are_neither_pooled_nor_compared(store):
    cores(store, mesh_um=lambda frame: np.where(frame["tag:zone"] == "dune", 300, 63))
    for question in (lambda: store.abundance(by="all"), lambda: store.compare(by="zone")):
        with pytest.raises(Refusal, match="different mesh"):
            question()
    assert len(store.abundance(by="zone")) == 2
    assert store.compare(by="mesh_um")["ratio"][0] == pytest.approx(1 / 3, rel=0.05)


def test_a_tag_never_takes_the_place_of_a_figure(store):
    cores(store, **{"tag:mean": "x"})
    assert store.abundance(by="mean")["tag:mean"].tolist() == ["x"]


def test_a_beach_with_one_sample_leans_on_the_others(store):
    cores(store)
    store.add_site("New")
    store.log_quadrant("New", "1", campaign="c", count=3, dry_mass_kg=0.05)
    own, learned = (store.abundance("New", prior=one).iloc[0] for one in ("own", "learned"))
    assert own["per_kg"] < learned["per_kg"] < 200
    assert learned["per_kg_low"] > 2 * own["per_kg_low"]
    assert store.abundance(prior="learned").set_index("site")["per_kg"]["New"] == learned["per_kg"]


def test_a_change_is_told_from_one_that_the_control_shares(store, mpstore):
    surveys(store, lambda f: np.where(f.year < 2019, 1, np.where(f.region == "Ban", 0.4, 0.8)))
    line = "compare --target G27 --change-on 2019-01-01"
    assert mpstore.json(f"{line} --region Ban")[0]["ratio"] == pytest.approx(0.4, rel=0.05)
    for region in ("--region Ban", ""):
        (row,) = mpstore.json(f"{line} {region} --control Other")
        assert (row["ratio"], row["sites"]) == (pytest.approx(0.5, rel=0.05), 12)
    assert "does not show what caused" in mpstore(line)
    assert "no survey that can be used before 2010" in mpstore.refused(line.replace("2019", "2010"))
    assert "control alone" in mpstore.refused(f"{line} --region Ban --control Ban")
    assert "give --target" in mpstore.refused("compare --change-on 2019-01-01")


def test_a_regions_trend_and_seasons(store, mpstore):
    surveys(store, lambda f: 0.9 ** (f.year + f.month / 12 - 2016) * np.where(f.month == 7, 2, 1))
    rows = store.trend("G27", by="region")
    assert rows["percent_per_year"].tolist() == pytest.approx([-10, -10], abs=1)
    assert store.trend("G27", by="region", since="2021-02-01")["unanswered"].notna().all()
    ratios = store.compare(by="season", target="G27").set_index("value")["ratio"]
    assert ratios["summer"] == pytest.approx(2 * 0.9**0.5, rel=0.05)
    assert store.litter("G27", by="year")["year"].tolist() == list(range(2016, 2022))
    assert store.compare("B0", "B5", target="G27")["ratio"][0] == pytest.approx(8, rel=0.1)
    own, learned = (store.litter("G27", prior=one)["per_100m"] for one in ("own", "learned"))
    assert learned.tolist() == pytest.approx(own.tolist(), rel=0.03)
    assert "take no --by" in mpstore.refused("litter --by year --length 50")


def test_each_question_has_its_plot(store):
    cores(store)
    surveys(store, lambda frame: 1)
    for kind, options, names in [
        ("abundance", {"by": "region"}, ["Coast", "North", "South"]),
        ("shares", {"by": "all", "of": "shape"}, ["fibre: all sites", "film: all sites"]),
        ("litter", {"target": "G27", "by": "region"}, ["Ban", "Other"]),
        ("compare", {"by": "zone"}, ["strandline"]),
        ("compare", {"target": "G27", "change_on": "2019-01-01"}, ["from 2019-01-01"]),
        ("trend", {"target": "G27", "by": "region"}, ["Ban", "Other"]),
    ]:
        [axes] = store.plot(kind, **options).axes
        assert [text.get_text() for text in axes.get_yticklabels()] == names


@pytest.mark.parametrize(
    ("files", "importing", "question", "key", "glmmtmb"),
    [
        (
            "plastock/micro_results.csv",
            "quadrants",
            "abundance --by all",
            "per_m2",
            [16115, 13226, 19635],
        ),
        (
            "plastock/micro_results.csv",
            "quadrants",
            "compare --by position",
            "ratio",
            [2.39, 1.74, 3.27],
        ),
        (
            "ospar/*.csv",
            "surveys",
            "compare --by season --target macro --since 2018-01-01",
            "ratio",
            [0.751, 0.62, 0.92],
        ),
        (
            "litter-nl/beach*.csv",
            "surveys",
            "compare --target 2+3+112 --change-on 2016-01-01",
            "ratio",
            [0.48, 0.32, 0.73],
        ),
    ],
)
def test_glmmtmbs_answers(shared, new_sqlite, files, importing, question, key, glmmtmb):
    mpstore = Commands(new_sqlite())
    if importing == "quadrants":
        importing += (
            " --column count=added --set campaign=c --set area_m2=0.01 --tag position=position"
        )
    mpstore(f"import {importing}", *(shared / "data").glob(files))
    point, low, high = ends(mpstore.json(question)[-1], key)
    assert point == pytest.approx(glmmtmb[0], rel=0.1)
    assert np.log(high / low) >= 0.9 * np.log(glmmtmb[2] / glmmtmb[1])


def test_samples_without_blanks_do_not_turn_the_others_off(store, mpstore):
    cores(store)
    for n in range(12):
        store.log_blank(str(n), 50, campaign="c")
    before = store.compare(by="zone")["ratio"][0]
    store.add_campaign("pilot")
    for site, zone, count in (("S0", "dune", 45), ("S0", "wet", 9), ("S1", "wet", 9)):
        pilot = {"campaign": "pilot", "dry_mass_kg": 1, "tags": {"zone": zone}}
        store.log_quadrant(site, zone, count=count, **pilot)
    rows = store.compare(by="zone", campaigns=["c", "pilot"])
    assert rows["blank_corrected"].tolist() == [True, False]
    assert rows["ratio"][0] == pytest.approx(before, rel=0.1)
    assert "only one side has blanks" in mpstore("compare --by zone")


def test_a_year_that_lacks_its_summer_is_no_cleaner(store):
    surveys(store, lambda frame: np.where(frame.month == 7, 4, 1))
    rows = store.compare(by="year", target="G27", since="2020-01-01", until="2021-05-01")
    assert rows["ratio"][0] == pytest.approx(1, abs=0.08)


def test_a_rare_class_keeps_its_share(store):
    random = np.random.default_rng(0)
    foam = random.binomial(40, 0.02, 120)
    frame = pd.DataFrame({"site": np.arange(120) % 30, "quadrant": range(120), "count": 40})
    classes = {"shape:foam": foam, "shape:film": 40 - foam, "campaign": "c", "area_m2": 1}
    store.import_records("quadrants", frame.assign(**classes))
    row = store.composition(by="all", of="shape").iloc[-1]
    assert row["share"] == pytest.approx(foam.mean() / 40, rel=0.15)
    assert row["share_high"] < 2 * row["share_low"]


def test_litter_at_one_site_in_two_campaigns(store, mpstore):
    rows = {"site": "A", "length_m": 100, "G27": [10, 11, 9, 100, 110, 90]}
    rows |= {"date": pd.date_range("2020-01-01", periods=6), "campaign": list("aaabbb")}
    store.import_records("surveys", pd.DataFrame(rows))
    ratio = store.compare("A", campaigns=["a", "b"], target="G27")["ratio"][0]
    assert ratio == pytest.approx(10, rel=0.1)
    assert "two sites" in mpstore.refused("compare A A --target G27")


def test_a_lone_sites_visits_stand_in_for_sites(shared, new_sqlite):
    mpstore = Commands(new_sqlite())
    mpstore(
        "import quadrants --set area_m2=0.25 --tag zone=Beach_Zone --where Size_class=microplastics"
        " --column quadrant=Transect+Position --column campaign=Date_YYYY-MM-DD",
        shared / "data/taiwan/Xialiao Beach particle count.csv",
    )
    rows = {row["value"]: row for row in mpstore.json("compare --by zone --reference intertidal")}
    # glmmTMB 1.1.5: count ~ zone + (1 | visit) + (1 | visit:zone), nbinom2, Wald 90% intervals.
    for zone, (ratio, low, high) in {
        "storm_line": (66.4, 22.2, 198.7),
        "high_tide_line": (6.18, 2.33, 16.4),
    }.items():
        assert rows[zone]["ratio"] == pytest.approx(ratio, rel=0.05)
        assert 0.75 * low < rows[zone]["ratio_low"] < low
        assert high < rows[zone]["ratio_high"] < 1.25 * high
    assert "typical visit" in mpstore("abundance --by all")
    assert "beach" not in mpstore("compare --by zone").lower()
    mpstore(
        mpstore.advised("import quadrants", shared / "data/taiwan/Xialiao Beach shape count.csv")
    )
    # The intertidal zone has 7 fibres among 1,119 particles, more than any other zone.
    shares = pd.DataFrame(mpstore.json("composition --by zone --of shape"))
    alone = mpstore.json("composition --by all --of shape --where zone=intertidal")
    [(_, low, high)] = (ends(row, "share") for row in alone if row["shape"] == "fibre")
    assert low < shares.query("shape == 'fibre'")["share"].max() < high < 0.2
    assert shares.groupby("zone")["share"].sum().between(0.85, 1.1).all()
    # One beach cannot stand for its region.
    assert mpstore.json("abundance --by region")[0]["per_m2"] is None


def test_a_fall_that_had_already_begun_is_pointed_out(store, mpstore):
    surveys(store, lambda frame: np.where(frame.region == "Ban", 0.6 ** (frame.year - 2016), 1))
    question = "compare --target G27 --change-on 2020-01-01 --region"
    assert "already falling before 2020-01-01, by 4" in mpstore(question, "Ban")
    assert "already" not in mpstore(question, "Other")

"""Samples by area, mass or volume, and samples that must not be taken together. All made up."""

import pandas as pd
import pytest
from example_stores import import_rows, sql
from hypothesis import given, settings
from hypothesis import strategies as st

from mpstore import Refusal, Store

UNITS = {"m2": "area_m2", "kg": "dry_mass_kg", "l": "volume_l"}
ENDS = ("", "_low", "_high")


def ends(row, name):
    return [row[name + end] for end in ENDS]


@pytest.fixture
def case(mpstore, shared):
    def load(kind, name, options=""):
        mpstore(f"import {kind} --set campaign=c {options}", shared / "cases" / name)
        return mpstore

    return load


def test_samples_taken_by_mass_need_no_area_and_compare_per_kg(case):
    mpstore = case("quadrants", "mass-only.csv")
    a, b = mpstore.json("abundance")
    assert (a["unit"], a["per_m2"], a["area_m2"], a["dry_mass_kg"]) == ("kg", None, None, 1.5)
    assert [a["per_kg"], b["per_kg"]] == pytest.approx([200, 1000], rel=0.05)
    [row] = mpstore.json("compare A B")
    assert row["ratio"] == pytest.approx(5, rel=0.03)
    assert (row["per_kg"], row["second_per_kg"]) == pytest.approx((a["per_kg"], b["per_kg"]))
    assert "per kg" in mpstore("compare A B")
    assert "m²" not in mpstore("abundance") + mpstore("summary") + mpstore("summary A")
    assert "no area for 1 at A in c" in mpstore.refused("abundance --per m2")


def fill(store, campaign, field):
    amounts, counts = [0.5, 0.25, 1, 0.5], [40, 13, 95, 30]
    for site, factor in (("North", 1), ("South", 3)):
        import_rows(
            store,
            "quadrants",
            {"add": True},
            site=site,
            campaign=campaign,
            quadrant=list("abcd"),
            count=[factor * count for count in counts],
            **{field: amounts},
        )
        store.log_polymers(site, {"PE": 9, "NPP": 3}, campaign=campaign, quadrant="a")
        for label, count in zip("abcd", counts, strict=True):
            shapes = {"fibre": count, "film": (factor - 1) * count}
            store.log_count(site, label, factor * count, campaign=campaign, shapes=shapes)
    for label, count in (("B1", 2), ("B2", 5)):
        store.log_blank(label, count, campaign=campaign)


def test_every_answer_is_the_same_in_any_measure(store, tmp_path):
    def answers(unit):
        place = {"campaign": unit}
        frames = [
            store.abundance(**place),
            store.abundance(**place, level=0.5),
            store.abundance_by("polymer", **place),
            store.abundance_by("shape", **place),
            store.compare("North", "South", campaigns=unit),
        ]
        own = [frame.filter(regex=f"per_{unit}|^ratio|above_blanks$") for frame in frames]
        return [value for frame in own for value in frame.to_numpy(float).ravel()]

    for unit, field in UNITS.items():
        fill(store, unit, field)
    assert len(answers("m2")) > 100
    assert answers("kg") == pytest.approx(answers("m2"), nan_ok=False) == answers("l")
    assert store.check().empty
    for unit, word in (("kg", "per kg"), ("l", "per litre")):
        for kind, options in (("abundance", {}), ("posterior", {"site": "North"})):
            assert word in store.plot(kind, campaign=unit, **options).axes[0].get_xlabel()
    page = store.report(tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(f"Microplastics per {unit}" in page for unit in ("m²", "kg", "litre"))
    with pytest.raises(Refusal, match="no measure in common"):
        store.plot("abundance")
    with pytest.raises(Refusal, match="North in m2 by area, and North in kg by dry mass"):
        store.compare("North", campaigns=["m2", "kg"])


def test_the_unit_is_the_first_that_every_sample_has(store):
    place = {"campaign": "c", "quadrant": list("abc"), "count": [30, 12, 50]}
    import_rows(store, "quadrants", site="North", area_m2=0.25, dry_mass_kg=[1, 2, 4], **place)
    assert store.abundance()["unit"].tolist() == ["m2"]
    by_mass = store.abundance(per="kg")
    import_rows(store, "quadrants", {"add": True}, site="South", dry_mass_kg=[1, 2, 4], **place)
    both = store.abundance()
    assert both["unit"].tolist() == ["kg", "kg"]
    for name in ("per_kg", "patchiness", "dispersion_index"):
        assert both[name].tolist() == pytest.approx([by_mass[name][0]] * 2)
    assert store.compare("North", "South")["ratio"][0] == pytest.approx(1, rel=1e-3)


def test_a_visit_without_a_measure_in_common_has_no_estimate(mpstore):
    mpstore("site add North")
    mpstore("campaign add c")
    mpstore("log quadrant North a --campaign c --mass 0.5 --count 40")
    said = mpstore("log quadrant North b --campaign c --volume 2 --count 9")
    assert "have no measure in common, so are not pooled" in said
    assert "--where dry_mass_kg!=" in mpstore.refused("abundance")
    [row] = mpstore.json("abundance --where dry_mass_kg!=")
    assert (row["unit"], row["particles"]) == ("kg", 40)


@pytest.mark.parametrize(
    ("campaign", "area"),
    [("", None), ("--area 0.0625", 0.0625), ("--expect 200 --budget-quadrants 12", 0.0625)],
)
def test_a_sample_with_a_mass_takes_only_an_area_that_was_stated_or_planned(
    mpstore, campaign, area
):
    mpstore("site add North")
    mpstore(f"campaign add c {campaign}")
    mpstore("log quadrant North a --campaign c --mass 0.5 --count 40")
    mpstore("log quadrant North b --campaign c")
    mpstore("log count North b 12 --campaign c --mass 0.5")
    mpstore("log quadrant North c --campaign c --count 3")
    assert [row["area_m2"] for row in mpstore.json("list quadrants")] == [area, area, 0.0625]


def test_next_advises_the_same_for_equal_masses_as_for_equal_areas(store):
    store.add_site("North")
    for campaign, measure in (("by area", {}), ("by mass", {"dry_mass_kg": 0.5})):
        store.add_campaign(campaign, budget_quadrants=12)
        for label, count in zip("abc", (20, 9, 41), strict=True):
            store.log_quadrant("North", label, campaign=campaign, count=count, **measure)
    assert store.abundance()["unit"].tolist() == ["m2", "kg"]
    by_area, by_mass = (store.next("North", campaign=name) for name in ("by area", "by mass"))
    assert by_mass["more_quadrants"] > 0
    assert by_mass["advice"] == by_area["advice"]


def test_unlike_meshes_are_neither_pooled_nor_compared(case, location, tmp_path):
    mpstore = case("quadrants", "mixed-mesh.csv", "--set area_m2=1")
    for question in ("abundance", "abundance A", "abundance --level 0.5", "compare A B"):
        message = mpstore.refused(question)
        assert "A in c have different meshes (63, 1000 µm) and depths (1, 5 cm)" in message
    assert sql(location, "SELECT DISTINCT site FROM site_abundance") == [("B",)]
    assert "different meshes" in mpstore("summary") + mpstore("campaign status")
    assert [row["particles"] for row in mpstore.json("abundance --where mesh_um=1000")] == [85]
    assert "meshes (63, 5000 µm)" in mpstore.refused("compare A B --where depth=1")
    assert "meshes" in mpstore.refused("plot abundance --where depth=1 -o", tmp_path / "a.png")
    assert "cannot be compared" in mpstore("abundance --where depth=1")
    mpstore("report -o", tmp_path / "report.html")
    assert "cannot be compared" in (tmp_path / "report.html").read_text(encoding="utf-8")

    insisted = mpstore.json("abundance --allow-mixed")
    assert [row["particles"] for row in insisted] == [485, 9]
    assert mpstore.json("compare A B --allow-mixed")[0]["ratio"] < 0.1
    mpstore("campaign edit c --allow-mixed")
    assert mpstore.json("abundance") == insisted
    mpstore("compare A B")
    mpstore("campaign edit c --clear allow-mixed")
    mpstore.refused("abundance")
    mpstore("check")


def test_shares_are_not_pooled_over_unlike_meshes(case):
    mpstore = case("quadrants", "mixed-mesh.csv", "--set area_m2=1")
    mpstore("log polymers A PE=5 --campaign c --quadrant 1 --shape film")
    mpstore("log polymers A PP=5 --campaign c --quadrant 3 --shape fibre")
    for question in ("composition", "composition --of shape", "abundance --by polymer"):
        assert "different meshes" in mpstore.refused(question)
        assert mpstore.json(f"{question} --allow-mixed")
    rows = mpstore.json("composition --where mesh=63")
    assert [row["polymer"] for row in rows if row["detected"]] == ["PP"]


def test_depths_as_measured_in_the_field_are_one_depth(store):
    depths = [5, 4.8, 5.2, None]
    import_rows(
        store,
        "quadrants",
        site="N",
        campaign="c",
        quadrant=list("abcd"),
        count=4,
        area_m2=1,
        depth_cm=depths,
    )
    assert store.abundance()["quadrants"].tolist() == [4]


def test_a_value_in_the_wrong_unit_is_refused_until_the_user_insists(mpstore):
    mpstore("site add North")
    mpstore("campaign add c")
    mpstore("log quadrant North a --campaign c --mass 1.1 --count 40")
    slip = "log quadrant North b --campaign c --mass 1200 --count 35"
    assert "dry_mass_kg 1,200: is far from" in mpstore.refused(slip).replace("1200", "1,200")
    assert len(mpstore.json("list quadrants")) == 1
    mpstore("log quadrant North c --campaign c --mass 30 --count 900")
    assert "--insist" in mpstore.refused("edit quadrant North c mass=0.001")
    mpstore("edit quadrant North c mass=1.3")
    mpstore(f"{slip} --insist")
    mpstore("edit quadrant North b count=36")
    mpstore("remove quadrant North b")
    mpstore("undo")
    mpstore("log quadrant North d --campaign c --mass 1100 --count 35")


def test_insisting_on_a_measure_does_not_excuse_a_missing_fraction(mpstore, store, tmp_path):
    mpstore("site add North")
    mpstore("campaign add c --expect 5000 --budget-quadrants 10")
    mpstore("log quadrant North a --campaign c --mass 1.1 --count 40")
    mpstore("campaign edit c --fraction 0.25")
    mpstore("log quadrant North b --campaign c --mass 1.2")
    (sheet := tmp_path / "more.csv").write_text("site,campaign,quadrant,count\nNorth,c,d,35\n")
    slip = "log quadrant North c --campaign c --mass 1200 --count 35"
    for line in (slip, "edit quadrant North b count=35", f"import quadrants {sheet}"):
        assert "State it: 0.25" in mpstore.refused(f"{line} --insist")
    mpstore(f"{slip} --insist --fraction 0.25")
    # The first count was of a whole filter, and still comes back as it was.
    mpstore("remove quadrant North a")
    mpstore("undo")
    assert sorted(store.records("quadrants")["fraction_counted"].fillna(1)) == [0.25, 1, 1]


def test_an_import_blames_the_rows_in_the_wrong_unit(store):
    rows = {"site": "N", "campaign": "c", "quadrant": list("abcd"), "count": 5}
    rows["dry_mass_kg"] = [1.2, 1200, 0.9, 1.4]
    with pytest.raises(Refusal, match="insist=True") as refusal:
        import_rows(store, "quadrants", **rows)
    assert [problem.origin.line for problem in refusal.value.problems] == [3]
    import_rows(store, "quadrants", {"insist": True}, **rows)
    assert len(store.records("quadrants")) == 4


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(st.integers(0, 500), st.sampled_from([0.25, 1]), st.floats(0.1, 5)),
        min_size=1,
        max_size=5,
    )
)
def test_the_view_of_quadrants_has_each_ones_own_concentration(new_sqlite, samples):
    counts, fractions, volumes = map(list, zip(*samples, strict=True))
    with Store(location := new_sqlite()) as store:
        labels = [f"q{'x' * n}" for n in range(len(samples))]
        import_rows(
            store,
            "quadrants",
            site="N",
            campaign="c",
            quadrant=labels,
            count=counts,
            fraction_counted=fractions,
            volume_l=volumes,
        )
    found = sql(location, "SELECT per_l, per_kg FROM quadrant_results ORDER BY quadrant_id")
    assert found == [(pytest.approx(n / f / v), None) for n, f, v in samples]


def test_quadrat_is_accepted_for_quadrant(mpstore, store):
    mpstore("site add North")
    mpstore("campaign add c --expect 200 --budget-quadrats 12")
    mpstore("log quadrat North a --campaign c --count 9")
    mpstore("log polymers North PE=2 --campaign c --quadrat a")
    mpstore("edit quadrat North a quadrat=b")
    sheet = pd.DataFrame({"site": ["North"], "campaign": "c", "Q": "b", "count": 9})
    report = store.import_records("quadrats", sheet, columns={"quadrat": "Q"})
    assert not report.receipt.added["quadrant"]
    store.log_quadrat("North", quadrat="c", campaign="c", count=4)
    assert [row["quadrant"] for row in mpstore.json("list quadrats")] == ["b", "c"]
    assert mpstore.json("abundance --where quadrat=c")[0]["particles"] == 4
    assert mpstore("template quadrats") == mpstore("template quadrants")

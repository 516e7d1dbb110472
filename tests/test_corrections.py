"""Editing, removing, merging, history and undo."""

import pytest
from snapshots import assert_same, views

from mpstore import Store

SPRING = "--campaign spring"


@pytest.fixture
def lake(mpstore):
    mpstore("site add Savonnière --region Léman")
    mpstore("site add Savonière")
    mpstore("campaign add spring")
    mpstore(f"log quadrant Savonnière Q1 {SPRING} --count 23")
    return mpstore


def test_an_edit_keeps_the_old_value_and_its_author(lake, monkeypatch):
    monkeypatch.setenv("MPSTORE_USER", "Ana")
    lake("edit quadrant savonniere q1 count=32")
    assert lake.json("abundance")[0]["particles"] == 32
    latest = lake.json("history")[0]
    assert latest["author"] == "Ana"
    assert "count 23 → 32" in latest["summary"]
    (detail,) = lake.json("history", latest["id"])
    assert (detail["field"], detail["old"], detail["new"]) == ("count", 23, 32)


def test_undo_without_a_number_never_takes_a_colleagues_change(lake, monkeypatch):
    monkeypatch.setenv("MPSTORE_USER", "Ana")
    assert "no change to undo" in lake.refused("undo")


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ("count=-1", "negative"),
        ("count=4", "than were counted"),
        ("count=", "than were counted"),
        ("area_m2=", "a count needs it"),
        ("quadrant=q2", "already"),
        ("cuont=3", 'Did you mean "count"'),
        ("site=Elsewhere", "no site"),
    ],
)
def test_an_edit_meets_the_same_rules_as_a_log(lake, values, reason):
    lake(f"log quadrant Savonnière Q2 {SPRING}")
    lake(f"log polymers Savonnière PE=5 {SPRING}")
    assert reason in lake.refused(f"edit quadrant Savonnière Q1 {values}")


def test_an_ambiguous_correction_lists_the_candidates(lake):
    lake("campaign add autumn")
    lake("log quadrant Savonnière Q1 --campaign autumn")
    assert "--id 2" in lake.refused("remove quadrant Savonnière Q1")


def test_removal_asks_before_taking_dependent_records_and_can_be_undone(lake, database):
    lake(f"log polymers Savonnière PE=5 --quadrant Q1 {SPRING}")
    before = views(database)
    assert "1 identification" in lake.refused("remove quadrant Savonnière Q1")
    assert "count 23" in lake("remove quadrant Savonnière Q1 --with-records")
    assert lake.json("abundance") == lake.json("composition") == []
    lake("undo")
    assert_same(views(database), before)


def test_a_merge_gives_what_logging_at_one_site_would_have(new_location):
    def stored(second_site):
        with Store(new_location()) as store:
            if second_site == "Savonnière":
                store.add_site("Savonnière", region="Léman", aliases=["Savonière"])
            else:
                store.add_site("Savonnière", region="Léman")
                store.add_site(second_site, region="Léman")
            store.add_campaign("spring", expect=200, budget_quadrants=12)
            store.log_quadrant("Savonnière", "Q1", campaign="spring", count=23)
            store.log_quadrant("Savonnière", "Q2", campaign="spring")
            store.log_quadrant(second_site, "Q2", campaign="spring", count=40)
            store.log_polymers(second_site, {"PE": 9}, campaign="spring", quadrant="Q2")
            store.log_survey(second_site, {"G96": 2}, date="2026-01-05", length_m=50)
            if second_site != "Savonnière":
                store.merge_sites(second_site, "Savonnière")
                assert list(store.summary(second_site)["site"]) == ["Savonnière"]
            return views(store.database)

    assert_same(stored("Savonière"), stored("Savonnière"))


def test_a_merge_is_refused_where_the_two_disagree(lake):
    lake(f"log quadrant Savonière Q1 {SPRING} --count 24")
    assert "different count" in lake.refused("site merge Savonière Savonnière")


def test_a_renamed_site_still_takes_its_old_file(lake, tmp_path):
    sheet = tmp_path / "field.csv"
    sheet.write_text("site,campaign,quadrant,count\nSavonière,spring,Q7,5\n", encoding="utf-8")
    lake("import quadrants", sheet)
    lake("site rename Savonière Harbour")
    lake("import quadrants", sheet)
    (row,) = lake.json("list quadrants Harbour")
    assert row["source"].endswith("field.csv")
    assert len(lake.json("site list")) == 2


def test_undo_names_the_later_records_that_depend_on_a_change(lake):
    lake(f"log polymers Savonnière PE=5 {SPRING}")
    assert "5 (log polymers" in lake.refused("undo 4")
    assert "4 (log quadrant" in lake.refused("undo 1")
    lake("undo 2")
    assert "already undone" in lake.refused("undo 2")


def test_undo_leaves_what_later_records_merely_share(lake):
    lake(f"log quadrant Savonnière Q2 {SPRING} --count 7")
    lake("log survey Savonnière G27=1 --date 2026-01-01")
    lake("log survey Savonnière G27=2 --date 2026-02-01")
    lake("undo 4")
    lake("undo 6")
    assert lake.json("abundance")[0]["particles"] == 7
    assert lake.json("litter --top 1")[0]["items"] == 2


def test_a_sites_history_includes_its_removed_records(lake):
    lake("remove quadrant Savonnière Q1")
    assert [row["id"] for row in lake.json("history --site Savonnière")] == [5, 4, 1]


def test_a_group_with_records_of_its_own_keeps_its_meaning(lake):
    lake("group add caps G21 G22")
    lake("log survey Savonnière G23=4 --date 2026-01-01")
    lake("group edit caps G21 G22 G23")
    assert lake.json("encounter caps --site Savonnière")[0]["found"] == 1
    lake("log finding Savonnière caps no --date 2026-02-01")
    assert "another name" in lake.refused("group edit caps G21")
    assert "built in" in lake.refused("group edit fhp G21")

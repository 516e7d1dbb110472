"""What a litter record does and does not say, and the questions asked of them."""

import pandas as pd
import pytest


@pytest.fixture
def lake(store):
    store.add_site("East", region="Lake/Upper", latitude=46.40, longitude=6.90)
    store.add_site("West", region="Lake/Lower", latitude=46.40, longitude=6.80)
    return store


def tally_of(store, target, site="East", **options):
    row = store.encounter(target, site=site, **options).iloc[0]
    return row["found"], row["surveys"]


def add_tally(store, found, surveys, until, **more):
    row = {"site": "East", "target": "fhp", "found": found, "surveys": surveys, "until": until}
    store.import_records("tallies", pd.DataFrame([row | more]))


def test_a_survey_that_did_not_look_is_no_zero(lake):
    lake.log_survey("East", {"G27": 3}, date="2026-01-01")
    lake.log_survey("East", {"G96": 1}, date="2026-02-01", items=["G96", "G27"])
    lake.log_survey("East", {"27": 5}, date="2026-03-01")
    assert tally_of(lake, "G96") == (1, 3)
    assert tally_of(lake, "fhp") == (0, 2)
    assert tally_of(lake, "G27") == tally_of(lake, "J27") == (1, 3)
    assert tally_of(lake, "G124") == (0, 1)
    assert tally_of(lake, "OSPAR 27") == (1, 2)
    assert tally_of(lake, "total") == (3, 3)
    assert lake.encounter("J253")["chance"].isna().all()


def test_a_tally_covers_its_site_up_to_its_date(lake):
    add_tally(lake, 3, 10, "2026-02-01")
    for month in (1, 2, 3):
        lake.log_survey("East", {"G96": 2}, date=f"2026-0{month}-01", length_m=100)
    assert tally_of(lake, "fhp") == tally_of(lake, "G144+G96") == (4, 11)
    assert tally_of(lake, "G96") == (3, 3)
    assert tally_of(lake, "fhp", at_least=2) == (3, 3)
    assert tally_of(lake, "fhp", since="2020-01-01") == (3, 3)
    assert tally_of(lake, "fhp", until="2026-01-31") == (1, 1)
    assert tally_of(lake, "fhp", until="2026-02-01") == (3, 10)
    assert list(lake.litter("fhp")["surveys"]) == [3]


def test_tallies_of_campaigns_add_up_and_a_later_whole_one_replaces_them(lake):
    add_tally(lake, 1, 4, "2024-12-31", campaign="first")
    add_tally(lake, 2, 3, "2025-12-31", campaign="second")
    assert tally_of(lake, "fhp") == (3, 7)
    assert lake.encounter("fhp")["by_campaign"][0] == "first: 1 of 4; second: 2 of 3"
    unsurveyed = lake.encounter("fhp", site="West", prior="campaign:second")
    assert unsurveyed["chance"][0] == pytest.approx(3 / 5)
    add_tally(lake, 5, 9, "2026-06-30")
    assert tally_of(lake, "fhp") == (5, 9)


def test_a_found_or_not_record_gives_no_count_and_moves_no_other_item(lake):
    lake.log_survey("East", {"G27": 3, "G96": 1}, date="2020-01-01", length_m=100)
    before = lake.encounter("G27", "G96"), lake.litter("fhp")
    lake.log_finding("East", "fhp", True, date="2026-01-01")
    lake.log_finding("East", "fhp", True, date="2020-01-01")
    assert tally_of(lake, "fhp") == (2, 2)
    for old, new in zip(before, (lake.encounter("G27", "G96"), lake.litter("fhp")), strict=True):
        pd.testing.assert_frame_equal(old, new)


def test_totals_count_each_item_once(lake):
    lake.log_survey("East", {"6": 5, "610": 3, "620": 2, "117": 7}, date="2026-01-01")
    lake.log_survey("East", {"610": 4}, date="2026-02-01")
    lake.log_survey("East", {"6": 9}, date="2026-03-01")
    totals = lake.view("survey_totals").sort_values("date")
    assert (list(totals["total"]), list(totals["macro"])) == ([12, 4, 9], [5, 4, 9])
    assert tally_of(lake, "620") == (1, 2)
    assert tally_of(lake, "6+610", at_least=6) == (1, 3)


def test_choosing_the_rows_changes_no_number_and_the_views_agree(lake):
    for month, site in enumerate(["East", "West", "East", "West"], 1):
        lake.log_survey(site, {"G96": month // 3, "G27": 9}, date=f"2025-0{month}-01", length_m=40)
    for ask, view, name in (
        (lake.encounter, "encounter", "chance"),
        (lake.litter, "litter", "per_100m"),
    ):
        whole = ask("fhp").set_index("site")[name]
        assert (
            ask("fhp", site="West")[name][0] == ask("fhp", region="Lower")[name][0] == whole["West"]
        )
        stored = lake.view(f"site_{view}", site="West").set_index("target")
        assert stored[name]["fhp"] == pytest.approx(whole["West"], rel=1e-9)
    regions = lake.encounter("fhp", by="region", prior="uniform").set_index("region")
    assert dict(regions["surveys"]) == {"Lake": 4, "Lake/Lower": 2, "Lake/Upper": 2}
    assert regions["chance"]["Lake"] == pytest.approx(3 / 6)
    assert list(lake.litter(by="region", depth=1)["region"]) == ["Lake"]


def test_trend_can_keep_only_clear_falls(lake):
    for year, count in enumerate([50, 41, 33, 20, 12], 2021):
        counts = {"G27": count, "G30": 60 - count, "G21": 5 + year % 2}
        lake.log_survey("East", counts, date=f"{year}-01-01", length_m=100)
    falling = lake.trend(each_item=True, only="falling")
    assert (list(falling["target"]), falling["p_value"][0]) == (["G27"], pytest.approx(1 / 120))


def test_moving_a_site_moves_both_pools(lake):
    lake.log_survey("East", {"G96": 1}, date="2026-01-01")
    assert set(lake.view("site_encounter")["site"]) == {"East", "West"}
    lake.edit_site("East", region="Sea")
    assert set(lake.view("site_encounter")["site"]) == {"East"}


def test_assess_follows_the_eu_rules(lake):
    def survey(date, count, length=100, event="monitoring"):
        row = {"site": "East", "date": date, "length_m": length, "event": event}
        return row | {"G27": count, "G78": 500}

    days = pd.date_range("2021-01-01", periods=39, freq="MS").date
    left_out = [
        survey("2018-03-01", 900),
        survey("2022-06-15", 900, event="clean-up"),
        survey("2022-07-15", 900, length=10),
        survey("2022-08-15", 900, length=None),
    ]
    lake.import_records("surveys", pd.DataFrame([survey(d, 6, 50) for d in days] + left_out))
    row = lake.assess().iloc[0]
    assert (row["surveys"], row["surveys_left_out"], row["median_per_100m"]) == (39, 4, 12)
    assert (row["status"], row["more_surveys_needed"]) == ("too few surveys", 1)
    lake.log_survey("West", {"G27": 50}, date="2018-03-02", length_m=100)
    assert lake.assess().iloc[0]["status"] == "under threshold"
    assert lake.assess(until="2099-12-31").iloc[0]["surveys"] == 0


def test_where_gives_the_overall_chance_of_its_stops(lake, mpstore):
    add_tally(lake, 3, 4, "2026-01-01")
    trip = lake.where("fhp", start="West", prior="uniform")
    assert list(trip["site"]) == ["West", "East"]
    assert trip["overall_chance"][0] == pytest.approx(1 - (1 / 2) * (2 / 6))
    assert list(lake.where("fhp", start="West", prior="uniform", hours=1.1)["site"]) == ["East"]
    assert "straight lines" in mpstore("where fhp --from 46.4,6.85")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("encounter fph", 'Did you mean "fhp"'),
        ("encounter fhp --prior beta:0,1", "above 0"),
        ("encounter fhp --prior flat", "no prior"),
        ("encounter fhp --at-least 0", "from 1 up"),
        ("encounter fhp --level 90", "0.95"),
        ("litter --region Lkae", 'Did you mean "Lake"'),
        ("trend --since 2026-02-01 --until 2026-01-01", "no day"),
        ("where fhp --from East", "No survey has looked"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(lake, mpstore, line, reason):
    assert reason in mpstore.refused(line)

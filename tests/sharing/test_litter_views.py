"""The litter views say what the commands say, whatever has been written."""

import random
from contextlib import suppress

import pytest
from example_stores import import_rows, sql
from litter_views import assert_views_agree

from mpstore import Refusal
from mpstore.database.targets import BUILT_IN


def test_an_empty_store_lists_the_built_in_groups(store):
    assert assert_views_agree(store) == ([], {})
    rows = store.view("group_items")
    assert set(rows["target"]) == {"total", "macro", "fhp", *BUILT_IN.values()}
    assert set(rows.query("item == 'G27'")["target"]) == {"total", "macro", "single-use", "plastic"}
    with pytest.raises(Refusal, match="not by site"):
        store.view("group_items", site="North")


def test_what_was_not_looked_for_has_no_row(store):
    store.add_site("North", region="Coast/Bay")
    store.add_group('100% "caps" é', ["G21", "G22"])
    store.log_survey(
        "North", {"G27": 4}, date="2020-01-01", length_m=50, items=["G27", "G21", "G200"]
    )
    store.log_survey("North", {"G21": 3}, date="2021-01-01", length_m=5)
    rows = store.view("survey_groups", site="North")
    narrow, whole = (rows[rows["comparable"] == one] for one in (True, False))
    assert dict(zip(narrow["target"], narrow["per_100m"], strict=True)) == {
        **dict.fromkeys(("total", "macro", "single-use", "plastic"), 8),
        "glass": 0,
    }
    counts = dict(zip(whole["target"], whole["count"], strict=True))
    assert (counts['100% "caps" é'], counts["fhp"], counts["metal"]) == (3, 0, 0)
    assert "cigarette" in store.view("survey_items").set_index("item")["item_name"]["G27"]
    assert list(store.view("region_assessment", region="Coast/Bay")["surveys"]) == [1]


def test_a_survey_elsewhere_moves_every_regions_period_and_undo_moves_it_back(store):
    days = [f"{year}-{month:02}-01" for year in range(2011, 2017) for month in range(1, 8)]
    import_rows(store, "surveys", site="Old", region="A/a", date=days, G27=19, length_m=100)
    store.add_site("New", region="B")

    def status():
        return assert_views_agree(store, listings=False)[1]["A/a"][:4]

    assert status() == [42, 1, 19, "under threshold"]
    for day, left in (("2016-12-01", 42), ("2017-03-01", 39), ("2024-01-01", 0)):
        store.log_survey("New", {"G27": 1}, date=day, length_m=100)
        assert status()[0] == left
    for left in (39, 42, 42):
        store.undo()
        assert status()[0] == left


def test_an_old_form_survey_does_not_end_the_period(store):
    store.add_site("North")
    store.log_survey("North", {"15": 4}, date="2011-01-01", length_m=100)
    store.log_survey("North", {"200": 4}, date="2019-01-01", length_m=100)
    assert_views_agree(store)
    [row] = store.assess().to_dict("records")
    assert (row["surveys"], row["left_out_because"]) == (1, "1 on OSPAR's old form")


@pytest.mark.parametrize(
    "files",
    [
        "data/ospar/*.csv",
        "data/litter-nl/beach-*.csv",
        "data/lake-geneva/surveys.csv",
        "cases/three-lists.csv",
        "cases/ospar-form-change.csv",
    ],
)
def test_real_data(store, shared, files):
    store.import_records("surveys", sorted(shared.glob(files)))
    store.add_group("caps", ["G21", "G22", "G23", "G24"])
    store.add_group("string", ["32"])
    counted, assessed = assert_views_agree(store)
    assert {"total", "macro", "plastic"} <= {target for *_, target, _ in counted}
    assert any(surveys for surveys, *_ in assessed.values())


SITES = ["Alpha", "Bravo", "Cove"]
REGIONS = ["Coast", "Coast/North", "Lake/Shore/East", ""]
LISTS = [
    ["G20", "G21", "G27", "G200"],
    ["15", "32", "46", "200"],
    ["J21", "J27"],
    ["Buoy", "Glass"],
]


def random_write(store, rng):
    site, other = rng.sample(SITES, 2)
    codes = rng.sample(rng.choice(LISTS), 2)
    date = f"{rng.randint(2007, 2022)}-05-0{rng.randint(1, 9)}"
    length = rng.choice([None, 10, 30, 100, 100, 100])
    group = rng.choice(["caps", "plastic"])
    survey = {"id": int(rng.choice([*store.records("survey")["id"]] or [0]))}
    stated = [{"material": "wood"}, {"single_use": True}, {"macro": False}, {"same_as": "G27"}]
    stated += [{"name": f"thing {date}"}, {"category": "metal"}, {"fishery": True}]

    def log():
        counts = {code: rng.choice([0, 3, 40]) for code in codes}
        event = rng.choice([None, None, None, "clean-up"])
        items = rng.choice([None, codes])
        store.log_survey(site, counts, date=date, length_m=length, event=event, items=items)

    writes = [
        *[log] * 5,
        lambda: store.edit("survey", **survey, values={"date": date, "length_m": length}),
        lambda: store.edit("survey", **survey, values={codes[0]: 7}),
        lambda: store.edit("survey", **survey, values={"site": other}),
        lambda: store.remove("survey", **survey),
        lambda: store.edit("item", codes[0], values=rng.choice(stated)),
        lambda: import_rows(store, "items", {"add": True}, item=codes[0], **rng.choice(stated)),
        lambda: store.add_group(group, codes),
        lambda: store.edit_group(group, codes),
        lambda: store.remove_group(group),
        lambda: store.edit_site(site, region=rng.choice(REGIONS)),
        lambda: store.merge_sites(site, other),
        store.undo,
    ]
    rng.choice(writes)()


@pytest.mark.parametrize("seed", range(2))
def test_any_series_of_writes(store, seed):
    rng = random.Random(seed)
    import_rows(store, "sites", site=SITES, region=rng.sample(REGIONS, 3))
    import_rows(store, "items", item=["Buoy"])
    states = set()
    for _ in range(30):
        with suppress(Refusal):
            random_write(store, rng)
        assert store.check().empty
        states.add(repr(assert_views_agree(store, listings=False)))
    assert_views_agree(store)
    assert len(states) > 8


@pytest.mark.filled
def test_check_finds_and_repairs_what_the_views_read(store, location):
    for table, damage in (
        ("survey_results", "UPDATE {} SET counts = '[]'"),
        ("survey_results", "DELETE FROM {}"),
        ("assessments", "UPDATE {} SET median_per_100m = 1"),
        ("assessments", "DELETE FROM {} WHERE region = 'Coast'"),
        ("known_items", "UPDATE {} SET name = 'other' WHERE code = 'G27'"),
        ("group_codes", "INSERT INTO {} VALUES ('fishery', 'G27')"),
    ):
        sql(location, damage.format(table))
        assert set(store.check(repair=True)["table"]) == {table}
    assert store.check().empty
    assert_views_agree(store)

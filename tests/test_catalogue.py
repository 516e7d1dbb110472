"""The catalogue against its sources, and targets across lists. Logged surveys are made up."""

import csv
import re

import pandas as pd
import pytest
from example_stores import import_rows, sql
from hypothesis import given
from hypothesis import strategies as st

from mpstore import Refusal, Store
from mpstore.records.catalogue import ENTRIES, PARENTS, catalogue
from mpstore.records.items import NOT_COUNTS

# Each is a place where the catalogue knowingly differs from a source, with the reason.
AS_JOINT_LIST = "follows the Joint List, so that it agrees with its J code"
NOT_AS_LITTER = {
    ("64", "material"): f"a filter is plastic: it {AS_JOINT_LIST}",
    **{
        (code, "fishery"): f"litteR has it under OTHER: it {AS_JOINT_LIST}"
        for code in ("71", "80", "119")
    },
}
FROM_OSPAR = "its OSPAR equal is fishing gear in litteR, and one item has one class in every list"
NOT_AS_JOINT_LIST = {(code, "fishery"): FROM_OSPAR for code in ("J43", "J49", "J63", "J242")}
NOT_AS_HAMMERDIRT = {
    "G909": "it is under 2.5 cm, and its parent is macro litter",
    "G932": "it is under 2.5 cm, and its parent is macro litter",
    "G944": "it is macro litter, and its parent is not",
}


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_it_agrees_with_litters_type_files(shared):
    folder, differences = shared / "data/litter-nl", set()
    materials = rows_of(folder / "types-ospar-materials.csv")
    uses = {r["type_name"]: r for r in rows_of(folder / "types-ospar-sup-fish-other.csv")}
    for row in materials:
        if (code := re.search(r"\[(\d+)\]", row["type_name"])[1]) in NOT_COUNTS:
            continue
        entry, use = ENTRIES[code], uses[row["type_name"]]
        theirs = {"macro": use["included"] == "x"}
        if use["included"]:
            theirs |= {"single_use": use["SUP"] == "x", "fishery": use["FISH"] == "x"}
            # litteR gives sanitary and medical items no material.
            for name in (name for name in list(row)[2:] if row[name]):
                theirs["material"] = name.lower().replace("pottery", "glass")
        own = entry._replace(macro=entry.macro and code not in PARENTS)
        differences |= {(code, name) for name, v in theirs.items() if getattr(own, name) != v}
    assert len(materials) > 140
    assert differences == NOT_AS_LITTER.keys()


def test_it_agrees_with_the_joint_list(shared):
    materials = {"ch": "chemicals", "ct": "cloth", "fw": "food", "gc": "glass", "me": "metal"}
    materials |= {"pl": "plastic", "pp": "paper", "ru": "rubber", "wo": "wood"}
    rows, differences = rows_of(shared / "data/item-lists/joint-list.csv"), set()
    for row in rows:
        material, use, *_ = row["type_code"].split("_")
        entry = ENTRIES[row["j_code"]]
        theirs = {"material": materials[material], "fishery": use in ("fi", "aq")}
        differences |= {(entry.code, n) for n, v in theirs.items() if getattr(entry, n) != v}
        assert not row["g_code"] or catalogue().meaning(row["g_code"]) == {entry.code}
    assert {row["j_code"] for row in rows} == {c for c, e in ENTRIES.items() if e.list == "J"}
    assert differences == NOT_AS_JOINT_LIST.keys()


def test_it_has_every_g_and_ospar_code_and_hammerdirts_parents(shared):
    folder = shared / "data/item-lists"
    assert {
        row["code"] for row in rows_of(folder / "g-and-ospar-names.csv")
    } - ENTRIES.keys() == NOT_COUNTS
    own = [row for row in rows_of(folder / "hammerdirt-codes.csv") if row["code"] in ENTRIES]
    apart = {
        row["code"]
        for row in own
        if row["parent_code"]
        and row["code"] not in catalogue().counted_in(catalogue().meaning(row["parent_code"]))
    }
    assert apart == NOT_AS_HAMMERDIRT.keys()
    assert sum(row["code"] > "G9" and len(row["code"]) == 4 for row in own) == 44


def test_an_item_has_the_same_classes_in_every_list():
    for entry in ENTRIES.values():
        assert entry.name
        # OSPAR's cotton buds include the few of cardboard.
        for other in (
            ENTRIES[code] for code in entry.same_as if (entry.code, code) != ("98", "J246")
        ):
            assert other[3:7] == entry[3:7], entry.code
            assert not other.same_as


@given(
    st.sets(
        st.sampled_from([code for code, one in ENTRIES.items() if one.list == "OSPAR"]), min_size=1
    )
)
def test_no_count_is_added_twice_or_left_out(codes):
    counted = catalogue().counted_in(catalogue().meaning_of(codes))
    assert all(code in counted or PARENTS[code] in counted for code in codes)
    assert not any(PARENTS.get(code) in counted for code in counted)


def test_three_lists_are_one_series(mpstore, shared):
    mpstore("import surveys", shared / "cases/three-lists.csv")
    for target in ("64", "G27", "J27", "single-use"):
        [row] = mpstore.json(f"trend {target}")
        assert (row["surveys"], row["mean"], row["slope_per_year"]) == (3, 30, 0)
    [top] = mpstore.json("litter --top 10")
    assert (top["items"], top["surveys"], top["name"]) == (90, 3, "cigarette butts")
    assert [row["items"] for row in mpstore.json("litter --each-item") if row["items"]] == [90]
    with Store(mpstore.location) as store:
        assert set(store.view("survey_items")["item"]) == {"64", "G27", "J27"}


def survey_in_five_lists(location):
    surveys = [
        {"15": 7, "98": 2, "46": 9},
        {"G21": 1, "G23": 2, "G95": 4, "G79": 3, "G82": 1, "G912": 10},
        {"G20": 30, "G76": 50},
        {"J21": 100, "J24": 200, "J95": 1, "J246": 2},
        {"6": 5, "610": 5, "98": 8, "981": 6, "982": 2},
    ]
    with Store(location) as store:
        store.add_site("North")
        for year, counts in enumerate(surveys, 2015):
            store.log_survey("North", counts, date=f"{year}-05-01", length_m=100)


in_five_lists = pytest.mark.filled(by=survey_in_five_lists)


@pytest.mark.parametrize(
    ("target", "counts"),
    [
        ("15", {2015: 7, 2016: 3, 2017: 30, 2018: 300, 2019: 0}),
        ("G20", {2015: 7, 2016: 3, 2017: 30, 2018: 300, 2019: 0}),
        ("J21", {2016: 1, 2018: 100}),
        ("G21+G22+G23+G24", {2015: 7, 2016: 3, 2017: 30, 2018: 300, 2019: 0}),
        ("46", {2015: 9, 2016: 14, 2017: 50, 2018: 0, 2019: 0}),
        ("J82", {2016: 11, 2018: 0, 2019: 0}),
        ("G95", {2016: 4, 2017: 0, 2018: 1, 2019: 6}),
        ("98", {2015: 2, 2018: 3, 2019: 8}),
        ("J225", {2018: 0, 2019: 5}),
        ("G124", {2016: 0, 2017: 0}),
        ("fhp", dict.fromkeys(range(2015, 2020), 0)),
    ],
)
@in_five_lists
def test_a_target_is_counted_wherever_it_can_be_told_exactly(store, target, counts):
    series = store.series(target)
    assert dict(zip(series["date"].dt.year, series["per_100m"], strict=True)) == counts
    row = store.litter(target).iloc[0]
    assert (row["surveys"], row["surveys_left_out"]) == (len(counts), 5 - len(counts))


@in_five_lists
def test_the_answer_says_how_many_surveys_could_not(store, mpstore):
    told = mpstore("litter J21")
    assert "J21: 3 of 5 surveys left out: 3 that did not look for exactly that." in told
    for question in (store.trend, store.encounter):
        assert "3 of 5 surveys" in question("J21").attrs["remarks"][0]


def test_ospars_change_of_form_is_no_trend(mpstore, shared):
    mpstore("import surveys", shared / "cases/ospar-form-change.csv")
    rows = {row["target"]: row for row in mpstore.json("trend macro total 32 2 fishery 32+200 200")}
    assert {row["slope_per_year"] for row in rows.values()} == {0}
    surveys = {"macro": 5, "total": 10, "32": 5, "2": 10, "fishery": 10, "32+200": 10, "200": 5}
    assert {target: row["surveys"] for target, row in rows.items()} == surveys
    assert rows["macro"]["left_out_because"] == "5 on OSPAR's old form"


def test_the_dutch_decade_across_the_change_of_form(store, shared):
    file = shared / "data/agencies/ospar-netherlands-2005-2014.csv"
    store.import_records("surveys", file)
    raw = pd.read_csv(file)
    raw = raw[raw["Divert from the predetermined 100 metres?"] == "No"]
    new = int((pd.to_datetime(raw["Survey date"], dayfirst=True).dt.year >= 2010).sum())
    ropes = "31+32+115+116"
    rows = store.trend("macro", "32", "112", "total", ropes, by="all").set_index("target")
    assert rows["surveys"].to_dict() == {
        "macro": new,
        "32": new,
        "112": new,
        "total": 152,
        ropes: 152,
    }
    assert rows["direction"]["total"] == "no clear trend"
    columns = raw.filter(regex=r"\[(31|32|115|116|200|201|210)\]")
    assert store.litter(ropes)["items"].sum() == columns.to_numpy().sum()
    with_macro = store.view("survey_totals")["macro"].dropna()
    assert (len(with_macro), with_macro.sum()) == (new, store.litter()["items"].sum())
    assert store.check().empty


def test_early_surveys_in_todays_codes_are_on_the_new_form(store, location):
    store.add_site("North")
    for day, counts in enumerate([{"32": 4}, {"2": 4}, {"G27": 4}, {"32": 1, "200": 3}], 1):
        store.log_survey("North", counts, date=f"2008-05-0{day}", length_m=100)
    assert store.series()["date"].dt.day.tolist() == [1, 3]
    assert sql(location, "SELECT macro FROM survey_totals ORDER BY date") == [
        (4,),
        (None,),
        (4,),
        (None,),
    ]


def test_lake_genevas_macro_leaves_out_hammerdirts_small_pieces(new_sqlite, shared):
    file = shared / "data/lake-geneva/surveys.csv"
    raw = pd.read_csv(file)
    code, count = (
        raw.filter(regex=words).squeeze() for words in ("^(code|item)$", "^(quantity|count)$")
    )
    small = [f"G{n}" for n in (75, 78, 81, *range(103, 124), 213, 214, 217, 909, 911, 932)]
    with Store(new_sqlite()) as store:
        store.import_records("surveys", file)
        expected = count[~code.isin(small)].sum()
        assert store.view("survey_totals")["macro"].sum() == expected
        top = store.top_items(1_000, by="all")
        assert top["items"].sum() == expected
        assert top["name"].is_unique
        shares = store.trend("materials", by="all")["percent_of_total"]
        assert shares.sum() == pytest.approx(100)


def test_built_in_groups_have_their_shares_by_site_and_region(store):
    for site, counts in (("A", {"G27": 6, "G59": 2, "G175": 2}), ("B", {"64": 1, "78": 4})):
        store.add_site(site, region="Coast")
        store.log_survey(site, counts, date="2020-05-01", length_m=100)
    store.log_survey("B", {"G27": 0}, date="2021-05-01", length_m=100, items=["G27"])
    groups = ("single-use", "fishery", "plastic", "metal")
    assert store.trend(*groups)["percent_of_total"].tolist() == pytest.approx(
        [60, 20, 80, 20, 20, 0, 20, 80]
    )
    assert store.trend(*groups, by="region")["percent_of_total"].tolist() == pytest.approx(
        [40, 10, 50, 50]
    )
    assert store.litter(*groups, site="B")["surveys"].tolist() == [2, 1, 2, 1]
    store.add_group("Plastic", ["G59"])
    assert store.litter("plastic", site="A")["items"].tolist() == [2]
    assert store.groups()["group"].str.lower().tolist().count("plastic") == 1


def test_users_override_the_catalogue(store, mpstore):
    rows = {"item": ["Colillas", "G27", "Corchos"], "count": [5, 2, 1], "length_m": 100}
    import_rows(store, "surveys", site="North", date="2020-05-01", **rows)

    def found(*targets):
        return store.litter(*targets)["items"].tolist()

    assert found("64", "plastic", "other-material", "macro") == [2, 2, 6, 8]
    import_rows(
        store,
        "items",
        item=["Colillas", "Corchos"],
        same_as=["j27", None],
        material=[None, "Madera"],
    )
    assert found("64", "Colillas", "single-use", "wood") == [7, 7, 7, 1]
    store.edit("item", "G27", values={"macro": "no", "same_as": "none"})
    assert found("64", "G27", "macro") == [5, 2, 6]
    assert store.view("site_litter").query("target == 'macro'")["items"].tolist() == [6]
    assert store.view("survey_totals")["macro"].tolist() == [6]
    assert store.check().empty
    [row] = mpstore.json("items colillas")
    assert (row["material"], row["single_use"], row["same_as"]) == (
        "plastic",
        True,
        "J27, 64, plastic:cigarettes, tides:cigarette-butts",
    )
    with pytest.raises(Refusal, match="must be one code"):
        store.edit("item", "G27", values={"same_as": "J999"})


def test_items_shows_the_catalogue(mpstore):
    [row] = mpstore.json("items 15")
    assert row == {
        **{"code": "15", "list": "OSPAR", "name": "plastic caps and lids", "material": "plastic"},
        **{"single_use": True, "fishery": False, "macro": True},
        **{"same_as": "G20, J21+J22+J23+J24", "part_of": None},
    }
    assert [row["code"] for row in mpstore.json("items", "cigarette butt")] == [
        *("G27", "J27", "64"),
        *("plastic:cigarettes", "tides:cigarette-butts"),
    ]
    assert len(mpstore.json("items J")) == 183
    assert {row["material"] for row in mpstore.json("items wood")} == {"wood"}


def test_an_item_can_be_overridden_before_any_survey_has_it(mpstore):
    mpstore("edit item 73 material=plastic same_as=J166")
    assert mpstore.json("items 73")[0]["material"] == "plastic"
    assert "No item matches" in mpstore.refused("edit item Nurdles material=plastic")


def test_a_survey_of_pellets_alone_has_no_macro(store, mpstore):
    store.add_site("North")
    store.log_survey("North", {"G27": 90}, date="2012-05-01", length_m=100)
    store.log_survey("North", {"G27": 70}, date="2012-06-01", length_m=100, items=["G27"])
    for day in (1, 2, 3):
        store.log_survey("North", {"G112": 9}, date=f"2022-05-0{day}", length_m=100, items=["G112"])
    [row] = mpstore.json("assess --by site")
    assert (row["surveys"], row["median_per_100m"], row["surveys_left_out"]) == (2, 80, 3)
    assert "This uses 1 survey that looked for fewer than 30 kinds" in mpstore("assess --by site")
    assert store.litter("macro", "total")["surveys"].tolist() == [2, 5]
    totals = store.view("survey_totals")
    assert (totals["macro"].count(), totals["total"].count()) == (2, 5)
    assert store.check().empty


@pytest.mark.parametrize(
    ("broad", "part", "targets"),
    [
        ("G2", "G4", "G3 J3 2"),
        ("G6", "G9", "G7 4"),
        ("G39", "G41", "G40 25"),
        ("G48", "G50", "G49 31"),
        ("G51", "G52", "115+116"),
        ("G135", "G138", "G137 54"),
        ("G146", "G156", "G148 61"),
        ("G197", "G199", "J198"),
    ],
)
def test_a_broad_code_alone_cannot_tell_what_it_may_hold(store, broad, part, targets):
    store.add_site("North")
    for year, counts in enumerate([{broad: 40}, {broad: 1, part: 5}, {"G27": 1}], 2020):
        store.log_survey("North", counts, date=f"{year}-05-01", length_m=100)
    for target in targets.split():
        assert store.series(target)["date"].dt.year.tolist() == [2021, 2022]
    assert store.litter(broad, "G27", "macro")["items"].tolist() == [41, 1, 47]


@pytest.mark.parametrize(("parent", "part"), [("48", "481"), ("93", "931")])
def test_a_survey_that_split_nothing_cannot_tell_any_sub_item(store, parent, part):
    store.add_site("North")
    surveys = [{parent: 5}, {"46": 3}, {parent: 5, "46": 3, "461": 3}, {parent: 5, part: 2}]
    for year, counts in enumerate(surveys, 2020):
        store.log_survey("North", counts, date=f"{year}-05-01", length_m=100)
    series = store.series(part)
    assert dict(zip(series["date"].dt.year, series["per_100m"], strict=True)) == {2022: 0, 2023: 2}


def test_sub_items_beyond_their_parent_are_named(mpstore, shared):
    file = shared / "data/ospar/ospar_survey100m_data_2018.csv"
    said = mpstore("import surveys", file)
    raw = pd.read_csv(file).rename(columns=lambda name: name.rpartition("[")[2].rstrip("]"))
    parts = [code for code in PARENTS if code in raw]
    sums = raw[parts].T.groupby(PARENTS.get).sum().T
    excess = (sums - raw[sums.columns]).clip(lower=0).sum(axis=1)
    assert f"in {(excess > 0).sum()} surveys" in said
    assert f"they lack {excess.sum():,.0f} items" in said
    assert all(f"{beach} on 2018" in said for beach in raw["Beach ID"][excess > 0])
    log = "log survey DK006 46=3 461={} --date 2021-05-0{} --length 100"
    assert "DK006 on 2021-05-01 (46)" in mpstore(log.format(4, 1))
    assert "Sub-items" not in mpstore(log.format(3, 2))


def test_the_top_ten_adds_an_item_up_across_lists(store):
    surveys = [("A", {"G21": 40, "G23": 30, "G27": 50}), ("B", {"15": 60, "64": 51})]
    for site, counts in [*surveys, ("C", {"200": 500})]:
        store.add_site(site)
        store.log_survey(site, counts, date="2020-05-01", length_m=100)
    top = store.top_items(by="all")
    assert top[["target", "items", "surveys"]].to_numpy().tolist() == [
        ["15", 130, 2],
        ["64", 101, 2],
    ]
    assert top.attrs["remarks"] == ["macro: 1 of 3 surveys left out: 1 on OSPAR's old form."]
    assert store.top_items()["target"].tolist() == ["G27", "G21", "G23", "15", "64"]

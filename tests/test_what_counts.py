"""Which surveys the answers per 100 m use, and what they call a trend."""

import datetime as dt

import pytest
from example_stores import import_rows

from mpstore import Store


def series(store, site, counts, region="Coast", first=2010, step=366, **details):
    days = [str(dt.date(first, 1, 1) + dt.timedelta(n * step)) for n in range(len(counts))]
    rows = {"site": site, "region": region, "date": days, "G27": counts, "length_m": 100} | details
    import_rows(store, "surveys", {"add": True}, **rows)


def test_clean_ups_and_short_stretches_stay_out_unless_asked_for(store, mpstore):
    details = {"length_m": [100, 100, 10, None], "event": ["monitoring", "clean-up", None, None]}
    series(store, "North", [1, 20, 300, 4_000], **details)
    series(store, "Tiny", [50], length_m=1)
    for include, items in (
        ([], 1),
        ("clean-ups", 21),
        ("short", 301),
        (["short", "clean-ups"], 321),
    ):
        assert store.litter(site="North", include=include)["items"].tolist() == [items]
        surveys = len(str(items).replace("0", ""))
        for question in (store.trend, store.assess):
            assert question(by="site", site="North", include=include)["surveys"].tolist() == [
                surveys
            ]
    [row] = mpstore.json("litter")
    assert row["left_out_because"] == "1 without a length, 1 from clean-ups, 1 of 10 m or less"
    assert "4 of 5 surveys left out" in mpstore("litter")
    assert store.view("site_litter").query("target == 'macro'")["items"].tolist() == [1]
    assert store.encounter("G27")["surveys"].tolist() == [4, 1]
    assert "over 10 m" in mpstore("summary Tiny")


def test_assess_has_one_period_for_all_rows(store):
    series(store, "Early", [5] * 8, region="A", first=2005)
    series(store, "Late", [50] * 3, region="B", first=2014)
    series(store, "Late", [9], region="B", first=2020, event="clean-up")
    rows = store.assess()
    assert set(rows["period_start"]) == {dt.date(2010, 1, 4)}
    assert rows["surveys"].tolist() == [3, 3]
    assert rows["left_out_because"].tolist() == ["5 before the period", "1 from clean-ups"]
    assert store.assess(region="A").iloc[0].tolist() == rows.iloc[0].tolist()
    assert store.assess(until="2012-12-31")["surveys"].tolist() == [6]


def test_a_sea_is_assessed_across_countries(new_sqlite, shared):
    with Store(new_sqlite()) as store:
        store.import_records("surveys", sorted((shared / "data/ospar").glob("*.csv")))
        rows = store.assess(region="Southern North Sea").set_index("region")
        totals = store.view("survey_totals")
    whole, parts = rows.loc["3. Southern North Sea"], rows.drop("3. Southern North Sea")
    assert [name.split("/")[0] for name in parts.index] == [
        "France",
        "Germany",
        "Netherlands",
        "United Kingdom",
    ]
    assert whole["surveys"] == parts["surveys"].sum()
    own = totals[totals["region"].str.contains("Southern North")]
    assert whole["median_per_100m"] == own["macro_per_100m"].median()


def test_marine_litterwatchs_dirtiest_beach_is_no_one_metre_survey(new_sqlite, shared):
    [file] = (f for f in (shared / "data/marine-litterwatch").glob("*.csv") if "meta" not in f.name)
    with Store(new_sqlite()) as store:
        store.import_records(
            "surveys", file, skip_invalid=True, rejected_dir=store.database.path.parent
        )
        for include, is_short in (([], False), (["short", "clean-ups"], True)):
            dirtiest = store.litter(include=include).nlargest(1, "per_100m").iloc[0]
            assert (dirtiest["length_m"] / dirtiest["surveys"] <= 10) == is_short


def test_no_slope_comes_from_under_a_year(store):
    series(store, "Brief", list(range(100, 1_200, 100)), step=1)
    [row] = store.trend().to_dict("records")
    assert (row["slope_per_year"], row["p_value"], row["direction"]) == (None, None, "too short")
    series(store, "Long", [9, 8, 6, 4, 3, 1])
    [region] = store.trend(by="region").to_dict("records")
    assert (region["surveys"], region["direction"]) == (17, "falling")
    assert region["slope_per_year"] == store.trend(site="Long")["slope_per_year"][0]


def test_the_command_and_the_report_agree_on_what_is_falling(store, mpstore, tmp_path):
    series(store, "North", [90, 70, 80, 50, 60, 40])
    [row] = mpstore.json("trend --only falling")
    assert row["p_value"] == pytest.approx(20 / 720)
    mpstore("report -o", tmp_path / "report.html")
    assert "North: macro litter is falling" in (tmp_path / "report.html").read_text(
        encoding="utf-8"
    )


def test_sites_that_disagree_are_said_to(store):
    series(store, "A", [10, 14, 11])
    series(store, "B", [10, 15, 12])
    series(store, "C", list(range(40, 20, -1)), first=2000)
    [row] = store.trend(by="region").to_dict("records")
    assert row["slope_per_year"] > 0
    assert row["direction"] == "sites disagree"
    assert store.trend(by="region", only="rising").empty


def test_each_table_says_what_its_figure_is(store, mpstore):
    series(store, "North", [9, 8, 6])
    assert "Report it against the threshold" in mpstore("assess")
    for line in ("litter", "trend --by region"):
        assert "For the EU threshold, use `assess`" in mpstore(line)

"""`power` and `next --region`, through the commands and `Store`. Rows written here are made up."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

from mpstore import Refusal
from mpstore.analysis.mixed_records import Unanswered


def programme(store, sites=8, years=6, count=80.0, year_sd=0.05):
    random = np.random.default_rng(1)
    site, year, quarter = np.indices((sites, years, 4)).reshape(3, -1)
    means = count * np.exp(
        random.normal(0, 1, sites)[site] + random.normal(0, year_sd, years)[year]
    )
    frame = pd.DataFrame({"site": [f"B{n}" for n in site], "region": "Coast", "length_m": 100})
    frame["date"] = [dt.date(2016 + y, 1 + 3 * q, 15) for y, q in zip(year, quarter, strict=True)]
    store.import_records("surveys", frame.assign(G27=random.poisson(random.gamma(4, means / 4))))


def surveyed(store, region="Coast", more=frozendict(), **days):
    rows = [(site, day) for site, own in days.items() for day in own]
    frame = pd.DataFrame(rows, columns=["site", "date"])
    frame = frame.assign(**{"region": region, "length_m": 100, "G27": 3, **more})
    store.import_records("surveys", frame, name=f"{region} {list(days)} {dict(more)}")


def quarterly(first, last):
    return [day.date() for day in pd.date_range(first, last, freq=pd.DateOffset(months=3))]


def test_power_is_for_the_present_effort_unless_told_otherwise(store, mpstore):
    programme(store)
    (row,) = mpstore.json("power --reduction 0.3 --years 6 --region Coast")
    assert (row["sites"], row["surveys_per_year"], row["caution"]) == (8, 4, None)
    assert store.power(region="Coast")["power"].tolist() == [row["power"]]
    needed = row["sites_needed"]
    fewer, enough = (store.power(sites=n)["power"][0] for n in (needed - 1, needed))
    assert row["power"] < fewer < 0.8 <= enough
    assert store.power(surveys_per_year=1)["power"][0] < row["power"]
    assert store.power(level=0.99)["power"][0] < row["power"]
    said = mpstore("power")
    assert said.startswith("No: with 8 beaches surveyed 4 times a year")
    assert f"It takes {needed} beaches" in said
    assert "More beaches help more" in said
    assert mpstore("power --reduction 0.8").startswith("Yes: ")


def test_years_that_differ_cannot_be_made_up_for_by_beaches(store, mpstore):
    programme(store, year_sd=0.6)
    (row,) = mpstore.json("power")
    assert row["sites_needed"] is row["least_effort_sites"] is None
    assert "Without that help" in mpstore("power --surveys-per-year 12")
    said = mpstore("power")
    assert "No number of beaches" in said
    assert f"detects it in {row['years_needed']} years" in said


def test_short_records_say_what_was_assumed(store, mpstore):
    programme(store, years=1)
    assert "It assumes" in mpstore.json("power")[0]["caution"]
    assert "a rough estimate" in mpstore("power")


@pytest.mark.parametrize(
    ("records", "why"),
    [
        ({"sites": 1}, Unanswered.ONE_SITE),
        ({"count": 0}, Unanswered.NOTHING_FOUND),
        ({"count": 0, "years": 1}, Unanswered.NOTHING_FOUND),
    ],
)
def test_records_that_cannot_answer_give_no_figure(store, mpstore, records, why):
    programme(store, **records)
    (row,) = mpstore.json("power --sites 10")
    assert (row["power"], row["sites_needed"], row["unanswered"]) == (None, None, why.value)
    assert "%" not in mpstore("power")


def test_a_failed_fit_gives_no_figure(store, mpstore, monkeypatch):
    programme(store)
    monkeypatch.setattr("mpstore.analysis._variances._MOST_STEPS", 0)
    assert "cannot be told: the fit did not converge" in mpstore("power")


def test_power_refuses_what_makes_no_sense(store, mpstore):
    assert mpstore.json("power") == []
    assert "sites_needed" in store.power()
    for options in ("--reduction 30", "--reduction nan", "--years 1", "--sites 0"):
        assert f"{options} must be" in mpstore.refused(f"power {options}")


def test_the_order_and_the_reasons(store, mpstore):
    surveyed(
        store,
        Done=quarterly("2018-01-10", "2023-07-10"),
        Due=quarterly("2018-01-20", "2023-04-20"),
        Late=quarterly("2018-01-15", "2023-01-15"),
        Gap=[day for day in quarterly("2018-01-25", "2023-04-25") if str(day) != "2022-07-25"],
        Gone=quarterly("2015-01-15", "2019-01-15"),
    )
    store.add_site("Unused", region="Coast")
    rows = mpstore.json("next --region Coast --on 2023-07-20")
    assert [(row["site"], row["need"], row["last_date"]) for row in rows] == [
        ("Late", "overdue", "2023-01-15"),
        ("Gap", "season missed", "2023-04-25"),
        ("Due", "due", "2023-04-20"),
        ("Gone", "lapsed", "2019-01-15"),
    ]
    assert rows[0]["reason"] == (
        "overdue: 186 days against its usual 92; missed spring 2023; due this summer"
    )
    assert rows[1]["reason"] == "missed summer 2022; due this summer"
    frame = store.next(region="Coast", on=dt.date(2023, 7, 20))
    assert frame["reason"].tolist() == [row["reason"] for row in rows]
    assert all(name in type(store).next.__doc__ for name in frame)
    assert "last survey: Gone (2019)" in mpstore("next --region Coast --on 2023-07-20")
    earlier = store.next(region="Coast", on="2018-12-01")
    assert earlier["last_date"].max() == pd.Timestamp("2018-10-25")


def test_seasons_are_reversed_in_the_south(store):
    store.add_site("South", region="Coast", latitude=-34, longitude=18)
    surveyed(store, South=quarterly("2010-01-15", "2022-10-15"))
    (reason,) = store.next(region="Coast", on="2023-04-01")["reason"]
    assert "missed summer 2022/23; due this autumn" in reason


def test_a_summer_beach_is_not_late_in_winter(store):
    weeks = [dt.date(y, 6, 3) + dt.timedelta(7 * n) for y in range(2019, 2023) for n in range(12)]
    surveyed(store, Summer=weeks)
    assert store.next(region="Coast", on="2023-02-01").empty
    assert store.next(region="Coast", on="2023-06-05")["need"].tolist() == ["due"]
    assert store.next(region="Coast", on="2023-10-01")["need"].tolist() == ["overdue"]


def test_what_the_threshold_lacks_is_what_assess_says(store):
    surveyed(store, "Land/North", A=quarterly("2010-01-15", "2023-01-15"))
    surveyed(store, "Land/South", B=quarterly("2010-01-10", "2023-01-10"))
    surveyed(store, "Land/South", {"length_m": 5}, B=["2022-05-05"])
    surveyed(store, "Land/South", {"event": "clean-up"}, B=["2023-01-20"])
    store.add_site("New", region="Land/South")
    lacking = store.assess(until="2023-02-01").set_index("region")["more_surveys_needed"]
    assert lacking.tolist() == [0, 16, 16]
    rows = store.next(region="Land", on="2023-02-01")
    assert rows["site"].tolist() == ["B", "A", "New"]
    assert rows["reason"][0] == "Land/South lacks 16 surveys for the threshold's 40"
    with_clean_ups = store.next(region="Land", on="2023-02-01", include="clean-ups")
    assert with_clean_ups["site"].tolist() == ["A", "B", "New"]
    assert "lacks 15" in with_clean_ups["reason"][1]


def test_records_that_ended_years_ago(store, mpstore):
    surveyed(
        store, Kept=quarterly("2010-01-15", "2016-01-15"), Gone=quarterly("2010-01-15", "2012")
    )
    assert store.next(region="Coast")["need"].tolist() == ["overdue", "lapsed"]
    assert "--on 2016-01-15" in mpstore("next --region Coast")


def test_next_asks_one_question_at_a_time(store, mpstore):
    surveyed(store, A=["2020-01-01"])
    for words in ("", "A", "A --region Coast", "--region Coast --draw", "--on 2020-01-01"):
        assert "Give a SITE and --campaign, or --region" in mpstore.refused(f"next {words}")
    assert "is not a date" in mpstore.refused("next --region Coast --on soon")
    with pytest.raises(Refusal, match="Give a site"):
        store.next("A", region="Coast")


def test_the_dutch_beaches(shared, store):
    store.import_records("surveys", shared / "data/litter-nl/beach-litter-nl-2012-2017.csv")
    row = store.power().iloc[0]
    assert (row["sites"], row["surveys_per_year"]) == (4, 4)
    # The same design's real interval is too wide to hold a 30% fall apart from none.
    trend = store.trend(by="all").iloc[0]
    assert trend["percent_per_year"] - trend["percent_per_year_low"] > 100 * (1 - 0.7 ** (1 / 6))
    assert row["power"] < 0.5

import csv
import os
import re
import resource

import numpy as np
import pandas as pd
import pytest
from pictured import AWKWARD_NAMES, Page, add_awkward_records

from mpstore import Refusal, Store
from mpstore.database.connection import Database
from mpstore.pictures.facts import gather
from mpstore.pictures.findings import findings
from mpstore.pictures.methods import methods
from mpstore.writing.demo import create_demo

METHODS = {"Poisson", "negative binomial", "Dirichlet", "blanks", "Theil-Sen", "Beta-binomial"}


@pytest.fixture
def empty(new_sqlite):
    with Store(new_sqlite()) as store:
        yield store


@pytest.fixture
def report(tmp_path):
    return lambda store, **subject: Page(store.report(tmp_path / "report.html", **subject))


def said(store, site=None, campaign=None, region=None):
    """The findings and the methods, without the cost of drawing."""
    with store.database.reading() as connection:
        facts = gather(connection, site, campaign, region)
    return " ".join(line for part in findings(facts).values() for line in part), methods(facts)


def used(paragraphs):
    return {method for method in METHODS if method in " ".join(paragraphs)}


def add_quadrants(store, site, campaign, counts, date="2024-05-01"):
    rows = pd.DataFrame({"quadrant": [f"Q{n}" for n in range(len(counts))], "count": counts})
    stated = {"site": site, "campaign": campaign, "area_m2": 1, "date": date}
    store.import_records("quadrants", rows.assign(**stated))


def add_surveys(store, site, counts, region="Coast", every="90D", **stated):
    dates = pd.date_range("2020-01-01", periods=len(counts), freq=every)
    rows = pd.DataFrame({"date": dates, "count": counts})
    stated = {"site": site, "region": region, "item": "G27", "length_m": 100} | stated
    store.import_records("surveys", rows.assign(**stated))


def test_the_demo_says_what_is_made_up_and_then_its_findings(tmp_path, report):
    create_demo(Database(tmp_path / "demo.db"))
    with Store(tmp_path / "demo.db") as store:
        page = report(store)
    order = ["top", "findings", "figures", "map", "tables", "next-steps", "methods"]
    assert list(page.sections) == order
    assert "Made up" in page.sections["top"]
    assert "Lac Léman: 103 of 250 surveys found feminine hygiene" in page.sections["findings"]
    assert "Collect" in page.sections["next-steps"]
    assert used([page.sections["methods"]]) == METHODS - {"Poisson"}
    # The lake is far from the made-up coast, and gets a map of its own.
    [lake] = (texts for title, texts in page.figures if title.startswith("The chance of a find"))
    assert "46.4°N" in lake


def test_an_empty_store_says_so(mpstore, tmp_path):
    mpstore("report -o", tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert "Nothing has been counted yet" in page.sections["findings"]
    assert list(page.sections) == ["top", "findings"]
    assert mpstore.location not in (tmp_path / "report.html").read_text()


def test_one_site_under_the_published_model(store, report):
    store.add_campaign("spring", model="poisson", gamma_shape=3, gamma_rate=0.01)
    add_quadrants(store, "Norte", "spring", [90, 110])
    page = report(store, site="norte")
    # Gamma(203, 2.01) has the quantiles 89.6, 100.8 and 112.9.
    assert page.table("Suspected")["Norte"]["Suspected"] == "101 (89.6 to 113)"
    assert "shape 3 and rate 0.01" in page.sections["methods"]
    assert used([page.sections["methods"]]) == {"Poisson"}
    assert "not known how many are plastic" in page.sections["findings"]


def test_a_site_with_only_zeros_gets_a_limit_and_no_estimate(empty, report):
    add_quadrants(empty, "Clean", "spring", [0, 0, 0])
    add_surveys(empty, "Clean", [0, 0])
    page = report(empty)
    assert page.table("Suspected")["Clean"]["Suspected"].startswith("none found (below")
    assert page.table("Items per 100 m")["Clean"]["Items per 100 m"].startswith("none found")


def test_only_tallies_even_of_one_item(empty, report):
    rows = pd.DataFrame({"site": ["A", "B"], "surveys": [10, 4], "found": [7, 1]})
    empty.import_records("tallies", rows.assign(target="G27", until="2021-11-01"))
    page = report(empty)
    assert "8 of 14 surveys found cigarette butts (G27)" in page.sections["findings"]
    assert used([page.sections["methods"]]) == {"Beta-binomial"}


def test_the_latest_campaign_is_by_date_and_a_change_needs_evidence(empty):
    add_quadrants(empty, "Norte", "later", [9, 11, 10, 10], "2025-05-01")
    add_quadrants(empty, "Norte", "earlier", [95, 105, 100, 100])
    add_quadrants(empty, "Sur", "earlier", [10, 90])
    add_quadrants(empty, "Sur", "later", [60, 20], "2025-05-01")
    text, _ = said(empty)
    assert re.search(r"ran from 1\d\.?\d? suspected particles per m² at Norte", text)
    assert "At Norte, abundance fell from earlier to later" in text
    assert "At Sur, abundance did not clearly change" in text


def test_a_subject_leaves_out_everything_else(empty):
    add_surveys(empty, "Norte", [5, 7], region="North/Bay", campaign="spring")
    add_surveys(empty, "Sur", [900], region="South")
    add_quadrants(empty, "Sur", "sand", [3])
    for subject in ({"site": "Norte"}, {"campaign": "spring"}, {"region": "Bay"}):
        text, paragraphs = said(empty, **subject)
        assert "the 12 items of macro litter" in text
        assert "Sur" not in text
        assert "quadrant" not in " ".join(paragraphs)
    with pytest.raises(Refusal, match="not in South"):
        said(empty, site="Norte", region="South")


def test_a_trend_is_claimed_only_over_years(empty):
    add_surveys(empty, "Short", range(100, 0, -10), every="20D")
    text, paragraphs = said(empty)
    assert "falling" not in text
    assert "Theil-Sen" not in used(paragraphs)
    add_surveys(empty, "Long", range(0, 900, 90), region="Other")  # one more a day
    assert "Long: litter is rising, by about 365 items per 100 m a year" in said(empty)[0]


def test_the_threshold_is_judged_only_with_enough_surveys(empty):
    for region, counts in (("Clean", [19] * 40), ("Dirty", [20] * 40), ("Few", [1] * 39)):
        add_surveys(empty, f"{region} beach", counts, region=region, every="9D")
    assert re.search(r"Of 2 regions assessed, 1 meets .*: Clean\. .* 1 other", said(empty)[0])
    assert "Dirty does not meet" in said(empty, region="Dirty")[0]
    assert "meet" not in said(empty, region="Few")[0]


def test_names_and_notes_stay_text(empty, report, tmp_path):
    campaign, _ = add_awkward_records(empty)
    page = report(empty)
    assert not page.tags & {"script", "i", "u"}
    assert "\x1b" not in (tmp_path / "report.html").read_text()
    assert f'{campaign}: <img src="x" onerror="alert(2)"> \\x1b[2J $y$' in page.sections["top"]
    assert set(page.table("Latitude")) == {n.replace("\x1b", "\\x1b") for n in AWKWARD_NAMES}
    assert {"$x$ and $\\frac{$", "由比ヶ浜"} <= set(page.figures[0][1])


def test_a_thousand_sites_give_a_page_of_bounded_size(empty, report, tmp_path):
    random = np.random.default_rng(0)
    sites = pd.DataFrame({"site": [f"Made-up {n}" for n in range(1000)]})
    north, east = random.uniform(40, 50, (2, 1000))
    empty.import_records("sites", sites.assign(latitude=north, longitude=east, notes=sites["site"]))
    counts = sites.assign(count=random.integers(1, 500, 1000))
    empty.import_records("quadrants", counts.assign(campaign="c", quadrant="Q", area_m2=1))
    page = report(empty)
    assert (tmp_path / "report.html").stat().st_size < 1_000_000
    assert max(map(len, page.tables)) == 201
    assert "first 200 of 1,000 rows" in page.sections["tables"]
    assert "… 975 more …" in page.figures[0][1]
    assert len(page.sections["top"] + page.sections["findings"]) < 2_000


def test_the_dutch_trends_are_litters(empty, report, shared):
    folder = shared / "data" / "litter-nl"
    empty.import_records("groups", folder / "types-ospar-materials.csv")
    empty.import_records("surveys", folder / "beach-litter-nl-2012-2017.csv")
    shown = report(empty, site="Bergen").table("Group", "Trend")
    with (shared / "reference" / "litteR-results-nl.csv").open() as file:
        rows = (row for row in csv.DictReader(file) if row["location_code"] == "NL001")
        expected = {row["type/group_name"]: row for row in rows}
    assert len(shown) > 5
    del shown["fhp"]  # OSPAR's 99 and 100, which litteR's example has no group for
    for group, row in shown.items():
        for heading, name in (("Change a year", "slope"), ("Median", "median")):
            assert float(row[heading]) == pytest.approx(float(expected[group][name]), rel=0.005)


@pytest.mark.parametrize("name", ["store.html", "link.html"])
def test_it_never_writes_over_the_store(tmp_path, name):
    with Store.create(tmp_path / "store.html") as store:
        (tmp_path / "link.html").symlink_to("store.html")
        with pytest.raises(Refusal, match="the store itself"):
            store.report(tmp_path / name)
        assert store.sites().empty


def test_a_bad_name_or_subject_is_refused(mpstore, tmp_path):
    assert "must end in .html" in mpstore.refused("report -o", tmp_path / "report.pdf")
    assert 'no site "Norte"' in mpstore.refused("report --site Norte -o", tmp_path / "report.html")
    assert not list(tmp_path.glob("report*"))


def test_a_write_that_runs_out_of_room_leaves_the_old_report(empty, tmp_path):
    (folder := tmp_path / "out").mkdir()
    old = empty.report(folder / "report.html").read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(old) // 2, limits[1]))
    try:
        with pytest.raises(Refusal, match="could not be written"):
            empty.report(folder / "report.html")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (folder / "report.html").read_bytes() == old
    assert os.listdir(folder) == ["report.html"]

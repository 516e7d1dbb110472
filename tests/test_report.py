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
from mpstore.output.tables import figure
from mpstore.writing.demo import create_demo

METHODS = {"Poisson", "negative binomial", "Dirichlet", "blanks", "Theil-Sen", "Beta-binomial"}


@pytest.fixture
def empty(new_sqlite):
    with Store(new_sqlite()) as store:
        yield store


@pytest.fixture
def report(tmp_path):
    return lambda store, **subject: Page(store.report(tmp_path / "report.html", **subject))


@pytest.fixture
def said(report):
    """The findings and the methods."""

    def read(store, **subject):
        sections = report(store, **subject).sections
        return sections["findings"], [sections.get("methods", "")]

    return read


def used(paragraphs):
    return {method for method in METHODS if method in " ".join(paragraphs)}


def add_quadrants(store, site, campaign, counts, date="2024-05-01", **more):
    rows = pd.DataFrame({"quadrant": [f"Q{n}" for n in range(len(counts))], "count": counts})
    stated = {"site": site, "campaign": campaign, "area_m2": 1, "date": date} | more
    store.import_records("quadrants", rows.assign(**stated))


def add_surveys(store, site, counts, region="Coast", every="90D", start="2020", **stated):
    dates = pd.date_range(start, periods=len(counts), freq=every)
    rows = pd.DataFrame({"date": dates, "count": counts})
    stated = {"site": site, "region": region, "item": "G27", "length_m": 100} | stated
    store.import_records("surveys", rows.assign(**stated))


def test_the_demo_says_what_is_made_up_and_then_its_findings(tmp_path, report):
    create_demo(Database(tmp_path / "demo.db"))
    with Store(tmp_path / "demo.db") as store:
        page = report(store)
    assert " ".join(page.sections) == (
        "top findings the-eu-threshold the-trend the-top-ten materials-and-uses litter-by-beach"
        " microplastics what-differs quality-control the-particles the-chance-of-a-find next-steps"
        " methods appendix"
    )
    assert "quadrant" not in page.text + str(page.figures)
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
    assert "Nothing has been counted" in page.sections["findings"]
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


def test_no_campaign_stands_for_its_site_and_a_change_needs_evidence(empty, said):
    add_quadrants(empty, "Norte", "later", [9, 11, 10, 10], "2025-05-01")
    add_quadrants(empty, "Norte", "earlier", [95, 105, 100, 100])
    add_quadrants(empty, "Sur", "earlier", [10, 90])
    add_quadrants(empty, "Sur", "later", [60, 20], "2025-05-01")
    text, _ = said(empty)
    assert re.search(
        r"from 1\d\.?\d? suspected particles per m² at Norte in later to 10\d at Norte", text
    )
    assert "At Norte, abundance fell from earlier to later" in text
    assert "At Sur, abundance did not clearly change" in text


def test_a_subject_leaves_out_everything_else(empty, said):
    add_surveys(empty, "Norte", [5, 7], region="North/Bay", campaign="spring")
    add_surveys(empty, "Sur", [900], region="South")
    add_quadrants(empty, "Sur", "sand", [3])
    for subject in ({"site": "Norte"}, {"campaign": "spring"}, {"region": "Bay"}):
        text, paragraphs = said(empty, **subject)
        assert "the 12 items of macro litter" in text
        assert "Sur" not in text
        assert "quadrat" not in " ".join(paragraphs)
    with pytest.raises(Refusal, match="not in South"):
        said(empty, site="Norte", region="South")


def test_a_trend_is_claimed_only_over_years(empty, said):
    add_surveys(empty, "Short", range(100, 0, -10), every="20D")
    text, paragraphs = said(empty)
    assert "falling" not in text
    assert "Theil-Sen" not in used(paragraphs)
    add_surveys(empty, "Long", range(0, 900, 90), region="Other")  # one more a day
    assert "litter rising in 1 (Other)" in said(empty)[0]
    assert "Long: macro litter is rising, by about 365 per 100 m" in said(empty, site="Long")[0]


def test_the_threshold_is_judged_only_with_enough_surveys(empty, said):
    for region, counts in (("Clean", [19] * 40), ("Dirty", [20] * 40), ("Few", [1] * 39)):
        add_surveys(empty, f"{region} beach", counts, region=region, every="9D")
    assert re.search(r"Of 2 regions assessed, 1 meets .*: Clean\. .* 1 other", said(empty)[0])
    assert "Dirty does not meet" in said(empty, region="Dirty")[0]
    assert "meet" not in said(empty, region="Few")[0]


def test_the_period_is_six_years_unless_stated(empty, report):
    add_surveys(empty, "A", [1000] * 10 + [10] * 6, every="YS", start="2005")

    def items(**period):
        page = report(empty, **period)
        return page.table("Counted")["cigarette butts (G27)"]["Counted"], page.sections["top"]

    counted, top = items()
    assert counted == "60"
    assert "from 1 January 2015 to 1 January 2020" in top
    assert "leaves out 10 earlier surveys" in top
    assert items(since="2014-01-01")[0] == "1,060"
    assert items(until="2012-06-01")[0] == "6,000"
    assert items(since="2000-01-01", until="2005-01-01")[0] == "1,000"
    # A site that was given up has its own last six years.
    add_surveys(empty, "Old", [7] * 8, every="YS", start="2009")
    assert items(site="Old")[0] == "42"
    assert "Old: the median survey found 7" in report(empty, site="Old").sections["findings"]
    assert "Nothing has been counted" in report(empty, since="2021-01-01").sections["findings"]
    with pytest.raises(Refusal, match="leaves no day"):
        report(empty, since="2010-01-01", until="2009-01-01")


def test_a_place_that_stopped_monitoring_keeps_its_later_clean_ups(empty, report):
    add_surveys(empty, "A", [5, 6], every="YS", start="2018")
    add_surveys(empty, "A", [500], start="2022", event="clean-up")
    add_surveys(empty, "B", [1], region="Other", start="2026")
    for period in ({}, {"since": "2010-01-01"}):
        findings = report(empty, site="A", **period).sections["findings"]
        assert "the 511 items" in findings
        assert "the median survey found 5.5" in findings


def test_quadrats_that_wait_to_be_counted_do_not_move_the_period(empty, said):
    add_quadrants(empty, "A", "old", [9, 11], "2015-05-01")
    add_quadrants(empty, "A", "new", [None, None])
    assert "from 20 in 2 quadrats" in said(empty)[0]


def test_identifications_that_a_period_cannot_place_are_counted(empty, said):
    add_quadrants(empty, "A", "c", [30, 40], ["2024-05-01", "2024-05-03"])
    empty.log_polymers("A", {"PE": 15, "PP": 5}, campaign="c")
    text, _ = said(empty, until="2024-05-02")
    assert "Left out: 20 identified particles" in text
    assert "No particle has been" not in text


def test_what_is_left_out_is_said_at_the_top(empty, report):
    add_surveys(empty, "A", [10, 10], item="G200")
    add_surveys(empty, "B", [80, 90, 10], event="clean-up")
    page = report(empty, target="G96+G3")
    assert "per 100 m leaves out 3 surveys: 3 from clean-ups" in page.sections["top"]
    assert "The top ten and the shares include 3 of those" in page.sections["top"]
    assert "cigarette butts (G27), 90%" in page.sections["findings"]
    assert "per 100 m, cigarette butts (G27) is 0%" in page.sections["findings"]
    assert "shopping bags + sanitary towels (G96+G3)" in page.sections["findings"]


def test_ospars_old_form_has_a_trend_in_all_litter(empty, report, shared):
    empty.import_records("surveys", shared / "data/agencies/ospar-netherlands-2005-2014.csv")
    page = report(empty, until="2009-12-31")
    assert "73 on OSPAR's old form" in page.sections["top"]
    assert "Netherlands: litter of all sizes" in page.sections["findings"]


def test_a_period_cuts_a_campaign_by_its_quadrats_dates(empty, report):
    dates = ["2010-05-01", "2010-05-01", "2024-05-01", "2024-05-02", None]
    empty.add_campaign("long", max_days_apart=6_000)
    add_quadrants(empty, "A", "long", [900, 1100, 9, 11, 500], dates)
    add_quadrants(empty, "B", "alone", [9, 11])
    page = report(empty)
    rows = page.table("Suspected")
    assert rows["A"]["Suspected"] == rows["B"]["Suspected"]
    assert "3 quadrats" in page.sections["top"]
    [row] = report(empty, until="2011-01-01").table("Suspected").values()
    assert (row["Site"], row["Particles"]) == ("A", "2,000")


def test_the_chance_is_only_for_targets_that_are_asked_for(empty, report):
    add_surveys(empty, "A", [0, 3, 0, 9, 4, 0])
    empty.add_group("cloth", ["G27"])
    assert "chance" not in report(empty).sections["findings"]
    assert "3 of 6 surveys found cloth" in report(empty, target="cloth").sections["findings"]
    empty.import_records("items", pd.DataFrame({"item": ["Nurdles"]}))
    assert "No survey here gives a count of Nurdles" in report(empty, target="Nurdles").text
    with pytest.raises(Refusal, match='no item or group "clth"'):
        report(empty, target="clth")


def test_shares_are_of_macro_litter_and_of_what_was_looked_for(empty, said):
    # Cigarette butts, glass bottles, and plastic pieces that are too small to be macro litter.
    rows = pd.DataFrame({"site": ["A"], "date": "2024-05-01", "G27": 30, "G200": 10, "G78": 900})
    empty.import_records("surveys", rows.assign(length_m=100))
    text, _ = said(empty)
    assert "is 75% plastic and 25% glass" in text
    assert "is 75% single-use plastics." in text
    assert "Not looked for in any survey: rubber, cloth, paper, wood, metal." in text
    empty.add_group("single-use", ["G200", "G78", "G3"])
    assert "is 25% single-use plastics." in said(empty)[0]


def test_one_zone_is_not_passed_off_as_a_beach(empty, report):
    add_quadrants(empty, "A", "may", [9, 11, 10], **{"tag:zone": "dune"})
    add_quadrants(empty, "A", "june", [99, 101, 100], "2024-06-01", **{"tag:zone": "strandline"})
    page = report(empty)
    assert "not the whole: may (zone dune) and june (zone strandline)" in page.sections["findings"]
    assert "rose" not in page.sections["findings"]
    assert page.table("Sampled only")["june"]["Sampled only"] == "zone strandline"


@pytest.mark.parametrize(
    ("tags", "days", "words", "is_change"),
    [
        ({"tag:observer": ["Ann", "Bo"]}, 90, None, True),
        ({"tag:composition": [None, "sand"], "tag:timezone": ["UTC"] * 2}, 90, None, True),
        ({}, 2, None, False),  # zones that were entered as campaigns
        ({"tag:zone": ["dune", "Dune"]}, 90, "Only zone dune was sampled", True),
        ({"tag:zone": [["dune", None], "dune"]}, 90, "not the whole: c1 (zone dune).", False),
        ({"tag:zone": [["a", "b"], ["a", "c"]]}, 90, "differ between visits", False),
    ],
)
def test_a_change_is_between_times_and_not_between_zones(empty, said, tags, days, words, is_change):
    for n, counts in enumerate(([99, 101], [0, 0])):
        date = pd.Timestamp("2024-05-01") + pd.Timedelta(days=n * days)
        add_quadrants(empty, "A", f"c{n}", counts, date, **{k: v[n] for k, v in tags.items()})
    text, _ = said(empty)
    assert ("fell from c0 to c1: none was found in c1" in text) == is_change
    assert words in text if words else "whole" not in text


def test_a_visit_with_two_meshes_has_a_figure_for_each(empty, report):
    shapes = {"shape:fibre": [900, 1100, 0, 0], "shape:film": [0, 0, 9, 11]}
    add_quadrants(empty, "A", "c", [900, 1100, 9, 11], mesh_um=[63, 63, 1000, 1000], **shapes)
    page = report(empty)
    for mesh, shape in ((63, "fibre"), (1000, "film")):
        [row] = empty.abundance(where=f"mesh_um={mesh}").to_dict("records")
        assert f"({mesh} µm mesh): {figure(row['per_m2'])} suspected" in page.sections["findings"]
        assert f"({mesh} µm mesh): 100% {shape}." in page.sections["findings"]
    assert "mesh was 63 or 1,000 µm" in page.sections["methods"]


def test_no_tag_is_dropped_in_silence(empty, said):
    others = {f"tag:{name}": ["a", "b", "a", "b"] for name in "abcdef"}
    for site in "AB":
        zones = {"tag:zone": ["dune", "dune", "strand", "strand"], "tag:g": site}
        add_quadrants(empty, site, "c", [9, 11, 190, 140 + ord(site)], **zones, **others)
    text, _ = said(empty)
    assert "Against zone dune: clearly more for strand" in text
    assert "not compared here: f and g" in text


def test_one_particle_does_not_set_the_studys_polymers(empty, said):
    for site, count, polymers in (("A", 3000, {"PS": 1}), ("B", 90, {"PE": 60, "PP": 30})):
        add_quadrants(empty, site, "c", [count])
        empty.log_polymers(site, polymers, campaign="c")
    text, _ = said(empty)
    assert "60 polyethylene (PE), 30 polypropylene (PP) and 1 polystyrene (PS). Too few" in text
    assert "100% poly" not in said(empty, site="A")[0]


def test_the_zones_of_one_visit_have_their_own_figures(empty, report):
    add_quadrants(empty, "A", "c", [9, 11, 99, 101], **{"tag:zone": ["dune"] * 2 + ["berm"] * 2})
    add_quadrants(empty, "Untagged", "c", [40, 70])
    [dune] = empty.abundance(where="zone=dune").to_dict("records")
    shown = report(empty).table("Zone")
    assert shown["dune"]["Suspected"].startswith(f"{dune['per_m2']:.3g} (")
    assert shown["berm"]["Particles"] == "200"


def test_the_methods_state_the_real_sampling(empty, said):
    stated = {"area_m2": None, "dry_mass_kg": [0.4, 0.5, 0.6], "mesh_um": 300, "depth_cm": 5}
    add_quadrants(empty, "A", "c", [9, 11, 3], ["2024-05-01", "2024-05-03", None], **stated)
    for n, count in enumerate((1, 2, 6)):
        empty.log_blank(f"B{n}", count, campaign="c")
    empty.log_spike("S", added=50, recovered=44, campaign="c")
    text, [methods] = said(empty)
    for words in (
        "3 quadrats from 1 site",
        "from 1 May 2024 to 3 May 2024 (recorded for 2 of them)",
        "The dry mass was 0.4 to 0.6 kg, depth was 5 cm and mesh was 300 µm.",
        "3 procedural blanks held 1 to 6 particles each (mean 3)",
    ):
        assert words in methods
    assert "m²" not in methods
    assert f"limit of detection is {3 + 3 * 7**0.5:.1f} particles" in text
    assert "At or below it: 2 of 3 quadrats" in text
    assert "gave back 88%" in text


def test_polymers_are_pooled_by_the_particles_that_they_stand_for(empty, report):
    for site, count, polymer, identified in (("A", 900, "PE", 40), ("B", 100, "PP", 90)):
        add_quadrants(empty, site, "c", [count])
        empty.log_polymers(site, {polymer: identified}, campaign="c")
    shown = report(empty).table("Polymer", "Lowest visit")
    assert [row["Share"] for row in shown.values()] == ["90%", "10%"]


def test_ospar_by_country_and_sea(empty, report, shared):
    files = sorted((shared / "data" / "ospar").glob("*.csv"))
    empty.import_records("surveys", files)
    page = report(empty)
    raw = pd.concat(map(pd.read_csv, files)).copy()
    items = raw.filter(regex=r"\[\d+\]$").rename(columns=lambda name: name.split("[")[1][:-1])
    # Sub-items, fragments under 2.5 cm, wax and oil, and what is not litter.
    others = [code for code in items if int(code) > 121 or int(code) in (117, 108, 109, 110, 111)]
    raw["macro"] = items.drop(columns=others).sum(axis=1).to_numpy()
    whole = raw[raw["Divert from the predetermined 100 metres?"].str.lower() != "yes"]
    for shown, name, column, value in (
        (page.table("Region", "Status"), "France", "Country", "France"),
        (page.table("Area"), "Celtic Seas", "Region", "2. Celtic Seas"),
    ):
        own = whole[whole[column] == value]["macro"]
        assert (shown[name]["Surveys"], shown[name]["Median"]) == (
            f"{len(own)}",
            f"{own.median():.0f}",
        )
    top = page.table("Item", "Counted")
    assert len(top) == 10
    assert top["string and cord (OSPAR 32)"]["Counted"] == f"{items['32'].sum():,.0f}"
    assert "chance of" not in page.text
    assert "In France and Sweden the estimate has the other sign" in page.text
    sea = report(empty, region="celtic seas")
    assert f"the median of {len(own)} surveys is {own.median():.0f}" in sea.text


def test_names_and_notes_stay_text(empty, report, tmp_path):
    campaign, _ = add_awkward_records(empty)
    page = report(empty)
    assert not page.tags & {"script", "i", "u"}
    assert "\x1b" not in (tmp_path / "report.html").read_text()
    assert f'{campaign}: <img src="x" onerror="alert(2)"> \\x1b[2J $y$' in page.sections["top"]
    assert set(page.table("Latitude")) == {n.replace("\x1b", "\\x1b") for n in AWKWARD_NAMES}
    assert {"$x$ and $\\frac{$", "由比ヶ浜"} <= {text for _, own in page.figures for text in own}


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
    assert "first 200 of 1,000 rows" in page.sections["appendix"]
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
    for group in ("single-use plastics", "fishing gear"):
        del shown[group]  # litteR's example has no such group
    for group, row in shown.items():
        for heading, name in (("Change a year", "slope"), ("Median", "median")):
            assert float(row[heading].replace("−", "-")) == pytest.approx(
                float(expected[group][name]), rel=0.005
            )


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

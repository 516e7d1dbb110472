"""Tags, and the questions that choose records by them. All records are made up."""

import csv
import json

import pytest
from example_stores import import_rows, sql

from mpstore import Refusal, Store

QUADRANTS = [
    ("North", "a", 40, "strandline", "2024-01-10"),
    ("North", "b", 62, "Strandline", "2024-01-11"),
    ("North", "c", 3, "dune", "2024-01-11"),
    ("North", "d", 7, None, "2024-01-12"),
    ("South", "a", 11, "dune", "2024-01-20"),
]


def add_tagged(location):
    with Store(location) as store:
        store.add_site(
            "North", region="Spain/Galicia", latitude=43, longitude=-9, tags={"Sea": "Atlantic"}
        )
        store.add_site(
            "South", region="Chile", latitude=-33, longitude=-71, tags={"sea": "Pacific"}
        )
        store.add_campaign("c", area=0.25)
        for site, label, count, zone, date in QUADRANTS:
            store.log_quadrant(
                site, label, campaign="c", count=count, date=date, tags={"zone": zone}
            )


pytestmark = pytest.mark.filled(by=add_tagged)


@pytest.fixture
def tagged(store):
    return store


@pytest.mark.parametrize(
    ("where", "particles"),
    [
        ("zone=strandline", [102]),
        ("Zone = STRANDLINE", [102]),
        ("zone!=dune", [109]),
        ("zone=", [7]),
        (["zone=dune", "zone=strandline"], [105, 11]),
        ({"zone": ["dune"], "sea": "atlantic"}, [3]),
        ("season=summer", [11]),
        (["year=2024", "month=1", "campaign=C", "count!=40.0"], [72, 11]),
        ("region=Spain", [112]),
        ("region!=galicia", [11]),
        ("date=2024-01-11", [65]),
    ],
)
def test_where_chooses_by_tags_fields_and_dates(tagged, where, particles):
    assert tagged.abundance(where=where)["particles"].tolist() == particles


def test_chosen_samples_give_what_a_store_of_them_alone_gives(tagged, new_sqlite):
    with Store(new_sqlite()) as alone:
        alone.add_site("North")
        alone.add_campaign("c", area=0.25)
        for site, label, count, _, date in QUADRANTS[:2]:
            alone.log_quadrant(site, label, campaign="c", count=count, date=date)
        for store in (tagged, alone):
            store.log_blank("B", 2, campaign="c")
            store.log_polymers("North", {"PE": 8, "NPP": 2}, campaign="c", quadrant="a")
        tagged.log_polymers("North", {"PP": 3}, campaign="c", quadrant="c")
        tagged.log_polymers("North", {"PS": 5}, campaign="c")
        for question in ("abundance", "composition"):
            chosen = getattr(tagged, question)(where="zone=strandline")
            expected = getattr(alone, question)().select_dtypes("number")
            found = chosen[expected.columns].to_numpy(float)
            assert found == pytest.approx(expected.to_numpy(float), nan_ok=True)


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("zon=dune", 'Did you mean "zone"'),
        ("zone!=dunes", "There are: Strandline, dune, strandline"),
        ("zone", "should be a name and a value"),
    ],
)
def test_a_slip_in_a_condition_is_refused(tagged, where, words):
    with pytest.raises(Refusal, match=words):
        tagged.abundance(where=where)


def test_litter_questions_choose_surveys_by_tags(tagged, mpstore):
    for day, butts, observer in ((1, 10, "Ana"), (2, 30, "Ana"), (3, 500, "Ben")):
        mpstore(
            f"log survey North G27={butts} --date 2023-05-0{day} --length 100 --tag by={observer}"
        )
    mpstore("log finding South G27 no --date 2023-05-01")
    assert mpstore.json("litter --where by=ana")[0]["items"] == 40
    assert mpstore.json("assess --by site --where by!=Ana")[0]["median_per_100m"] == 500
    rows = mpstore.json("encounter G27 --where sea=Pacific")
    assert {row["site"]: row["surveys"] for row in rows} == {"North": 0, "South": 1}
    assert "No survey has" in mpstore.refused("litter --where zone=dune")


def test_a_tag_of_the_users_goes_before_the_calendars(tagged):
    tagged.edit("quadrant", "North", "a", tags={"season": "wet"})
    assert tagged.abundance(where="season=wet")["particles"].tolist() == [40]


def test_tags_are_edited_one_by_one_and_undone(tagged, mpstore):
    def tags():
        row = mpstore.json("list quadrant North a")[0]
        return {name: value for name, value in row.items() if name.startswith("tag:")}

    assert "tag:transect" in mpstore("edit quadrant North a --tag transect=T1")
    mpstore("edit quadrant North a zone=dune count=41")
    assert tags() == {"tag:transect": "T1", "tag:zone": "dune"}
    mpstore("edit quadrant North a --tag zone=")
    assert tags() == {"tag:transect": "T1"}
    mpstore("undo")
    assert tags() == {"tag:transect": "T1", "tag:zone": "dune"}
    mpstore("site edit North --tag sea= --tag shore=rocky")
    sites = mpstore.json("site list")
    assert [(s["tag:sea"], s["tag:shore"]) for s in sites] == [(None, "rocky"), ("Pacific", None)]
    assert "is a field" in mpstore.refused("edit quadrant North a --tag batch=1")
    mpstore("log blank B 1 --campaign c")
    assert "Only sites, quadrants and surveys" in mpstore.refused("edit blank B --tag zone=dune")


def test_sql_sees_the_tags(tagged, location):
    awkward = 'a "b" \\ é; DROP'
    tagged.log_survey("South", {"G27": 3}, date="2023-05-01", tags={"it's": awkward})
    by_zone = """SELECT lower(value), avg(per_m2)
        FROM quadrant_results JOIN tags USING (quadrant_id)
        WHERE tag = 'zone' GROUP BY 1 ORDER BY 1"""
    assert sql(location, by_zone) == [("dune", 28), ("strandline", 204)]
    others = "SELECT kind, site, tag, value FROM tags WHERE quadrant_id IS NULL ORDER BY 1, 2"
    assert sql(location, others) == [
        ("site", "North", "sea", "Atlantic"),
        ("site", "South", "sea", "Pacific"),
        ("survey", "South", "it's", awkward),
    ]
    assert tagged.view("tags", site="South", campaign="c")["value"].tolist() == ["dune"]


def test_a_package_keeps_the_tags_and_carries_its_credits(tagged, mpstore, new_location, tmp_path):
    credit = '--title "Two beaches" --author "A. Ruiz" --author Ben --licence "CC BY 4.0"'
    mpstore(f"export {credit}", tmp_path / "out")
    descriptor = json.loads((tmp_path / "out/datapackage.json").read_text(encoding="utf-8"))
    assert (descriptor["title"], descriptor["licenses"]) == ("Two beaches", [{"name": "CC-BY-4.0"}])
    assert [one["title"] for one in descriptor["contributors"]] == ["A. Ruiz", "Ben"]
    with Store(new_location()) as copy:
        copy.import_records("package", tmp_path / "out")
        assert sorted(map(str, copy.view("tags").values)) == sorted(
            map(str, tagged.view("tags").values)
        )
    assert "Only a package" in mpstore.refused("export --layout samples --title T", tmp_path / "x")


def test_the_samples_layout_is_one_flat_table(tagged, mpstore, tmp_path):
    tagged.log_count("North", "a", 40, campaign="c", shapes={"Fibers": 30, "film": 10})
    tagged.log_count("North", "b", 62, campaign="c", shapes={"fibre": 62}, tags={"note": "=1+1"})
    tagged.log_polymers("North", {"PE": 8}, campaign="c", quadrant="a")
    tagged.log_polymers("North", {"PP": 2}, campaign="c")
    import_rows(tagged, "blanks", campaign="c", blank=["x", "y"], count=[1, 2])
    assert "2 lab results" in mpstore("export --layout samples", tmp_path / "out")
    [file] = (tmp_path / "out").iterdir()
    with file.open(encoding="utf-8-sig", newline="") as opened:
        a, b, c, *_ = csv.DictReader(opened)
    assert a == {
        **{"site": "North", "campaign": "c", "quadrant": "a", "date": "2024-01-10"},
        **{"area_m2": "0.25", "count": "40", "per_m2": "160", "region": "Spain/Galicia"},
        **{"latitude": "43", "longitude": "-9", "blanks": "2", "blank_mean": "1.5"},
        **{"tag:note": "", "tag:sea": "Atlantic", "tag:zone": "strandline"},
        **{"polymer:PE": "8", "shape:fibre": "30", "shape:film": "10"},
    }
    assert (b["shape:film"], b["tag:note"], c["shape:film"]) == ("0", "'=1+1", "")


def test_a_survey_without_items_needs_a_zero(tagged, mpstore):
    assert "G27=0" in mpstore.refused("log survey North --date 2023-05-01 --length 100")
    mpstore("log survey North G27=0 --date 2023-05-01 --length 100")
    assert mpstore.json("litter")[0]["items"] == 0

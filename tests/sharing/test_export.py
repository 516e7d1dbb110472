import csv
import json
import shutil
from pathlib import Path

import pytest
import snapshots
from commands import Commands
from example_stores import fill, import_rows, sql
from hypothesis import given
from hypothesis import strategies as st

from mpstore import Store
from mpstore.database import schema
from mpstore.database.package_layout import RESOURCES, from_cell, to_cell

MEMORY = {schema.sheets, schema.sheet_entries}


def exported(location, folder, *options):
    Commands(location)("export", folder, *options)
    return folder


def read(file):
    with file.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def contents(location):
    """Every record and posterior. Ids are compared too, so the store must have had no removals.

    A package leaves out the sheets, with the rest of the history.
    """
    with Store(location) as store:
        tables = snapshots.tables(store.database)
    return {
        name: [{k: v for k, v in row.items() if k != "change_id"} for row in rows]
        for name, rows in tables.items()
        if schema.metadata.tables[name] not in MEMORY
    }


@pytest.fixture(scope="module")
def untouched_package(original, tmp_path_factory):
    return exported(original, tmp_path_factory.mktemp("package"))


@pytest.fixture
def package(untouched_package, tmp_path):
    return shutil.copytree(untouched_package, tmp_path / "package")


def test_every_table_of_records_has_a_file_and_the_example_fills_it(package):
    parts = (part.table for part in schema.PARTS.values())
    assert set(RESOURCES) == {*schema.RECORD_TABLES, *parts} - MEMORY
    for resource in json.loads((package / "datapackage.json").read_text())["resources"]:
        rows = read(package / resource["path"])
        assert list(rows[0]) == [field["name"] for field in resource["schema"]["fields"]]


def test_rows_have_names_for_ids(package):
    assert read(package / "class_counts.csv")[0] == {
        **{"site": "North", "campaign": "spring", "quadrant": "Q1"},
        **{"kind": "shape", "class": "fibre", "count": "5"},
    }
    assert read(package / "sites.csv")[0]["longitude"] == "-106.4"


def test_a_round_trip_through_either_database(original, package, mpstore, location, tmp_path):
    mpstore("import package", package)
    snapshots.assert_same(contents(location), contents(original))
    mpstore("check")
    again = exported(location, tmp_path / "again")
    for file in package.iterdir():
        assert (again / file.name).read_bytes() == file.read_bytes()


def test_the_import_is_one_change_that_can_be_undone(package, mpstore, location):
    empty = contents(location)
    assert "Would add 3 sites" in mpstore("import package --dry-run", package)
    assert contents(location) == empty
    mpstore("import package", package)
    assert len(mpstore.json("history")) == 1
    assert "not empty" in mpstore.refused("import package", package)
    mpstore("undo")
    assert contents(location) == empty
    mpstore("import package", package)
    mpstore("check")


def test_gaps_in_the_ids_and_counts_still_to_come(new_sqlite, tmp_path):
    with Store(new_sqlite(fill)) as store, Store(new_sqlite()) as copy:
        store.remove_site("North", with_records=True)
        import_rows(store, "polymers", site="South", campaign="spring", polymer="PE", count=30)
        store.log_quadrant("South", "Q1", campaign="spring", count=10)
        copy.import_records("package", store.export(tmp_path / "out").directory)
        snapshots.assert_same(snapshots.views(copy.database), snapshots.views(store.database))


def test_the_real_data_comes_back(real_sqlite, new_sqlite, tmp_path):
    Commands(copy := new_sqlite())("import package", exported(real_sqlite, tmp_path / "out"))
    assert contents(copy) == contents(real_sqlite)


AWKWARD = [
    "=1+1",
    "'=2",
    "+3 m",
    "-4x",
    "@SUM(A1)",
    "007",
    "7",
    "NA",
    "'",
    'a,"b"\r\nc\rd\ne',
    "é海",
]


def test_awkward_text_stays_text_and_comes_back(new_location, tmp_path):
    original, copy = new_location(), new_location()
    with Store(original) as store:
        store.add_campaign("=c")
        for text in AWKWARD:
            store.add_site(text, region=text, notes=text)
            store.log_quadrant(text, text, campaign="=c", count=1, notes="")
            store.log_survey(text, {"G1": 1}, date="2020-01-01", survey=text)
    assert sql(original, "SELECT DISTINCT notes FROM quadrants") == [("",)]
    Commands(copy)("import package", exported(original, tmp_path / "out"))
    snapshots.assert_same(contents(copy), contents(original))
    exported(original, tmp_path / "litter", "--layout", "litteR")
    cells = {c for file in tmp_path.glob("*/*.csv") for row in read(file) for c in row.values()}
    assert {"'=1+1", "007", "NA"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


@given(st.none() | st.text("'=+-@\t\r a"))
def test_a_cell_gives_back_its_text(text):
    notes = schema.sites.c.notes
    cell = to_cell(text, notes)
    assert (from_cell(cell, notes) if cell else None) == text


def test_export_overwrites_nothing_but_fills_an_empty_folder(original, package, tmp_path):
    before = {file: file.read_bytes() for file in package.iterdir()}
    for taken in (package, package / "sites.csv"):
        assert "already exists" in Commands(original).refused("export", taken)
    assert {file: file.read_bytes() for file in package.iterdir()} == before
    (tmp_path / "empty/.mpstore-unfinished-killed").mkdir(parents=True)
    assert {f.name for f in exported(original, tmp_path / "empty").glob("[!.]*")} == {
        f.name for f in before
    }


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("quadrants.csv", ",23,", ",-23,", "quadrants.csv, line 2: count -23: cannot be negative"),
        ("quadrants.csv", "0.0625,40", ",40", "line 5: area_m2: is missing"),
        (
            "quadrants.csv",
            "Q3,",
            "q1,",
            "line 4: site, campaign, quadrant: are those of an earlier",
        ),
        ("quadrants.csv", "2024-03-15", "2024-09-15", "more than 14 days"),
        ("quadrants.csv", "2024-03-15", "15/03/2024", "is not a date"),
        ("quadrants.csv", ",23,", ",1,", "more particles cannot be identified"),
        ("quadrants.csv", ",23,", ",23,,", "has 15 cells, not 14"),
        ("quadrants.csv", "area_m2", "area", "should have the columns"),
        ("sites.csv", "23.2,", ",", "needs both a latitude and a longitude"),
        ("sites.csv", "23.2,", "nan,", "is not a number"),
        ("sites.csv", '""sea"": ', "", "must be JSON"),
        ("sites.csv", "Dunes", '"Dunes', "is not sound CSV"),
        ("site_aliases.csv", "N1", "south", "both a site and an alias"),
        ("campaigns.csv", "poisson", "gauss", "Choose patchy or poisson"),
        ("campaign_polymers.csv", "PE,2.0", "PE,", "two or more categories"),
        ("visits.csv", "50.0", "0", "expect 0: must be between 0.001 and"),
        ("identifications.csv", "Q1,PE,PE", "Q1,PS,PS", "not among the campaign's categories"),
        ("survey_counts.csv", "North,2021", "Nort,2021", "is not in surveys.csv"),
        ("survey_counts.csv", ",G96,", ",G27,", "are those of an earlier row"),
        ("survey_counts.csv", "b,G27", "b,G21", "not among the items stated as looked for"),
        ("group_members.csv", "fhp,G96", "fhp,G27", "fhp: is built in"),
        ("item_groups.csv", "caps,members", "caps,total", "must be members"),
        ("items.csv", "Towels,,,,,,,G,true", "Towels,,,,,,,G,false", "must be True for G96"),
        ("checklists.csv", ",G", ",X", "may hold G, J"),
        ("tallies.csv", "9,4", "9,40", "is more than its 9 surveys"),
        ("findings.csv", "fhp,", "fhp,G27", "either a group or an item"),
        ("blanks.csv", "spring,B1,2,\n", "", "blanks.csv changed after the export"),
        ("datapackage.json", '"mpstore_layout": 2', '"mpstore_layout": 3', "upgrade the mpstore"),
        ("datapackage.json", "mpstore_layout", "other", "not written by `mpstore export`"),
        ("datapackage.json", "{", "", "is not sound JSON"),
    ],
)
def test_a_faulty_package_is_refused_whole(package, new_sqlite, name, old, new, words):
    edit(package / name, old, new)
    before = (store := Path(new_sqlite())).read_bytes()
    assert words in Commands(store).refused("import package", package)
    assert store.read_bytes() == before


def test_faults_in_several_files_come_at_once_and_once_each(package, new_sqlite):
    edit(package / "sites.csv", "23.2,", "99,")
    edit(package / "survey_counts.csv", ",30", ",many")
    lines = Commands(new_sqlite()).refused("import package", package).splitlines()
    assert [line.split(",")[0].strip() for line in lines[1:]] == ["sites.csv", "survey_counts.csv"]


def test_a_missing_or_resaved_file(package, new_sqlite):
    mpstore = Commands(new_sqlite())
    (package / "blanks.csv").write_bytes("campaign,blank,count\nspring,é,1".encode("cp1252"))
    assert "not UTF-8" in mpstore.refused("import package", package)
    (package / "blanks.csv").unlink()
    assert "lacks blanks.csv" in mpstore.refused("import package", package)
    assert "Give the folder" in mpstore.refused("import package", package / "sites.csv")


def test_deliberate_edits_go_in_once_the_hash_is_deleted(package, new_sqlite):
    edit(package / "blanks.csv", "B1,2", "B1,3")
    edit(package / "identifications.csv", "PE,poly", "pe,poly")
    descriptor = package / "datapackage.json"
    lines = descriptor.read_text().splitlines()
    descriptor.write_text("\n".join(line for line in lines if '"hash"' not in line))
    Commands(store := new_sqlite())("import package", package)
    assert sql(store, "SELECT count FROM blanks") == [(3,)]
    category = "SELECT polymer FROM identifications WHERE wording = 'polyethylene'"
    assert sql(store, category) == [("PE",)]


def test_lab_runs_with_the_same_ids_come_back(new_sqlite, tmp_path):
    run = {"site": "North", "campaign": "spring", "quadrant": "Q1", "particle": ["1", "2"]}
    with Store(original := new_sqlite()) as store:
        import_rows(store, "polymers", **run, polymer=["PE", "PP"])
        import_rows(store, "polymers", {"add": True}, **run, polymer=["PE", "PS"])
    Commands(copy := new_sqlite())("import package", exported(original, tmp_path / "out"))
    assert sql(copy, "SELECT count(*) FROM identifications") == [(4,)]
    assert contents(copy) == contents(original)


def trends_after_litter_layout(original, copy, folder, *targets):
    exported(original, folder, "--layout", "litteR")
    Commands(copy)("import surveys", folder / "surveys.csv")
    Commands(copy)("import groups", folder / "types.csv")
    lines = ("trend --each-item", f"trend total macro {' '.join(targets)}", "trend --by region")
    return [{line: Commands(one).json(line) for line in lines} for one in (copy, original)]


@pytest.mark.filled
def test_litter_layout_keeps_not_looked_for_apart_from_zero(location, new_sqlite, tmp_path):
    with Store(location) as store:
        store.log_survey("North", {"Nurdles": 40, "G27": 1}, date="2024-01-01", length_m=25)
    after, before = trends_after_litter_layout(location, new_sqlite(), tmp_path / "out", "caps")
    # The layout has no place for the description of one of the user's own items.
    (own,) = (row for row in before["trend --each-item"] if row["target"] == "Nurdles")
    own["name"] = None
    snapshots.assert_same(after, before)
    (narrow,) = (row for row in read(tmp_path / "out/surveys.csv") if row["survey"] == "b")
    assert (narrow["G27"], narrow["G30"], narrow["Towels [G96]"]) == ("2", "0", "NA")
    told = Commands(location)("export --layout litter", tmp_path / "again")
    assert "100 m long: 6 surveys" in told
    assert "did not look for 5 included items (G21, G22, G96, G144, Nurdles)" in told


def test_the_real_data_in_litter_layout_gives_the_same_trends(real_sqlite, new_sqlite, tmp_path):
    found = trends_after_litter_layout(real_sqlite, new_sqlite(), tmp_path / "out", "TC", "PLASTIC")
    after, before = found
    # A code that was never found has no column, so its zeros cannot answer for its OSPAR twin.
    kept = {(row["site"], row["target"]) for row in after["trend --each-item"]}
    each = before["trend --each-item"]
    before["trend --each-item"] = [row for row in each if (row["site"], row["target"]) in kept]
    lost = [row for row in each if (row["site"], row["target"]) not in kept]
    assert all(row["target"].isdigit() and row["mean"] == 0 for row in lost)
    assert all(after.values())
    assert after == before


def test_litter_layout_needs_surveys(mpstore, tmp_path):
    assert "no surveys" in mpstore.refused("export --layout litteR", tmp_path / "out")
    assert not (tmp_path / "out").exists()

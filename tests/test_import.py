"""The import and template commands, on made-up sheets."""

from pathlib import Path

import pandas as pd
import pytest

from mpstore.errors import BadRecords
from mpstore.reading.vocabulary import SHEET_KINDS
from mpstore.writing.importing import import_records

QUADRANTS = "site,campaign,quadrant,area_m2,count\n"
LONG = "site,date,item,count\n"
EVENTS = "BeachName,BeachCountrycode,BeachLength_m,EventDate,G27,G30\n"
COUNTS = (
    "SELECT s.label, i.code, c.count FROM surveys s JOIN survey_counts c ON c.survey_id = s.id "
    "JOIN items i ON i.id = c.item_id WHERE c.count > 0 ORDER BY 1, 2, 3"
)


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text):
        Path("sheet.csv").write_text(text, encoding="utf-8")
        return "sheet.csv"

    return write


@pytest.fixture
def sql(database):
    def rows(query):
        with database.reading() as connection:
            return [tuple(row) for row in connection.exec_driver_sql(query)]

    return rows


def test_every_bad_row_is_reported_and_nothing_stored(mpstore, sheet, sql):
    rows = "A,s,Q1,0.1,5\nA,s,Q2,0.1,-3\nA,s,Q3,0.1,2.5\nA,s,Q4,,7\n"
    message = mpstore.refused("import quadrants", sheet(QUADRANTS + rows))
    for expected in ("line 3: count -3", "line 4: count 2.5", "line 5: area_m2", "--skip-invalid"):
        assert expected in message
    assert sql("SELECT id FROM sites") == sql("SELECT id FROM changes") == []


def test_rejected_rows_can_be_mended(mpstore, sheet, sql):
    rows = "A,s,Q1,0.1,5\n=B,s,Q2,0.1,-3\nC,s,Q3,,7\nA,s,Q4,0,1,8\n"
    mpstore("import quadrants --skip-invalid --dry-run", sheet(QUADRANTS + rows))
    assert not list(Path().glob("*rejected*"))
    assert "Rejected 3 rows" in mpstore("import quadrants --skip-invalid sheet.csv")
    assert sql("SELECT name FROM sites") == [("A",)]
    text = Path("sheet.rejected.csv").read_text(encoding="utf-8")
    assert ",'=B," in text
    assert "more cells" in text
    assert "Mend" in mpstore.refused("import quadrants sheet.rejected.csv")
    assert "Nothing changed" in mpstore("import quadrants sheet.csv")
    mended = rows.replace(",-3", ",3").replace("Q3,,", "Q3,0.1,").replace("0,1,8", "0.1,8")
    mpstore("import quadrants", sheet(QUADRANTS + mended))
    assert sql("SELECT count FROM quadrants ORDER BY label") == [(5,), (3,), (7,), (8,)]
    assert ("=B",) in sql("SELECT name FROM sites")


def test_again_grown_and_changed(mpstore, sheet, sql):
    mpstore("import quadrants", sheet(QUADRANTS + "A,s,Q1,0.1,5\nA,s,Q2,0.1,\n"))
    assert "Nothing changed" in mpstore("import quadrants sheet.csv")
    grown = QUADRANTS + "A,s,Q1,0.1,5\nA,s,Q2,0.1,6\nA,s,Q3,0.1,7\n"
    assert "Added 1 quadrant." in mpstore("import quadrants", sheet(grown))
    message = mpstore.refused("import quadrants --skip-invalid", sheet(grown.replace(",5", ",50")))
    assert "stored: 5" in message
    assert "--update" in message
    assert "stored: 5" in mpstore("import quadrants --update sheet.csv")
    assert sql("SELECT count FROM quadrants ORDER BY label") == [(50,), (6,), (7,)]


def test_a_long_sheet_may_grow_survey_by_survey(mpstore, sheet):
    rows = ["A,2022-01-01,G27,5\n", "A,2022-02-01,G27,3\n", "A,2022-03-01,G30,1\n"]
    for size in (1, 2, 3):
        assert "1 survey." in mpstore("import surveys", sheet(LONG + "".join(rows[:size])))
        assert "Nothing changed" in mpstore("import surveys sheet.csv")


def test_a_survey_is_stored_whole_or_not_at_all(mpstore, sheet, sql):
    rows = "A,2022-01-01,G27,5\nA,2022-01-01,G30,x\nB,2022-01-01,G27,1\nC,2022-01-01,,0\n"
    assert "Rejected 2 rows" in mpstore("import surveys --skip-invalid", sheet(LONG + rows))
    assert sql(COUNTS) == [("", "G27", 1)]
    assert len(sql("SELECT id FROM surveys")) == 2


def test_a_survey_that_goes_on_in_bare_rows_is_not_cut_short(mpstore, sheet, sql):
    rows = "A,2022-01-01,G27,5\n,,G30,2\nB,2022-01-01,G27,1\n"
    assert "Rejected 2 rows" in mpstore("import surveys --skip-invalid", sheet(LONG + rows))
    assert sql(COUNTS) == [("", "G27", 1)]


@pytest.mark.parametrize(("how", "count"), [("add", 10), ("once", 5)])
def test_repeated_item_rows(how, count, mpstore, sheet, sql):
    assert "--repeats" in mpstore.refused(
        "import surveys", sheet(LONG + "A,2022-01-01,G27,5\n" * 2)
    )
    mpstore(f"import surveys sheet.csv --repeats {how}")
    assert sql(COUNTS) == [("", "G27", count)]


def test_surveys_of_one_day_keep_their_labels(mpstore, sheet, sql):
    first, second = "A,FR,100,20220101,9,1\n", "A,FR,100,20220101,2,7\n"
    mpstore("import surveys", sheet(EVENTS + first))
    mpstore("import surveys", sheet(EVENTS + second + first + second))
    assert sql(COUNTS) == [("", "G27", 9), ("", "G30", 1), ("2", "G27", 2), ("2", "G30", 7)]
    assert "Nothing changed" in mpstore("import surveys", sheet(EVENTS + first + second))
    changed = sheet(EVENTS + second.replace(",7", ",8") + first)
    assert "stored: 7" in mpstore.refused("import surveys", changed)


def test_unusable_lengths_and_positions_do_not_cost_the_survey(mpstore, sheet, sql):
    text = "site,date,length,lat,lon,G27\nA,2022-01-01,0,0,0,1\nB,2022-01-01,50 m,95,6,1\n"
    assert "line 3: lat 95" in mpstore("import surveys", sheet(text))
    assert sql("SELECT length_m FROM surveys ORDER BY id") == [(None,), (50,)]
    assert sql("SELECT latitude FROM sites") == [(None,), (None,)]


def test_items_may_be_groups_or_own_columns(mpstore, sheet, sql):
    mpstore("import surveys --items fhp,Nurdles", sheet("site,date,Nurdles,G96\nA,2022-01-01,4,1"))
    assert sql(COUNTS) == [("", "G96", 1), ("", "Nurdles", 4)]
    assert ("fhp",) not in sql("SELECT code FROM items")


def test_a_lab_sheet_with_counts_scores_and_unknown_names(mpstore, sheet, sql):
    rows = "Q1,1,pe,90,Fibre\nQ1,2,polopropylene,80,fibre\nQ1,3,PS,40,film\nQ2,1,,,film\n"
    command = "import polymers --set site=A --set campaign=s --set area_m2=0.1 --counts"
    sheet("sample,particle,polymer,score,shape\n" + rows)
    assert "--min-score 70" in mpstore.refused(command, "sheet.csv")
    message = mpstore.refused(command, "sheet.csv", "--min-score=0")
    assert '"polopropylene": 1 row' in message
    mpstore(f"{command} sheet.csv --min-score 70 --map polopropylene=PP")
    assert sql("SELECT polymer, wording FROM identifications ORDER BY id") == [
        ("PE", "pe"),
        ("PP", "polopropylene"),
        ("NO_RESULT", "PS"),
        ("NOT_ANALYSED", ""),
    ]
    assert sql("SELECT count FROM quadrants ORDER BY label") == [(3,), (1,)]
    assert sorted(sql("SELECT label, count FROM class_counts")) == [
        ("Fibre", 2),
        ("film", 1),
        ("film", 1),
    ]
    assert "Nothing changed" in mpstore(f"{command} sheet.csv --min-score 0.7")


def test_counts_by_class_and_the_summary(mpstore, sheet, sql):
    header = "site,campaign,quadrant,area_m2,count,f,tide\n"
    text = header + "Amphion,s,Q,0.1,5,4,low\nAmphoin,s,Q,0.1,1,0,\n"
    summary = mpstore("import quadrants --column shape:fibre=f", sheet(text))
    assert "Ignored columns: tide." in summary
    assert "looks like" in summary
    assert sql("SELECT label, count FROM class_counts ORDER BY id") == [("fibre", 4), ("fibre", 0)]


def test_two_beaches_of_one_name_in_two_files(mpstore, sheet, sql):
    header = "site,region,date,G27\n"
    Path("more.csv").write_text(header + "A,Peru,2022-01-03,1\nB,Peru/Lima,2022-01-03,1\n")
    sheet(header + "A,Chile,2022-01-01,1\nA,Chile,2022-01-02,1\nB,Peru,2022-01-01,1\n")
    assert "Rejected 3 rows" in mpstore("import surveys sheet.csv more.csv --skip-invalid")
    assert sql("SELECT name, path FROM sites JOIN regions r ON r.id = region_id") == [
        ("B", "Peru/Lima")
    ]


def test_a_stored_name_far_away_is_another_beach_whatever_the_option(mpstore, sheet, sql):
    header = "site,lat,lon,date,G27\n"
    mpstore("import surveys --as first", sheet(header + "A,46,6,2022-01-01,1\n"))
    sheet(header + "A,47,6,2022-02-01,2\nA,47,6,2022-03-01,3\nB,47,7,2022-03-01,4\n")
    assert "two beaches" in mpstore.refused("import surveys sheet.csv --add")
    assert "Rejected 2 rows" in mpstore("import surveys sheet.csv --skip-invalid")
    assert sql(COUNTS) == [("", "G27", 1), ("", "G27", 4)]


def test_frames_from_python(database):
    frame = pd.DataFrame({"blank": ["007", "B"], "found": [21, -1]})
    arguments = {"columns": {"count": "found"}, "values": {"campaign": 2022}}
    with pytest.raises(BadRecords) as refusal:
        import_records(database, "blanks", frame, **arguments)
    assert [(one.origin.line, one.value) for one in refusal.value.problems] == [(3, "-1")]
    report = import_records(database, "blanks", [frame[:1]], **arguments)
    assert report.receipt.added["blank"] == 1
    assert report.receipt.created["campaign"] == ["2022"]


def test_templates_read_back_and_are_never_overwritten(mpstore, sheet):
    for kind in SHEET_KINDS:
        mpstore(f"template {kind} -o {kind}.csv")
        assert "Nothing changed" in mpstore(f"import {kind} {kind}.csv")
    assert "exists" in mpstore.refused("template sites -o", sheet("mine"))
    assert Path("sheet.csv").read_text() == "mine"

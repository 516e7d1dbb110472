"""Small made-up files, each shaped like a real one that was misread or refused."""

import os
import shutil
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from commands import Commands

from mpstore import Refusal, Store

LAB = "--set site=A --set campaign=c"
FIELD = "--set campaign=c --set area_m2=1"


@pytest.fixture
def mpstore(new_sqlite, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "cases", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Commands(new_sqlite())


def listed(mpstore, kind, key):
    return [row.get(key) for row in mpstore.json(f"list {kind}")]


def totals(mpstore):
    query = "SELECT sum(count) FROM survey_counts GROUP BY survey_id ORDER BY 1"
    return pd.read_sql(query, f"sqlite:///{mpstore.location}").iloc[:, 0].tolist()


def test_an_item_with_commas_in_its_name(mpstore):
    line = "import surveys item-with-commas.csv --items"
    assert 'no column for "Caps"' in mpstore.refused(line, "Corks,Caps")
    mpstore(line, "Corks,Lids (jar, tub, other)")
    assert totals(mpstore) == [27, 43]
    assert "Nothing changed" in mpstore("import surveys item-with-commas.csv")


@pytest.mark.parametrize(
    ("line", "causes"),
    [
        ("surveys total-disagrees.csv", ["1 problem", "line 2: Total 9", "come to 5"]),
        ("quadrants unit-column.csv --set campaign=c", ["2 problems", "line 3", "line 4"]),
        ("surveys formula-without-result.xlsx", ["D2", "formula without a saved result"]),
        ("surveys error-cells.xlsx", ["site #REF!", "site #N/A"]),
        ("surveys merged-sideways.xlsx", ["line 2: G27 30: is merged"]),
        ("surveys far-stray-cell.xlsx", ["stray cells", "1,048,576"]),
        ("surveys same-day-teams.csv", ["--column survey=Team"]),
    ],
)
def test_refused_with_the_cause(mpstore, line, causes):
    message = mpstore.refused(f"import {line}")
    assert [cause for cause in causes if cause not in message] == []
    assert mpstore.json("site list") == []


def test_the_day_of_sampling_goes_before_that_of_entry(mpstore):
    mpstore("import surveys two-dates.csv")
    assert listed(mpstore, "surveys", "date") == ["2024-03-14"]


@pytest.mark.parametrize(
    ("line", "polymers"),
    [
        ("placeholder-ids.csv --column particle=Tag", {"NPP": 3, "PET": 1, "PP": 1}),
        ("cover-sheet.xlsx --column polymer=Identification", {"PE": 1, "PP": 1, "PS": 1}),
        ("open-specy-top-matches.csv", {"PS": 5}),
        ("low-percent-score.csv --min-score 70", {"PP": 1, "PS": 1, "NO_RESULT": 3}),
        (
            "instrument-names.csv --map Rubber=NO_RESULT --map Paint=NO_RESULT",
            {"NPP": 3, "OTHER": 1, "NOT_ANALYSED": 1, "NO_RESULT": 2},
        ),
    ],
)
def test_lab_sheets(mpstore, line, polymers):
    mpstore(f"import polymers {line} {LAB}")
    assert Counter(listed(mpstore, "identifications", "polymer")) == polymers
    assert "Nothing changed" in mpstore(f"import polymers {line.split()[0]}")


def test_an_unknown_name_is_not_proposed_to_be_plastic(mpstore):
    message = mpstore.refused(f"import polymers instrument-names.csv {LAB}")
    assert "--map Rubber=CATEGORY --map Paint=CATEGORY" in message
    assert "=OTHER" not in message


def test_a_size_of_zero_is_none(mpstore):
    mpstore("import polymers zero-size.csv --set campaign=c")
    assert listed(mpstore, "identifications", "size_mm") == [0.8, None, 1.1]


def test_an_empty_sample_follows_its_sheet(mpstore):
    file = Path("empty-sample.csv")
    empty = file.read_text()
    mpstore(f"import polymers {file} --counts --column quadrant=ID {FIELD}")
    assert listed(mpstore, "quadrants", "count") == [2, 0]
    file.write_text(empty.replace("NA,NA,NA", "1,film,PE"))
    mpstore(f"import polymers {file} --update")
    assert listed(mpstore, "quadrants", "count") == [2, 1]
    file.write_text(empty)
    mpstore(f"import polymers {file} --sync")
    assert listed(mpstore, "quadrants", "count") == [2, 0]


def test_a_stray_quotation_mark(mpstore):
    mpstore("import surveys stray-quote.csv")
    assert totals(mpstore) == [43]
    (note,) = pd.read_csv("stray-quote.csv")["Divert specify"]
    assert listed(mpstore, "surveys", "notes") == [note]


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        (f"two-part-label.csv {FIELD}", [14, 0, 31, 0]),
        (f"two-part-label.csv {FIELD} --column quadrant=Station", [14, 0, 31, 0]),
        (f"row-per-class.csv {FIELD} --set site=A", [7]),
        (f"summary-beside-data.xlsx {FIELD}", [6, 9, 2, 4]),
    ],
)
def test_quadrants_by_the_command_that_is_advised(mpstore, line, counts):
    assert "--skip-invalid" not in mpstore.refused(f"import quadrants {line}")
    mpstore(mpstore.advised(f"import quadrants {line}"))
    assert listed(mpstore, "quadrants", "count") == counts


@pytest.mark.parametrize(
    ("file", "options", "found"),
    [
        ("dates-on-another-sheet.xlsx", "--sheet Counts --join Visits", [5, 9]),
        ("same-day-teams.csv", "--column survey=Team", [12, 30]),
    ],
)
def test_surveys_by_the_command_that_is_advised(mpstore, file, options, found):
    assert mpstore.advised("import surveys --dry-run", file) == (
        f"import surveys {file} {options} --dry-run"
    )
    mpstore(f"import surveys {file} {options}")
    assert totals(mpstore) == found
    assert "Nothing changed" in mpstore("import surveys", file)


def test_a_frames_missing_count_is_never_none_found(mpstore):
    Path("a.csv").write_text("site,date,G27,G30\nA,2024-01-01,5,NA\nA,2024-02-01,3,2\n")
    frame = pd.read_csv("a.csv")
    with Store(mpstore.location) as store:
        with pytest.raises(Refusal, match="fillna"):
            store.import_records("surveys", frame.assign(G95=0))
        store.import_records("surveys", frame.astype(object).fillna("NA"))
        assert store.encounter("G30")[["surveys", "found"]].values.tolist() == [[1, 1]]


def test_a_file_name_that_is_not_utf8(mpstore):
    name = os.fsdecode(b"caf\xe9.csv")
    shutil.copy("two-dates.csv", name)
    assert "caf\\xe9.csv: 1 row" in mpstore("import surveys", name)
    assert "Nothing changed" in mpstore("import surveys", name)
    Path("a.csv").write_text("Beach,region\nGull Cove,North\n")
    mpstore("import sites a.csv --join", name)
    assert "Nothing changed" in mpstore("import sites a.csv")
    assert "Cannot read" in mpstore.refused("import surveys", f"no-{name}")

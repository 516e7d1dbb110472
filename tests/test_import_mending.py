"""Made-up sheets that are mended, corrected, grown or split end as one clean sheet would."""

from pathlib import Path

import pytest
from commands import Commands
from snapshots import assert_same, views

from mpstore import Store
from mpstore.reading.vocabulary import code_in

LONG = "site,date,item,count / "
A, B, C = "A,2024-01-01,", "B,2024-01-02,", "C,2024-01-03,"
EVENTS = "BeachName,BeachCountrycode,BeachLength_m,EventDate,EventType,G27,G30 / "
MONITORING, CLEANUP = "A,IT,100,20180428,Monitoring,50,5", "A,IT,80,20180428,Cleanup,7,1"
LAB = "import polymers --set site=A --set campaign=s"


@pytest.fixture
def mpstore(new_sqlite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Commands(new_sqlite())


def sheet(text, name="a.csv", encoding="utf-8"):
    Path(name).write_text(text.replace(" / ", "\n") + "\n", encoding=encoding)
    return name


def sql(mpstore, query):
    with Store(mpstore.location) as store, store.database.reading() as connection:
        return sorted(map(tuple, connection.exec_driver_sql(query)))


def counts(mpstore):
    query = "SELECT code, count FROM survey_counts JOIN items ON item_id = items.id WHERE count > 0"
    return sql(mpstore, query)


def polymers(mpstore):
    return dict(sql(mpstore, "SELECT polymer, sum(count) FROM identifications GROUP BY 1"))


def results(mpstore):
    """Counts, and how many surveys looked for each of some items."""
    own = sql(mpstore, "SELECT code FROM items WHERE list = 'own'")
    rows = mpstore.json("encounter G27 G30 G96 G1 6 610", *(code for (code,) in own))
    return counts(mpstore), sorted((r["site"], r["target"], r["surveys"], r["found"]) for r in rows)


@pytest.fixture
def clean(new_sqlite):
    def results_of(text):
        fresh = Commands(new_sqlite())
        fresh("import surveys", sheet(text, "clean.csv"))
        return results(fresh)

    return results_of


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (f"{LONG}{A}G27,50 / {A}G30,20 / A,2024-01-32,G96,1 / {B}G27,3", "01-32", "01-01"),
        (f"{LONG}{A}G27,50 / A,2024-01-32,G96,0 / {B}G30,3", "01-32", "01-01"),
        (f"{LONG}{A}610,4 / A,2024-01-32,620,3", "01-32", "01-01"),
        (f"{LONG}{A}G27,5 / {A}G30,0 / {B}G27,x7 / {B}G30,2", "x7", "7"),
        (f"{LONG}{A}G27,5 / {A}G30,0 / {B}G27,1 / B,2024-01-32,G30,2", "01-32", "01-02"),
        (f"{LONG}{A}G96,5 / {B}G27,x7 / {B}G30,0", "x7", "7"),
        (f"{LONG}{A}G27,5 / {B}G27,x7", "x7", "7"),
        (f"{EVENTS}{MONITORING} / A,IT,100,20180428,Monitoring,x7,1", "x7", "7"),
    ],
)
def test_mended_survey_rows_add_to_the_rest(mpstore, clean, text, wrong, right):
    whole = text.replace(wrong, right)
    mpstore("import surveys --skip-invalid", sheet(text))
    mpstore("import surveys --update", sheet(whole))
    assert results(mpstore) == clean(whole)
    assert "Nothing changed" in mpstore("import surveys a.csv")


@pytest.mark.parametrize(
    ("text", "wrong", "right", "expected"),
    [
        ("polymer,count / PE,5 / PP,7 / PS,x2", "x2", "2", {"PE": 5, "PP": 7, "PS": 2}),
        ("quadrant,polymer / Q1,PE / Q1,polyetylene", "polyetylene", "PE", {"PE": 2}),
    ],
)
def test_mended_lab_rows_count_once(mpstore, text, wrong, right, expected):
    mpstore(LAB, "--skip-invalid", sheet(text))
    for _ in range(2):
        mpstore(LAB, sheet(text.replace(wrong, right)))
        assert polymers(mpstore) == expected


def test_another_kind_of_event_that_day_is_another_survey(mpstore):
    mpstore("import surveys", sheet(EVENTS + MONITORING))
    assert "--add" in mpstore.refused("import surveys --update", sheet(EVENTS + CLEANUP, "b.csv"))
    mpstore("import surveys --add b.csv")
    assert counts(mpstore) == [("G27", 7), ("G27", 50), ("G30", 1), ("G30", 5)]
    relabelled = sheet(EVENTS + MONITORING.replace("Monitoring", "Cleanup"))
    assert "stored: monitoring" in mpstore.refused("import surveys", relabelled)


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (f"{LONG}{A}G27,5 / {A}Nurdels,30 / {B}G30,1", "Nurdels", "Nurdles"),
        (f"{LONG}{A}G27,5 / {A}96,30 / {B}G30,1", ",96", ",G96"),
        (f"{LONG}{A}G30,0 / {A}G96,3 / {B}G30,1 / {B}G96,0", "G96", "G95"),
        (f"site,date,G27,G96 / {A}5,2", "G96", "G95"),
        (f"site,date,G27,G96 / {A}5,2", "5,2", "5,NA"),
    ],
)
def test_a_count_that_the_file_no_longer_has_is_a_change(mpstore, clean, text, wrong, right):
    mpstore("import surveys", sheet(text))
    corrected = text.replace(wrong, right)
    assert "--update" in mpstore.refused("import surveys", sheet(corrected))
    mpstore("import surveys --update a.csv")
    found, looked_for = clean(corrected)
    assert counts(mpstore) == found
    assert [row for row in results(mpstore)[1] if row[1] == "G96"] == [
        row for row in looked_for if row[1] == "G96"
    ]


@pytest.mark.parametrize(
    "rows",
    [
        f"{A}G27,5 / {B}G27,2 / {C}G96,2",
        f"{A}G27,5 / {A}G30,1 / {B}G27,2 / {B}G30,0 / {C}G27,0 / {C}G30,0",
        f"{A}Nurdles,5 / {A}G27,1 / {B}G27,0 / {B}Nurdles,2",
        f"{A}610,4 / {A}620,3 / {A}6,7",
        f"{A},0 / {B}6,3",
    ],
)
def test_a_long_sheet_cut_at_any_line_grows_into_the_whole(new_sqlite, mpstore, clean, rows):
    lines, whole = (LONG + rows).split(" / "), clean(LONG + rows)
    for cut in range(2, len(lines)):
        grown = Commands(new_sqlite())
        grown("import surveys", sheet(" / ".join(lines[:cut])))
        grown("import surveys --update", sheet(LONG + rows))
        assert results(grown) == whole, cut
        assert "Nothing changed" in grown("import surveys a.csv")


@pytest.mark.parametrize(
    ("rows", "more"),
    [
        (f"{A}G27,5 / {A}G30,0 / {B}G27,2 / {B}G30,1", f"{C}G96,2"),
        (f"{A}Nurdles,5", f"{C}G27,1"),
    ],
)
def test_later_surveys_never_lengthen_what_earlier_ones_looked_for(mpstore, clean, rows, more):
    def at(sites, of):
        return [row for row in of[1] if row[0] in sites]

    mpstore("import surveys", sheet(LONG + rows))
    before, whole = results(mpstore), clean(f"{LONG}{rows} / {more}")
    assert "--items" in mpstore("import surveys --sync", sheet(f"{LONG}{rows} / {more}"))
    assert counts(mpstore) == whole[0]
    assert at("AB", results(mpstore)) == at("AB", before) != at("AB", whole)
    assert at("C", results(mpstore)) == at("C", whole)


def test_a_stated_list_outlasts_an_import_without_it(mpstore):
    mpstore("import surveys --items G27,G30", sheet(f"{LONG}{A}G27,5 / {B}G30,1"))
    assert "Nothing changed" in mpstore("import surveys a.csv")


def test_one_survey_in_two_files(mpstore, clean):
    files = sheet(f"{LONG}{A}G27,5 / {A}G96,1"), sheet(f"{LONG}{A}G30,2 / {B}G27,1", "b.csv")
    assert "Duplicates" not in mpstore("import surveys", *files)
    assert results(mpstore) == clean(f"{LONG}{A}G27,5 / {A}G96,1 / {A}G30,2 / {B}G27,1")
    assert "Nothing changed" in mpstore("import surveys", *files)
    corrected = sheet(f"{LONG}{A}G27,5 / {A}G95,1", "b.csv")
    assert "given twice" in mpstore.refused("import surveys a.csv", corrected)


def test_a_corrected_date_moves_the_survey(mpstore):
    mpstore("import surveys", sheet(f"site,date,G27,G30 / {A}5,1"))
    moved = "site,date,G27,G30 / A,2024-01-09,5,1"
    message = mpstore.refused("import surveys", sheet(moved, "b.csv"))
    assert "same counts as the stored one of 2024-01-01" in message
    assert "--replaces a.csv" in message
    assert "--sync" in mpstore.refused("import surveys --update", sheet(moved))
    mpstore("import surveys --sync a.csv")
    assert [row["date"] for row in mpstore.json("list surveys")] == ["2024-01-09"]


@pytest.mark.parametrize("other", ["PE,5 / PP,7", "PE,5"])
def test_lab_sheets_without_ids_in_one_command_must_be_said_to_be_two_runs(mpstore, other):
    files = sheet(f"polymer,count / {other}"), sheet("polymer,count / PE,5 / PP,7", "b.csv")
    assert "--add" in mpstore.refused(LAB, *files)
    for option in ("--add", "--add", ""):
        mpstore(f"{LAB} {option}", *files)
        assert polymers(mpstore) == {"PE": 10, "PP": 14 if "PP" in other else 7}


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("polymer,count / PE,1 / PP,1", "polymer,count,quadrant / PE,1,Q1 / PP,1,Q2"),
        ("polymer / PE / PP", "polymer,particle / PE,1 / PP,2"),
    ],
)
def test_a_lab_sheet_that_gains_a_column_is_not_added_again(mpstore, first, then):
    mpstore(LAB, sheet(first))
    mpstore(LAB, sheet(then))
    assert polymers(mpstore) == {"PE": 1, "PP": 1}


def test_a_quadrants_count_grows_with_its_lab_sheet(mpstore, new_sqlite):
    line, text = f"{LAB} --counts --set area_m2=0.1", "quadrant,polymer,shape / Q1,PE,film"
    mpstore(line, sheet(text))
    mpstore(line, sheet(f"{text} / Q1,PP,film"))
    fresh = Commands(new_sqlite())
    fresh(line, "a.csv")
    assert sql(mpstore, "SELECT count FROM quadrants") == [(2,)]
    assert sql(mpstore, "SELECT count FROM class_counts") == [(2,)]
    with Store(mpstore.location) as one, Store(fresh.location) as other:
        assert_same(views(one.database), views(other.database))
    mpstore("edit quadrant A Q1 count=3")
    message = mpstore.refused(line, sheet(text + " / Q1,PP,film" * 3))
    assert "stored: 3" in message
    assert "cannot be identified" not in message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("G27 (cigarette butts)", "G27"),
        ("G1 4/6-pack yokes", "G1"),
        ("Cotton buds G95", "G95"),
        ("g27_butts", "G27"),
        ("G182 Fishing weight", "G182"),
        ("G76 Pieces 2.5 cm > < 50 cm", "G76"),
        ("G76 weight (g)", None),
        ("G76_kg", None),
        ("G27 per 100 m", None),
        ("G21 - G24 caps", None),
        ("G21-24 caps", None),
        ("Bag 27", None),
    ],
)
def test_codes_written_with_names(text, code):
    assert code_in(text) == code


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LONG}{A}G27,5 / {A}fhp,3", "is a group"),
        (f"{LONG}{A}G27,5 / {A}Macro,3", "is a group"),
        (f"{LONG}{A}G76 weight (g),5", "not a count"),
        (f"{LONG}{A}G27,5 / {A}Total plastic,5", "totals row"),
        (f"{LONG}{A}G27,5 / {A}All items,5", "totals row"),
        (f"site,date,G27 / {A}5 / Total (2 beaches),2024-01-01,5", "totals row"),
        (f"site,date,item,count,survey / {A}G27,5,s1 / {A}G30,1,", "on all of its rows"),
        (f"site,date,G27,G30 / {A}5,1 / {B}5", "cut off"),
    ],
)
def test_what_would_be_misread_is_refused(mpstore, text, cause):
    assert cause in mpstore.refused("import surveys", sheet(text))


def test_what_only_looks_like_those_faults_goes_in(mpstore):
    mpstore("import surveys", sheet(f"site,date,G27,G30 / Total Jetty,2024-01-01,5 / {B}4"))
    assert counts(mpstore) == [("G27", 4), ("G27", 5)]


def test_the_report_of_rejected_rows_is_no_sheet(mpstore):
    mpstore("import surveys --skip-invalid", sheet(f"site,date,G27,G30 / {A}5,1 / {B}5"))
    assert "cut off" in Path("a.rejected.csv").read_text(encoding="utf-8")
    assert "Mend" in mpstore.refused("import surveys a.rejected.csv")


def test_a_group_has_no_count_and_stands_for_its_items(mpstore):
    mpstore("site add A")
    assert "no count of its own" in mpstore.refused("log survey A fhp=2 --date 2024-01-01")
    mpstore("import groups", sheet("group,item / mine,caps / mine,fhp / caps,G21"))
    members = (
        "SELECT code FROM group_members JOIN items ON items.id = item_id "
        "JOIN item_groups g ON g.id = group_id WHERE g.name = 'mine'"
    )
    assert sql(mpstore, members) == [("G144",), ("G21",), ("G96",)]
    assert sql(mpstore, "SELECT code FROM items WHERE list = 'own'") == []


def test_an_empty_parent_is_the_sum_of_its_subitems(mpstore):
    mpstore("import surveys", sheet(f"site,date,Food [6],a [610],b [620] / {A},4,3"))
    assert counts(mpstore) == [("6", 7), ("610", 4), ("620", 3)]


def test_a_sheet_keeps_its_encoding(mpstore):
    text = "site,date,G27 / Préverenges,2024-01-01,5 / Préverenges,2024-02-01,x4"
    line = "import surveys --encoding cp1252"
    mpstore(line, "--skip-invalid", sheet(text, encoding="cp1252"))
    mpstore("import surveys", sheet(text.replace("x4", "4"), encoding="cp1252"))
    assert sql(mpstore, "SELECT name FROM sites") == [("Préverenges",)]
    assert counts(mpstore) == [("G27", 4), ("G27", 5)]
    assert "without --encoding" in mpstore.refused(line, sheet(text, encoding="utf-8-sig"))


def test_a_misspelt_polymer_is_offered_its_likely_category(mpstore):
    assert "--map polyetylene=PE;" in mpstore.refused(LAB, sheet("polymer / polyetylene"))


def test_a_package_saved_with_semicolons(mpstore, new_sqlite):
    mpstore("site add A")
    mpstore("export out")
    sites = Path("out/sites.csv")
    sites.write_bytes(sites.read_bytes().replace(b",", b";"))
    assert "semicolons" in Commands(new_sqlite()).refused("import package out")

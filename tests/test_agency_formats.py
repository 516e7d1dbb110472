"""MDMAP, TIDES and EMODnet: the real files against pandas, and made-up ones for each rule."""

import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from commands import Commands

from mpstore import Store

# pandas calls calamine in a way that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells:DeprecationWarning")

MILE_M = 1609.344
SURVEYS = """
    SELECT sites.name AS site, label, length_m, event, surveys.tags, (
        SELECT coalesce(sum(count), 0) FROM survey_counts JOIN items ON item_id = items.id
        WHERE in_total AND survey_id = surveys.id
    ) AS total
    FROM surveys JOIN sites ON site_id = sites.id ORDER BY sites.name, date, label"""


@pytest.fixture
def mpstore(new_sqlite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Commands(new_sqlite())


@pytest.fixture
def agencies(shared):
    return shared / "data/agencies"


def sql(mpstore, query=SURVEYS):
    return pd.read_sql(query, f"sqlite:///{mpstore.location}")


def by_item(mpstore):
    query = "SELECT code, sum(count) AS n FROM survey_counts JOIN items ON item_id = items.id"
    return sql(mpstore, f"{query} GROUP BY code").set_index("code").n.to_dict()


def pages(path):
    with Path(path).open("rb") as file:
        return pd.read_excel(file, sheet_name=None, engine="calamine")


def test_mdmap(mpstore, agencies):
    path = agencies / "mdmap.csv"
    mpstore("import surveys", path)
    rows, stored = pd.read_csv(path), sql(mpstore)
    stored = stored.set_index(stored.label.astype(int))
    surveys = rows.groupby("survey_id")
    assert (len(stored), stored.total.sum()) == (22, 2545)
    assert stored.total.to_dict() == surveys.total_debris_items.sum().to_dict()
    whole = surveys.survey_protocol.first().str.contains("Accumulation")
    lengths = surveys.site_length.first().where(whole, surveys.transect_width.sum())
    assert stored.length_m.to_dict() == lengths.to_dict()
    sums = rows.filter(like=":").sum()
    assert by_item(mpstore) == sums[sums > 0].to_dict()
    for code, column in [("G27", "plastic:cigarettes"), ("CLOTH-FABRIC:Face-Masks", None)]:
        answer, cells = mpstore.json("litter", code), surveys[column or code.lower()]
        assert sum(row["surveys"] for row in answer) == (cells.count() > 0).sum()
        assert sum(row["items"] or 0 for row in answer) == cells.sum().sum()
    assert mpstore("import surveys", path).startswith("Nothing changed.")


def test_tides(mpstore, agencies):
    path = agencies / "tides.xlsx"
    mpstore("import surveys --skip-invalid", path)
    (rows,) = pages(path).values()
    rows, stored = rows.set_index("Cleanup ID"), sql(mpstore)
    stored = stored.set_index(stored.label.astype(int))
    totals = rows.loc[:, "Grocery bags (plastic)":"Plastic pieces"].sum(axis=1, min_count=1)
    on_land = rows["Cleanup Type"] == "land"
    assert stored.total.to_dict() == totals[on_land].dropna().to_dict()
    assert set(stored.event) == {"clean-up"}
    metres = rows["Distance mi"][stored.index] * MILE_M
    assert list(stored.length_m) == pytest.approx(list(metres.where(metres >= 0.1)), nan_ok=True)

    rejected = pd.read_csv("tides.rejected.csv").set_index("Cleanup ID")
    assert stored.total.sum() + totals[rejected.index].sum() == 87_734
    assert len(stored) + len(rejected) == len(rows)
    for cleanup, reason in rejected.mpstore_problem.items():
        assert ("no count at all" if on_land[cleanup] else "no beach survey") in reason
    assert by_item(mpstore).keys() <= {row["code"] for row in mpstore.json("items TIDES")}
    assert mpstore("import surveys --skip-invalid", path).startswith("Nothing changed.")


def test_a_longer_tides_export_finds_the_same_sites(mpstore, agencies):
    (rows,) = pages(agencies / "tides.xlsx").values()
    rows.iloc[:250].to_csv("early.csv", index=False)
    mpstore("import surveys early.csv --skip-invalid")
    early = sql(mpstore)
    mpstore("import surveys --skip-invalid", agencies / "tides.xlsx")
    later = sql(mpstore)
    assert len(early.merge(later, on=["site", "label"])) == len(early) < len(later)
    assert later.label.is_unique


def test_emodnet_goes_in_out_and_in_again(mpstore, agencies, new_sqlite):
    path = agencies / "emodnet.xlsx"
    mpstore("import surveys", path)
    stored, given = sql(mpstore), pages(path)
    assert (list(stored.event), stored.total.sum()) == (["clean-up"] * 24, 49_366)
    assert stored.length_m.isna().all()
    assert by_item(mpstore) == given["Litter"].groupby("ItemCode").NoItems.sum().to_dict()
    assert mpstore("import surveys", path).startswith("Nothing changed.")

    assert "empty: Originator (24 rows), SurveyLength (24 rows)" in mpstore(
        "export out --layout emodnet"
    )
    written = pages("out/emodnet.xlsx")
    assert list(written) == ["Beaches", "Surveys", "Animals", "Litter"]
    for title, frame in written.items():
        assert list(frame) == list(given[title])
        ours, theirs = (
            one.drop(columns=["ItemName", "ParameterOriginalName"], errors="ignore")
            .map(lambda cell: " ".join(cell.split()) if isinstance(cell, str) else cell)
            .sort_values([c for c in ("BeachCode", "SurveyCode", "ItemCode") if c in one])
            .reset_index(drop=True)
            for one in (frame, given[title])
        )
        pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=1e-12)
    copy = Commands(new_sqlite())
    copy("import surveys out/emodnet.xlsx")
    pd.testing.assert_frame_equal(sql(copy), stored)


# Every file from here on is made up.

MDMAP = (
    "survey_protocol,shoreline_site_id,shoreline_site_name,survey_date,survey_id,transect_id,"
    "transect_width,site_length,total_debris_items,plastic:other,plastic:other:toys,"
    "plastic:other:kazoos,Metal:Other,metal:anvils,survey_notes\n"
)
TRANSECTS = [
    "MDMAP 2.0 Protocol,1,Made-up Bay,2024-05-20,10,15,5,200,6,4,1,2,,2,Ask Ann",
    "MDMAP 2.0 Protocol,1,Made-up Bay,2024-05-20,10,40,7.5,200,3,3,2,0,,0,",
    "MDMAP Accumulation Protocol,2,Made-up Bay,2024-05-20,11.0,,5,80,9,8,,,1,0,",
]


def mdmap(rows):
    Path("made-up.csv").write_text(MDMAP + "\n".join(rows) + "\n")
    return "made-up.csv"


def test_transects_make_one_survey(mpstore):
    mpstore("import surveys", mdmap([*TRANSECTS, TRANSECTS[0]]))
    assert sql(mpstore)[["site", "length_m", "total"]].to_numpy().tolist() == [
        ["Made-up Bay (1)", 12.5, 9],
        ["Made-up Bay (2)", 80, 9],
    ]
    counts = {"plastic:other": 15, "plastic:other:toys": 3, "metal:other": 1, "metal:anvils": 2}
    assert by_item(mpstore) == counts
    assert sum(row["surveys"] for row in mpstore.json("litter metal:other")) == 1
    assert b"Ask Ann" not in Path(mpstore.location).read_bytes()


@pytest.mark.parametrize(
    ("good", "bad"),
    [(",3,3,", ",3,x,"), ("2024-05-20", "soon"), ("-20", "-21"), (",10,", ",,"), (",40,", ",15,")],
)
def test_a_survey_is_never_stored_short_of_a_transect(mpstore, good, bad):
    rows = [TRANSECTS[0], TRANSECTS[1].replace(good, bad), TRANSECTS[2]]
    assert "Rejected 2 rows" in mpstore("import surveys --skip-invalid", mdmap(rows))
    assert list(sql(mpstore).label) == ["11"]


def test_a_transect_without_a_width_leaves_its_survey_without_a_length(mpstore):
    mpstore("import surveys", mdmap([TRANSECTS[0], TRANSECTS[1].replace("7.5", "")]))
    assert sql(mpstore).length_m.isna().tolist() == [True]


def test_tides_on_another_card(mpstore):
    Path("made-up.csv").write_text(
        "Cleanup ID,Zone,State,Country,GPS,Cleanup Type,Cleanup Date,Group Name,People,Pounds,"
        'Miles,# of bags,Cigarette Butts,"Forks, Knives, Spoons",Kites,Total Items Collected\n'
        '1,"Made-up County, XX","Madeup, USA",USA,"10.1234, -20.5012","Land (beach, shoreline and'
        ' inland)",3/4/2018,Ann Other,4,12,0.5,2,7,2,1,10\n'
        '2,,"Madeup, USA",USA,"-10.1, 20.5",Land,3/4/2018,,4,12,0.5,2,0,0,0,0\n'
        '3,,"Madeup, USA",USA,"-10.1, 20.5",Land,3/4/2018,,4,0,0,0,0,0,0,0\n'
    )
    assert "was not counted" in mpstore("import surveys made-up.csv --skip-invalid")
    stored = sql(mpstore)
    assert list(stored.site) == ["Made-up County 10.12N 20.50W", "Madeup 10.10S 20.50E"]
    assert stored.length_m[0] == pytest.approx(MILE_M / 2)
    counts = {"tides:cigarette-butts": 7, "tides:utensils-plastic": 2, "tides:kites": 1}
    assert by_item(mpstore) == counts
    assert set(sql(mpstore, "SELECT date FROM surveys").date) == {"2018-03-04"}
    assert b"Ann Other" not in Path(mpstore.location).read_bytes()


@pytest.mark.parametrize("header", ["Distance mi", "Miles", "stretch_in_miles", "DistanceMi"])
def test_miles_are_never_taken_for_metres(mpstore, header):
    Path("made-up.csv").write_text(f"site,date,G27,{header}\nMade-up,2024-05-20,3,2\n")
    line = f"import surveys made-up.csv --column 'length_m={header}'"
    assert "is in mi, and not in m" in mpstore.refused(line)
    mpstore(mpstore.advised(line))
    assert sql(mpstore).length_m[0] == pytest.approx(2 * MILE_M)


def test_miles_in_a_usual_header_a_cell_or_a_column_of_units(mpstore):
    Path("units.csv").write_text("site,date,G27,length,unit\nMade-up,2024-05-20,3,2,miles\n")
    assert "is not in m" in mpstore.refused("import surveys units.csv")
    Path("cell.csv").write_text("site,date,G27,length\nMade-up,2024-05-20,3,2 mi\n")
    Path("header.csv").write_text("site,date,G27,Length (miles)\nMade-up,2024-05-21,4,2\n")
    mpstore("import surveys cell.csv header.csv")
    assert list(sql(mpstore).length_m.fillna(0)) == pytest.approx([0, 2 * MILE_M])


def emodnet(litter):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in {
        "Beaches": [
            ["BeachCode", "BeachName", "Country", "FillingName", "BeachLength", "CoordinateSystem"],
            ["XX1", "Made-up Bay", "XX", "Ann Other", 900, 4326],
        ],
        "Surveys": [
            [
                *("BeachCode", "SurveyCode", "SurveyType", "SurveyDate", "SurveyLength"),
                *("CoordinateSystem", "Surveyor1Mail", "Notes"),
            ],
            ["XX1", "A", "Cleaning", "2024-05-20", 50, 4258, "ann@example.org", "Ask Ann"],
            ["XX1", "B", "MSFD_monitoring", "2024-05-21", 100],
            ["XX1", "C", "Research", "2024-05-22", 1000],
        ],
        "Litter": [
            ["SurveyCode", "LitterReferenceList", "ItemCode", "ParameterOriginalName", "NoItems"],
            *litter,
        ],
    }.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save("made-up.xlsx")
    return "made-up.xlsx"


LITTER = [
    ["A", "TSG-ML", "G27", "butts", 3],
    ["A", "TSG-ML", "G27", "filters", 4],
    ["B", "TSG-ML", "G3", None, 5],
    ["C", "OSPAR1000", 2, None, 6],
]


def test_cleaning_is_a_clean_up_and_lists_are_kept_apart(mpstore):
    mpstore("import surveys", emodnet(LITTER))
    stored = sql(mpstore)
    assert list(stored.event.fillna("")) == ["clean-up", "monitoring", ""]
    assert list(stored.length_m) == [50, 100, 1000]
    assert by_item(mpstore) == {"G27": 7, "G3": 5, "OSPAR1000:2": 6}
    assert [row["surveys"] for row in mpstore.json("litter G3")] == [1]
    assert json.loads(stored.tags[0])["coordinate_system"] == "4258"
    assert json.loads(sql(mpstore, "SELECT tags FROM sites").tags[0])["coordinate_system"] == "4326"
    content = Path(mpstore.location).read_bytes()
    assert not any(text in content for text in (b"Ann Other", b"ann@", b"Ask Ann"))


def test_an_exact_copy_of_a_litter_row_is_not_added(mpstore):
    assert "is repeated" in mpstore.refused("import surveys", emodnet([*LITTER, LITTER[0]]))
    mpstore("import surveys made-up.xlsx --repeats once")
    assert by_item(mpstore)["G27"] == 7


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "<r>&</r>", "007"])
def test_the_workbook_holds_text_as_text(mpstore, text):
    rows = {"site": text, "date": "2024-05-20", "G27": 3, "tag:project_code": text}
    with Store(mpstore.location) as store:
        store.import_records("surveys", pd.DataFrame([rows]))
        store.export("out", layout="emodnet")
    headers, cells = openpyxl.load_workbook("out/emodnet.xlsx")["Surveys"].rows
    written = {h.value: (c.value, c.data_type) for h, c in zip(headers, cells, strict=True)}
    assert written["BeachCode"] == written["ProjectCode"] == (text, "s")


def test_the_export_says_what_it_lacks(new_location, new_sqlite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mpstore = Commands(new_location())
    assert "no surveys" in mpstore.refused("export out --layout emodnet")
    Path("made-up.csv").write_text(
        "site,date,survey,item,count\nBay,2024-05-20,,G27,3\nBay,2024-05-20,,Kites,2\n"
        "Bay,2024-05-20,,G904,1\nBay,2024-05-20,2,,0\n"
        "Bay,2024-05-21,,6,5\nBay,2024-05-21,,610,4\n"
    )
    mpstore("import surveys made-up.csv")
    said = mpstore("export out --layout emodnet")
    assert "2 items, of Kites (2)" in said
    assert "Country (1 row), BeachLatitude (1 row)" in said
    copy = Commands(new_sqlite())
    copy("import surveys out/emodnet.xlsx")
    assert sql(copy)[["label", "total"]].to_numpy().tolist() == [["", 4], ["2", 0], ["", 5]]

    mpstore("edit item Kites same_as=G124")
    assert "Not written" not in mpstore("export again --layout emodnet")
    assert pages("again/emodnet.xlsx")["Litter"].NoItems.sum() == 11


def test_the_export_has_only_the_master_lists_g_codes(mpstore, shared):
    file = shared / "data/lake-geneva/surveys.csv"
    mpstore("import surveys", file)
    raw = pd.read_csv(file).groupby("code").quantity.sum()
    assert f"G909 ({raw['G909']:,}), G932" in mpstore("export out --layout emodnet")
    written = pages("out/emodnet.xlsx")["Litter"].groupby("ItemCode").NoItems.sum()
    official = pd.read_csv(shared / "data/item-lists/g-and-ospar-names.csv").code
    assert set(written.index) <= set(official)
    assert written.sum() == raw.drop(["G909", "G932", "G944"], errors="ignore").sum()
    assert written["G82"] == raw.filter(["G82", "G912"]).sum()


def test_what_was_looked_for_survives_the_workbook(mpstore, new_sqlite):
    surveys = [
        ({"G27": 100, "G30": 50}, ["G27", "G30"]),
        ({"G96": 5, "G27": 2}, ["G96", "G3", "G27"]),
        ({"G27": 1}, ["G"]),
        ({"48": 4}, ["G", "48"]),
    ]
    with Store(mpstore.location) as store:
        store.add_site("Bay")
        for year, (counts, items) in enumerate(surveys, 2020):
            store.log_survey("Bay", counts, date=f"{year}-05-01", length_m=100, items=items)
    mpstore("export out --layout emodnet")
    copy = Commands(new_sqlite())
    copy("import surveys out/emodnet.xlsx")
    question = "litter G27 G96 G30 G3 G1 48 53"
    assert [row["surveys"] for row in copy.json(question)] == [4, 3, 3, 3, 2, 1]
    assert copy.json(question) == mpstore.json(question)
    assert copy("import surveys out/emodnet.xlsx").startswith("Nothing changed.")

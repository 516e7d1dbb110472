"""Made-up sheets, saved and typed in many ways, give the records of the clean one."""

import csv
import datetime as dt
import io
import re

import openpyxl
import pandas as pd
import pytest

from mpstore.errors import Refusal
from mpstore.reading import sheets, text_files
from mpstore.reading.kinds import read_table
from mpstore.reading.options import Options
from mpstore.reading.sources import open_sheet
from mpstore.reading.table import Table
from mpstore.records.items import LookedFor

SHEETS = {
    "sites": "site,region,latitude,longitude\nPlayé,Mexico/Sinaloa,23.21,-106.425\nNA,X,46.398,6.5",
    "quadrants": "site,campaign,quadrant,date,area_m2,count,dry_mass_kg\n"
    "Ñorte,s,007,2022-03-14,0.0625,97,1.125\nÑorte,s,NA,2022-03-02,0.25,,",
    "blanks": "campaign,blank,count\ns,B1,21\ns,B2,0",
    "polymers": "site,campaign,quadrant,particle,polymer,size_mm,score\n"
    "A,s,Q1,001,PE,1.25,0.915\nA,s,Q1,002,nylon,0.5,0.75",
    "surveys": "site,date,item,count,length_m\nA,2022-02-01,G27,12,50.5\n"
    "A,2022-02-01,G30,1300,50.5\nB,2022-03-14,G27,3,100",
    "surveys wide": "site,date,length_m,G27,G30\nA,2022-02-14,50.5,1,0\nB,2022-03-04,75,,4",
    "surveys found": "site,date,target,found\nA,2022-02-14,fhp,1\nA,2022-03-04,fhp,0",
    "tallies": "site,target,surveys,found,until\nA,fhp,12,3,2021-11-21\nB,G27,4,0,2021-11-01",
    "items": "item,name,category\nG27,Butts,Plastic\nNurdle,Pellet,Plastic",
    "groups": "type_name,included,SUP\nPlastic: Yokes [1],x,x\nPlastic: Rope [31],x,",
}


def read(kind, source, **options):
    """The values of the records, by their table, and the faults."""
    kind, options = kind.split()[0], Options(**options)
    table = Table(kind, open_sheet(kind, source, "sheet", options), options)
    batch = {of.table: [one.values for one in some] for of, some in read_table(table).items()}
    return batch, table.problems()


def records(kind, source, **options):
    batch, problems = read(kind, source, **options)
    assert problems == []
    return [one for some in batch.values() for one in some]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        return tmp_path / "sheet.csv"

    return save


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def retyped(rows, pattern, replacement):
    return [[re.sub(f"^{pattern}$", replacement, cell) for cell in row] for row in rows]


DATE = r"(\d{4})-(\d\d)-(\d\d)"
WAYS = {
    "tabs": lambda rows: written(rows, delimiter="\t"),
    "decimal commas": lambda r: written(retyped(r, r"(-?\d+)\.(\d+)", r"\1,\2"), delimiter=";"),
    "mark and quotes": lambda rows: "\ufeff" + written(rows, quoting=csv.QUOTE_ALL),
    "spacing": lambda rows: "\n".join(" , ".join(row) for row in rows),
    "title": lambda rows: "Beach data; spring, 2022\nSite:,Playa\n\n" + written(rows),
    "empty rows and columns": lambda r: "\n" + written([["", *row, ""] for row in r]) + ",,,\n\n",
    "extra columns": lambda r: written([[*r[0], "weather"], *([*row, "a,\nb"] for row in r[1:])]),
    "97.0": lambda rows: written(retyped(rows, r"(0|[1-9]\d*)", r"\1.0")),
    "day first": lambda rows: written(retyped(rows, DATE, r"\3.\2.\1")),
    "month first": lambda rows: written(retyped(rows, DATE, r"\2/\3/\1 10:30")),
    "header again": lambda rows: written([*rows[:2], rows[0], *rows[2:]]),
}


@pytest.mark.parametrize("kind", SHEETS)
def test_every_way_of_saving_gives_the_same_records(kind, saved, tmp_path):
    rows = [line.split(",") for line in SHEETS[kind].split("\n")]
    clean = records(kind, saved(SHEETS[kind]))
    assert len(clean) >= 2
    for name, way in WAYS.items():
        assert records(kind, saved(way(rows))) == clean, name
    shouted = [[header.upper().replace("_", " ") for header in rows[0]], *rows[1:]]
    assert records(kind, saved(written(shouted))) == clean
    assert records(kind, saved(SHEETS[kind], "utf-16"), encoding="utf-16") == clean

    def typed(cell):
        if re.fullmatch(DATE, cell):
            return dt.datetime.fromisoformat(cell)
        return float(cell) if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", cell) else cell or None

    cells = [list(map(typed, row)) for row in rows]
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    page = book.create_sheet("Data")
    for row in (["Title"], [], *cells):
        page.append([None, *row])
    book.save(tmp_path / "book.xlsx")
    assert records(kind, tmp_path / "book.xlsx") == clean
    frame = pd.DataFrame(cells[1:], columns=cells[0])
    # Among a survey's counts, a missing value is not an empty cell.
    assert records(kind, frame.astype(object).fillna("") if "wide" in kind else frame) == clean


def test_ids_stay_as_written_and_uncounted_is_not_zero(saved):
    one, other = read("quadrants", saved(SHEETS["quadrants"]))[0]["quadrants"]
    assert (one["quadrant"], one["count"], one["dry_mass_kg"]) == ("007", 97, 1.125)
    assert (other["quadrant"], other.get("count"), other["date"]) == (
        "NA",
        None,
        dt.date(2022, 3, 2),
    )


@pytest.mark.parametrize(
    "header",
    [
        "Playa;Campaña;Cuadrante;Fecha;Área (cm²);Conteo",
        "Plage;Campagne;Échantillon;Date de prélèvement;Surface (cm2);Nombre",
    ],
)
def test_spanish_and_french_headers_and_other_units(header, saved):
    (one,) = read("quadrants", saved(f"{header}\nA;s;Q1;14 mars 2022;625;9"))[0]["quadrants"]
    assert (one["site"], one["quadrant"], one["date"].month, one["area_m2"], one["count"]) == (
        "A",
        "Q1",
        3,
        0.0625,
        9,
    )


BLANKS = "campaign,blank,count\n"


@pytest.mark.parametrize(
    ("kind", "text", "lines", "cause"),
    [
        ("blanks", BLANKS + 's,B1,"1,250"\ns,B2,1.000', [2, 3], "ambiguous"),
        ("blanks", BLANKS + "s,B1,1,250\ns,B2,3", [2], "more cells"),
        ("blanks", BLANKS + 's,"B\n1",3\n\n,TOTAL:,3', [5], "totals row"),
        ("surveys", "site,date,G27\nA,2022-01-01,3\nTotal A,2022-01-01,3", [3], "totals row"),
        ("surveys", "site,date,G27,G30\nA,2022-01-01,,", [2], "no count at all"),
        ("surveys", "site,date,G27,G30\nA,2022-01-01,1,-", [2], "not a number"),
        (
            "surveys",
            "site,date,item,count\nA,2022-01-01,G1,3\na,2022-01-01,g01,3",
            [2, 3],
            "repeat",
        ),
        ("sites", "site,region\nLa Playa,Mexico\nla-playa,Spain\nB,Spain", [2, 3], "two beaches"),
        ("sites", "site,lat,lon\nA,46.1,6.1\nA,46.2,6.1", [2, 3], "two beaches"),
        ("sites", "site,lat,lon\nA,91,6.1", [2], "between"),
    ],
)
def test_faults_name_their_line_and_cause(kind, text, lines, cause, saved):
    problems = read(kind, saved(text))[1]
    assert [problem.origin.line for problem in problems] == lines
    assert all(cause in problem.reason for problem in problems)


@pytest.mark.parametrize(
    ("kind", "text", "advice"),
    [
        ("tallies", "site,target,surveys,found,until\nA,G1,1,1,01/02/2022", "--dates"),
        ("blanks", "campaign,blank,count,count\ns,B,1,2", "several columns"),
        ("blanks", BLANKS + 's,B0,1\ns,"B1,1\ns,B2,2', "line 3: a quotation mark"),
        ("polymers", "site,campaign,polymer,pieces\nA,s,PE,52\nA,s,PP,34", "--column count=pieces"),
        ("surveys", "site,date,G27,g27\nA,2022-01-01,1,1", "more than one column"),
        ("surveys", "site,date,Bottles\nA,2022-01-01,1", "--items"),
        ("sites", "", "is empty"),
    ],
)
def test_a_sheet_that_is_unclear_as_a_whole(kind, text, advice, saved):
    with pytest.raises(Refusal, match=advice):
        read(kind, saved(text))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_not_guessed(encoding, saved):
    with pytest.raises(Refusal, match="--encoding"):
        read("sites", saved(SHEETS["sites"], encoding))


def test_the_decimal_mark_can_be_stated(saved):
    assert (
        read("blanks", saved(BLANKS + "s,B,1.250"), decimal="comma")[0]["blanks"][0]["count"]
        == 1250
    )


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("last", [True, False], ids=["ended", "unended"])
def test_plain_and_quoted_stretches_give_the_cells_and_lines_written(
    ending, last, saved, monkeypatch
):
    monkeypatch.setattr(text_files, "CHUNK", 3)
    notes = ["a", "b c", "", "d,e", "f", "g", "h", 'i"j', f"k{ending}l,{ending}m", "n", "o", "p"]
    for start in range(len(notes)):  # so that each falls at every place in a chunk
        rows = [[f"S{n}", "X", "", "", note] for n, note in enumerate(notes[start:] + notes)]
        header = ["site", "region", "latitude", "longitude", "notes"]
        text = written([header, *rows], lineterminator=ending)
        text = text if last else text.removesuffix(ending)
        sheet = open_sheet("sites", saved(text), "sheet", Options())
        assert list(map(sheet.row, range(len(sheet.lines)))) == rows
        assert sheet.lines.tolist() == [
            number for number, line in enumerate(text.split(ending), 1) if line.startswith("S")
        ]


def test_limits(saved, monkeypatch):
    with pytest.raises(Refusal, match="2,000 columns"):
        read("sites", saved("site" + ",x" * 2_000 + "\nA"))
    monkeypatch.setattr(sheets, "MOST_ROWS", 600)
    with pytest.raises(Refusal, match="600 rows"):
        read("sites", saved("site\n" + "A\n" * 601))


def test_workbook_errors_merged_cells_and_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    for page in (book.active, book.create_sheet("Autumn")):
        for row in (["campaign", "blank", "count"], ["s", "B1", "#DIV/0!"], [None, "B2", 4]):
            page.append(row)
        page.merge_cells("A2:A3")
    book.save(path := tmp_path / "book.xlsx")
    with pytest.raises(Refusal, match="--sheet"):
        read("blanks", path)
    batch, problems = read("blanks", path, sheet="autumn")
    assert [(blank["campaign"], blank["count"]) for blank in batch["blanks"]] == [("s", 4)]
    assert [(problem.origin.line, problem.value) for problem in problems] == [(2, "#DIV/0!")]


def test_a_code_and_a_total_beside_item_columns(saved):
    text = "site,code,date,G27,G30,number of items\nA,12,2022-01-01,1,2,3"
    assert read("surveys", saved(text))[0]["surveys"][0]["counts"] == {"G27": 1, "G30": 2}


def test_what_each_layout_looked_for(saved):
    def looked_for(text, **options):
        return [
            one.get("looked_for") for one in read("surveys", saved(text), **options)[0]["surveys"]
        ]

    both, butts = LookedFor(frozenset({"G27", "G30"})), LookedFor(frozenset({"G27"}))
    assert looked_for(SHEETS["surveys"]) == [None, None]
    assert looked_for(SHEETS["surveys"], items=("G27", "g30")) == [both, both]
    assert looked_for(SHEETS["surveys"] + "\nB,2022-03-14,G30,0,100") == [both, both]
    assert looked_for("site,date,G27,G30\nA,2022-01-01,1,\nB,2022-01-01,1,NA") == [both, butts]
    assert looked_for("location_code,date,G27,G30\nA,2022-01-01,1,") == [butts]

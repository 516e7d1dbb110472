"""Conditions, fields of several columns, tags, joins, rows that add up, and blanks in a sheet."""

from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from commands import Commands

from mpstore import Refusal, Store

SET = "--set campaign=c --set area_m2=1"
QUADRANTS, LAB = f"import quadrants a.csv {SET}", f"import polymers a.csv {SET}"


@pytest.fixture
def mpstore(new_sqlite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Commands(new_sqlite())


def sheet(text, name="a.csv"):
    Path(name).write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
    return name


def sql(mpstore, query):
    with Store(mpstore.location) as store, store.database.reading() as connection:
        return sorted(map(tuple, connection.exec_driver_sql(query)))


def counts(mpstore, table="quadrants"):
    return dict(sql(mpstore, f"SELECT label, count FROM {table}"))


def tags(mpstore):
    return sql(mpstore, "SELECT tag, value FROM tags")


ZONES = "site,quadrant,count,Zone / A,1,5,dune / A,2,x,berm / A,3,7,Dune / A,4,8,swash"


def test_rows_left_out_are_not_read_and_other_rows_are_another_sheet(mpstore):
    sheet(ZONES)
    assert "Rejected" not in mpstore(f"{QUADRANTS} --where zone=dune")
    mpstore(f"{QUADRANTS} --where Zone!=dune --where Zone!=berm --sync")
    assert counts(mpstore) == {"1": 5, "3": 7, "4": 8}
    assert len(mpstore.json("list sheets")) == 2
    for again in ("", "--where Zone!=berm --where Zone!=dune"):
        assert "Nothing changed" in mpstore(f"import quadrants a.csv {again}")


@pytest.mark.parametrize(
    ("where", "advice"),
    [
        ("Zone=dune --where Zone=bern", '"berm", "Dune", "swash"'),
        ("Tide=low", "site, quadrant, count, Zone"),
        ("Zone=dune --where quadrant=4", "no row meets"),
    ],
)
def test_a_condition_that_finds_nothing(mpstore, where, advice):
    sheet(ZONES)
    assert advice in mpstore.refused(f"{QUADRANTS} --where {where}")


@pytest.mark.parametrize(
    ("row", "cause"),
    [("A,2,1,250,dune", "shifted"), ("A,2,1,#REF!", "error"), ("A,2,1,Dune.", "nearly")],
)
def test_a_condition_never_hides_a_row_of_which_it_cannot_tell(mpstore, row, cause):
    sheet(f"site,quadrant,count,Zone / A,1,5,dune / A,3,5,dune / {row}")
    assert cause in mpstore.refused(f"{QUADRANTS} --where Zone=dune")


def test_a_field_of_several_columns(mpstore):
    sheet("site,a,b,x+y,x,y / A,1,11,3,1,1 / A,11.0,1,4,1,2")
    mpstore(f"{QUADRANTS} --column quadrant=a+b --column count=x+y")
    assert counts(mpstore) == {"1-11": 3, "11-1": 4}
    mpstore("import quadrants a.csv --column count=x+y+y --update")
    assert counts(mpstore) == {"1-11": 4, "11-1": 6}
    sheet("site,a,b,count / A,1-1,1,3 / A,1,1-1,3", "b.csv")
    assert "both be" in mpstore.refused(f"import quadrants b.csv {SET} --column quadrant=a+b")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("sites", "site,Zone,tag:Sea,Who / A,dune,1.0,Ana"),
        (f"quadrants {SET}", "site,quadrant,count,Zone,tag:Sea,Who / A,Q,1,dune,1.0,Ana"),
        (f"polymers {SET}", "site,quadrant,polymer,Zone,tag:Sea,Who / A,Q,PE,dune,1.0,Ana"),
        (f"polymers {SET} --counts", "site,core,polymer,Zone,tag:Sea,Who / A,Q,PE,dune,1.0,Ana"),
        ("surveys", "site,date,G27,Zone,tag:Sea,Who / A,2024-01-01,1,dune,1.0,Ana"),
        ("surveys", "site,date,item,count,Zone,tag:Sea,Who / A,2024-01-01,G1,1,dune,1.0,Ana"),
    ],
)
def test_only_the_tags_asked_for_are_kept(mpstore, kind, text):
    mpstore(f"import {kind} --tag zone=Zone --set tag:Tide=low", sheet(text))
    assert tags(mpstore) == [("sea", "1"), ("tide", "low"), ("zone", "dune")]
    mpstore(f"import {kind} --update", sheet(text.replace("dune", "berm")))
    assert tags(mpstore) == [("sea", "1"), ("tide", "low"), ("zone", "berm")]


def test_a_tag_must_be_the_same_in_all_of_its_records_rows(mpstore):
    sheet("site,quadrant,polymer,Zone / A,Q,PE,dune / A,Q,PP,berm")
    assert "differs between" in mpstore.refused(f"{LAB} --tag zone=Zone")
    assert "have tags" in mpstore.refused("import blanks a.csv --tag zone=Zone")


CORES = "core,count,notes / 1,5,wet / 2,6, / 3,7,"
PLACES = "Core;visit;Trockenmasse (g);notes / 1;V1;512,5;x / 2;V1;480;y / 3;V2;500; / 9;V2;1;"


def test_joins_follow_on_from_each_other_and_are_remembered(mpstore):
    files = sheet(PLACES, "p.csv"), sheet("visit,beach,tide / V1,A,low / V2,B,high", "v.csv")
    with Store(mpstore.location) as store:
        given = {"join": files, "where": {"tide": "low"}, "tags": {"tide": "tide"}}
        report = store.import_records("quadrants", sheet(CORES), values={"campaign": "c"}, **given)
    assert "1 row of it: line 5" in str(report)
    stored = "SELECT label, count, dry_mass_kg FROM quadrants"
    assert sql(mpstore, stored) == [("1", 5, 0.5125), ("2", 6, 0.48)]
    sheet(PLACES.replace("480", "490"), "p.csv")
    assert "stored: 0.48" in mpstore.refused("import quadrants a.csv")


@pytest.mark.parametrize(
    ("other", "options", "cause"),
    [
        ("core,site / 1,A / 2,A / 2,B / 3,A", "", "lines 3-4"),
        ("core,site / 1,A / 2,A", "", "line 4: row: has no row in b.csv"),
        ("core,site / 1,A / 2,A", "--where site=A", "line 4: row: has no row in b.csv"),
        ("core,site,count / 1,A,5 / 2,A,5 / 3,A,7", "", "another count"),
        ("jar,site / 1,A", "", "share no column"),
    ],
)
def test_a_join_neither_multiplies_nor_drops_a_row(mpstore, other, options, cause):
    sheet(CORES), sheet(other, "b.csv")
    assert cause in mpstore.refused(f"{QUADRANTS} --join b.csv {options}")


def test_a_samples_count_is_not_given_to_each_of_its_particles(mpstore):
    sheet("core,polymer / 1,PE / 1,PP"), sheet("core,site,count / 1,A,40", "b.csv")
    assert "more than once" in mpstore.refused(f"{LAB} --join b.csv --column count=count")
    mpstore(f"{LAB} --join b.csv")
    assert sql(mpstore, "SELECT sum(count) FROM identifications") == [(2,)]


def test_a_quadrants_rows_add_up_with_their_classes(mpstore):
    text = "site,quadrant,Type,size class,count / A,1,Fibre,<1,2 / A,1,fibre,1-5,3 / A,1,film,<1,4"
    sheet(f"{text} / A,2,film,<1,0")
    mpstore(mpstore.advised(QUADRANTS))
    assert counts(mpstore) == {"1": 9, "2": 0}
    classes = "SELECT label, count FROM class_counts WHERE count > 0"
    assert sql(mpstore, classes) == [("1-5", 3), ("<1", 6), ("Fibre", 5), ("film", 4)]
    sheet(f"{text} / A,1,Total,,9")
    assert "totals row" in mpstore.refused("import quadrants a.csv")


def test_class_columns_add_up_and_measures_must_agree(mpstore):
    line = f"{QUADRANTS} --repeats add --column shape:film=f"
    sheet("site,quadrant,count,f,volume (mL) / A,1,5,2,500 / A,1,6,3,400")
    assert "differs between" in mpstore.refused(line)
    sheet("site,quadrant,count,f,volume (mL) / A,1,5,2,500 / A,1,6,3,500")
    mpstore(line)
    assert sql(mpstore, "SELECT count, volume_l FROM quadrants") == [(11, 0.5)]
    assert counts(mpstore, "class_counts") == {"film": 5}


@pytest.mark.parametrize(
    "text",
    [
        "site,quadrant,count,batch / Cabo Blanco,1,9,b / Blanco de procedimiento,B1,2,b",
        "site,quadrant,count,batch,Type,Category / Cabo Blanco,1,9,b,x,sand / ,B1,2,b,x,Lab blank",
        "Strand,Probe,Anzahl,Charge,Probentyp / Cabo Blanco,1,9,b,Sand / ,B1,2,b,Blindprobe",
    ],
)
def test_blanks_among_quadrants_never_become_a_beach(mpstore, text):
    sheet(text)
    mpstore(QUADRANTS)
    assert sql(mpstore, "SELECT name FROM sites") == [("Cabo Blanco",)]
    assert sql(mpstore, "SELECT label, count, batch FROM quadrants") == [("1", 9, "b")]
    assert sql(mpstore, "SELECT label, count, batch FROM blanks") == [("B1", 2, "b")]
    sheet(text.replace("B1,2", "B1,x"))
    assert "line 3" in mpstore.refused(QUADRANTS)
    sheet(text.rpartition(" / ")[0])
    mpstore(f"{QUADRANTS} --sync")
    assert counts(mpstore, "blanks") == {}


def test_places_that_only_sound_like_blanks(mpstore):
    sheet("site,quadrant,count / Blanca,1,9 / Campo Blanco,1,8 / Blankenberge,1,7 / Cap Blanc,1,6")
    assert "4 sites, 1 campaign, 4 quadrants." in mpstore(QUADRANTS)


def test_each_beach_may_have_a_blank_of_one_name(mpstore):
    sheet("site,quadrant,count / A,1,9 / A,blank,1 / B,1,8 / B,blank,1")
    mpstore(QUADRANTS)
    assert counts(mpstore, "blanks") == {"A-blank": 1, "B-blank": 1}


def test_blanks_among_particles_that_are_not_counted(mpstore):
    sheet("site,sample,shape,polymer / A,1,film,PE / Blank,B1,fibre,PET / Blank,B1,fibre,PET")
    assert mpstore.advised(LAB).endswith("--where 'site!=Blank'")
    blanks = mpstore.advised("import blanks a.csv --set campaign=c")
    assert blanks.endswith("--counts --where site=Blank")
    mpstore(blanks)
    mpstore(f"{LAB} --counts")
    assert (counts(mpstore), counts(mpstore, "blanks")) == ({"1": 1}, {"B1": 2})


def test_a_quadrant_in_several_lab_runs_has_no_batch(mpstore):
    sheet("site,sample,polymer,batch / A,1,PE,r1 / A,1,PP,r2")
    assert "blank_batch" in mpstore(f"{LAB} --counts")
    assert sql(mpstore, "SELECT count, batch FROM quadrants") == [(2, None)]


def test_ids_that_start_again_on_each_filter(mpstore):
    sheet("site,sample,filter,particle,polymer / A,Q,a,1,PE / A,Q,b,1,PE")
    mpstore(mpstore.advised(f"{LAB} --counts"))
    assert counts(mpstore) == {"Q": 2}


@pytest.mark.parametrize(
    ("header", "cell", "stored"),
    [
        ("Weight_dry_sand_g", "500", (None, 0.5, None)),
        ("Sediment dry mass (kg)", "0.5 kg", (None, 0.5, None)),
        ("Volume (m³)", "2", (None, None, 2000)),
        ("Volume filtered [L]", "2 L", (None, None, 2)),
        ("Fläche (cm²)", "625", (0.0625, None, None)),
    ],
)
def test_measures_in_the_units_that_labs_write(mpstore, header, cell, stored):
    mpstore("import quadrants --set campaign=c", sheet(f"site,core,count,{header} / A,1,5,{cell}"))
    assert sql(mpstore, "SELECT area_m2, dry_mass_kg, volume_l FROM quadrants") == [stored]


def test_a_wet_mass_and_a_concentration_are_not_taken(mpstore):
    sheet("site,core,count,Wet weight (g),MP/kg / A,1,5,500,10")
    assert "Wet" not in mpstore.advised("import quadrants a.csv --set campaign=c")
    assert "concentration" in mpstore.refused(f"{QUADRANTS} --column count=MP/kg")


def test_a_min_score_of_zero_is_remembered(mpstore):
    sheet("site,polymer,score / A,PE,0.9 / A,PP,-0.1")
    assert mpstore.advised(LAB).endswith("--min-score 0.7")
    mpstore(f"{LAB} --min-score 0")
    assert "Nothing changed" in mpstore("import polymers a.csv")
    assert sql(mpstore, "SELECT polymer, score FROM identifications") == [("PE", 0.9), ("PP", 0)]


def test_what_cannot_be_guessed_is_left_to_fill_in(mpstore):
    sheet('site,core,date,count / A,1,01/02/2024,"1,250"')
    assert mpstore.advised("import quadrants a.csv") == (
        "import quadrants a.csv --set campaign=NAME --set area_m2=AREA --dates ORDER --decimal MARK"
    )


def test_other_rows_for_the_same_quadrants_are_not_just_a_correction(mpstore):
    sheet("site,core,size,count / A,1,small,5 / A,1,large,2")
    mpstore(f"{QUADRANTS} --where size=small")
    assert "--repeats add" in mpstore.refused(f"{QUADRANTS} --where size=large")


def test_files_are_read_by_their_content(mpstore):
    book = openpyxl.Workbook()
    for row in (["site", "notes"], ["A", None]):
        book.active.append(row)
    book.save("book.csv")
    mpstore("import sites book.csv", sheet("site\tnotes / B\tx", "text.xls"))
    assert sql(mpstore, "SELECT name FROM sites") == [("A",), ("B",)]


@pytest.mark.parametrize(
    "rows", ['A,"x / B,y', 'A,"x / B,"y"', '"A,"x" / B,y', '"A","x / "B","y"', 'B,y / A,"x']
)
def test_a_quotation_mark_left_open_is_refused(mpstore, rows):
    assert "quotation mark" in mpstore.refused("import sites", sheet(f"site,notes / {rows}"))


def test_stray_quotation_marks_in_a_cell_of_several_lines(mpstore):
    mpstore("import sites", sheet('site,notes / A,"one / a "b" c" / B,"y"'))
    assert sql(mpstore, "SELECT name FROM sites") == [("A",), ("B",)]


def test_python_is_given_a_call_that_works(mpstore):
    frame = pd.DataFrame({"Line": ["N", "S"], "Point": 1, "n": [3, 4], 'l\'été "x"': "dune"})
    given = {"site": "La Paz", "campaign": "c", "area_m2": 1}
    with Store(mpstore.location) as store:
        with pytest.raises(Refusal) as refusal:
            store.import_records("quadrants", frame, values=given, tags={"zone": frame.columns[3]})
        report = eval(str(refusal.value).splitlines()[-1], {"store": store, "frame": frame})
    assert report.receipt.added["quadrant"] == 2
    assert tags(mpstore) == [("zone", "dune")] * 2
    assert sum(counts(mpstore).values()) == 7


SAMPLES = "sample,site,sample type / S1,A,sand / S2,A,sand / S3,A,sand / B1,,blank / B2,,blank"
PARTICLES = "sample,shape,polymer / S1,fibre,PET / S1,film,PE / S2,film,PP / B1,fibre,PET"


@pytest.mark.parametrize(
    ("options", "quadrants", "blanks"),
    [
        ("--unlisted empty", {"S1": 2, "S2": 1, "S3": 0}, {"B1": 1, "B2": 0}),
        ("--unlisted skip", {"S1": 2, "S2": 1}, {"B1": 1}),
        ("--unlisted empty --where shape=film", {"S1": 1, "S2": 1, "S3": 0}, {"B1": 0, "B2": 0}),
        ("--unlisted skip --where polymer=PET", {"S1": 1, "S2": 0}, {"B1": 1}),
        ("--where sample!=S3 --where sample!=B2", {"S1": 2, "S2": 1}, {"B1": 1}),
    ],
)
def test_a_sample_without_particles_is_not_lost(mpstore, options, quadrants, blanks):
    sheet(PARTICLES)
    line = f"{LAB} --counts --join {sheet(SAMPLES, 's.csv')}"
    assert "2 samples of the joined file: S3, B2" in mpstore.refused(line)
    mpstore(f"{line} {options}")
    assert (counts(mpstore), counts(mpstore, "blanks")) == (quadrants, blanks)
    assert "Nothing changed" in mpstore(f"{line} {options}")


def test_a_joined_list_of_sites_adds_no_sample(mpstore):
    sheet("site,sample,polymer / A,1,PE")
    mpstore(f"{LAB} --counts --join {sheet('site,region / A,North / B,South', 's.csv')}")
    assert counts(mpstore) == {"1": 1}


@pytest.mark.parametrize("words", ["No MPs,", "not detected,", ",keine Partikel", "ND,none", ","])
@pytest.mark.parametrize("options", ["", "--set polymer=PE"])
def test_words_for_no_particle_are_no_particle(mpstore, words, options):
    sheet(f"site,sample,shape,polymer / A,1,film,not detected / A,2,{words}")
    mpstore(f"{LAB} --counts --map 'not detected=NO RESULT' {options}")
    assert counts(mpstore) == {"1": 1, "2": 0}


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        ("shape,fibre,5;shape,film,3;shape,foam,1;colour,blue,7;colour,red,2", "Kind!=colour"),
        ("shape,fibre,5;shape,film,3;shape,foam,1;shape,any,9", "Class!=any"),
    ],
)
def test_rows_that_hold_the_same_particles_are_not_added_up(mpstore, rows, condition):
    lines = (f"A,{n},{row}" for n in range(4) for row in rows.split(";"))
    sheet(" / ".join(["site,quadrant,Kind,Class,count", *lines]))
    assert condition in mpstore.refused(QUADRANTS)
    assert condition in mpstore.refused(f"{QUADRANTS} --repeats add")
    mpstore(f"{QUADRANTS} --repeats add --where {condition}")
    assert set(counts(mpstore).values()) == {9}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("count,fraction counted / A,1,9,0.25 / Blank,1,8,0.25", "of its whole filter"),
        ("count,mesh_um / A,1,9,20 / Blank,1,8,20 / Blank,2,0,300", "a batch of its own"),
        ("count,sample type / A,1,9,sand / A,2,8,sand / A,3,1,témoin", "several types"),
        ("count / A,1,9 / A,2,7 / A,Mittelwert,8 / A,SD,1", "line 5"),
    ],
)
def test_rows_that_are_unlike_the_samples_stop_the_import(mpstore, text, cause):
    sheet(f"site,quadrant,{text}")
    assert cause in mpstore.refused(QUADRANTS)


@pytest.mark.parametrize(
    ("columns", "cells", "proposed"),
    [
        ("Sediment ww (g),Tare (g),NaCl (mL),Sand (g dw)", "9,9,9,8", "dry_mass_g=Sand (g dw)"),
        ("Dry mass", "500 g", "dry_mass_g=Dry mass"),
        ("H2O2 (mL)", "20", "area_m2=AREA"),
    ],
)
def test_only_the_samples_own_measure_is_proposed(mpstore, columns, cells, proposed):
    sheet(f"site,quadrant,count,{columns} / A,1,5,{cells}")
    assert proposed in mpstore.refused("import quadrants a.csv --set campaign=c")


def test_columns_of_shapes_are_proposed_with_their_sum_and_keep_their_blanks(mpstore):
    sheet("site,quadrant,Fibres,Films / A,1,5,3 / Blank,B1,1,0")
    proposed = mpstore.refused(QUADRANTS).splitlines()[-2]
    mpstore(proposed.strip().removeprefix("mpstore "))
    assert (counts(mpstore), counts(mpstore, "blanks")) == ({"1": 8}, {"B1": 1})
    assert counts(mpstore, "class_counts") == {"Fibres": 5, "Films": 3}


def test_a_sheet_with_a_removed_quadrants_classes_can_be_taken_over(mpstore):
    header, line = "site,quadrant,shape:film", f"import quadrants {SET}"
    mpstore(line, sheet(f"{header} / A,1,7"), sheet(f"{header} / A,2,3", "b.csv"))
    mpstore("remove quadrant A 2 --with-records")
    both = sheet(f"{header} / A,1,7 / A,2,3", "c.csv")
    mpstore(f"{line} {both} --replaces a.csv --replaces b.csv")
    assert counts(mpstore, "class_counts") == {"film": 7}
    assert len(mpstore.json("list sheets")) == 1

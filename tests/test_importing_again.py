"""A sheet that comes back changed, or after a correction, never counts anything twice."""

from pathlib import Path

import pytest
from commands import Commands


@pytest.fixture
def lab(mpstore, tmp_path):
    """Imports a polymers sheet, whose rows are given between slashes, at two counted quadrants."""
    mpstore("site add A")
    mpstore("campaign add s")
    for label in ("Q1", "Q2"):
        mpstore(f"log quadrant A {label} --campaign s --count 60")

    def sheet(text, name="lab.csv"):
        (tmp_path / name).write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        return f"import polymers {tmp_path / name} --set site=A --set campaign=s"

    return sheet


def identified(mpstore):
    return {
        row["polymer"]: row["identified"] for row in mpstore.json("composition") if row["detected"]
    }


TALLIES = "quadrant,polymer,count / Q1,PE,2 / Q1,PP,1"
PARTICLES = "quadrant,particle,polymer / Q1,p1,PE / Q1,p2,PE / Q1,p3,PP"


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (TALLIES, PARTICLES),
        (PARTICLES, TALLIES),
        (TALLIES, TALLIES.replace("Q1", "Q2")),
        ("polymer,count / PE,2 / PP,1", TALLIES),
        (TALLIES, "polymer,count / PE,2 / PP,1"),
        (PARTICLES, PARTICLES.replace("Q1,p2", "Q2,p2")),
        (PARTICLES, PARTICLES.replace("Q1", "Q2")),
    ],
)
def test_the_same_particles_described_anew_count_once(mpstore, lab, first, then):
    mpstore(lab(first))
    mpstore.invoke(lab(then))
    assert identified(mpstore) == {"PE": 2, "PP": 1}
    mpstore(lab(then), "--sync")
    assert len(mpstore.json("list identifications")) == then.count(" / ")
    assert identified(mpstore) == {"PE": 2, "PP": 1}


def test_a_sheet_of_what_was_logged_is_not_added_unless_it_is_another_run(mpstore, lab):
    mpstore("log polymers A PE=2 PP=1 --campaign s --quadrant Q1")
    for sheet in (TALLIES, PARTICLES):
        assert "--replaces no-sheet" in mpstore.refused(lab(sheet))
    mpstore(lab(TALLIES), "--replaces", "no-sheet")
    assert identified(mpstore) == {"PE": 2, "PP": 1}
    assert "same cells" in mpstore.refused(lab(TALLIES), "--set", "batch=2")
    mpstore(lab(TALLIES), "--set", "batch=2", "--add")
    assert identified(mpstore) == {"PE": 4, "PP": 2}


@pytest.mark.parametrize("sheet", [TALLIES, PARTICLES])
def test_each_quadrant_can_have_a_sheet_of_its_own(mpstore, lab, sheet):
    mpstore(lab(sheet, "first.csv"))
    mpstore(lab(sheet.replace("Q1", "Q2"), "second.csv"))
    assert identified(mpstore) == {"PE": 4, "PP": 2}


@pytest.mark.parametrize("ids", [("Q1,1", "Q1,2"), ("Q1,", "Q1,")])
def test_a_result_fills_the_gap_of_a_particle_not_analysed(mpstore, lab, ids):
    rows = "quadrant,particle,polymer,shape / {},PE,film / {},{},film"
    mpstore(lab(rows.format(*ids, "")))
    mpstore(lab(rows.format(*ids, "PP")))
    assert identified(mpstore) == {"PE": 1, "PP": 1}
    assert len(mpstore.json("list identifications")) == 2


def test_a_merge_keeps_particles_with_the_same_ids_once(mpstore, lab):
    mpstore(lab(PARTICLES))
    mpstore(lab(PARTICLES, "other.csv").replace("site=A", "site=B"), "--add")
    mpstore("site merge B A")
    mpstore(lab(PARTICLES, "other.csv").replace("site=A", "site=B"))
    assert identified(mpstore) == {"PE": 2, "PP": 1}


def test_a_merge_that_cannot_tell_tallies_apart_stops(mpstore, lab):
    mpstore(lab(TALLIES))
    mpstore(lab(TALLIES, "other.csv").replace("site=A", "site=B"), "--add")
    assert "--add" in mpstore.refused("site merge B A")
    mpstore("site merge B A --add")
    mpstore(lab(TALLIES, "other.csv").replace("site=A", "site=B"))
    assert identified(mpstore) == {"PE": 4, "PP": 2}


def test_a_tally_is_not_doubled_after_its_site_is_merged_away(mpstore, lab):
    line = lab("polymer,count / PE,50 / PP,1").replace("site=A", "site=B")
    mpstore(line)
    mpstore("site merge B A")
    assert "Nothing changed" in mpstore(line)
    assert identified(mpstore) == {"PE": 50, "PP": 1}


def test_a_second_lab_run_is_neither_swallowed_nor_taken_for_granted(mpstore, lab):
    mpstore(lab(TALLIES))
    message = mpstore.refused(lab(TALLIES, "second.csv"))
    assert "--replaces lab.csv" in message
    assert "--add" in message
    mpstore(lab(TALLIES, "second.csv"), "--add")
    assert identified(mpstore) == {"PE": 4, "PP": 2}
    mpstore("remove sheet lab.csv --with-records")
    assert identified(mpstore) == {"PE": 2, "PP": 1}


def test_a_deleted_row_goes_only_with_sync_and_undo_keeps_the_memory_true(mpstore, tmp_path):
    field, rows = tmp_path / "field.csv", "site,quadrant,count\nA,Q1,12\nA,Q2,7\n"
    field.write_text(rows + "A,test,999\n")
    mpstore("import quadrants --set area_m2=0.0625 --set campaign=s", field)
    field.write_text(rows)
    for _ in range(2):
        for option in ("", "--update"):
            message = mpstore.refused(f"import quadrants {option}", field)
            assert "test at A in s (count 999): is gone" in message
        assert mpstore("import quadrants --sync", field).startswith("Removed 1 quadrant.")
        assert mpstore.json("abundance")[0]["particles"] == 19
        mpstore("undo")
        assert mpstore.json("abundance")[0]["particles"] == 1_018


def test_a_record_that_two_sheets_hold_stays_while_either_does(mpstore, tmp_path):
    def imported(name, rows, *options):
        (tmp_path / name).write_text("campaign,blank,count\n" + "".join(f"s,{r},1\n" for r in rows))
        mpstore("import blanks", tmp_path / name, *options)
        return [row["blank"] for row in mpstore.json("list blanks")]

    imported("one.csv", "AB")
    assert imported("two.csv", "BC", "--add") == ["A", "B", "C"]
    assert imported("one.csv", "A", "--sync") == ["A", "B", "C"]
    assert imported("two.csv", "C", "--sync") == ["A", "C"]
    assert imported("both.csv", "ACD") == ["A", "C", "D"]
    assert [row["name"] for row in mpstore.json("list sheets")] == ["both.csv"]


def test_a_new_empty_item_column_is_not_none_found_in_old_surveys(mpstore, tmp_path):
    sheet = tmp_path / "surveys.csv"
    sheet.write_text("site,date,G27\nA,2024-01-01,5\n")
    mpstore("import surveys", sheet)
    sheet.write_text("site,date,G27,G96\nA,2024-01-01,5,\nA,2024-02-01,3,1\n")
    for option in ("", "--update"):
        mpstore(f"import surveys {option}", sheet)
        assert [(row["surveys"], row["found"]) for row in mpstore.json("encounter G96")] == [(1, 1)]


@pytest.mark.parametrize("sheet", [TALLIES, PARTICLES])
def test_a_removed_identification_stays_removed(mpstore, lab, sheet):
    mpstore(lab(sheet))
    mpstore("remove identification A PP")
    assert "left out" in mpstore(lab(sheet))
    assert identified(mpstore) == {"PE": 2}


def test_an_old_file_does_not_reverse_corrections(mpstore, tmp_path):
    field = tmp_path / "field.csv"
    field.write_text("site,campaign,quadrant,count\nA,sprng,Q1,12\nA,sprng,Q2,7\nA,sprng,Q33,70\n")
    line = f"import quadrants {field} --set area_m2=0.0625"
    mpstore(line)
    mpstore("edit quadrant A Q33 quadrant=Q3")
    mpstore("remove quadrant A Q2")
    assert "left out again: 1 quadrant" in mpstore(line)
    assert mpstore.json("abundance")[0]["particles"] == 82
    field.write_text(field.read_text().replace("Q2,7", "Q2,9"))
    assert "removed by hand" in mpstore.refused(line)
    mpstore(line, "--update")
    mpstore("campaign edit sprng --name spring")
    assert "Nothing changed" in mpstore(line)
    assert mpstore.json("abundance")[0]["particles"] == 91
    field.write_text("site,campaign,quadrant,count\nB,sprng,Q1,3\n")
    assert 'now called "spring"' in mpstore.refused(line, "--as", "other")


def test_a_survey_whose_date_was_corrected_is_not_doubled(mpstore, tmp_path):
    sheet = tmp_path / "surveys.csv"
    sheet.write_text("site,date,item,count\nA,2024-01-01,G27,5\n")
    mpstore("import surveys", sheet)
    mpstore("edit survey A 2024-01-01 date=2024-01-02")
    mpstore("import surveys", sheet)
    assert [row["date"] for row in mpstore.json("list surveys")] == ["2024-01-02"]


def test_a_label_that_looks_like_another_is_pointed_out(mpstore, lab):
    assert 'looks like "Q1"' in mpstore("log quadrant A Q-01 --campaign s")


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="a.csv"):
        (tmp_path / name).write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        return name

    return write


FIELD = "site,campaign,quadrant,area_m2,count / A,s,Q1,0.25,10 / A,s,Q2,0.25,20 / A,s,Q3,0.25,31"
COUNTED = "site,campaign,quadrant,particle,polymer,shape / A,s,Q1,1,PE,film / A,s,Q1,2,PP,fibre"


def listed(mpstore, kind="quadrants", field="count"):
    return [row[field] for row in mpstore.json(f"list {kind}")]


@pytest.mark.parametrize(("old", "new"), [("Q", "N-"), ("A,s", "Elsewhere,s")])
def test_a_copy_with_other_names_is_not_added_unasked(mpstore, sheet, old, new):
    mpstore("import quadrants", sheet(FIELD))
    message = mpstore.refused("import quadrants --sync", sheet(FIELD.replace(old, new), "b.csv"))
    assert "--replaces a.csv" in message
    mpstore("import quadrants b.csv --sync --replaces a.csv")
    assert listed(mpstore) == [10, 20, 31]


def test_a_set_value_gives_way_to_a_new_column_in_any_unit(mpstore, sheet):
    mpstore("import quadrants --set area_m2=0.25", sheet("site,campaign,quadrant,count / A,s,1,5"))
    mpstore(
        "import quadrants",
        sheet("site,campaign,quadrant,area_cm2 / A,s,1,2500 / A,s,2,625"),
        "--update",
    )
    assert listed(mpstore, field="area_m2") == [0.25, 0.0625]


def test_a_further_batch_inherits_no_set_value(mpstore, sheet):
    mpstore("import quadrants --set date=2024-04-01", sheet(FIELD))
    assert "date=2024-04-01" in mpstore.refused(
        "import quadrants --add", sheet(FIELD.replace(",s,", ",t,"))
    )
    mpstore("import quadrants a.csv --add --set date=")
    assert listed(mpstore, field="date") == ["2024-04-01"] * 3 + [None] * 3


def test_a_sheet_after_a_package_strands_nothing(mpstore, sheet, new_sqlite):
    mpstore("import quadrants", sheet(FIELD))
    mpstore("export out")
    moved = Commands(new_sqlite())
    moved("import package out")
    message = moved.refused("import quadrants --sync", sheet(FIELD.replace("A,s,Q3", "B,s,Q3")))
    assert "--replaces no-sheet" in message
    moved("import quadrants a.csv --sync --replaces no-sheet")
    assert listed(moved, field="site") == ["A", "A", "B"]


def test_the_fields_count_returns_when_the_labs_goes(mpstore, sheet):
    mpstore("import quadrants", sheet(FIELD))
    mpstore("import polymers --counts --update", sheet(COUNTED, "lab.csv"))
    assert listed(mpstore) == [2, 20, 31]
    mpstore("import polymers lab.csv --like no-sheet")
    assert listed(mpstore) == [10, 20, 31]
    mpstore("import polymers lab.csv --counts --update")
    mpstore("remove sheet lab.csv --with-records")
    assert listed(mpstore) == [10, 20, 31]


def test_counts_follow_particles_that_are_corrected_by_hand(mpstore, sheet):
    mpstore("import polymers --counts --set area_m2=0.25", sheet(COUNTED))
    mpstore("remove identification A PE")
    mpstore("edit identification A PP shape=foam")
    mpstore("import polymers", sheet(COUNTED + " / A,s,Q1,3,PS,foam"))
    assert listed(mpstore) == listed(mpstore, "classes") == [2]


def test_a_mended_header_keeps_its_empty_cells_as_none_found(mpstore, sheet):
    text = "site,date,G27,G95 / A,2024-01-01,5,3 / A,2024-04-01,6,"
    mpstore("import surveys", sheet(text))
    mpstore("import surveys --update", sheet(text.replace("G95", "G96")))
    assert [(row["surveys"], row["found"]) for row in mpstore.json("encounter G96")] == [(2, 1)]


def test_a_totals_row_spares_no_deleted_record(mpstore, sheet):
    mpstore("import quadrants --skip-invalid", sheet(f"{FIELD} / ,,,,61"))
    mpstore("import quadrants --sync", sheet(FIELD.replace("A,s,Q3,0.25,31", ",,,,30")))
    assert listed(mpstore) == [10, 20]


def test_a_copy_is_known_though_all_its_records_were_corrected(mpstore, sheet):
    text = "site,date,G27 / A,2024-01-01,5"
    mpstore("import surveys", sheet(text))
    mpstore("edit survey A 2024-01-01 date=2024-02-01")
    mpstore("import surveys", sheet(f"{text} / A,2024-03-01,6", "b.csv"))
    assert listed(mpstore, "surveys", "date") == ["2024-02-01", "2024-03-01"]


def test_hand_corrections_are_shown_before_a_sync_loses_them(mpstore, sheet):
    mpstore("import quadrants", sheet(FIELD))
    mpstore("edit quadrant A Q1 count=11")
    mpstore("remove quadrant A Q2")
    message = mpstore.refused("import quadrants", sheet(FIELD.replace(",s,", ",spring,")))
    assert "corrected to Q1 at A in s (count 11)" in message
    assert "(count 20), already removed by hand" in message


def test_a_doubtful_name_in_a_lab_sheet_does_not_make_it_another_run(mpstore, sheet):
    text = "site,campaign,particle,polymer / North,s,1,PE / North,s,2,PE"
    mpstore("import polymers", sheet(text))
    message = mpstore.refused("import polymers", sheet(f"{text} / Norths,s,3,PP", "b.csv"))
    assert "add --sync." in message
    assert "--add" not in message
    mpstore("import polymers b.csv --sync")
    assert listed(mpstore, "identifications") == [1, 1, 1]


def test_a_larger_run_under_the_same_name_is_not_taken_for_the_first(mpstore, sheet):
    mpstore("import polymers", sheet("site,campaign,polymer / A,s,PE / A,s,PP"))
    sheet("site,campaign,polymer / A,s,PP / A,s,PE / A,s,PE")
    assert "--as NAME" in mpstore.refused("import polymers a.csv --add")
    mpstore("import polymers a.csv --add --as second")
    assert sum(listed(mpstore, "identifications")) == 5


def test_a_new_item_is_not_none_found_in_old_surveys_of_a_long_sheet(mpstore, sheet):
    text = "site,date,item,count / A,2024-01-01,G27,5 / A,2024-02-01,G27,6"
    mpstore("import surveys", sheet(text))
    mpstore("import surveys --sync", sheet(text.replace(",5", ",7") + " / A,2024-03-01,Masks,3"))
    assert [(row["surveys"], row["found"]) for row in mpstore.json("encounter Masks")] == [(1, 1)]


def test_a_file_that_takes_over_is_read_as_its_sheet_was(mpstore, sheet):
    mpstore("campaign add s --area 0.25")
    mpstore("import polymers --counts", sheet(COUNTED))
    mpstore("import polymers", sheet(f"{COUNTED} / A,s,Q1,3,PS,foam", "b.csv"))
    assert listed(mpstore) == [3]


def test_options_that_no_longer_fit_give_way(mpstore, sheet):
    text = "site,campaign,quadrant,area_m2,total / Napoléon,s,Q1,1,10"
    Path("a.csv").write_text(text.replace(" / ", "\n"), encoding="cp1252")
    mpstore("import quadrants a.csv --column count=total --encoding cp1252")
    assert "Nothing changed" in mpstore("import quadrants a.csv")
    assert "Nothing changed" in mpstore("import quadrants", sheet(text.replace("total", "count")))


def test_a_copy_without_a_column_stops_but_the_labs_counts_do_not(mpstore, sheet):
    mpstore("import quadrants", sheet("site,campaign,quadrant,area_m2,notes / A,s,Q1,0.25,wet"))
    copy = sheet("site,campaign,quadrant,area_m2 / A,s,Q1,0.25", "b.csv")
    assert "not their notes" in mpstore.refused("import quadrants", copy)
    mpstore("import quadrants", sheet("site,campaign,quadrant,count / A,s,Q1,4", "lab.csv"))
    assert (listed(mpstore), listed(mpstore, field="notes")) == ([4], ["wet"])


def test_a_site_that_another_sheet_made_again_is_used(mpstore, sheet):
    text = "site,date,G27 / A,2024-03-01,1"
    mpstore("import surveys", sheet(text))
    mpstore("site remove A --with-records")
    mpstore("import surveys", sheet("site,date,G27 / A,2024-03-09,3", "b.csv"))
    mpstore("import surveys", sheet(f"{text} / A,2024-03-20,4"))
    assert listed(mpstore, "surveys", "date") == ["2024-03-09", "2024-03-20"]


def test_a_logged_tally_that_is_typed_into_a_known_sheet_is_not_doubled(mpstore, lab):
    mpstore(lab(TALLIES))
    mpstore("log polymers A PS=4 --campaign s --quadrant Q1")
    assert "--replaces no-sheet" in mpstore.refused(lab(f"{TALLIES} / Q1,PS,4"))
    mpstore(lab(f"{TALLIES} / Q1,PS,4"), "--replaces", "no-sheet")
    assert identified(mpstore) == {"PE": 2, "PP": 1, "PS": 4}


def test_a_relabelled_quadrant_that_must_stay_loses_its_corrected_count(mpstore, sheet):
    mpstore("import quadrants", sheet(FIELD))
    mpstore("import polymers", sheet(COUNTED, "lab.csv"))
    mpstore("edit quadrant A Q1 count=11")
    relabelled = sheet(FIELD.replace("Q1,0.25,10", "Q4,0.25,11"))
    assert "New: Q4 at A in s" in mpstore.refused("import quadrants", relabelled)
    mpstore("import quadrants --sync a.csv")
    assert listed(mpstore) == [None, 20, 31, 11]


def test_a_grown_copy_of_lab_rows_that_were_moved_by_hand_stops(mpstore, lab):
    mpstore(lab(TALLIES))
    mpstore("site add B")
    mpstore("edit quadrant A Q1 site=B")
    grown = lab(f"{TALLIES} / Q1,PS,1", "copy.csv")
    assert "--replaces lab.csv" in mpstore.refused(grown)
    mpstore(grown, "--replaces", "lab.csv")
    assert listed(mpstore, "identifications", "site") == ["B"] * 3


def test_a_survey_that_stays_loses_the_items_that_only_its_other_sheet_had(mpstore, sheet):
    other = "A,2024-03-02,1,2"
    mpstore("import surveys", sheet(f"site,date,G27,G96 / A,2024-03-01,1,40 / {other}"))
    mpstore("import surveys --add --update", sheet("site,date,G27,G30 / A,2024-03-01,5,0", "b.csv"))
    mpstore("import surveys --sync", sheet(f"site,date,G27,G96 / {other}"))
    found = {
        row["target"]: (row["surveys"], row["found"]) for row in mpstore.json("encounter G27 G96")
    }
    assert found == {"G27": (2, 2), "G96": (1, 1)}


def test_where_some_ids_start_again_no_row_is_a_stored_particle(mpstore, sheet):
    header = "site,campaign,particle,polymer"
    mpstore("import polymers", sheet(f"{header} / A,s,1,PP / A,s,2,PE / B,s,3,PE"))
    mpstore("import polymers --add", sheet(f"{header} / A,s,2,PE / B,s,3,PS", "b.csv"))
    assert sum(listed(mpstore, "identifications")) == 5


def test_a_renamed_second_run_with_ids_is_never_doubled(mpstore, sheet):
    header = "site,campaign,particle,polymer"
    mpstore("import polymers", sheet(f"{header} / A,s,1,PP / A,s,2,PE"))
    second = f"{header} / A,s,1,PET / A,s,2,PET"
    mpstore("import polymers --add", sheet(second, "b.csv"))
    assert "--replaces b.csv" in mpstore.refused("import polymers --add", sheet(second, "c.csv"))
    assert 'takes over from the sheet "b.csv"' in mpstore("import polymers c.csv")
    assert sum(listed(mpstore, "identifications")) == 4


@pytest.mark.parametrize("correction", ["remove identification A PE", "edit identification A PE"])
def test_a_count_that_followed_a_corrected_particle_keeps_no_quadrant(mpstore, sheet, correction):
    mpstore("import polymers --counts --set area_m2=0.25", sheet(f"{COUNTED} / A,s,Q2,3,PS,"))
    mpstore(correction, *(["quadrant=Q2"] if correction.startswith("edit") else []))
    assert listed(mpstore)[0] == 1
    mpstore("remove sheet a.csv --with-records")
    assert listed(mpstore) == []


def test_a_named_quadrant_stays_for_what_it_was_given_by_hand(mpstore, sheet):
    mpstore("import polymers", sheet(f"{COUNTED} / A,s,Q2,3,PS,"))
    mpstore("edit quadrant A Q1 notes=wet")
    mpstore("site add B")
    mpstore("log quadrant B Q2 --campaign s --count 9 --area 1")
    mpstore("import polymers", sheet("site,campaign,quadrant,particle,polymer / B,s,Q2,4,PP", "b"))
    mpstore("site merge B A")
    for name in ("a.csv", "b"):
        mpstore(f"remove sheet {name} --with-records")
    assert (listed(mpstore), listed(mpstore, field="notes")) == ([None, 9], ["wet", None])


def test_a_merged_particle_keeps_the_result_that_its_twin_lacked(mpstore, sheet):
    header = "site,campaign,particle,polymer"
    mpstore("import polymers", sheet(f"{header} / A,s,1, / B,s,1,PE"))
    mpstore("site merge B A")
    assert listed(mpstore, "identifications", "polymer") == ["PE"]


def test_of_the_sheets_that_still_hold_a_record_the_first_gives_its_value(mpstore, sheet):
    def imported(name, rows, options=""):
        mpstore(f"import blanks {options}", sheet(f"campaign,blank,count / {rows}", name))

    for number, name in enumerate("abc", 1):
        imported(name, f"s,B,{number} / s,{name}{name},0", "--add --update")
    imported("a", "s,B,1 / s,aa,7", "--update")
    imported("c", "s,cc,0", "--sync")
    assert {row["blank"]: row["count"] for row in mpstore.json("list blanks")}["B"] == 1


def test_an_alias_stays_out_with_its_row_though_the_site_is_added_again(mpstore, sheet):
    mpstore("import sites", sheet("site,alias / A,Old"))
    mpstore("site remove A")
    mpstore("site add A")
    assert "left out again: 1 alias" in mpstore("import sites a.csv")
    mpstore("site add Old")


def test_an_alias_that_one_sheet_moved_does_not_stop_another(mpstore, sheet):
    mpstore("import sites", sheet("site,alias / A,Old / B,"))
    mpstore("import sites --add", sheet("site,alias / A,Old / C,", "b.csv"))
    mpstore("import sites --update", sheet("site,alias / A, / B,Old"))
    assert "Nothing changed" in mpstore("import sites b.csv")
    assert 'names the site "B"' in mpstore.refused("site add Old")


def test_a_row_that_meets_a_record_logged_again_is_remembered_once(mpstore, sheet):
    mpstore("import blanks", sheet("campaign,blank,count / s,B1,1"))
    mpstore("remove blank B1")
    mpstore("log blank B1 2 --campaign s")
    mpstore("import blanks", sheet("campaign,blank,count / s,B1,2"))
    assert "change" not in mpstore("import blanks a.csv").removeprefix("Nothing changed")


@pytest.mark.parametrize("name", ["a.csv", "joined.csv"])
def test_rows_without_ids_that_join_a_sheet_with_ids_are_not_doubled(mpstore, sheet, name):
    header = "site,campaign,particle,polymer"
    mpstore("import polymers", sheet(f"{header} / A,s,1,PP"))
    mpstore("import polymers --add", sheet(f"{header} / A,s,,PE", "b.csv"))
    joined = sheet(f"{header} / A,s,1,PP / A,s,,PE", name)
    assert "--replaces b.csv" in mpstore.refused("import polymers", joined)
    mpstore("import polymers --replaces b.csv", joined)
    assert listed(mpstore, "identifications") == [1, 1]


def test_a_rejected_row_spares_only_its_own_alias(mpstore, sheet):
    header = "site,alias,latitude,longitude"
    mpstore("import sites", sheet(f"{header} / A,First,, / B,,, / C,Third,,"))
    spoilt = sheet(f"{header} / A,Second,, / B,,95,1 / C,Third,95,1")
    assert "empty for First" in mpstore.refused("import sites --skip-invalid", spoilt)
    mpstore("import sites --skip-invalid --update", spoilt)
    mpstore("site add First")
    assert 'names the site "C"' in mpstore.refused("site add Third")


def test_a_shape_follows_its_rows_though_the_total_was_corrected(mpstore, sheet):
    mpstore("import polymers --counts --set area_m2=0.25", sheet(COUNTED))
    mpstore("edit quadrant A Q1 count=30")
    mpstore("remove identification A PE")
    assert (listed(mpstore), listed(mpstore, "classes", "name")) == ([30], ["fibre"])


@pytest.mark.parametrize("kind", ["shape", "colour", "size"])
def test_a_grown_sheet_with_counts_by_class_takes_over_under_a_new_name(mpstore, tmp_path, kind):
    rows = f"site,campaign,quadrant,area_m2,count,{kind}:one\nA,s,Q1,1,5,3\n"
    (first := tmp_path / "a.csv").write_text(rows)
    (grown := tmp_path / "b.csv").write_text(rows + "A,s,Q2,1,7,2\n")
    mpstore(f"import quadrants {first}")
    assert 'takes over from the sheet "a.csv"' in mpstore(f"import quadrants {grown}")
    assert [row["count"] for row in mpstore.json("list classes")] == [3, 2]


def test_a_survey_without_a_label_is_the_same_one_with_a_longer_list(mpstore, tmp_path):
    (first := tmp_path / "a.csv").write_text("location_code,date,G27\nA,2020-04-01,5\n")
    (longer := tmp_path / "b.csv").write_text("location_code,date,G27,G96\nA,2020-04-01,5,0\n")
    mpstore(f"import surveys {first}")
    assert "looked for with G96" in mpstore.refused(f"import surveys {longer} --add")
    mpstore(f"import surveys {longer} --add --update")
    assert len(mpstore.json("list surveys")) == 1

"""A sheet that comes back changed, or after a correction, never counts anything twice."""

import pytest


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
def test_the_same_particles_described_anew_need_update(mpstore, lab, first, then):
    mpstore(lab(first))
    assert "--update" in mpstore.refused(lab(then))
    mpstore(lab(then), "--update")
    assert identified(mpstore) == {"PE": 2, "PP": 1}


def test_a_sheet_of_what_was_logged_is_not_added_unless_it_is_another_run(mpstore, lab):
    mpstore("log polymers A PE=2 PP=1 --campaign s --quadrant Q1")
    assert "Nothing changed" in mpstore(lab(TALLIES))
    assert "batch" in mpstore.refused(lab(PARTICLES))
    mpstore(lab(TALLIES), "--set", "batch=2")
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


@pytest.mark.parametrize("sheet", [TALLIES, PARTICLES])
def test_a_merge_keeps_a_sheet_imported_under_both_names_once(mpstore, lab, sheet):
    mpstore(lab(sheet))
    mpstore(lab(sheet).replace("site=A", "site=B"))
    mpstore("site merge B A")
    assert identified(mpstore) == {"PE": 2, "PP": 1}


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
    assert "change 3 removed it" in mpstore(line)
    assert mpstore.json("abundance")[0]["particles"] == 82
    field.write_text(field.read_text().replace("Q2,7", "Q2,9"))
    mpstore(line)
    assert mpstore.json("abundance")[0]["particles"] == 91
    mpstore("campaign edit sprng --name spring")
    assert 'now called "spring"' in mpstore.refused(line)


def test_a_survey_whose_date_was_corrected_is_not_doubled(mpstore, tmp_path):
    sheet = tmp_path / "surveys.csv"
    sheet.write_text("site,date,item,count\nA,2024-01-01,G27,5\n")
    mpstore("import surveys", sheet)
    mpstore("edit survey A 2024-01-01 date=2024-01-02")
    mpstore("import surveys", sheet)
    assert [row["date"] for row in mpstore.json("list surveys")] == ["2024-01-02"]


def test_a_label_that_looks_like_another_is_pointed_out(mpstore, lab):
    assert 'looks like "Q1"' in mpstore("log quadrant A Q-01 --campaign s")

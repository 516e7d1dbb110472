"""Published and independently computed results, from real files, through the commands."""

import csv
import json
from decimal import Decimal

import pytest


@pytest.fixture
def values(shared):
    return json.loads((shared / "reference/values.json").read_text(encoding="utf-8"))


def ends(row, name):
    return [row[f"{name}_low"], row[name], row[f"{name}_high"]]


def test_amphion_raw_and_corrected_for_blanks(mpstore, shared):
    mpstore(
        "import quadrants --column site=Plage --column quadrant=Echantillon --column count=added"
        " --set campaign=plastock --set area_m2=0.01",
        shared / "data/plastock/micro_results.csv",
    )
    (row,) = mpstore.json("abundance Amphion")
    assert ends(row, "per_m2") == pytest.approx([9115, 12670, 18456], rel=0.005)
    for n, count in enumerate([21, 50, 14]):
        mpstore(f"log blank B{n} {count} --campaign plastock")
    (row,) = mpstore.json("abundance Amphion")
    assert ends(row, "corrected_per_m2") == pytest.approx([4100, 9470, 15490], rel=0.02)


@pytest.fixture
def geneva(mpstore, shared):
    mpstore("import tallies --set target=fhp", shared / "reference/lake-geneva-fhp-tallies.csv")
    return mpstore


def by_place(mpstore, line, *keys):
    return {
        (row.get("site") or row["region"].rpartition("/")[2], *(row[key] for key in keys)): row
        for by in ("site", "region")
        for row in mpstore.json(f"{line} --by {by}")
    }


def test_the_papers_chances_and_bayes_factors(geneva, values):
    for prior in ("pooled", "scaled", "uniform", "beta:43,68"):
        rows = by_place(geneva, f"encounter fhp --prior {prior}")
        for case in values["encounter"]:
            row = rows[case["place"],]
            assert (row["found"], row["surveys"]) == (case["found"], case["surveys"])
            assert ends(row, "chance") == pytest.approx(case["low_mean_high"][prior], rel=1e-5)
    rows = by_place(geneva, "priors fhp --prior beta:43,68", "prior")
    for case in values["encounter"]:
        for prior, factor in case["bayes_factor_scaled_over"].items():
            assert round(rows[case["place"], prior]["bayes_factor"], 3) == factor


def test_the_papers_replicated_total(geneva, values):
    (row,) = (row for row in geneva.json("priors fhp") if row["prior"] == "scaled")
    fresh, by_site = values["replicated_total"].values()
    assert row["replicated_mean"] == pytest.approx(by_site["mean"], rel=1e-5)
    assert row["replicated_variance"] == pytest.approx(by_site["variance"], rel=1e-5)
    assert row["replicated_variance_fresh_chance"] == pytest.approx(fresh["variance"], rel=1e-5)


def test_the_basins_and_an_outside_beach(geneva, tmp_path):
    outside = tmp_path / "outside.csv"
    outside.write_text("site,target,surveys,found,until\nPort-Saint-Louis,fhp,14,9,2021-11-01\n")
    geneva("import tallies", outside)
    rows = by_place(geneva, "encounter fhp --prior scaled --pool 'Lac Léman'")
    expected = {"Haut lac": 0.38, "Grand lac": 0.52, "Petit lac": 0.31, "Port-Saint-Louis": 0.50}
    assert {place: round(rows[place,]["chance"], 2) for place in expected} == expected
    own, named = (
        geneva.json(f"encounter fhp --site vidy {pool}") for pool in ("", "--pool lacleman")
    )
    assert own == named


def test_all_of_litters_rows_to_their_printed_digits(mpstore, shared):
    mpstore("import surveys", shared / "data/litter-nl/beach-litter-nl-2012-2017.csv")
    mpstore("import groups", shared / "data/litter-nl/types-ospar-materials.csv")
    with open(shared / "reference/litteR-results-nl.csv", encoding="utf-8") as file:
        printed = list(csv.DictReader(file))
    targets = {row["type/group_name"] for row in printed}
    rows = {(row["site"], row["target"]): row for row in mpstore.json("trend", *targets)}
    names = {"%TC": "percent_of_total", "n": "surveys", "slope": "slope_per_year"}
    assert len(printed) == 76
    for expected in printed:
        row = rows[expected["location_code"], expected["type/group_name"]]
        for column in ("%TC", "mean", "median", "cv", "rmad", "n", "slope", "p_value"):
            value, text = row[names.get(column, column)], expected[column]
            if text == "NA":
                assert value is None
            else:
                half_a_digit = 0.5000001 * 10.0 ** Decimal(text).as_tuple().exponent
                assert value == pytest.approx(float(text), abs=half_a_digit), (expected, column)

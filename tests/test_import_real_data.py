"""Every public table goes in rightly, by pandas' own totals, or is refused with the way forward."""

from pathlib import Path

import pandas as pd
import pytest
from commands import Commands

from mpstore.records.names import name_key

SUB_ITEMS = "610 620 211 212 341 342 1171 1172 461 462 471 472 321 322 331 332 981 982 481 931"


@pytest.fixture
def mpstore(new_sqlite, shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").symlink_to(shared / "data")
    return Commands(new_sqlite())


@pytest.fixture
def sql(mpstore):
    return lambda query: pd.read_sql(query, f"sqlite:///{mpstore.location}")


@pytest.fixture
def totals(sql):
    """Surveys, and items counted once."""
    query = "SELECT sum(count) FROM survey_counts JOIN items ON item_id = items.id WHERE in_total"
    return lambda: (len(sql("SELECT id FROM surveys")), sql(query).iat[0, 0])


def test_plastock_cores(mpstore, sql):
    mpstore(
        "import quadrants data/plastock/micro_results.csv --column site=Plage --column "
        "quadrant=Echantillon --column count=added --set campaign=plastock --set area_m2=0.01"
    )
    (amphion,) = mpstore.json("abundance Amphion")
    found = [amphion[key] for key in ("per_m2", "per_m2_low", "per_m2_high")]
    assert found == pytest.approx([12_670, 9_115, 18_456], rel=0.005)
    cores = "import quadrants data/plastock/pstock_beaches_current.csv --set campaign=plastock"
    assert "--set area_m2" in mpstore.refused(cores)
    # One of its rows has the beach as "Savonière".
    assert "not: GE_Sav_1 at Savonnière" in mpstore.refused(cores + " --set area_m2=0.01")
    assert '"Savonière" looks like "Savonnière"' in mpstore(cores + " --set area_m2=0.01 --add")
    assert sql("SELECT count(count), sum(count) FROM quadrants").values.tolist() == [[217, 39_089]]


def test_sites_with_x_and_y(mpstore, sql):
    command = "import sites data/plastock/asl_beaches.csv"
    assert "--column latitude=x" in mpstore.refused(command)
    mpstore(command + " --column latitude=x --column longitude=y")
    assert sql("SELECT latitude FROM sites").latitude.between(46, 47).sum() == 25


def test_ospar(mpstore, sql, totals):
    files = [f"data/ospar/ospar_survey100m_data_{year}.csv" for year in (2018, 2019, 2020)]
    mpstore("import surveys", *files)
    raw = pd.concat(map(pd.read_csv, files))
    left_out = f"{SUB_ITEMS} 108 109 110 111 998 999".split()
    columns = [c for c in raw if "[" in c and c.split("[")[1][:-1] not in left_out]
    assert totals() == (1_287, raw[columns].sum().sum())
    surveys = sql("SELECT name, date, length_m FROM surveys JOIN sites ON site_id = sites.id")
    days = pd.to_datetime(raw["Survey date"], format="%d/%m/%Y").astype(str)
    assert set(zip(surveys.name, surveys.date, strict=True)) == set(
        zip(raw["Beach ID"], days, strict=True)
    )
    assert surveys.length_m.fillna(0).value_counts().to_dict() == {100: 1_256, 0: 31}
    assert surveys.name.nunique() == 159
    # These have 73.90, 77.20 or 367 seconds, or two sets of decimals.
    unplaced = sql("SELECT name FROM sites WHERE latitude IS NULL").name
    assert set(unplaced) == {"GRL005", "GRL017", "IM001", "IS007", "PT014"}
    assert "Nothing changed" in mpstore("import surveys", files[1])


def test_litter_nl(mpstore, shared):
    mpstore("import surveys data/litter-nl/beach-litter-nl-2012-2017.csv")
    mpstore("import groups data/litter-nl/types-ospar-materials.csv")

    means = {
        (row["site"], row["target"]): row["mean"] for row in mpstore.json("trend TC PLASTIC 32")
    }
    published = pd.read_csv(shared / "reference/litteR-results-nl.csv")
    for name in ("TC", "PLASTIC"):
        for row in published[published["type/group_name"] == name].itertuples():
            assert means[row.location_code, name] == pytest.approx(row.mean, rel=1e-3)
    by_name = mpstore.json("trend", "Plastic: String [32]")
    assert [row["mean"] for row in by_name] == [means[f"NL00{n}", "32"] for n in (1, 2, 3, 4)]
    # The other type file leaves one item out of TC.
    command = "import groups data/litter-nl/types-ospar-sup-fish-other.csv"
    before = mpstore.json("trend TC")
    summary = mpstore(command)
    assert "SUP, FISH, OTHER" in summary
    assert "TC stays as it was stored" in summary
    assert mpstore.json("trend TC") == before
    assert "Updated 1 group" in mpstore(command + " --update")


def test_plastock_surveys(mpstore, totals):
    mpstore("import surveys data/plastock/macro_data_linearm.csv")
    assert totals() == (98, 27_493)
    assert not any(row["surveys"] for row in mpstore.json("encounter fhp"))


def test_the_sheet_as_it_was_typed(mpstore, totals):
    for options in ("", "--dates dmy --skip-invalid"):
        message = mpstore.refused(f"import surveys data/plastock/macro_current.csv {options}")
        assert "5/14/2022: lines 172, 353" in message
        assert "11/6/2022: lines 1418, 1912" in message
    raw = pd.read_csv("data/plastock/macro_current.csv", dtype=str)
    raw["Date"] = raw.Date.str.replace(r"(\d+)/(\d+)/(\d+)", r"\3-\1-\2", regex=True)
    raw.to_csv("mended.csv", index=False)
    message = mpstore.refused("import surveys mended.csv")
    assert "--column survey=" in message
    assert "--repeats add" in message
    assert "--column area_m2=" in message
    mpstore("import surveys mended.csv --column survey=Position --repeats add --column area_m2=")
    assert totals() == (len(raw.groupby(["Plage", "Date", "Position"])), 28_107)


def test_marine_litterwatch(mpstore, totals):
    summary = mpstore("import surveys data/marine-litterwatch/mlw-data.csv --skip-invalid")
    raw, rejected = map(
        pd.read_csv, ("data/marine-litterwatch/mlw-data.csv", "mlw-data.rejected.csv")
    )
    assert rejected.mpstore_problem.notna().all()
    kept = raw.drop(index=rejected.mpstore_line - 2)
    record = kept.filter(regex=r"^G\d|EventDate|EventType|BeachLength").fillna(0)
    stored = record.copy().assign(beach=kept.BeachName.map(name_key)).drop_duplicates()
    assert totals() == (len(stored), stored.filter(regex=r"^G\d").sum().sum())
    assert len(stored) >= 3_400
    assert f"counted once: {len(kept) - len(stored)} surveys" in summary
    assert "162 items" in mpstore("import items data/marine-litterwatch/mlw-meta.csv")


def test_lake_geneva_and_the_reference_beach(mpstore, totals):
    mpstore("import sites data/lake-geneva/sites.csv")
    mpstore("import surveys data/lake-geneva/surveys.csv")
    assert totals() == (243, 77_729)

    def others():
        return [
            row for row in mpstore.json("encounter G27 G96 total") if "Napol" not in row["site"]
        ]

    before = others()
    command = "import surveys data/lake-geneva/Plage_Napoléon.xlsx"
    assert "--set target=fhp" in mpstore.refused(command)
    mpstore(command + " --set target=fhp")
    (beach,) = [row for row in mpstore.json("encounter fhp") if "Napol" in row["site"]]
    assert (beach["found"], beach["surveys"]) == (9, 14)
    assert others() == before


def test_open_specy(mpstore, sql):
    command = (
        "import polymers data/particles/open-specy-matches.csv --set site=Bay --set campaign=c"
    )
    assert "under 0.7 in 558 of 932 rows" in mpstore.refused(command)
    mpstore(command + " --min-score 0.7")
    raw = pd.read_csv("data/particles/open-specy-matches.csv")
    stored = sql("SELECT polymer FROM identifications").polymer.value_counts()
    assert (stored.sum(), stored["NO_RESULT"]) == (len(raw), (raw.match_val < 0.7).sum())
    assert stored["PE"] == len(raw.query("match_val >= 0.7 and material_class == 'poly(ethylene)'"))


def test_plastic_pirates(mpstore, sql):
    command = "import polymers data/particles/plastic-pirates.csv --set campaign=c"
    assert "FTIR_Polymer_standardised" in mpstore.refused(command)
    command += " --column site=DatasetID --column polymer=FTIR_Polymer_standardised"
    assert "--min-score 70" in mpstore.refused(command)
    command += " --min-score 0"
    assert '"polopropylene": 14 rows' in mpstore.refused(command)
    names = (
        "undefined plastic=OTHER",
        "unidentified plastic / non-plastic=NO_RESULT",
        "polychlorinated polymer=PVC",
        "polopropylene=PP",
        "natural rubber=NPP",
    )
    mpstore(command, *(f"--map={name}" for name in names))
    stored = sql("SELECT polymer FROM identifications").polymer.value_counts()
    assert (stored.sum(), stored["PE"], stored["PP"]) == (2_696, 476, 127 + 14)
    assert "Nothing changed" in mpstore(command)


def test_a_beach_renamed_in_the_file_is_not_stored_twice(mpstore, totals):
    text = Path("data/lake-geneva/surveys.csv").read_text(encoding="utf-8")
    Path("surveys.csv").write_text(text, encoding="utf-8")
    mpstore("import surveys surveys.csv")
    Path("surveys.csv").write_text(text.replace("quai-maria-belgia", "Vevey"), encoding="utf-8")
    assert "--sync" in mpstore.refused("import surveys surveys.csv --update")
    mpstore("import surveys surveys.csv --sync")
    assert totals() == (243, 77_729)
    sites = {row["site"] for row in mpstore.json("site list")}
    assert "Vevey" in sites
    assert "quai-maria-belgia" not in sites


def test_marine_litterwatch_in_two_files_is_the_whole(mpstore, new_sqlite):
    def split(rows):
        rows[::2].to_csv("one.csv", index=False)
        rows[1::2].to_csv("two.csv", index=False)
        return Commands(new_sqlite())

    def surveys(commands):
        """Without their labels, which are given in order of arrival."""
        query = "SELECT site, date, event, length_m, item, count FROM survey_items"
        found = pd.read_sql(query, f"sqlite:///{commands.location}")
        found["site"] = found.site.map({name: name_key(name) for name in found.site.unique()})
        return found.value_counts(dropna=False).sort_index()

    file = "data/marine-litterwatch/mlw-data.csv"
    mpstore("import surveys --skip-invalid", file)
    whole = surveys(mpstore)
    rows = pd.read_csv(file, dtype=str, keep_default_na=False)
    together = split(rows)
    together("import surveys one.csv two.csv --skip-invalid")
    assert surveys(together).equals(whole)
    # One file cannot know that the next gives its beach's name to another beach.
    in_turn = split(rows.drop(index=pd.read_csv("mlw-data.rejected.csv").mpstore_line - 2))
    in_turn("import surveys one.csv")
    assert "--add" in in_turn.refused("import surveys two.csv")
    in_turn("import surveys two.csv --add")
    assert surveys(in_turn).equals(whole)


def test_xialiao_by_the_commands_that_are_advised(mpstore, sql):
    counts, shapes = (
        f"data/taiwan/Xialiao Beach {what} count.csv" for what in ("particle", "shape")
    )
    mpstore(mpstore.advised("import quadrants --set area_m2=0.25 --tag zone=Beach_Zone", counts))
    mpstore(mpstore.advised("import quadrants", shapes))
    raw = pd.read_csv(counts).query("Size_class == 'microplastics'")
    stored = pd.DataFrame(mpstore.json("list quadrants"))
    assert (len(stored), stored["count"].sum(), stored.campaign.nunique()) == (483, 72_338, 8)
    assert stored.dry_mass_kg.sum() == pytest.approx(raw.Weight_dry_sand_g.sum() / 1000)
    assert (stored.date == stored.campaign).all()
    zones = sql(
        "SELECT value, sum(count) FROM tags JOIN quadrants q ON quadrant_id = q.id GROUP BY 1"
    )
    assert dict(zones.values) == raw.groupby("Beach_Zone").Particle_count.sum().to_dict()
    assert sql("SELECT count(*), sum(count) FROM class_counts").values.tolist() == [
        [483 * 9, 72_338]
    ]
    for file in (counts, shapes):
        assert "Nothing changed" in mpstore("import quadrants", file)


JARS = "data/blanks-by-batch/plankton_jars.csv --counts --set campaign=c"
JAR_SAMPLES = (
    f"import polymers {JARS} --column quadrant=ID --column polymer=raman.ID --set volume_l=1 "
    "--map Rayon=NPP --map 'Plastic Dye=NO_RESULT' --map 'Plastics Dye=NO_RESULT'"
)


@pytest.mark.parametrize(
    ("lines", "particles"),
    [
        ([JAR_SAMPLES], 80),
        # Three fibres were measured, and dropped before they got a number.
        ([f"{JAR_SAMPLES} --where particle.number!="], 77),
        (
            [
                f"import blanks {JARS} --column blank=ID --where sample.type=Blanks",
                f"{JAR_SAMPLES} --where sample.type!=Blanks --column batch=blank.match",
            ],
            80,
        ),
    ],
)
def test_blanks_by_batch(mpstore, lines, particles):
    for line in lines:
        mpstore(line)
    samples, blanks = (pd.DataFrame(mpstore.json(f"list {k}")) for k in ("quadrants", "blanks"))
    assert (len(samples), (samples["count"] == 0).sum()) == (15, 4)
    assert samples["count"].sum() == particles
    assert set(zip(samples.site, samples.batch, strict=True)) == {
        ("Elliot Bay", "5"),
        ("Coles Bay", "5"),
        ("Victoria Harbour", "6"),
    }
    assert blanks.groupby("batch")["count"].agg(sorted).to_dict() == {
        "5": [0, 0, 1],
        "6": [1, 1, 9],
    }
    for line in lines:
        assert "Nothing changed" in mpstore(line)


def test_plastock_shapes_and_positions(mpstore, sql):
    file = "data/plastock/micro_results.csv"
    mpstore(
        f"import quadrants {file} --column count=added --set campaign=plastock --set area_m2=0.01 "
        "--tag position=position --column shape:fibre=fibres --column shape:fragment=fdure+souple"
    )
    assert mpstore.advised(f"import quadrants {file} --as new").endswith(
        "--column count=added --column shape:fibres=fibres --column shape:fdure=fdure "
        "--column shape:souple=souple --set campaign=NAME --set area_m2=AREA --as new"
    )
    raw = pd.read_csv(file)
    shapes = sql("SELECT label, sum(count) FROM class_counts GROUP BY 1")
    assert dict(shapes.values) == {"fibre": raw.fibres.sum(), "fragment": raw.fragments.sum()}
    positions = sql("SELECT value, count(*) FROM tags GROUP BY 1")
    assert dict(positions.values) == raw.position.astype(str).value_counts().to_dict()


def test_an_xls_workbook_under_the_wrong_name_with_its_sheets_joined(mpstore, sql):
    mpstore("import surveys data/agencies/emodnet.xlsx --sheet Litter --join Surveys --repeats add")
    assert len(sql("SELECT id FROM surveys")) == 24
    assert sql("SELECT sum(count) FROM survey_counts").iat[0, 0] == 49_366

"""The main loop: log a result, see the posterior, get the next step."""

import numpy as np
import pytest
from commands import Commands
from scipy import stats
from snapshots import tables

SPRING = "--campaign spring"


def add_beach(mpstore):
    mpstore('site add "Playa Norte" --region Mexico/Sinaloa --lat 23.21 --lon -106.42')
    mpstore("campaign add spring --area 0.0625 --expect 200 --budget-quadrants 12")
    return mpstore


@pytest.fixture
def beach(mpstore):
    return add_beach(mpstore)


def log_counts(mpstore, counts, site="playa-norte", campaign=SPRING):
    for n, count in enumerate(counts, 1):
        mpstore(f"log quadrant {site} Q{n} {campaign} --count {count}")


def test_a_quadrant_not_yet_counted_is_not_a_zero(beach):
    assert "no estimate" in beach(f"log quadrant playa-norte Q1 {SPRING}")
    assert beach.json("abundance") == []
    beach(f"log quadrant playa-norte Q2 {SPRING}")
    answer = beach(f"log count playa-norte q1 23 {SPRING}")
    assert "per m²" in answer
    assert "Count the 1 quadrant" in answer
    (row,) = beach.json("abundance --model poisson")
    assert (row["quadrants"], row["area_m2"], row["particles"]) == (1, 0.0625, 23)
    expected = stats.gamma(23.5, scale=1 / 0.0625).ppf([0.05, 0.5, 0.95])
    assert [row["per_m2_low"], row["per_m2"], row["per_m2_high"]] == pytest.approx(expected)


def test_only_zeros_give_an_upper_limit(beach):
    log_counts(beach, [0] * 5)
    assert "none found, below 8.81" in beach("abundance")


def log_two_quadrants(location):
    mpstore = add_beach(Commands(location))
    mpstore(f"log quadrant playa-norte Q1 {SPRING} --count 23 --date 2026-03-01")
    mpstore(f"log quadrant playa-norte Q2 {SPRING} --date 2026-03-15")


@pytest.mark.filled(by=log_two_quadrants)
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("log count playa-norte Q2 -3", "cannot be negative"),
        ("log count playa-norte Q2 2.5", "whole number"),
        ("log count playa-norte Q2 1.000", "thousands mark"),
        ("log count playa-norte Q2 nan", "not a number"),
        ("log count playa-norte Q1 24", "stored: 23"),
        ("log count playa-norte Q22 5", 'Did you mean "Q2"'),
        ("log count playa-norte Q2 5 --shape fibre=6", "add up to more"),
        ("log quadrant playa-norte Q1 --count 24", "stored: 23"),
        ("log quadrant playa-norte Q3 --area 0", "area_m2"),
        ("log quadrant playa-norte Q3 --area 625", "0.0625"),
        ("log quadrant playa-norte Q3 --fraction 1.5", "fraction_counted"),
        ("log quadrant playa-norte Q3 --date 2026-02-30", "not a date"),
        ("log quadrant playa-norte Q3 --date 2206-03-01", "must be between"),
        ("log quadrant playa-norte Q3 --date 2026-03-16", "new campaign"),
        ("log quadrant 'Playa Nrote' Q3", 'Did you mean "Playa Norte"'),
        ("log polymers playa-norte PE=24", "than were counted"),
        ("log polymers playa-norte PE=20 NO_RESULT=4 --quadrant Q1", "than were counted"),
        ("log polymers playa-norte PE=1 --quadrant Q2", "Nothing is counted yet"),
        ("log polymers playa-norte PE=1 pe=2", "twice"),
        ("log polymers playa-norte PEE=1", "Did you mean"),
        ("log blank B1 -1", "cannot be negative"),
        ("log survey playa-norte G2777=1 --date 2026-03-01", "no item"),
        ("log survey playa-norte G27=1.5 --date 2026-03-01", "whole number"),
        ("log survey playa-norte G27=1 --date 2026-03-01 --length 0", "length_m"),
        ("log survey playa-norte G27=1 --date 2026-03-01 --items G1,G2", "looked for"),
    ],
)
def test_a_refusal_gives_its_reason_and_stores_nothing(mpstore, database, line, reason):
    before = tables(database), mpstore.json("history")
    assert reason in mpstore.refused(f"{line} {SPRING}")
    assert (tables(database), mpstore.json("history")) == before


@pytest.mark.parametrize("position", ["--lat 91 --lon 0", "--lat 0 --lon 0", "--lat 10"])
def test_impossible_positions_are_refused(mpstore, position):
    mpstore.refused(f"site add Nowhere {position}")
    assert mpstore.json("site list") == []


def test_the_same_result_again_changes_nothing(beach):
    log_counts(beach, [23])
    changes = beach.json("history")
    assert "nothing changed" in beach(f"log count playa-norte Q1 23 {SPRING}")
    assert beach.json("history") == changes


@pytest.mark.parametrize(
    ("counts", "more"),
    [([], 10), ([8, 17, 33], 7), ([19, 18, 20, 19, 18, 19], 3), ([80, 170, 330], 5), ([0] * 3, 8)],
)
def test_next_steps(beach, counts, more):
    log_counts(beach, counts)
    step = beach.json(f"next playa-norte {SPRING}")
    assert step["more_quadrants"] == more
    assert step["budget_left"] == pytest.approx(12 - len(counts) - sum(counts) * 5e-5 / 0.0625)
    for row in beach.json("campaign status"):
        assert row["more_quadrants"] == more


def test_polymers_add_up_and_give_beta_shares(beach):
    log_counts(beach, [200])
    beach(f"log polymers playa-norte PE=50 PP=34 {SPRING}")
    assert "PE=52 PP=34" in beach(f"log polymers playa-norte polyethylene=2 NO_RESULT=9 {SPRING}")
    shares = {row["polymer"]: row for row in beach.json("composition --level 0.8 --model poisson")}
    polyethylene = stats.beta(52.05, 87 - 52.05)
    assert shares["PE"]["share"] == pytest.approx(polyethylene.mean())
    assert shares["PE"]["share_high"] == pytest.approx(polyethylene.ppf(0.9))
    assert shares["PS"]["share_high"] == pytest.approx(stats.beta(0.5, 86.5).ppf(0.9))
    (status,) = beach.json("campaign status")
    assert (status["particles_identified"], status["particles_waiting"]) == (86, 105)


def test_identifications_are_weighted_by_their_quadrants_counts(beach):
    log_counts(beach, [10, 90])
    beach(f"log polymers playa-norte PP=10 --quadrant Q1 {SPRING}")
    beach(f"log polymers playa-norte PE=10 --quadrant Q2 {SPRING}")
    effective = 100**2 / (10 * 1 + 10 * 81)
    top = beach.json("composition")[0]
    assert top["polymer"] == "PE"
    assert top["share"] == pytest.approx((0.9 * effective + 0.05) / (effective + 1))


def test_a_campaign_can_state_its_priors_and_categories(beach):
    options = "--model poisson --gamma-shape 3 --gamma-rate 0.01 --categories PE=1,EVA=2,OTHER=3"
    beach(f"campaign add own {options}")
    log_counts(beach, [20], campaign="--campaign own")
    beach("log polymers playa-norte eva=4 PS=5 --campaign own")
    assert "categories" in beach.refused("log polymers playa-norte NPP=1 --campaign own")
    (row,) = beach.json("abundance")
    assert row["per_m2"] == pytest.approx(stats.gamma(23, scale=1 / 0.0725).median())
    shares = {row["polymer"]: row["share"] for row in beach.json("composition")}
    assert shares == pytest.approx({"PE": 1 / 15, "EVA": 6 / 15, "OTHER": 8 / 15})


@pytest.mark.parametrize("counts", [[0, 0, 0], [0, 3], [40, 90]])
def test_blanks_never_raise_an_estimate(beach, counts):
    log_counts(beach, counts)
    beach(f"log blank B1 9 {SPRING}")
    (row,) = beach.json("abundance")
    for end in ("_low", "", "_high"):
        assert 0 <= row[f"corrected_per_m2{end}"] <= row[f"per_m2{end}"]


def test_a_fraction_counted_scales_the_area_and_the_mass(beach):
    beach(f"log quadrant playa-norte Q1 {SPRING} --count 30 --fraction 0.25 --mass 2")
    (row,) = beach.json("abundance --model poisson")
    median = stats.gamma(30.5).median()
    assert (row["per_m2"], row["per_kg"]) == pytest.approx((median * 64, median * 2))


def test_counts_by_shape_take_a_missing_class_for_none(beach):
    for label, shapes in (("Q1", "--shape fibre=6 --shape film=4"), ("Q2", "--shape Fibre=10")):
        beach(f"log quadrant playa-norte {label} {SPRING}")
        beach(f"log count playa-norte {label} 10 {shapes} {SPRING}")
    rows = beach.json("abundance --by shape --model poisson")
    expected = {name: stats.gamma(n + 0.5).median() * 8 for name, n in (("fibre", 16), ("film", 4))}
    assert {row["shape"]: row["per_m2"] for row in rows} == pytest.approx(expected)


def test_each_polymers_abundance_is_its_share_of_the_rate(beach):
    log_counts(beach, [90, 110])
    beach(f"log polymers playa-norte PE=30 PP=10 {SPRING}")
    rows = {row["polymer"]: row for row in beach.json("abundance --by polymer --model poisson")}
    rate = stats.gamma(200.5, scale=8).rvs(400_000, random_state=0)
    for polymer, a, b in (("PE", 30.05, 10.95), ("PP", 10.05, 30.95), ("PS", 0.5, 40.5)):
        simulated = rate * stats.beta(a, b).rvs(len(rate), random_state=1)
        assert rows[polymer]["per_m2_high"] == pytest.approx(np.quantile(simulated, 0.95), rel=0.02)


def test_compare_matches_the_ratio_of_two_gammas(beach):
    beach("campaign add autumn")
    log_counts(beach, [40, 50])
    log_counts(beach, [30], campaign="--campaign autumn")
    (row,) = beach.json("compare --campaign spring --campaign autumn --model poisson")
    ratio = stats.betaprime(30.5, 90.5, scale=2)
    assert row["ratio"] == pytest.approx(ratio.median(), rel=0.005)
    assert row["probability_lower"] == pytest.approx(ratio.cdf(1), abs=0.002)


def test_a_draw_is_reproducible_and_carries_on(beach):
    log_counts(beach, [30, 10])
    step = beach.json(f"next playa-norte {SPRING} --draw")
    assert step == beach.json(f"next playa-norte {SPRING} --draw")
    assert [row["particles"] for row in step["draw"]] == [[*range(1, 31)], [*range(1, 11)]]
    beach(f"log polymers playa-norte PE=25 --quadrant Q1 {SPRING}")
    rest = beach.json(f"next playa-norte {SPRING} --draw")["draw"]
    assert [row["identify"] for row in rest] == [5, 10]


def test_a_write_refreshes_only_what_it_touches_and_check_mends_the_rest(beach, database):
    beach("site add Other")
    log_counts(beach, [5], site="Other")
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE abundance_posteriors SET per_m2 = 1")
    log_counts(beach, [7])
    assert "--repair" in beach.refused("check")
    differences = beach.json("check --repair")
    assert {(row["about"], row["column"]) for row in differences} == {
        ("Other, spring, patchy", "per_m2"),
        ("Other, spring, poisson", "per_m2"),
    }
    assert beach.json("check") == []


def test_names_stay_text_in_the_terminal_and_in_spreadsheets(mpstore):
    names = ["\x1b[2Jcleared", "=1+1", "'); DROP TABLE sites; --"]
    for name in names:
        mpstore("site add", name)
    assert "\x1b" not in mpstore("summary") + mpstore("history") + mpstore.refused("summary cleare")
    assert "\n'=1+1," in mpstore("summary --format csv")
    assert {row["site"] for row in mpstore.json("summary")} == set(names)

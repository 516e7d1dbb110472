import csv
import io
import json
import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from commands import Commands
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from mpstore.answers.columns import as_dict
from mpstore.errors import Refusal
from mpstore.planning.plan import divide, plan, second_stage, supposed_posteriors
from mpstore.planning.settings import DesignSettings

BASE = "plan --expect 200 --budget-quadrants 12"
PAPER = f"{BASE} --model poisson --polymer-weight 10"


@pytest.fixture
def mpstore(tmp_path):
    return Commands(tmp_path / "absent.db")


def test_the_plan_as_an_object(mpstore):
    answer = mpstore.json(BASE)
    assert (answer["quadrants"], answer["expected_particles"]) == (10, 187.5)
    assert 37 < answer["expected_identified"] < 39
    assert answer["overrun_probability"] < 1e-6
    assert [row["quadrants"] for row in answer["curve"]] == list(range(13))
    for row in answer["curve"]:
        assert row["loss"] == pytest.approx((row["abundance_loss"] + row["composition_loss"]) / 2)
    assert mpstore(BASE).startswith("Collect 10 quadrants of 0.0625 m².")
    [row] = csv.DictReader(io.StringIO(mpstore(f"{BASE} --format csv")))
    assert row["quadrants"] == "10"


def test_other_designs_are_shown_with_the_precision_a_patchy_beach_gives(mpstore):
    answer = mpstore.json(PAPER)
    assert answer["expected_abundance_error"] == pytest.approx((7 * 12.5) ** -0.5)
    assert [row["quadrants"] for row in answer["comparison"]] == [7, 7, 5]
    for row in answer["comparison"]:
        variance = (1 / 12.5 + 1 / 2) / row["quadrants"]
        assert row["expected_abundance_error"] == pytest.approx(math.sqrt(variance))


def test_remarco_keeps_its_own_area_and_stays_within_the_budget():
    *_, remarco = plan(expect=200, budget=3.5, quadrant_cost=1, id_cost=0.1, area=1).comparison
    assert (remarco.outcome.quadrants, remarco.sample.area_m2) == (3, 0.0625)


def test_money_gives_the_same_plan_as_the_same_ratios(mpstore):
    money = "--budget 1250 --fixed-cost 500 --area-cost 1000 --count-cost 0.05 --id-cost 3"
    in_money = mpstore.json(f"plan --expect 200 {money}")
    losses = [row["loss"] for row in mpstore.json(BASE)["curve"]]
    assert [row["loss"] for row in in_money["curve"]] == pytest.approx(losses)
    assert (in_money["budget"], in_money["budget_unit"]) == (1250, "money")


def test_too_dirty_a_beach_gets_the_way_forward(mpstore):
    line = "plan --expect 1000000 --budget-quadrants 12"
    assert mpstore.json(line)["quadrants"] == 0
    assert re.search("too small for so dirty a beach.*smaller samples.*fraction", mpstore(line))
    assert mpstore.json(f"{line} --area 0.001 --budget-quadrants 750")["quadrants"] > 0


def test_a_floor_and_a_weight_move_the_design(mpstore):
    free = mpstore.json(BASE)
    floored = mpstore.json(f"{BASE} --min-identified 60")
    assert (floored["quadrants"], floored["note"]) == (8, None)
    assert floored["expected_identified"] >= 60 > free["expected_identified"]
    assert "falls short of the 500" in mpstore(f"{BASE} --min-identified 500")
    rows = mpstore.json(f"{BASE} --vary abundance-weight=0,0.5,1")
    assert rows[0]["quadrants"] < rows[1]["quadrants"] < rows[2]["quadrants"] == 11


def test_the_papers_sensitivity_analyses(mpstore):
    def quadrants(more):
        return [row["quadrants"] for row in mpstore.json(f"{PAPER} {more}")]

    assert quadrants("--vary budget-quadrants=8,12,14") == [5, 7, 8]
    assert quadrants("--vary budget-quadrants=8,12,14 --expect 800") == [3, 4, 5]
    assert quadrants("--vary id-ratio=0.003,0.006,3") == [7, 6, 11]
    assert quadrants("--vary expect=200,800") == [7, 4]


def test_the_second_stage(mpstore):
    rows = mpstore.json(f"{PAPER} --second-stage")
    assert [rows[total]["identify"] for total in (0, 50, 167, 280)] == [0, 50, 101, 99]
    assert stats.nbinom.sf(len(rows) - 1, 3, 0.01 / (0.01 + 7 * 0.0625)) < 0.001
    assert mpstore.json(f"{PAPER} --particles 167") == [rows[167]]
    rows = mpstore.json(f"{PAPER} --second-stage --quadrants 4")
    assert max(row["identify"] for row in rows) == 163


def test_the_second_stage_for_people_never_advises_too_many(mpstore):
    options = {"expect": 20_000, "budget_quadrants": 200}
    lines = mpstore("plan --expect 20000 --budget-quadrants 200 --second-stage").splitlines()[3:]
    assert 10 < len(lines) < 45
    table = [line.replace(",", "").split() for line in lines]
    rows = second_stage(particles=[int(total) for total, _ in table], **options)
    assert [row.identify for row in rows] == [int(t if n == "all" else n) for t, n in table]


def test_the_papers_examples(mpstore):
    shares = "--share PE=52 --share pp=34 --share PS=13% --share PA=1"
    rows = mpstore.json(f"{PAPER} --suppose 382 {shares}")
    five, seven, _, polyethylene = rows[:4]
    assert [(row["particles"], row["identified"]) for row in rows[:2]] == [(119, 119), (167, 101)]
    for row, area in ((five, 0.3125), (seven, 0.4375)):
        ends = stats.gamma.ppf([0.05, 0.5, 0.95], 3 + row["particles"], scale=1 / (0.01 + area))
        assert [row["low"], row["estimate"], row["high"]] == pytest.approx(ends)
    ends = stats.beta.ppf([0.05, 0.95], 1 + 0.52 * 101, 9 + 0.48 * 101)
    assert [polyethylene["low"], polyethylene["high"]] == pytest.approx(ends)
    for truth, particles in ((5, [1, 2]), (80, [25, 35]), (640, [200, 280])):
        assert [row["particles"] for row in mpstore.json(f"{PAPER} --suppose {truth}")] == particles


def test_a_supposed_patchy_beach_is_as_uncertain_as_real_ones():
    [supposed] = supposed_posteriors(382, quadrants=[10], expect=200, budget_quadrants=12)
    low, _, high = supposed.abundance.interval()
    standard_error = math.sqrt((1 / (382 * 0.0625) + 1 / 2) / 10)
    assert math.log(high / low) / (2 * 1.645) == pytest.approx(standard_error, rel=0.1)


def test_the_cheapest_design_can_be_followed_as_printed(mpstore):
    costs = "--expect 200 --quadrant-cost 120 --id-cost 8 --fixed-cost 300"
    line = f"plan {costs} --abundance-error 0.2 --share-error 0.05"
    options = re.search(r"add (.*)\.$", mpstore(line))[1]
    followed = mpstore.json(f"plan {costs} {options}")
    assert followed["quadrants"] == mpstore.json(line)["quadrants"]
    # Quadrants that differ, with s = 8 and k = 2, alone need ¼ × 3 ÷ (2m + 1) ÷ 9 < 0.05².
    assert followed["quadrants"] > 16
    assert followed["expected_abundance_error"] <= 0.2
    assert followed["expected_share_error"] <= 0.05


def test_a_division_gives_more_to_the_patchier_site(mpstore):
    even, patchy = mpstore.json("plan --total-budget 30 --site Even=200:20 --site Patchy=200:0.7")
    assert (even["site"], patchy["site"]) == ("Even", "Patchy")
    assert even["budget"] + patchy["budget"] == 30
    assert patchy["quadrants"] > even["quadrants"]
    alone = plan(expect=200, patchiness=20, budget_quadrants=even["budget"])
    assert even["loss"] == pytest.approx(alone.design.loss, rel=1e-5)


def test_a_division_says_which_site_it_leaves_out(mpstore):
    printed = mpstore("plan --total-budget 12 --site Usual=200 --site Dump=1e6")
    assert re.search(r"Usual +12 +10 ", printed)
    assert "site Dump: The total does not reach" in printed


def test_the_examples_in_the_help_run(mpstore):
    examples = re.findall(r"mpstore (plan --.*)", mpstore("plan --help").replace("\\\n", ""))
    assert len(examples) == 7
    for example in examples:
        for style in ("table", "csv", "json"):
            assert mpstore(f"{example} --format {style}").strip()


def test_the_manual_is_true(mpstore):
    manual = (Path(__file__).parents[1] / "docs" / "planning.md").read_text(encoding="utf-8")
    assert f"$ mpstore {BASE}\n{mpstore(BASE)}```" in manual
    commands = re.findall(r"`mpstore (plan --[^`]*)`", manual)
    reproductions = re.findall(r"`(--[^`]*)`", manual.split("## Reproducing")[1])
    assert (len(commands), len(reproductions)) == (6, 11)
    for command in [*commands, *(f"{PAPER} {options}" for options in reproductions)]:
        assert mpstore(command).strip()
    [row] = mpstore.json(f"{PAPER} {reproductions[-1]}")
    assert round(row["composition_loss"], 4) == 0.0345


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--expect 200", "needs a budget"),
        ("--budget-quadrants 12", "needs --expect"),
        ("--expect nan --budget-quadrants 12", "--expect cannot be nan"),
        ("--expect 0 --budget-quadrants 12", "--expect cannot be 0"),
        ("--expect 200 --budget-quadrants inf", "--budget-quadrants cannot be inf"),
        ("--expect 200 --budget-quadrants 1e9", "to 10,000"),
        ("--expect 200 --budget-quadrants 12 --area -1", "--area cannot be -1"),
        ("--expect 200 --budget-quadrants 12 --prior-shape 1", "--prior-shape"),
        ("--expect 200 --budget-quadrants 12 --budget 5", "cannot be used together"),
        ("--expect 200 --budget-quadrants 12 --id-cost 5", "cannot be used together"),
        ("--expect 200 --budget 500 --id-ratio 0.1", "cannot be used together"),
        ("--expect 200 --budget 500", "--quadrant-cost or --area-cost"),
        ("--expect 200 --budget 500 --quadrant-cost 0 --id-cost 1", "above 0"),
        ("--expect 200 --budget 500 --quadrant-cost 20", "needs --id-cost"),
        ("--expect 200 --budget 5 --quadrant-cost 1 --id-cost 1 --fixed-cost 6", "more than"),
        ("--expect 200 --budget 1e9 --quadrant-cost 1 --id-cost 1", "in one unit"),
        ("--expect 200 --vary model=1", "cannot be varied"),
        ("--expect 200 --vary budget-quadrants=8,x", "plain number"),
        ("--expect 200 --vary budget-quadrants=8 --suppose 3", "one at a time"),
        ("--expect 200 --budget-quadrants 12 --share PE=1", "goes with --suppose"),
        ("--expect 200 --budget-quadrants 12 --suppose 9 --share PE=52", "add up to 52"),
        ("--expect 200 --budget-quadrants 12 --suppose 9 --share sand0=1", "not a polymer"),
        ("--expect 200 --budget-quadrants 12 --suppose 9 --level 90", "--level cannot be 90"),
        ("--expect 200 --budget-quadrants 12 --second-stage --quadrants 13", "from 1 to 12"),
        ("--expect 1e6 --budget-quadrants 12 --second-stage", "so dirty a beach"),
        ("--expect 200 --abundance-error 20", "0.2 for ±20%"),
        ("--expect 200 --abundance-error 0.001", "Allow a larger error"),
        ("--expect 200 --abundance-error 0.2 --budget-quadrants 9", "leave out --budget-quadrants"),
        ("--expect 200 --abundance-error 0.2 --quadrant-cost 9", "needs --id-cost"),
        ("--site A=200", "--total-budget"),
        ("--total-budget 20", "--site"),
        ("--total-budget 20 --site A=200 --site a=300", "listed twice"),
        ("--total-budget 20 --site A=1,500", "plain number"),
        ("--total-budget 20 --site A=200:-1", "A: --patchiness cannot be -1"),
    ],
)
def test_refusals_name_the_cause(mpstore, options, message):
    assert message in mpstore.refused(f"plan {options}")


def test_python_callers_get_refusals_and_plain_numbers():
    stated = DesignSettings(expect=np.int64(200), min_identified=np.float64(30))
    assert (type(stated.expect), type(stated.min_identified)) == (float, int)
    assert not stated.can_plan
    assert not DesignSettings(budget_quadrants=12).can_plan
    for bad in ({"expect": "200"}, {"model": "even"}, {"min_identified": 2.5}, {"expected": 3}):
        with pytest.raises(Refusal):
            plan(**{"expect": 200, "budget_quadrants": 12, **bad})
    with pytest.raises(Refusal, match="should hold site"):
        divide(20, [{"site": "A", "expected": 3}])


@settings(max_examples=150)
@given(
    st.fixed_dictionaries(
        {
            "expect": st.sampled_from([1e-3, 1, 200, 1e6, 1e9]),
            "area": st.sampled_from([1e-6, 0.0625, 100]),
            "model": st.sampled_from(["patchy", "poisson"]),
            "polymer_weight": st.sampled_from([1e-3, 1, 1e4]),
            "prior_shape": st.sampled_from([1.01, 3, 1e4]),
            "patchiness": st.sampled_from([1e-3, 2, 1e6]),
            "budget_quadrants": st.sampled_from([1e-3, 1, 2.5, 12]),
            "count_ratio": st.sampled_from([0, 1e-300, 5e-5, 1e6]),
            "id_ratio": st.sampled_from([0, 1e-9, 3e-3, 1e6]),
            "min_identified": st.sampled_from([0, 50]),
            "abundance_weight": st.sampled_from([0, 0.5, 1]),
        }
    )
)
def test_every_allowed_setting_gives_a_sound_plan(options):
    answer = as_dict(plan(**options))
    json.dumps(answer, allow_nan=False)
    assert answer["quadrants"] <= options["budget_quadrants"]
    assert answer["quadrants"] or answer["note"]
    assert answer["overrun_probability"] <= 0.5
    assert answer["expected_identified"] <= answer["expected_particles"] * 1.001 + 1e-6
    assert all(0 <= row["loss"] <= 1 + 1e-12 for row in answer["curve"])


def test_settings_options_and_sentences_load_no_numpy():
    modules = "mpstore.cli.plan, mpstore.output.plan_sentences, mpstore.planning.settings"
    code = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

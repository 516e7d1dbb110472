import json
from dataclasses import replace

import numpy as np
import pytest
from campaign_simulation import AREA, COSTS, USUAL, WAYS, counted, posterior, simulate
from hypothesis import given
from hypothesis import strategies as st

from mpstore.answers.columns import as_dict
from mpstore.output.plan_sentences import next_step_sentences
from mpstore.planning.next_step import Fieldwork, next_step
from mpstore.planning.plan import plan
from mpstore.planning.settings import DesignSettings

PAPER = DesignSettings(expect=200, budget_quadrants=12)
MONEY = DesignSettings(
    expect=200, budget=2000, fixed_cost=300, quadrant_cost=100, count_cost=0.5, id_cost=8
)


def said(settings, fieldwork):
    return " ".join(next_step_sentences(next_step(settings, fieldwork)))


@pytest.mark.parametrize(
    ("counts", "more"),
    [([8, 17, 33], 7), ([19, 18, 20, 19, 18, 19], 3), ([80, 170, 330], 5), ([0, 0, 0], 8)],
)
def test_the_table_of_next_steps(counts, more):
    assert next_step(PAPER, counted(counts)).more_quadrants == more


def test_with_no_records_it_is_the_plan():
    step, planned = next_step(PAPER, Fieldwork()), plan(expect=200, budget_quadrants=12)
    assert step.more_quadrants == step.planned_quadrants == planned.design.quadrants == 10
    for key in ("expected_identified", "expected_abundance_error", "expected_share_error"):
        assert as_dict(step)[key] == pytest.approx(as_dict(planned)[key], rel=1e-5)
    assert (step.budget_spent, step.budget_left) == (0, 12)


def test_a_site_goes_from_collecting_to_done():
    assert said(PAPER, Fieldwork()).startswith("Collect 10 quadrants.")

    collected = Fieldwork([AREA] * 10, [], [AREA] * 10)
    step = next_step(PAPER, collected)
    assert (step.step, step.more_quadrants, step.identify) == ("count", 0, 0)
    assert step.by_the_end.expected_identified == pytest.approx(
        next_step(PAPER, Fieldwork()).by_the_end.expected_identified, rel=1e-5
    )
    assert said(PAPER, collected).startswith("Count the 10 quadrants that are waiting.")

    in_the_lab = counted([8, 17, 33, 5, 21, 40, 12, 19, 9, 26])
    step = next_step(PAPER, in_the_lab)
    assert (step.step, step.identify) == ("identify", 38)  # (2 − 190 × 0.0008) ÷ 0.048
    assert "Send 38 particles" in said(PAPER, in_the_lab)

    finished = replace(in_the_lab, analysed=38, identified=35)
    step = next_step(PAPER, finished)
    assert (step.step, step.by_the_end.expected_identified) == ("done", 35)
    assert step.budget_left == pytest.approx(2 - 190 * 0.0008 - 38 * 0.048)
    assert said(PAPER, finished).startswith("Done")


def test_money_is_kept_back_for_counting_what_waits():
    fieldwork = Fieldwork([AREA] * 12, [AREA] * 8, [AREA] * 4, 400, 0, 0, 800.0, 2.0)
    step = next_step(MONEY, fieldwork)
    assert step.budget_spent == 300 + 1200 + 200
    mean = 800 * (1 + 1 / (8 * 2))  # from the median, after eight quadrants with k = 2
    assert step.identify == (300 - mean * 4 * AREA * 0.5) // 8


def test_an_overspent_budget_advises_no_more_spending():
    fieldwork = counted([30] * 13)
    step = next_step(PAPER, fieldwork)
    assert (step.step, step.more_quadrants, step.identify) == ("done", 0, 0)
    assert "overspent by 1.31" in said(PAPER, fieldwork)


def test_a_counted_site_needs_no_expectation():
    step = next_step(DesignSettings(budget_quadrants=12), counted([8, 17, 33]))
    assert (step.more_quadrants, step.planned_quadrants) == (7, None)


def test_poisson_takes_no_notice_of_patchiness():
    poisson, fieldwork = replace(PAPER, model="poisson"), counted([8, 17, 33])
    assert next_step(poisson, fieldwork) == next_step(poisson, replace(fieldwork, patchiness=None))


def test_a_beach_too_dirty_for_its_budget_is_not_called_done():
    assert "too small" in said(replace(PAPER, expect=1e6), Fieldwork())


@given(
    st.lists(st.sampled_from([0.01, AREA, 0.25]), max_size=20),
    st.integers(0, 20),
    st.sampled_from([0, 5, 200, 100_000]),
    st.floats(0, 1),
    st.sampled_from([1e-3, 1.5, 300, 1e6]),
    st.sampled_from([0.02, 2, 500]),
    st.sampled_from([None, 40]),
)
def test_advice_never_costs_more_than_is_left(areas, done, particles, sent, rate, k, floor):
    particles *= bool(areas[:done])
    analysed = int(sent * particles)
    known = (rate, k) if areas[:done] else (None, None)
    fieldwork = Fieldwork(areas, areas[:done], areas[done:], particles, analysed, analysed, *known)
    step = next_step(replace(MONEY, min_identified=floor), fieldwork)
    left = max(0, 2000 - 300 - 100 * len(areas) - 0.5 * particles - 8 * analysed)
    assert 100 * step.more_quadrants <= left
    assert 8 * step.identify <= left
    assert step.identify <= particles - analysed
    assert {type(value) for value in as_dict(step).values()} <= {int, float, str, bool, type(None)}
    json.dumps(as_dict(step), allow_nan=False)
    assert next_step_sentences(step)


@pytest.mark.parametrize("dirtiness", [1 / 25, 1, 25])
def test_following_next_beats_both_fixed_designs(dirtiness):
    results = simulate(USUAL, dirtiness, campaigns=40, seed=1)
    for way in WAYS:
        assert results[way]["loss"] < min(results[one]["loss"] for one in ("published", "REMARCO"))
        assert results[way]["overran"] <= 0.1


def test_a_dirty_beach_gets_many_quadrants_and_a_part_of_each(mpstore):
    design = plan(expect=12_000, **COSTS).design
    assert design.fraction_counted == 1 / 16
    random = np.random.default_rng(0)
    rates = random.gamma(3, 6_000, 20_000)
    exposure = design.quadrants * AREA / 16
    totals = random.poisson(random.gamma(2 * design.quadrants, rates * AREA / 16 / 2))
    error = np.sqrt(((totals / exposure / rates - 1) ** 2).mean())
    assert design.by_the_end.expected_abundance_error == pytest.approx(error, rel=0.03)
    assert error < 0.25
    assert plan(expect=12_000, model="poisson", **COSTS).design.fraction_counted == 1
    assert plan(expect=12_000, fraction=0.5, **COSTS).design.fraction_counted == 0.5
    assert plan(**USUAL).design.fraction_counted == 1


@pytest.mark.parametrize("counts", [(44, 61, 52, 38, 400), (150,), (90, 200)])
@pytest.mark.parametrize("identified", [0, 15])
def test_counting_whole_filters_seldom_overruns_what_is_left(counts, identified):
    settings = DesignSettings(expect=800, fraction=1, **COSTS)
    step = next_step(settings, replace(counted(counts), analysed=identified, identified=identified))
    random, estimate = np.random.default_rng(0), posterior(counts, (1,) * len(counts))
    rates, size = estimate.quantiles(random.random(4_000)), estimate.patchiness
    totals = random.poisson(random.gamma(step.more_quadrants * size, rates * AREA / size))
    assert step.more_quadrants
    assert (2 * step.more_quadrants + 0.01 * totals > step.budget_left).mean() < 0.13


def test_identifications_do_not_swing_the_advice():
    settings, before = DesignSettings(expect=800, **COSTS), counted((44, 61, 52, 38, 400))
    steps = [next_step(settings, replace(before, analysed=n, identified=n)) for n in (0, 15)]
    assert abs(steps[0].more_quadrants - steps[1].more_quadrants) <= 1
    assert all(step.by_the_end.expected_identified > 25 for step in steps)


def test_quadrants_that_turn_out_too_dirty_are_counted_in_part(mpstore):
    mpstore("site add A")
    mpstore("campaign add c --expect 200 --budget-quadrants 12")
    for n in range(10):
        mpstore(f"log quadrant A {n} --campaign c")
    assert "Log each count" in mpstore("next A --campaign c")
    told = mpstore("log count A 0 500 --campaign c")
    part = mpstore.json("next A --campaign c")["fraction_counted"]
    assert part < 1
    assert f"--fraction {part:g}" in told
    assert mpstore.json("campaign status c")[0]["fraction_counted"] == part
    assert mpstore.json("next A --campaign c --fraction 0.5")["fraction_counted"] == 0.5
    assert "whole filter" not in mpstore(f"log count A 1 30 --campaign c --fraction {part}")
    assert "whole filter" in mpstore("log count A 2 30 --campaign c")
    assert "pick them with --draw" in mpstore("next A --campaign c")
    mpstore("campaign edit c --fraction 0.25")
    assert "counts a quarter" in mpstore.refused("log count A 3 30 --campaign c")
    assert "whole filter" not in mpstore("log count A 3 30 --campaign c --fraction 1")


def test_collecting_as_planned_changes_no_advice_and_overspending_keeps_the_fraction():
    settings = DesignSettings(expect=12_000, **COSTS)

    def after(collected):
        return next_step(
            settings, Fieldwork([AREA] * collected, undivided_areas=[AREA] * collected)
        )

    first = after(0)
    assert after(first.more_quadrants).more_quadrants == 0
    assert after(first.more_quadrants).fraction_counted >= first.fraction_counted / 2
    assert after(19).fraction_counted <= 1 / 64


@pytest.mark.parametrize(("option", "unit"), [("mass", "kg"), ("volume", "l")])
def test_a_campaign_by_mass_or_volume_is_advised_as_one_by_area(mpstore, option, unit):
    mpstore("site add A")
    mpstore("campaign add area --expect 200 --budget-quadrants 12")
    mpstore(f"campaign add other --expect 25 --{option} 0.5 --budget-quadrants 12")
    for n, count in enumerate((80, 170, 330)):
        mpstore(f"log quadrant A {n} --campaign area --count {count}")
        mpstore(f"log quadrant A {n} --campaign other --count {count} --{option} 0.5")
    by_area, other = (mpstore.json(f"next A --campaign {name}") for name in ("area", "other"))
    for key in ("more_quadrants", "planned_quadrants", "fraction_counted", "expected_share_error"):
        assert other[key] == pytest.approx(by_area[key], rel=1e-3)
    assert mpstore.json("abundance --campaign other")[0]["per_m2"] is None
    assert "is missing" in mpstore.refused("log quadrant A x --campaign other --count 3")
    assert "Give --expect" in mpstore.refused(f"campaign edit area --{option} 1")
    assert "by one of" in mpstore.refused(f"plan --expect 9 --area 1 --{option} 1")
    told = mpstore(f"campaign add last --{option} 1 --from-last")
    assert f"per {unit}" in told

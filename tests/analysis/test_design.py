import json
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from mpstore.analysis.design import Aims, Beach, Costs, DesignProblem, InHand
from mpstore.analysis.design_choice import advised, advised_for_each, best, choose
from mpstore.analysis.design_outlook import curve, outlook

AREA = 0.0625


def paper(expect=200, budget=12, id_ratio=3e-3, k=math.inf, weight=10, count_ratio=5e-5, shape=3):
    costs = Costs(0, 0, 1, count_ratio, id_ratio)
    return DesignProblem(
        budget * AREA, costs, AREA, Beach.most_likely(expect, shape, k), Aims(weight)
    )


def every_total(problem, quadrants):
    """The chance of each total, and n̄ for it, term by term with scipy's distributions."""
    beach, costs, in_hand = problem.beach, problem.costs, problem.in_hand
    counted = np.array(in_hand.counted_exposures)
    information = 1 / (1 / (beach.mean * counted) + (1 + 1 / beach.shape) / beach.patchiness)
    shape = (1 if len(counted) and beach.patchiness < math.inf else beach.shape) + information.sum()
    number = quadrants + len(in_hand.waiting_exposures)
    mean, size = beach.mean * number * problem.area, beach.patchiness * number
    totals = np.arange(int(60 * mean) + 100)
    if math.isinf(size):
        chances = stats.nbinom.pmf(totals, shape, shape / (shape + mean))
    else:
        abundance = stats.gamma(shape, scale=1 / shape)
        factors = np.geomspace(abundance.ppf(1e-11), abundance.isf(1e-11), 150)
        weights = abundance.pdf(factors) * factors
        # nbinom.pmf at every total and factor would work out each total's coefficient 150 times.
        log_ways = stats.nbinom.logpmf(totals, size, 0.5) + (size + totals) * math.log(2)
        odds = mean * factors / size
        log_chances = np.outer(totals, -np.log1p(1 / odds)) - size * np.log1p(odds)
        given_each = np.exp(np.maximum(log_chances + log_ways[:, None], -300))
        chances = given_each @ weights / weights.sum()
    sampling = quadrants * (costs.per_quadrant + costs.per_m2 * problem.area)
    left = problem.budget - costs.fixed - in_hand.spent - sampling - costs.per_count * totals
    left += 1e-12
    paid_for = np.floor(left / costs.per_id) if costs.per_id else np.where(left < 0, 0, np.inf)
    identified = in_hand.identified + np.clip(paid_for, 0, totals + in_hand.unidentified)
    return chances, identified, left < 0


def test_the_reference_curves(shared):
    cases = json.loads((shared / "reference" / "values.json").read_text())["design"]
    assert len(cases) == 8
    for case in cases:
        for key, k, weight in (("poisson_weight_10", math.inf, 10), ("patchy_weight_1", 2, 1)):
            problem = paper(case["expect"], case["budget_quadrants"], case["id_ratio"], k, weight)
            losses = [design.loss for design in curve(problem)]
            assert losses == pytest.approx(case[key]["loss"], rel=2e-5), (case["figure"], key)
            assert best(problem).quadrants == case[key]["quadrants"]


@pytest.mark.parametrize(
    ("expect", "budget", "id_ratio", "published"),
    [
        (200, 12, 3e-3, 7),
        (800, 12, 3e-3, 4),
        (200, 12, 3, 12),
        (200, 8, 3e-3, 5),
        (800, 8, 3e-3, 3),
        (200, 14, 3e-3, 8),
        (800, 14, 3e-3, 5),
    ],
)
def test_the_papers_optima_are_the_curves_minima(expect, budget, id_ratio, published):
    designs = curve(paper(expect, budget, id_ratio))
    assert min(designs, key=lambda design: design.loss).quadrants == published


def test_the_papers_other_figures():
    problem = paper()
    assert [problem.to_identify(7, total) for total in (167, 280)] == [101, 99]
    assert problem.abundance_loss(np.array([5.0, 7.0])) == pytest.approx([0.031, 0.022], abs=5e-4)
    all_of_them, some = problem.composition_loss(np.array([280.0, 99.0]))
    assert (round(all_of_them, 4), round(some, 2)) == (0.0345, 0.09)


def test_where_the_papers_text_and_formulas_part():
    assert best(paper(id_ratio=3)).quadrants == 11
    assert outlook(paper(id_ratio=3), 12).overrun_probability > 0.99
    assert best(paper(id_ratio=6e-3)).quadrants == 6
    assert max(paper(800).to_identify(4, total) for total in range(1000)) == 163


def test_money_that_exactly_pays_is_not_lost_to_rounding():
    problem = DesignProblem(0.7, Costs(0, 0.1, 0, 0, 0.1), AREA, Beach(300, 3, 2))
    assert 0.7 / 0.1 < 7
    assert problem.most_quadrants == 7
    assert [problem.to_identify(more, 100) for more in range(8)] == [7, 6, 5, 4, 3, 2, 1, 0]


@st.composite
def problems(draw):
    counted, waiting = draw(st.sampled_from([(0, 0), (0, 0), (3, 0), (2, 2), (0, 1), (60, 0)]))
    in_hand = InHand(
        draw(st.sampled_from([0, 0.11, 0.9])) if counted else 0,
        [AREA] * counted,
        [AREA] * waiting,
        draw(st.sampled_from([0, 7, 300])) if counted else 0,
        draw(st.sampled_from([0, 25])) if counted else 0,
    )
    problem = paper(
        expect=draw(st.sampled_from([0.05, 3, 40, 200, 900])),
        budget=draw(st.integers(1, 14)),
        id_ratio=draw(st.sampled_from([0, 2e-5, 3.7e-4, 3e-3, 0.2])),
        k=draw(st.sampled_from([0.6, 2, 30, math.inf])),
        weight=draw(st.sampled_from([0.3, 1, 10])),
        count_ratio=draw(st.sampled_from([0, 5e-5, 7e-4, 0.01])),
        shape=draw(st.sampled_from([1.5, 3, 40])),
    )
    return replace(problem, in_hand=in_hand)


@settings(max_examples=80)
@given(problems(), st.integers(1, 6))
def test_the_sums_equal_adding_up_every_total(problem, quadrants):
    chances, identified, overruns = every_total(problem, quadrants)
    weight, design = problem.aims.polymer_weight, outlook(problem, quadrants)
    beyond = 1 - chances.sum()
    loss = chances @ (weight / (weight + identified))
    assert design.composition_loss == pytest.approx(loss, rel=1e-5, abs=2e-6 + abs(beyond))
    assert design.overrun_probability == pytest.approx(chances @ overruns, abs=2e-6 + abs(beyond))
    assert design.identified == pytest.approx(chances @ identified, rel=2e-3, abs=1e-6)


def test_hundreds_of_thousands_of_cheap_identifications():
    problem = paper(expect=50_000, budget=100, id_ratio=2e-5, count_ratio=3e-6, weight=1)
    chances, identified, overruns = every_total(problem, 20)
    design = outlook(problem, 20)
    assert identified.max() > 200_000
    assert design.composition_loss == pytest.approx(chances @ (1 / (1 + identified)), rel=1e-4)
    assert design.identified == pytest.approx(chances @ identified, rel=1e-5)
    assert design.overrun_probability == pytest.approx(chances @ overruns, abs=1e-9)


def test_unequal_waiting_quadrants_against_simulation():
    waiting = np.array([0.01, 0.0625, 0.25])
    problem = replace(paper(k=2, weight=1), in_hand=InHand(0.33, [], waiting.tolist()))
    random = np.random.default_rng(1)
    means = random.gamma(3, 100, (200_000, 1)) * np.append(waiting, [AREA] * 2)
    totals = random.poisson(random.gamma(2, means / 2)).sum(axis=1)
    identified = np.clip(np.floor((0.75 - 0.33 - 2 * AREA - 5e-5 * totals) / 3e-3), 0, totals)
    design = outlook(problem, 2)
    assert design.identified == pytest.approx(identified.mean(), rel=0.01)
    assert design.composition_loss == pytest.approx((1 / (1 + identified)).mean(), rel=0.05)


@settings(max_examples=150)
@given(problems(), st.sampled_from([0, 0, 20, 90, 5000]), st.sampled_from([0, 0.1, 0.5, 1]))
def test_the_search_finds_what_the_whole_curve_gives(problem, floor, weight):
    problem = replace(problem, aims=Aims(problem.aims.polymer_weight, weight, floor))
    found, designs = best(problem), curve(problem)
    assert designs[found.quadrants].loss == pytest.approx(choose(problem, designs).loss, rel=1e-5)
    assert found.quadrants == 0 or found.overrun_probability <= problem.most_overrun


def test_the_stated_errors_are_those_of_simulated_estimates():
    problem, random = paper(k=2, weight=1), np.random.default_rng(2)
    rates = random.gamma(3, 100, 100_000)
    counts = random.poisson(random.gamma(2, rates * AREA / 2, (10, len(rates)))).T
    totals = counts.sum(axis=1)
    own = random.beta(4, 4, counts.shape)
    among_all = random.binomial(counts, own).sum(axis=1)
    identified = np.clip(np.floor((2 * AREA - 5e-5 * totals) / 3e-3 + 1e-9), 0, totals).astype(int)
    seen = random.hypergeometric(among_all, totals - among_all, identified)
    shares = (seen + 0.5) / (identified + 1)
    design = outlook(problem, 10)
    relative = totals / (10 * AREA) / rates - 1
    assert design.abundance_error == pytest.approx(np.sqrt((relative**2).mean()), rel=0.01)
    assert design.share_error == pytest.approx(np.sqrt(((shares - 0.5) ** 2).mean()), rel=0.03)


def test_sites_advised_together_are_as_each_alone():
    hands = [InHand(), InHand(0.2, [AREA] * 2, [AREA], 40, 5, [AREA], [30, 15]), InHand(9)]
    problems = [
        replace(paper(expect, budget, k=k), in_hand=in_hand)
        for expect in (5, 200, 100_000)
        for budget in (4, 12)
        for k in (0.5, 2, math.inf)
        for in_hand in hands
    ]
    together = advised_for_each(problems, [problem.beach.is_patchy for problem in problems])
    assert len({(problem.fraction, design.quadrants) for problem, design in together}) > 5
    for problem, (split, design) in zip(problems, together, strict=True):
        alone = advised(problem, problem.beach.is_patchy)
        assert split == alone[0]
        assert design == pytest.approx(alone[1], rel=1e-10)

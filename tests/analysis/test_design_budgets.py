import itertools
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mpstore.analysis.design import Aims, Beach, Costs, DesignProblem
from mpstore.analysis.design_cheapest import cheapest, weight_that_chooses
from mpstore.analysis.design_choice import best, choose
from mpstore.analysis.design_division import divide
from mpstore.analysis.design_outlook import curve


def site(expect, k=2, fixed=0, floor=0, budget=0):
    costs = Costs(fixed, 1, 0, 8e-4, 0.048)
    return DesignProblem(
        budget, costs, 0.0625, Beach.most_likely(expect, 3, k), Aims(1, 0.5, floor)
    )


def scored(problem, design):
    return design.loss + (design.identified < problem.aims.min_identified - 1e-6)


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(st.sampled_from([2, 50, 200, 3000, 1e6]), st.sampled_from([0.5, 2, math.inf])),
        min_size=1,
        max_size=4,
    ),
    st.integers(1, 16),
    st.sampled_from([0, 0, 2.5]),
    st.sampled_from([0, 0, 30]),
)
def test_a_division_equals_brute_force(beaches, total, fixed, floor):
    sites = [site(expect, k, fixed, floor) for expect, k in beaches]
    funded = [[replace(each, budget=part) for part in range(total + 1)] for each in sites]
    losses = [[scored(one, choose(one, curve(one))) for one in row] for row in funded]
    least = min(
        sum(row[part] for row, part in zip(losses, parts, strict=True))
        for parts in itertools.product(range(total + 1), repeat=len(sites))
        if sum(parts) <= total
    )
    division = divide(sites, total)
    assert sum(problem.budget for problem, _ in division) <= total + 1e-9
    assert sum(scored(*each) for each in division) == pytest.approx(least, rel=1e-6)


def test_a_large_budget_is_divided_in_larger_steps_and_all_used():
    division = divide([site(200), site(200)], 800)
    assert [problem.budget for problem, _ in division] == [400, 400]


@pytest.mark.parametrize(
    ("problem", "abundance_error", "share_error"),
    [
        (site(200), 0.2, 0.05),
        (site(200, fixed=3), 0.3, math.inf),
        (site(10), math.inf, 0.1),
        (site(5000, k=math.inf), 0.05, 0.04),
        (site(200, floor=150), 0.4, 0.2),
    ],
)
def test_no_design_reaches_the_precision_on_less(problem, abundance_error, share_error):
    def reaching(budget):
        return [
            design.quadrants
            for design in curve(replace(problem, budget=budget))[1:]
            if design.abundance_error <= abundance_error
            and design.share_error <= share_error
            and design.overrun_probability <= 0.05
            and design.identified >= problem.aims.min_identified - 0.002
        ]

    funded, design = cheapest(replace(problem, budget=1000), abundance_error, share_error)
    assert design.quadrants in reaching(funded.budget)
    assert not reaching(funded.budget * 0.998)

    weight = weight_that_chooses(funded, design.quadrants)
    weighted = replace(funded, aims=replace(funded.aims, abundance_weight=weight))
    assert best(weighted).quadrants == design.quadrants


def test_a_precision_beyond_the_largest_budget_has_no_design():
    assert cheapest(site(200, budget=100), 0.01, math.inf) is None
    assert cheapest(site(200, budget=100), math.inf, 0.005) is None

"""Sampling design: its speed, and how its advice does in whole simulated campaigns."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.timing import MPSTORE, YARDSTICK, Result, best_of, run
from mpstore.planning.plan import plan
from tests.campaign_simulation import AREA, COUNT_COST, ID_COST, simulate

PLANS = {
    "the paper's budget": "--expect 200 --budget-quadrants 12",
    "500 quadrants": "--expect 200 --budget-quadrants 500",
    "a million particles per m²": "--expect 1e6 --budget-quadrants 12",
    "500 quadrants and a million per m²": "--expect 1e6 --budget-quadrants 500",
    "very cheap identifications": "--expect 1e4 --budget-quadrants 500 --id-ratio 1e-5",
    "a very clean beach": "--expect 0.1 --budget-quadrants 500",
}


def results() -> Iterator[Result]:
    yield from _against_simulation()
    yield from _whole_processes()
    yield from _whole_campaigns()


def _simulated_plan(patchiness: float, weight: float, draws: int = 1_000_000) -> int:
    """The paper's method, vectorised, for 200 per m² on a budget of 12."""
    random = np.random.default_rng(0)
    information = 1 / (1 / (300 * AREA) + (4 / 3) / patchiness)
    losses = [1.0]
    for quadrants in range(1, 13):
        means = random.gamma(3, 100 * AREA * quadrants, draws)
        if math.isfinite(patchiness):
            means *= random.gamma(quadrants * patchiness, 1 / (quadrants * patchiness), draws)
        totals = random.poisson(means)
        paid_for = np.floor((12 - quadrants - COUNT_COST * totals) / ID_COST + 1e-9)
        composition = (weight / (weight + np.clip(paid_for, 0, totals))).mean()
        losses.append((1 / (1 + quadrants * information / 3) + composition) / 2)
    return int(np.argmin(losses))


def _against_simulation() -> Iterator[Result]:
    for model, patchiness, weight, target in (("poisson", math.inf, 10, 200), ("patchy", 2, 1, 20)):
        exact = partial(plan, expect=200, budget_quadrants=12, model=model, polymer_weight=weight)
        simulated = partial(_simulated_plan, patchiness, weight)
        if exact().design.quadrants != simulated():
            raise RuntimeError(f"the exact {model} plan and the simulated one differ")
        ratio = best_of(simulated, 3) / best_of(exact, 50)
        yield Result(f"{model} plan", ratio, "× faster than simulation", at_least=target)


def _whole_processes() -> Iterator[Result]:
    def seconds(options: str) -> float:
        return best_of(lambda: run([MPSTORE, "plan", *options.split(), "--format", "json"]))

    # Each is timed right beside what it is compared with, as a machine's speed drifts.
    for work, options in PLANS.items():
        ratio = seconds(options) / best_of(lambda: run(YARDSTICK))
        yield Result(f"plan, {work}", ratio, "F", at_most=1.4)

    random = np.random.default_rng(0)
    for typical in (300, 12_000):
        expected, patchiness = random.lognormal(np.log([[typical], [2]]), [[1.5], [0.5]], (2, 100))
        sites = " ".join(f"--site s{n}={expected[n]}:{patchiness[n]}" for n in range(100))
        ratio = seconds(f"--total-budget 1200 {sites}") / seconds(PLANS["the paper's budget"])
        work = f"plan, dividing a budget over 100 sites of around {typical:,} per m²"
        yield Result(work, ratio, "× one plan", at_most=10)


def _whole_campaigns(campaigns: int = 2000) -> Iterator[Result]:
    beaches = {"five times cleaner": 0.2, "as expected": 1, "five times dirtier": 5}
    ways = {"next": "three quadrants at a time", "next, all at once": "all quadrants at once"}
    for beach, dirtiness in beaches.items():
        outcome = simulate(200, 12, 7, dirtiness, campaigns, seed=2)
        for follower, way in ways.items():
            for rival in ("REMARCO", "published"):
                ratio = float(outcome[follower]["loss"] / outcome[rival]["loss"])
                unit = f"× the {rival} design's squared error"
                yield Result(f"following next, {way}, beach {beach}", ratio, unit, at_most=1)


if __name__ == "__main__":
    for result in results():
        print(f"{result.work}: {result.ratio:.3g} {result.unit}{' (missed)' * result.missed}")

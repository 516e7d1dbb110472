"""Sampling design: its speed, and how its advice does in whole simulated campaigns."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

import numpy as np
import pandas as pd

from benchmarks.timing import MPSTORE, SHARED, YARDSTICK, Result, best_of, run
from mpstore.planning.plan import plan
from mpstore.planning.settings import DesignSettings
from tests.campaign_simulation import (
    AREA,
    COSTS,
    COUNT_COST,
    ID_COST,
    USUAL,
    WAYS,
    follow_next,
    posterior,
    simulate,
    spend_the_rest,
)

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
    yield from _real_beaches()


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
        yield Result(f"plan, {work}", ratio, "F", at_most=1.2)

    random = np.random.default_rng(0)
    for typical in (300, 12_000):
        expected, patchiness = random.lognormal(np.log([[typical], [2]]), [[1.5], [0.5]], (2, 100))
        sites = " ".join(f"--site s{n}={expected[n]}:{patchiness[n]}" for n in range(100))
        ratio = seconds(f"--total-budget 1200 {sites}") / seconds(PLANS["the paper's budget"])
        work = f"plan, dividing a budget over 100 sites of around {typical:,} per m²"
        yield Result(work, ratio, "× one plan", at_most=10)


def _whole_campaigns(campaigns: int = 300) -> Iterator[Result]:
    for design, dirtiness in (
        (USUAL, (1 / 25, 1 / 5, 1, 5, 25)),
        (COSTS | {"expect": 12_000}, (1,)),
    ):
        promised = plan(**design).design.by_the_end
        for times in dirtiness:
            outcome = simulate(design, times, campaigns, seed=2)
            for way in WAYS:
                work, own = (
                    f"{way}, {times:g} times the {design['expect']:,} expected",
                    outcome[way],
                )
                for rival in ("REMARCO", "published"):
                    ratio = own["loss"] / outcome[rival]["loss"]
                    yield Result(work, ratio, f"× the {rival} design's squared error", at_most=1)
                yield Result(work, own["overran"], "of the campaigns overran", at_most=0.1)
                errors = (promised.expected_abundance_error, promised.expected_share_error)
                for name, error in (
                    zip(("abundance", "share"), errors, strict=True) if times == 1 else ()
                ):
                    ratio = (error or 0) / own[f"{name}²"] ** 0.5
                    yield Result(work, ratio, f"× the real {name} error is promised", 1.15, 0.85)


def _real_beaches(campaigns: int = 1000) -> Iterator[Result]:
    """Quadrants are drawn with replacement from a real visit, whose mean is then the truth."""
    if not SHARED.is_dir():
        return
    cores = pd.read_csv(SHARED / "data/plastock/micro_results.csv").groupby("Plage")["added"]
    quadrats = pd.read_csv(SHARED / "data/taiwan/Xialiao Beach particle count.csv")
    quadrats = quadrats[quadrats["Size_class"] == "microplastics"]
    visits = quadrats.groupby("Date_YYYY-MM-DD")["Particle_count"]
    random = np.random.default_rng(0)
    for name, groups, area, priced in (
        ("Pla'stock's counts", cores, 0.01, 0.01),
        ("Pla'stock's counts, a core priced as the usual quadrant", cores, 0.01, AREA),
        ("Xialiao's counts", visits, 0.25, 0.25),
    ):
        ratios = {"count_ratio": 5e-5 * area / priced, "id_ratio": 3e-3 * area / priced}
        beaches = [counts.to_numpy() for _, counts in groups if len(counts) >= 8]
        expect = np.median([counts.mean() for counts in beaches]) / area
        settings = DesignSettings(expect=expect, area=area, budget_quadrants=12, **ratios)
        errors = []
        for counts in islice(cycle(beaches), campaigns):
            wholes = random.choice(counts, 12)
            ours = follow_next(settings, wholes, WAYS["next"], random)
            found = (ours, spend_the_rest(settings, wholes[:5]))
            rates = [posterior(*one[:2], area).interval().point for one in found]
            errors.append((np.array(rates) * area / counts.mean() - 1) ** 2)
        ratio = np.divide(*np.mean(errors, axis=0))
        yield Result(f"next, on {name}", ratio, "× REMARCO's squared error", at_most=0.5)


if __name__ == "__main__":
    for result in results():
        print(f"{result.work}: {result.ratio:.3g} {result.unit}{' (missed)' * result.missed}")

"""The promised power, against running the test on made-up programmes and against a textbook."""

import math
import runpy
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from scipy import stats

from mpstore.analysis.mixed_records import Term, Variances
from mpstore.analysis.power import Fall, Programme

made_up = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/power.py")))


@pytest.mark.parametrize(
    "case",
    [(Programme(5, 1, 10), "common", "usual", 0.8), (Programme(10, 2, 6), "rare", "weak", 0.7)],
)
def test_it_is_what_running_the_test_gives(case):
    fall, programme = made_up.fall_of(*case), case[0]
    # Two standard errors of so few studies. benchmarks/power.py runs enough to tell 5 points.
    assert fall.power(programme) == pytest.approx(made_up.simulated(fall, programme, 80), abs=0.1)


def test_where_only_the_years_vary_it_is_a_regressions_t_test():
    sd, years, per_year = 0.3, 30, -0.014
    fall = Fall(per_year, 1e4, Variances(frozendict({Term.OCCASION: sd}), 1e4))
    shift = -per_year * math.sqrt(sum((n - 14.5) ** 2 for n in range(years))) / sd
    textbook = stats.nct.sf(stats.t.ppf(0.95, years - 2), years - 2, shift)
    assert fall.power(Programme(1_000, 1, years)) == pytest.approx(textbook, abs=0.02)


def test_each_figure_needed_is_the_least_that_is_enough():
    programme = Programme(6, 2, 6)
    fall = made_up.fall_of(programme, "common", "weak", 0.65)
    for field, needed in (
        ("sites", fall.sites_needed(programme)),
        ("surveys_per_year", fall.surveys_needed(programme)),
        ("years", fall.years_needed(programme)),
    ):
        less, enough = (fall.power(programme._replace(**{field: n})) for n in (needed - 1, needed))
        assert less < 0.8 <= enough
    least = fall.least_effort(programme)
    effort = least.sites * least.surveys_per_year
    assert fall.power(least) >= 0.8
    assert all(fall.power(Programme((effort - 1) // n, n, 6)) < 0.8 for n in (1, 2, 3, 4, 6, 12))


def test_no_number_of_beaches_makes_up_for_years_that_differ():
    programme = Programme(30, 4, 6)
    fall = made_up.fall_of(programme, "common", "strong", 0.3)
    assert fall.sites_needed(programme) is None
    assert replace(fall, within_seasons=False).least_effort(programme) is None
    assert fall.years_needed(programme) > 6

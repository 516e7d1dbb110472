import numpy as np
import pytest
from scipy import stats

from mpstore.analysis.abundance import PoissonPosterior, Samples, patchy_posterior
from mpstore.analysis.ratio import ratio


@pytest.mark.parametrize("level", [0.5, 0.9, 0.999])
@pytest.mark.parametrize(
    ("first", "second"), [(0.5, 0.5), (20.5, 31.5), (1e6, 0.5), (3.5, 1e6), (1e6, 2.001e6)]
)
def test_two_gammas_give_a_beta_prime(first, second, level):
    result = ratio(PoissonPosterior(first, 1), PoissonPosterior(second, 2), level)
    exact = stats.betaprime(second, first, scale=0.5)
    ends = exact.ppf([(1 - level) / 2, 0.5, (1 + level) / 2])
    assert result.interval == pytest.approx(ends, rel=0.005)
    assert result.probability_lower == pytest.approx(exact.cdf(1), abs=0.001)


@pytest.mark.parametrize("later", [[19], [0, 0, 0], [62, 146, 90, 101]])
def test_agrees_with_simulation(later):
    first = patchy_posterior(Samples([97, 202, 136, 31, 182], [0.01] * 5))
    second = patchy_posterior(Samples(later, [0.01] * len(later)))
    rng = np.random.default_rng(0)
    drawn = second.quantiles(rng.random(10**6)) / first.quantiles(rng.random(10**6))
    result = ratio(first, second)
    assert result.interval == pytest.approx(np.quantile(drawn, [0.05, 0.5, 0.95]), rel=0.015)
    assert result.probability_lower == pytest.approx(np.mean(drawn < 1), abs=0.002)


def test_a_rate_against_its_twin():
    rate = patchy_posterior(Samples([12, 40, 3], [0.25] * 3))
    result = ratio(rate, rate)
    assert result.probability_lower == pytest.approx(0.5)
    assert result.interval.low * result.interval.high == pytest.approx(1, rel=1e-4)

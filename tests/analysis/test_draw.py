from collections import Counter

from scipy import stats

from mpstore.analysis.draw import draw_particles

COUNTS = {"a": 3, "b": 9}


def particles(drawn):
    return {(label, number) for label, numbers in drawn.items() for number in numbers}


def test_every_particle_is_as_likely_as_any_other():
    times = Counter(
        particle
        for seed in range(3000)
        for particle in particles(draw_particles(COUNTS, {}, 0, 1, str(seed)))
    )
    assert len(times) == 12
    assert stats.chisquare(list(times.values())).pvalue > 0.01


def test_a_later_draw_carries_on_even_after_another_quadrant():
    first = draw_particles(COUNTS, {}, 0, 5, "seed")
    analysed = {label: len(numbers) for label, numbers in first.items()}
    rest = draw_particles(COUNTS | {"c": 4}, analysed, 0, 99, "seed")
    assert not particles(first) & particles(rest)
    assert len(particles(first) | particles(rest)) == 16
    assert not particles(first) & particles(draw_particles(COUNTS, {}, 5, 99, "seed"))


def test_weighted_quadrants_each_get_one_and_then_their_part():
    counts, weights = {"a": 500, "b": 100, "c": 4, "d": 0}, {"a": 500, "b": 1000, "c": 4, "d": 0}

    def sizes(wanted, analysed):
        drawn = draw_particles(counts, analysed, 0, wanted, "seed", weights)
        return {label: len(numbers) for label, numbers in drawn.items()}

    assert sizes(3, {}) == {"a": 1, "b": 1, "c": 1}
    best = min(range(1, 60), key=lambda a: 500**2 / a + 1000**2 / (60 - a))
    assert sizes(61, {}) == {"a": best, "b": 60 - best, "c": 1}
    assert sizes(58, sizes(3, {})) == {"a": best - 1, "b": 59 - best}

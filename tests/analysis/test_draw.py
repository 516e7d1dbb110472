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

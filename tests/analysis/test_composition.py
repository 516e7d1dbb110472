import numpy as np
import pandas as pd
import pytest
from example_stores import import_rows
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from mpstore.analysis.composition import default_prior, shares_of, shares_of_all
from mpstore.analysis.selection import LabWork, weigh, weigh_all

PRIOR = default_prior(["PE", "PP", "NPP", "PS", "OTHER"])


def weighed(by_shape, counts=None, fractions=1, waiting=0, pooled=0, shape_counts=0):
    """From quadrants × shapes × categories. By default every particle was identified."""
    by_shape = np.array(by_shape, dtype=float)
    quadrants, shapes, categories = by_shape.shape
    listed = np.dstack([by_shape, np.broadcast_to(waiting, (quadrants, shapes))])
    pool = np.column_stack([np.broadcast_to(pooled, (shapes, categories)), np.zeros(shapes)])
    counts = listed.sum(axis=(1, 2)) if counts is None else np.array(counts, dtype=float)
    per_shape = np.broadcast_to(shape_counts, (quadrants, shapes))
    return weigh(LabWork(listed, pool, counts, np.broadcast_to(fractions, quadrants), per_shape))


def shapeless(tallies, *more, **options):
    return weighed(np.array(tallies)[:, None], *more, **options)


def shares(tallies, prior, level=0.9):
    """Under the published model."""
    return shares_of(shapeless([tallies]), np.array(prior), patchy=False).intervals(level)


def pooled_shares(weighted):
    return weighted.by_quadrant.sum(axis=0)


def test_the_default_prior_is_half_plastic():
    assert pytest.approx([0.125, 0.125, 0.5, 0.125, 0.125]) == PRIOR
    assert default_prior(["PE", "wood", "PP"], "wood", 10) == pytest.approx([2.5, 5, 2.5])
    assert default_prior(["PE", "PP"]) == pytest.approx([0.5, 0.5])
    assert default_prior(["NPP"]) == pytest.approx([1])


def test_shares_agree_with_draws_from_the_dirichlet():
    tallies = np.array([52, 34, 9, 13, 1])
    drawn = np.random.default_rng(0).dirichlet(PRIOR + tallies, 400_000)
    low, mean, high = shares(tallies, PRIOR, 0.8)
    assert mean == pytest.approx(drawn.mean(axis=0), rel=0.01)
    assert np.array([low, high]) == pytest.approx(np.quantile(drawn, [0.1, 0.9], axis=0), rel=0.02)


def test_what_was_not_detected_has_jeffreys_limit():
    low, mean, high = shares([60, 40, 0, 0, 0], PRIOR)
    assert low[2:].tolist() == [0, 0, 0]
    assert mean[2:] == pytest.approx(PRIOR[2:] / 101)
    assert high[2:] == pytest.approx([stats.beta.ppf(0.95, 0.5, 100.5)] * 3)


def test_a_strong_prior_keeps_its_higher_limit():
    _, mean, high = shares([10, 0], [5, 5])
    assert mean[1] > stats.beta.ppf(0.95, 0.5, 10.5)
    assert high[1] == pytest.approx(stats.beta.ppf(0.95, 5, 15))


def test_part_of_a_particle_has_no_lower_limit_than_none():
    weighted = shapeless([[99, 0, 0, 0, 0], [0, 1, 0, 0, 0]], [990, 1])
    _, _, high = shares_of(weighted, PRIOR, patchy=False).intervals()
    assert high[1] >= high[3]


@given(
    st.lists(
        st.tuples(st.just(0) | st.integers(0, 10**6), st.floats(1e-3, 100)),
        min_size=1,
        max_size=5,
    ).filter(lambda categories: any(n for n, _ in categories)),
    st.floats(0.01, 0.999),
)
def test_the_mean_lies_in_its_interval(categories, level):
    low, mean, high = shares(*zip(*categories, strict=True), level)
    assert ((low >= 0) & (low <= mean) & (mean <= high) & (high <= 1)).all()
    assert mean.sum() == pytest.approx(1)


def test_equal_fractions_are_plain_pooling():
    weighted = shapeless([[6, 4], [5, 15]], [30, 60])
    assert pooled_shares(weighted) == pytest.approx([11 / 30, 19 / 30])
    assert weighted.sum_of_squares == pytest.approx(1 / 30)


def test_a_dirty_quadrant_weighs_more():
    each_particle = np.repeat([1, 9], 100) / 1000
    weighted = shapeless([[100, 0], [0, 100], [0, 0]], [100, 900, 50])
    assert pooled_shares(weighted) == pytest.approx([0.1, 0.9])
    assert weighted.sum_of_squares == pytest.approx((each_particle**2).sum())


def test_a_part_of_a_filter_stands_for_the_whole():
    weighted = shapeless([[100, 0], [0, 100]], fractions=[1, 0.25])
    assert pooled_shares(weighted) == pytest.approx([0.2, 0.8])


def test_a_quadrant_not_yet_counted_weighs_as_the_others_do():
    weighted = shapeless([[10, 0], [0, 10]], [500, np.nan])
    assert pooled_shares(weighted) == pytest.approx([0.5, 0.5])


FRAGMENTS_AND_FIBRES = [[[0, 0], [450, 0], [0, 10]]]


@pytest.mark.parametrize(
    "known",
    [
        {"waiting": [0, 0, 940]},
        {"counts": [1400], "shape_counts": [0, 450, 950]},
        {"counts": [1400], "shape_counts": [0, 450, 0]},
    ],
    ids=["a row for every particle", "counts by shape", "a count of one shape"],
)
def test_shapes_that_were_identified_unevenly(known):
    assert pooled_shares(weighed(FRAGMENTS_AND_FIBRES, **known))[0] == pytest.approx(450 / 1400)


def test_pooled_particles_are_weighted_by_shape_too():
    weighted = weighed(
        np.zeros((2, 3, 2)),
        [1000, 400],
        pooled=FRAGMENTS_AND_FIBRES[0],
        shape_counts=[[0, 50, 950], [0, 400, 0]],
    )
    assert pooled_shares(weighted)[0] == pytest.approx(450 / 1400)


def test_shape_counts_change_nothing_where_the_identified_have_no_shape():
    weighted = weighed([[[6, 4], [0, 0]]], [100], shape_counts=[0, 60])
    assert pooled_shares(weighted) == pytest.approx([0.6, 0.4])
    assert weighted.unidentified_part == 0


def test_a_shape_that_was_never_identified_could_be_anything():
    weighted = weighed([[[0] * 5, [450, 0, 0, 0, 0], [0] * 5]], waiting=[0, 0, 950])
    low, _, high = shares_of(weighted, PRIOR, patchy=True).intervals()
    assert weighted.unidentified_part == pytest.approx(950 / 1400)
    assert low[0] < 450 / 1400 < high[0]
    assert high[1:].min() > 0.5


def estimate(weighted):
    """The first category's low, mean and high."""
    return [column[0] for column in shares_of(weighted, PRIOR, patchy=True).intervals()]


def sheet(**rows):
    """One quadrant's shapes × (PES, PE)."""
    return [
        rows.get(shape, [0, 0]) for shape in ("blank", "fibre", "fragment", "fibres", "fragments")
    ]


@pytest.mark.parametrize(
    "rows",
    [
        sheet(fibres=[60, 0], fragments=[0, 40]),
        sheet(fibres=[60, 0], fragment=[0, 40]),
        sheet(fibre=[1, 0], blank=[59, 40]),
        sheet(fibres=[30, 0], fragment=[0, 20]),
        sheet(fibre=[1, 0], blank=[11, 8]),
        sheet(fibre=[1, 0], fibres=[11, 0], fragments=[0, 8]),
        sheet(fibres=[3, 0], fragment=[0, 40]),
    ],
)
@pytest.mark.parametrize("quadrants_without_a_sheet", [0, 1])
def test_a_sheet_that_names_shapes_otherwise(rows, quadrants_without_a_sheet):
    sheets = [rows, *[sheet()] * quadrants_without_a_sheet]
    weighted = weighed(sheets, [100] * len(sheets), shape_counts=[0, 60, 40, 0, 0])
    assert pooled_shares(weighted) == pytest.approx([0.6, 0.4])
    assert weighted.unidentified_part == 0


def test_a_full_sheet_overrules_the_counts_by_shape():
    weighted = weighed([sheet(fibre=[60, 40])], [100], shape_counts=[0, 60, 40, 0, 0])
    assert weighted.unidentified_part == 0


@pytest.mark.parametrize("waiting", [0, [60, 0, 0, 0, 0], [0, 0, 0, 60, 0]])
def test_fibres_left_unidentified_stay_so_under_any_name(waiting):
    rows = [sheet(fragment=[0, 40])]
    weighted = weighed(rows, [100], waiting=waiting, shape_counts=[0, 60, 40, 0, 0])
    assert weighted.unidentified_part == pytest.approx(0.6)


@given(
    arrays(int, (2, 4, 2), elements=st.sampled_from([0, 0, 1, 40])).filter(np.any),
    arrays(int, (2, 4), elements=st.sampled_from([0, 0, 30])),
    arrays(int, (2, 4), elements=st.sampled_from([0, 20, 100])),
    arrays(int, 2, elements=st.sampled_from([0, 0, 5, 500])),
)
def test_no_more_are_unidentified_than_lack_a_result(found, waiting, split, unlisted):
    split[:, 0] = 0
    counts = found.sum(axis=(1, 2)) + waiting.sum(axis=1) + unlisted
    weighted = weighed(found, counts, waiting=waiting, shape_counts=split)
    assert weighted.unidentified_part <= 1 - found.sum() / counts.sum() + 1e-9


NONE, ONE_PP = [0] * 5, [0, 1, 0, 0, 0]
PE_20, PE_100 = [20, 0, 0, 0, 0], [100, 0, 0, 0, 0]


@pytest.mark.parametrize(
    "records",
    [
        {"by_shape": [[PE_100]] + [[NONE]] * 4, "counts": [100] * 5, "pooled": ONE_PP},
        {
            "by_shape": [[NONE, PE_100]] + [[NONE, NONE]] * 4,
            "counts": [100] * 5,
            "pooled": [ONE_PP, NONE],
        },
        {"by_shape": [[PE_20]] * 3 + [[ONE_PP]], "counts": [20, 20, 20, 2000]},
        {
            "by_shape": [[NONE, PE_20, NONE]] * 3 + [[NONE, NONE, ONE_PP]],
            "counts": [20, 20, 20, 2000],
        },
        {"by_shape": [[NONE, PE_20]] * 3 + [[NONE, ONE_PP]], "waiting": [[0, 0]] * 3 + [[0, 1999]]},
    ],
    ids=["pooled", "pooled with no shape", "dirty", "dirty with a new shape", "dirty and listed"],
)
def test_one_particle_leans_on_the_other_quadrants(records):
    low, mean, high = shares_of(weighed(**records), PRIOR, patchy=True).intervals()
    assert 0.7 < mean[0] < 0.9
    assert high[0] - low[0] > 0.35
    assert mean[2:].sum() < 0.05


def test_a_large_pool_is_not_thin_however_far_it_is_spread():
    weighted = shapeless([[100, 0]] + [[0, 0]] * 39, [100] * 40, pooled=[0, 50])
    assert pooled_shares(weighted) == pytest.approx([1 / 40, 39 / 40])


def test_a_few_from_each_quadrant_at_equal_weights_are_the_dirichlet():
    weighted = shapeless([[1, 0, 0, 0, 0], [2, 3, 0, 0, 0], [9, 9, 2, 0, 0]], [10, 50, 200])
    result = shares_of(weighted, PRIOR, patchy=False)
    assert result.a == pytest.approx(PRIOR + np.array([12, 12, 2, 0, 0]))
    assert result.a + result.b == pytest.approx([27] * 5)


def test_a_quadrant_with_none_identified_widens_as_far_as_it_holds_the_particles():
    lows = [estimate(shapeless([PE_20] * 3 + [NONE], [20, 20, 20, n]))[0] for n in (0, 200, 2000)]
    assert lows == sorted(lows, reverse=True)
    assert lows[0] > 0.85
    assert lows[2] < 0.65


@pytest.mark.parametrize("weight", [1, 0.1])
def test_a_dominant_polymer_leaves_room_for_what_was_not_detected(weight):
    weighted = shapeless([[300, 0, 0, 0, 0]])
    low, mean, high = shares_of(weighted, weight * PRIOR, patchy=True).intervals()
    assert mean[0] > 0.99
    assert low[0] == pytest.approx(1 - high[1])


def test_a_lone_category_is_certain():
    assert np.ravel(shares([3], [1])).tolist() == [1, 1, 1]


def test_confirmed_abundance_leaves_that_room_too(store, mpstore):
    where = {"site": "A", "campaign": "c", "area_m2": 1}
    import_rows(store, "quadrants", quadrant=list("12345678"), count=300, **where)
    store.log_polymers("A", {"PE": 300}, campaign="c", quadrant="1")
    limit = store.composition().set_index("polymer").loc["NPP", "share_high"]
    [row], [pe, *_] = mpstore.json("abundance"), mpstore.json("abundance --by polymer")
    for low in (row["confirmed_per_m2_low"], pe["per_m2_low"]):
        assert row["per_m2_low"] * (1 - limit) < low < row["per_m2"] * (1 - limit)


def test_pooled_particles_have_the_spread_of_their_counted_quadrants():
    def width(counts):
        weighted = shapeless(np.zeros((len(counts), 5)), counts, pooled=[50, 50, 0, 0, 0])
        low, _, high = shares_of(weighted, PRIOR, patchy=True).intervals()
        return weighted.has_quadrants, high[0] - low[0]

    one, five, none = width([500]), width([100] * 5), width([])
    assert one[1] > five[1] > none[1]
    assert none == (False, pytest.approx(np.diff(stats.beta.interval(0.9, 50.125, 50.875))[0]))


@given(
    arrays(int, (3, 3, 5), elements=st.sampled_from([0, 0, 0, 1, 40])),
    arrays(int, (3, 5), elements=st.sampled_from([0, 0, 0, 0, 7])),
    arrays(int, (3, 3), elements=st.sampled_from([0, 0, 30])),
    arrays(float, 3, elements=st.sampled_from([np.nan, 0, 10, 5000])),
    arrays(int, (3, 3), elements=st.sampled_from([0, 0, 100])),
    st.permutations(range(3)),
)
def test_any_records_give_sound_shares_in_any_order(found, pooled, waiting, counts, split, order):
    found[0, 0, 0] += not (found.any() or pooled.any())
    split[:, 0] = 0

    def fit(rows):
        weighted = weighed(found[rows], counts[rows], 0.5, waiting[rows], pooled, split[rows])
        return np.array(shares_of(weighted, PRIOR, patchy=True).intervals())

    low, mean, high = result = fit([0, 1, 2])
    assert ((low >= 0) & (low <= mean) & (mean <= high) & (high <= 1)).all()
    assert mean.sum() == pytest.approx(1)
    assert fit(list(order)) == pytest.approx(result, abs=1e-9)


def coverage(samples, patchy=True):
    """How often the intervals hold, and their mean width, over pairs of tallies and true shares."""
    held, widths = [], []
    for weighted, truth in samples:
        prior = np.full(len(truth), 0.05)
        low, _, high = shares_of(weighted, prior, patchy=patchy).intervals()
        held += [*((low <= truth) & (truth <= high))]
        widths += [*(high - low)]
    return np.mean(held), np.mean(widths)


@pytest.mark.parametrize("identified", [0.05, 1])
def test_intervals_hold_in_simulation(identified):
    rng, truth = np.random.default_rng(0), np.array([0.55, 0.3, 0.15])

    def campaign():
        counts = 20 + rng.negative_binomial(2, 2 / 200, 5)
        strength = rng.lognormal(np.log(10), 1.25)
        sent = np.ceil(counts * identified).astype(int)
        return shapeless(rng.multinomial(sent, rng.dirichlet(strength * truth, 5)), counts), truth

    assert 0.85 <= coverage(campaign() for _ in range(600))[0] <= 0.95


@pytest.mark.parametrize("quadrants", [1, 3, 5])
def test_intervals_hold_a_dominant_share(quadrants):
    rng = np.random.default_rng(0)
    found = rng.binomial(300, rng.beta(8 * 0.98, 8 * 0.02, (300, quadrants)))
    ends = [estimate(shapeless([[n, 300 - n, 0, 0, 0] for n in visit])) for visit in found]
    assert np.mean([low <= 0.98 <= high for low, _, high in ends]) >= 0.85


def plastock_beaches(shared):
    cores = pd.read_csv(shared / "data/plastock/micro_results.csv")
    return [beach[["fibres", "fdure", "souple"]] for _, beach in cores.groupby("Plage")]


def xialiao_visits(shared, size_class="microplastics"):
    quadrats = pd.read_csv(shared / "data/taiwan/Xialiao Beach shape count.csv")
    if size_class:
        quadrats = quadrats[quadrats["Size_class"] == size_class]
    shapes = ["fragment", "foamed_plastic", "pellet"]
    return [visit[shapes] for _, visit in quadrats.groupby("Date_YYYY-MM-DD")]


def xialiao_both_sizes(shared):
    return xialiao_visits(shared, None)


def fives(visits):
    """Pairs of five quadrants' tallies and their whole visit's shares."""
    rng = np.random.default_rng(0)
    tables = [visit.to_numpy(dtype=int) for visit in visits if len(visit) >= 10]
    drawn = [(rng.permutation(table)[:5], table) for table in tables for _ in range(100)]
    return [(five, table.sum(axis=0) / table.sum()) for five, table in drawn if five.any()]


@pytest.mark.parametrize(
    ("visits", "widest"),
    [(plastock_beaches, 0.25), (xialiao_visits, 0.25), (xialiao_both_sizes, 0.285)],
)
def test_five_quadrants_hold_a_whole_visits_shares(shared, visits, widest):
    samples = [(shapeless(five), truth) for five, truth in fives(visits(shared))]
    held, width = coverage(samples)
    assert 0.85 <= held <= 0.95
    assert width < widest
    assert coverage(samples, patchy=False)[0] < 0.45


def partly_identified(visits, quadrants):
    """Twenty particles from each of the first quadrants, and none from the rest."""
    rng = np.random.default_rng(0)
    for five, truth in fives(visits):
        sent = np.array([rng.multivariate_hypergeometric(one, min(20, sum(one))) for one in five])
        sent[quadrants:] = 0
        if sent.any():
            yield shapeless(sent, five.sum(axis=1)), truth


@pytest.mark.parametrize("visits", [plastock_beaches, xialiao_visits, xialiao_both_sizes])
@pytest.mark.parametrize("quadrants", [5, 3])
def test_they_hold_when_few_are_identified(shared, visits, quadrants):
    assert 0.85 <= coverage(partly_identified(visits(shared), quadrants))[0] <= 0.95


def test_share_density():
    result = shares_of(shapeless([[5, 0, 2, 0, 0]]), PRIOR, patchy=False)
    values = [0.01, 0.5, 0.9]
    assert result.density(0, values) == pytest.approx(stats.beta.pdf(values, 5.125, 2.875))


def test_visits_worked_out_together_are_as_each_alone():
    random, works = np.random.default_rng(0), []

    def some(*shape):
        return random.poisson(4.0, shape) * (random.random(shape) < random.choice([0, 0.3, 0.9]))

    for quadrants in random.integers(0, 4, 150):
        listed, pooled, by_shape = some(quadrants, 2, 6), some(2, 6), some(quadrants, 2) * [0, 1]
        counts = listed.sum(axis=(1, 2)) + by_shape.sum(axis=1) + some(quadrants)
        counts = np.where(random.random(quadrants) < 0.3, np.nan, counts)
        if listed[..., :-1].any() or pooled[:, :-1].any():
            fractions = random.choice([0.5, 1], quadrants)
            works.append(LabWork(1.0 * listed, 1.0 * pooled, counts, fractions, 1.0 * by_shape))
    patchy = [n % 4 > 0 for n in range(len(works))]
    together = shares_of_all(weigh_all(works), [PRIOR] * len(works), patchy)
    for work, wanted, shares in zip(works, patchy, together, strict=True):
        alone = shares_of(weigh(work), PRIOR, patchy=wanted)
        assert np.array(shares.intervals()) == pytest.approx(np.array(alone.intervals()), rel=1e-12)

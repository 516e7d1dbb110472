"""The mixed model on real records: beside glmmTMB, under placebo, and for a site's own rate."""

import itertools
import math
import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import special

from mpstore.analysis.abundance import Samples, patchy_posteriors
from mpstore.analysis.mixed import change, fit_rates, fit_shares, learned_rates, slope
from mpstore.analysis.mixed_records import Records, Term

data = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/mixed_data.py"))
)
BAGS, BALLOONS, CIGARETTES, SYRINGES = {"2", "3", "112"}, {"49"}, {"64"}, {"104"}


def fitted(frame, by="group"):
    return fit_rates(data.records_of(frame), frame[by])


def assert_matches(estimate, low, point, high, widest=1.6):
    """Against glmmTMB 1.1.5's estimate and Wald 90% interval, under nbinom2."""
    assert estimate.point == pytest.approx(point, rel=0.1)
    assert 0.9 < math.log(estimate.high / estimate.low) / math.log(high / low) < widest


def test_plastock_matches_glmmtmb(shared):
    cores = data.plastock(shared)
    assert_matches(fit_rates(data.records_of(cores)).typical().estimate, 13226, 16115, 19635)
    assert_matches(fitted(cores).ratio(2, 1).estimate, 1.74, 2.39, 3.27)
    assert_matches(fitted(cores, "situation").ratio(2, 1).estimate, 0.598, 0.900, 1.355)
    soft_fragments = fitted(data.plastock(shared, "souple"))
    assert_matches(soft_fragments.ratio(2, 1).estimate, 4.45, 10.64, 25.41)


def test_ospars_seasons_match_glmmtmb(shared):
    surveys = data.ospar(shared).query("occasion >= 2018")
    assert len(surveys) == 1239
    fit = fitted(surveys)
    # Without a term for the year itself, which makes these intervals 40% wider.
    assert_matches(fit.ratio("spring", "winter").estimate, 0.809, 0.995, 1.223)
    assert_matches(fit.ratio("summer", "winter").estimate, 0.611, 0.745, 0.910)
    assert_matches(fit.ratio("autumn", "winter").estimate, 0.616, 0.751, 0.916)
    # With it.
    assert_matches(fit.typical("winter").estimate, 220.1, 279.0, 353.7)
    sds = [fit.variances.sds[term] for term in (Term.SITE, Term.SITE_GROUP, Term.SITE_OCCASION)]
    assert sds == pytest.approx([1.319, 0.392, 0.269], rel=0.1)
    assert fit.variances.patchiness == pytest.approx(2.386, rel=0.1)


def test_an_item_that_six_surveys_in_seven_lack_matches_glmmtmb(shared):
    fit = fitted(data.ospar(shared, SYRINGES))
    assert_matches(fit.typical("winter").estimate, 0.0422, 0.0732, 0.1269)
    assert_matches(fit.ratio("summer", "winter").estimate, 0.234, 0.343, 0.502)


def test_the_rarest_items_converge_though_their_sites_differ_widely(shared):
    ratio = fitted(data.ospar(shared, {"97"})).ratio("summer", "winter").estimate
    assert ratio.low < 0.253 < ratio.point < 0.794 < ratio.high  # glmmTMB's interval


def test_changes_and_slopes_match_glmmtmb(shared):
    bags = data.dutch(shared, BAGS)
    assert_matches(change(data.records_of(bags), bags.occasion >= 2016).estimate, 0.32, 0.48, 0.73)
    stubs = data.ospar(shared, CIGARETTES).query("country in ('France', 'Spain')")
    against = change(
        data.records_of(stubs), stubs.occasion >= 2019, control=stubs.country == "Spain"
    )
    # glmmTMB takes occasion:group as exactly 0, which three years cannot show.
    assert_matches(against.estimate, 0.929, 1.841, 3.650, widest=2)
    balloons = data.dutch(shared, BALLOONS)
    percent = slope(data.records_of(balloons), balloons.time, balloons.group).percent_per_year
    assert_matches(percent._make(1 + end / 100 for end in percent), 0.788, 0.866, 0.953)


def holds_one(ratio):
    return ratio.estimate.low <= 1 <= ratio.estimate.high


def test_beaches_split_at_random_do_not_differ(shared):
    random, held = np.random.default_rng(0), []
    for frame in (data.plastock(shared), data.ospar(shared).query("occasion == 2019")):
        records = data.records_of(frame)
        for _ in range(60):
            halves = random.permutation(len(records.site_labels)) % 2
            held.append(holds_one(fit_rates(records, halves[records.sites]).ratio(1, 0)))
    assert 0.85 <= np.mean(held) < 0.97


def test_years_shuffled_between_before_and_after_do_not_differ(shared):
    held = []
    for codes in (BAGS, None):
        surveys = data.dutch(shared, codes)
        records = data.records_of(surveys)
        for after in itertools.combinations(range(2012, 2018), 2):
            held.append(holds_one(change(records, surveys.occasion.isin(after))))
    assert np.mean(held) >= 0.85


def learned_against_default(cores, random, fewest_cores):
    """From two cores of every beach: each estimate's log error, and whether it held."""
    cores = cores.iloc[random.permutation(len(cores))]
    first = cores.groupby("site").cumcount() < 2
    others = cores[~first].groupby("site")["count"].agg(["mean", "size"])
    others = others[others["size"] + 2 >= fewest_cores]
    learned = learned_rates(data.records_of(cores[first]))
    learned = [learned[site] for site in others.index]
    default = patchy_posteriors(
        [Samples(one.samples.counts, one.samples.exposures) for one in learned]
    )
    truth = others["mean"].to_numpy() / 0.01
    low, point, high = np.array([one.interval() for one in learned]).T
    own = np.array([one.interval().point for one in default])
    return np.array([np.log(point / truth), np.log(own / truth), (low <= truth) & (truth <= high)])


# With fewer, the other cores' mean is too far from the beach's to judge by.
@pytest.mark.parametrize("fewest_cores", [8, 10])
def test_two_cores_learn_from_the_other_beaches(shared, fewest_cores):
    cores, random = data.plastock(shared), np.random.default_rng(0)
    learned, default, held = np.hstack(
        [learned_against_default(cores, random, fewest_cores) for _ in range(20)]
    )
    assert np.mean(learned**2) <= np.mean(default**2) / 2
    assert held.mean() >= 0.85


def test_a_class_and_the_rest_have_shares_that_add_up(shared):
    cores = data.plastock(shared).query("count > 0")
    fibres, rest = (
        fit_shares(Records(counts, cores["count"], cores.site), cores.group).typical(1).estimate
        for counts in (cores.fibres, cores["count"] - cores.fibres)
    )
    assert np.add(fibres, rest[::-1]) == pytest.approx(1, abs=1e-6)
    by_beach = cores.query("group == 1").groupby("site")[["fibres", "count"]].sum()
    odds = (by_beach.fibres + 0.5) / (by_beach["count"] - by_beach.fibres + 0.5)
    assert fibres.point == pytest.approx(special.expit(np.log(odds).mean()), abs=0.01)

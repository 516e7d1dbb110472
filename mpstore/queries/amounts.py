"""How much litter there is: per 100 m, by item, and against the EU threshold."""

import datetime as dt
from collections import Counter
from typing import Unpack

import numpy as np
import sqlalchemy as sa

from mpstore.analysis import threshold
from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.across import Typical
from mpstore.answers.columns import Answers
from mpstore.answers.litter import Litter, ThresholdStatus, TopItem
from mpstore.answers.parts import grouped_by
from mpstore.errors import Refusal
from mpstore.posteriors.abundance import estimate_of
from mpstore.posteriors.density import Densities, effort
from mpstore.posteriors.surveys import latest_measured
from mpstore.queries.left_out import LeftOut, in_words
from mpstore.queries.places import RATE_PRIORS, checked_choice, checked_level, in_name_order
from mpstore.queries.scope import AmountFilters, Filters, Scope, surveyed
from mpstore.records import items
from mpstore.records.kinds import checked
lazy from mpstore.queries import typical

_STATUS = {None: "too few surveys", True: "under threshold", False: "over threshold"}


def litter(
    connection: sa.Connection,
    *targets: str,
    length_m: float | None = None,
    each_item: bool = False,
    by: str = "site",
    prior: str = "own",
    level: float = DEFAULT_LEVEL,
    **filters: Unpack[AmountFilters],
) -> Answers[Litter] | Answers[Typical]:
    """Items per 100 m of each target (by default, macro), from monitoring surveys of over 10 m.

    With `length_m`, it also gives what the next survey of that length is likely to find. With
    `by`, each row is the typical beach of a region, a season or any other group.
    """
    checked_level(level)
    checked_choice("--prior", prior, *RATE_PRIORS)
    if by == "site":
        return site_litter(
            connection,
            *targets,
            length_m=length_m,
            each_item=each_item,
            prior=prior,
            level=level,
            **filters,
        )
    if length_m is not None or prior != "own":
        raise Refusal("--length and --prior are for each site's own figure, so they take no --by.")
    scope = Scope(connection, "region" if by == "region" else "all", filters)
    return typical.litter(scope, by, scope.targets(targets, each_item, "macro"), level)


def site_litter(
    connection: sa.Connection,
    *targets: str,
    length_m: float | None = None,
    each_item: bool = False,
    prior: str = "own",
    level: float = DEFAULT_LEVEL,
    **filters: Unpack[AmountFilters],
) -> Answers[Litter]:
    length_m = checked("length_m", length_m)
    rows, unlearned = [], set[str]()
    scope = Scope(connection, "site", filters)
    chosen = scope.targets(targets, each_item, "macro")
    left_out = LeftOut(chosen)
    for pool, areas in scope.pools(whole=prior == "learned"):
        densities = Densities(pool.surveys, chosen)
        left_out.add(pool.surveys, areas, densities.looked)
        wanted = [
            (place, (numbers, column))
            for place, numbers in surveyed(pool.surveys, areas)
            for column in range(len(chosen))
            if densities.has_surveys((numbers, column))
        ]
        cells = [cell for _, cell in wanted]
        fitted = densities.learn(cells, unlearned) if prior == "learned" else densities.fit(cells)
        for (place, (numbers, column)), posterior in zip(wanted, fitted, strict=True):
            target, samples, next_survey = chosen[column], posterior.samples, None
            if length_m is not None:
                next_survey = estimate_of(posterior.predictive(length_m / 100, level))
            per_100m = estimate_of(posterior.interval(level))
            figures = (*effort(samples), per_100m, samples.prior_centre, next_survey)
            reasons = in_words(pool.surveys.left_out(numbers, densities.looked[:, column]))
            rows.append(Litter(place, target.name, target.description, *figures, *reasons))
    unasked = ["next_survey"] if length_m is None else []
    answer = Answers(Litter, in_name_order(rows), without=unasked)
    answer.remarks += [*left_out.remarks(), *sorted(unlearned)]
    return answer


def top_items(
    connection: sa.Connection, number: int = 10, *, by: str = "site", **filters: Unpack[Filters]
) -> Answers[TopItem]:
    """Each place's most common items of macro litter, by the number counted in all its surveys.

    An item with several codes is named once, by the code under which most were counted.
    """
    if number < 1:
        raise Refusal("--top must be 1 or more.")
    rows = []
    scope = Scope(connection, by, filters)
    vocabulary = scope.vocabulary
    stored = sorted(vocabulary.item_ids, key=items.code_order)
    macro = (code for code in stored if vocabulary.is_in(code, "macro"))
    alike = list(grouped_by(macro, vocabulary.catalogue.meaning).values())
    for pool, areas in scope.pools(whole=False):
        counts = np.zeros((len(pool.surveys), len(alike)), order="F")
        looked, own = np.zeros(counts.shape, dtype=bool, order="F"), {}
        has_macro = pool.surveys.counts_of(vocabulary.target("macro"))[1]
        for column, codes in enumerate(alike if len(counts) else ()):
            for code in codes:
                found, covered = pool.surveys.counting.as_recorded(code)
                counts[:, column] += found * has_macro
                looked[:, column] |= covered & has_macro
                own[code] = found if len(codes) > 1 else None
        for place, numbers in surveyed(pool.surveys, areas):
            totals = counts[numbers].sum(axis=0)
            ranked = np.argsort(-totals, kind="stable")[: min(number, np.count_nonzero(totals))]
            for rank, column in enumerate(ranked.tolist(), 1):
                sizes = [
                    0 if (n := own[code]) is None else n[numbers].sum() for code in alike[column]
                ]
                code = alike[column][int(np.argmax(sizes))]
                row = TopItem(
                    place,
                    code,
                    vocabulary.entry(code).name,
                    rank=rank,
                    items=int(totals[column]),
                    percent_of_items=float(100 * totals[column] / totals.sum()),
                    surveys=int(looked[numbers, column].sum()),
                    found=int(np.count_nonzero(counts[numbers, column])),
                )
                rows.append(row)
    return Answers(TopItem, in_name_order(rows), by=scope.heading)


def assess(
    connection: sa.Connection, *, by: str = "region", **filters: Unpack[AmountFilters]
) -> Answers[ThresholdStatus]:
    """Each region's median macro litter per 100 m, against the EU threshold of 20.

    It needs 40 surveys in one period for all rows: the six years up to `until`, or else up to the
    store's latest survey that can be used.
    """
    rows = []
    scope = Scope(connection, by, filters)
    macro, selection = scope.vocabulary.target("macro"), scope.selection
    end = selection.until or latest_measured(connection, selection)
    start = end and max(threshold.period_start(end), selection.since or dt.date.min)
    for pool, areas in scope.pools(whole=False):
        surveys = pool.surveys
        counts, looked = surveys.counts_of(macro)
        usable = surveys.measured & looked
        for place, numbers in surveyed(surveys, areas):
            used = numbers[usable[numbers]]
            earlier = surveys.day[used] < (start or dt.date.max).toordinal()
            reasons = surveys.left_out(numbers, looked) + Counter(
                {"before the period": int(earlier.sum())}
            )
            used = used[~earlier]
            result = threshold.assess(
                surveys.site[used], counts[used] * 100 / surveys.length_m[used]
            )
            dates = [surveys.rows[n]["date"] for n in used]
            row = ThresholdStatus(
                place,
                int(result.surveys),
                int(result.sites),
                result.median_per_100m,
                _STATUS[result.meets_threshold],
                int(result.more_surveys_needed),
                result.probability_under,
                min(dates, default=None),
                max(dates, default=None),
                start,
                end,
                *in_words(reasons),
            )
            rows.append(row)
    return Answers(ThresholdStatus, in_name_order(rows), by=scope.heading)

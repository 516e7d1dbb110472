"""How much litter there is: per 100 m, by item, and against the EU threshold."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Unpack

import numpy as np
import sqlalchemy as sa

from mpstore.analysis.types import DEFAULT_LEVEL, Floats
from mpstore.answers.across import Typical
from mpstore.answers.columns import Answers
from mpstore.answers.litter import Litter, ThresholdStatus, TopItem
from mpstore.database.targets import Vocabulary
from mpstore.errors import Refusal
from mpstore.posteriors.abundance import estimate_of
from mpstore.posteriors.assessment import MacroLitter, period_of
from mpstore.posteriors.density import Densities, effort
from mpstore.posteriors.surveys import Surveys, in_words
from mpstore.queries.left_out import LeftOut
from mpstore.queries.places import RATE_PRIORS, checked_choice, checked_level, in_name_order
from mpstore.queries.scope import AmountFilters, Filters, Scope, surveyed
from mpstore.records import items
from mpstore.records.kinds import checked
from mpstore.records.words import counted
lazy from mpstore.queries import typical

# Fewer kinds of macro litter than any agency's list has.
_SHORT_LIST = 30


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
        raise Refusal(
            "A next survey and a prior are for each site's own figure, so they take no --by."
        )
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

    An item with several codes is named once, by the widest that the place's surveys used.
    """
    if number < 1:
        raise Refusal("--top must be 1 or more.")
    rows = []
    scope = Scope(connection, by, filters)
    vocabulary = scope.vocabulary
    macro = vocabulary.target("macro")
    left_out = LeftOut([macro], per_100m=False)
    for pool, areas in scope.pools(whole=False):
        if not len(surveys := pool.surveys):
            continue
        has_macro = surveys.counts_of(macro)[1]
        left_out.add(surveys, areas, has_macro[:, None])
        recorded = macro_by_code(vocabulary, surveys)
        answering = cache(surveys.counts_of)
        for place, numbers in surveyed(surveys, areas):
            totals = {code: int(counts[numbers].sum()) for code, counts in recorded.items()}
            ranked = sorted(
                _under_widest(vocabulary, totals),
                key=lambda own: (-sum(map(totals.__getitem__, own)), items.code_order(own[0])),
            )
            for rank, own in enumerate(ranked[:number], 1):
                counts = np.sum([recorded[code][numbers] for code in own], axis=0)
                target = vocabulary.item(own[0])
                looked = answering(target)[1][numbers] & has_macro[numbers]
                row = TopItem(
                    place,
                    target.name,
                    target.description,
                    rank=rank,
                    items=int(counts.sum()),
                    percent_of_items=float(100 * counts.sum() / sum(totals.values())),
                    surveys=int((looked | (counts > 0)).sum()),
                    found=int(np.count_nonzero(counts)),
                )
                rows.append(row)
    answer = Answers(TopItem, in_name_order(rows), by=scope.heading)
    answer.remarks += left_out.remarks()
    return answer


def macro_by_code(vocabulary: Vocabulary, surveys: Surveys) -> dict[str, Floats]:
    """Each survey's macro litter, under the codes that it was recorded with."""
    has_macro = surveys.counts_of(vocabulary.target("macro"))[1]
    return {
        code: counts
        for code in sorted(vocabulary.item_ids, key=items.code_order)
        if vocabulary.is_in(code, "macro")
        and (counts := surveys.counting.as_recorded(code)[0] * has_macro).any()
    }


def _under_widest(vocabulary: Vocabulary, totals: Mapping[str, int]) -> Iterator[list[str]]:
    """Each code found, once: a widest one first, and then those that it adds up."""
    catalogue = vocabulary.catalogue
    held = {code: catalogue.counted_in(catalogue.meaning(code)) for code in totals if totals[code]}
    left = set(held)
    for code in sorted(held, key=lambda code: (-len(held[code]), -totals[code])):
        if code in left:
            yield [code, *left & held[code] - {code}]
            left -= {code, *held[code]}


def assess(
    connection: sa.Connection, *, by: str = "region", **filters: Unpack[AmountFilters]
) -> Answers[ThresholdStatus]:
    """Each region's median macro litter per 100 m, against the EU threshold of 20.

    It needs 40 surveys in one period for all rows: the six years up to `until`, or else up to the
    store's latest survey that can be used.
    """
    rows, short = [], set[int]()
    scope = Scope(connection, by, filters)
    macro, selection = scope.vocabulary.target("macro"), scope.selection
    period = period_of(connection, selection)
    for pool, areas in scope.pools(whole=False):
        surveys = pool.surveys
        amounts = MacroLitter.counted(surveys, macro)
        is_long = surveys.counting.looked_for_at_least(_SHORT_LIST, macro.rule)
        for place, numbers in surveyed(surveys, areas):
            used = numbers[amounts.reasons(numbers, period) == 0]
            short.update(surveys.rows[n]["id"] for n in used[~is_long[used]])
            rows.append(amounts.status(place, numbers, period))
    answer = Answers(ThresholdStatus, in_name_order(rows), by=scope.heading)
    if short:
        answer.remarks.append(
            f"This uses {counted(len(short), 'survey')} that looked for fewer than {_SHORT_LIST}"
            " kinds of macro litter, so a median may be too low."
        )
    return answer

"""What each survey counted of every group, as the views show it."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from itertools import compress

import numpy as np

from mpstore.database.rows import Row
from mpstore.database.targets import Target
from mpstore.posteriors.surveys import Surveys


def survey_rows(surveys: Surveys, groups: Sequence[Target], site_ids: Collection[int]) -> list[Row]:
    """A row for each of these sites' surveys. One for each group too would slow large imports."""
    numbers = np.flatnonzero(np.isin(surveys.site_id, list(site_ids)))
    if not len(numbers):
        return []
    counts, looked = surveys.counts(groups)
    total, macro = map([group.rule for group in groups].index, ("total", "macro"))
    keys = [json.dumps(group.name, ensure_ascii=False).replace("%", "%%") for group in groups]

    @cache
    def layout(*known: bool) -> str:
        return "{" + ",".join(f"{key}:%d" for key in compress(keys, known)) + "}"

    columns = counts.astype(np.int64), looked, surveys.counting.on_old_form
    return [
        {
            "survey_id": surveys.rows[n]["id"],
            "total": found[total] if known[total] else None,
            "macro": found[macro] if known[macro] else None,
            "on_old_form": is_old,
            "counts": layout(*known) % tuple(compress(found, known)),
        }
        for n, found, known, is_old in zip(
            numbers.tolist(), *(column[numbers].tolist() for column in columns), strict=True
        )
    ]

"""`--prior learned` for rates: each site leans on the others that it is fitted with."""

from collections.abc import Mapping, Sequence

import numpy as np

from mpstore.analysis import mixed
from mpstore.analysis.abundance import PatchyPosterior, Samples, patchy_posteriors
from mpstore.analysis.mixed_records import Records, Unanswered


def learned_rates(
    sites: Mapping[int, Samples], wanted: Sequence[int], remarks: set[str]
) -> Sequence[PatchyPosterior]:
    """Of the wanted sites. Where nothing can be learned they are their own, with a remark."""
    counts, exposures = zip(*((one.counts, one.exposures) for one in sites.values()), strict=True)
    labels = np.repeat(list(sites), list(map(len, counts)))
    found = mixed.learned_rates(Records(np.concatenate(counts), np.concatenate(exposures), labels))
    if isinstance(found, Unanswered):
        remarks.add(f"Some sites have only their own records to go by, as {found.value}.")
        return patchy_posteriors([sites[key] for key in wanted])
    return [found[key] for key in wanted]

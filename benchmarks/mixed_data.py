"""The real records that the mixed model is timed and tested on, and made-up ones of any size.

Each is a frame with count, exposure and site, and perhaps group, occasion and time.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from mpstore.analysis.mixed_records import Records
from mpstore.records.catalogue import ENTRIES
from mpstore.records.items import NOT_COUNTS, in_total, listed_code

SEASONS = np.array(["winter", "spring", "summer", "autumn"])


def records_of(frame: pd.DataFrame) -> Records:
    return Records(frame["count"], frame["exposure"], frame["site"], frame.get("occasion"))


def plastock(shared: Path, counted: str = "added") -> pd.DataFrame:
    """Cores of 0.01 m², grouped by their position on the beach."""
    cores = pd.read_csv(shared / "data/plastock/micro_results.csv")
    return cores.assign(
        count=cores[counted], exposure=0.01, site=cores["Plage"], group=cores["position"]
    )


def ospar(shared: Path, codes: set[str] | None = None) -> pd.DataFrame:
    """The surveys that kept to their 100 m, by season. The default items are `macro`."""
    surveys = pd.concat(
        map(pd.read_csv, sorted(shared.glob("data/ospar/*.csv"))), ignore_index=True
    )
    surveys = surveys[surveys["Divert from the predetermined 100 metres?"] != "Yes"]
    dates = pd.to_datetime(surveys["Survey date"], dayfirst=True)
    return _surveys(surveys, surveys["Beach ID"], dates, codes).assign(country=surveys["Country"])


def dutch(shared: Path, codes: set[str] | None = None) -> pd.DataFrame:
    """Four beaches from 2012 to 2017, as `ospar`."""
    surveys = pd.read_csv(shared / "data/litter-nl/beach-litter-nl-2012-2017.csv")
    return _surveys(surveys, surveys["location_code"], pd.to_datetime(surveys["date"]), codes)


def made_up(sites: int, occasions: int, each: int, groups: int) -> pd.DataFrame:
    """`each` samples on each occasion at each site, of which some are missed."""
    random = np.random.default_rng(0)
    site, occasion, place = np.indices((sites, occasions, each)).reshape(3, -1)
    group = place % groups
    log_mean = (
        4
        + random.normal(0, 1, sites)[site]
        + random.normal(0, 0.3, (sites, groups))[site, group]
        + random.normal(0, 0.3, (sites, occasions))[site, occasion]
        + random.normal(0, 0.2, (occasions, groups))[occasion, group]
    )
    count = random.poisson(random.gamma(2, np.exp(log_mean) / 2))
    columns = {"count": count, "exposure": 1.0, "site": site, "group": group, "occasion": occasion}
    frame = pd.DataFrame(columns | {"time": occasion + (place + 0.5) / each})
    return frame[random.random(len(frame)) < 0.85]


def _surveys(
    surveys: pd.DataFrame, sites: pd.Series, dates: pd.Series, codes: set[str] | None
) -> pd.DataFrame:
    listed = {column: code for column in surveys if (code := listed_code(column))}
    counted = set(filter(in_total, listed.values())) - NOT_COUNTS
    codes = codes or {code for code in counted if code not in ENTRIES or ENTRIES[code].macro}
    return pd.DataFrame(
        {
            "count": surveys[[column for column in listed if listed[column] in codes]].sum(axis=1),
            "exposure": 1.0,
            "site": sites,
            "group": SEASONS[dates.dt.month % 12 // 3],
            "occasion": dates.dt.year,
            "time": dates.dt.year + (dates.dt.day_of_year - 0.5) / 366,
        }
    )

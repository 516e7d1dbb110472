"""Made-up stores of several shapes, from a seed."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import sqlalchemy as sa

from mpstore import Store
from mpstore.records.polymers import CATEGORIES

POSTGRES = os.environ.get("MPSTORE_TEST_POSTGRES")
CODES = np.array([f"G{number}" for number in range(1, 151)])
ITEMS_PER_SURVEY = 30
CAMPAIGNS = 10
QUADRANTS = 10


class Shape(NamedTuple):
    """A site holds as much in every shape: 34 surveys, 100 quadrants and 100 particles."""

    sites: int
    regions: int
    groups: int = 0
    first_sites_surveys: int = 34
    budget_quadrants: int = 20
    per_m2: float = 300


SHAPES = {
    "small": Shape(10, 1),
    "tenth": Shape(100, 2),
    "large": Shape(1000, 20),
    "awkward": Shape(500, 1, 50, 2000, budget_quadrants=500, per_m2=1e6),
}


@contextmanager
def built(shape: Shape, database: str, folder: Path, seed: int) -> Iterator[str]:
    """The location of a new store, which is gone afterwards."""
    with _empty(database, folder) as location:
        with Store.create(location) as store:
            _fill(store, shape, np.random.default_rng(seed))
            if database == "postgresql":
                with store.database.writing() as connection:
                    connection.exec_driver_sql("ANALYZE")  # as autovacuum soon would
        yield location


@contextmanager
def _empty(database: str, folder: Path) -> Iterator[str]:
    name = f"mpstore_bench_{uuid.uuid4().hex}"
    if database == "sqlite":
        yield str(folder / f"{name}.db")
        (folder / f"{name}.db").unlink()
        return
    url = sa.make_url(POSTGRES or "")
    server = sa.create_engine(
        url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
    )
    with server.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def _fill(store: Store, shape: Shape, random: np.random.Generator) -> None:
    number = np.arange(shape.sites)
    names = np.char.add("site-", number.astype(str))
    sites = {
        "site": names,
        "region": [f"region-{n % shape.regions}/bay-{n % 7}" for n in number],
        "latitude": 40 + number % shape.regions + random.random(shape.sites).round(5),
        "longitude": 5 + random.random(shape.sites).round(5),
    }
    store.import_records("sites", pd.DataFrame(sites))
    for n in range(shape.groups):
        store.add_group(f"group-{n}", random.choice(CODES, 5, replace=False).tolist())
    store.import_records("surveys", _surveys(names, shape, random))
    for n in range(CAMPAIGNS):
        # So dirty a beach is only counted where counting is cheap.
        ratios = {"count_ratio": 5e-5 * 300 / shape.per_m2}
        budget = shape.budget_quadrants
        store.add_campaign(f"c{n}", expect=shape.per_m2, budget_quadrants=budget, **ratios)
        for blank in range(3):
            store.log_blank(f"B{blank}", int(random.poisson(2)), campaign=f"c{n}")
    quadrants = made_up_quadrants(names, shape, random)
    store.import_records("quadrants", quadrants)
    store.import_records("polymers", made_up_particles(quadrants, random))


def made_up_particles(quadrants: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    shares = random.dirichlet(np.ones(len(CATEGORIES)))
    return quadrants[["site", "campaign", "quadrant"]].assign(
        particle=quadrants["quadrant"] + "-1",
        polymer=random.choice(CATEGORIES, len(quadrants), p=shares),
        shape="fragment",
    )


def _surveys(names: np.ndarray, shape: Shape, random: np.random.Generator) -> pd.DataFrame:
    each = np.r_[shape.first_sites_surveys, np.full(len(names) - 1, 34)]
    site = np.repeat(np.arange(len(names)), each)
    day = np.concatenate([random.choice(3650, number, replace=False) for number in each])
    length = random.integers(20, 150, len(site))
    commonness = np.log(np.arange(1, len(CODES) + 1))
    order = commonness - random.gumbel(size=(len(site), len(CODES)))
    item = np.argsort(order, axis=1)[:, :ITEMS_PER_SURVEY]
    mean = random.lognormal(0, 1, len(names))[site] * length / 30 * random.gamma(2, 0.5, len(site))
    row = np.repeat(np.arange(len(site)), ITEMS_PER_SURVEY)
    return pd.DataFrame(
        {
            "site": names[site][row],
            "date": (np.datetime64("2016-01-01") + day).astype(str)[row],
            "length_m": length[row],
            "item": CODES[item.ravel()],
            "count": 1 + random.poisson(mean[row]),
        }
    )


def made_up_quadrants(names: np.ndarray, shape: Shape, random: np.random.Generator) -> pd.DataFrame:
    levels = [names, [f"c{n}" for n in range(CAMPAIGNS)], [f"Q{n}" for n in range(QUADRANTS)]]
    rows = pd.MultiIndex.from_product(levels, names=["site", "campaign", "quadrant"])
    mean = np.repeat(random.lognormal(0, 0.7, len(names) * CAMPAIGNS), QUADRANTS)
    counts = random.poisson(shape.per_m2 * 0.0625 * mean * random.gamma(2, 0.5, len(mean)))
    return rows.to_frame(index=False).assign(count=1 + counts)

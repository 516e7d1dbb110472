"""Importing made-up rows, beside loading the same file raw.

Particles are also timed against 0.1.0, if MPSTORE_RELEASE is the path of its `mpstore` command.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.stores import CAMPAIGNS, SHAPES, made_up_particles, made_up_quadrants
from benchmarks.timing import MPSTORE, YARDSTICK, Result, best_of, run

SQLITE_UTILS = str(Path(sys.executable).with_name("sqlite-utils"))
RELEASE = os.environ.get("MPSTORE_RELEASE")
PANDAS = (
    "import sqlite3, sys, pandas;"
    "pandas.read_csv(sys.argv[1]).to_sql('rows', sqlite3.connect(sys.argv[2]), index=False)"
)
PEAK_MEMORY = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
ITEMS_PER_SURVEY = 40


def write_surveys(path: Path, rows: int) -> Path:
    """A long file of 1,000 sites in 20 regions, each survey with 40 of 200 codes."""
    random = np.random.default_rng(1)
    with path.open("w") as file:
        file.write("site,region,date,length_m,item,count\n")
        for survey in range(rows // ITEMS_PER_SURVEY):
            visit, site = divmod(survey, 1000)
            date = np.datetime64("2015-01-01") + 90 * visit + site % 60
            start = f"Beach {site},Region {site % 20},{date},{50 + site % 51}"
            codes = random.choice(200, ITEMS_PER_SURVEY, replace=False) + 1
            counts = random.negative_binomial(1, 0.1, ITEMS_PER_SURVEY) + 1
            file.writelines(f"{start},G{c},{n}\n" for c, n in zip(codes, counts, strict=True))
    return path


def write_wide(long: Path, path: Path) -> Path:
    """The same surveys, with a column for each item."""
    wide = pd.read_csv(long).pivot(
        index=["site", "region", "date", "length_m"], columns="item", values="count"
    )
    wide.fillna(0).astype(int).to_csv(path)
    return path


def results() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as name:
        yield from _surveys(Path(name))
        yield from _particles(Path(name))


def _raw(command: Sequence[str | Path], store: Path) -> None:
    store.unlink(missing_ok=True)
    run(command)


def _pandas(file: Path) -> float:
    store = file.with_name("raw.db")
    return best_of(lambda: _raw([sys.executable, "-c", PANDAS, file, store], store), 3)


def _importing(program: str, start: Path, *words: str | Path) -> list[str | Path]:
    """The command that imports into a new copy of a store."""
    return [program, "--db", shutil.copy(start, start.with_stem("store")), "import", *words]


def _surveys(folder: Path) -> Iterator[Result]:
    empty, store, raw = folder / "empty.db", folder / "store.db", folder / "raw.db"
    run([MPSTORE, "--db", empty, "init"])
    small, tenth, million = (
        write_surveys(folder / f"{rows}.csv", rows) for rows in (200, 100_000, 1_000_000)
    )
    importing = partial(_importing, MPSTORE, empty, "surveys")
    ours = best_of(lambda: run(importing(million)), 3)
    again = best_of(lambda: run([MPSTORE, "--db", store, "import", "surveys", million]), 3)
    utils = best_of(lambda: _raw([SQLITE_UTILS, "insert", raw, "rows", million, "--csv"], raw), 1)
    work = "import a million survey rows"
    yield Result(work, ours / utils, "× sqlite-utils insert --csv", at_most=0.15)
    yield Result("import them again, unchanged", again / ours, "× the first import", at_most=1)
    yield Result(work, ours / _pandas(million), "× pandas read_csv and to_sql", at_most=1.3)
    growth = ours / best_of(lambda: run(importing(tenth)), 3)
    yield Result(work, growth, "× a tenth of the rows", at_most=12)
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *importing(million)]))
    gigabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e9
    yield Result(work, gigabytes, "GB at the peak", at_most=1)
    wide = write_wide(million, folder / "wide.csv")
    ratio = best_of(lambda: run(importing(wide)), 3) / ours
    yield Result("import them with a column for each item", ratio, "× the long file")
    start_up = best_of(lambda: run(importing(small))) / best_of(lambda: run(YARDSTICK))
    yield Result("import 200 survey rows", start_up, "× importing the libraries")


def _particles(folder: Path) -> Iterator[Result]:
    """Into the large store's quadrants; and as one study's sheet, which gives the counts too."""
    random, shape = np.random.default_rng(1), SHAPES["large"]
    quadrants = made_up_quadrants(np.arange(shape.sites).astype(str), shape, random)
    blanks = [(f"c{n}", f"B{count}", count) for n in range(CAMPAIGNS) for count in (1, 2, 3)]
    few = made_up_particles(quadrants.iloc[np.sort(random.integers(300, size=100_000))], random)
    sizes = random.uniform(1, 5, len(few)).round(2)
    sheets = {
        "quadrants": quadrants,
        "blanks": pd.DataFrame(blanks, columns=["campaign", "blank", "count"]),
        "1,000": made_up_particles(quadrants, random),
        "3": few.assign(particle=np.arange(len(few)), size_mm=sizes, area_m2=0.25),
    }
    for name, frame in sheets.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    ours = _particle_times(MPSTORE, folder / "ours.db")
    theirs = _particle_times(RELEASE, folder / "theirs.db") if RELEASE else {}
    for sites, seconds in ours.items():
        work = f"import 100,000 particles at {sites} sites"
        yield Result(work, seconds / _pandas(folder / f"{sites}.csv"), "× pandas' raw load")
        if theirs:
            yield Result(work, seconds / theirs[sites], "× 0.1.0", at_most=1 / 3)


def _particle_times(program: str, start: Path) -> dict[str, float]:
    """By the number of sites."""

    def seconds(sheet: str, *options: str) -> float:
        words = ["polymers", start.with_name(sheet), *options]
        return best_of(lambda: run(_importing(program, start, *words)), 2)

    run([program, "--db", start, "init"])
    few = seconds("3.csv", "--counts")
    for number in range(CAMPAIGNS):
        design = ["--expect", "300", "--budget-quadrants", "20"]
        run([program, "--db", start, "campaign", "add", f"c{number}", *design])
    for kind in ("blanks", "quadrants"):
        run([program, "--db", start, "import", kind, start.with_name(f"{kind}.csv")])
    return {"1,000": seconds("1,000.csv"), "3": few}

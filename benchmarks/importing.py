"""Importing made-up survey rows, beside loading the same file raw."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.timing import MPSTORE, YARDSTICK, Result, best_of, run

SQLITE_UTILS = str(Path(sys.executable).with_name("sqlite-utils"))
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


def results() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        empty, store = folder / "empty.db", folder / "store.db"
        run([MPSTORE, "--db", empty, "init"])
        small, tenth, million = (
            write_surveys(folder / f"{rows}.csv", rows) for rows in (200, 100_000, 1_000_000)
        )

        def importing(file: Path) -> list[str | Path]:
            shutil.copy(empty, store)
            return [MPSTORE, "--db", store, "import", "surveys", file]

        def raw(command: Sequence[str | Path]) -> None:
            store.unlink()
            run(command)

        ours = best_of(lambda: run(importing(million)), 3)
        again = best_of(lambda: run([MPSTORE, "--db", store, "import", "surveys", million]), 3)
        utils = best_of(lambda: raw([SQLITE_UTILS, "insert", store, "rows", million, "--csv"]), 1)
        pandas = best_of(lambda: raw([sys.executable, "-c", PANDAS, million, store]), 3)
        work = "import a million survey rows"
        yield Result(work, ours / utils, "× sqlite-utils insert --csv", at_most=0.15)
        yield Result("import them again, unchanged", again / ours, "× the first import", at_most=1)
        yield Result(work, ours / pandas, "× pandas read_csv and to_sql")
        growth = ours / best_of(lambda: run(importing(tenth)), 3)
        yield Result(work, growth, "× a tenth of the rows", at_most=12)
        peak = int(
            subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *importing(million)])
        )
        gigabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e9
        yield Result(work, gigabytes, "GB at the peak", at_most=1)
        start_up = best_of(lambda: run(importing(small))) / best_of(lambda: run(YARDSTICK))
        yield Result("import 200 survey rows", start_up, "× importing the libraries")

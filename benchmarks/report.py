"""From the Dutch litteR files to a finished report, by the commands."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import MPSTORE, SHARED, YARDSTICK, Result, best_of, run

FILES = SHARED / "data" / "litter-nl"


def import_and_report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        mpstore: list[str | Path] = [MPSTORE, "--db", Path(folder, "nl.db")]
        run([*mpstore, "init"])
        run([*mpstore, "import", "groups", FILES / "types-ospar-materials.csv"])
        run([*mpstore, "import", "surveys", FILES / "beach-litter-nl-2012-2017.csv"])
        run([*mpstore, "report", "-o", Path(folder, "nl.html")])


def results() -> Iterator[Result]:
    if FILES.is_dir():
        ratio = best_of(import_and_report, runs=3) / best_of(lambda: run(YARDSTICK))
        yield Result("init, import and report of the Dutch litteR files", ratio, "F", at_most=10)

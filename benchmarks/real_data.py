"""Whole-process litter questions about the real files."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import MPSTORE, SHARED, YARDSTICK, Result, best_of, run

_QUESTIONS = {
    "Lake Geneva": (
        {"sites": "lake-geneva/sites.csv", "surveys": "lake-geneva/surveys.csv"},
        "encounter --each-item",
    ),
    "the OSPAR files": ({"surveys": "ospar/*.csv"}, "trend --each-item"),
}


def results() -> Iterator[Result]:
    for name, (files, question) in _QUESTIONS.items() if SHARED.is_dir() else ():
        with tempfile.TemporaryDirectory() as folder:
            mpstore = [MPSTORE, "--db", Path(folder, "store.db")]
            run([*mpstore, "init"])
            for kind, pattern in files.items():
                run([*mpstore, "import", kind, *sorted((SHARED / "data").glob(pattern))])
            asked = [*mpstore, *question.split()]
            ratio = best_of(lambda asked=asked: run(asked)) / best_of(lambda: run(YARDSTICK))
            yield Result(f"{question}, {name}", ratio, "F", at_most=4)

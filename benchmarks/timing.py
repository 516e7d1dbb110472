"""What every benchmark shares: timing, and the line that it reports."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

SHARED = Path(__file__).resolve().parents[2] / "shared"
MPSTORE = str(Path(sys.executable).with_name("mpstore"))
YARDSTICK = [sys.executable, "-c", "import click, sqlalchemy.orm, numpy, scipy.special"]


class Result(NamedTuple):
    """A ratio measured within one run, beside its target."""

    work: str
    ratio: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.ratio > self.at_most
        return too_high or (self.at_least is not None and self.ratio < self.at_least)


def best_of(work: Callable[[], object], runs: int = 5) -> float:
    """The shortest of several runs, in seconds: the one least disturbed by other work."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def run(command: Sequence[str | Path]) -> None:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed: {done.stderr}")

"""The mixed model against glmmTMB with the same terms: the fit's CPU time, and whole commands."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
import pandas as pd

from benchmarks import mixed_data
from benchmarks.timing import MPSTORE, SHARED, Result, best_of, run
from mpstore.analysis.mixed import fit_rates
from mpstore.analysis.mixed_records import Unanswered

_SITE_TERMS = "(1|site) + (1|site:group)"
_YEAR_TERMS = "(1|occasion) + (1|site:occasion) + (1|occasion:group)"
_R_MODEL = """
library(glmmTMB)
given <- commandArgs(trailingOnly = TRUE)
records <- transform(read.csv(given[1]), group = factor(group))
model <- as.formula(paste("count ~ group + offset(log(exposure)) +", given[2]))
"""
_R_TIME = "cat(min(replicate(3, sum(system.time(glmmTMB(model, records, family = nbinom2))[1:2]))))"
_R_ANSWER = "exp(confint(glmmTMB(model, records, family = nbinom2), 'beta_', level = 0.9))"
_CORES = """--column site=Plage --column quadrant=Echantillon --column count=added --set campaign=c
    --set area_m2=0.01 --tag position=position"""


def results() -> Iterator[Result]:
    if reason := _why_no_comparison():
        click.echo(f"Not timed against glmmTMB: {reason}.\n")
    else:
        for name, frame, terms in (
            ("Pla'stock's positions", mixed_data.plastock(SHARED), _SITE_TERMS),
            ("OSPAR's seasons", mixed_data.ospar(SHARED), f"{_SITE_TERMS} + {_YEAR_TERMS}"),
        ):
            ours, theirs = _seconds(frame, runs=5), _seconds_in_r(frame, terms)
            work = f"{name}, {ours:.3f} s against glmmTMB's {theirs:.2f} s"
            yield Result(work, theirs / ours, "times faster", at_least=5)
        yield from _whole_commands()
    for name, shape in (("34 surveys", (10, 4, 4)), ("85 samples", (10, 10, 2))):
        few, many = (_seconds(mixed_data.made_up(sites, *shape), runs=2) for sites in (100, 1000))
        work = f"1,000 sites of {name}, {many:.2f} s against {few:.2f} s for 100"
        yield Result(work, many / few, "times as long", at_most=12)


def _whole_commands() -> Iterator[Result]:
    """From the start to the printed ratios. R is given one tidy table, with the counts summed."""
    cores, surveys = SHARED / "data/plastock/micro_results.csv", SHARED.glob("data/ospar/*.csv")
    for name, frame, terms, importing, question in (
        (
            "Pla'stock's positions",
            mixed_data.plastock(SHARED),
            _SITE_TERMS,
            ["quadrants", cores, *_CORES.split()],
            "--by position",
        ),
        (
            "OSPAR's seasons",
            mixed_data.ospar(SHARED),
            f"{_SITE_TERMS} + {_YEAR_TERMS}",
            ["surveys", *surveys],
            "--by season --target macro",
        ),
    ):
        with tempfile.TemporaryDirectory() as folder:
            command = [MPSTORE, "--db", f"{folder}/store.db"]
            run([*command, "init"])
            run([*command, "import", *importing])
            ours = best_of(partial(run, [*command, "compare", *question.split()]))
            theirs = best_of(partial(run, _in_r(folder, _R_ANSWER, frame, terms)), runs=3)
        work = f"compare on {name}, {ours:.2f} s against the R script's {theirs:.2f} s"
        yield Result(work, theirs / ours, "times faster", at_least=2)


def _why_no_comparison() -> str | None:
    if not SHARED.is_dir():
        return "the real data is not at ../shared"
    if not shutil.which("Rscript"):
        return "R is not installed"
    loaded = subprocess.run(["Rscript", "-e", "library(glmmTMB)"], capture_output=True)
    return "R does not have glmmTMB (r-cran-glmmtmb in Debian)" if loaded.returncode else None


def _seconds(frame: pd.DataFrame, runs: int) -> float:
    """To fit, and give each group's ratio to the first."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        fit = fit_rates(mixed_data.records_of(frame), frame["group"])
        if isinstance(fit, Unanswered):
            raise RuntimeError(fit.value)
        for group in fit.groups[1:]:
            fit.ratio(group, fit.groups[0])
        times.append(time.process_time() - start)
    return min(times)


def _seconds_in_r(frame: pd.DataFrame, terms: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = _in_r(folder, _R_TIME, frame, terms)
        return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def _in_r(folder: str, last_line: str, frame: pd.DataFrame, terms: str) -> list[str | Path]:
    script, records = Path(folder, "fit.R"), Path(folder, "records.csv")
    script.write_text(_R_MODEL + last_line, encoding="utf-8")
    frame.to_csv(records)
    return ["Rscript", script, records, terms]

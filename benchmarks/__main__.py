"""Runs the benchmarks, and shows each ratio beside its target."""

import importlib
from collections.abc import Iterable

import click

from benchmarks import interfaces
from benchmarks.stores import SHAPES
from benchmarks.timing import Result
from mpstore.output.tables import as_text

_FEATURES = ("design", "encounter", "mixed", "real_data", "importing", "report")
_DATABASES = ("sqlite", "postgresql")


def _print(results: Iterable[Result]) -> None:
    rows = [
        {
            "work": result.work,
            "measured": float(result.ratio),
            "unit": result.unit,
            "at most": result.at_most,
            "at least": result.at_least,
            "verdict": "MISSED" if result.missed else None,
        }
        for result in results
    ]
    click.echo(as_text(rows) + "\n")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*_FEATURES, "interfaces", "everyday"]))
@click.option("--seed", default=0, help="For the made-up stores.")
@click.option("--database", multiple=True, type=click.Choice(_DATABASES), default=_DATABASES)
@click.option("--shape", multiple=True, type=click.Choice(list(SHAPES)), default=list(SHAPES))
def main(parts: list[str], seed: int, database: list[str], shape: list[str]) -> None:
    """Run these parts, or all. `everyday` is `interfaces` without the other commands."""
    for part in parts or (*_FEATURES, "interfaces"):
        click.echo(f"# {part}\n")
        if part in _FEATURES:
            _print(importlib.import_module(f"benchmarks.{part}").results())
            continue
        for measured in interfaces.measure(seed, database, shape, part == "everyday"):
            click.echo(f"F is {1000 * measured.yardstick:.0f} ms.\n")
            click.echo(
                f"{as_text(measured.commands_table())}\n\n{as_text(measured.views_table())}\n"
            )
            results = list(measured.results())
            missed = [result for result in results if result.missed]
            click.echo(f"{len(results) - len(missed)} of {len(results)} targets are met.\n")
            _print(missed)


main()

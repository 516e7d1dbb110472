"""Times the commands, the Store methods and the SQL views, on each database and shape of store."""

import compileall
import contextlib
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import mpstore
from benchmarks.stores import POSTGRES, SHAPES, built
from benchmarks.timing import MPSTORE, YARDSTICK, Result, best_of
from benchmarks.work import EVERYDAY, OTHERS, SITE, Work, write_sheet
from mpstore import Store, analysis
from mpstore.database.views import VIEWS
from mpstore.output.tables import Rows

# A child's peak memory starts from its parent's, so a bare interpreter launches each command.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(done.returncode)
"""
_PYTHON_SHAPES = ("small", "large")
_LIMIT_OF = {"small": 0, "large": 1, "awkward": 2}


def _launch(command: Sequence[str]) -> tuple[float, float]:
    """Seconds and megabytes."""
    done = subprocess.run([sys.executable, "-S", "-c", _LAUNCHER, *command], capture_output=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed: {done.stderr.decode()}")
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes


class Measured:
    """One database's figures: each the least of its rounds, by work and shape."""

    def __init__(self, database: str, locations: dict[str, str]) -> None:
        self.database, self.locations = database, locations
        self.least: dict[tuple[str, str, str], float] = defaultdict(lambda: float("inf"))
        self.yardstick = float("inf")
        self.works: list[Work] = []
        self._rounds = 0

    def _keep(self, interface: str, name: str, shape: str, value: float) -> None:
        self.least[interface, name, shape] = min(self.least[interface, name, shape], value)

    def time(self, works: Sequence[Work], rounds: int) -> None:
        """The shapes take turns within a round, as a machine's speed drifts."""
        works = [work for work in works if work.name != "backup" or self.database == "sqlite"]
        self.works += works
        for _ in range(rounds):
            for work in works:
                if work.limits:
                    self.yardstick = min(self.yardstick, _launch(YARDSTICK)[0])
                for n, shape, location in self._turns():
                    seconds, megabytes = _launch([MPSTORE, "--db", location, *work.words(n)])
                    self._keep("command", work.name, shape, seconds)
                    self._keep("memory", work.name, shape, megabytes)
            self._rounds += 1
            for n, shape, location in self._turns():
                with Store(location) as store:
                    for work in works:
                        if work.method and shape in _PYTHON_SHAPES:
                            seconds = best_of(partial(work.method, store, n), 1)
                            self._keep("python", work.name, shape, seconds)
            self._rounds += 1

    def _turns(self) -> Iterator[tuple[int, str, str]]:
        first = 1 + self._rounds * len(self.locations)
        for n, (shape, location) in enumerate(self.locations.items(), first):
            write_sheet(n)
            yield n, shape, location

    def time_views(self) -> None:
        for shape, location in self.locations.items():
            with Store(location) as store, store.database.reading() as connection:
                for view, select in VIEWS.items():
                    parts = {"whole": ""}
                    if "site" in select().selected_columns:
                        parts["one site"] = f"WHERE site = '{SITE}'"
                    for part, where in parts.items():
                        query = f"SELECT * FROM {view} {where}"
                        seconds = best_of(
                            lambda query=query: connection.exec_driver_sql(query).all(),
                            20 if where else 2,
                        )
                        self._keep(part, view, shape, seconds)

    def commands_table(self) -> Rows:
        return [
            {
                self.database: work.name,
                **self._cells("command", work.name, "F", 1 / self.yardstick),
                **self._cells("memory", work.name, "MB", 1, ["large"]),
                **self._cells("python", work.name, "Python ms", 1000, _PYTHON_SHAPES),
            }
            for work in self.works
        ]

    def views_table(self) -> Rows:
        return [
            {
                self.database: view,
                **self._cells("one site", view, "one site ms", 1000, ["small", "large"]),
                **self._cells("whole", view, "whole ms", 1000, ["tenth", "large"]),
            }
            for view in VIEWS
        ]

    def _cells(
        self, interface: str, name: str, unit: str, scale: float, shapes: Sequence[str] = (*SHAPES,)
    ) -> dict[str, float | None]:
        found = {shape: self.least.get((interface, name, shape)) for shape in shapes}
        return {f"{shape}, {unit}": value and value * scale for shape, value in found.items()}

    def results(self) -> Iterator[Result]:
        for work in self.works:
            for shape, column in _LIMIT_OF.items():
                if work.limits and shape in self.locations:
                    ratio = self.least["command", work.name, shape] / self.yardstick
                    name = f"{self.database}, {work.name}, {shape}"
                    yield Result(name, ratio, "F", at_most=work.limits[column])
            if work.released and "large" in self.locations:
                ratio = self.least["command", work.name, "large"] / self.yardstick
                name = f"{self.database}, {work.name}, large"
                yield Result(name, ratio, "F", at_most=work.released / 2)
            if work.one_site:
                yield from self._growth("command", work.name, "small", 1.2)
            elif not work.limits:
                for interface in ("command", "memory"):
                    yield from self._growth(interface, work.name, "tenth", 12)
        for view in VIEWS:
            yield from self._growth("one site", view, "small", 2)
            yield from self._growth("whole", view, "tenth", 12)

    def _growth(self, interface: str, name: str, base: str, limit: float) -> Iterator[Result]:
        large, other = (self.least.get((interface, name, shape)) for shape in ("large", base))
        if large and other:
            work = f"{self.database}, {name} ({interface}), large"
            yield Result(work, large / other, f"× {base}", at_most=limit)


def measure(
    seed: int, databases: Sequence[str], shapes: Sequence[str], only_everyday: bool
) -> Iterator[Measured]:
    # As pip does. Under PYTHONDONTWRITEBYTECODE, every command would compile the checkout again.
    for package in (*mpstore.__path__, *analysis.__path__):
        compileall.compile_dir(package, quiet=1)
    for database in databases:
        if database == "postgresql" and not POSTGRES:
            print("PostgreSQL is left out: there is no server.", file=sys.stderr)
            continue
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            stack.enter_context(contextlib.chdir(folder))
            locations = {
                shape: stack.enter_context(built(SHAPES[shape], database, folder, seed))
                for shape in shapes
            }
            measured = Measured(database, locations)
            measured.time_views()
            measured.time(EVERYDAY, rounds=5)
            if not only_everyday:
                measured.time(OTHERS, rounds=1)
            yield measured

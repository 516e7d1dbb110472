"""`mpstore demo`."""

import itertools
import shlex
import shutil
import sys
from pathlib import Path

import click

from mpstore.cli.common import database, location, say
from mpstore.writing.demo import CAMPAIGN, FINISHED_SITE, UNFINISHED_SITE, create_demo

_IN_CAMPAIGN = f"--campaign {CAMPAIGN}"
_TOUR = (
    ("Before going out: how many quadrants?", "plan --expect 200 --budget-quadrants 12"),
    ("How much microplastic is there? (Made-up records.)", "abundance"),
    ("Does the strandline hold more?", "compare --by zone"),
    ("What is it made of?", f'composition "{FINISHED_SITE}"'),
    ("What next, at a site that is half finished?", f'next "{UNFINISHED_SITE}" {_IN_CAMPAIGN}'),
    (
        "The chance of finding a feminine hygiene product. (Published Lake Geneva tallies.)",
        "encounter fhp --region Genève",
    ),
    ("Where to look, with three hours?", "where fhp --from 46.52,6.63 --hours 3"),
    ("How much litter is there? (Made-up surveys.)", "litter"),
    ("Is it under the EU threshold?", "assess"),
    ("Are single-use plastics falling?", "trend single-use"),
    ("Did a ban from 2024 work?", "compare --target single-use --change-on 2024-01-01"),
)
_TO_TRY = (
    f'log count "{UNFINISHED_SITE}" Q4 41 {_IN_CAMPAIGN}',
    f'next "{UNFINISHED_SITE}" {_IN_CAMPAIGN} --draw',
    f"campaign status {CAMPAIGN}",
    "undo",
    "power --reduction 0.5 --years 10",
    "encounter fhp --prior scaled --by region",
)


@click.command("demo")
@click.pass_context
def demo_command(ctx: click.Context) -> None:
    """Make a store of example records, show each kind of answer, and write a report.

    Like `init`, it never overwrites a store.

    \b
    mpstore --db demo.db demo
    """
    opened = database()
    create_demo(opened)
    report = _unused_report_name(Path(opened.name).with_suffix("") if opened.path else Path("demo"))
    commands = ctx.find_root().command
    for question, line in (*_TOUR, ("A page to send:", f"report -o {shlex.quote(str(report))}")):
        say(f"\n# {question}", f"$ mpstore {line}")
        chosen = ["--db", stated] if (stated := location()) else []
        commands.main([*chosen, *shlex.split(line)], standalone_mode=False)
    # After `make demo` the command is in an environment that is not on the PATH.
    program = "mpstore" if _on_path() else shlex.quote(sys.argv[0])
    start = f"{program} --db {shlex.quote(opened.name)}" if location() else program
    say("\n# Now try:", *(f"{start} {line}" for line in _TO_TRY))
    say("\n# For your own records, start another store:", f"{program} --db my-beaches.db init")


def _unused_report_name(stem: Path) -> Path:
    names = (Path(f"{stem}-report{f'-{n}' if n > 1 else ''}.html") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def _on_path() -> bool:
    return shutil.which("mpstore") is not None or Path(sys.argv[0]).name != "mpstore"

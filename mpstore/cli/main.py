"""The `mpstore` command. Each subcommand's module loads only when it is run."""

import atexit
import gc
import importlib
import os
from typing import Any

import click
from click.shell_completion import CompletionItem

from mpstore.cli.status_line import status_line
from mpstore.errors import Refusal
from mpstore.records.words import own_word
lazy from mpstore.output.tables import printable
lazy from mpstore.records.names import suggestion

# Heading -> command -> (module in this package, summary). Listed here so that --help loads nothing.
COMMANDS: dict[str, dict[str, tuple[str, str]]] = {
    "Setting up": {
        "init": ("upkeep", "Make an empty store."),
        "demo": ("demo", "Make a store of example records, and show each kind of answer."),
        "site": ("sites", "Add, list, correct or merge sites."),
        "campaign": ("campaigns", "Set up a campaign, and follow its progress."),
        "group": ("groups", "Name a set of litter items."),
    },
    "Logging": {
        "log": ("log", "Log one result, and see the new estimate."),
        "import": ("importing", "Read records from CSV, TSV or Excel files."),
        "template": ("importing", "Write an empty sheet for the field or the lab."),
    },
    "Microplastics": {
        "plan": ("plan", "How many quadrants to collect and particles to identify."),
        "next": ("advice", "What to do next at a site, or which beaches to survey next."),
        "abundance": ("microplastics", "Particles per m², kg or litre, with intervals."),
        "composition": ("microplastics", "Shares of polymers, shapes, colours or sizes."),
        "compare": ("microplastics", "Ratios between sites, campaigns, tags or periods."),
        "quality": ("microplastics", "Blanks, limits of detection, and recovery."),
    },
    "Beach litter": {
        "encounter": ("litter", "The chance that a survey finds an item."),
        "priors": ("litter", "Compare the priors on your own records."),
        "where": ("litter", "The trip with the best chance of finding an item."),
        "litter": ("litter", "Items per 100 m, with intervals."),
        "assess": ("litter", "Regions against the EU threshold."),
        "trend": ("litter", "Statistics and trends, as litteR computes them."),
        "power": ("advice", "Whether the programme can detect a fall, and what would."),
        "items": ("litter", "The catalogue: items' names, materials and codes in other lists."),
    },
    "Sharing": {
        "summary": ("summary", "The latest results of every kind."),
        "report": ("pictures", "Write one self-contained HTML page."),
        "plot": ("pictures", "Draw a figure as PNG, SVG or PDF."),
        "export": ("exporting", "Write every record as CSV."),
        "grant": ("upkeep", "Let a PostgreSQL role read the views."),
    },
    "Correcting and upkeep": {
        "list": ("corrections", "Show records as they are stored, with their ids."),
        "edit": ("corrections", "Correct a record."),
        "remove": ("corrections", "Remove a record."),
        "history": ("corrections", "Who changed what, and when."),
        "undo": ("corrections", "Reverse one change or a whole import."),
        "check": ("upkeep", "Recompute every posterior, and report any difference."),
        "backup": ("upkeep", "Make a snapshot of a SQLite store."),
        "upgrade": ("upkeep", "Bring a store up to this version's format."),
    },
}
_MODULES = {name: entry[0] for group in COMMANDS.values() for name, entry in group.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"mpstore.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # Any other refusal would repeat the word, password and all.
        if any(word.lower().startswith(("postgres://", "postgresql://")) for word in args):
            raise Refusal("Give the store's URL before the command: mpstore --db URL COMMAND")
        if args[0] not in _MODULES and not args[0].startswith("-") and not ctx.resilient_parsing:
            advice = suggestion(args[0], _MODULES, "`mpstore --help` lists the commands.")
            raise Refusal(f'There is no command "{args[0]}". {advice}')
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        offered = [
            CompletionItem(name, help=summary)
            for group in COMMANDS.values()
            for name, (_, summary) in group.items()
            if name.startswith(incomplete)
        ]
        return offered + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, group in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name, summary) for name, (_, summary) in group.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with status_line.showing():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (Refusal, OSError) as error:
            raise click.ClickException(printable(str(error))) from None


@click.group(
    "mpstore",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": own_word},
)
@click.option(
    "--db",
    envvar="MPSTORE_DB",
    metavar="PATH_OR_URL",
    help="The store: a file or a postgresql:// URL. Default: MPSTORE_DB, else mpstore.db.",
)
@click.version_option(package_name="mpstore")
@click.pass_context
def cli(ctx: click.Context, db: str | None) -> None:
    """A store for beach plastic monitoring: log a result, see the estimate, get the next step.

    New here? Run `mpstore demo`. Each command has its own --help, with examples.
    """
    ctx.obj = db


def main() -> None:
    # The matrices are small: starting a thread pool for them costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A command lives briefly and makes few cycles. Looking for them while the libraries load, and
    # again on the way out, would take a fifth of its time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # Once it has freed a large block, glibc keeps freed memory for reuse. Otherwise a fit asks the
    # system for its arrays again at every step, which takes a fifth of its time.
    bytes(30 << 20)
    cli()

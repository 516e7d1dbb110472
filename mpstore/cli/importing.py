"""`mpstore import` and `mpstore template`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from mpstore.cli import common
from mpstore.errors import Refusal
from mpstore.reading.templates import column_meanings, template_text, write_template
from mpstore.reading.vocabulary import SHEET_KINDS
lazy from mpstore.writing.importing import import_records


@click.command("import")
@click.argument("kind", type=click.Choice([*SHEET_KINDS, "package"]), metavar="KIND")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--column",
    multiple=True,
    metavar="FIELD=HEADER",
    help="Which header holds a field. A+B takes two columns, and FIELD= leaves the field out.",
)
@click.option(
    "--set",
    "stated",
    multiple=True,
    metavar="FIELD=VALUE",
    help="Give a field one value for the whole file.",
)
@click.option("--tag", multiple=True, metavar="NAME=HEADER", help="Keep a column as a tag.")
@click.option(
    "--where",
    multiple=True,
    metavar="HEADER=VALUE",
    help="Read only these rows. HEADER!=VALUE leaves them out. Repeatable.",
)
@click.option(
    "--join",
    multiple=True,
    metavar="FILE",
    help="Look up further columns in a file or a workbook's sheet, by those that it shares.",
)
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@click.option(
    "--skip-invalid",
    is_flag=True,
    help="Store the sound rows, and list the others in a file.",
)
@click.option(
    "--rejected-dir",
    default=".",
    metavar="DIR",
    help="The folder for that file. Default: the current one.",
)
@click.option("--update", is_flag=True, help="Replace stored values that the sheet has changed.")
@click.option("--sync", is_flag=True, help="As --update, and remove what is gone from the sheet.")
@click.option("--add", is_flag=True, help="The file is a further batch: keep what it lacks.")
@common.insist_option
@click.option("--as", "name", metavar="NAME", help="The sheet's name. Default: the file's.")
@click.option(
    "--replaces", multiple=True, metavar="NAME", help="An earlier sheet whose place it takes."
)
@click.option("--like", metavar="NAME", help="Read it with the options of an earlier sheet.")
@click.option("--encoding", help="Of text files, such as cp1252. Default: utf-8.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook that has several.")
@click.option(
    "--dates", type=click.Choice(["dmy", "mdy"]), help="The order of dates that read both ways."
)
@click.option(
    "--decimal",
    type=click.Choice(["point", "comma"]),
    help="The decimal mark, for numbers such as 1,250.",
)
@click.option(
    "--items",
    multiple=True,
    metavar="ITEM,...",
    help="Surveys: what was looked for. Codes, your own items, or the lists G, J and OSPAR.",
)
@click.option(
    "--repeats",
    type=click.Choice(["add", "once"]),
    help="Add up the rows of one quadrant, or of one item in a survey; or count copies once.",
)
@click.option(
    "--counts",
    is_flag=True,
    help="Polymers and blanks: the sheet lists every particle, so count its rows.",
)
@click.option(
    "--unlisted",
    type=click.Choice(["empty", "skip"]),
    help="With --counts: a joined file's samples that have no row were empty, or are left out.",
)
@click.option(
    "--min-score",
    type=float,
    metavar="SCORE",
    help="Polymers: a poorer match counts as no result. 0 to 1, or a percentage. 0 keeps all.",
)
@click.option(
    "--map",
    "mapped",
    multiple=True,
    metavar="WORDING=CATEGORY",
    help="Polymers: what an unknown name is. The store remembers it.",
)
def import_command(
    kind: str,
    files: tuple[str, ...],
    column: tuple[str, ...],
    stated: tuple[str, ...],
    tag: tuple[str, ...],
    items: tuple[str, ...],
    mapped: tuple[str, ...],
    **options: Any,
) -> None:
    """Read records from CSV, TSV or Excel files: all of them, or none.

    KIND is sites, quadrants, blanks, spikes, polymers, surveys, tallies, items or groups; or
    package, for a folder that `mpstore export` wrote. `mpstore template KIND` shows a kind's
    fields.

    Usual headers in English, Spanish, French and German need no --column. Nor do the exports of
    OSPAR, litteR, Marine LitterWatch, hammerdirt and Open Specy. For any other file, --dry-run
    prints a command to try.

    The store remembers each sheet and its options: mend it, and import it again. New rows go in,
    corrections made by hand stand, and anything changed or gone is shown first.

    \b
    Examples:
      mpstore import surveys ospar-2019.csv ospar-2020.csv
      mpstore import quadrants cores.xlsx --column count=total --set campaign=spring
      mpstore import quadrants cores.xlsx --sync
      mpstore import quadrants sand.csv --column quadrant=Transect+Position --tag zone=Zone
      mpstore import blanks lab.csv --counts --where Type=Blank
      mpstore import polymers lab.csv --min-score 0.7 --map "polopropylene=PP"
    """
    try:
        report = import_records(
            common.database(),
            kind,
            files,
            columns=_each_once("--column", common.pairs(column, "site=Beach")),
            values=_each_once("--set", common.pairs(stated, "campaign=spring")),
            tags=_each_once("--tag", common.pairs(tag, "zone=Beach_Zone")),
            items=",".join(items),
            polymer_names=_each_once("--map", common.pairs(mapped, "polopropylene=PP")),
            **options,
        )
    except Refusal as refusal:
        raise Refusal(_for_this_store(str(refusal))) from None
    common.say(_for_this_store(str(report)))


def _for_this_store(text: str) -> str:
    """The command to try names no store, as a URL may hold a password."""
    source = click.get_current_context().find_root().get_parameter_source("db")
    if source is ParameterSource.COMMANDLINE and "\n  mpstore import " in text:
        return f'{text}\nGive it the same --db as this one, before "import".'
    return text


def _each_once(option: str, pairs: list[tuple[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise Refusal(f"{option} gives {name} twice: {found[name]} and {value}.")
    return found


@click.command("template")
@click.argument("kind", type=click.Choice(list(SHEET_KINDS)), metavar="KIND")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="A new CSV file to write. Default: print the sheet.",
)
def template_command(kind: str, output: Path | None) -> None:
    """Write an empty sheet for the field or the lab, and say what goes in each column.

    KIND is sites, quadrants, blanks, spikes, polymers, surveys, tallies, items or groups.

    \b
    Example:
      mpstore template quadrants -o spring.csv
    """
    if output:
        write_template(kind, output)
    else:
        common.echo(template_text(kind), nl=False)
    common.note(
        *column_meanings(kind),
        f"Fill it in, then run: mpstore import {kind} {output or 'FILE'}",
    )

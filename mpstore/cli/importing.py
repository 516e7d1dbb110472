"""`mpstore import` and `mpstore template`."""

from pathlib import Path
from typing import Any

import click

from mpstore.cli import common
from mpstore.errors import Refusal
from mpstore.output.templates import TEMPLATES, template_text, write_template
lazy from mpstore.writing.importing import import_records


@click.command("import")
@click.argument("kind", type=click.Choice([*TEMPLATES, "package"]), metavar="KIND")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--column",
    multiple=True,
    metavar="FIELD=HEADER",
    help="Which header holds a field. FIELD= leaves the field out.",
)
@click.option(
    "--set",
    "stated",
    multiple=True,
    metavar="FIELD=VALUE",
    help="Give a field one value for the whole file.",
)
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@click.option(
    "--skip-invalid",
    is_flag=True,
    help="Store the sound rows, and write the others to a file for mending.",
)
@click.option(
    "--rejected-dir",
    default=".",
    metavar="DIR",
    help="The folder for that file. Default: the current one.",
)
@click.option("--update", is_flag=True, help="Replace stored values that the file has changed.")
@click.option(
    "--encoding", default="utf-8", show_default=True, help="Of text files, such as cp1252."
)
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
    help="Surveys: add up an item's repeated rows, or count exact copies once.",
)
@click.option(
    "--counts",
    is_flag=True,
    help="Polymers: the sheet lists every particle, so take the quadrants' counts from it.",
)
@click.option(
    "--min-score",
    type=float,
    metavar="SCORE",
    help="Polymers: a poorer match counts as no result. 0 to 1, or a percentage.",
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
    items: tuple[str, ...],
    mapped: tuple[str, ...],
    **options: Any,
) -> None:
    """Read records from CSV, TSV or Excel files: all of them, or none.

    KIND is sites, quadrants, blanks, polymers, surveys, tallies, items or groups; or package, for
    a folder that `mpstore export` wrote. `mpstore template KIND` shows a kind's fields.

    Usual headers in English, Spanish and French need no --column. Nor do the exports of OSPAR,
    litteR, Marine LitterWatch, hammerdirt and Open Specy. The same file again changes nothing,
    and a sheet that has grown adds only its new rows.

    \b
    Examples:
      mpstore import surveys ospar-2019.csv ospar-2020.csv
      mpstore import quadrants cores.xlsx --column count=total --set campaign=spring
      mpstore import polymers lab.csv --min-score 0.7 --map "polopropylene=PP"
    """
    report = import_records(
        common.database(),
        kind,
        files,
        columns=_each_once("--column", common.pairs(column, "site=Beach")),
        values=_each_once("--set", common.pairs(stated, "campaign=spring")),
        items=",".join(items),
        polymer_names=_each_once("--map", common.pairs(mapped, "polopropylene=PP")),
        progress=common.note,
        **options,
    )
    common.say(str(report))


def _each_once(option: str, pairs: list[tuple[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise Refusal(f"{option} gives {name} twice: {found[name]} and {value}.")
    return found


@click.command("template")
@click.argument("kind", type=click.Choice(list(TEMPLATES)), metavar="KIND")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="A new CSV file to write. Default: print the sheet.",
)
def template_command(kind: str, output: Path | None) -> None:
    """Write an empty sheet for the field or the lab, and say what goes in each column.

    KIND is sites, quadrants, blanks, polymers, surveys, tallies, items or groups.

    \b
    Example:
      mpstore template quadrants -o spring.csv
    """
    if output:
        write_template(kind, output)
    else:
        click.echo(template_text(kind), nl=False)
    common.note(
        *(f"  {name:17} {meaning}" for name, meaning in TEMPLATES[kind].items()),
        f"Fill it in, then run: mpstore import {kind} {output or 'FILE'}",
    )

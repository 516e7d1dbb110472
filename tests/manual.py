"""Reads the commands out of the manual's console blocks, and runs them as a reader would."""

import glob
import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from mpstore.cli.main import cli

ROOT = Path(__file__).resolve().parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


def steps(page):
    """Each command, with the lines shown under it."""
    for block in blocks(page, "console"):
        for step in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.M)[1:]:
            command, *shown = step.rstrip().splitlines()
            yield command, shown


def follow(command, shown):
    """What the command prints. `cat FILE` shows a file that the reader has, so it is written."""
    program, *words = shlex.split(command)
    if program == "cat":
        Path(words[0]).write_text("\n".join(shown) + "\n", encoding="utf-8")
        return shown
    assert program == "mpstore"
    words = [one for word in words for one in (sorted(glob.glob(word)) if "*" in word else [word])]
    result = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert (result.exit_code != 0) == any(line.startswith("Error") for line in shown), result.output
    return result.output.splitlines()

"""The manual's commands run, and print what it shows. A line of "..." stands for lines left out."""

import re
import shutil

import pytest
from click.testing import CliRunner
from manual import ROOT, blocks, follow, steps

from mpstore.cli.main import cli


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_followed(page):
    assert list(steps(page))
    for command, shown in steps(page):
        printed = iter(follow(command, shown))
        for line in shown:
            assert line == "..." or line in printed, f"{command}\ndoes not print\n{line}"


TUTORIALS = (
    "campaign",
    "planning",
    "corrections",
    "sheets",
    "samples",
    "lab-files",
    "catalogue",
    "across-sites",
    "programmes",
)


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in TUTORIALS)])
def test_pages_that_need_no_data(page):
    assert_followed(page)


def test_the_ospar_tutorial(shared):
    shutil.copytree(shared / "data/ospar", ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    dutch = "beach-litter-nl-2012-2017.csv"
    shutil.copyfile(shared / "data/litter-nl" / dutch, dutch)
    assert_followed("docs/ospar.md")


def test_the_methods_reproduce_the_published_results():
    assert_followed("docs/methods.md")


def test_the_python_example():
    names = {}
    for block in blocks("docs/python.md", "python"):
        exec(block, names)
    assert names["abundance"]["particles"].tolist() == [8 + 17 + 33 + 41]
    assert names["step"]["more_quadrants"] > 0


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"


@pytest.mark.parametrize(
    ("typed", "offered"), [("mpstore ab", "abundance"), ("mpstore log qu", "quadrant")]
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    result = CliRunner().invoke(cli, env={"_MPSTORE_COMPLETE": "bash_complete", **words})
    assert result.output.split() == [f"plain,{offered}"]

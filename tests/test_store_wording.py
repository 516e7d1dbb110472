"""Through Store, advice names arguments and methods, not options and commands."""

import ast
import inspect
import pickle
import re
from pathlib import Path

import pandas as pd
import pytest

from mpstore import Refusal, Store
from mpstore.boundary.wording import Wording
from mpstore.errors import BadRecords
from mpstore.planning.settings import FIELDS, option
from mpstore.writing.import_report import ImportReport

PACKAGE = Path(__file__).resolve().parents[1] / "mpstore"
METHODS = {
    name: inspect.signature(method)
    for name, method in inspect.getmembers(Store, inspect.isroutine)
    if not name.startswith("_")
}
in_python = Wording(METHODS).in_python
# Only the commands print these, and the report is read by people who have no Python.
NEVER_THROUGH_STORE = {"plan_sentences.py", "sentences.py"}
# What a message may put in a gap: each is tried.
FILLINGS = ("site", "quadrant", "campaign", "edit quadrant", "7")


def messages():
    """Each string in the source below the commands, with {} for its gaps. Not the docstrings."""
    for path in sorted(PACKAGE.glob("*/*.py")):
        if path.parent.name in ("cli", "boundary", "report") or path.name in NEVER_THROUGH_STORE:
            continue
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
        skipped |= {p for node in nodes if isinstance(node, ast.JoinedStr) for p in node.values}
        for node in (node for node in nodes if node not in skipped):
            if isinstance(node, ast.JoinedStr):
                yield "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value


def is_for_python(text):
    text = text.replace("`, in a terminal,", " in a terminal`")
    others = re.sub(r"`(?!mpstore )[^`]*`|`mpstore [^`]* in a terminal`", "", text)
    return not re.search(r"(?<![\w-])--[a-z]|`mpstore ", others)


def test_every_option_and_command_in_a_message_has_a_translation():
    advice = [text for text in messages() if not is_for_python(text)]
    assert len(advice) > 100
    for text in [*advice, *map(option, FIELDS)]:
        tried = [
            in_python(text.replace("{}", filling), method)
            for filling in FILLINGS
            for method in ("", "plot", "plan_divide")
        ]
        assert any(map(is_for_python, tried)), text


@pytest.mark.parametrize(
    ("typed", "python"),
    [
        ("To replace them, add --update.", "To replace them, add update=True."),
        ("Add --with-records to remove them", "Add with_records=True to remove them"),
        ("with --since and --until.", "with `since=` and `until=`."),
        ("--repeats once, but --prior once", 'repeats="once", but `prior=` once'),
        ("--level 95 must be", "level=95 must be"),
        ("--dates dmy or --dates mdy, or", 'dates="dmy" or dates="mdy", or'),
        ("--decimal point|comma", 'decimal="point" or "comma"'),
        ("--encoding cp1252 for Excel", 'encoding="cp1252" for Excel'),
        ('with --sheet "Hoja 1".', 'with sheet="Hoja 1".'),
        ("use --set area_m2=0.0625.", 'use values={"area_m2": 0.0625}.'),
        ('add --set "campaign=late spring"; if', 'add values={"campaign": "late spring"}; if'),
        ("(see --set length_m=).", '(see values={"length_m": ...}).'),
        ("out with --column site=", 'out with columns={"site": None}'),
        ("--column a=A --column b=B", 'columns={"a": "A", "b": "B"}'),
        ("--column found=A --set target=B", 'columns={"found": "A"}, values={"target": "B"}'),
        ("""--map 'l'"'"'autre=PP'; the""", """polymer_names={"l'autre": "PP"}; the"""),
        ('as --site "La Paz=200".', 'as site=[{"site": "La Paz", "expect": 200}].'),
        ("use `mpstore site merge`.", "use `store.merge_sites(...)`."),
        ("`mpstore undo 12` reverses", "`store.undo(12)` reverses"),
        ("`mpstore history` lists", "`store.history()` lists"),
        ("`mpstore import sites`", '`store.import_records("sites", ...)`'),
        ("`mpstore remove survey`", '`store.remove("survey", ...)`'),
        ("`mpstore list quadrant`", '`store.records("quadrant")`'),
        ("`mpstore log count`", "`store.log_count(...)`"),
        ("`mpstore upgrade`", "`Store.upgrade(...)`"),
        ("`mpstore --db NEW init`", '`Store.create(location="NEW")`'),
        ('`mpstore campaign edit "a b" --expect 2`', '`store.edit_campaign("a b", expect=2)`'),
    ],
)
def test_translations(typed, python):
    assert in_python(typed) == python
    assert in_python(python) == python


def test_the_options_of_sheets_that_change():
    def import_records(self, sync: bool, add: bool, name: str, replaces: str, like: str): ...

    wording = Wording({"import_records": inspect.signature(import_records)})
    typed = '--sync or --add, --replaces old.csv, --like spring or --as "a b". --as is one.'
    assert wording.in_python(typed) == (
        'sync=True or add=True, replaces="old.csv", like="spring" or name="a b". `name=` is one.'
    )


def test_an_option_goes_by_its_name_in_the_method_that_was_called():
    assert in_python("--area 0.0625", "plan") == "area=0.0625"
    assert in_python("--area 0.0625", "log_count") == "area_m2=0.0625"


@pytest.mark.parametrize(
    "text",
    [
        'There is no site "North --update `mpstore undo`".',
        "North--update, --no-such-option and `mpstore frobnicate`",
        "make one with `createuser --pwprompt ROLE` or `pg_dump --table NAME`",
    ],
)
def test_what_is_not_advice_is_left_alone(text):
    assert in_python(text) == text


def test_a_refusal_keeps_its_class_and_its_problems(store):
    store.add_site("North")
    store.add_campaign("spring")
    sheet = pd.DataFrame({"site": "North", "campaign": "spring", "quadrant": ["Q1"], "count": -1})
    with pytest.raises(BadRecords, match="add skip_invalid=True to store") as caught:
        store.import_records("quadrants", sheet)
    assert [problem.field for problem in caught.value.problems] == ["count"]
    with pytest.raises(Refusal, match=re.escape('"--update". Add a new one with `store.add_site(')):
        store.abundance("--update")
    with pytest.raises(Refusal, match="such as expect=200"):
        Store.plan(budget_quadrants=12)


def test_notes_and_the_printed_report(store):
    store.add_site("Savonnière")
    assert "`store.merge_sites(...)`" in " ".join(store.add_site("Savonière").notes)
    report = store.import_records("sites", pd.DataFrame({"site": ["Savonnièr"]}), add=True)
    assert isinstance(report, ImportReport)
    assert f"`store.undo({report.receipt.change_id})`" in str(report)
    assert "mpstore " not in " ".join([repr(report), *report.receipt.notes])
    assert str(pickle.loads(pickle.dumps(report))) == str(report)

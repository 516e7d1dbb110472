"""Every declared field survives every way in and out. A new field is tested with no change here."""

import csv
import datetime as dt
from string import Formatter

import pytest
from commands import Commands

from mpstore import Store
from mpstore.database import schema
from mpstore.database.rows import fetch
from mpstore.records import kinds
from mpstore.records.fields import Choice, Number
from mpstore.writing.loading import load

# The command that makes one record. Each field that it does not name is given by its option.
LOGS = {
    kinds.SITE: "site add {site} --lat {latitude} --lon {longitude}",
    kinds.ALIAS: "site edit {site} --alias {alias}",
    kinds.CAMPAIGN: "campaign add {campaign}",
    kinds.ENROLMENT: "campaign enrol {campaign} {site} --budget-quadrants {budget}",
    kinds.QUADRANT: "log quadrant {site} {quadrant}",
    kinds.CLASS: "log count {site} {quadrant} 500 --{kind} {name}={count}",
    kinds.BLANK: "log blank {blank} {count}",
    kinds.SPIKE: "log spike {spike}",
    kinds.IDENTIFICATION: "log polymers {site} {wording}={count}",
    kinds.GROUP: "group add {group} G27",
    kinds.SURVEY: "log survey {site} G27=1",
    kinds.FINDING: "log finding {site} {target} {present}",
}
ONLY_IMPORTED = {kinds.POLYMER_NAME, kinds.ITEM, kinds.TALLY}

# The import that makes one record. Each field that it does not name is a column, after those here.
IMPORTS = {
    kinds.SITE: ("sites", {}),
    kinds.ALIAS: ("sites", {}),
    kinds.CAMPAIGN: (
        "quadrants --set area_m2={area}",
        {"site": "North", "quadrant": "Q9", "count": 1},
    ),
    kinds.QUADRANT: ("quadrants", {}),
    kinds.CLASS: ("quadrants --column {kind}:{name}=part", {"part": "{count}"}),
    kinds.BLANK: ("blanks", {}),
    kinds.SPIKE: ("spikes", {}),
    kinds.POLYMER_NAME: (
        "polymers --map {name}={polymer}",
        {"site": "North", "campaign": "spring", "polymer": "PS"},
    ),
    kinds.IDENTIFICATION: ("polymers", {"polymer": "{wording}"}),
    kinds.ITEM: ("items", {}),
    kinds.GROUP: ("groups", {"item": "G27"}),
    kinds.SURVEY: ("surveys", {"G27": 1}),
    kinds.FINDING: ("surveys", {"found": "{present}"}),
    kinds.TALLY: ("tallies", {}),
}
ONLY_LOGGED = {kinds.ENROLMENT}

# The kinds that `edit` does not take, each with the command that sets all of its fields anew.
OWN_EDITS = {
    kinds.SITE: "site edit site-0 --name {site} --lat {latitude} --lon {longitude}",
    kinds.ALIAS: "site edit {site} --alias {alias}",
    kinds.CAMPAIGN: "campaign edit campaign-0 --name {campaign}",
}
# These say what a record is, so an edit must refuse them. A group has no other field.
NOT_EDITED = {
    kinds.CLASS: (*kinds.QUADRANT.key, "kind"),
    kinds.ENROLMENT: kinds.ENROLMENT.key,
    kinds.IDENTIFICATION: ("wording",),
    kinds.POLYMER_NAME: ("name",),
    kinds.ITEM: ("code",),
}

# Two values for each link, and for each field whose type alone does not give sound ones.
LINKED = {
    "site": ("North", "South"),
    "campaign": ("spring", "autumn"),
    "quadrant": ("Q1", "Q2"),
    "region": ("Coast", "Lake/East"),
    "target": ("fhp", "G27"),
}
CONSTRAINED = {
    (kinds.POLYMER_NAME, "polymer"): ("PE", "PP"),
    (kinds.IDENTIFICATION, "polymer"): ("PE", "PP"),
    (kinds.IDENTIFICATION, "wording"): ("polyethylene", "polypropylene"),
    (kinds.IDENTIFICATION, "count"): (1, 1),
    (kinds.ITEM, "material"): ("wood", "metal"),
    (kinds.ITEM, "same_as"): ("G27", "J7+J8"),
    (kinds.SPIKE, "added"): (100, 101),
    (kinds.TALLY, "surveys"): (100, 101),
}


def each(chosen):
    return pytest.mark.parametrize("kind", list(chosen), ids=lambda kind: kind.name)


def example(kind, version=0):
    """A record with every field, no two numbers alike. Its two versions differ in each."""
    return {
        field.name: values_of(kind, field, place)[version]
        for place, field in enumerate(kind.fields)
    }


def values_of(kind, field, place):
    rule = field.rule
    if field.is_link:
        return LINKED[field.name]
    if (kind, field.name) in CONSTRAINED:
        return CONSTRAINED[kind, field.name]
    if isinstance(rule, Number):
        step = 1 if rule.whole or rule.high - rule.low >= 100 else (rule.high - rule.low) / 100
        numbers = (max(rule.low, 0) + step * (2 * place + n) for n in (1, 2))
        return [field.type(round(number, 4)) for number in numbers]
    if isinstance(rule, Choice):
        return rule.words
    others = {dt.date: (dt.date(2024, 3, 14), dt.date(2024, 3, 15)), bool: (True, False)}
    return others.get(field.type, (f"{field.name}-0", f"{field.name}-1"))


def not_given(kind, values, *templates):
    """The fields that the templates leave to be given. A lab's wording decides its polymer."""
    named = {name for text in templates for _, name, _, _ in Formatter().parse(str(text))}
    named |= {"polymer"} if "wording" in named else set()
    return {kind.by_name[name]: value for name, value in values.items() if name not in named}


def run(mpstore, template, kind, values):
    options = (
        f"--{field.option or field.name.replace('_', '-')}={value}"
        for field, value in not_given(kind, values, template).items()
    )
    mpstore(template.format(**values), *options)


def import_row(mpstore, kind, values, folder, *options):
    template, cells = IMPORTS[kind]
    row = {header: str(cell).format(**values) for header, cell in cells.items()}
    for field, value in not_given(kind, values, template, *cells.values()).items():
        row[field.name] = value
    with (file := folder / "sheet.csv").open("w", newline="", encoding="utf-8") as opened:
        csv.writer(opened).writerows([row, row.values()])
    keep_all = ["--min-score=0"] if "score" in row else []
    mpstore(f"import {template.format(**values)}", file, *options, *keep_all)


def make(mpstore, kind, folder):
    if kind in LOGS:
        run(mpstore, LOGS[kind], kind, example(kind))
    else:
        import_row(mpstore, kind, example(kind), folder)


def stored(location, kind):
    """By id."""
    with Store(location) as store, store.database.reading() as connection:
        rows = fetch(connection, schema.table_of(kind).select())
        return {row["id"]: values for row, values in load(connection, kind, rows)}


def assert_holds(mpstore, kind, values):
    """In the store and in `list`. Returns the record's id."""
    records = stored(mpstore.location, kind)
    assert values in records.values()
    [key] = (key for key, record in records.items() if record == values)
    if kind.words:
        [row] = (r for r in mpstore.json("list", kind.name.replace(" ", "-")) if r["id"] == key)
        as_json = {n: str(v) if isinstance(v, dt.date) else v for n, v in values.items()}
        assert {name: row.get(name) for name in values} == as_json
    return key


def add_linked_records(location):
    with Store(location) as store:
        for site in LINKED["site"]:
            store.add_site(site)
        for campaign in LINKED["campaign"]:
            store.add_campaign(campaign, budget_quadrants=12)
        for site, campaign in (("North", "spring"), ("South", "autumn")):
            for label in LINKED["quadrant"]:
                store.log_quadrant(site, label, campaign=campaign, count=500)


pytestmark = pytest.mark.filled(by=add_linked_records)


def test_every_kind_is_accounted_for():
    everything = set(kinds.KINDS)
    assert everything - LOGS.keys() == ONLY_IMPORTED
    assert everything - IMPORTS.keys() == ONLY_LOGGED
    assert {kind for kind in everything if not kind.words} == {*OWN_EDITS, kinds.GROUP}
    assert list(kinds.GROUP.by_name) == ["group"]


@each(LOGS)
def test_a_log_keeps_every_field(mpstore, kind):
    run(mpstore, LOGS[kind], kind, example(kind))
    assert_holds(mpstore, kind, example(kind))


@each(IMPORTS)
def test_an_import_keeps_every_field_and_follows_a_change_to_each(mpstore, kind, tmp_path):
    first = example(kind)
    import_row(mpstore, kind, first, tmp_path)
    key = assert_holds(mpstore, kind, first)
    row_key = (*kind.key, *(kind.cell_of or kind).key)
    changed = example(kind, 1) | {name: first[name] for name in row_key}
    import_row(mpstore, kind, changed, tmp_path, "--update")
    assert assert_holds(mpstore, kind, changed) == key


@each(kind for kind in kinds.KINDS if kind.words)
def test_an_edit_sets_every_field(mpstore, kind, tmp_path):
    make(mpstore, kind, tmp_path)
    first, second = example(kind), example(kind, 1)
    key = assert_holds(mpstore, kind, first)
    edit = f"edit {kind.name.replace(' ', '-')} --id {key}"
    for name in NOT_EDITED.get(kind, ()):
        assert f'no "{name}" to set' in mpstore.refused(edit, f"{name}={second.pop(name)}")
    mpstore(edit, *(f"{name}={value}" for name, value in second.items()))
    assert assert_holds(mpstore, kind, first | second) == key


def test_an_edit_sets_the_count_of_a_tally_of_polymers(mpstore):
    """The example is one particle, whose count cannot change."""
    mpstore("log polymers North PE=3 --campaign spring")
    mpstore("edit identification North PE count=4")
    assert [row["count"] for row in mpstore.json("list identifications")] == [4]


@each(OWN_EDITS)
def test_a_command_of_its_own_sets_every_field(mpstore, kind, tmp_path):
    make(mpstore, kind, tmp_path)
    run(mpstore, OWN_EDITS[kind], kind, example(kind, 1))
    assert_holds(mpstore, kind, example(kind, 1))


def test_a_package_keeps_every_field(mpstore, new_location, tmp_path):
    for kind in kinds.KINDS:
        make(mpstore, kind, tmp_path)
    mpstore("export", tmp_path / "package")
    copy = Commands(new_location())
    copy("import package", tmp_path / "package")
    for kind in kinds.KINDS:
        assert_holds(copy, kind, example(kind))

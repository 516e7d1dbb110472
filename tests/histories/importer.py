"""A user who knows what their edit means, and gives an option only when a message names it."""

import re
from copy import deepcopy

import pandas as pd
from histories.history import require, rules_at_stake
from histories.model import key

from mpstore import Refusal


def import_sheets(history, told, sheets, replaces=(), *, keep=False, is_unchanged=False):
    """The truth is that these sheets replace those, or with `keep` are a further batch."""
    require(all(sheet.is_sound() for sheet in sheets))
    require(is_unambiguous(history.model, sheets, replaces))
    options = _first_options(history, sheets, replaces)
    intended = deepcopy(history.model)
    intended.read(sheets, replaces, sync=True, keep=keep)
    history.story.append(told)
    for sheet in () if is_unchanged else sheets:
        history.story += [f"      | {line}" for line in (sheet.name, *sheet.text().splitlines())]
    sources = [_source(history, sheet, as_frame=len(sheets) == 1) for sheet in sheets]
    kind, table = sheets[0].layout.kind, sheets[0].layout.table

    while isinstance(result := history.call("import_records", kind, sources, **options), Refusal):
        rules = list(rules_at_stake(history.model, intended))
        if any(sheet.has_lone_label() for sheet in sheets):
            rules.append("Write each survey's label on all of its rows")
        if any(rule in str(result) for rule in rules):
            history.story.append("    That breaks a rule, so the edit is taken back.")
            history.seen["broken rule"] += 1
            return
        advice = _advice(str(result), options, sheets, replaces, keep)
        assert not is_unchanged or "skip_invalid" in advice, "An unchanged sheet was stopped"
        history.seen.update(f"option {name}" for name in advice)
        options |= advice

    if _joins_other_lab_rows(history, sheets):
        assert options.keys() & {"add", "replaces"}, "It guessed whose rows without ids these are"
    model = deepcopy(history.model)
    model.read(sheets, replaces, sync="sync" in options, add="add" in options, keep=keep)
    files = {name: sheet for name, sheet in history.files.items() if name not in replaces}
    history.settle(result.receipt, model, files | {sheet.name: sheet for sheet in sheets})
    history.seen[sheets[0].style] += 1
    given = {"update", "sync"} if "sync" in options else options.keys() & {"update"}
    assert model.needs <= given, f"It went ahead without {model.needs - given}"
    # The model leaves open which changes to lab rows and to surveys' counts only fill a gap.
    if table not in ("identification", "survey") and "add" not in options:
        assert model.needs or not given, f"It asked for {given} without need"


def _joins_other_lab_rows(history, sheets):
    """Whether one new file brings lab rows without ids to a place that has some."""

    def place(record):
        return record["site"], record["campaign"], record.get("quadrant")

    first, model = sheets[0], history.model
    if len(sheets) > 1 or first.name in history.files or first.layout.kind != "polymers":
        return False
    taken = set(map(place, model.of("identification").values()))
    rows = [row for row in first.rows if "particle" not in row and not first.is_rejected(row)]
    return any(place(model.current(row)) in taken for row in rows)


def _advice(message, given, sheets, replaces, keep):
    """The option that the message names for what the user knows to be true."""
    has_slip = any(sheet.slip for sheet in sheets) and "skip_invalid" not in given
    if has_slip and re.search("skip_invalid=True|Unknown polymer", message):
        return {"skip_invalid": True}
    if keep and "values=" in message and "values" not in given:
        return {"values": sheets[0].options["values"]}
    flags = set(re.findall(r"\b(update|sync|add)=True", message)) - given.keys()
    lists = re.findall(r'replaces=(\[[^\]]*\]|"[^"]*")', message)
    named = {name for some in lists for name in re.findall(r'"([^"]*)"', some)}
    if own := sorted(named.intersection(replaces).difference(given.get("replaces", ()))):
        return {"replaces": [*given.get("replaces", ()), *own]}
    # Beside sheets that these do not replace, they are a further batch.
    true = ("add", "update") if keep or named else ("sync", "update", "add")
    flag = next((flag for flag in true if flag in flags), None)
    assert flag, "The message names no option that is true"
    if flag == "add" and replaces and "sync" in flags:
        return {"add": True, "sync": True}
    return {flag: True}


def _source(history, sheet, as_frame):
    if sheet.is_frame and as_frame:
        header, *rows = sheet.lines()
        frame = pd.DataFrame([[cell or None for cell in row] for row in rows], columns=header)
        # A missing count could also be an NA.
        return frame.fillna({name: "" for name in header if name[1:].isdigit()})
    (path := history.folder / sheet.name).write_text(sheet.text())
    return path


def _first_options(history, sheets, replaces):
    """How to read the sheets, and what they replace where no store could know it."""
    options, first = {"rejected_dir": history.folder}, sheets[0]
    if first.is_frame and len(sheets) == 1:
        if first.name in history.files or history.chance(0.6):
            options["name"] = first.name
        else:
            first.name = f"data frame {len(history.tables['changes']) + 1}"
    # A known sheet needs no options again, and a new one can take another's.
    alike = [
        sheet.name
        for sheet in history.files.values()
        if (sheet.style, sheet.options) == (first.style, first.options)
    ]
    if first.options and not all(sheet.name in alike for sheet in sheets):
        options |= {"like": alike[0]} if alike and history.chance(0.5) else first.options
    if unknowable := [name for name in replaces if not _is_evident(history, sheets, name)]:
        options["replaces"] = unknowable
    return options


def _is_evident(history, sheets, name):
    """Whether a file under a new name has a record of that sheet, as far as a store can see."""

    def mark(record):
        if "row" in record:
            return tuple(map(record.get, ("site", "campaign", "date", "quadrant", "particle")))
        return key(record)

    model = history.model
    new = [sheet for sheet in sheets if sheet.name not in history.files]
    rows = [(sheet, row) for sheet in new for row in sheet.rows if not sheet.is_rejected(row)]
    marks = {mark(model.current(sheet.meaning(row))) for sheet, row in rows}
    return any(mark(model.records[number]) in marks for number in model.held_by(name))


def is_unambiguous(model, sheets, replaces=()):
    """No record is given twice, and no new file happens to hold all of another sheet."""
    own = {*replaces, *(sheet.name for sheet in sheets)}
    entries = [e for name in own for e in model.sheets.get(name, ()) if e.number in model.records]
    numbers = {key(model.current(entry.said)): entry.number for entry in entries}
    records = [model.current(sheet.meaning(row)) for sheet in sheets for row in sheet.rows]
    particles = [record["particle"] for record in records if "particle" in record]
    if len(set(particles)) < len(particles):
        return False
    quadrants = [r | {"table": "quadrant"} for r in records if "row" in r and "quadrant" in r]
    records += {key(quadrant): quadrant for quadrant in quadrants}.values()
    meant = [numbers.get(key(record)) or model.find(record) or key(record) for record in records]
    if len(set(meant)) < len(meant) or _has_twin_surveys(model, records):
        return False
    if all(sheet.name in model.sheets for sheet in sheets):
        return True
    keys = set(map(key, records))
    for name in model.sheets.keys() - own:
        rows = [e for e in model.sheets[name] if not e.in_passing and e.said["table"] != "alias"]
        met = {e for e in rows if e.number in meant or key(model.current(e.said)) in keys}
        if met and all(entry in met for entry in rows if entry.number in model.records):
            return False
    return True


def _has_twin_surveys(model, records):
    """In an export without labels, two of one day with the same counts are one survey."""
    said = [model.current(e.said) for entries in model.sheets.values() for e in entries]
    rows = {}
    for record in (*records, *said, *model.records.values()):
        if record["table"] == "survey" and "row" in record:
            counts = {n: v for n, v in record.items() if n[0] == "G" and v not in ("", "0")}
            mark = record["site"], record["date"], frozenset(counts.items())
            if rows.setdefault(mark, record["row"]) != record["row"]:
                return True
    return False

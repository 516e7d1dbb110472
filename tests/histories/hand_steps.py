"""The steps in which a user changes the store without a sheet."""

from copy import deepcopy

from histories.history import require, rules_at_stake, shown
from histories.importer import is_unambiguous
from histories.model import KEYS, named_by, values
from histories.sheets import CLASSES, ITEMS, LAYOUTS, MEMBERS, NO_ROW, TALLIED

from mpstore import Refusal

_NUMBERS = {"count": int} | dict.fromkeys(("area_m2", "depth_cm", "size_mm", "length_m"), float)
_EDITABLE = {
    "site": ("region", "notes"),
    "quadrant": ("count", "depth_cm", "notes", "area_m2"),
    "blank": ("count",),
    "identification": ("polymer", "colour", "size_mm"),
    "survey": ("length_m", "event", *ITEMS),
    "finding": ("found",),
    "tally": ("surveys", "found"),
    "item": ("name", "category"),
    "group": ("members",),
}
_MAY_BE_EMPTIED = ("depth_cm", "colour", "length_m", "category")


def _do(history, model, told, call, options=None, *, may_stop=(), files=None):
    """The call is to give the model's state. Returns whether it went through."""
    files = history.files if files is None else files
    require(all(is_unambiguous(model, [sheet]) for sheet in files.values()))
    history.story.append(told)
    result = history.call(*call, **options or {})
    if isinstance(result, Refusal) and call[0] == "merge_sites" and "add=True" in str(result):
        result = history.call(*call, add=True)
    if isinstance(result, Refusal):
        excuses = (*may_stop, *rules_at_stake(history.model, model))
        assert any(excuse in str(result) for excuse in excuses), "It was refused"
        return False
    history.has_hand_changes = True
    history.settle(result, model, files)
    return True


def _pick(history, *tables):
    """A copy of the model, one of its records that has no double, its number and its id."""
    model = deepcopy(history.model)
    require(records := model.of(*tables))
    number = history.random.choice(list(records))
    stored = history.contents.records(history.tables)
    ids = [own for (_, own), one in stored.items() if shown(one) == shown(records[number])]
    require(len(ids) == 1)
    model.by_hand.add(number)
    return model, records[number], number, ids[0]


def log(history):
    sheet = history.editor.sheet(history.random.choice(history.styles))
    model = deepcopy(history.model)
    record = {
        name: "0" if value == NO_ROW else value
        for name, value in model.current(sheet.meaning(sheet.rows[0])).items()
        if value != "" and name not in (*CLASSES, "alias", "position")
    }
    require(sheet.is_sound() and not model.find(record) and record.get("campaign") != TALLIED)
    require(all(map(model.find, named_by(record))))
    given = {n: _NUMBERS[n](v) if n in _NUMBERS else v for n, v in record.items() if n != "row"}
    match given.pop("table"):
        case "site":
            call = "add_site", given.pop("site")
        case "group":
            call = "add_group", given.pop("group"), sorted(given.pop("members"))
        case "quadrant":
            call = "log_quadrant", given.pop("site"), given.pop("quadrant")
        case "blank":
            call = "log_blank", given.pop("blank"), given.pop("count")
        case "finding":
            call = "log_finding", given.pop("site"), given.pop("target"), given.pop("found")
        case "survey" if "row" not in record:
            counts = {item: int(given.pop(item)) for item in ITEMS if item in given}
            call, given["items"] = ("log_survey", given.pop("site"), counts), list(counts)
        case "identification" if "polymer" in given:
            call = "log_polymers", given.pop("site"), {given.pop("polymer"): given.pop("count")}
        case _:
            require(False)
    model.by_hand.add(model.add(record))
    may_stop = ("Nothing is counted yet", "is not enrolled", "has no quadrants")
    _do(history, model, f"Logs {shown(record)}.", call, given, may_stop=may_stop)


def edit(history):
    model, record, _, record_id = _pick(history, *_EDITABLE)
    table, told = record["table"], f"Corrects {shown(record)}."
    name = history.random.choice(_EDITABLE[table])
    if name == "members":
        value = frozenset(history.random.sample(MEMBERS[:3], 2))
    elif name in _MAY_BE_EMPTIED and history.chance(0.3):
        value = None
    else:
        value = history.editor.cell(next(o for o in LAYOUTS.values() if o.table == table), name)
    require(value != record.pop(name, None))
    require(table != "quadrant" or name != "count" or "area_m2" in record)
    record |= {name: value} if value else {}
    if table == "site":
        _do(history, model, told, ("edit_site", record["site"]), {name: value})
    elif table == "group":
        _do(history, model, told, ("edit_group", record["group"], sorted(value)))
    else:
        _do(history, model, told, ("edit", table), {"id": record_id, "values": {name: value}})


def move(history):
    """A record is given another key. A quadrant takes its lab rows along."""
    model, record, number, record_id = _pick(
        history, "quadrant", "blank", "survey", "finding", "tally"
    )
    table, told = record["table"], f"Moves {shown(record)}."
    name = history.random.choice(KEYS[table])
    require("row" not in record and name != "row" and record.get("campaign") != TALLIED)
    value = history.editor.cell(LAYOUTS["quadrants"], name)
    moved = record | {name: value}
    require(not model.find(moved) and all(map(model.find, named_by(moved))))
    for one in (*model.users(number), number):
        model.records[one][name] = value
    _do(history, model, told, ("edit", table), {"id": record_id, "values": {name: value}})


def remove(history):
    model, record, number, record_id = _pick(history, *(t for t in KEYS if t != "alias"))
    table, told = record["table"], f"Removes {shown(record)}."
    require(table != "item" or not model.users(number))
    model.remove(number)
    model.recount(history.model.tallies())
    if table in ("site", "campaign", "group"):
        _do(history, model, told, (f"remove_{table}", record[table]), {"with_records": True})
    else:
        _do(history, model, told, ("remove", table), {"id": record_id, "with_records": True})


def merge(history):
    model = deepcopy(history.model)
    require(len(sites := [record["site"] for record in model.of("site").values()]) > 1)
    old, new = history.random.sample(sites, 2)
    pairs = [
        (record, model.records[twin])
        for record in model.records.values()
        if record.get("site") == old and record["table"] not in ("site", "alias")
        if (twin := model.find(record | {"site": new}))
    ]
    differ = any(
        one.get(name) != other.get(name)
        for one, other in pairs
        for name in values(one) | values(other)
        if name in ITEMS or (name in one and name in other)
    )
    # The first survey of a day has no label, in an export too.
    days = [(r["site"], r["date"]) for r in model.of("survey").values() if "row" in r]
    share_a_day = any((new, date) in days for site, date in days if site == old)
    may_stop = ["Both sites have the"] if differ or share_a_day else []
    if any(one.get("campaign") == TALLIED for one, _ in pairs):
        may_stop.append("more particles cannot be identified")
    model.rename_site(old, new)
    call = "merge_sites", old, new
    is_merged = _do(history, model, f"Merges {old} into {new}.", call, may_stop=may_stop)
    assert not (differ and is_merged), "Records that differ were merged"


def rename_site(history):
    model, record, _, _ = _pick(history, "site")
    old, new = record["site"], f"{record['site']} Grande"
    require(not model.find(model.current(record | {"site": new})))
    model.rename_site(old, new)
    _do(history, model, f"Renames {old}.", ("edit_site", old), {"name": new})


def forget(history):
    name, model = history.pick_sheet().name, deepcopy(history.model)
    model.forget(name, with_records := history.chance(0.6))
    files = {other: sheet for other, sheet in history.files.items() if other != name}
    call = "remove", "sheet", name
    _do(history, model, f"Drops {name}.", call, {"with_records": with_records}, files=files)


def undo(history):
    require(history.past)
    change_id, history.model, history.files = history.past.pop()
    history.story.append("Undoes the latest change, and goes back to the files before it.")
    assert not isinstance(history.call("undo", change_id), Refusal), "It was refused"
    history.compare()


def undo_and_redo(history):
    """Any change is either refused, or can be brought back."""
    require(history.past)
    history.story.append("Undoes a change, and thinks better of it.")
    receipt = history.call("undo", history.random.choice(history.past)[0])
    if not isinstance(receipt, Refusal):
        history.tables = history.contents.tables()
        assert not isinstance(history.call("undo", receipt.change_id), Refusal), "It was refused"
    history.compare()


HAND_STEPS = {
    **{edit: 4, log: 3, remove: 2, move: 2, merge: 2},
    **dict.fromkeys((rename_site, forget, undo, undo_and_redo), 1),
}

"""One user's history: each step is taken on the store and on the model, which are compared."""

import re
from collections import Counter
from copy import deepcopy
from random import Random

import pandas as pd
from histories.edits import Editor
from histories.model import KEYS, Model, key, named_by, values
from histories.sheets import CLASSES, ITEMS, LAYOUTS, MEMBERS, NO_ROW, TALLIED, Sheet

from mpstore import Refusal

_MICROPLASTICS = (
    "quadrants",
    "quadrants",
    "blanks",
    "sites",
    "particles",
    "rows without ids",
    "polymer tallies",
    "counted particles",
)
_LITTER = (
    "long surveys",
    "long surveys of stated items",
    "wide surveys",
    "wide surveys",
    "findings",
    "tallies",
    "sites",
)
_LISTS = ("items", "groups by row", "groups by column")


class Unfit(Exception):
    """The step that was drawn makes no sense here. Another is drawn in its place."""


def require(condition):
    if not condition:
        raise Unfit


def shown(record):
    """A record as it is compared and printed: without the number that only its typist knows."""
    cells = {n: " ".join(sorted(v)) if n == "members" else v for n, v in sorted(record.items())}
    listed = ", ".join(f"{n}={v}" for n, v in cells.items() if n not in ("table", "row"))
    return f"{record['table']}({listed})"


class History:
    def __init__(self, seed, store, contents, folder):
        self.store, self.contents, self.folder = store, contents, folder
        self.random = Random(seed)
        self.editor = Editor(self.random)
        theme = self.random.choice([_MICROPLASTICS] * 5 + [_LITTER] * 4 + [_LISTS])
        self.styles = self.random.choices(theme, k=self.random.randint(1, 3))
        self.model, self.files = Model(), {}
        # For undo: each change's id, with the model and the files as they were before it.
        self.past = []
        self.tables = contents.tables()
        self.story = []
        self.seen = Counter()
        self.has_hand_changes = False

    def run(self):
        importing = [self.new_sheet] * 3 + [self.mend] * 8 + [self.rename] * 2
        importing += [self.again, self.split, self.join, self.next_batch, self.spoil, self.share]
        by_hand = [
            self.log,
            self.log,
            self.edit,
            self.edit,
            self.edit,
            self.move,
            self.remove,
            self.remove,
            self.merge,
            self.rename_site,
            self.forget,
            self.undo,
            self.undo,
        ]
        steps = importing + (by_hand if self.random.random() < 0.7 else [])
        for _ in range(self.random.randint(6, 10)):
            while not self._took(self.random.choice(steps)):
                pass
        for sheet in self.files.values():
            self.story.append(f"In the end, imports {sheet.name} again, unchanged.")
            self._import([sheet], is_unchanged=True)
        differences = self.store.check()
        assert differences.empty, f"Posteriors are out of date:\n{differences}"

    def _took(self, step):
        try:
            step()
        except Unfit:
            return False
        self.seen[step.__name__] += 1
        return True

    # Comparing

    def _compare(self):
        self.tables = self.contents.tables()
        stored = list(self.contents.records(self.tables).values())
        expected = Counter(map(shown, self.model.records.values()))
        if self.has_hand_changes:
            # A removal by hand leaves its site enrolled, which keeps the site and the campaign.
            bare = [r for r in stored if r["table"] in ("site", "campaign") and not values(r)]
            for record in bare:
                if not self.model.find(record):
                    self.model.add(record)
                    expected[shown(record)] += 1
        found = Counter(map(shown, stored))
        lines = [f"  only in the model: {line}" for line in (expected - found).elements()]
        lines += [f"  only in the store: {line}" for line in (found - expected).elements()]
        assert not lines, "The store is not as it should be:\n" + "\n".join(lines)
        names = ([row["name"] for row in self.tables["sheets"]], self.model.sheets)
        stored, expected = (sorted(n for n in some if "(before" not in n) for some in names)
        assert stored == expected, f"The store remembers {stored}, and not {expected}"

    def _call(self, method, *arguments, **options):
        """Its result, or its refusal."""
        words = [
            *(_brief(a) for a in arguments),
            *(f"{n}={v!r}" for n, v in options.items() if n != "rejected_dir"),
        ]
        self.story.append(f"    store.{method}({', '.join(words)})")
        try:
            return getattr(self.store, method)(*arguments, **options)
        except Refusal as refusal:
            self.story += [f"      ! {line}" for line in str(refusal).splitlines()]
            assert self.contents.tables() == self.tables, "It stopped, but changed the store"
            return refusal

    def _settle(self, receipt, model, files):
        if receipt.change_id:
            self.past.append((receipt.change_id, self.model, self.files))
        self.model, self.files = model, files
        self._compare()

    # Importing

    def _import(self, sheets, replaces=(), *, told=None, keep=False, is_unchanged=False):
        """The truth is that these sheets replace those, or with `keep` are a further batch.

        The user gives no option until a message names it, but for what no store could know.
        """
        require(all(sheet.is_sound() for sheet in sheets))
        require(self._is_unambiguous(self.model, sheets, replaces))
        trial = deepcopy(self.model)
        trial.read(sheets, replaces, sync=True, keep=keep)
        if told:
            self.story.append(told)
            self.story += [
                f"      | {line}"
                for s in sheets
                for line in (f"[{s.name}]", *s.text().splitlines())
            ]
        is_frame = len(sheets) == 1 and sheets[0].is_frame
        sources = [self._source(sheet, is_frame) for sheet in sheets]
        options = {"name": sheets[0].name} if is_frame else {}
        options |= self._reading_options(sheets)
        if unknowable := [name for name in replaces if not self._is_evident(sheets, name)]:
            options["replaces"] = unknowable
        while True:
            result = self._call(
                "import_records",
                sheets[0].layout.kind,
                sources,
                rejected_dir=self.folder,
                **options,
            )
            if not isinstance(result, Refusal):
                break
            if any(rule in str(result) for rule in _rules_at_stake(self.model, trial)):
                self.story.append("    The edit breaks a rule, and is taken back.")
                return
            option = _advice_for(str(result), options, replaces, keep, any(s.slip for s in sheets))
            if "add" in option and "sync=True" in str(result) and not keep and replaces:
                option["sync"] = True
            assert not is_unchanged or "skip_invalid" in option, "An unchanged sheet was stopped"
            self.seen.update(f"option {name}" for name in option)
            options |= option
        model = deepcopy(self.model)
        model.read(sheets, replaces, sync="sync" in options, add="add" in options, keep=keep)
        self.seen[sheets[0].style] += 1
        files = {name: sheet for name, sheet in self.files.items() if name not in replaces}
        self._settle(result.receipt, model, files | {sheet.name: sheet for sheet in sheets})
        given = {"update", "sync"} if "sync" in options else options.keys() & {"update"}
        assert model.needs <= given, f"It went ahead without {model.needs - given}"
        if sheets[0].layout.table not in ("identification", "survey"):
            assert model.needs or not given or "add" in options, (
                f"It asked for {given} without need"
            )

    def _source(self, sheet, is_frame):
        if is_frame:
            header, *rows = sheet.lines()
            return pd.DataFrame([[cell or None for cell in row] for row in rows], columns=header)
        (path := self.folder / sheet.name).write_text(sheet.text())
        return path

    def _reading_options(self, sheets):
        """A known sheet needs none again, and a new one can take another's."""
        options = sheets[0].options
        if all(s.name in self.files and self.files[s.name].options == options for s in sheets):
            return {}
        alike = [
            s for s in self.files.values() if s.style == sheets[0].style and s.options == options
        ]
        return (
            {"like": alike[0].name} if options and alike and self.random.random() < 0.5 else options
        )

    def _keys(self, sheet):
        return {
            k
            for k, e in self.model.says(sheet, sheet.rows).items()
            if not e.in_passing and k[0] != "alias"
        }

    def _live_keys(self, name):
        entries = [e for e in self.model.sheets[name] if e.number in self.model.records]
        return {
            key(self.model.records[e.number])
            for e in entries
            if not e.in_passing and e.said["table"] != "alias"
        }

    def _is_evident(self, sheets, name):
        """Whether a new file has a record of that sheet, so that a store can see the link."""
        new = [sheet for sheet in sheets if sheet.name not in self.files]
        live = self._live_keys(name)
        if sheets[0].layout.table == "identification":
            stored = [r for r in self.model.records.values() if key(r) in live]
            return bool(
                _places(stored) & _places(self.model.current(r) for s in new for r in s.rows)
            )
        return any(self._keys(sheet) & live for sheet in new)

    def _is_unambiguous(self, model, sheets, replaces=()):
        """No record is given twice, and no new file happens to hold all of another sheet."""
        records = [model.current(sheet.meaning(row)) for sheet in sheets for row in sheet.rows]
        own = {*replaces, *(sheet.name for sheet in sheets)}
        entries = [entry for name in own for entry in model.sheets.get(name, ())]
        numbers = {
            key(model.current(e.said)): e.number for e in entries if e.number in model.records
        }
        meant = [
            numbers.get(key(record)) or model.find(record) or key(record) for record in records
        ]
        if len(set(meant)) < len(meant):
            return False
        if all(sheet.name in self.files for sheet in sheets):
            return True
        others = (
            {
                e.number
                for e in some
                if not e.in_passing and e.number in model.records and e.said["table"] != "alias"
            }
            for name, some in model.sheets.items()
            if name not in own
        )
        return not any(held and held <= set(meant) for held in others)

    def _pick(self, *, sound=False):
        sheets = [sheet for sheet in self.files.values() if not (sound and sheet.slip)]
        require(sheets)
        return deepcopy(self.random.choice(sheets))

    def _free_rows(self, sheet):
        """Among rows without ids, nobody could tell the one that was corrected by hand."""

        def likeness(row):
            return self.model.current(row)["site"], row["campaign"]

        rows = [row for row in sheet.rows if not sheet.is_rejected(row)]
        if sheet.layout.table != "identification":
            return rows
        corrected = {
            likeness(e.said)
            for e in self.model.sheets.get(sheet.name, ())
            if "row" in e.said
            and "particle" not in e.said
            and (e.number in self.model.by_hand or e.number not in self.model.records)
        }
        return [row for row in rows if likeness(row) not in corrected]

    def _edited(self, sheet, least):
        """Makes a few edits, and tells of them."""
        told = []
        if sheet.slip and (self.random.random() < 0.6 or not _slip_leaves_key(sheet)):
            sheet.slip = None
            told.append("mends the slip")
        for _ in range(self.random.randint(least, 3)):
            told.append(self.editor.edit(sheet, self._free_rows(sheet)))
        return ", ".join(told) or "changes nothing"

    def new_sheet(self):
        sheet = self.editor.sheet(self.random.choice(self.styles))
        runs = [
            s for s in self.files.values() if s.style == sheet.style and s.layout.kind == "polymers"
        ]
        if runs and "particle" not in runs[0].columns and self.random.random() < 0.3:
            sheet.columns = list(runs[0].columns)
            sheet.rows = [self.editor.copy_of(row) for row in runs[0].rows]
        self._import([sheet], told=f"Starts a sheet of {sheet.style}.")

    def again(self):
        sheet = self._pick()
        self._import([sheet], told=f"Imports {sheet.name} again, unchanged.", is_unchanged=True)

    def mend(self):
        sheet = self._pick()
        self._import([sheet], told=f"In {sheet.name}: {self._edited(sheet, 1)}.")

    def spoil(self):
        sheet = self._pick(sound=True)
        if self.random.random() < 0.3:
            self.editor.add_row(sheet, [])
        self._import([sheet], told=f"In {sheet.name}: {self.editor.slip(sheet)}.")

    def share(self):
        sheet, other = self._pick(sound=True), self._pick()
        require(sheet.name != other.name and sheet.style == other.style)
        require(sheet.layout.kind != "polymers")
        row = self.editor.copy_of(self.random.choice(other.rows))
        sheet.rows.append(
            {n: v for n, v in row.items() if n in (*sheet.columns, "row") and n != "alias"}
        )
        self._import([sheet], told=f"Copies a row of {other.name} into {sheet.name}.")

    def rename(self):
        sheet = self._pick()
        told, old = self._edited(sheet, 0), sheet.name
        sheet.name = self.editor.name()
        self._import([sheet], [old], told=f"Saves {old} as {sheet.name}, and {told}.")

    def split(self):
        sheet = self._pick(sound=True)
        require(len(sheet.rows) > 1)
        cut, old = self.random.randrange(1, len(sheet.rows)), sheet.name
        part = Sheet(self.editor.name(), sheet.style, list(sheet.columns), sheet.rows[cut:])
        del sheet.rows[cut:]
        if self.random.random() < 0.5:
            sheet.name = self.editor.name()
        told = f"Splits {old} into {sheet.name} and {part.name}."
        self._import([sheet, part], [old] if old != sheet.name else [], told=told)

    def join(self):
        sheet, other = self._pick(sound=True), self._pick(sound=True)
        require(sheet.name != other.name and sheet.style == other.style)
        old = [sheet.name, other.name]
        sheet.columns = list(dict.fromkeys(sheet.columns + other.columns))
        sheet.rows += other.rows
        if self.random.random() < 0.6:
            sheet.name = self.editor.name()
        told = f"Joins {' and '.join(old)} as {sheet.name}."
        self._import([sheet], [name for name in old if name != sheet.name], told=told)

    def next_batch(self):
        sheet = self._pick(sound=True)
        old, live = deepcopy(sheet), self._live_keys(sheet.name)
        sheet.rows = [self.editor.row(sheet) for _ in range(self.random.randint(1, 3))]
        require(live and not self._keys(sheet) & (live | self._keys(old)))
        if sheet.layout.kind == "polymers":  # or it could be the same sheet, grown
            require(
                not {r.get("polymer") for r in old.rows} & {r.get("polymer") for r in sheet.rows}
            )
        self._import([sheet], keep=True, told=f"Overwrites {sheet.name} with a further batch.")

    # By hand

    def _by_hand(self, model, told, method, *arguments, may_stop=(), files=None, **options):
        files = self.files if files is None else files
        require(all(self._is_unambiguous(model, [sheet]) for sheet in files.values()))
        self.story.append(told)
        result = self._call(method, *arguments, **options)
        if isinstance(result, Refusal) and method == "merge_sites" and "add=True" in str(result):
            result = self._call(method, *arguments, add=True)
        if isinstance(result, Refusal):
            excuses = (*may_stop, *_rules_at_stake(self.model, model))
            assert any(excuse in str(result) for excuse in excuses), "It was refused"
            return
        self.has_hand_changes = True
        self._settle(result, model, files)

    def _record(self, *tables):
        """A copy of the model, with the number of one of its records and that record's id."""
        model = deepcopy(self.model)
        require(records := model.of(*tables))
        number = self.random.choice(list(records))
        stored = self.contents.records(self.tables)
        ids = [own for (_, own), one in stored.items() if shown(one) == shown(records[number])]
        require(len(ids) == 1)
        if "row" in (record := records[number]) and "particle" not in record:
            require(
                sum(
                    shown(e.said) == shown(h.said)
                    for h in model.holders(number)
                    for some in model.sheets.values()
                    for e in some
                )
                <= 1
            )
        return model, number, ids[0]

    def log(self):
        sheet = self.editor.sheet(self.random.choice(self.styles))
        record, model = self.model.current(sheet.meaning(sheet.rows[0])), deepcopy(self.model)
        record = {
            n: v for n, v in record.items() if v != "" and n not in (*CLASSES, "alias", "position")
        }
        require(sheet.is_sound() and not model.find(record) and record.get("campaign") != TALLIED)
        require(all(model.find(named) for named in named_by(record)))
        record = {n: "0" if v == NO_ROW else v for n, v in record.items()}
        given = {n: v for n, v in record.items() if n not in ("table", "row")}
        match record["table"]:
            case "site":
                call = "add_site", given.pop("site")
            case "group":
                call = "add_group", given.pop("group"), sorted(given.pop("members"))
            case "quadrant":
                call = "log_quadrant", given.pop("site"), given.pop("quadrant")
            case "blank":
                call = "log_blank", given.pop("blank"), int(given.pop("count"))
            case "finding":
                call = "log_finding", given.pop("site"), given.pop("target"), given.pop("found")
            case "survey":
                counts = {item: int(given.pop(item)) for item in ITEMS if item in given}
                call, given["items"] = ("log_survey", given.pop("site"), counts), list(counts)
            case "identification" if "polymer" in given:
                tally = {given.pop("polymer"): int(given.pop("count"))}
                call = "log_polymers", given.pop("site"), tally
            case _:
                raise Unfit
        model.by_hand.add(model.add(record))
        numbers = {
            n: float(given[n]) if n != "count" else int(given[n]) for n in given.keys() & _NUMBERS
        }
        may_stop = ("Nothing is counted yet", "is not enrolled", "has no quadrants")
        self._by_hand(model, f"Logs {shown(record)}.", *call, may_stop=may_stop, **given | numbers)

    def edit(self):
        model, number, record_id = self._record(*_EDITABLE)
        record = model.records[number]
        table, told = record["table"], f"Corrects {shown(record)}."
        require(record.get("campaign") != TALLIED or table != "quadrant")
        layout = next(one for one in LAYOUTS.values() if one.table == table)
        name = self.random.choice(_EDITABLE[table])
        value = (
            self.editor.cell(layout, name)
            if name != "members"
            else frozenset(self.random.sample(MEMBERS[:3], 2))
        )
        if (
            name in ("notes", "depth_cm", "colour", "length_m", "category")
            and table != "site"
            and self.random.random() < 0.3
        ):
            value = None
        require(
            value != record.get(name)
            and (name != "count" or table == "blank" or "area_m2" in record)
        )
        record[name] = value
        if value is None:
            del record[name]
        model.by_hand.add(number)
        if table == "site":
            self._by_hand(model, told, "edit_site", record["site"], **{name: value})
        elif table == "group":
            self._by_hand(model, told, "edit_group", record["group"], sorted(value))
        else:
            self._by_hand(model, told, "edit", table, id=record_id, values={name: value})

    def move(self):
        model, number, record_id = self._record("quadrant", "blank", "survey", "finding", "tally")
        record = model.records[number]
        table, told = record["table"], f"Moves {shown(record)}."
        require(not model.users(number) and not any(e.in_passing for e in model.holders(number)))
        name = self.random.choice(KEYS[table])
        value = self.editor.cell(LAYOUTS["quadrants"], name)
        moved = record | {name: value}
        require(not model.find(moved) and all(model.find(named) for named in named_by(moved)))
        record[name] = value
        model.by_hand.add(number)
        self._by_hand(model, told, "edit", table, id=record_id, values={name: value})

    def remove(self):
        model, number, record_id = self._record(
            *(table for table in KEYS if table not in ("alias", "campaign"))
        )
        record = model.records[number]
        table, told = record["table"], f"Removes {shown(record)}."
        require(table != "item" or not model.users(number))
        model.remove(number)
        if table in ("site", "group"):
            self._by_hand(model, told, f"remove_{table}", record[table], with_records=True)
        else:
            self._by_hand(model, told, "remove", table, id=record_id, with_records=True)

    def merge(self):
        model = deepcopy(self.model)
        require(len(sites := [record["site"] for record in model.of("site").values()]) > 1)
        old, new = self.random.sample(sites, 2)
        moving = [
            r for r in model.records.values() if r.get("site") == old and r["table"] != "site"
        ]
        pairs = [
            (r, model.records[twin])
            for r in moving
            if (twin := model.find(r | {"site": new})) and r["table"] != "alias"
        ]
        differ = any(
            one.get(name) != other.get(name)
            for one, other in pairs
            for name in values(one) | values(other)
            if name in ITEMS or (name in one and name in other)
        )
        may_stop = ["Both sites have the"] if differ else []
        if any(one.get("campaign") == TALLIED for one, _ in pairs):
            may_stop.append("more particles cannot be identified")
        model.rename_site(old, new)
        before = len(self.past)
        self._by_hand(
            model, f"Merges {old} into {new}.", "merge_sites", old, new, may_stop=may_stop
        )
        assert not differ or len(self.past) == before, "Records that differ were merged"

    def rename_site(self):
        model, number, _ = self._record("site")
        old = model.records[number]["site"]
        model.rename_site(old, new := f"{old} Grande")
        self._by_hand(model, f"Renames {old}.", "edit_site", old, name=new)

    def forget(self):
        sheet, model, with_records = self._pick(), deepcopy(self.model), self.random.random() < 0.6
        model.forget(sheet.name, with_records)
        files = {name: one for name, one in self.files.items() if name != sheet.name}
        self._by_hand(
            model,
            f"Drops {sheet.name}.",
            "remove",
            "sheet",
            sheet.name,
            with_records=with_records,
            files=files,
        )

    def undo(self):
        """The latest change is undone, files and all. An earlier one is undone and brought back."""
        require(self.past)
        if self.random.random() < 0.6:
            change_id, self.model, self.files = self.past.pop()
            self.story.append("Undoes the latest change, and goes back to the files before it.")
            assert not isinstance(self._call("undo", change_id), Refusal), "It was refused"
        else:
            self.story.append("Undoes a change, and thinks better of it.")
            receipt = self._call("undo", self.random.choice(self.past)[0])
            if not isinstance(receipt, Refusal):
                self.tables = self.contents.tables()
                assert not isinstance(self._call("undo", receipt.change_id), Refusal), (
                    "It was refused"
                )
        self._compare()


_NUMBERS = {"area_m2", "count", "depth_cm", "size_mm", "length_m"}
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


def _brief(argument):
    if isinstance(argument, list) and not isinstance(argument[0], str):
        return repr(
            [
                getattr(source, "name", "frame")
                if not isinstance(source, pd.DataFrame)
                else "frame"
                for source in argument
            ]
        )
    return repr(argument)


def _places(rows):
    return {(r["site"], r["campaign"], r.get("quadrant"), r.get("particle")) for r in rows}


def _slip_leaves_key(sheet):
    """If not, a store cannot tell the spoilt row from another that is deleted."""
    return sheet.layout.kind != "polymers" and sheet.slip[1] not in KEYS[sheet.layout.table]


def _advice_for(message, given, replaces, keep, has_slip):
    """The option that the message names for what the user knows to be true."""
    named = set(re.findall(r"\b(update|sync|add)=True", message)) - given.keys()
    lists = re.findall(r'replaces=(\[[^\]]*\]|"[^"]*")', message)
    sheets = {name for some in lists for name in re.findall(r'"([^"]*)"', some)}
    if (
        has_slip
        and "skip_invalid" not in given
        and re.search("skip_invalid|Unknown polymer", message)
    ):
        return {"skip_invalid": True}
    if own := sorted(sheets.intersection(replaces).difference(given.get("replaces", ()))):
        return {"replaces": [*given.get("replaces", ()), *own]}
    # Beside sheets that these do not replace, they are a further batch.
    true = ("add", "update") if keep or sheets else ("sync", "update", "add")
    option = next((option for option in true if option in named), None)
    assert option, "The message names no option that is true"
    return {option: True}


def _rules_at_stake(before, after):
    """Words of the rules across records that a step may be refused for."""

    def visit(record):
        return record["site"], record["campaign"]

    identified = {visit(record) for record in after.of("identification").values()}
    counted = {n: record for n, record in before.of("quadrant").items() if "count" in record}
    if any(
        visit(record) in identified and "count" not in after.records.get(n, ())
        for n, record in counted.items()
    ):
        yield "more particles cannot be identified than were counted"
    new = [
        r for r in after.of("quadrant").values() if not before.find(r) and r["campaign"] != TALLIED
    ]
    if {visit(record) for record in new} & identified & set(map(visit, counted.values())):
        yield "is not among the site's quadrants"

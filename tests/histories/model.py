"""What a store should hold, as plain dicts of text. It uses none of mpstore's code.

A record is a dict with its "table". A quadrant has its classes as fields. A survey has a field for
each item that it looked for. A lab's row is known by the hidden number that its typist knows it by.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from histories.sheets import CLASSES, ITEMS, NO_ROW, OWN_ITEMS

# Each comes after those that it names.
KEYS = {
    "site": ("site",),
    "alias": ("alias",),
    "campaign": ("campaign",),
    "item": ("item",),
    "group": ("group",),
    "quadrant": ("site", "campaign", "quadrant"),
    "blank": ("campaign", "blank"),
    "identification": ("site", "campaign", "row"),
    "survey": ("site", "date", "survey", "row"),
    "finding": ("site", "date", "survey", "target"),
    "tally": ("site", "target", "until", "campaign"),
}
NAMED = ("site", "campaign", "quadrant")
NO_SHEET = "no-sheet"


def key(record):
    return record["table"], *(record.get(name) for name in KEYS[record["table"]])


def values(record):
    return {n: v for n, v in record.items() if n != "table" and n not in KEYS[record["table"]]}


def named_by(record):
    """The site, campaign, quadrant and items that a record cannot be without."""
    tables = [table for table in NAMED if table in record and table != record["table"]]
    named = [{"table": table} | {name: record[name] for name in KEYS[table]} for table in tables]
    own = sorted(item for item in record.get("members", ()) if item in OWN_ITEMS)
    return named + [{"table": "item", "item": item} for item in own]


@dataclass(eq=False)
class Entry:
    """What a sheet said of a record, which may since have been changed or removed by hand."""

    said: dict
    in_passing: bool = False
    number: int | None = None
    # Whether the sheet leaves it to the store to work out what its surveys looked for.
    infers_items: bool = False
    # Of the sheets that hold one record, the one that came to it first has the lowest.
    since: int = field(default_factory=count().__next__)


@dataclass
class Model:
    records: dict = field(default_factory=dict)  # by number
    sheets: dict = field(default_factory=dict)  # by name: its entries
    counting: set = field(default_factory=set)  # the sheets whose rows give quadrants their counts
    by_hand: set = field(default_factory=set)  # the records that were made or changed by hand
    made: int = 0
    # What the last import could not do without, out of "update" and "sync".
    needs: set = field(default_factory=set)
    _moved: dict = field(default_factory=dict)

    # Looking

    def of(self, *tables):
        return {n: record for n, record in self.records.items() if record["table"] in tables}

    def find(self, record):
        return next((n for n, one in self.records.items() if key(one) == key(record)), None)

    def current(self, record):
        """Under the name that its site has now."""
        alias = self.find({"table": "alias", "alias": record.get("site")})
        return record | {"site": self.records[alias]["site"]} if alias else record

    def holders(self, number):
        held = (e for entries in self.sheets.values() for e in entries if e.number == number)
        return sorted(held, key=lambda entry: entry.since)

    def held_by(self, name):
        """The records that are a sheet's own rows."""
        if name == NO_SHEET:
            return {number for number in self.of("identification") if not self.holders(number)}
        own = (e for e in self.sheets[name] if not e.in_passing and e.said["table"] != "alias")
        return {entry.number for entry in own} & self.records.keys()

    def users(self, number):
        own = key(self.records[number])
        return [n for n, record in self.records.items() if own in map(key, named_by(record))]

    def says(self, sheet, rows):
        """An entry for each record that these rows give or name, by its key."""
        entries = {}
        if sheet.style == "groups by column":  # it has a line for every item, ticked or not
            entries["item", "Nurdles"] = Entry(
                {"table": "item", "item": "Nurdles"}, in_passing=True
            )
        for record in map(sheet.meaning, rows):
            if record["table"] == "site" and "alias" in record:
                alias = {"table": "alias", "site": record["site"], "alias": record.pop("alias")}
                entries[key(alias)] = Entry(alias)
            entries[key(self.current(record))] = Entry(
                record, infers_items="items" not in sheet.options
            )
            for named in named_by(record):
                if named["table"] == "quadrant" and "counts" in sheet.layout.options:
                    named["area_m2"] = "0.25"
                entries.setdefault(key(self.current(named)), Entry(named, in_passing=True))
        return entries

    # Importing

    def read(self, files, replaces=(), *, sync=False, add=False, keep=False):
        """These files take the place of their own earlier versions, and of what they replace.

        What is gone from them is removed, or with `keep` set aside. What they only named goes
        with `sync` alone. With `add`, they may hold only a part of a stored survey.
        """
        self.needs, tallied, made = set(), self.tallies(), self.made
        earlier = dict.fromkeys([*(file.name for file in files), *replaces])
        left = [entry for name in earlier for entry in self.sheets.pop(name, ())]
        last = {entry: key(self.current(entry.said)) for entry in left}
        now, spared = {}, {}
        for file in files:
            rejected = [row for row in file.rows if file.is_rejected(row)]
            now[file.name] = self.says(file, [row for row in file.rows if row not in rejected])
            spared |= dict.fromkeys(self.says(file, rejected), file.name)
        arriving = [pair for entries in now.values() for pair in entries.items()]
        # A sheet's name for a quadrant still stands for it, wherever it has been moved by hand.
        self._moved = {
            own: {name: self.records[old.number][name] for name in KEYS["quadrant"]}
            for old, own in last.items()
            if own[0] == "quadrant" and old.number in self.records
        }
        for own, entry in sorted(arriving, key=lambda pair: list(KEYS).index(pair[0][0])):
            # The sheet may have been mended to agree with a move by hand.
            number = self.find(self._placed(entry.said))
            before = [old for old in last if last[old] == own]
            before = before or [old for old in last if number and old.number == number]
            if own[0] == "alias" and self._stays_out(entry, before, dict(arriving), made):
                entry.number = before[0].number if before else None
            else:
                self._follow(entry, before, add)
            left = [old for old in left if old not in before]
        for _, entry in arriving:
            is_back = entry.in_passing and entry.number not in self.records
            if is_back and (number := self.find(self.current(entry.said))):
                entry.number = number
                self.records[number] |= values(entry.said)
        for name, entries in now.items():
            # What only names an item has no say in whether it stays.
            self.sheets[name] = [
                e for k, e in entries.items() if k[0] != "item" or not e.in_passing
            ]
        self.counting |= {file.name for file in files if "counts" in file.layout.options}

        gone, first = [], files[0].name
        batch = f"{first} (before {self.made})"
        for old in left:
            if last[old] in spared:
                self.sheets[spared[last[old]]].append(old)
            elif old.number not in self.records:
                continue
            elif keep:
                self.sheets.setdefault(batch, []).append(old)
                self.counting |= {batch} if first in self.counting else set()
            elif old.in_passing and not sync:
                self.sheets[first].append(old)
            else:
                gone.append(old)
                if not old.in_passing and "row" not in old.said:
                    self.needs.add("update" if old.said["table"] == "alias" else "sync")
        self._withdraw(gone)
        self.recount(tallied, importing=True)

    def _placed(self, said):
        said = self.current(said)
        if said["table"] != "identification":
            return said
        return said | self._moved.get(key(said | {"table": "quadrant"}), {})

    def _stays_out(self, alias, before, arriving, made):
        """An alias that was removed with its site comes back with that row, or if it changes."""
        said = self.current(alias.said)
        site = arriving["site", said["site"]].number
        if site not in self.records:
            return True
        is_as_removed = any(
            old.number and old.number not in self.records and self.current(old.said) == said
            for old in before
        )
        return is_as_removed and site <= made

    def _follow(self, entry, before, add):
        """Carry over what the sheet has changed since last time, and nothing else."""
        old = max(before, key=lambda old: old.number in self.records, default=None)
        is_there = old and old.number in self.records
        entry.number = old.number if is_there else self.find(self._placed(entry.said))
        entry.since = old.since if is_there else entry.since
        stored = self.records.get(entry.number)
        # An empty cell is "none found" only where the item was looked for.
        known = old.said if old else stored or entry.said
        unsure = ("", NO_ROW) if entry.infers_items else ("",)
        entry.said = {n: v or "0" for n, v in entry.said.items() if v not in unsure or n in known}
        said = self._placed(entry.said)
        if old and not is_there and said["table"] == "alias":
            self.needs |= set() if self._placed(old.said) == said else {"update"}
        elif old and not is_there:
            # Its classes and its alias stay out with it, changed or not.
            was, now = (
                {n: v for n, v in one.items() if n not in CLASSES}
                for one in (self._placed(old.said), said)
            )
            if was == now and not (entry.in_passing and stored):
                entry.number = old.number
                return
            if not stored:
                self.needs.add("update")
            old = None
        if not stored:
            # A site that is only named comes with the first record that needs it.
            if not (entry.in_passing and said["table"] == "site"):
                entry.number = self.add(said)
            return
        if said["table"] == "identification":
            stored |= {name: said[name] for name in ("site", "campaign")}
        was = values(self._placed(old.said)) if old else {}
        for name in was | values(said):
            value = said.get(name)
            if value == NO_ROW and name not in was:
                value = stored.get(name, "0") if add or old else "0"
            elif value in (None, NO_ROW):
                value = self._elsewhere(entry.number, name) or (value and "0")
            if was.get(name) != said.get(name):
                self._set(entry.number, name, value, was)
        self._provide_for(stored)

    def _elsewhere(self, number, name):
        """What the first other sheet says. That one found an item outweighs another's silence."""
        said = [entry.said[name] for entry in self.holders(number) if name in entry.said]
        said = ["0" if value == NO_ROW else value for value in said]
        return max(said, key=int if name in ITEMS else lambda _: 0, default=None)

    def _set(self, number, name, value, was):
        record = self.records[number]
        held = record.pop(name, None)
        is_gap = held == "0" if name in ITEMS else held is None and name not in was
        if held != value and not is_gap and ("row" not in record or "particle" in record):
            self.needs.add("update")
        if value is not None:
            record[name] = value

    def _withdraw(self, gone):
        """A record that is still needed stays, without the values that only these gave it."""
        for entry in sorted(gone, key=lambda e: -list(KEYS).index(e.said["table"])):
            if not (record := self.records.get(entry.number)):
                continue
            users = [n for n in self.users(entry.number) if self.records[n]["table"] != "alias"]
            if not (
                users
                or self.holders(entry.number)
                or (entry.in_passing and entry.number in self.by_hand)
            ):
                self.remove(entry.number)
            elif not entry.in_passing:
                for name, value in values(entry.said).items():
                    other = self._elsewhere(entry.number, name)
                    # A correction goes with its value, unless it corrects another sheet too.
                    if other is None or record.get(name) == value:
                        self._set(entry.number, name, other, {})
                if "count" in record and "area_m2" in entry.said:  # a count needs its area
                    record.setdefault("area_m2", entry.said["area_m2"])

    def recount(self, tallied, *, importing=False):
        """Quadrants' counts follow their tallies, where those are no longer these.

        Only an import replaces a count that was set by other means.
        """
        tallies = self.tallies()
        for (number, name), now in (dict.fromkeys(tallied) | tallies).items():
            was, record = tallied.get((number, name)), self.records.get(number, {})
            if now and now != was and (importing or record.get(name) == (was and str(was))):
                record[name] = str(now)
            elif not now and record.get(name) == str(was):
                del record[name]

    def tallies(self):
        """By quadrant and field, the particles that counting sheets hold."""
        numbers = {entry.number for name in self.counting for entry in self.sheets.get(name, ())}
        tallies = Counter()
        for number, row in self.of("identification").items():
            if number in numbers:
                quadrant = self.find(row | {"table": "quadrant"})
                tallies[quadrant, "count"] += 1
                if "shape" in row:
                    tallies[quadrant, f"shape:{row['shape']}"] += 1
        return dict(tallies)

    def forget(self, name, with_records):
        tallied, entries = self.tallies(), self.sheets.pop(name)
        if with_records:
            self._withdraw(entries)
            self.recount(tallied)

    # Changing by hand

    def add(self, record):
        self.made += 1
        self.records[number := self.made] = {
            n: "0" if v == NO_ROW else v for n, v in record.items()
        }
        self._provide_for(record)
        return number

    def _provide_for(self, record):
        """What was removed by hand comes back for a record that needs it."""
        for named in named_by(record):
            if not self.find(named):
                self.add(named)

    def remove(self, number):
        for user in self.users(number):
            self.records.pop(user, None)
        del self.records[number]

    def rename_site(self, old, new):
        """If there is a site of that name, this is a merge. Records that meet become one."""
        for number, record in list(self.records.items()):
            if record.get("site") == old:
                if (twin := self.find(record | {"site": new})) not in (None, number):
                    self.records[twin] = self.records.pop(number) | self.records[twin]
                    for entry in self.holders(number):
                        entry.number = twin
                else:
                    record["site"] = new
        self.add({"table": "alias", "site": new, "alias": old})
        self.by_hand.add(self.find({"table": "site", "site": new}))

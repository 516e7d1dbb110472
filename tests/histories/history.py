"""One user's history: each step is taken on the store and on the model, which are compared."""

from collections import Counter
from copy import deepcopy
from random import Random

from histories.edits import Editor
from histories.model import Model, values
from histories.sheets import TALLIED, THEMES

from mpstore import Refusal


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
        [theme] = self.random.choices(list(THEMES), list(THEMES.values()))
        self.styles = self.random.choices(theme, k=self.random.randint(1, 3))
        # The user's sheets, by name, as they were last imported.
        self.model, self.files = Model(), {}
        # For undo: each change's id, with the model and the files as they were before it.
        self.past = []
        self.tables = contents.tables()
        self.story = []
        # How often each step, layout and option came up.
        self.seen = Counter()
        self.has_hand_changes = False

    def chance(self, probability):
        return self.random.random() < probability

    def take_a_step(self, weights):
        while True:
            [step] = self.random.choices(list(weights), list(weights.values()))
            try:
                step(self)
            except Unfit:
                continue
            self.seen[step.__name__] += 1
            return

    def pick_sheet(self, *, sound=False):
        """A copy of one of the user's sheets. A sound one has no slip."""
        sheets = [sheet for sheet in self.files.values() if not (sound and sheet.slip)]
        require(sheets)
        return deepcopy(self.random.choice(sheets))

    def call(self, method, *arguments, **options):
        """Returns its result, or its refusal."""
        told = {name: value for name, value in options.items() if name != "rejected_dir"}
        words = [*map(_brief, arguments), *(f"{name}={value!r}" for name, value in told.items())]
        self.story.append(f"    store.{method}({', '.join(words)})")
        try:
            return getattr(self.store, method)(*arguments, **options)
        except Refusal as refusal:
            self.story += [f"      ! {line}" for line in str(refusal).splitlines()]
            assert self.contents.tables() == self.tables, "It stopped, but changed the store"
            return refusal

    def settle(self, receipt, model, files):
        if receipt.change_id:
            self.past.append((receipt.change_id, self.model, self.files))
        self.model, self.files = model, files
        self.compare()

    def compare(self):
        self.tables = self.contents.tables()
        stored = list(self.contents.records(self.tables).values())
        # A removal by hand leaves its site enrolled, which keeps the site and the campaign.
        # A merge counts as a change by hand to some of the quadrants that it moves.
        for record in stored if self.has_hand_changes else ():
            is_bare = record["table"] in ("site", "campaign") and not values(record)
            if record["table"] == "quadrant" and self.seen["merge"]:
                is_bare = values(record).keys() <= {"area_m2"}
            if is_bare and not self.model.find(record):
                self.model.add(record)
        expected, found = (Counter(map(shown, s)) for s in (self.model.records.values(), stored))
        lines = [f"  only in the model: {line}" for line in (expected - found).elements()]
        lines += [f"  only in the store: {line}" for line in (found - expected).elements()]
        assert not lines, "The store is not as it should be:\n" + "\n".join(lines)
        names = ([row["name"] for row in self.tables["sheets"]], self.model.sheets)
        found, expected = (sorted(n for n in some if "(before" not in n) for some in names)
        assert found == expected, f"The store remembers {found}, and not {expected}"


def _brief(argument):
    if isinstance(argument, list):
        return f"[{', '.join(map(_brief, argument))}]"
    return "frame" if hasattr(argument, "iloc") else repr(getattr(argument, "name", argument))


def rules_at_stake(before, after):
    """Words of the rules across records for which a step between two models may be refused."""

    def visit(record):
        return record["site"], record["campaign"]

    identified = {visit(record) for record in after.of("identification").values()}
    counted = {n: record for n, record in before.of("quadrant").items() if "count" in record}
    for number, record in counted.items():
        now = after.records.get(number, {})
        if visit(record) in identified and ("count" not in now or visit(now) != visit(record)):
            yield "more particles cannot be identified than were counted"
    for number, record in after.of("quadrant").items():
        # The rows of a forgotten sheet are no longer part of a tally.
        if "count" in record and len(after.users(number)) > int(record["count"]):
            yield "more particles cannot be identified than were counted"
        is_new = not before.find(record) and record["campaign"] != TALLIED
        if is_new and visit(record) in identified & set(map(visit, counted.values())):
            yield "is not among the site's quadrants"

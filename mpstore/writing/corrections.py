"""Editing or removing one record. The old values stay in the history."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from mpstore.database import images, listing, lookup, schema
from mpstore.database.connection import Database
from mpstore.database.listing import Kind
from mpstore.database.rows import Row, fetch
from mpstore.database.targets import Vocabulary
from mpstore.errors import BadRecords, Refusal, some_of
from mpstore.planning import settings
from mpstore.posteriors.surveys import load_checklists
from mpstore.records import items
from mpstore.records.fields import RULES, SURVEY_RULES, checked
from mpstore.records.names import label_key, name_key, suggestion
from mpstore.records.words import edits_in_words, value_in_words
from mpstore.writing import removal
from mpstore.writing.change import changing
from mpstore.writing.checklists import ensure_checklists
from mpstore.writing.identifications import PolymerNames, follow_mapping
from mpstore.writing.ledger import Change
from mpstore.writing.policy import Policy, Writer
from mpstore.writing.receipt import Receipt
from mpstore.writing.samples import ensure_visits
from mpstore.writing.surveys import count_columns
from mpstore.writing.vocabulary import save_items, target_links

# As the options of `log` are spelled.
_SHORT_NAMES = {
    "area": "area_m2",
    "length": "length_m",
    "fraction": "fraction_counted",
    "mass": "dry_mass_kg",
    "depth": "depth_cm",
    "mesh": "mesh_um",
}
_FIXED = {"id", "change_id", "source", "code", "list", "in_total", "in_macro", "kind", "wording"}


def remove_record(
    database: Database,
    kind: str,
    *words: str,
    campaign: str | None = None,
    id: int | None = None,
    with_records: bool = False,
) -> Receipt:
    """Remove the one record that the words (such as a site and a quadrant) or the id pick out."""
    with changing(database, f"remove {kind}") as change:
        chosen, shown, row = _pick(change, kind, words, campaign, id)
        if row["change_id"] is None:
            raise Refusal(f"{_about(chosen, shown)} is built in, and stays.")
        removal.remove(change, chosen.table, row, _about(chosen, shown), with_records)
        left_out = {"id", "change_id", "source", "campaign", *chosen.words}
        values = {n: v for n, v in shown.items() if n not in left_out and v not in (None, "")}
        if values:
            listed = ", ".join(f"{name} {value_in_words(v)}" for name, v in values.items())
            change.receipt.summary += f" ({listed})"
    return change.receipt


def edit_record(
    database: Database,
    kind: str,
    *words: str,
    values: Mapping[str, Any],
    campaign: str | None = None,
    id: int | None = None,
) -> Receipt:
    """Set values of the one record that the words or the id pick out. None empties a value.

    For a survey, an item's code sets its count.
    """
    if not values:
        raise Refusal("Say what to set, as in count=25.")
    with changing(database, f"edit {kind}") as change:
        chosen, shown, row = _pick(change, kind, words, campaign, id)
        edit = _Edit(change, chosen, shown, row)
        for name, value in values.items():
            edit.set(name, None if value == "" else value)
        edit.apply()
        words_of_edit = edits_in_words(edit.before, edit.after)
        change.receipt.summary = f"{_about(chosen, shown)}: {words_of_edit}"
    return change.receipt


def _about(kind: Kind, shown: Row) -> str:
    words = [str(shown[word]) for word in kind.words if shown[word] and word != "site"]
    place = [
        f"{link} {shown[n]}" for link, n in (("at", "site"), ("in", "campaign")) if shown.get(n)
    ]
    return " ".join([schema.noun(kind.table), *words, *place])


def _pick(
    change: Change, kind: str, words: Sequence[str], campaign: str | None, record_id: int | None
) -> tuple[Kind, Row, Row]:
    chosen = listing.kind_named(kind)
    usage = " ".join(word.upper() for word in chosen.words)
    if not words and record_id is None:
        raise Refusal(f"Say which {kind}: give {usage}, or its --id from `mpstore list {kind}`.")
    ids = [] if record_id is None else [record_id]
    rows = listing.listed(change.connection, chosen, words, campaign, ids)
    if not rows:
        raise Refusal(
            f"No {kind} matches. Give {usage}; `mpstore list {kind}` shows what there is."
        )
    if len(rows) > 1:
        matches = some_of((f"--id {row['id']}: {_about(chosen, row)}" for row in rows), 10, "\n  ")
        raise Refusal(f"{len(rows):,} records match. Choose one:\n  {matches}")
    return (
        chosen,
        rows[0],
        lookup.by_id(change.connection, chosen.table, [rows[0]["id"]])[rows[0]["id"]],
    )


class _Edit:
    """Turns users' names and values into one row's columns."""

    def __init__(self, change: Change, kind: Kind, shown: Row, row: Row) -> None:
        self.change, self.kind, self.table, self.row = change, kind, kind.table, row
        self.writer = Writer(change, Policy())
        self.before, self.after = dict(shown), dict(shown)
        self.values: Row = {}
        self.counts: dict[str, int] = {}
        fixed = {
            schema.class_counts: {"site", "campaign", "quadrant"},
            schema.visits: {"site", "campaign"},
            schema.polymer_names: {"name"},
        }.get(self.table, set())
        self.editable = [name for name in shown if name not in _FIXED | fixed]

    def set(self, word: str, value: Any) -> None:
        name = word.strip().lower().replace("-", "_")
        name = _SHORT_NAMES.get(
            name, "present" if name == "found" and "present" in self.row else name
        )
        name = self.kind.label if name == "label" else name
        if name not in self.editable:
            if self.table is schema.surveys and name != "count":
                self.counts[word] = checked("count", 0 if value is None else value)
                return
            advice = suggestion(word, self.editable, f"It has: {', '.join(self.editable)}.")
            raise Refusal(f'This record has no "{word}" to set. {advice}')
        column = self.table.c.get("label" if name == self.kind.label else name)
        optional = name in ("survey", "quadrant", "campaign") or (
            column is not None and column.nullable
        )
        if value is None and not optional:
            raise Refusal(f"{name} cannot be empty.")
        if self.table is schema.visits:
            value = value if value is None else settings.checked(name, _number(name, value))
        else:
            value = checked(name, value, SURVEY_RULES if self.table is schema.surveys else RULES)
        self.after[name] = value
        if name == self.kind.label:
            if value is None and name != "survey":
                raise Refusal(f"{name} cannot be empty.")
            key = name_key if self.table is schema.class_counts else label_key
            self.values.update(label=value or "", key=key(value or ""))
        elif column is not None:
            self.values[name] = value

    def apply(self) -> None:
        self._relink()
        if "polymer" in self.values:
            self._recognise_polymer()
        if self.counts:
            self._recount()
        if self.writer.problems:
            raise BadRecords(self.writer.problems)
        merged = self.row | self.values
        if self.table is schema.tallies and merged["found"] > merged["surveys"]:
            raise Refusal(f"found {merged['found']} is more than its {merged['surveys']} surveys.")
        if self.table is schema.quadrants and merged["count"] is not None and not merged["area_m2"]:
            raise Refusal("A counted quadrant needs its area_m2.")
        if merged.get("particle") and merged["count"] != 1:
            raise Refusal("The count must be 1 for a particle with an id.")
        try:
            self.change.update(self.table, [(self.row, self.values)])
        except sa.exc.IntegrityError:
            raise Refusal(f"There is already a {_about(self.kind, self.after)}.") from None
        if self.table is schema.quadrants and "visit_id" in self.values:
            table = schema.identifications
            held = fetch(
                self.change.connection, table.select().filter_by(quadrant_id=self.row["id"])
            )
            self.change.update(table, [(row, {"visit_id": merged["visit_id"]}) for row in held])
        if self.table is schema.polymer_names:
            follow_mapping(self.change, self.row, merged["polymer"])

    def _relink(self) -> None:
        connection, after = self.change.connection, self.after
        moved = {
            n
            for n in ("site", "campaign", "quadrant", "target")
            if after.get(n) != self.before.get(n)
        }
        if "target" in moved:
            for link in target_links(self.writer, [(after["target"], None)]).values():
                self.values.update(group_id=link[0], item_id=link[1])
        if not moved:
            return
        site = lookup.site(connection, after["site"]) if "site" in after else {}
        campaign = lookup.campaign(connection, after["campaign"]) if after["campaign"] else {}
        if not campaign and (self.table is schema.blanks or "visit_id" in self.row):
            raise Refusal("campaign cannot be empty.")
        links = {
            "site_id": site.get("id"),
            "campaign_id": campaign.get("id"),
            "campaign_key": campaign.get("id", 0),
        }
        if "visit_id" in self.row:
            pair = after["site"], after["campaign"]
            visits = ensure_visits(self.writer, [pair], {pair[0]: site}, {pair[1]: campaign})
            links["visit_id"] = visits[pair]["id"]
            if "quadrant_id" in self.row:
                label = after["quadrant"]
                links["quadrant_id"] = label and lookup.quadrant(connection, *pair, label)["id"]
        self.values |= {name: value for name, value in links.items() if name in self.row}

    def _recognise_polymer(self) -> None:
        connection, wording = self.change.connection, self.values["polymer"]
        names = PolymerNames(connection)
        if self.table is schema.identifications:
            campaign = lookup.campaign(connection, self.after["campaign"])
            category = names.category(campaign["id"], wording)
        else:
            category = names.mappable(wording)
        if category is None:
            raise Refusal(f'"{wording}" is not a polymer name that mpstore knows.')
        self.values["polymer"] = self.after["polymer"] = category

    def _recount(self) -> None:
        change, row = self.change, self.row
        known = save_items(self.writer, [], self.counts)
        stated = {known[name]["code"]: count for name, count in self.counts.items()}
        parents = {items.PARENTS[code] for code in stated if code in items.PARENTS}
        save_items(self.writer, [], parents)
        vocabulary = Vocabulary(change.connection)
        images.add_parts(change.connection, self.table, [row])
        counts = {vocabulary.code(item): count for item, count in zip(*row["parts"], strict=True)}
        # Totals read the parent, so it moves with a sub-item unless it is stated too.
        for code, count in list(stated.items()):
            if (parent := items.PARENTS.get(code)) and all(
                known[n]["code"] != parent for n in known
            ):
                moved = stated.get(parent, counts.get(parent, 0)) + count - counts.get(code, 0)
                stated[parent] = max(0, moved)
        self.before |= {code: counts.get(code, 0) for code in stated}
        self.after |= stated
        looked_for = load_checklists(change.connection, [row["checklist_id"]])[row["checklist_id"]]
        added = {code for code in stated if not looked_for.covers(code)}
        widened = looked_for._replace(codes=looked_for.codes | added)
        self.values["checklist_id"] = ensure_checklists(change, [widened])[widened]
        self.values["parts"] = count_columns(counts | stated, vocabulary)


def _number(name: str, value: Any) -> float:
    try:
        return float(value)
    except ValueError:
        raise Refusal(f"{name} {value}: is not a number") from None

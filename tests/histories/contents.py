"""What a store does hold, read from its tables and put in the model's terms."""

from histories.sheets import ITEMS

from mpstore.database import schema
from mpstore.database.item_listing import item_listing
from mpstore.database.rows import insert_rows
from mpstore.database.targets import Vocabulary

_BUILT_IN = {
    "items": "change_id IS NULL",
    "item_groups": "change_id IS NULL",
    "group_members": "group_id IN (SELECT id FROM item_groups WHERE change_id IS NULL)",
}
_READ = (*(table.name for table in schema.RECORD_TABLES), "changes")
_PARTS = ("group_members", "checklist_items", "survey_counts")
# By the model's table: the store's, and its columns. "a=b" is the field a, in the column b.
_TABLES = {
    "site": ("sites", "site=name notes"),
    "alias": ("site_aliases", "alias=name"),
    "campaign": ("campaigns", "campaign=name"),
    "item": ("items", "item=code name category"),
    "group": ("item_groups", "group=name"),
    "quadrant": ("quadrants", "quadrant=label area_m2 count date depth_cm notes"),
    "blank": ("blanks", "blank=label count"),
    "identification": ("identifications", "polymer count particle shape colour size_mm"),
    "survey": ("surveys", "date survey=label length_m event notes"),
    "finding": ("findings", "date survey=label"),
    "tally": ("tallies", "until surveys found"),
}


def _own(table):
    return f"FROM {table} WHERE NOT ({_BUILT_IN.get(table, '1 = 0')})"


class Contents:
    """It is made on an empty store."""

    def __init__(self, store):
        self._database = store.database
        with self._database.reading() as connection:
            run = connection.exec_driver_sql
            self._codes = dict(run("SELECT id, code FROM items").all())
            self._groups = dict(run("SELECT id, name FROM item_groups").all())

    def empty(self):
        """Far quicker than making a database."""
        with self._database.writing() as connection:
            for table in reversed(schema.metadata.sorted_tables):
                connection.exec_driver_sql(f"DELETE {_own(table.name)}")
            for table, rows in item_listing(Vocabulary(connection)).items():
                insert_rows(connection, table, rows)

    def tables(self):
        """Every row that is not built in, with the store's memory of sheets and its history."""
        tables = {}
        with self._database.reading() as connection:
            cursor = connection.connection.cursor()
            for name in (*_READ, *_PARTS):
                cursor.execute(f"SELECT * {_own(name)} ORDER BY 1, 2")
                columns = [column[0] for column in cursor.description]
                tables[name] = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
            cursor.close()
        return tables

    def records(self, tables):
        """By the model's table and the store's id."""
        by_id = {name: {row["id"]: row for row in tables[name]} for name in _READ}
        codes = self._codes | {row["id"]: row["code"] for row in tables["items"]}
        records = {}
        for table, (name, columns) in _TABLES.items():
            pairs = [(word.split("=")[0], word.split("=")[-1]) for word in columns.split()]
            for row in (row for row in tables[name] if row.get("list") != "G"):
                record = {"table": table} | {field: row[column] for field, column in pairs}
                links = by_id["visits"].get(row.get("visit_id"), row)
                for field, column in (("site", "name"), ("campaign", "name")):
                    if links.get(f"{field}_id"):
                        record[field] = by_id[f"{field}s"][links[f"{field}_id"]][column]
                if row.get("quadrant_id"):
                    quadrant = by_id["quadrants"][row["quadrant_id"]]
                    assert quadrant["visit_id"] == row["visit_id"]
                    record["quadrant"] = quadrant["label"]
                if row.get("region_id"):
                    record["region"] = by_id["regions"][row["region_id"]]["path"]
                if row.get("latitude"):
                    record["position"] = f"{row['latitude']:g} {row['longitude']:g}"
                if "group_id" in row:
                    record["target"] = self._groups.get(row["group_id"]) or codes[row["item_id"]]
                if record.get("survey", "").isdigit():  # the store's own label
                    del record["survey"]
                if "present" in row:
                    record["found"] = "yes" if row["present"] else "no"
                if checklist := by_id["checklists"].get(row.get("checklist_id")):
                    listed = (
                        r for r in tables["checklist_items"] if r["checklist_id"] == checklist["id"]
                    )
                    record |= {codes[r["item_id"]]: 0 for r in listed}
                    record |= dict.fromkeys(ITEMS if checklist["whole_lists"] else (), 0)
                records[table, row["id"]] = {
                    field: f"{value:g}" if isinstance(value, float) else str(value)
                    for field, value in record.items()
                    if value not in (None, "", "NOT_ANALYSED")
                }
        for row in tables["class_counts"]:
            quadrant = records["quadrant", row["quadrant_id"]]
            quadrant[f"{row['kind']}:{row['label']}"] = str(row["count"])
        for row in tables["survey_counts"]:
            survey, code = records["survey", row["survey_id"]], codes[row["item_id"]]
            assert code in survey, f"{code} was found, but not looked for"
            survey[code] = str(row["count"])
        for row in tables["group_members"]:
            group = records["group", row["group_id"]]
            group["members"] = group.get("members", frozenset()) | {codes[row["item_id"]]}
        return records

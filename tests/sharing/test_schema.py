import re
from contextlib import closing
from importlib.resources import files

import pytest
import sqlalchemy as sa
from alembic.script import ScriptDirectory
from example_stores import sql

from mpstore.database import connection
from mpstore.database.columns import metadata
from mpstore.database.connection import Database


def reflected(database):
    """Everything that the database says of its tables, in no particular order."""
    found = {}
    with database.engine.connect() as opened:
        inspector = sa.inspect(opened)
        for table in set(inspector.get_table_names()) - {connection.VERSION_TABLE}:
            for kind in ("columns", "foreign_keys", "unique_constraints", "indexes"):
                found[table, kind] = sorted(map(repr, getattr(inspector, f"get_{kind}")(table)))
            checks = inspector.get_check_constraints(table)
            found[table, "checks"] = {check["name"]: check["sqltext"] for check in checks}
            found[table, "key"] = inspector.get_pk_constraint(table)
            found[table, "options"] = inspector.get_table_options(table) if database.path else {}
    return found


def test_the_migrations_build_what_the_models_declare(database, request, tmp_path):
    if database.path:
        (blank := tmp_path / "declared.db").touch()
    else:
        blank = request.getfixturevalue("bare_postgres")
    with closing(Database(blank)) as declared:
        metadata.create_all(declared.engine)
        expected = reflected(declared)
    assert reflected(database) == expected
    for table in metadata.tables.values():
        checks = [one for one in table.constraints if isinstance(one, sa.CheckConstraint)]
        assert len(expected[table.name, "checks"]) == len(checks)


def test_the_program_knows_its_newest_migration():
    scripts = ScriptDirectory(str(files("mpstore.migrations")))
    assert scripts.get_heads() == [connection.REVISION]
    # Formats are compared as text, to tell newer from older.
    revisions = [script.revision for script in scripts.walk_revisions()][::-1]
    assert revisions == [f"{number:04}" for number in range(1, len(revisions) + 1)]


BAD_WRITES = {
    "UPDATE quadrants SET count = -1": "ck_quadrants_count",
    "UPDATE quadrants SET area_m2 = 0": "ck_quadrants_area_m2",
    "UPDATE quadrants SET area_m2 = NULL, dry_mass_kg = NULL": "ck_quadrants_counted_has_measure",
    "UPDATE quadrants SET volume_l = 0": "ck_quadrants_volume_l",
    "UPDATE spikes SET added = 0": "ck_spikes_added",
    "UPDATE quadrants SET area_m2 = 'NaN'": "ck_quadrants_area_m2",
    "UPDATE quadrants SET fraction_counted = 1.5": "ck_quadrants_fraction_counted",
    "UPDATE quadrants SET key = 'q1'": "unique",
    "UPDATE quadrants SET visit_id = 999 WHERE id = 1": "foreign key",
    "UPDATE sites SET latitude = 91, longitude = 0": "ck_sites_latitude",
    "UPDATE sites SET longitude = NULL": "ck_sites_whole_position",
    "UPDATE sites SET name = NULL": "not.null",
    "UPDATE sites SET key = 'same'": "unique",
    "UPDATE campaigns SET model = 'other'": "ck_campaigns_model",
    "UPDATE campaigns SET budget = 5": "ck_campaigns_one_budget",
    "UPDATE identifications SET score = 80": "ck_identifications_score",
    "UPDATE surveys SET length_m = 0": "ck_surveys_length_m",
    "UPDATE surveys SET key = ''": "unique",
    "UPDATE survey_counts SET count = -3": "ck_survey_counts_count",
    "UPDATE tallies SET found = surveys + 1": "ck_tallies_found_within_surveys",
    "UPDATE findings SET group_id = NULL, item_id = NULL": "ck_findings_one_target",
    "INSERT INTO survey_counts SELECT * FROM survey_counts": "unique",
    "DELETE FROM sites": "foreign key",
    "DELETE FROM items": "foreign key",
}


@pytest.mark.filled
def test_the_database_itself_refuses_bad_rows(location, database):
    # PostgreSQL rounds what is put in an integer column.
    sqlite_only = {"UPDATE blanks SET count = 2.5": "ck_blanks_count"} if database.path else {}
    for statement, constraint in (BAD_WRITES | sqlite_only).items():
        with pytest.raises(sa.exc.IntegrityError) as error:
            sql(location, statement)
        assert re.search(constraint, str(error.value.orig), re.I), statement

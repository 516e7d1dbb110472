from pathlib import Path

import pytest
import sqlalchemy as sa
from commands import Commands
from example_stores import as_role, everything, fill, sql

from mpstore import Store
from mpstore.database.views import VIEWS


def test_a_current_store_is_left_alone(mpstore, tmp_path):
    mpstore("summary")
    files = set(tmp_path.iterdir())
    assert "up to date" in mpstore("upgrade")
    assert set(tmp_path.iterdir()) == files


def test_a_mismatch_says_which_side_to_upgrade(mpstore, location, next_release):
    next_release()
    for line in ("summary", "site add North"):
        assert "upgrade the store with `mpstore upgrade`" in mpstore.refused(line)
    sql(location, "UPDATE alembic_version SET version_num = '0004'")
    for line in ("summary", "site add North", "upgrade"):
        assert "upgrade the mpstore program" in mpstore.refused(line)


@pytest.mark.filled
def test_a_rebuild_keeps_every_row_view_and_constraint(mpstore, location, next_release):
    before = everything(location)
    sql(location, "UPDATE litter_posteriors SET per_100m = 1", "DELETE FROM visit_progress")
    next_release()
    assert "from format 0002 to 0003" in mpstore("upgrade")
    after = everything(location)
    assert {name for name in before if before[name] != after[name]} == {
        "surveys",
        "alembic_version",
    }
    surveys = [row.replace(", 'weather': None", "") for row in after["surveys"][1]]
    assert surveys == before["surveys"][1]
    with pytest.raises(sa.exc.IntegrityError, match="ck_surveys_length_m"):
        sql(location, "UPDATE surveys SET length_m = 0")
    mpstore("log survey North G27=1 --date 2024-01-01")
    mpstore("check")


@pytest.mark.filled
def test_posteriors_follow_records_that_a_migration_changes(mpstore, location, next_release):
    next_release("UPDATE quadrants SET count = count * 2")
    Store.upgrade(location)
    assert [row["particles"] for row in mpstore.json("abundance North")] == [60]
    mpstore("check")


@pytest.mark.filled
def test_a_failed_migration_changes_nothing(mpstore, location, next_release):
    before = everything(location)
    next_release("UPDATE quadrants SET count = -1")
    assert "ck_quadrants_count" in mpstore.refused("upgrade")
    assert everything(location) == before


@pytest.mark.filled
def test_a_migration_that_orphans_rows_changes_nothing(mpstore, location, next_release):
    before = everything(location)
    next_release("DELETE FROM sites")
    mpstore.refused("upgrade")
    assert everything(location) == before


def test_a_sqlite_store_is_backed_up_first_under_a_free_name(new_sqlite, next_release):
    path = Path(new_sqlite(fill))
    before = everything(path)
    (taken := path.with_stem(f"{path.stem}-format-0002")).write_text("mine")
    next_release()
    done = Store.upgrade(path)
    assert everything(done.backup) == before
    assert taken.read_text() == "mine"


def test_users_own_sqlite_views_and_triggers_are_kept(new_sqlite, next_release):
    path = new_sqlite(fill)
    sql(
        path,
        'CREATE VIEW "my sites" AS SELECT site FROM site_summary',
        "CREATE TABLE seen (name)",
        "CREATE TRIGGER note AFTER INSERT ON sites BEGIN INSERT INTO seen VALUES (NEW.name); END",
    )
    next_release()
    Commands(path)("upgrade")
    Commands(path)("site add East")
    assert len(sql(path, 'SELECT * FROM "my sites"')) == 4
    assert sql(path, "SELECT * FROM seen") == [("East",)]


def test_a_sqlite_view_that_would_break_stops_the_upgrade(new_sqlite, next_release):
    path = new_sqlite(fill)
    sql(path, "CREATE VIEW mine AS SELECT notes FROM quadrants")
    before = everything(path)
    next_release("ALTER TABLE quadrants RENAME COLUMN notes TO remarks")
    assert "your own mine would stop working" in Commands(path).refused("upgrade")
    assert everything(path) == before


def test_a_postgres_view_built_on_ours_stops_the_upgrade(new_postgres, next_release):
    url = new_postgres(fill)
    sql(url, "CREATE VIEW mine AS SELECT site FROM site_summary")
    before = everything(url)
    next_release()
    assert "mine depends on view site_summary" in Commands(url).refused("upgrade")
    assert everything(url) == before


def test_grants_and_ownership_survive(new_role, bare_postgres, next_release, monkeypatch):
    lab, dashboard, partner = new_role(), new_role('Odd "one" 100%s :x'), new_role()
    sql(bare_postgres, f"GRANT CREATE ON SCHEMA public TO {lab}")
    owners = Commands(as_role(bare_postgres, lab))
    owners("init")
    owners("grant", dashboard)
    sql(bare_postgres, f"GRANT SELECT (site) ON site_litter TO {partner}")
    next_release()
    monkeypatch.setitem(VIEWS, "later_view", VIEWS["site_litter"])
    Commands(bare_postgres)("upgrade")  # as the administrator

    owners("site add North")
    for view in VIEWS:
        sql(as_role(bare_postgres, dashboard), f"SELECT * FROM {view}")
    assert sql(
        bare_postgres, "SELECT DISTINCT viewowner FROM pg_views WHERE schemaname = 'public'"
    ) == [(lab,)]
    assert sql(as_role(bare_postgres, partner), "SELECT site FROM site_litter") == []
    for query in ("SELECT latitude FROM site_litter", "SELECT site FROM later_view"):
        with pytest.raises(sa.exc.ProgrammingError, match="permission denied"):
            sql(as_role(bare_postgres, partner), query)

import os
import socket
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from urllib.parse import quote

import pytest
import snapshots
import sqlalchemy as sa
from commands import Commands
from example_stores import as_role, everything, fill, fill_with_real_data, sql
from hypothesis import given
from hypothesis import strategies as st

from mpstore import Refusal, Store
from mpstore.database.address import server_address
from mpstore.database.views import VIEWS

PASSWORD = "hun@ter/2#:?s3cr3t"


@pytest.fixture
def driver():
    pytest.importorskip("psycopg")


def closed_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def one_sentence(message):
    assert message.count("\n") == 1, message
    return message


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1))
def test_an_encoded_password_reaches_the_driver_and_not_the_name(driver, password):
    encoded = quote(password, safe="")
    for url in (f"postgres://lab:{encoded}@host/db", f"postgres://lab@host/db?password={encoded}"):
        name, settings = server_address(url)
        assert (name, settings["password"]) == ("postgresql://lab@host/db", password)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://lab:hunter@{place}/db",
        "postgres://lab:hun@ter@{place}/db",
        "POSTGRESQL+psycopg2://lab:hun/ter#hunter@{place}/db",
        "postgresql://lab:hunter?hunter=hunter@{place}/db",
        "postgresql://lab:hunter%zz hunter%ff@{place}/db",
        "postgresql://lab@{place}/db?password=hun@ter",
        "postgresql://lab@{place}/db?sslmode=disable&password=hunter&hunter",
        "postgresql://lab@{place}/db?password=%hunter",
        "postgresql://lab@{place}/db?sslpassword=hunter",
        "postgresql://lab@{place}/db&password=hunter",
        "postgresql://lab:hunter/db",
        "postgresql://lab:hunter@[{place}/db",
        "postgresql:/lab:hunter@{place}/db",
        "postgresql//lab:hunter@{place}/db",
        "postgersql://lab:hunter@{place}/db",
        "lab:hunter@{place}/db",
        "host=127.0.0.1 password=hunter",
    ],
)
def test_no_refusal_shows_a_password(driver, url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = url.format(place=f"127.0.0.1:{closed_port()}")
    with pytest.raises(Refusal) as refusal:
        Store(url)
    shown = [one_sentence(Commands(url).refused(line)) for line in ("init", "summary")]
    for text in (*shown, "".join(traceback.format_exception(refusal.value))):
        assert "hun" not in text
        assert "ter@" not in text
    assert not list(tmp_path.iterdir())


def test_a_misplaced_url_is_not_repeated(tmp_path):
    url = f"postgresql://lab:hunter@127.0.0.1:{closed_port()}/db"
    for line in ("", "init", "summary"):
        message = Commands(tmp_path / "store.db").refused(line, url)
        assert "--db URL" in message
        assert "hunter" not in message


def test_an_unreachable_server(driver):
    message = Commands(f"postgresql://lab@127.0.0.1:{closed_port()}/db").refused("summary")
    assert "cannot be reached" in one_sentence(message)


def test_a_server_that_never_answers(driver):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://lab@127.0.0.1:{silent.getsockname()[1]}/db"
        assert server_address(url)[1]["connect_timeout"] == "5"
        assert "cannot be reached" in Commands(f"{url}?connect_timeout=2").refused("summary")


def test_without_the_driver_it_says_what_to_install():
    script = "import sys; sys.modules['psycopg'] = None; from mpstore.cli.main import main; main()"
    line = ["--db", f"postgres://lab@127.0.0.1:{closed_port()}/db", "summary"]
    done = subprocess.run([sys.executable, "-c", script, *line], capture_output=True, text=True)
    assert done.returncode
    assert 'pip install "psycopg[binary]"' in one_sentence(done.stderr)


@pytest.fixture
def guarded_server(server):
    """The host and port of a cluster of this test's own, which asks for a password."""
    ((folder,),) = sql(
        server.url.render_as_string(False), "SELECT setting FROM pg_config WHERE name = 'BINDIR'"
    )
    if not (Path(folder) / "initdb").exists():
        pytest.skip("PostgreSQL's programs are not on this machine")
    user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
    with tempfile.TemporaryDirectory() as home:

        def run(program, *words):
            command = [f"{folder}/{program}", "-D", "data", *words]
            subprocess.run(command, user=user, cwd=home, check=True, stdout=subprocess.DEVNULL)

        os.chmod(home, 0o777)
        Path(home, "password").write_text(PASSWORD)
        run("initdb", "-U", "lab", "-A", "scram-sha-256", "--pwfile=password", "-N", "-E", "UTF8")
        port = closed_port()
        run("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -F", "start")
        yield f"127.0.0.1:{port}"
        run("pg_ctl", "-m", "immediate", "stop")


def test_passwords_are_used_and_never_kept_or_shown(guarded_server, tmp_path):
    def at(login):
        return f"postgresql://{login}@{guarded_server}/postgres"

    wrong = one_sentence(Commands(at("lab:s3cr3t")).refused("summary"))
    assert "refused the role or the password" in wrong
    assert "wants a password" in one_sentence(Commands(at("lab")).refused("summary"))
    url = at(f"lab:{PASSWORD}")
    mpstore = Commands(url)
    shown = [wrong, mpstore("init"), mpstore.refused("init"), mpstore("upgrade")]
    shown.append(repr(everything(fill(url))))
    shown += [mpstore("history"), mpstore("export", tmp_path / "out")]
    shown.append(mpstore("report --site Lone -o", tmp_path / "report.html"))
    shown += [file.read_text() for file in tmp_path.rglob("*.*")]
    with Store(f"{at('lab')}?password={quote(PASSWORD, safe='')}") as store:
        shown += [repr(store), repr(vars(store.database))]
    assert not [text for text in shown if "s3cr3t" in text]


def test_a_missing_database_role_or_store(bare_postgres):
    for url, words in (
        (f"{bare_postgres}_not", "has no database"),
        (as_role(bare_postgres, "mpstore_no_such_role"), "no such role"),
        (bare_postgres, "Make one with `mpstore init`"),
    ):
        assert words in Commands(url).refused("summary")


def test_init_shares_a_database_with_other_tables(bare_postgres):
    mpstore = Commands(bare_postgres.replace("postgresql://", "postgres://"))
    sql(bare_postgres, "CREATE TABLE birds AS SELECT 1 AS n", "CREATE TABLE sites AS SELECT 2 AS n")
    before = everything(bare_postgres)
    assert "(sites)" in mpstore.refused("init")
    assert everything(bare_postgres) == before

    sql(bare_postgres, "CREATE SCHEMA beaches")
    apart = Commands(f"{bare_postgres}?options=-csearch_path%3Dbeaches")
    apart("init")
    apart("site add North")
    assert everything(bare_postgres) == before

    sql(bare_postgres, "DROP TABLE sites")
    mpstore("init")
    assert "already exists" in mpstore.refused("init")
    assert mpstore.json("summary") == []
    assert sql(bare_postgres, "SELECT n FROM birds") == [(1,)]


def test_a_granted_role_reads_the_views_and_nothing_else(new_role, new_postgres):
    role, url = new_role(), new_postgres(fill)
    database = sa.make_url(url).database
    sql(
        url,
        f"REVOKE ALL ON DATABASE {database} FROM PUBLIC",
        "REVOKE ALL ON SCHEMA public FROM PUBLIC",
    )
    theirs = as_role(url, role)
    assert "lacks the right to connect" in one_sentence(Commands(theirs).refused("summary"))
    Commands(url)("grant", role)
    for view in VIEWS:
        assert sql(theirs, f"SELECT * FROM {view}")
    held = (
        "SELECT table_name, privilege_type FROM information_schema.table_privileges"
        f" WHERE grantee = '{role}'"
    )
    assert set(sql(url, held)) == {(view, "SELECT") for view in VIEWS}
    for line in ("site add East", "history", f"grant {role}"):
        assert "lacks the rights" in one_sentence(Commands(theirs).refused(line))
    Commands(url)("grant --revoke", role)
    assert sql(url, held) == []


def test_an_owner_who_cannot_open_the_schema_is_told(new_role, bare_postgres):
    lab, dashboard = new_role(), new_role()
    sql(
        bare_postgres,
        "REVOKE ALL ON SCHEMA public FROM PUBLIC",
        f"GRANT USAGE ON SCHEMA public TO {lab}",
    )
    owners = Commands(as_role(bare_postgres, lab))
    assert "lacks the rights" in one_sentence(owners.refused("init"))
    sql(bare_postgres, f"GRANT CREATE ON SCHEMA public TO {lab}")
    owners("init")
    assert "first needs USAGE on the schema public" in owners.refused("grant", dashboard)


def test_grant_and_backup_say_where_they_do_not_apply(new_postgres, new_sqlite, tmp_path):
    mpstore = Commands(new_postgres())
    for role in ("mpstore_no_such_role", "public"):
        assert "has no role" in mpstore.refused("grant", role)
    assert "has no roles" in Commands(new_sqlite()).refused("grant dashboard")
    message = mpstore.refused("backup", tmp_path / "copy.db")
    assert "`mpstore export DIR`" in message
    assert "pg_dump" in message


def test_the_real_data_gives_the_same_views_on_both_databases(shared, real_sqlite, new_postgres):
    found = []
    for location in (real_sqlite, fill_with_real_data(new_postgres(), shared)):
        with Store(location) as store:
            found.append(snapshots.views(store.database))
    assert all(found[0].values())
    # SQLite gives dates as text, and truth as 1 or 0.
    for rows in found[1].values():
        for row in rows:
            row.update({k: int(v) for k, v in row.items() if isinstance(v, bool)})
            row.update({k: v.isoformat() for k, v in row.items() if hasattr(v, "isoformat")})
    snapshots.assert_same(*found)

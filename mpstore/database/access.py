"""Who may read the views of a PostgreSQL store."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from mpstore.database.connection import VERSION_TABLE, Database
from mpstore.database.views import VIEWS
from mpstore.errors import Refusal

_HOME = f"""
    SELECT current_database() AS database, nspname AS schema, pg_get_userbyid(relowner) AS owner
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE pg_class.oid = '{VERSION_TABLE}'::regclass
"""
# Each grant on a view, or on one of its columns. Grantee 0 is PUBLIC.
_GRANTS = """
    SELECT relname AS view, attname AS part, privilege_type AS privilege, is_grantable,
        CASE grantee WHEN 0 THEN NULL ELSE pg_get_userbyid(grantee) END AS role
    FROM pg_class, LATERAL (
        SELECT NULL::name AS attname, relacl AS acl
        UNION ALL SELECT attname, attacl FROM pg_attribute WHERE attrelid = pg_class.oid
    ) AS lists, aclexplode(acl)
    WHERE pg_class.oid IN (SELECT to_regclass(name) FROM unnest(CAST(:views AS text[])) AS name)
        AND grantee <> relowner
"""


def grant(database: Database, role: str, *, revoke: bool = False) -> None:
    """Let an existing PostgreSQL role read the views and nothing else, or take that back."""
    if database.path:
        raise Refusal(
            "A SQLite store has no roles: whoever can read the file can read the views. Give the"
            " dashboard the file, or a snapshot from `mpstore backup`."
        )
    with database.writing() as connection:
        run, quoted = connection.exec_driver_sql, _quoted(connection, role)
        if role not in connection.scalars(sa.text("SELECT rolname FROM pg_roles")).all():
            raise Refusal(
                f'The server has no role "{role}". Its administrator can make one with'
                " `createuser --pwprompt ROLE`."
            )
        home = act_as_owner(connection)
        if role == home.owner:
            raise Refusal(f'"{role}" owns the store. Give the dashboard a role of its own.')
        if revoke:
            run(f"REVOKE SELECT ON {', '.join(VIEWS)} FROM {quoted}")
            return
        run(f"GRANT SELECT ON {', '.join(VIEWS)} TO {quoted}")
        run("RESET ROLE")
        for privilege, kind in (("CONNECT", "database"), ("USAGE", "schema")):
            name = getattr(home, kind)
            allowed = sa.select(getattr(sa.func, f"has_{kind}_privilege")(role, name, privilege))
            if not connection.scalar(allowed):
                run(f"GRANT {privilege} ON {kind} {_quoted(connection, name)} TO {quoted}")
            # To one who may not grant it, PostgreSQL gives only a warning.
            if not connection.scalar(allowed):
                raise Refusal(
                    f'"{role}" first needs {privilege} on the {kind} {name}, which only the'
                    f" {kind}'s owner can grant."
                )


def act_as_owner(connection: sa.Connection) -> sa.Row[str, str, str]:
    """So that what a member or an administrator makes belongs to the store's owner, in its schema.

    It lasts for the transaction. Returns the store's database, schema and owner.
    """
    home = connection.exec_driver_sql(_HOME).one()
    connection.exec_driver_sql(f"SET LOCAL ROLE {_quoted(connection, home.owner)}")
    connection.exec_driver_sql(f"SET LOCAL search_path = {_quoted(connection, home.schema)}")
    return home


@contextmanager
def keeping_grants(connection: sa.Connection) -> Iterator[None]:
    """For a block that recreates the views. A role that read them all also gets any new one."""
    before = _columns(connection)
    grants = connection.execute(sa.text(_GRANTS), {"views": list(VIEWS)}).all()
    yield
    after = _columns(connection)
    read: dict[str | None, set[str]] = {}
    for view, part, privilege, is_grantable, role in grants:
        if part is None or part in after[view]:
            columns = f"({_quoted(connection, part)})" if part else ""
            connection.exec_driver_sql(
                f"GRANT {privilege} {columns} ON {view} TO {_quoted(connection, role)}"
                + " WITH GRANT OPTION" * is_grantable
            )
        if part is None and privilege == "SELECT":
            read.setdefault(role, set()).add(view)
    for role, views in read.items():
        if views == before.keys():
            everything = ", ".join(after)
            connection.exec_driver_sql(
                f"GRANT SELECT ON {everything} TO {_quoted(connection, role)}"
            )


def _columns(connection: sa.Connection) -> dict[str, set[str]]:
    """Those of each of our views that exists."""
    found = sa.inspect(connection).get_multi_columns(
        filter_names=list(VIEWS), kind=sa.engine.ObjectKind.VIEW
    )
    return {view: {column["name"] for column in columns} for (_, view), columns in found.items()}


def _quoted(connection: sa.Connection, name: str | None) -> str:
    """No name stands for every role."""
    preparer = connection.dialect.identifier_preparer
    return "PUBLIC" if name is None else preparer.quote_identifier(name)

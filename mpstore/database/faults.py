"""What a database's error means for the user, in one sentence."""

import os
import re
import sqlite3
from pathlib import Path
from typing import Any

from mpstore.database.sidecars import Sidecars

_BUSY = "The store {name} is locked by another program: let that finish or close it, and try again."
_FULL = "The disk is full, so nothing was changed in {name}: make room, and try again."

_SQLITE = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: (
        "The store {name} or its folder is read-only: make both writable, or work on a copy."
    ),
    sqlite3.SQLITE_CANTOPEN: (
        "The store {name} cannot be opened: check that you may read and write it and its folder."
    ),
    sqlite3.SQLITE_IOERR: (
        "The disk failed to read or write, so nothing was changed in {name}: check that it is"
        " connected, and neither full nor over your quota."
    ),
    sqlite3.SQLITE_NOTADB: (
        "{name} is not an mpstore store: name the store with --db, and read data files into it"
        " with `mpstore import`."
    ),
    sqlite3.SQLITE_CORRUPT: "The store {name} is damaged: go back to a backup.",
}

# By SQLSTATE.
_POSTGRES = {
    "55P03": _BUSY,
    "53100": _FULL,
    "42501": (
        "Your role lacks the rights for that in {name} ({detail}): connect as the store's owner,"
        " or ask to be made a member of its role."
    ),
    "25006": "The store {name} is read-only for this connection: use a role and server that write.",
    "3F000": (
        "Your role has no schema to make tables in at {name}: create the one that its search_path"
        " names."
    ),
}
# A failed connection has no SQLSTATE, only libpq's words.
_CONNECTING = {
    "(password|SASL) authentication failed": (
        "The server refused the role or the password for {name}."
    ),
    "no password supplied": (
        "The server wants a password for {name}: put it in ~/.pgpass, PGPASSWORD or the URL."
    ),
    'database ".*" does not exist': (
        "The server has no database for {name}: check the name, or make it with `createdb`."
    ),
    'role ".*" does not exist': "The server has no such role as that in {name}: check the name.",
    "no such database": (
        "PgBouncer has no database for {name}: check the name, or have it added to pgbouncer.ini."
    ),
    "unsupported startup parameter": (
        "PgBouncer does not pass on `options` to {name}: take them out of the URL and PGOPTIONS,"
        " and have them set for your role, as in `ALTER ROLE ana SET search_path = SCHEMA`."
    ),
    "permission denied for database": (
        "Your role lacks the right to connect to {name}: ask the database's owner for it."
    ),
    "Connection refused|timeout expired|resolve host|translate host|Is the server running": (
        "The server of {name} cannot be reached: check the host and port, and that it is running."
    ),
}


def sqlite_fault(error: Any, name: str, path: Path) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_CANTOPEN and os.path.isdir(path):
        return f"{name} is a folder, not a store: give --db the store's file."
    if code == sqlite3.SQLITE_CANTOPEN and _is_absent(path):
        return f"There is no store at {name}. Make one with `mpstore init`."
    no_access = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
    if no_access and _only_sidecars_are_read_only(files := Sidecars(path)):
        return (
            f"The store {name} is read-only, as you may not write {files.unwritable()[0]}: close"
            " any program that has the store open and try again, or have that file made writable."
        )
    return _SQLITE.get(code, "The store {name} refused: {detail}.").format(name=name, detail=error)


def postgres_fault(error: Any, name: str, *, connected: bool) -> str:
    detail = error.diag.message_primary or str(error).partition("\n")[0].rpartition("FATAL:")[2]
    if not connected:
        known = (words for sign, words in _CONNECTING.items() if re.search(sign, str(error)))
        sentence = next(known, "Connecting to {name} failed: {detail}.")
    elif error.sqlstate is None or error.sqlstate.startswith(("08", "57P")):
        sentence = (
            "The connection to {name} broke ({detail}): `mpstore history` shows whether your last"
            " change was stored."
        )
    else:
        sentence = _POSTGRES.get(error.sqlstate, "The store {name} refused: {detail}.")
    return sentence.format(name=name, detail=detail.strip())


def _only_sidecars_are_read_only(files: Sidecars) -> bool:
    return os.access(files.store, os.W_OK) and bool(files.unwritable())


def _is_absent(path: Path) -> bool:
    try:
        return not path.exists()
    except OSError:  # in a folder that the user may not look into
        return False

"""Where a store is. No message from here repeats a password, or text that may hold one."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

lazy import psycopg

from mpstore.errors import Refusal

_URL = re.compile(r"\s*postgres(?:ql)?(?:\+\w+)?://(.*)", re.I | re.S)
# Another database's URL, a mistyped one, or libpq's "host=... password=...".
_NO_FILE = re.compile(r".*://|\s*postgres(ql)?:|(?![/\\.~]|\w:[/\\]).*:.*@|.*password\s*=", re.I)
_QUERY = re.compile(r"(?=\?\w+=)")
_CONNECT_SECONDS = "5"
_UNREADABLE = (
    "The store's address cannot be read. Give a file's path, or a URL such as"
    " postgresql://ROLE:PASSWORD@HOST:5432/DATABASE, with any ? & = or % in the password"
    " written as %3F %26 %3D or %25."
)


def is_server(text: str) -> bool:
    return bool(_URL.match(text))


def file_address(text: str) -> tuple[str, Path]:
    """A SQLite store's name for messages, and its path."""
    name = text.removeprefix("sqlite:///")
    if _NO_FILE.match(name):
        raise Refusal(_UNREADABLE)
    return name, Path(os.path.expanduser(name)).absolute()


def server_address(text: str) -> tuple[str, dict[str, str]]:
    """A PostgreSQL store's URL without its password, and libpq's settings for reaching it."""
    try:
        conninfo_to_dict = psycopg.conninfo.conninfo_to_dict
    except ImportError:
        raise Refusal(
            "A PostgreSQL store needs the psycopg driver: run"
            ' `pip install "psycopg[binary]"`, or install mpstore with its [postgres] extra.'
        ) from None

    head, *query = _QUERY.split(text.strip().partition("://")[2], maxsplit=1)
    # Split at the last @. libpq splits at the first, and takes the rest of a password for the host.
    login, _, place = head.rpartition("@")
    role, _, password = login.partition(":")
    try:
        stated = conninfo_to_dict(f"postgresql://{'@' if query else ''}{place}{''.join(query)}")
    except psycopg.Error, UnicodeError:
        stated = None
    # Raised out here, so that no traceback holds libpq's message, which quotes the URL.
    if stated is None or not re.fullmatch(r"[\d,]*", str(stated.get("port", ""))):
        raise Refusal(_UNREADABLE)
    if "password=" in f"{role}{place}".lower():  # after a mistyped ?
        raise Refusal(_UNREADABLE)
    settings = {
        "user": unquote(role),
        "password": unquote(password),
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_SECONDS),
        "fallback_application_name": "mpstore",
        **{key: str(value) for key, value in stated.items()},
        "client_encoding": "utf8",
    }
    name = f"postgresql://{role}{'@' if role else ''}{place}"
    return name, {key: value for key, value in settings.items() if value}

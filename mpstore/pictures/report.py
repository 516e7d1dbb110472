"""`report`: one page to send."""

from pathlib import Path

from mpstore.database.connection import Database
from mpstore.files import write_whole
from mpstore.pictures.facts import gather
from mpstore.pictures.files import Output, checked_output
lazy from mpstore.pictures.page import page


def report(
    database: Database,
    /,
    output: Output,
    *,
    site: str | None = None,
    campaign: str | None = None,
    region: str | None = None,
) -> Path:
    """Write one self-contained HTML page on the store, or on a site, a campaign or a region."""
    path = checked_output(output, (".html", ".htm"), database)
    with database.reading() as connection:
        facts = gather(connection, site, campaign, region)
    write_whole(path, page(facts).encode())
    return path

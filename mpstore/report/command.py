"""`report`: one page to send."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path

from mpstore.database.connection import Database
from mpstore.files import write_whole
from mpstore.pictures.files import Output, checked_output
from mpstore.records.names import several
lazy from mpstore.report.page import page
lazy from mpstore.report.subject import Subject


def report(
    database: Database,
    /,
    output: Output,
    *,
    site: str | None = None,
    campaign: str | None = None,
    region: str | None = None,
    since: dt.date | str | None = None,
    until: dt.date | str | None = None,
    target: str | Sequence[str] = (),
) -> Path:
    """Write one self-contained HTML page on the store, or on a site, a campaign or a region.

    Without `since`, it covers six years, up to `until` or the latest record. Each litter `target`
    adds its trend, and the chance of finding it.
    """
    path = checked_output(output, (".html", ".htm"), database)
    with database.reading() as connection:
        asked = {"site": site, "campaign": campaign, "region": region}
        html = page(Subject(connection, asked, since, until, several(target)))
    write_whole(path, html.encode())
    return path

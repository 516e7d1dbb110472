"""Makes the demo's store from the seed data."""

from collections.abc import Sequence
from importlib.resources import as_file, files

from mpstore.database import migrate
from mpstore.database.connection import Database
from mpstore.writing import campaigns, enrolment, sites
from mpstore.writing.importing import import_records

CAMPAIGN = "made-up"
FINISHED_SITE = "T. Tomasa (made up)"
UNFINISHED_SITE = "Playa Mitad (made up)"
_MADE_UP = "Made up for the demo: nobody collected these records."


def create_demo(database: Database) -> None:
    migrate.create(database)
    _load(database, "sites", "lake-geneva-sites.csv", "made-up-sites.csv")
    _load(database, "tallies", "lake-geneva-tallies.csv")
    campaigns.add_campaign(database, CAMPAIGN, expect=200, budget_quadrants=12, notes=_MADE_UP)
    # The published totals come from three visits, so this site has about three budgets.
    enrolment.enrol(database, CAMPAIGN, [FINISHED_SITE], budget_quadrants=33)
    for kind in ("quadrants", "polymers", "blanks"):
        _load(database, kind, f"made-up-{kind}.csv")
    _load(database, "surveys", "made-up-surveys.csv", items=["G"])
    for site in (FINISHED_SITE, UNFINISHED_SITE, "Playa Este (made up)"):
        sites.edit_site(database, site, notes=_MADE_UP)


def _load(database: Database, kind: str, *names: str, items: Sequence[str] = ()) -> None:
    for name in names:
        with as_file(files("mpstore.seed_data") / name) as path:
            import_records(database, kind, path, items=items)

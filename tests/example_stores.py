"""Stores to test with, and plain SQL on them as another program would run it."""

from contextlib import closing

import pandas as pd
import sqlalchemy as sa

from mpstore import Store
from mpstore.database.connection import Database


def sql(location, *statements):
    """Runs the statements in one transaction, and returns the last one's rows."""
    with closing(Database(location)) as database, database.engine.begin() as connection:
        if database.path:
            connection.exec_driver_sql("PRAGMA foreign_keys = 1")
        for statement in statements:
            result = connection.exec_driver_sql(statement)
        return [tuple(row) for row in result] if result.returns_rows else None


def as_role(url, role):
    return sa.make_url(url).set(username=role).render_as_string(hide_password=False)


def everything(location, only=None):
    """Every table and view of a store of any format, with its columns, but not the clock.

    `only` names the tables wanted, each with its columns.
    """
    with closing(Database(location)) as database, database.transaction(write=True) as connection:
        inspector, state = sa.inspect(connection), {}
        for name in only or (*inspector.get_table_names(), *inspector.get_view_names()):
            columns = ", ".join(f'"{column}"' for column in only[name]) if only else "*"
            result = connection.exec_driver_sql(f"SELECT {columns} FROM {name}")
            rows = ({k: v for k, v in row.items() if k != "made_at"} for row in result.mappings())
            state[name] = (list(result.keys()), sorted(map(repr, rows)))
        return state


def fill(location):
    """Made-up records of every kind."""
    with Store(location) as store:
        store.add_site("North", region="Coast/Bay", latitude=23.2, longitude=-106.4, aliases=["N1"])
        store.add_site("South", region="Coast", latitude=-23.5, longitude=106.25, notes="Dunes")
        store.add_site("Lone", tags={"sea": "Pacific"})
        store.add_campaign("spring", expect=200, budget_quadrants=12)
        store.add_campaign("autumn", model="poisson", categories={"PE": 2, "PP": 1, "NPP": 0.5})
        store.enrol("spring", ["South"], expect=50, budget_quadrants=8)
        for label, count in (("Q1", 23), ("Q2", 7)):
            store.log_quadrant("North", label, campaign="spring", date="2024-03-14", dry_mass_kg=2)
            store.log_count("North", label, count, campaign="spring", shapes={"fibre": 5})
        store.log_quadrant("North", "Q3", campaign="spring", date="2024-03-15")
        store.log_quadrant("South", "Q1", campaign="autumn", count=40, fraction_counted=1 / 3)
        store.log_polymers("North", {"polyethylene": 9, "PP": 4}, campaign="spring")
        store.log_polymers("South", {"PE": 1}, campaign="autumn", quadrant="Q1", particle="p1")
        store.log_blank("B1", 2, campaign="spring")
        store.log_spike("S1", campaign="spring", added=50, recovered=44)
        store.add_group("caps", ["G21", "G22"])
        for year, butts in ((2021, 30), (2022, 21), (2023, 8)):
            store.log_survey("North", {"G27": butts, "G96": 1}, date=f"{year}-05-01", length_m=50)
            store.log_survey("South", {"G21": year % 7}, date=f"{year}-06-01", length_m=100)
        store.log_survey("North", {"G27": 2}, date="2023-05-01", survey="b", items=["G27", "G30"])
        store.log_survey("Lone", {"G27": 0}, date="2023-01-01", campaign="autumn", event="clean-up")
        store.log_finding("Lone", "fhp", True, date="2020-01-01")
        store.log_finding("Lone", "G27", False, date="2020-01-01")
        import_rows(
            store, "tallies", site="South", target="fhp", surveys=9, found=4, until="2019-12-31"
        )
        import_rows(store, "items", item=["G96", "Nurdles"], name=["Towels", "Pellets"])
        import_rows(
            store,
            "polymers",
            {"polymer_names": {"polopropylene": "PP"}, "add": True},
            site="North",
            campaign="spring",
            quadrant="Q1",
            polymer=["polopropylene", "PS"],
            batch=["", "run 2"],
        )
        store.close_campaign("autumn")
    return location


def import_rows(store, kind, options=None, **columns):
    size = max(len(values) if isinstance(values, list) else 1 for values in columns.values())
    return store.import_records(kind, pd.DataFrame(columns, index=range(size)), **options or {})


def fill_with_real_data(location, shared):
    data = shared / "data"
    with Store(location) as store:
        store.import_records(
            "quadrants",
            data / "plastock/micro_results.csv",
            columns={"count": "added", "tag:position": "position"},
            values={"campaign": "2021", "area_m2": 0.01},
        )
        store.import_records("sites", data / "lake-geneva/sites.csv")
        store.import_records("surveys", data / "lake-geneva/surveys.csv")
        store.import_records("surveys", sorted((data / "ospar").glob("*.csv")))
        store.import_records("groups", data / "litter-nl/types-ospar-materials.csv")
        # Nobody identified these particles: the tally is made up.
        store.log_polymers("Amphion", {"PE": 52, "PP": 34, "NPP": 9}, campaign="2021")
    return location

import re
import runpy
from contextlib import closing
from functools import partial
from pathlib import Path

import pandas as pd
import pytest
import sqlalchemy as sa
from commands import Commands
from example_stores import as_role, sql

from mpstore import Store
from mpstore.database.connection import Database

DOCS = Path(__file__).resolve().parents[2] / "docs"


def sql_blocks(page):
    return re.findall(r"```sql\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("page", ["data-dictionary.md", "commands.md"])
def test_the_generated_pages_are_current(page):
    text_of = runpy.run_path(str(DOCS / "generate.py"))["text_of"]
    assert (DOCS / page).read_text(encoding="utf-8") == text_of(page), "run `make docs`"


@pytest.mark.filled
def test_the_dashboards_queries_agree_with_the_commands(mpstore, location, request):
    for label in ("Q1", "Q2"):
        mpstore(f"edit quadrant North {label} --tag zone=dune")
    mpstore("log survey North G27=900 --date 2024-05-01 --length 5")
    if location.startswith("postgres"):
        mpstore("grant", role := request.getfixturevalue("new_role")())
        request.addfinalizer(partial(sql, location, f"DROP OWNED BY {role}"))
        location = as_role(location, role)
    with closing(Database(location)) as database, database.engine.connect() as connection:
        series, status, zones, places, particles, progress = (
            pd.read_sql(query, connection) for query in sql_blocks("dashboards.md")
        )

    def ranked(line, figure):
        return sorted((row[figure] for row in mpstore.json(line)), reverse=True)

    assert places[["site", "latitude"]].values.tolist() == [["North", 23.2], ["South", -23.5]]
    assert particles["per_m2"].tolist() == pytest.approx(ranked("abundance", "per_m2"))
    assert zones.values.tolist() == [["dune", 2, (23 + 7) / 2 / 0.0625]]
    assert series.query("site == 'North'")["per_100m"].tolist() == [62, 44, 18]
    assessed = [[row["region"], row["surveys"], row["status"]] for row in mpstore.json("assess")]
    assert sorted(status[["region", "surveys", "status"]].values.tolist()) == sorted(assessed)
    assert progress["quadrants_counted"].tolist() == [2, 0]
    left = mpstore.json("next North --campaign spring")["budget_left"]
    assert progress["percent_spent"][0] == round(100 - 100 * left / 12, 1)


def test_the_roles_of_the_manual_can_all_write_and_grant(new_role, bare_postgres):
    lab, ana, ben, dashboard = (new_role() for _ in range(4))
    name = sa.make_url(bare_postgres).database
    (recipe,) = sql_blocks("sharing.md")
    # The fixtures have made the roles and the database, so only their settings are left.
    sql(bare_postgres, f"ALTER DATABASE {name} OWNER TO {lab}")
    for person in (ana, ben):
        own = recipe.splitlines()[-1].replace("ana", person).replace("beaches", name)
        sql(bare_postgres, f"GRANT {lab} TO {person}", own.replace("= lab", f"= {lab}"))
    Store.create(as_role(bare_postgres, ana)).close()
    Commands(as_role(bare_postgres, ben))("site add North")
    Commands(as_role(bare_postgres, ben))("grant", dashboard)
    assert sql(as_role(bare_postgres, dashboard), "SELECT site FROM site_summary") == [("North",)]

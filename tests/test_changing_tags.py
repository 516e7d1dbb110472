"""A tag follows the same rules as any field, when sheets change and when sites are merged."""

import pytest

from mpstore import Refusal
from mpstore.errors import Origin
from mpstore.records.kinds import CAMPAIGN, QUADRANT, SITE
from mpstore.records.record import Record
from mpstore.writing.change import changing
from mpstore.writing.loading import load_near
from mpstore.writing.memory import Memory, sheets_of
from mpstore.writing.save import save
from mpstore.writing.writer import Policy

VISIT = {"site": "A", "campaign": "s"}

pytestmark = pytest.mark.parametrize("field", ["notes", "tag:zone"])


def imported(store, name, cells, **options):
    """Saves a sheet of quadrants, given as each label's cells. None is an empty cell."""
    origin = Origin(name, 2)
    batch = {
        SITE: [Record({"site": "A"}, origin, incidental=True)],
        CAMPAIGN: [Record({"campaign": "s"}, origin, incidental=True)],
        QUADRANT: [Record.of(origin, **VISIT, quadrant=q, **row) for q, row in cells.items()],
    }
    sheet = {"name": name, "kind": "quadrants", "options": "{}", "headers": "[]", "digest": ""}
    with changing(store.database, "import", source=name) as change:
        memory = Memory({name: sheet}, columns=set().union(*cells.values()))
        memory.take_over(one for one in sheets_of(change.connection) if one["name"] == name)
        save(change, batch, Policy(importing=True, **options), memory)


def stored(store, field, kind=QUADRANT):
    with store.database.reading() as connection:
        return [values.get(field) for _, values in load_near(connection, kind, [VISIT])]


def sheets(store):
    with store.database.reading() as connection:
        return [sheet["name"] for sheet in sheets_of(connection)]


def stated(field, value):
    return {"notes": value} if field == "notes" else {"tags": {"zone": value}}


def test_a_gap_is_filled_and_a_changed_or_emptied_cell_needs_update(store, field):
    imported(store, "a", {"Q1": {field: None}})
    imported(store, "a", {"Q1": {field: "dune"}})
    for held, value in (("dune", "shore"), ("shore", None)):
        with pytest.raises(Refusal, match=rf"{field} {value or 'empty'} .*\(stored: {held}\)"):
            imported(store, "a", {"Q1": {field: value}})
        imported(store, "a", {"Q1": {field: value}}, update=True)
        assert stored(store, field) == [value]


def test_a_correction_stands_while_the_cell_is_as_it_was(store, field):
    imported(store, "a", {"Q1": {field: "dune"}})
    store.edit("quadrant", "A", "Q1", values={field: "shore"})
    imported(store, "a", {"Q1": {field: "dune", "depth_cm": 5}}, update=True, sync=True)
    assert (stored(store, field), stored(store, "depth_cm")) == (["shore"], [5])


def test_a_copy_without_the_column_stops(store, field):
    imported(store, "a", {"Q1": {field: "dune"}})
    with pytest.raises(Refusal, match=f"not their {field}"):
        imported(store, "b", {"Q1": {}}, update=True)


def test_a_copy_with_the_column_emptied_takes_over(store, field):
    imported(store, "a", {"Q1": {field: "dune"}})
    imported(store, "b", {"Q1": {field: None}}, update=True)
    assert (sheets(store), stored(store, field)) == (["b"], [None])


@pytest.mark.parametrize("comes_first", [True, False])
def test_sheets_with_other_columns_both_stay_and_take_their_own_away(store, field, comes_first):
    files = [("own", {"Q1": {field: "dune"}}), ("other", {"Q1": {"depth_cm": 5}})]
    for name, cells in files if comes_first else reversed(files):
        imported(store, name, cells)
    assert (stored(store, field), stored(store, "depth_cm")) == (["dune"], [5])
    store.remove("sheet", "own", with_records=True)
    assert (stored(store, field), stored(store, "depth_cm")) == ([None], [5])


def test_another_sheets_value_returns_when_a_row_goes(store, field):
    imported(store, "a", {"Q1": {field: "dune"}, "Q2": {}})
    imported(store, "b", {"Q1": {field: "shore"}, "Q3": {}}, add=True, update=True)
    assert stored(store, field)[0] == "shore"
    imported(store, "b", {"Q3": {}}, update=True, sync=True)
    assert stored(store, field)[0] == "dune"


def test_a_merge_fills_gaps_and_stops_where_quadrants_differ(store, field):
    store.add_campaign("s")
    for site, value in (("A", None), ("B", "dune"), ("C", "shore")):
        store.add_site(site, **stated(field, value))
        store.log_quadrant(site, "Q1", campaign="s", **stated(field, value))
    store.merge_sites("B", "A")
    assert stored(store, field) == stored(store, field, SITE) == ["dune"]
    with pytest.raises(Refusal, match=f"with different {field}"):
        store.merge_sites("C", "A")
    store.remove("quadrant", "C", "Q1")
    store.merge_sites("C", "A")
    assert stored(store, field, SITE) == ["dune"]

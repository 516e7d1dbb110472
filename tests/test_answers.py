"""An answer has the same columns with rows as without, and misses none of its view's."""

import pytest
from example_stores import fill

from mpstore import Store
from mpstore.answers.columns import Answers
from mpstore.answers.litter import Encounter, Litter
from mpstore.answers.microplastics import Abundance, PolymerShare, VisitStatus
from mpstore.answers.summary import SiteSummary
from mpstore.database import views

QUESTIONS = [
    *("abundance()", "composition()", "campaign_status()", "summary()"),
    *("abundance_by('polymer')", "abundance_by('shape')"),
    *("litter(length_m=50)", "litter(by='region')", "top_items()", "assess()", "assess(by='site')"),
    *("encounter(until='2022-01-01')", "priors()", "priors(by='region')"),
    *("trend()", "trend(by='region')", "series()"),
    *("sites()", "campaigns()", "history(site=None, limit=limit)", "view('survey_items')"),
    *("records('quadrants')", "records('tallies')"),
]


@pytest.fixture
def stores(new_sqlite):
    with Store(new_sqlite()) as empty, Store(new_sqlite(fill)) as filled:
        yield empty, filled


def test_no_rows_have_the_columns_of_some(stores):
    empty, filled = stores
    for question in QUESTIONS:
        none = eval(f"store.{question}", {"store": empty, "limit": 0})
        some = eval(f"store.{question}", {"store": filled, "limit": 1})
        assert (none.empty, some.empty) == (True, False), question
        assert list(none.columns) == [c for c in some.columns if not c.startswith("tag:")], question


def test_questions_that_come_up_empty_in_a_filled_store(stores):
    _, store = stores
    near, far = (store.where("fhp", start=start) for start in ("North", (60, 60)))
    assert (len(near), len(far), list(far.columns)) == (1, 0, list(near.columns))
    assert list(store.outliers().columns) == list(store.series().columns)
    assert list(store.check().columns) == ["table", "about", "column", "stored", "recomputed"]
    added = store.add_site("Brief").change_id
    columns = list(store.change(added).columns)
    store.undo(added)
    assert list(store.change(added).columns) == columns


@pytest.mark.parametrize(
    ("kind", "view"),
    [
        (Abundance, views.site_abundance),
        (PolymerShare, views.site_composition),
        (VisitStatus, views.campaign_progress),
        (SiteSummary, views.site_summary),
        (Litter, views.site_litter),
        (Encounter, views.site_encounter),
    ],
)
def test_an_answer_has_every_column_of_its_view(kind, view):
    stored = [name for name in view().selected_columns.keys() if name != "is_campaign_model"]  # noqa: SIM118
    assert [name for name in Answers(kind).columns() if name in stored] == stored

"""The Python interface takes what comes out of frames and arrays."""

import numpy as np
import pandas as pd
import pytest

from mpstore import Refusal, Store


@pytest.fixture
def beach(store):
    store.add_site("Playa Norte", aliases="North", region=np.nan)
    store.add_campaign(np.int64(2026), sites=store.sites()["site"])
    return store


def test_a_frames_rows_log_as_typed_values_would(beach):
    field = pd.DataFrame(
        {"quadrant": [1, 2], "count": [23, np.nan], "date": pd.NaT, "notes": pd.NA}
    )
    for _, row in field.iterrows():
        beach.log_quadrant("North", np.float64(row.pop("quadrant")), campaign=2026, **row)
    beach.log_polymers("North", pd.Series(["PE", "PE", "PP"]).value_counts(), campaign=2026)
    stored = beach.records("quadrants")
    assert list(stored["quadrant"]) == ["1", "2"]
    assert list(stored["count"].isna()) == [False, True]
    assert stored["notes"].isna().all()
    assert list(beach.composition().query("detected")["identified"]) == [2, 1]
    assert list(beach.sites()["aliases"]) == ["North"]


def test_an_id_out_of_a_frame_finds_its_change(beach):
    assert "site" in set(beach.change(beach.history()["id"].iloc[-1])["record"])


def test_a_missing_count_is_refused(beach):
    beach.log_quadrant("North", "Q1", campaign=2026)
    with pytest.raises(Refusal, match="not a number"):
        beach.log_count("North", "Q1", np.nan, campaign=2026)


def test_an_empty_answer_has_its_columns(beach):
    assert beach.composition().query("detected").empty
    assert beach.litter(["G27", "macro"])["per_100m"].empty


def test_a_budget_is_divided_over_a_frame_of_sites_as_over_its_rows():
    rows = [{"site": "Clean", "expect": 20}, {"site": "Dirty", "expect": 800, "patchiness": 1.2}]
    divided = Store.plan_divide(36, pd.DataFrame(rows))
    pd.testing.assert_frame_equal(divided, Store.plan_divide(36, rows))
    assert divided["budget"].sum() == pytest.approx(36)

"""A store of each released format, frozen as SQL, opens whole in this version."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from mpstore import Store
from mpstore.database.connection import REVISION

FROZEN = sorted(Path(__file__).with_name("formats").glob("*.sql"))


def test_the_current_format_is_frozen_too():
    assert FROZEN[-1].stem == REVISION


@pytest.mark.parametrize("dump", FROZEN, ids=lambda path: path.stem)
def test_a_frozen_store_keeps_its_records_and_its_history(dump, tmp_path):
    path = tmp_path / "frozen.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    Store.upgrade(path)
    with Store(path) as store:
        assert store.check().empty
        assert list(store.abundance("North")["particles"]) == [23 + 8]
        assert store.view("survey_items").query("item == 'G27'")["count"].sum() == 30 + 21 + 8 + 2
        store.undo(store.history()["id"].iloc[0])
        assert list(store.abundance("North")["particles"]) == [23 + 7]

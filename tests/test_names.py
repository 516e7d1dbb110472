import pytest

from mpstore.records.items import item_code
from mpstore.records.names import look_alikes, name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Baby Plage", "baby-plage"),
        ("Préverenges", "PREVERENGES"),
        ("Pre\u0301verenges", "Préverenges"),
        ("Sjøholt", "sjoholt"),
        ("Straße", "STRASSE"),
        ("Αγία Γαλήνη", "αγια-γαληνη"),
        ("Золотой пляж", "золотой_пляж"),
    ],
)
def test_one_name(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Plot 1-11", "Plot 11-1"), ("007", "7"), ("白浜", "黒浜"), ("カキ", "ガキ"), ("काल", "कुल")],
)
def test_two_names(one, other):
    assert name_key(one) != name_key(other)


def test_a_slip_looks_alike_and_a_series_does_not():
    new = ["Savonière", "Amphoin", "Harbour B", "Beach 12", "Versoix"]
    known = ["Savonnière", "Amphion", "Harbour A", "Beach 13"]
    assert list(look_alikes(new, known)) == [("Savonière", "Savonnière"), ("Amphoin", "Amphion")]


@pytest.mark.parametrize(
    ("text", "code"),
    [("g27", "G27"), ("OSPAR 27", "27"), ("Plastic: String [32]", "32"), ("Gfoam", "Gfoam")],
)
def test_item_codes(text, code):
    assert item_code(text) == code

import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mpstore.reading.cells import share
from mpstore.reading.coordinates import parse_coordinate, span_km
from mpstore.reading.dates import UnclearOrder, column_order, parse_date
from mpstore.reading.numbers import parse_number
from mpstore.records.polymers import recognise

DAYS = st.dates(dt.date(1990, 1, 1), dt.date(2025, 12, 31))
MONTHS = [
    "January,February,March,April,May,June,July,August,September,October,November,December",
    "enero,febrero,marzo,abril,mayo,junio,julio,agosto,septiembre,octubre,noviembre,diciembre",
    "janv.,févr.,mars,avr.,mai,juin,juil.,août,sept.,oct.,nov.,déc.",
]


@given(
    st.integers(-(10**11), 10**11),
    st.integers(0, 5),
    st.sampled_from([(".", ""), (",", ""), (".", ","), (",", "."), (",", "\u202f"), (".", "'")]),
)
def test_a_number_is_read_rightly_or_called_ambiguous(digits, places, marks):
    decimal, thousands = marks
    value = digits / 10**places
    text = f"{value:,.{places}f}".translate({ord("."): decimal, ord(","): thousands})
    assert parse_number(text, decimal, thousands) == value
    shape = text.lstrip("-").replace(",", ".").split(".")
    if len(shape) == 2 and len(shape[1]) == 3 and len(shape[0]) <= 3 and shape[0] != "0":
        with pytest.raises(ValueError, match="ambiguous"):
            parse_number(text)
    else:
        assert parse_number(text) == value


@pytest.mark.parametrize("text", ["inf", "nan", "1_000", "1,2,3", "12 5", "1.250.5", "<5", "3-4"])
def test_what_is_no_number(text):
    with pytest.raises(ValueError, match="not a number"):
        parse_number(text)


@given(DAYS, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%Y-%m-%dT23:30:00+02:00"]))
def test_dates_with_the_year_first(day, layout):
    assert parse_date(day.strftime(layout)) == day


@given(
    DAYS,
    st.sampled_from(MONTHS),
    st.sampled_from(["{d} {m} {y}", "{m} {d}, {y}", "{d} de {m} de {y}", "{d}-{m}-{y} 9:30 PM"]),
)
def test_dates_with_the_month_in_words(day, months, layout):
    month = months.split(",")[day.month - 1]
    assert parse_date(layout.format(d=day.day, m=month, y=day.year)) == day


@given(st.lists(DAYS, min_size=1, max_size=4), st.sampled_from("/.-"), st.booleans())
def test_a_column_is_read_rightly_or_not_at_all(days, mark, day_first):
    layout = mark.join(["%d", "%m", "%Y"] if day_first else ["%m", "%d", "%Y"])
    texts = [day.strftime(layout) for day in days]
    stated = None
    if all(day.day <= 12 for day in days) and any(day.day != day.month for day in days):
        with pytest.raises(UnclearOrder, match="--dates"):
            column_order(texts, None)
        stated = "dmy" if day_first else "mdy"
    assert [parse_date(text, column_order(texts, stated)) for text in texts] == days


@pytest.mark.parametrize(
    ("texts", "stated", "cause"),
    [
        (["14/03/2022", "03/15/2022"], "dmy", "mixes"),
        (["14.03.2022", "11/6/2022"], None, "both"),
        (["14/03/2022"], "mdy", "cannot be"),
        (["22-03-14"], None, "first or last"),
    ],
)
def test_unclear_orders(texts, stated, cause):
    with pytest.raises(UnclearOrder, match=cause):
        column_order(texts, stated)


def test_dates_that_a_spreadsheet_half_converted():
    with pytest.raises(UnclearOrder, match="swapped"):
        column_order(["2022-01-03", "14/03/2022"], None, workbook=True)


@pytest.mark.parametrize("text", ["March 2022", "2022", "30/02/2022", "44634", "3 March", "1/2"])
def test_no_part_of_a_date_is_made_up(text):
    with pytest.raises(ValueError, match=r"date|calendar"):
        parse_date(text, "dmy")


@given(
    st.integers(0, 179),
    st.integers(0, 59),
    st.integers(0, 5999),
    st.booleans(),
    st.sampled_from(
        [
            "{d}°{m}'{s:.2f}\"{h}",
            "{h} {d:03}º {m:02}′ {s:.2f}″",
            "{sign}{d}°{m}’{s:.2f}''",
            "{d} {m} {s:.2f} {h}",
            "{sign}{d}:{m}:{s:.2f}",
            "{d}° {minutes:.7f}' {h}",
            "{sign}{degrees:.9f}",
            "{degrees:.9f}°{h}",
        ]
    ),
    st.sampled_from(".,"),
)
def test_coordinates(d, m, hundredths, west, layout, mark):
    s = hundredths / 100
    degrees = (3600 * d + 60 * m + s) / 3600
    side = {"h": "W", "sign": "-"} if west else {"h": "E", "sign": ""}
    text = layout.format(d=d, m=m, s=s, minutes=m + s / 60, degrees=degrees, **side)
    found = parse_coordinate(text.replace(".", mark), "longitude")
    assert found == pytest.approx(-degrees if west else degrees, abs=1e-8)


@pytest.mark.parametrize(
    "text", ["73°39'73.90\"N", "54°04'37.5.5\"N", "-46.3N", "6.5E", "46.3 6.5"]
)
def test_impossible_latitudes(text):
    with pytest.raises(ValueError, match=r"^(is|has) "):
        parse_coordinate(text, "latitude")


def test_distances_cross_the_date_line():
    assert span_km([(0, 179.95), (0, -179.95)]) == pytest.approx(11.12, abs=0.01)


@given(st.text(max_size=12, alphabet="0123456789 .,-/:°'\"eENW²٣"))
def test_any_text_gives_a_value_or_a_reason(text):
    for parse in (parse_number, parse_date, lambda text: parse_coordinate(text, "latitude")):
        try:
            outcome = parse(text)
        except ValueError as error:
            outcome = str(error)
        assert not isinstance(outcome, str) or outcome.startswith(("is ", "has ", "reads", "looks"))


def test_scores_have_one_scale_per_column():
    assert share(["85", "1", "70"], "score", True)("1") == 0.01
    assert share(["0,85", "1"], "score", True)("1") == 1
    with pytest.raises(ValueError, match="one scale"):
        share(["85", "0.9", "70"], "score", True)("0.9")


@pytest.mark.parametrize(
    ("wording", "category"),
    [
        ("pe (polyethylene)", "PE"),
        ("poly(ethylene)", "PE"),
        ("Polyéthylène", "PE"),
        ("ps(polystyrene)", "PS"),
        ("POLIPROPILENO", "PP"),
        ("Nylon 6,6", "PA"),
        ("poly(ethylene terephthalate)", "PET"),
        ("cellulose", "NPP"),
        ("unidentified", "NO_RESULT"),
        ("na", "NOT_ANALYSED"),
        ("PE (polypropylene)", None),
        ("pe ethyl acrylate", None),
        ("PVC additive", None),
        ("polopropylene", None),
        ("poly(esters/ethers/diglycidylethers/terephthalates)s", "OTHER"),
        ("Polyamides (polylactams)", "PA"),
        ("Polyamide (naturally occurring)", "NPP"),
        ("Poly(methyl methacrylate) (PMMA)", "AC"),
        ("Polyethylene (chlorinated)", "OTHER"),
        ("Polystyrol", "PS"),
        ("Baumwolle", "NPP"),
        ("rayon", None),
    ],
)
def test_polymers_match_by_whole_name(wording, category):
    assert recognise(wording) == category

"""Store's methods show, document and check their arguments."""

import datetime as dt
import inspect
import pydoc
import re
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from example_stores import fill

from mpstore import Refusal, Store
from mpstore.pictures import kinds, plan_kinds
from mpstore.pictures.plot import KINDS

METHODS = [name for name, _ in inspect.getmembers(Store, inspect.isroutine) if name[0] != "_"]
# Values of the right type for required arguments, where text is not.
SOUND = {
    **dict.fromkeys(("count", "change_id", "total_budget", "per_m2"), 1),
    **{name: {} for name in ("counts", "tallies", "values")},
    "plan_sensitivity.values": [1],
    "plan_divide.sites": [],
}


@pytest.fixture
def filled(new_sqlite):
    with Store(new_sqlite(fill)) as opened:
        yield opened


def parameters_of(name):
    parameters = inspect.signature(getattr(Store, name)).parameters
    return {key: one for key, one in parameters.items() if key != "self"}


@pytest.mark.parametrize("name", METHODS)
def test_help_shows_and_explains_every_argument(name):
    method, parameters = getattr(Store, name), parameters_of(name)
    assert not parameters.keys() & {"database", "connection"}
    assert f"\n{name}(" in pydoc.plain(pydoc.render_doc(method))
    for key, parameter in parameters.items():
        assert parameter.kind is not parameter.VAR_KEYWORD
        assert parameter.annotation is not parameter.empty
        assert re.search(rf"^    \*?{key}: \S", method.__doc__, re.M), f"explain {key}"
    assert "\nRaises:\n" in method.__doc__
    assert "\nReturns:\n" in method.__doc__ or inspect.signature(method).return_annotation is None
    assert not re.search("--[a-z]|`mpstore ", method.__doc__)


def test_plot_names_the_options_of_every_kind():
    every = vars(kinds) | vars(plan_kinds)
    drawers = (every[f"{kind.replace('-', '_')}_plot"] for kind in KINDS)
    taken = {name for draw in drawers for name in inspect.signature(draw).parameters}
    assert taken - parameters_of("plot").keys() == {
        "connection",
        "design",
        "filters",
        "samples",
        "amounts_of",
        "compared",
    }


def test_a_campaign_takes_every_setting_that_it_lists(filled):
    settings = set(filled.campaigns().columns) - {"campaign", "sites", "closed"}
    assert settings <= parameters_of("add_campaign").keys() & parameters_of("edit_campaign").keys()


def test_the_signatures_load_no_matplotlib():
    code = (
        "import sys; from mpstore import Store; Store.plot; sys.exit('matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("name", METHODS)
def test_every_argument_refuses_a_thing_of_no_use(filled, name):
    method, parameters = getattr(filled, name), parameters_of(name)
    with pytest.raises(Refusal, match='no argument "nonsense"'):
        method(nonsense=1)
    required = [key for key, one in parameters.items() if one.default is one.empty]
    for key, parameter in parameters.items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            continue
        stated = {n: SOUND.get(f"{name}.{n}", SOUND.get(n, "x")) for n in required}
        stated = {n: v for n, v in stated.items() if parameters[n].kind.name != "VAR_POSITIONAL"}
        with pytest.raises(Refusal, match=f"^{key}: the object given is not "):
            method(**stated | {key: object()})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.add_campaign("new", sites=5), "sites: 5 is not a list"),
        (lambda s: s.enrol("spring", ["North", None]), "sites: None is not text"),
        (lambda s: s.add_site(None), "name: None is not text"),
        (lambda s: s.add_site(np.nan), "name: None is not text"),
        (lambda s: s.add_site(["A", "B"]), "name: the list given is not text"),
        (lambda s: s.add_site(True), "name: True is not text"),
        (lambda s: s.abundance(level="0.95"), 'level: "0.95" is not a number'),
        (lambda s: s.litter(levle=0.9), 'no argument "levle". Did you mean "level"'),
        (lambda s: s.litter("G27", None), "targets: None is not text"),
        (lambda s: s.top_items(2.5), "number: 2.5 is not a whole number"),
        (lambda s: s.remove_site("Lone", with_records="no"), "is not True or False"),
        (lambda s: s.backup(pd.DataFrame()), "file: the DataFrame given is not a path"),
        (lambda s: s.report(5), "output: 5 is not a path"),
        (lambda s: s.log_polymers("North", ["PE"], campaign="spring"), "tallies: .* not a dict"),
        (lambda s: s.log_blank("B9", "many", campaign="spring"), "count many: is not a number"),
        (lambda s: s.log_blank("B9", "1.000", campaign="spring"), "thousands mark"),
        (lambda s: s.where("fhp", start=(1, 2, 3)), "start: the tuple given is not text or a pair"),
        (lambda s: s.log_polymers("North", {"PE": [1]}, campaign="spring"), "a single value"),
        (lambda s: s.history(limit=10**30), "limit: .* usable size"),
        (lambda s: s.plot("chance", target="fhp", prior=["pooled", "scaled"]), "`prior=` once"),
        (lambda s: s.next("North"), "missing a required .*'campaign'"),
        (lambda s: s.summary("North", "Coast"), "too many positional"),
        (lambda s: Store(5), "location: 5 is not a path"),
        (lambda s: Store.plan_divide(9, "North"), "sites: .* is not a DataFrame or a list"),
    ],
)
def test_a_wrong_type_is_refused_by_name(filled, call, message):
    changes = len(filled.history())
    with pytest.raises(Refusal, match=message):
        call(filled)
    assert len(filled.history()) == changes


def test_what_has_one_meaning_is_taken(filled):
    filled.add_site(
        7, aliases=(name for name in ("Seven", 7.5)), latitude="1.5", longitude=Decimal(2)
    )
    by_name = filled.sites().set_index("site", drop=False)["site"]
    filled.add_campaign(2030, sites=by_name, categories=pd.Series({"PE": 1, "NPP": 2}))
    filled.log_quadrant(7, 1, campaign=2030, count="23", date=np.datetime64("2025-01-02"))
    filled.log_survey(7, {32: np.array(3)}, date=pd.Timestamp("2025-01-03"), items=np.nan)
    assert filled.sites().set_index("site").loc["7", "aliases"] == "Seven; 7.5"
    assert filled.campaigns().iloc[-1][["sites", "categories"]].tolist() == [4, "NPP=2,PE=1"]
    assert filled.abundance(7, level=None)["particles"].tolist() == [23]
    assert len(filled.records("surveys", 7, pd.Timestamp("2025-01-03"))) == 1
    assert len(filled.litter({"G27"}, since=dt.date(2020, 1, 1), each_item=0, site="North")) == 1

import os
import subprocess
import sys

import matplotlib
import numpy as np
import pandas as pd
import pytest
import wcwidth
from commands import Commands
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from pictured import AWKWARD_NAMES, add_awkward_records, svg_texts
from scipy import stats

from mpstore import Refusal, Store
from mpstore.database.connection import Database
from mpstore.pictures import shoreline
from mpstore.pictures.canvas import label
from mpstore.pictures.plot import KINDS, MissingLetters, plot
from mpstore.writing.demo import CAMPAIGN, FINISHED_SITE, create_demo

PAPER = {"expect": 200, "budget_quadrants": 12, "model": "poisson", "polymer_weight": 10}
LAKE = "Lac Léman"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("plots") / "demo.db"
    create_demo(Database(path))
    with Store(path) as store:
        for size in (0.4, 1.2, 3):
            store.log_polymers(FINISHED_SITE, {"NOT_ANALYSED": 1}, campaign=CAMPAIGN, size_mm=size)
        yield store


@pytest.fixture
def empty(new_sqlite):
    with Store(new_sqlite()) as store:
        yield store


def drawn(axes, start):
    [line] = (line for line in axes.lines if line.get_label().startswith(start))
    return np.asarray(line.get_xdata()), np.asarray(line.get_ydata())


def row_names(axes):
    return [text.get_text() for text in axes.get_yticklabels()]


def test_the_loss_curves_mark_the_papers_optimum():
    axes = plot(None, "loss", **PAPER).axes[0]
    quadrants, abundance = drawn(axes, "Abundance")
    assert drawn(axes, "Best")[0] == [7]
    assert quadrants[drawn(axes, "Both")[1].argmin()] == 7
    assert abundance[[5, 7]] == pytest.approx([0.031, 0.022], abs=5e-4)


def test_the_second_stage_has_the_papers_subsamples():
    identify = dict(plot(None, "second-stage", **PAPER).axes[0].lines[0].get_xydata())
    assert [identify[total] for total in (50, 167, 280)] == [50, 101, 99]


def test_two_designs_have_the_papers_posteriors():
    axes = plot(None, "suppose", suppose=80, **PAPER).axes[0]
    for name, shape, rate in (("5 q", 28, 0.3225), ("7 q", 38, 0.4475), ("Prior", 3, 0.01)):
        at, density = drawn(axes, name)
        assert density == pytest.approx(stats.gamma.pdf(at, shape, scale=1 / rate))


def test_a_campaign_gives_its_design_and_options_override_it(empty):
    empty.add_campaign("paper", **PAPER)
    assert drawn(empty.plot("loss", campaign="paper").axes[0], "Best")[0] == [7]
    assert drawn(empty.plot("loss", campaign="paper", expect=800).axes[0], "Best")[0] == [4]


def test_a_posterior_on_a_log_axis_has_its_mass_where_the_interval_is(demo):
    at, density = drawn(demo.plot("posterior", site=FINISHED_SITE).axes[0], "Posterior")
    [row] = demo.abundance(FINISHED_SITE).itertuples()
    inside = (at >= row.per_m2_low) & (at <= row.per_m2_high)
    assert np.trapezoid(density[inside], np.log(at[inside])) == pytest.approx(0.9, abs=0.01)


def test_priors_side_by_side_keep_each_site_on_its_row(demo):
    figure = demo.plot("priors", target="fhp", region=LAKE, prior=["uniform", "beta:43,68"])
    row = row_names(figure.axes[0]).index("la-pecherie")  # 3 of 3
    for axes, expected in zip(figure.axes, (4 / 5, 46 / 114), strict=True):
        chances, rows = drawn(axes, "Estimate")
        assert chances[rows == row] == pytest.approx([expected])


def test_the_replicated_total_is_the_papers(demo):
    axes = demo.plot("replication", target="fhp", region=LAKE, prior="scaled").axes[0]
    assert drawn(axes, "Observed")[0][0] == 103
    for patch, variance in zip(axes.patches, (75.4, 58.8), strict=True):
        probability, edges, _ = patch.get_data()
        totals = edges[:-1] + 0.5
        assert probability @ totals == pytest.approx(101.8, abs=0.1)
        assert probability @ (totals - 101.8) ** 2 == pytest.approx(variance, rel=0.01)


def test_the_trend_line_is_theil_and_sens(demo):
    axes = demo.plot("trend", site=FINISHED_SITE).axes[0]
    series = demo.series(site=FINISHED_SITE)
    days = (series["date"] - pd.Timestamp("1970-01-01")).dt.days
    expected = stats.theilslopes(series["per_100m"], days, method="joint")
    ends, heights = drawn(axes, "Theil-Sen")
    assert heights == pytest.approx(expected.intercept + expected.slope * ends)


def test_a_ranking_keeps_both_ends_and_gives_only_a_limit_where_none_was_found(empty):
    counts = pd.DataFrame({"site": [f"S{n}" for n in range(30)], "count": range(0, 300, 10)})
    empty.import_records("quadrants", counts.assign(campaign="c", quadrant="Q", area_m2=1))
    axes = empty.plot("abundance", top=6, model="poisson").axes[0]
    assert row_names(axes) == ["S29", "S28", "S27", "S26", "… 24 more …", "S1", "S0"]
    assert drawn(axes, "Estimate")[0][0] == pytest.approx(stats.gamma.median(290.5))
    assert drawn(axes, "None found")[0] == pytest.approx([stats.gamma.ppf(0.95, 0.5)])


def test_a_map_keeps_sites_either_side_of_the_date_line_together(empty):
    empty.add_site("West", latitude=-16.8, longitude=179.9)
    empty.add_site("East", latitude=-16.7, longitude=-179.9)
    left, right = empty.plot("map").axes[0].get_xlim()
    assert left < 179.9 < 180.1 < right < left + 1


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_drawn_by_the_command(demo, tmp_path, kind):
    more = {
        "loss": f"--campaign {CAMPAIGN}",
        "second-stage": f"--campaign {CAMPAIGN} --quadrants 3",
        "suppose": f"--campaign {CAMPAIGN} --suppose 382 --share PE=60% --share PP=40%",
        "posterior": f"fhp --region '{LAKE}' --prior scaled",
        "chance": "fhp --by region",
        "compare": "macro --by season",
        "priors": "fhp --top 3",
        "replication": f"fhp --pool '{LAKE}'",
    }
    output = tmp_path / "figure.svg"
    Commands(demo.database.path)(f"plot {kind} {more.get(kind, '')} -o", output)
    assert len(svg_texts(output.read_bytes())) > 5


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_a_plan_is_drawn_without_a_store_and_alike_each_time(tmp_path, name, start):
    command, output = Commands(tmp_path / "none.db"), tmp_path / name
    contents = []
    for _ in range(2):
        command("plot loss --expect 200 --budget-quadrants 12 -o", output)
        contents.append(output.read_bytes())
    assert contents[0].startswith(start)
    assert contents[0] == contents[1]
    assert os.listdir(tmp_path) == [name]


def test_names_are_drawn_as_text(empty, tmp_path):
    campaign, group = add_awkward_records(empty)
    output = tmp_path / "figure.svg"
    empty.plot("abundance", output)
    texts = svg_texts(output.read_bytes())
    assert {"$x$ and $\\frac{$", "\\x1b[31mred\ufffd", "由比ヶ浜", AWKWARD_NAMES[1]} <= set(texts)
    assert texts.count("W" * 24) == 3  # a name past any real length loses only its end
    assert "W" * 24 + "…" in texts
    empty.plot("posterior", output, site=AWKWARD_NAMES[2])
    assert campaign in " ".join(svg_texts(output.read_bytes()))
    # It is drawn again later, under the notebook's own settings.
    figure = empty.plot("chance", output, target=group)
    assert figure._repr_png_().startswith(b"\x89PNG")
    figure.savefig(tmp_path / "again.pdf")
    assert matplotlib.rcParams["text.parse_math"]


def test_letters_that_no_font_has_are_named(empty):
    empty.add_site("beach \U0010fffd", latitude=1, longitude=2)
    with pytest.warns(MissingLetters, match="\U0010fffd.*SVG"):
        empty.plot("map")


@given(st.text(min_size=1))
def test_a_label_is_a_few_short_lines(name):
    lines = label(name, 24).split("\n")
    assert len(lines) <= 4
    assert all(wcwidth.width(line) <= 31 for line in lines)
    assert not any(letter < " " or letter in "\ufffe\uffff" for letter in "".join(lines))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("loss --expect 200", "needs a budget"),
        ("loss --region x", "no use for --region"),
        ("abundance --expect 3", "no use for --expect"),
        ("suppose --campaign made-up", "--suppose 382"),
        ("posterior", "Choose one with --site"),
        ("posterior fhp --model poisson", "one or the other"),
        ("chance", "Name the item or group"),
        ("chance fhp --prior uniform --prior scaled", "--prior once"),
        ("replication fhp", "Choose one pool"),
        ("litter --top 5000", "from 1 to 200"),
        ("litter --site vidy", "nothing to draw"),
        ("map --show depth", "abundance or litter or chance"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_old_file(demo, tmp_path, line, message):
    output = tmp_path / "old.png"
    output.write_text("old")
    assert message in Commands(demo.database.path).refused(f"plot {line} -o", output)
    assert output.read_text() == "old"


def test_an_empty_store_has_nothing_to_draw(empty):
    for kind in KINDS:
        with pytest.raises(Refusal):
            empty.plot(kind)


def test_a_bad_path_is_refused(tmp_path):
    (tmp_path / "folder.png").mkdir()
    for name, message in {
        "figure.jpg": "must end in .png or .svg or .pdf",
        "missing/figure.png": "no folder",
        "folder.png": "not a file",
    }.items():
        with pytest.raises(Refusal, match=message):
            plot(None, "loss", tmp_path / name, **PAPER)


def test_the_store_does_not_load_matplotlib():
    code = "import sys; from mpstore import Store; Store.plot; print('matplotlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("place", "land", "water"),
    [
        ((46.35, 6.3), (46.65, 6.63), (46.46, 6.62)),  # north of Lausanne, and Lake Geneva
        ((52.66, 4.62), (52.45, 4.75), (52.66, 4.3)),  # Alkmaar, and the North Sea
        ((-16.8, -179.98), (-16.6, 179.4), (-17.25, -179.6)),  # Vanua Levu, across 180°
    ],
)
def test_a_map_shows_land_lakes_and_sea(empty, place, land, water):
    empty.add_site("A", latitude=place[0], longitude=place[1])
    picture = empty.plot("map")
    canvas = FigureCanvasAgg(picture)
    canvas.draw()
    for (north, east), colour in ((land, shoreline.LAND), (water, shoreline.WATER)):
        east = (east - place[1] + 180) % 360 - 180 + place[1]
        x, y = picture.axes[0].transData.transform((east, north))
        pixel = np.asarray(canvas.buffer_rgba())[-int(y), int(x)]
        assert matplotlib.colors.to_hex(pixel / 255) == colour

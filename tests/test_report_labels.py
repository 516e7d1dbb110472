"""In every figure of a report, names are whole, and no label hides another or leaves the page."""

from itertools import combinations

import pytest
from commands import Commands
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg

from mpstore.database.connection import Database
from mpstore.report.page import sections_of
from mpstore.report.subject import Subject
from mpstore.writing.demo import create_demo

REAL = {
    "ospar": [("import surveys", "ospar/*.csv")],
    "plastock": [
        ("import sites --column latitude=x --column longitude=y", "plastock/asl_beaches.csv"),
        (
            "import quadrants --column count=added --set campaign=c --set area_m2=0.01"
            " --tag position=position --column shape:fibre=fibres",
            "plastock/micro_results.csv",
        ),
        ("log blank B1 21 --campaign c", "none"),
    ],
}


def drawn_texts(picture, monkeypatch):
    """Only those that are drawn: an axis also holds labels for ticks beyond its ends."""
    texts, draw_text = set(), RendererAgg.draw_text

    def noting(*arguments, mtext=None, **options):
        texts.add(mtext)
        draw_text(*arguments, mtext=mtext, **options)

    with monkeypatch.context() as patch:
        canvas = FigureCanvasAgg(picture)
        picture.draw_without_rendering()
        picture.set_layout_engine("none")
        patch.setattr(RendererAgg, "draw_text", noting)
        canvas.draw()
    # A text of several lines is drawn without saying which it is.
    several = picture.findobj(
        lambda one: one.get_visible() and "\n" in getattr(one, "get_text", str)()
    )
    return [(one.get_text(), one.get_window_extent()) for one in (texts - {None}) | set(several)]


@pytest.mark.parametrize("name", ["demo", *REAL])
def test_labels_are_whole_and_apart(name, request, new_sqlite, tmp_path, monkeypatch):
    if name == "demo":
        create_demo(database := Database(tmp_path / "demo.db"))
    else:
        folder, database = request.getfixturevalue("shared") / "data", Database(new_sqlite())
        for line, files in REAL[name]:
            Commands(database.path)(line, *folder.glob(files))
    with database.reading() as connection:
        everything = dict.fromkeys(("site", "campaign", "region"))
        sections = sections_of(Subject(connection, everything, None, None, ()))
    pictures = [picture for section in sections.values() for picture, _ in section.figures]
    assert len(pictures) >= 4
    for picture in pictures:
        texts = drawn_texts(picture, monkeypatch)
        assert len(texts) >= 4
        for words, box in texts:
            assert "…" not in words or words.endswith(" more …")
            assert picture.bbox.padded(1).count_contains(box.corners()) == 4, words
        for (first, box), (second, other) in combinations(texts, 2):
            assert not box.padded(-1).overlaps(other.padded(-1)), (first, second)

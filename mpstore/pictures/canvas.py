"""What every figure shares: its look, its axes, and users' names as plain text."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import matplotlib
import wcwidth
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text

from mpstore.output.tables import cell, figure

# One column of a journal, half a page of the report, or the whole of a phone's screen.
COLUMN_INCHES = 4.4
INK, GREY, PALE = "#1c2833", "#66727e", "#dde3e8"
# Okabe and Ito's colours. Each comes with its own dashes, so that colour never works alone.
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
LINES: tuple[dict[str, Any], ...] = (
    {"color": BLUE, "linestyle": "-"},
    {"color": ORANGE, "linestyle": "--"},
    {"color": GREEN, "linestyle": "-."},
    {"color": "#cc79a7", "linestyle": (0, (5, 1, 1, 1, 1, 1))},
    {"color": INK, "linestyle": (0, (7, 2))},
)
PRIOR_LINE: dict[str, Any] = {"color": GREY, "linestyle": ":"}

_FONT = "DejaVu Sans"
_LETTERS_PER_INCH, _SMALL_LETTERS_PER_INCH = 10.5, 14
_WHOLE_NAME, _WHOLE_WORD = 80, 30
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.family": "sans-serif",
    "font.sans-serif": [_FONT, "Verdana", "Arial"],
    "font.size": 9,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"), INK),
    **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), GREY),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "grid.color": PALE,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "legend.columnspacing": 1.2,
    "lines.markersize": 5,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "mpstore",
    "pdf.fonttype": 42,
}


@contextmanager
def styled() -> Iterator[None]:
    """The look holds only within this, so a notebook's other figures keep theirs."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # `find_fonts` names such letters once, and SVG leaves them to the viewer's fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


class Picture(Figure):
    """A figure that keeps its look wherever it is drawn, and shows itself in a notebook."""

    def draw(self, renderer: RendererBase) -> None:
        with styled():
            super().draw(renderer)

    def encoded(self, style: str) -> bytes:
        """As png, svg or pdf. It holds no date, so the same records give the same file."""
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(style)
        buffer = io.BytesIO()
        with styled():
            self.savefig(buffer, format=style, metadata=undated)
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        return self.encoded("png")

    def find_fonts(self) -> str:
        """Turn to installed fonts for letters that the usual one lacks. Returns those in none."""
        texts = [text for text in self.findobj(Text) if not text.get_text().isascii()]
        missing = {ord(letter) for text in texts for letter in text.get_text() if letter != "\n"}
        missing -= font_manager.get_font(font_manager.findfont(_FONT)).get_charmap().keys()
        families = []
        # Not from matplotlib's own list, which never learns of a font installed later.
        for path in sorted(font_manager.findSystemFonts()) if missing else ():
            with suppress(OSError, RuntimeError, NotImplementedError):  # a font that it cannot use
                font = font_manager.get_font(path)
                held = missing & font.get_charmap().keys()
                # macOS's LastResort has a box for every letter.
                if held and "LastResort" not in font.family_name.replace(" ", ""):
                    font_manager.fontManager.addfont(path)
                    families.append(font.family_name)
                    missing -= held
        for text in texts if families else ():
            text.set_fontfamily([_FONT, *families, "sans-serif"])
        return "".join(map(chr, sorted(missing)))


def new_picture(title: str, height: float, width: float = COLUMN_INCHES) -> Picture:
    """`height` is in inches, without the title."""
    lines = wcwidth.wrap(title, int(width * _LETTERS_PER_INCH))
    picture = Picture(figsize=(width, height + 0.1 + 0.18 * len(lines)), layout="constrained")
    picture.suptitle("\n".join(lines), x=0.01, ha="left", fontsize=10.5, fontweight="bold")
    return picture


def _plain(text: str) -> str:
    # XML cannot hold these two, and they would break a whole SVG.
    return cell(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def label(name: str, width: int = _WHOLE_NAME) -> str:
    """A user's name, in lines of up to `width` letters. Only past any real length is it cut."""
    text = _plain(name)
    longest = max(map(wcwidth.wcswidth, text.split()), default=0)
    lines = wcwidth.wrap(text, longest if width < longest <= _WHOLE_WORD else width) or [""]
    most = -(-_WHOLE_NAME // width)
    return "\n".join(lines[:most]) + "…" * (len(lines) > most)


def legend_below(
    picture: Picture, axes: Axes, columns: int = 2, cautions: Iterable[str] = ()
) -> None:
    """The cautions are part of the figure, which is often sent on alone. It grows to hold them."""
    letters = int(picture.get_figwidth() * _SMALL_LETTERS_PER_INCH)
    lines = [line for one in cautions for line in wcwidth.wrap(_plain(one), letters)]
    picture.set_figheight(picture.get_figheight() + 0.15 * len(lines))
    picture.legend(
        *axes.get_legend_handles_labels(),
        loc="outside lower center",
        ncols=columns,
        title="\n".join(lines),
        title_fontproperties={"size": 8.5, "style": "italic"},
    )


def plain_numbers(axis: Axis, most: int = 5, *, whole: bool = False) -> None:
    axis.set_major_locator(ticker.MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole))
    axis.set_major_formatter(lambda value, _: _number(value))


def log_numbers(axis: Axis, low: float, high: float) -> None:
    """Ticks for a logarithmic axis that runs between these."""
    steps = (1, 2, 5) if high < 15 * low else (1, 3) if high < 100 * low else (1,)
    axis.set_major_locator(ticker.LogLocator(subs=steps, numticks=6 if high < 3e4 else 4))
    axis.set_minor_locator(ticker.NullLocator())
    axis.set_major_formatter(lambda value, _: _number(value))


def percentages(axis: Axis, most: int = 5) -> None:
    axis.set_major_locator(ticker.MaxNLocator(most, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: f"{figure(100 * value)}%")


def density_axis(axes: Axes) -> None:
    """A density's height says nothing to most readers, so it has no scale."""
    axes.set_ylim(bottom=0)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)


def _number(value: float) -> str:
    return f"{figure(value / 1e6)}M" if value >= 1e6 else f"{round(value, 10):,g}"

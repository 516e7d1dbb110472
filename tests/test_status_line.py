"""Long work says what it is doing on a terminal, and leaves no trace of that anywhere."""

import gc
import os
import re
import select
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import wcwidth

from mpstore import Store, activity

termios = pytest.importorskip("termios")
MPSTORE = str(Path(sys.executable).with_name("mpstore"))
SITES = "site\nNorth\nSouth\n"


class Terminal:
    def __init__(self, end, process):
        self.end, self.process, self.received = end, process, b""

    def _receive(self):
        assert select.select([self.end], [], [], 120)[0], self.received
        try:
            more = os.read(self.end, 4096)
        except OSError:  # how Linux says that the other end has closed
            more = b""
        self.received += more
        return more

    def wait_for(self, pattern):
        while not re.search(pattern.encode(), self.received):
            assert self._receive(), self.received

    def screen(self):
        """The lines that are left when the command has ended."""
        while self._receive():
            pass
        lines = []
        for written in self.received.decode().split("\n"):
            line = ""
            for part in written.split("\r"):
                line = part + line[len(part) :]
            lines.append(line.rstrip())
        return lines


@contextmanager
def on_terminal(store, *words, columns=80, **streams):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    streams = {"stdin": subprocess.PIPE, "stdout": theirs, "stderr": theirs} | streams
    with subprocess.Popen([MPSTORE, "--db", store, *words], text=True, **streams) as process:
        os.close(theirs)
        try:
            yield Terminal(ours, process)
        finally:
            process.kill()
            os.close(ours)


@pytest.mark.parametrize(
    ("sheet", "status"), [(SITES, 0), ("site,latitude\nNorth,high\n", 1)], ids=["stored", "refused"]
)
def test_the_line_is_wiped_and_a_pipe_gets_only_what_is_left(new_sqlite, sheet, status):
    words = ["import", "sites", "/dev/stdin"]
    to_pipe = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with (
        on_terminal(new_sqlite(), *words, **to_pipe) as piped,
        on_terminal(new_sqlite(), *words) as terminal,
    ):
        terminal.wait_for(r"\r([3-9]|\d\d+) s  Reading stdin")
        terminal.process.communicate(sheet)
        printed, _ = piped.process.communicate(sheet)
        assert terminal.screen() == printed.split("\n")
        assert terminal.process.returncode == status
    assert "Reading" not in printed


def test_the_line_tells_of_a_wait_and_keeps_out_of_the_results(new_sqlite):
    store = new_sqlite()
    with closing(sqlite3.connect(store, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        words = ["check", "--repair", "--format", "json"]
        with on_terminal(store, *words, stdout=subprocess.PIPE) as terminal:
            terminal.wait_for("Waiting for another writer")
            other.execute("ROLLBACK")
            assert terminal.process.communicate()[0] == "[]\n"
            assert terminal.screen() == ["Every stored posterior matches the records.", ""]


def test_the_line_fits_a_narrow_terminal_and_is_wiped_after_ctrl_c(new_sqlite, tmp_path):
    os.mkfifo(file := tmp_path / "\x1b[2J下寮海灘下寮海灘下寮海灘.csv")
    with on_terminal(new_sqlite(), "import", "sites", file, columns=30) as terminal:
        terminal.wait_for("Reading")
        terminal.process.send_signal(2)
        assert terminal.screen() == ["", "Aborted!", ""]
    assert b"\x1b" not in terminal.received
    assert max(map(wcwidth.width, terminal.received.decode().split("\r"))) == 29


def test_an_import_tells_how_far_along_it_is(new_sqlite, tmp_path, monkeypatch):
    monkeypatch.setattr(activity, "PATIENCE_SECONDS", 0)
    file = tmp_path / "long.csv"
    rows = (f"Beach {n % 7},2020-01-01,G{n // 7 + 1},1,{'x' * 40}\n" for n in range(1400))
    file.write_text("site,date,item,count,remarks\n" + "".join(rows))
    lines, threshold = [], gc.get_threshold()
    with Store(new_sqlite()) as store:
        store.import_records("surveys", file, progress=lines.append)
    read = [int(share) for share in re.findall(r"Reading long.csv: (\d+)%", "".join(lines))]
    # Rows are taken 500 at a time, and the file a few kilobytes ahead of them.
    assert read == pytest.approx([0, 36, 71, 100], abs=10)
    assert lines.index("Importing 1,400 rows") < lines.index("Storing 7 surveys")
    assert gc.get_threshold() == threshold


def test_commands_print_in_one_place():
    folder = Path(activity.__file__).parent
    printing = re.compile(r"click\.s?echo\(|\bprint\(")
    found = [p.name for p in folder.rglob("*.py") for _ in printing.findall(p.read_text("utf-8"))]
    assert found == ["common.py"]

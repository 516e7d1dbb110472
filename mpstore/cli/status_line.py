"""The line on a terminal that says what a long command is doing."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

lazy import wcwidth

from mpstore.activity import Watcher, watched_by
lazy from mpstore.output.tables import cell

_PAUSE_SECONDS = 0.2


class StatusLine:
    """A thread draws it, so that its clock runs on while the database or a library is at work."""

    def __init__(self) -> None:
        self._watcher = Watcher()
        self._lock = threading.Lock()
        self._width = 0

    @contextmanager
    def showing(self) -> Iterator[None]:
        if not (sys.stderr and sys.stderr.isatty()):
            yield
            return
        self._watcher, over = Watcher(), threading.Event()
        threading.Thread(target=self._keep_drawing, args=[over], daemon=True).start()
        try:
            with watched_by(self._watcher):
                yield
        finally:
            with self.wiped():
                over.set()

    @contextmanager
    def wiped(self) -> Iterator[None]:
        """For printing anything else. The line comes back after another spell of silence."""
        with self._lock:
            if self._width:
                self._draw("")
            yield
            self._watcher.quiet_since = monotonic()

    def _keep_drawing(self, over: threading.Event) -> None:
        start = monotonic()
        while not over.wait(_PAUSE_SECONDS):
            with self._lock:
                if self._watcher.is_due() and not over.is_set():
                    doing = ["Working", *self._watcher.stages][-1]
                    self._draw(cell(f"{monotonic() - start:.0f} s  {doing}"))

    def _draw(self, text: str) -> None:
        with suppress(OSError):  # a terminal that has gone must not stop the work
            # A line that wrapped could not be wiped.
            room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
            text = wcwidth.clip(text, 0, room)
            before, self._width = min(self._width, room), wcwidth.width(text)
            sys.stderr.write(f"\r{text}{' ' * (before - self._width)}\r")
            sys.stderr.flush()


status_line = StatusLine()

"""Waiting for a lock outside its queue, where new readers would have to wait behind us."""

import time
from collections.abc import Callable


def keep_trying(
    work: Callable[[], object], is_busy: Callable[[Exception], bool], seconds: float, pause: float
) -> None:
    """Repeat `work` while it finds the store busy. When time is up, its error is raised."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            work()
        except Exception as error:
            if not is_busy(error) or time.monotonic() >= deadline:
                raise
            time.sleep(pause)
        else:
            return

"""What long work is doing. Any layer announces its stages, and only a watcher sees them."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic

# Work that is over sooner shows nothing.
PATIENCE_SECONDS = 1.0


@dataclass(eq=False)
class Stage:
    doing: str
    total: int | None = None
    done: int = 0

    def advance(self, steps: int = 1) -> None:
        self.done += steps
        if (watcher := _watcher.get()) and watcher.tell and watcher.is_due():
            watcher.tell(str(self))
            watcher.quiet_since = monotonic()

    def __str__(self) -> str:
        if not self.total or self.total == 1:
            return self.doing
        return f"{self.doing}: {min(100, 100 * self.done // self.total)}%"


@dataclass
class Watcher:
    """Holds the stages in hand, the innermost last. `tell` gets a stage's line now and then."""

    tell: Callable[[str], object] | None = None
    stages: list[Stage] = field(default_factory=list)
    quiet_since: float = field(default_factory=monotonic)

    def is_due(self) -> bool:
        return monotonic() - self.quiet_since >= PATIENCE_SECONDS


_watcher = ContextVar[Watcher | None]("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    with _watcher.set(watcher):
        yield


def told_to(tell: Callable[[str], object] | None) -> AbstractContextManager[None]:
    """Without a `tell`, any watcher that there is goes on watching."""
    return watched_by(Watcher(tell)) if tell else nullcontext()


@contextmanager
def stage(doing: str, total: int | None = None) -> Iterator[Stage]:
    """Announce a stage. With a `total`, call its `advance` to say how far along it is."""
    stages = watcher.stages if (watcher := _watcher.get()) else []
    stages.append(own := Stage(doing, total))
    try:
        own.advance(0)
        yield own
    finally:
        stages.remove(own)


def each[Item](doing: str, items: Iterable[Item], total: int | None = None) -> Iterator[Item]:
    """The items, as a stage that advances with each. An iterator needs its `total` stated."""
    with stage(doing, len(items) if isinstance(items, Sized) else total) as own:
        for item in items:
            yield item
            own.advance()

"""A write in progress, and what its user has allowed it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.errors import BadRecords, Origin, Problem
from mpstore.writing.ledger import Change
from mpstore.writing.memory import Memory

DIFFERS = "differs from what is stored"
GONE = "is gone from the sheet"
UNKNOWN_POLYMER = "is not a polymer name that mpstore knows"


class Policy(NamedTuple):
    # An import creates the items that it names; a log refuses unknown ones.
    importing: bool = False
    # Values that differ from the stored ones replace them.
    update: bool = False
    # Records that are gone from their sheet are removed.
    sync: bool = False
    # The sheet is a further batch, beside all that is stored.
    add: bool = False
    # Measures that look like slips of the unit are right.
    insist: bool = False


class Question(NamedTuple):
    """What only the user can settle, and the options that settle it."""

    problems: Sequence[Problem]
    advice: Sequence[str]
    # It is only whether a name is a slip, and not whose records these are.
    is_of_a_name: bool = False


class Undecided(BadRecords):
    """A write stopped at open questions. Leaving out rows is no answer to them."""

    def __init__(self, problems: Sequence[Problem], advice: Iterable[str]) -> None:
        super().__init__(problems)
        self.advice = list(advice)


@dataclass
class Writer:
    change: Change
    policy: Policy = field(default_factory=Policy)
    problems: list[Problem] = field(default_factory=list)
    memory: Memory = field(default_factory=Memory)

    @property
    def connection(self) -> sa.Connection:
        return self.change.connection

    def refuse(self, origin: Origin | None, name: str, value: object, reason: str) -> None:
        self.problems.append(Problem(origin, name, value, reason))

    def note(self, text: str) -> None:
        self.change.receipt.notes.append(text)

    def require_sound(self) -> None:
        if self.problems:
            raise BadRecords(list(dict.fromkeys(self.problems)))

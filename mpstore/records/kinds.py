"""The records that users give, by name rather than by id. None means "not stated"."""

import datetime as dt
from dataclasses import dataclass, field

from mpstore.errors import Origin
from mpstore.records.items import LookedFor


@dataclass(slots=True, kw_only=True)
class Record:
    origin: Origin | None = None


@dataclass(slots=True, kw_only=True)
class Site(Record):
    """A stored site gains whatever it lacks from this, but is never moved by it."""

    site: str
    region: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    aliases: tuple[str, ...] = ()
    notes: str | None = None


@dataclass(slots=True, kw_only=True)
class Quadrant(Record):
    site: str
    campaign: str
    quadrant: str
    date: dt.date | None = None
    area_m2: float | None = None
    count: int | None = None
    fraction_counted: float | None = None
    dry_mass_kg: float | None = None
    depth_cm: float | None = None
    mesh_um: float | None = None
    notes: str | None = None
    # The count is that of a lab sheet's rows, and grows with the sheet.
    tallied: bool = False


@dataclass(slots=True, kw_only=True)
class ClassCount(Record):
    """How many of a quadrant's particles are of one shape or size class."""

    site: str
    campaign: str
    quadrant: str
    kind: str  # "shape" or "size"
    name: str
    count: int


@dataclass(slots=True, kw_only=True)
class Blank(Record):
    campaign: str
    blank: str
    count: int


@dataclass(slots=True, kw_only=True)
class Identification(Record):
    """A tally of one polymer, or one particle. Without a quadrant, it is of the site's pool."""

    site: str
    campaign: str
    polymer: str  # in the lab's own wording
    quadrant: str | None = None
    count: int = 1
    particle: str | None = None
    # Tells apart lab runs whose rows have no particle ids.
    batch: str | None = None
    shape: str | None = None
    colour: str | None = None
    size_mm: float | None = None
    method: str | None = None
    score: float | None = None
    # Too poor a match to trust: stored as analysed without a result.
    poor_match: bool = False
    # A rejected row, mended. It adds to what was stored up to the change `rejected_after`.
    mended: bool = False
    rejected_after: int | None = None


@dataclass(slots=True, kw_only=True)
class PolymerName(Record):
    """The user's own mapping of a lab's wording, which the store remembers."""

    polymer: str
    category: str


@dataclass(slots=True, kw_only=True)
class Survey(Record):
    site: str
    date: dt.date
    counts: dict[str, int]  # by item code; zeros may be left out
    # None: every code of the lists that its items belong to.
    looked_for: LookedFor | None = None
    survey: str | None = None  # a label, for several on one day
    campaign: str | None = None
    length_m: float | None = None
    area_m2: float | None = None
    event: str | None = None
    notes: str | None = None
    # Its file has a count for each code looked for, though `counts` may leave out the zeros.
    zeros_written: bool = False
    # What it looked for was inferred from a long file, and may shift as the file grows.
    inferred: bool = False
    # It comes from a file of rejected rows, mended.
    mended: bool = False


@dataclass(slots=True, kw_only=True)
class Finding(Record):
    """A survey that says only whether one target was found."""

    site: str
    date: dt.date
    target: str
    present: bool
    survey: str | None = None
    campaign: str | None = None


@dataclass(slots=True, kw_only=True)
class Tally(Record):
    """A published "found in t of n surveys", covering its site up to a date."""

    site: str
    target: str
    surveys: int
    found: int
    until: dt.date
    campaign: str | None = None


@dataclass(slots=True, kw_only=True)
class Item(Record):
    item: str
    name: str | None = None
    category: str | None = None


@dataclass(slots=True, kw_only=True)
class Group(Record):
    name: str
    members: tuple[str, ...]
    # Files each define it their own way, so a stored one stays unless told otherwise.
    incidental: bool = False


@dataclass(kw_only=True)
class Batch:
    """Records that are stored together or not at all."""

    sites: list[Site] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    polymer_names: list[PolymerName] = field(default_factory=list)
    quadrants: list[Quadrant] = field(default_factory=list)
    class_counts: list[ClassCount] = field(default_factory=list)
    blanks: list[Blank] = field(default_factory=list)
    identifications: list[Identification] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)

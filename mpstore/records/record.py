"""A kind of record, and a record of it: values by name, as users give them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from mpstore.errors import Origin
from mpstore.records.fields import Field

# By field. One that is not stated is absent.
type Values = dict[str, Any]
# A field, its value and what is wrong with it.
type Fault = tuple[str, object, str]


@dataclass(frozen=True, eq=False)
class Kind:
    """Its columns, template, options, listing, edits, package and saving all follow from this."""

    name: str
    table: str
    fields: tuple[Field, ...]
    _: KW_ONLY
    # The fields that tell one record from every other.
    key: tuple[str, ...]
    # The words that pick one out in `list`, `edit` and `remove`. None: it has its own commands.
    words: tuple[str, ...] = ()
    # The faults that no single value shows.
    check: Callable[[Values], Iterable[Fault]] = lambda values: ()
    # Which posteriors a change makes stale: sets of `Touched`, each with the column that fills it.
    refreshes: Mapping[str, str]
    # The kind in whose row a sheet gives it, as one cell.
    cell_of: Kind | None = None
    # Whether it takes tags.
    tagged: bool = False

    @cached_property
    def by_name(self) -> Mapping[str, Field]:
        return {field.name: field for field in self.fields}

    @cached_property
    def label(self) -> Field | None:
        return next((field for field in self.fields if field.label_column), None)

    @cached_property
    def _same(self) -> Mapping[str, Callable[[Any], Hashable]]:
        return {field.name: field.same for field in self.fields if field.same}

    def comparable(self, name: str, value: Any) -> Hashable:
        """The same for all spellings of a value."""
        return self._same[name](value) if value is not None and name in self._same else value

    def key_of(self, values: Values, names: Iterable[str] | None = None) -> tuple[Hashable, ...]:
        """Of its key, unless other fields are named."""
        same, key = self._same, []
        for name in self.key if names is None else names:
            value = values.get(name)
            key.append(same[name](value) if value is not None and name in same else value)
        return tuple(key)

    def about(self, values: Values) -> str:
        """What messages call a record, as in "Q1 at Playa Norte in spring"."""
        places = {"site": "at", "campaign": "in"}
        named = [name for name in dict.fromkeys((*self.words, *self.key)) if values.get(name)]
        own = [str(values[n]) for n in named if n not in places or not self.by_name[n].is_link]
        placed = (f"{word} {values[n]}" for n, word in places.items() if n in named)
        return " ".join([*own, *(placed if len(own) < len(named) else ())])


@dataclass(slots=True, eq=False)
class Record:
    values: Values
    origin: Origin | None = None
    # Its sheet is about other records, and names this one in passing, as a survey does its site.
    incidental: bool = False
    # The items whose cell was empty, and was read as none found.
    left_empty: frozenset[str] = frozenset()

    @classmethod
    def of(cls, origin: Origin | None = None, /, **values: Any) -> Record:
        """With those of the values that are stated."""
        return cls({name: value for name, value in values.items() if value is not None}, origin)


# Records that are stored together or not at all.
type Batch = dict[Kind, list[Record]]


def state(records: Iterable[Record], name: str, values: Iterable[Any]) -> None:
    """Give each record its value of one field, unless that is None."""
    for record, value in zip(records, values, strict=True):
        if value is not None:
            record.values[name] = value

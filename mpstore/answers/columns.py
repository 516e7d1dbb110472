"""Between typed answers and the flat columns that users and the SQL views have."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import partial
from itertools import repeat
from operator import attrgetter
from types import UnionType
from typing import Any, get_args, get_origin

from mpstore.answers.parts import Estimate, Place

type Columns = dict[str, list[Any]]

# In `without`, it stands for a site's region, latitude and longitude.
POSITION = "position"
_POSITION = ("region", "latitude", "longitude")
_ENDS = ("", "_low", "_high")
# As `Estimate(*ends)`, in half the time.
_estimate = partial(tuple.__new__, Estimate)


class Answers[Answer](list[Answer]):
    """A question's rows. They know their columns, even when there are no rows.

    `by` heads the column of places. `without` names the fields that this question does not
    answer, and `headings` those that users know by another name.
    """

    def __init__(
        self,
        kind: type[Answer],
        rows: Iterable[Answer] = (),
        *,
        by: str = "site",
        without: Collection[str] = (),
        headings: Mapping[str, str] = frozendict(),
    ) -> None:
        super().__init__(rows)
        # Sentences on the whole answer, such as how many surveys it left out.
        self.remarks: list[str] = []
        self.kind, self.by, self.without, self.headings = kind, by, without, headings

    @classmethod
    def from_columns(
        cls, kind: type[Answer], columns: Columns, without: Collection[str] = ()
    ) -> Answers[Answer]:
        """The reverse of `columns`, for rows by site. The fields in `without` are None."""
        values: list[Iterable[Any]] = []
        for name, shape in _shapes(kind).items():
            if name in without:
                values.append([None] * len(columns["site"]))
            elif shape is Estimate:
                ends = zip(*(columns[name + end] for end in _ENDS), strict=True)
                values.append([None if one[0] is None else _estimate(one) for one in ends])
            elif shape is Place:
                places = list(zip(*(columns[n] for n in ("site", *_POSITION)), strict=True))
                each_once = {one: Place("site", *one) for one in set(places)}
                values.append(map(each_once.__getitem__, places))
            elif _is_answer(shape):
                values.append(Answers.from_columns(shape, columns))
            else:
                values.append(columns[name])
        return cls(kind, map(kind, *values, strict=True), without=without)

    def columns(self) -> Columns:
        """A field that is itself an answer gives its own columns, in its place."""
        columns: Columns = {}
        position: Columns = {}
        for name, shape in _shapes(self.kind).items():
            if name in self.without:
                continue
            values = list(map(attrgetter(name), self))
            heading = self.headings.get(name, name)
            if shape is Estimate:
                for n, end in enumerate(_ENDS):
                    columns[heading + end] = [one and one[n] for one in values]
            elif shape is Place:
                columns[self.by] = [place.name for place in values]
                if self.by == "site" and POSITION not in self.without:
                    position = {part: list(map(attrgetter(part), values)) for part in _POSITION}
            elif shape is list:
                columns[heading] = list(map(_plain_list, values))
            elif _is_answer(shape):
                columns |= Answers(shape, values, without=self.without).columns()
            else:
                columns[heading] = values
        return columns | position

    def dicts(self) -> list[dict[str, Any]]:
        columns = self.columns()
        return list(map(dict, map(zip, repeat(list(columns)), zip(*columns.values(), strict=True))))


def as_dict(answer: object) -> dict[str, Any]:
    """One answer. A list that was not asked for is None, and is left out."""
    lists = (name for name, shape in _shapes(type(answer)).items() if shape is list)
    unasked = [name for name in lists if getattr(answer, name) is None]
    return Answers(type(answer), [answer], without=unasked).dicts()[0]


def _is_answer(shape: object) -> bool:
    return is_dataclass(shape)


def _plain_list(items: Sequence[Any]) -> Sequence[Any]:
    return Answers(type(items[0]), items).dicts() if items and is_dataclass(items[0]) else items


def _shapes(kind: Any) -> dict[str, Any]:
    """Each field's class: `list` for `list[int] | None`."""
    shapes = {}
    for field in fields(kind):
        stated = get_args(field.type)[0] if isinstance(field.type, UnionType) else field.type
        shapes[field.name] = get_origin(stated) or stated
    return shapes

"""What a survey's own codes say of a target in any list: its count, and whether it can tell."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, islice

import numpy as np

from mpstore.analysis.types import Bools, Floats, Ints
from mpstore.database.targets import Target, Vocabulary
from mpstore.records import items, old_form
from mpstore.records.catalogue import Meaning
from mpstore.records.items import LookedFor

# For each code that was found: the surveys that found it, and how many.
type Found = dict[str, tuple[Ints, Ints]]


class Counting:
    def __init__(
        self,
        vocabulary: Vocabulary,
        found: Found,
        checklists: Sequence[LookedFor],
        of_survey: Ints,
        day: Ints,
    ) -> None:
        self._vocabulary, self._catalogue = vocabulary, vocabulary.catalogue
        self._found, self._day = found, day
        self._checklists, self._of_survey = checklists, of_survey

    def of(self, target: Target) -> tuple[Floats, Bools]:
        """For each survey: the count, and whether it is exactly the target's."""
        if target.rule == "members":
            codes: Iterable[str] = self._catalogue.counted_in(target.finest)
            looked = self._answers(target.finest)
        else:
            codes = [code for code in self._found if self._vocabulary.is_in(code, target.rule)]
            looked = self._has_any(target.rule)
        return self._sum(codes) * looked, looked

    def as_recorded(self, code: str) -> tuple[Floats, Bools]:
        return self._sum([code]), self._where(lambda checklist: checklist.covers(code))

    def looked_for_at_least(self, number: int, rule: str) -> Bools:
        """Whether each survey looked for so many of a built-in group's codes."""

        def has_enough(one: LookedFor) -> bool:
            named = (code for code in one.codes if self._vocabulary.is_in(code, rule))
            shipped = self._vocabulary.shipped_in(rule) if one.lists else ()
            held = chain(named, (c for c in shipped if c not in one.codes and one.covers(c)))
            return len(list(islice(held, number))) == number

        return self._where(has_enough)

    @cached_property
    def on_old_form(self) -> Bools:
        """Not those that mostly used today's codes, whatever their date or a stray old code."""
        retired = self._sum(old_form.RETIRED_CODES)
        may_be = retired > 0
        if (early := self._day < old_form.CHANGED_ON.toordinal()).any():
            may_be |= early & self._where(lambda checklist: items.OSPAR in checklist.lists_used)
        return may_be & (retired >= self._sum(old_form.SUCCESSORS))

    def _answers(self, meaning: Meaning) -> Bools:
        """Whether it is a union of the items that each survey looked for."""
        meaning_of, within = self._catalogue.meaning_of, self._catalogue.within(meaning)
        looked = self._where(lambda one: meaning_of(filter(one.covers, within)) == meaning)
        # Whoever adds retired codes to today's has bridged the two forms in their own way.
        if meaning <= old_form.RETIRED_CODES:
            looked &= self.on_old_form
        elif meaning.isdisjoint(old_form.RETIRED_CODES) and self.on_old_form.any():

            def could_then(checklist: LookedFor) -> bool:
                codes = [code for code in within - old_form.NOT_ON_IT if checklist.covers(code)]
                for successors, retired in old_form.MERGED.items():
                    if within.issuperset(successors) and any(map(checklist.covers, retired)):
                        codes += successors
                return meaning_of(codes) == meaning

            looked = np.where(self.on_old_form, self._where(could_then), looked)
        for general, finer in self._catalogue.too_general(meaning):
            if any(code in self._found for code in general):
                looked &= (self._sum(general) == 0) | (self._sum(finer) > 0)
        return looked

    def _has_any(self, rule: str) -> Bools:
        """A built-in group takes whichever of its items a survey looked for. It needs one."""

        def is_in(code: str) -> bool:
            return self._vocabulary.is_in(code, rule)

        looked = self.looked_for_at_least(1, rule)
        if not looked.all():  # it may be in a whole list only through a code that is not listed
            looked |= self._sum(filter(is_in, self._found)) > 0
        if any(len(set(map(is_in, successors))) > 1 for successors in old_form.MERGED):
            looked &= ~self.on_old_form
        return looked

    def _where(self, test: Callable[[LookedFor], object]) -> Bools:
        answers: Bools = np.array([bool(test(one)) for one in self._checklists], dtype=bool)
        return answers.take(self._of_survey)

    def _sum(self, codes: Iterable[str]) -> Floats:
        total = np.zeros(len(self._day))
        for code in codes:
            if code in self._found:
                surveys, counts = self._found[code]
                total[surveys] += counts
        return total

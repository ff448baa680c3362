"""What a first look over the whole sheet shows, before any line is marked."""

from collections.abc import Sequence
from functools import cached_property
from math import isclose

from pca_tutor.derivation.quantity import Part
from pca_tutor.derivation.ranges import as_float
from pca_tutor.marking.calculator import NO_RESULT
from pca_tutor.marking.matching import Line, Ranges
from pca_tutor.marking.rounding import Precision, Shown
from pca_tutor.marking.work import Work
from pca_tutor.reading.answers.typed import Typed
from pca_tutor.sheets.answers import Answer, Entries


def true_values(work: Work, part: Part, form: Entries) -> Ranges:
    """Nothing can be said of an entry that has no true value, such as 0/0."""
    true = {}
    for index in form:
        try:
            true[index] = work.true(part.quantity, index)
        except NO_RESULT:
            continue
    return true


class Survey:
    def __init__(self, answers: Sequence[Answer], work: Work, places: int) -> None:
        self._work, self._places = work, places
        self._likeliest = {each.part: each.versions[0].entries for each in answers if each.versions}

    def precisions(self, line: Line, *, gaps: bool) -> list[Precision]:
        return self._shown.precisions(self._not_exact(line.part, line.typed), gaps=gaps)

    @cached_property
    def _shown(self) -> Shown:
        return Shown([self._not_exact(*each) for each in self._likeliest.items()], self._places)

    def _not_exact(self, part: Part, form: Entries) -> list[Typed]:
        return [
            form[index]
            for index, true in true_values(self._work, part, form).items()
            if not isclose(abs(as_float(form[index].value)), abs(true.middle), rel_tol=1e-13)
        ]

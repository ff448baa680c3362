"""What a first look over the whole sheet shows, before any line is marked."""

from collections.abc import Sequence
from functools import cached_property, partial
from math import isclose

from pca_tutor.derivation.quantity import Part
from pca_tutor.derivation.ranges import as_float
from pca_tutor.marking.calculator import NO_RESULT, Budget, is_hand_sized
from pca_tutor.marking.matching import Line, Ranges
from pca_tutor.marking.reworking import Reworking
from pca_tutor.marking.rounding import Precision
from pca_tutor.marking.shown import Shown
from pca_tutor.marking.work import Work
from pca_tutor.reading.answers.typed import Typed
from pca_tutor.sheets.answers import Answer, Entries

# For a table too large to work by hand: how many numbers the whole sheet may look up.
MOST_LOOK_UPS = 150_000
# With a small one, a line that takes more than these is judged by the working tried so far.
LOOK_UPS_BY_HAND = 200_000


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
        """`places` is the fewest that the paper accepts."""
        self._work, self.solution, self.places = work, work.solution, places
        share = MOST_LOOK_UPS / max(len(answers), 2)
        self._look_ups = LOOK_UPS_BY_HAND if is_hand_sized(self.solution) else share
        self._likeliest = {each.part: each.versions[0].entries for each in answers if each.versions}

    def reworking(self, line: Line, work: Work, budget: Budget | None = None) -> Reworking:
        """At the precisions that the sheet shows, and within the line's share of the look-ups."""
        gaps = bool(work.left_out(line.part.quantity))
        precisions = partial(self._precisions, line, gaps=gaps)
        return Reworking(line, work, precisions, budget or Budget(self._look_ups), gaps=gaps)

    def _precisions(self, line: Line, *, gaps: bool) -> list[Precision]:
        return self._shown.precisions(self._not_exact(line.part, line.typed), gaps=gaps)

    @cached_property
    def _shown(self) -> Shown:
        return Shown([self._not_exact(*each) for each in self._likeliest.items()], self.places)

    def _not_exact(self, part: Part, form: Entries) -> list[Typed]:
        return [
            form[index]
            for index, true in true_values(self._work, part, form).items()
            if not isclose(abs(as_float(form[index].value)), abs(true.middle), rel_tol=1e-13)
        ]

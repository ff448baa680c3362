"""Whether a line follows from the student's own work and, if not, which mistake gives it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from pca_tutor.exact.rounding import rounded
from pca_tutor.tutor.answers import Written
from pca_tutor.tutor.matching import Fit, Target, depends, fit
from pca_tutor.tutor.nearby import Values, inner, near, same, times
from pca_tutor.tutor.routes import INAPPLICABLE, Kind, Route, Routes, flat, folded
from pca_tutor.tutor.rules.setting import Setting
from pca_tutor.tutor.scheme import Key
from pca_tutor.tutor.slips import Slip
from pca_tutor.tutor.spectrum import zeros
from pca_tutor.tutor.truth import signed_like

_MOST_AGREEING = 6
# A length that is out by less than this share was rounded, not left unnormalised.
_STRETCH = Fraction(1, 50)
# The shares of an entry's size within which it is close: outright, and if only its last digit is
# out. The last is the share of the line's largest entry by which a whole number may be out.
_CLOSE, _LAST_DIGIT, _WHOLE = Fraction(1, 2000), Fraction(1, 100), Fraction(3, 20)


@dataclass(frozen=True)
class Attempt:
    """A route set beside what was written."""

    route: Route
    fit: Fit


@dataclass(frozen=True)
class Examiner:
    setting: Setting
    routes: Routes
    key: Key
    written: Written

    def attempts(self, kind: Kind = "sound") -> list[Attempt]:
        return [self._attempt(route) for route in self.routes.to(self.key, kind)]

    def agreeing(self) -> list[Route]:
        """The routes from the student's own lines to what was written, in its sign and scale."""
        found = [a for a in self.attempts() if a.route.own and not a.fit.flaw][:_MOST_AGREEING]
        values = [folded(self.key.step, near(a.fit.values), self.written.width) for a in found]
        return [
            replace(a.route, value=value, trail={**a.route.trail, self.key: value})
            for a, value in zip(found, values, strict=True)
        ]

    def repeats(self) -> bool:
        """Whether this vector has already earned a mark as another component."""
        key, setting = self.key, self.setting
        others = [
            setting.written[other].entries
            for other in setting.accepted
            if other.step in ("v", "e") and other.number != key.number
        ]
        vector = self.written.entries
        return key.step in ("v", "e") and any(
            len(other) == len(vector) and depends(vector, [other]) for other in others
        )

    def diagnose(self, sound: list[Attempt]) -> list[Attempt]:
        """Each way in which the likeliest mistake reproduces the line, if any does."""
        tried = [alike for attempt in sound for alike in self._likenesses(attempt)]
        found = [attempt for attempt in tried + self.attempts("method") if self._explains(attempt)]
        if self._has_twin():
            # With the other component in its right place too, these two were not swapped.
            found = [attempt for attempt in found if _slip(attempt).cause != "unsorted"] or found
        if not found:
            close = [replace(a, route=replace(a.route, slip=self._near(a))) for a in sound]
            close = [attempt for attempt in close if attempt.route.slip]
            found = (
                [attempt for attempt in close if _slip(attempt).kind == "whole"]
                or [self._rounding(a) for a in self.attempts("rounding") if self._explains(a)]
                or close
            )
        likeliest = min(map(_slip, found), key=lambda slip: slip.rank, default=None)
        return [attempt for attempt in found if attempt.route.slip == likeliest][:_MOST_AGREEING]

    def _explains(self, attempt: Attempt) -> bool:
        """Some slip at an earlier step will round to almost any one-figure decimals, by chance."""
        if attempt.fit.flaw or _slip(attempt).step == self.key.step:
            return not attempt.fit.flaw
        pairs = zip(self.written.cells, near(attempt.fit.values), strict=True)
        given = [(cell, x) for cell, x in pairs if cell]
        rough = all(cell.figures == 1 or abs(cell.near) in (0, 1) for cell, _ in given)
        return not rough or all(same((cell.near,), (x,)) for cell, x in given if cell.span)

    def _rounding(self, attempt: Attempt) -> Attempt:
        """A line that has fewer places than it was rounded to was rounded again."""
        slip = _slip(attempt)
        pairs = zip(self.written.cells, near(attempt.fit.values), strict=True)
        if slip.step == self.key.step and any(cell and cell.near != x for cell, x in pairs):
            return replace(attempt, route=replace(attempt.route, slip=replace(slip, kind="twice")))
        return attempt

    def _attempt(self, route: Route, *, stretched: bool = False) -> Attempt:
        step, written = self.key.step, self.written
        values, width = flat(step, route.value)
        # Scores take their sign from the student's own vector.
        own = Key("e", self.key.number) in self.setting.written and not route.slip
        target = Target(values, width, exact=False, graded=step == "polynomial")
        if stretched or step in ("v", "polynomial"):
            target = replace(target, freedom="scale")
        elif step in ("e", "loadings") or (step == "z" and not own):
            target = replace(target, freedom="sign")
        elif step == "projection":
            free = [Key("e", i + 1) not in self.setting.written for i in range(len(values))]
            target = replace(target, values=signed_like(written, values, free))
        if any(zero.span for zero in written.zeros):
            try:
                target = replace(target, zeros=zeros(values))
            except INAPPLICABLE:
                return Attempt(route, Fit(values, "cells"))
        return Attempt(route, fit(written, target))

    def _likenesses(self, attempt: Attempt) -> Iterator[Attempt]:
        """The right numbers in another order, with other signs, or at another scale."""
        step, written = self.key.step, self.written
        if attempt.fit.flaw != "cells":
            return
        values = near(attempt.fit.values)
        typed = [cell.near if cell else x for cell, x in zip(written.cells, values, strict=True)]

        def changed(kind: str, new: Values, *, stretched: bool = False) -> Attempt:
            value = folded(step, new, written.width)
            route = replace(attempt.route, value=value, slip=Slip(kind, step))
            return self._attempt(route, stretched=stretched)

        if step in ("eigenvalues", "ratios"):
            yield changed("unsorted", _arranged(values, written))
        if step in ("z", "projection"):
            yield changed("other-sign", times(values, -1))
        yield changed("sign", near(signed_like(written, values, [True] * len(values))))
        if step in ("e", "z") and any(values):
            ratio = inner(typed, typed) / inner(values, values)
            # Setting one entry to 1 can leave the length very near to 1.
            pinned = any(not cell.span and abs(cell.near) == 1 for cell in written.entries)
            if abs(ratio - 1) > 2 * _STRETCH or (pinned and step == "e"):
                kind = "not-normalized" if step == "e" else "stretched"
                yield changed(kind, values, stretched=True)

    def _has_twin(self) -> bool:
        vector = self.written.entries
        return self.key.step in ("v", "e") and any(
            other.step in ("v", "e")
            and other.number != self.key.number
            and len(written.entries) == len(vector)
            and depends(vector, [written.entries])
            for other, written in self.setting.written.items()
        )

    def _near(self, attempt: Attempt) -> Slip | None:
        """Rounding whose place can't be told: whole numbers, or decimals that are just out."""
        if attempt.fit.flaw != "cells" or not attempt.fit.wrong or self.key.step == "kept":
            return None
        values = near(attempt.fit.values)
        largest = max(map(abs, values))
        pairs = [(cell, values[i]) for i in attempt.fit.wrong if (cell := self.written.cells[i])]
        if all(
            not cell.span and cell.near == rounded(x, 0) and abs(cell.near - x) <= _WHOLE * largest
            for cell, x in pairs
        ):
            # One digit is too little to show that it came from the student's own working.
            by_chance = attempt.route.own and len(values) == 1 and largest < 10
            return None if by_chance else Slip("whole", self.key.step)
        for cell, x in pairs:
            gap, size, (low, high) = abs(cell.near - x), max(abs(x), largest / 10), cell.bounds
            if not cell.span or gap > max(_CLOSE * size, min(high - low, _LAST_DIGIT * size)):
                return None
        return Slip("close", self.key.step)


def _slip(attempt: Attempt) -> Slip:
    assert attempt.route.slip
    return attempt.route.slip


def _arranged(values: Values, written: Written) -> Values:
    """The values moved to where the nearest numbers were written."""
    left = list(values)
    placed = {}
    for i, cell in sorted(
        enumerate(written.cells), key=lambda pair: -pair[1].near if pair[1] else 0
    ):
        if cell and len(written.entries) == len(values):
            placed[i] = left.pop(left.index(max(left)))
        elif cell:
            gaps = [abs(x - cell.near) for x in left]
            placed[i] = left.pop(gaps.index(min(gaps)))
    return tuple(placed[i] if i in placed else left.pop(0) for i in range(len(values)))

"""Whether typed numbers are these values, allowing for their last place, sign and scale."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import hypot, isfinite
from typing import NamedTuple, TypeAlias

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.quantity import Part
from pca_tutor.derivation.ranges import Range, as_float
from pca_tutor.frozen import frozen
from pca_tutor.limits import MAX_FEATURES
from pca_tutor.marking.rounding import Precision, is_short, is_whole
from pca_tutor.marking.work import component
from pca_tutor.sheets.answers import Entries

Ranges: TypeAlias = Mapping[Index, Range]

# Float error, as a share of an entry, and of the largest entry in its line.
_NOISE, _LINE_NOISE = 1e-12, 1e-14
# What software loses is more, but shows only in long decimals and in zeros such as 1.1e-16.
_SOFTWARE_NOISE, _SOFTWARE_FIGURES = 1e-10, 10
# As many as a vector can have entries. A long line of scores is only tried at its first ones.
_MOST_PIVOTS = MAX_FEATURES


class Match(NamedTuple):
    # In the line's own signs and scale.
    expected: Ranges
    wrong: frozenset[Index]
    # The components that had to be negated.
    flipped: frozenset[int] = frozenset()


@frozen
class Line:
    """The numbers of one answer."""

    part: Part
    typed: Entries
    # The components that may still point either way.
    free: frozenset[int] = frozenset()
    # The fewest decimal places that the paper accepts. A shorter decimal is padded with zeros.
    places: int = 0

    @cached_property
    def values(self) -> dict[Index, float]:
        return {index: as_float(x.value) for index, x in self.typed.items()}

    @cached_property
    def units(self) -> dict[Index, float]:
        """The size of each last place, or 0 for what is exact."""
        most = 10.0**-self.places if self.places else float("inf")
        return {
            index: as_float(x.unit) if x.worked else min(as_float(x.unit), most)
            for index, x in self.typed.items()
        }

    @cached_property
    def size(self) -> float:
        return max(map(abs, self.values.values()), default=0)

    @property
    def is_too_short(self) -> bool:
        return all(is_short(x, self.places) for x in self.typed.values())

    def unit(self, index: Index, precision: Precision | None) -> float:
        """At a precision, 13 and 0.7 may be 13.00 and 0.70, or 13 may be 13.4 to two figures."""
        typed, unit = self.typed[index], self.units[index]
        if precision is None or typed.worked or (typed.exact and not is_whole(typed)):
            return unit
        worked_to = precision.unit(self.values[index])
        return min(unit or worked_to, worked_to)

    def spans(self, precision: Precision | None = None) -> dict[Index, Range]:
        """The numbers that each entry may stand for, rounded or cut off."""
        if precision not in self._spans:
            self._spans[precision] = {index: self._span(index, precision) for index in self.typed}
        return self._spans[precision]

    def widest_spans(self) -> dict[Index, Range]:
        """As `spans`, but allowing that a whole number is rounded: 870000 may be 872,310."""
        return {
            index: Range(x).widened(10.0 ** _final_zeros(x))
            if is_whole(self.typed[index])
            else span
            for (index, span), x in zip(self.spans().items(), self.values.values(), strict=True)
        }

    def match(self, expected: Ranges, precision: Precision | None = None) -> Match:
        spans = self.spans(precision)
        if self.part.quantity.freedom == "scale":
            return min(self._multiples(expected, precision), key=lambda match: len(match.wrong))
        flipped = frozenset(i for i in self.free if self._agreement(expected, i) < 0)
        match = self._turned(expected, flipped, spans)
        if len(match.wrong) > 1 and len(self.free) == 1:
            # One large slip can make a vector seem to point the other way.
            other = self._turned(expected, self.free - flipped, spans)
            return other if len(other.wrong) == 1 else match
        return match

    def is_multiple_of(self, expected: Ranges) -> bool:
        return not all(match.wrong for match in self._multiples(expected, None))

    @cached_property
    def _spans(self) -> dict[Precision | None, dict[Index, Range]]:
        return {}

    def _turned(self, expected: Ranges, flipped: frozenset[int], spans: Ranges) -> Match:
        if flipped:
            quantity = self.part.quantity
            expected = {
                index: -x if component(quantity, index) in flipped else x
                for index, x in expected.items()
            }
        return Match(expected, _outside(expected, spans), flipped)

    def _span(self, index: Index, precision: Precision | None) -> Range:
        x, typed, unit = self.values[index], self.typed[index], self.unit(index, precision)
        noise = _NOISE * abs(x) + _LINE_NOISE * self.size
        negligible = abs(x) < _SOFTWARE_NOISE * self.size
        if typed.figures >= _SOFTWARE_FIGURES or (negligible and not typed.exact):
            noise = _SOFTWARE_NOISE * self.size
        # 2.6 is 2.55 to 2.65 rounded, or up to 2.7 cut off, though never 2.7 itself.
        inward, outward = unit if typed.worked else unit / 2, unit - 2 * noise * bool(unit)
        outward = max(outward, inward)
        below, above = inward if x > 0 else outward, inward if x < 0 else outward
        return Range(x - below - noise, x + above + noise)

    def _relative(self, index: Index) -> Range:
        """Beside a rounded entry that sets the scale, where one figure would fit any direction."""
        two_figures = Precision(2, significant=True).unit(self.size)
        unit = min(self.units[index] or self.size * _NOISE, two_figures)
        return Range(self.values[index]).widened(1.5 * unit)

    def _agreement(self, expected: Ranges, i: int) -> float:
        quantity = self.part.quantity
        mine = (index for index in self.typed if component(quantity, index) == i)
        return sum(self.values[index] * expected[index].middle for index in mine)

    def _multiples(self, expected: Ranges, precision: Precision | None) -> Iterator[Match]:
        """At the scales that a person would choose: one entry as typed, or length 1."""
        spans = self.spans(precision)
        # 1.0 is a chosen entry, as 1 is, and not a rounded one.
        chosen = [at for at, x in self.values.items() if self.typed[at].exact or x in range(-9, 10)]
        pivots = [at for at in chosen if self.values[at]]
        if pivots:
            pivots = [at for at in pivots if self.typed[at].exact] or pivots
            if precision:
                # The other whole numbers may be rounded, and must not set the scale.
                pivots = [min(pivots, key=lambda at: abs(self.values[at]))]
            allowed = spans
        else:
            pivots = [max(self.values, key=lambda at: abs(self.values[at]))] if self.size else []
            allowed = {at: self._relative(at) for at in self.typed}
        for pivot in pivots:
            if not expected[pivot].meets(Range(0)):
                factor = Range(self.values[pivot]) / expected[pivot]
                scaled = {index: each * factor for index, each in expected.items()}
                scaled[pivot] = Range(self.values[pivot])
                yield Match(scaled, _outside(scaled, allowed))
        length = hypot(*(x.middle for x in expected.values())) or 1
        for side in (1, -1):
            scaled = {index: x * (side / length) for index, x in expected.items()}
            yield Match(scaled, _outside(scaled, spans))


def _final_zeros(whole: float) -> int:
    digits = f"{whole:.0f}"
    return len(digits) - len(digits.rstrip("0")) if whole else 0


def _outside(expected: Ranges, spans: Ranges) -> frozenset[Index]:
    return frozenset(
        index
        for index, span in spans.items()
        if not (span.meets(expected[index]) and isfinite(span.middle))
    )

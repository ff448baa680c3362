"""A typed number: its value, and for a decimal the true values that it could stand for."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from pca_tutor.exact.intervals import narrowing
from pca_tutor.exact.numbers import Number, sqrt

Span: TypeAlias = tuple[Fraction, Fraction]

BITS = 192


@dataclass(frozen=True)
class Entry:
    value: Number
    # None for a whole number, fraction or surd. A span includes only its end nearer to zero.
    span: Span | None = None
    # The significant figures of the roughest decimal in it, or None if it holds no decimal.
    figures: int | None = None
    # Whether decimals were combined to make it, as in 16.38/19.73.
    worked: bool = False

    @cached_property
    def bounds(self) -> Span:
        return self.span or enclosure(self.value)

    @cached_property
    def near(self) -> Fraction:
        """The value as a fraction, to over 50 digits."""
        return enclosure(self.value)[0]

    def may_be(self, number: Fraction | int) -> bool:
        return self.bounds[0] <= number <= self.bounds[1]

    def overlaps(self, other: "Entry") -> bool:
        return (self - other).may_be(0)

    def firm(self, figures: int) -> "Entry":
        """Exact if it has fewer figures than this: the 0.5 in 0.5√2 is not a rounded number."""
        rough = self.span and self.figures is not None and self.figures < figures
        return replace(self, span=None) if rough else self

    def __neg__(self) -> "Entry":
        return self._shifted(Fraction(-1))

    def __add__(self, other: "Entry") -> "Entry":
        if self == ZERO or other == ZERO:
            return other if self == ZERO else self
        value = self.value + other.value
        if not (self.span or other.span):
            return self._joined(other, value, None)
        (a, b), (c, d) = self.bounds, other.bounds
        return self._joined(other, value, (a + c, b + d))

    def __sub__(self, other: "Entry") -> "Entry":
        return self + -other

    def __mul__(self, other: "Entry") -> "Entry":
        if self == ZERO or other == ZERO:
            return ZERO
        for one, factor in ((self, other), (other, self)):
            if factor.only_shifts and isinstance(factor.value, Fraction):
                return one._shifted(factor.value)
        value = self.value * other.value
        if not (self.span or other.span):
            return self._joined(other, value, None)
        ends = [a * b for a in self.bounds for b in other.bounds]
        return self._joined(other, value, (min(ends), max(ends)))

    def inverse(self) -> "Entry":
        """For an entry that can't be zero."""
        span = (1 / self.span[1], 1 / self.span[0]) if self.span else None
        return self._joined(self, 1 / self.value, span)

    def root(self) -> "Entry":
        """For an entry that is positive."""
        ends = [enclosure(sqrt(end))[0] for end in self.span or ()]
        return self._joined(self, sqrt(self.value), (ends[0], ends[1]) if ends else None)

    @property
    def only_shifts(self) -> bool:
        """Whether it is ±10ⁿ, which changes no digit of a decimal."""
        if self.figures is not None or not isinstance(self.value, Fraction):
            return False
        return str(abs(self.value.numerator) * self.value.denominator).rstrip("0") == "1"

    def _shifted(self, factor: Fraction) -> "Entry":
        ends = sorted(end * factor for end in self.span or ())
        return replace(self, value=self.value * factor, span=(ends[0], ends[1]) if ends else None)

    def _joined(self, other: "Entry", value: Number, span: Span | None) -> "Entry":
        figures = min((f for f in (self.figures, other.figures) if f is not None), default=None)
        return Entry(value, span, figures, worked=figures is not None)


ZERO, ONE = Entry(Fraction(0)), Entry(Fraction(1))


def decimal_entry(value: Fraction, unit: Fraction) -> Entry:
    """A decimal whose last place is worth `unit`. It may have been rounded or cut off."""
    size = abs(value)
    low, high = (size - unit / 2, size + unit) if size else (-unit, unit)
    return Entry(value, (low, high) if value >= 0 else (-high, -low), len(str(size // unit)))


def as_percentage(entry: Entry) -> Entry:
    """82% is a decimal, although 82 is a whole number."""
    if entry.figures is None and isinstance(entry.value, Fraction) and entry.value.denominator == 1:
        entry = decimal_entry(entry.value, Fraction(1))
    return entry * Entry(Fraction(1, 100))


def enclosure(number: Number) -> Span:
    return (number, number) if isinstance(number, Fraction) else next(narrowing(number, BITS))

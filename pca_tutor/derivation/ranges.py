"""A number that is known only to lie between two bounds, as a rounded one is.

These are for marking alone. No solution is worked in them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf, sqrt

from pca_tutor.derivation.terms import Undefined
from pca_tutor.exact.numbers import Number
from pca_tutor.exact.rounding import approximate

# Stands for "no bound". Unlike infinity, it can be multiplied by zero.
_VAST = 1e60


class Range:
    __slots__ = ("high", "low")

    def __init__(self, low: float, high: float | None = None) -> None:
        self.low, self.high = low, low if high is None else high

    def __repr__(self) -> str:
        return f"Range({self.low}, {self.high})"

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def radius(self) -> float:
        return (self.high - self.low) / 2

    def widened(self, by: float) -> Range:
        return Range(self.low - by, self.high + by)

    def meets(self, other: Range) -> bool:
        return self.low <= other.high and other.low <= self.high

    def within(self, other: Range) -> Range:
        """The part of it that lies in the other, or else the other's nearest end."""
        return Range(*(min(max(end, other.low), other.high) for end in (self.low, self.high)))

    def __neg__(self) -> Range:
        return Range(-self.high, -self.low)

    def __add__(self, other: Range) -> Range:
        return Range(self.low + other.low, self.high + other.high)

    def __sub__(self, other: Range) -> Range:
        return Range(self.low - other.high, self.high - other.low)

    def __mul__(self, other: Range | float) -> Range:
        if isinstance(other, Range):
            return Product(*self._times(other.low, other.high))
        return Range(*self._times(other, other))

    def _times(self, c: float, d: float) -> tuple[float, float]:
        if c == d and self.low == self.high:
            return (self.low * c,) * 2
        ends = self.low * c, self.low * d, self.high * c, self.high * d
        return min(ends), max(ends)

    def __truediv__(self, other: Range) -> Range:
        if other.low == other.high == 0:
            raise Undefined
        if other.low <= 0 <= other.high:
            return Range(-_VAST, _VAST)
        return Range(*self._times(1 / other.high, 1 / other.low))

    def squared(self) -> Range:
        ends = self.low * self.low, self.high * self.high
        return Product(0 if self.low < 0 < self.high else min(ends), max(ends))

    def root(self) -> Range:
        if self.high < 0:
            raise Undefined
        return Range(sqrt(max(self.low, 0)), sqrt(self.high))


class Product(Range):
    """Of two numbers. Some people write each one down, and others add them up in the calculator."""

    __slots__ = ()


def as_float(number: Number) -> float:
    near = approximate(number)
    try:
        return near.numerator / near.denominator
    except OverflowError:
        return inf if near > 0 else -inf


def total(terms: Iterable[Range]) -> Range:
    low = high = 0.0
    for term in terms:
        low, high = low + term.low, high + term.high
    return Range(low, high)


def hull(*ranges: Range) -> Range:
    """The least range that holds them all."""
    return Range(min(each.low for each in ranges), max(each.high for each in ranges))


def through(function: Callable[[float], float], x: Range) -> Range:
    """For a function that bends little across the range, such as a cosine."""
    results = function(x.low), function(x.middle), function(x.high)
    return Range(min(results), max(results))


def alignment(first: Iterable[Range], second: Iterable[Range]) -> float:
    """The dot product of the middles: negative if the two point opposite ways."""
    return sum(a.middle * b.middle for a, b in zip(first, second, strict=True))

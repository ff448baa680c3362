"""Arithmetic that rounds as a sheet's writer may have."""

from collections.abc import Callable
from functools import reduce
from math import copysign, floor, isfinite, log10
from operator import mul
from typing import NamedTuple, TypeAlias

from pca_tutor.derivation.ranges import Product, Range, as_float, hull, total
from pca_tutor.exact.numbers import Number
from pca_tutor.frozen import frozen
from pca_tutor.reading.answers.typed import Typed

# Working that is any coarser says too little to be followed.
FEWEST_DIGITS = 2


class Precision(NamedTuple):
    digits: int
    # Significant figures, or else decimal places.
    significant: bool = False

    def unit(self, x: float) -> float:
        """The size of the last place that x is given to."""
        if self.significant and x and isfinite(x):
            return 10.0 ** (floor(log10(abs(x)) + 1e-12) + 1 - self.digits)
        return 10.0**-self.digits


# What becomes of a count of units, such as 266.67 hundredths. The nudges allow for float error.
Habit: TypeAlias = Callable[[float], float]


def keep(units: float) -> float:
    return units


def round_off(units: float) -> float:
    return (units + 0.5 + 1e-7) // 1


def cut_off(units: float) -> float:
    return (units + 1e-7) // 1


ANY_HABIT = keep, round_off, cut_off


class Rounded(Range):
    __slots__ = ("before",)
    before: Range


def unrounded(x: Range) -> Range:
    """What the calculator showed when x was written down."""
    return x.before if isinstance(x, Rounded) else x


@frozen
class Rounding:
    """Each result is the range of what these habits would make of it."""

    precision: Precision | None = None
    habits: tuple[Habit, ...] = ANY_HABIT
    keeps_products: bool = False

    def rounded(self, x: Range) -> Range:
        if self.precision is None or (self.keeps_products and isinstance(x, Product)):
            return x
        lows = self._outcomes(x.low, self.precision)
        highs = lows if x.high == x.low else self._outcomes(x.high, self.precision)
        result = Rounded(min(lows), max(highs))
        result.before = unrounded(x)
        return result

    def _outcomes(self, x: float, precision: Precision) -> list[float]:
        unit = precision.unit(x)
        units, step = abs(x) / unit, copysign(unit, x)
        return [habit(units) * step for habit in self.habits]

    def number(self, value: Number) -> Range:
        return Range(as_float(value))

    def total(self, *terms: Range) -> Range:
        if self.habits == ANY_HABIT and self.precision and self.precision.significant and terms:
            # Some write down each running total.
            running = reduce(lambda a, b: self.rounded(a + b), terms)
            return hull(running, self.rounded(total(terms)))
        return self.rounded(total(terms))

    def product(self, *factors: Range) -> Range:
        """Several factors are keyed in at once, though some write down each step."""
        at_once = self.rounded(reduce(mul, factors))
        if self.habits == ANY_HABIT and self.precision and len(factors) > 2:
            return hull(at_once, reduce(lambda a, b: self.rounded(a * b), factors))
        return at_once

    def quotient(self, top: Range, bottom: Range) -> Range:
        return self.rounded(top / bottom)

    def negative(self, operand: Range) -> Range:
        return -operand

    def square(self, operand: Range) -> Range:
        return self.rounded(operand.squared())

    def root(self, operand: Range) -> Range:
        return self.rounded(operand.root())


UNROUNDED = Rounding()


def is_whole(typed: Typed) -> bool:
    return typed.exact and typed.near.denominator == 1


def is_short(typed: Typed, places: int) -> bool:
    """Whether it has fewer decimal places than these. Fractions and surds have none to count."""
    return places > 0 and (is_whole(typed) or (typed.unit * 10**places > 1 and not typed.worked))

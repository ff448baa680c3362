"""A number as it was typed: its exact value, and how finely it was given."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import log10

from pca_tutor.exact.intervals import narrowing
from pca_tutor.exact.numbers import Number, sqrt
from pca_tutor.frozen import frozen
from pca_tutor.reading.answers.limits import Unreadable
from pca_tutor.reading.numbers import fault
from pca_tutor.reading.text import quoted

_BITS = 192


@frozen
class Typed:
    """2.67 has the unit 1/100 and 3 figures. Whole numbers, fractions and surds have neither."""

    value: Number
    # The size of the last place. For 3 × 6.6, how far that place moves the result: 3/10.
    unit: Fraction = Fraction(0)
    # Significant figures, of the roughest decimal if there are several. 0.00 has none.
    figures: int = 0
    # Whether it is arithmetic on rounded decimals, as 16.38/19.73 is.
    worked: bool = False
    # 82% has the value 41/50 and the unit 1/100.
    percent: bool = False

    @property
    def exact(self) -> bool:
        return not self.unit

    @property
    def places(self) -> int:
        """2 for the unit 1/100, −2 for 100, and 0 for what is exact."""
        return round(log10(self.unit.denominator) - log10(self.unit.numerator)) if self.unit else 0

    @property
    def near(self) -> Fraction:
        """The value as a fraction, to over 50 digits."""
        return self._enclosure()[0]

    @property
    def may_be_zero(self) -> bool:
        low, high = self._enclosure()
        return low <= 0 <= high

    def agrees(self, other: Typed) -> bool:
        """Whether the two could be one number, differently rounded."""
        slack = self.unit + other.unit + abs(self.near) / (1 << _BITS // 2)
        return abs(self.near - other.near) <= slack

    def __neg__(self) -> Typed:
        return replace(self, value=-self.value)

    def __add__(self, other: Typed) -> Typed:
        if ZERO in (self, other):
            return other if self == ZERO else self
        a, b = self._operand(), other._operand()
        return _worked(a.value + b.value, a.unit + b.unit, a, b)

    def __mul__(self, other: Typed) -> Typed:
        for number, factor in ((self, other), (other, self)):
            if shift := factor._power_of_ten():
                return replace(number, value=number.value * shift, unit=number.unit * abs(shift))
        a, b = self._operand(), other._operand()
        if a.exact and b.exact:
            return Typed(a.value * b.value)
        return _worked(a.value * b.value, a.unit * abs(b.near) + b.unit * abs(a.near), a, b)

    def inverse(self) -> Typed:
        if self.may_be_zero:
            raise Unreadable("It divides by zero.")
        a = self._operand()
        return _worked(1 / a.value, a.unit / a.near**2, a)

    def root(self) -> Typed:
        if self.may_be_zero:
            return ZERO
        if self.near < 0:
            raise Unreadable("It takes the root of a negative number, and PCA has only real ones.")
        a, root = self._operand(), Typed(sqrt(self.value))
        return _worked(root.value, a.unit / (2 * root.near), a)

    def squared(self) -> Typed:
        unit = self.unit * (2 * abs(self.near) + self.unit)
        return Typed(self.value * self.value, unit, self.figures, worked=not self.exact)

    def as_percentage(self) -> Typed:
        """82% is a rounded number, although 82 is whole."""
        number = self
        if self.exact and isinstance(self.value, Fraction) and self.value.denominator == 1:
            number = Typed(self.value, Fraction(1), len(str(abs(self.value))))
        return replace(number * Typed(Fraction(1, 100)), percent=True)

    def _enclosure(self) -> tuple[Fraction, Fraction]:
        value = self.value
        return (value, value) if isinstance(value, Fraction) else next(narrowing(value, _BITS))

    def _operand(self) -> Typed:
        """In a calculation, decimals such as 0.4, 2.5 and 0.75 are meant exactly."""
        if self.exact or self.worked:
            return self
        quarters = (self.near.denominator, self.unit.denominator) in ((2, 10), (4, 100))
        return Typed(self.value) if self.figures <= 1 or quarters else self

    def _power_of_ten(self) -> Fraction | None:
        """The value if it is ±10ⁿ, which changes no digit of a decimal."""
        if not self.exact or not isinstance(self.value, Fraction):
            return None
        digits = abs(self.value.numerator) * self.value.denominator
        return self.value if str(digits).rstrip("0") == "1" else None


ZERO, ONE = Typed(Fraction(0)), Typed(Fraction(1))


@lru_cache(maxsize=4_000)
def literal(text: str) -> Typed:
    """From digits with a point or an exponent, such as 2.67 or 1.1e-16."""
    if problem := fault(text):
        raise Unreadable(f"{quoted(text, 24)} {problem.partition('. ')[0]}.")
    mantissa, _, exponent = text.partition("e")
    places, power = len(mantissa.partition(".")[2]), int(exponent or 0)
    if not places and power >= 0:
        return Typed(Fraction(text))
    figures = len(mantissa.replace(".", "").lstrip("+-0"))
    return Typed(Fraction(text), Fraction(10) ** (power - places), figures)


def _worked(value: Number, unit: Fraction, *operands: Typed) -> Typed:
    # Decimals that nearly cancel could stand for anything, so their difference is taken as exact.
    if not unit or 4 * unit > abs(Typed(value).near):
        return Typed(value)
    if unit.denominator.bit_length() > _BITS:
        scale = Fraction(2) ** (64 + unit.denominator.bit_length() - unit.numerator.bit_length())
        unit = round(unit * scale) / scale
    return Typed(value, unit, min(a.figures for a in operands if a.unit), worked=True)

"""Fractions that stand in for irrational numbers, to over 45 digits.

A line is only ever marked correct by exact arithmetic. These serve for carrying a student's own
numbers forward and for trying out mistakes, where hundreds of values may be needed at once.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

from pca_tutor.exact.numbers import ZERO, Number, sqrt
from pca_tutor.reading.answers.entry import enclosure

Values: TypeAlias = tuple[Fraction, ...]

# Numbers that agree to this share of the largest in their line are taken as equal.
TOLERANCE = Fraction(1, 10**35)
_BITS = 160


def near(numbers: Iterable[Number]) -> Values:
    return tuple(low if low > 0 or high < 0 else ZERO for low, high in map(enclosure, numbers))


def bits(values: Iterable[Fraction]) -> int:
    return max(part.bit_length() for value in values for part in value.as_integer_ratio())


def trimmed(values: Values) -> Values:
    """Long fractions over one short denominator, since their digits multiply at every step."""
    if bits(values) <= _BITS:
        return values
    size = max(map(abs, values))
    step = Fraction(2) ** (size.numerator.bit_length() - size.denominator.bit_length() - _BITS)
    return tuple(round(value / step) * step for value in values)


def root(number: Fraction) -> Fraction:
    return near([sqrt(number)])[0]


def inner(left: Iterable[Fraction], right: Iterable[Fraction]) -> Fraction:
    return sum((a * b for a, b in zip(left, right, strict=True)), ZERO)


def times(values: Iterable[Fraction], factor: Fraction | int) -> Values:
    return tuple(value * factor for value in values)


def unit(vector: Values) -> Values:
    return times(vector, 1 / root(inner(vector, vector)))


def slack(values: Iterable[Fraction]) -> Fraction:
    return max(map(abs, values)) * TOLERANCE


def same(left: Values, right: Values, tolerance: Fraction = TOLERANCE) -> bool:
    if len(left) != len(right):
        return False
    room = max(map(abs, right)) * tolerance
    return all(abs(a - b) <= room for a, b in zip(left, right, strict=True))


def rejection(vector: Values, others: Sequence[Values]) -> Values:
    """What is left of a vector when its parts along the others, in turn, are taken away."""
    basis: list[Values] = []
    for current in (*others, vector):
        floor = slack(current)
        for earlier in basis:
            part = inner(current, earlier) / inner(earlier, earlier)
            current = tuple(a - part * b for a, b in zip(current, earlier, strict=True))
        if max(map(abs, current)) > floor:
            basis.append(current)
    return current


def settled(values: Values) -> Values:
    """For display: 1.99999… to 45 places was 2."""
    room = slack(values)
    simple = (value.limit_denominator(10**9) for value in values)
    return tuple(s if abs(s - x) <= room else x for s, x in zip(simple, values, strict=True))

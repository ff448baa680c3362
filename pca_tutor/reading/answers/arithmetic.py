"""Arithmetic on what was typed: numbers, polynomials in λ and arrays, all within limits."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import starmap, zip_longest
from math import log2
from typing import TypeAlias

from pca_tutor.exact.numbers import Surd, surd_terms
from pca_tutor.limits import MAX_FEATURES
from pca_tutor.reading.answers.entry import ONE, ZERO, Entry
from pca_tutor.reading.answers.limits import MAX_DIGITS, MAX_OPERATIONS, MAX_ROOTS, Unreadable

# In a calculation, a decimal with fewer figures than this is meant exactly.
ROUNDED_FIGURES = 3
_MAX_BITS = MAX_DIGITS * log2(10)
_TOO_LARGE = f"A number in it would have more than {MAX_DIGITS:,} digits. Simplify it."


@dataclass(frozen=True)
class Term:
    """A polynomial in λ, constant first. A plain number has only the constant."""

    coefficients: tuple[Entry, ...]
    # Its zeros, if it was typed as a product of linear factors.
    zeros: tuple[Entry, ...] = ()
    # What it took to make, which bounds the cost of comparing it exactly.
    roots: int = 0
    operations: int = 0

    def __post_init__(self) -> None:
        if self.degree > MAX_FEATURES:
            raise Unreadable(f"Its degree is above {MAX_FEATURES}. Check the powers.")
        if self.roots > MAX_ROOTS or self.terms > MAX_ROOTS * len(self.coefficients):
            raise Unreadable(f"A number in it has more than {MAX_ROOTS} roots. Give its decimal.")
        if self.operations > MAX_OPERATIONS:
            raise Unreadable(f"A number in it takes over {MAX_OPERATIONS} operations. Simplify it.")
        if max(map(_bits, self.coefficients)) > _MAX_BITS:
            raise Unreadable(_TOO_LARGE)

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    @property
    def terms(self) -> int:
        return sum(
            len(c.value.terms) if isinstance(c.value, Surd) else 1 for c in self.coefficients
        )

    @property
    def known_zeros(self) -> tuple[Entry, ...]:
        if self.degree == 1 and not self.coefficients[1].may_be(0):
            return (-self.coefficients[0] * self.coefficients[1].inverse(),)
        return self.zeros

    def number(self) -> Entry:
        if self.degree:
            raise Unreadable("It has a letter where a number is needed.")
        return self.coefficients[0]


@dataclass(frozen=True)
class Array:
    rows: tuple[tuple[Entry, ...], ...]


Value: TypeAlias = Term | Array


def term(value: Value) -> Term:
    if isinstance(value, Array):
        raise Unreadable("A vector or matrix can only be multiplied or divided by a number.")
    return value


def add(left: Term, right: Term) -> Term:
    sums = list(starmap(_plus, zip_longest(left.coefficients, right.coefficients, fillvalue=ZERO)))
    while len(sums) > 1 and sums[-1].value == 0:
        sums.pop()
    return _made(sums, (), left, right)


def multiply(left: Value, right: Value) -> Value:
    if isinstance(left, Array) and isinstance(right, Array):
        return Array(left.rows + right.rows)
    if isinstance(right, Array):
        left, right = right, left
    if isinstance(left, Array):
        # 0.71(1, 1) is rounded, and 0.5(5, 3) is not.
        factor = term(right).number().firm(2)
        return Array(tuple(tuple(Term((x * factor,)).number() for x in row) for row in left.rows))
    return times(left, term(right))


def times(left: Term, right: Term) -> Term:
    products = [ZERO] * (left.degree + right.degree + 1)
    for i, a in enumerate(left.coefficients):
        for j, b in enumerate(right.coefficients):
            # Moving the point, or scaling a whole polynomial, leaves a rounded number rounded.
            x = a if b.only_shifts or left.degree > right.degree == 0 else a.firm(ROUNDED_FIGURES)
            y = b if a.only_shifts or right.degree > left.degree == 0 else b.firm(ROUNDED_FIGURES)
            products[i + j] = _plus(products[i + j], x * y)
    return _made(products, left.known_zeros + right.known_zeros, left, right)


def invert(value: Term) -> Term:
    number = value.number().firm(ROUNDED_FIGURES)
    if number.may_be(0):
        raise Unreadable("It divides by zero.")
    return replace(value, coefficients=(number.inverse(),))


def root(value: Term) -> Term:
    number = value.number().firm(ROUNDED_FIGURES)
    if number.value == 0:
        return value
    if number.bounds[0] <= 0:
        raise Unreadable("It takes the root of a negative number, and PCA has only real ones.")
    return Term((number.root(),), (), value.roots + 1, value.operations + 1)


def raise_to(base: Term, exponent: Term) -> Term:
    power = exponent.number().value
    if not isinstance(power, Fraction) or power.denominator > 2:
        raise Unreadable("A power must be a whole number or a half. Give other roots as decimals.")
    if power.denominator == 2:
        base = root(base)
    if power < 0:
        base = invert(base)
    count, first = abs(power.numerator), base.coefficients[0]
    if count * max(map(_bits, base.coefficients)) > 2 * _MAX_BITS:
        raise Unreadable(_TOO_LARGE)
    if not base.degree and first.figures is None and isinstance(first.value, Fraction):
        return replace(base, coefficients=(Entry(first.value**count),))
    if base == VARIABLE:
        return Term((*(ZERO,) * count, ONE), (ZERO,) * count)
    result = Term((ONE,))
    for _ in range(count):
        result = times(result, base)
    return result


def _plus(left: Entry, right: Entry) -> Entry:
    if ZERO in (left, right):
        return left + right
    total = left.firm(ROUNDED_FIGURES) + right.firm(ROUNDED_FIGURES)
    low, high = total.span or (0, 0)
    # Decimals that nearly cancel could stand for anything, so their difference is taken as exact.
    return replace(total, span=None) if 5 * (high - low) > abs(total.near) else total


def _made(coefficients: list[Entry], zeros: tuple[Entry, ...], left: Term, right: Term) -> Term:
    zeros = zeros if len(zeros) == len(coefficients) - 1 else ()
    operations = left.operations + right.operations + 1
    return Term(tuple(coefficients), zeros, left.roots + right.roots, operations)


def _bits(entry: Entry) -> int:
    if isinstance(entry.value, Fraction | Surd):
        parts = [part for r, q in surd_terms(entry.value) for part in (r, *q.as_integer_ratio())]
    else:
        parts = list(entry.near.as_integer_ratio())
    return max((part.bit_length() for part in parts), default=1)


MINUS_ONE, VARIABLE = Term((-ONE,)), Term((ZERO, ONE))

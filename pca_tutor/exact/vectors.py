"""Directions in their tidiest form."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from pca_tutor.exact.numbers import (
    ONE,
    Combination,
    Number,
    Surd,
    Vector,
    single,
    sqrt,
    surd_terms,
)
from pca_tutor.exact.order import sign
from pca_tutor.exact.polynomials import cleared


def scaled(vector: Sequence[Number], factor: Number | int) -> Vector:
    return tuple(entry * factor for entry in vector)


def tidying_factor(vector: Sequence[Number]) -> Number:
    """The positive multiplier that clears fractions and common factors: 3/√2 for (√2/3, √8)."""
    closed = [entry for entry in vector if not isinstance(entry, Combination)]
    if len(closed) < len(vector) or not any(closed):
        return ONE
    radical = 1 / sqrt(Fraction(gcd(*(r for entry in closed for r, _ in surd_terms(entry)))))
    coefficients = [
        q
        for entry in scaled(closed, radical)
        if isinstance(entry, Fraction | Surd)
        for _, q in surd_terms(entry)
    ]
    return radical * (cleared(coefficients)[0] / coefficients[0])


def tidy(vector: Sequence[Number]) -> Vector:
    return scaled(vector, tidying_factor(vector))


def simplest(number: Number) -> Number:
    """Free a surd from a nested root where it can be: (1 + √2)/√(6 + 4√2) is 1/√2."""
    if single(number) and isinstance(square := number * number, Fraction):
        return sqrt(square) * sign(number)
    return number

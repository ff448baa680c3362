"""Intervals that are sure to hold a number. Their ends are always rounded outwards."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, TypeAlias, assert_never

from mpmath import libmp

from pca_tutor.exact.numbers import Atom, AtRoot, Combination, Number, Raised, Surd, Times

Interval: TypeAlias = tuple[Any, Any]

FIRST_BITS = 128
_UNBOUNDED = frozenset([libmp.finf, libmp.fninf, libmp.fnan])


def narrowing(number: Number, bits: int = FIRST_BITS) -> Iterator[tuple[Fraction, Fraction]]:
    """Ever closer (low, high) bounds, without end."""
    while True:
        ends = _enclose(number, bits)
        if _UNBOUNDED.isdisjoint(ends):
            yield _fraction(ends[0]), _fraction(ends[1])
        bits *= 2


def _fraction(end: Any) -> Fraction:
    top, bottom = libmp.to_rational(end)
    return Fraction(int(top), int(bottom))


def _enclose(number: Number | Atom, bits: int) -> Interval:
    if isinstance(number, Fraction):
        top, bottom = _whole(number.numerator, bits), _whole(number.denominator, bits)
        return top if number.denominator == 1 else libmp.mpi_div(top, bottom, bits)
    if not number.memo or number.memo[0] < bits:
        number.memo[:] = bits, _compute(number, bits)
    interval: Interval = number.memo[1]
    return interval


def _compute(number: Surd | Combination | Atom, bits: int) -> Any:
    match number:
        case Surd(terms):
            roots = [(libmp.mpi_sqrt(_whole(r, bits), bits), _enclose(q, bits)) for r, q in terms]
            return _sum_of_products(_whole(0, bits), roots, bits)
        case Combination(constant, terms):
            if not constant and len(terms) == 1 and terms[0][1] == 1:
                return _enclose(terms[0][0], bits)
            pairs = [(_enclose(atom, bits), _enclose(c, bits)) for atom, c in terms]
            return _sum_of_products(_enclose(constant, bits), pairs, bits)
        case Times(left, right):
            return libmp.mpi_mul(_enclose(left, bits), _enclose(right, bits), bits)
        case Raised(base, exponent):
            low, high = interval = _enclose(base, bits)
            if exponent.denominator == 2:
                low = low if libmp.mpf_sign(low) > 0 else libmp.fzero
                interval = libmp.mpi_sqrt((low, high), bits)
            return libmp.mpi_div(_whole(1, bits), interval, bits) if exponent < 0 else interval
        case AtRoot(root, coefficients):
            # Terms cancel heavily at a high degree. The value is not zero, so this loop ends.
            working = 2 * bits
            while True:
                middle, radius = root.evaluate(coefficients, working)
                if abs(middle) >> bits > radius:
                    break
                working *= 2
            return (
                libmp.from_man_exp(middle - radius, -working, bits, libmp.round_floor),
                libmp.from_man_exp(middle + radius, -working, bits, libmp.round_ceiling),
            )
        case _:
            assert_never(number)


def _whole(value: int, bits: int) -> Interval:
    return (
        libmp.from_int(value, bits, libmp.round_floor),
        libmp.from_int(value, bits, libmp.round_ceiling),
    )


def _sum_of_products(
    start: Interval, pairs: list[tuple[Interval, Interval]], bits: int
) -> Interval:
    for left, right in pairs:
        start = libmp.mpi_add(start, libmp.mpi_mul(left, right, bits), bits)
    return start

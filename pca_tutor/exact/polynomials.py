"""Factors and real roots of polynomials with rational coefficients."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import isqrt

from sympy import ZZ, Poly, Symbol, sieve
from sympy.polys import galoistools

from pca_tutor.exact.field import at_root, fraction
from pca_tutor.exact.numbers import ZERO, Number, sqrt
from pca_tutor.exact.roots import Coefficients, Root, cleared
from pca_tutor.frozen import frozen

X = Symbol("x")
# From here up, SymPy is slow to find that a polynomial has no factors.
HIGH_DEGREE = 8


@frozen
class Factor:
    """An irreducible factor, with its real roots from the smallest up."""

    coefficients: Coefficients
    multiplicity: int
    roots: tuple[Number, ...]

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1


def as_poly(coefficients: Sequence[int]) -> Poly:
    return Poly.from_list(list(coefficients), X, domain=ZZ)


def coefficients_of(poly: Poly) -> Coefficients:
    return tuple(map(int, poly.rep.to_list()))


def value_at(coefficients: Sequence[Number | int], point: Number) -> Number:
    value: Number = ZERO
    for coefficient in coefficients:
        value = value * point + coefficient
    return value


def factorise(coefficients: Sequence[Fraction | int]) -> tuple[Factor, ...]:
    rest = cleared(coefficients)
    zeros = next(count for count, c in enumerate(reversed(rest)) if c)
    rest = rest[: len(rest) - zeros]
    if len(rest) == 3 and rest[0] > 0:
        found = _quadratic_factors(*rest)
    elif _surely_irreducible(rest):
        found = [(rest, 1)]
    else:
        found = [(coefficients_of(f), power) for f, power in as_poly(rest).factor_list()[1]]
    if zeros:
        found.append(((1, 0), zeros))
    return tuple(Factor(f, power, _real_roots(f)) for f, power in found)


def _quadratic_factors(a: int, b: int, c: int) -> list[tuple[Coefficients, int]]:
    """It has factors if its discriminant is a square. SymPy is far slower to find them."""
    discriminant = b * b - 4 * a * c
    root = isqrt(max(discriminant, 0))
    if root * root != discriminant:
        return [((a, b, c), 1)]
    roots = Counter(Fraction(-b + side * root, 2 * a) for side in (1, -1))
    return sorted(((x.denominator, -x.numerator), power) for x, power in roots.items())


def _surely_irreducible(polynomial: Coefficients) -> bool:
    """A factor's degree must be a sum of factors' degrees modulo every prime. Often none is.

    This spares SymPy's lifting, which takes seconds on the long coefficients of real data.
    """
    degree = len(polynomial) - 1
    if degree < HIGH_DEGREE:
        return False
    possible = set(range(1, degree))
    for prime in map(int, sieve.primerange(7, 100)):
        image = galoistools.gf_from_int_poly(ZZ.map(list(polynomial)), prime)
        if len(image) <= degree or not galoistools.gf_sqf_p(image, prime, ZZ):
            continue
        sums = {0}
        monic = galoistools.gf_monic(image, prime, ZZ)[1]
        for product, each in galoistools.gf_ddf_zassenhaus(monic, prime, ZZ):
            sums = {s + more for s in sums for more in range(0, len(product), each)}
        possible &= sums
        if not possible:
            return True
    return False


def _real_roots(polynomial: Coefficients) -> tuple[Number, ...]:
    match polynomial:
        case (a, b):
            return (Fraction(-b, a),)
        case (a, b, c):
            middle = Fraction(-b, 2 * a)
            square = middle * middle - Fraction(c, a)
            return (middle - sqrt(square), middle + sqrt(square)) if square > 0 else ()
    intervals = as_poly(polynomial).intervals(sqf=True, fast=True)
    return tuple(
        at_root(Root(polynomial, index, fraction(low), fraction(high)), (1, 0))
        for index, (low, high) in enumerate(intervals)
    )


def remainder(polynomial: Coefficients, divisor: Coefficients) -> Sequence[Fraction | int]:
    """What is left of a polynomial at the roots of the divisor."""
    if len(polynomial) < len(divisor):
        return polynomial
    return [fraction(c) for c in as_poly(polynomial).rem(as_poly(divisor)).rep.to_list()]

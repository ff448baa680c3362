"""How close to zero a number can come without being zero.

This is the bound of Burnikel, Funke, Mehlhorn, Schirra and Schmitt. Write the number as U/L, two
algebraic integers whose conjugates are below 2^u and 2^l in size. The conjugates of U multiply to
a whole number, so at degree D either U = 0 or |U/L| ≥ 2^−(l + (D − 1)u).
"""

from fractions import Fraction
from math import prod
from typing import assert_never

from pca_tutor.exact.numbers import Atom, AtRoot, Combination, Number, Raised, Surd, Times

# A sum over several roots of a high degree has a bound of billions of bits. There, agreement to
# this many bits beyond the size of the expression counts as equality.
MOST_BITS = 1 << 15


def zero_below(number: Number) -> int:
    """b such that a number smaller than 2^−b is zero."""
    degrees: dict[object, int] = {}
    upper, lower = _sizes(number, degrees, {})
    return lower + min((prod(degrees.values()) - 1) * upper, MOST_BITS + upper)


def _sizes(
    number: Number | Atom, degrees: dict[object, int], seen: dict[int, tuple[int, int]]
) -> tuple[int, int]:
    if id(number) in seen:
        return seen[id(number)]

    def sizes(part: Number | Atom) -> tuple[int, int]:
        return _sizes(part, degrees, seen)

    match number:
        case Fraction():
            result = number.numerator.bit_length(), (number.denominator - 1).bit_length()
        case Surd(terms):
            degrees.update((r, 2) for r, _ in terms if r > 1)
            result = _sum([_product(sizes(q), (r.bit_length() // 2 + 1, 0)) for r, q in terms])
        case Combination(constant, terms):
            result = _sum([sizes(constant), *(_product(sizes(a), sizes(c)) for a, c in terms)])
        case Times(left, right):
            result = _product(sizes(left), sizes(right))
        case Raised(base, exponent):
            upper, lower = sizes(base)
            if exponent.denominator == 2:
                degrees["√", base] = 2
                upper = (upper + lower + 1) // 2
            result = (upper, lower) if exponent > 0 else (lower, upper)
        case AtRoot(root, coefficients):
            # With leading coefficient a, aλ is an algebraic integer below twice the largest one.
            degrees[root] = root.degree
            power = len(coefficients) - 1
            size = max(c.bit_length() for c in root.polynomial) + 1
            result = (
                sum(map(abs, coefficients)).bit_length() + power * size,
                power * root.polynomial[0].bit_length(),
            )
        case _:
            assert_never(number)
    seen[id(number)] = result
    return result


def _product(left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    return left[0] + right[0], left[1] + right[1]


def _sum(terms: list[tuple[int, int]]) -> tuple[int, int]:
    lower = sum(bottom for _, bottom in terms)
    return max(top - bottom for top, bottom in terms) + lower + len(terms).bit_length(), lower

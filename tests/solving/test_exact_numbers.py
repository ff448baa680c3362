from fractions import Fraction
from math import isqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pca_tutor.exact.column import Column
from pca_tutor.exact.forms import LinearForm
from pca_tutor.exact.numbers import sqrt, total
from pca_tutor.exact.order import consistent, equal, sign
from pca_tutor.exact.polynomials import as_poly, coefficients_of, factorise
from pca_tutor.exact.rounding import decimal, magnitude, rounded
from pca_tutor.exact.squares import split_square

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def root(number):
    return sqrt(Fraction(number))


@seeded
@given(st.integers(1, 10**4), st.integers(1, 10**4))
def test_square_factors_come_out(a, b):
    outside, inside = split_square(a * a * b)
    assert outside**2 * inside == a * a * b
    assert all(inside % (d * d) for d in range(2, isqrt(inside) + 1))


def test_a_square_factor_too_large_to_find_still_cancels():
    prime, other = 2**61 - 1, 2**31 - 1
    assert root(prime**2 * other) - prime * root(other) == 0


def test_nested_roots_are_compared_exactly():
    nested = sqrt(10 + 2 * root(5)) + sqrt(10 - 2 * root(5))
    assert equal(nested, 2 * sqrt(5 + 2 * root(5)))
    assert sign(nested - 2 * sqrt(5 + 2 * root(5)) + Fraction(1, 10**300)) == 1


def test_a_tie_hidden_in_a_sum_of_roots_rounds_away_from_zero():
    (factor,) = factorise([2, -7, 6, -1 + Fraction(1, 3)])
    hidden = total(factor.roots)
    assert [rounded(x, 0) for x in (hidden, -hidden, hidden - Fraction(1, 10**90))] == [4, -4, 3]
    assert consistent(hidden, Fraction(7, 2))
    assert not consistent(hidden, Fraction(7, 2) + Fraction(1, 10**25))


def test_decimals_of_a_root():
    (factor,) = factorise([1, 0, 0, -2])
    assert decimal(factor.roots[0], 30) == "1.259921049894873164767210607278"
    assert [magnitude(factor.roots[0] * Fraction(10) ** k) for k in (-400, 0, 3)] == [-400, 0, 3]


@seeded
@given(*[st.lists(st.integers(-9, 9), min_size=4, max_size=6)] * 2)
def test_the_shortcut_never_calls_a_product_irreducible(left, right):
    product = as_poly([1, *left]) * as_poly([3, *right])
    found = sorted(f.coefficients for f in factorise(coefficients_of(product)))
    assert found == sorted(coefficients_of(f) for f, _ in product.factor_list()[1])


@pytest.mark.parametrize("weight", [Fraction(1, 8), Fraction(1, 3), root(2)])
def test_rounding_many_rows_at_once_is_the_same_as_one_by_one(weight):
    column = Column(range(-40, 41), 10)
    form = LinearForm((weight,), constant=Fraction(1, 200))
    assert list(form.rounded([column], 2)) == [rounded(form([column[i]]), 2) for i in range(81)]


@seeded
@given(st.integers(1, 9), st.integers(-12, 12), st.integers(-12, 12).filter(bool))
def test_a_quadratic_has_sympys_factors_in_sympys_order(a, b, c):
    found = [(f.coefficients, f.multiplicity) for f in factorise([a, b, c])]
    assert found == [(coefficients_of(f), n) for f, n in as_poly([a, b, c]).factor_list()[1]]

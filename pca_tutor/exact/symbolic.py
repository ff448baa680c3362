"""Exact numbers as SymPy expressions."""

from fractions import Fraction
from functools import cache
from typing import Any, assert_never

import sympy

from pca_tutor.exact.numbers import Atom, AtRoot, Combination, Number, Raised, Surd, Times, single
from pca_tutor.exact.polynomials import as_poly
from pca_tutor.exact.roots import Root
from pca_tutor.exact.rounding import approximate
from pca_tutor.exact.squares import PRIME_BOUND


class Symbolic:
    """Converts numbers, and converts each shared part only once."""

    def __init__(self) -> None:
        self._atom = cache(self._convert_atom)
        self._root = cache(_root_of)

    def __call__(self, number: Number) -> Any:
        match number:
            case Fraction():
                return sympy.Rational(number.numerator, number.denominator)
            case Surd(terms):
                return sympy.Add(*(self(q) * _square_root(r) for r, q in terms))
            case Combination(constant, terms):
                products = [_built(sympy.Mul, [self(c), self._atom(atom)]) for atom, c in terms]
                return _built(sympy.Add, [self(constant), *products])
            case _:
                assert_never(number)

    def _convert_atom(self, atom: Atom) -> Any:
        match atom:
            case AtRoot(root, coefficients):
                return as_poly(coefficients).as_expr(self._root(root))
            case Times(left, right) if single(left) and single(left) == single(right):
                return sympy.Pow(self(left), 2, evaluate=False)
            case Times(left, right):
                return _built(sympy.Mul, [self(left), self(right)])
            case Raised(base, exponent):
                return sympy.Pow(self(base), self(exponent), evaluate=isinstance(base, Surd))
            case _:
                assert_never(atom)


def as_float(number: Number, digits: int) -> Any:
    value = approximate(number, 4 * digits + 16)
    return sympy.Float(sympy.Rational(value.numerator, value.denominator), digits)


def _built(operation: Any, parts: list[Any]) -> Any:
    """Unevaluated, because SymPy sorts long terms slowly and finds nothing to cancel in them."""
    return operation(*(part for part in parts if part is not operation.identity), evaluate=False)


def _root_of(root: Root) -> Any:
    return sympy.CRootOf(as_poly(root.polynomial), root.index)


def _square_root(radicand: int) -> Any:
    """SymPy would try to factorise a large radicand, which can take minutes or fail."""
    return sympy.sqrt(radicand, evaluate=radicand < PRIME_BOUND**3)

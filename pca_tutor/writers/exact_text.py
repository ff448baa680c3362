"""Exact numbers in SymPy's syntax, with names for the long parts that many of them share."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import assert_never

from pca_tutor.exact.forms import LinearForm
from pca_tutor.exact.numbers import (
    Atom,
    AtRoot,
    Combination,
    Number,
    Raised,
    Surd,
    Times,
    single,
    surd_terms,
)
from pca_tutor.exact.roots import Root


class ExactText:
    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self._names: dict[Atom | Root, str] = {}

    def define(self, name: str, number: Number) -> None:
        """From now on, use a name for the root or atom that this number is a multiple of."""
        match single(number):
            case AtRoot(root, (1, 0)), _ if root not in self._names:
                self.definitions[name] = (
                    f"CRootOf({_polynomial(root.polynomial, 'x')}, {root.index})"
                )
                self._names[root] = name
            case AtRoot(_, (1, 0)), _:
                pass
            case atom, _ if atom not in self._names:
                self.definitions[name] = self._atom(atom)
                self._names[atom] = name
                if isinstance(atom, Raised) and atom.exponent.denominator == 2:
                    self._names[Raised(atom.base, -atom.exponent)] = f"1/{name}"
                    self._names[Raised(atom.base, Fraction(-1))] = f"1/{name}**2"

    def __call__(self, number: Number) -> str:
        if not isinstance(number, Combination):
            return _joined(_term(*q.as_integer_ratio(), _root(r)) for r, q in surd_terms(number))
        terms = [self(number.constant)] * bool(number.constant)
        for atom, coefficient in number.terms:
            if isinstance(coefficient, Surd):
                terms.append(_product(self._factor(coefficient), self._atom(atom)))
            else:
                terms.append(_term(*coefficient.as_integer_ratio(), self._atom(atom)))
        return _joined(terms)

    def of_rows(
        self, name: str, form: LinearForm, denominators: Sequence[int]
    ) -> Callable[[Sequence[int]], str]:
        """Writes `form(row)` from a row of numerators, with only whole-number arithmetic."""
        weights, scale = form.weights, form.scale
        if not isinstance(scale, Combination):
            weights, scale = tuple(weight * scale for weight in weights), Fraction(1)
        # Each thing that is multiplied (1, a square root or a name), and what each feature adds.
        shares: dict[str, list[Fraction]] = {"": [Fraction(0)] * len(weights)}
        for j, (weight, denominator) in enumerate(zip(weights, denominators, strict=True)):
            if isinstance(weight, Combination):
                self.definitions[f"{name}_{j + 1}"] = self(weight)
                parts = [(f"{name}_{j + 1}", Fraction(1))]
            else:
                parts = [(_root(r), q) for r, q in surd_terms(weight)]
            for factor, q in parts:
                shares.setdefault(factor, [Fraction(0)] * len(weights))[j] = q / denominator
        whole = []
        for factor, row in shares.items():
            start = Fraction(0) if factor else form.constant
            bottom = lcm(start.denominator, *(q.denominator for q in row))
            if start or any(row):
                whole.append((factor, [int(q * bottom) for q in row], int(start * bottom), bottom))
        divided = "" if scale == 1 else self._factor(scale)

        def write(row: Sequence[int]) -> str:
            text = _joined(
                _term(top, bottom, factor)
                for factor, tops, start, bottom in whole
                if (top := sum(map(mul, tops, row), start))
            )
            return _product(f"({text})", divided) if divided and text != "0" else text

        return write

    def _factor(self, number: Number) -> str:
        text = self(number)
        return f"({text})" if " " in text or text.startswith("-") else text

    def _atom(self, atom: Atom) -> str:
        if atom in self._names:
            return self._names[atom]
        match atom:
            case AtRoot(root, coefficients):
                text = _polynomial(coefficients, self._names[root])
                return f"({text})" if " " in text else text
            case Times(left, right):
                return _product(self._factor(left), self._factor(right))
            case Raised(base, exponent):
                text = f"({self(base)})" if exponent == -1 else f"sqrt({self(base)})"
                return text if exponent > 0 else f"1/{text}"
            case _:
                assert_never(atom)


def _root(radicand: int) -> str:
    return "" if radicand == 1 else f"sqrt({radicand})"


def _product(left: str, right: str) -> str:
    return left + right[1:] if right.startswith("1/") else f"{left}*{right}"


def _term(top: int, bottom: int, factor: str) -> str:
    """top/bottom × factor, as SymPy would print it: -3*sqrt(2)/2."""
    shared = gcd(top, bottom)
    top, bottom = top // shared, bottom // shared
    if not factor:
        text = str(top)
    elif abs(top) == 1:
        text = factor if top == 1 else "-" + factor
    else:
        text = _product(str(top), factor)
    return text if bottom == 1 else f"{text}/{bottom}"


def _joined(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ") or "0"


def _polynomial(coefficients: Sequence[int], variable: str) -> str:
    powers = reversed(range(len(coefficients)))
    return _joined(
        _term(c, 1, {0: "", 1: variable}.get(k, f"{variable}**{k}"))
        for c, k in zip(coefficients, powers, strict=True)
        if c
    )

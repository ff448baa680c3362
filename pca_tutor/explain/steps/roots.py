"""Pinning down the roots of a factor of degree three or more."""

from fractions import Fraction

from pca_tutor.document import build
from pca_tutor.document.blocks import Block, Text, Working
from pca_tutor.document.notation import Apart, Expr, Relation
from pca_tutor.document.shorthand import maths, paragraph, say
from pca_tutor.exact.locating import cosine_form, neat_bounds
from pca_tutor.exact.numbers import Number
from pca_tutor.exact.order import sign
from pca_tutor.exact.polynomials import Factor, value_at
from pca_tutor.explain import algebra
from pca_tutor.explain.numerals import Numerals
from pca_tutor.explain.tables import Column, table
from pca_tutor.explain.view import View

_TIMES = {3: "three", 4: "four", 5: "five", 6: "six"}


def monic(factor: Factor) -> list[Fraction]:
    return [Fraction(c, factor.coefficients[0]) for c in factor.coefficients]


def higher_roots(view: View, factor: Factor, name: str) -> list[Block]:
    """`name` is the factor's letter in the working: f, g or g_1."""
    numerals, coefficients = view.numerals, monic(factor)
    blocks: list[Block] = []
    if name != "f" and factor.degree <= 6:
        written = numerals.filled(lambda put: algebra.polynomial(put, coefficients))
        blocks.append(Working(build.chain(maths(f"{name}(λ)"), written)))
    roots = factor.roots[::-1]
    names = [build.symbol("λ", view.solution.eigenvalues.index(root) + 1) for root in roots]
    places = [_place(view, factor, name, root) for root in roots]
    columns = [
        Column(("Lies",), [place for place, _ in places], align="l"),
        Column(("Sign change",), [change for _, change in places], align="l"),
        Column(("≈",), [(numerals.rounded(root),) for root in roots]),
    ]
    blocks += [
        paragraph(
            f"${name}$ has no rational root. It changes sign "
            f"{_TIMES.get(factor.degree, factor.degree)} times, which pins down each root exactly:"
        ),
        table(Column(say(f"Root of ${name}$"), [(symbol,) for symbol in names]), columns),
    ]
    return blocks + (_cosines(view, factor) if factor.degree == 3 else [])


def _place(view: View, factor: Factor, name: str, root: Number) -> tuple[Text, Text]:
    bounds = neat_bounds(root, factor.roots)
    forms = [Numerals(decimal=True).exact(bound) for bound in bounds or ()]
    if not bounds or not forms[0] or not forms[1]:
        rank = factor.roots[::-1].index(root) + 1
        return (f"at place {rank} from the largest",), ("too close to show",)
    low, high = forms[0], forms[1]
    rising = sign(value_at(factor.coefficients, bounds[0])) < 0
    relation: Relation = "<" if rising else ">"
    change = maths(f"{name}(#) {relation} 0 {relation} {name}(#)", low, high)
    return say("between # and #", low, high), (change,)


def _cosines(view: View, factor: Factor) -> list[Block]:
    form, numerals = cosine_form(factor.coefficients), view.numerals
    roots = numerals.filled(
        lambda put: maths("# + 2√# cos((θ − 2πj)/3)", put(form.centre), put(form.q))
    )
    statements: tuple[Expr, ...] = (
        build.chain(algebra.LAMBDA, roots),
        numerals.stated(maths("cos θ"), form.cos_theta),
    )
    return [
        paragraph("A cubic’s roots also have a cosine form, with $j$ = 0, 1, 2 in turn:"),
        Working(Apart(statements)),
    ]

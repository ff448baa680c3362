"""The numbers that feedback shows: as typed, as they should be, and as put into a formula."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import hypot, isclose, isfinite, log10

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.formulas import Formula
from pca_tutor.derivation.quantity import Entry, Quantity
from pca_tutor.derivation.ranges import Range, as_float
from pca_tutor.derivation.solution import Exact
from pca_tutor.derivation.terms import Undefined
from pca_tutor.derivation.values import Values
from pca_tutor.document import build
from pca_tutor.document.notation import Expr, Percent
from pca_tutor.exact.numbers import Number
from pca_tutor.marking.calculator import Budget, Calculator
from pca_tutor.marking.hands import Hand
from pca_tutor.marking.verdicts import Verdict
from pca_tutor.marking.work import Work
from pca_tutor.reading.answers.typed import Typed
from pca_tutor.working.numerals import IN_FORMULA, IN_TABLE, Link, Numerals, is_exact
from pca_tutor.working.view import View

_MOST_LOOK_UPS = 20_000
# Marking is done in floats.
_TRUSTED_FIGURES = 12


def numerals_for(view: View, verdict: Verdict) -> Numerals:
    """Someone who works in decimals is answered in decimals."""
    lines = [each.line for each in (verdict, *verdict.follows) if each.line]
    decimal = any(x.unit for line in lines for x in line.typed.values())
    return replace(view.numerals, decimal=view.numerals.decimal or decimal)


def as_typed(typed: Typed) -> Expr:
    if typed.percent:
        return Percent(as_typed(Typed(typed.value * 100, typed.unit * 100, typed.figures)))
    if typed.exact:
        return Numerals().links(typed.value, IN_FORMULA)[0][1]
    return Numerals(min(max(typed.places, 0), 16)).rounded(typed.value)


def true_entry(view: View, verdict: Verdict, index: Index) -> Link:
    """In the student's own sign and scale."""
    exact = view.solution.get(verdict.part.quantity, index)
    return beside_typed(view, verdict, index, verdict.true[index], exact)


def beside_typed(
    view: View, verdict: Verdict, index: Index, value: Range, exact: Number | None = None
) -> Link:
    """A typed decimal is set beside a decimal: a fraction or a surd would hide the difference."""
    numerals, x = numerals_for(view, verdict), value.middle
    if verdict.line and not (typed := verdict.line.typed[index]).exact and isfinite(x):
        places = max(numerals.digits, min(typed.places, _TRUSTED_FIGURES - len(f"{x:.0f}")))
        if not isclose(x, round(x, places), rel_tol=1e-14, abs_tol=1e-13):
            return "≈", replace(numerals, digits=places).rounded(Fraction(x))
    return _nearest(numerals, value, exact)


def _nearest(numerals: Numerals, value: Range, exact: Number | None) -> Link:
    """A float as a fraction or decimal, or as `exact` if it is that but for its sign."""
    x = value.middle if isfinite(value.middle) else 0
    if exact is not None and isclose(abs(x), abs(as_float(exact)), rel_tol=1e-12):
        return numerals.brief(exact if x * as_float(exact) >= 0 else -exact)
    if value.radius > 1e-12 * abs(x):
        return "≈", numerals.rounded(Fraction(x))
    fraction = Fraction(x).limit_denominator(10**4)
    if isclose(fraction, x, rel_tol=1e-12, abs_tol=1e-13) and numerals.exact(fraction, IN_TABLE):
        return numerals.brief(fraction)
    return "≈", numerals.rounded(Fraction(x))


def direction(numerals: Numerals, values: Mapping[Index, Range]) -> Link:
    """At a human scale: in small whole numbers if it has such a form, and else of length 1."""
    entries = [values[index].middle for index in sorted(values)]
    largest = max(entries, key=abs) or 1
    for multiple in range(1, 31):
        scaled = [x * multiple / abs(largest) for x in entries]
        if all(abs(x - round(x)) < 1e-9 for x in scaled):
            return "=", build.vector(build.whole(round(x)) for x in scaled)
    length = hypot(*entries)
    return "≈", build.vector(numerals.rounded(Fraction(x / length)) for x in entries)


def together(links: Sequence[Link]) -> Link:
    """One entry, or several as a vector."""
    if len(links) == 1:
        return links[0]
    return "=" if is_exact(links) else "≈", build.vector(x for _, x in links)


class Inputs(Values[Number]):
    """Exact numbers to put into a formula: the student's own, and what follows from them."""

    def __init__(self, work: Work, digits: int, typed: Mapping[Entry, Typed]) -> None:
        self.calculator = Calculator(work, Budget(_MOST_LOOK_UPS), Hand())
        super().__init__(self.calculator.solution, Exact())
        self.digits, self.typed = digits, typed
        self._any_rounded = False

    def is_rounded(self, formula: Formula, index: Index) -> bool:
        """Whether a decimal has had to stand in for any input so far."""
        self.work(formula, index)
        return self._any_rounded

    def _find(self, quantity: Quantity, index: Index) -> Number:
        x = self.calculator.value(quantity, index).middle
        if not isfinite(x):
            raise Undefined
        own = self.typed.get(Entry(quantity, index))
        exact = own.value if own else self.solution.get(quantity, index)
        same = exact is not None and isclose(abs(x), abs(as_float(exact)), rel_tol=1e-12)
        if exact is not None and same and Numerals().exact(exact, IN_TABLE):
            return exact if x * as_float(exact) >= 0 else -exact
        self._any_rounded = True
        # Enough figures that the result can be trusted to the places that are shown.
        leading_zeros = max(0, -round(log10(abs(x)) + 0.5)) if abs(x) > 1e-12 else 0
        return round(Fraction(x), max(self.digits, 2) + leading_zeros)

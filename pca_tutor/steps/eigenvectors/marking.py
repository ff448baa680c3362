"""The mistakes made in eigenvectors."""

from functools import partial
from math import hypot

from pca_tutor.derivation.marking import ByHand, Calculator, Check, Marking, Mistake
from pca_tutor.derivation.problem import Problem
from pca_tutor.derivation.quantity import Rule
from pca_tutor.derivation.ranges import Range, alignment
from pca_tutor.derivation.terms import Undefined
from pca_tutor.steps.eigenvectors.by_hand import RARELY_TO_COMPONENTS, TO_COMPONENTS, TO_DIRECTIONS
from pca_tutor.steps.eigenvectors.own_basis import own_basis
from pca_tutor.steps.inputs import has_table


def _unit_vectors(calculator: Calculator) -> list[list[Range]]:
    return [list(calculator.vector("e", m)) for m in range(calculator.solution.p)]


def _a_row(symbol: str, calculator: Calculator, i: int) -> list[Range]:
    """Entry i of each eigenvector. Those have any signs, so the sheet's are taken."""
    row = [vector[i] for vector in _unit_vectors(calculator)]
    typed = calculator.typed(symbol, i)
    return [x if x.middle * y.middle >= 0 else -x for x, y in zip(row, typed, strict=True)]


def _rows_sorted(symbol: str, calculator: Calculator, i: int) -> list[Range]:
    """Some eigenvector with its entries in another order: the one nearest to what was typed."""
    typed = calculator.typed(symbol, i)
    order = sorted(range(len(typed)), key=lambda j: typed[j].middle)
    shuffled = []
    for m, vector in enumerate(_unit_vectors(calculator)):
        for side in (1, -1):
            ascending = sorted((x * side for x in vector), key=lambda x: x.middle)
            shuffled.append((m, [ascending[order.index(j)] for j in range(len(typed))]))
    m, nearest = max(shuffled, key=lambda pair: alignment(pair[1], typed))
    unmoved = abs(alignment(nearest, calculator.vector("e", m))) > 1 - 1e-9
    if m == i or unmoved:
        raise Undefined
    return nearest


def _stretched(calculator: Calculator, i: int) -> list[Range]:
    """The right direction, at the length that was typed, if that is plainly not one."""
    length = hypot(*(x.middle for x in calculator.typed("e", i)))
    if abs(length - 1) < 0.01:
        raise Undefined
    return [x * length for x in calculator.vector("e", i)]


def _in_the_matrix(symbol: str) -> tuple[Mistake, ...]:
    """With two features these look like a lost sign or a swap, which is likelier."""

    def applies(problem: Problem) -> bool:
        return problem.has_table and problem.p > 2

    return (
        Mistake(
            "transposed",
            ByHand(partial(_a_row, symbol), applies),
            "You took a row of the eigenvector matrix where its column is needed, so you have one "
            "entry from each eigenvector.",
        ),
        Mistake(
            "unsorted",
            ByHand(partial(_rows_sorted, symbol), applies),
            "These are another component’s entries, shuffled, as happens when the eigenvector "
            "matrix is sorted by rows. Each eigenvector is a column, so sort the columns.",
        ),
    )


def _is_eigenvector(letter: str) -> Check:
    says = f"An eigenvector has $C {letter} = λ {letter}$ in every row, and yours doesn’t."
    return Check(f"Σc_jm {letter}_im", "=", f"λ_i {letter}_ij", says, has_table)


DIRECTIONS = Marking(
    ways=TO_DIRECTIONS, mistakes=_in_the_matrix("v"), checks=(_is_eigenvector("v"),)
)

LENGTHS = Marking(
    mistakes=(
        Mistake(
            "variance-for-sd",
            Rule("‖v_i‖ = Σv_ij²"),
            "This is the squared length. Take its square root.",
        ),
    ),
)

COMPONENTS = Marking(
    ways=TO_COMPONENTS,
    rare_ways=RARELY_TO_COMPONENTS,
    mistakes=(
        Mistake(
            "not-normalized",
            ByHand(_stretched),
            "The direction is right, but the length isn’t one. Divide by the length: $e = v/‖v‖$.",
            fitted=True,
        ),
        *_in_the_matrix("e"),
    ),
    checks=(
        Check("Σe_im²", "=", "1", "A unit vector’s squares add up to one, and yours don’t."),
        _is_eigenvector("e"),
    ),
    answered_by="v",
    choose=own_basis,
)

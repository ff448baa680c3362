"""The mistakes made in a characteristic polynomial and its roots."""

from functools import partial

from pca_tutor.derivation.marking import ByHand, Calculator, Check, Marking, Mistake
from pca_tutor.derivation.problem import Problem
from pca_tutor.derivation.quantity import Rule
from pca_tutor.derivation.ranges import Range
from pca_tutor.derivation.scheme import MOST_FEATURES_BY_HAND
from pca_tutor.derivation.terms import Undefined
from pca_tutor.steps.eigenvalues.by_hand import (
    RARELY_TO_EIGENVALUES,
    TO_EIGENVALUES,
    TO_POLYNOMIAL,
    monic,
    with_features,
)
from pca_tutor.steps.inputs import has_samples, has_table
from pca_tutor.steps.other_courses import other_divisors, wrong_divisors

_TWO = with_features(2)


def _skips_the_matrix(problem: Problem) -> bool:
    """Otherwise a wrong divisor is named where it comes in, at the covariance matrix."""
    return problem.method is not None or problem.p > MOST_FEATURES_BY_HAND


def _undivided(calculator: Calculator) -> list[Range]:
    divisor = calculator.at("d").middle
    return [x * divisor**power for power, x in enumerate(monic(calculator))]


def _added_products(calculator: Calculator) -> list[Range]:
    (a, b), (c, d) = calculator.matrix("c")
    return [Range(1), -(a + d), a * d + b * c]


def _unsquared(calculator: Calculator) -> list[Range]:
    (a, b), (_, d) = calculator.matrix("c")
    return [Range(1), -(a + d), a * d - b]


def _quadratic(calculator: Calculator, *, four: int, two: int, side: int) -> list[Range]:
    """(−b ± √(b² − 4c))/2, with other numbers in place of its own."""
    _, b, c = monic(calculator)
    root = (b.squared() - c * four).root()
    return [(b * side + root) * (1 / two), (b * side - root) * (1 / two)]


def _root_not_halved(calculator: Calculator) -> list[Range]:
    _, b, c = monic(calculator)
    root = (b.squared() - c * 4).root()
    return [b * -0.5 + root, b * -0.5 - root]


def _diagonal(calculator: Calculator) -> list[Range]:
    c = calculator.matrix("c")
    if not any(x.middle for i, row in enumerate(c) for j, x in enumerate(row) if i != j):
        raise Undefined
    return [row[j] for j, row in enumerate(c)]


def _sorted_diagonal(calculator: Calculator) -> list[Range]:
    return sorted(_diagonal(calculator), key=lambda x: -x.middle)


def _in_the_formula(says: str, *, four: int = 4, two: int = 2, side: int = -1) -> Mistake:
    way = ByHand(partial(_quadratic, four=four, two=two, side=side), _TWO)
    return Mistake("quadratic-formula", way, says)


_DIAGONAL = (
    "These are the diagonal entries, which are the features’ variances. They are the eigenvalues "
    "only if all else in the matrix is zero. Solve $det(C − λI) = 0$."
)

POLYNOMIAL = Marking(
    ways=TO_POLYNOMIAL,
    mistakes=(
        Mistake(
            "sign",
            ByHand(_added_products, _TWO),
            "You added the product of the off-diagonal entries. The determinant is ad − bc, so "
            "that product is subtracted.",
        ),
        Mistake(
            "divisor",
            ByHand(_undivided, has_samples),
            "You didn’t divide: this is the polynomial of the sums of products, $YᵀY$, not of $C$.",
            other_divisors,
        ),
        Mistake(
            "not-squared",
            ByHand(_unsquared, _TWO),
            "You subtracted the off-diagonal entry itself. The determinant is ad − bc, so it "
            "is that entry’s square that is subtracted.",
        ),
    ),
)

EIGENVALUES = Marking(
    ways=TO_EIGENVALUES,
    rare_ways=RARELY_TO_EIGENVALUES,
    mistakes=(
        Mistake("diagonal", ByHand(_diagonal, has_table), _DIAGONAL),
        Mistake("diagonal", ByHand(_sorted_diagonal, has_table), _DIAGONAL),
        _in_the_formula("You took b² + 4ac in the quadratic formula. It is b² − 4ac.", four=-4),
        _in_the_formula("You didn’t halve. The quadratic formula ends by dividing by 2a.", two=1),
        _in_the_formula(
            "You began the quadratic formula with b, and it begins with −b.",
            side=1,
        ),
        _in_the_formula("You lost the four from b² − 4ac.", four=1),
        Mistake(
            "quadratic-formula",
            ByHand(_root_not_halved, _TWO),
            "You halved −b but not the square root. The quadratic formula divides both by 2a.",
        ),
        Mistake(
            "sd-for-variance",
            Rule("λ_i = √λ_i"),
            "You gave $√λ$, the components’ standard deviations, which some programs print. The "
            "eigenvalues are their squares, the variances.",
        ),
        Mistake(
            "sd-for-variance",
            Rule("λ_i = σ_i"),
            "These are the singular values. Square them, and divide as for a variance.",
        ),
        Mistake(
            "sd-for-variance",
            Rule("λ_i = σ_i/d"),
            "You didn’t square the singular values before dividing.",
        ),
        Mistake(
            "divisor",
            Rule("λ_i = λ_i d"),
            "You didn’t divide: these are sums of squares, $σ²$. A variance is $σ²/d$.",
            other_divisors,
        ),
        *wrong_divisors("λ_i = λ_i d/{}", "divisor", where=_skips_the_matrix),
    ),
    checks=(
        Check("λ_i", "≥", "0", "An eigenvalue here is a variance, so it can’t be negative."),
        Check(
            "Σλ_m",
            "=",
            "Σc_jj",
            "The eigenvalues add up to the trace, the sum of the diagonal, and yours don’t.",
            has_table,
            anchors=True,
        ),
        Check(
            "Σλ_m²",
            "=",
            "Σc_jm²",
            "The eigenvalues’ squares add up to the squares of the matrix’s entries, and yours "
            "don’t.",
            has_table,
        ),
    ),
)

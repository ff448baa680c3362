"""The other ways to the reconstruction error, and the mistakes made in rebuilding."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.marking import ByHand, Calculator, Check, Marking, Mistake
from pca_tutor.derivation.quantity import Rule
from pca_tutor.derivation.ranges import Range, total
from pca_tutor.derivation.solution import Solution
from pca_tutor.steps.eigenvalues.by_hand import Rounded, trace
from pca_tutor.steps.eigenvectors.by_hand import dot
from pca_tutor.steps.inputs import has_samples, has_table
from pca_tutor.steps.mean import has_mean
from pca_tutor.steps.projection.marking import analysed
from pca_tutor.steps.standardizing import is_scaled
from pca_tutor.steps.variance.marking import KEPT_FOR_DROPPED
from pca_tutor.steps.variance.sums import dropped, kept

# Adds up the squares of a table's entries.
Adding: TypeAlias = Callable[[Rounded, Iterable[Iterable[Range]]], Range]


def _at_once(r: Rounded, rows: Iterable[Iterable[Range]]) -> Range:
    return r(total(r(x.squared()) for row in rows for x in row))


def _row_by_row(r: Rounded, rows: Iterable[Iterable[Range]]) -> Range:
    return r(total(_at_once(r, [row]) for row in rows))


def _scores(calculator: Calculator, components: range) -> list[list[Range]]:
    samples = range(calculator.solution.n)
    return [[calculator.at("z", sample, i) for sample in samples] for i in components]


def _by_residuals(squares: Adding, calculator: Calculator) -> list[Range]:
    """Σ‖y − ŷ‖², with no mean added back."""
    r, used = calculator.rounded, kept(calculator.solution, ())
    weights = list(zip(*(calculator.vector("e", i) for i in used), strict=True))
    residuals = (
        [r(y - dot(r, z, w)) for y, w in zip(analysed(calculator, sample), weights, strict=True)]
        for sample, z in enumerate(zip(*_scores(calculator, used), strict=True))
    )
    return [squares(calculator.rounded, residuals)]


def _by_what_eigenvalues_leave(calculator: Calculator, *, one_by_one: bool) -> list[Range]:
    """The kept eigenvalues are taken from the trace."""
    r, used = calculator.rounded, kept(calculator.solution, ())
    taken = total(calculator.at("λ", i) for i in used)
    return [r(r(trace(calculator)) - (taken if one_by_one else r(taken))) * calculator.at("d")]


def _by_dropped_scores(squares: Adding, calculator: Calculator) -> list[Range]:
    return [squares(calculator.rounded, _scores(calculator, dropped(calculator.solution, ())))]


def _by_what_scores_leave(squares: Adding, calculator: Calculator) -> list[Range]:
    rows = (analysed(calculator, sample) for sample in range(calculator.solution.n))
    scores = _scores(calculator, kept(calculator.solution, ()))
    return [squares(calculator.rounded, rows) - squares(calculator.rounded, scores)]


def _by_what_scores_leave_of_the_trace(calculator: Calculator) -> list[Range]:
    r, scores = calculator.rounded, _scores(calculator, kept(calculator.solution, ()))
    squares = total(r(z.squared()) for each in scores for z in each)
    # As a total, it is written down even by those who keep products in the calculator.
    return [r(total([trace(calculator) * calculator.at("d")])) - squares]


def rebuilding(over: Callable[[Solution, Index], range]) -> Marking:
    """For a sample or a new point, rebuilt from these components."""
    return Marking(
        mistakes=(
            Mistake(
                "not-centered",
                Rule("x̂_j = s_j Σz_i e_ij", has_mean, over=over),
                "You didn’t add the mean back. The scores are measured from the mean, so end by "
                "adding $μ$.",
            ),
            Mistake(
                "not-standardized",
                Rule("x̂_j = Σz_i e_ij", is_scaled, over=over),
                "You left it in standardised units. Multiply by each standard deviation, then add "
                "the mean.",
            ),
            Mistake(
                "not-standardized",
                Rule("x̂_j = μ_j + Σz_i e_ij", is_scaled, over=over),
                "You added the mean back, but didn’t multiply by the standard deviations first.",
            ),
            Mistake(
                "not-normalized",
                Rule("x̂_j = μ_j + s_j Σz_i v_ij", over=over),
                "You went along a vector whose length isn’t one. Use the unit vector $e = v/‖v‖$.",
            ),
            Mistake(
                "sign",
                Rule("x̂_j = μ_j − s_j Σz_i e_ij", over=over),
                "You went the wrong way from the mean. The scores and the eigenvector must have "
                "the same choice of sign.",
            ),
        ),
    )


_BY_SQUARES = _by_residuals, _by_dropped_scores, _by_what_scores_leave
_AVERAGE = "which gives an average. The error here is the plain sum of the squared residuals."

ERROR = Marking(
    ways=(
        Rule('"SSE" = d × Σλ_i', has_table, over=dropped),
        ByHand(partial(_by_what_eigenvalues_leave, one_by_one=True), has_table),
        *(ByHand(partial(way, _at_once), has_samples) for way in _BY_SQUARES),
    ),
    rare_ways=(
        ByHand(partial(_by_what_eigenvalues_leave, one_by_one=False), has_table),
        *(ByHand(partial(way, _row_by_row), has_samples) for way in _BY_SQUARES),
        ByHand(_by_what_scores_leave_of_the_trace, has_samples),
    ),
    mistakes=(
        Mistake("kept-for-dropped", Rule('"SSE" = d × Σλ_i', over=kept), KEPT_FOR_DROPPED),
        Mistake("divisor", Rule('"SSE" = "SSE"/n'), f"You divided by $n$, {_AVERAGE}"),
        Mistake("divisor", Rule('"SSE" = "SSE"/(n − 1)'), f"You divided by $n − 1$, {_AVERAGE}"),
        *(
            Mistake(
                "divisor",
                Rule(f'"SSE" = {count} × "variance lost"'),
                "You multiplied the dropped variance by the wrong count. It was divided by $d$.",
            )
            for count in ("n", "(n − 1)")
        ),
        Mistake(
            "sd-for-variance",
            Rule('"SSE" = √"SSE"'),
            "You took a square root. The error here is the sum of the squares, as it stands.",
        ),
    ),
    checks=(Check('"SSE"', "≥", "0", "A sum of squares can’t be negative."),),
)

"""The other ways to a score, and the mistakes made in one, for a sample or for a new point."""

from functools import partial

from pca_tutor.derivation.axes import Axis
from pca_tutor.derivation.marking import ByHand, Calculator, Check, Marking, Mistake
from pca_tutor.derivation.problem import Problem
from pca_tutor.derivation.quantity import Rule
from pca_tutor.derivation.ranges import Range, alignment, total
from pca_tutor.derivation.terms import Undefined
from pca_tutor.steps.eigenvectors.by_hand import SOLVINGS, Solving, dot, length
from pca_tutor.steps.mean import has_mean, is_centred
from pca_tutor.steps.other_courses import other_centering, other_scaling
from pca_tutor.steps.standardizing import is_scaled


def analysed(calculator: Calculator, row: int, axis: Axis = Axis.SAMPLE) -> tuple[Range, ...]:
    symbol = "y" if is_scaled(calculator.solution.problem) else "b"
    return calculator.row(calculator.solution.catalogue.written_as(symbol, axis), row)


def _behind_e(calculator: Calculator, solving: Solving, i: int) -> tuple[list[Range], Range]:
    """v and ‖v‖ as this way finds them, if it is one that gives the sheet's e."""
    vector, unit = calculator.once(solving, i), calculator.vector("e", i)
    vector = [x * (1 if alignment(vector, unit) >= 0 else -1) for x in vector]
    norm = length(calculator.rounded, vector)
    units = [x / norm for x in vector]
    for j, x in enumerate(units):
        if calculator.has_line("e", i, j):
            typed = calculator.typed("e", i)[j].widened(1e-9)
            if not x.meets(typed):
                raise Undefined
            units[j] = x.within(typed)
    if calculator.has_line("c", 0, 0):
        return vector, norm
    # However little is known of v's length, the sheet's e says what direction it had.
    return [x * norm.middle for x in units], Range(norm.middle)


def _dividing_last(solving: Solving, calculator: Calculator, sample: int, i: int) -> Range:
    """z = (y·v)/‖v‖."""
    vector, norm = calculator.once(_behind_e, solving, i)
    return dot(calculator.rounded, analysed(calculator, sample), vector) / norm


def _from_unrounded_v(solving: Solving, calculator: Calculator, sample: int, i: int) -> Range:
    vector, norm = calculator.unrounded(_behind_e, solving, i)
    return dot(calculator.rounded, analysed(calculator, sample), vector) / norm


def _unrounded_from_v(solving: Solving, calculator: Calculator, sample: int, i: int) -> Range:
    vector, norm = calculator.once(_behind_e, solving, i)
    return dot(lambda x: x, analysed(calculator, sample), vector) / norm


def _on_own_mean(calculator: Calculator, point: int, i: int) -> Range:
    count = calculator.solution.problem.size(Axis.POINT)
    rows = [analysed(calculator, each, Axis.POINT) for each in range(count)]
    centred = [column[point] - total(column) * (1 / count) for column in zip(*rows, strict=True)]
    return dot(calculator.rounded, centred, calculator.vector("e", i))


def _has_several_points(problem: Problem) -> bool:
    return problem.size(Axis.POINT) > 1


_MISTAKES = (
    Mistake(
        "not-centered",
        Rule("z_i = (x/s)·e_i", has_mean),
        "You projected the raw values. The components pass through the mean, so subtract it first.",
        other_centering,
    ),
    Mistake(
        "not-standardized",
        Rule("z_i = b·e_i", is_scaled),
        "You projected values that were centred but not standardised. Divide each by its standard "
        "deviation first, as for the correlation matrix.",
        other_scaling,
    ),
    Mistake(
        "not-standardized",
        Rule("z_i = x·e_i", is_scaled),
        "You projected the raw values. Subtract the mean and divide by the standard deviation "
        "first, as for the correlation matrix.",
    ),
    Mistake(
        "not-normalized",
        Rule("z_i = y·v_i"),
        "You projected on a vector whose length isn’t one. Use the unit vector $e = v/‖v‖$.",
    ),
)

SCORES = Marking(
    ways=tuple(
        ByHand(partial(way, solving), when, one_entry=True)
        for way in (_dividing_last, _from_unrounded_v, _unrounded_from_v)
        for solving, when in SOLVINGS
    ),
    rare_ways=(Rule("z_i = Σx_j (e_ij/s_j) − Σμ_j (e_ij/s_j)", has_mean),),
    mistakes=(
        *_MISTAKES,
        Mistake(
            "standardized",
            Rule(
                "z_i = Σ(b_j/√(Σb_j²/d)) e_ij",
                lambda problem: is_centred(problem) and not is_scaled(problem),
            ),
            "You divided by the standard deviations, and this question doesn’t.",
            other_scaling,
        ),
        Mistake(
            "centered",
            Rule("z_i = Σ(x_j − Σx_j/n) e_ij", lambda problem: not has_mean(problem)),
            "You subtracted the mean, and this question doesn’t.",
            other_centering,
        ),
    ),
    checks=(
        Check(
            "Σz_i", "=", "0", "Scores of centred data add up to zero, and yours don’t.", is_centred
        ),
    ),
)

PROJECTIONS = Marking(
    mistakes=(
        *_MISTAKES,
        Mistake(
            "own-mean",
            ByHand(_on_own_mean, _has_several_points, one_entry=True),
            "You centred the new points on their own mean. Subtract the mean of the data that the "
            "components came from.",
        ),
    ),
)

"""The other ways to the shares of the variance, and the mistakes made in them and in k."""

from functools import partial

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.marking import ByHand, Calculator, Check, Marking, Mistake
from pca_tutor.derivation.quantity import Rule
from pca_tutor.derivation.ranges import Range, total
from pca_tutor.derivation.solution import Solution
from pca_tutor.derivation.terms import Undetermined
from pca_tutor.pca.conventions import DEFAULT_SHARE
from pca_tutor.steps.inputs import has_table
from pca_tutor.steps.variance.sums import kept, so_far


def _last_is_what_is_left(calculator: Calculator, *, of_the_trace: bool) -> list[Range]:
    r, values = calculator.rounded, calculator.vector("λ")
    whole = calculator.at("tr C") if of_the_trace else r(total(values))
    others = [r(value / whole) for value in values[:-1]]
    return [*others, Range(1) - total(others)]


def _fewest(calculator: Calculator) -> list[Range]:
    """As the solution chooses k, but from the student's own shares."""
    solution = calculator.solution
    asked = solution.problem.variance
    running = enumerate(calculator.vector("F"), start=1)
    reached = [k for k, x in running if x.middle >= float(asked or DEFAULT_SHARE) - 1e-12]
    if asked is None:
        reached.append(max(1, solution.p - 1))
    if not reached:
        raise Undetermined
    return [Range(min(reached))]


def _kept_alone(solution: Solution, at: Index) -> range:
    return range(solution.kept if solution.kept > 1 else 0)


_ABOVE_ONE = "A share can’t be more than the whole."
_NEGATIVE = "A share of the variance can’t be negative."

TRACE = Marking(
    mistakes=(
        Mistake(
            "off-diagonal",
            Rule("tr C = Σc_ij", has_table),
            "You added up every entry. The variances are on the diagonal alone.",
        ),
        Mistake(
            "sd-for-variance",
            Rule("tr C = Σ√λ_i"),
            "You added standard deviations. It is their squares, the variances, that add up.",
        ),
    ),
    checks=(Check("tr C", "≥", "0", "A variance can’t be negative."),),
)

RATIOS = Marking(
    ways=tuple(
        ByHand(partial(_last_is_what_is_left, of_the_trace=each), has_table)
        for each in (True, False)
    ),
    mistakes=(
        Mistake(
            "sd-for-variance",
            Rule("τ_i = √λ_i/Σ√λ_m"),
            "You shared out $√λ$ or the singular values $σ$, which go with standard deviations. "
            "Shares of variance come from their squares.",
        ),
        Mistake(
            "sd-for-variance",
            Rule("τ_i = σ_i/Σσ_m"),
            "You shared out the singular values $σ$. Shares of variance come from their squares.",
        ),
        Mistake(
            "cumulative",
            Rule("τ_i = Στ_m", over=so_far),
            "These are the running totals. Give each component’s own share.",
        ),
        Mistake(
            "not-squared",
            Rule("τ_i = λ_i²/Σλ_m²"),
            "You squared the eigenvalues. They are variances already, so share them out as they "
            "are.",
        ),
        Mistake(
            "wrong-total",
            Rule("τ_i = λ_i/Σλ_m", over=_kept_alone),
            "You divided by the variance that is kept. Divide by the total, of all the components.",
        ),
        Mistake(
            "diagonal",
            Rule("τ_i = c_ii/tr C", has_table),
            "These are the features’ shares, from the diagonal. The components’ shares come from "
            "the eigenvalues.",
        ),
    ),
    checks=(
        Check("τ_i", "≥", "0", _NEGATIVE),
        Check("τ_i", "≤", "1", _ABOVE_ONE),
        Check("Στ_m", "=", "1", "The shares add up to the whole, and yours don’t.", has_table),
    ),
)

CUMULATIVE = Marking(
    ways=(Rule("F_i = (Σλ_m)/tr C", over=so_far),),
    mistakes=(
        Mistake(
            "cumulative",
            Rule("F_i = τ_i"),
            "These are the components’ own shares. Add them up as you go along.",
        ),
    ),
    checks=(Check("F_i", "≥", "0", _NEGATIVE), Check("F_i", "≤", "1", _ABOVE_ONE)),
)

KEPT = Marking(ways=(ByHand(_fewest),))

KEPT_FOR_DROPPED = (
    "You added up the components that are kept. What is lost comes from those that are dropped."
)

LOST = Marking(
    mistakes=(
        Mistake("kept-for-dropped", Rule('"variance lost" = Σλ_i', over=kept), KEPT_FOR_DROPPED),
        Mistake(
            "share-for-amount",
            Rule('"variance lost" = "variance lost"/tr C'),
            "This is the share that is lost. The amount is the sum of the dropped eigenvalues.",
        ),
    ),
    checks=(Check('"variance lost"', "≥", "0", "A variance can’t be negative."),),
)

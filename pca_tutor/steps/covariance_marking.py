"""The other ways to a covariance or correlation matrix, and the mistakes made in them."""

from pca_tutor.derivation.marking import ByHand, Calculator, Check, Marking, Mistake
from pca_tutor.derivation.problem import Problem
from pca_tutor.derivation.quantity import Condition, Rule
from pca_tutor.derivation.ranges import Range, total
from pca_tutor.steps.inputs import is_standardized
from pca_tutor.steps.mean import ROWS_FOR_COLUMNS, TRANSPOSE_TIP, is_centred, is_uncentred
from pca_tutor.steps.other_courses import other_centering, other_scaling, wrong_divisors

# Σb_i b_j/d, without centring first.
SHORT_CUTS = (
    "(Σx_i x_j − n(μ_i μ_j))/d",
    "(Σx_i x_j − (Σx_i)(Σx_j)/n)/d",
    "(Σx_i x_j − n μ_i μ_j)/d",
    "(Σx_i x_j/n − μ_i μ_j) n/d",
    "(Σx_i x_j/n − μ_i μ_j)/(d/n)",
)


def _is_plain(problem: Problem) -> bool:
    return not is_standardized(problem)


def _is_plain_and_centred(problem: Problem) -> bool:
    return is_centred(problem) and not is_standardized(problem)


def _is_correlation(problem: Problem) -> bool:
    rules = problem.conventions
    return rules.standardize and (rules.sd_divisor == rules.divisor or not problem.has_samples)


def _has_few_samples(problem: Problem) -> bool:
    """Nobody takes a long table's rows for its features."""
    return 2 <= problem.p <= problem.n <= 12


def _sample_products(calculator: Calculator, i: int) -> list[Range]:
    """A row of BBᵀ/d."""
    rows, divisor = calculator.matrix("b"), calculator.at("d")
    return [total(a * b for a, b in zip(rows[i], row, strict=True)) / divisor for row in rows]


def _between_samples(calculator: Calculator, i: int) -> list[Range]:
    """A row of the covariance matrix of Xᵀ."""
    p, rules = calculator.solution.p, calculator.solution.conventions
    rows = [[x - total(row) * (1 / p) for x in row] for row in calculator.matrix("x")]
    divisor = Range({"n-1": p - 1, "n": p, "1": 1}[rules.divisor])
    return [total(a * b for a, b in zip(rows[i], row, strict=True)) / divisor for row in rows]


def _ways(letter: str, when: Condition) -> tuple[Rule, ...]:
    return tuple(Rule(f"{letter}_ij = {sums}", when) for sums in SHORT_CUTS)


def _not_centred(formula: str) -> Mistake:
    return Mistake(
        "not-centered",
        Rule(formula, is_centred),
        "You didn’t subtract the mean: this is what the raw data gives. Centre each column first.",
        other_centering,
    )


def _checks(letter: str) -> tuple[Check, ...]:
    return (
        Check(
            f"{letter}_ii", "≥", "0", "A variance can’t be negative, and one on your diagonal is."
        ),
        Check(f"{letter}_ij", "=", f"{letter}_ji", "This matrix is always symmetric."),
        Check(
            f"{letter}_ij²",
            "≤",
            f"{letter}_ii {letter}_jj",
            "No data can give this matrix: it would make a correlation larger than one.",
        ),
    )


RAW_COVARIANCE = Marking(
    ways=_ways("q", is_centred),
    rare_ways=(Rule("q_ij = (Σb_i b_j)(1/d)"),),
    mistakes=(*wrong_divisors("q_ij = q_ij d/{}", "divisor"), _not_centred("q_ij = Σx_i x_j/d")),
    checks=_checks("q"),
)

COVARIANCE = Marking(
    ways=(
        *_ways("c", _is_plain_and_centred),
        Rule("c_ij = q_ij/√(q_ii q_jj)", _is_correlation),
        Rule("c_ij = Σb_i b_j/√((Σb_i²)(Σb_j²))", _is_correlation),
    ),
    rare_ways=(Rule("c_ij = (Σy_i y_j)(1/d)"),),
    mistakes=(
        *wrong_divisors("c_ij = c_ij d/{}", "divisor"),
        _not_centred("c_ij = Σx_i x_j/(d s_i s_j)"),
        Mistake(
            "centered",
            Rule(
                f"c_ij = {SHORT_CUTS[1]}",
                is_uncentred,
            ),
            "You subtracted the mean, and this question doesn’t.",
            other_centering,
        ),
        Mistake(
            "not-standardized",
            Rule("c_ij = q_ij", is_standardized),
            "You didn’t divide by the standard deviations, and this question standardises.",
            other_scaling,
        ),
        Mistake(
            "standardized",
            Rule("c_ij = c_ij/√(c_ii c_jj)", _is_plain),
            "You worked with correlations, and this question doesn’t divide by the standard "
            "deviations.",
            other_scaling,
        ),
        Mistake(
            "transposed",
            ByHand(_sample_products, _has_few_samples),
            "You multiplied in the wrong order, $B Bᵀ$, which compares samples. $BᵀB$ compares "
            "features, and has a row and a column for each.",
        ),
        Mistake(
            "transposed",
            ByHand(_between_samples, _has_few_samples),
            ROWS_FOR_COLUMNS,
            tip=TRANSPOSE_TIP,
        ),
    ),
    checks=(
        *_checks("c"),
        Check("c_ii", "=", "1", "A feature’s correlation with itself is one.", _is_correlation),
    ),
    answered_by="M",
)

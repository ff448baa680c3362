"""Dividing each feature by its standard deviation."""

from fractions import Fraction

from pca_tutor.derivation.axes import Axis
from pca_tutor.derivation.marking import Check, Marking, Mistake
from pca_tutor.derivation.problem import Problem
from pca_tutor.derivation.quantity import Quantity, Rule, Step
from pca_tutor.derivation.solution import Solution
from pca_tutor.document.blocks import Block, Paragraph, Working
from pca_tutor.document.notation import Apart
from pca_tutor.document.shorthand import paragraph, say
from pca_tutor.errors import InputError, option
from pca_tutor.exact.forms import LinearForm
from pca_tutor.exact.numbers import ONE, Vector
from pca_tutor.exact.order import sign
from pca_tutor.steps.centering import scatter
from pca_tutor.steps.covariance_marking import SHORT_CUTS
from pca_tutor.steps.inputs import is_standardized
from pca_tutor.steps.other_courses import wrong_divisors
from pca_tutor.working.lines import entry_line, rule
from pca_tutor.working.tables import column_values, number_columns, sample_table, value_columns
from pca_tutor.working.view import View
from pca_tutor.working.wording import in_words


def _is_scatter(problem: Problem) -> bool:
    """With divisor 1, the diagonal of C holds sums of squares, not variances."""
    return problem.has_samples and problem.conventions.divisor == "1"


def is_scaled(problem: Problem) -> bool:
    """Whether there are standard deviations to divide by."""
    return is_standardized(problem) and (problem.has_table or problem.gives("sd"))


def _from_centred_samples(problem: Problem) -> bool:
    return problem.has_samples and is_standardized(problem)


def scales(solution: Solution) -> Vector:
    """What each feature is divided by."""
    return solution.vector("s") if is_scaled(solution.problem) else (ONE,) * solution.p


def analysed(solution: Solution, row: int, axis: Axis | None = Axis.SAMPLE) -> Vector:
    """A sample or a new point as the eigenvectors see it: centred, and perhaps standardised."""
    symbol = "y" if is_scaled(solution.problem) else "b"
    return solution.row(solution.catalogue.written_as(symbol, axis), row)


def _from_samples(view: View) -> list[Block]:
    terms = view.all_rows and not view.wide
    lines = (entry_line(view, SD, j, symbols=False, terms=terms) for j in range(view.solution.p))
    return [Working(rule(view, SD), ("Standard deviations:",)), *map(Working, lines)]


def _from_matrix(view: View) -> list[Block]:
    return [Working(Apart(tuple(entry_line(view, SD, j) for j in range(view.solution.p))))]


def _table(view: View) -> list[Block]:
    features = range(view.solution.p)
    headers = [view.name(STANDARDIZED, j) for j in features]
    values = [column_values(view, STANDARDIZED, j) for j in features]
    if len(features) <= 3:
        pairs = zip(headers, values, strict=True)
        columns = [
            c for pair in pairs for c in value_columns(view.numerals.for_matrix(values), *pair)
        ]
    else:
        columns = number_columns(view.numerals, headers, values)
    return [
        paragraph("Divide each centred column by its standard deviation to get the matrix $Y$."),
        sample_table(view, columns),
    ]


def _meaning(view: View) -> list[Block]:
    text = (
        *say("Every feature is now counted in standard deviations: $y_1 = 1$ means "),
        *in_words(view.numerals, view.solution.at("s", 0)),
        *say(" above the mean of #.", view.feature(0)),
    )
    return [Paragraph(text)]


def _check_given(solution: Solution) -> None:
    if any(sign(s) <= 0 for s in solution.problem.givens[SD].values()):
        raise InputError("A standard deviation must be above zero. Check sd.", about="given")


def _title(view: View) -> str:
    return "Standardise: $y_j = b_j/s_j$" if view.worked(STANDARDIZED) else "Standard deviations"


STEP = Step(_title)

SD = Quantity(
    name="sd",
    key="deviations",
    aliases=("std", "standard deviations", "stdev", "stddev"),
    stem="s",
    symbol="s_j",
    title="the standard deviations",
    supplied_by=f"{option('standardize', True)} with a table, or {option('given', 'sd = …')}",
    axes=(Axis.FEATURE,),
    rules=(
        Rule(
            "s_j = √(Σb_j²/δ)",
            lambda problem: is_standardized(problem) or _is_scatter(problem),
            working=_from_samples,
            sum_over_samples=lambda solution, at: scatter(solution)[at[0]][at[0]],
        ),
        Rule("s_j = √q_jj", lambda problem: not problem.has_samples, working=_from_matrix),
        Rule("s_j = √c_jj", lambda problem: not (is_standardized(problem) or _is_scatter(problem))),
    ),
    stand_in=lambda problem: None if is_scaled(problem) else "1",
    check_given=_check_given,
    in_solution=is_standardized,
    on_sheet=is_standardized,
    always_in_json=True,
    reported=is_scaled,
    step=STEP,
    asks="The standard deviation of each feature",
    hint="A standard deviation is the square root of a feature’s variance.",
    why="Variance depends on units: a length varies a million times more in millimetres than in "
    "metres. Dividing each feature by its standard deviation removes the units, so that every "
    "feature has an equal say.",
    meaning=_meaning,
    marking=Marking(
        ways=tuple(
            Rule(f"s_j = √({sums.replace('_i', '_j').replace('d', 'δ')})", _from_centred_samples)
            for sums in SHORT_CUTS
        ),
        mistakes=(
            *wrong_divisors("s_j = √(Σb_j²/{})", "sd_divisor", where=is_standardized),
            *wrong_divisors(
                "s_j = √(Σb_j²/{})", "divisor", where=lambda problem: not is_standardized(problem)
            ),
            Mistake(
                "variance-for-sd",
                Rule("s_j = s_j²"),
                "These are the variances. Take their square roots.",
            ),
        ),
        checks=(Check("s_j", "≥", "0", "A standard deviation can’t be negative."),),
    ),
)


def _column(solution: Solution, j: int) -> LinearForm | None:
    deviation = solution.at("s", j)
    weights = tuple(Fraction(i == j) for i in range(solution.p))
    return LinearForm(weights, scale=1 / deviation) if sign(deviation) else None


SCALING = Rule("y_j = b_j/s_j", is_scaled, working=_table, long_table=_column)

SCALING_MISTAKES = (
    Mistake(
        "variance-for-sd",
        Rule("y_j = b_j/s_j²", is_scaled),
        "You divided by the variances. Divide by their square roots, the standard deviations.",
    ),
    Mistake(
        "not-centered",
        Rule("y_j = x_j/s_j", is_scaled),
        "You divided the raw values. Subtract the mean first.",
    ),
)

STANDARDIZED = Quantity(
    name="standardized",
    aliases=("standardised", "scaled", "z scores"),
    symbol="y_j",
    title="the standardised matrix",
    supplied_by=f"{option('standardize', True)} with a table of samples",
    axes=(Axis.SAMPLE, Axis.FEATURE),
    rules=(SCALING,),
    stand_in=lambda problem: None if is_scaled(problem) else "b",
    on_sheet=is_standardized,
    step=STEP,
    asks="The centred data over its standard deviations, with a row for each sample",
    hint="Divide each centred column by its own standard deviation.",
    why="The standardised samples are what the components are fitted to.",
    marking=Marking(
        rare_ways=(Rule("y_j = b_j (1/s_j)", is_scaled),),
        mistakes=SCALING_MISTAKES,
        checks=(
            Check(
                "Σy_j",
                "=",
                "0",
                "Every standardised column adds up to zero, and one of yours doesn’t.",
            ),
        ),
    ),
)

QUANTITIES = (SD, STANDARDIZED)

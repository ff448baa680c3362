"""Dividing each feature by its standard deviation."""

from pca_tutor.document import build
from pca_tutor.document.blocks import Block, Text, Working
from pca_tutor.document.notation import Apart, Expr, Radical
from pca_tutor.document.shorthand import maths, paragraph, say
from pca_tutor.explain.steps.covariance import entries_to_show
from pca_tutor.explain.steps.mean import over_samples
from pca_tutor.explain.tables import number_columns, sample_table, square_matrix, value_columns
from pca_tutor.explain.view import View, divisor_symbol
from pca_tutor.pca.question import divisor_value


def title(view: View) -> Text:
    if view.solution.has_samples:
        return say("Standardise: $y_j = b_j/s_j$")
    return say("Correlation matrix: $r_ij = c_ij/(s_i s_j)$")


def working(view: View) -> list[Block]:
    return _from_samples(view) if view.solution.has_samples else _from_matrix(view)


def _from_samples(view: View) -> list[Block]:
    solution, numerals = view.solution, view.numerals
    divisor = solution.conventions.sd_divisor or "n-1"
    formula = maths("s_j = √(Σb_j²/#)", divisor_symbol(divisor))
    count = divisor_value(divisor, solution.n)
    headers = [build.symbol("y", j + 1) for j in range(solution.p)]
    values = list(zip(*(solution.analysed_row(i) for i in view.samples), strict=True))
    if solution.p <= 3:
        pairs = zip(headers, values, strict=True)
        columns = [c for header, column in pairs for c in value_columns(numerals, header, column)]
    else:
        columns = number_columns(numerals, headers, values)
    return [
        Working(formula, ("Standard deviations:",)),
        *(Working(_deviation(view, j, count)) for j in range(solution.p)),
        paragraph("Divide each centred column by its standard deviation to get the matrix $Y$."),
        sample_table(view, columns),
    ]


def _deviation(view: View, j: int, count: int) -> Expr:
    solution, divisor = view.solution, build.whole(count)
    squares = [
        lambda put: maths(
            "√(#/#)",
            over_samples(view, lambda i: build.power(put(solution.centered_row(i)[j]), 2)),
            divisor,
        ),
        lambda put: maths("√(#/#)", put(solution.squared_deviations[j] * count), divisor),
    ]
    shown = squares if view.all_rows and not view.wide else squares[1:]
    return view.numerals.worked(
        build.symbol("s", j + 1), *shown, result=solution.deviations[j], room=view.formula_room
    )


def _from_matrix(view: View) -> list[Block]:
    solution, numerals = view.solution, view.numerals

    def deviation(j: int) -> Expr:
        return numerals.worked(
            build.symbol("s", j + 1),
            Radical(build.symbol("c", j + 1, j + 1)),
            lambda put: Radical(put(solution.covariance[j][j])),
            result=solution.deviations[j],
        )

    def correlation(i: int, j: int) -> Expr:
        parts = solution.covariance[i][j], solution.deviations[i], solution.deviations[j]
        return numerals.worked(
            build.symbol("r", i + 1, j + 1),
            lambda put: maths("#/(# × #)", *map(put, parts)),
            result=solution.matrix[i][j],
        )

    return [
        Working(Apart(tuple(map(deviation, range(solution.p))))),
        *(Working(correlation(i, j)) for i, j in entries_to_show(view) if i != j),
        *square_matrix(view, build.symbol("R"), solution.matrix),
    ]

"""Loadings, and the correlations between components and features."""

from pca_tutor.document import build
from pca_tutor.document.blocks import Block, Section, Working
from pca_tutor.document.notation import Expr
from pca_tutor.document.shorthand import maths, paragraph
from pca_tutor.explain.steps.formulas import formulas
from pca_tutor.explain.tables import Column, feature_table, number_columns
from pca_tutor.explain.view import View


def stated(view: View) -> list[Block]:
    solution, numerals, kept = view.solution, view.numerals, range(view.solution.kept)
    headers = [build.symbol("l", i + 1) for i in kept]
    columns = number_columns(numerals, headers, list(map(solution.loadings, kept)))
    definition = "*Loadings* here are $l_i = e_i √λ_i$ (some tools give that name to $e_i$ itself)."
    if _same_as_loadings(view):
        definition += " They are also the correlations of $z_i$ with the features."
    elif solution.conventions.center:
        definition += " The *correlation* of $z_i$ with a feature is its loading over $#$."
        columns += [_correlation_column(view, i) for i in kept]
    return [paragraph(definition, _spread(view, "jj")), feature_table(view, columns)]


def worked(view: View) -> Section:
    solution = view.solution
    blocks = formulas(view) if solution.has_samples else []
    blocks.append(
        paragraph(
            "A *loading* is an eigenvector’s entry times its component’s standard deviation, "
            "$l_ij = e_ij √λ_i$ for component $i$ and feature $j$."
            + " Dividing by the feature’s own gives their *correlation*."
            * _has_correlations(view)
        )
    )
    for i in range(solution.kept):
        for j in range(solution.p):
            blocks += _entry(view, i, j)
    return Section(
        ("Formulas and loadings" if solution.has_samples else "Loadings",), tuple(blocks)
    )


def _same_as_loadings(view: View) -> bool:
    solution = view.solution
    return solution.conventions.center and all(row[j] == 1 for j, row in enumerate(solution.matrix))


def _has_correlations(view: View) -> bool:
    return view.solution.conventions.center and not _same_as_loadings(view)


def _spread(view: View, subscript: str) -> Expr:
    return maths(f"√{view.letter.lower()}_{subscript}")


def _correlation_column(view: View, i: int) -> Column:
    values = view.solution.correlations(i)
    header = maths(f"corr(z_{i + 1}, x_j)")
    (column,) = number_columns(view.numerals, [header], [[x for x in values if x is not None]])
    cells = iter(column.cells)
    return Column(column.header, [("undefined",) if x is None else next(cells) for x in values])


def _entry(view: View, i: int, j: int) -> list[Block]:
    solution, numerals = view.solution, view.numerals
    component, loading = solution.components[i], solution.loadings(i)[j]
    line = numerals.worked(
        build.symbol("l", i + 1, j + 1),
        lambda put: maths("# × √#", put(component.unit[j]), put(component.eigenvalue)),
        result=loading,
    )
    correlation = solution.correlations(i)[j] if _has_correlations(view) else None
    if correlation is None:
        return [Working(line)]
    second = numerals.worked(
        maths(f"corr(z_{i + 1}, x_{j + 1})"),
        lambda put: maths("#/√#", put(loading), put(solution.matrix[j][j])),
        result=correlation,
    )
    return [Working(line), Working(second)]

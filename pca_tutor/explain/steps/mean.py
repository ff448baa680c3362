"""The mean of each feature."""

from collections.abc import Callable, Sequence

from pca_tutor.document import build
from pca_tutor.document.blocks import Block, Text, Working
from pca_tutor.document.notation import Dots, Expr, Quotient
from pca_tutor.document.shorthand import maths, say
from pca_tutor.explain.view import MOST_ROWS, View


def title(view: View) -> Text:
    return say("Mean: $μ = Σx/n$")


def working(view: View) -> list[Block]:
    return [Working(_mean(view, j)) for j in range(view.solution.p)]


def over_samples(view: View, term: Callable[[int], Expr]) -> Expr:
    """A sum with a term for each sample, shortened with dots when there are many."""
    n = view.solution.n
    terms: Sequence[Expr]
    if n <= MOST_ROWS:
        terms = [term(i) for i in range(n)]
    else:
        terms = [term(0), term(1), Dots(), term(n - 1)]
    return build.plus(terms)


def _mean(view: View, j: int) -> Expr:
    solution = view.solution
    column, mean, n = solution.dataset.columns[j], solution.origin[j], build.whole(solution.n)
    return view.numerals.worked(
        build.symbol("μ", j + 1),
        lambda put: Quotient(over_samples(view, lambda i: put(column[i])), n),
        lambda put: maths("#/#", put(mean * solution.n), n),
        result=mean,
    )

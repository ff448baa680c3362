"""A solution as SymPy objects. Each is converted when it is first asked for."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

import sympy

from pca_tutor.exact.numbers import Number
from pca_tutor.exact.symbolic import Symbolic, as_float
from pca_tutor.explain.view import Style
from pca_tutor.pca.solution import Solution


class Result:
    """Vectors are one-column matrices. What does not apply to the question is None."""

    def __init__(
        self, solution: Solution, style: Style, convert: Callable[[Number], Any] | None = None
    ) -> None:
        self._solution, self._style, self._symbolic = solution, style, convert or Symbolic()

    def evalf(self, digits: int = 15) -> "Result":
        """The same results as Floats. Far quicker than SymPy's `evalf` on the exact roots."""
        return Result(self._solution, self._style, partial(as_float, digits=digits))

    @property
    def features(self) -> tuple[str, ...]:
        return self._solution.dataset.features

    @property
    def samples(self) -> tuple[str, ...] | None:
        return self._solution.dataset.samples if self._solution.has_samples else None

    @property
    def notes(self) -> tuple[str, ...]:
        """What was set aside or assumed in reading the table."""
        return self._solution.dataset.notes

    @property
    def kept(self) -> int:
        return self._solution.kept

    @cached_property
    def mean(self) -> sympy.ImmutableMatrix | None:
        """What was subtracted from each sample: zeros with `center=False`."""
        known = self._solution.has_samples or self._solution.question.mean
        return self._vector(self._solution.origin) if known else None

    @cached_property
    def centered(self) -> sympy.ImmutableMatrix | None:
        return self._matrix(map(self._solution.centered_row, self._rows))

    @cached_property
    def deviations(self) -> sympy.ImmutableMatrix | None:
        """The standard deviations, when standardising."""
        solution = self._solution
        return self._vector(solution.deviations) if solution.conventions.standardize else None

    @cached_property
    def covariance(self) -> sympy.ImmutableMatrix:
        """The matrix that is diagonalised: the correlation matrix when standardising."""
        return self._matrix(self._solution.matrix)

    @cached_property
    def polynomial(self) -> sympy.Poly:
        """det(λI − C)."""
        return sympy.Poly(map(self._symbolic, self._solution.polynomial), sympy.Symbol("lambda"))

    @cached_property
    def eigenvalues(self) -> sympy.ImmutableMatrix:
        return self._vector(self._solution.eigenvalues)

    @cached_property
    def components(self) -> sympy.ImmutableMatrix:
        """Every unit eigenvector, one in each row."""
        return self._matrix(component.unit for component in self._solution.components)

    @cached_property
    def ratios(self) -> sympy.ImmutableMatrix:
        return self._vector(self._solution.ratios)

    @cached_property
    def cumulative(self) -> sympy.ImmutableMatrix:
        return self._vector(self._solution.cumulative)

    @cached_property
    def loadings(self) -> sympy.ImmutableMatrix:
        """e√λ for each kept component, one in each row."""
        return self._matrix(map(self._solution.loadings, range(self.kept)))

    @cached_property
    def correlations(self) -> sympy.ImmutableMatrix | None:
        """Of each kept component with each feature; nan where either does not vary."""
        rows = range(self.kept if self._solution.conventions.center else 0)
        return self._matrix(map(self._solution.correlations, rows))

    @cached_property
    def scores(self) -> sympy.ImmutableMatrix | None:
        return self._matrix(
            self._solution.project(self._solution.dataset.row(i)) for i in self._rows
        )

    @cached_property
    def reconstruction(self) -> sympy.ImmutableMatrix | None:
        """The samples rebuilt from the kept components, in the data's own units."""
        rows = map(self._solution.centered_row, self._rows)
        return self._matrix([f(row) for f in self._solution.reconstruction_forms] for row in rows)

    @cached_property
    def reconstruction_error(self) -> sympy.Expr | None:
        return self._symbolic(self._solution.reconstruction_error) if self._rows else None

    @cached_property
    def projections(self) -> sympy.ImmutableMatrix | None:
        return self._matrix(map(self._solution.project, self._solution.question.new_points))

    def _repr_html_(self) -> str:
        from pca_tutor.explain.solution import worked_solution
        from pca_tutor.writers.formats import write

        document = worked_solution(self._solution, self._style)
        return write(document, "html", stem=None).content.decode()

    def __repr__(self) -> str:
        return f"<PCA of {', '.join(self.features)}: {self.kept} of {self._solution.p} kept>"

    @property
    def _rows(self) -> range:
        return range(self._solution.n if self._solution.has_samples else 0)

    def _vector(self, entries: Iterable[Number]) -> sympy.ImmutableMatrix:
        return self._matrix([entry] for entry in entries)

    def _matrix(self, rows: Iterable[Iterable[Number | None]]) -> sympy.ImmutableMatrix:
        converted = [[sympy.nan if x is None else self._symbolic(x) for x in row] for row in rows]
        return sympy.ImmutableMatrix(converted) if converted else None

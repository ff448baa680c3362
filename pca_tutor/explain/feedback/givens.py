"""The numbers that a line is worked from: the solution's, or the student's own in their place."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from pca_tutor.exact.numbers import Matrix, Vector
from pca_tutor.pca.solution import Solution
from pca_tutor.tutor.nearby import settled
from pca_tutor.tutor.scheme import Key
from pca_tutor.tutor.truth import true_values


@dataclass(frozen=True)
class Givens:
    solution: Solution
    own: Mapping[Key, Any] = field(default_factory=dict)

    def has(self, *steps: str) -> bool:
        return any(key.step in steps for key in self.own)

    def values(self, step: str, number: int = 0) -> Vector:
        key = Key(step, number)
        return _tidy(self.own[key]) if key in self.own else true_values(self.solution, key)

    def centered(self, sample: int) -> Vector:
        return self._row("centered", sample) or self.solution.centered_row(sample)

    def analysed(self, sample: int) -> Vector:
        return self._row("standardized", sample) or self.solution.analysed_row(sample)

    @property
    def matrix(self) -> Matrix:
        rows = self.own.get(Key("covariance"))
        return tuple(map(_tidy, rows)) if rows else self.solution.matrix

    def _row(self, step: str, sample: int) -> Vector:
        return _tidy(tuple(column[sample] for column in self.own.get(Key(step), ())))


def _tidy(values: Vector) -> Vector:
    fractions = tuple(value for value in values if isinstance(value, Fraction))
    return settled(fractions) if values and len(fractions) == len(values) else values

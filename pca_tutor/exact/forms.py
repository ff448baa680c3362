"""One linear function applied to many rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from pca_tutor.exact.column import Column
from pca_tutor.exact.numbers import ONE, ZERO, Number, Vector, dot
from pca_tutor.exact.rounding import rounded
from pca_tutor.exact.vectors import simplest

# Digits carried beyond those asked for. About one row in 10^this is left for exact arithmetic.
_GUARD = 12


@dataclass(frozen=True)
class LinearForm:
    """constant + scale × (weights · row)."""

    weights: Vector
    scale: Number = ONE
    constant: Fraction = ZERO

    def __call__(self, row: Sequence[Number]) -> Number:
        return simplest(dot(self.weights, row) * self.scale) + self.constant

    def rounded(self, columns: Sequence[Column], places: int) -> Iterator[int]:
        """`rounded(self(row), places)` for each row, nearly always in whole numbers alone."""
        # Each rounded weight is out by less than 1, so each sum is out by less than `slack`.
        slack = 1 + sum(column.largest for column in columns)
        extra = len(str(slack)) + _GUARD
        unit = 10**extra
        weights = [
            rounded(weight * self.scale / column.denominator, places + extra)
            for weight, column in zip(self.weights, columns, strict=True)
        ]
        constant = rounded(self.constant, places + extra) + unit // 2
        for i, row in enumerate(zip(*(column.numerators for column in columns), strict=True)):
            units, rest = divmod(sum(map(mul, weights, row), constant), unit)
            near_tie = not slack < rest < unit - slack
            yield rounded(self([column[i] for column in columns]), places) if near_tie else units

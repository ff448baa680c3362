"""One linear function applied to many rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from pca_tutor.exact.numbers import ONE, ZERO, Number, Vector, dot
from pca_tutor.exact.rounding import round_ratio, rounded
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

    def rounded(
        self, rows: Sequence[Sequence[int]], denominators: Sequence[int], places: int
    ) -> Iterator[int]:
        """`rounded(self(row), places)` for each row of numerators, mostly in whole numbers."""
        slack = 1 + max(sum(map(abs, row)) for row in rows)
        extra = len(str(slack)) + _GUARD
        unit = 10**extra
        # Each rounded weight is out by less than 1, so each sum is out by less than `slack`.
        weights = [
            rounded(weight * self.scale / denominator, places + extra)
            for weight, denominator in zip(self.weights, denominators, strict=True)
        ]
        constant = rounded(self.constant, places + extra)
        for row in rows:
            value = sum(map(mul, weights, row), constant)
            if abs(value % unit - unit // 2) > slack:
                yield round_ratio(value, unit)
            else:
                yield rounded(self(list(map(Fraction, row, denominators))), places)

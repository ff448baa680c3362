"""The matrix λD − C, for a rational matrix C and a positive diagonal D.

With D = I this is the ordinary eigenvalue problem. With the variances in D it is the problem for
the correlation matrix, and stays rational although the correlations do not.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import gcd, prod

from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from pca_tutor.exact.polynomials import Factor, as_poly, coefficients_of, factorise
from pca_tutor.exact.roots import Coefficients, cleared


class Pencil:
    def __init__(self, matrix: Sequence[Sequence[Fraction]], diagonal: Sequence[Fraction]) -> None:
        self.size = len(diagonal)
        # Scaling rows, then columns, gives λW − S in whole numbers as small as they can be.
        rows = [cleared([d, *row]) for d, row in zip(diagonal, matrix, strict=True)]
        self._units = [gcd(rows[j][0], *(row[j + 1] for row in rows)) for j in range(self.size)]
        self._w = [row[0] // unit for row, unit in zip(rows, self._units, strict=True)]
        self._s = [
            [c // unit for c, unit in zip(row[1:], self._units, strict=True)] for row in rows
        ]

    @property
    def bits(self) -> int:
        """About how long the polynomial's coefficients are, which sets the cost of all else."""
        return sum(max(w, abs(self._s[j][j])).bit_length() for j, w in enumerate(self._w))

    @cached_property
    def polynomial(self) -> tuple[Fraction, ...]:
        """det(λI − D⁻¹C), highest power first."""
        return tuple(Fraction(c, self._determinant[0]) for c in self._determinant)

    @cached_property
    def factors(self) -> tuple[Factor, ...]:
        return factorise(self._determinant)

    def null_space(self, root: Fraction) -> list[list[Fraction]]:
        """The solutions of (C − λD)u = 0 that have one free unknown at 1 and the others at 0."""
        basis = []
        for row in self._at(root).nullspace().to_list():
            u = [Fraction(int(y), unit) for y, unit in zip(row, self._units, strict=True)]
            free = next(entry for entry in reversed(u) if entry)
            basis.append([entry / free for entry in u])
        return basis

    def adjugate_column(self, j: int) -> list[tuple[Fraction, Coefficients]]:
        """Column j of adj(λI − D⁻¹C), less any factor that repeated roots put in every entry.

        Each entry is a scale and a polynomial in λ. At a root, the columns span the eigenspace.
        Comparing powers of λ in (λW − S)y = f(λ)·(column j of I) gives y a power at a time.
        """
        minimal = self._minimal
        powers = [[0] * self.size]
        for coefficient in minimal[:-1]:
            last = powers[-1]
            image = [sum(s * y for s, y in zip(row, last, strict=True)) for row in self._s]
            image[j] += coefficient
            powers.append([entry // w for entry, w in zip(image, self._w, strict=True)])
        return [
            (Fraction(self._units[j], unit * powers[1][j]), entry)
            for unit, entry in zip(self._units, zip(*powers[1:], strict=True), strict=True)
        ]

    @cached_property
    def _determinant(self) -> Coefficients:
        """det(λW − S), by Newton interpolation through λ = 0, 1, 2, …

        `charpoly` would need W⁻¹S over one denominator, which is as long as the whole answer.
        """
        differences = [int(self._at(Fraction(t)).det()) for t in range(self.size)]
        for order in range(1, self.size):
            for t in reversed(range(order, self.size)):
                differences[t] = (differences[t] - differences[t - 1]) // order
        polynomial = as_poly([prod(self._w)])
        for t in reversed(range(self.size)):
            polynomial = polynomial * as_poly([1, -t]) + as_poly([differences[t]])
        return coefficients_of(polynomial)

    @cached_property
    def _minimal(self) -> Coefficients:
        """The determinant with each repeated factor taken once."""
        polynomial = as_poly(self._determinant)
        for factor in self.factors:
            polynomial = polynomial.exquo(as_poly(factor.coefficients) ** (factor.multiplicity - 1))
        return coefficients_of(polynomial)

    def _at(self, point: Fraction) -> DomainMatrix:
        rows = [[-s * point.denominator for s in row] for row in self._s]
        for j, w in enumerate(self._w):
            rows[j][j] += w * point.numerator
        return DomainMatrix.from_list(rows, ZZ)

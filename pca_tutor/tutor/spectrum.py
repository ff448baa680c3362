"""Eigenvalues and eigenvectors of a matrix that a student wrote, or that a mistake would give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache

from pca_tutor.exact.numbers import ONE
from pca_tutor.exact.pencil import Pencil
from pca_tutor.exact.polynomials import Factor, factorise, value_at
from pca_tutor.pca.components import Component, components
from pca_tutor.pca.eigenvalues import eigenvalues
from pca_tutor.pca.eigenvectors import eigenspaces
from pca_tutor.pca.moments import Rationals
from pca_tutor.pca.solution import Solution
from pca_tutor.tutor.nearby import Values, near, slack, times

_BITS = 160
# (size)² × (bits in the polynomial) past which solving would take over a second or so.
_MOST_WORK = 600_000


@dataclass(frozen=True)
class Spectrum:
    polynomial: Values
    find_values: Callable[[], Values]
    find_components: Callable[[], Sequence[Component]]

    @cached_property
    def values(self) -> Values:
        return self.find_values()

    @cached_property
    def directions(self) -> tuple[Values, ...]:
        return tuple(near(component.direction) for component in self.find_components())

    def sharing(self, i: int) -> list[int]:
        room = slack(self.values)
        return [j for j, x in enumerate(self.values) if abs(x - self.values[i]) <= room]


def spectra(solution: Solution) -> Callable[[Rationals], Spectrum]:
    """Most mistakes only scale the true matrix, which then need not be solved again."""
    true = near(entry for row in solution.matrix for entry in row)

    @cache
    def spectrum(matrix: Rationals) -> Spectrum:
        flat = [entry for row in matrix for entry in row]
        scale = sum(row[j] for j, row in enumerate(matrix)) / solution.trace
        if len(flat) == len(true) and scale > 0:
            room = slack(flat)
            if all(abs(a - scale * b) <= room for a, b in zip(flat, true, strict=True)):
                return Spectrum(
                    tuple(c * scale**power for power, c in enumerate(solution.polynomial)),
                    lambda: times(near(solution.eigenvalues), scale),
                    lambda: solution.components,
                )
        return _solved(matrix)

    return spectrum


@lru_cache(maxsize=256)
def zeros(polynomial: Values) -> Values:
    """Largest first. Raises ValueError if some are not real."""
    _check_size(len(polynomial) - 1, _bits(polynomial))
    return _all_real(factorise(polynomial), len(polynomial) - 1)


def from_equations(matrix: Rationals, eigenvalue: Fraction, left_out: int) -> Values:
    """The solution of all but one equation of (C − λI)v = 0, which a rounded λ still has."""
    column = _pencil(matrix).adjugate_column(left_out)
    return near(scale * value_at(entry, eigenvalue) for scale, entry in column)


def _solved(matrix: Rationals) -> Spectrum:
    pencil = _pencil(matrix)

    def find_components() -> Sequence[Component]:
        symmetric = matrix == tuple(zip(*matrix, strict=True))
        if not symmetric and sum(len(factor.roots) for factor in pencil.factors) < len(matrix):
            raise ValueError("the matrix may not have a full set of real eigenvectors")
        return components(eigenspaces(pencil, eigenvalues(pencil.factors), (ONE,) * len(matrix)))

    return Spectrum(
        pencil.polynomial, lambda: _all_real(pencil.factors, len(matrix)), find_components
    )


@lru_cache(maxsize=64)
def _pencil(matrix: Rationals) -> Pencil:
    flat = [entry for row in matrix for entry in row]
    if len(flat) != len(matrix) ** 2:
        raise ValueError("the matrix is not square")
    if _bits(flat) > _BITS:
        size = max(map(abs, flat))
        step = Fraction(2) ** (size.numerator.bit_length() - size.denominator.bit_length() - _BITS)
        matrix = tuple(tuple(round(entry / step) * step for entry in row) for row in matrix)
    pencil = Pencil(matrix, (ONE,) * len(matrix))
    _check_size(len(matrix), max(pencil.bits, len(matrix) * max(map(_bits, matrix))))
    return pencil


def _all_real(factors: Sequence[Factor], count: int) -> Values:
    found = [x.value for x in eigenvalues(factors) for _ in range(x.factor.multiplicity)]
    if len(found) != count:
        raise ValueError("some zeros are not real")
    return near(found)


def _bits(values: Sequence[Fraction]) -> int:
    return max(part.bit_length() for value in values for part in value.as_integer_ratio())


def _check_size(size: int, bits: int) -> None:
    if size**2 * bits > _MOST_WORK:
        raise ValueError("too large to follow through")

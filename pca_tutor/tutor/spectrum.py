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
from pca_tutor.tutor.nearby import Values, bits, near, same, slack, times, trimmed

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
    def direction(self) -> Callable[[int], Values]:
        found = self.find_components()
        return cache(lambda i: near(found[i].direction))

    @property
    def directions(self) -> list[Values]:
        return list(map(self.direction, range(len(self.values))))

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
        if scale > 0 and same(tuple(flat), times(true, scale)):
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
    _check_size(len(polynomial) - 1, bits(polynomial))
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
    size, flat = len(matrix), trimmed(tuple(entry for row in matrix for entry in row))
    if len(flat) != size**2:
        raise ValueError("the matrix is not square")
    matrix = tuple(flat[i : i + size] for i in range(0, len(flat), size))
    pencil = Pencil(matrix, (ONE,) * len(matrix))
    _check_size(len(matrix), max(pencil.bits, len(matrix) * max(map(bits, matrix))))
    return pencil


def _all_real(factors: Sequence[Factor], count: int) -> Values:
    found = [x.value for x in eigenvalues(factors) for _ in range(x.factor.multiplicity)]
    if len(found) != count:
        raise ValueError("some zeros are not real")
    return near(found)


def _check_size(size: int, length: int) -> None:
    if size**2 * length > _MOST_WORK:
        raise ValueError("too large to follow through")

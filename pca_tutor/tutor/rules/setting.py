"""What the rules know: the problem, and the sheet as far as it has been marked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TypeAlias

from pca_tutor.exact.column import Column
from pca_tutor.exact.numbers import ZERO
from pca_tutor.pca import moments
from pca_tutor.pca.moments import Rationals
from pca_tutor.pca.solution import Solution
from pca_tutor.tutor.answers import Written
from pca_tutor.tutor.routes import Rule
from pca_tutor.tutor.scheme import MOST_FEATURES_BY_HAND, Key, shape
from pca_tutor.tutor.spectrum import Spectrum, spectra

Columns: TypeAlias = tuple[Column, ...]

DATA, MEAN, CENTERED, RAW = Key("data"), Key("mean"), Key("centered"), Key("raw_covariance")
SD, STANDARDIZED, COVARIANCE = Key("sd"), Key("standardized"), Key("covariance")
POLYNOMIAL, EIGENVALUES, RATIOS = Key("polynomial"), Key("eigenvalues"), Key("ratios")

_MOST_SAMPLES_BY_HAND = 30
_MOST_SAMPLES_TRANSPOSED = 12


@dataclass(frozen=True)
class Setting:
    solution: Solution
    # Every line that could be read, and those marked so far that earned their mark.
    written: dict[Key, Written]
    accepted: set[Key] = field(default_factory=set)

    @property
    def small(self) -> bool:
        return self.solution.p <= MOST_FEATURES_BY_HAND

    @property
    def by_hand(self) -> bool:
        return self.small and self.solution.n <= _MOST_SAMPLES_BY_HAND

    @cached_property
    def may_be_transposed(self) -> bool:
        """Unless the table is square, taking rows for columns changes some line's shape."""
        solution = self.solution
        odd = any(w.shape != shape(solution, key.step) for key, w in self.written.items())
        return solution.n <= _MOST_SAMPLES_TRANSPOSED and (odd or solution.n == solution.p)

    @cached_property
    def spectrum(self) -> Callable[[Rationals], Spectrum]:
        return spectra(self.solution)

    @cached_property
    def products(self) -> Callable[[Columns], Rationals]:
        """BᵀB, which is slow for a long table and is needed for every divisor."""
        return cache(lambda columns: moments.scatter(columns, (ZERO,) * len(columns)))


Maker: TypeAlias = Callable[[Setting, Key], Iterator[Rule]]

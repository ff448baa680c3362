"""Facts that hold of any right solution. The working shows each with a tick that could fail."""

from collections.abc import Sequence
from operator import mul

from pca_tutor.exact.numbers import Matrix, Number, Vector, dot
from pca_tutor.exact.order import consistent
from pca_tutor.exact.rounding import rounded

_PLACES = 30


def image(matrix: Matrix, vector: Vector) -> Vector:
    """Cv."""
    return tuple(dot(row, vector) for row in matrix)


def is_eigenpair(matrix: Matrix, value: Number, vector: Vector) -> bool:
    pairs = zip(image(matrix, vector), vector, strict=True)
    return all(consistent(left, value * entry) for left, entry in pairs)


def are_orthonormal(vectors: Sequence[Vector]) -> bool:
    """EᵀE = I, to 30 places."""
    one = 10**_PLACES
    rows = [[rounded(entry, _PLACES) for entry in vector] for vector in vectors]
    return all(
        abs(sum(map(mul, a, b)) - (i == j) * one * one) <= (len(a) + 1) * one
        for i, a in enumerate(rows)
        for j, b in enumerate(rows[: i + 1])
    )

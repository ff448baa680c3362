"""Row reduction with each operation recorded, as a student would carry it out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from pca_tutor.exact.numbers import Matrix, Number
from pca_tutor.exact.vectors import scaled


@dataclass(frozen=True)
class Swap:
    row: int
    other: int


@dataclass(frozen=True)
class Scale:
    row: int
    factor: Number


@dataclass(frozen=True)
class Add:
    """Add `factor` times the other row."""

    row: int
    factor: Number
    other: int


Operation: TypeAlias = Swap | Scale | Add


def row_reduce(matrix: Matrix) -> Iterator[tuple[int, Operation, Matrix]]:
    """(pivot column, operation, the matrix after it), down to reduced echelon form."""
    rows = list(matrix)
    top = 0
    for column in range(len(rows)):
        pivot = next((i for i in range(top, len(rows)) if rows[i][column]), None)
        if pivot is None:
            continue
        if pivot != top:
            rows[top], rows[pivot] = rows[pivot], rows[top]
            yield column, Swap(top, pivot), tuple(rows)
        if rows[top][column] != 1:
            factor = 1 / rows[top][column]
            rows[top] = scaled(rows[top], factor)
            yield column, Scale(top, factor), tuple(rows)
        for i, row in enumerate(rows):
            if i != top and (factor := -row[column]):
                rows[i] = tuple(a + factor * b for a, b in zip(row, rows[top], strict=True))
                yield column, Add(i, factor, top), tuple(rows)
        top += 1

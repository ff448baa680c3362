"""A file, typed text or a grid of cells to a Dataset."""

import re
import sys
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from pca_tutor.errors import InputError
from pca_tutor.pca.dataset import Column, Dataset, default_features, default_samples
from pca_tutor.reading.numbers import read_number
from pca_tutor.reading.options import ReadOptions
from pca_tutor.reading.text import decode, plain, quoted


def read_file(path: str, options: ReadOptions) -> Dataset:
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Can't read {quoted(path)}: {error.strerror}.") from None
    lines = decode(data, options.encoding).splitlines()
    return read_cells([line.split(",") for line in lines if line.strip()], options, Path(path).name)


def read_inline(text: str, options: ReadOptions) -> Dataset:
    rows = [row.replace(",", " ").split() for row in re.split("[;\n]", text) if row.strip()]
    return read_cells(rows, options)


def read_cells(rows: Sequence[Sequence[str]], options: ReadOptions, source: str = "") -> Dataset:
    if not rows or len({len(row) for row in rows}) != 1:
        raise InputError("The table needs rows of equal length.")
    if options.transpose:
        rows = list(zip(*rows, strict=True))
    named = all(read_number(cell) is None for cell in rows[0]) or bool(options.header)
    names = tuple(map(plain, rows[0])) if named else default_features(len(rows[0]))
    body = rows[named:]
    columns = tuple(Column.of([_number(c) for c in cells]) for cells in zip(*body, strict=True))
    decimal = any("." in cell for row in body for cell in row)
    return Dataset(names, default_samples(len(body)), columns, plain(source), named, decimal)


def read_point(text: str, option: str) -> tuple[Fraction, ...]:
    return tuple(_number(cell) for cell in text.replace(",", " ").split())


def _number(cell: str) -> Fraction:
    if (value := read_number(cell)) is None:
        raise InputError(f"{quoted(cell)} is not a number.")
    return value

"""A file, typed text or rows of cells to a Dataset.

The steps: cells (delimited, inline, workbook), margins, layout, summaries, features, missing, values.
"""

import os
import re
import sys
from collections.abc import Sequence
from fractions import Fraction

from pca_tutor.errors import InputError
from pca_tutor.limits import MAX_FILE_BYTES, MAX_SAMPLES
from pca_tutor.pca.dataset import Dataset, default_features, default_samples
from pca_tutor.reading.delimited import split_text
from pca_tutor.reading.features import Roles, assign_roles, distinct_names
from pca_tutor.reading.grid import Grid, Table, check_size, listed, too_many_samples
from pca_tutor.reading.inline import split_bracketed, split_inline, split_point
from pca_tutor.reading.layout import lay_out
from pca_tutor.reading.margins import trim_margins
from pca_tutor.reading.matrix import complete_triangle, matching_rows, named_by_rows
from pca_tutor.reading.missing import without_incomplete
from pca_tutor.reading.options import ReadOptions
from pca_tutor.reading.summaries import refuse_stray_totals, without_summaries
from pca_tutor.reading.text import decode, plain, quoted, suggestion
from pca_tutor.reading.values import read_values

# How zip archives (xlsx, ods) and compound files (xls) begin.
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_file(path: str, options: ReadOptions) -> Dataset:
    """The table in a text file or a workbook; "-" is standard input."""
    _refuse_clashes(options)
    data = _load(path)
    if data.startswith(_WORKBOOK):
        from pca_tutor.reading.workbook import split_workbook

        _refuse_unused(options, "a workbook", "delimiter", "encoding")
        grid = split_workbook(data, options.sheet)
    else:
        _refuse_unused(options, "a text file", "sheet")
        text = decode(data, options.encoding)
        del data
        _refuse_binary(text)
        grid = split_bracketed(text, options) or split_text(text, options.delimiter)
        del text
    return _read_grid(
        grid, options, "" if path == "-" or path.startswith("/dev/") else os.path.basename(path)
    )


def read_inline(text: str, options: ReadOptions) -> Dataset:
    """The table typed after --data."""
    _refuse_clashes(options)
    _refuse_unused(options, "--data", "encoding", "sheet")
    return _read_grid(split_inline(text, options), options, "")


def read_cells(rows: Sequence[Sequence[str]], options: ReadOptions, source: str = "") -> Dataset:
    """The table in rows that are already split into cells."""
    _refuse_clashes(options)
    _refuse_unused(options, "rows of cells", "delimiter", "encoding", "sheet")
    check_size(len(rows), sum(map(len, rows)))
    return _read_grid(Grid(rows, range(1, len(rows) + 1), typed=True), options, source)


def read_point(text: str, option: str) -> tuple[Fraction, ...]:
    """The numbers typed after an option such as --project."""
    return split_point(text, option)


def _read_grid(grid: Grid, options: ReadOptions, source: str) -> Dataset:
    if options.covariance:
        grid = complete_triangle(grid)
    table = lay_out(trim_margins(grid), options)
    table = named_by_rows(table) if options.covariance else without_summaries(table)
    roles = assign_roles(table, options)
    if options.covariance:
        table = matching_rows(table, roles, options)
    table = without_incomplete(table.noting(*roles.notes), roles, options)
    if len(table.row_numbers) > MAX_SAMPLES:
        raise too_many_samples(f"{len(table.row_numbers):,} samples")
    values = read_values(table, roles.features)
    names = [table.name(j) for j in roles.features]
    features = distinct_names(names) if any(names) else default_features(len(names))
    if renamed := [
        quoted(new) for old, new in zip(names, features, strict=True) if old and old != new
    ]:
        table = table.noting(f"Repeated names were numbered: {listed(renamed)}.")
    labels = _labels(table, roles)
    if options.covariance:
        samples = (
            features
            if len(features) == len(table.row_numbers)
            else default_samples(len(table.row_numbers))
        )
    else:
        refuse_stray_totals(table, labels, values.columns)
        samples = labels or default_samples(len(table.row_numbers))
    notes = table.notes + values.notes
    return Dataset(
        features, samples, values.columns, plain(source), any(names), values.decimal, notes
    )


def _labels(table: Table, roles: Roles) -> tuple[str, ...]:
    if roles.label is None:
        return ()
    return tuple(
        plain(cell).strip() or f"S{i}" for i, cell in enumerate(table.columns[roles.label], 1)
    )


def _load(path: str) -> bytes:
    shown = "Standard input" if path == "-" else quoted(path, 200)
    if os.path.isdir(path) and path != "-":
        raise InputError(f"{shown} is a folder. Name the file that holds the table.")
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise InputError(f"There is no file {shown}.{_instead_of(path)}") from None
    except OSError as error:
        raise InputError(
            f"{shown} can't be read: {error.strerror}. Check the path and its permissions."
        ) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{shown} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB. "
            "Save only the rows and columns you need."
        )
    if not data:
        raise InputError(f"{shown} is empty. It needs a row of numbers for each sample.")
    return data


def _instead_of(path: str) -> str:
    if re.search(r"\d[,; ]+-?\d", path):
        return " To type the table itself, put --data before it."
    folder, name = os.path.split(path)
    try:
        return suggestion(name, os.listdir(folder or ".")) or " Check its name and folder."
    except (OSError, ValueError):
        return " Check its folder."


def _refuse_binary(text: str) -> None:
    start = text[:4000]
    if (
        start.startswith("%PDF")
        or len(re.findall(r"[\0-\x08\x0e-\x19]", start)) > 2 + len(start) // 50
    ):
        raise InputError(
            "The file is binary, not a table of text or a workbook. Save the table as CSV or xlsx; "
            "if it is UTF-16 text, add --encoding utf-16-le."
        )


def _refuse_clashes(options: ReadOptions) -> None:
    if options.columns is not None and options.drop is not None:
        raise InputError("--columns and --drop can't go together. Use one of them.")
    if options.covariance and options.transpose:
        raise InputError(
            "--transpose does nothing to a --covariance matrix, which is symmetric. Leave it out."
        )
    if options.covariance and options.drop_incomplete:
        raise InputError(
            "--drop-incomplete leaves out samples, and a --covariance matrix has none. Leave it out."
        )


def _refuse_unused(options: ReadOptions, source: str, *names: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise InputError(f"--{name} does not apply to {source}. Leave it out.")

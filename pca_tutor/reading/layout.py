"""Rows of cells to a rectangle with names, turned so that each column is a variable."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pca_tutor.errors import InputError
from pca_tutor.reading.cells import Kind, column_kind, filled, is_run, kind, number_places
from pca_tutor.reading.grid import Grid, Row, Table, check_size, sentence
from pca_tutor.reading.header import has_header, is_units_row
from pca_tutor.reading.options import ReadOptions
from pca_tutor.reading.text import plain, quoted


def lay_out(grid: Grid, options: ReadOptions) -> Table:
    if not any(map(filled, grid.rows)):
        raise InputError("The table is empty. It needs a row of numbers for each sample.")
    grid, labelled = _with_corner(grid, options)
    grid, short = _rectangle(grid)
    rows = grid.rows
    if short and (options.transpose or options.covariance):
        line = next(iter(short))
        raise InputError(short_row(grid, line, short[line], len(rows[0])))
    headed = options.header
    if headed is None:
        headed = labelled or _has_header(grid, options)
    lines, numbers = grid.lines, range(grid.first_column, grid.first_column + len(rows[0]))
    if options.transpose:
        # The header, if any, names the samples, and the first column may name the features.
        corner = [[row[0] for row in rows[:60]]] + list(
            zip(*(row[1:200] for row in rows[:60]), strict=True)
        )
        named = labelled or has_header(corner, typed=True) or (headed and _is_index(rows))
        names = [row[0] for row in rows] if named else []
        columns = [row[named:] for row in rows]
        table = Table(grid, _tidy(names), columns, numbers[named:], lines, True, headed)
        return table.noting(*grid.notes)
    names = _tidy(rows[0]) if headed else []
    notes = list(grid.notes)
    if (
        options.header is None
        and len(number_places(names)) > len(names) // 2 - 1 > -1
        and number_places(names)
    ):
        notes.append("The first row was read as names; --no-header reads it as a sample.")
    start = int(headed)
    if headed and len(rows) > 2 and is_units_row(rows[1], number_places(rows[2])):
        units = quoted(", ".join(filled(rows[1])))
        notes.append(f"The units on {grid.line_word} {lines[1]} ({units}) were set aside.")
        start = 2
    if start == len(rows):
        raise InputError(
            f"There are no numbers in the table, only {quoted(', '.join(rows[0]))}. "
            "It needs a row of numbers for each sample."
        )
    columns = list(zip(*rows[start:], strict=True))
    return Table(grid, names, columns, lines[start:], numbers, False, labelled, short, tuple(notes))


def short_row(grid: Grid, line: int, count: int, width: int) -> str:
    row = grid.rows[grid.lines.index(line)]
    return (
        f"{sentence(grid.line_word)} {line} is short: {quoted(', '.join(row[:count]))} has "
        f"{count} of {width} cells, so column {count + 1} is empty. Add what is missing."
    )


def _has_header(grid: Grid, options: ReadOptions) -> bool:
    rows = grid.rows
    if options.covariance and len(places := number_places(rows[0])) > 1:
        # A matrix is square, so its shape tells whether a row of numbers is one too many.
        names = [rows[0][j] for j in places]
        spare = len(rows) == len(places) + 1
        return (
            spare
            and (names[0].strip() == "0" or places[0] > 0 or len(names[0]) == 4)
            and _ascends(names)
        )
    return has_header(rows, grid.typed)


def _ascends(cells: Row) -> bool:
    cells = filled(cells)
    return all(cell.isdecimal() and len(cell) < 5 for cell in cells) and all(
        int(cell) == int(cells[0]) + i for i, cell in enumerate(cells)
    )


def _is_index(rows: Sequence[Row]) -> bool:
    return not rows[0][0].strip() or column_kind([row[0] for row in rows[1:]]) is Kind.TEXT


def _with_corner(grid: Grid, options: ReadOptions) -> tuple[Grid, bool]:
    """R leaves out the cell above the row names, so that its header is one short."""
    header, body = grid.rows[0], grid.rows[1:]
    if options.header is False or not body or len(header) != _usual_length(body) - 1:
        return grid, False
    wordy = not number_places(header) or options.header
    if not any(row[-1].strip() for row in body[:200] if len(row) > len(header)):
        return grid, False  # the rows only end in a separator
    labels = [row[0] for row in body if row]
    texts = column_kind(labels) is Kind.TEXT and not any(
        kind(cell) is Kind.TEXT for cell in header[:1] if not wordy
    )
    counted = is_run(labels) or (
        grid.delimiter in (" ", "\t")
        and all(map(str.isdecimal, labels))
        and len(set(labels)) == len(labels)
        and len(header) > 1
        and _is_ascending(labels)
    )
    if (wordy and (texts or counted)) or (
        _ascends(header) and (texts or (counted and labels[0] == header[0] == "0"))
    ):
        return replace(grid, rows=[["", *header], *body]), True
    return grid, False


def _is_ascending(labels: Row) -> bool:
    return list(labels) == sorted(labels, key=lambda label: (len(label), label))


def _usual_length(rows: Sequence[Row]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda length: (counts[length], length))


def _rectangle(grid: Grid) -> tuple[Grid, dict[int, int]]:
    """Pad short rows, refuse long ones, and drop the empty columns on either side."""
    rows = list(grid.rows)
    headed = not number_places(rows[0])
    width = len(rows[0]) if headed else _usual_length(rows)
    check_size(0, width * len(rows))
    short = {}
    for i in [i for i, row in enumerate(rows) if len(row) != width]:
        row, line = rows[i], grid.lines[i]
        if filled(row[width:]):
            raise InputError(
                f"{sentence(grid.line_word)} {line} has {len(row)} cells where "
                f"{'the header has' if headed else 'other rows have'} {width}: "
                f"{quoted(', '.join(row))}. Give every row the same number of cells, and put "
                "quotes round any cell that holds the delimiter."
            )
        if len(row) < width:
            short[line] = len(row)
        rows[i] = [*row[:width], *[""] * (width - len(row))]
    left, right = 0, width
    while not any(row[right - 1].strip() for row in rows):
        right -= 1
    while not any(row[left].strip() for row in rows):
        left += 1
    if right - left < width:
        rows = [row[left:right] for row in rows]
    short = {line: max(count - left, 0) for line, count in short.items() if count < right}
    return replace(grid, rows=rows, first_column=grid.first_column + left), short


def _tidy(names: Row) -> list[str]:
    return [plain(name).strip() for name in names]

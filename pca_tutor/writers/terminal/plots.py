"""Plots in characters: lines in Braille dots, and points as whole characters that stand out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import atan2, ceil, pi

from plotille import Canvas
from rich.cells import cell_len

from pca_tutor.document.plots import AxesPlot, LinePlot, Point, ScoresPlot
from pca_tutor.writers.characters import printable
from pca_tutor.writers.layout.chart import Axis, Chart, Frame, Stroke, chart
from pca_tutor.writers.terminal.boxes import Box, Span, beside, blank, padded, word
from pca_tutor.writers.terminal.maths import Printer
from pca_tutor.writers.terminal.prose import wrap

# A character is taken to be twice as high as it is wide. Lengths here are in its widths.
_TALLNESS = 2
_STYLES = {"zero": "dim", "first": "cyan", "second": "magenta", "feature": "magenta"}

Cell = tuple[int, int]


class _Grid:
    """Characters by column and row, counted from the lower left corner."""

    def __init__(self, drawn: Chart) -> None:
        self.columns = ceil(drawn.x.length)
        self.rows = ceil(drawn.y.length / _TALLNESS)
        self.chart = drawn
        self.ink: dict[Cell, Span] = {}
        self.taken: set[Cell] = set()

    def cell(self, point: Point) -> Cell:
        x, y = self.chart.place(point)
        return min(int(x), self.columns - 1), min(int(y / _TALLNESS), self.rows - 1)

    def put(self, cell: Cell, span: Span) -> None:
        self.ink[cell] = span
        self.taken.add(cell)

    def write(self, text: str, style: str, near: Cell, *, rows: tuple[int, ...]) -> bool:
        """Label a cell, beside it if possible. Lines are written over only as a last resort."""
        size = cell_len(text)
        x, y = near
        places = [(x + 2, y), (x - size - 1, y)] if 0 in rows else []
        starts = (x - (size - 1) // 2, x + 1, x - size)
        places += [(start, y + row) for row in rows if row for start in starts]
        # An arrow's label may stand further off, past the points that crowd its tip.
        if style:
            outwards = -1 if x < self.columns / 2 else 1
            far = ((outwards * gap, row) for gap in range(3, 10) for row in rows)
            places += [(x + dx if dx > 0 else x + dx - size + 1, y + row) for dx, row in far]
        for blocked, (left, row) in product((self.ink, self.taken), places):
            inside = 0 <= left <= self.columns - size and 0 <= row < self.rows
            clear = (left - 1, row) not in self.taken and (left + size, row) not in self.taken
            if inside and clear and not any((left + i, row) in blocked for i in range(size)):
                for i in range(size):
                    self.put((left + i, row), ("" if i else text, style))
                return True
        return False

    def line(self, row: int) -> Box:
        spans = tuple(self.ink.get((column, row), (" ", "")) for column in range(self.columns))
        return Box((spans,), self.columns)


def plot_lines(plot: AxesPlot | LinePlot | ScoresPlot, printer: Printer, width: int) -> list[Box]:
    drawn = chart(plot, Frame(min(width - 10, 68), 36, digit=1))
    margin = max((len(text) for _, text in drawn.y.ticks), default=0)
    if margin > 7:
        drawn = chart(plot, Frame(min(width - margin - 4, 68), 36, digit=1))
    if not drawn.y.ticks:
        drawn = replace(drawn, y=replace(drawn.y, length=4 * _TALLNESS))
    grid = _Grid(drawn)
    for stroke in drawn.strokes:
        if stroke.pen in _STYLES:
            _draw(grid, stroke, printer)
    counts = Counter(map(grid.cell, drawn.points))
    one, several = printer.glyph("●", "o"), printer.glyph("◉", "@")
    for cell, count in counts.items():
        grid.put(cell, (one if count == 1 else several, "bold"))
    unlabelled = _label(grid)

    lines = list(_framed(grid, printer) if drawn.y.ticks else _number_line(grid, printer))
    notes = [f"{several} is more than one sample."] if len(counts) < len(drawn.points) else []
    notes += [f"No room to label {', '.join(unlabelled)}."] if unlabelled else []
    if notes:
        # The notes hold the user's names, and nothing else that is outside ASCII.
        for line in wrap((" ".join(notes),), Printer(ascii=False), width):
            lines.append(word("".join(text for text, _ in line.lines[0]), "dim"))
    return lines


def _draw(grid: _Grid, stroke: Stroke, printer: Printer) -> None:
    (x0, y0), (x1, y1) = map(grid.chart.place, stroke.points)
    style = _STYLES[stroke.pen]
    eighth = round(atan2(y1 - y0, x1 - x0) / (pi / 4)) % 8
    if printer.ascii or stroke.pen == "zero":
        sign = printer.glyph("┈ ┊ ", ". : ") if stroke.pen == "zero" else "-/|\\"
        (c0, r0), (c1, r1) = map(grid.cell, stroke.points)
        steps = max(1, abs(r1 - r0), abs(c1 - c0) if eighth % 4 == 0 else 0)
        for i in range(steps + 1):
            cell = round(c0 + (c1 - c0) * i / steps), round(r0 + (r1 - r0) * i / steps)
            grid.ink[cell] = (sign[eighth % 4], style)
    else:
        # The canvas rounds to the nearest dot, so its origin is the middle of the first one.
        top = grid.rows * _TALLNESS
        canvas = Canvas(grid.columns, grid.rows, 0.25, 0.25, grid.columns + 0.25, top + 0.25)
        canvas.line(x0, y0, x1, y1)
        for row, text in enumerate(reversed(canvas.plot(linesep="\n").split("\n"))):
            for column, dots in enumerate(text):
                if dots != "\u2800":
                    under = grid.ink.get((column, row), (" ", ""))[0]
                    both = ord(dots) | ord(under) if "\u2800" < under <= "\u28ff" else ord(dots)
                    grid.ink[column, row] = (chr(both), style)
    if stroke.label:
        head = printer.glyph("→↗↑↖←↙↓↘", ">+^+<+v+")[eighth]
        grid.put(grid.cell(stroke.points[-1]), (head, f"bold {style}"))


def _label(grid: _Grid) -> list[str]:
    """Label the arrows and then the points. Returns the arrows for which there was no room."""
    drawn = grid.chart
    unlabelled = []
    for stroke in reversed(drawn.strokes):
        label, tip = printable(stroke.label), grid.cell(stroke.points[-1])
        if label and not grid.write(label, f"bold {_STYLES[stroke.pen]}", tip, rows=(0, 1, -1)):
            unlabelled.append(label)
    names: dict[Cell, list[str]] = {}
    for point, label in zip(drawn.points, drawn.labels, strict=False):
        names.setdefault(grid.cell(point), []).append(printable(label))
    for cell, shared in names.items():
        grid.write(", ".join(shared), "", cell, rows=(0, 1, -1) if drawn.y.ticks else (1, 2, 3))
    return unlabelled[::-1]


def _framed(grid: _Grid, printer: Printer) -> Iterator[Box]:
    x, y = grid.chart.x, grid.chart.y
    ticks = {grid.cell((x.low, value))[1]: printer.own(text) for value, text in y.ticks}
    margin = max(map(len, ticks.values())) + 1
    yield from _axis_label(y, margin + grid.columns, "l", indent=margin)
    for row in reversed(range(grid.rows)):
        side = printer.glyph("┤", "+") if row in ticks else printer.glyph("│", "|")
        scale = word(f"{ticks.get(row, ''):>{margin - 1}} {side}", "dim")
        yield beside([scale, grid.line(row)])
    yield beside([blank(margin), word(printer.glyph("└", "+"), "dim"), _rule(grid, printer)])
    yield from _scale(grid, printer, margin + 1)


def _number_line(grid: _Grid, printer: Printer) -> Iterator[Box]:
    used = max((row for _, row in grid.ink), default=0)
    yield from map(grid.line, range(used, -1, -1))
    yield _rule(grid, printer)
    yield from _scale(grid, printer, 0)


def _ticks(grid: _Grid) -> dict[int, str]:
    return {grid.cell((value, grid.chart.y.low))[0]: text for value, text in grid.chart.x.ticks}


def _rule(grid: _Grid, printer: Printer) -> Box:
    ticks, signs = _ticks(grid), printer.glyph("─┬", "-+")
    return word("".join(signs[column in ticks] for column in range(grid.columns)), "dim")


def _scale(grid: _Grid, printer: Printer, indent: int) -> Iterator[Box]:
    text = ""
    for column, label in _ticks(grid).items():
        start = min(indent + column - len(label) // 2, indent + grid.columns + 1 - len(label))
        if start > len(text) or not text:
            text = text.ljust(start) + printer.own(label)
    yield word(text, "dim")
    yield from _axis_label(grid.chart.x, indent + grid.columns, "c", indent)


def _axis_label(axis: Axis, width: int, align: str, indent: int) -> Iterator[Box]:
    for line in wrap((axis.label,), Printer(ascii=False), width - indent):
        yield beside([blank(indent), padded(line, width - indent, align)])

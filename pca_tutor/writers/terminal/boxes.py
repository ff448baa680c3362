"""Rectangles of styled characters, set side by side on a common line."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len

# Some text, and the name of its Rich style.
Span: TypeAlias = tuple[str, str]
Spans: TypeAlias = tuple[Span, ...]


class Box(NamedTuple):
    """Every one of `lines` is `width` cells wide. Neighbours line up with line `middle`."""

    lines: tuple[Spans, ...]
    width: int
    middle: int = 0


def word(text: str, style: str = "") -> Box:
    return Box((((text, style),),), cell_len(text))


def blank(width: int) -> Box:
    return word(" " * width)


def beside(boxes: Iterable[Box]) -> Box:
    boxes = list(boxes)
    if all(len(box.lines) == 1 for box in boxes):
        # Nearly all are one line high, and this is most of the time that a page takes.
        spans = tuple(span for box in boxes for span in box.lines[0])
        return Box((spans,), sum(box.width for box in boxes))
    above = max((box.middle for box in boxes), default=0)
    below = max((len(box.lines) - box.middle for box in boxes), default=1)
    lines: list[list[Span]] = [[] for _ in range(above + below)]
    for box in boxes:
        for i, line in enumerate(lines, box.middle - above):
            line += box.lines[i] if 0 <= i < len(box.lines) else ((" " * box.width, ""),)
    return Box(tuple(map(tuple, lines)), sum(box.width for box in boxes), above)


def stack(boxes: list[Box], align: str = "l", middle: int = 0) -> Box:
    width = max(box.width for box in boxes)
    lines = tuple(line for box in boxes for line in padded(box, width, align).lines)
    return Box(lines, width, middle)


def padded(box: Box, width: int, align: str) -> Box:
    spare = width - box.width
    if spare <= 0:
        return box
    left = {"r": spare, "c": (spare + 1) // 2}.get(align, 0)
    lines = tuple(((" " * left, ""), *line, (" " * (spare - left), "")) for line in box.lines)
    return Box(lines, width, box.middle)


def styled(box: Box, style: str) -> Box:
    """Give a style to whatever has none."""
    lines = tuple(tuple((text, own or style) for text, own in line) for line in box.lines)
    return box._replace(lines=lines)


def unindented(box: Box) -> Box:
    """Without the space that an operator has on its left."""
    if not all(line and line[0][0].startswith(" ") for line in box.lines):
        return box
    lines = tuple(((first[0][1:], first[1]), *rest) for first, *rest in box.lines)
    return Box(lines, box.width - 1, box.middle)


def characters(line: Spans) -> str:
    return "".join(text for text, _ in line)

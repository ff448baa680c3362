"""A figure as SVG, for PDF, HTML and Markdown. Lengths are in points."""

from collections.abc import Iterator
from html import escape
from math import atan2, cos, sin

from pca_tutor.document.plots import Plot, Point
from pca_tutor.writers.layout.chart import Chart, Pen, chart
from pca_tutor.writers.layout.labels import FRAME, TEXT_SIZE, place_labels, shortened
from pca_tutor.writers.layout.metrics import string_width

_INK, _GREY, _BLUE, _RUST = "#1a1a1a", "#8a8a8a", "#1f4e8c", "#b4500f"
# Colour, thickness and dashes. The dashes tell the lines apart in black and white.
_PENS: dict[Pen, tuple[str, float, str]] = {
    "zero": ("#c4c4c4", 0.5, "none"),
    "drop": (_GREY, 0.5, "1.5 1.5"),
    "first": (_BLUE, 1.1, "none"),
    "second": (_RUST, 0.9, "5 2.5"),
    "feature": (_RUST, 0.8, "none"),
    "total": (_RUST, 0.9, "none"),
}


def svg(plot: Plot, font: str) -> str:
    drawn = chart(plot, FRAME)
    scale = max((string_width(text) * TEXT_SIZE for _, text in drawn.y.ticks), default=0)
    left = scale + 24 if drawn.y.ticks else 14
    width, height = left + drawn.x.length + 14, drawn.y.length + 36
    body = "\n".join((*_axes(drawn, scale), *_marks(drawn), *_labels(drawn)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}pt" height="{height:.0f}pt" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="{font}" font-size="{TEXT_SIZE:g}" '
        f'fill="{_INK}" text-anchor="middle">\n<rect width="100%" height="100%" fill="#fff"/>\n'
        f'<g transform="translate({left:.1f} {drawn.y.length + 4:.1f})">\n{body}\n</g>\n</svg>'
    )


def _axes(drawn: Chart, scale: float) -> Iterator[str]:
    x, y = drawn.x, drawn.y
    corners = [(0.0, 0.0), (x.length, 0.0)]
    if y.ticks:
        corners += [(x.length, y.length), (0, y.length), (0, 0)]
    yield _line(corners, _INK, 0.5)
    for value, text in x.ticks:
        yield _line([(x.place(value), 0), (x.place(value), -3)], _INK, 0.5)
        yield _text(text, (x.place(value), -10))
    yield _text(shortened(x.label, x.length), (x.length / 2, -24))
    for value, text in y.ticks:
        yield _line([(0, y.place(value)), (-3, y.place(value))], _INK, 0.5)
        yield _text(text, (-5, y.place(value)), ' text-anchor="end"')
    if y.ticks:
        label = shortened(y.label, y.length + 30)
        middle = min(y.length / 2, y.length - string_width(label) * TEXT_SIZE / 2)
        yield _text(label, (middle, scale + 15), ' transform="rotate(-90)"')


def _marks(drawn: Chart) -> Iterator[str]:
    for i, (middle, share) in enumerate(drawn.bars):
        (x0, top), x1 = drawn.place((middle - 0.3, share)), drawn.x.place(middle + 0.3)
        fill = "#9db7da" if i < drawn.kept else "#fff"
        yield _line([(x0, 0), (x0, top), (x1, top), (x1, 0)], _BLUE, 0.6, fill=fill)
    radius = 1.4 if drawn.crowded else 2.3
    dots = [_circle(drawn.place(point), radius) for point in drawn.points]
    yield from (f'<g fill="{_GREY}">', *dots, "</g>") if drawn.crowded else ()
    for stroke in drawn.strokes:
        points = list(map(drawn.place, stroke.points))
        yield _line(points, *_PENS[stroke.pen])
        if stroke.label and stroke.pen != "total":
            (x0, y0), (x1, y1) = points
            barbs = [atan2(y1 - y0, x1 - x0) + turn for turn in (-0.35, 0.35)]
            head = [(x1, y1), *((x1 - 6 * cos(a), y1 - 6 * sin(a)) for a in barbs), (x1, y1)]
            yield _line(head, _PENS[stroke.pen][0], 0.5, fill=_PENS[stroke.pen][0])
    colour = _RUST if drawn.bars else _BLUE
    yield f'<g fill="#fff" stroke="{colour}" stroke-width="0.7">'
    yield from (_circle(drawn.place(point), radius * 0.85) for point in drawn.rings)
    yield "</g>"
    yield from () if drawn.crowded else dots


def _labels(drawn: Chart) -> Iterator[str]:
    for label in place_labels(drawn):
        x, y = drawn.place(label.at)
        if label.distant:
            yield _line([(x, y), (x + label.edge[0], y + label.edge[1])], _GREY, 0.3)
        colour = f' fill="{_PENS[label.pen][0]}"' if label.pen else ""
        yield _text(label.text, (x + label.shift[0], y + label.shift[1]), colour)


def _line(
    points: list[Point], colour: str, thickness: float, dashes: str = "none", fill: str = "none"
) -> str:
    path = " ".join(f"{x:.1f},{-y:.1f}" for x, y in points)
    dashed = "" if dashes == "none" else f' stroke-dasharray="{dashes}"'
    return (
        f'<polyline points="{path}" fill="{fill}" stroke="{colour}" '
        f'stroke-width="{thickness}"{dashed}/>'
    )


def _circle(centre: Point, radius: float) -> str:
    return f'<circle cx="{centre[0]:.1f}" cy="{-centre[1]:.1f}" r="{radius:.1f}"/>'


def _text(text: str, middle: Point, attributes: str = "") -> str:
    x, y = middle[0], -middle[1] + 0.33 * TEXT_SIZE
    return f'<text x="{x:.1f}" y="{y:.1f}"{attributes}>{escape(text)}</text>'

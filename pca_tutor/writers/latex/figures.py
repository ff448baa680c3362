"""A figure in pgfplots."""

from collections.abc import Iterable, Iterator
from math import floor, log10
from textwrap import fill

from pca_tutor.document.plots import Plot, Point
from pca_tutor.writers.latex.escaping import escape
from pca_tutor.writers.layout.chart import Axis, chart
from pca_tutor.writers.layout.labels import FRAME, place_labels, shortened

PREAMBLE = r"""\usepackage{pgfplots}
\pgfplotsset{compat=1.16, every axis/.append style={
  font=\footnotesize, scale only axis, clip=false, tick align=outside, tick pos=left,
  scaled ticks=false, set layers}}
\tikzset{
  zero/.style={black!25}, drop/.style={black!45, densely dotted},
  first/.style={accent, thick, -stealth}, second/.style={rust, semithick, dashed, -stealth},
  feature/.style={rust, semithick, -stealth}, total/.style={rust, semithick}}"""


def picture(plot: Plot) -> Iterator[str]:
    drawn = chart(plot, FRAME)
    x, y = drawn.x, drawn.y

    def at(point: Point) -> str:
        return f"({_number(point[0], x)},{_number(point[1], y)})"

    def marks(options: str, points: Iterable[Point]) -> str:
        source = rf"\addplot[{options}] coordinates {{{' '.join(map(at, points))}}};"
        return fill(
            source, 96, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
        )

    yield r"\begin{tikzpicture}"
    yield rf"\begin{{axis}}[width={x.length:.0f}pt, height={y.length:.0f}pt,"
    yield from _axis("x", x)
    yield from _axis("y", y) if y.ticks else ["  ymin=0, ymax=1, hide y axis, axis x line*=bottom,"]
    yield "]"
    bars = ((drawn.bars[: drawn.kept], "accent!40"), (drawn.bars[drawn.kept :], "white"))
    for tops, colour in bars:
        if tops:
            yield marks(f"ybar, bar width=0.6, draw=accent, fill={colour}", tops)
    for stroke in drawn.strokes:
        yield rf"  \draw[{stroke.pen}] {' -- '.join(map(at, stroke.points))};"
    size = 1.2 if drawn.crowded else 2
    if drawn.rings:
        colour = "rust" if drawn.bars else "accent"
        options = f"only marks, {colour}, mark options={{fill=white}}, mark size={0.85 * size:g}pt"
        yield marks(options, drawn.rings)
    if drawn.points:
        behind = ", black!45, mark layer=axis background" * drawn.crowded
        yield marks(f"only marks, mark size={size}pt{behind}", drawn.points)
    for label in place_labels(drawn):
        if label.distant:
            edge = f"([{_shift(label.edge)}]axis cs:{at(label.at)[1:]}"
            yield rf"  \draw[zero] {at(label.at)} -- {edge};"
        colour = "" if label.pen is None else ", accent" if label.pen == "first" else ", rust"
        yield rf"  \node[{_shift(label.shift)}{colour}] at {at(label.at)} {{{escape(label.text)}}};"
    yield r"\end{axis}"
    yield r"\end{tikzpicture}"


def _axis(name: str, axis: Axis) -> Iterator[str]:
    label = escape(shortened(axis.label, axis.length + 30))
    low, high = _number(axis.low, axis), _number(axis.high, axis)
    yield f"  {name}min={low}, {name}max={high}, {name}label={{{label}}},"
    yield f"  {name}tick={{{','.join(_number(value, axis) for value, _ in axis.ticks)}}},"
    yield f"  {name}ticklabels={{{','.join(escape(text) for _, text in axis.ticks)}}},"


def _number(value: float, axis: Axis) -> str:
    span = axis.high - axis.low
    # TeX's arithmetic has few digits, so awkward data is placed by its distance along the axis.
    if not 0.01 < span < 5000 or abs(axis.low) > 50 * span:
        return f"{axis.place(value):.2f}"
    return f"{round(value, 3 - floor(log10(span))) + 0:g}"


def _shift(shift: Point) -> str:
    return f"xshift={round(shift[0])}pt, yshift={round(shift[1])}pt"

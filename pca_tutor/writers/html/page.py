"""The HTML page. With no script to measure the screen, working is broken for two widths."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import assert_never

from pca_tutor.document.blocks import (
    Bar,
    Block,
    Bullets,
    Code,
    Document,
    Figure,
    Gap,
    Heading,
    Inline,
    Listing,
    Paragraph,
    Row,
    Strong,
    Table,
    Text,
    Tick,
    Working,
)
from pca_tutor.document.notation import Name, Word
from pca_tutor.writers.formats import Paper, Written
from pca_tutor.writers.html.mathml import Markup, MathML, joined, tag
from pca_tutor.writers.layout.breaks import lead_ins
from pca_tutor.writers.layout.lines import Display, break_working
from pca_tutor.writers.layout.metrics import BAR_LENGTH, TYPESET, inline_units
from pca_tutor.writers.layout.tables import Column, Panel, may_continue, panel_cells, split_table
from pca_tutor.writers.plain import bare_number, words_of
from pca_tutor.writers.svg import svg

# In ems, as style.css has them.
_WIDE, _NARROW = 43, 22
_ANY = float("inf")
_NEWLINE = Markup("\n")


def write(document: Document, stem: str | None, paper: Paper) -> Written:
    parts = [tag("h1", _text(document.title))] if document.title else []
    parts += [tag("p", document.author, class_="author")] if document.author else []
    parts += _blocks(document.opening)
    for section in document.sections:
        body = _lines([tag("h2", _text(section.title, large=True)), *_blocks(section.blocks)])
        parts.append(tag("section", body, class_="new-page" * section.new_page))
    head = [
        Markup('<meta charset="utf-8">'),
        Markup('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", words_of(document.title) or "pca-tutor"),
        tag("style", Markup(f"\n{_style()}")),
    ]
    # A notebook's MathJax would otherwise take a name such as $y_1$ for a formula.
    article = tag("article", _lines(parts), id="pca-tutor", class_="tex2jax_ignore mathjax_ignore")
    body = tag("body", article)
    page = tag("html", _lines([tag("head", _lines(head)), body]), lang="en")
    return Written(f"<!DOCTYPE html>\n{page.source}\n".encode())


@cache
def _style() -> str:
    """Brackets and roots stretch only with a maths font, so one is embedded, with its licence.

    It is STIX Two Math, cut down by fontTools.subset to Latin, Greek and the signs in use.
    """
    folder = files("pca_tutor.writers.html")
    font = b64encode((folder / "maths.woff2").read_bytes()).decode()
    licence = (folder / "maths-licence.txt").read_text("utf-8")
    return (
        f"{(folder / 'style.css').read_text('utf-8')}/*\n{licence}*/\n"
        f'@font-face {{ font-family: "PCA Maths"; src: url(data:font/woff2;base64,{font}); }}\n'
    )


def _lines(parts: Iterable[Markup]) -> Markup:
    return joined(_NEWLINE, *(joined(part, _NEWLINE) for part in parts))


def _blocks(blocks: Sequence[Block]) -> Iterator[Markup]:
    for block, leads in lead_ins(blocks):
        held = " leads" * leads
        match block:
            case Paragraph(text, tone):
                yield tag(
                    "p", _text(text), class_=(("" if tone == "plain" else tone) + held).strip()
                )
            case Heading(text):
                yield tag("h3", _text(text, large=True))
            case Bullets(items):
                yield tag("ul", _lines(tag("li", _text(item)) for item in items))
            case Working():
                wide, narrow = (break_working(block, TYPESET, w) for w in (_WIDE, _NARROW))
                if wide == narrow:
                    yield _working(wide, "working" + held)
                else:
                    yield _working(wide, "working wide" + held)
                    yield _working(narrow, "working narrow")
            case Table():
                panels = split_table(block, TYPESET, _WIDE)
                yield from (_panel(block, p, held * (p is panels[-1])) for p in panels)
            case Listing(text):
                yield tag("pre", _lines(map(joined, text.splitlines())))
            case Figure(plot, caption):
                drawing = Markup(svg(plot, "inherit"))
                picture = tag("div", drawing, role="img", aria_label=words_of(caption))
                yield tag("figure", picture, tag("figcaption", _text(caption)))
            case _:
                assert_never(block)


def _working(display: Display, kind: str) -> Markup:
    above = tag("p", _text(display.above)) if display.above else ""
    if len(display.lines) == 1:
        line = _MATHML.math(display.head + display.lines[0].pieces, large=True)
        return tag("div", above, line, class_=kind)
    head = tag("div", _MATHML.math(display.head, large=True) if display.head else "")
    lines = (
        tag("div", _MATHML.math(line.pieces, large=True), style=f"padding-left: {line.depth}em")
        for line in display.lines
    )
    return tag("div", above, tag("div", head, *lines, class_="broken"), class_=kind)


def _panel(table: Table, panel: Panel, held: str) -> Markup:
    def line(row: Row | Gap, name: str = "td") -> Markup:
        cells = (
            tag(
                name,
                _cell(text, c),
                class_="right" * (c.align == "r") + " wraps" * _may_wrap(table, c),
            )
            for text, c in zip(panel_cells(table, panel, row), panel.columns, strict=True)
        )
        return tag("tr", *cells)

    parts = [tag("caption", f"({panel.caption})")] if panel.caption else []
    parts += [tag("thead", line(table.header, "th"))] if any(table.header) else []
    parts.append(tag("tbody", _lines(map(line, table.rows))))
    # Not a tfoot, which a printer would repeat on every page.
    parts += [tag("tbody", *map(line, table.footer), class_="totals")] if table.footer else []
    return tag(
        "div", tag("table", *parts), class_="table" + " long" * may_continue(table, panel) + held
    )


def _may_wrap(table: Table, column: Column) -> bool:
    """On a phone, words and sums may wrap even where a page has room for them."""
    return (
        column.wraps or column.align == "p" or (column.align == "l" and column.index >= table.keys)
    )


def _cell(text: Text, column: Column) -> Markup | str:
    if column.align == "p":
        return _text(text, min(column.width, _NARROW) if column.wraps else _NARROW)
    if column.wraps or column.align == "l":
        return _text(text, column.width if column.wraps else _WIDE, large=True)
    return bare_number(text) or _text(text, _ANY, large=True)


def _text(text: Text, width: float = _NARROW - 1, *, large: bool = False) -> Markup:
    parts = ["", *(part for inline in text for part in _inline(inline, width, large)), ""]
    # A browser would happily part a formula from the bracket before it or the full stop after it.
    for i, part in enumerate(parts):
        if isinstance(part, Markup) and part.source.startswith("<math"):
            before, after = parts[i - 1], parts[i + 1]
            bracket = stop = ""
            if isinstance(before, str) and before.endswith("("):
                parts[i - 1], bracket = before[:-1], "("
            if isinstance(after, str):
                parts[i + 1] = rest = after.lstrip(".,;:)?!")
                stop = after.removesuffix(rest)
            if bracket or stop:
                parts[i] = tag("span", bracket, part, stop, class_="together")
    return joined(*parts)


def _inline(inline: Inline, width: float, large: bool) -> Iterator[Markup | str]:
    match inline:
        case str(text) | Word(text):
            yield text
        case Name(text):
            yield tag("bdi", text)
        case Strong(text):
            yield tag("strong", text)
        case Code(text):
            # Or a line could end at a hyphen in --sd-divisor.
            words = re.split(r"(?<!\S)(-\S{1,20})", text)
            kept = (tag("span", w, class_="together") if i % 2 else w for i, w in enumerate(words))
            yield tag("code", *kept)
        case Tick(holds):
            yield tag("span", "✓" if holds else "✗", class_="holds" if holds else "fails")
        case Bar(share):
            yield tag("span", class_="bar", style=f"width: {BAR_LENGTH * share:.2f}em")
        case _:
            units = inline_units(inline, width, short=_ANY if width == _ANY else 14)
            yield _MATHML.math(units[0], large=large)
            for unit in units[1:]:
                yield from (Markup("<wbr>"), _MATHML.math(unit, large=large))


_MATHML = MathML(lambda text: _text(text, _ANY))

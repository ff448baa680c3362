"""Turn a document into the JSON that template.typ sets."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias, assert_never

import typst

from pca_tutor.document.blocks import (
    Bar,
    Block,
    Bullets,
    Code,
    Document,
    Figure,
    Gap,
    Heading,
    Listing,
    Paragraph,
    Row,
    Strong,
    Table,
    Text,
    Tick,
    Tone,
    Working,
)
from pca_tutor.document.notation import Expr, Name, Word
from pca_tutor.writers.characters import printable
from pca_tutor.writers.formats import Paper, Written
from pca_tutor.writers.layout.breaks import END_ROWS, held_lines, lead_ins
from pca_tutor.writers.layout.lines import break_working
from pca_tutor.writers.layout.metrics import BAR_LENGTH, TYPESET, has_fractions, inline_units
from pca_tutor.writers.layout.pieces import COMMA, SPACE, Part, Pieces, is_tall
from pca_tutor.writers.layout.tables import Column, Panel, may_continue, panel_cells, split_table
from pca_tutor.writers.pdf.maths import Formula
from pca_tutor.writers.plain import arithmetic, words_of
from pca_tutor.writers.svg import svg

Node: TypeAlias = dict[str, object]
Cell: TypeAlias = str | list[str | Node]

# In ems: the text is 44.8 wide on A4, and the working is indented by 1.
_WIDTH = 43.5
_ANY = float("inf")
_MOST_SINGLE_ROWS = 200


def write(document: Document, stem: str | None, paper: Paper) -> Written:
    blocks = list(_blocks(document.opening))
    for section in document.sections:
        title = _text(section.title, _WIDTH * 0.7, large=True)
        blocks.append({"kind": "section", "text": title, "fresh": section.new_page})
        blocks += _blocks(section.blocks)
    content = {
        "paper": "us-letter" if paper == "letter" else "a4",
        "name": words_of(document.title),
        "title": _text(document.title, _WIDTH / 2),
        "author": printable(document.author),
        "blocks": blocks,
    }
    pdf = _compiler().compile(format="pdf", sys_inputs={"document": json.dumps(content)})
    assert isinstance(pdf, bytes)
    return Written(pdf)


@cache
def _compiler() -> typst.Compiler:
    """Kept, so that fonts are found and the template is parsed once for a whole class's papers."""
    return typst.Compiler(Path(__file__).with_name("template.typ"))


def _blocks(blocks: Sequence[Block]) -> Iterator[Node]:
    for block, leads in lead_ins(blocks):
        match block:
            case Paragraph(text, tone):
                yield _paragraph(text, tone, leads)
            case Heading(text):
                yield {"kind": "heading", "text": _text(text, _WIDTH * 0.8, large=True)}
            case Bullets(items):
                yield {"kind": "bullets", "items": [_text(item, _WIDTH - 2) for item in items]}
            case Working():
                display = break_working(block, TYPESET, _WIDTH)
                if display.above:
                    yield _paragraph(display.above, "plain", leads=True)
                first, *rest = display.lines
                yield {
                    "kind": "working",
                    "first": _formula(display.head + first.pieces, large=True),
                    "head": _formula(display.head, large=True) if rest and display.head else None,
                    "rest": [(line.depth, _formula(line.pieces, large=True)) for line in rest],
                    "held": held_lines(display, leads),
                }
            case Table():
                panels = split_table(block, TYPESET, _WIDTH)
                yield from (_panel(block, p, leads and p is panels[-1]) for p in panels)
            case Listing(text):
                yield {"kind": "listing", "text": "\n".join(map(_breakable, text.splitlines()))}
            case Figure(plot, caption):
                yield {
                    "kind": "figure",
                    "svg": svg(plot, "New Computer Modern").replace("--", "-\u200c-"),
                    "text": _text(caption),
                    "alt": words_of(caption),
                }
            case _:
                assert_never(block)


def _paragraph(text: Text, tone: Tone, leads: bool) -> Node:
    return {"kind": "paragraph", "text": _text(text, _WIDTH - 2), "tone": tone, "leads": leads}


def _panel(table: Table, panel: Panel, leads: bool) -> Node:
    def cells(rows: Iterable[Row | Gap]) -> list[list[Cell]]:
        nodes = []
        for row in rows:
            texts = panel_cells(table, panel, row)
            stacked = (t for t, c in zip(texts, panel.columns, strict=True) if c.align != "p")
            tall = has_fractions(*stacked)
            nodes.append([_cell(t, c, tall) for t, c in zip(texts, panel.columns, strict=True)])
        return nodes

    long, wraps = may_continue(table, panel), any(column.wraps for column in panel.columns)
    body = cells(table.rows)
    return {
        "kind": "table",
        "caption": panel.caption,
        # To find a column's width, Typst would set all its cells once more.
        "widths": [c.width if c.wraps or long else None for c in panel.columns],
        "right": [column.align == "r" for column in panel.columns],
        "header": cells([table.header] if any(table.header) else []),
        "body": body if wraps or len(body) <= _MOST_SINGLE_ROWS else list(_in_fives(body)),
        "footer": cells(table.footer),
        "long": long,
        "ends": END_ROWS,
        "leads": leads and not long,
        "wraps": wraps,
    }


def _in_fives(rows: list[list[Cell]]) -> Iterator[list[Cell]]:
    """Five rows of plain text to a cell, since each cell takes 20 kB of memory."""
    for start in range(0, len(rows), 5):
        five = rows[start : start + 5]
        plain = [[cell for cell in row if isinstance(cell, str)] for row in five]
        if plain == five:
            yield ["\n".join(column) for column in zip(*plain, strict=True)]
        else:
            yield from five


def _cell(text: Text, column: Column, tall: bool) -> Cell:
    """Typst lines cells up by their tops, so in a row with fractions all get the same height."""
    number = arithmetic(text, column.width)
    if number:
        return [{"kind": "lowered", "text": number}] if tall else number
    nodes = _text(text, column.width if column.wraps else _ANY, large=column.align != "p")
    if tall:
        return [{"kind": "strut"}, *nodes]
    return nodes[0] if len(nodes) == 1 and isinstance(nodes[0], str) else nodes


def _text(text: Text, width: float = _WIDTH, *, large: bool = False) -> list[str | Node]:
    nodes: list[str | Node] = []
    for inline in text:
        match inline:
            case str():
                nodes.append(printable(inline))
            case Strong(words):
                nodes.append({"kind": "strong", "text": printable(words)})
            case Code(words):
                nodes.append({"kind": "code", "text": _breakable(words)})
            case Tick(holds):
                nodes.append({"kind": "tick", "holds": holds})
            case Bar(share):
                nodes.append({"kind": "bar", "length": BAR_LENGTH * share})
            case Name(words) | Word(words) if TYPESET.piece(inline) <= width:
                nodes.append(printable(words))
            case _:
                for pieces in inline_units(inline, width, short=_ANY if width == _ANY else 14):
                    if pieces[0] == SPACE:
                        nodes.append(" ")
                    nodes.append(_formula(pieces[pieces[0] == SPACE :], large=large))
                    nodes += [" "] * (pieces[-1] == COMMA)
    return nodes


def _formula(pieces: Pieces, *, large: bool) -> Node:
    formula = Formula(pieces)
    return {
        "kind": "maths",
        "source": f"display({formula.source})" if large else formula.source,
        "tall": any(isinstance(p, Part) or (isinstance(p, Expr) and is_tall(p)) for p in pieces),
        "words": [_text(text, _ANY) for text in formula.texts],
    }


def _breakable(text: str) -> str:
    """A word too long for the line gets places to break."""
    words = printable(text).split(" ")
    return " ".join("\u200b".join(word) if len(word) > 60 else word for word in words)

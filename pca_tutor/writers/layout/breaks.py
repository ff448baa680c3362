"""Where a page may not end."""

from collections.abc import Iterator, Sequence

from pca_tutor.document.blocks import Block, Bullets, Heading, Listing, Paragraph, Table, Working
from pca_tutor.document.notation import Expr, Matrix
from pca_tutor.writers.layout.lines import Display
from pca_tutor.writers.layout.pieces import Part, Piece, stacks

# So many rows stay together at each end of a table that runs on.
END_ROWS = 3


def lead_ins(blocks: Sequence[Block]) -> Iterator[tuple[Block, bool]]:
    """Each block of a section, and whether it must share a page with the start of the next."""
    place = 0  # how far below a heading
    for block, following in zip(blocks, (*blocks[1:], None), strict=False):
        place = 0 if isinstance(block, Heading) else place + 1
        match block, following:
            case _, None | Heading():
                leads = False
            case (Heading(), _) | (Table() | Working(), Paragraph(tone="quiet")):
                leads = True
            case Paragraph(tone="plain"), Working() | Table() | Bullets() | Listing():
                leads = True
            case Paragraph(text=(*_, str(words))), _ if words.endswith(":"):
                leads = True
            case Working() | Paragraph(tone="plain"), Working() | Paragraph() | Table():
                # To take more along to the next page would leave too big a gap on this one.
                small = isinstance(following, Table) and len(following.rows) <= 5
                leads = place <= (2 if small else 1)
            case _:
                leads = False
        yield block, leads


def held_lines(display: Display, leads: bool) -> list[bool]:
    """Whether each line stays with what follows, so that short working is kept whole and
    long working leaves neither end alone. Lines of matrices are too high to carry over.
    """
    last = len(display.lines) - 1
    return [
        leads if i == last else (i < 3 or i == last - 1) and not any(map(_has_matrix, line.pieces))
        for i, line in enumerate(display.lines)
    ]


def _has_matrix(piece: Piece) -> bool:
    inner = stacks(piece) if isinstance(piece, Expr) else (piece,)
    return any(isinstance(stack, Matrix | Part) for stack in inner)

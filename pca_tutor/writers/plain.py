"""Text with no markup at all: a file's title, a figure's description, a cell of numbers."""

from pca_tutor.document.blocks import Code, Strong, Text
from pca_tutor.document.notation import Digits, Fenced, Name, Product, Signed, Sum, Symbol, Word
from pca_tutor.writers.characters import printable
from pca_tutor.writers.layout.metrics import string_width
from pca_tutor.writers.layout.pieces import Mark, Piece, spread

_THIN, _GLUED = "\u2009", "\u202f"
# Stands for whatever needs maths mode.
_FORMULA = "\0"


def words_of(text: Text) -> str:
    """The words and names in it. Any formula becomes an ellipsis."""
    words = []
    for inline in text:
        match inline:
            case str(own) | Strong(own) | Code(own) | Name(own) | Word(own) | Digits(own):
                words.append(own)
            case Symbol(letter, subscript):
                words.append(letter + subscript)
            case _:
                words.append("…")
    return printable("".join(words))


def bare_number(text: Text) -> str | None:
    """A cell that is only a number needs no maths mode, which is slow in a long table."""
    match text:
        case (Digits(digits),):
            return digits
        case (Signed(Digits(digits), sign),):
            return sign + digits
        case _:
            return None


def arithmetic(text: Text, width: float) -> str | None:
    """The same for a sum of products of numbers, if each term fits. It can break before a term."""
    match text:
        case (Digits() | Signed() | Sum() as expr,):
            line = _spelt(expr)
            fits = all(string_width(t.replace(_GLUED, "")) < width + 1 for t in line.split(_THIN))
            return line if fits and _FORMULA not in line else None
        case _:
            return None


def _spelt(piece: Piece) -> str:
    match piece:
        case Digits(text) | Mark("tight", "−" as text):
            return text
        case Mark("operator", sign):
            return (_GLUED if sign == "×" else _THIN) + sign + _GLUED
        case Fenced((Signed() as inner,), "("):
            return f"({_spelt(inner)})"
        case Signed() | Sum() | Product():
            return "".join(map(_spelt, spread(piece)))
        case _:
            return _FORMULA

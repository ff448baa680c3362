"""Text with no markup at all, for a file's title and for a figure's description."""

from pca_tutor.document.blocks import Code, Strong, Text
from pca_tutor.document.notation import Digits, Name, Signed, Symbol, Word
from pca_tutor.writers.characters import printable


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

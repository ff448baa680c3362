"""The grammar of an answer, once its signs have been standardised."""

import re
from functools import cache
from itertools import accumulate

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from pca_tutor.reading.answers.limits import MAX_BRACKET_DEPTH, Unreadable
from pca_tutor.reading.text import quoted

# Stands where a space parts two entries, as in [8 4; 4 8].
GAP = "␣"

_GRAMMAR = rf"""
rows: row (";" row)*
?row: spaced ("," spaced)*
?spaced: chain ("{GAP}" chain)*
?chain: sum ("=" sum)*
?sum: product (SIGN product)*
?product: signed (OPERATOR signed | power)*
?signed: power | SIGN signed
?power: marked ("^" signed)?
?marked: atom | marked "%" -> percent | marked "'" -> transposed
?atom: NUMBER -> number
     | VARIABLE -> variable
     | "(" rows ")" -> bracketed
     | "[" rows "]" -> bracketed
     | "√" atom -> root
     | "⅟" atom atom -> fraction

NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?/
VARIABLE: /[λxlt](?![a-z])/
SIGN: /[-+±∓]/
OPERATOR: /[*\/]/
%ignore " "
"""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="rows", parser="lalr", lexer="basic", propagate_positions=True)


def depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    return list(accumulate((c in "([") - (c in ")]") for c in text))


def parse(text: str) -> Tree[Token]:
    nesting = depths(text)
    if max(nesting, default=0) > MAX_BRACKET_DEPTH:
        raise Unreadable(f"Brackets are nested more than {MAX_BRACKET_DEPTH} deep. Simplify it.")
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            lack = "a bracket is still open" if nesting and nesting[-1] > 0 else "a number is due"
            raise Unreadable(f"It stops after {_ending(text)}, where {lack}.") from None
        raise Unreadable(_unexpected(text, error.pos_in_stream or 0)) from None


def as_typed(text: str) -> str:
    return text.replace(GAP, " ").replace("⅟", "\\frac")


def _ending(text: str) -> str:
    return quoted(as_typed(text if len(text) <= 24 else "…" + text[-23:]))


def _unexpected(text: str, position: int) -> str:
    place = f"after {_ending(text[:position])}" if position else "at the start"
    if word := re.match(r"[^\W\d]+", text[position:]):
        return (
            f"{quoted(word[0], 24)} {place} is not a number. Use whole numbers, fractions, "
            "decimals and square roots."
        )
    return f"{quoted(text[position])} is out of place {place}."

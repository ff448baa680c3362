"""From a parsed answer to its value. Nothing typed is ever run as code."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeAlias

from lark import Token, Tree

from pca_tutor.reading.answers import arithmetic
from pca_tutor.reading.answers.arithmetic import MINUS_ONE, Array, Term, Value, term
from pca_tutor.reading.answers.entry import Entry, as_percentage, decimal_entry
from pca_tutor.reading.answers.grammar import as_typed
from pca_tutor.reading.answers.limits import MAX_BRACKET_DEPTH, MAX_WORK, Unreadable
from pca_tutor.reading.numbers import fault
from pca_tutor.reading.text import quoted

Node: TypeAlias = Tree[Any]

_MAX_DEPTH = 5 * MAX_BRACKET_DEPTH


@dataclass
class Evaluation:
    """One way of reading `text`, where there is a choice."""

    text: str
    # Read 1/2√2 as 1/(2√2); take the lower sign of ±; take the first member of a = b.
    tight: bool = False
    lower: bool = False
    first: bool = False
    # Each ambiguous piece, and how it was read.
    choices: dict[str, str] = field(default_factory=dict)
    _work: int = 0

    def value(self, node: Node, depth: int = 0) -> Value:
        if depth > _MAX_DEPTH:
            raise Unreadable("Its signs, roots or powers are nested too deeply. Simplify it.")
        parts = [c if isinstance(c, Token) else self.value(c, depth + 1) for c in node.children]
        return self._charged(self._combine(node, parts))

    def _combine(self, node: Node, parts: list[Any]) -> Value:
        match node.data, parts:
            case "number", [token]:
                return Term((_literal(token),))
            case "variable", _:
                return arithmetic.VARIABLE
            case (("rows" | "bracketed"), [Term() | Array() as only]):
                return only
            case "rows", _:
                return Array(tuple(row for part in parts for row in _rows(part)))
            case "spaced", [Term() as factor, Array() as array]:
                return arithmetic.multiply(factor, array)
            case (("row" | "spaced"), _):
                return _side_by_side(parts)
            case "chain", _:
                return term(parts[0 if self.first else -1])
            case "sum", [total, *rest]:
                for sign, part in zip(rest[::2], rest[1::2], strict=True):
                    total = self._charged(
                        arithmetic.add(term(total), term(self._signed(sign, part)))
                    )
                return term(total)
            case "product", _:
                return self._product(node, parts)
            case "signed", [sign, part]:
                return self._signed(sign, part)
            case "power", [base, exponent]:
                power = arithmetic.raise_to(term(base), term(exponent))
                return self._charged(power, 1 + 10 * power.operations)
            case "root", [part]:
                return arithmetic.root(term(part))
            case "fraction", [top, bottom]:
                return arithmetic.multiply(top, arithmetic.invert(term(bottom)))
            case "percent", [part]:
                cells = tuple(tuple(map(as_percentage, row)) for row in _rows(part))
                return Array(cells) if isinstance(part, Array) else Term(cells[0])
            case "transposed", [Array(rows)] if len(set(map(len, rows))) == 1:
                return Array(tuple(zip(*rows, strict=True)))
        raise Unreadable("Only a vector, or a matrix with rows of one length, can be transposed.")

    def _signed(self, sign: str, part: Value) -> Value:
        negative = sign == "-" or sign == ("±" if self.lower else "∓")
        return arithmetic.multiply(MINUS_ONE, part) if negative else part

    def _product(self, node: Node, parts: list[Any]) -> Value:
        result: Value = parts[0]
        dividing = False
        for (before, child), part in zip(pairwise(node.children), parts[1:], strict=True):
            if isinstance(child, Token):
                dividing = child == "/"
                continue
            if not isinstance(before, Token):
                if child.data == "number":
                    pair = quoted(f"{self._typed(before)} {self._typed(child)}")
                    raise Unreadable(f"{pair} needs a comma or an operator between its numbers.")
                ambiguous = dividing and isinstance(part, Term) and not part.degree
                if ambiguous:
                    self._note(node, child)
                dividing = ambiguous and self.tight
            factor = arithmetic.invert(term(part)) if dividing else part
            result = self._charged(arithmetic.multiply(result, factor))
        return result

    def _note(self, product: Node, factor: Node) -> None:
        text, start = self.text, product.meta.start_pos
        at, end = factor.meta.start_pos, factor.meta.end_pos
        slashes = (t.end_pos or 0 for t in product.children if isinstance(t, Token) and t == "/")
        slash = max(position for position in slashes if position <= at)
        self.choices[as_typed(text[start:end])] = as_typed(
            f"{text[start:slash]}({text[slash:end]})"
            if self.tight
            else f"({text[start:at].strip()})×{text[at:end]}"
        )

    def _typed(self, node: Node) -> str:
        return as_typed(self.text[node.meta.start_pos : node.meta.end_pos])

    def _charged(self, value: Value, repeats: int = 1) -> Value:
        if isinstance(value, Array):
            self._work += sum(map(len, value.rows))
        else:
            surds = max(value.terms - value.degree, value.roots)
            self._work += repeats * (1 + value.degree + surds**2)
        if self._work > MAX_WORK:
            raise Unreadable("It takes too much arithmetic. Simplify it, or give the decimals.")
        return value


def _literal(text: str) -> Entry:
    if problem := fault(text):
        raise Unreadable(f"{quoted(text, 24)} {problem.partition('. ')[0]}.")
    mantissa, _, exponent = text.partition("e")
    places = len(mantissa.partition(".")[2])
    if not places and int(exponent or 0) >= 0:
        return Entry(Fraction(text))
    return decimal_entry(Fraction(text), Fraction(10) ** (int(exponent or 0) - places))


def _rows(value: Value) -> tuple[tuple[Entry, ...], ...]:
    return value.rows if isinstance(value, Array) else ((value.number(),),)


def _side_by_side(parts: Sequence[Value]) -> Array:
    """Numbers make a row, and vectors make the rows of a matrix."""
    flat = [tuple(entry for row in _rows(part) for entry in row) for part in parts]
    if all(isinstance(part, Array) for part in parts):
        return Array(tuple(flat))
    return Array((tuple(entry for entries in flat for entry in entries),))

"""The ways in which one answer can be read, most likely first."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from pca_tutor.reading.answers import arithmetic
from pca_tutor.reading.answers.arithmetic import Array, Term, Value
from pca_tutor.reading.answers.entry import Entry
from pca_tutor.reading.answers.evaluation import Evaluation
from pca_tutor.reading.answers.grammar import GAP, depths, parse
from pca_tutor.reading.answers.limits import MAX_ANSWER_LENGTH, MAX_MEMBERS, Unreadable
from pca_tutor.reading.answers.typography import standard

Choices: TypeAlias = dict[str, str]

_BETWEEN_ENTRIES = re.compile(r"(?<=[\d.)\]%']) (?=[\d.(\[√⅟]|[-+±∓]\S)")
_ENTRY_COMMA = re.compile(r"[^)\]],|,(?! ?[(\[])")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d+)(?!,?\d)")
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}([, ])\d{3}(?:\1\d{3})*(?!\d)")
_RECURRING = re.compile(r"(?<![\d.])(\d{1,20})[.,](\d{0,20})\((\d{1,20})\)")
_PLUS_MINUS = re.compile(r"\+-|-/?\+")
_MIXED_NUMBER = re.compile(r"(?<![\d./^√])(\d+) (\d+/\d+)(?![\d.])")
_LOST_POWER = re.compile(r"(?<=[λxlt])(?=\d)")
# A letter that is no exponent, or a norm's bars: the mark of a formula such as BᵀB/(n − 1).
_FORMULA = re.compile(r"[^\W\de⅟]|(?<![\d.])e|[|‖]")
_POLYNOMIAL_FORMULA = re.compile(r"[^\W\deλxlt⅟]|[|‖]")


@dataclass(frozen=True)
class Form:
    """Rows of numbers. A polynomial is one row of coefficients, highest power first."""

    rows: tuple[tuple[Entry, ...], ...]
    # A polynomial's zeros, if it was typed in linear factors.
    zeros: tuple[Entry, ...] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for row in self.rows for entry in row)


@dataclass(frozen=True)
class Reading:
    """All that an answer claims: 4/3 ≈ 1.33 has two forms."""

    forms: tuple[Form, ...]
    # Each ambiguous piece as typed, and as read.
    choices: tuple[tuple[str, str], ...] = ()


def readings(typed: str, step: str) -> tuple[Reading, ...]:
    """At least one, or else the fault in the likeliest is raised."""
    if len(typed) > MAX_ANSWER_LENGTH:
        raise Unreadable(f"It is longer than {MAX_ANSWER_LENGTH:,} characters. Check less at once.")
    found, faults = [], []
    for text, respelt in _spellings(standard(typed), step):
        try:
            for tight in (False, True):
                reader = _Reader(step, tight, {})
                forms = reader.polynomial(text) if step == "polynomial" else reader.numbers(text)
                found.append(Reading(forms, tuple((respelt | reader.choices).items())))
                if not reader.choices:
                    break
        except Unreadable as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    return tuple(found)


def _spellings(text: str, step: str) -> Iterator[tuple[str, Choices]]:
    """Spaces may or may not part the entries, and a comma may be part of a number."""
    if step == "kept":
        text = _counted(text)
    signs = [] if step == "polynomial" else _respelt(text, _PLUS_MINUS, lambda match: "±")
    thousands = _respelt(text, _THOUSANDS, lambda match: match[0].replace(match[1], ""))
    commas = [] if "." in text else _respelt(text, _DECIMAL_COMMA, lambda m: f"{m[1]}.{m[2]}")
    # Those who write a decimal comma seldom part their entries with commas too.
    grouped = thousands + commas if ", " in text else commas + thousands
    texts = [*signs, *_respelt(text, _RECURRING, _recurring), (text, {}), *grouped]
    for text, choices in texts:
        if step == "polynomial" and re.search("[λxlt]", text):
            yield _LOST_POWER.sub("^", text), choices
            continue
        mixed = {m[0]: m.expand(r"\1 + \2") for m in _MIXED_NUMBER.finditer(text)}
        joined = _MIXED_NUMBER.sub(r"(\1+\2)", text), choices | mixed
        spaced = _BETWEEN_ENTRIES.sub(GAP, text), choices
        if spaced[0] == text:
            yield spaced
        else:
            yield from (joined, spaced) if _ENTRY_COMMA.search(text) else (spaced, joined)


def _respelt(
    text: str, pattern: re.Pattern[str], spell: Callable[[re.Match[str]], str]
) -> list[tuple[str, Choices]]:
    match = pattern.search(text)
    return [(pattern.sub(spell, text), {match[0]: spell(match)})] if match else []


def _recurring(match: re.Match[str]) -> str:
    """1.1(6) is 7/6."""
    whole, fixed, period = match.groups()
    top = int(whole + fixed + period) - int(whole + fixed)
    return f"({Fraction(top, int('9' * len(period) + '0' * len(fixed)))})"


def _counted(text: str) -> str:
    """To keep PC1 and PC2 is to keep 2."""
    names = re.findall(r"[^ ,;+()\[\]]+", text.replace("pc ", "pc"))
    return str(len(names)) if names and names == [f"pc{i + 1}" for i in range(len(names))] else text


@dataclass(frozen=True)
class _Reader:
    step: str
    tight: bool
    choices: Choices

    def numbers(self, text: str) -> tuple[Form, ...]:
        """In 1/2, 1/4 = 0.5, 0.25 lists are equal, and in 1/2 = 0.5, 1/4 = 0.25 entries are."""
        members = _members(text, _FORMULA)
        if len(members) > MAX_MEMBERS:
            return _claims(self._by_entry(members))
        wholes = [self._form(member) for member in members]
        if "=" not in "=".join(members):
            return tuple(wholes)
        same_size = len({len(form.entries) for form in wholes}) == 1
        if len(wholes) > 1 and same_size and (len(wholes[0].entries) == 1 or _agree(wholes)):
            return _claims(wholes)
        try:
            by_entry = self._by_entry(members)
        except Unreadable:
            return _claims(wholes)
        return _claims(
            by_entry if _agree(by_entry) or not same_size or len(wholes) == 1 else wholes
        )

    def _by_entry(self, members: list[str]) -> tuple[Form, ...]:
        return tuple(self._form("=".join(members), first=first) for first in (True, False))

    def polynomial(self, text: str) -> tuple[Form, ...]:
        members = _members(text, _POLYNOMIAL_FORMULA)
        if len(members) > MAX_MEMBERS:
            raise Unreadable(f"It has over {MAX_MEMBERS} sides. Give only the last few.")
        values = [self._value(member) for member in members]
        if isinstance(values[0], Array):
            return (_settled(Form(values[0].rows)),)
        sides = [arithmetic.term(value) for value in values]
        others = [side for side in sides if side.degree or side.number().value != 0] or sides
        # λ² = 5λ − 6 is an equation, and (λ − 2)(λ − 3) = λ² − 5λ + 6 says one thing twice.
        if len(sides) == len(others) == 2:
            left, right = sides
            if left.degree != right.degree or not left.coefficients[-1].overlaps(
                right.coefficients[-1]
            ):
                others = [arithmetic.add(left, arithmetic.times(arithmetic.MINUS_ONE, right))]
        return tuple(_settled(Form((side.coefficients[::-1],), side.zeros)) for side in others)

    def _value(self, text: str, *, lower: bool = False, first: bool = False) -> Value:
        return Evaluation(text, self.tight, lower, first, self.choices).value(parse(text))

    def _form(self, text: str, *, first: bool = False) -> Form:
        upper = _as_form(self._value(text, first=first))
        if "±" not in text and "∓" not in text:
            return upper
        if self.step in ("v", "e", "z", "loadings", "projection", "pc"):
            return upper  # Either sign is right here.
        lower = _as_form(self._value(text, first=first, lower=True))
        pairs = zip(upper.entries, lower.entries, strict=True)
        both = [*upper.entries, *(b for a, b in pairs if a.near != b.near)]
        return Form((tuple(sorted(both, key=lambda entry: -entry.near)),))


def _members(text: str, formula: re.Pattern[str]) -> list[str]:
    """The sides of each = outside brackets, without the formulae that lead up to the numbers."""
    cuts = [i for i, depth in enumerate(depths(text)) if text[i] == "=" and not depth]
    members = [text[a + 1 : b].strip() for a, b in pairwise([-1, *cuts, len(text)])]
    while len(members) > 1 and (not members[0] or formula.search(members[0])):
        members.pop(0)
    return members


def _as_form(value: Value) -> Form:
    return _settled(Form(((value.number(),),) if isinstance(value, Term) else value.rows))


def _settled(form: Form) -> Form:
    """0.0 × 1000 is 0, not anything up to 100."""

    def settle(entry: Entry) -> Entry:
        vague = entry.span and not entry.near and 2 * entry.span[1] >= 1
        return replace(entry, span=None) if vague else entry

    return replace(form, rows=tuple(tuple(map(settle, row)) for row in form.rows))


def _agree(forms: Sequence[Form]) -> bool:
    return all(
        len(a.entries) == len(b.entries) and all(map(Entry.overlaps, a.entries, b.entries))
        for a, b in pairwise(forms)
    )


def _claims(forms: Sequence[Form]) -> tuple[Form, ...]:
    """The result, and what was said to equal it. Arithmetic on decimals is only working."""
    *earlier, last = forms
    return (*(form for form in earlier if not any(x.worked for x in form.entries)), last)

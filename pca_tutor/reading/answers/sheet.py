"""An answer sheet, split into named answers. A line that can't be read spoils no other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pca_tutor.reading.answers.grammar import depths
from pca_tutor.reading.answers.limits import (
    MAX_ANSWER_LENGTH,
    MAX_ANSWERS,
    MAX_LINES,
    MAX_SHEET_LENGTH,
    Unreadable,
)
from pca_tutor.reading.answers.names import LISTS, SUGGESTIONS, bracketed, identify
from pca_tutor.reading.answers.readings import Reading, readings
from pca_tutor.reading.text import plain, quoted, suggestion

_EQUALS = "=:≈~＝："
_NUMBERING = re.compile(
    r"(?i)(?:[-*•]|\(?(?:\d{1,2}|[a-h])[.)]|step ?\d{1,2} ?[.:)·-]?) +(?=[^\W\d])"
)
_LABELLED = re.compile(rf"((?:[^\W\d]|[\\$|*])[^{_EQUALS}]{{0,59}}?) *(?:[{_EQUALS}]+|<-) *(.*)")
# A second label along the line, as in λ1 = 4, λ2 = 4/3.
_INNER_LABEL = re.compile(
    rf"(?:^|[,;] ?|(?<![-+*/{_EQUALS} ]) (?:and |or )?)"
    rf"([^\W\d]\w{{0,24}}|(?i:cov|var|corr?|mean|sd)\([\w, ]{{1,50}}\)) ?[{_EQUALS}]"
)
_WORD_THEN_NUMBERS = re.compile(r"([^\W\d]\w{0,24}) +(?:is |are )?([-−+\d.(\[√].*)")
_STARTS_AS_MATHS = re.compile(r"(?i)[\W\d]|sqrt|[λxl][ ^²³*]|lambda[ ^*]")
# A row with a digit or a closing bracket, and with no word but these, may continue an answer.
_MATHS = re.compile(r"[\d)\]½⅓⅔¼¾]|\\end")
_PROSE = re.compile(r"(?i)[@?!]|(?<![\\a-z{])(?!sqrt|root|lambda|array)[a-z]{3}")


@dataclass(frozen=True)
class Line:
    """One answer, which may run over several lines of the file."""

    number: int
    label: str
    text: str
    # A name from names.py and the number after it. The step is "" if the label is unknown.
    step: str = ""
    index: int | None = None
    # There are readings or a fault, never both.
    readings: tuple[Reading, ...] = ()
    fault: str = ""
    # Words in the label's brackets, until they are found to be the names of features.
    unexplained: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet:
    lines: tuple[Line, ...] = ()
    name: str = ""
    variant: str = ""


@dataclass
class _Draft:
    number: int
    label: str
    pieces: list[str] = field(default_factory=list)


def read_sheet(text: str) -> Sheet:
    lines: list[Line] = []
    about = {"name": "", "variant": ""}
    room = MAX_SHEET_LENGTH
    for draft in _drafts(text):
        step, index = identify(draft.label) or ("", None)
        answer = "\n".join(filter(None, draft.pieces))
        line = Line(
            draft.number, draft.label, answer, step, index, unexplained=bracketed(draft.label)
        )
        if step in about:
            about[step] = about[step] or answer[:200]
        elif answer.strip("?_.…- "):
            room -= len(answer) if len(answer) <= MAX_ANSWER_LENGTH else 0
            if room < 0 or len(lines) == MAX_ANSWERS or line.number > MAX_LINES:
                lines.append(replace(line, step="", label="", fault=_TOO_LONG))
                break
            lines.append(_read(line))
    return Sheet(tuple(lines), **about)


_TOO_LONG = (
    f"The sheet has more than {MAX_ANSWERS} answers, {MAX_LINES:,} lines or {MAX_SHEET_LENGTH:,} "
    "characters, and was not read from here on. Check less at once."
)


def set_aside(line: Line) -> Line:
    fault = (
        f"It isn’t clear what {quoted(line.label)} stands for. Use a name from the blank sheet, "
        "with nothing after it."
    )
    return replace(line, step="", readings=(), fault=fault)


def _read(line: Line) -> Line:
    if not line.label:
        return replace(line, fault="It has no name. Type name = answer, or put # before a comment.")
    if not line.step:
        advice = suggestion(line.label, SUGGESTIONS) or " The blank sheet has the usual names."
        return replace(line, fault=f"No step is called {quoted(line.label)}.{advice}")
    try:
        return replace(line, readings=readings(line.text, line.step))
    except Unreadable as fault:
        return replace(line, fault=str(fault))


def _drafts(text: str) -> Iterator[_Draft]:
    current: _Draft | None = None
    for number, raw in enumerate(re.split(r"\r\n|[\r\n\v\u2028]", text), start=1):
        if number > MAX_LINES and raw.strip():
            yield from filter(None, [current, _Draft(number, "", [raw])])
            return
        row = " ".join(plain(raw[: 2 * MAX_ANSWER_LENGTH]).partition("#")[0].split())
        if not row or row.startswith(("//", "```")) or not row.strip("-=_*─ "):
            continue
        if found := _labelled(row):
            for label, answer in found:
                if current:
                    yield current
                current = _Draft(number, label, [answer])
        elif current and _continues(current, row):
            current.pieces.append(row)
        else:
            if current:
                yield current
            current = _Draft(number, "", [row])
    if current:
        yield current


def _continues(draft: _Draft, row: str) -> bool:
    """Whether a row with no label is more of the answer above. Stray text must not spoil that."""
    step, _ = identify(draft.label) or ("", None)
    if step in ("name", "variant") or not _MATHS.search(row) or _PROSE.search(row):
        return False
    last = draft.pieces[-1]
    # A list with its entries along the line is finished, unless it plainly runs on.
    finished = (
        step in LISTS and "," in last[:-1] and last[-1] not in ",;" and len(draft.pieces) == 1
    )
    return not finished or row[0] in _EQUALS or depths(last)[-1] > 0


def _labelled(row: str) -> list[tuple[str, str]]:
    """The labels in a row, each with the text after it."""
    if numbering := _NUMBERING.match(row):
        row = row[numbering.end() :]
    match = _LABELLED.fullmatch(row)
    if not (match and identify(match[1])):
        unmarked = _WORD_THEN_NUMBERS.fullmatch(row)
        if _STARTS_AS_MATHS.match(row) and not (match and (row[0] in "\\$|*" or match[1] == "x")):
            return []
        if unmarked and identify(unmarked[1]):
            match = unmarked
        elif not match:
            return [(row, "")] if identify(row[:60]) else []
    assert match
    return _split(match[1], match[2])


def _split(label: str, rest: str) -> list[tuple[str, str]]:
    step, _ = identify(label) or ("", None)
    if step in ("", "name", "polynomial") or len(rest) > MAX_ANSWER_LENGTH:
        return [(label, rest)]
    inner = list(_INNER_LABEL.finditer(rest))
    if inner and not inner[0].start() and (identify(inner[0][1]) or ("",))[0] != step:
        # In ratios = PC1: 75%, PC2: 25% the inner labels only point to entries.
        names = [match[1] for match in inner]
        label += f" ({', '.join(names)})" * (names != sorted(names, key=lambda x: (len(x), x)))
        return [(label, _INNER_LABEL.sub(",", rest).lstrip(", "))]
    parts, start = [], 0
    for match in inner:
        if identify(match[1]):
            parts.append((label, rest[start : match.start()].strip()))
            label, start = match[1], match.end()
    return [*parts, (label, rest[start:].strip())]

"""How the class did: the marks, each step, the commonest mistakes and what needs a look."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from statistics import median

from pca_tutor.document.blocks import (
    Bar,
    Block,
    Bullets,
    Code,
    Document,
    Paragraph,
    Row,
    Section,
    Table,
)
from pca_tutor.document.notation import Name
from pca_tutor.document.shorthand import paragraph
from pca_tutor.exact.rounding import decimal
from pca_tutor.explain.feedback import mistake_name
from pca_tutor.explain.feedback.names import joined
from pca_tutor.explain.view import counted
from pca_tutor.reading.text import plain
from pca_tutor.tutor.classroom.assignment import Assignment
from pca_tutor.tutor.classroom.duplicates import distinct
from pca_tutor.tutor.classroom.grading import Result
from pca_tutor.tutor.scheme import Item

MOST_NOTES = 20


def summary(assignment: Assignment, items: Sequence[Item], results: Sequence[Result]) -> Document:
    sheets = distinct(results)
    sections = []
    if sheets:
        sections.append(Section(("By step",), _by_step(items, sheets)))
    if mistakes := _mistakes(items, sheets):
        sections.append(Section(("Commonest mistakes",), mistakes))
    if notes := _notes(results):
        sections.append(Section(("To look at",), notes))
    front = [_files(results, sheets), *_spread(items, sheets), *_missing(assignment, sheets)]
    return Document((Name(plain(assignment.title)), " · Results"), tuple(front), tuple(sections))


def _files(results: Sequence[Result], sheets: Sequence[Result]) -> Paragraph:
    marked = sum(result.steps is not None for result in results)
    text = f"{counted(len(results), 'file')}: {marked:,} marked"
    text += f", {len(results) - marked:,} not marked." if marked < len(results) else "."
    return paragraph(text + " Exact copies count once below." * (len(sheets) < marked))


def _spread(items: Sequence[Item], sheets: Sequence[Result]) -> list[Block]:
    if not sheets:
        return []
    marks = [sheet.marks for sheet in sheets]
    mean = decimal(Fraction(sum(marks), len(marks)), 1)
    return [
        paragraph(
            f"Out of {sum(item.marks for item in items)}: mean {mean}, median {median(marks):g}, "
            f"lowest {min(marks)}, highest {max(marks)}."
        )
    ]


def _missing(assignment: Assignment, sheets: Sequence[Result]) -> list[Block]:
    used = {sheet.variant for sheet in sheets}
    runs = [list(run) for seen, run in groupby(assignment.variants, used.__contains__) if not seen]
    if not runs or not used:
        return []
    listed = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)
    return [paragraph(f"No marked sheet for variant{'s' * (sum(map(len, runs)) > 1)} {listed}.")]


def _by_step(items: Sequence[Item], sheets: Sequence[Result]) -> tuple[Block, ...]:
    def row(item: Item) -> Row:
        given = [s.steps[item.name] for s in sheets if s.steps and item.name in s.steps]
        earned = Counter(step.outcome for step in given if step.marks)
        counts = (
            earned["correct"],
            earned["follow-through"],
            len(given) - earned.total(),
            len(sheets) - len(given),
        )
        bar = Bar(earned.total() / len(sheets))
        return ((Code(item.name),), *((str(count),) for count in counts), (bar,))

    header = ("Step", "Right", "Followed", "Wrong", "Blank", "Earned")
    return (
        Table(tuple((title,) for title in header), tuple(map(row, items)), "lrrrrl"),
        paragraph(
            "Followed: right from the student’s own earlier lines. Wrong includes incomplete and "
            "unreadable lines.",
            tone="quiet",
        ),
    )


def _mistakes(items: Sequence[Item], sheets: Sequence[Result]) -> tuple[Block, ...]:
    """Each mistake is counted once for each student who made it."""
    found = [
        {(step.mistake, name) for name, step in (s.steps or {}).items() if step.outcome == "wrong"}
        for s in sheets
    ]
    students = Counter(mistake for pairs in found for mistake in {m for m, _ in pairs})
    places = set().union(*found)

    def row(mistake: str | None) -> Row:
        where: Iterable[str] = (item.name for item in items if (mistake, item.name) in places)
        name = mistake_name(mistake) if mistake else "no known cause"
        return (name,), (str(students[mistake]),), joined(((Code(n),) for n in where), ", ")

    order = sorted(students, key=lambda mistake: (not mistake, -students[mistake], mistake))
    header = ("Mistake",), ("Sheets",), ("Where",)
    return (Table(header, tuple(map(row, order)), "lrp"),) if order else ()


def _notes(results: Sequence[Result]) -> tuple[Block, ...]:
    """Files with no marks come first, so that they are the last to be left out."""
    noted = sorted((r for r in results if r.notes), key=lambda result: result.steps is not None)
    lines = tuple(
        (Code(plain(result.file.as_posix())), ": ", Name(" ".join(result.notes)))
        for result in noted[:MOST_NOTES]
    )
    more = paragraph(f"The notes on {len(noted) - len(lines):,} more are in `marks.csv`.")
    return (Bullets(lines), *[more] * (len(noted) > len(lines))) if lines else ()

"""Marks one file of a class's homework, on the scheme that all the papers share."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from pca_tutor.errors import InputError
from pca_tutor.exact.numbers import Vector
from pca_tutor.pca import moments
from pca_tutor.pca.dataset import Dataset
from pca_tutor.pca.question import divisor_value
from pca_tutor.pca.solution import Solution
from pca_tutor.reading.answers.sheet import Sheet
from pca_tutor.reading.text import quoted
from pca_tutor.tutor.classroom.assignment import Assignment
from pca_tutor.tutor.classroom.submissions import read_submission
from pca_tutor.tutor.marking import mark
from pca_tutor.tutor.scheme import Item, scheme
from pca_tutor.tutor.verdicts import Outcome, Report


@dataclass(frozen=True)
class StepResult:
    outcome: Outcome
    marks: int
    mistake: str | None


@dataclass(frozen=True)
class Result:
    """One row of the marks."""

    file: Path
    name: str = ""
    # The variant's label, or what was typed if there is no such variant.
    variant: str = ""
    # The steps that were answered, by name. None if the file could not be marked.
    steps: Mapping[str, StepResult] | None = None
    notes: tuple[str, ...] = ()
    # Equal for sheets with the same name, variant and answers.
    digest: bytes = field(default=b"", repr=False)

    @property
    def marks(self) -> int:
        return sum(step.marks for step in (self.steps or {}).values())

    def noted(self, *notes: str) -> "Result":
        return replace(self, notes=(*self.notes, *notes))


@dataclass(frozen=True)
class HomeworkReport(Report):
    """Out of the paper's total, however many lines were answered."""

    items: tuple[Item, ...]

    @property
    def out_of(self) -> int:
        return sum(item.marks for item in self.items)


@dataclass(frozen=True)
class Marked:
    """What a student's feedback is made from."""

    solution: Solution
    report: HomeworkReport


@dataclass(frozen=True)
class Grader:
    assignment: Assignment

    @cached_property
    def items(self) -> tuple[Item, ...]:
        return scheme(self.assignment.solution(next(iter(self.assignment.variants))))

    def grade(self, folder: Path, file: Path) -> tuple[Result, Marked | None]:
        try:
            sheet = read_submission(folder / file)
        except InputError as fault:
            return Result(file, notes=(f"Not marked. {fault}",)), None
        name = sheet.name if re.search(r"[^\s_.?…-]", sheet.name) else ""
        label = self.assignment.label(sheet.variant)
        result = Result(file, name, label or sheet.variant)
        if label is None:
            why = f"Not marked. {self._no_variant(sheet)}"
            return result.noted(why, *self._other_variant(sheet, label)), None

        solution = self.assignment.solution(label)
        asked = {item.key for item in self.items}
        verdicts = tuple(
            verdict if verdict.answer.key in asked else replace(verdict, marks=0)
            for verdict in mark(solution, sheet, in_full=True).verdicts
        )
        steps = {
            v.step: StepResult(v.verdict, v.marks, v.mistake)
            for v in verdicts
            if v.answer.key in asked
        }
        report = HomeworkReport(verdicts, self.items)
        notes = (*_gaps(name, report), *self._other_variant(sheet, label))
        content = ascii((name, label, [(line.label, line.text) for line in sheet.lines]))
        result = replace(result, steps=steps, notes=notes, digest=sha256(content.encode()).digest())
        return result, Marked(solution, report)

    def _no_variant(self, sheet: Sheet) -> str:
        first, *others = self.assignment.variants
        if sheet.variant:
            known = f"run from {first} to {others[-1]}" if others else f"are only {first}"
            return f"There is no variant {quoted(sheet.variant, 20)}: the variants {known}."
        if not sheet.name and not any(line.step for line in sheet.lines):
            return "This is not an answer sheet: it has no name, variant or answers."
        return f"The sheet has no variant. It needs a line such as variant = {first}."

    def _other_variant(self, sheet: Sheet, label: str | None) -> Iterator[str]:
        """A mistyped variant would otherwise look like a sheet with everything wrong."""
        typed = {line.step: line.readings[0].forms[-1] for line in sheet.lines if line.readings}
        lines = (typed[step] for step in ("mean", "covariance") if step in typed)
        fitting = self._by_moments.get(tuple(x.value for line in lines for x in line.entries))
        if fitting not in (None, label):
            yield f"Its mean and covariance are those of variant {fitting}."

    @cached_property
    def _by_moments(self) -> dict[Vector, str]:
        found: dict[Vector, str] = {}
        for label, rows in self.assignment.variants.items():
            columns = Dataset.of(rows).columns
            mean = moments.mean(columns)
            divisor = divisor_value(self.assignment.divisor, len(rows))
            covariance = moments.covariance(moments.scatter(columns, mean), divisor)
            found[(*mean, *(entry for row in covariance for entry in row))] = label
        return found


def _gaps(name: str, report: Report) -> Iterator[str]:
    if not name:
        yield "The sheet has no name."
    if not report.verdicts:
        yield "The sheet has no answers."
    if unreadable := [verdict.answer.lines[0].number for verdict in report.having("unreadable")]:
        shown = ", ".join(map(str, sorted(set(unreadable))[:8])) + ", …" * (len(unreadable) > 8)
        yield f"Line{'s' * (len(set(unreadable)) > 1)} {shown} can't be read."

"""The mark scheme: what a sheet earns on each variant of the paper."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from pca_tutor.derivation.quantity import Part
from pca_tutor.derivation.ranges import as_float
from pca_tutor.derivation.solution import Solution
from pca_tutor.frozen import frozen
from pca_tutor.homework.assignment import Assignment, Variant, answer
from pca_tutor.homework.grading.copies import AnswerIndex, Entries, may_be_copied
from pca_tutor.homework.grading.parts import part_mark
from pca_tutor.homework.results import PartMark, columns, total
from pca_tutor.marking.sheet import mark
from pca_tutor.marking.verdicts import Report
from pca_tutor.question.choices import read_part
from pca_tutor.reading.answers.statements import Sheet
from pca_tutor.sheets.sheet import read_sheet


@frozen
class MarkedSheet:
    sheet: Sheet
    variant: Variant
    # One for each question.
    reports: Sequence[Report]
    # By column.
    parts: Mapping[str, PartMark]

    @property
    def marks(self) -> Fraction:
        return total(self.parts)

    @property
    def right(self) -> int:
        return sum(part.outcome == "correct" for part in self.parts.values())

    @property
    def answered(self) -> int:
        return sum(part.outcome != "blank" for part in self.parts.values())


class Scheme:
    """Until it is used it holds only the assignment, so it can be sent to another process."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._variants = {variant.label: variant for variant in assignment.variants}
        self._solved: dict[str, Sequence[Solution]] = {}

    def mark(self, variant: Variant, sheet: Sheet) -> MarkedSheet:
        paper, reports = self.assignment, []
        for i, solution in enumerate(self._solutions(variant)):
            answers = read_sheet(sheet, solution, i + 1 if len(paper.tasks) > 1 else None)
            asked = [part for _, question, part, _ in self._asked if question == i]
            reports.append(mark(solution, answers, paper.places, asked))
        parts = {
            column: part_mark(reports[i], part, worth, partial_credit=paper.partial_credit)
            for column, i, part, worth in self._asked
        }
        return MarkedSheet(sheet, variant, reports, parts)

    def better_elsewhere(self, marked: MarkedSheet) -> MarkedSheet | None:
        """As the variant for which its wrong answers are right, if more is right that way."""
        if len(self._variants) == 1 or not may_be_copied(marked.parts):
            return None
        label = self._index.other_variant(marked.parts, marked.variant.label)
        other = self.mark(self._variants[label], marked.sheet) if label else None
        return other if other and other.right > marked.right else None

    def where_it_fits(self, sheet: Sheet) -> MarkedSheet | None:
        """For a sheet that names no variant. Any variant will do to read it by."""
        parts = self.mark(self.assignment.variants[0], sheet).parts
        label = self._index.other_variant(parts, None)
        return self.mark(self._variants[label], sheet) if label else None

    def _solutions(self, variant: Variant) -> Sequence[Solution]:
        """A class that has the teacher's own data shares them."""
        key = repr(variant.keywords)
        if key not in self._solved:
            self._solved[key] = self.assignment.solutions(variant)
        return self._solved[key]

    @cached_property
    def _asked(self) -> list[tuple[str, int, Part, Fraction]]:
        """Each part's column, the position of its question, and its worth."""
        return [
            (column, i, read_part(name), self.assignment.tasks[i].marks[name])
            for i, named in enumerate(columns(self.assignment))
            for name, column in named.items()
        ]

    @cached_property
    def _index(self) -> AnswerIndex:
        return AnswerIndex({label: dict(self._key(each)) for label, each in self._variants.items()})

    def _key(self, variant: Variant) -> Iterator[tuple[str, Entries]]:
        solutions = self._solutions(variant)
        for column, i, part, _ in self._asked:
            yield column, tuple(map(as_float, answer(solutions[i], part).values()))

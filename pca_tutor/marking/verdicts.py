"""What marking finds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from math import isclose
from typing import Literal, NamedTuple, TypeAlias

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.marking import Check, Mistake
from pca_tutor.derivation.quantity import Part, Quantity
from pca_tutor.derivation.solution import Solution
from pca_tutor.frozen import frozen
from pca_tutor.marking.matching import Line, Ranges
from pca_tutor.marking.reworking import Fit
from pca_tutor.marking.work import Standing
from pca_tutor.sheets.answers import Answer, Answers, Version

Outcome: TypeAlias = Literal["correct", "follow-through", "wrong"]


class Cause(NamedTuple):
    mistake: Mistake
    # Where it was made, which may be at a line that was left out.
    quantity: Quantity


class Failure(NamedTuple):
    check: Check
    at: Index


@frozen(eq=False)
class Verdict:
    answer: Answer
    outcome: Outcome
    # The reading that was marked, and the form in it that decided. A misshapen answer has none.
    version: Version | None = None
    line: Line | None = None
    # The working that comes nearest to it.
    fit: Fit | None = None
    # The true values, in the line's own signs and scale.
    true: Ranges = field(default_factory=dict)
    # Works out the unrounded figures that the student may have had, likeliest first.
    behind: Callable[[], Iterable[Ranges]] = tuple
    # Whether it is the true value, as far as it was typed.
    is_true: bool = False
    cause: Cause | None = None
    failure: Failure | None = None
    standing: Standing = "anchored"
    # The earlier lines that it follows from, of those that are not exactly true.
    follows: tuple[Verdict, ...] = ()
    # The sense in which it is right, if that is not the usual one.
    meaning: str = ""

    @property
    def part(self) -> Part:
        return self.answer.part

    @property
    def accepted(self) -> bool:
        return self.outcome != "wrong"

    @property
    def mistake(self) -> str | None:
        return self.cause.mistake.name if self.cause and not self.accepted else None

    @property
    def wrong(self) -> list[Index]:
        if self.accepted or self.fit is None:
            return []
        return sorted(self.fit.wrong or self.fit.expected)

    @property
    def differs(self) -> bool:
        """Whether it is anything but exactly true, if only by being rounded."""
        values = self.line.values.items() if self.line else ()
        return not all(isclose(x, self.true[index].middle, rel_tol=1e-12) for index, x in values)

    @property
    def departures(self) -> list[Verdict]:
        """The lines that it follows from which are wrong, or follow from one that is."""
        return [each for each in self.follows if not (each.is_true or each.drifted)]

    @property
    def drifted(self) -> bool:
        """It is accepted, and only rounding keeps it from being true."""
        if not self.accepted or self.is_true or self.meaning or self.cause or self.departures:
            return False
        return not (self.fit and self.fit.work.mistakes)

    @property
    def unanchored(self) -> bool:
        """It is consistent with an earlier line, but one that can carry no marks."""
        return not self.accepted and bool(self.follows) and not (self.fit and self.fit.wrong)


@frozen
class Report:
    solution: Solution
    answers: Answers
    # In the order of a solution. An unsure answer that is not right has none.
    verdicts: tuple[Verdict, ...]
    # For each component whose direction it shows: 1 if that is the solution's, and else −1.
    signs: Mapping[int, int]
    # The fewest decimal places that were accepted, or 0 for any.
    places: int = 0

    @property
    def marks(self) -> int:
        """One for each line."""
        return sum(verdict.accepted for verdict in self.verdicts)

    @property
    def out_of(self) -> int:
        return len(self.verdicts) + len(self.answers.unreadable)

    @property
    def passed_over(self) -> set[int]:
        """The numbers of the lines that were taken as notes or scratch."""
        marked = {line for verdict in self.verdicts for line in verdict.answer.lines}
        answered = {line for answer in self.answers.answers for line in answer.lines}
        return answered.union(self.answers.passed_over) - marked

    def having(self, outcome: Outcome) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.outcome == outcome]

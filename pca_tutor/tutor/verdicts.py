"""What marking finds, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from pca_tutor.reading.text import plain
from pca_tutor.tutor.answers import Answer, Version, Written
from pca_tutor.tutor.matching import Fit
from pca_tutor.tutor.scheme import Key
from pca_tutor.tutor.slips import Slip

Outcome: TypeAlias = Literal["correct", "follow-through", "wrong", "unreadable"]


@dataclass(frozen=True)
class Verdict:
    answer: Answer
    verdict: Outcome
    marks: int = 0
    # How it was read, and the form in it that decided the verdict.
    version: Version | None = None
    written: Written | None = None
    # Whether only some of the line's entries were given.
    partial: bool = False
    # How it compares with the true value, and with what the student's own lines lead to.
    true: Fit | None = None
    carried: Fit | None = None
    # The student's lines that `carried` rests on, and the values on the way that aren't the
    # solution's.
    own: frozenset[Key] = frozenset()
    givens: Mapping[Key, Any] = field(default_factory=dict)
    slip: Slip | None = None
    # The line that this one follows from, if that made it too easy to earn a mark.
    trivial: Key | None = None

    @property
    def step(self) -> str:
        """The line's usual name or, if it has none, the name as typed."""
        key, line = self.answer.key, self.answer.lines[0]
        return key.name if key else plain(line.label) or f"line {line.number}"

    @property
    def mistake(self) -> str | None:
        return self.slip.cause if self.slip else None

    @property
    def accepted(self) -> bool:
        return self.verdict in ("correct", "follow-through")


@dataclass(frozen=True)
class Report:
    verdicts: tuple[Verdict, ...]

    @property
    def marks(self) -> int:
        return sum(verdict.marks for verdict in self.verdicts)

    @property
    def out_of(self) -> int:
        return len(self.verdicts)

    def having(self, outcome: Outcome) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.verdict == outcome]

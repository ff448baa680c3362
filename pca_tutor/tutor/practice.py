"""A practice session: what is being asked, what has been answered, and how it went."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from pca_tutor.exact.numbers import Vector
from pca_tutor.pca.solution import Solution
from pca_tutor.reading.answers.names import FAMILIES
from pca_tutor.reading.answers.sheet import Line, Sheet, read_sheet
from pca_tutor.tutor.answers import answers
from pca_tutor.tutor.marking import mark
from pca_tutor.tutor.scheme import Key, scheme, shape
from pca_tutor.tutor.verdicts import Verdict

Ending: TypeAlias = Literal["", "right", "shown", "skipped"]


@dataclass
class Progress:
    """How one question has gone. It is still open while its ending is ""."""

    ending: Ending = ""
    hints: int = 0
    # The cause of each wrong try, or None where none is known.
    mistakes: list[str | None] = field(default_factory=list)

    @property
    def unaided(self) -> bool:
        return self.ending == "right" and not self.hints and not self.mistakes


class Session:
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.progress = {item.key: Progress() for item in scheme(solution)}
        # The verdict on the latest readable answer to each line, which holds what was typed.
        self.verdicts: dict[Key, Verdict] = {}

    @property
    def current(self) -> Key | None:
        return next((key for key, each in self.progress.items() if not each.ending), None)

    @property
    def vectors(self) -> dict[Key, Vector]:
        """The student's right unit vectors, unrounded, whose signs the scores have to follow."""
        return {
            key: verdict.true.values
            for key, verdict in self.verdicts.items()
            if key.step == "e" and verdict.verdict == "correct" and verdict.true
        }

    def answer(self, asked: Key, reply: str) -> list[Verdict]:
        """Mark a reply. One that starts with a line's name answers that line instead."""
        lines = _lines(asked, reply)
        given = answers(self.solution, Sheet(lines))
        keys = {answer.key for answer in given}
        adding = all(x.index and x.step not in FAMILIES for each in given for x in each.lines)
        earlier = [
            line
            for key, verdict in self.verdicts.items()
            if key not in keys or (adding and verdict.partial)
            for line in verdict.answer.lines
        ]
        sheet = Sheet((*dict.fromkeys(earlier), *lines))
        report = mark(self.solution, sheet, in_full=True)
        verdicts = [verdict for verdict in report.verdicts if verdict.answer.key in keys | {None}]
        for verdict in verdicts:
            self._record(verdict)
        return verdicts

    def wants_rows(self, asked: Key, reply: str) -> bool:
        """Whether a matrix is being typed with a row on each line, and has more to come."""
        lines = _lines(asked, reply)
        size, width = shape(self.solution, lines[-1].step) if lines else (0, 0)
        return bool(width) and any(
            len(form.rows) == len(lines[-1].text.splitlines())
            and len(form.entries) < size
            and set(map(len, form.rows)) in ({width}, {size // width})
            for form in (reading.forms[-1] for reading in lines[-1].readings)
        )

    def close(self, key: Key, ending: Ending) -> None:
        """A wrong try that is skipped is followed through. One that was shown is dropped."""
        self.progress[key].ending = ending
        if ending == "shown":
            self.verdicts.pop(key, None)

    def _record(self, verdict: Verdict) -> None:
        key = verdict.answer.key
        progress = self.progress.get(key) if key else None
        if key is None or verdict.verdict == "unreadable":
            return
        # Too few or too many entries, for no known cause, is a slip in typing and not a try.
        if (
            verdict.true
            and verdict.true.flaw == "shape"
            and key.step != "polynomial"
            and not (verdict.slip or verdict.accepted)
        ):
            return
        if verdict.accepted or not progress or progress.ending != "right":
            self.verdicts[key] = verdict
        if progress and progress.ending in ("", "skipped"):
            if verdict.marks:
                progress.ending = "right"
            elif not verdict.accepted:
                progress.mistakes.append(verdict.mistake)


def _lines(asked: Key, reply: str) -> tuple[Line, ...]:
    lines = read_sheet(reply).lines
    if not lines or not lines[0].step:
        return read_sheet(f"{asked.name} = {reply}").lines
    # When e2 is asked for, a bare e or v means the second.
    alike = {asked.step, "v", "pc"} if asked.step == "e" else {asked.step}
    return tuple(
        replace(line, index=asked.number)
        if line.step in alike.intersection(FAMILIES) and line.index is None and _is_flat(line)
        else line
        for line in lines
    )


def _is_flat(line: Line) -> bool:
    rows = line.readings[0].forms[0].rows if line.readings else ()
    return len(rows) <= 1 or all(len(row) == 1 for row in rows)

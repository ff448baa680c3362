"""Marks each line of a sheet in turn, carrying the student's own numbers forward."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pca_tutor.derivation.quantity import Entry, Part
from pca_tutor.derivation.ranges import Range, as_float
from pca_tutor.derivation.scheme import lines_of
from pca_tutor.derivation.solution import Solution
from pca_tutor.marking.carrying import carried
from pca_tutor.marking.explaining import Explainer
from pca_tutor.marking.judging import Judge
from pca_tutor.marking.key import Key
from pca_tutor.marking.survey import Survey
from pca_tutor.marking.verdicts import Report, Verdict
from pca_tutor.marking.work import Work, component
from pca_tutor.sheets.answers import Answer, Answers

# On a paper: the most unnamed lines of numbers that may fit nothing, if others are to earn a mark.
MOST_STRAYS = 3


def mark(
    solution: Solution, answers: Answers, places: int = 0, asked: Iterable[Part] = ()
) -> Report:
    """A paper may set the fewest decimal `places` for a rounded answer, and what is `asked`."""
    lines = [line for part in asked for line in lines_of(solution, part)]
    report = _marked(solution, _with_stand_ins(solution, answers, lines), places, lines)
    if lines and _is_hedged(report):
        named = replace(answers, answers=tuple(each for each in answers.answers if each.sure))
        return _marked(solution, _with_stand_ins(solution, named, lines), places, lines)
    return report


def _marked(solution: Solution, answers: Answers, places: int, lines: Sequence[Part]) -> Report:
    order = {quantity: i for i, quantity in enumerate(solution.path.chosen)}
    in_turn = sorted(answers.answers, key=lambda answer: order.get(answer.part.quantity, 0))
    work = _start(solution, in_turn)
    survey = Survey(in_turn, work, places)
    judge = Judge(survey, work)
    explainer = Explainer(survey, judge.verdicts)
    # The parts of one matrix are read the same way up, and are not worked from each other.
    for _, parts in groupby(in_turn, key=lambda answer: (answer.part.quantity, answer.lines)):
        for verdict in [explainer.explained(x, judge.work) for x in _together(judge, list(parts))]:
            judge.verdicts.append(verdict)
            # A slip on a line that has no mark to lose must cost the next one that has.
            if verdict.accepted or not lines or _is_asked(verdict.part, lines):
                judge.work = carried(judge.work, verdict)
    marked = {verdict.part: verdict for verdict in judge.verdicts}
    verdicts = (marked[answer.part] for answer in answers.answers if answer.part in marked)
    return Report(solution, answers, tuple(verdicts), judge.work.signs, places)


def _is_asked(part: Part, asked: Sequence[Part]) -> bool:
    numbers = {each.number for each in asked if each.quantity is part.quantity}
    return bool(numbers) and (not part.number or not numbers.isdisjoint((0, part.number)))


def _is_hedged(report: Report) -> bool:
    """Among several unnamed guesses one may well be right, so misses need work to set against."""
    answers, verdicts = report.answers, report.verdicts
    unnamed = {each.lines for each in answers.answers if not each.sure}
    earning = {each.answer.lines for each in verdicts if each.accepted}
    strays = len(unnamed - earning) + sum(
        any(map(str.isdigit, text)) for text in answers.passed_over.values()
    )
    wrong = {each.answer.lines for each in verdicts if not each.accepted}
    too_many = strays > MOST_STRAYS or strays + len(wrong) > len(earning - unnamed)
    return too_many and bool(unnamed & earning)


def _with_stand_ins(solution: Solution, answers: Answers, asked: Sequence[Part]) -> Answers:
    """An eigenvector is marked as the unit one too, if that is asked for and isn't there."""
    given = {answer.part: answer for answer in answers.answers}
    for line in asked:
        symbol = line.quantity.marking.answered_by
        other = given.get(Part(solution.catalogue[symbol], line.number)) if symbol else None
        if other and line not in given:
            given[line] = replace(other, part=line)
    order = list(solution.catalogue)
    in_order = sorted(given.values(), key=lambda x: (order.index(x.part.quantity), x.part.number))
    return replace(answers, answers=tuple(in_order))


def _start(solution: Solution, answers: Sequence[Answer]) -> Work:
    typed = {
        Entry(answer.part.quantity, index): Range(as_float(x.value)).widened(as_float(x.unit))
        for answer in answers
        for version in answer.versions[:1]
        for index, x in version.entries.items()
    }
    # A vector that the question gives points the way that it was given.
    given = frozenset(
        component(quantity, index)
        for quantity, entries in solution.problem.givens.items()
        if quantity.freedom != "none" and not quantity.row_axis
        for index in entries
    )
    return Work(Key(solution, typed), typed, fixed=given)


def _together(judge: Judge, parts: list[Answer]) -> list[Verdict]:
    def accepted(verdicts: list[Verdict]) -> int:
        return sum(verdict.accepted for verdict in verdicts)

    readings = ([judge.verdict(answer) for answer in each] for each in _either_way_up(parts))
    best = next(readings)
    if accepted(best) < len(best):
        best = max([best, *readings], key=accepted)
    return [each for each in best if each.accepted or each.answer.sure]


def _either_way_up(parts: list[Answer]) -> Iterator[list[Answer]]:
    if len(parts) == 1:
        yield parts
        return
    ways_up = dict.fromkeys("turned" in each.notes for part in parts for each in part.versions)
    for turned in ways_up or [False]:
        yield [_one_way_up(part, turned) for part in parts]


def _one_way_up(answer: Answer, turned: bool) -> Answer:
    versions = tuple(each for each in answer.versions if ("turned" in each.notes) == turned)
    return replace(answer, versions=versions or answer.versions)

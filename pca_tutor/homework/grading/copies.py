"""Signs that a sheet isn't the student's own work. They ask for a look, and change no mark."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from pca_tutor.homework.assignment import Assignment
from pca_tutor.homework.results import PartMark, Remark, Result
from pca_tutor.homework.submissions.identity import name_key
from pca_tutor.reading.text import first_few, quoted

Entries: TypeAlias = tuple[float, ...]

# So many wrong numbers, all right for one other variant, are seldom an accident.
_ENOUGH = 4
# What working at two places can put a number out by: outright, and for its size.
_SLACK, _RELATIVE_SLACK = 0.02, 0.01
# An honest slip leaves three lines that fit no other variant: the mean, the centring, the scores.
_MOST_OWN = 2
_MOST_NAMED = 3


def may_be_copied(parts: Mapping[str, PartMark]) -> bool:
    return sum(len(part.entries) for part in parts.values() if part.unexplained) >= _ENOUGH


class AnswerIndex:
    """Every variant's answers, by column and in order of size, so that a line can be looked up."""

    def __init__(self, keys: Mapping[str, Mapping[str, Entries]]) -> None:
        self._keys = keys
        self._by_size: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for label, key in keys.items():
            for column, entries in key.items():
                self._by_size[column].append((_size(entries), label))
        for sizes in self._by_size.values():
            sizes.sort()

    def other_variant(self, parts: Mapping[str, PartMark], own: str | None) -> str | None:
        """The variant whose answers the sheet has in place of its own.

        A slip that is followed through can arrive at another variant's matrix by chance. So what
        follows from it is evidence only if nearly every line fits. In any line, only the numbers
        that aren't the student's own count.
        """
        typed = {column: part for column, part in parts.items() if part.entries}
        fitting = {column: set(self._having(column, typed[column].entries)) for column in typed}
        counts = Counter(chain.from_iterable(fitting.values()))
        evidence: dict[str, set[tuple[float, float]]] = defaultdict(set)
        for column, part in typed.items():
            rights = self._keys[own][column] if own else (0.0,) * len(part.entries)
            pairs = zip(part.entries, rights, strict=False)
            foreign = {(round(abs(x), 2), abs(right)) for x, right in pairs if not _near(x, right)}
            for label in sorted(fitting[column]):
                if not own or part.unexplained or counts[label] >= len(typed) - _MOST_OWN:
                    evidence[label] |= foreign
        best = max(evidence, key=lambda label: len(evidence[label]), default=None)
        return best if best and len(evidence[best]) >= _ENOUGH else None

    def _having(self, column: str, entries: Entries) -> Iterator[str]:
        sizes, size = self._by_size[column], _size(entries)
        slack = len(entries) * _SLACK + size * _RELATIVE_SLACK
        low = bisect_left(sizes, size - slack, key=lambda pair: pair[0])
        high = bisect_right(sizes, size + slack, key=lambda pair: pair[0])
        for _, label in sizes[low:high]:
            answer = self._keys[label][column]
            if len(answer) == len(entries) and all(map(_near, entries, answer)):
                yield label


def _size(entries: Entries) -> float:
    return sum(map(abs, entries))


def _near(typed: float, answer: float) -> bool:
    """Apart from the sign, which is free in a vector and in its scores."""
    return abs(abs(typed) - abs(answer)) <= _SLACK + _RELATIVE_SLACK * abs(typed)


def with_likenesses(results: Sequence[Result], assignment: Assignment) -> list[Result]:
    """Remarks on the sheets that are like each other. Each keeps its marks."""
    tests: list[tuple[str, Callable[[Result], Hashable]]] = []
    if not assignment.students:
        tests.append(("same name", _person))
        # With fewer variants than students, sharing one is no news.
        students = {_person(result) or result.file for result in results if result.parts}
        if len(students) <= len(assignment.variants):
            tests.append(("same variant", lambda result: result.variant))
    tests.append(("same wrong answers", _wrong_answers))

    noted, files = list(results), [quoted(result.file, 200) for result in results]
    # Two sheets are reported only for the first likeness between them.
    reported: dict[int, set[int]] = defaultdict(set)
    for likeness, test in tests:
        groups: dict[Hashable, set[int]] = defaultdict(set)
        for i, result in enumerate(results):
            if result.parts and (key := test(result)):
                groups[key].add(i)
        for group in groups.values():
            for i in group:
                if others := sorted(group - reported[i] - {i}):
                    named = first_few([files[j] for j in others], _MOST_NAMED)
                    text = f"It has the {likeness} as {named}."
                    noted[i] = noted[i].with_remarks(Remark(text, f"{likeness} as another sheet"))
                    reported[i] |= group
    return noted


def _person(result: Result) -> Hashable:
    """The LMS, or an id, tells two students of one name apart."""
    name = name_key(result.student.name)
    return name and (name, result.lms_id or result.student.id)


def _wrong_answers(result: Result) -> Hashable:
    """The two longest, so that a copier who changes a short line is still found."""
    parts = (result.parts or {}).items()
    wrong = [(column, part.entries) for column, part in parts if part.unexplained]
    longest = tuple(sorted(wrong, key=lambda line: -len(line[1]))[:2])
    numbers = {abs(x) for _, entries in longest for x in entries}
    return longest if len(longest) == 2 and len(numbers) >= _ENOUGH else None

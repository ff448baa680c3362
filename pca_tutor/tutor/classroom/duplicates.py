"""Sheets that were handed in twice. Each keeps its marks: which counts is for the teacher."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from pca_tutor.reading.text import quoted
from pca_tutor.tutor.classroom.grading import Result

MOST_NAMED = 3


def with_duplicates_noted(results: Sequence[Result], variants: int) -> list[Result]:
    tests: list[tuple[str, Callable[[Result], Hashable]]] = [
        ("Duplicate: the same sheet as", lambda result: result.digest),
        ("Duplicate: the same name as", _person),
    ]
    # With fewer variants than students, sharing one is no news.
    students = {_person(result) or result.digest for result in results if result.digest}
    if len(students) <= variants:
        tests.append(("The same variant as", lambda result: result.digest and result.variant))

    noted = list(results)
    # Two files are only reported for the strongest likeness between them.
    earlier: list[list[Hashable]] = []
    for wording, test in tests:
        keys = list(map(test, results))
        groups: dict[Hashable, list[int]] = defaultdict(list)
        for i, key in enumerate(keys):
            groups[key].append(i)
        for i, key in enumerate(keys):
            others = [
                results[j]
                for j in (groups[key] if key else ())
                if j != i and not any(known[i] and known[i] == known[j] for known in earlier)
            ]
            if others:
                noted[i] = noted[i].noted(f"{wording} {_files(others)}.")
        earlier.append(keys)
    return noted


def distinct(results: Sequence[Result]) -> list[Result]:
    """The sheets that were marked, with exact copies counted once."""
    return list({result.digest: result for result in results if result.digest}.values())


def _person(result: Result) -> tuple[str, ...]:
    """The same whatever the case, spacing or order of the names."""
    words = re.split(r"[\s,.]+", unicodedata.normalize("NFKC", result.name).casefold())
    return tuple(sorted(filter(None, words)))


def _files(results: Sequence[Result]) -> str:
    named = ", ".join(quoted(result.file.as_posix(), 200) for result in results[:MOST_NAMED])
    return named + (f" and {len(results) - MOST_NAMED} more" if len(results) > MOST_NAMED else "")

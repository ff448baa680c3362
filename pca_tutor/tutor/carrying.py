"""What later lines may have taken from a marked one: the figures written, or the unrounded ones."""

from collections.abc import Sequence

from pca_tutor.pca.solution import Solution
from pca_tutor.tutor.nearby import Values, same
from pca_tutor.tutor.routes import Route, folded
from pca_tutor.tutor.scheme import SQUARE_MATRICES, Key, shape
from pca_tutor.tutor.verdicts import Verdict


def carried(
    solution: Solution, key: Key, verdict: Verdict, behind: Sequence[Values]
) -> list[Route]:
    """`behind` holds the values that the line was found to stand for, if any."""
    assert verdict.version and verdict.written
    written = verdict.written
    if shape(solution, key.step)[1] and not written.width:
        return []
    # Entries that were left out are taken to be what the rest of the line implies.
    typed = [
        tuple(cell.near if cell else behind[0][i] for i, cell in enumerate(form.cells))
        for form in verdict.version.forms
        if form.shape == written.shape and (behind or all(form.cells))
    ]
    # What lies behind a rounded vector of a repeated eigenvalue is a guess, so it is the student's.
    guessed = key.step == "e" and len(solution.components[key.number - 1].space.basis) > 1
    guessed = guessed and any(entry.span for entry in written.entries)
    routes = []
    for values in dict.fromkeys([*typed, *behind]):
        value = folded(key.step, values, written.width)
        if verdict.verdict == "correct" and not guessed and same(values, behind[0]):
            routes.append(Route(value))
        else:
            trivial = verdict.trivial or (key if _is_trivial(solution, key, values) else None)
            routes.append(Route(value, frozenset([key]), None, trivial, {key: value}))
    return routes


def _is_trivial(solution: Solution, key: Key, values: Values) -> bool:
    """Zeros, a diagonal matrix or a vector along an axis, where the true one is no such thing."""
    matrix, p = solution.covariance, solution.p
    filled = [i for i, value in enumerate(values) if value]
    linked = {i for i in range(p) for j in range(p) if i != j and matrix[i][j]}
    if key.step in SQUARE_MATRICES:
        return not filled or (bool(linked) and all(i % (p + 1) == 0 for i in filled))
    if key.step in ("v", "e"):
        return not filled or (len(filled) == 1 and filled[0] in linked)
    if key.step == "polynomial":
        return len(filled) <= 1
    return key.step != "mean" and not filled

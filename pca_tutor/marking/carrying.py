"""Adds a marked line to the student's work."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from math import isclose

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.quantity import Entry
from pca_tutor.derivation.ranges import Range
from pca_tutor.marking.matching import Line, Ranges
from pca_tutor.marking.rounding import is_whole
from pca_tutor.marking.verdicts import Verdict
from pca_tutor.marking.work import Memory, Own, Work, component

MOST_REMEMBERED = 3
_SLIGHT = 1e-3


def carried(work: Work, verdict: Verdict) -> Work:
    line, quantity = verdict.line, verdict.part.quantity
    if line is None:
        return work
    sides = _sides(work, line, verdict.wrong)
    own, wrong = dict(work.own), set(verdict.wrong)
    # A vector of any scale is kept pointing as the key's does, since its sign binds nothing.
    turned = {
        index: sides[component(quantity, index)] if quantity.freedom == "scale" else 1
        for index in line.typed
    }
    rounded, spans = work.rounded, line.widest_spans()
    for index, typed in line.typed.items():
        x, span = line.values[index] * turned[index], spans[index] * turned[index]
        true = isclose(x, work.key.value(quantity, index).middle, rel_tol=1e-12)
        # After rounded lines, even a true 1.000 may stand for 1.0004.
        exact = (true and not work.rounded) or (typed.exact and not is_whole(typed))
        own[Entry(quantity, index)] = Own(
            verdict.part, Range(x), verdict.standing, index in wrong, None if exact else span
        )
        if not true:
            rounded |= {quantity}
    work = replace(
        work,
        own=own,
        memories={**work.memories, verdict.part: Memory(partial(_figures, verdict, line, turned))},
        rounded=rounded,
        departed=work.departed if verdict.is_true else work.departed | {quantity},
    )
    if (cause := verdict.cause) and cause.quantity is not quantity:
        work = replace(work, mistakes={**work.mistakes, cause.quantity: cause.mistake})
    if quantity.freedom == "sign":
        shown = {i: side for i, side in sides.items() if side and i not in work.fixed}
        fixed = work.fixed.union(shown) if verdict.accepted else work.fixed
        first = {**work.signs, **shown} if verdict.accepted else {**shown, **work.signs}
        work = replace(work, signs=first, fixed=fixed)
    return work


def _sides(work: Work, line: Line, wrong: Collection[Index]) -> dict[int, int]:
    """For each component in the line, 1 if it points as the key's does, −1 if not, 0 if neither."""
    quantity, agreement = line.part.quantity, dict[int, float]()
    for index, typed in line.values.items():
        # One large slip would outweigh the entries that are right.
        i, x = component(quantity, index), typed * (_SLIGHT if index in wrong else 1)
        agreement[i] = agreement.get(i, 0) + x * work.key.value(quantity, index).middle
    neither = 1 if quantity.freedom == "scale" else 0
    return {i: 1 if x > 0 else -1 if x < 0 else neither for i, x in agreement.items()}


def _figures(verdict: Verdict, line: Line, turned: Mapping[Index, int]) -> list[dict[Index, float]]:
    """The line as it may have been remembered, where its digits allow."""
    figures, spans = [line.values], line.widest_spans()
    for behind in verdict.behind():
        remembered = {
            index: behind[index].middle if spans[index].meets(Range(behind[index].middle)) else x
            for index, x in line.values.items()
        }
        if not any(_alike(remembered, each, spans) for each in figures):
            figures.append(remembered)
        if len(figures) > MOST_REMEMBERED:
            break
    return [{index: x * turned[index] for index, x in each.items()} for each in figures[1:]]


def _alike(one: Mapping[Index, float], other: Mapping[Index, float], spans: Ranges) -> bool:
    return all(
        isclose(x, other[i], rel_tol=1e-12, abs_tol=spans[i].radius / 100) for i, x in one.items()
    )

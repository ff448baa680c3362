"""Tries a line against what must hold of it."""

from collections.abc import Iterator
from dataclasses import replace

from pca_tutor.derivation.formulas import Formula
from pca_tutor.derivation.marking import Check
from pca_tutor.derivation.quantity import Entry, Quantity, Rule
from pca_tutor.derivation.ranges import Range
from pca_tutor.derivation.solution import Solution, shared
from pca_tutor.marking.calculator import NO_RESULT, Budget, Calculator
from pca_tutor.marking.hands import Hand
from pca_tutor.marking.matching import Line
from pca_tutor.marking.verdicts import Failure
from pca_tutor.marking.work import Own, Work

# Enough for every check on a large table's longest line.
_MOST_LOOK_UPS = 10_000


@shared
def sides(solution: Solution, quantity: Quantity, check: Check) -> list[Formula]:
    rules = (Rule(f"{quantity.symbol} = {side}") for side in (check.left, check.right))
    return [solution.path.formula(quantity, rule) for rule in rules]


def results(line: Line, work: Work) -> Iterator[tuple[Check, Failure | None]]:
    """Each check that applies, and where it first fails. Only a whole line can be checked."""
    quantity, solution = line.part.quantity, work.solution
    if not set(solution.indices(line.part)) <= line.typed.keys():
        return
    own = dict(work.own)
    for index, x in line.values.items():
        span = Range(x).widened(line.units[index] + 1e-10 * line.size)
        own[Entry(quantity, index)] = Own(line.part, span, "anchored", is_wrong=True)
    calculator = Calculator(replace(work, own=own), Budget(_MOST_LOOK_UPS), Hand(recalled=None))
    for check in quantity.marking.checks:
        if check.when(solution.problem):
            try:
                yield check, _failure(calculator, line, check)
            except NO_RESULT:
                continue


def _failure(calculator: Calculator, line: Line, check: Check) -> Failure | None:
    formulas = sides(calculator.solution, line.part.quantity, check)
    for index in line.typed:
        left, right = (calculator.work(formula, index) for formula in formulas)
        too_low, too_high = left.high < right.low, left.low > right.high
        if (too_low and check.relation != "≤") or (too_high and check.relation != "≥"):
            return Failure(check, index)
    return None

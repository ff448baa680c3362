"""The ways that lead to a quantity in one problem, and what they draw on."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from pca_tutor.derivation.formulas import Formula
from pca_tutor.derivation.marking import ByHand, Way
from pca_tutor.derivation.quantity import Quantity, Rule
from pca_tutor.derivation.solution import Solution, shared

# A way as it stands in one problem.
Method: TypeAlias = Formula | ByHand
MOST_LIKELY = 25
# Beside a share of 1 for the usual ways together: the solution's own has this more, and the rare.
OWN_WAY, RARE = 0.3, 0.15


def method(solution: Solution, quantity: Quantity, way: Rule | ByHand | None) -> Method | None:
    """None if it does not apply, or needs something that this problem does not have."""
    if way is None or not way.when(solution.problem):
        return None
    if isinstance(way, ByHand):
        return way
    formula = solution.path.formula(quantity, way)
    usable = (formula.term or way.same_as) and all(
        each.quantity in solution.path for each in formula.inputs
    )
    return formula if usable else None


@shared
def methods(solution: Solution, quantity: Quantity) -> list[Method]:
    """The solution's own comes first, and the rare ones last."""
    return [*_usual(solution, quantity), *_rare(solution, quantity)]


@shared
def shares(solution: Solution, quantity: Quantity) -> dict[Method, float]:
    """How often each is taken."""
    usual, rare = _usual(solution, quantity), _rare(solution, quantity)
    found = dict.fromkeys([*usual, *rare], 0.0)
    for group, share in (usual[:1], OWN_WAY), (usual, 1), (rare, RARE):
        for way in group:
            found[way] += share / len(group)
    whole = sum(found.values())
    return {way: share / whole for way, share in found.items()}


@shared
def likely_methods(solution: Solution, quantity: Quantity) -> list[Method]:
    """Those to allow for at a line left out, where each one widens what is accepted."""
    # One part that is left out may have been worked as another on the sheet was.
    rare = _rare(solution, quantity)[:1] if quantity.by_parts else []
    return [*_usual(solution, quantity)[:MOST_LIKELY], *rare]


@shared
def upstream(solution: Solution, quantity: Quantity) -> list[Quantity]:
    """All that any of its rules draws on, however indirectly, nearest first."""
    return _reached(quantity, solution.path.formulas)


@shared
def on_the_way(solution: Solution, quantity: Quantity) -> list[Quantity]:
    """What the solution itself works it from."""
    return _reached(quantity, lambda each: filter(None, [solution.path.chosen.get(each)]))


@shared
def _usual(solution: Solution, quantity: Quantity) -> list[Method]:
    chosen = solution.path.chosen.get(quantity)
    rules = [each.rule for each in (chosen, *solution.path.formulas(quantity)) if each]
    return _usable(solution, quantity, [*rules, *quantity.marking.ways])


@shared
def _rare(solution: Solution, quantity: Quantity) -> list[Method]:
    return _usable(solution, quantity, quantity.marking.rare_ways)


def _usable(solution: Solution, quantity: Quantity, ways: Iterable[Way]) -> list[Method]:
    return list(filter(None, (method(solution, quantity, way) for way in dict.fromkeys(ways))))


def _reached(start: Quantity, formulas: Callable[[Quantity], Iterable[Formula]]) -> list[Quantity]:
    found = [start]
    for quantity in found:
        inputs = (each.quantity for formula in formulas(quantity) for each in formula.inputs)
        found += [each for each in dict.fromkeys(inputs) if each not in found]
    return found[1:]

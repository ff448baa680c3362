"""The habits that a sheet's earlier lines show, which its next line is likely to keep."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from math import pow, prod

from pca_tutor.derivation.quantity import Quantity
from pca_tutor.derivation.solution import Solution
from pca_tutor.marking.hands import Hand
from pca_tutor.marking.reworking import Fit, Reworking
from pca_tutor.marking.rounding import Habit, Precision, Rounding, cut_off
from pca_tutor.marking.ways import Method, methods, shares

# The odds on cutting off, and on adding up products in the calculator, before any line is seen.
CUTS_OFF, KEEPS_PRODUCTS = 0.4, 0.6
# What a line does to the odds on a habit, a way with products or a precision, if no other gives
# it. No more lines than the last are believed, as nobody is wholly steady.
TELLING_HABIT, TELLING_PRODUCTS, TELLING_PRECISION, MOST_TELLING = 20, 5, 5, 2
# Unsteady working is this much likelier after a line that no steady habit gives, and less likely
# after each line that one does.
AFTER_ODD, AFTER_STEADY, MOST_STEADY = 1.5, 0.6, 6
# How often a way that didn't give one part of a quantity is taken for another.
CHANGE_OF_WAY = 0.15
# Beyond these, the ways to a line differ only in their rounding.
MOST_RETRACED = 28


class Retraced:
    """How steady working, from the lines before it as written, gives a mostly right line."""

    def __init__(self, reworking: Reworking, fit: Fit) -> None:
        self._reworking, self._fit = reworking, fit
        self.quantity = reworking.line.part.quantity
        self.steady = reworking.steady
        self._ways = methods(reworking.work.solution, self.quantity)[:MOST_RETRACED]

    @cached_property
    def roundings(self) -> list[Rounding]:
        """Those that give it, in the first way that any does."""
        for way in filter(None, [self._fit.way, *self._ways]):
            if found := [each for each in self.steady if self._gives(way, each)]:
                return found
        return []

    @cached_property
    def ruled_out(self) -> frozenset[Method]:
        """The ways that apply to it but give something else."""
        return frozenset(
            way
            for way in (self._ways if self.roundings else ())
            if self._reworking.fit(way, Hand(self.roundings[0]))
            and not any(self._gives(way, each) for each in self.roundings)
        )

    def _gives(self, way: Method, rounding: Rounding) -> bool:
        return self._reworking.gives(way, Hand(rounding), self._fit.wrong)


class Style:
    """Each chance is found only when it is asked for, as most lines can be marked without."""

    def __init__(self, solution: Solution, earlier: Sequence[Retraced] = ()) -> None:
        self._solution, self._lines = solution, [each for each in earlier if each.steady]
        self._leads: dict[Callable[[Rounding], bool], int] = {}
        self._shares: dict[Quantity, dict[Method, float]] = {}

    @cached_property
    def oddness(self) -> float:
        """How much to expect of working that is not one steady habit, from the lines as written."""
        steady = all(each.roundings for each in self._lines)
        return AFTER_STEADY ** min(len(self._lines), MOST_STEADY) if steady else AFTER_ODD

    def of_habit(self, habit: Habit) -> float:
        odds = CUTS_OFF * pow(TELLING_HABIT, self._lead(_cuts_off))
        return (odds if habit is cut_off else 1) / (1 + odds)

    def of_products(self, kept: bool) -> float:
        odds = KEEPS_PRODUCTS * pow(TELLING_PRODUCTS, self._lead(_keeps_products))
        return (odds if kept else 1) / (1 + odds)

    def of_precision(self, precision: Precision) -> float:
        behind = max(self._precisions.values(), default=0) - self._precisions[precision]
        return pow(TELLING_PRECISION, -min(behind, MOST_TELLING))

    def of_way(self, quantity: Quantity, way: Method) -> float:
        if quantity not in self._shares:
            alike = [each for each in self._lines if each.quantity is quantity]
            found = {
                way: share * (CHANGE_OF_WAY if any(way in x.ruled_out for x in alike) else 1)
                for way, share in shares(self._solution, quantity).items()
            }
            whole = sum(found.values())
            self._shares[quantity] = {way: share / whole for way, share in found.items()}
        return self._shares[quantity][way]

    def of_route(self, hand: Hand) -> float:
        return prod(self.of_way(*each) for each in hand.route)

    @cached_property
    def _precisions(self) -> Counter[Precision | None]:
        return Counter(x for line in self._lines for x in {r.precision for r in line.roundings})

    def _lead(self, trait: Callable[[Rounding], bool]) -> int:
        """How many more lines speak for it than against."""
        if trait not in self._leads:
            seen = Counter(x for line in self._lines for x in set(map(trait, line.roundings)))
            self._leads[trait] = max(-MOST_TELLING, min(seen[True] - seen[False], MOST_TELLING))
        return self._leads[trait]


def _cuts_off(rounding: Rounding) -> bool:
    return cut_off in rounding.habits


def _keeps_products(rounding: Rounding) -> bool:
    return rounding.keeps_products

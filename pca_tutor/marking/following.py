"""Whether a line follows from the student's earlier ones, with honest rounding.

A step is first worked with every intermediate free to be kept, rounded or cut off, which gives
the range that rounding could possibly reach. That range is a worst case, and would hide real
slips. So within it the step is worked again by each hand, and the accounts are weighed.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from pca_tutor.derivation.axes import Index
from pca_tutor.marking import hands, odds
from pca_tutor.marking.hands import HABITS, Hand, Recalled
from pca_tutor.marking.reworking import Fit, Reworking
from pca_tutor.marking.rounding import Precision, Rounding, keep
from pca_tutor.marking.style import Style
from pca_tutor.marking.ways import Method

Accounts: TypeAlias = Iterator[odds.Account]
Weighted: TypeAlias = Iterator[tuple[Hand, float]]

# How common it is to round every intermediate, only some, or none.
EVERY, SOME, NONE = 0.45, 0.1, 0.1
# Beside going on from the lines as written: from figures that can be retraced, and from any.
FROM_MEMORY, FROM_ANY_FIGURES = 0.13, 0.003
# To round in no pattern at all, in full and across lines left out.
ANYHOW, ANYHOW_ACROSS_GAPS = 0.001, 0.03
# To write a result to fewer places than the rest.
SHORTENED = 0.03
# A way and a hand that are together any rarer than this are not worth trying.
RAREST = 1e-5
# One slip spoils no more entries than these, as in a matrix with its mirror image.
MOST_SLIPPED = 2
# The most ways that are weighed for a line that is wrong in any case.
MOST_FOR_BLAME = 3


class Reach(NamedTuple):
    """All that rounding to one precision can make of one way."""

    way: Method
    precision: Precision
    fit: Fit


def likeliest(
    reworking: Reworking,
    ways: Sequence[Method],
    style: Style | None = None,
    right: frozenset[Index] = frozenset(),
) -> Fit | None:
    """The best account of the line. The entries in `right` need no explaining."""
    search = _Search(reworking, ways, style or Style(reworking.work.solution), right)
    return odds.likeliest(search.accounts())


class _Search:
    def __init__(
        self, reworking: Reworking, ways: Sequence[Method], style: Style, right: frozenset[Index]
    ) -> None:
        self.reworking, self.ways, self.style, self.right = reworking, ways, style, right
        self.line = reworking.line

    def accounts(self) -> Accounts:
        """The commonest first, since a plain one ends the search."""
        reaches = []
        for way in self.ways:
            yield from self._as_typed(way, ())
            for precision in self.reworking.precisions:
                if fit := self.reworking.fit(way, hands.anyhow(precision)):
                    reaches.append(Reach(way, precision, fit))
                    if fit.wrong <= self.right:
                        yield from self._weighed(reaches[-1], self._steady(precision, ()))
        fewest = min((self._impossible(each) for each in reaches), default=0)
        if fewest == len(self.line.typed):
            return
        if fewest:
            # Some entry is out of every way's reach, so all that is left is to find which to blame.
            nearest = [each for each in reaches if self._impossible(each) == fewest]
            for reach in nearest[:MOST_FOR_BLAME]:
                yield from self._weighed(reach, self._steady(reach.precision, ()))
            return
        near = [each for each in reaches if self._impossible(each) <= MOST_SLIPPED]
        for reach in filter(self._impossible, near):
            yield from self._weighed(reach, self._steady(reach.precision, ()))
        for reach in near:
            yield from self._weighed(reach, self._other_hands(reach))
        for way in self.ways[:1] if self.reworking.precisions else self.ways:
            for recalled in self.reworking.recollections(way):
                yield from self._as_typed(way, recalled)

    def _impossible(self, reach: Reach) -> int:
        return len(reach.fit.wrong - self.right)

    def _as_typed(self, way: Method, recalled: Recalled) -> Accounts:
        """With no rounding but in the last place of each number, whatever that is."""
        reworking = self.reworking
        usual = way is self.ways[0] and not recalled
        for fit, hand in reworking.routes(way, Hand(recalled=recalled), self.right):
            blamed = replace(fit, wrong=fit.wrong - self.right)
            if blamed.wrong or usual or reworking.gaps or not reworking.precisions:
                yield odds.Account(blamed, 0 if blamed.wrong else 1, plain=not blamed.wrong)
            elif not fit.wrong:
                chance = self._share(way, hand) * SHORTENED * self.style.oddness
                if recalled:
                    chance *= FROM_MEMORY / len(reworking.recollections(way))
                yield odds.Account(fit, chance, plain=False)

    def _weighed(self, reach: Reach, tried: Iterable[tuple[Hand, float]]) -> Accounts:
        way, precision, widest = reach
        unrounded = replace(self.reworking.fit(way) or self._by_the_key(widest), wrong=widest.wrong)
        scales = odds.Scales(self.reworking, precision, unrounded, self.right, self.style.oddness)
        for hand, weight in tried:
            weight *= self.style.of_precision(precision)
            if hand == hands.anyhow(precision):
                yield from scales.weigh(widest.expected, weight * self._share(way, hand))
            elif hand.recalled is None or weight * self._share(way, hand) >= RAREST:
                for fit, routed in self.reworking.routes(way, hand, self.right):
                    yield from scales.weigh(fit.expected, weight * self._share(way, routed))

    def _share(self, way: Method, hand: Hand) -> float:
        alone = len(self.ways) == 1
        share = 1 if alone else self.style.of_way(self.line.part.quantity, way)
        return share * self.style.of_route(hand)

    def _by_the_key(self, fit: Fit) -> Fit:
        """For a way that has a result only with rounding."""
        true = {at: fit.work.true(self.line.part.quantity, at) for at in self.line.typed}
        return replace(fit, expected=self.line.match(true).expected)

    def _steady(self, precision: Precision, recalled: Recalled) -> Weighted:
        yield Hand(recalled=recalled), NONE * self.style.oddness
        for each in hands.steady(precision):
            share = self.style.of_habit(*each.habits) * self.style.of_products(each.keeps_products)
            if not (each.keeps_products and self.reworking.gaps):
                yield Hand(each, recalled), EVERY * share

    def _unsteady(self, precision: Precision, recalled: Recalled) -> Weighted:
        for habit in HABITS:
            rounding = Rounding(precision, (keep, habit))
            yield Hand(rounding, recalled), SOME * self.style.of_habit(habit)

    def _other_hands(self, reach: Reach) -> Weighted:
        precision, oddness = reach.precision, self.style.oddness
        # What lines left out leave open is wider than the other hands' differences.
        if self.reworking.gaps:
            yield hands.anyhow(precision), ANYHOW_ACROSS_GAPS
            return
        yield hands.anyhow(precision), ANYHOW * oddness
        recollections = hands.recollections(self.reworking.work, reach.fit.sources)
        for n, recalled in enumerate(recollections):
            # Many who work from memory do so throughout.
            share = FROM_MEMORY * oddness * (1 / len(recollections) + 2 * (n == 0))
            for each in self._steady, self._unsteady:
                yield from ((hand, weight * share) for hand, weight in each(precision, recalled))
        yield from ((hand, weight * oddness) for hand, weight in self._unsteady(precision, ()))
        yield Hand(Rounding(precision, (keep,)), recalled=None), FROM_ANY_FIGURES * oddness

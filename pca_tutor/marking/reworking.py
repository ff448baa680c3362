"""One line worked again, in a given way and by a given hand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.quantity import Part, Quantity
from pca_tutor.frozen import frozen
from pca_tutor.marking import hands
from pca_tutor.marking.calculator import NO_RESULT, Budget, Calculator, Traced
from pca_tutor.marking.hands import Hand, Recalled
from pca_tutor.marking.matching import Line, Ranges
from pca_tutor.marking.rounding import Precision, Rounding, unrounded
from pca_tutor.marking.ways import Method, likely_methods
from pca_tutor.marking.work import Work

# The most routes through lines left out that are told apart, and when none of them fits.
MOST_ROUTES, FEW_ROUTES = 30, 2
# The most sets of remembered lines that are tried for what lay behind this one.
MOST_RECALLED = 2


@frozen
class Fit:
    """How well one way of working gives a line."""

    work: Work
    way: Method | None
    # What it gives with no rounding, in the line's own signs and scale.
    expected: Ranges
    wrong: frozenset[Index]
    flipped: frozenset[int] = frozenset()
    # The student's own lines that it was worked from.
    sources: frozenset[Part] = frozenset()
    anchored: bool = True
    # A line left out, whose ways give different results.
    open: Quantity | None = None


class Reworking:
    def __init__(
        self,
        line: Line,
        work: Work,
        precisions: Callable[[], Sequence[Precision]],
        budget: Budget,
        *,
        gaps: bool,
    ) -> None:
        self.line, self.work, self._precisions, self.budget = line, work, precisions, budget
        # Whether lines that lead to this one are left out.
        self.gaps = gaps
        self._calculators: dict[Hand, Calculator] = {}
        self._tried: dict[tuple[Method, Hand], Fit | None] = {}

    @cached_property
    def precisions(self) -> Sequence[Precision]:
        """What the line may have been worked to. One that follows exactly never asks."""
        return self._precisions()

    @cached_property
    def steady(self) -> list[Rounding]:
        return [rounding for each in self.precisions for rounding in hands.steady(each)]

    def with_work(self, work: Work) -> "Reworking":
        return Reworking(self.line, work, self._precisions, self.budget, gaps=self.gaps)

    def without_gaps(self) -> "Reworking":
        return Reworking(self.line, self.work, self._precisions, self.budget, gaps=False)

    def fit(self, way: Method, hand: Hand = hands.EXACTLY) -> Fit | None:
        if (way, hand) not in self._tried:
            self._tried[way, hand] = self._worked(way, hand)
        return self._tried[way, hand]

    def recollections(self, way: Method) -> list[Recalled]:
        written = self.fit(way)
        return hands.recollections(self.work, written.sources) if written else []

    def unrounded(self, way: Method) -> Iterator[Fit]:
        """From the lines as written, then from what may have stayed in the calculator."""
        for each in [(), *self.recollections(way)]:
            if fit := self.fit(way, Hand(recalled=each)):
                yield fit

    def remembered(self, way: Method, slips: frozenset[Index]) -> Iterator[Ranges]:
        """What a calculator may have shown when this line was written, but for its slips."""
        recollections = [(), *self.recollections(way)[:MOST_RECALLED]]
        for rounding, recalled in product([Rounding(), *self.steady], recollections):
            if traced := self._traced(way, Hand(rounding, recalled)):
                shown = {index: unrounded(x) for index, x in traced.value.items()}
                matches = (self.line.match(shown, each) for each in (None, *self.precisions))
                yield from (each.expected for each in matches if each.wrong <= slips | self.known)

    def gives(self, way: Method, hand: Hand, slips: frozenset[Index]) -> bool:
        """To the last digit, but for its slips."""
        excused = slips | self.known
        return any(fit.wrong <= excused for fit, _ in self.routes(way, hand, excused))

    @cached_property
    def known(self) -> frozenset[Index]:
        """The ones on a correlation matrix's diagonal are not worked out."""
        return frozenset(index for index, x in self.line.values.items() if x == 1)

    def routes(
        self, way: Method, hand: Hand, right: frozenset[Index], count: int = 1
    ) -> Iterator[tuple[Fit, Hand]]:
        """Between the ways to a line left out lies much that none of them gives, so try each."""
        fit = self.fit(way, hand)
        if fit is None:
            return
        ways = likely_methods(self.work.solution, fit.open) if fit.open else []
        hopeless = fit.wrong - right and len(ways) > FEW_ROUTES
        if not fit.open or hopeless or count * len(ways) > MOST_ROUTES:
            yield fit, hand
            return
        for each in ways:
            routed = replace(hand, route=(*hand.route, (fit.open, each)))
            yield from self.routes(way, routed, right, count * len(ways))

    def _traced(self, way: Method, hand: Hand) -> Traced[Ranges] | None:
        if hand not in self._calculators:
            self._calculators[hand] = Calculator(self.work, self.budget, hand)
        try:
            return self._calculators[hand].line(self.line.part.quantity, self.line.typed, way)
        except NO_RESULT:
            return None

    def _worked(self, way: Method, hand: Hand) -> Fit | None:
        traced = self._traced(way, hand)
        if traced is None:
            return None
        values, precision = traced.value, hand.rounding.precision
        if precision and hand == hands.anyhow(precision):
            # Across lines left out the range is generous already, unless the digits are many.
            fine = precision.unit(self.line.size) < self.line.size / 200
            values = _with_slack(values, precision) if fine or not self.gaps else values
        match = self.line.match(values, precision)
        return Fit(self.work, way, *match, traced.sources, traced.anchored, traced.open)


def _with_slack(reach: Ranges, precision: Precision) -> Ranges:
    """One more unit where roundings build up, for those who round at other points than ours."""
    return {
        index: x.widened(precision.unit(x.middle))
        if x.radius > 0.51 * precision.unit(x.middle)
        else x
        for index, x in reach.items()
    }

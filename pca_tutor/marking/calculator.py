"""Works a step as the student would have: from their own lines, and from the data beyond those."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from math import inf
from typing import Any, Generic, TypeAlias, TypeVar

from pca_tutor.derivation.axes import ROWS, Axis, Index
from pca_tutor.derivation.marking import ByHand
from pca_tutor.derivation.quantity import Entry, Part, Quantity
from pca_tutor.derivation.ranges import Range, hull
from pca_tutor.derivation.scheme import MOST_FEATURES_BY_HAND
from pca_tutor.derivation.solution import Solution
from pca_tutor.derivation.terms import Undetermined
from pca_tutor.derivation.values import Values
from pca_tutor.exact.rounding import terminating_places
from pca_tutor.frozen import frozen
from pca_tutor.marking.hands import Hand
from pca_tutor.marking.matching import Ranges
from pca_tutor.marking.rounding import UNROUNDED, keep
from pca_tutor.marking.ways import Method, likely_methods, method, upstream
from pca_tutor.marking.work import Own, Work

T = TypeVar("T")
# Each quantity that was looked up, with how it was `Traced`. Its many entries make few of these.
Read: TypeAlias = dict[tuple[Quantity, frozenset[Part], bool, Quantity | None], None]
# A way may need what is missing, divide by zero, or overflow a float.
NO_RESULT = (Undetermined, ArithmeticError)
MOST_SAMPLES_BY_HAND = 30


@dataclass
class Budget:
    """How many more numbers may be looked up, so that a large table is marked in good time."""

    left: float = inf


@frozen
class Traced(Generic[T]):
    value: T
    # The student's own lines that went into it.
    sources: frozenset[Part] = frozenset()
    # Whether its main input is the data, or a line that was worked from the data.
    anchored: bool = True
    # A line left out, whose ways give different results.
    open: Quantity | None = None


def is_hand_sized(solution: Solution) -> bool:
    return solution.n <= MOST_SAMPLES_BY_HAND and solution.p <= MOST_FEATURES_BY_HAND


class Calculator(Values[Range]):
    """`derivation.marking.Calculator` says what a `ByHand` can ask of it."""

    def __init__(self, work: Work, budget: Budget, hand: Hand) -> None:
        super().__init__(_with_own_count(work), hand.rounding)
        self.sheet, self.budget, self.hand = work, budget, hand
        self._rounding, self._recalled = hand.rounding, dict(hand.recalled or ())
        # None while it is being worked out, so that no way runs in a circle, or if it can't be.
        self._traced: dict[Hashable, Traced[Any] | None] = {}
        self._read: Read = {}

    def value(self, quantity: Quantity, index: Index = ()) -> Range:
        self.budget.left -= 1
        if self.budget.left < 0:
            raise Undetermined
        key = quantity, index
        traced = self._traced.get(key) or self._first_time(key, partial(self._entry, *key))
        self._read[quantity, traced.sources, traced.anchored, traced.open] = None
        value: Range = traced.value
        return value

    def row(self, quantity: Quantity, *leading: int) -> tuple[Range, ...]:
        """A large matrix is read again for each later line, so one on the sheet is taken whole."""
        if self.solution.p <= MOST_FEATURES_BY_HAND:
            return super().row(quantity, *leading)
        last = self.solution.positions(quantity, len(leading))
        owns = list(
            filter(None, (self.sheet.own.get(Entry(quantity, (*leading, i))) for i in last))
        )
        alike = len(owns) == len(last) and len({own.part for own in owns}) == 1
        if not alike or quantity.freedom == "scale":
            return super().row(quantity, *leading)
        # Any one entry shows which line was read.
        self.value(quantity, (*leading, last[0]))
        return tuple(self._figure(own, (*leading, i)) for own, i in zip(owns, last, strict=True))

    def once(self, function: Callable[..., T], *arguments: Hashable) -> T:
        key = function, arguments

        def with_inputs() -> Traced[Any]:
            return Traced(self._reading(partial(function, self, *arguments)))

        result: T
        result, read = (self._traced.get(key) or self._first_time(key, with_inputs)).value
        self._read.update(read)
        return result

    def rounded(self, x: Range) -> Range:
        return self._rounding.rounded(x)

    def unrounded(self, function: Callable[..., T], *arguments: Hashable) -> T:
        result, read = self._sibling._reading(partial(self._sibling.once, function, *arguments))
        self._read.update(read)
        return result

    @cached_property
    def _sibling(self) -> Calculator:
        return Calculator(self.sheet, self.budget, replace(self.hand, rounding=UNROUNDED))

    def has_line(self, symbol: str, *index: int) -> bool:
        return Entry(self.solution.catalogue[symbol], index) in self.sheet.own

    def typed(self, symbol: str, *leading: int) -> list[Range]:
        quantity = self.solution.catalogue[symbol]
        last = self.solution.positions(quantity, len(leading))
        entries = [Entry(quantity, (*leading, i)) for i in last]
        if not all(entry in self.sheet.typed for entry in entries):
            raise Undetermined
        return [self.sheet.typed[entry] for entry in entries]

    def true(self, symbol: str, *leading: int) -> list[Range]:
        quantity = self.solution.catalogue[symbol]
        last = self.solution.positions(quantity, len(leading))
        return [self.sheet.true(quantity, (*leading, i)) for i in last]

    def line(self, quantity: Quantity, indices: Iterable[Index], way: Method) -> Traced[Ranges]:
        traced: Traced[Ranges] = self._trace(
            lambda: {index: self._by(quantity, way, index) for index in indices}
        )
        count = self.solution.catalogue["k"]
        if self.solution is not self.sheet.solution and count in upstream(self.solution, quantity):
            return replace(traced, sources=traced.sources | {Part(count)})
        return traced

    def _by(self, quantity: Quantity, way: Method, index: Index) -> Range:
        if not isinstance(way, ByHand):
            return self.work(way, index)
        if way.one_entry:
            return self.rounded(way.work(self, *index))
        row = self.once(way.work, *index[:-1])
        if index and len(row) != self.solution.problem.size(quantity.axes[-1]):
            raise Undetermined
        return self.rounded(row[index[-1] if index else 0])

    def _entry(self, quantity: Quantity, index: Index) -> Traced[Range]:
        sheet, entry = self.sheet, Entry(quantity, index)
        if own := sheet.own.get(entry):
            value = self._figure(own, index)
            if quantity.freedom == "scale":
                value *= sheet.sign(quantity, index)
            return Traced(value, frozenset([own.part]), own.standing == "anchored")
        if quantity in sheet.mistakes:
            return self._mistaken(quantity, index)
        ways = likely_methods(self.solution, quantity)
        if entry in sheet.key.chosen:
            return Traced(sheet.true(quantity, index))
        if not ways or self.solution.is_given(quantity, index):
            return Traced(self._copied(quantity, index))
        by_hand = is_hand_sized(self.solution)
        if not (by_hand and self.hand.rounding.precision) and self._is_untouched(quantity):
            return Traced(self.rounded(sheet.true(quantity, index)))
        if not sheet.slipped.isdisjoint(upstream(self.solution, quantity)):
            first = min(sheet.way_number, len(ways) - 1)
            return self._left_out(quantity, index, [*ways[first:], *ways[:first]], every_way=False)
        # Nothing lies between two multiples of a vector.
        if not by_hand or (quantity.freedom == "scale" and quantity.by_parts):
            return self._left_out(quantity, index, ways, every_way=False)
        # The way that was taken to one part may not suit another, which then takes the usual one.
        taken = [way for each, way in self.hand.route if each is quantity]
        # A whole line of the sheet may have been worked without rounding, whatever the habit.
        outer = self._rounding
        is_a_line = quantity.on_sheet(self.solution.problem) and quantity not in sheet.quantities
        if is_a_line and keep not in outer.habits:
            self.arithmetic = self._rounding = replace(outer, habits=(keep, *outer.habits))
        try:
            return self._left_out(quantity, index, [*taken, *ways], every_way=not taken)
        finally:
            self.arithmetic = self._rounding = outer

    def _figure(self, own: Own, index: Index) -> Range:
        figure, rounding = own.figure, self.hand.rounding
        if number := self._recalled.get(own.part):
            figure = Range(self.sheet.memories[own.part].figures[number - 1][index])
        elif self.hand.recalled is None and own.span and rounding.precision:
            # A whole number shows no last place of its own.
            widest = figure.widened(rounding.precision.unit(figure.low))
            figure = own.span.within(widest) if figure.low.is_integer() else own.span
        # An exact or a longer number may be rounded before it is used.
        return rounding.rounded(figure) if keep in rounding.habits else figure

    def _copied(self, quantity: Quantity, index: Index) -> Range:
        """A number from the question. One such as 2/3 has to be rounded to be written down."""
        true = self.sheet.true(quantity, index)
        if not self.hand.rounding.precision:
            return true
        exact = self.solution.value(quantity, index)
        ends = isinstance(exact, Fraction) and terminating_places(exact) is not None
        return true if ends else self.rounded(true)

    def _left_out(
        self, quantity: Quantity, index: Index, ways: Sequence[Method], every_way: bool
    ) -> Traced[Range]:
        """Nothing says which way it was found, so it may be anything that the ways span."""
        found: list[Traced[Range]] = []
        for way in ways:
            try:
                found.append(self._trace(partial(self._by, quantity, way, index)))
            except NO_RESULT:
                continue
            if not every_way:
                break
        if not found:
            raise Undetermined
        value, first = hull(*(each.value for each in found)), found[0]
        agree = value.radius - first.value.radius <= 1e-9 * abs(value.middle)
        sources = frozenset().union(*(each.sources for each in found))
        return Traced(value, sources, first.anchored, first.open if agree else quantity)

    def _mistaken(self, quantity: Quantity, index: Index) -> Traced[Range]:
        way = method(self.solution, quantity, self.sheet.mistakes[quantity].way)
        assert way is not None
        before = self.once(Calculator._before_mistake, quantity)
        return before._trace(partial(before._by, quantity, way, index))

    def _before_mistake(self, quantity: Quantity) -> Calculator:
        others = {q: mistake for q, mistake in self.sheet.mistakes.items() if q is not quantity}
        work = replace(self.sheet, mistakes=others)
        return Calculator(work, self.budget, self.hand)

    def _is_untouched(self, quantity: Quantity) -> bool:
        formula = self.solution.path.chosen.get(quantity)
        borrowed = formula is not None and formula.rule.same_as is not None
        return not borrowed and self._touched.isdisjoint(upstream(self.solution, quantity))

    @cached_property
    def _touched(self) -> frozenset[Quantity]:
        return (self.sheet.rounded if is_hand_sized(self.solution) else self.sheet.departed).union(
            self.sheet.mistakes
        )

    def _first_time(self, key: Hashable, work: Callable[[], Traced[Any]]) -> Traced[Any]:
        if key in self._traced:
            raise Undetermined
        self._traced[key] = None
        traced = self._traced[key] = work()
        return traced

    def _reading(self, work: Callable[[], T]) -> tuple[T, Read]:
        """Its result, and what it read."""
        outer, self._read = self._read, {}
        try:
            return work(), self._read
        finally:
            self._read = outer

    def _trace(self, work: Callable[[], T]) -> Traced[T]:
        value, read = self._reading(work)
        sources = frozenset().union(*(lines for _, lines, _, _ in read))
        loose = {quantity for quantity, _, anchored, _ in read if not anchored}
        anchored = not loose or max(map(_bulk, loose)) < max(_bulk(each[0]) for each in read)
        undecided = next((left_open for *_, left_open in read if left_open), None)
        return Traced(value, sources, anchored, undecided)


@cache
def _bulk(quantity: Quantity) -> tuple[bool, int]:
    """A step's main input is its largest: rows of data, else a matrix, else a list."""
    axes = [axis for axis in quantity.axes if axis is not Axis.ITERATION]
    return any(axis in ROWS for axis in axes), len(axes)


def _with_own_count(work: Work) -> Solution:
    """Sums over the kept components run over as many as the student kept."""
    solution = work.solution
    own = work.own.get(Entry(solution.catalogue["k"], ()))
    if own and own.figure.low in set(range(1, solution.p + 1)) - {solution.kept}:
        solution = copy(solution)
        solution.kept = int(own.figure.low)
    return solution

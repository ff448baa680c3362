"""What a sheet has established so far, for its later lines to follow from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from pca_tutor.derivation.axes import Axis, Index
from pca_tutor.derivation.marking import Mistake
from pca_tutor.derivation.quantity import Entry, Part, Quantity
from pca_tutor.derivation.ranges import Range
from pca_tutor.derivation.solution import Solution
from pca_tutor.frozen import frozen
from pca_tutor.marking.key import Key
from pca_tutor.marking.ways import on_the_way

# What a line can carry:
#   anchored   it was worked from this problem's numbers, rightly or not
#   loose      nothing shows that it was, so what follows must draw on the data afresh
#   trivial    it leaves nothing to work out, so it carries nothing
Standing: TypeAlias = Literal["anchored", "loose", "trivial"]


@frozen(eq=False)
class Memory:
    """The unrounded figures that may have stayed in a calculator when a line was written."""

    recall: Callable[[], Sequence[Mapping[Index, float]]]

    @cached_property
    def figures(self) -> Sequence[Mapping[Index, float]]:
        """Likeliest first. Most sheets never need them."""
        return self.recall()


class Own(NamedTuple):
    """One of the student's numbers."""

    part: Part
    figure: Range
    standing: Standing
    is_wrong: bool
    # All that would be written as it is. None if it can't have been rounded.
    span: Range | None = None


@frozen
class Work:
    key: Key
    # Every number on the sheet, whether or not it is marked yet, give or take its last place.
    typed: Mapping[Entry, Range]
    own: Mapping[Entry, Own] = field(default_factory=dict)
    memories: Mapping[Part, Memory] = field(default_factory=dict)
    # The quantities with a line that differs from the key at all, and by more than its last place.
    rounded: frozenset[Quantity] = frozenset()
    departed: frozenset[Quantity] = frozenset()
    # Known mistakes that were made at lines left out.
    mistakes: Mapping[Quantity, Mistake] = field(default_factory=dict)
    # 1 or −1 for each component whose direction the sheet has shown.
    signs: Mapping[int, int] = field(default_factory=dict)
    # Those for which it was an accepted line that did so. Later lines must keep to these.
    fixed: frozenset[int] = frozenset()
    # After a slip the ways to a line no longer agree. This is the one to take at a line left out.
    way_number: int = 0

    @property
    def solution(self) -> Solution:
        return self.key.solution

    @cached_property
    def slipped(self) -> frozenset[Quantity]:
        wrong = (entry.quantity for entry, each in self.own.items() if each.is_wrong)
        return frozenset(self.mistakes).union(wrong)

    @cached_property
    def quantities(self) -> frozenset[Quantity]:
        """Those that have a line so far."""
        return frozenset(entry.quantity for entry in self.own)

    @cached_property
    def shows_work(self) -> bool:
        """Whether more is right so far than a mean, which could be guessed."""
        right = (each.standing == "anchored" and not each.is_wrong for each in self.own.values())
        return sum(right) > self.solution.p

    def left_out(self, quantity: Quantity) -> list[Quantity]:
        """The lines on the way to it that a full sheet would have."""
        return [
            each
            for each in on_the_way(self.solution, quantity)
            if each.on_sheet(self.solution.problem) and each not in self.quantities
        ]

    def sign(self, quantity: Quantity, index: Index) -> int:
        if quantity.freedom == "none":
            return 1
        return self.signs.get(component(quantity, index), 1)

    def true(self, quantity: Quantity, index: Index) -> Range:
        """In the sheet's own signs."""
        value = self.key.value(quantity, index)
        return value if self.sign(quantity, index) > 0 else -value

    def without_slips(self) -> Work:
        """For a student who miscopied a number, and went on with the right one."""
        own = {entry: each for entry, each in self.own.items() if not each.is_wrong}
        return replace(self, own=own, mistakes={})


def component(quantity: Quantity, index: Index) -> int:
    """Which component an entry belongs to, or −1 for none."""
    return index[quantity.axes.index(Axis.COMPONENT)] if Axis.COMPONENT in quantity.axes else -1

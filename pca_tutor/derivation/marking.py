"""What a quantity tells the marker: its other ways, its known mistakes, and what must hold."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar

from pca_tutor.frozen import frozen

if TYPE_CHECKING:
    from pca_tutor.derivation.quantity import Condition, Entry, Prose, Quantity, Rule
    from pca_tutor.derivation.ranges import Range
    from pca_tutor.derivation.solution import Solution
    from pca_tutor.pca.conventions import Conventions


T = TypeVar("T")


class Calculator(Protocol):
    """The student's own numbers, and beyond those whatever follows from them."""

    solution: Solution

    def at(self, symbol: str, *index: int) -> Range: ...

    def vector(self, symbol: str, *leading: int) -> tuple[Range, ...]: ...

    def row(self, quantity: Quantity, *leading: int) -> tuple[Range, ...]: ...

    def matrix(self, symbol: str) -> tuple[tuple[Range, ...], ...]: ...

    def rounded(self, x: Range) -> Range:
        """What may become of a number that is written down on the way."""

    def once(self, function: Callable[..., T], *arguments: Hashable) -> T:
        """function(self, *arguments), worked only once."""

    def unrounded(self, function: Callable[..., T], *arguments: Hashable) -> T:
        """The same, but kept in memory with no rounding."""

    def has_line(self, symbol: str, *index: int) -> bool:
        """Whether an earlier line gives this entry."""

    def typed(self, symbol: str, *leading: int) -> list[Range]:
        """As `vector`, but just as any line has it, give or take its last place."""

    def true(self, symbol: str, *leading: int) -> list[Range]:
        """As `vector`, but the true values, in the sheet's own signs."""


@frozen(eq=False)
class ByHand:
    """A way that no formula can state, such as solving a quadratic.

    `work(calculator, *leading)` gives the entries along the last axis, or a lone number in a list.
    """

    work: Callable[..., Any]
    when: Condition = lambda problem: True
    # Instead, `work(calculator, *index)` gives one entry.
    one_entry: bool = False


Way: TypeAlias = "Rule | ByHand"


@frozen(eq=False)
class Mistake:
    """It is named if working this way gives the student's numbers, even at a line left out."""

    # As JSON and marks.csv give it, such as "divisor". Several mistakes may share one.
    name: str
    # In a formula, the quantity's own symbol is its right value: "λ_i = √λ_i".
    # The marker's own, which fit any quantity, have none.
    way: Way | None
    # What happened, then what to do instead. It gives no right value away.
    says: Prose
    # If some courses do it this way: from this question's conventions, those that theirs may be.
    conventions: Callable[[Conventions], Iterable[Conventions]] | None = None
    # Any other advice that names an option.
    tip: str = ""
    # Whether it takes a factor from the student's own line, so that any one entry would fit it.
    fitted: bool = False


@frozen(eq=False)
class Check:
    """What holds of every right answer, so that a student could have seen the slip alone."""

    # Each side is written as the right side of one of the quantity's own formulas is.
    left: str
    relation: Literal["=", "≥", "≤"]
    right: str
    says: str
    when: Condition = lambda problem: True
    # Whether a wrong line that passes it must have been worked from this problem's numbers.
    anchors: bool = False


@frozen(eq=False)
class Marking:
    """A quantity with a formula needs none of this to be marked and followed through."""

    # The usual ways of finding it, besides its rules.
    ways: tuple[Way, ...] = ()
    # Those that few people take. A line must fit one of them more closely to be believed.
    rare_ways: tuple[Way, ...] = ()
    # If two fit, the earlier is named.
    mistakes: tuple[Mistake, ...] = ()
    checks: tuple[Check, ...] = ()
    # What some courses mean by its name, each with a sentence that says so. These are right too.
    other_meanings: tuple[tuple[Rule, str], ...] = ()
    # The symbol of a quantity whose line may be taken for this one, if a paper asks for this.
    answered_by: str = ""
    # Where the question leaves more open than a sign: the entries that the sheet's numbers choose.
    choose: Callable[[Solution, Mapping[Entry, Range]], Mapping[Entry, Range]] | None = None

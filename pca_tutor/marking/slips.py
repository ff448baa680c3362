"""Mistakes that any quantity of the right shape can suffer."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import copysign
from typing import TypeAlias

from pca_tutor.derivation.axes import Axis, Index
from pca_tutor.derivation.marking import Mistake
from pca_tutor.derivation.ranges import Range
from pca_tutor.marking.calculator import NO_RESULT, Budget, Calculator
from pca_tutor.marking.hands import Hand
from pca_tutor.marking.matching import Line, Ranges
from pca_tutor.marking.reworking import Fit
from pca_tutor.marking.rounding import is_short, is_whole
from pca_tutor.marking.work import component

# A mistake, the line as it may be matched, and what the mistake makes of the right values.
Tried: TypeAlias = tuple[Mistake, Line, Ranges]


# One entry's slip moves the best common factor a little, too.
LEAST_STRETCH = 0.03


def _mistake(name: str, says: str) -> Mistake:
    return Mistake(name, None, says)


UNSORTED = _mistake("unsorted", "The values are right, but out of order. List the largest first.")
OPPOSITE = _mistake(
    "sign",
    "These have the opposite sign to the one that you chose earlier. A component may point either "
    "way, but every line must then keep to that choice.",
)
SIGN = _mistake("sign", "The sizes are right, but a sign has slipped.")
SWAPPED = _mistake(
    "swapped", "The entries are in the wrong places. Keep to the order of the question."
)
STRETCHED = Mistake(
    "not-normalized",
    None,
    "These are all out by one factor, as happens with a vector whose length isn’t one. Use the "
    "unit vector $e = v/‖v‖$.",
    fitted=True,
)
WHOLE = _mistake(
    "rounding",
    "This is rounded, but typed as if it were exact, or had more places. Give the exact value, or "
    "keep more decimal places.",
)
TOO_FEW_PLACES = _mistake(
    "rounding", "This is rounded to fewer decimal places than the paper asks for."
)
SAYS_NOTHING = _mistake(
    "rounding", "This is rounded so far that only zeros are left. Keep two or three figures."
)


def other_component(i: int) -> Mistake:
    return _mistake(
        "unsorted",
        f"This belongs to PC{i + 1}. Number the components from the largest eigenvalue down: "
        "some programs list them smallest first, or in no order.",
    )


def too_coarse(line: Line, fit: Fit) -> Mistake | None:
    """Whether each wrong entry is the right one, with digits dropped."""
    for index in fit.wrong:
        typed, x = line.typed[index], line.values[index]
        if typed.exact and not is_whole(typed):
            return None
        unit = next((10.0**-n for n in range(12) if (typed.near * 10**n).denominator == 1), 0)
        # Cutting off is allowed only where a last place was typed.
        slack = unit if is_short(typed, line.places) and not typed.exact else unit / 2
        due = fit.expected[index]
        if due.radius > unit > 0 or not Range(x).widened(slack).meets(due) or (line.size and not x):
            return None
    if not line.size:
        return None if all(x.exact for x in line.typed.values()) else SAYS_NOTHING
    if len(fit.wrong) == 1 and line.size < 10 and all(map(is_whole, line.typed.values())):
        return None
    short = any(is_short(line.typed[index], line.places) for index in fit.wrong)
    return TOO_FEW_PLACES if short else WHOLE


def rearrangements(line: Line, fit: Fit, budget: Budget) -> Iterator[Tried]:
    quantity, right, typed = line.part.quantity, fit.expected, line.values
    free = replace(line, free=frozenset(component(quantity, index) for index in typed))
    if quantity.axes == (Axis.COMPONENT,):
        yield UNSORTED, line, _in_order_of(typed, right)
    if quantity.freedom == "sign":
        yield OPPOSITE, free, right
    if quantity.freedom != "none" and quantity.axes[quantity.numbered] is Axis.COMPONENT:
        for i, values in _other_components(line, fit, budget):
            yield other_component(i), free, values
    yield SIGN, line, {i: Range(copysign(x.middle, typed[i])) for i, x in right.items()}
    if len(quantity.axes) == 1 or line.part.number:
        for side in (1,) if quantity.freedom == "none" else (1, -1):
            yield SWAPPED, line, _in_order_of(typed, {i: x * side for i, x in right.items()})


def stretchings(line: Line, fit: Fit) -> Iterator[Tried]:
    """Many mistakes come to a common factor, so this is the last to be tried."""
    quantity, right, typed = line.part.quantity, fit.expected, line.values
    spread = sum(x.middle**2 for x in right.values())
    if quantity.freedom == "sign" and len(typed) > 1 and spread and line.size:
        factor = sum(typed[index] * x.middle for index, x in right.items()) / spread
        if abs(abs(factor) - 1) > LEAST_STRETCH:
            yield STRETCHED, line, {index: x * factor for index, x in right.items()}


def _in_order_of(typed: Mapping[Index, float], values: Ranges) -> Ranges:
    places = sorted(typed, key=lambda index: typed[index])
    return dict(zip(places, sorted(values.values(), key=lambda x: x.middle), strict=True))


def _other_components(line: Line, fit: Fit, budget: Budget) -> Iterator[tuple[int, Ranges]]:
    quantity, axis = line.part.quantity, line.part.quantity.numbered
    calculator = Calculator(fit.work, budget, Hand())
    for i in range(fit.work.solution.p):
        if i != line.part.number - 1:
            moved = {at: (*at[:axis], i, *at[axis + 1 :]) for at in line.typed}
            try:
                yield i, {at: calculator.value(quantity, there) for at, there in moved.items()}
            except NO_RESULT:
                continue

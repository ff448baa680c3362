"""The precision that a sheet shows, and arithmetic that rounds as its writer may have."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from math import copysign, floor, isfinite, log10
from typing import NamedTuple, TypeAlias

from pca_tutor.derivation.ranges import Product, Range, as_float, hull, total
from pca_tutor.exact.numbers import Number
from pca_tutor.frozen import frozen
from pca_tutor.reading.answers.typed import Typed

# Working that is any coarser says too little to be followed.
FEWEST_DIGITS = 2
# A float holds no more than this, so finer rounding changes nothing.
MOST_DIGITS = 14


class Precision(NamedTuple):
    digits: int
    # Significant figures, or else decimal places.
    significant: bool = False

    def unit(self, x: float) -> float:
        """The size of the last place that x is given to."""
        if self.significant and x and isfinite(x):
            return 10.0 ** (floor(log10(abs(x)) + 1e-12) + 1 - self.digits)
        return 10.0**-self.digits


# What becomes of a count of units, such as 266.67 hundredths. The nudges allow for float error.
Habit: TypeAlias = Callable[[float], float]


def keep(units: float) -> float:
    return units


def round_off(units: float) -> float:
    return (units + 0.5 + 1e-7) // 1


def cut_off(units: float) -> float:
    return (units + 1e-7) // 1


ANY_HABIT = keep, round_off, cut_off


class Rounded(Range):
    __slots__ = ("before",)
    before: Range


def unrounded(x: Range) -> Range:
    """What the calculator showed when x was written down."""
    return x.before if isinstance(x, Rounded) else x


@frozen
class Rounding:
    """Each result is the range of what these habits would make of it."""

    precision: Precision | None = None
    habits: tuple[Habit, ...] = ANY_HABIT
    keeps_products: bool = False

    def rounded(self, x: Range) -> Range:
        if self.precision is None or (self.keeps_products and isinstance(x, Product)):
            return x
        lows = self._outcomes(x.low, self.precision)
        highs = lows if x.high == x.low else self._outcomes(x.high, self.precision)
        result = Rounded(min(lows), max(highs))
        result.before = unrounded(x)
        return result

    def _outcomes(self, x: float, precision: Precision) -> list[float]:
        unit = precision.unit(x)
        units, step = abs(x) / unit, copysign(unit, x)
        return [habit(units) * step for habit in self.habits]

    def number(self, value: Number) -> Range:
        return Range(as_float(value))

    def total(self, *terms: Range) -> Range:
        if self.habits == ANY_HABIT and self.precision and self.precision.significant and terms:
            # Some write down each running total.
            running = reduce(lambda a, b: self.rounded(a + b), terms)
            return hull(running, self.rounded(total(terms)))
        return self.rounded(total(terms))

    def product(self, *factors: Range) -> Range:
        return reduce(lambda a, b: self.rounded(a * b), factors)

    def quotient(self, top: Range, bottom: Range) -> Range:
        return self.rounded(top / bottom)

    def negative(self, operand: Range) -> Range:
        return -operand

    def square(self, operand: Range) -> Range:
        return self.rounded(operand.squared())

    def root(self, operand: Range) -> Range:
        return self.rounded(operand.root())


UNROUNDED = Rounding()


class Shown:
    """The precision that a sheet shows. Only numbers that are not exactly true can show any."""

    def __init__(self, lines: Sequence[Collection[Typed]], places: int) -> None:
        """`places` is the fewest that the paper accepts."""
        self.places = places
        counts = [_places(line) for line in lines]
        self._usual = [count for count, _ in Counter(filter(None, counts)).most_common(1)]
        everywhere = _figures(x for line in lines for x in line)
        # The most that any number has, but for a stray one or two, as a slip may be.
        figures = self._figures = max(
            [FEWEST_DIGITS, *everywhere[min(len(everywhere) // 8, 2) :][:1]]
        )

        # 12.3 beside 4.56 speaks for figures, and 12.34 beside 4.56 for places.
        decimals = [(x, n) for line, n in zip(lines, counts, strict=True) for x in line if x.unit]
        lead = sum((x.figures == figures) - (_places([x]) == n) for x, n in decimals)
        floating = any(_is_floating(line, figures) for line in lines)
        none_longer = sum(x.figures > figures for x, _ in decimals) <= len(decimals) // 8
        throughout = none_longer and _is_floating((x for x, _ in decimals), figures)
        self._only_figures = lead >= (0 if floating else 2)
        self._only_places = figures > FEWEST_DIGITS and not floating and lead <= -len(decimals) / 3
        # Whole numbers are the usual answers, so a sheet must plainly round if it rounds to them.
        self._rounds_to_whole = self._only_figures or throughout

        # A line or two of plain decimals is no reason to suppose such coarse working as figures.
        tens = any(is_whole(x) and abs(x.near) >= 10 for line in lines for x in line)
        several = sum(map(bool, lines)) >= 3 and bool(decimals)
        if figures == FEWEST_DIGITS:
            likely = several and (throughout or (tens and none_longer))
        else:
            likely = sum(map(bool, counts)) >= 2
        self._maybe_figures = likely or floating or lead > 0

    def precisions(self, line: Collection[Typed], *, gaps: bool) -> list[Precision]:
        """What a line may have been worked to. `gaps` says that lines before it are left out."""
        if all(x.exact and not is_whole(x) for x in line):
            return []
        # One short decimal may have lost a final zero, but a line of them was rounded too far.
        if len(line) > 1 and all(is_short(x, self.places) for x in line):
            return []
        own = list(filter(None, [_places(line)]))
        # A short line may have lost its final zeros.
        counts = own + [n for n in self._usual if gaps or n > max(own, default=0)]
        found = [Precision(max(count, self.places, FEWEST_DIGITS)) for count in counts]
        counts = _figures(line)
        # Some keep two places in large numbers and three figures in small ones.
        longer = bool(counts) and counts[-1] > self._figures
        figures = [self._figures] if self._maybe_figures and (gaps or not self._only_places) else []
        figures += counts[:1] if _is_floating(line, max(counts, default=0)) else []
        figures += counts[-1:] if figures and longer else []
        figures = [n for n in figures if n > max(self.places, FEWEST_DIGITS - 1)]
        if not self._rounds_to_whole and all(map(is_whole, line)):
            figures = []
        if figures and not any(is_short(x, self.places) for x in line):
            found = [] if self._only_figures and not longer else found
            found += [Precision(n, significant=True) for n in figures]
        return [each for each in dict.fromkeys(found) if each.digits <= MOST_DIGITS]


def is_whole(typed: Typed) -> bool:
    return typed.exact and typed.near.denominator == 1


def is_short(typed: Typed, places: int) -> bool:
    """Whether it has fewer decimal places than these. Fractions and surds have none to count."""
    return places > 0 and (is_whole(typed) or (typed.unit * 10**places > 1 and not typed.worked))


def _is_floating(line: Iterable[Typed], figures: int) -> bool:
    """Whether numbers with this many figures end at different places, as 12.3 and 4.56 do."""
    return len({x.unit for x in line if x.unit and x.figures == figures}) > 1


def _figures(numbers: Iterable[Typed]) -> list[int]:
    """Most first. 1300 has two."""
    counts = (len(str(abs(x.near)).rstrip("0")) if is_whole(x) else x.figures for x in numbers)
    return sorted(filter(None, counts), reverse=True)


def _places(line: Iterable[Typed]) -> int:
    units = [x.unit for x in line if x.unit]
    return round(log10(min(units).denominator) - log10(min(units).numerator)) if units else 0

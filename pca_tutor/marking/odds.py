"""Rounding or a slip: which is the likelier account of a line.

Rounding at its worst can reach a long way, and a slip may land in that reach. But rounding
gathers near what one steady habit gives, while slips are spread thin over every size.
The chances here were set on simulated students: see docs/checking.md.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from math import exp, floor, isfinite, log10, pow, prod, sqrt
from typing import NamedTuple

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.ranges import Range
from pca_tutor.frozen import frozen
from pca_tutor.marking.matching import Ranges
from pca_tutor.marking.reworking import Fit, Reworking
from pca_tutor.marking.rounding import Precision, is_whole


class Weights(NamedTuple):
    # Of a slip in a line. It is below their true rate, as an honest mark lost matters most.
    slip: float
    # Small slips get the benefit of the doubt, by this power of their size.
    doubt: float
    # A wide range is a worst case. Its weight falls off over this share of the line's size.
    drift: float
    # In a range, this share of the line's size counts as no more than a unit.
    unit: float


# With lines left out, much honest working can't be retraced.
IN_FULL, ACROSS_GAPS = Weights(0.011, 6, 0.04, 0), Weights(0.002, 2, 0.5, 0.003)
# Slips of ten units or more go either way, and larger ones are rarer. One wrong digit, which is a
# round number of units, is a slip of its own kind.
SMALL_SLIP, SPREAD_OF_SLIPS, FALL_WITH_SIZE, ONE_DIGIT = 10, 100, 1.3, 0.07
# How often working that differs a little from ours ends a unit away, and how fast that falls off.
ONE_UNIT_OUT, EACH_UNIT_MORE = 0.01, 0.44
# Nothing more is tried after a way and a hand as likely as this that give every digit, or across
# lines left out, after rounding that is this much likelier than a slip in each entry.
PLAIN, PLAIN_ACROSS_GAPS = 5e-4, 10
# A range that reaches more units than these either way is wide, or leaves a number unsettled.
WIDE, SETTLED = 2, 4
# Such a range can be vast. It is not trusted at all beyond this share of the line's size.
MOST_DRIFT = 0.5
# That would let in guesses, so until a sheet shows work a line of very few numbers gets this share.
DRIFT_OF_A_GUESS, GUESSABLE = 0.04, 2


class Account(NamedTuple):
    """One way that a line may have come about. The fit's wrong entries are put down to slips."""

    fit: Fit
    chance: float
    # It has no slip, and is so likely that no other need be tried, unless a likelier slip is known.
    plain: bool


class Chances(NamedTuple):
    """That an entry would be written as it is."""

    honestly: float
    by_a_slip: float


def likeliest(accounts: Iterable[Account]) -> Fit | None:
    """The accounts that blame the same entries count together."""
    alike: dict[frozenset[Index], list[Account]] = defaultdict(list)
    best = 0.0
    for account in accounts:
        best = max(best, account.chance if account.fit.wrong else 0)
        if account.plain and account.chance >= best:
            return account.fit
        alike[account.fit.wrong].append(account)
    if not alike:
        return None
    wrong = max(alike, key=lambda key: (sum(each.chance for each in alike[key]), -len(key)))
    return max(alike[wrong], key=lambda each: each.chance).fit


@frozen
class Scales:
    """Weighs what different hands make of one way to a line, at one precision."""

    reworking: Reworking
    precision: Precision
    # What the way gives with no rounding. Its wrong entries are those that no rounding can give.
    unrounded: Fit
    # The entries that are true, and so are never blamed.
    right: frozenset[Index]
    # From `Style`: a student who has been retraced to the last digit is seldom a unit out.
    oddness: float

    def weigh(self, reached: Ranges, prior: float) -> Iterator[Account]:
        """With no slip, and with the likeliest. `prior` is the chance of this way and hand."""
        line = self.reworking.line
        chances = {index: self._chances(index, reached[index]) for index in line.typed}

        def account(slips: Collection[Index], plain: bool) -> Account:
            # A matrix's mirror image is no second slip.
            distinct = {
                (line.values[index], x.by_a_slip if index in slips else x.honestly)
                for index, x in chances.items()
            }
            fit = replace(self.unrounded, wrong=frozenset(slips) - self.right)
            return Account(fit, prior * prod(chance for _, chance in distinct), plain)

        slips = [index for index, x in chances.items() if x.honestly < x.by_a_slip]
        if all(x.honestly for x in chances.values()):
            yield account((), all(self._is_plain(x, prior) for x in chances.values()))
        if slips:
            yield account(slips, plain=False)

    @cached_property
    def _size(self) -> float:
        return max(abs(x.middle) for x in self.unrounded.expected.values())

    @property
    def _weights(self) -> Weights:
        return ACROSS_GAPS if self.reworking.gaps else IN_FULL

    def _is_plain(self, chances: Chances, prior: float) -> bool:
        if self.reworking.gaps:
            return prior * chances.honestly > PLAIN_ACROSS_GAPS * chances.by_a_slip
        return chances.honestly > 0.5 and prior > PLAIN

    def _chances(self, index: Index, reach: Range) -> Chances:
        x = self.reworking.line.values[index]
        unit = self.precision.unit(x)
        settled = reach.radius <= SETTLED * unit
        if not settled:
            reach = reach.within(self.unrounded.expected[index].widened(self._most_drift(unit)))
        away, radius = abs(x - reach.middle) / unit, reach.radius / unit
        by_a_slip = _of_a_slip(self._weights, away, radius) / len(self.reworking.line.typed)
        if index in self.right and index in self.reworking.known:
            return Chances(1, by_a_slip)
        miss = self._units_out(index, reach)
        if index in self.unrounded.wrong or self._is_too_round(index, miss, settled):
            return Chances(0, by_a_slip)
        honestly = 1 / (1 + 2 * radius)
        if miss:
            honestly *= ONE_UNIT_OUT * sqrt(self.oddness) * pow(EACH_UNIT_MORE, miss)
        if radius > WIDE and self._size:
            honestly *= exp(-abs(x - reach.middle) / (self._weights.drift * self._size))
        return Chances(honestly, by_a_slip)

    def _most_drift(self, unit: float) -> float:
        reworking, most = self.reworking, MOST_DRIFT * self._size
        few = len(reworking.line.typed) <= GUESSABLE
        if reworking.gaps and few and not reworking.work.shows_work:
            return min(most, max(DRIFT_OF_A_GUESS * self._size, SMALL_SLIP * unit))
        return most

    def _is_too_round(self, index: Index, miss: float, settled: bool) -> bool:
        """A whole number that is one out is a slip, and rounded working seldom lands on one."""
        line = self.reworking.line
        x, whole = line.values[index], is_whole(line.typed[index])
        if whole and miss and self.precision.unit(x) >= 1:
            return True
        looks_whole = whole or (x.is_integer() and self.reworking.gaps)
        return looks_whole and not (settled or self.precision.significant)

    def _units_out(self, index: Index, reach: Range) -> float:
        line, precision = self.reworking.line, self.precision
        span, typed = line.spans(precision)[index], precision.unit(line.values[index])
        # A slip from 0.79 to 1.2 is not measured in the larger number's tenths.
        unit = min(typed, max(typed / 10, precision.unit(reach.middle)))
        if reach.radius > typed / 2:
            unit = max(unit, self._weights.unit * self._size)
        return max(0, reach.low - span.high, span.low - reach.high) / unit


def _of_a_slip(weights: Weights, units: float, radius: float) -> float:
    """That it is by this many units, give or take the radius of what the way gives."""
    size = max(units, radius, 1) / SMALL_SLIP
    chance = pow(size, weights.doubt if size < 1 else -FALL_WITH_SIZE) / SPREAD_OF_SLIPS
    if radius < 0.5 and isfinite(units) and (whole := round(units)) >= SMALL_SLIP:
        digit, rest = divmod(whole, 10 ** floor(log10(whole)))
        chance += 0 if rest else ONE_DIGIT / digit
    return weights.slip * chance

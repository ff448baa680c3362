"""Rounding or a slip: which is the likelier account of a line.

Rounding at its worst can reach a long way, and a slip may land in that reach. But rounding
gathers near what one steady habit gives, while slips are spread thin over every size.
The chances here were set on simulated students: see docs/checking.md.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from math import pow, prod, sqrt
from typing import NamedTuple

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.ranges import Range
from pca_tutor.frozen import frozen
from pca_tutor.marking.matching import Ranges
from pca_tutor.marking.reworking import Fit, Reworking
from pca_tutor.marking.rounding import Precision, is_whole

# How often a line holds a slip. With lines left out, much honest working can't be retraced.
SLIP, SLIP_ACROSS_GAPS = 0.05, 0.01
# Slips of ten, a hundred and a thousand units are about equally common, and go either way.
# Smaller ones get the benefit of the doubt.
SMALL_SLIP, SPREAD_OF_SLIPS = 10, 10
# How often working that differs a little from ours ends a unit away, and how fast that falls off.
ONE_UNIT_OUT, EACH_UNIT_MORE = 0.07, 0.33
# Across lines left out, this share of the line's size counts as no more than a unit.
UNIT_ACROSS_GAPS = 0.003
# There, rounding that is this much likelier than a slip in each entry is not looked into further.
PLAIN_ACROSS_GAPS = 5
# A range that reaches more units than this either way leaves a number unsettled.
SETTLED = 4
# Such a range can be vast. It is trusted no further than this share of the line's size.
MOST_DRIFT = 0.5
# Across lines left out that would let in guesses, so a line of very few numbers gets this share.
DRIFT_ACROSS_GAPS, GUESSABLE = 0.04, 2


class Account(NamedTuple):
    """One way that a line may have come about. The fit's wrong entries are put down to slips."""

    fit: Fit
    chance: float
    # It has no slip, and is so likely that no other account need be tried.
    plain: bool


class Chances(NamedTuple):
    """That an entry would be written as it is."""

    honestly: float
    by_a_slip: float


def likeliest(accounts: Iterable[Account]) -> Fit | None:
    """The accounts that blame the same entries count together."""
    alike: dict[frozenset[Index], list[Account]] = defaultdict(list)
    for account in accounts:
        if account.plain:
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

    def weigh(self, reached: Ranges, prior: float) -> Account:
        """`prior` is the chance that a student would take this way with this hand."""
        line = self.reworking.line
        size = max(abs(x.middle) for x in self.unrounded.expected.values())
        chances = {index: self._chances(index, reached[index], size) for index in line.typed}
        slips = frozenset(index for index, x in chances.items() if x.honestly < x.by_a_slip)
        # A matrix's mirror image is no second slip.
        distinct = {(line.values[index], max(x)) for index, x in chances.items()}
        return Account(
            replace(self.unrounded, wrong=slips - self.right),
            prior * prod(chance for _, chance in distinct),
            all(self._is_plain(x, prior) for x in chances.values()),
        )

    def _is_plain(self, chances: Chances, prior: float) -> bool:
        if self.reworking.gaps:
            return prior * chances.honestly > PLAIN_ACROSS_GAPS * chances.by_a_slip
        return chances.honestly > 0.5 and prior > SLIP / (SPREAD_OF_SLIPS * SMALL_SLIP)

    def _chances(self, index: Index, reach: Range, size: float) -> Chances:
        line = self.reworking.line
        x = line.values[index]
        unit = self.precision.unit(x)
        settled = reach.radius <= SETTLED * unit
        if not settled:
            drift = MOST_DRIFT * size
            if self.reworking.gaps and len(line.typed) <= GUESSABLE:
                drift = min(drift, max(DRIFT_ACROSS_GAPS * size, SMALL_SLIP * unit))
            reach = reach.within(self.unrounded.expected[index].widened(drift))
        miss = self._units_out(index, reach, size)
        # A whole number that is one out is a slip, and rounded working seldom lands on one.
        whole = is_whole(line.typed[index])
        by_chance = not (settled or self.precision.significant) and (
            whole or (x.is_integer() and self.reworking.gaps)
        )
        if index in self.right and index in self.reworking.known:
            honestly = 1.0
        elif index in self.unrounded.wrong or by_chance or (whole and miss and unit >= 1):
            honestly = 0
        else:
            honestly = self._of_missing(miss) / (1 + 2 * reach.radius / unit)
        return Chances(honestly, self._of_slipping(max(abs(x - reach.middle), reach.radius) / unit))

    def _units_out(self, index: Index, reach: Range, size: float) -> float:
        line, precision = self.reworking.line, self.precision
        span, typed = line.spans(precision)[index], precision.unit(line.values[index])
        # A slip from 0.79 to 1.2 is not measured in the larger number's tenths.
        unit = min(typed, max(typed / 10, precision.unit(reach.middle)))
        if self.reworking.gaps and reach.radius > typed / 2:
            unit = max(unit, UNIT_ACROSS_GAPS * size)
        return max(0, reach.low - span.high, span.low - reach.high) / unit

    def _of_missing(self, units: float) -> float:
        if not units:
            return 1
        one_out = ONE_UNIT_OUT * sqrt(min(self.oddness, 1))
        return one_out * pow(EACH_UNIT_MORE, max(0, units - 0.5))

    def _of_slipping(self, units: float) -> float:
        in_the_line = SLIP_ACROSS_GAPS if self.reworking.gaps else SLIP
        doubt = min(1, max(units, 1) / SMALL_SLIP) ** 2
        of_this_size = doubt / (SPREAD_OF_SLIPS * max(units, SMALL_SLIP))
        return in_the_line / len(self.reworking.line.typed) * of_this_size

"""The precision that a sheet shows: so many decimal places, or so many significant figures."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from math import inf

from pca_tutor.marking.rounding import FEWEST_DIGITS, Precision, is_short, is_whole
from pca_tutor.reading.answers.typed import Typed

# A float holds no more than this, so finer rounding changes nothing.
MOST_DIGITS = 14
# What counts against a precision: each place that a number lacks, each figure, which a subtraction
# may have cancelled, and a number that is too long or a line that changes to other places.
LACKS_A_PLACE, LACKS_A_FIGURE, OUT_OF_STEP = 1, 0.4, 3
# How far figures must lead places: to be tried, to explain whole numbers, and to be tried alone.
MAY_BE_FIGURES, PLAINLY_FIGURES, ONLY_FIGURES = -1.5, 2, 8


class Shown:
    """Only numbers that are not exactly true can show any."""

    def __init__(self, lines: Sequence[Collection[Typed]], places: int) -> None:
        """`places` is the fewest that the paper accepts."""
        self.places = places
        counts = [_places(line) for line in lines]
        self._usual = [count for count, _ in Counter(filter(None, counts)).most_common(1)]
        numbers = [x for line in lines for x in _telling(line)]
        self._figures = min(
            {FEWEST_DIGITS, *(n for n in _figures(numbers) if n > FEWEST_DIGITS)},
            key=lambda n: _misfit(numbers, Precision(n, significant=True)),
        )
        # Places may change from line to line, though that too counts against them.
        by_places = sum(
            _misfit(_telling(line), Precision(n or FEWEST_DIGITS))
            + OUT_OF_STEP * (n not in (0, *self._usual))
            for line, n in zip(lines, counts, strict=True)
        )
        self._lead = by_places - _misfit(numbers, Precision(self._figures, significant=True))
        # Whole numbers alone, or a line or two, are no reason to suppose such coarse working.
        coarse = self._figures == FEWEST_DIGITS and sum(map(bool, lines)) < 3
        floating = any(_is_floating(line, self._figures) for line in lines)
        if not any(counts) or (coarse and not floating):
            self._lead = -inf

    def precisions(self, line: Collection[Typed], *, gaps: bool) -> list[Precision]:
        """What a line may have been worked to. `gaps` says that lines before it are left out."""
        if all(x.exact and not is_whole(x) for x in line):
            return []
        # One short decimal may have lost a final zero, but a line of them was rounded too far.
        if len(line) > 1 and all(is_short(x, self.places) for x in line):
            return []
        figures = self._in_figures(line)
        only_figures = self._lead >= ONLY_FIGURES and figures == [self._figures]
        places = [] if only_figures else self._in_places(line, gaps)
        found = [*map(Precision, places), *(Precision(n, significant=True) for n in figures)]
        return [each for each in dict.fromkeys(found) if each.digits <= MOST_DIGITS]

    def _in_places(self, line: Collection[Typed], gaps: bool) -> list[int]:
        own = list(filter(None, [_places(line)]))
        # A short line may have lost its final zeros.
        counts = own + [n for n in self._usual if gaps or n > max(own, default=0)]
        return [max(count, self.places, FEWEST_DIGITS) for count in counts]

    def _in_figures(self, line: Collection[Typed]) -> list[int]:
        if any(is_short(x, self.places) for x in line):
            return []
        needed = PLAINLY_FIGURES if all(map(is_whole, line)) else MAY_BE_FIGURES
        found = {self._figures} if self._lead >= needed else set()
        counts = _figures(line)
        if counts and _is_floating(line, max(counts)):
            found.add(max(counts))
        # Some keep two places in large numbers and three figures in small ones.
        if found and counts and min(counts) > self._figures:
            found.add(min(counts))
        return sorted(n for n in found if n > max(self.places, FEWEST_DIGITS - 1))


def _telling(line: Iterable[Typed]) -> set[Typed]:
    """A zero or a one is written alike at any precision, and a fraction has none."""
    return {x for x in line if (x.figures or is_whole(x)) and abs(x.near) not in (0, 1)}


def _misfit(numbers: Iterable[Typed], precision: Precision) -> float:
    """12.3 beside 4.56 speaks for figures, and 12.34 beside 4.56 for places."""
    return sum(_digits_out(x, precision) for x in numbers)


def _digits_out(x: Typed, precision: Precision) -> float:
    if precision.significant:
        lacking, each = precision.digits - _figures([x])[0], LACKS_A_FIGURE
    else:
        lacking, each = precision.digits - x.places, LACKS_A_PLACE
    # A whole number may well be exact.
    return OUT_OF_STEP if lacking < 0 else each * min(lacking, 1 if x.exact else 2)


def _is_floating(line: Iterable[Typed], figures: int) -> bool:
    """Whether numbers with this many figures end at different places, as 12.3 and 4.56 do."""
    return len({x.unit for x in line if x.unit and x.figures == figures}) > 1


def _figures(numbers: Iterable[Typed]) -> list[int]:
    """1300 has two. Zeros and fractions are left out."""
    counts = (len(str(abs(x.near)).rstrip("0")) if is_whole(x) else x.figures for x in numbers)
    return list(filter(None, counts))


def _places(line: Iterable[Typed]) -> int:
    return max((x.places for x in line if x.unit), default=0)

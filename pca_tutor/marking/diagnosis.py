"""Names the cause of a wrong line, but only one that fits far better than chance."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import prod
from typing import NamedTuple

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.marking import ByHand, Mistake
from pca_tutor.derivation.quantity import Part, Quantity
from pca_tutor.derivation.ranges import Range
from pca_tutor.marking import slips
from pca_tutor.marking.calculator import NO_RESULT, Budget, Calculator
from pca_tutor.marking.following import likeliest
from pca_tutor.marking.hands import Hand
from pca_tutor.marking.matching import Line, Ranges
from pca_tutor.marking.reworking import Fit, Reworking
from pca_tutor.marking.verdicts import Cause
from pca_tutor.marking.ways import Method, method, methods, upstream
from pca_tutor.marking.work import Work
from pca_tutor.sheets.answers import Answer

# The most that the chance of so good a match may be: at this line, and at one that was left out.
CHANCE_HERE, CHANCE_EARLIER = 0.03, 0.002
# What an exact number that matches exactly counts for.
CHANCE_OF_EXACT = 0.004
# A mistake that misses by more than this share of the line's size is not worth rounding.
WORTH_A_TRY = 0.1
# How many units of the last place a rearranged entry may have drifted.
DRIFT = 3


class Diagnosis(NamedTuple):
    cause: Cause
    # What the mistake gives.
    values: Ranges


def diagnose(reworking: Reworking, fit: Fit, allows: Callable[[Work], bool]) -> Diagnosis | None:
    """`allows` says whether the earlier lines could have been worked with a mistake in place."""
    line, quantity = reworking.line, reworking.line.part.quantity
    if quantity.is_count:
        return None
    coarse = slips.too_coarse(line, fit)
    rounding = Diagnosis(Cause(coarse, quantity), fit.expected) if coarse else None
    if not line.size:
        return rounding
    found = (
        _here(reworking, fit),
        _rearranged(line, fit, slips.rearrangements(line, fit, reworking.budget)),
        _earlier(reworking, fit, allows),
        _rearranged(line, fit, slips.stretchings(line, fit)),
    )
    return next((diagnosis for each in found for diagnosis in each), rounding)


def other_shape(answer: Answer, work: Work) -> Cause | None:
    """A known mistake that gives these very rows, though they have the wrong shape."""
    quantity, calculator = answer.part.quantity, Calculator(work, Budget(10_000), Hand())
    rows = answer.misshapen if len(quantity.axes) == 2 else (sum(answer.misshapen, ()),)
    line = Line(
        Part(quantity), {(i, j): x for i, row in enumerate(rows) for j, x in enumerate(row)}
    )
    for mistake in quantity.marking.mistakes if line.size and quantity.freedom == "none" else ():
        way = method(work.solution, quantity, mistake.way)
        if not isinstance(way, ByHand) or way.one_entry or len(rows) > max(work.solution.n, 1):
            continue
        leading = [(i,)[: len(quantity.axes) - 1] for i in range(len(rows))]
        try:
            given = [way.work(calculator, *each) for each in leading]
        except NO_RESULT:
            continue
        values: Ranges = {(i, j): x for i, row in enumerate(given) for j, x in enumerate(row)}
        if values.keys() == line.typed.keys() and not line.match(values).wrong:
            return Cause(mistake, quantity)
    return None


def _here(reworking: Reworking, fit: Fit) -> Iterator[Diagnosis]:
    quantity = reworking.line.part.quantity
    for mistake in quantity.marking.mistakes:
        way = method(fit.work.solution, quantity, mistake.way)
        if not (way and _could_tell(mistake, reworking.line, fit)):
            continue
        if values := _reproduced(reworking, way, fit, CHANCE_HERE):
            yield Diagnosis(Cause(mistake, quantity), values)


def _earlier(reworking: Reworking, fit: Fit, allows: Callable[[Work], bool]) -> Iterator[Diagnosis]:
    line, work = reworking.line, reworking.work
    for way in methods(work.solution, line.part.quantity)[:1]:
        for quantity in _unwritten(work, line.part.quantity):
            for mistake in quantity.marking.mistakes:
                if not method(work.solution, quantity, mistake.way):
                    continue
                mistaken = replace(work, mistakes={**work.mistakes, quantity: mistake})
                values = _reproduced(reworking.with_work(mistaken), way, fit, CHANCE_EARLIER)
                if values and allows(mistaken):
                    yield Diagnosis(Cause(mistake, quantity), values)


def _unwritten(work: Work, quantity: Quantity) -> list[Quantity]:
    settled = work.quantities.union(work.mistakes, work.solution.problem.givens)
    return [each for each in upstream(work.solution, quantity) if each not in settled]


def _reproduced(reworking: Reworking, way: Method, right: Fit, chance: float) -> Ranges | None:
    line, rough = (
        reworking.line,
        min(reworking.unrounded(way), key=lambda fit: len(fit.wrong), default=None),
    )
    if rough is None:
        return None
    if rough.wrong:
        reach = WORTH_A_TRY * line.size
        spans = line.spans().items()
        if not all(rough.expected[index].widened(reach).meets(span) for index, span in spans):
            return None
        rounded = likeliest(reworking, [way])
        if rounded is None or rounded.wrong:
            return None
    return rough.expected if _chance(line, rough.expected, right) <= chance else None


def _rearranged(line: Line, fit: Fit, tried: Iterator[slips.Tried]) -> Iterator[Diagnosis]:
    for mistake, freed, values in tried:
        drifted = {index: x.widened(DRIFT * _fine(line, index)) for index, x in values.items()}
        if _could_tell(mistake, line, fit) and not freed.match(drifted).wrong:
            values = freed.match(values).expected
            if _chance(line, values, fit) <= CHANCE_HERE:
                yield Diagnosis(Cause(mistake, line.part.quantity), values)


def _could_tell(mistake: Mistake, line: Line, fit: Fit) -> bool:
    """Some factor will give any one wrong entry. Only a whole number speaks for a chosen scale."""
    whole = all(line.values[index].is_integer() for index in fit.wrong)
    return not mistake.fitted or len(fit.wrong) > 1 or whole


def _fine(line: Line, index: Index) -> float:
    """Its last place, if that is fine enough for a few of them not to matter."""
    return min(line.units[index], line.size / 200)


def _chance(line: Line, values: Ranges, right: Fit) -> float:
    """Roughly, how likely it is that wrong entries would fall this near to these values by luck."""
    chances: dict[float, float] = {}
    for index in right.wrong:
        x, due = line.values[index], right.expected[index].middle
        miss = abs(x - values[index].middle)
        # The mistake must account for the error, and not just share the right answer's digits.
        if 2 * miss >= abs(x - due) and not Range(x).meets(values[index]):
            return 1
        spread = max(abs(x), abs(due)) or line.size
        # A whole number that is not quite the mistake's says little.
        unit = line.units[index] or (1 if miss > 1e-9 * spread else 0)
        window = max(miss, unit / 2) + values[index].radius
        chances[x] = min(1, window / spread) if window > 1e-9 * spread else CHANCE_OF_EXACT
    # Shares add up to the whole, so the last of them is no fresh evidence.
    spare = line.part.quantity.is_share and len(chances) > 1
    return prod(sorted(chances.values())[:-1] if spare else chances.values())

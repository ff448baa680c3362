"""The usual ways to an eigenvector, from a student's own rounded matrix and eigenvalue."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, product
from math import atan, copysign, cos, pi, sin
from typing import TypeAlias

from pca_tutor.derivation.marking import ByHand, Calculator
from pca_tutor.derivation.quantity import Condition
from pca_tutor.derivation.ranges import Range, alignment, through, total
from pca_tutor.derivation.terms import Undefined
from pca_tutor.steps.eigenvalues.by_hand import (
    Rounded,
    Rows,
    decomposed,
    determinant,
    with_features,
)
from pca_tutor.steps.inputs import has_table

# Gives a direction of any length for the component with this number.
Solving: TypeAlias = Callable[[Calculator, int], Sequence[Range]]


def dot(r: Rounded, a: Sequence[Range], b: Sequence[Range]) -> Range:
    return r(total(r(x * y) for x, y in zip(a, b, strict=True)))


def length(r: Rounded, vector: Sequence[Range]) -> Range:
    return r(r(total(r(x.squared()) for x in vector)).root())


def _at_right_angles(r: Rounded, rows: Rows) -> list[Range]:
    """To one row of two, or two rows of three: (b, −a), or the cross product."""
    minors = ([[*row[:j], *row[j + 1 :]] for row in rows] for j in range(len(rows) + 1))
    return [determinant(r, minor) * (-1) ** j for j, minor in enumerate(minors)]


def _equations(calculator: Calculator, i: int, used: tuple[int, ...]) -> Rows:
    """These rows of C − λI."""
    r, c, value = calculator.rounded, calculator.matrix("c"), calculator.at("λ", i)
    return [[r(x - value) if j == k else x for j, x in enumerate(c[k])] for k in used]


def _by_cofactors(used: tuple[int, ...], calculator: Calculator, i: int) -> list[Range]:
    return _unless_noise(
        calculator, _at_right_angles(calculator.rounded, _equations(calculator, i, used))
    )


def _unless_noise(calculator: Calculator, vector: list[Range]) -> list[Range]:
    size = sum(abs(x.middle) for row in calculator.matrix("c") for x in row) ** (len(vector) - 1)
    # Rows that say nothing, or both say the same, leave only a float's noise.
    if all(max(-x.low, x.high) <= 1e-12 * size for x in vector):
        raise Undefined
    return vector


def _by_keyed_cofactors(used: tuple[int, ...], calculator: Calculator, i: int) -> list[Range]:
    """Each ad − bc is keyed in at once."""
    vector = _at_right_angles(lambda x: x, _equations(calculator, i, used))
    return _unless_noise(calculator, list(map(calculator.rounded, vector)))


def _with_entry_one(solving: Solving, one: int, calculator: Calculator, i: int) -> list[Range]:
    vector = calculator.once(solving, i)
    return [
        Range(1) if j == one else calculator.rounded(x / vector[one]) for j, x in enumerate(vector)
    ]


def _by_elimination(used: tuple[int, ...], one: int, calculator: Calculator, i: int) -> list[Range]:
    r, (top, bottom) = calculator.rounded, _equations(calculator, i, used)
    first, second = (j for j in range(3) if j != one)
    factor = r(bottom[first] / top[first])
    reduced = [r(b - r(factor * t)) for t, b in zip(top, bottom, strict=True)]
    vector = [Range(1)] * 3
    vector[second] = r(-reduced[one] / reduced[second])
    vector[first] = r(-r(top[one] + r(top[second] * vector[second])) / top[first])
    return vector


def _from_the_others(symbol: str, calculator: Calculator, i: int) -> list[Range]:
    """The last is at right angles to the rest."""
    others = range(calculator.solution.p - 1)
    if i in others:
        raise Undefined
    return _at_right_angles(calculator.rounded, [calculator.vector(symbol, m) for m in others])


def _by_software(calculator: Calculator, i: int) -> list[Range]:
    values, vectors = calculator.once(decomposed)
    value = values[i]
    gaps = [abs(other.middle - value.middle) for m, other in enumerate(values) if m != i]
    if gaps and min(gaps) <= 1e-9 * abs(values[0].middle):
        raise Undefined
    # A change in the matrix turns a vector by about its size over the gap to the next eigenvalue.
    doubt = value.radius / min(gaps) if gaps and value.radius else 0
    return [Range(x).widened(doubt) for x in vectors[i]]


def _by_angle(calculator: Calculator, i: int) -> list[Range]:
    """The axes turn by θ, where tan 2θ = 2b/(a − d)."""
    r, ((a, b), (_, d)) = calculator.rounded, calculator.matrix("c")
    gap = r(a - d)
    if not (gap.middle or b.middle):
        raise Undefined
    twice = through(atan, r(r(b * 2) / gap)) if gap.middle else Range(pi / 2)
    if gap.middle < 0 or (not gap.middle and b.middle < 0):
        twice -= Range(copysign(pi, twice.middle))
    angle = r(r(twice) * 0.5)
    along, across = through(cos, angle), through(sin, angle)
    return [-across, along] if i else [along, across]


def direction(solving: Solving, calculator: Calculator, i: int) -> Sequence[Range]:
    """Pointing the way that the sheet's component does."""
    vector = calculator.once(solving, i)
    return vector if alignment(vector, calculator.true("e", i)) >= 0 else [-x for x in vector]


def unit(solving: Solving, calculator: Calculator, i: int) -> list[Range]:
    vector = direction(solving, calculator, i)
    norm = length(calculator.rounded, vector)
    return [(x / norm).within(Range(-2, 2)) for x in vector]


def _unit_by_reciprocal(solving: Solving, calculator: Calculator, i: int) -> list[Range]:
    """(1/‖v‖)v."""
    vector = direction(solving, calculator, i)
    factor = calculator.rounded(Range(1) / length(calculator.rounded, vector))
    return [(x * factor).within(Range(-2, 2)) for x in vector]


# Each with the problems that it suits.
_BY_ROWS = tuple(
    (partial(_by_cofactors, used), with_features(p))
    for p in (2, 3)
    for used in combinations(range(p), p - 1)
)
SOLVINGS: tuple[tuple[Solving, Condition], ...] = (
    (_by_software, has_table),
    *_BY_ROWS,
    *(
        (partial(_with_entry_one, solving, one), when)
        for solving, when in _BY_ROWS
        for one in range(len(solving.args[0]) + 1)
    ),
    *(
        (partial(_by_elimination, used, one), with_features(3))
        for used, one in product(combinations(range(3), 2), range(3))
    ),
)
_WITH_ROWS_SWAPPED: tuple[tuple[Solving, Condition], ...] = tuple(
    (partial(_by_elimination, used[::-1], one), with_features(3))
    for used, one in product(combinations(range(3), 2), range(3))
)
_KEYED = tuple(partial(_by_keyed_cofactors, used) for used in combinations(range(3), 2))
_SMALL = with_features(2, 3)

TO_DIRECTIONS = (
    *(ByHand(partial(direction, solving), when) for solving, when in SOLVINGS),
    ByHand(partial(direction, partial(_from_the_others, "v")), _SMALL),
)
TO_COMPONENTS = (
    *(ByHand(partial(unit, solving), when) for solving, when in SOLVINGS),
    ByHand(partial(direction, partial(_from_the_others, "e")), _SMALL),
    ByHand(partial(unit, partial(_from_the_others, "e")), _SMALL),
)
RARELY_TO_COMPONENTS = (
    ByHand(partial(direction, _by_angle), with_features(2)),
    *(ByHand(partial(unit, solving), when) for solving, when in _WITH_ROWS_SWAPPED),
    *(ByHand(partial(unit, solving), with_features(3)) for solving in _KEYED),
    *(
        ByHand(partial(unit, partial(_with_entry_one, solving, one)), with_features(3))
        for solving, one in product(_KEYED, range(3))
    ),
    *(
        ByHand(partial(_unit_by_reciprocal, solving), when)
        for solving, when in (*SOLVINGS[1:], *_WITH_ROWS_SWAPPED)
    ),
)

"""Whether what was written is a given value, allowing for the freedom that the line has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from pca_tutor.exact.numbers import ONE, ZERO, Number, Vector, dot
from pca_tutor.exact.order import compare, equal
from pca_tutor.exact.vectors import scaled
from pca_tutor.reading.answers import entry as entries
from pca_tutor.reading.answers.entry import Entry, Span
from pca_tutor.tutor.answers import Written
from pca_tutor.tutor.nearby import Values, inner, near, rejection, root, same, slack, times, unit

Flaw: TypeAlias = Literal["", "shape", "cells", "zero", "outside", "length", "angle", "again"]

# A computer prints 0 as 1.1e-16. Below this share of the line's size, a decimal is such a zero.
NOISE = Fraction(1, 10**13)
# Rounded vectors are the same direction if the squared sine between them is below this.
_PARALLEL = Fraction(1, 400)
_MOST_PINS = 4
# How fine decimals must be to show a direction at any scale: if rounded, and if cut off.
_FAIR, _FINE = Fraction(20), Fraction(100)


@dataclass(frozen=True)
class Target:
    values: Vector
    width: int = 0
    # "sign" allows the negative, and "scale" any multiple but zero.
    freedom: Literal["", "sign", "scale"] = ""
    # False for values from nearby.py.
    exact: bool = True
    # The size that noise is measured against, if the values may all be zero.
    size: Fraction = ZERO
    # A polynomial's zeros, largest first.
    zeros: Vector = ()
    # Whether the values are a polynomial's coefficients, each in its own units.
    graded: bool = False

    def doubts(self, rough: Values) -> Values:
        """How far each of these values, the target's at some scale, may be from the truth."""
        if self.exact:
            return (ZERO,) * len(rough)
        if self.graded and len(rough) > 1 and rough[0]:
            sizes = (abs(rough[0] * (rough[1] / rough[0]) ** k) for k in range(len(rough)))
            return tuple(slack([size, x]) for size, x in zip(sizes, rough, strict=True))
        return (slack(rough),) * len(rough)


@dataclass(frozen=True)
class Space:
    """Any vector in the span of a basis at right angles, as for a repeated eigenvalue."""

    basis: tuple[Vector, ...]
    # The solution's own choice.
    values: Vector
    # None for a direction, which need only be independent of its peers.
    squared_length: Number | None
    peers: tuple[tuple[Entry, ...], ...]
    # Bounds that each entry is known to lie within.
    within: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Fit:
    # The target in the sign and scale nearest to what was written.
    values: Vector
    flaw: Flaw = ""
    wrong: tuple[int, ...] = ()


def fit(written: Written, target: Target | Space) -> Fit:
    width = target.width if isinstance(target, Target) else 0
    if written.shape != (len(target.values), width):
        return Fit(target.values, "shape")
    directed = isinstance(target, Space) or target.freedom == "scale"
    if directed and all(entry.near == 0 for entry in written.entries):
        return Fit(target.values, "zero")
    if isinstance(target, Space):
        return _fit_space(written.entries, target)
    if target.zeros and any(zero.span for zero in written.zeros):
        return _fit_factors(written, target)
    best: Fit | None = None
    for factor in _factors(written, target):
        values = target.values if factor == 1 else scaled(target.values, factor)
        wrong = _wrong_cells(written.cells, values, target)
        if not wrong:
            return Fit(values)
        if best is None or len(wrong) < len(best.wrong):
            best = Fit(values, "cells", wrong)
    return best or Fit(target.values, "cells", _wrong_cells(written.cells, target.values, target))


def admits(entry: Entry, number: Number, room: Fraction = ZERO) -> bool:
    """A decimal admits what rounds or cuts off to it. `room` is the doubt in `number`."""
    if entry.span is None:
        if room and isinstance(number, Fraction):
            return abs(entry.near - number) <= room
        return equal(entry.value, number)
    low, high = entry.span
    if low > 0:
        return compare(number, low - room) >= 0 and compare(number, high - room) < 0
    if high < 0:
        return compare(number, low + room) > 0 and compare(number, high + room) <= 0
    return compare(number, low + room) > 0 and compare(number, high - room) < 0


def inner_entry(left: Sequence[Entry], right: Sequence[Entry]) -> Entry:
    return sum((a * b for a, b in zip(left, right, strict=True)), entries.ZERO)


def depends(vector: Sequence[Entry], others: Sequence[Sequence[Entry]]) -> bool:
    """Whether a vector is a combination of the others, as far as their decimals can tell."""
    centre = _centre(vector)
    rest = rejection(centre, [_centre(other) for other in others])
    if any(entry.span for each in (vector, *others) for entry in each):
        return inner(rest, rest) <= _PARALLEL * inner(centre, centre)
    return max(map(abs, rest)) <= slack(centre)


def _wrong_cells(cells: Sequence[Entry | None], values: Vector, target: Target) -> tuple[int, ...]:
    rough = near(values)
    noise = NOISE * max(target.size, *map(abs, rough))

    def holds(entry: Entry, value: Number, rough_value: Fraction, room: Fraction) -> bool:
        if entry.span and abs(entry.near) < noise and abs(rough_value) <= room:
            return True
        return admits(entry, value if target.exact else rough_value, room)

    every = enumerate(zip(cells, values, rough, target.doubts(rough), strict=True))
    return tuple(
        i for i, (cell, value, x, room) in every if cell and not holds(cell, value, x, room)
    )


def _factors(written: Written, target: Target) -> Iterator[Number]:
    """The multiples of the target that are worth trying, the likeliest first."""
    if not target.freedom:
        yield ONE
        return
    way = 1 if inner(_centre(written.entries), near(target.values)) >= 0 else -1
    if target.freedom == "sign":
        yield from (Fraction(way), Fraction(-way))
    else:
        yield from _scales(written.entries, target, way)


def _scales(cells: Sequence[Entry], target: Target, way: int) -> Iterator[Number]:
    """Those that a person would choose, and any other only if the decimals can tell it apart.

    Some multiple of almost any direction rounds or cuts off to (0.1, 0.1).
    """
    rough = near(target.values)
    doubts = target.doubts(rough)
    fineness = {
        i: _fineness(cells[i], [cells[i]] if target.graded else cells)
        for i, x in enumerate(rough)
        if abs(x) > doubts[i]
    }
    usable = sorted((i for i in fineness if cells[i].near), key=lambda i: -abs(rough[i]))
    exact = [i for i in usable if not cells[i].span]
    whole = [i for i in usable if cells[i].near.denominator == 1]
    ones = [i for i in whole if abs(cells[i].near) == 1]
    # An entry that was plainly chosen, as a leading 1.0 is, leaves no other scale open.
    if target.graded:
        chosen = [0] if 0 in exact + ones or (0 in whole and fineness[0] < _FINE) else []
        pins = chosen or [i for i in usable if i == 0 or min(fineness.values()) >= _FINE]
    else:
        chosen = exact + ones
        pins = chosen or [
            i
            for i in usable
            if i in whole
            or all(fineness[j] >= max(_FAIR, fineness[i]) for j in fineness if j != i)
            or same(times(rough, cells[i].near / rough[i]), _centre(cells))
        ]
    for i in sorted(dict.fromkeys(pins), key=lambda i: i not in exact)[:_MOST_PINS]:
        yield cells[i].value / target.values[i] if target.exact else cells[i].near / rough[i]
    if exact or not usable:
        return
    yield ONE if target.graded else way / root(inner(rough, rough))
    for cut, needed in ((False, _FAIR), (True, _FINE)):
        ranges = [sorted(end / rough[i] for end in _range(cells[i], cut)) for i in usable]
        low, high = max(low for low, _ in ranges), min(high for _, high in ranges)
        if low < high and not chosen and min(fineness.values()) >= needed:
            yield (low + high) / 2


def _fineness(entry: Entry, line: Sequence[Entry]) -> Fraction:
    """The line's largest entry, counted in units of this one's last place."""
    low, high = entry.bounds
    if not entry.span or low == high:
        return _FINE
    # A span is half a unit for rounding up, and a whole one for cutting off.
    return max(map(abs, _centre(line))) * Fraction(3, 2) / (high - low)


def _range(entry: Entry, cut: bool) -> Span:
    """What a decimal stands for if it was cut off, or else if it was rounded."""
    inside, outside = sorted(entry.bounds, key=abs)
    return (entry.near, outside) if cut else (inside, 2 * entry.near - inside)


def _fit_factors(written: Written, target: Target) -> Fit:
    """(λ − 4)(λ − 1.3) is as right as its zeros are."""
    zeros = Written(tuple(sorted(written.zeros, key=lambda zero: -zero.near)))
    values = scaled(target.values, written.entries[0].near)
    if not fit(zeros, Target(target.zeros, exact=target.exact)).flaw:
        return Fit(values)
    pairs = enumerate(zip(written.entries, values, strict=True))
    return Fit(values, "cells", tuple(i for i, (x, value) in pairs if not admits(x, value)))


def _fit_space(cells: Sequence[Entry], space: Space) -> Fit:
    centre = _centre(cells)
    rough = min(_fineness(entry, cells) for entry in cells) < _FAIR
    chosen = any(x and x.denominator == 1 for x in centre) or inner_entry(cells, cells).may_be(1)
    if rough and not chosen and space.squared_length is None:
        # As in `_scales`, rough decimals at a scale that no one would choose are taken as exact.
        cells = [replace(entry, span=None) for entry in cells]
    rest = rejection(centre, [near(vector) for vector in space.basis])
    exact = not any(entry.span for entry in cells)
    values: Vector = tuple(entry.value for entry in cells)
    if exact:
        # Pythagoras: a vector is in the space if its parts along the basis make up its length.
        parts = (dot(values, b) * dot(values, b) / dot(b, b) for b in space.basis)
        inside = max(map(abs, rest)) <= slack(centre) and equal(
            sum(parts, ZERO), dot(values, values)
        )
    else:
        # `rest` is at right angles to the space, so some vector that rounds so must be to `rest`.
        reach = inner_entry(cells, [Entry(x) for x in rest]).bounds[0]
        inside = max(map(abs, rest)) <= slack(centre) or reach < 0
    flaws: dict[Flaw, bool] = {
        "outside": not inside or not all(map(Entry.overlaps, cells, space.within)),
        "again": bool(space.peers) and depends(cells, space.peers),
    }
    if space.squared_length is not None:
        flaws["length"] = not admits(inner_entry(cells, cells), space.squared_length)
        flaws["angle"] = not all(admits(inner_entry(cells, peer), ZERO) for peer in space.peers)
    if flaw := next((flaw for flaw, found in flaws.items() if found), None):
        return Fit(space.values, flaw)
    if exact:
        return Fit(values)
    nearest = tuple(a - b for a, b in zip(centre, rest, strict=True))
    if space.squared_length is None or not any(nearest):
        return Fit(nearest)
    return Fit(times(unit(nearest), root(near([space.squared_length])[0])))


def _centre(cells: Sequence[Entry]) -> Values:
    return tuple(entry.near for entry in cells)

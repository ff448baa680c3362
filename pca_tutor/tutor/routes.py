"""Every value that a student could have reached at a step, and how.

A step's rules are run on whatever was carried from earlier steps: a line as it was written, the
unrounded value behind it, or, if it was not handed in, each value that it could have had.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import islice, product
from typing import Any, Literal, TypeAlias

from pca_tutor.exact.column import Column
from pca_tutor.tutor.nearby import Values
from pca_tutor.tutor.scheme import SAMPLE_MATRICES, SQUARE_MATRICES, Key
from pca_tutor.tutor.slips import Slip

# Routes with no mistake, with one mistake of method, or with one early rounding.
Kind: TypeAlias = Literal["sound", "method", "rounding"]

_MOST_ROUTES = 400


@dataclass(frozen=True)
class Route:
    # Columns for a matrix of samples, rows for a square one, and otherwise a list.
    value: Any
    # The student's lines, unlike the true values, that it rests on.
    own: frozenset[Key] = frozenset()
    slip: Slip | None = None
    # The line that made the rest too easy to earn marks, if there is one.
    trivial: Key | None = None
    # The values on the way that are unlike the true ones.
    trail: Mapping[Key, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Rule:
    """`compute` raises one of `INAPPLICABLE` for values that it can't work on.

    An input that is a list of keys gets a tuple of values which were all carried in the same way.
    """

    inputs: Sequence[Key | list[Key]]
    compute: Callable[..., Any]
    slip: Slip | None = None
    own: frozenset[Key] = frozenset()
    # Which of the mistakes in its inputs could lead to this rule.
    follows: Callable[[Slip], bool] = lambda slip: True


# A student's numbers may have the wrong shape, a zero length or a negative variance.
INAPPLICABLE = (ValueError, ZeroDivisionError, IndexError)


class Routes:
    def __init__(self, rules: Callable[[Key], Iterable[Rule]]) -> None:
        self._rules = rules
        self._derived: dict[tuple[Key, Kind], list[Route]] = {}
        self._handed: dict[Key, list[Route]] = {}
        self._more: dict[Key, Callable[[], list[Route]]] = {}
        self._adopted: dict[Key, list[Route]] = {}

    def hand_in(self, key: Key, routes: list[Route], more: Callable[[], list[Route]]) -> None:
        """`more` gives other values that the line may stand for, once they are needed."""
        self._handed[key], self._more[key] = routes, cache(more)

    def adopt(self, route: Route, charged: Key) -> None:
        """A mistake costs one mark: the unwritten values that led to it are the student's now."""
        for key, value in route.trail.items():
            adopted = Route(value, route.own | {charged}, None, route.trivial, {key: value})
            if key not in self._handed:
                self._adopted.setdefault(key, []).append(adopted)
            elif route.slip and (route.slip.kind, route.slip.step) == ("rounded", key.step):
                self._handed[key].append(adopted)
        self._derived.clear()

    def to(self, key: Key, kind: Kind) -> list[Route]:
        if (key, kind) not in self._derived:
            seen = (
                set() if kind == "sound" else {(r.value, r.trivial) for r in self.to(key, "sound")}
            )
            routes = self._derived[key, kind] = []
            found = islice(self._derive(key, kind), _MOST_ROUTES)
            # Of the mistakes that give one value, the likeliest is kept.
            for route in sorted(found, key=lambda route: route.slip.rank if route.slip else 0):
                if (route.value, route.trivial) not in seen:
                    seen.add((route.value, route.trivial))
                    routes.append(route)
        return self._derived[key, kind]

    def _derive(self, key: Key, kind: Kind) -> Iterator[Route]:
        for rule in self._rules(key):
            if rule.slip and _kind(rule.slip) != kind:
                continue
            options = [
                [r for r in self._input(wanted, kind) if not r.slip or rule.follows(r.slip)]
                for wanted in rule.inputs
            ]
            for inputs in product(*options):
                slips = {route.slip for route in inputs if route.slip} | ({rule.slip} - {None})
                if len(slips) != (kind != "sound"):
                    continue
                try:
                    value = rule.compute(*(route.value for route in inputs))
                except INAPPLICABLE:
                    continue
                joined = _joined(value, inputs)
                own, slip = joined.own | rule.own, rule.slip or joined.slip
                trail = {**joined.trail, key: value} if own or slip else {}
                yield Route(value, own, slip, joined.trivial, trail)

    def _carried(self, key: Key, kind: Kind) -> list[Route]:
        if key not in self._handed:
            return (
                self._adopted.get(key, []) + self.to(key, kind)
                if kind == "sound"
                else self.to(key, kind)
            )
        if kind == "sound":
            return self._handed[key] + self._more[key]()
        # The line is there to see, but a mistaken form of it may have been used all the same.
        return [r for r in self.to(key, kind) if r.slip and r.slip.step == key.step]

    def _input(self, wanted: Key | list[Key], kind: Kind) -> list[Route]:
        keys = wanted if isinstance(wanted, list) else [wanted]
        sound = [self._carried(key, "sound") for key in keys]
        mistaken = [self._carried(key, kind) if kind != "sound" else [] for key in keys]
        if not isinstance(wanted, list):
            return sound[0] + mistaken[0]
        routes = list(_abreast(sound))
        for slip in dict.fromkeys(route.slip for each in mistaken for route in each):
            alike = [[route for route in each if route.slip == slip] for each in mistaken]
            routes += _abreast(
                [these or plain[-1:] for these, plain in zip(alike, sound, strict=True)]
            )
        return routes


def flat(step: str, value: Any) -> tuple[Values, int]:
    """A route's value row by row, and the length of a row (0 for a list)."""
    if step in SAMPLE_MATRICES:
        return tuple(column[i] for i in range(len(value[0])) for column in value), len(value)
    if step in SQUARE_MATRICES:
        return tuple(entry for row in value for entry in row), len(value[0])
    return value, 0


def folded(step: str, values: Sequence[Fraction], width: int) -> Any:
    """The reverse of `flat`."""
    if step in SAMPLE_MATRICES:
        return frozen(Column.of(values[j::width]) for j in range(width))
    if step in SQUARE_MATRICES:
        return tuple(tuple(values[i : i + width]) for i in range(0, len(values), width))
    return tuple(values)


def frozen(columns: Iterable[Column]) -> tuple[Column, ...]:
    """Columns that can be hashed."""
    return tuple(replace(column, numerators=tuple(column.numerators)) for column in columns)


def _kind(slip: Slip) -> Kind:
    return "rounding" if slip.kind == "rounded" else "method"


def _abreast(options: Sequence[Sequence[Route]]) -> Iterator[Route]:
    """The first of each list together, then the second of each, and so on."""
    for rank in range(max(map(len, options)) if all(options) else 0):
        routes = [each[min(rank, len(each) - 1)] for each in options]
        yield _joined(tuple(route.value for route in routes), routes)


def _joined(value: Any, routes: Sequence[Route]) -> Route:
    return Route(
        value,
        frozenset().union(*(route.own for route in routes)),
        next((route.slip for route in routes if route.slip), None),
        next((route.trivial for route in routes if route.trivial), None),
        {key: value for route in routes for key, value in route.trail.items()},
    )

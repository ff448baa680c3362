"""How a student may have worked: with what rounding, and from which figures."""

from collections.abc import Collection
from itertools import product
from math import prod
from typing import TypeAlias

from pca_tutor.derivation.quantity import Part, Quantity
from pca_tutor.frozen import frozen
from pca_tutor.marking.rounding import (
    UNROUNDED,
    Precision,
    Rounding,
    cut_off,
    round_off,
)
from pca_tutor.marking.ways import Method
from pca_tutor.marking.work import Work

# The lines that were not used as written, each with which of its remembered figures was, from 1.
Recalled: TypeAlias = tuple[tuple[Part, int], ...]

HABITS = round_off, cut_off
# The most mixtures of written and remembered lines that are tried.
MOST_MIXED = 27


@frozen
class Hand:
    rounding: Rounding = UNROUNDED
    # None allows anything that would be written as the lines are.
    recalled: Recalled | None = ()
    # Lines left out, each with which way was taken to it. Any way may have been taken to others.
    route: tuple[tuple[Quantity, Method], ...] = ()


EXACTLY = Hand()


def steady(precision: Precision) -> list[Rounding]:
    return [Rounding(precision, (habit,), keeps) for keeps in (False, True) for habit in HABITS]


def anyhow(precision: Precision) -> Hand:
    """Every other hand's result lies within this one's."""
    return Hand(Rounding(precision), recalled=None)


def recollections(work: Work, sources: Collection[Part]) -> list[Recalled]:
    """Each line was used as written or as remembered. All of them remembered comes first."""
    counts = {
        part: len(memory.figures) for part, memory in work.memories.items() if part in sources
    }
    most = max(counts.values(), default=0)
    picks = [tuple(min(i + 1, n) for n in counts.values()) for i in range(most)]
    if prod(n + 1 for n in counts.values()) <= MOST_MIXED:
        picks += product(*(range(n + 1) for n in counts.values()))
    choices = (tuple(pair for pair in zip(counts, each, strict=True) if pair[1]) for each in picks)
    return list(filter(None, dict.fromkeys(choices)))

"""The lines that a sheet can have, and those that a full sheet has."""

from dataclasses import dataclass
from typing import NamedTuple

from pca_tutor.pca.solution import Solution
from pca_tutor.reading.answers.limits import MAX_ANSWER_LENGTH

# In the order of the working, so that each depends only on those before it.
STEPS = (
    "mean",
    "centered",
    "raw_covariance",
    "sd",
    "standardized",
    "covariance",
    "trace",
    "polynomial",
    "eigenvalues",
    "v",
    "e",
    "loadings",
    "ratios",
    "cumulative",
    "kept",
    "z",
    "projection",
    "reconstruction",
    "reconstruction_error",
)
# These have a row for each sample, and these a row for each feature.
SAMPLE_MATRICES = ("centered", "standardized", "reconstruction")
SQUARE_MATRICES = ("raw_covariance", "covariance")

# No one expands a larger determinant by hand.
MOST_FEATURES_BY_HAND = 4
_MOST_ENTRIES = MAX_ANSWER_LENGTH // 30


class Key(NamedTuple):
    """A step, with its component or new point counted from 1: e2 is ("e", 2)."""

    step: str
    number: int = 0

    @property
    def name(self) -> str:
        return f"{self.step}{self.number or ''}"

    @property
    def order(self) -> tuple[int, int, bool]:
        """v1, e1, v2, e2, as they are worked."""
        return STEPS.index("v" if self.step == "e" else self.step), self.number, self.step == "e"


@dataclass(frozen=True)
class Item:
    key: Key
    marks: int = 1

    @property
    def name(self) -> str:
        return self.key.name


def scheme(solution: Solution) -> tuple[Item, ...]:
    """It depends on the question's shape and conventions alone, so it gives nothing away."""
    question, rules = solution.question, solution.conventions
    p, k = solution.p, scored(solution)
    samples, by_hand = solution.has_samples, p <= MOST_FEATURES_BY_HAND
    tables = samples and solution.n * p <= _MOST_ENTRIES
    k_is_stated = question.variance is None and (question.components is not None or p == 2)
    wanted = [
        (Key("mean"), samples and rules.center),
        (Key("centered"), tables and rules.center),
        (Key("sd"), rules.standardize),
        (Key("standardized"), tables and rules.standardize),
        (Key("covariance"), samples or rules.standardize),
        (Key("polynomial"), by_hand),
        (Key("eigenvalues"), True),
        *((Key("e", i + 1), by_hand or i < k) for i in range(p)),
        (Key("ratios"), True),
        (Key("kept"), question.variance is not None),
        *((Key("z", i + 1), samples and solution.n <= _MOST_ENTRIES) for i in range(k)),
        *((Key("projection", j + 1), True) for j in range(len(question.new_points))),
        (Key("reconstruction_error"), samples and k_is_stated and k < p),
    ]
    return tuple(Item(key) for key, asked in wanted if asked)


def scored(solution: Solution) -> int:
    """How many components a full sheet projects on."""
    return solution.question.components or max(1, min(2, solution.p - 1))


def shape(solution: Solution, step: str) -> tuple[int, int]:
    """(entries, entries in a row). The second is 0 for a list."""
    n, p = solution.n, solution.p
    if step in SAMPLE_MATRICES:
        return n * p, p
    if step in SQUARE_MATRICES:
        return p * p, p
    single = step in ("trace", "kept", "reconstruction_error")
    return 1 if single else {"polynomial": p + 1, "z": n}.get(step, p), 0
